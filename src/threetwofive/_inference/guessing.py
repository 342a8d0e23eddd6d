"""Guesses and stories in time that a long run of exchanges cannot blow up."""

from random import Random

from .._laws.secrecy import View
from .claims import Hands
from .evidence import Evidence
from .tracing import Story, Tracer
from .tracking import gather

# The transfers traced at one go: twice the most that a round has, unless debts compound.
_STRETCH = 32
# The wrong turns allowed in an earlier stretch, and how many such stretches may fail in a row.
_WRONG_TURNS = 150
_SETBACKS = 60


class Guesser:
    """Guesses the hands behind a possible view, in a round that has been dealt.

    Of exchanges before the latest stretch, a guess respects only the claims that they leave.
    """

    def __init__(self, view: View) -> None:
        evidence = gather(view)
        self._tracer = Tracer(evidence.between(_latest(evidence), len(evidence.transfers)))

    def guess(self, rng: Random) -> Hands:
        """Return each seat's cards, with those that it has played or has yet to pick up."""
        return self._tracer.hands(rng)


def whole_story(evidence: Evidence, rng: Random) -> Story:
    """Return a story from the deal on, or raise `ValueError` if there is none."""
    end, latest = len(evidence.transfers), _latest(evidence)
    tracer = Tracer(evidence.between(latest, end))
    # Each stretch's story with the moment at which it starts, the latest first.
    told = [(latest, tracer.story(rng))]
    earliest, setbacks, hardest = latest, 0, None
    while stop := told[-1][0]:
        start = (stop - 1) // _STRETCH * _STRETCH
        earlier = (stop == earliest and hardest) or Tracer(evidence.between(start, stop))
        if story := earlier.trace(told[-1][1].dealt, _WRONG_TURNS, rng):
            told.append((start, story))
            if start < earliest:
                earliest, setbacks, hardest = start, 0, None
            continue
        setbacks += 1
        if setbacks == _SETBACKS:
            # A contradiction is nearly always close by, and far quicker to find there.
            near = max(0, earliest - 2 * _STRETCH), min(end, earliest + _STRETCH)
            Tracer(evidence.between(*near)).sharpen()
            return Tracer(evidence).searched_story(rng)
        if stop == earliest and setbacks > _SETBACKS // 10:
            hardest = earlier.sharpen()
        # The wrong turn may lie far back, so each few setbacks undo twice as much.
        del told[-(2 ** (setbacks // 8)) :]
        told = told or [(latest, tracer.story(rng))]
    transferred = [card for _, story in reversed(told) for card in story.transferred]
    return Story(told[0][1].now, told[-1][1].dealt, transferred)


def _latest(evidence: Evidence) -> int:
    """Return where the latest stretch starts. Until a transfer is unseen, the claims say it all."""
    end = len(evidence.transfers)
    seen = next((time for time, one in enumerate(evidence.transfers) if not one.card), end)
    return max(seen, end - _STRETCH) // 2 * 2
