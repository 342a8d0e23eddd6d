"""The longest games, and junk in each shape that is costly to refuse."""

import json
import random
from functools import cache

from support import after_sweeps

import threetwofive as ttf
from threetwofive import DECK, PullRule, Rules, records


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


def retyped(state, change):
    """Return a record with each action changed, and then one action too many."""
    record, rng = json.loads(records.dumps(state)), random.Random(0)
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


def shapes(size):
    """Yield a name and a text for each shape of junk, about `size` bytes long."""
    record = json.loads(records.dumps(ttf.new_game())) | {"version": 2}

    def within(key, text):
        return json.dumps(record | {key: "@"}).replace('"@"', text)

    for name, text in _values(size):
        yield name, text
        yield f"{name}, under meta", within("meta", f'{{"x":{text},"y":NaN}}')
        yield f"{name}, as actions", within("actions", text)
    for name, unit in _TEXTS.items():
        for start in ("", "A play ", "deal AS / KS / "):
            action = f'["{start}{_filled(unit, size)}"]'
            yield f"an action of {start}{name}", within("actions", action)
    line = json.dumps(json.loads(records.dumps(after_sweeps(Rules(), 1)))["results"][0])
    yield "a score sheet", within("results", _listed(line, size))


def _filled(unit, size):
    return unit * (size // len(unit.encode()))


def _listed(item, size):
    return f"[{_filled(item + ',', size)}{item}]"


def _values(size):
    for item in ('{"":0,"":0}', "{}", "[]", "0", "1.5", '"ab"', '"A waive"'):
        yield f"a list of {item}", _listed(item, size)
    yield "different keys", "{" + ",".join(f'"{key:027}":0' for key in range(size // 32)) + "}"
    yield "deep lists", _listed("[" * 500 + "]" * 500, size)
    yield "open brackets", _filled("[", size)
    yield "one integer", _filled("9", size)
    yield "one float", _filled("9", size) + ".5"
    yield "one key", f'{{"{_filled("k", size)}🙂":0}}'
    yield "escapes", '"' + _filled("\\ud83d", size) + '"'
    yield "an open string", f'{{"{_filled("a", size)}'


_TEXTS = {
    "words": "ab ",
    "slashes": "/",
    "a ligature that swells": "\ufdfa",
    "marks to reorder": "\u0301\u0323",
    "invisible marks": "\xad ",
}
