"""Where the shown cards could have gone, for a spectator, who sees no exchange."""

from collections import defaultdict
from itertools import product
from typing import TypeAlias

from .._model.cardsets import SUIT_OF, CardSet, singles_in
from .claims import PLACES, Claim, Hands, impossible, meets, pinned
from .evidence import Evidence

# For each way of sharing the shown cards, what each route to it proves about the hands.
_Shares: TypeAlias = dict[tuple[CardSet, ...], set[frozenset[Claim]]]


class Routes:
    """Follows the shown cards through some exchanges."""

    def __init__(self, evidence: Evidence) -> None:
        shown = self._shown = evidence.shown
        claims = [claim for claim in evidence.claims[0] if not claim[1] & ~shown]
        shares: _Shares = {share: {frozenset()} for share in _shares(shown) if meets(share, claims)}
        self._moments = [shares]
        for giver, taker, _, is_give_back in evidence.transfers:
            later: _Shares = defaultdict(set)
            for share, proofs in shares.items():
                later[share] |= proofs
                for card in singles_in(share[giver]):
                    moved = tuple(
                        share[s] ^ card if s in (giver, taker) else share[s] for s in PLACES
                    )
                    # A creditor who had to keep some of a suit can never again fall below that.
                    kept = {(giver, SUIT_OF[card], evidence.keep)} if is_give_back else set()
                    later[moved] |= {proof | kept for proof in proofs}
            self._moments.append(shares := later)
        may_hold = evidence.may_hold
        if not any(
            meets(may_hold, [*pinned(share), *proof])
            for share, proofs in shares.items()
            for proof in proofs
        ):
            raise impossible("no deal leads to these exchanges")

    def allows(self, hands: Hands, time: int) -> bool:
        """Say whether the shown cards could be where they are in `hands`, at that moment."""
        share = tuple([hand & self._shown for hand in hands])
        return any(meets(hands, proof) for proof in self._moments[time].get(share, ()))


def _shares(shown: CardSet) -> list[tuple[CardSet, ...]]:
    cards = singles_in(shown)
    return [
        tuple(sum(card for card, at in zip(cards, holders, strict=True) if at == s) for s in PLACES)
        for holders in product(PLACES, repeat=len(cards))
    ]
