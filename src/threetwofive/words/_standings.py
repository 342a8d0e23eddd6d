"""Sentences about how the game stands: the round, contracts, points, debts and winners."""

from collections.abc import Iterable, Mapping, Sequence

from .._laws.scoring import end_reason, was_cut_short
from .._model.cards import HAND_SIZE
from .._model.debts import Debt, Exchange
from .._model.outcomes import EndReason, RoundResult
from .._model.rules import MAX_ROUNDS
from .._model.seats import Seat
from .._model.view import View
from ..phases import Playing
from ._catalogues import _, _n
from ._voice import Voice, capitalised, paragraph

# Translators: A badge on a player who has left the game and cannot win.
RESIGNED = _("Resigned")
NO_WINNER = _("Nobody wins.")


def heading(voice: Voice, view: View) -> str:
    """Say which round it is, and how long the game lasts."""
    number, rounds, target = view.round_number, view.rules.rounds, view.rules.target
    if was_cut_short(view):
        ended = _n("Ended after {count} full round", "Ended after {count} full rounds")
        return voice.say(ended, count=len(view.results))
    if target is None:
        return voice.say(_("Round {number} of {rounds}"), number=number, rounds=rounds)
    if rounds == MAX_ROUNDS:
        return voice.say(_("Round {number} · playing to {target}"), number=number, target=target)
    both = _("Round {number} of {rounds} · playing to {target}")
    return voice.say(both, number=number, rounds=rounds, target=target)


def moment(voice: Voice, view: View) -> str:
    """Say which round and trick a view is in, and what is trump."""
    if isinstance(view.phase, Playing):
        when = _("Round {number}, trick {trick}")
    elif view.is_over and view.results:
        when = _("Round {number}, after play")
    else:
        when = _("Round {number}, before play")
    text = voice.say(when, number=view.round_number, trick=len(view.completed_tricks) + 1)
    if view.trump is None:
        return text
    return voice.say(_("{when} · {suit} are trump"), when=text, suit=view.trump)


def standing(voice: Voice, view: View, seat: Seat) -> str:
    """Say a seat's tricks this round, and its score."""
    contract = view.contracts[seat]
    won = _n("{count} trick won, {needed} needed", "{count} tricks won, {needed} needed")
    if not view.tricks_won[seat]:  # Hindi's plural rule would put zero in the singular.
        won = _("0 tricks won, {needed} needed")
    tricks = voice.say(won, count=view.tricks_won[seat], needed=max(contract, 0))
    tricks, points = voice.noted(tricks, _contract_note(voice, contract)), view.scores[seat]
    line = voice.say(_("{tricks} · {points}"), tricks=tricks, points=voice.points(points))
    return voice.noted(line, voice.say(RESIGNED) if seat in view.resigned else "")


def scored(voice: Voice, result: RoundResult, seat: Seat) -> str:
    """Say how a seat did in a finished round, and why if its points are not its tricks."""
    won, contract, points = result.tricks_won[seat], result.contracts[seat], result.points[seat]
    line = _n(
        "Won {count} trick, needed {needed}, scored {points}",
        "Won {count} tricks, needed {needed}, scored {points}",
    )
    text = voice.say(line, count=won, needed=max(contract, 0), points=voice.points(points))
    # A result does not hold the rules, but only `Scoring.OVER_CONTRACT` scores in this way.
    if points == won - contract:
        # Translators: Why a round scored as it did: the tricks won minus the tricks needed.
        why = voice.say(_("won minus needed")) if contract > 0 else ""
    elif points < won:
        why = voice.say(_("{points} paid for a debt"), points=voice.points(won - points))
    elif points > won:
        why = voice.say(_("{points} received for a debt"), points=voice.points(points - won))
    else:
        why = ""
    return voice.noted(text, _contract_note(voice, contract), why)


# Paying in tricks can take a contract below zero or above ten. Players are never shown a negative
# contract: they need no tricks, and the rest is credit.


def _contract_note(voice: Voice, contract: int) -> str:
    if contract < 0:
        credit = _n("{count} trick in credit", "{count} tricks in credit")
        return voice.say(credit, count=-contract)
    return voice.say(_("a round has only ten tricks")) if contract > HAND_SIZE else ""


def contract_explained(voice: Voice, seat: Seat, contract: int) -> str:
    """Say what a contract below zero or above ten means. Any other contract gives ""."""
    if contract < 0:
        yours = _n(
            "You need no tricks, and start with {count} trick in credit.",
            "You need no tricks, and start with {count} tricks in credit.",
        )
        theirs = _n(
            "{name} needs no tricks, and starts with {count} trick in credit.",
            "{name} needs no tricks, and starts with {count} tricks in credit.",
        )
        return voice.of(seat, yours, theirs, count=-contract)
    if contract > HAND_SIZE:
        yours = _("A round has only ten tricks, so you will be at least {count} short.")
        theirs = _("A round has only ten tricks, so {name} will be at least {count} short.")
        return voice.of(seat, yours, theirs, count=contract - HAND_SIZE)
    return ""


def tricks_needed(
    voice: Voice, contracts: Mapping[Seat, int], *, have_changed: bool = False
) -> str:
    """Say how many tricks each seat needs."""
    line = _("Contracts: {tally}.") if have_changed else _("Tricks needed: {tally}.")
    needed = voice.per_seat({seat: max(count, 0) for seat, count in contracts.items()})
    return paragraph(
        voice.say(line, tally=needed),
        *(contract_explained(voice, seat, count) for seat, count in contracts.items()),
    )


