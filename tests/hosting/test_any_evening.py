"""People send anything at any time with any stamp, while bots and clocks tick and hosts restart."""

from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from rooms import ONE, THREE, TWO, step
from support import EVERY_MOVE, HOUSE_RULES, A, B, C

import threetwofive as ttf
from threetwofive import Seat, events, hosting
from threetwofive.hosting import Notice, NoticeKind, Request

SEATS, TURN = st.sampled_from(Seat), 120
LAST_TABLES_STAMP = hosting.start(ttf.Rules(), THREE, now=-1, seed=0).stamp
NEVER_STALE = Request.STOP, Request.LEAVE, Request.RETURN


def outcome(change, table):
    try:
        return change(table)
    except (hosting.RefusedError, ttf.IllegalActionError) as error:
        return error.reason


def position(table):
    return [action for action in table.state.history if not isinstance(action, ttf.Resign)]


class Evening(RuleBasedStateMachine):
    @initialize(
        rules=st.sampled_from(HOUSE_RULES),
        players=st.sampled_from([THREE, TWO, ONE]),
        seed=st.integers(0, 50),
        head_start=st.integers(0, 70),
    )
    def sit_down(self, rules, players, seed, head_start):
        table = hosting.start(rules, players, now=0, turn_seconds=TURN, seed=seed)
        for _ in range(head_start):
            table = table if table.state.is_over else step(table)
        self.table, self.now, self.latest = table, 0, 0
        self.stamps, self.accepted = [LAST_TABLES_STAMP, table.stamp], []
        self.luck, self.left, self.shown = [], set(), {table.stamp: table}

    def change(self, change):
        """Make a change, and the same one after a save. Return its news, if it was accepted."""
        old, saved = self.table, hosting.dumps(self.table)
        new = outcome(change, old)
        assert outcome(change, hosting.loads(saved)) == new
        if not isinstance(new, hosting.Table):
            assert hosting.dumps(old) == saved
            return None
        assert new is old or new.version == old.version + 1
        self.table = new
        self.stamps.append(new.stamp)
        self.shown[new.stamp] = new
        return new.news(None, since=old.version)

    def send(self, what, seat, stamp):
        old = self.table
        news = self.change(lambda t: hosting.apply(t, what, seat=seat, stamp=stamp, now=self.now))
        if news is None:
            return False
        assert old.players[seat].bot is None
        assert (seat not in self.left, stamp != LAST_TABLES_STAMP) == (True, True)
        if what is not Request.CLAIM:  # Nobody moves for another seat.
            added = self.table.state.history[old.state.revision :]
            moves = [action for action in added if isinstance(action, ttf.Move)]
            assert moves == ([what] if isinstance(what, ttf.Move) else [])
            assert all(move.seat is seat for move in moves)
        if isinstance(what, ttf.Move):  # Nothing is played in a position that it was not meant for.
            assert position(self.shown[stamp]) == position(old)
        if what is Request.LEAVE:
            self.left.add(seat)
        if self.table.state != old.state and what not in NEVER_STALE:
            assert (what, seat, stamp) not in self.accepted  # Nothing acts twice.
            self.accepted.append((what, seat, stamp))
        return True

    def stamp(self, age):
        return self.stamps[-1 - age % len(self.stamps)]

    @rule(choice=st.integers(0, 30), age=st.sampled_from([0, 0, 0, 1, 3]))
    def the_mover_moves(self, choice, age):
        if moves := ttf.legal_moves(self.table.state):
            self.send(moves[choice % len(moves)], self.table.state.turn, self.stamp(age))

    @rule(seat=SEATS, choice=st.integers(0, 7), stays=st.integers(0, 5))
    def someone_presses_a_button(self, seat, choice, stays):
        offered = hosting.legal_requests(self.table, seat)
        if offered := [one for one in offered if one is not Request.LEAVE or not stays]:
            old = self.table
            assert self.send(offered[choice % len(offered)], seat, old.stamp)
            assert self.table is not old

    @rule(
        what=st.sampled_from(Request) | st.sampled_from(EVERY_MOVE), seat=SEATS, age=st.integers()
    )
    def someone_sends_anything(self, what, seat, age):
        self.send(what, seat, self.stamp(age))

    @rule(choice=st.integers(0, 30))
    def a_message_arrives_again(self, choice):
        if self.accepted:
            self.send(*self.accepted[choice % len(self.accepted)])

    @rule(seconds=st.sampled_from([0, 1, 119, 120, 500, -200]))
    def time_passes(self, seconds):
        self.now += seconds
        self.latest, old = max(self.latest, self.now), self.table
        news = self.change(lambda table: hosting.tick(table, self.now))
        assert bool(news) == (old.due is not None and self.now >= old.due)
        if news and old.state.turn in old.present:
            assert news[0] == Notice(NoticeKind.TIMED_OUT, old.state.turn)

    @rule()
    def the_host_restarts(self):
        self.now = self.latest = self.latest + 1000
        self.change(lambda table: hosting.restart_clock(table, self.now))
        if self.table.state.turn in self.table.present:
            assert hosting.tick(self.table, self.now + TURN - 1) is self.table

    @invariant()
    def a_card_once_dealt_or_drawn_never_changes(self):
        luck = [action for action in self.table.state.history if isinstance(action, ttf.Chance)]
        assert luck[: len(self.luck)] == self.luck
        self.luck = luck

    @invariant()
    def a_leaver_stays_gone_and_sees_no_card(self):
        table = self.table
        assert set(table.state.resigned) == self.left
        for seat in self.left:
            assert (table.view(seat), table.news(seat)) == (table.view(None), table.news(None))
            assert seat not in table.present + table.away

    @invariant()
    def nobody_waits_for_ever_on_someone_elses_move(self):
        table = self.table
        if not table.state.is_over and set(table.present) - {table.state.turn}:
            assert table.due <= self.latest + TURN

    @invariant()
    def the_news_tells_the_game_as_it_now_stands(self):
        told = [item for item in self.table.news(None) if isinstance(item, events.Event)]
        assert tuple(told) == ttf.events_for(self.table.state, None)


