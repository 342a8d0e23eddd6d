"""Finds the cards in a seat's frames that it may not see, judging by the record and not by views.

It needs no browser, so the plain tests use it too.
"""

import json
import re

import threetwofive as ttf
from threetwofive import Card, Deal, Draw, GiveBack, Play

CARD = re.compile(r"\b(?:10|[AKQJ987])(?:[SHDC]\b|[♠♥♦♣])")


def leaks(frames, final, seat):
    """Return `(revision, card)` for each card in `frames` that `seat` had no right to then."""
    known = list(_known(final, seat))
    found, now = set(), 0
    for frame in frames:
        view = frame.get("view", {})
        now = view.get("revision", now)
        # Every round has the same cards, so each part is judged at the moment it speaks of.
        played = [action.card for action in final.history[:now] if isinstance(action, Play)]
        # The rules in words, under "table", name the two sevens whoever holds them.
        present = frame | {"news": None, "table": None}
        present["view"] = view | {"last_trick": None, "trumps": None}
        # Anyone may know which cards are trumps, so long as the list is of all of them.
        public = ttf.view_for(ttf.rewind(final, now), None).trumps
        assert view.get("trumps") in (None, list(map(str, public)))
        parts = [
            (now, present, known[now]),
            (now, view.get("last_trick"), set(played[: len(played) // 3 * 3][-3:])),
        ]
        events = [item for item in frame.get("news", []) if item["type"] != "notice"]
        parts += [(now, item, set()) for item in frame.get("news", []) if item not in events]
        parts += [(event["revision"], event, known[event["revision"]]) for event in events]
        # Of an exchange between the others, a seat may not even hear a card that it once held.
        for part in [*events, *view.get("exchanges", [])]:
            if "debtor" in part and str(seat) not in (part["creditor"], part["debtor"]):
                parts.append((now, part, set()))
        found |= {(at, card) for at, part, allowed in parts for card in cards_in(part) - allowed}
    return sorted(found)


def cards_in(value):
    """Return every card that any key or sentence of a JSON value names."""
    return set(map(Card.parse, CARD.findall(json.dumps(value, ensure_ascii=False))))


def _known(final, seat):
    """Yield, for each revision, the cards of that round that `seat` has held or been shown."""
    state, seen = ttf.rewind(final, 0), set()
    yield seen
    for action in final.history:
        phase, state = state.phase, ttf.apply(state, action)
        match action:
            case Deal():
                seen = set()
            case Play():
                seen = seen | {action.card}
            case Draw() | GiveBack() if seat in (phase.creditor, phase.debtor):
                seen = seen | {action.card}
        seen = seen | {*state.shown, *(state.hand_of(seat) if seat else ())}
        yield seen
