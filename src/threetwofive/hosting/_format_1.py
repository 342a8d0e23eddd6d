"""Working out, from the notices in a save of format 1, the facts that format 2 stores.

Format 1 does not mark the moves that were made before its table was started, so they count as
sent.
"""

from bisect import bisect_left
from collections.abc import Iterator

from attrs import evolve

from .._model.actions import Deal, Move, Resign
from .._model.notices import Notice, NoticeKind
from .._model.seats import SEATS, by_seat
from ._journal import MOST_NOTICES, Journal
from ._room import TIMEOUTS_UNTIL_AWAY, Room

_EXPLAINS_A_MOVE = NoticeKind.TIMED_OUT, NoticeKind.CLAIMED


def upgraded(room: Room) -> Room:
    """Return a room that was read from format 1, with what that format left out."""
    versions = [version for version, _ in room.journal.in_order()]
    sent = set(_sent(room, versions))
    latest = dict.fromkeys(SEATS, 0)
    for place, action in enumerate(room.state.history):
        if isinstance(action, Deal):
            latest = dict.fromkeys(SEATS, versions[place])
        elif isinstance(action, Move) and place in sent:
            latest[action.seat] = versions[place]
    journal = Journal.of(room.state, versions, sent, _notices(room, versions))
    return evolve(room, journal=journal, last_deal_or_own_move=by_seat(latest.__getitem__))


def _sent(room: Room, versions: list[int]) -> Iterator[int]:
    """Yield the place of each move that a person sent, going backwards from who is away now."""
    notices = list(room.journal.notices)
    explained = {at for at, notice in notices if notice.kind in _EXPLAINS_A_MOVE}
    # If earlier notices were forgotten, nobody knows who made the moves of that time.
    forgotten = notices[0][0] if len(notices) == MOST_NOTICES else 0
    is_away = {seat: room.timeouts[seat] == TIMEOUTS_UNTIL_AWAY for seat in SEATS}
    stand_ins = set(room.state.resigned)
    for place, action in reversed(list(enumerate(room.state.history))):
        if isinstance(action, Resign):
            stand_ins.remove(action.seat)
        while notices and notices[-1][0] > versions[place]:
            _, notice = notices.pop()
            if notice.kind in (NoticeKind.AWAY, NoticeKind.RETURNED):
                is_away[notice.seat] = notice.kind is NoticeKind.RETURNED
        if not isinstance(action, Move) or room.players[action.seat].bot or is_away[action.seat]:
            continue
        is_known = versions[place] > forgotten and action.seat not in stand_ins
        if is_known and versions[place] not in explained:
            yield place


def _notices(room: Room, versions: list[int]) -> Iterator[tuple[int, Notice]]:
    """Yield the notices with their revisions, but none that explains a move that was undone."""
    proposer = None
    for at, notice in room.journal.notices:
        before = bisect_left(versions, at)
        if notice.kind is NoticeKind.PROPOSED:
            proposer = notice.seat
        elif notice.kind is NoticeKind.REFUSED and notice.seat is proposer:
            notice = evolve(notice, kind=NoticeKind.WITHDRAWN)
        elif notice.kind is NoticeKind.UNDONE:
            notice = evolve(notice, revision=before)
        elif notice.kind in _EXPLAINS_A_MOVE:
            if versions[before : before + 1] != [at]:
                continue
            notice = evolve(notice, revision=before + 1)
        yield at, notice
