"""The terminal game's own words. All that it says about the game comes from a `Narrator`.

The Hindi and Urdu were written by a model, and await a native speaker's review.
"""

from threetwofive import words

# In the order of `words.LANGUAGES`: English, Hindi, Urdu.
PHRASES = {
    "help": (
        'Type a move or its number, or "rules", "hint", "claim", "review [ROUND]", "undo", '
        '"save [FILE]" or "quit".',
        'अपनी चाल या उसका नंबर लिखें, या "नियम", "सुझाव", "दावा", "समीक्षा [बाज़ी]", "वापस", '
        '"सहेजो [फ़ाइल]" या "बंद"।',
        'اپنی چال یا اس کا نمبر لکھیں، یا "اصول"، "مشورہ"، "دعویٰ"، "جائزہ [بازی]"، "واپس"، '
        '"محفوظ [فائل]" یا "بند"۔',
    ),
    "at_the_end": (
        'Type "review [ROUND]" or "save [FILE]", or press Enter to leave.',
        '"समीक्षा [बाज़ी]" या "सहेजो [फ़ाइल]" लिखें, या बाहर जाने के लिए Enter दबाएँ।',
        '"جائزہ [بازی]" یا "محفوظ [فائل]" لکھیں، یا باہر جانے کے لیے Enter دبائیں۔',
    ),
    "numbered": (
        "The moves are numbered 1 to {}.",
        "चालों के नंबर 1 से {} तक हैं।",
        "چالوں کے نمبر 1 سے {} تک ہیں۔",
    ),
    "claim": ("claim", "दावा", "دعویٰ"),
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
    "goodbye": ("Goodbye.", "फिर मिलेंगे।", "پھر ملیں گے۔"),
}
# `Narrator.command` reads the others.
_SPELLINGS = {
    "help": "help ? मदद مدد",
    "undo": "undo वापस واپس",
    "save": "save सहेजो محفوظ",
    "quit": "quit exit बंद بند",
}
# Any language's commands work in every language.
COMMANDS = {word: command for command, found in _SPELLINGS.items() for word in found.split()}
YES = {"y", "yes", "ha", "haan", "हाँ", "हां", "ہاں"}


def phrase(key: str, language: str) -> str:
    """Return one of `PHRASES` in a language."""
    return PHRASES[key][words.LANGUAGES.index(language)]
