"""The cards that a seat may play, likeliest first. The order affects speed, never the answer."""

from ._holdings import CARD, HIGHEST, SOLO, SUIT, TRUMPS, Holding, Run, Suits


def leads(suits: Suits, leader: int) -> list[tuple[int, Run]]:
    """Return every lead, after its rating."""
    trumps = suits[TRUMPS]
    solo, second, third = trumps.lengths
    # A suit's ratings depend on nothing else about the position.
    key = leader + 4 * (solo > 0) + 8 * (second > 0) + 16 * (third > 0)
    rated: list[tuple[int, Run]] = []
    for suit in suits:
        if suit.lengths[leader]:
            if key not in suit.leads:
                suit.leads[key] = _rated_leads(suit, leader, trumps)
            rated += suit.leads[key]
    rated.sort(reverse=True)
    return rated


def _rated_leads(suit: Holding, leader: int, trumps: Holding) -> list[tuple[int, Run]]:
    # The weights were tuned to make the search small, on deals that the benchmark does not use.
    solo, second, third = suit.lengths
    solo_ruffs = not solo and trumps.lengths[SOLO]
    others_ruff = (not second and trumps.lengths[1]) or (not third and trumps.lengths[2])
    rated = []
    for run in suit.runs[leader]:
        above = suit.tops.index(run[SUIT] & -run[HIGHEST]) - 1
        if leader == SOLO:
            if others_ruff or (suit is trumps and not suit.contested):
                rating = -10 - above
            else:
                rating = -3 * above if above else 30
        elif solo_ruffs:
            rating = above + (10 if others_ruff else -10)
        elif others_ruff:
            rating = 45 - above
        elif not above:
            rating = 3 * solo + (0 if suit is trumps else 15)
        else:
            rating = 3 * (above - solo) if suit.cash[SOLO] else 15 + above
        rated.append((rating if leader == SOLO else rating + 4 * len(suit.runs[SOLO]), run))
    return rated


def replies(
    suits: Suits, led: Holding, best: int, ahead: int, seat: int, is_last: bool
) -> list[Run]:
    """Return what `seat` may play to a trick that `ahead` is winning with `best`."""
    trumps, first, second, third = suits
    runs = led.runs[seat]
    must_fight = seat == SOLO or ahead == SOLO
    if not is_last:
        to_come = led.runs[seat - 2] or (() if runs else trumps.runs[seat - 2])
        if to_come and to_come[-1][CARD] > best:
            # Seat 1 leaves the trick to its partner. The others have a rival's card to beat.
            must_fight, best = seat != 1, to_come[-1][CARD]
    discards = []
    if not runs:
        runs = trumps.runs[seat]
        discards = first.runs[seat] + second.runs[seat] + third.runs[seat]
        discards.sort()
    if must_fight and runs and runs[-1][CARD] > best:
        # The cheapest winner comes first, and a card that would be wasted last.
        cheapest = 0
        while runs[cheapest][CARD] < best:
            cheapest += 1
        return runs[cheapest:] + discards + runs[:cheapest]
    return discards + runs
