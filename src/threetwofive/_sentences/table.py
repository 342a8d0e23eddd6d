"""What a table says in words: its caption, and its text alternative."""

from collections.abc import Iterable, Iterator, Mapping
from typing import assert_never

from .._laws.secrecy import View
from .._model.actions import Play
from .._model.cards import Card
from .._model.seats import SEATS, Seat
from ..phases import (
    Dealing,
    Drawing,
    Finished,
    GivingBack,
    NamingTrump,
    Playing,
    Pulling,
    Settling,
)
from .events import counted, owing, winning


def caption(view: View, name: Mapping[Seat, str]) -> str:
    """Say what the game is waiting for."""
    match phase := view.phase:
        case Dealing():
            return f"{name[view.dealer]} is to deal."
        case Settling(debt):
            return f"{name[debt.debtor]} is to pay {name[debt.creditor]} in cards or in tricks."
        case Pulling(creditor):
            return f"{name[creditor]} is to pull."
        case Drawing(creditor, debtor):
            return f"{name[creditor]} is pulling a card from {name[debtor]}."
        case GivingBack(creditor, debtor):
            return f"{name[creditor]} is to give {name[debtor]} a card."
        case NamingTrump(leader):
            return f"{name[leader]} is to name trump."
        case Playing():
            verb = "play" if view.current_trick else "lead"
            return f"{name[view.turn]} is to {verb}." if view.turn else "A trick is under way."
        case Finished(winners):
            return f"{winning(winners, name)}."
        case _:
            assert_never(phase)


def name_of(card: Card) -> str:
    """Return a card in words, for a screen reader."""
    return f"{card.rank.name} of {card.suit.name}".lower()


def listed(cards: Iterable[Card]) -> str:
    """Return cards in words."""
    return ", ".join(map(name_of, cards))


def alternative(view: View, name: Mapping[Seat, str]) -> str:
    """Say everything that the picture of a table shows."""
    return " ".join(_sentences(view, name))


def _sentences(view: View, name: Mapping[Seat, str]) -> Iterator[str]:
    def played(plays: Iterable[Play]) -> str:
        return ", ".join(f"{name_of(play.card)} from {name[play.seat]}" for play in plays)

    yield f"A table of 3-2-5, as {name[view.seat] if view.seat else 'a spectator'} sees it."
    yield f"Round {view.round_number}; {name[view.dealer]} is the dealer."
    yield caption(view, name)
    if view.trump:
        yield f"{view.trump.name.title()} are trump."
    for seat in SEATS:
        yield (
            f"{name[seat]} has {counted(view.hand_sizes[seat], 'card')}, "
            f"{view.tricks_won[seat]} of {counted(view.contracts[seat], 'trick')} "
            f"and {counted(view.scores[seat], 'point')}."
        )
    for debt in view.debts:
        yield f"{owing(debt, name)}."
    if view.shown:
        yield f"Shown for trump: {listed(view.shown)}."
    if view.drawn:
        yield f"Drawn: {name_of(view.drawn)}."
    if view.current_trick:
        yield f"On the table: {played(view.current_trick)}."
    if trick := view.last_trick:
        yield f"Last trick, won by {name[trick.winner]}: {played(trick.plays)}."
    if view.hand:
        yield f"Hand: {listed(view.hand)}."
