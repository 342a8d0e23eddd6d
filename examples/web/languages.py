"""The pages' own phrases, and all the words that a page needs before any game is shown."""

import json
from pathlib import Path
from typing import Final

from threetwofive import DECK, Rules, Suit
from threetwofive.words import LANGUAGES, Narrator

FOLDER = Path(__file__).with_name("phrases")
# Whatever is about the game is the narrator's to say.
TERMS: Final = (
    *("trump", "dealer", "contract", "tricks", "points", "total", "round", "scores", "hand"),
    *("last_trick", "current_trick", "shown", "drawn", "face_down", "how_to_play", "house_rules"),
    *("hint", "claim", "review", "no_review_yet", "cannot_claim", "watching"),
    *("easy", "medium", "hard"),
)
PHRASES: dict[str, dict[str, str]] = {
    language: json.loads((FOLDER / f"{language}.json").read_bytes())
    | {term: Narrator(language=language).term(term) for term in TERMS}
    for language in LANGUAGES
}


class RefusedError(Exception):
    """The server will not do as it was asked. `reason` is also the key of the phrase to say."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def to_json(self, language: str) -> dict[str, object]:
        """Return the error, shaped like the library's."""
        return {"reason": self.reason, "message": PHRASES[language][self.reason]}


def known(language: str | None) -> str:
    """Return `language` if we speak it, and else English."""
    return language if language is not None and language in LANGUAGES else "en"


def vocabulary(language: str) -> dict[str, object]:
    """Return the words that are the same at every table."""
    narrator, spoken = Narrator(language=language), Narrator(language=language, spoken=True)
    return {
        "direction": narrator.direction,
        "phrases": PHRASES[language],
        "cards": {str(card): spoken.card(card) for card in DECK},
        "suits": {suit.value: f"{suit.symbol} {narrator.suit(suit)}" for suit in Suit},
        "how_to_play": narrator.rules(Rules()),
    }
