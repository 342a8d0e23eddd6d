"""What a good player sees in the legal moves before looking ahead."""

from .._laws.tricks import always_trumps, ranking_for, winning_play
from .._model.actions import GiveBack, Move, Play, Pull
from .._model.cardsets import NO_CARDS, card_set, single, size
from .._model.view import View
from ._advice import heights
from ._heuristic import HeuristicBot
from ._turns import choices, played


class Options:
    """The legal moves of a view.

    Attributes:
        stand_ins: Each move, with the first of those that are just as good, to search only that.
            They are in the order that settles ties: the rule of thumb's choice, and then the
            cheapest card first.
        thriftier: For a stand-in that spends more than it need, the next cheaper card of its
            suit, which does the same job.
    """

    def __init__(self, view: View) -> None:
        moves = choices(view)
        self._view, self._hand = view, card_set(view.hand)
        self._ranking = ranking_for(view.trump, view.rules.sevens)
        self._others = ~self._hand & ~played(view) | card_set(p.card for p in view.current_trick)
        # High sevens are trumps even before the suit is named.
        self._precious = NO_CARDS if view.trump else always_trumps(view.rules)
        usual = self._kind(HeuristicBot()(view))
        firsts: dict[object, Move] = {}
        self.stand_ins = {
            move: firsts.setdefault(self._kind(move), move)
            for move in sorted(moves, key=lambda one: (self._kind(one) != usual, self._cost(one)))
        }
        self.thriftier: dict[Move, Move] = {}
        cheaper: dict[object, Move] = {}
        for move in sorted(firsts.values(), key=self._cost):
            job = self._job(move)
            if job in cheaper:
                self.thriftier[move] = cheaper[job]
            cheaper[job] = move

    def _kind(self, move: Move) -> object:
        """The places in a fan are alike, and so are cards with no other seat's between them."""
        if isinstance(move, Play):
            card = single(move.card)
            return self._ranking.followers[card], self._ranking.beaters[card] & self._others
        return move.debtor if isinstance(move, Pull) else move

    def _cost(self, move: Move) -> tuple[int, ...]:
        if not isinstance(move, Play | GiveBack):
            return ()
        card = single(move.card)
        length = size(self._hand & self._ranking.followers[card])
        return card & self._precious, heights(self._ranking)[card], length

    def _job(self, move: Move) -> object:
        """Cards of a suit do one job if all are given back, all lose, or all win from last."""
        table = self._view.current_trick
        if isinstance(move, GiveBack) and not single(move.card) & self._precious:
            return self._ranking.followers[single(move.card)]
        if isinstance(move, Play) and table:
            wins = winning_play((*table, move), self._ranking) is move
            if len(table) == 2 or not wins:
                return self._ranking.followers[single(move.card)], wins
        return move
