"""Views that are well formed, but have been tampered with."""

import random

from damage import at, changed, paths
from support import HOUSE_RULES, random_states, second_round

import threetwofive as ttf
from threetwofive import DECK, Seat, TrumpCall, wire

CARDS, SEATS = [str(card) for card in DECK], [seat.value for seat in Seat]


def honest_games():
    """Return games under every house rule, and rounds in which shown cards meet many exchanges."""
    starts = [ttf.new_game(rules) for rules in HOUSE_RULES]
    for tricks in [(10, 0, 0), (5, 0, 5), (0, 0, 10), (0, 10, 0), (1, 5, 4), (4, 4, 2)]:
        state = second_round(tricks, None, rounds=2, trump_call=TrumpCall.FIRST_FIVE_OR_HIGHEST)
        state = ttf.advance(state, seed=len(starts))
        starts.append(ttf.apply(state, ttf.DeclineTrump(state.turn)))
    return [list(random_states(start, seed)) for seed, start in enumerate(starts)]


def tampered(data, others, rng):
    """Change one part of a view's JSON, keeping its type. `others` is another view's."""
    field = rng.choice([*data, *["hand", "shown", "exchanges", "completed_tricks"] * 4])
    if rng.random() < 0.2 and field in others:
        return data | {field: others[field]}
    path = rng.choice(list(paths(data[field], (field,))))
    old = at(data, path)
    if path in {("shown",), ("hand",)}:
        new = rng.sample(CARDS, rng.choice([len(old), rng.randrange(13)]))
    elif isinstance(old, list):
        new = rng.choice([old[1:], old[:-1], old[::-1], old + old[-1:], old * 3])
    elif isinstance(old, bool):
        new = not old
    elif isinstance(old, int):
        new = old + rng.choice([-1, 1])
    else:
        new = rng.choice(SEATS if old in SEATS else CARDS)
    return changed(data, path, new)


def renamed(data, rng):
    """Swap two cards wherever they appear, which leaves only the subtler contradictions."""
    swap = dict(zip(pair := rng.sample(CARDS, 2), pair[::-1], strict=True))

    def within(value):
        if isinstance(value, dict):
            return {key: within(item) for key, item in value.items()}
        return list(map(within, value)) if isinstance(value, list) else swap.get(value, value)

    data = within(data)
    return data | {"hand": sorted(data["hand"], key=CARDS.index)}


def forged_view(games, seed):
    """Return a view with one to three changes. Most such views are impossible."""
    rng = random.Random(seed)
    while True:
        game = rng.choice(games)
        state, other = rng.choice(game), rng.choice(game)
        seat = rng.choice([*Seat, None, state.turn, state.turn])
        data, others = (wire.to_json(ttf.view_for(one, seat)) for one in (state, other))
        change = rng.choice(
            [
                lambda data: renamed(data, rng),
                lambda data, others=others: tampered(data, others, rng),
            ]
        )
        for _ in range(rng.randint(1, 3)):
            data = change(data)
        try:
            return wire.view_from_json(data)
        except ttf.ParseError:
            continue
