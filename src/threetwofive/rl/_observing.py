"""One view as zeros and ones, or as text. Neither can hold more than the view does."""

from functools import lru_cache

from .._model.cards import HAND_SIZE, Card, Suit
from .._model.seats import SEATS, Seat, order_from
from .._model.view import View, plays_by_trick
from ..phases import Drawing, GivingBack
from ._layout import CARDS, LARGEST_CONTRACT, PHASES, Layout

# For each viewer, how far to the left each seat sits.
_PLACES = {viewer: {seat: n for n, seat in enumerate(order_from(viewer))} for viewer in SEATS}
_PHASES = {phase: number for number, phase in enumerate(PHASES)}
_SUITS = {suit: number for number, suit in enumerate(Suit)}


def as_bytes(view: View, viewer: Seat, layout: Layout) -> bytearray:
    """Return the observation. Setting a byte costs a fraction of setting an item of an array."""
    at, place, seen = layout.starts, _PLACES[viewer], bytearray(layout.size)
    seen[at["round"] + view.round_number - 1] = 1
    seen[at["phase"] + _PHASES[type(view.phase)]] = 1
    seen[at["dealer"] + place[view.dealer]] = 1
    if view.turn is not None:
        seen[at["turn"] + place[view.turn]] = 1
    if view.trump is not None:
        seen[at["trump"] + _SUITS[view.trump]] = 1
    hand = at["hand"]
    for card in view.hand:
        seen[hand + card._place] = 1

    for play in view.current_trick:
        seen[at["table"] + CARDS * place[play.seat] + play.card._place] = 1
    played_by, played_in, led = at["played_by"], at["played_in"], at["led"]
    for plays in plays_by_trick(view):
        if plays:
            seen[led + plays[0].card._place] = 1
        for play in plays:
            number = play.card._place
            seen[played_by + CARDS * place[play.seat] + number] = seen[played_in + number] = 1
        played_in += CARDS

    first = SEATS.index(viewer)
    seen[at["contracts"] : at["debts"]] = (
        _counts(first, LARGEST_CONTRACT, *view.contracts.values())
        + _counts(first, HAND_SIZE, *view.tricks_won.values())
        + _counts(first, HAND_SIZE * view.rules.rounds, *view.scores.values())
    )
    for debt in view.debts:
        start = at["debts"] + LARGEST_CONTRACT * (3 * place[debt.creditor] + place[debt.debtor])
        seen[start : start + debt.count] = b"\1" * debt.count

    for number, (creditor, debtor, drawn, given) in enumerate(_exchanges(view)):
        seen[at["creditor"] + 3 * number + place[creditor]] = 1
        seen[at["debtor"] + 3 * number + place[debtor]] = 1
        if drawn is not None:
            seen[at["drawn"] + CARDS * number + drawn._place] = 1
        if given is not None:
            seen[at["given"] + CARDS * number + given._place] = 1
    return seen


@lru_cache(maxsize=4096)
def _counts(first: int, width: int, *counts: int) -> bytes:
    """Return a row of that many ones for each seat, from the seat numbered `first`."""
    return b"".join([(b"\1" * n).ljust(width, b"\0") for n in counts[first:] + counts[:first]])


def as_text(view: View) -> str:
    """Return the facts of an observation as lines of text."""
    lines = [
        f"round {view.round_number}, dealer {view.dealer}, trump {view.trump or '-'}",
        f"{type(view.phase).__name__}, turn {view.turn or '-'}",
    ]
    won = view.tricks_won
    lines += [f"{s}: score {view.scores[s]}, won {won[s]} of {view.contracts[s]}" for s in SEATS]
    lines += [f"{debt.debtor} owes {debt.creditor} {debt.count}" for debt in view.debts]
    for creditor, debtor, drawn, given in _exchanges(view):
        lines.append(f"{creditor} pulls {drawn or '?'} from {debtor}, gives {given or '?'}")
    for plays in filter(None, plays_by_trick(view)):
        lines.append(f"{plays[0].seat} leads " + " ".join([str(play.card) for play in plays]))
    if view.seat:
        lines.append(f"{view.seat} holds " + " ".join(map(str, view.hand)))
    return "\n".join(lines)


def _exchanges(view: View) -> list[tuple[Seat, Seat, Card | None, Card | None]]:
    """Return this round's exchanges, the one under way included."""
    found = [(one.creditor, one.debtor, one.drawn, one.given) for one in view.exchanges]
    if isinstance(phase := view.phase, (Drawing, GivingBack)):
        found.append((phase.creditor, phase.debtor, view.drawn, None))
    return found
