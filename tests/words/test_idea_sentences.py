"""The sentence for each idea is true of the real hands wherever advice gives it.

Each check is keyed by its English sentence, so rewording a sentence means checking it again.
"""

from collections import Counter
from itertools import permutations

import pytest
from support import A, card, tour

import threetwofive as ttf
from threetwofive import Rank, Suit, analysis, bots
from threetwofive.analysis import Idea
from threetwofive.analysis._ideas import ideas
from threetwofive.words import Narrator


class Position:
    """A move, seen with all hands open. Suits are as they play: a high seven is a trump."""

    def __init__(self, state, move):
        self.state, self.move, self.card = state, move, getattr(move, "card", None)
        self.hand, self.legal = state.hand_of(move.seat), ttf.legal_moves(state)
        self.rivals = [state.hand_of(seat) for seat in (move.seat.next, move.seat.next.next)]
        self.out = [card for hand in self.rivals for card in hand]
        self.table = [play.card for play in state.current_trick]
        self.kept = [card for card in self.hand if card != self.card]
        self.choices = [move.card for move in self.legal if hasattr(move, "card")]
        self.has_high_sevens = state.rules.sevens is not ttf.Sevens.LOW

    def is_trump(self, card):
        return card.suit is self.state.trump or (self.has_high_sevens and card.rank is Rank.SEVEN)

    def suited(self, cards, like=None):
        like = like or self.card
        if self.is_trump(like):
            return self.trumps(cards)
        return [card for card in cards if card.suit is like.suit and not self.is_trump(card)]

    def trumps(self, cards):
        return [*filter(self.is_trump, cards)]

    def power(self, card):
        if self.has_high_sevens and card.rank is Rank.SEVEN:
            top = Suit.SPADES if self.state.rules.sevens is ttf.Sevens.SPADE_HIGH else Suit.HEARTS
            return 21 if card.suit is top else 20
        return card.rank.value

    def higher(self, cards, than=None):
        than = than or self.card
        return [card for card in self.suited(cards, than) if self.power(card) > self.power(than)]

    def beats(self, card, other):
        return bool(self.higher([card], other)) or (self.is_trump(card) > self.is_trump(other))

    def is_winning(self, card=None):
        return all(
            self.beats(card or self.card, other)
            for other in self.table
            if self.is_trump(other) or self.suited([other], self.table[0])
        )

    def is_sure(self):
        after = ttf.apply(self.state, self.move)
        ends = (
            [ttf.apply(after, m) for m in ttf.legal_moves(after)]
            if after.current_trick
            else [after]
        )
        return all(end.last_trick.winner is self.move.seat for end in ends)

    def cheaper(self):
        return [c for c in self.suited(self.choices) if self.power(c) < self.power(self.card)]

    def trumps_with(self, suit):
        sevens = [c for c in self.hand if self.has_high_sevens and c.rank is Rank.SEVEN]
        return len({*sevens, *(card for card in self.hand if card.suit is suit)})

    def gives_most_trumps(self):
        return self.trumps_with(self.move.suit) == max(map(self.trumps_with, Suit))

    def longest_side_suit(self):
        return max(len(self.suited(self.hand, c)) for c in self.hand if not self.is_trump(c))

    def ends_the_debt(self):
        if isinstance(self.move, ttf.Settle):
            return self.state.phase.debt not in ttf.apply(self.state, self.move).debts
        return all(d.creditor is not self.move.seat for d in ttf.apply(self.state, self.move).debts)


TRUE_IF = {
    "It is the only move allowed.": lambda p: p.legal == (p.move,),
    "No other suit gives this hand more trumps.": Position.gives_most_trumps,
    "Another suit gives more trumps, but this one has high cards.": lambda p: (
        not p.gives_most_trumps()
        and sum(c.suit is p.move.suit and c.rank >= Rank.JACK for c in p.hand) > 1
    ),
    "No suit in this hand has more than two cards.": lambda p: (
        max(Counter(card.suit for card in p.hand).values()) <= 2
    ),
    "It gives no points away.": lambda p: ttf.apply(p.state, p.move).contracts == p.state.contracts,
    "No more cards are pulled for this debt.": Position.ends_the_debt,
    "It takes a card from the player who names trump.": lambda p: p.move.debtor is p.state.leader,
    "The cards are face down, so one is as good as another.": lambda p: isinstance(
        p.move, ttf.Pull
    ),
    "It returns the card just pulled, and leaves the hand as it was.": lambda p: (
        ttf.Draw(p.card) == p.state.history[-1]
    ),
    "All the cards that may be played here are equally strong.": lambda p: all(
        p.suited([card]) and p.higher(p.out + p.table, card) == p.higher(p.out + p.table)
        for card in p.choices
    ),
    "No opponent has a higher trump, and it draws their trumps out.": lambda p: (
        p.is_trump(p.card) and not p.table and p.trumps(p.out) and not p.higher(p.out)
    ),
    "It spends one trump to drive out higher ones, and keeps another.": lambda p: (
        p.is_trump(p.card) and p.higher(p.out) and p.trumps(p.kept)
    ),
    "An opponent cannot follow suit, and would need a trump to win.": lambda p: (
        not p.table and not p.is_trump(p.card) and not all(map(p.suited, p.rivals))
    ),
    "No opponent has a higher card of this suit.": lambda p: not p.higher(p.out),
    "The hand cannot follow suit, so a trump can take the trick.": lambda p: (
        not p.suited(p.hand, p.table[0]) and p.is_trump(p.card) and p.is_winning()
    ),
    "It beats the trump on the table with a higher one.": lambda p: (
        p.trumps(p.table) and p.is_winning()
    ),
    # A lower card may happen to win against these hands. It is sure to only for the last player.
    "It is the lowest card that is sure to win the trick.": lambda p: (
        p.is_sure() and not (len(p.table) == 2 and any(map(p.is_winning, p.cheaper())))
    ),
    "It beats the lead, and no opponent has a higher card of this suit.": lambda p: (
        p.beats(p.card, p.table[0]) and not p.higher(p.out)
    ),
    "It beats the lead, so the last player needs a better card to win.": lambda p: (
        len(p.table) == 1 and p.is_winning()
    ),
    "It lets this trick go, and saves a higher card for later.": lambda p: (
        not p.is_winning() and p.higher(p.kept)
    ),
    "It lets this trick go, and saves the trumps for later.": lambda p: (
        not p.suited(p.table[:1]) and not p.is_trump(p.card) and p.trumps(p.kept)
    ),
    "After it the hand cannot follow this suit, and so can trump it.": lambda p: (
        not p.suited(p.kept) and p.trumps(p.kept)
    ),
    "It may drive out a higher card, so that another of this suit can win.": lambda p: (
        p.higher(p.out) and any(len(p.higher(p.out, card)) <= 1 for card in p.suited(p.kept))
    ),
    "Apart from trumps, no suit in the hand is longer than this one.": lambda p: (
        len(p.suited(p.hand)) == p.longest_side_suit()
    ),
    "It may give up the lead, since an opponent can beat it.": lambda p: (
        not p.table and p.higher(p.out)
    ),
    "It shortens a suit that is not the longest, to trump it sooner.": lambda p: (
        len(p.suited(p.hand)) < p.longest_side_suit() and p.trumps(p.kept)
    ),
    "It gives up a card, and no cheaper one of this suit could go instead.": lambda p: (
        not p.cheaper() and not (p.table and p.suited(p.table[:1]) and p.is_winning())
    ),
    "No simple rule decides this move.": lambda p: True,
}


