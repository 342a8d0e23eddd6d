"""A sentence for each event."""

from typing import assert_never

from .._model.cards import Card
from .._model.cardsets import card_set, cards_in
from .._model.outcomes import DealerDraw
from .._model.seats import Seat
from ..events import (
    Dealt,
    Event,
    Extended,
    GameEnded,
    GaveBack,
    Played,
    Pulled,
    Resigned,
    RoundEnded,
    Settled,
    Stopped,
    TrickWon,
    TrumpNamed,
    Waived,
)
from ._catalogues import _, _n
from ._standings import owing, paying, resignations, tricks_needed, winning
from ._voice import Voice, paragraph


def told(voice: Voice, event: Event) -> str:
    """Say what happened."""
    match event:
        case TrumpNamed(seat=seat, suit=suit, shown=()):
            yours, theirs = _("You name {suit} as trump."), _("{name} names {suit} as trump.")
            return voice.of(seat, yours, theirs, suit=suit)
        case TrumpNamed(seat=seat, suit=suit, shown=shown):
            # The English is the same for one card and for three, but a translation may differ.
            return voice.of(
                seat,
                _n(
                    "You decline and show {cards}, so {suit} are trump.",
                    "You decline and show {cards}, so {suit} are trump.",
                ),
                _n(
                    "{name} declines and shows {cards}, so {suit} are trump.",
                    "{name} declines and shows {cards}, so {suit} are trump.",
                ),
                cards=voice.cards(shown),
                suit=suit,
                count=len(shown),
            )
        case Dealt(cards=cards):
            by_suit = voice.cards(cards_in(card_set(cards)))
            own = voice.say(_("Yours: {cards}."), cards=by_suit) if cards else ""
            return paragraph(_dealt(voice, event), own)
        case Settled(debt=debt, in_tricks=in_tricks, contracts=contracts):
            changed = tricks_needed(voice, contracts, have_changed=True) if in_tricks else ""
            return paragraph(paying(voice, debt, in_tricks=in_tricks), changed)
        case Waived(creditor=creditor, debts=debts):
            return voice.of(
                creditor,
                _n("You waive {count} pull.", "You waive {count} pulls."),
                _n("{name} waives {count} pull.", "{name} waives {count} pulls."),
                count=sum(debt.count for debt in debts),
            )
        case Pulled(creditor=creditor, debtor=debtor, card=card):
            return _pulled(voice, creditor, debtor, card)
        case GaveBack(creditor=creditor, debtor=debtor, card=card):
            return _gave(voice, creditor, debtor, card)
        case Played(seat=seat, card=played):
            return voice.of(seat, _("You play {card}."), _("{name} plays {card}."), card=played)
        case TrickWon(trick=trick):
            return voice.of(trick.winner, _("You win the trick."), _("{name} wins the trick."))
        case RoundEnded(round_number=number, result=result, scores=scores, debts=debts):
            return paragraph(
                voice.say(_("Round {number} ends."), number=number),
                voice.say(_("Tricks: {tally}."), tally=voice.per_seat(result.tricks_won)),
                voice.say(_("Scores: {tally}."), tally=voice.per_seat(scores)),
                *(owing(voice, debt) for debt in debts),
            )
        case Resigned(seat=seat):
            yours = _("You resign, and can no longer win the game.")
            return voice.of(seat, yours, _("{name} resigns, and can no longer win the game."))
        case Stopped():
            return voice.say(_("The game is stopped. Only finished rounds count."))
        case Extended(rounds=rounds, debts=debts, dropped_target=target):
            more = _n(
                "The game goes on for {count} more round.",
                "The game goes on for {count} more rounds.",
            )
            dropped = _("The target of {points} no longer applies.")
            return paragraph(
                voice.say(more, count=rounds),
                voice.say(dropped, points=voice.points(target)) if target else "",
                *(owing(voice, debt) for debt in debts),
            )
        case GameEnded(winners=winners, scores=scores):
            # Only a seat that resigned can score more than the winners.
            passed_over = [seat for seat in Seat if winners and scores[seat] > scores[winners[0]]]
            return paragraph(resignations(voice, passed_over), winning(voice, winners, scores))
        case _:
            assert_never(event)


def drawn_for_dealer(voice: Voice, draw: DealerDraw) -> str:
    """Say what each seat drew, and who deals first."""
    yours, theirs = _("You draw the {number}."), _("{name} draws the {number}.")
    return paragraph(
        *(voice.of(seat, yours, theirs, number=number) for seat, number in draw.cards.items()),
        voice.of(draw.dealer, _("You deal first."), _("{name} deals first.")),
    )


def _dealt(voice: Voice, event: Dealt) -> str:
    if event.is_second_packet:
        rest = _n(
            "Everyone picks up their other {count} card.",
            "Everyone picks up their other {count} cards.",
        )
        return voice.say(rest, count=event.count)
    deal = voice.of(
        event.dealer,
        _n(
            "Round {number}: you deal {count} card each.",
            "Round {number}: you deal {count} cards each.",
        ),
        _n(
            "Round {number}: {name} deals {count} card each.",
            "Round {number}: {name} deals {count} cards each.",
        ),
        number=event.round_number,
        count=event.count,
    )
    return paragraph(deal, tricks_needed(voice, event.contracts))


def _pulled(voice: Voice, creditor: Seat, debtor: Seat, card: Card | None) -> str:
    if card is None:
        by_you, to_you = _("You pull a card from {other}."), _("{name} pulls a card from you.")
        return voice.between(
            creditor, debtor, by_you, to_you, _("{name} pulls a card from {other}.")
        )
    by_you, to_you = _("You pull {card} from {other}."), _("{name} pulls {card} from you.")
    theirs = _("{name} pulls {card} from {other}.")
    return voice.between(creditor, debtor, by_you, to_you, theirs, card=card)


def _gave(voice: Voice, creditor: Seat, debtor: Seat, card: Card | None) -> str:
    if card is None:
        by_you, to_you = _("You give {other} a card."), _("{name} gives you a card.")
        return voice.between(creditor, debtor, by_you, to_you, _("{name} gives {other} a card."))
    by_you, to_you = _("You give {other} {card}."), _("{name} gives you {card}.")
    theirs = _("{name} gives {other} {card}.")
    return voice.between(creditor, debtor, by_you, to_you, theirs, card=card)
