"""People send anything at any time, or nothing, and the host ticks late, restarts and reseats.

The machine keeps its own account of who has come, who was warned, who agreed and who moved. It
holds the three promises against that account, and never against the table's private fields.
"""

import json
from functools import partial
from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from rooms import ONE, ROBOT, THREE, TWO, log_after
from support import EVERY_MOVE, HOUSE_RULES, A, B, C

import threetwofive as ttf
from threetwofive import Seat, events, hosting, wire
from threetwofive.hosting import Notice, NoticeKind, Player, Request

SEATS, TURN = st.sampled_from(Seat), 120
LAST_TABLES_STAMP = hosting.start(ttf.Rules(), THREE, now=-1, seed=0).stamp
PROPOSALS = Request.UNDO, Request.STOP, Request.EXTEND, Request.PAUSE


def outcome(change, table):
    try:
        return change(table)
    except (hosting.RefusedError, ttf.IllegalActionError) as error:
        return error.reason


def position(table):
    return [action for action in table.state.history if not isinstance(action, ttf.Resign)]


def about(news, kind):
    return [item.seat for item in news if isinstance(item, Notice) and item.kind is kind]


def people(table):
    return {seat for seat in Seat if not (table.players[seat].bot or seat in table.state.resigned)}


class Evening(RuleBasedStateMachine):
    @initialize(
        rules=st.sampled_from(HOUSE_RULES),
        players=st.sampled_from([THREE, THREE, TWO, ONE]),
        turn_seconds=st.sampled_from([TURN, TURN, None]),
        seed=st.integers(0, 50),
    )
    def sit_down(self, rules, players, turn_seconds, seed):
        rules = attrs.evolve(rules, rounds=2)
        table = hosting.start(rules, players, now=0, turn_seconds=turn_seconds, seed=seed)
        self.now, self.latest, self.saves = 0, 0, True
        self.begin(table)

    def begin(self, table):
        self.table = table
        self.stamps, self.accepted = [LAST_TABLES_STAMP, table.stamp], []
        self.luck, self.left, self.shown, self.log = [], set(), {table.stamp: table}, ()
        self.unheard, self.is_called, self.gone, self.warned = people(table), False, set(), {}
        self.agreed, self.own = set(), set()

    def change(self, change):
        """Make a change, and the same one after a save. Return its news, if it was accepted."""
        old, saved = self.table, self.saves and hosting.dumps(self.table)
        new = outcome(change, old)
        if saved:
            assert (outcome(change, hosting.loads(saved)), hosting.dumps(old)) == (new, saved)
        if not isinstance(new, hosting.Table):
            return None
        assert new is old or (new.version == old.version + 1 and not old.is_closed)
        self.table, news = new, new.news(None, since=old.version)
        self.stamps.append(new.stamp)
        self.shown[new.stamp], self.log = new, log_after(self.log, news)
        if position(new) != position(old) and not self.is_called:
            self.warned = {}
        for item in news:
            if about([item], NoticeKind.UNDONE):
                self.own = {place for place in self.own if place < item.revision}
        return news

    def check_consent(self, news):
        """Nobody decides a result alone, and silence is never a yes."""
        new, kinds = self.table, {*map(type, news)}
        if events.Extended in kinds:
            assert self.agreed >= people(new)
        is_stopped = events.Stopped in kinds and people(new)
        if is_stopped or about(news, NoticeKind.UNDONE) or about(news, NoticeKind.PAUSED):
            assert self.agreed >= people(new) - self.gone
            assert len(self.agreed & people(new)) >= min(2, len(people(new)))
        if new.proposal:
            assert len(new.state.results) == self.rounds_when_proposed
        if about(news, NoticeKind.PAUSED):
            self.unheard |= people(new) - self.gone

    def send(self, what, seat, stamp):
        old = self.table
        news = self.change(lambda t: hosting.apply(t, what, seat=seat, stamp=stamp, now=self.now))
        if news is None:
            return False
        assert (seat in people(old), stamp != LAST_TABLES_STAMP) == (True, True)
        self.unheard.discard(seat)
        self.gone.discard(seat)
        if what in PROPOSALS and old.proposal is None:
            self.agreed, self.rounds_when_proposed = set(), len(old.state.results)
        if what in (*PROPOSALS, Request.AGREE):
            self.agreed.add(seat)
        if what is Request.ROLL_CALL:
            self.warned = {}
            self.unheard |= set() if old.turn_seconds else people(old) - {seat}
        self.is_called = (self.is_called or what is Request.ROLL_CALL) and self.table.awaited
        self.check_consent(news)
        if what is not Request.CLAIM:  # Nobody moves for another seat.
            added = self.table.state.history[old.state.revision :]
            moves = [action for action in added if isinstance(action, ttf.Move)]
            assert moves == ([what] if isinstance(what, ttf.Move) else [])
            assert all(move.seat is seat for move in moves)
        if isinstance(what, ttf.Move):  # Nothing is played in a position that it was not meant for.
            assert position(self.shown[stamp]) == position(old)
            self.own.add(old.state.revision)
        if what is Request.LEAVE:
            self.left.add(seat)
            warning = old.narrator(seat).effect(what, old.update(seat, now=0))
            # A stop that the leaving would complete may have run out of time.
            is_over = self.table.state.is_over
            assert ("game ends" in warning) == is_over or about(news, NoticeKind.LAPSED)
        if self.table.state != old.state and what not in (Request.STOP, Request.RETURN):
            assert (what, seat, stamp) not in self.accepted  # Nothing acts twice.
            self.accepted.append((what, seat, stamp))
        return True

    def tick(self):
        """Nobody loses a move before they have come, or without a warning."""
        self.latest, old, warned = max(self.latest, self.now), self.table, self.warned
        news = self.change(lambda table: hosting.tick(table, self.now))
        assert news or old.due is None or self.now < old.due or self.table.state != old.state
        for seat in about(news, NoticeKind.TIMED_OUT) + about(news, NoticeKind.AWAY):
            assert self.now >= warned[seat] + TURN / 4
        if about(news, NoticeKind.TIMED_OUT):
            assert not self.unheard & (people(old) - self.gone)
        elif about(news, NoticeKind.AWAY):
            assert self.is_called
            assert old.turn_seconds or len(people(old) - self.unheard - self.gone) == 2
        elif self.table.state.revision > old.state.revision:
            assert old.state.turn not in people(old) - self.gone
        self.gone.update(about(news, NoticeKind.AWAY))
        self.warned |= dict.fromkeys(about(news, NoticeKind.HURRY), self.now)
        self.is_called = self.is_called and self.table.awaited and self.table.deadline
        self.check_consent(news)

    def stamp(self, age):
        return self.stamps[-1 - age % len(self.stamps)]

    @rule(choice=st.integers(0, 30), age=st.sampled_from([0, 0, 0, 1, 3]))
    def the_mover_moves(self, choice, age):
        if moves := ttf.legal_moves(self.table.state):
            self.send(moves[choice % len(moves)], self.table.state.turn, self.stamp(age))

    @rule(seat=SEATS, choice=st.integers(0, 9), stays=st.integers(0, 5))
    def someone_presses_a_button(self, seat, choice, stays):
        offered = hosting.legal_requests(self.table, seat)
        if offered := [one for one in offered if one is not Request.LEAVE or not stays]:
            old = self.table
            assert self.send(offered[choice % len(offered)], seat, old.stamp)
            assert self.table is not old

    @rule(
        what=st.sampled_from([*PROPOSALS, Request.ROLL_CALL]), seat=SEATS, all_agree=st.booleans()
    )
    def someone_asks(self, what, seat, all_agree):
        if self.send(what, seat, self.stamp(0)) and all_agree:
            for other in self.table.present:
                self.send(Request.AGREE, other, self.stamp(0))

    @rule(steps=st.sampled_from([3, 12, 40, 130]), silent=st.none() | SEATS)
    def play_goes_on(self, steps, silent):
        self.saves = False  # This keeps long stretches quick.
        for _ in range(steps):
            if self.table.state.turn in {*self.table.present} - {silent}:
                self.the_mover_moves(0, 0)
            elif not self.table.state.is_over:
                self.nobody_sends_anything(1, 0)
        self.saves = True

    @precondition(lambda self: self.table.proposal or self.table.awaited)
    @rule(seats=st.sets(SEATS, min_size=1))
    def some_people_answer(self, seats):
        for seat in sorted(seats, key=str):
            self.send(Request.AGREE if self.table.proposal else Request.RETURN, seat, self.stamp(0))

    @rule(
        what=st.sampled_from(Request) | st.sampled_from(EVERY_MOVE), seat=SEATS, age=st.integers()
    )
    def someone_sends_anything(self, what, seat, age):
        self.send(what, seat, self.stamp(age))

    @rule(choice=st.integers(0, 30))
    def a_message_arrives_again(self, choice):
        if self.accepted:
            self.send(*self.accepted[choice % len(self.accepted)])

    @rule(seconds=st.sampled_from([0, 1, 29, 30, 89, 90, 120, 3600, -3600]))
    def time_passes(self, seconds):
        self.now += seconds
        self.tick()

    @rule(ticks=st.integers(1, 8), late=st.sampled_from([0, 0, 10, 3600]))
    def nobody_sends_anything(self, ticks, late):
        for _ in range(ticks):
            self.now = max(self.now, self.table.due or 0) + late
            self.tick()

    @rule()
    def the_host_restarts_the_clock(self):
        self.now = self.latest = self.latest + 1000
        self.change(lambda table: hosting.restart_clock(table, self.now))
        self.warned = {}

    @rule(seat=SEATS, player=st.sampled_from([Player("Dev"), ROBOT]), rarely=st.integers(0, 3))
    def the_host_gives_a_seat_away(self, seat, player, rarely):
        reseat = partial(hosting.reseat, seat=seat, player=player, now=self.now)
        if rarely == 3 and seat not in self.left and self.change(reseat):
            self.unheard.add(seat)
            self.gone.discard(seat)
            self.is_called = False
            assert self.table.proposal is None

    @precondition(lambda self: self.table.state.is_over)
    @rule(closes=st.booleans())
    def the_host_closes_the_table_or_starts_a_rematch(self, closes):
        if closes and not self.table.is_closed:
            self.change(lambda table: hosting.close(table, self.now))
        else:
            self.begin(hosting.rematch(self.table, now=self.now, seed=len(self.stamps)))

    @invariant()
    def only_the_moves_that_people_sent_are_theirs(self):
        assert {*json.loads(hosting.dumps(self.table))["sent"]} == self.own

    @invariant()
    def the_table_knows_who_is_away_and_who_has_not_come(self):
        table = self.table
        present = people(table) - self.gone
        assert ({*table.present}, {*table.away}) == (present, people(table) & self.gone)
        is_waiting = len(present) > 1 and not table.state.is_over
        assert {*table.awaited} == (present & self.unheard if is_waiting else set())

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
            assert table.update(seat, now=0) == table.update(None, now=0)

    @invariant()
    def nobody_has_to_wait_for_ever(self):
        table = self.table
        if table.turn_seconds and table.awaited and table.deadline is None:
            for seat in {*table.present} - {*table.awaited}:
                assert Request.ROLL_CALL in hosting.legal_requests(table, seat)
        waits_for_a_move = {*table.present} - {table.state.turn} and not table.state.is_over
        if table.turn_seconds and (table.proposal or (waits_for_a_move and not table.awaited)):
            assert table.due <= self.latest + TURN

    @invariant()
    def a_clients_log_tells_the_game_as_it_now_stands(self):
        assert self.log == self.table.news(None)
        told = [item for item in self.log if isinstance(item, events.Event)]
        assert tuple(told) == ttf.events_for(self.table.state, None)


