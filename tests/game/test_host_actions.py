"""What the host may do: resign a seat, stop, extend and tally."""

import pickle

import attrs
import pytest
from support import (
    HOUSE_RULES,
    A,
    B,
    C,
    dealt,
    debt,
    do,
    each,
    finished,
    hosted_tour,
    random_states,
    second_round,
    tour,
)

import threetwofive as ttf
from threetwofive import Extend, PullRule, Reason, Resign, Rules, Seat, Stop, Tally, events, phases
from threetwofive._laws.scoring import was_cut_short

TALLY = Tally(each(4, 4, 2))
NEW = ttf.new_game()
OVER = ttf.apply(ttf.new_game(Rules(rounds=1)), TALLY)
CHOOSING = ttf.apply(ttf.new_game(Rules(pulling=PullRule.DEBTOR_CHOOSES)), TALLY)
UNDER_WAY = [state for state in tour(seeds=[1]) if not state.is_over]


def latest(state):
    return ttf.events_for(state, None, since=state.revision - 1)


def views(state, *ignored):
    found = [attrs.asdict(ttf.view_for(state, seat), recurse=False) for seat in [*Seat, None]]
    return [{name: view[name] for name in view.keys() - {"revision", *ignored}} for view in found]


def paying(*debts):
    return Tally(each(3, 3, 4), paid_in_tricks=debts)


def test_a_resignation_changes_nothing_else_in_any_phase():
    for state in UNDER_WAY:
        left = ttf.apply(state, Resign(B))
        assert (left.resigned, left.revision) == ((B,), state.revision + 1)
        assert views(left, "resigned") == views(state, "resigned")
        assert ttf.legal_moves(left) == ttf.legal_moves(state)
        assert latest(left) == (events.Resigned(revision=left.revision, seat=B),)


def test_a_resigned_seat_scores_and_can_reach_the_target_but_cannot_win():
    state = ttf.replay(ttf.new_game(Rules(target=6)), [Resign(A), Tally(each(6, 1, 3))])
    assert (state.is_over, state.scores, state.winners) == (True, each(6, 1, 3), (C,))
    assert ttf.replay(NEW, [Resign(A), TALLY, Stop()]).winners == (B,)


def test_a_second_resignation_stops_the_game():
    state = ttf.replay(NEW, [TALLY, Resign(B), Resign(A)])
    assert (state.resigned, state.winners) == ((A, B), (C,))
    assert latest(state) == (
        events.Resigned(revision=3, seat=A),
        events.GameEnded(revision=3, winners=[C], scores=each(4, 4, 2)),
    )


def test_a_stopped_game_looks_like_its_score_sheet_resumed():
    for state in UNDER_WAY:
        stopped = ttf.apply(state, Stop())
        if state.results:
            sheet = ttf.resume(attrs.evolve(state.rules, rounds=len(state.results)), state.results)
            assert views(stopped, "rules") == views(sheet, "rules")
        else:
            unlike = "phase", "is_over", "winners"
            assert views(stopped, *unlike) == views(ttf.rewind(state, 0), *unlike)
            assert stopped.winners == latest(stopped)[-1].winners == ()
        assert stopped.rules == state.rules
        assert [type(event) for event in latest(stopped)] == [events.Stopped, events.GameEnded]


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_an_extended_game_goes_on_as_if_it_had_always_been_longer(rules):
    short, long = (attrs.evolve(rules, rounds=rounds, target=None) for rounds in (2, 4))
    ended = finished(short)
    state = ttf.apply(ended, Extend(2))
    assert views(state) == views(ttf.replay(ttf.new_game(long), ended.history))
    assert latest(state) == (events.Extended(revision=state.revision, rounds=2, debts=state.debts),)
    assert len([*random_states(state, 1)][-1].results) == 4


def test_extending_drops_the_target_and_keeps_a_resignation():
    ended = ttf.replay(ttf.new_game(Rules(target=4)), [Resign(C), TALLY])
    state = ttf.apply(ended, Extend())
    assert (state.rules, state.resigned, state.winners) == (Rules(rounds=2), (C,), ())
    assert (state.dealer, state.leader, state.debts) == (B, C, (debt(A, B, 1), debt(A, C, 1)))
    assert ttf.rewind(state, 2).rules == ended.rules


