"""An update as JSON, with every sentence that a screen needs."""

from typing import Any

from .._game.legality import why_illegal
from .._model.actions import Play
from .._model.notices import Notice, NoticeKind
from .._model.seats import SEATS, Seat
from .._model.updates import Update
from ..phases import GivingBack, Playing
from ..words import Narrator, Term
from .layout import CAPTION_KEYS, FIELDS
from .writing import write_as, write_report, write_view


def write_update(update: Update, narrator: Narrator | None) -> dict[str, Any]:
    """Return an update's JSON object. A narrator adds `words`, and words its view and its news."""
    worded = {
        "view": write_view(update.view, narrator),
        "news": [write_report(item, narrator) for item in update.news],
        "proposal": update.proposal and write_report(update.proposal, narrator),
    }
    data = {
        key: worded[key] if key in worded else write_as(kind, getattr(update, key))
        for key, kind in ((field.name, field.type) for field in FIELDS[Update])
    }
    return data | {"words": _words(update, narrator)} if narrator else data


def _words(update: Update, narrator: Narrator) -> dict[str, Any]:
    view = update.view
    return {
        "direction": narrator.direction,
        "heading": narrator.heading(view),
        "brief_prompt": narrator.prompt(view, brief=True),
        "trump": narrator.suit(view.trump) if view.trump else "",
        "waiting": narrator.waiting(update),
        "status": _status(update, narrator),
        "too_soon": _too_soon(update, narrator),
        "requests": [
            {"label": narrator.label(request, update), "effect": narrator.effect(request, update)}
            for request in update.requests
        ],
        "seats": {str(seat): _plate(update, seat, narrator) for seat in SEATS},
        "debts": [*map(narrator.debt, view.debts)],
        "exchanges": [*map(narrator.exchange, view.exchanges)],
        "captions": {key: narrator.term(key) for key in CAPTION_KEYS},
    }


def _status(update: Update, narrator: Narrator) -> str:
    if update.is_closed:
        return narrator.term("closed")
    if (seat := update.view.seat) is None:
        return narrator.term("watching")
    return narrator.event(Notice(NoticeKind.AWAY, seat)) if seat in update.away else ""


def _too_soon(update: Update, narrator: Narrator) -> str:
    view = update.view
    takes_a_card = view.is_my_turn and isinstance(view.phase, Playing | GivingBack)
    if takes_a_card or not (view.seat and view.hand):
        return ""
    error = why_illegal(view, Play(view.seat, view.hand[0]))
    return narrator.refusal(error) if error else ""


def _plate(update: Update, seat: Seat, narrator: Narrator) -> dict[str, Any]:
    view = update.view
    badges: dict[Term, bool] = {
        "dealer": seat is view.dealer,
        "bot": update.players[seat].bot is not None,
        "has_left": seat in view.resigned,
        "away": seat in update.away,
        "awaited": seat in update.awaited,
    }
    return {
        "name": narrator.name(seat),
        "badges": [narrator.term(key) for key, applies in badges.items() if applies],
        "standing": narrator.standing(view, seat),
        "result": narrator.result(view.results[-1], seat) if view.results else "",
    }
