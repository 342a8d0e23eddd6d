"""Each idea is true where it is given. The oracle restates `Idea`'s docstring on plain cards."""

import random
from collections import Counter, defaultdict
from functools import cache
from itertools import takewhile

import pytest
from support import HOUSE_RULES, dealt, do, random_states, second_round

import threetwofive as ttf
from threetwofive import DECK, Rank, Seat, Sevens, Suit, analysis, bots
from threetwofive.analysis import Idea
from threetwofive.analysis._ideas import ideas


class Choice:
    def __init__(self, view, known, move, will_be_pulled):
        self.will_be_pulled = will_be_pulled
        self.view, self.known, self.move = view, known, move
        self.moves, self.hand = ttf.legal_moves(view), view.hand
        self.card = getattr(move, "card", None)
        self.legal = [one.card for one in self.moves] if self.card else []
        self.table = [play.card for play in view.current_trick]
        gone = [play.card for trick in view.completed_tricks for play in trick.plays]
        self.out = set(DECK) - {*gone, *self.table, *self.hand}
        self.kept = [one for one in self.hand if one != self.card]
        self.gives, self.plays = isinstance(move, ttf.GiveBack), isinstance(move, ttf.Play)
        self.leads = self.plays and not self.table
        self.follows = bool(self.table) and self.suit(self.card) == self.suit(self.table[0])
        self.is_void = bool(self.table) and not self.like(self.table[0], self.hand)

    def is_high_seven(self, card):
        return card.rank is Rank.SEVEN and self.view.rules.sevens is not Sevens.LOW

    def suit(self, card):
        return "trump" if self.is_high_seven(card) or card.suit is self.view.trump else card.suit

    def height(self, card):
        first = Suit.SPADES if self.view.rules.sevens is Sevens.SPADE_HIGH else Suit.HEARTS
        return 20 + (card.suit is first) if self.is_high_seven(card) else card.rank.value

    def like(self, card, cards):
        return [one for one in cards if self.suit(one) == self.suit(card)]

    def over(self, card, cards):
        return [one for one in self.like(card, cards) if self.height(one) > self.height(card)]

    def trumps(self, cards):
        return [one for one in cards if self.suit(one) == "trump"]

    def wins(self, card):
        plays = [*self.view.current_trick, ttf.Play(self.view.seat, card)]
        return ttf.trick_winner(plays, self.view.trump, rules=self.view.rules) is self.view.seat

    def is_sure(self, card):
        later = self.view.seat.next
        may, must = self.known.may_hold[later], self.known.must_hold[later]
        cannot_ruff = self.trumps([card]) or self.like(card, must) or not self.trumps(may)
        return self.wins(card) and (
            len(self.table) == 2 or (cannot_ruff and not self.over(card, may))
        )

    side = property(lambda c: not c.trumps([c.card]))
    top = property(lambda c: not c.over(c.card, c.out))
    lowest = property(lambda c: c.card == min(c.like(c.card, c.legal), key=c.height))
    low = property(lambda c: c.lowest and c.height(c.card) <= Rank.JACK.value)
    length = property(lambda c: len(c.like(c.card, c.hand)))
    could_win = property(lambda c: any(map(c.wins, c.legal)))
    ruffs = property(lambda c: c.is_void and not c.side and c.wins(c.card))
    covers = property(lambda c: c.follows and len(c.table) == 1 and c.wins(c.card))

    @property
    def longest(self):
        return max(len(self.like(one, self.hand)) for one in self.legal if not self.trumps([one]))

    @property
    def faces_a_ruff(self):
        theirs = [self.known.may_hold[seat] for seat in Seat if seat is not self.view.seat]
        return any(self.trumps(may) and not self.like(self.card, may) for may in theirs)

    def printed(self, suit):
        return [one for one in self.hand if one.suit is suit]

    def as_trumps(self, suit):
        return sum(one.suit is suit or self.is_high_seven(one) for one in self.hand)

    def are_equal(self):
        low, *_, high = sorted(map(self.height, self.legal))
        others = self.like(self.card, [*self.out, *self.table])
        is_split = any(low < self.height(one) < high for one in others)
        return self.like(self.card, self.legal) == self.legal and not is_split


def does(c, kind):
    return isinstance(c.move, kind)


