"""What a seat is told after each change. All of it comes from that seat's view and events."""

from collections.abc import Mapping

import threetwofive as ttf
from threetwofive import Play, Seat, State, View, events, notation, wire
from threetwofive.words import Narrator

from .lobby import house_rules
from .table import News, Table


def plain_update(
    state: State, seat: Seat | None, since: int, names: Mapping[Seat, str]
) -> dict[str, object]:
    """Return the update for a client that named no language, and has words of its own."""
    # Isolated, a right-to-left name cannot reorder the sentence around it.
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
        "trumps": [str(card) for card in view.hand if card in view.trumps],
        "words": _captions(view, narrator),
        "claim": claim,
        "has_rematch": news.has_rematch,
    }


def introduction(table: Table, narrator: Narrator) -> dict[str, object]:
    """Return what never changes at a table, which a page is told once."""
    rules = table.news.state.rules
    return {
        "how_to_play": narrator.rules(rules),
        "house_rules": house_rules(rules, narrator),
        "allows_hints": table.allows_hints,
    }


def _captions(view: View, narrator: Narrator) -> dict[str, object]:
    too_soon = None
    if view.seat and view.hand and not (view.is_my_turn and _takes_a_card(view)):
        too_soon = ttf.why_illegal(view, Play(view.seat, view.hand[0]))
    return {
        "heading": narrator.heading(view),
        "standings": {seat.value: narrator.standing(view, seat) for seat in Seat},
        "debts": [narrator.debt(debt) for debt in view.debts],
        "exchanges": [narrator.exchange(exchange) for exchange in view.exchanges],
        "too_soon": narrator.refusal(too_soon) if too_soon else None,
    }


def _takes_a_card(view: View) -> bool:
    return any(isinstance(move, Play | ttf.GiveBack) for move in ttf.legal_moves(view))


def _event(event: events.Event, narrator: Narrator) -> dict[str, object]:
    written = wire.to_json(event, narrator=narrator)
    if isinstance(event, events.RoundEnded):
        written["words"] = {
            "results": {seat.value: narrator.result(event.result, seat) for seat in Seat},
            "debts": [narrator.debt(debt) for debt in event.debts],
        }
    return written
