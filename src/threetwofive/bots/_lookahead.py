"""How many tricks a move brings, on one guess at the hidden cards."""

from collections.abc import Sequence
from random import Random

from .._inference.evidence import Hands, impossible
from .._laws.seating import leader_of
from .._laws.secrecy import View
from .._laws.tricks import ranking_for
from .._laws.trump import shown_by_decline, trump_shown
from .._model.actions import DeclineTrump, GiveBack, Move, NameTrump, Play, Pull, Settle, Waive
from .._model.cardsets import CardSet, card_set, cards_in, single, singles_in, size
from .._model.faces import Suit
from .._model.seats import PLACE, order_from
from ..phases import GivingBack, Playing, Settling
from ._advice import best_trump, card_to_give
from ._playout import playout_for
from ._turns import played

# By then a debtor has little left to lose, and compounded debts can run to thousands.
_MOST_PULLS = 10


class InPlay:
    """Looks ahead from a seat's turn to play a card."""

    def __init__(self, view: View, moves: Sequence[Play]) -> None:
        assert isinstance(view.phase, Playing)
        seat, plays = moves[0].seat, view.phase.current_trick
        self._playout = playout_for(ranking_for(view.phase.trump, view.rules.sevens))
        self._order = [PLACE[holder] for holder in order_from(plays[0].seat if plays else seat)]
        self._live = ~played(view) | card_set(play.card for play in plays)
        self._won, self._left, self._place = view.tricks_won[seat], len(view.hand), len(plays)
        self._tables = [
            [self._playout.recode(single(play.card)) for play in (*plays, move)] for move in moves
        ]

    def tricks(self, hands: Hands, _: Random) -> list[int]:
        """Return the seat's tricks for the round, after each move."""
        live = [self._playout.recode(hands[place] & self._live) for place in self._order]
        is_whole = all(card & live[n] for table in self._tables for n, card in enumerate(table))
        if not is_whole or any(size(hand) != self._left for hand in live):
            raise impossible("the hands do not fit the tricks")
        return [
            self._won + self._playout.tricks(live, table, self._place) for table in self._tables
        ]


class BeforePlay:
    """Looks ahead from any other turn. Everyone takes `_advice` until the first lead."""

    def __init__(self, view: View, moves: Sequence[Move]) -> None:
        self._view, self._moves = view, moves
        self._leader = PLACE[leader_of(view.dealer)]
        self._pulls = [self._pulls_after(move) for move in moves]

    def tricks(self, hands: Hands, rng: Random) -> list[int]:
        """Return the seat's tricks for the round, after each move."""
        # Every move meets the same luck, so that the difference between them is theirs.
        picks = [rng.randrange(10) for _ in range(max(map(len, self._pulls)))]
        return [
            self._tricks_after(move, list(hands), list(zip(pulls, picks, strict=False)), rng)
            for move, pulls in zip(self._moves, self._pulls, strict=True)
        ]

    def _pulls_after(self, move: Move) -> list[tuple[int, int]]:
        """List the creditor and debtor of each exchange that is yet to begin after `move`."""
        owed = {(debt.creditor, debt.debtor): debt.count for debt in self._view.debts}
        match move, self._view.phase:
            case Settle(in_tricks=True), Settling(debt):
                owed[debt.creditor, debt.debtor] = 0
            case Waive(seat), _:
                owed = {pair: count for pair, count in owed.items() if pair[0] is not seat}
            case Pull(seat, debtor), _:
                owed = {(seat, debtor): 0} | owed
            case _, GivingBack(creditor, debtor):
                owed[creditor, debtor] = owed.get((creditor, debtor), 0) - 1
        return [
            (PLACE[creditor], PLACE[debtor])
            for (creditor, debtor), count in owed.items()
            for _ in range(min(count, _MOST_PULLS))
        ]

    def _tricks_after(
        self,
        move: Move,
        hands: list[CardSet],
        pulls: list[tuple[tuple[int, int], int]],
        rng: Random,
    ) -> int:
        view, leader = self._view, self._leader
        rules, trump = view.rules, view.trump
        match move, view.phase:
            case NameTrump(suit=suit), _:
                trump = suit
            case DeclineTrump(), _:
                trump = self._turned_up(hands[leader], rng)
            case GiveBack(card=card), GivingBack(creditor, debtor):
                hands[PLACE[creditor]] &= ~single(card)
                hands[PLACE[debtor]] |= single(card)
        if any(size(hand) != 10 for hand in hands):
            raise impossible("the hands do not fit the exchanges")
        for (taker, giver), pick in pulls:
            drawn = singles_in(hands[giver])[pick]
            eleven = hands[taker] | drawn
            guarded = trump or (best_trump(eleven, rules.sevens) if taker == leader else None)
            swapped = drawn ^ card_to_give(eleven, drawn, guarded, rules)
            hands[taker] ^= swapped
            hands[giver] ^= swapped
        trump = trump or best_trump(hands[leader], rules.sevens)
        playout = playout_for(ranking_for(trump, rules.sevens))
        from_leader = [playout.recode(hand) for hand in hands[leader:] + hands[:leader]]
        return playout.tricks(from_leader, (), (PLACE[move.seat] - leader) % 3)

    def _turned_up(self, hand: CardSet, rng: Random) -> Suit:
        face_down = list(cards_in(hand & ~card_set(self._view.hand)))
        rng.shuffle(face_down)
        return trump_shown(shown_by_decline((*self._view.hand, *face_down), self._view.rules))
