"""The search restates some laws for speed. These tests hold it to the engine."""

import itertools
from random import Random

import pytest
from support import HOUSE_RULES, A, B, C, card, dealt, do, random_states, second_round

import threetwofive as ttf
from threetwofive import DECK, Rules, Seat, Sevens, Suit, analysis, bots
from threetwofive._laws.tricks import ranking_for
from threetwofive._model.cardsets import card_set, single
from threetwofive._model.seats import order_from
from threetwofive.bots._guessing import likely_hands, odds_on_the_left
from threetwofive.bots._playouts import Opening, playout_for

CHOICES = {
    "trump_call": ttf.TrumpCall,
    "pulling": ttf.PullRule,
    "give_back": ttf.GiveBackRule,
    "sevens": Sevens,
    "pull_order": ttf.PullOrder,
    "contracts": ttf.ContractRule,
}
# One creditor and two debtors, and then two creditors who are owed different amounts.
SHEETS = [(5, 3, 2), (4, 1, 5), (5, 1, 4)]


def first_lead_by_the_engine(state, move, picks):
    """After `move`, everyone pays in cards, pulls in order, and takes the usual advice."""
    picks, chosen = iter(picks), move.debtor if isinstance(move, ttf.Pull) else None
    state = ttf.apply(state, move)
    while not isinstance(phase := state.phase, ttf.phases.Playing):
        if isinstance(phase, ttf.phases.Drawing):
            action = ttf.Draw(state.hand_of(phase.debtor)[next(picks)])
        elif isinstance(phase, ttf.phases.Pulling):
            debtors = [debt.debtor for debt in state.debts if debt.creditor is phase.creditor]
            action = ttf.Pull(phase.creditor, chosen if chosen in debtors else debtors[0])
        else:
            action = bots.HeuristicBot()(ttf.view_for(state, state.turn))
        state = ttf.apply(state, action)
    return [card_set(state.hand_of(seat)) for seat in Seat], state.trump


@pytest.mark.slow
@pytest.mark.parametrize(("call", "pulling"), list(itertools.product(ttf.TrumpCall, ttf.PullRule)))
def test_the_lookahead_reaches_the_first_lead_as_the_engine_does(call, pulling):
    rng = Random(f"{call} {pulling}")
    for tricks, give_back in itertools.product(SHEETS, ttf.GiveBackRule):
        rules = {name: rng.choice(list(values)) for name, values in CHOICES.items()}
        rules |= {"trump_call": call, "pulling": pulling, "give_back": give_back}
        start = ttf.advance(second_round(tricks, None, **rules), seed=rng.getrandbits(32))
        as_dealt = start.history[0].hands
        for state in random_states(start, rng.getrandbits(32)):
            if isinstance(state.phase, ttf.phases.Playing):
                break
            held = {seat: state.hand_of(seat) for seat in Seat}
            hands = [card_set(held[s] if len(held[s]) > 5 else as_dealt[s]) for s in Seat]
            for move in ttf.legal_moves(state):
                if isinstance(move, ttf.Pull) and move.position:
                    continue
                picks = [rng.randrange(10) for _ in range(8)]
                opening = Opening(ttf.view_for(state, move.seat), move)
                reached = opening.at_first_lead(hands, picks, as_dealt[move.seat][5:])
                assert reached == first_lead_by_the_engine(state, move, picks), (rules, move)


def tricks_by_the_engine(state, seat, playout, eager):
    """Play the playout's rules of thumb, with the engine deciding what is legal and what wins."""

    def bits(move):
        return playout.recode(single(move.card))

    def wins(*plays):
        return ttf.trick_winner(plays, state.trump, rules=state.rules) is plays[-1].seat

    while not state.is_over:
        moves, table = ttf.legal_moves(state), state.current_trick
        hands = [state.hand_of(holder) for holder in order_from(state.turn)]
        own, second, third = (playout.recode(card_set(hand)) for hand in hands)
        if not table:
            lead = playout.eager_lead if eager and state.turn is not seat else playout.careful_lead
            chosen = lead(own, second, third)
        else:
            suit = ranking_for(state.trump, state.rules.sevens).followers[single(table[0].card)]
            over = [move for move in moves if wins(*table, move)]
            threats = [
                ttf.Play(state.turn.next, one) for one in hands[1] + hands[2] if single(one) & suit
            ]
            sure = [
                m for m in over if len(table) == 1 and not any(wins(*table, m, t) for t in threats)
            ]
            chosen = max(map(bits, sure or over or moves))
            if not over and not single(moves[0].card) & suit:
                on_table = playout.recode(card_set(play.card for play in table))
                chosen = playout.discard(own, second | third | on_table)
        [move] = [move for move in moves if bits(move) == chosen]
        state = ttf.apply(state, move)
    return state.tricks_won[seat]


