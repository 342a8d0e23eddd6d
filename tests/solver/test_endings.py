import copy
import pickle
import random
from functools import cache

import attrs
import pytest
from support import A, B, C, card, cards, dealt, each, random_states

import threetwofive as ttf
from threetwofive import DECK, Play, Reason, Rules, Seat, Sevens, Suit
from threetwofive.solver import Ending, guaranteed, solve

TEXT = "AK.Q.. / Q.AK.. / 9..A.8"


def parse(text=TEXT, **options):
    return Ending.parse(text, **{"trump": Suit.SPADES, "leader": A} | options)


def made_up(seed, tricks):
    """Return any cards at all, with none, one or two of them on the table."""
    rng = random.Random(seed)
    # A short stretch of the deck gives long suits, and the whole deck gives voids.
    deck = rng.sample(DECK[: rng.choice([16, 23, 30])], 3 * tricks)
    ending = Ending(
        each(deck[::3], deck[1::3], deck[2::3]),
        trump=rng.choice(list(Suit)),
        leader=rng.choice(list(Seat)),
        rules=Rules(sevens=rng.choice(list(Sevens))),
    )
    for _ in range(rng.randrange(3)):
        ending = ending.after(rng.choice(ending.legal_moves))
    return ending


@cache
def minimax(ending):
    """Return the tricks that each seat is sure of, with no pruning."""
    if ending.turn is None:
        return ending.tricks_won
    results = [minimax(ending.after(play)) for play in ending.legal_moves]
    return {seat: (max if seat is ending.turn else min)(r[seat] for r in results) for seat in Seat}


def card_play(sevens, seed):
    states = random_states(ttf.new_game(Rules(rounds=1, sevens=sevens)), seed)
    return [state for state in states if state.trump]


@pytest.mark.parametrize(
    ("tricks", "count"),
    [
        (1, 20),
        (2, 60),
        pytest.param(3, 60, marks=pytest.mark.slow),
        pytest.param(4, 12, marks=pytest.mark.slow),
    ],
)
def test_made_up_endings_agree_with_plain_minimax(tricks, count):
    for seed in range(count):
        ending = made_up(seed, tricks)
        assert {seat: guaranteed(ending, seat) for seat in Seat} == minimax(ending)
        expected = [(play, minimax(ending.after(play))[play.seat]) for play in ending.legal_moves]
        assert list(solve(ending).items()) == expected
    minimax.cache_clear()


@pytest.mark.parametrize("sevens", Sevens)
@pytest.mark.parametrize("seed", range(3))
def test_an_ending_plays_as_the_engine_does(sevens, seed):
    first, *states = card_play(sevens, seed)
    ending = Ending.of(first)
    for state in states:
        ending = ending.after(state.history[-1])
        assert ending.hands == {seat: state.hand_of(seat) for seat in Seat}
        assert ending.legal_moves == ttf.legal_moves(state)
        for name in ("turn", "trump", "current_trick", "tricks_won"):
            assert getattr(ending, name) == getattr(state, name)
    assert solve(ending) == {}
    assert {seat: guaranteed(ending, seat) for seat in Seat} == states[-1].tricks_won


@pytest.mark.parametrize("sevens", Sevens)
def test_an_ending_refuses_a_play_as_the_engine_does(sevens):
    for state in card_play(sevens, 1)[:-1] + card_play(sevens, 2)[:-1]:
        ending = Ending.of(state)
        held = [Play(state.turn, one) for one in state.hand_of(state.turn)]
        for play in [*held, *(Play(seat, DECK[state.revision % 30]) for seat in Seat)]:
            if expected := ttf.why_illegal(state, play):
                with pytest.raises(ttf.IllegalActionError) as caught:
                    ending.after(play)
                assert (str(caught.value), vars(caught.value)) == (str(expected), vars(expected))


def test_nothing_can_be_played_at_the_end():
    with pytest.raises(ttf.IllegalActionError, match="the ending is over") as caught:
        parse("... / ... / ...").after(Play(A, card("AS")))
    assert caught.value.reason is Reason.GAME_OVER


def test_a_state_counts_the_round_and_its_ending_counts_from_there():
    for state in card_play(Sevens.SPADE_HIGH, 3)[12:-1]:
        ending, won = Ending.of(state), state.tricks_won
        assert ending.tricks_won == each(0, 0, 0)
        assert solve(state) == {play: won[play.seat] + n for play, n in solve(ending).items()}
        assert guaranteed(state, state.turn) == max(solve(state).values())
        for seat in Seat:
            assert guaranteed(state, seat) == won[seat] + guaranteed(ending, seat)


@pytest.mark.parametrize(
    "text",
    [
        "AT.Q.. / Q.AK.. / 9..A.8",
        "a10.q.-.-/q.ka.-./9.-.a.8",
        " 10 A . Q . — . \n/ Q.AK.. /\t9..A.8 ",
        "AT.Q.. Q.AK.. 9..A.8",
        "\u2066A1\u200b0.Q..\u2069 / \u200fQ.AK.. / 9..A.8",
        "♠A10 ♥Q ♦- ♣- / ♥AK ♠Q / ♠️9 ♦️A ♣️8",
    ],
)
def test_hands_are_read_as_bridge_players_write_them(text):
    assert parse(text).hands == each(cards("AS 10S QH"), cards("QS AH KH"), cards("9S AD 8C"))