def test_a_resumed_game_that_is_over_can_be_extended_to_a_thousand_rounds():
    assert ttf.apply(ttf.resume(OVER.rules, OVER.results), Extend(999)).rules.rounds == 1000


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_tallies_score_a_game_as_its_cards_did(rules):
    played, state, told = finished(rules), ttf.new_game(rules), []
    deal = 0
    for event in ttf.events_for(played, None):
        if isinstance(event, events.Settled | events.RoundEnded | events.GameEnded):
            told.append(event)
        if isinstance(event, events.RoundEnded):
            settled = [e for e in told if isinstance(e, events.Settled) and e.revision > deal]
            paid = [e.debt for e in settled if e.in_tricks]
            state = ttf.apply(state, Tally(event.result.tricks_won, paid_in_tricks=paid[::-1]))
        if isinstance(event, events.Dealt):
            deal = event.revision
    assert (state.results, state.winners) == (played.results, played.winners)
    assert [attrs.evolve(event, revision=1) for event in ttf.events_for(state, A)] == [
        attrs.evolve(event, revision=1) for event in told
    ]


@pytest.mark.parametrize("rounds", [2, 3])
def test_no_trick_is_the_last_after_a_tally(rounds):
    played = finished(Rules(rounds=1))
    assert ttf.replay(played, [Extend(rounds - 1), TALLY]).last_trick is None


REFUSALS = [
    (OVER, Stop(), Reason.GAME_OVER, "stop the game: the game is over"),
    (OVER, Resign(A), Reason.GAME_OVER, "record a resignation: the game is over"),
    (OVER, Tally(each(4, 4, 4)), Reason.GAME_OVER, "tally the round: the game is over"),
    (ttf.apply(NEW, Stop()), Extend(1000), Reason.GAME_OVER, "extend the game: it was cut short"),
    (ttf.replay(NEW, map(Resign, [A, B])), Extend(), Reason.GAME_OVER, "it was cut short"),
    (NEW, Extend(1000), Reason.WRONG_PHASE, "extend the game: it has not ended"),
    (dealt(), Tally(each(4, 4, 4)), Reason.WRONG_PHASE, "the cards are already dealt"),
    (
        ttf.apply(NEW, TALLY),
        paying(debt(A, B, 1)),
        Reason.NOT_IN_RULES,
        "no debt is paid in tricks",
    ),
    (CHOOSING, paying(debt(A, B, 2)), Reason.NOT_OWED, "open debts, whole and once each"),
    (CHOOSING, paying(*[debt(A, B, 1)] * 2), Reason.NOT_OWED, "open debts, whole and once each"),
    (ttf.apply(NEW, Resign(A)), Resign(A), Reason.ALREADY_RESIGNED, "A has already resigned"),
    (NEW, Tally(each(4, 4, 4)), Reason.NOT_TEN_TRICKS, "the tricks add up to 12, not 10"),
    (NEW, Tally(each(0, 0, 0)), Reason.NOT_TEN_TRICKS, "the tricks add up to 0, not 10"),
    (OVER, Extend(1000), Reason.TOO_MANY_ROUNDS, "a game has at most 1,000 rounds"),
]


@pytest.mark.parametrize(("state", "action", "reason", "why"), REFUSALS)
def test_a_state_and_every_view_refuse_a_host_action_alike(state, action, reason, why):
    with pytest.raises(ttf.IllegalActionError, match=rf"^The host cannot .*{why}\.$") as caught:
        ttf.apply(state, action)
    assert (caught.value.reason, caught.value.action) == (reason, action)
    for seat in [*Seat, None]:
        assert ttf.why_illegal(ttf.view_for(state, seat), action).reason is reason


def test_a_late_host_action_is_refused_as_stale():
    with pytest.raises(ttf.IllegalActionError) as caught:
        ttf.apply(dealt(), Stop(), revision=0)
    assert caught.value.reason is Reason.STALE_REVISION


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Extend(0), "rounds must be at least 1, not 0"),
        (lambda: Tally(each(11, 0, -1)), r"tricks_won\[C\] must be at least 0, not -1"),
        (lambda: Tally({A: 10}), "tricks_won must cover all three seats"),
    ],
)
def test_a_host_action_that_no_game_could_take_is_a_value_error(build, cause):
    with pytest.raises(ValueError, match=cause):
        build()


