"""The stand-alone laws, against plain restatements of the rules."""

from itertools import groupby, pairwise, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import A, B, C, card, cards, debt, each

import threetwofive as ttf
from threetwofive import DECK, GiveBackRule, Play, Rank, Rules, Seat, Sevens, Suit, testing
from threetwofive._laws.tricks import always_trumps
from threetwofive._model.cardsets import cards_in

SPLITS = [(a, b, 10 - a - b) for a in range(11) for b in range(11 - a)]


def plays_as(one, trump, sevens):
    """Return the suit that a card plays as, and its height in it."""
    if one.rank is Rank.SEVEN and sevens is not Sevens.LOW:
        return trump, 16 if sevens.name[0] == one.suit.value else 15
    return one.suit, one.rank.value


@pytest.mark.parametrize(
    ("dealer", "contracts"), [(A, (2, 5, 3)), (B, (3, 2, 5)), (C, (5, 3, 2))], ids=str
)
def test_dealer_needs_two_and_leader_five(dealer, contracts):
    assert ttf.contracts_for(dealer) == each(*contracts)


@pytest.mark.parametrize("sevens", Sevens)
@pytest.mark.slow
def test_all_97440_tricks_have_the_right_winner(sevens):
    rules, checked = Rules(sevens=sevens), 0
    plays = {seat: [Play(seat, one) for one in DECK] for seat in Seat}
    for trump in Suit:
        faces = [plays_as(one, trump, sevens) for one in DECK]
        for a, b, c in permutations(range(30), 3):
            power = [(s is trump, s is faces[a][0], n) for s, n in (faces[a], faces[b], faces[c])]
            winner = ttf.trick_winner([plays[A][a], plays[B][b], plays[C][c]], trump, rules=rules)
            assert winner is (A, B, C)[power.index(max(power))]
            checked += 1
    assert checked == 97_440


def test_an_unfinished_trick_has_a_winner_so_far():
    plays = [Play(C, card("9H")), Play(A, card("KH"))]
    assert [ttf.trick_winner(plays[:n], Suit.CLUBS) for n in (1, 2)] == [C, A]


@given(st.permutations(DECK), st.integers(0, 10), st.sampled_from(Suit), testing.rules())
def test_a_seat_must_follow_suit_if_it_can(deck, count, trump, rules):
    led, hand = deck[-1], deck[:count]
    suit = plays_as(led, trump, rules.sevens)[0]
    following = [one for one in hand if plays_as(one, trump, rules.sevens)[0] is suit]
    assert ttf.playable(hand, led, trump, rules=rules) == tuple(sorted(following or hand))
    assert ttf.playable(iter(hand), None, trump, rules=rules) == tuple(sorted(hand))


def test_there_is_no_duty_to_trump_or_to_beat():
    assert ttf.playable(cards("AS 8D"), card("KH"), Suit.SPADES) == cards("AS 8D")
    assert ttf.playable(cards("AH 8H AS"), card("KH"), Suit.SPADES) == cards("AH 8H")


@pytest.mark.parametrize("dealer", Seat)
def test_all_66_splits_give_the_right_debts(dealer):
    assert len(SPLITS) == 66
    for split in SPLITS:
        result = ttf.score_round(dealer, each(*split))
        assert result.points == each(*split)
        left = {seat: result.tricks_won[seat] - result.contracts[seat] for seat in Seat}
        expected = []
        for creditor in (dealer.next.next, dealer, dealer.next):
            for debtor in (creditor.next, creditor.next.next):
                count = 0
                while left[creditor] > 0 > left[debtor]:
                    left[creditor] -= 1
                    left[debtor] += 1
                    count += 1
                expected += [debt(creditor, debtor, count)] if count else []
        assert set(left.values()) == {0}
        assert ttf.debts_after(result) == tuple(expected)
        assert ttf.debts_after(result, rules=Rules(pulling=ttf.PullRule.NONE)) == ()


@pytest.mark.parametrize("rule", GiveBackRule)
@given(deck=st.permutations(DECK))
def test_what_may_go_back(rule, deck):
    hand, drawn = deck[:11], deck[0]
    expected = {
        GiveBackRule.ANY: hand,
        GiveBackRule.ANY_BUT_DRAWN: hand[1:],
        GiveBackRule.KEEP_TWO: [c for c in hand[1:] if sum(d.suit is c.suit for d in hand) >= 3],
        GiveBackRule.KEEP_ONE: [c for c in hand[1:] if sum(d.suit is c.suit for d in hand) >= 2],
    }[rule]
    assert ttf.returnable(hand, drawn, rules=Rules(give_back=rule)) == tuple(sorted(expected))
    assert len(expected) >= 4


@pytest.mark.parametrize(
    ("scoring", "points"),
    [(ttf.Scoring.TRICKS, (7, 1, 2)), (ttf.Scoring.OVER_CONTRACT, (5, -4, -1))],
)
def test_tricks_paid_change_hands_in_the_score(scoring, points):
    contracts = ttf.settle_in_tricks(ttf.contracts_for(A), debt(A, B, 3))
    result = ttf.score_round(A, each(4, 4, 2), contracts=contracts, rules=Rules(scoring=scoring))
    assert (result.contracts, result.points) == (each(-1, 8, 3), each(*points))


@pytest.mark.parametrize("sevens", ttf.Sevens)
def test_only_high_sevens_are_trumps_whatever_is_named(sevens):
    expected = [] if sevens is ttf.Sevens.LOW else ["7S", "7H"]
    assert [*map(str, cards_in(always_trumps(Rules(sevens=sevens))))] == expected


@pytest.mark.parametrize("sevens", ttf.Sevens)
@pytest.mark.parametrize("trump", Suit)
def test_in_a_sorted_hand_trumps_come_first_and_each_card_beats_the_next_of_its_suit(trump, sevens):
    rules = Rules(sevens=sevens)
    order = ttf.sort_hand(reversed(ttf.DECK), trump, rules=rules)
    suit_of = {c: trump if sevens.value != "low" and c.rank.value == 7 else c.suit for c in order}
    assert sorted(order) == list(ttf.DECK)
    groups = [suit for suit, _ in groupby(order, suit_of.get)]
    assert groups == [trump, *(suit for suit in Suit if suit is not trump)]
    for high, low in pairwise(order):
        plays = [ttf.Play(A, low), ttf.Play(B, high)]
        assert suit_of[high] is not suit_of[low] or ttf.trick_winner(plays, trump, rules=rules) is B


def test_before_trump_is_named_a_sorted_hand_is_in_deck_order_after_any_high_sevens():
    hand = cards("9C 7H AH 7S 8S")
    assert ttf.sort_hand(hand, None) == cards("8S 7S AH 7H 9C")
    high = Rules(sevens=ttf.Sevens.HEART_HIGH)
    assert ttf.sort_hand(hand, None, rules=high) == cards("7H 7S 8S AH 9C")
    with pytest.raises(ValueError, match="9C appears twice in cards"):
        ttf.sort_hand(hand + hand, None)