def test_the_text_of_an_ending_reads_back():
    for seed in range(20):
        ending = Ending.of(card_play(Sevens.HEART_HIGH, seed)[seed % 10 * 3])
        options = {"trump": ending.trump, "leader": ending.leader, "rules": ending.rules}
        assert Ending.parse(str(ending), **options) == ending


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", 'three hands with "/" between them, and "" has 0'),
        ("A... / K...", "three hands .* has 2"),
        ("A... / K... / Q... / J...", "three hands .* has 4"),
        ("A... / K.. / Q...", "B's hand: expected four suits .* has 3"),
        ("A... / K... / ", "C's hand: expected four suits"),
        ("Ax... / K... / Q...", 'A\'s hand: "X" is not a rank'),
        ("1... / K... / Q...", '"1" is not a rank'),
        ("A-... / K... / Q...", '"-" is not a rank'),
        ("A... / ..7. / Q...", "B's hand: .*7D.* the only sevens are"),
        ("A... / K... / 2...", "C's hand: .*2S.* lower than a seven"),
        ("A... / K... / A...", "AS appears twice"),
        ("T10... / KQ... / .AK..", "10S appears twice"),
        ("AJ... / K... / Q...", "same size: A, B and C hold 2, 1 and 1 cards"),
    ],
)
def test_bad_text_gets_an_error_that_names_the_cause(text, cause):
    with pytest.raises(ttf.ParseError, match=cause):
        parse(text)


@pytest.mark.parametrize(
    ("hands", "trick", "cause"),
    [
        (("", "KS", "QS"), "A:KS", "KS appears twice"),
        (("AS", "", "QS"), "B:KS", "the leader is A, but B led"),
        (("JS", "KS", "QS"), "A:AS", "one fewer after playing to the trick: .* 1, 1 and 1"),
        (("", "KS", ""), "A:AS C:QS", "B plays after A"),
        (("", "", ""), "A:AS B:KS C:QS", "0 to 2 plays"),
        (("JS", "KS", "QS 9S"), "A:AS B:AH", "B played AH, but could follow to AS"),
    ],
)
def test_the_hands_must_fit_the_trick(hands, trick, cause):
    plays = [Play(Seat(play[0]), card(play[2:])) for play in trick.split()]
    with pytest.raises(ValueError, match=cause):
        Ending(each(*map(cards, hands)), trump=Suit.CLUBS, leader=A, trick=plays)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: parse(None), "text must be a str"),
        (lambda: parse(trump="S"), "trump must be a Suit"),
        (lambda: parse(leader=0), "leader must be a Seat"),
        (lambda: parse(rules=None), "rules must be a Rules"),
        (lambda: Ending(TEXT, trump=Suit.CLUBS, leader=A), "hands must be a mapping"),
        (lambda: Ending(each("AS", "KS", "QS"), trump=Suit.CLUBS, leader=A), r"hands\[A\] must"),
        (lambda: Ending.of(parse()), "state must be a State"),
        (lambda: parse().after(card("AS")), "play must be a Play"),
        (lambda: guaranteed(parse(), "A"), "seat must be a Seat"),
        (lambda: guaranteed(TEXT, A), "must be a State or an Ending"),
    ],
)
def test_a_wrong_type_is_named(call, cause):
    with pytest.raises(TypeError, match=cause):
        call()


def test_only_card_play_has_an_ending():
    for ask in (Ending.of, lambda state: guaranteed(state, C)):
        with pytest.raises(ValueError, match="B is to name trump"):
            ask(dealt())


def test_an_ending_is_a_frozen_value():
    start = ending = parse()
    for _ in range(4):
        ending = ending.after(ending.legal_moves[0])
    assert start == parse()
    assert ending.tricks_won == each(1, 0, 0)
    assert len({ending, pickle.loads(pickle.dumps(ending)), copy.deepcopy(ending)}) == 1
    assert repr(ending) == "<Ending: .Q.. / .AK.. / ..A.8, trump S, KS on the table, B to move>"
    assert repr(parse("... ... ...")) == "<Ending: ... / ... / ..., trump S, over>"
    assert attrs.evolve(start, leader=B) == parse(leader=B)
    assert attrs.evolve(ending) == ending
    assert guaranteed(attrs.evolve(ending), A) == guaranteed(ending, A) == 2
    with pytest.raises(ValueError, match=r"tricks_won\[B\] must be at least 0"):
        attrs.evolve(ending, tricks_won=each(1, -1, 0))
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        ending.trump = Suit.CLUBS


def test_suit_signs_may_be_outlines_or_emoji():
    solid, other = (
        Ending.parse(text, trump=ttf.Suit.SPADES, leader=ttf.Seat.A)
        for text in ("♠A♥Q / ♥AK / ♦A♣K", "♤A❤️Q / ♡AK / ♢A♧K")
    )
    assert other == solid
