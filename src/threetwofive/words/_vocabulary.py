"""The words that players type, in English, Hindi, Urdu and romanised spellings."""

import re

from ._tokens import is_emoji, words_of

FILLER = ""
LOVE = ("❤", "♡")

# Verbs of the game that are also "let's go", "tell me" and "never mind".
_GOING = (
    "चलो चलें चल चलिए चला चली चलता चलती चलूँगा चलूँगी چلو چلیں چل چلا چلی چلتا چلتی چلوں "
    "chalo chalen chal chala chali chalta chalti chalunga chalungi"
)
_SAYING = "बोलो बोला बोलता बोलती بولو بولا بولتا بولتی bolo bola bolta bolti"
_LEAVING = "छोड़ो छोड़ें छोड़ छोड़ना چھوڑو چھوڑیں چھوڑ chhodo chhoro chhod"
# The game's words for a heart, a king, a queen and a trick that are also endearments and names.
_ENDEARMENTS = (
    "दिल राजा रानी बेगम बीबी सर دل راجا رانی بیگم بیبی ملکہ سر "
    "dil raja rani begum begam bibi malika malka sir"
)
_ASIDES = words_of("यार भाई یار بھائی yaar yar bhai please")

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
    "call": f"{_SAYING} बनाओ बनाएँ بناؤ بنائیں banao",
    "tricks": "हाथ हाथों सर سر سروں ہاتھ haath haathon sar saron sir",
    "cards": "पत्ते पत्ता पत्तों پتے پتا پتوں patte patta patton",
    "pull": "खींचो खींचना खींचें खींच खींचिए खींचा खींचूँगा खींचूँगी "
    "کھینچو کھینچنا کھینچیں کھینچ کھینچا کھینچوں کھینچوںگا کھینچوںگی "
    "kheencho kheenchna kheench kheenchen khencho khicho kheencha kheenchunga kheenchungi",
    "pass": f"पास پاس paas {_LEAVING}",
    "play": f"{_GOING} खेलो खेलें खेला डालो डाला फेंको फेंका چلاؤ چلائیں کھیلو کھیلیں کھیلا ڈالو ڈالا "
    "پھینکو پھینکا chalao khelo khela daalo daala phenko phenka",
    "give": "वापस लौटाओ लौटाएँ दूँगा दूँगी واپس لوٹاؤ دوں دوںگا دوںگی دونگا دونگی "
    "wapas vapas wapis lautao dunga dungi",
    "settle": "चुकाओ चुकाएँ चुकाऊँगा चुकाऊँगी چکاؤ چکائیں چکاؤں chukao chukaunga chukaungi",
    FILLER: "का की के को से में है हूँ दो दें दे ले लो करो करें ये यह मैं मेरा मेरी खिंचवाकर "
    "کا کی کے کو سے میں ہے ہوں دو دیں دے لے لو کر کرو کریں یہ میرا میری گا گی کھنچوا "
    "ka ki ke ko se mein me hai hoon hun hu do de le lo karo ye yeh main mera meri khinchwakar",
}
# These have no near spellings: "saath" is not "saat", and "dil ke saath" is no card.
_NUMBERS = {
    "10": "दस دس das dus",
    "9": "नौ نو nau",
    "8": "आठ آٹھ aath",
    "7": "सात سات saat",
}
_ENGLISH = {
    "settle": "settle pay",
    "pull": "pull",
    "waive": "waive",
    "give": "give return",
    "trump": "trump trumps",
    "call": "call name",
    "decline": "decline",
    "play": "play lead",
    "pass": "pass",
    "cards": "card",
    "tricks": "trick",
    FILLER: "back the from in of is are",
}
VERBS = {"settle", "pull", "waive", "give", "trump", "call", "decline", "play", "pass"}


def _sound(word: str) -> str:
    """Return what is left of a word when its near spellings are made one."""
    word = re.sub("ہ$", "ا", word.replace("ee", "i").replace("oo", "u"))
    return re.sub(r"(.)\1+", r"\1", re.sub("(?<=[a-z])h", "", word))


def _meanings(table: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in table.items() for word in words_of(words)}


_EXACT = _meanings(_NATIVE) | _meanings(_NUMBERS) | _meanings(_ENGLISH)
_BY_SOUND = {_sound(word): meaning for word, meaning in _meanings(_NATIVE).items() if meaning}
_EVERYDAY = {*map(_sound, words_of(f"{_GOING} {_SAYING} {_LEAVING} {_ENDEARMENTS} ha")), *LOVE}
_NUMBER_WORDS = _meanings(_NUMBERS)


def is_aside(word: str) -> bool:
    """Say whether one of `words_of` only sets the tone, as "yaar" or an emoji does."""
    return word in _ASIDES or is_emoji(word)


def is_everyday(word: str) -> bool:
    """Say whether one of `words_of` is as likely to be talk as to be about the game."""
    return word.isdecimal() or word in _NUMBER_WORDS or _sound(word) in _EVERYDAY


def meaning_of(word: str) -> str:
    """Return the English for one of `words_of`, or `FILLER`, or else the word itself."""
    if word in _EXACT:
        return _EXACT[word]
    if is_aside(word):
        return FILLER
    # Short English words sound like too much else: "it" is not "eet", nor "hit".
    return word if word.isascii() and len(word) < 3 else _BY_SOUND.get(_sound(word), word)
