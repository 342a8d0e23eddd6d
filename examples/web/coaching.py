"""Hints and reviews, as messages. They are slow, so they are computed in threads."""

import threetwofive as ttf
from threetwofive import Seat, State, View, analysis, events, wire
from threetwofive.analysis import Remark
from threetwofive.words import Narrator

from .languages import SiteError, aloud
from .threads import HINT_THREADS, REVIEW_THREADS, think


async def hint(view: View, narrator: Narrator) -> dict[str, object]:
    """Return the move that looks best in a view, with the reason for it."""
    if not view.is_my_turn:
        return {"revision": view.revision, "advice": None, "text": narrator.prompt(view)}
    best, *_ = await think(HINT_THREADS, lambda: analysis.advise(view))
    return {
        "revision": view.revision,
        "advice": wire.to_json(best),
        "text": narrator.advice(best),
        "spoken": aloud(narrator).advice(best),
    }


async def review(state: State, seat: Seat, number: object, narrator: Narrator) -> dict[str, object]:
    """Return the mistakes that `seat` made in the finished round of that number."""
    if type(number) is not int or not 1 <= number <= len(state.results):
        raise SiteError("no_review_yet")
    mistakes = await think(REVIEW_THREADS, lambda: _mistakes(state, seat, number, narrator))
    text = "" if mistakes else narrator.term("no_mistakes")
    return {"round": number, "mistakes": mistakes, "text": text}


def _mistakes(state: State, seat: Seat, number: int, narrator: Narrator) -> list[dict[str, object]]:
    ends = {
        event.round_number: event.revision
        for event in ttf.events_for(state, None)
        if isinstance(event, events.RoundEnded)
    }
    finished = ttf.rewind(state, ends.get(number, 0))
    remarks = analysis.review(finished, seat, since=ends.get(number - 1, 0))
    return [_mistake(state, seat, remark, narrator) for remark in remarks if remark.is_mistake]


def _mistake(state: State, seat: Seat, remark: Remark, narrator: Narrator) -> dict[str, object]:
    then = ttf.view_for(ttf.rewind(state, remark.revision), seat)
    in_view = [*then.hand, *(play.card for play in then.current_trick)]
    return wire.to_json(remark, narrator=narrator) | {
        "moment": narrator.moment(then),
        "hand": [str(card) for card in ttf.sort_hand(then.hand, then.trump, rules=then.rules)],
        "trumps": [str(card) for card in in_view if card in then.trumps],
        "current_trick": [wire.to_json(play) for play in then.current_trick],
    }
