"""Hints and reviews, as messages. They are slow, so they are computed in threads."""

from threetwofive import Seat, View, analysis, hosting, wire
from threetwofive.words import Narrator

from .languages import PHRASES, SiteError, aloud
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


async def review(
    table: hosting.Table, seat: Seat, number: object, narrator: Narrator
) -> dict[str, object]:
    """Return the mistakes that the person in `seat` made in the finished round of that number."""
    if type(number) is not int or not 1 <= number <= len(table.state.results):
        raise SiteError("no_review_yet")
    remarks = await think(REVIEW_THREADS, lambda: hosting.review(table, seat, round_number=number))
    mistakes = [
        wire.to_json(remark, narrator=narrator)
        | {"moment": narrator.moment(remark.view), "view": wire.to_json(remark.view)}
        for remark in remarks
        if remark.is_mistake
    ]
    verdict = PHRASES[narrator.language]["no_mistakes" if remarks else "nothing_to_review"]
    return {"round": number, "mistakes": mistakes, "text": "" if mistakes else verdict}