def paying(voice: Voice, debt: Debt, *, in_tricks: bool) -> str:
    """Say how a debtor has chosen to pay."""
    tricks = (
        _n("You choose to pay {other} {count} trick.", "You choose to pay {other} {count} tricks."),
        _n("{name} chooses to pay you {count} trick.", "{name} chooses to pay you {count} tricks."),
        _n(
            "{name} chooses to pay {other} {count} trick.",
            "{name} chooses to pay {other} {count} tricks.",
        ),
    )
    cards = (
        # Translators: In these three, the cards are pulled by the other player, not handed over.
        _n("You choose to pay {other} {count} card.", "You choose to pay {other} {count} cards."),
        _n("{name} chooses to pay you {count} card.", "{name} chooses to pay you {count} cards."),
        _n(
            "{name} chooses to pay {other} {count} card.",
            "{name} chooses to pay {other} {count} cards.",
        ),
    )
    forms = tricks if in_tricks else cards
    return voice.between(debt.debtor, debt.creditor, *forms, count=debt.count)


def owing(voice: Voice, debt: Debt) -> str:
    """Say who owes whom."""
    return voice.between(
        debt.debtor,
        debt.creditor,
        _n("You owe {other} {count} pull.", "You owe {other} {count} pulls."),
        _n("{name} owes you {count} pull.", "{name} owes you {count} pulls."),
        _n("{name} owes {other} {count} pull.", "{name} owes {other} {count} pulls."),
        count=debt.count,
    )


def exchanged(voice: Voice, exchange: Exchange) -> str:
    """Say which cards changed hands, if they were seen."""
    seats = exchange.creditor, exchange.debtor
    if exchange.drawn is None or exchange.given is None:
        return voice.between(
            *seats,
            _("You pulled a card from {other} and gave one back."),
            _("{name} pulled a card from you and gave one back."),
            _("{name} pulled a card from {other} and gave one back."),
        )
    return voice.between(
        *seats,
        _("You pulled {drawn} from {other} and gave back {given}."),
        _("{name} pulled {drawn} from you and gave you {given}."),
        _("{name} pulled {drawn} from {other} and gave back {given}."),
        drawn=exchange.drawn,
        given=exchange.given,
    )


def claiming(voice: Voice, seat: Seat) -> str:
    """Say that a seat claims."""
    yours, theirs = _("You claim the remaining tricks."), _("{name} claims the remaining tricks.")
    return voice.of(seat, yours, theirs)


def winners_listed(voice: Voice, winners: Sequence[Seat]) -> str:
    """List the winners for the start of a sentence, with the reader first."""
    others = [voice.name(seat) for seat in winners if seat is not voice.you]
    you = [capitalised(voice.listed(seat)) for seat in winners if seat is voice.you]
    return voice.all_of(you + others)


def winning(voice: Voice, winners: Sequence[Seat], scores: Mapping[Seat, int]) -> str:
    """Say who wins, and with how many points."""
    if not winners:
        return voice.say(NO_WINNER)
    # A seat that resigned may have more points than the winners.
    points = voice.points(scores[winners[0]])
    if len(winners) == 1:
        yours, theirs = _("You win with {points}."), _("{name} wins with {points}.")
        return voice.of(winners[0], yours, theirs, points=points)
    shared = _("{names} share the win with {points}.")
    return voice.say(shared, names=winners_listed(voice, winners), points=points)


def resignations(voice: Voice, resigned: Iterable[Seat]) -> str:
    """Say who resigned, if anyone did."""
    yours, theirs = _("You resigned, and so cannot win."), _("{name} resigned, and so cannot win.")
    return paragraph(*(voice.without_stand_in().of(seat, yours, theirs) for seat in resigned))


def ending(voice: Voice, view: View, winners: Sequence[Seat]) -> str:
    """Say who won, the totals, why the game ended, and who could not win."""
    won, why = winning(voice, winners, view.scores), _why_ended(voice, view)
    if not view.results:
        return paragraph(why, resignations(voice, view.resigned), won)
    totals = voice.say(_("Scores: {tally}."), tally=voice.per_seat(view.scores))
    return paragraph(won, totals, why, resignations(voice, view.resigned))


def _why_ended(voice: Voice, view: View) -> str:
    reason = end_reason(len(view.results), view.scores, view.resigned, view.rules)
    if reason is EndReason.RESIGNATIONS:
        return voice.say(_("The game is over: two players resigned."))
    if not view.results:
        return voice.say(_("The game was stopped before any round was finished."))
    if reason is EndReason.STOPPED:
        stopped = _n(
            "The game was stopped after {count} full round.",
            "The game was stopped after {count} full rounds.",
        )
        return voice.say(stopped, count=len(view.results))
    if reason is EndReason.TARGET and (target := view.rules.target):
        reached = _("The game is over: the target of {points} was reached.")
        return voice.say(reached, points=voice.points(target))
    played = _n(
        "The game is over: its only round has been played.",
        "The game is over: its {count} rounds have been played.",
    )
    return voice.say(played, count=view.rules.rounds)
