import copy
import pickle
import random
import tracemalloc
from itertools import pairwise

import attrs
import pytest
from support import (
    DEAL,
    A,
    B,
    C,
    after_sweeps,
    card,
    dealt,
    debt,
    do,
    each,
    finished,
    play_out,
    random_states,
    second_round,
    tour,
)

import threetwofive as ttf
from threetwofive import PullRule, Reason, Rules, Sevens, Suit, phases
from threetwofive.notation import parse_action

NAMING = dealt()
PLAYING = do(NAMING, "B trump S", "B play QH")
PULLING = second_round((3, 4, 3))
DRAWING = do(PULLING, "A pull B 2")
GIVING = do(DRAWING, "draw JS")
SETTLING = second_round((3, 4, 3), pulling=PullRule.DEBTOR_CHOOSES)
FIRST = ttf.score_round(A, each(4, 4, 2))


@pytest.mark.parametrize(
    ("state", "action", "reason", "sentence"),
    [
        (finished(), "A play AS", "game_over", "A cannot play now: the game is over."),
        (
            ttf.new_game(),
            "B trump S",
            "wrong_phase",
            "B cannot name trump now: the cards are yet to be dealt (call advance).",
        ),
        (
            DRAWING,
            "A give AS",
            "wrong_phase",
            "A cannot give back now: the pulled card is yet to be drawn (call advance).",
        ),
        (NAMING, DEAL, "wrong_phase", "No card can be dealt now: B is to name trump."),
        (PULLING, "draw JS", "wrong_phase", "No card can be drawn now: A is to pull."),
        (SETTLING, "A pull B 0", "wrong_phase", "A cannot pull now: B is to settle a debt."),
        (GIVING, "A waive", "wrong_phase", "A cannot waive now: A is to give a card back."),
        (PLAYING, "C settle cards", "wrong_phase", "C cannot settle now: C is to play a card."),
        (PLAYING, "A play 9H", "not_your_turn", "A cannot play: it is C's turn."),
        (NAMING, "A decline", "not_your_turn", "A cannot decline: it is B's turn."),
        (
            NAMING,
            "B decline",
            "not_in_rules",
            "B cannot decline: in this game trump must be named.",
        ),
        (PULLING, "A waive", "not_in_rules", "A cannot waive: in this game every pull is taken."),
        (PULLING, "A pull C 0", "not_owed", "A cannot pull from C, who owes A nothing."),
        (DRAWING, "draw AS", "card_not_held", "That card cannot be drawn: B does not hold it."),
        (PLAYING, "C play AS", "card_not_held", "C cannot play A♠: C does not hold it."),
        (GIVING, "A give 7S", "card_not_held", "A cannot give back 7♠: A does not hold it."),
        (
            PLAYING,
            "C play 9C",
            "must_follow_suit",
            "C cannot play 9♣: hearts were led, and C must follow suit.",
        ),
        (
            do(second_round((2, 5, 3), sevens=Sevens.HEART_HIGH), "C trump D", "C play 7S"),
            "A play AS",
            "must_follow_suit",
            "A cannot play A♠: trumps were led, and A must follow suit.",
        ),
        (
            do(dealt(sevens=Sevens.HEART_HIGH), "B trump D", "B play QH"),
            "C play 7H",
            "must_follow_suit",
            "C cannot play 7♥, which is a trump: hearts were led, and C must follow suit.",
        ),
        (GIVING, "A give JS", "just_drawn", "A cannot give back J♠: it is the card just drawn."),
        (
            GIVING,
            "A give KH",
            "suit_too_short",
            "A cannot give back K♥: two hearts must stay behind.",
        ),
    ],
)
def test_a_refusal_gives_its_reason_and_a_sentence(state, action, reason, sentence):
    action = parse_action(action)
    with pytest.raises(ttf.IllegalActionError) as caught:
        ttf.apply(state, action)
    error = caught.value
    assert (error.reason.value, str(error), error.action, error.index) == (
        reason,
        sentence,
        action,
        None,
    )
    assert repr(error) == f"IllegalActionError({sentence!r})"


