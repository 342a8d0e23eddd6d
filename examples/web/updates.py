"""The message that a seat gets after each change, built from that seat's view and news."""

import threetwofive as ttf
from threetwofive import Play, Seat, State, View, events, hosting, wire
from threetwofive.hosting import Notice, NoticeKind, Request
from threetwofive.words import Narrator

from .languages import aloud
from .lobby import house_rules
from .room import Room

# How many items of news a newcomer gets: enough for about three rounds.
BACKLOG = 160


def update(
    room: Room, seat: Seat | None, since: int, narrator: Narrator, *, is_first: bool
) -> dict[str, object]:
    """Return all that a page shows, for a visitor who has seen the table at version `since`."""
    table = room.table
    view, news = table.view(seat), table.news(seat, since=since)
    notices = [item for item in news if isinstance(item, Notice)]
    # An undo takes back news that was already sent, so the page's log must start again.
    retells = is_first or any(notice.kind is NoticeKind.UNDONE for notice in notices)
    requests = hosting.legal_requests(table, seat)
    return {
        "stamp": table.stamp,
        "version": table.version,
        "names": {place.value: player.name for place, player in table.players.items()},
        "view": wire.to_json(view, narrator=narrator),
        "news": [
            _item(one, narrator) for one in (table.news(seat)[-BACKLOG:] if retells else news)
        ],
        "retells": retells,
        "notices": [_item(notice, narrator) for notice in notices],
        "requests": [request.value for request in requests],
        "proposal": table.proposal and wire.to_json(table.proposal, narrator=narrator),
        "away": [place.value for place in table.away],
        "seconds_left": room.seconds_left(),
        "sorted_hand": [str(c) for c in ttf.sort_hand(view.hand, view.trump, rules=view.rules)],
        "trumps": [str(card) for card in view.hand if card in view.trumps],
        "trumped": _trumped(table.state),
        "words": _captions(view, narrator) | _warnings(table, seat, requests, narrator),
        "is_awaited": seat is not None and room.awaited() is seat,
        "has_rematch": room.has_rematch,
    }


def introduction(room: Room, seat: Seat | None, narrator: Narrator) -> dict[str, object]:
    """Return the facts that seldom change, and so are not in every update."""
    rules = room.table.state.rules
    return {
        "seat": seat.value if seat else None,
        "bots": [place.value for place, player in room.table.players.items() if player.bot],
        "how_to_play": narrator.rules(rules),
        "house_rules": house_rules(rules, narrator),
        "allows_hints": room.allows_hints,
    }


def _warnings(
    table: hosting.Table, seat: Seat | None, requests: tuple[Request, ...], narrator: Narrator
) -> dict[str, str]:
    words = {}
    if seat and Request.LEAVE in requests:
        left = hosting.apply(table, Request.LEAVE, seat=seat, stamp=table.stamp, now=0)
        words["leaving"] = narrator.term(
            "leave_ends_game" if left.state.is_over else "leave_to_bot"
        )
    if seat and Request.RETURN in requests:
        words["away"] = narrator.event(Notice(NoticeKind.AWAY, seat))
    return words


def _trumped(state: State) -> dict[str, list[str]]:
    """List the seats that played a trump to the current trick, and to the last one."""
    # The last trick may belong to the round before, which had its own trump.
    earlier = state
    while earlier.last_trick and not earlier.completed_tricks:
        earlier = ttf.rewind(earlier, earlier.revision - 1)
    now, then = ttf.view_for(state, None), ttf.view_for(earlier, None)
    last_plays = now.last_trick.plays if now.last_trick else ()
    return {
        "current_trick": [play.seat.value for play in now.current_trick if play.card in now.trumps],
        "last_trick": [play.seat.value for play in last_plays if play.card in then.trumps],
    }


def _captions(view: View, narrator: Narrator) -> dict[str, object]:
    too_soon = None
    if view.seat and view.hand and not (view.is_my_turn and _takes_a_card(view)):
        too_soon = ttf.why_illegal(view, Play(view.seat, view.hand[0]))
    return {
        "brief_prompt": narrator.prompt(view, brief=True),
        "spoken": wire.to_json(view, narrator=aloud(narrator))["words"],
        "heading": narrator.heading(view),
        "standings": {seat.value: narrator.standing(view, seat) for seat in Seat},
        "debts": [narrator.debt(debt) for debt in view.debts],
        "exchanges": [narrator.exchange(exchange) for exchange in view.exchanges],
        "too_soon": narrator.refusal(too_soon) if too_soon else None,
    }


def _takes_a_card(view: View) -> bool:
    return any(isinstance(move, Play | ttf.GiveBack) for move in ttf.legal_moves(view))


def _item(event: events.Event | Notice, narrator: Narrator) -> dict[str, object]:
    written = wire.to_json(event, narrator=narrator) | {"spoken": aloud(narrator).event(event)}
    if isinstance(event, events.RoundEnded):
        written["words"] = {
            "results": {seat.value: narrator.result(event.result, seat) for seat in Seat},
            "debts": [narrator.debt(debt) for debt in event.debts],
        }
    return written
