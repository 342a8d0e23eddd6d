"""The pages' own phrases, and all the words that a page needs before any game is shown."""

import json
from pathlib import Path
from typing import Final

import attrs

from threetwofive import DECK, Rules, Suit
from threetwofive.hosting import Request
from threetwofive.words import LANGUAGES, Narrator

FOLDER = Path(__file__).with_name("phrases")
# The narrator supplies every phrase that is about the game.
TERMS: Final = (
    *("trump", "dealer", "contract", "tricks", "points", "total", "round", "scores", "hand"),
    *("last_trick", "current_trick", "shown", "drawn", "face_down", "how_to_play", "house_rules"),
    *("hint", "review", "no_review_yet", "no_mistakes", "easy", "medium", "hard"),
    *("watching", "you_left", "rematch", "time_left", "turn_clock", "no_clock"),
)
OWN = {path.stem: json.loads(path.read_bytes()) for path in FOLDER.glob("*.json")}
# The library may have a language that the pages lack, in whole or in part. English fills the gaps.
PHRASES: dict[str, dict[str, str]] = {
    language: OWN["en"]
    | {"language_name": language}
    | OWN.get(language, {})
    | {term: Narrator(language=language).term(term) for term in TERMS}
    for language in LANGUAGES
}


class SiteError(Exception):
    """The server refuses a request. `reason` is also the key of the message in `PHRASES`."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def to_json(self, language: str) -> dict[str, object]:
        """Return the error in the form that `wire.to_json` gives the library's errors."""
        return {"reason": self.reason, "message": PHRASES[language][self.reason]}


def known(language: str) -> str:
    """Return `language` if it is supported, and otherwise "en"."""
    return language if language in LANGUAGES else "en"


def aloud(narrator: Narrator) -> Narrator:
    """Return the same narrator for a screen reader, which may skip signs such as ♥."""
    return attrs.evolve(narrator, spoken=True)


def vocabulary(language: str) -> dict[str, object]:
    """Return the words that are the same at every table."""
    narrator = Narrator(language=language)
    return {
        "direction": narrator.direction,
        "phrases": PHRASES[language],
        "cards": {str(card): aloud(narrator).card(card) for card in DECK},
        "suits": {suit.value: f"{suit.symbol} {narrator.suit(suit)}" for suit in Suit},
        "requests": {request.value: narrator.label(request) for request in Request},
        "how_to_play": narrator.rules(Rules()),
    }
