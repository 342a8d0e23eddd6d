"""The message that a seat gets after each change, built from that seat's view and events."""

from collections.abc import Mapping

import threetwofive as ttf
from threetwofive import Play, Seat, State, View, events, notation, wire
from threetwofive.words import Narrator

from .languages import aloud
from .lobby import house_rules
from .store import Link
from .table import News, Table


def plain_update(
    state: State, seat: Seat | None, since: int, names: Mapping[Seat, str]
) -> dict[str, object]:
    """Return the update for a client that named no language, and so words the game itself."""
    # These marks keep a right-to-left name from reordering the sentence around it.
    isolated = {place: f"\u2068{name}\u2069" for place, name in names.items()}
    return {
        "names": {place.value: name for place, name in names.items()},
        "view": wire.to_json(ttf.view_for(state, seat)),
        "events": [
            wire.to_json(event) | {"text": notation.describe(event, names=isolated)}
            for event in ttf.events_for(state, seat, since=since)
        ],
    }


def worded_update(
    table: Table, news: News, seat: Seat | None, since: int, narrator: Narrator
) -> dict[str, object]:
    """Return the update for a page, with every sentence that it shows."""
    view = ttf.view_for(news.state, seat)
    claim = None
    if news.claim and news.claim[1] >= since:
        claim = {"revision": news.claim[1], "text": narrator.claim(news.claim[0])}
    return {
        "names": {place.value: name for place, name in table.names.items()},
        "view": wire.to_json(view, narrator=narrator),
        "events": [_event(e, narrator) for e in ttf.events_for(news.state, seat, since=since)],
        "sorted_hand": [str(c) for c in ttf.sort_hand(view.hand, view.trump, rules=view.rules)],
        "trumps": [str(card) for card in view.hand if card in view.trumps],
        "trumped": _trumped(news.state),
        "words": _captions(view, narrator),
        "is_awaited": seat is not None and table.waits_for(news.state) is seat,
        "claim": claim,
        "has_rematch": news.has_rematch,
    }


def introduction(table: Table, link: Link, narrator: Narrator) -> dict[str, object]:
    """Return the facts that never change, which are sent only with the first update."""
    rules = table.news.state.rules
    return {
        "seat": link.seat.value if link.seat else None,
        "how_to_play": narrator.rules(rules),
        "house_rules": house_rules(rules, narrator),
        "allows_hints": table.allows_hints,
    }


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


def _event(event: events.Event, narrator: Narrator) -> dict[str, object]:
    written = wire.to_json(event, narrator=narrator) | {"spoken": aloud(narrator).event(event)}
    if isinstance(event, events.RoundEnded):
        written["words"] = {
            "results": {seat.value: narrator.result(event.result, seat) for seat in Seat},
            "debts": [narrator.debt(debt) for debt in event.debts],
        }
    return written
