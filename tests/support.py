"""Short ways to set up a position."""

import random
import re
from pathlib import Path

import attrs

import threetwofive as ttf
from threetwofive import DECK, Card, Rules, Seat, Suit
from threetwofive.notation import parse_action

A, B, C = Seat
ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"

# Each seat holds some of every suit, and A holds exactly two hearts and three diamonds.
DEAL = (
    "deal AS KS QS AH KH AD KD QD AC KC"
    " / JS 10S QH JH 10H JD 10D QC JC 10C"
    " / 9S 8S 7S 9H 8H 7H 9D 8D 9C 8C"
)

EVERY_MOVE = [
    move
    for seat in Seat
    for move in [
        *(ttf.Settle(seat, in_tricks=choice) for choice in (False, True)),
        *(ttf.Pull(seat, debtor, position) for debtor in Seat for position in range(10)),
        ttf.Waive(seat),
        *(ttf.GiveBack(seat, card) for card in DECK),
        *(ttf.NameTrump(seat, suit) for suit in Suit),
        ttf.DeclineTrump(seat),
        *(ttf.Play(seat, card) for card in DECK),
    ]
]

# Between them, these use every house rule.
HOUSE_RULES = [
    Rules(),
    Rules(
        trump_call=ttf.TrumpCall.FIRST_FIVE_OR_HIGHEST,
        scoring=ttf.Scoring.OVER_CONTRACT,
        pulling=ttf.PullRule.DEBTOR_CHOOSES,
        sevens=ttf.Sevens.SPADE_HIGH,
        rounds=4,
    ),
    Rules(
        trump_call=ttf.TrumpCall.FIRST_FIVE_OR_SEVENTH,
        pulling=ttf.PullRule.OPTIONAL,
        sevens=ttf.Sevens.HEART_HIGH,
        give_back=ttf.GiveBackRule.ANY_BUT_DRAWN,
        target=12,
    ),
    Rules(trump_call=ttf.TrumpCall.FIRST_FIVE, give_back=ttf.GiveBackRule.ANY, rounds=2),
    Rules(pulling=ttf.PullRule.NONE, rounds=2),
    Rules(
        contracts=ttf.ContractRule.DEALER_THREE,
        pull_order=ttf.PullOrder.LARGEST_FIRST,
        give_back=ttf.GiveBackRule.KEEP_ONE,
        pulling=ttf.PullRule.DEBTOR_CHOOSES,
    ),
]


def code_of(guide, edit=lambda code: code):
    """Run a guide's code, and return the names that it defines."""
    page, scope = (ROOT / "docs" / "guides" / f"{guide}.md").read_text(encoding="utf-8"), {}
    exec(edit("\n".join(re.findall(r"```\{testcode\}\n(.*?)```", page, re.DOTALL))), scope)
    return scope


def card(text):
    return Card.parse(text)


def cards(text):
    return tuple(map(Card.parse, text.split()))


def each(a, b, c):
    return {A: a, B: b, C: c}


def debt(creditor, debtor, count):
    return ttf.Debt(creditor=creditor, debtor=debtor, count=count)


def do(state, *actions):
    return ttf.replay(state, map(parse_action, actions))


def dealt(deal=DEAL, **rules):
    """Round 1, dealt by A."""
    return do(ttf.new_game(Rules(**rules)), deal)


def second_round(tricks, deal=DEAL, **rules):
    """Round 2, dealt by B, after a first round in which A, B and C needed 2, 5 and 3."""
    rules = Rules(**rules)
    state = ttf.resume(rules, [ttf.score_round(A, each(*tricks), rules=rules)])
    return do(state, deal) if deal else state


def reason(state, action):
    refusal = ttf.why_illegal(state, parse_action(action))
    return refusal and refusal.reason


def random_states(state, seed):
    """Yield every state of a game. Each kind of move is as likely as another."""
    rng = random.Random(seed)
    yield state
    while not state.is_over:
        if moves := ttf.legal_moves(state):
            kind = type(rng.choice([moves[0], moves[0], moves[-1]]))
            state = ttf.apply(state, rng.choice([move for move in moves if type(move) is kind]))
        else:
            state = ttf.advance(state, seed=seed)
        yield state


def finished(rules=None, seed=0):
    *_, last = random_states(ttf.new_game(rules or Rules()), seed)
    return last


def tour(seeds=(1, 2)):
    """Return states in every phase, under every house rule, the same on every run."""
    return [
        state
        for rules in HOUSE_RULES
        for seed in seeds
        for state in random_states(ttf.new_game(rules), seed)
    ]


def hosted_tour():
    """Return states of games that use every host action under every house rule, on every run alike.

    Each game has a tallied round, a resignation and an extension. Branches from it stop the game,
    and resign twice, in each of its phases.
    """
    found = []
    for number, rules in enumerate(HOUSE_RULES):
        leaver = [*Seat][number % 3]
        state = ttf.new_game(attrs.evolve(rules, rounds=2))
        found.append(state := ttf.apply(state, ttf.Tally(each(4, 4, 2))))
        found += (played := [*random_states(ttf.apply(state, ttf.Resign(leaver)), number)])
        found.append(state := ttf.apply(played[-1], ttf.Extend(2)))
        paid = state.debts[:1] if rules.pulling is ttf.PullRule.DEBTOR_CHOOSES else ()
        found += random_states(ttf.apply(state, ttf.Tally(each(1, 3, 6), paid_in_tricks=paid)), 1)
        found.append(ttf.replay(found[-1], [ttf.Extend(), ttf.Tally(each(3, 3, 4))]))
        in_each_phase = {type(one.phase): one for one in played[:-5]}
        for one in in_each_phase.values():
            found += ttf.apply(one, ttf.Stop()), ttf.apply(one, ttf.Resign(leaver.next))
        first_round = [*random_states(ttf.new_game(rules), number)][6]
        found += ttf.apply(first_round, ttf.Stop()), ttf.apply(first_round, ttf.Resign(leaver))
    return found


def play_out(state):
    """Play the first legal card until the round ends."""
    while state.turn:
        state = ttf.apply(state, ttf.legal_moves(state)[0])
    return state


def after_sweeps(rules, rounds):
    """Return a game in which A has won every trick, and every debt so far was paid in tricks."""
    sheet, debts, dealer = [], (), A
    for _ in range(rounds):
        contracts = ttf.contracts_for(dealer, rules=rules)
        for owed in debts:
            contracts = ttf.settle_in_tricks(contracts, owed)
        sheet.append(ttf.score_round(dealer, each(10, 0, 0), contracts=contracts, rules=rules))
        debts, dealer = ttf.debts_after(sheet[-1], rules=rules), dealer.next
    return ttf.resume(rules, sheet)
