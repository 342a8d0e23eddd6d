"""How the game stands: the round, tricks, points, debts and winners."""

from collections.abc import Mapping, Sequence

from .._model.outcomes import Debt, Exchange, RoundResult
from .._model.rules import MAX_ROUNDS
from .._model.seats import Seat
from .._model.view import View
from ..phases import Playing
from ._catalogues import _, _n
from ._voice import Voice, capitalised, paragraph


def heading(voice: Voice, view: View) -> str:
    """Say which round it is, and how long the game lasts."""
    number, rounds, target = view.round_number, view.rules.rounds, view.rules.target
    if target is None:
        return voice.say(_("Round {number} of {rounds}"), number=number, rounds=rounds)
    if rounds == MAX_ROUNDS:
        return voice.say(_("Round {number} · playing to {target}"), number=number, target=target)
    both = _("Round {number} of {rounds} · playing to {target}")
    return voice.say(both, number=number, rounds=rounds, target=target)


def moment(voice: Voice, view: View) -> str:
    """Say where in the game a view stands."""
    number = view.round_number
    if isinstance(view.phase, Playing):
        trick = len(view.completed_tricks) + 1
        return voice.say(_("Round {number}, trick {trick}"), number=number, trick=trick)
    before, after = _("Round {number}, before play"), _("Round {number}, after play")
    return voice.say(after if view.is_over else before, number=number)


def standing(voice: Voice, view: View, seat: Seat) -> str:
    """Say a seat's tricks this round, and its score."""
    line = _n(
        "{count} trick won, {needed} needed · {points}",
        "{count} tricks won, {needed} needed · {points}",
    )
    points = voice.points(view.scores[seat])
    return voice.say(line, count=view.tricks_won[seat], needed=view.contracts[seat], points=points)


def scored(voice: Voice, result: RoundResult, seat: Seat) -> str:
    """Say how a seat did in a finished round."""
    line = _n(
        "Won {count} trick, needed {needed}, scored {points}",
        "Won {count} tricks, needed {needed}, scored {points}",
    )
    won, points = result.tricks_won[seat], voice.points(result.points[seat])
    return voice.say(line, count=won, needed=result.contracts[seat], points=points)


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
    """List winners to open a sentence, with the one spoken to first."""
    others = [voice.name(seat) for seat in winners if seat is not voice.you]
    you = [capitalised(voice.listed(seat)) for seat in winners if seat is voice.you]
    return voice.all_of(you + others)


def winning(voice: Voice, winners: Sequence[Seat], scores: Mapping[Seat, int]) -> str:
    """Say who wins, and with how many points."""
    points = voice.points(max(scores.values()))
    if len(winners) == 1:
        yours, theirs = _("You win with {points}."), _("{name} wins with {points}.")
        return voice.of(winners[0], yours, theirs, points=points)
    shared = _("{names} share the win with {points}.")
    return voice.say(shared, names=winners_listed(voice, winners), points=points)


def ending(voice: Voice, view: View, winners: Sequence[Seat]) -> str:
    """Say who won, the totals, and why the game ended."""
    target = view.rules.target
    if target is not None and max(view.scores.values()) >= target:
        reached = _("The game is over: the target of {points} was reached.")
        why = voice.say(reached, points=voice.points(target))
    else:
        played = _n(
            "The game is over: its {count} round has been played.",
            "The game is over: all {count} rounds have been played.",
        )
        why = voice.say(played, count=view.rules.rounds)
    totals = voice.say(_("Scores: {tally}."), tally=voice.tally(view.scores))
    return paragraph(winning(voice, winners, view.scores), totals, why)
