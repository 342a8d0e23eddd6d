"""Proposals to undo, stop and play on: when they are possible, and how they open and close."""

from collections.abc import Container

from attrs import evolve

from .._game.engine import apply
from .._game.history import steps_back
from .._game.legality import why_illegal
from .._game.state import State
from .._laws.trump import trump_comes_first
from .._model.actions import Action, Chance, DeclineTrump, Extend, Move, NameTrump, Stop
from .._model.errors import ThreeTwoFiveError
from .._model.notices import NoticeKind, Refusal, RefusedError, Request
from .._model.seats import SEATS, Seat
from ._changes import announced, stepped, turn_begun
from ._table import Table, Vote

_HOST_ACTIONS: dict[Request, Action] = {Request.STOP: Stop(), Request.EXTEND: Extend()}


def why_impossible(table: Table, request: Request, seat: Seat) -> ThreeTwoFiveError | None:
    """Return the error for a proposal that could not take effect now, or `None` if it could."""
    if request is not Request.UNDO:
        return why_illegal(table.state, _HOST_ACTIONS[request])
    return None if _before_last_move(table, seat) else RefusedError(Refusal.CANNOT_UNDO)


def _before_last_move(table: Table, seat: Seat) -> State | None:
    """Return the state that an undo by `seat` goes back to, or `None` if it may not."""
    state, away = table.state, table.away
    for before, action in steps_back(state):
        if state.is_over or len(before.results) < len(state.results) or _shows_cards(action, state):
            break
        if isinstance(action, Move) and action.seat is seat:
            return before
        # Someone who is away is not asked, so leading and undoing could find out their hand.
        if isinstance(action, Move) and action.seat in away:
            break
    return None


def _shows_cards(action: Action, state: State) -> bool:
    """Say whether an action shows cards that nobody chose to show."""
    picks_up_five = isinstance(action, NameTrump) and trump_comes_first(state.rules)
    return picks_up_five or isinstance(action, Chance | DeclineTrump)


def proposed(table: Table, request: Request, seat: Seat) -> Table:
    """Open a proposal. Asking for the stop or the extension that is already open agrees to it."""
    if error := why_impossible(table, request, seat):
        raise error
    if table._vote is None:
        table = evolve(table, vote=Vote(request, seat, (seat,)), last_proposal=table.version)
        return announced(table, NoticeKind.PROPOSED, seat, request)
    if request is table._vote.request and request is not Request.UNDO:
        return agreed(table, seat)
    raise RefusedError(Refusal.PROPOSAL_OPEN)


def agreed(table: Table, seat: Seat) -> Table:
    """Count a seat's agreement, once."""
    vote = _open_vote(table)
    if seat in vote.agreed:
        return table
    vote = evolve(vote, agreed=tuple(one for one in SEATS if one is seat or one in vote.agreed))
    return announced(evolve(table, vote=vote), NoticeKind.AGREED, seat, vote.request)


def closed(table: Table, kind: NoticeKind, seat: Seat) -> Table:
    """Close the open proposal, with a notice that says why."""
    return announced(evolve(table, vote=None), kind, seat, _open_vote(table).request)


def without_undo_by(table: Table, seats: Container[Seat]) -> Table:
    """Let the open proposal lapse, if it is an undo by one of these seats."""
    if (vote := table._vote) and vote.request is Request.UNDO and vote.seat in seats:
        return closed(table, NoticeKind.LAPSED, vote.seat)
    return table


def _open_vote(table: Table) -> Vote:
    if table._vote is None:
        raise RefusedError(Refusal.NO_PROPOSAL)
    return table._vote


def concluded(table: Table, now: float) -> Table:
    """End a change: stop a game that everyone has left, and carry out or drop the proposal."""
    if table.state.resigned and table._has_people and not (table._seated or table.state.is_over):
        table = stepped(table, apply(table.state, Stop()), now)
    if (proposal := table.proposal) is None:
        return table
    request, seat = proposal.request, proposal.seat
    if seat not in table.present or why_impossible(table, request, seat):
        return closed(table, NoticeKind.LAPSED, seat)
    if proposal.waiting_for:
        return table
    if request is Request.UNDO and (earlier := _before_last_move(table, seat)):
        table = turn_begun(table, table._journal.rewound(earlier), now)
        return closed(evolve(table, last_move_sent=table.version), NoticeKind.UNDONE, seat)
    return stepped(evolve(table, vote=None), apply(table.state, _HOST_ACTIONS[request]), now)
