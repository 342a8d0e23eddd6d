"""The commands and messages of the terminal game and the scorekeeper, in three languages.

Everything that those programs say about the game itself comes from a `Narrator`.
The Hindi and Urdu were written by a model, and no native speaker has reviewed them.
"""

from threetwofive import Seat, View, places, words

from .streams import visible

# Each phrase is in this order. English stands in for any other language that the library has.
LANGUAGES = "en", "hi", "ur"
PHRASES = {
    "help": (
        'Type a move or its number, or "rules", "hint", "hand", "score", "claim", '
        '"review [ROUND]", "undo", "save [FILE]", "resign", "stop" or "quit".',
        'अपनी चाल या उसका नंबर लिखें, या "नियम", "सुझाव", "मेरे पत्ते", "स्कोर", "दावा", '
        '"समीक्षा [बाज़ी]", "पीछे", "सहेजो [फ़ाइल]", "खेल छोड़ो", "रोको" या "बंद"।',
        'اپنی چال یا اس کا نمبر لکھیں، یا "اصول"، "مشورہ"، "میرے پتے"، "اسکور"، "دعویٰ"، '
        '"جائزہ [بازی]"، "پیچھے"، "محفوظ [فائل]"، "کھیل چھوڑو"، "روکو" یا "بند"۔',
    ),
    "see_commands": (
        'Type "?" for the commands.',
        'कमांड देखने के लिए "?" लिखें।',
        'کمانڈز دیکھنے کے لیے "؟" لکھیں۔',
    ),
    "or_yes": ('Or just type "y".', 'या सिर्फ़ "हाँ" लिखें।', 'یا صرف "ہاں" لکھیں۔'),
    "at_the_end": (
        'Type "review [ROUND]", "undo" or "save [FILE]", or press Enter to leave.',
        '"समीक्षा [बाज़ी]", "पीछे" या "सहेजो [फ़ाइल]" लिखें, या बाहर जाने के लिए Enter दबाएँ।',
        '"جائزہ [بازی]"، "پیچھے" یا "محفوظ [فائل]" لکھیں، یا باہر جانے کے لیے Enter دبائیں۔',
    ),
    "no_such_round": (
        "Only a round that has ended can be reviewed.",
        "सिर्फ़ पूरी हो चुकी बाज़ी की समीक्षा हो सकती है।",
        "صرف پوری ہو چکی بازی کا جائزہ لیا جا سکتا ہے۔",
    ),
    "fan": (
        "Each number from 1 to {} is one face-down card. Type just the number.",
        "1 से {} तक हर नंबर एक उलटा पत्ता है। सिर्फ़ नंबर लिखें।",
        "1 سے {} تک ہر نمبر ایک الٹا پتّا ہے۔ صرف نمبر لکھیں۔",
    ),
    "numbered": (
        "The moves are numbered 1 to {}.",
        "चालों के नंबर 1 से {} तक हैं।",
        "چالوں کے نمبر 1 سے {} تک ہیں۔",
    ),
    "claim": ("claim", "दावा", "دعویٰ"),
    "extend": ("more", "और", "اور"),
    "yes_or_no": ("{}? [y/N]", "{}? [हाँ/नहीं]", "{}؟ [ہاں/نہیں]"),
    "undone": ("Undone.", "चाल वापस ले ली गई।", "چال واپس لے لی گئی۔"),
    "no_undo": (
        "You have no move to undo.",
        "वापस लेने के लिए आपकी कोई चाल नहीं है।",
        "واپس لینے کے لیے آپ کی کوئی چال نہیں ہے۔",
    ),
    "replace": (
        "That file holds another save. Replace it? [y/N]",
        "उस फ़ाइल में पहले से कोई और खेल सहेजा हुआ है। उसे बदल दें? [हाँ/नहीं]",
        "اس فائل میں پہلے سے کوئی اور کھیل محفوظ ہے۔ اسے بدل دیں؟ [ہاں/نہیں]",
    ),
    "saved": (
        "Saved. Carry on later with:",
        "खेल सहेज लिया गया। बाद में इस कमांड से आगे खेलें:",
        "کھیل محفوظ ہو گیا۔ بعد میں اس کمانڈ سے آگے کھیلیں:",
    ),
    "not_saved": ("Not saved.", "खेल सहेजा नहीं गया।", "کھیل محفوظ نہیں ہوا۔"),
    "sheet_help": (
        'Type three numbers, like "4 4 2", when asked for the tricks. The commands are '
        '"undo", "rules", "score", "save [FILE]", "resign", "stop", "more" and "quit".',
        'जब हाथ पूछे जाएँ तो तीन संख्याएँ लिखें, जैसे "4 4 2"। कमांड ये हैं: '
        '"पीछे", "नियम", "स्कोर", "सहेजो [फ़ाइल]", "खेल छोड़ो", "रोको", "और", "बंद"।',
        'جب سر پوچھے جائیں تو تین عدد لکھیں، جیسے "4 4 2"۔ کمانڈز یہ ہیں: '
        '"پیچھے"، "اصول"، "اسکور"، "محفوظ [فائل]"، "کھیل چھوڑو"، "روکو"، "اور"، "بند"۔',
    ),
    "sheet_end": (
        'Press Enter to finish, or type "undo" to take back the last entry.',
        'ख़त्म करने के लिए Enter दबाएँ, या आख़िरी लिखा हुआ मिटाने के लिए "पीछे" लिखें।',
        'ختم کرنے کے لیے Enter دبائیں، یا آخری اندراج مٹانے کے لیے "پیچھے" لکھیں۔',
    ),
    "sheet_undone": (
        "The last entry is taken back.",
        "आख़िरी लिखा हुआ मिटा दिया गया।",
        "آخری اندراج مٹا دیا گیا۔",
    ),
    "who_resigns": ("Who is leaving the game?", "खेल कौन छोड़ रहा है?", "کھیل کون چھوڑ رہا ہے؟"),
    "no_cards": (
        "This program only keeps the score. It cannot see the cards.",
        "यह प्रोग्राम सिर्फ़ स्कोर लिखता है। इसे पत्ते नहीं दिखते।",
        "یہ پروگرام صرف اسکور لکھتا ہے۔ اسے پتے نظر نہیں آتے۔",
    ),
    "taken": (
        "That file holds something else, so it is left as it is.",
        "उस फ़ाइल में कुछ और है, इसलिए उसे नहीं बदला गया।",
        "اس فائل میں کچھ اور ہے، اس لیے اسے نہیں بدلا گیا۔",
    ),
    "changed": (
        "Another program has changed {}, so it is left as it is.",
        "किसी और प्रोग्राम ने {} को बदल दिया है, इसलिए उसे वैसा ही रहने दिया गया।",
        "کسی اور پروگرام نے {} کو بدل دیا ہے، اس لیے اسے ویسا ہی رہنے دیا گیا۔",
    ),
    "locked": (
        "The file is locked. If no other program is saving there, delete {}",
        "फ़ाइल लॉक है। अगर कोई और प्रोग्राम उसमें नहीं लिख रहा, तो इसे मिटा दें: {}",
        "فائل لاک ہے۔ اگر کوئی اور پروگرام اس میں نہیں لکھ رہا تو اسے مٹا دیں: {}",
    ),
    "read_only": (
        "{} is read-only, so it is left as it is.",
        "{} में लिखने की अनुमति नहीं है, इसलिए उसे नहीं बदला गया।",
        "{} میں لکھنے کی اجازت نہیں ہے، اس لیے اسے نہیں بدلا گیا۔",
    ),
    "new_file": (
        "The game goes to a new file.",
        "खेल नई फ़ाइल में सहेजा जा रहा है।",
        "کھیل نئی فائل میں محفوظ کیا جا رہا ہے۔",
    ),
    "goodbye": ("Goodbye.", "फिर मिलेंगे।", "پھر ملیں گے۔"),
}
# `Narrator.command` reads every other request. It leaves out the short words here, such as "more",
# because in a chat they are usually talk.
_SPELLINGS = {
    "commands": "? ؟",
    "save": "save सहेजो محفوظ sahejo mehfooz",
    "quit": "quit exit बंद بند",
    "undo": "पीछे پیچھے peeche piche",
    "stop": "रोको روکو roko",
    "extend": "more और اور aur",
}
# The commands of every language work whichever language is chosen.
COMMANDS = {word: command for command, found in _SPELLINGS.items() for word in found.split()}
IN_CARDS = {"1", "१", "۱", "١", "cards", "c", "पत्ते", "پتے", "patte"}
IN_TRICKS = {"2", "२", "۲", "٢", "tricks", "t", "हाथ", "سر", "haath", "sar"}
YES = {"y", "yes", "ha", "han", "haan", "ji", "हाँ", "हां", "जी", "ہاں", "جی"}


def phrase(key: str, language: str) -> str:
    """Return one of `PHRASES` in a language."""
    return PHRASES[key][LANGUAGES.index(language) if language in LANGUAGES else 0]


def split_command(line: str, narrator: words.Narrator) -> tuple[str | None, str]:
    """Return the command that `line` gives, or `None`, and the file or round that it names."""

    def command_in(text: str) -> str | None:
        return COMMANDS.get(visible(text).lower().removeprefix("/")) or narrator.command(text)

    if command := command_in(line):
        return command, ""
    word, _, rest = line.strip().partition(" ")
    if (command := command_in(word)) in {"save", "review"}:
        return command, rest.strip()
    return None, ""


def ranking(view: View, narrator: words.Narrator) -> list[str]:
    """Return a heading, and a line for each player in order of place."""
    place = places(view)
    return [
        narrator.heading(view),
        *(
            f"{place[seat]}. {narrator.name(seat)}: {narrator.standing(view, seat)}"
            for seat in sorted(Seat, key=lambda seat: place[seat])
        ),
    ]
