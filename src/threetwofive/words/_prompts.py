"""Prompts: whom the game is waiting for, and what they may do."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from .._laws.pulling import may_return_drawn, may_waive, must_keep
from .._laws.scoring import was_cut_short
from .._laws.tricks import ranking_for
from .._laws.trump import may_decline, trump_comes_first
from .._model.cardsets import card_set, single
from .._model.debts import Debt
from .._model.rules import Rules
from .._model.seats import SEATS, Seat
from .._model.view import View
from ..phases import Dealing, Drawing, Finished, GivingBack, NamingTrump, Playing, Pulling, Settling
from ._catalogues import _, _n
from ._illegal_actions import ONE_OF_SUIT, counted_as_trumps
from ._standings import NO_WINNER, contract_explained, ending, owing, winners_listed
from ._voice import Voice, paragraph


def caption(voice: Voice, view: View) -> str:
    """Say in a short line whom the game is waiting for, or how it ended."""
    early = voice.say(_("The game ended early.")) if was_cut_short(view) else ""
    return paragraph(early, _awaited(voice, view))


def _awaited(voice: Voice, view: View) -> str:
    if view.turn and view.turn is voice.you:
        return voice.say(_("Your turn."))
    match phase := view.phase:
        case Dealing():
            return voice.of(view.dealer, _("It is your deal."), _("{name} is to deal."))
        case Settling(debt):
            to_you = _("{name} is to pay you in cards or in tricks.")
            theirs = _("{name} is to pay {other} in cards or in tricks.")
            return voice.between(debt.debtor, debt.creditor, theirs, to_you, theirs)
        case Pulling(creditor):
            return voice.say(_("{name} is to pull."), name=creditor)
        case Drawing(creditor, debtor):
            by_you = _("You are pulling a card from {other}.")
            to_you = _("{name} is pulling a card from you.")
            theirs = _("{name} is pulling a card from {other}.")
            return voice.between(creditor, debtor, by_you, to_you, theirs)
        case GivingBack(creditor, debtor):
            to_you = _("{name} is to give you a card.")
            theirs = _("{name} is to give {other} a card.")
            return voice.between(creditor, debtor, theirs, to_you, theirs)
        case NamingTrump(leader):
            return voice.say(_("{name} is to name trump."), name=leader)
        case Playing(current_trick=plays):
            if view.turn is None:
                return voice.say(_("A trick is under way."))
            playing = _("{name} is to play.") if plays else _("{name} is to lead.")
            return voice.say(playing, name=view.turn)
        case Finished(winners=()):
            return voice.say(NO_WINNER)
        case Finished(winners=(winner,)):
            return voice.of(winner, _("You win."), _("{name} wins."))
        case Finished(winners) if len(winners) == len(SEATS):
            return voice.say(_("It is a three-way tie."))
        case Finished(winners):
            return voice.say(_("{names} share the win."), names=winners_listed(voice, winners))
        case _:
            assert_never(phase)


def brief_prompt(voice: Voice, view: View) -> str:
    """Say in one short sentence what the reader must do, or else whom the game is waiting for."""
    if view.turn is None or view.turn is not voice.you:
        return _awaited(voice, view)
    match phase := view.phase:
        case Settling(debt):
            pay = _("Your turn: pay {other} in cards or in tricks.")
            return voice.say(pay, other=debt.creditor)
        case Pulling():
            or_waive = _("Your turn: pull a card, or waive your pulls.")
            return voice.say(or_waive if may_waive(view.rules) else _("Your turn: pull a card."))
        case GivingBack(debtor=debtor):
            return voice.say(_("Your turn: give {other} a card back."), other=debtor)
        case NamingTrump():
            or_decline = _("Your turn: name trump, or decline.")
            return voice.say(or_decline if may_decline(view.rules) else _("Your turn: name trump."))
        case Playing(current_trick=()):
            return voice.say(_("Your turn: lead any card."))
        case Playing() if view.seat is voice.you:
            led, ranking = phase.current_trick[0].card, ranking_for(phase.trump, view.rules.sevens)
            if not card_set(view.hand) & ranking.followers[single(led)]:
                return voice.say(_("Your turn: play any card."))
            if single(led) & ranking.trumps:
                return voice.say(_("Your turn: play a trump."))
            return voice.say(_("Your turn: play a {one}."), one=voice.say(ONE_OF_SUIT[led.suit]))
        case Playing() | Dealing() | Drawing() | Finished():
            return _awaited(voice, view)
        case _:
            assert_never(phase)


def prompt(voice: Voice, view: View) -> str:
    """Say whom the game is waiting for and why. The player to move also hears what they may do."""
    if isinstance(view.phase, Finished):
        return ending(voice, view, view.phase.winners)
    return paragraph(_awaited(voice, view), *_details(voice, view))


def _details(voice: Voice, view: View) -> Iterator[str]:
    is_yours = view.turn is not None and view.turn is voice.you
    match phase := view.phase:
        case Settling(debt):
            yield from _why_owed(voice, debt.creditor, [debt])
            if is_yours:
                yield voice.say(_("Choose whether to pay in cards or in tricks."))
        case Pulling(creditor):
            debts = [debt for debt in view.debts if debt.creditor is creditor]
            yield from _why_owed(voice, creditor, debts)
            if is_yours:
                names = voice.one_of(voice.name(debt.debtor) for debt in debts)
                pull = _("Pull a face-down card from {names}.")
                or_waive = _("Pull a face-down card from {names}, or waive your pulls.")
                yield voice.say(or_waive if may_waive(view.rules) else pull, names=names)
        case GivingBack(debtor=debtor):
            if is_yours:
                if view.drawn:
                    yield voice.say(_("You pulled {card}."), card=view.drawn)
                yield voice.say(_("Give {other} a card back."), other=debtor)
                yield giving_rule(voice, view.rules)
        case NamingTrump(leader):
            if is_yours:
                yield from _naming(voice, view, leader)
        case Playing():
            yield _playing(voice, view, phase, is_yours)
        case Dealing() | Drawing() | Finished():
            pass
        case _:
            assert_never(phase)


def _why_owed(voice: Voice, creditor: Seat, debts: Sequence[Debt]) -> Iterator[str]:
    own = [debt for debt in debts if debt.debtor is voice.you]
    theirs = _("Last round {name} won more tricks than needed, and {names} won too few.")
    to_you = _("Last round {name} won more tricks than needed, and you won too few.")
    yield voice.of(
        creditor,
        _("Last round you won more tricks than you needed, and {names} won too few."),
        to_you if own else theirs,
        names=voice.all_of(voice.name(debt.debtor) for debt in debts),
    )
    yield from (owing(voice, debt) for debt in debts)


def giving_rule(voice: Voice, rules: Rules) -> str:
    """Say which cards may be given back."""
    if may_return_drawn(rules):
        return voice.say(_("Any card may go back, even the one just pulled."))
    if not (keep := must_keep(rules)):
        return voice.say(_("Any card may go back but the one just pulled."))
    rule = _n(
        "The card just pulled cannot go back, "
        "and at least {count} card must stay in the suit that is given.",
        "The card just pulled cannot go back, "
        "and at least {count} cards must stay in the suit that is given.",
    )
    return voice.say(rule, count=keep)


def _naming(voice: Voice, view: View, leader: Seat) -> Iterator[str]:
    yield voice.say(_("Name trump: the suit that beats all others this round."))
    if (contract := view.contracts[leader]) >= 0:
        yield voice.say(_n("You need {count} trick.", "You need {count} tricks."), count=contract)
    yield contract_explained(voice, leader, contract)
    if trump_comes_first(view.rules):
        yield voice.say(_("You see your other five cards afterwards."))
    if may_decline(view.rules):
        yield voice.say(_("Or decline, and let your face-down cards decide."))


def _playing(voice: Voice, view: View, phase: Playing, is_yours: bool) -> str:
    if not phase.current_trick:
        return voice.say(_("Play any card to start the trick.")) if is_yours else ""
    led, ranking = phase.current_trick[0].card, ranking_for(phase.trump, view.rules.sevens)
    trumps_led, hand = bool(single(led) & ranking.trumps), card_set(view.hand)
    # Whether a seat can follow suit is a secret, which only its own view holds.
    if not (is_yours and view.seat is voice.you):
        was_led = _("Trumps were led.") if trumps_led else _("{suit} were led.")
        sevens = [led] if trumps_led and led.suit is not phase.trump else []
        return paragraph(voice.say(was_led, suit=led.suit), counted_as_trumps(voice, sevens))
    can_follow = hand & ranking.followers[single(led)]
    if trumps_led:
        follow = _("Trumps were led, so play a trump.")
        free = _("Trumps were led and you have none, so play any card.")
    else:
        follow = _("{suit} were led, so play a {one}.")
        free = _("{suit} were led and you have none, so play any card.")
    one = voice.say(ONE_OF_SUIT[led.suit])
    # A high seven is a trump although it is printed with another suit, so each one that affects
    # this choice is pointed out.
    sevens = [
        card
        for card in (led, *view.hand)
        if single(card) & ranking.trumps and card.suit is not phase.trump
        if trumps_led or card.suit is led.suit
    ]
    what_to_play = voice.say(follow if can_follow else free, suit=led.suit, one=one)
    return paragraph(what_to_play, counted_as_trumps(voice, sevens))
