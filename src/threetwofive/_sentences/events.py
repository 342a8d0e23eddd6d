"""Events as English sentences."""

from collections.abc import Iterable, Mapping
from typing import assert_never

from .._model.cards import Card
from .._model.errors import show
from .._model.outcomes import Debt
from .._model.seat_checks import seat_names
from .._model.seats import Seat
from ..events import (
    Dealt,
    Event,
    GameEnded,
    GaveBack,
    Played,
    Pulled,
    RoundEnded,
    Settled,
    TrickWon,
    TrumpNamed,
    Waived,
)


def describe(event: Event, *, names: Mapping[Seat, str] | None = None) -> str:
    """Put an event into words. It names only the cards that the event holds.

    Args:
        event: One of `events_for`.
        names: What to call each seat, in place of its letter. The result is plain text: escape
            it before it goes into HTML.

    Raises:
        ValueError: If `names` lacks a seat.

    >>> event = events.GaveBack(revision=9, creditor=Seat.B, debtor=Seat.C, card=None)
    >>> notation.describe(event)
    'B gives C a card.'
    """
    if not isinstance(event, Event):
        raise TypeError(f"event must be an Event, not {show(event)}")
    name = seat_names(names)
    match event:
        case TrumpNamed(seat=seat, suit=suit, shown=()):
            return f"{name[seat]} names {suit.name.lower()} as trump."
        case TrumpNamed(seat=seat, suit=suit, shown=shown):
            cards = _cards(shown)
            return f"{name[seat]} declines and shows {cards}, so {suit.name.lower()} are trump."
        case Dealt(round_number=number, dealer=dealer, count=count, cards=own):
            yours = f" Yours: {_cards(own)}." if own else ""
            return f"Round {number}: {name[dealer]} deals {count} cards each.{yours}"
        case Settled(debt=debt, in_tricks=in_tricks, contracts=contracts):
            paid = counted(debt.count, "trick" if in_tricks else "card")
            change = f" Contracts: {_tally(contracts, name)}." if in_tricks else ""
            return f"{name[debt.debtor]} chooses to pay {name[debt.creditor]} {paid}.{change}"
        case Waived(creditor=creditor, debts=debts):
            return f"{name[creditor]} waives {counted(sum(debt.count for debt in debts), 'pull')}."
        case Pulled(creditor=creditor, debtor=debtor, card=card):
            return f"{name[creditor]} pulls {_card(card)} from {name[debtor]}."
        case GaveBack(creditor=creditor, debtor=debtor, card=card):
            return f"{name[creditor]} gives {name[debtor]} {_card(card)}."
        case Played(seat=seat, card=played):
            return f"{name[seat]} plays {played.symbol}."
        case TrickWon(trick=trick):
            return f"{name[trick.winner]} wins the trick."
        case RoundEnded(round_number=number, result=result, scores=scores, debts=debts):
            owed = "".join(f" {owing(debt, name)}." for debt in debts)
            return (
                f"Round {number} ends. Tricks: {_tally(result.tricks_won, name)}. "
                f"Scores: {_tally(scores, name)}.{owed}"
            )
        case GameEnded(winners=winners, scores=scores):
            return f"{winning(winners, name)} with {counted(max(scores.values()), 'point')}."
        case _:
            assert_never(event)


def _card(card: Card | None) -> str:
    return card.symbol if card else "a card"


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(card.symbol for card in cards)


def counted(number: int, noun: str) -> str:
    """Return a number with its noun."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _tally(counts: Mapping[Seat, int], name: Mapping[Seat, str]) -> str:
    return ", ".join(f"{name[seat]} {count}" for seat, count in counts.items())


def owing(debt: Debt, name: Mapping[Seat, str]) -> str:
    """Say who owes whom."""
    return f"{name[debt.debtor]} owes {name[debt.creditor]} {counted(debt.count, 'pull')}"


def winning(winners: Iterable[Seat], name: Mapping[Seat, str]) -> str:
    """Say who wins."""
    *others, last = (name[seat] for seat in winners)
    return f"{', '.join(others)} and {last} share the win" if others else f"{last} wins"
