import pickle
from itertools import pairwise

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import A, B, C, card, cards, dealt, debt, do, each, finished, second_round, tour

import threetwofive as ttf
from threetwofive import PullRule, Rules, Seat, Suit, TrumpCall, events, notation, testing


def latest(state, seat):
    return ttf.events_for(state, seat, since=state.revision - 1)


def fold(stream, seat):
    """Rebuild a screen from events alone."""
    hand, table, won, scores, winners = set(), [], each(0, 0, 0), each(0, 0, 0), ()
    for event in stream:
        match event:
            case events.Dealt():
                hand |= set(event.cards)
            case events.Pulled(card=moved) | events.GaveBack(card=moved) if moved:
                hand ^= {moved}
            case events.Played():
                hand.discard(event.card)
                table.append(ttf.Play(event.seat, event.card))
            case events.TrickWon():
                assert event.trick.plays == tuple(table)
                table, won = [], {**won, event.trick.winner: won[event.trick.winner] + 1}
                assert event.tricks_won == won
            case events.RoundEnded():
                assert won in (event.result.tricks_won, each(0, 0, 0))  # A tally has no tricks.
                won, scores = each(0, 0, 0), {s: scores[s] + event.result.points[s] for s in Seat}
                assert event.scores == scores
            case events.GameEnded():
                assert event.scores == scores
                hand, table, winners = set(), [], event.winners
            case events.Extended():
                winners = ()
    return tuple(sorted(hand)), tuple(table), scores, winners


@given(testing.states(host_actions=True), st.sampled_from([*Seat, None]))
def test_folding_events_reproduces_the_view(state, seat):
    view = ttf.view_for(state, seat)
    screen = view.hand, view.current_trick, view.scores, view.winners
    assert fold(ttf.events_for(state, seat), seat) == screen


def test_events_one_action_at_a_time_add_up_to_the_whole():
    told = []
    for old, new in pairwise(tour()):
        if new.revision == 0:
            assert tuple(told) == ttf.events_for(old, B)
            told = []
            continue
        told += (fresh := latest(new, B))
        assert {event.revision for event in fresh} <= {new.revision}
        assert bool(fresh) is not isinstance(new.history[-1], ttf.Pull)
        assert ttf.events_for(new, B, since=new.revision) == ()


def test_first_five_deals_two_packets_with_trump_between():
    state = do(dealt(trump_call=TrumpCall.FIRST_FIVE_OR_SEVENTH), "B decline")
    packet = {"round_number": 1, "dealer": A, "count": 5, "contracts": state.contracts}
    assert ttf.events_for(state, C) == (
        events.Dealt(revision=1, cards=cards("9S 8S 7S 9H 8H"), is_second_packet=False, **packet),
        events.TrumpNamed(revision=2, seat=B, suit=Suit.DIAMONDS, shown=cards("10D")),
        events.Dealt(revision=2, cards=cards("7H 9D 8D 9C 8C"), is_second_packet=True, **packet),
    )


def test_the_last_card_ends_the_trick_the_round_and_the_game():
    state = finished()
    kinds = [events.Played, events.TrickWon, events.RoundEnded, events.GameEnded]
    assert [type(event) for event in latest(state, None)] == kinds
    assert (latest(state, A)[2].round_number, latest(state, A)[2].debts) == (3, ())


def test_exchanges_are_blanked_for_all_but_their_players():
    state = do(second_round((3, 4, 3)), "A pull B 6", "draw JS", "A give QD")
    for seat, drawn, given_back in [(B, card("JS"), card("QD")), (C, None, None)]:
        assert ttf.events_for(state, seat, since=1) == (
            events.Pulled(revision=3, creditor=A, debtor=B, position=6, card=drawn),
            events.GaveBack(revision=4, creditor=A, debtor=B, card=given_back),
        )


def test_a_waiver_lists_what_was_given_up():
    state = do(second_round((3, 2, 5), pulling=PullRule.OPTIONAL), "C waive")
    assert latest(state, A) == (events.Waived(revision=2, creditor=C, debts=(debt(C, B, 2),)),)


def told(state, seat=C, **options):
    return " ".join(notation.describe(event, **options) for event in latest(state, seat))


SETTLING = second_round((4, 3, 3), pulling=PullRule.DEBTOR_CHOOSES)
DRAWN = do(second_round((3, 4, 3)), "A pull B 6", "draw JS")


@pytest.mark.parametrize(
    ("state", "sentences"),
    [
        (
            dealt(),
            "Round 1: A deals 10 cards each. Tricks needed: A 2, B 5, C 3. "
            "Yours: 9♠ 8♠ 7♠ 9♥ 8♥ 7♥ 9♦ 8♦ 9♣ 8♣.",
        ),
        (do(dealt(), "B trump H"), "B names hearts as trump."),
        (do(SETTLING, "B settle cards"), "B chooses to pay A 2 cards."),
        (do(SETTLING, "B settle tricks"), "B chooses to pay A 2 tricks. Contracts: A 1, B 4, C 5."),
        (do(second_round((3, 4, 3), pulling=PullRule.OPTIONAL), "A waive"), "A waives 1 pull."),
        (DRAWN, "A pulls a card from B."),
        (do(DRAWN, "A give QD"), "A gives B a card."),
        (
            do(dealt(), "B trump S", "B play JS", "C play 7S", "A play AS"),
            "A plays A♠. A wins the trick.",
        ),
    ],
)
def test_describe(state, sentences):
    assert told(state) == sentences


def test_describe_a_decline_and_the_ends():
    declined = do(dealt(trump_call=TrumpCall.FIRST_FIVE_OR_HIGHEST), "B decline")
    assert told(declined, None) == (
        "B declines and shows J♦ 10♦ Q♣, so clubs are trump. Everyone picks up their other 5 cards."
    )
    result = ttf.score_round(A, each(4, 4, 2), rules=Rules())
    ended = events.RoundEnded(
        revision=1, round_number=1, result=result, scores=each(9, 8, 7), debts=[debt(A, B, 2)]
    )
    assert notation.describe(ended) == (
        "Round 1 ends. Tricks: A 4, B 4, C 2. Scores: A 9, B 8, C 7. B owes A 2 pulls."
    )
    for winners, sentence in [([A], "A wins"), ([A, B, C], "A, B and C share the win")]:
        over = events.GameEnded(revision=1, winners=winners, scores=each(10, 10, 10))
        assert notation.describe(over) == f"{sentence} with 10 points."


def test_describe_uses_names_as_they_are():
    assert told(DRAWN, B, names=each("{0}", "%s", "")) == "{0} pulls J♠ from %s."
    with pytest.raises(ValueError, match="lacks B"):
        told(DRAWN, names={A: "Asha"})
    with pytest.raises(TypeError, match="must be an Event"):
        notation.describe(DRAWN)


def test_every_field_of_a_deal_counts_for_equality():
    [event] = ttf.events_for(dealt(), None)
    assert pickle.loads(pickle.dumps(event)) == event
    assert attrs.evolve(event, contracts={A: 3, B: 5, C: 2}) != event
    assert attrs.evolve(event, is_second_packet=True) != event
