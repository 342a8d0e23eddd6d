"""A rule that is stated only in `leadable_set` reaches the solver, claims and the bots."""

import random

import pytest
from support import A, B, C, card, cards, dealt, do, each

import threetwofive as ttf
from threetwofive import DECK, Play, Seat, Suit, analysis, bots
from threetwofive._laws.tricks import leadable_set, ranking_for
from threetwofive._model.cardsets import card_set
from threetwofive.bots._playouts import playout_for
from threetwofive.solver import Ending, guaranteed, solve

# B has four top trumps and six side winners. C has two spades, and the other three trumps.
WINNERS = (
    "deal 9S 8S 7S JH 10H AD KD QD JD 10D / AS KS QS AH KH QH AC KC QC JC"
    " / JS 10S 9H 8H 7H 9D 8D 10C 9C 8C"
)


def no_trump_first(hand, ranking):
    return hand & ~ranking.trumps or hand if hand.bit_count() == 10 else hand


def trumps_last(hand, ranking):
    return hand & ~ranking.trumps or hand


@pytest.fixture
def enact(monkeypatch):
    """Replace the body of the law, which changes it for every module that has imported it."""
    return lambda law: monkeypatch.setattr(leadable_set, "__code__", law.__code__)


def minimax(ending, seat):
    totals = [minimax(ending.after(play), seat) for play in ending.legal_moves]
    return (max if ending.turn is seat else min)(totals, default=ending.tricks_won[seat])


def test_the_solver_obeys_a_rule_for_the_first_lead(enact):
    deal = "deal JS 10S 9S 8S 7S JH 10H 9H 8H 7H / AS KS QS AH KH QH AC KC QC JC"
    state = dealt(deal + " / AD KD QD JD 10D 9D 8D 10C 9C 8C")
    assert guaranteed(do(state, "B trump C"), B) == 10
    enact(no_trump_first)
    state = do(state, "B trump C")
    assert guaranteed(state, B) == max(solve(state).values()) == 9
    assert list(solve(state)) == list(ttf.legal_moves(state))


def test_the_solver_obeys_a_rule_for_every_lead(enact):
    decks = [random.Random(seed).sample(DECK[:16], 9) for seed in range(12)]
    endings = [Ending(each(d[:3], d[3:6], d[6:]), trump=Suit.SPADES, leader=A) for d in decks]
    unrestricted = [guaranteed(ending, seat) for ending in endings for seat in Seat]
    enact(trumps_last)
    expected = [minimax(ending, seat) for ending in endings for seat in Seat]
    assert [guaranteed(ending, seat) for ending in endings for seat in Seat] == expected
    assert expected != unrestricted
    for ending in endings:
        assert solve(ending) == {p: minimax(ending.after(p), A) for p in ending.legal_moves}


def test_an_ending_cannot_start_from_a_forbidden_lead(enact):
    enact(trumps_last)
    hands = each(cards("AH"), cards("KS KH"), cards("QS QH"))
    with pytest.raises(ValueError, match="A played AS, but may not lead it"):
        Ending(hands, trump=Suit.SPADES, leader=A, trick=[Play(A, card("AS"))])


def test_a_claim_obeys_it(enact):
    enact(no_trump_first)
    # B may not draw trumps first, and any side card might be ruffed.
    assert not analysis.can_claim(ttf.view_for(do(dealt(WINNERS), "B trump C"), B))
    deal = "deal KS QS JS 10S 9S 8S 7S AH KH QH / AS AD KD AC KC QC JC 10C 9C 8C"
    state = do(dealt(deal + " / JH 10H 9H 8H 7H QD JD 10D 9D 8D"), "B trump C")
    end = analysis.claim(state, B)
    assert end.history[state.revision] == Play(B, card("AS"))
    assert end.results[0].tricks_won == {A: 0, B: 10, C: 0}


def test_the_bots_and_their_playouts_obey_it(enact):
    enact(trumps_last)
    state = do(dealt(WINNERS), "B trump C")
    view = ttf.view_for(state, B)
    for bot in [bots.RandomBot(), bots.HeuristicBot(), bots.SearchBot(), bots.level("easy")]:
        assert bot(view).card.suit is not Suit.CLUBS
    playout = playout_for(ranking_for(Suit.CLUBS, state.rules.sevens))
    hands = [playout.recode(card_set(state.hand_of(seat))) for seat in (B, C, A)]
    # B cannot draw trumps, so C ruffs a spade.
    assert playout.tricks(hands, (), 0, eager=False) < 10