def test_the_notation_of_host_actions():
    actions = Resign(B), Stop(), Extend(2), TALLY, paying(debt(A, B, 1), debt(A, C, 2))
    assert [*map(str, actions)] == [
        "resign B",
        "stop",
        "extend 2",
        "tally 4 4 2",
        "tally 3 3 4 / B pays A 1 / C pays A 2",
    ]


def test_games_with_host_actions_replay_rewind_and_pickle():
    for state in hosted_tour()[::7]:
        again = ttf.replay(ttf.rewind(state, 0), state.history)
        for twin in again, pickle.loads(pickle.dumps(state)):
            assert (twin, hash(twin), views(twin)) == (state, hash(state), views(state))
        assert not any(isinstance(move, ttf.HostAction) for move in ttf.legal_moves(state))


def test_the_leader_is_who_names_trump_and_leads():
    state = do(second_round((2, 5, 3)))
    assert state.phase == phases.NamingTrump(state.leader) == phases.NamingTrump(C)
    assert ttf.view_for(state, None).leader is do(state, "C trump S").turn


def test_only_a_stop_or_two_resignations_cut_a_game_short():
    at_target = ttf.apply(ttf.new_game(Rules(target=4)), TALLY)
    games = NEW, OVER, at_target, ttf.apply(NEW, Stop()), ttf.replay(NEW, map(Resign, [A, B]))
    assert [was_cut_short(ttf.view_for(game, None)) for game in games] == [0, 0, 0, 1, 1]


def test_every_event_of_a_tally_has_its_revision():
    told = latest(ttf.apply(CHOOSING, paying(debt(A, C, 1))))
    assert [(type(event), event.revision) for event in told] == [
        (events.Settled, 2),
        (events.Settled, 2),
        (events.RoundEnded, 2),
    ]


def test_an_extension_is_counted_from_the_rounds_played():
    at_target = ttf.apply(ttf.new_game(Rules(target=4)), TALLY)
    assert ttf.why_illegal(at_target, Extend(999)) is None
    assert ttf.why_illegal(at_target, Extend(1000)).reason is Reason.TOO_MANY_ROUNDS


@pytest.mark.parametrize(
    ("rules", "actions", "reason", "places", "winners"),
    [
        ({}, [], None, (1, 1, 1), ()),
        ({}, [TALLY], None, (1, 1, 3), ()),
        ({}, [Tally(each(2, 5, 3)), Resign(B)], None, (2, 3, 1), ()),
        ({"rounds": 1}, [TALLY], ttf.EndReason.ROUNDS, (1, 1, 3), (A, B)),
        ({"rounds": 1, "target": 5}, [TALLY], ttf.EndReason.ROUNDS, (1, 1, 3), (A, B)),
        ({"rounds": 1, "target": 4}, [TALLY], ttf.EndReason.TARGET, (1, 1, 3), (A, B)),
        ({"target": 4}, [Resign(A), TALLY], ttf.EndReason.TARGET, (3, 1, 2), (B,)),
        ({"target": 4}, [TALLY, Extend()], None, (1, 1, 3), ()),
        ({"target": 4}, [TALLY, Extend(), Stop()], ttf.EndReason.STOPPED, (1, 1, 3), (A, B)),
        ({}, [Stop()], ttf.EndReason.STOPPED, (1, 1, 1), ()),
        ({}, [Resign(A), Stop()], ttf.EndReason.STOPPED, (3, 1, 1), ()),
        ({}, [Resign(A), Resign(B)], ttf.EndReason.RESIGNATIONS, (2, 2, 1), (C,)),
        ({}, [TALLY, Resign(A), Resign(C)], ttf.EndReason.RESIGNATIONS, (2, 1, 3), (B,)),
    ],
)
def test_why_a_game_ended_and_who_is_placed_where(rules, actions, reason, places, winners):
    state = ttf.replay(ttf.new_game(Rules(**rules)), actions)
    for at in state, ttf.view_for(state, A), ttf.view_for(state, None):
        assert (ttf.why_over(at), ttf.places(at), at.winners) == (reason, each(*places), winners)


@pytest.mark.parametrize("function", [ttf.why_over, ttf.places])
def test_the_end_is_asked_of_a_state_or_a_view(function):
    with pytest.raises(TypeError, match="expected a State or a View, not None"):
        function(None)
