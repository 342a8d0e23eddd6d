"""`fairness.audit`, against a server that is honest, and one that tries each way of cheating."""

import json
import pickle
from random import Random

import attrs
import pytest
from support import HOUSE_RULES, A, B, C, code_of, each

import threetwofive as ttf
from threetwofive import Pull, Resign, Rules, Seat, fairness, phases, records, wire
from threetwofive.fairness import Finding

SECRET, OTHER_SECRET = "0123456789abcdef" * 4, "f" * 64
TEXTS = each("chai", "पाँच", "")
SEED = fairness.seed_from(SECRET, TEXTS)
DEALER = ttf.draw_for_dealer(seed=SEED).dealer


class Table:
    """A server, and what the client at each seat keeps. The players move at random."""

    def __init__(self, rules=Rules(), *, seed=SEED, start=None):
        self.seed, self.rng = seed, Random(0)
        self.state = start or ttf.new_game(rules, dealer=ttf.draw_for_dealer(seed=seed).dealer)
        self.sent = {seat: {} for seat in (*Seat, None)}
        self.seen = {seat: [] for seat in (*Seat, None)}

    def apply(self, action):
        since, self.state = self.state.revision, ttf.apply(self.state, action)
        for seat, seen in self.seen.items():
            seen += ttf.events_for(self.state, seat, since=since)
        return self

    def send(self, move):
        """Has a player send a move, which the server says that it has accepted."""
        self.sent[move.seat][self.state.revision] = move
        return move

    def choice(self):
        return self.rng.choice(ttf.legal_moves(self.state))

    def play(self, until=phases.Finished, turn=None):
        """Plays honestly up to a phase. A bot moves for a seat that has resigned."""
        while not (isinstance(self.state.phase, until) and turn in (None, self.state.turn)):
            if not self.state.turn:
                self.apply(ttf.advance(self.state, seed=self.seed).history[-1])
            elif self.state.turn in self.state.resigned:
                self.apply(self.choice())
            else:
                self.apply(self.send(self.choice()))
        return self

    def audit(self, seat, /, *, state=None, secret=SECRET, **changes):
        kept = {
            "commitment": fairness.commitment(SECRET),
            "contributions": TEXTS,
            "rules": Rules(),
            "seat": seat,
            "sent": self.sent[seat],
            "seen": self.seen[seat],
        }
        return fairness.audit(state or self.state, secret, **kept | changes)

    def findings(self, **changes):
        """Returns the findings of each seat that has any."""
        return {seat: found for seat in Seat if (found := self.audit(seat, **changes))}


def everyone(*findings):
    return dict.fromkeys(Seat, findings)


def at_a_pull():
    table = Table().play(phases.Pulling)
    return table, table.state.turn


def elsewhere(pull):
    return attrs.evolve(pull, position=(pull.position + 1) % 10)


# Honest games


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_an_honest_game_has_no_finding_under_any_rules(rules):
    table = Table(rules).play()
    state = records.loads(records.dumps(table.state))
    assert table.findings(state=state, rules=rules) == {}
    assert table.audit(None, rules=rules) == ()


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_an_honest_resignation_extension_and_stop_have_no_finding(rules):
    table = Table(rules).play(phases.Playing).apply(Resign(B)).play().apply(ttf.Extend(2))
    assert table.findings(rules=rules) == {}
    assert table.play().findings(rules=rules) == {}
    assert fairness.verify(table.state, SEED) == ()
    assert table.apply(ttf.Extend()).apply(ttf.Stop()).findings(rules=rules) == {}


@pytest.mark.parametrize("action", [ttf.Stop(), Resign(A)])
@pytest.mark.parametrize(
    "phase", [phases.Dealing, phases.Pulling, phases.Drawing, phases.GivingBack, phases.Playing]
)
def test_a_game_cut_short_in_any_phase_has_no_finding(phase, action):
    table = Table().apply(Resign(C)).play(phase).apply(action)
    assert table.state.is_over
    assert table.findings() == {}


def test_a_bot_may_pull_for_a_player():
    table, _ = at_a_pull()
    assert table.apply(table.choice()).play().findings() == {}


def test_a_move_may_be_recorded_after_a_resignation_that_overtook_it():
    table, seat = at_a_pull()
    pull = table.send(table.choice())
    assert table.apply(Resign(seat.next)).apply(pull).play().findings() == {}


