"""The keys and the `type` tag of every JSON object.

Saves and clients depend on these, so none may be renamed or removed. A class or a field that is
not listed here cannot be written at all, which keeps states, deals and draws off the wire.
"""

from typing import TYPE_CHECKING

import attrs

from .. import events, phases
from .._model import actions
from .._model.advice import Advice, Remark
from .._model.checks import Within
from .._model.debts import Debt, Exchange
from .._model.notices import Notice
from .._model.outcomes import RoundResult, Trick
from .._model.requests import Proposal, Request
from .._model.rules import Rules
from .._model.seats import Seat
from .._model.updates import Player, Update
from .._model.view import View

if TYPE_CHECKING:
    from ..words import Term

FORMAT, VERSION = "threetwofive", 3


@attrs.frozen
class Record:
    """A saved game, without its optional `meta`.

    Attributes:
        format: The name of the file format.
        version: The version of the file format.
        rules: The rules that the game began with. A rule that is left out takes its default.
        dealer: Who dealt round 1.
        results: The score sheet that the game was resumed from, if any.
        actions: Every action since the game began or was resumed, in the notation.
    """

    format: str
    version: int
    rules: Rules
    dealer: Seat
    results: tuple[RoundResult, ...]
    actions: tuple[str, ...]


@attrs.frozen
class MoveRequest:
    """What a client sends to make a move.

    Attributes:
        revision: The revision of the view that the player saw. A late request is refused.
        move: One of that view's `legal_moves`.
    """

    revision: int = attrs.field(validator=Within(0))
    move: actions.Move


@attrs.frozen
class StampedMove:
    """What a client sends to a hosted table to make a move.

    Attributes:
        stamp: The stamp that came with the view that the player saw.
        move: One of that view's `legal_moves`.
    """

    stamp: str
    move: actions.Move


@attrs.frozen
class StampedRequest:
    """What a client sends to a hosted table to ask for anything other than a move.

    Attributes:
        stamp: The stamp that came with what the player saw.
        request: What the player asks for.
    """

    stamp: str
    request: Request


_LAYOUT: dict[type, tuple[str | None, str]] = {
    Record: (None, "format version rules dealer results actions"),
    MoveRequest: (None, "revision move"),
    StampedMove: (None, "stamp move"),
    StampedRequest: (None, "stamp request"),
    Proposal: (None, "request seat waiting_for"),
    Notice: ("notice", "kind seat request revision"),
    Player: (None, "name bot"),
    Update: (
        None,
        "version stamp view news players away awaited proposal requests seconds_left is_closed",
    ),
    Rules: (None, "rounds target scoring trump_call sevens pulling give_back contracts pull_order"),
    Trick: (None, "plays winner"),
    Debt: (None, "creditor debtor count"),
    Exchange: (None, "creditor debtor drawn given"),
    RoundResult: (None, "dealer contracts tricks_won points"),
    View: (
        None,
        "seat rules phase turn is_my_turn is_over revision round_number dealer contracts trump "
        "hand hand_sizes current_trick completed_tricks last_trick tricks_won debts exchanges "
        "drawn shown results scores winners leader resigned",
    ),
    Advice: (None, "move points idea"),
    Remark: (None, "revision played best cost hindsight"),
    actions.Settle: ("settle", "seat in_tricks"),
    actions.Pull: ("pull", "seat debtor position"),
    actions.Waive: ("waive", "seat"),
    actions.GiveBack: ("give_back", "seat card"),
    actions.NameTrump: ("name_trump", "seat suit"),
    actions.DeclineTrump: ("decline_trump", "seat"),
    actions.Play: ("play", "seat card"),
    phases.Dealing: ("dealing", ""),
    phases.Settling: ("settling", "debt"),
    phases.Pulling: ("pulling", "creditor"),
    phases.Drawing: ("drawing", "creditor debtor position"),
    phases.GivingBack: ("giving_back", "creditor debtor"),
    phases.NamingTrump: ("naming_trump", "leader"),
    phases.Playing: ("playing", "trump current_trick"),
    phases.Finished: ("finished", "winners"),
    events.TrumpNamed: ("trump_named", "revision seat suit shown"),
    events.Dealt: ("dealt", "revision round_number dealer count cards contracts is_second_packet"),
    events.Settled: ("settled", "revision debt in_tricks contracts"),
    events.Waived: ("waived", "revision creditor debts"),
    events.Pulled: ("pulled", "revision creditor debtor position card"),
    events.GaveBack: ("gave_back", "revision creditor debtor card"),
    events.Played: ("played", "revision seat card"),
    events.TrickWon: ("trick_won", "revision trick tricks_won"),
    events.RoundEnded: ("round_ended", "revision round_number result scores debts"),
    events.Resigned: ("resigned", "revision seat"),
    events.Stopped: ("stopped", "revision"),
    events.Extended: ("extended", "revision rounds debts dropped_target"),
    events.GameEnded: ("game_ended", "revision winners scores"),
}

# The narrator's terms that go with an update.
CAPTION_KEYS: "tuple[Term, ...]" = (
    *("trump", "dealer", "contract", "tricks", "points", "total", "round", "scores", "last_trick"),
    *("current_trick", "hand", "shown", "drawn", "debts", "exchanges", "face_down", "you"),
    "time_left",
)
TAGS = {cls: tag for cls, (tag, _) in _LAYOUT.items() if tag}
FIELDS = {
    cls: [attrs.fields_dict(cls)[key] for key in keys.split()] for cls, (_, keys) in _LAYOUT.items()
}


def optional_keys(cls: type) -> list[str]:
    """Return the keys that may be left out of a class's JSON object."""
    return [field.name for field in FIELDS[cls] if field.default is not attrs.NOTHING]
