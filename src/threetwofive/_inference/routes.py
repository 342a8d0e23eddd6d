"""Where the shown cards could have gone, for a spectator, who sees no exchange."""

from collections import defaultdict
from itertools import product
from typing import TypeAlias

from .._model.cardsets import SUIT_OF, CardSet, singles_in
from .evidence import Evidence
from .facts import PLACES, Fact, Hands, Transfer, impossible, meets, pinned

# Who holds which shown cards, and what one route to that proves about the hands.
_Share: TypeAlias = tuple[CardSet, ...]
_Proof: TypeAlias = frozenset[Fact]
_Shares: TypeAlias = frozenset[tuple[_Share, _Proof]]


class Routes:
    """Follows the shown cards through some exchanges."""

    def __init__(self, evidence: Evidence) -> None:
        shown = self._shown = evidence.shown
        facts = [fact for fact in evidence.facts[0] if not fact[1] & ~shown]
        shares: _Shares = frozenset(
            (share, _Proof()) for share in _shares(shown) if meets(share, facts)
        )
        self._moments = [shares]
        # A long run of exchanges soon repeats itself, so each step is worked out once.
        seen: dict[_Shares, _Shares] = {}
        steps: dict[tuple[_Shares, Transfer], _Shares] = {}
        for transfer in evidence.transfers:
            if (shares, transfer) not in steps:
                later = _after(shares, transfer, evidence.keep)
                steps[shares, transfer] = seen.setdefault(later, later)
            self._moments.append(shares := steps[shares, transfer])
        self._proofs = {shares: _by_share(shares) for shares in set(self._moments)}
        if not any(meets(evidence.may_hold, [*pinned(share), *proof]) for share, proof in shares):
            raise impossible("no deal leads to these exchanges")

    def allows(self, hands: Hands, time: int) -> bool:
        """Say whether the shown cards could be where they are in `hands`, at that moment."""
        share = tuple([hand & self._shown for hand in hands])
        return any(meets(hands, proof) for proof in self._proofs[self._moments[time]][share])


def _shares(shown: CardSet) -> list[_Share]:
    cards = singles_in(shown)
    return [
        tuple(sum(card for card, at in zip(cards, holders, strict=True) if at == s) for s in PLACES)
        for holders in product(PLACES, repeat=len(cards))
    ]


def _after(shares: _Shares, transfer: Transfer, keep: int) -> _Shares:
    giver, taker, _, is_give_back = transfer
    later = set(shares)
    for share, proof in shares:
        for card in singles_in(share[giver]):
            moved = tuple(share[s] ^ card if s in (giver, taker) else share[s] for s in PLACES)
            # A creditor who had to keep some of a suit can never again fall below that.
            later.add((moved, proof | {(giver, SUIT_OF[card], keep)} if is_give_back else proof))
    return frozenset(later)


def _by_share(shares: _Shares) -> dict[_Share, list[_Proof]]:
    proofs = defaultdict(list)
    for share, proof in shares:
        proofs[share].append(proof)
    return proofs
