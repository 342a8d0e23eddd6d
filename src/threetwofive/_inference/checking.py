"""Whether a game could produce a view."""

from .._laws.secrecy import View
from .rebuilding import sample_state


def check_possible(view: View) -> View:
    """Return `view`, or raise `ValueError` if no game could produce it."""
    sample_state(view, seed=0)
    return view
