"""The standard game as numbers, shared by the PettingZoo and OpenSpiel examples.

Everything here starts from a `View`, so none of it can leak a hidden card. Seats count from the
viewer (0 is me, 1 is on my left, 2 is on my right), so one policy can play any seat.
docs/guides/research.md describes the layout.
"""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from math import prod
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

import threetwofive as ttf
from threetwofive import phases

SEATS = tuple(ttf.Seat)
SUITS = tuple(ttf.Suit)
CARD_NUMBER = {card: number for number, card in enumerate(ttf.DECK)}
PHASES = (
    phases.Dealing,
    phases.Pulling,
    phases.Drawing,
    phases.GivingBack,
    phases.NamingTrump,
    phases.Playing,
    phases.Finished,
)


def _moves_of(seat: ttf.Seat) -> tuple[ttf.Move, ...]:
    return (
        *(ttf.Play(seat, card) for card in ttf.DECK),
        *(ttf.GiveBack(seat, card) for card in ttf.DECK),
        *(ttf.NameTrump(seat, suit) for suit in SUITS),
        # The fan is shuffled, so its ten positions are one choice.
        ttf.Pull(seat, seat.next),
        ttf.Pull(seat, seat.next.next),
    )


_MOVES = {seat: _moves_of(seat) for seat in SEATS}
_ACTIONS = {move: action for moves in _MOVES.values() for action, move in enumerate(moves)}
ACTION_COUNT = len(_MOVES[ttf.Seat.A])

SHAPES = {
    "round": (3,),
    "phase": (len(PHASES),),
    "dealer": (3,),
    "turn": (3,),
    "trump": (4,),
    "hand": (30,),
    "table": (3, 30),
    "played_by": (3, 30),
    "played_in": (10, 30),
    "led": (30,),
    "contracts": (3, 5),
    "tricks_won": (3, 10),
    "scores": (3, 30),
    "debts": (3, 3, 5),
    "creditor": (8, 3),
    "debtor": (8, 3),
    "drawn": (8, 30),
    "given": (8, 30),
}
_BOUNDS = list(accumulate(map(prod, SHAPES.values()), initial=0))
OBSERVATION_SIZE = _BOUNDS[-1]


def to_move(seat: ttf.Seat, action: SupportsIndex) -> ttf.Move:
    """Return the move that `action` stands for, legal or not."""
    if not 0 <= int(action) < ACTION_COUNT:
        raise ValueError(f"an action is from 0 to {ACTION_COUNT - 1}, not {action}")
    return _MOVES[seat][action]


def to_action(move: ttf.Move) -> int:
    """Return the number of `move`."""
    return _ACTIONS[ttf.Pull(move.seat, move.debtor) if isinstance(move, ttf.Pull) else move]


def legal_actions(at: ttf.State | ttf.View) -> list[int]:
    """Return the numbers of the legal moves, in rising order."""
    return sorted({to_action(move) for move in ttf.legal_moves(at)})


def parts(vector: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """Return the named parts of an observation. They share its memory."""
    return {
        name: vector[start:stop].reshape(shape)
        for (name, shape), (start, stop) in zip(SHAPES.items(), pairwise(_BOUNDS), strict=True)
    }


def to_vector(view: ttf.View) -> NDArray[np.int8]:
    """Return what a seat knows, as zeros and ones."""
    if view.seat is None or view.rules != ttf.Rules():
        raise ValueError("only a seat's view of the standard game can be encoded")
    place = {view.seat: 0, view.seat.next: 1, view.seat.next.next: 2}
    vector = np.zeros(OBSERVATION_SIZE, np.int8)
    part = parts(vector)

    part["round"][view.round_number - 1] = 1
    part["phase"][PHASES.index(type(view.phase))] = 1
    part["dealer"][place[view.dealer]] = 1
    if view.turn:
        part["turn"][place[view.turn]] = 1
    if view.trump:
        part["trump"][SUITS.index(view.trump)] = 1
    part["hand"][[CARD_NUMBER[card] for card in view.hand]] = 1

    for play in view.current_trick:
        part["table"][place[play.seat], CARD_NUMBER[play.card]] = 1
    for number, plays in enumerate(_tricks(view)):
        part["led"][CARD_NUMBER[plays[0].card]] = 1
        for play in plays:
            part["played_by"][place[play.seat], CARD_NUMBER[play.card]] = 1
            part["played_in"][number, CARD_NUMBER[play.card]] = 1

    for seat in SEATS:
        part["contracts"][place[seat], : view.contracts[seat]] = 1
        part["tricks_won"][place[seat], : view.tricks_won[seat]] = 1
        part["scores"][place[seat], : view.scores[seat]] = 1
    for debt in view.debts:
        part["debts"][place[debt.creditor], place[debt.debtor], : debt.count] = 1

    for number, (creditor, debtor, drawn, given) in enumerate(_exchanges(view)):
        part["creditor"][number, place[creditor]] = 1
        part["debtor"][number, place[debtor]] = 1
        if drawn:
            part["drawn"][number, CARD_NUMBER[drawn]] = 1
        if given:
            part["given"][number, CARD_NUMBER[given]] = 1
    return vector


def to_text(view: ttf.View) -> str:
    """Return the facts of `to_vector` as lines of text. A spectator's view will do."""
    lines = [
        f"round {view.round_number}, dealer {view.dealer}, trump {view.trump or '-'}",
        f"{type(view.phase).__name__}, turn {view.turn or '-'}",
    ]
    won = view.tricks_won
    lines += [f"{s}: score {view.scores[s]}, won {won[s]} of {view.contracts[s]}" for s in SEATS]
    lines += [f"{debt.debtor} owes {debt.creditor} {debt.count}" for debt in view.debts]
    for creditor, debtor, drawn, given in _exchanges(view):
        lines.append(f"{creditor} pulls {drawn or '?'} from {debtor}, gives {given or '?'}")
    for plays in _tricks(view):
        lines.append(f"{plays[0].seat} leads " + " ".join([str(play.card) for play in plays]))
    if view.seat:
        lines.append(f"{view.seat} holds " + " ".join(map(str, view.hand)))
    return "\n".join(lines)


def _tricks(view: ttf.View) -> Iterator[tuple[ttf.Play, ...]]:
    """Yield the plays of this round's tricks, the one under way included."""
    for trick in view.completed_tricks:
        yield trick.plays
    if view.current_trick:
        yield view.current_trick


def _exchanges(
    view: ttf.View,
) -> Iterator[tuple[ttf.Seat, ttf.Seat, ttf.Card | None, ttf.Card | None]]:
    """Yield this round's exchanges, the one under way included."""
    for exchange in view.exchanges:
        yield exchange.creditor, exchange.debtor, exchange.drawn, exchange.given
    if isinstance(view.phase, phases.Drawing | phases.GivingBack):
        yield view.phase.creditor, view.phase.debtor, view.drawn, None
