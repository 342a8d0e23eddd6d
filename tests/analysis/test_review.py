import json
import pickle
from functools import partial
from statistics import mean

import attrs
import pytest
from support import (
    HOUSE_RULES,
    A,
    B,
    C,
    dealt,
    do,
    finished,
    play_out,
    random_states,
    second_round,
    tour,
)

import threetwofive as ttf
from threetwofive import Rules, Seat, Suit, analysis, arena, bots, solver, wire
from threetwofive._json.reading import TOLERANT
from threetwofive._model.advice import LEAST_MISTAKE
from threetwofive.analysis import Advice, Idea, Remark, _review

GAME = finished(Rules(), 1)
slow = partial(pytest.param, marks=pytest.mark.slow)


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(_review, "REVIEW_SAMPLES", 8)


def test_advice_has_the_order_and_the_points_of_a_hint():
    for state in [state for state in tour((1,)) if state.turn][::9]:
        view = ttf.view_for(state, state.turn)
        advice = analysis.advise(view, seed=3, samples=4)
        hints = bots.hint(view, seed=3, samples=4)
        assert [(one.move, one.points) for one in advice] == list(hints.items())
    assert {one.move: one.points for one in analysis.advise(view)} == bots.hint(view)


def test_advice_is_only_for_the_seat_to_move():
    with pytest.raises(ValueError, match="A has no move to make"):
        analysis.advise(ttf.view_for(dealt(), A))


@pytest.mark.usefixtures("hasty")
@pytest.mark.parametrize("rules", [HOUSE_RULES[3], *(slow(rules) for rules in HOUSE_RULES)])
def test_there_is_a_remark_for_each_real_choice(rules):
    game = finished(rules, 2)
    remarks = {remark.revision: remark for remark in analysis.review(game, C)}
    assert list(remarks) == sorted(remarks)
    for revision, action in enumerate(game.history):
        before = ttf.rewind(game, revision)
        moves = ttf.legal_moves(before)
        is_one_fan = len(moves) == 10 and isinstance(moves[0], ttf.Pull)
        is_lost = any(analysis.can_claim(ttf.view_for(before, other)) for other in (A, B))
        has_choice = before.turn is C and len(moves) > 1 and not is_one_fan and not is_lost
        assert (revision in remarks) == has_choice
        if remark := remarks.get(revision):
            advice = analysis.advise(ttf.view_for(before, C), samples=8)
            assert remark.played.move == action
            assert remark.view == ttf.view_for(before, C)
            assert {remark.played, remark.best} <= set(advice)
            if not analysis.can_claim(ttf.view_for(before, C)):
                assert remark.best.points == max(one.points for one in advice)
            assert remark.cost == remark.best.points - remark.played.points
            assert (remark.best == remark.played) == (remark.cost == 0)
            assert (remark.hindsight is None) != isinstance(action, ttf.Play)


@pytest.mark.usefixtures("hasty")
def test_hindsight_is_the_fall_in_sure_tricks():
    game = finished(Rules(rounds=1), 4)
    plays = [one for seat in Seat for one in analysis.review(game, seat, since=8)]
    for remark in plays:
        before, after = (ttf.rewind(game, remark.revision + step) for step in (0, 1))
        fall = solver.guaranteed(before, before.turn) - solver.guaranteed(after, before.turn)
        assert remark.hindsight == fall
    assert any(remark.hindsight for remark in plays)


@pytest.mark.usefixtures("hasty")
def test_the_round_under_way_is_left_out_and_rounds_add_up_to_the_whole():
    states = [ttf.rewind(GAME, revision) for revision in range(GAME.revision + 1)]
    ends = [next(one for one in states if len(one.results) == n) for n in range(4)]
    by_round = [analysis.review(ends[n + 1], B, since=ends[n].revision) for n in range(3)]
    whole = analysis.review(GAME, B)
    assert all(by_round)
    assert sum(by_round, ()) == whole
    assert [analysis.review(GAME, B, round_number=n) for n in (1, 2, 3)] == by_round
    assert analysis.review(states[ends[2].revision - 1], B, round_number=2) == ()
    assert analysis.review(GAME, B, round_number=3, since=whole[-2].revision) == whole[-2:]
    assert analysis.review(states[ends[1].revision - 1], B) == ()
    assert analysis.review(states[ends[2].revision - 1], B) == by_round[0]
    assert analysis.review(GAME, B, since=whole[-2].revision) == whole[-2:]
    assert analysis.review(GAME, B, since=whole[-2].revision + 1) == whole[-1:]