def sentences_checked(states):
    """Check the advice on every legal move, and count how often each sentence was said."""
    said = Counter()
    for state in states:
        # `advise` would spend most of its time on the points, which do not matter here.
        for move, idea in ideas(ttf.view_for(state, state.turn)).items():
            told = Narrator().advice(analysis.Advice(move=move, points=0, idea=idea))
            (sentence,) = (text for text in TRUE_IF if f". {text} " in told)
            assert TRUE_IF[sentence](Position(state, move)), (sentence, move, state)
            said[sentence] += 1
    return said


def test_every_idea_has_a_check():
    assert len(TRUE_IF) == len(analysis.Idea)


def test_the_sentences_are_true_in_a_few_games():
    assert len(sentences_checked([s for s in tour(seeds=[1]) if s.turn][::7])) > 15


@pytest.mark.slow
def test_every_sentence_is_said_in_many_games_and_is_always_true():
    assert sentences_checked(s for s in tour(seeds=range(6)) if s.turn).keys() == TRUE_IF.keys()


def reason_for(best, played):
    """Return what a review says after "Why was ... better?", given two moves with their ideas."""
    best, played = (
        analysis.Advice(move=move, points=0, idea=idea) for move, idea in (best, played)
    )
    remark = analysis.Remark(revision=1, played=played, best=best, cost=1, hindsight=None)
    return Narrator().remark(remark).partition("? ")[2]


@pytest.mark.parametrize(
    ("best", "played", "idea", "reason"),
    [
        ("9H", "KH", Idea.RUFF, "It is the lower card, and keeps K♥ for later."),
        ("KH", "9H", Idea.RUFF, "It is higher than 9♥, and so is harder to beat."),
        ("7H", "KH", Idea.RUFF, ""),
        ("KH", "7H", Idea.RUFF, ""),
        ("KH", "AS", Idea.CASH_WINNER, ""),
        ("8C", "JD", Idea.KEEP_HIGH_CARDS, "It is the lower card, and keeps J♦ for later."),
        ("JD", "8C", Idea.KEEP_HIGH_CARDS, ""),
    ],
)
def test_two_cards_with_one_idea_are_told_apart_or_get_no_reason(best, played, idea, reason):
    assert reason_for(*((ttf.Play(A, card(name)), idea) for name in (best, played))) == reason


# The first is about the hand and not the move. The others are about what the seat can be sure of,
# so with all hands open they may happen to be true of another card as well.
BEYOND_THE_CHECKS = Idea.NO_LONG_SUIT, Idea.FORCE_RUFF, Idea.WIN_CHEAPLY


@pytest.mark.parametrize("step", [7, pytest.param(1, marks=pytest.mark.slow)])
def test_the_reason_for_a_better_move_is_never_true_of_the_played_one(step):
    said = Counter()
    for state in [state for state in tour(seeds=range(3)) if state.turn][::step]:
        view = ttf.view_for(state, state.turn)
        points = bots.hint(view, samples=2)
        for best, played in permutations(ideas(view).items(), 2):
            if points[best[0]] <= points[played[0]] or not (reason := reason_for(best, played)):
                continue
            better, worse = Position(state, best[0]), Position(state, played[0])
            if reason.startswith("It is the lower card"):
                assert better.power(better.card) < worse.power(worse.card)
            elif reason.startswith("It is higher than"):
                assert better.higher([better.card], worse.card)
                assert isinstance(better.move, ttf.Play)
                assert better.is_winning()
                assert len(better.table) < 2
            elif best[1] in BEYOND_THE_CHECKS:
                assert best[1] is not played[1]
            elif type(better.move) is type(worse.move):
                assert not TRUE_IF[reason](worse), (reason, played, state)
            said[reason.partition(",")[0].partition(" than")[0]] += 1
    assert {"It is the lower card", "It is higher"} < said.keys()