def test_a_server_may_play_a_card_for_a_player():
    table = Table().play(phases.Playing)
    assert table.apply(table.choice()).play().findings() == {}


def test_a_client_may_keep_json_and_spell_hex_in_capitals():
    table = Table(HOUSE_RULES[1]).play()
    stored = json.dumps([wire.to_json(event) for event in table.seen[A]])
    kept = {"rules": HOUSE_RULES[1], "commitment": fairness.commitment(SECRET).upper()}
    seen = map(wire.event_from_json, json.loads(stored))
    assert table.audit(A, secret=SECRET.upper(), seen=seen, **kept) == ()


# Cheating with the seed


def test_playing_from_another_secret():
    table = Table(seed=fairness.seed_from(OTHER_SECRET, TEXTS)).play()
    assert table.findings(secret=OTHER_SECRET) == everyone(Finding.SECRET)
    assert Finding.LUCK in table.audit(A)


@pytest.mark.parametrize("secret", ["", SECRET[:-1], "\ud83d" * 64, None, 7, 0.5, [SECRET]])
def test_revealing_a_malformed_secret_hides_no_other_finding(secret):
    table = Table().play()
    assert table.findings(secret=secret) == everyone(Finding.SECRET)
    assert table.audit(A, secret=secret, seen=[]) == (Finding.SECRET, Finding.EVENTS)


@pytest.mark.parametrize("used", [each("", "पाँच", ""), each("पाँच", "chai", ""), TEXTS | {C: "7"}])
def test_dropping_swapping_or_inventing_a_text(used):
    table = Table(seed=fairness.seed_from(SECRET, used)).play()
    assert all(Finding.LUCK in table.audit(seat) for seat in Seat)


@pytest.mark.parametrize("rules", [*HOUSE_RULES[1:], Rules(rounds=4)])
def test_changing_the_rules_once_the_seed_is_known(rules):
    assert Table(rules).play().findings() == everyone(Finding.RULES)


def test_choosing_the_first_dealer():
    assert Table(start=ttf.new_game(dealer=DEALER.next)).play().findings() == everyone(
        Finding.DEALER
    )


def test_choosing_a_deal():
    table = Table().play(phases.Playing).play(phases.Dealing)
    table.apply(ttf.advance(table.state, seed=1).history[-1])
    assert table.play().findings() == everyone(Finding.LUCK)


def test_choosing_the_card_that_a_pull_finds():
    table = Table().play(phases.Drawing)
    due = ttf.advance(table.state, seed=SEED).history[-1].card
    table.apply(ttf.Draw(max(set(table.state.hand_of(table.state.phase.debtor)) - {due})))
    assert table.play().findings() == everyone(Finding.LUCK)


def test_tallying_a_round_in_place_of_its_deal():
    table = Table().apply(ttf.Tally(each(10, 0, 0))).play()
    assert fairness.verify(table.state, SEED) == ()
    assert table.findings() == everyone(Finding.LUCK)


def test_starting_from_an_invented_score_sheet():
    def resumed(dealer):
        return Table(start=ttf.resume(Rules(), [ttf.score_round(dealer, each(10, 0, 0))])).play()

    assert resumed(DEALER).findings() == everyone(Finding.LUCK)
    assert resumed(DEALER.next).findings() == everyone(Finding.DEALER, Finding.LUCK)


# Cheating with the moves


def test_moving_a_pull_to_another_position():
    table, seat = at_a_pull()
    table.apply(elsewhere(table.send(table.choice())))
    assert table.play().findings() == {seat: (Finding.MOVES,)}


def test_changing_any_other_move():
    table = Table().play(phases.NamingTrump)
    sent, applied, *_ = ttf.legal_moves(table.state)
    table.send(sent)
    assert table.apply(applied).play().findings() == {sent.seat: (Finding.MOVES,)}


def test_choosing_the_position_of_a_pull_gains_nothing():
    table, _ = at_a_pull()
    pull = table.choice()
    pulled = [ttf.apply(table.state, attrs.evolve(pull, position=place)) for place in range(10)]
    assert len({ttf.advance(state, seed=SEED).history[-1] for state in pulled}) == 1


def test_recording_a_move_late_when_no_resignation_came_between():
    table = Table().play(phases.Playing)
    seat, revision = table.state.turn, table.state.revision
    sent = dict(table.play().sent[seat])
    sent[revision - 1] = sent.pop(revision)
    assert table.audit(seat, sent=sent) == (Finding.MOVES,)


