"""Reading what a player asks for, other than a move."""

from typing import Literal, TypeAlias

from .._model.text import LONGEST
from ._catalogues import LANGUAGES
from ._naming import Words
from ._terms import TERMS
from ._tokens import words_of
from ._vocabulary import is_aside
from ._voice import Voice

Command: TypeAlias = Literal["hint", "claim", "review", "how_to_play"]

# Besides these, each command is read from its label in every language.
_SPELLINGS: dict[Command, str] = {
    "hint": "hints, संकेत, सलाह, हिंट, मशवरा, اشارہ, ہنٹ, sujhav, sujhaav, sujhao, sujhaw, sanket, "
    "salah, salaah, mashwara, mashvara, mashwra, ishara",
    "claim": "claim, दावा, क्लेम, دعویٰ, دعوا, کلیم, daava, daawa, dava, dawa",
    "review": "रिव्यू, जायज़ा, ریویو, samiksha, sameeksha, jaiza, jaeza, jayza, jaayza",
    "how_to_play": "rules, नियम, اصول, قواعد, niyam, usool, usul, qawaid, qavaid, "
    "kaise khelen, kaise khele, kaise khelein",
}
_ASKING = words_of("दो दें करो करें बताओ دو دیں کرو کریں بتاؤ do karo batao")


def read_command(text: str, voice: Voice) -> Command | None:
    """Return the command that the whole of `text` gives, if any."""
    if len(text) > LONGEST or not (asked := _request(text)):
        return None
    # A user's own labels come first, in case one is our word for something else.
    for each in voice, *map(Voice, LANGUAGES):
        for command in _SPELLINGS:
            if asked == _request(each.say(TERMS[command])):
                return command
    for command, spellings in _SPELLINGS.items():
        if asked in map(words_of, spellings.split(",")):
            return command
    return None


def _request(text: str) -> Words:
    words = (word.removeprefix("/") for word in words_of(text))
    return tuple(word for word in words if not (is_aside(word) or word in _ASKING))