@pytest.mark.usefixtures("hasty")
def test_moves_that_are_not_to_be_judged_are_neither_analysed_nor_counted():
    wanted, calls = analysis.review(GAME, B, round_number=1)[1::2], []
    remarks = _review.review_where(
        GAME,
        B,
        {remark.revision for remark in wanted}.__contains__,
        seed=0,
        progress=lambda *counts: calls.append(counts),
        since=0,
        round_number=None,
    )
    assert remarks == wanted
    assert calls == [(done + 1, len(wanted)) for done in range(len(wanted))] != []


@pytest.mark.usefixtures("hasty")
def test_a_remarks_view_survives_a_pickle_and_stays_out_of_its_json_and_its_repr():
    remark = analysis.review(GAME, B, round_number=3)[-1]
    assert pickle.loads(pickle.dumps(remark)).view == attrs.evolve(remark).view == remark.view
    assert "view" not in repr(remark).lower()
    assert len(json.dumps(wire.to_json(remark))) < 300
    read = TOLERANT.read(Remark, wire.to_json(remark))
    assert read == remark
    with pytest.raises(AttributeError, match="no view: one read from JSON"):
        _ = read.view


@pytest.mark.usefixtures("hasty")
def test_a_resumed_game_is_reviewed_from_where_it_resumed():
    game = play_out(do(second_round((2, 5, 3), rounds=2), "C trump S"))
    assert analysis.review(game, C)[0].revision == 1
    assert analysis.review(ttf.resume(game.rules, game.results), C) == ()


@pytest.mark.slow
@pytest.mark.usefixtures("hasty")
def test_bad_luck_changes_hindsight_and_never_the_cost():
    hindsights, verdicts = set(), set()
    lead = do(ttf.advance(ttf.new_game(Rules(rounds=1)), seed=7), "B trump S", "B play KC")
    view = ttf.view_for(ttf.rewind(lead, 2), B)
    for seed in range(8):
        twin = play_out(ttf.apply(ttf.sample_state(view, seed=seed), lead.history[-1]))
        remark = analysis.review(twin, B, since=2)[0]
        hindsights.add(remark.hindsight)
        verdicts.add((remark.cost, remark.best))
    assert len(hindsights) > 1
    assert len(verdicts) == 1


@pytest.mark.slow
def test_a_blunder_is_a_mistake_and_the_best_move_is_not():
    start = ttf.advance(ttf.new_game(Rules(rounds=1)), seed=7)
    for suit, is_mistake in [(Suit.DIAMONDS, True), (Suit.SPADES, False)]:
        remark = analysis.review(play_out(ttf.apply(start, ttf.NameTrump(B, suit))), B)[0]
        assert (remark.best.move.suit, remark.is_mistake) == (Suit.SPADES, is_mistake)


def before_claim(seed, revision):
    players = dict.fromkeys(Seat, bots.HeuristicBot())
    return ttf.rewind(arena.play(players, rules=Rules(rounds=1), seed=seed), revision)


@pytest.mark.parametrize(("seed", "revision"), [(32, 17), (111, 15), (145, 20)])
def test_nobody_is_blamed_for_the_cards_that_a_claim_played(seed, revision):
    end = analysis.claim(before_claim(seed, revision), B)
    assert [analysis.review(end, seat, since=revision) for seat in (A, C)] == [(), ()]
    assert {remark.cost for remark in analysis.review(end, B, since=revision)} == {0}


def test_a_claimers_line_is_best_however_the_playouts_rate_it(monkeypatch):
    def backwards(view, **options):
        """Rate the moves so that the one with the highest card is always the worst."""
        return {move: float(place) for place, move in enumerate(ttf.legal_moves(view))}

    monkeypatch.setattr(_review, "hint", backwards)
    remarks = analysis.review(analysis.claim(before_claim(32, 17), B), B, since=17)
    assert len(remarks) > 1
    assert all(remark.best == remark.played and not remark.cost for remark in remarks)


def test_throwing_a_claim_away_is_still_a_mistake():
    deal = "deal 9S 8S 7S JH AD KD QD JD 10D 9D / AS KS QS AH KH QH AC KC QC JC"
    state = do(dealt(deal + " / JS 10S 10H 9H 8H 7H 8D 10C 9C 8C", rounds=1), "B trump C")
    state = do(state, "B play AS", "C play 10S", "A play 7S", "B play KS", "C play JS", "A play 8S")
    assert analysis.can_claim(ttf.view_for(state, B))
    remark = analysis.review(play_out(do(state, "B play QS")), B, since=state.revision)[0]
    assert (remark.is_mistake, remark.best.move.card.suit) == (True, Suit.CLUBS)