TRUTHS = {
    Idea.ONLY_MOVE: lambda c: c.moves == (c.move,),
    Idea.LONGEST_SUIT: lambda c: (
        does(c, ttf.NameTrump) and c.as_trumps(c.move.suit) == max(map(c.as_trumps, Suit))
    ),
    Idea.STRONG_SUIT: lambda c: (
        does(c, ttf.NameTrump) and sum(str(one)[0] in "AKQ" for one in c.printed(c.move.suit)) >= 2
    ),
    Idea.NO_LONG_SUIT: lambda c: (
        does(c, ttf.DeclineTrump) and all(len(c.printed(suit)) <= 2 for suit in Suit)
    ),
    Idea.KEEP_POINTS: lambda c: does(c, ttf.Settle) and not c.move.in_tricks,
    Idea.KEEP_HAND: lambda c: (
        does(c, ttf.Waive) or (does(c, ttf.Settle) and c.move.in_tricks and not c.will_be_pulled)
    ),
    Idea.PULL_FROM_LEADER: lambda c: does(c, ttf.Pull) and c.move.debtor is c.view.dealer.next,
    Idea.BLIND_PULL: lambda c: does(c, ttf.Pull),
    Idea.RETURN_DRAWN: lambda c: c.gives and c.card == c.view.drawn,
    Idea.EQUAL_CARDS: lambda c: c.plays and c.are_equal(),
    Idea.DRAW_TRUMPS: lambda c: c.leads and not c.side and c.top and c.trumps(c.out),
    Idea.FORCE_OUT_TRUMPS: lambda c: c.leads and not c.side and not c.top and c.trumps(c.kept),
    Idea.FORCE_RUFF: lambda c: c.leads and c.side and c.faces_a_ruff,
    Idea.CASH_WINNER: lambda c: c.leads and c.top and not c.faces_a_ruff,
    Idea.RUFF: lambda c: c.ruffs and not c.trumps(c.table),
    Idea.OVERRUFF: lambda c: c.ruffs and c.trumps(c.table),
    Idea.WIN_CHEAPLY: lambda c: (
        c.follows and c.card == min(filter(c.is_sure, c.legal), key=c.height, default=None)
    ),
    Idea.PLAY_TOP_CARD: lambda c: c.covers and c.top,
    Idea.FORCE_HIGH_CARD: lambda c: c.covers and not c.top,
    Idea.DUCK: lambda c: c.follows and c.lowest and not c.wins(c.card) and c.could_win,
    Idea.SAVE_TRUMPS: lambda c: c.is_void and c.side and c.lowest and c.could_win,
    Idea.MAKE_VOID: lambda c: (
        (c.leads or c.is_void or c.gives)
        and c.view.trump
        and c.side
        and c.length == 1
        and c.trumps(c.kept)
        and not c.top
    ),
    Idea.SET_UP_WINNER: lambda c: (
        c.leads
        and c.side
        and not c.top
        and any(len(c.over(one, c.out)) == 1 for one in c.like(c.card, c.kept))
    ),
    Idea.LEAD_LONG_SUIT: lambda c: c.leads and c.side and not c.top and 2 <= c.length == c.longest,
    Idea.LEAD_LOW: lambda c: c.leads and c.low and not c.top,
    Idea.SHORTEN_SUIT: lambda c: (
        c.gives
        and c.view.trump
        and c.side
        and c.lowest
        and c.length < c.longest
        and c.trumps(c.kept)
    ),
    Idea.KEEP_HIGH_CARDS: lambda c: (
        ((c.gives and c.side) or (c.table and not c.wins(c.card)))
        and c.low
        and any(one.rank.value > c.card.rank.value for one in c.kept)
    ),
    Idea.OTHER: lambda c: True,
}


@cache
def choices_by_idea():
    found = defaultdict(list)
    for rules in HOUSE_RULES:
        for seed in range(2):
            for state in random_states(ttf.new_game(rules), seed):
                if state.turn:
                    view = ttf.view_for(state, state.turn)
                    known = analysis.knowledge(view)
                    since_deal = takewhile(
                        lambda one: type(one) is not ttf.Deal, state.history[::-1]
                    )
                    is_pulled = ttf.Settle(state.turn, in_tricks=False) in since_deal
                    for move, idea in ideas(view).items():
                        found[idea].append(Choice(view, known, move, is_pulled))
    return found