def test_a_stale_revision_comes_before_any_other_reason():
    move = ttf.Play(A, card("AS"))
    with pytest.raises(
        ttf.IllegalActionError, match=r"^That was meant for another moment"
    ) as caught:
        ttf.apply(finished(), move, revision=3)
    assert (caught.value.reason, caught.value.action) == (Reason.STALE_REVISION, move)


def test_replay_says_which_action_was_refused():
    with pytest.raises(ttf.IllegalActionError) as caught:
        do(NAMING, "B trump S", "B play JS", "B play 10S")
    assert (caught.value.index, caught.value.__notes__) == (2, ["This is actions[2]."])


def test_legal_moves_keep_their_order():
    def listed(state):
        return [str(move)[2:] for move in ttf.legal_moves(state)]

    assert listed(SETTLING) == ["settle cards", "settle tricks"]
    assert listed(second_round((0, 10, 0), pulling=PullRule.OPTIONAL)) == [
        *(f"pull {debtor} {position}" for debtor in "CA" for position in range(10)),
        "waive",
    ]
    assert listed(GIVING) == ["give AS", "give KS", "give QS", "give AD", "give KD", "give QD"]
    assert listed(dealt(trump_call=ttf.TrumpCall.FIRST_FIVE_OR_SEVENTH)) == [
        *(f"trump {suit}" for suit in "SHDC"),
        "decline",
    ]
    assert listed(PLAYING) == ["play 9H", "play 8H", "play 7H"]


def test_a_pull_under_way_still_counts_and_moves_one_card():
    assert (DRAWING.phase, DRAWING.turn) == (phases.Drawing(A, B, 2), None)
    assert DRAWING.debts == GIVING.debts == (debt(A, B, 1),)
    assert [len(GIVING.hand_of(seat)) for seat in (A, B, C)] == [11, 9, 10]


def test_between_rounds_the_state_describes_the_next():
    state = play_out(PLAYING)
    assert (state.round_number, state.trump, state.turn, state.winners) == (2, None, None, ())
    assert (state.completed_tricks, state.current_trick, state.hand_of(A)) == ((), (), ())
    assert state.tricks_won == each(0, 0, 0)
    assert state.debts == ttf.debts_after(state.results[0]) != ()
    assert state.last_trick.plays == state.history[-3:]
    assert ttf.advance(state).last_trick == state.last_trick


def test_at_the_end_the_state_describes_the_last_round():
    state = finished()
    assert (state.round_number, state.dealer, len(state.completed_tricks)) == (3, C, 10)
    assert (state.tricks_won, state.hand_of(A)) == (state.results[-1].tricks_won, ())
    assert sum(state.scores.values()) == 30
    resumed = ttf.resume(state.rules, state.results)
    for name in ("round_number", "dealer", "contracts", "tricks_won", "scores", "winners", "phase"):
        assert getattr(resumed, name) == getattr(state, name)
    assert (resumed.trump, resumed.last_trick, resumed.revision) == (None, None, 0)
    assert second_round((10, 0, 0), None, rounds=2).debts != ()
    sheet = [FIRST, ttf.score_round(B, each(3, 3, 4))]
    assert ttf.resume(Rules(rounds=2), sheet).debts == ()


@pytest.mark.parametrize("tricks_paid", [(), (0,), (1,), (0, 1)])
def test_resume_takes_any_way_of_settling(tricks_paid):
    rules, contracts = Rules(pulling=PullRule.DEBTOR_CHOOSES, rounds=2), ttf.contracts_for(B)
    for index in tricks_paid:
        contracts = ttf.settle_in_tricks(contracts, ttf.debts_after(FIRST)[index])
    second = ttf.score_round(B, each(3, 3, 4), contracts=contracts)
    state = ttf.resume(rules, iter([FIRST, second]))
    assert (state.results, state.contracts) == ((FIRST, second), contracts)


