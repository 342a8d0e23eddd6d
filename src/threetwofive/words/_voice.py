"""`Voice` translates a message, fills in its placeholders, and addresses it to a reader.

It also wraps names, cards and negative numbers in Unicode isolates where right-to-left text could
reorder them.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from gettext import NullTranslations
from typing import TypeAlias

import attrs

from .._model.cards import Card, Rank, Suit
from .._model.seats import Seat, by_seat
from .._model.text import DIRECTION_CONTROLS, visible
from ._catalogues import Message, _, _n, translated

# A string is inserted unchanged, so text from a user must first pass through `Voice.foreign`.
Value: TypeAlias = str | int | float | Seat | Card | Suit

PLACEHOLDER = re.compile(r"\{(\w+)\}")
_LEFT_TO_RIGHT, _FIRST_STRONG, _END = "\u2066", "\u2068", "\u2069"

# Translators: Write "rtl" if your language runs from right to left, and otherwise "ltr".
_DIRECTION = _("ltr")
# Translators: Pronouns, in lower case. A player who has one as a name is also given a seat letter.
_PRONOUNS = _("you, i, me, we, they")
_SUITS = {
    # Translators: The name of a suit.
    Suit.SPADES: _("spades"),
    # Translators: The name of a suit.
    Suit.HEARTS: _("hearts"),
    # Translators: The name of a suit.
    Suit.DIAMONDS: _("diamonds"),
    # Translators: The name of a suit.
    Suit.CLUBS: _("clubs"),
}
_FACES = {
    Rank.ACE: _("ace of {suit}"),
    Rank.KING: _("king of {suit}"),
    Rank.QUEEN: _("queen of {suit}"),
    Rank.JACK: _("jack of {suit}"),
    Rank.TEN: _("ten of {suit}"),
    Rank.NINE: _("nine of {suit}"),
    Rank.EIGHT: _("eight of {suit}"),
    Rank.SEVEN: _("seven of {suit}"),
}


@attrs.frozen
class Voice:
    """A narrator's settings. `Voice()` speaks English, and calls seats by their letters."""

    language: str = "en"
    names: Mapping[Seat, str] = by_seat(str)
    you: Seat | None = None
    spoken: bool = False
    translations: NullTranslations | None = None
    # The seat that a bot has taken over from a person.
    stand_in: Seat | None = None

    @property
    def is_rtl(self) -> bool:
        """Whether the language runs from right to left."""
        return self.say(_DIRECTION) == "rtl"

    def say(self, message: Message, /, **values: Value) -> str:
        """Translate a message and fill in its placeholders. Braces in a value are left alone."""
        count = values.get("count")
        count = count if isinstance(count, int) else 1
        text = translated(message, count, self.language, self.translations)
        if self.spoken and " · " in text:  # A screen reader skips the dot, or says its name.
            text = self.series(text.split(" · "))
        is_sentence = (message if isinstance(message, str) else message[0]).endswith(".")

        def fill(found: re.Match[str]) -> str:
            if found[1] not in values:
                raise ValueError(f"the translation of {message!r} has an unknown {found[0]}")
            value = values[found[1]]
            opens = is_sentence and found.start() == 0 and isinstance(value, Card | Suit)
            return capitalised(self._worded(value)) if opens else self._worded(value)

        return PLACEHOLDER.sub(fill, text)

    def of(self, seat: Seat, yours: Message, theirs: Message, /, **values: Value) -> str:
        """Say `yours` if `seat` is the reader, and otherwise `theirs`. `{name}` is `seat`."""
        return self.say(yours if seat is self.you else theirs, name=seat, **values)

    def between(
        self,
        seat: Seat,
        other: Seat,
        by_you: Message,
        to_you: Message,
        theirs: Message,
        /,
        **values: Value,
    ) -> str:
        """Say what `seat` (`{name}`) does to `{other}`, in the form that suits the reader."""
        return self.of(seat, by_you, to_you if other is self.you else theirs, other=other, **values)

    def _worded(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        if isinstance(value, Seat):
            return self.name(value)
        if isinstance(value, Card):
            return self.card(value)
        if isinstance(value, Suit):
            return self.suit(value)
        digits = f"{round(value, 1) + 0:.1f}" if isinstance(value, float) else str(value)
        # Digits keep their order anywhere, but a minus sign would cross to their other side.
        return self._left_to_right(digits) if digits.startswith("-") else digits

    def _left_to_right(self, text: str) -> str:
        return _LEFT_TO_RIGHT + text + _END if self.is_rtl else text

    def foreign(self, text: str) -> str:
        """Return a user's text, isolated if its direction may differ from the sentence's."""
        # A line break would end the isolation.
        kept = " ".join(DIRECTION_CONTROLS.sub("", text).splitlines())
        runs_leftward = any(unicodedata.bidirectional(c) in {"R", "AL", "AN"} for c in kept)
        if runs_leftward or self.is_rtl or DIRECTION_CONTROLS.search(text):
            return _FIRST_STRONG + kept + _END
        return kept

    def without_stand_in(self) -> "Voice":
        """Return a voice for speaking of a leaver, and not of the bot that has their seat."""
        return attrs.evolve(self, stand_in=None) if self.stand_in else self

    def name(self, seat: Seat) -> str:
        """Return what a seat is called."""
        name = self._own_name(seat)
        # Translators: A note after the name of a player who has left, as in "Asha (bot)".
        return self.noted(name, self.say(_("bot"))) if seat is self.stand_in else name

    def _own_name(self, seat: Seat) -> str:
        """Return a player's name, with the seat's letter if it could be taken for another's."""
        name, letter = self.names[seat], self.foreign(str(seat))
        pronouns = re.split("[,،] *", f"{_PRONOUNS},{self.say(_PRONOUNS)}")
        if not (look := _look_of(name)):
            return letter
        if look in pronouns and seat is not self.you:  # Avoid "You is to name trump."
            return self.noted(letter, self.quoted(self.foreign(name)))
        for other in seat.next, seat.next.next:
            theirs = _look_of(self.names[other]) or _look_of(str(other))
            if look in (theirs, _look_of(f"{theirs} ({other})")):
                return self.noted(self.foreign(name), letter)
        return self.foreign(name)

    def suit(self, suit: Suit) -> str:
        """Return a suit in words."""
        return self.say(_SUITS[suit])

    def face(self, card: Card) -> str:
        """Return a card in words, with no article."""
        return self.say(_FACES[card.rank], suit=card.suit)

    def card(self, card: Card) -> str:
        """Return a card for use in a sentence: its symbol, or words if the voice is spoken."""
        if self.spoken:
            # Translators: {card} is a card in words, such as "queen of hearts".
            return self.say(_("the {card}"), card=self.face(card))
        return self._left_to_right(card.symbol)

    def cards(self, cards: Iterable[Card]) -> str:
        """Return several cards."""
        return (
            self.all_of(map(self.card, cards)) if self.spoken else " ".join(map(self.card, cards))
        )

    def series(self, items: Iterable[str]) -> str:
        """Join items with commas."""
        # Translators: What stands between the items of a list.
        return self.say(_(", ")).join(items)

    def all_of(self, items: Iterable[str]) -> str:
        """Join items with "and"."""
        return self._joined(_("{others} and {last}"), [*items])

    def one_of(self, items: Iterable[str]) -> str:
        """Join items with "or"."""
        return self._joined(_("{others} or {last}"), [*items])

    def _joined(self, message: str, items: list[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        return self.say(message, others=self.series(items[:-1]), last=items[-1])

    def quoted(self, text: str) -> str:
        """Put a label in quotation marks."""
        # Translators: Your language's quotation marks, around a button's label or a name.
        return self.say(_('"{text}"'), text=text)

    def noted(self, text: str, *notes: str) -> str:
        """Follow `text` with the notes that are not empty, in brackets."""
        note = self.series(filter(None, notes))
        return self.say(_("{text} ({note})"), text=text, note=note) if note else text

    def listed(self, seat: Seat) -> str:
        """Return a seat as an item of a list."""
        # Translators: The reader in a list of players, as in "you and Asha".
        return self.say(_("you")) if seat is self.you else self.name(seat)

    def per_seat(self, counts: Mapping[Seat, int]) -> str:
        """List a number for each seat, as in "Asha 4, you 3, Chitra 3"."""
        # Translators: The reader's entry in a list of tricks or scores.
        yours = _n("you {count}", "you {count}")
        # Translators: One player's entry in a list of tricks or scores, such as "Asha 4".
        theirs = _n("{name} {count}", "{name} {count}")
        return self.series(self.of(seat, yours, theirs, count=n) for seat, n in counts.items())

    def points(self, count: int) -> str:
        """Return a number of points."""
        return self.say(_n("{count} point", "{count} points"), count=count)


def _look_of(name: str) -> str:
    """Return a form of `name` that is the same for names that look the same."""
    return " ".join(unicodedata.normalize("NFKC", visible(name)).casefold().split())


def capitalised(text: str) -> str:
    """Return `text` with a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def paragraph(*sentences: str) -> str:
    """Join those sentences that are not empty."""
    return " ".join(filter(None, sentences))