@pytest.mark.parametrize("idea", Idea)
def test_an_idea_is_true_where_it_is_given_and_no_earlier_one_is(idea):
    choices = choices_by_idea()[idea]
    assert len(choices) >= 3
    for choice in choices:
        assert next(one for one in Idea if TRUTHS[one](choice)) is idea


def test_playing_under_a_ruff_that_one_could_beat_saves_no_trumps():
    deal = "deal AS 8S AH KH AD KD QD JD 10D 9D / KS QS AC KC QC JC 10C 9C 8C 8D"
    state = dealt(deal + " / JS 10S 9S 7S QH JH 10H 9H 8H 7H")
    view = ttf.view_for(do(state, "B trump S", "B play AC", "C play 9S"), Seat.A)
    given = {str(one.move.card): one.idea for one in analysis.advise(view, samples=1)}
    assert given["AS"] is Idea.OVERRUFF
    assert given["9D"] is Idea.SAVE_TRUMPS
    assert given["8S"] is Idea.KEEP_HIGH_CARDS


def ideas_at(state):
    advice = analysis.advise(ttf.view_for(state, state.turn), samples=1)
    return {str(one.move).split()[-1]: one.idea for one in advice}


def test_a_debtor_who_has_agreed_to_be_pulled_from_does_not_keep_the_hand():
    state = second_round((4, 2, 4), pulling=ttf.PullRule.DEBTOR_CHOOSES)
    assert ideas_at(state) == {"cards": Idea.KEEP_POINTS, "tricks": Idea.KEEP_HAND}
    assert ideas_at(do(state, "B settle tricks"))["tricks"] is Idea.KEEP_HAND
    assert ideas_at(do(state, "B settle cards"))["tricks"] is Idea.OTHER


def test_a_king_or_a_high_seven_is_not_a_low_card():
    deal = "deal AS QS JS 10S 9S 8S 7S AH KH QH / {} AD KD QD JD 10D AC KC QC JC"
    deal += " / JH 10H 9H 8H {} 9D 8D 10C 9C 8C"
    for lone, other, sevens in [("KS", "7H", Sevens.LOW), ("7H", "KS", Sevens.SPADE_HIGH)]:
        state = do(dealt(deal.format(lone, other), sevens=sevens), "B trump S")
        assert ideas_at(state)[lone] is Idea.OTHER
    assert ideas_at(do(dealt(deal.format("7H", "KS")), "B trump H"))["7H"] is Idea.LEAD_LOW


@pytest.mark.slow
def test_nine_in_ten_best_moves_have_a_specific_idea():
    rng, given = random.Random(0), Counter()
    for seed, rules in enumerate(HOUSE_RULES):
        state = ttf.new_game(rules)
        while not (state := ttf.advance(state, seed=seed)).is_over:
            view = ttf.view_for(state, state.turn)
            best = analysis.advise(view, samples=16)[0]
            given[best.idea] += best.idea is not Idea.ONLY_MOVE
            state = ttf.apply(state, rng.choice([best.move, bots.HeuristicBot()(view)]))
    assert given[Idea.OTHER] < given.total() / 10


def test_a_seat_that_cannot_overruff_makes_a_void():
    deal = (
        "deal 8S 7S AD KD QD JD 10D 9D 8D KC / AH KH QH JH 10H 9H 8H 7H AC QC"
        " / AS KS QS JS 10S 9S JC 10C 9C 8C"
    )
    view = ttf.view_for(do(dealt(deal), "B trump S", "B play QH", "C play 9S"), ttf.Seat.A)
    given = {str(advice.move): advice.idea for advice in analysis.advise(view, samples=1)}
    assert given["A play KC"] is Idea.MAKE_VOID


def test_giving_back_the_last_card_of_a_side_suit_makes_a_void():
    deal = (
        "deal AS KS QS AH KH AD KD QD JD 8C / JS 10S QH JH 10H AC 10D QC JC 10C"
        " / 9S 8S 7S 9H 8H 7H 9D 8D 9C KC"
    )
    rules = {"trump_call": ttf.TrumpCall.FIRST_FIVE, "give_back": ttf.GiveBackRule.ANY_BUT_DRAWN}
    state = do(second_round((3, 4, 3), deal, **rules), "C trump S", "A pull B", "draw JS")
    advice = analysis.advise(ttf.view_for(state, Seat.A), samples=1)
    assert [str(one.move) for one in advice if one.idea is Idea.MAKE_VOID] == ["A give 8C"]