class TestAnyEvening(Evening.TestCase):
    settings = settings(max_examples=8, stateful_step_count=30)


@pytest.mark.slow
class TestManyLongEvenings(Evening.TestCase):
    settings = settings(max_examples=settings().max_examples * 2, stateful_step_count=60)


def shown(table, seat):
    update = table.update(seat, now=0)
    return update, wire.to_json(update, narrator=table.narrator(seat)), table.due


@settings(max_examples=15)
@given(st.sampled_from(HOUSE_RULES), st.sampled_from([A, B, C, None]), st.integers(0, 10**6))
def test_twin_games_that_differ_only_in_hidden_cards_give_equal_updates(rules, seat, seed):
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


@settings(max_examples=15)
@given(st.sampled_from(HOUSE_RULES), SEATS, st.integers(0, 10**6), st.integers(0, 70))
def test_a_twin_with_the_hidden_cards_dealt_afresh_gives_the_same_update_at_any_point(
    rules, seat, seed, steps
):
    state, rng = ttf.advance(ttf.new_game(rules), seed=seed), Random(seed)
    for _ in range(steps):
        if moves := ttf.legal_moves(state):
            state = ttf.advance(ttf.apply(state, rng.choice(moves)), seed=seed)
    # A sample begins at the round's deal, so both twins are samples.
    one, other = (ttf.sample_state(ttf.view_for(state, seat), seed=n) for n in (1, 2))
    tables = [hosting.start(twin, THREE, now=0, seed=1) for twin in (one, other)]
    updates = [table.update(seat, now=0, since=table.version) for table in tables]
    assert updates[0] == updates[1]