class TestAnyEvening(Evening.TestCase):
    settings = settings(max_examples=6, stateful_step_count=30)


@pytest.mark.slow
class TestManyLongEvenings(Evening.TestCase):
    settings = settings(max_examples=settings().max_examples * 2, stateful_step_count=80)


def shown(table, seat):
    public = table.version, table.stamp, table.due, table.away, table.proposal
    return *public, table.view(seat), table.news(seat), hosting.legal_requests(table, seat)


@settings(max_examples=15)
@given(st.sampled_from(HOUSE_RULES), st.sampled_from([A, B, C, None]), st.integers(0, 10**6))
def test_twin_games_that_differ_only_in_hidden_cards_look_the_same(rules, seat, seed):
    rng = Random(seed)
    deck, tables = rng.sample(ttf.DECK, 30), []
    for rest in deck[10:], rng.sample(deck[10:], 20):
        own = seat or A
        hands = {own: deck[:10], own.next: rest[:10], own.next.next: rest[10:]}
        state = ttf.apply(ttf.new_game(rules), ttf.Deal(hands))
        tables.append(hosting.start(state, THREE, now=0, seed=1))
    assert tables[0].state != tables[1].state
    for _ in range(25):
        assert shown(tables[0], seat) == shown(tables[1], seat)
        first, second = (ttf.legal_moves(table.state) for table in tables)
        # Only what both hands allow, and what turns up no hidden card, keeps the games twins.
        moves = [one for one in first if one in second and not isinstance(one, ttf.DeclineTrump)]
        what = rng.choice([*moves, *moves, *(set(Request) - {Request.CLAIM})])
        sender = what.seat if isinstance(what, ttf.Move) else rng.choice([*Seat])
        change = partial(hosting.apply, what=what, seat=sender, stamp=tables[0].stamp, now=0)
        results = [outcome(change, table) for table in tables]
        if isinstance(results[0], hosting.Table):
            tables = results
        else:
            assert results[0] is results[1]
