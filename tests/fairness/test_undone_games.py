"""Auditing a hosted game in which moves were taken back."""

import pytest
from rooms import THREE, greeted, run_out, send, step
from support import each

import threetwofive as ttf
from threetwofive import Seat, fairness, hosting
from threetwofive.fairness import Finding

SECRET, TEXTS = "ab" * 32, each("chai", "पाँच", "")


class Clients:
    """Each keeps what the fairness guide says to keep."""

    def __init__(self):
        seed = fairness.seed_from(SECRET, TEXTS)
        self.table = hosting.start(ttf.Rules(rounds=2), THREE, now=0, seed=seed)
        self.sent, self.seen = each({}, {}, {}), each([], [], [])
        self.take(greeted(step(self.table)))

    def take(self, table):
        for seat in Seat:
            self.seen[seat] += table.news(seat, since=self.table.version)
        self.table = table

    def move(self, count=1, choice=0):
        for _ in range(count):
            if moves := ttf.legal_moves(state := self.table.state):
                self.sent[state.turn][state.revision] = moves[choice]
            self.take(send(self.table, str(moves[choice])) if moves else step(self.table))

    def undo(self, seat):
        answers = [f"{one} agree" for one in self.table.present if one is not seat]
        self.take(send(self.table, f"{seat} undo", *answers))

    def findings(self, seat, **changes):
        kept = {"commitment": fairness.commitment(SECRET), "contributions": TEXTS}
        own = {"seat": seat, "sent": self.sent[seat], "seen": self.seen[seat]} | changes
        return fairness.audit(self.table.state, SECRET, rules=ttf.Rules(rounds=2), **kept, **own)


def undone():
    """Return a game in which a whole trick was undone, and its leader."""
    client = Clients()
    leader = client.table.state.turn
    client.move(4)
    client.undo(leader)
    return client, leader


@pytest.mark.parametrize("then", ["other moves", "timeouts", "a leaving", "a stop"])
def test_an_undo_that_the_players_were_told_of_passes_every_audit(then):
    client, leader = undone()
    if then == "other moves":
        client.move(6, choice=-1)
    elif then == "timeouts":
        client.take(run_out(run_out(run_out(client.table))))
    elif then == "a leaving":
        client.move(choice=-1)
        client.take(send(client.table, f"{leader.next} leave"))
        client.undo(leader)
        client.move(choice=1)
        client.take(step(client.table))
    client.take(hosting.close(client.table, 0))
    for seat in Seat:
        assert client.findings(seat) == client.findings(seat, seen=client.table.news(seat)) == ()


def test_an_undo_that_was_hidden_from_a_player_fails_their_audit():
    client, leader = undone()
    unwarned = [item for item in client.seen[leader] if not isinstance(item, hosting.Notice)]
    assert client.findings(leader, seen=unwarned) == (Finding.MOVES, Finding.EVENTS)


def test_an_undo_does_not_excuse_a_changed_move_or_one_dropped_in_a_later_round():
    client, leader = undone()
    asked_for = dict(client.sent[leader])
    client.move(choice=-1)
    assert client.findings(leader, sent=asked_for) == (Finding.MOVES,)
    while not (client.table.state.results and client.table.state.turn is leader):
        client.move()
    state = client.table.state
    assert client.findings(leader) == ()
    dropped = client.sent[leader] | {state.revision: ttf.legal_moves(state)[0]}
    assert client.findings(leader, sent=dropped) == (Finding.MOVES,)


@pytest.mark.parametrize("timeouts", [1, 4])
def test_an_undo_and_an_earlier_absence_do_not_excuse_a_changed_move(timeouts):
    client, leader = undone()
    for _ in range(timeouts):
        client.take(run_out(client.table))
    assert (leader in client.table.away) == (timeouts > 1)
    client.take(send(client.table, f"{leader} return"))
    while client.table.state.turn is not leader or len(ttf.legal_moves(client.table.state)) < 2:
        client.move()
    before = client.table.state
    client.move()
    changed = client.sent[leader] | {before.revision: ttf.legal_moves(before)[1]}
    assert not before.results
    assert (client.findings(leader), client.findings(leader, sent=changed)) == (
        (),
        (Finding.MOVES,),
    )