@pytest.mark.parametrize(("sevens", "trump"), list(itertools.product(Sevens, Suit)))
def test_playouts_follow_and_win_tricks_as_the_engine_does(sevens, trump):
    playout = playout_for(ranking_for(trump, sevens))
    for seed in range(9):
        state = do(
            ttf.advance(ttf.new_game(Rules(sevens=sevens, rounds=1)), seed=seed), f"B trump {trump}"
        )
        for _ in range(seed):
            state = ttf.apply(state, ttf.legal_moves(state)[-1])
        table, eager = state.current_trick, seed % 2 == 1
        order = order_from(table[0].seat if table else state.turn)
        held = [[*state.hand_of(s), *(p.card for p in table if p.seat is s)] for s in order]
        hands = [playout.recode(card_set(hand)) for hand in held]
        down = [playout.recode(single(play.card)) for play in table]
        for place, seat in enumerate(order):
            more = playout.tricks(hands, down, place, eager=eager)
            assert state.tricks_won[seat] + more == tricks_by_the_engine(
                state, seat, playout, eager
            )


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_guesses_keep_every_known_card_and_void(rules):
    for state in list(random_states(ttf.new_game(rules), 4))[:150]:
        if seat := state.turn:
            view = ttf.view_for(state, seat)
            known = analysis.knowledge(view)
            gone = card_set(set(DECK) - {*known.unseen, *view.hand})
            for hands in likely_hands(view, seat, 3, Random(0)):
                assert sum(hands) == card_set(DECK)
                for holder, hand in zip(Seat, hands, strict=True):
                    assert not card_set(known.must_hold[holder]) & ~hand
                    if len(view.hand) > 5 or view.trump:
                        assert (hand & ~gone).bit_count() == view.hand_sizes[holder]
                        assert not hand & ~gone & ~card_set(known.may_hold[holder])


def test_a_seat_that_does_not_win_the_trick_seldom_could_have():
    view = ttf.view_for(do(dealt(), "B trump S", "B play 10H", "C play 7H"), A)
    guesses = list(likely_hands(view, A, 400, Random(0)))
    with_c = sum(bool(hands[2] & single(card("QH"))) for hands in guesses)
    assert 20 < with_c < 130


def test_the_leader_is_guessed_to_be_long_in_trumps():
    def trumps_with_b(trump):
        view = ttf.view_for(do(dealt(), f"B trump {trump}", "B play 10D"), C)
        spades = card_set(one for one in DECK if one.suit is Suit.SPADES)
        return sum(
            (hands[1] & spades).bit_count() for hands in likely_hands(view, C, 200, Random(0))
        )

    assert trumps_with_b("S") > trumps_with_b("C") + 150


@pytest.mark.parametrize(
    ("plays", "seat", "unlikely_on_the_left", "unlikely_on_the_right"),
    [
        # A low lead denies the side suits' top cards.
        ("B play 10D", C, "", "AH AD AC"),
        # A loser denies lower cards and winners.
        ("B play 10D, C play 9D", B, "AD KD QD JD 8D", ""),
        # A winner from the last seat denies a cheaper one.
        ("B play JD, C play 8D, A play AD", C, "KD QD", "AH AD AC"),
    ],
)
def test_a_choice_casts_doubt_on_the_cards_passed_over(
    plays, seat, unlikely_on_the_left, unlikely_on_the_right
):
    view = ttf.view_for(do(dealt(), "B trump S", *plays.split(", ")), seat)
    odds = odds_on_the_left(view, seat)
    assert " ".join(str(one) for one in DECK if odds[single(one)] < 1) == unlikely_on_the_left
    assert " ".join(str(one) for one in DECK if odds[single(one)] > 1) == unlikely_on_the_right
