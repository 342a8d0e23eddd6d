"""Random games under all rules, with every invariant checked at every step."""

import pickle

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from support import DEAL, EVERY_MOVE, each

import threetwofive as ttf
from threetwofive import DECK, Seat, phases, testing
from threetwofive.notation import parse_action

HOST_ACTIONS = st.sampled_from(
    [*map(ttf.Resign, Seat), ttf.Stop(), ttf.Extend(), ttf.Extend(1000)]
    + [ttf.Tally(each(*tricks)) for tricks in [(4, 4, 2), (0, 1, 9), (4, 4, 4)]]
)


def snapshot(state):
    return pickle.dumps([ttf.view_for(state, seat) for seat in Seat])


def accepted(state, action):
    try:
        ttf.apply(state, action)
    except ttf.IllegalActionError:
        return False
    return True


class Game(RuleBasedStateMachine):
    @initialize(state=testing.states(host_actions=True))
    def start(self, state):
        self.state, self.past = state, []

    def go(self, state):
        self.past.append((self.state, pickle.loads(snapshot(self.state))))
        self.state = state

    @precondition(lambda self: not self.state.is_over)
    @rule(data=st.data())
    def act(self, data):
        match self.state.phase:
            case phases.Dealing():
                action = data.draw(testing.deals())
            case phases.Drawing(debtor=debtor):
                action = ttf.Draw(data.draw(st.sampled_from(self.state.hand_of(debtor))))
            case _:
                action = data.draw(st.sampled_from(ttf.legal_moves(self.state)))
        self.go(ttf.apply(self.state, action))
        assert self.state.history[-1] == action

    @rule(action=HOST_ACTIONS)
    def host(self, action):
        views = [ttf.view_for(self.state, seat) for seat in [*Seat, None]]
        is_legal = accepted(self.state, action)
        assert {ttf.why_illegal(at, action) is None for at in [self.state, *views]} == {is_legal}
        if is_legal:
            self.go(ttf.apply(self.state, action))

    @rule(steps=st.integers(1, 12), seed=st.integers(0, 999))
    def hurry(self, steps, seed):
        state = self.state
        for _ in range(steps):
            moves = ttf.legal_moves(state)
            state = (
                ttf.apply(state, moves[seed % len(moves)])
                if moves
                else ttf.advance(state, seed=seed)
            )
        self.go(state)

    @precondition(lambda self: self.state.is_over)
    @rule(data=st.data())
    def undo(self, data):
        revision = data.draw(st.integers(0, self.state.revision))
        earlier = ttf.rewind(self.state, revision)
        assert ttf.replay(earlier, self.state.history[revision:]) == self.state
        self.go(earlier)

    @invariant()
    def thirty_cards_are_conserved(self):
        state = self.state
        plays = [*state.current_trick, *(p for t in state.completed_tricks for p in t.plays)]
        cards = [card for seat in Seat for card in state.hand_of(seat)] + [p.card for p in plays]
        # A game that was stopped, or whose last round was tallied, ends with no cards to see.
        if isinstance(state.phase, phases.Dealing) or (state.is_over and not plays):
            assert cards == []
            return
        if state.trump is None and state.rules.trump_call is not ttf.TrumpCall.FULL_HAND:
            *_, deal = (action for action in state.history if isinstance(action, ttf.Deal))
            cards += [card for hand in deal.hands.values() for card in hand[5:]]
        assert tuple(sorted(cards)) == DECK

    @invariant()
    def a_round_has_ten_tricks(self):
        state = self.state
        plays = sum(isinstance(action, ttf.Play) for action in state.history)
        tallies = sum(isinstance(action, ttf.Tally) for action in state.history)
        this_round = plays - 30 * (len(state.results) - tallies)
        if state.is_over:
            was_stopped = len(state.resigned) == 2 or ttf.Stop() in state.history
            assert this_round in range(30 if was_stopped else 1)
            assert bool(state.winners) == (bool(state.results) or len(state.resigned) == 2)
            assert not set(state.winners) & set(state.resigned)
        else:
            assert this_round == 3 * len(state.completed_tricks) + len(state.current_trick)
        assert all(sum(result.tricks_won.values()) == 10 for result in state.results)
        assert state.scores == {s: sum(r.points[s] for r in state.results) for s in Seat}

    @invariant()
    def there_is_no_dead_end(self):
        state = self.state
        can_advance = ttf.advance(state, seed=0) is not state
        assert [state.is_over, can_advance, bool(ttf.legal_moves(state))].count(True) == 1

    @invariant()
    def the_three_judges_agree(self):
        state, legal = self.state, set(ttf.legal_moves(self.state))
        assert len(legal) == len(ttf.legal_moves(state))
        for move in EVERY_MOVE:
            assert (
                (move in legal) == (ttf.why_illegal(state, move) is None) == accepted(state, move)
            )
        for chance in [parse_action(DEAL), *map(ttf.Draw, DECK)]:
            assert (ttf.why_illegal(state, chance) is None) == accepted(state, chance)

    def teardown(self):
        for state, views in getattr(self, "past", []):
            assert [ttf.view_for(state, seat) for seat in Seat] == views, "an old state changed"


TestGame = pytest.mark.slow(Game.TestCase)
TestGame.settings = settings(stateful_step_count=20)
