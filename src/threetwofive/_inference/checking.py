"""Whether a game could produce a view."""

from .._model.checks import instance
from .._model.view import View, is_vouched_for, vouch_for
from .rebuilding import sample_state


def check_possible(view: View) -> View:
    """Return `view`, or raise `ValueError` if no game could produce it.

    A view from `view_for` passes at once. Any other is rebuilt through the engine, the first time.
    """
    if not is_vouched_for(instance(view, View, "view")):
        sample_state(view, seed=0)
        vouch_for(view)
    return view
