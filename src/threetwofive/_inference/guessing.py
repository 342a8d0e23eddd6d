"""Guesses and stories in time that a long run of exchanges cannot blow up."""

from random import Random
from typing import TypeAlias

from .._model.view import View
from .evidence import Evidence
from .facts import Hands
from .tracing import Story, Tracer
from .tracking import gather

# The transfers traced at one go: twice the most that a round has, unless debts compound.
_STRETCH = 32
# The wrong turns allowed in an earlier stretch, and how many such stretches may fail in a row.
_WRONG_TURNS = 150
_SETBACKS = 20
# Each stretch's story with the moment at which it starts, the latest first.
_Told: TypeAlias = list[tuple[int, Story]]


class Guesser:
    """Guesses the hands behind a possible view, in a round that has been dealt.

    Of exchanges before the latest stretch, a guess respects only the facts that they leave.
    """

    def __init__(self, view: View) -> None:
        evidence = self.evidence = gather(view)
        self._tracer = Tracer(evidence.between(_latest(evidence), len(evidence.transfers)))

    def guess(self, rng: Random) -> Hands:
        """Return each seat's cards, with those that it has played or has yet to pick up."""
        return self._tracer.hands(rng)


def whole_story(evidence: Evidence, rng: Random) -> Story:
    """Return a story from the deal on, or raise `ValueError` if there is none."""
    earliest = _latest(evidence)
    told = [(earliest, Tracer(evidence.between(earliest, len(evidence.transfers))).story(rng))]
    setbacks = 0
    while stop := told[-1][0]:
        start = _stretch_before(stop)
        earlier = Tracer(evidence.between(start, stop))
        if story := earlier.trace(told[-1][1].dealt, _WRONG_TURNS, rng):
            told.append((start, story))
        elif setbacks < _SETBACKS and len(told) > 1:
            # Tell the stretch after it afresh, which may start from better hands.
            setbacks += 1
            told.pop()
        else:
            _search_back_to(_stretch_before(earliest), told, evidence, rng)
        if told[-1][0] < earliest:
            earliest, setbacks = told[-1][0], 0
    transferred = [card for _, story in reversed(told) for card in story.transferred]
    return Story(told[0][1].now, told[-1][1].dealt, transferred)


def _search_back_to(start: int, told: _Told, evidence: Evidence, rng: Random) -> None:
    """Extend `told` to `start` by the sharper search, retelling twice as much of it each time.

    A difficulty or a contradiction is nearly always local, so this seldom takes in the whole round.
    """
    retold = 1
    while retold < len(told):
        del told[-retold:]
        stop, later = told[-1]
        tracer = Tracer(evidence.between(start, stop)).sharpen()
        if story := tracer.trace(later.dealt, _WRONG_TURNS * (stop - start), rng):
            told.append((start, story))
            return
        retold *= 2
    tracer = Tracer(evidence.between(start, len(evidence.transfers)))
    told[:] = [(start, tracer.searched_story(rng))]


def _stretch_before(stop: int) -> int:
    return (stop - 1) // _STRETCH * _STRETCH


def _latest(evidence: Evidence) -> int:
    """Return where the latest stretch starts. Until a transfer is unseen, the facts say it all."""
    end = len(evidence.transfers)
    seen = next((time for time, one in enumerate(evidence.transfers) if not one.card), end)
    return max(seen, end - _STRETCH) // 2 * 2
