"""The longest games, and records of 16 MiB that are as costly to refuse as we can make them."""

import json
import random
from functools import cache

from support import after_sweeps

import threetwofive as ttf
from threetwofive import DECK, PullRule, Rules, records

SIZE = 2**24
# Lists of about this many values just pass the count of commas and brackets.
MANY = 399_000


def exchange_all(state):
    """Pay every debt in cards. Each card goes straight back."""
    while state.debts:
        if isinstance(state.phase, ttf.phases.Drawing):
            drawn = state.hand_of(state.phase.debtor)[0]
            state = ttf.replay(state, [ttf.Draw(drawn), ttf.GiveBack(state.phase.creditor, drawn)])
        else:
            state = ttf.apply(state, ttf.legal_moves(state)[0])
    return state


def compounded(rounds):
    """Return a game whose debts grew for this many rounds, and were then paid in cards."""
    rules = Rules(rounds=1000, pulling=PullRule.DEBTOR_CHOOSES, give_back=ttf.GiveBackRule.ANY)
    return exchange_all(ttf.advance(after_sweeps(rules, rounds), seed=1))


@cache
def longest(rounds=1000):
    """Return a game in which each dealer wins every trick, so that eight exchanges follow."""
    rules = Rules(rounds=rounds, pulling=PullRule.DEBTOR_CHOOSES, give_back=ttf.GiveBackRule.ANY)
    state, rng = ttf.new_game(rules), random.Random(0)
    while not state.is_over:
        seats = state.dealer, state.dealer.next, state.dealer.next.next
        hands = {seat: rng.sample(DECK[10 * n : 10 * n + 10], 10) for n, seat in enumerate(seats)}
        state = exchange_all(ttf.apply(state, ttf.Deal(hands)))
        while state.turn:
            state = ttf.apply(state, ttf.legal_moves(state)[0])
    return state


def retyped(state, change, meta=None):
    """Return a record with each action changed, and then one action too many."""
    record, rng = json.loads(records.dumps(state, meta=meta)), random.Random(0)
    actions = [change(action, rng) for action in record["actions"]]
    return json.dumps(record | {"actions": [*actions, "A waive"]}, ensure_ascii=False)


def with_signs(action, _):
    signs = {str(card): f"{card.rank}{card.suit.symbol}" for card in DECK}
    return " ".join(signs.get(word, word) for word in action.split())


def spelled_out(action, rng):
    names = {str(card): f"{card.rank.name} of {card.suit.name}" for card in DECK}
    text = (" " * rng.randrange(50)).join(f"{names.get(word, word)} " for word in action.split())
    return "".join(rng.choice([letter, letter.swapcase()]) for letter in text)


def with_wide_letters(action, rng):
    """Change one letter to a form that reads the same, which makes most actions differ."""
    text = " ".join(spelled_out(action, rng).upper().split())
    at = rng.choice([at for at, letter in enumerate(text) if letter.isalpha()])
    first = rng.choice([0xFF21, 0x1D400, 0x1D41A, 0x1D468, 0x1D482, 0x1D5A0, 0x1D5BA, 0x1D5D4])
    return text[:at] + chr(first + ord(text[at]) - ord("A")) + text[at + 1 :]


def with_invisible_marks(action, rng):
    return action + "".join(rng.choices(["\xad ", "\u200b"], k=80))


def with_wide_spaces(action, rng):
    return action + "".join(rng.choices(["\xa0", "\u3000", " "], k=125))


RETYPINGS = with_signs, spelled_out, with_wide_letters, with_invisible_marks, with_wide_spaces


def in_every_slow_way(action, rng):
    """Retype as much as a record may, and put the rest in lower case."""
    return with_wide_letters(action, rng) if rng.random() < 0.075 else action.lower().ljust(250)


def long_games():
    """Yield a name and a text for the longest game, retyped in each way and spoiled at its end."""
    for change in RETYPINGS:
        yield f"the longest game, {change.__name__}", retyped(longest(), change)
    text = retyped(longest(), in_every_slow_way, meta={"x": [0] * 131_000})
    yield "the longest game, in every slow way and with a full meta", text


def shapes():
    """Yield a name and a text for each shape of junk, alone and within a record."""
    record = json.loads(records.dumps(ttf.new_game())) | {"version": 2}

    def within(key, text):
        return json.dumps(record | {key: "@"}).replace('"@"', text)

    for name, text in _values():
        yield name, text
        yield f"{name}, under meta", within("meta", f'{{"x":{text}}}')
        yield f"{name}, as actions", within("actions", text)
    for name, unit in _TEXTS.items():
        for start in ("", "A play ", "deal AS / KS / "):
            action = f'["{start}{_filled(unit)}"]'
            yield f"an action of {start}{name}", within("actions", action)
        yield f"a short action of {name}", within("actions", f'["A play {unit * 600}"]')
    line = json.dumps(json.loads(records.dumps(after_sweeps(Rules(), 1)))["results"][0])
    yield "a score sheet", within("results", _listed(line, MANY // 17))
    yield "a full meta", within("meta", f'{{"x":{_listed("[[0]]", 43_000)},"y":NaN}}')


def _filled(unit):
    return unit * ((SIZE - 1000) // len(unit.encode()))


def _listed(item, count):
    return f"[{','.join([item] * count)}]"


def _values():
    for item in ('{"":0,"":0}', "{}", "[]", "0", "1.5", '"ab"', "null", '"A waive"'):
        yield f"a list of {item}", _listed(item, (SIZE - 1000) // (len(item) + 1))
        marks = 1 + sum(map(item.count, ",[{"))
        yield f"a shorter list of {item}", _listed(item, MANY // marks)
    yield "floats that are hard to round", _listed("2.4703282292062327208828439643411e-324", MANY)
    yield "different keys", "{" + ",".join(f'"{key:030}":0' for key in range(MANY)) + "}"
    yield "one key twice", "{" + ",".join(f'"{key or 1:030}":0' for key in range(MANY)) + "}"
    yield "deep lists", _listed("[" * 500 + "]" * 500, MANY // 501)
    yield "open brackets", _filled("[")
    yield "open objects", _filled('{"":')
    yield "one integer", _filled("9")
    yield "one float", _filled("9") + ".5"
    yield "one key", f'{{"{_filled("k")}🙂":0}}'
    yield "escapes", '"' + _filled("\\ud83d") + '"'
    yield "an open string", f'{{"{_filled("a")}'
    yield "line ends", _filled("\n") + "x"


_TEXTS = {
    "words": "ab ",
    "slashes": "/",
    "a ligature that swells": "\ufdfa",
    "marks to reorder": "\u0301\u0323",
    "invisible marks": "\xad ",
}
