"""The label of each move, and a sentence about its effect."""

from typing import assert_never

from .._laws.tricks import always_trumps
from .._model.actions import DeclineTrump, GiveBack, Move, NameTrump, Play, Pull, Settle, Waive
from .._model.cardsets import single
from .._model.debts import Debt
from .._model.rules import TrumpCall
from .._model.seats import SEATS, Seat
from .._model.text import LONGEST
from .._model.view import View
from ..phases import Settling
from ._catalogues import _, _n
from ._reading.tokens import words_of
from ._voice import Voice, capitalised, paragraph

_SHOWN = {
    TrumpCall.FIRST_FIVE_OR_SEVENTH: (
        _("Everyone sees your seventh card, and its suit becomes trump."),
        _("Everyone sees {name}'s seventh card, and its suit becomes trump."),
    ),
    TrumpCall.FIRST_FIVE_OR_HIGHEST: (
        _(
            "Everyone sees your sixth, seventh and eighth cards, "
            "and the suit of the highest becomes trump."
        ),
        _(
            "Everyone sees {name}'s sixth, seventh and eighth cards, "
            "and the suit of the highest becomes trump."
        ),
    ),
}


def label(voice: Voice, move: Move) -> str:
    """Return the text of a move's button. Only the ten pulls from one fan share a label."""
    match move:
        case Settle(in_tricks=in_tricks):
            return voice.say(_("Pay in tricks") if in_tricks else _("Pay in cards"))
        case Pull(debtor=debtor):
            return voice.say(_("Pull from {name}"), name=_distinct_name(voice, debtor))
        case Waive():
            return voice.say(_("Waive your pulls"))
        case GiveBack(card=card):
            return voice.say(_("Give back {card}"), card=card)
        case NameTrump(suit=suit):
            name = capitalised(voice.suit(suit))
            return name if voice.spoken else f"{suit.symbol} {name}"
        case DeclineTrump():
            # Translators: A button. The player lets their face-down cards decide trump.
            return voice.say(_("Decline"))
        case Play(card=card):
            return voice.say(_("Play {card}"), card=card)
        case _:
            assert_never(move)


def _distinct_name(voice: Voice, seat: Seat) -> str:
    """Return a name that can be typed back, with the seat's letter if names read alike."""
    if max(map(len, voice.names.values())) > LONGEST // 2:
        return voice.foreign(str(seat))
    if len({words_of(voice.name(each)) for each in SEATS}) < len(SEATS):
        return f"{voice.name(seat)} {voice.foreign(f'({seat})')}"
    return voice.name(seat)


def effect(voice: Voice, move: Move, view: View) -> str:
    """Say what a move would do, or return "" if that needs no explaining."""
    match move:
        case Settle(in_tricks=in_tricks):
            if not isinstance(view.phase, Settling):
                return ""
            return (cost_in_tricks if in_tricks else cost_in_cards)(voice, view.phase.debt)
        case Pull(seat, debtor):
            return voice.between(
                seat,
                debtor,
                _("You take a face-down card from {other}, see it, and give a card back."),
                _("{name} takes a face-down card from you, sees it, and gives a card back."),
                _("{name} takes a face-down card from {other}, sees it, and gives a card back."),
            )
        case Waive(seat):
            return voice.of(
                seat,
                _n(
                    "You give up your pull and keep your hand as it is.",
                    "You give up your {count} pulls and keep your hand as it is.",
                ),
                _n(
                    "{name} gives up the pull and keeps the same hand.",
                    "{name} gives up {count} pulls and keeps the same hand.",
                ),
                count=sum(debt.count for debt in view.debts if debt.creditor is seat),
            )
        case NameTrump(suit=suit):
            beats = _("{suit} beat every other suit this round.")
            with_sevens = _("{suit} and both sevens beat every other card this round.")
            return voice.say(with_sevens if always_trumps(view.rules) else beats, suit=suit)
        case DeclineTrump(seat):
            forms = _SHOWN.get(view.rules.trump_call)
            return voice.of(seat, *forms) if forms else ""
        case Play(card=card) | GiveBack(card=card):
            is_high = single(card) & always_trumps(view.rules)
            return voice.say(_("{card} is a trump, above the ace."), card=card) if is_high else ""
        case _:
            assert_never(move)


def cost_in_tricks(voice: Voice, debt: Debt) -> str:
    """Say what happens if a debt is paid in tricks."""
    debtor = voice.of(
        debt.debtor,
        _n(
            "You need {count} more trick this round and score {count} fewer point.",
            "You need {count} more tricks this round and score {count} fewer points.",
        ),
        _n(
            "{name} needs {count} more trick this round and scores {count} fewer point.",
            "{name} needs {count} more tricks this round and scores {count} fewer points.",
        ),
        count=debt.count,
    )
    yours, theirs = _("You score {count} more."), _("{name} scores {count} more.")
    return paragraph(debtor, voice.of(debt.creditor, yours, theirs, count=debt.count))


def cost_in_cards(voice: Voice, debt: Debt) -> str:
    """Say what happens if a debt is paid in cards."""
    return paragraph(pulling(voice, debt), voice.say(_("No points change hands.")))


def pulling(voice: Voice, debt: Debt) -> str:
    """Say who pulls how many cards from whom for a debt."""
    return voice.between(
        debt.creditor,
        debt.debtor,
        _n(
            "You pull {count} face-down card from {other} and give one back.",
            "You pull {count} face-down cards from {other} and give one back for each.",
        ),
        _n(
            "{name} pulls {count} face-down card from you and gives one back.",
            "{name} pulls {count} face-down cards from you and gives one back for each.",
        ),
        _n(
            "{name} pulls {count} face-down card from {other} and gives one back.",
            "{name} pulls {count} face-down cards from {other} and gives one back for each.",
        ),
        count=debt.count,
    )
