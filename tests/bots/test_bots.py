import hashlib
import pickle

import pytest
from hypothesis import given
from support import HOUSE_RULES, A, B, after_sweeps, dealt, do, second_round, tour

import threetwofive as ttf
from threetwofive import PullRule, Rules, bots, testing, wire

BOTS = [
    bots.RandomBot(seed=3),
    bots.HeuristicBot(),
    bots.SearchBot(seed=3, samples=2),
    bots.level("easy", seed=3),
]
EVERY_READER = [*BOTS, bots.level("hard", seed=3), bots.hint]


@pytest.mark.parametrize("bot", BOTS, ids=repr)
def test_bots_move_legally_in_every_phase(bot):
    for state in tour():
        if state.turn:
            assert bot(ttf.view_for(state, state.turn)) in ttf.legal_moves(state)


@given(testing.views(to_move=True))
def test_bots_are_pure_functions_of_the_view(view):
    copied = wire.view_from_json(wire.to_json(view))
    for bot in BOTS:
        twin = pickle.loads(pickle.dumps(bot))
        assert (twin, hash(twin)) == (bot, hash(bot))
        assert twin(copied) == bot(view)
        assert bot(view) in ttf.legal_moves(view)


@pytest.mark.parametrize("bot", EVERY_READER)
def test_a_bot_needs_a_view_with_a_move_to_make(bot):
    with pytest.raises(TypeError, match="must be a View"):
        bot(dealt())
    with pytest.raises(ValueError, match="A has no move to make: B is to name trump"):
        bot(ttf.view_for(dealt(), A))


@pytest.mark.parametrize(
    "build", [bots.SearchBot, lambda **o: bots.hint(ttf.view_for(dealt(), B), **o)]
)
@pytest.mark.parametrize(
    ("options", "error"),
    [({"seed": -1}, ValueError), ({"seed": 0.5}, TypeError), ({"samples": 0}, ValueError)],
)
def test_wrong_options_are_refused(build, options, error):
    with pytest.raises(error, match=next(iter(options))):
        build(**options)


def test_random_bot_spreads_over_the_moves_by_seed():
    view = ttf.view_for(dealt(), B)
    assert {bots.RandomBot(seed=seed)(view) for seed in range(40)} == set(ttf.legal_moves(view))


@pytest.mark.parametrize(
    ("state", "move"),
    [
        (dealt(), "B trump H"),
        (do(dealt(), "B trump S", "B play 10H", "C play 7H"), "A play KH"),
        (do(dealt(), "B trump S", "B play 10H"), "C play 7H"),
        (do(dealt(), "B trump S", "B play 10H", "C play 7H", "A play KH"), "A play AS"),
        (do(second_round((3, 4, 3)), "A pull B 0", "draw JS"), "A give QD"),
        (second_round((3, 4, 3), pulling=PullRule.DEBTOR_CHOOSES), "B settle cards"),
        (second_round((4, 4, 2), pulling=PullRule.OPTIONAL), "A pull C 0"),
    ],
)
def test_heuristic_bot_takes_good_advice(state, move):
    assert str(bots.HeuristicBot()(ttf.view_for(state, state.turn))) == move


def heuristic_choices(rules):
    """Hash its choice at every turn of games in which a random player takes some of the turns."""
    choices = []
    for seed in range(8):
        state = ttf.advance(ttf.new_game(rules), seed=seed)
        while state.turn:
            view = ttf.view_for(state, state.turn)
            choices.append(bots.HeuristicBot()(view))
            move = choices[-1] if state.revision % 4 else bots.RandomBot(seed=seed)(view)
            if isinstance(move, ttf.Pull):  # Position 0 finds the same card in every release.
                move = ttf.Pull(move.seat, move.debtor)
            state = ttf.advance(ttf.apply(state, move), seed=seed)
    return hashlib.sha256(" ".join(map(str, choices)).encode()).hexdigest()[:12]


def test_heuristic_bot_chooses_as_it_always_has():
    # These are the choices of release 1.2.
    pins = [
        "7779f72769ce",
        "9422aa243163",
        "edaf70dba64e",
        "d34e23ef3d28",
        "d9de8acd240f",
        "75a42db048b8",
    ]
    assert [heuristic_choices(rules) for rules in HOUSE_RULES[:6]] == pins


@pytest.mark.parametrize("place", [0, -1])
def test_a_hand_that_holds_a_played_card_is_refused(place):
    state = do(dealt(), "B trump S", "B play JS", "C play 7S", "A play AS")
    data = wire.to_json(ttf.view_for(state, A))
    data["hand"][place] = "AS"
    for bot in EVERY_READER:
        with pytest.raises(ValueError, match=r"^no game could produce this view"):
            bot(wire.view_from_json(data))


def test_bots_play_on_after_compounded_debts():
    state = ttf.advance(after_sweeps(Rules(rounds=30, pulling=PullRule.DEBTOR_CHOOSES), 12), seed=1)
    while not state.completed_tricks:
        view = ttf.view_for(state, state.turn)
        if state.revision % 50 == 0 or view.trump:
            assert {bot(view) for bot in BOTS} <= set(ttf.legal_moves(view))
        state = ttf.advance(ttf.apply(state, bots.HeuristicBot()(view)), seed=1)
    assert len(view.exchanges) > 50
