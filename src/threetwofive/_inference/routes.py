"""Where the shown cards could have gone, for a spectator, who sees no exchange."""

from collections import defaultdict
from typing import TypeAlias

from .._model.cardsets import NO_CARDS, SUIT_OF, CardSet, singles_in
from .evidence import PLACES, Claim, Evidence, Hands, meets

# For each way of sharing the shown cards, what each route to it proves about the hands.
_Shares: TypeAlias = dict[tuple[CardSet, ...], set[frozenset[Claim]]]


class Routes:
    """Follows the shown cards from the leader's hand through a round's exchanges."""

    def __init__(self, evidence: Evidence, leader: int, shown: CardSet) -> None:
        self._shown = shown
        shares: _Shares = {tuple(shown if s == leader else NO_CARDS for s in PLACES): {frozenset()}}
        self._moments = [shares]
        for giver, taker, _, is_give_back in evidence.transfers:
            later: _Shares = defaultdict(set)
            for share, proofs in shares.items():
                later[share] |= proofs
                for card in singles_in(share[giver]):
                    moved = tuple(
                        share[s] ^ card if s in (giver, taker) else share[s] for s in PLACES
                    )
                    # A creditor who had to keep two of a suit can never again fall below two.
                    kept = {Claim(giver, SUIT_OF[card], evidence.keep)} if is_give_back else set()
                    later[moved] |= {proof | kept for proof in proofs}
            self._moments.append(shares := later)

    def allows(self, hands: Hands, time: int) -> bool:
        """Say whether the shown cards could be where they are in `hands`, at that moment."""
        share = tuple([hand & self._shown for hand in hands])
        return any(meets(hands, proof) for proof in self._moments[time].get(share, ()))
