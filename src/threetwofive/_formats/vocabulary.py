"""The words that players type, in English, Hindi, Urdu and romanised spellings."""

import re

from .._model.spelling import words_of

FILLER = ""

# What a word means, in the notation's English, and the other ways to say it.
_NATIVE = {
    # Hukum is both spades and trump, which the reader tells apart.
    "hukum": "हुकुम हुक्म हुकम حکم hukum hukam hukm",
    "hearts": "पान दिल پان دل paan dil",
    "diamonds": "ईंट ईंटा اینٹ اینٹھ eent eet eenth",
    "clubs": "चिड़ी चिड़िया चिड़ि चिरी چڑیا چڑی chidi chiri chidiya chiriya chidia chiria",
    "ace": "इक्का एक्का यक्का یکّا اکا ikka ekka yakka",
    "king": "बादशाह बादशा राजा بادشاہ راجا badshah raja",
    "queen": "बेगम रानी बीबी بیگم ملکہ رانی بیبی begum begam rani bibi malika malka",
    "jack": "ग़ुलाम غلام gulam",
    "10": "दहला दस्सी دہلا dehla dahla dassi",
    "9": "नहला نہلا nehla nahla",
    "8": "अट्ठा अट्ठी अठ्ठा अठ्ठी اٹّھا اٹھی attha atthi",
    "7": "सत्ता सत्ती ستّا ستی satta satti",
    "trump": "तुरुप तुरप ट्रंप रंग رنگ ترپ turup turap trup rang rung",
    "tricks": "हाथ हाथों सर سر سروں ہاتھ haath haathon sar sir",
    "cards": "पत्ते पत्ता पत्तों پتے پتا پتوں patte patta patton",
    "pull": "खींचो खींचना खींचें खींच खींचिए खींचा کھینچو کھینچنا کھینچیں کھینچ "
    "kheencho kheenchna kheench kheenchen khencho khicho",
    "pass": "पास छोड़ो छोड़ें छोड़ छोड़ना پاس چھوڑو چھوڑیں چھوڑ paas chhodo chhoro chhod",
    "play": "चलो चलें चल चलिए खेलो खेलें डालो फेंको چلو چلاؤ چلائیں چلیں چل کھیلو کھیلیں ڈالو پھینکو "
    "chalo chalao chalen khelo daalo phenko",
    "give": "वापस लौटाओ लौटाएँ واپس لوٹاؤ wapas vapas wapis lautao",
    "settle": "चुकाओ चुकाएँ چکاؤ چکائیں chukao",
    FILLER: "का की के को से में है दो दें दे लो करो करें کا کی کے کو سے میں ہے دو دیں دے لو کرو کریں "
    "ka ki ke ko se mein me hai do de lo karo",
}
_ENGLISH = {
    "settle": "settle pay",
    "pull": "pull",
    "waive": "waive",
    "give": "give return",
    "trump": "trump trumps name call",
    "decline": "decline",
    "play": "play lead",
    "pass": "pass",
    "cards": "card",
    "tricks": "trick",
    FILLER: "back the from in of is are please",
}
VERBS = {"settle", "pull", "waive", "give", "trump", "decline", "play", "pass"}


def _sound(word: str) -> str:
    """Return what is left of a word when its near spellings are made one."""
    word = re.sub("ہ$", "ا", word.replace("ee", "i").replace("oo", "u"))
    return re.sub(r"(.)\1+", r"\1", re.sub("(?<=[a-z])h", "", word))


def _meanings(table: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in table.items() for word in words_of(words)}


_EXACT = _meanings(_NATIVE) | _meanings(_ENGLISH)
_BY_SOUND = {_sound(word): meaning for word, meaning in _meanings(_NATIVE).items() if meaning}


def meaning_of(word: str) -> str:
    """Return the English for one of `words_of`, or `FILLER`, or else the word itself."""
    if word in _EXACT:
        return _EXACT[word]
    # Short English words sound like too much else: "it" is not "eet", nor "hit".
    return word if word.isascii() and len(word) < 3 else _BY_SOUND.get(_sound(word), word)