def test_resigning_a_player_in_secret():
    table, seat = at_a_pull()
    table.apply(Resign(seat)).seen[seat].pop()
    assert table.play().findings() == {seat: (Finding.EVENTS,)}


def test_undoing_a_pull_that_found_a_good_card():
    table, _ = at_a_pull()
    before, pull = table.state, table.choice()
    table.apply(table.send(pull)).play(phases.GivingBack).state = before
    table.apply(table.send(elsewhere(pull)))
    assert table.play().findings() == everyone(Finding.EVENTS)


def test_dropping_an_accepted_pull_by_stopping():
    table, seat = at_a_pull()
    table.send(table.choice())
    assert table.apply(ttf.Stop()).findings() == {seat: (Finding.MOVES,)}


# Cheating with the record


def test_rewinding_to_deal_again():
    table = Table().play(phases.NamingTrump)
    table.state = ttf.rewind(table.state, 0)
    table.apply(ttf.advance(table.state, seed=1).history[-1])
    assert table.play().findings() == everyone(Finding.LUCK, Finding.EVENTS)


def test_revealing_an_honest_game_in_place_of_the_one_played():
    played = Table(seed=1).play()
    assert played.findings(state=Table().play().state) == everyone(Finding.MOVES, Finding.EVENTS)


def test_cutting_the_record_short_at_any_revision():
    table = Table(Rules(rounds=1)).play()
    for revision in range(table.state.revision):
        assert Finding.EVENTS in table.audit(A, state=ttf.rewind(table.state, revision))


def test_adding_to_the_record_after_the_end():
    table = Table().play()
    longer = ttf.replay(table.state, [ttf.Extend(), Resign(table.state.winners[0]), ttf.Stop()])
    assert table.findings(state=longer) == everyone(Finding.EVENTS)


@pytest.mark.parametrize("lie", [{"cards": ttf.DECK[:10]}, {"contracts": each(4, 3, 3)}])
def test_lying_to_one_player_about_a_deal(lie):
    table = Table().play()
    table.seen[B][0] = attrs.evolve(table.seen[B][0], **lie)
    assert table.findings() == {B: (Finding.EVENTS,)}


def test_playing_a_different_game_with_each_player_shows_when_they_compare_records():
    one, other = Table().play(), Table()
    other.rng.seed(1)
    assert one.audit(A) == other.play().audit(B) == ()
    assert one.audit(A, state=other.state) == (Finding.MOVES, Finding.EVENTS)


# The arguments, and the guide


@pytest.mark.parametrize(
    ("change", "error", "text"),
    [
        ({"state": ttf.view_for(ttf.new_game(), A)}, TypeError, "state must be a State"),
        ({"commitment": b"1d"}, TypeError, "commitment must be a str"),
        ({"contributions": {A: ""}}, ValueError, "contributions must cover all three seats"),
        ({"rules": {"rounds": 3}}, TypeError, "rules must be a Rules"),
        ({"seat": "A"}, TypeError, "seat must be a Seat"),
        ({"sent": [Pull(A, B)]}, TypeError, "sent must be a mapping from revisions to moves"),
        ({"sent": {"3": Pull(A, B)}}, TypeError, "each key of sent must be an integer"),
        ({"sent": {-1: Pull(A, B)}}, ValueError, "each key of sent must be at least 0"),
        ({"sent": {3: "A pull B 0"}}, TypeError, "must be a Move"),
        ({"sent": {3: Pull(B, A)}}, ValueError, r"sent\[3\] is B's move, but seat is A"),
        ({"seen": None}, TypeError, "seen must be an iterable of Event"),
        ({"seen": [{"type": "dealt"}]}, TypeError, "each of seen must be an Event"),
    ],
)
def test_a_wrong_argument_is_an_error_and_never_a_finding(change, error, text):
    with pytest.raises(error, match=text):
        Table().audit(A, **change)


def test_a_finding_pickles_and_its_repr_pastes_back():
    for finding in Finding:
        assert pickle.loads(pickle.dumps(finding)) is eval(repr(finding)) is finding


@pytest.mark.parametrize("text", ["\ud83d", "x" * 2**19, '\0"\n'], ids=["half", "long", "odd"])
def test_no_text_blocks_the_guides_reveal(text):
    scope = code_of("fairness", lambda code: code.replace('"chai at four 7731"', ascii(text)))
    assert scope["texts"][A] == text
    assert scope["findings"] == ()
