"""The rules of 3-2-5 (Teen Do Paanch), as immutable values and pure functions.

>>> import threetwofive as ttf
>>> state = ttf.advance(ttf.new_game(), seed=7)
>>> while not state.is_over:
...     move = ttf.legal_moves(state)[0]
...     state = ttf.advance(ttf.apply(state, move), seed=7)
>>> sum(state.scores.values())
30
"""

from . import events, phases
from ._game.chance import advance, draw_for_dealer
from ._game.endings import places, why_over
from ._game.engine import apply, replay
from ._game.history import rewind
from ._game.legality import legal_moves, why_illegal
from ._game.reporting import events_for
from ._game.starting import new_game, resume
from ._game.state import State
from ._game.views import view_for
from ._inference import sample_state
from ._laws.pulling import debts_after, returnable, settle_in_tricks
from ._laws.scoring import contracts_for, score_round
from ._laws.tricks import playable, sort_hand, trick_winner
from ._model.actions import (
    Action,
    Chance,
    Deal,
    DeclineTrump,
    Draw,
    Extend,
    GiveBack,
    HostAction,
    Move,
    NameTrump,
    Play,
    Pull,
    Resign,
    Settle,
    Stop,
    Tally,
    Waive,
)
from ._model.cards import DECK, Card, Rank, Suit
from ._model.debts import Debt, Exchange
from ._model.errors import ParseError, ThreeTwoFiveError
from ._model.illegal_actions import IllegalActionError, Reason
from ._model.outcomes import DealerDraw, EndReason, RoundResult, Trick
from ._model.rules import (
    ContractRule,
    GiveBackRule,
    PullOrder,
    PullRule,
    Rules,
    Scoring,
    Sevens,
    TrumpCall,
)
from ._model.seats import Seat
from ._model.view import View

__all__ = [
    "DECK",
    "Action",
    "Card",
    "Chance",
    "ContractRule",
    "Deal",
    "DealerDraw",
    "Debt",
    "DeclineTrump",
    "Draw",
    "EndReason",
    "Exchange",
    "Extend",
    "GiveBack",
    "GiveBackRule",
    "HostAction",
    "IllegalActionError",
    "Move",
    "NameTrump",
    "ParseError",
    "Play",
    "Pull",
    "PullOrder",
    "PullRule",
    "Rank",
    "Reason",
    "Resign",
    "RoundResult",
    "Rules",
    "Scoring",
    "Seat",
    "Settle",
    "Sevens",
    "State",
    "Stop",
    "Suit",
    "Tally",
    "ThreeTwoFiveError",
    "Trick",
    "TrumpCall",
    "View",
    "Waive",
    "advance",
    "apply",
    "contracts_for",
    "debts_after",
    "draw_for_dealer",
    "events",
    "events_for",
    "legal_moves",
    "new_game",
    "phases",
    "places",
    "playable",
    "replay",
    "resume",
    "returnable",
    "rewind",
    "sample_state",
    "score_round",
    "settle_in_tricks",
    "sort_hand",
    "trick_winner",
    "view_for",
    "why_illegal",
    "why_over",
]
