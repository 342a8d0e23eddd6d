"""The 95% interval of a mean. The standard library has no Student's t, and SciPy is too much."""

import math
import statistics
from collections.abc import Sequence


def margin_of(values: Sequence[float]) -> float:
    """Return half the width of the 95% interval for the mean of `values`."""
    if len(values) < 2:
        return math.inf
    return t_95(len(values) - 1) * statistics.stdev(values) / math.sqrt(len(values))


def t_95(freedom: int) -> float:
    """Return the t that 95% of Student's distribution lies within, to three decimals."""
    if freedom <= len(_SMALL):
        return _SMALL[freedom - 1]
    # Fisher's expansion about the normal distribution's quantile.
    z = statistics.NormalDist().inv_cdf(0.975)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


_SMALL = 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365