@pytest.mark.parametrize(
    ("rules", "sheet", "cause"),
    [
        (Rules(), [], "^results must hold at least one round"),
        (Rules(), [FIRST, FIRST], "^round 2 must be dealt by B, not A$"),
        (Rules(), [attrs.evolve(FIRST, points=each(9, 9, 9))], "^round 1 must have the points"),
        (Rules(scoring=ttf.Scoring.OVER_CONTRACT), [FIRST], "must have the points {Seat.A: 2,"),
        (
            Rules(),
            [FIRST, ttf.score_round(B, each(3, 3, 4), contracts=each(2, 3, 5))],
            "^round 2 must have the contracts {Seat.A: 3, Seat.B: 2, Seat.C: 5}, not",
        ),
        (
            Rules(pulling=PullRule.DEBTOR_CHOOSES),
            [FIRST, ttf.score_round(B, each(3, 3, 4), contracts=each(1, 4, 5))],
            "must have the contracts {.*} or {",
        ),
        (Rules(rounds=1), [FIRST, ttf.score_round(B, each(3, 3, 4))], "2 comes after the end"),
        (Rules(target=4), [FIRST, ttf.score_round(B, each(3, 3, 4))], "2 comes after the end"),
    ],
)
def test_resume_refuses_a_sheet_that_no_game_could_produce(rules, sheet, cause):
    with pytest.raises(ValueError, match=cause):
        ttf.resume(rules, sheet)


def test_states_are_equal_by_start_and_history():
    assert do(NAMING, "B trump S", "B play QH") == PLAYING
    starts = [ttf.new_game(), ttf.new_game(dealer=B), ttf.new_game(Rules(rounds=2))]
    starts += [second_round(tricks, None) for tricks in [(2, 5, 3), (3, 4, 3)]]
    # The last two differ only in their past: the hands and the phase are the same.
    others = [do(GIVING, "A give AS"), do(PULLING, "A pull B 3", "draw JS", "A give AS")]
    states = [*starts, *(do(start, DEAL) for start in starts), *others, "a string"]
    assert all((a == b) == (a is b) for a in states for b in states)


def test_different_states_hash_apart():
    states = [ttf.rewind(finished(), revision) for revision in range(40)]
    assert len(set(map(hash, states))) == 40


@pytest.mark.parametrize("state", [SETTLING, ttf.new_game(Rules(rounds=5), dealer=C)])
def test_a_pickle_keeps_how_the_game_started(state):
    assert pickle.loads(pickle.dumps(state)) == state


def test_repr_names_no_card():
    assert repr(GIVING) == "<State: round 2, revision 3, GivingBack, A to move>"
    assert repr(DRAWING) == "<State: round 2, revision 2, Drawing>"


@pytest.mark.slow
def test_a_thousand_round_game_compares_hashes_pickles_and_copies():
    state = finished(Rules(rounds=1000))
    twin = pickle.loads(pickle.dumps(state))
    assert twin is not state
    assert twin == state == copy.deepcopy(state)
    assert hash(twin) == hash(state)
    assert sum(state.scores.values()) == 10_000


@pytest.mark.parametrize("sevens", Sevens)
def test_card_play_keeps_the_laws(sevens):
    rules = Rules(sevens=sevens, rounds=8)
    for old, new in pairwise(random_states(ttf.new_game(rules), 5)):
        if not isinstance(old.phase, phases.Playing):
            continue
        [play], table, hand = new.history[-1:], old.current_trick, old.hand_of(old.turn)
        allowed = ttf.playable(hand, table[0].card if table else None, old.trump, rules=rules)
        assert ttf.legal_moves(old) == tuple(ttf.Play(old.turn, one) for one in allowed)
        for seat in ttf.Seat:
            assert set(new.hand_of(seat)) == set(old.hand_of(seat)) - {play.card}
        if len(table) == 2:
            winner = ttf.trick_winner([*table, play], old.trump, rules=rules)
            assert new.last_trick == ttf.Trick([*table, play], winner)
            assert new.turn is (winner if hand[1:] else None)