@pytest.mark.usefixtures("hasty")
def test_only_rounds_played_to_their_end_are_reviewed_in_a_hosted_game():
    first = play_out(do(dealt(rounds=1), "B trump S"))
    tallied = ttf.replay(first, [ttf.Extend(3), ttf.Tally({A: 3, B: 2, C: 5})])
    third = play_out(ttf.advance(tallied, seed=1))
    fourth = ttf.rewind(finished_from(third), third.revision + 25)
    remarks = analysis.review(third, A)
    assert {remark.view.round_number for remark in remarks} == {1, 3}
    assert analysis.review(ttf.apply(fourth, ttf.Stop()), A) == remarks


def finished_from(state):
    *_, last = random_states(state, 0)
    return last


@pytest.mark.usefixtures("hasty")
def test_a_seat_is_not_reviewed_on_moves_made_after_it_resigned():
    end = play_out(ttf.apply(do(dealt(), "B trump S"), ttf.Resign(B)))
    assert [remark.revision for remark in analysis.review(end, B)] == [1]
    assert analysis.review(end, A)


@pytest.mark.slow
def test_a_random_player_loses_more_than_a_sensible_one(monkeypatch):
    monkeypatch.setattr(_review, "REVIEW_SAMPLES", 24)

    def cost(bot, seed):
        state = ttf.advance(ttf.new_game(Rules(rounds=1)), seed=seed)
        while state.turn:
            player = bot if state.turn is B else bots.HeuristicBot()
            state = ttf.apply(state, player(ttf.view_for(state, state.turn)))
        return sum(remark.cost for remark in analysis.review(state, B))

    players = bots.RandomBot(seed=0), bots.HeuristicBot()
    careless, sensible = (mean(cost(bot, seed) for seed in range(6)) for bot in players)
    assert careless > 2 * sensible


@pytest.mark.usefixtures("hasty")
def test_progress_counts_the_remarks_and_the_seed_decides_them():
    calls, review = [], partial(analysis.review, GAME, A, since=GAME.revision - 20)
    remarks = review(seed=1, progress=lambda *counts: calls.append(counts))
    assert calls == [(done + 1, len(remarks)) for done in range(len(remarks))]
    assert review(seed=1) == remarks != review(seed=2)
    assert len({review(seed=None) for _ in range(5)}) > 1
    view = ttf.view_for(ttf.rewind(GAME, 2), ttf.rewind(GAME, 2).turn)
    assert len({analysis.advise(view, seed=None, samples=5) for _ in range(4)}) > 1
    assert {pickle.loads(pickle.dumps(remarks))} == {remarks}


@pytest.mark.parametrize(
    ("arguments", "error", "text"),
    [
        ({"seat": None}, TypeError, "seat must be a Seat"),
        ({"seed": -1}, ValueError, "seed must be"),
        ({"progress": 1}, TypeError, "progress must be callable"),
        ({"since": 1}, ValueError, "since must be at most 0"),
        ({"since": -1}, ValueError, "since must be at least 0"),
        ({"round_number": 0}, ValueError, "round_number must be at least 1"),
        ({"round_number": 2}, ValueError, "round_number must be at most 1"),
        ({"round_number": "1"}, TypeError, "round_number must be"),
    ],
)
def test_bad_arguments_are_named_even_with_nothing_to_review(arguments, error, text):
    with pytest.raises(error, match=text):
        analysis.review(ttf.new_game(), **{"seat": A} | arguments)


ADVICE = Advice(move=ttf.Waive(A), points=3, idea=Idea.KEEP_HAND)
REMARK = Remark(revision=1, played=ADVICE, best=ADVICE, cost=0, hindsight=None)


def test_a_mistake_starts_at_the_threshold():
    assert attrs.evolve(REMARK, cost=LEAST_MISTAKE).is_mistake
    assert not attrs.evolve(REMARK, cost=LEAST_MISTAKE - 0.001, hindsight=3).is_mistake


@pytest.mark.parametrize(
    ("value", "field", "bad", "error"),
    [
        (ADVICE, "move", "A waive", TypeError),
        (ADVICE, "points", True, TypeError),
        (ADVICE, "points", float("nan"), ValueError),
        (ADVICE, "idea", "ruff", TypeError),
        (REMARK, "cost", -0.5, ValueError),
        (REMARK, "hindsight", 11, ValueError),
        (REMARK, "view", GAME, TypeError),
    ],
)
def test_a_bad_field_is_named(value, field, bad, error):
    with pytest.raises(error, match=f"^{field} must be"):
        attrs.evolve(value, **{field: bad})