def test_a_position_needs_no_history():
    for state in tour(seeds=[1]):
        fields = {name: getattr(state, name) for name in attrs.fields_dict(ttf.State)}
        orphan = object.__new__(ttf.State)
        for name, value in (fields | {"_previous": None, "_action": None}).items():
            object.__setattr__(orphan, name, value)
        for seat in ttf.Seat:
            assert ttf.view_for(orphan, seat) == ttf.view_for(state, seat)


def test_memory_grows_in_step_with_exchanges():
    def bytes_a_revision(rounds):
        state = after_sweeps(Rules(pulling=PullRule.DEBTOR_CHOOSES, rounds=999), rounds)
        tracemalloc.start()
        while not state.trump:
            moves = ttf.legal_moves(state)
            state = ttf.apply(state, moves[0]) if moves else ttf.advance(state, seed=1)
        allocated, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert len(ttf.view_for(state, A).exchanges) > 6 * rounds
        return allocated / state.revision

    assert bytes_a_revision(150) < 1.3 * bytes_a_revision(15)


@pytest.mark.parametrize(
    ("state", "action", "facts"),
    [
        (PLAYING, "C play 9C", (Suit.HEARTS, False, False, 0)),
        (
            do(dealt(sevens=Sevens.HEART_HIGH), "B trump D", "B play QH"),
            "C play 7H",
            (Suit.HEARTS, False, True, 0),
        ),
        (
            do(dealt(sevens=Sevens.HEART_HIGH), "B trump D", "B play QH"),
            "C play 9D",
            (Suit.HEARTS, False, False, 0),
        ),
        (
            do(second_round((2, 5, 3), sevens=Sevens.HEART_HIGH), "C trump D", "C play 7S"),
            "A play AS",
            (Suit.DIAMONDS, True, False, 0),
        ),
        (PLAYING, "C play AS", (None, False, False, 0)),
        (GIVING, "A give KH", (Suit.HEARTS, False, False, 2)),
    ],
)
def test_a_refusal_holds_its_facts_even_through_a_pickle(state, action, facts):
    error = ttf.why_illegal(state, parse_action(action))
    copied = pickle.loads(pickle.dumps(error))
    found = copied._refusal
    assert (found.suit, found.trumps_led, found.counts_as_trump, found.must_stay) == facts
    assert (found.phase, found.turn, str(copied)) == (state.phase, state.turn, str(error))


def test_a_refusal_lists_the_high_sevens_that_must_follow_a_trump_lead():
    def sevens(*actions):
        *before, last = actions
        state = do(dealt(sevens=Sevens.SPADE_HIGH), *before)
        return ttf.why_illegal(state, parse_action(last))._refusal.high_sevens

    assert sevens("B trump S", "B play JS", "C play 9D") == (ttf.Card.parse("7H"),)
    assert sevens("B trump S", "B play JD", "C play 9C") == ()


def tallied(number, **rules):
    """Return a game whose score sheet differs for each number below 625, but ends alike."""
    digits = [number // 5**place % 5 for place in range(4)]
    tallies = [ttf.Tally({A: won, B: 5, C: 5 - won}) for won in [*digits, 0]]
    return ttf.replay(ttf.new_game(Rules(**rules)), tallies)


def played_out(number):
    state, rng = do(dealt(), "B trump S"), random.Random(number)
    while state.turn:
        state = ttf.apply(state, rng.choice(ttf.legal_moves(state)))
    return state


@pytest.mark.parametrize(
    "make",
    [
        lambda number: tallied(number, rounds=5),
        lambda number: tallied(number, rounds=6),
        lambda number: ttf.advance(tallied(number, rounds=6), seed=1),
        lambda number: ttf.apply(tallied(number, rounds=6), ttf.Stop()),
        lambda number: ttf.apply(ttf.advance(ttf.new_game(), seed=number), ttf.Stop()),
        played_out,
    ],
)
def test_different_games_hash_differently_even_when_nobody_holds_a_card(make):
    assert len({hash(make(number)) for number in range(200)}) == 200
