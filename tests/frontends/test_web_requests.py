"""The web example's words, hints, claims, reviews and rematches."""

import re
import threading

import pytest
from browser.rigged import hosted, played_out, played_until, sent, sweep, timed_out
from frontends.web_site import (
    FORM,
    MARKS,
    ONE_BOT,
    PATIENCE,
    PEOPLE,
    SPADES,
    TWO_BOTS,
    create,
    stored,
)
from web.languages import PHRASES
from web.store import Link

import threetwofive as ttf
from threetwofive import Rules, Seat, analysis, wire
from threetwofive.hosting import Request
from threetwofive.words import LANGUAGES, Narrator

pytestmark = MARKS

A, B, C = Seat
NAMES = {seat: player.name for seat, player in PEOPLE.items()}


def finished(rounds):
    return played_until(
        ttf.advance(ttf.new_game(Rules(rounds=rounds)), seed=7), lambda s: s.is_over
    )


def test_each_player_is_told_in_their_own_language(site, store):
    state = sweep(Rules(rounds=2, target=30))
    tokens = create(store, PEOPLE, state)
    for seat, language in zip(Seat, LANGUAGES, strict=True):
        narrator, view = (
            Narrator(language=language, names=NAMES, you=seat),
            ttf.view_for(state, seat),
        )
        client = site.join(tokens[seat], language)
        [update] = client.frames
        assert update["view"]["words"]["prompt"] == narrator.prompt(view)
        assert update["words"]["heading"] == narrator.heading(view)
        assert update["table"]["how_to_play"] == list(narrator.rules(state.rules))
        move = ttf.Play(seat, view.hand[0])
        client.move(wire.to_json(move))
        refusal = narrator.refusal(ttf.why_illegal(view, move))
        assert client.read()["message"] == update["words"]["too_soon"] == refusal


@pytest.mark.parametrize(
    ("players", "hints", "allowed"),
    [(PEOPLE, True, True), (ONE_BOT, False, False), (TWO_BOTS, False, True)],
    ids=["allowed", "forbidden", "alone"],
)
def test_host_chooses_whether_a_table_with_others_has_hints(
    shared_site, shared_store, players, hints, allowed
):
    state = sweep(Rules())
    answer = shared_site.join(create(shared_store, players, state, hints=hints)[A], "en").ask(
        "hint"
    )
    if allowed:
        best = analysis.advise(ttf.view_for(state, A))[0]
        assert answer["advice"] == wire.to_json(best)
        assert answer["text"] == Narrator(names=NAMES, you=A).advice(best)
    else:
        assert answer["reason"] == "hints_off"


@pytest.mark.parametrize("hints", [True, False])
def test_lobby_passes_on_the_choice_of_hints(shared_site, hints):
    link = shared_site.http.post("/tables", json={"players": FORM, "hints": hints}).json()["B"]
    update = shared_site.join(link.partition("#")[2], "en").frames[0]
    assert update["table"]["allows_hints"] is hints


def test_hint_out_of_turn_says_whose_turn_it_is(shared_site, shared_store):
    token = create(shared_store, PEOPLE, sweep(Rules()), hints=True)[B]
    answer = shared_site.join(token, "en").ask("hint")
    assert answer["advice"] is None
    assert "Asha" in answer["text"]


def test_slow_hint_holds_up_neither_a_ping_nor_a_move(site, store, monkeypatch):
    advise, release = analysis.advise, threading.Event()
    monkeypatch.setattr(analysis, "advise", lambda view: release.wait(PATIENCE) and advise(view))
    asha = site.join(create(store, PEOPLE, sweep(Rules()), hints=True)[A], "en")
    asha.send({"type": "hint"})
    assert asha.ask("ping") == {"type": "pong"}
    asha.move(SPADES)
    assert asha.read()["view"]["trump"] == "S"
    release.set()
    assert (asha.read()["type"], asha.frames[-1]["revision"]) == ("hint", 1)


@pytest.mark.parametrize("kind", ["hint", "review", "rematch"])
def test_spectator_can_ask_for_nothing(shared_site, shared_store, kind):
    token = create(shared_store, PEOPLE, finished(1), hints=True)[None]
    assert shared_site.join(token, "en").ask(kind, round=1)["reason"] == "spectator"


def test_sure_claim_ends_the_round_and_is_announced(site, store):
    tokens = create(store, PEOPLE, played_until(sweep(Rules(rounds=1)), lambda state: state.trump))
    asha, bilal = site.join(tokens[A], "en"), site.join(tokens[B], "en")
    bilal.request("claim")
    assert bilal.read()["message"] == Narrator().term("cannot_claim")
    asha.request("claim")
    assert bilal.read()["news"][0]["text"] == "Asha claims the remaining tricks."
    assert stored(store, tokens[A]).results[0].tricks_won[A] == 10


@pytest.mark.slow
def test_review_has_the_mistakes_of_that_round_alone(site, store):
    table = played_out(hosted(PEOPLE, Rules(rounds=2), seed=7))
    state = table.state
    mistakes = [remark for remark in analysis.review(state, B) if remark.is_mistake]
    bilal = site.join(store.create(table)[B], "en")
    assert mistakes
    for number in (1, 2):
        wanted = [m for m in mistakes if ttf.rewind(state, m.revision).round_number == number]
        told = bilal.ask("review", round=number)["mistakes"]
        assert [m["text"] for m in told] == list(map(Narrator(names=NAMES, you=B).remark, wanted))
        for mistake, remark in zip(told, wanted, strict=True):
            then = ttf.view_for(ttf.rewind(state, remark.revision), B)
            assert mistake["view"] == wire.to_json(then)


def test_review_leaves_out_the_moves_of_the_bot(site, store):
    table = played_out(timed_out(hosted(PEOPLE, sweep(Rules(rounds=1)), 60), 2))
    review = site.join(store.create(table)[A]).ask("review", round=1)
    assert (review["mistakes"], review["text"]) == ([], PHRASES["en"]["nothing_to_review"])


@pytest.mark.parametrize("number", [1, 0, -1, None, "1", [], True])
def test_unfinished_round_has_no_review(shared_site, shared_store, number):
    asha = shared_site.join(create(shared_store, PEOPLE, sweep(Rules()))[A], "en")
    assert asha.ask("review", round=number)["reason"] == "no_review_yet"


def test_rematch_seats_the_same_people_at_one_new_table(site, store):
    old = finished(1)
    tokens = create(store, ONE_BOT, old, hints=True, turn_seconds=45)
    asha, spectator = site.join(tokens[A], "en"), site.join(tokens[None], "en")
    first = asha.play_again()["token"]
    assert spectator.read()["is_closed"]
    fresh = {seat: site.join(token).ask("rematch")["token"] for seat, token in tokens.items()}
    assert fresh[A] == first
    assert all(re.fullmatch("[0-9a-f]{48}", token) for token in fresh.values())
    assert {seat: store.find(token) for seat, token in fresh.items()} == {
        seat: Link(2, seat) for seat in tokens
    }
    table = store.load(2).table
    players, state = table.players, table.state
    assert (players, state.rules, state.revision) == (ONE_BOT, old.rules, 0)
    assert (store.load(2).allows_hints, table.turn_seconds) == (True, 45)
    assert (table.awaited, stored(store, tokens[A])) == ((A, B), old)
    bilal = site.join(tokens[B])
    bilal.request("extend")
    assert bilal.read()["reason"] == "closed"


def test_rematch_does_not_drop_an_open_proposal(site, store):
    tokens = create(store, PEOPLE, finished(1))
    asha, bilal = site.join(tokens[A]), site.join(tokens[B])
    bilal.request("extend")
    assert asha.read()["proposal"]
    assert asha.play_again()["reason"] == "proposal_open"
    asha.request("refuse")
    assert store.find(asha.play_again()["token"]) == Link(2, A)


def test_first_link_leads_to_the_latest_game_and_a_leavers_only_watches_it(site, store):
    tokens = create(store, PEOPLE, finished(1))
    latest = dict(tokens)
    for leaver in (B, None):
        latest = {seat: site.join(token).play_again()["token"] for seat, token in latest.items()}
        table_id = store.find(latest[A]).table_id
        old = store.load(table_id).table
        new = played_out(sent(old, leaver, Request.LEAVE) if leaver else old)
        assert store.save(table_id, new, replacing=old.version)
    last = site.join(latest[A]).play_again()["token"]
    found = {seat: site.join(token).play_again()["token"] for seat, token in tokens.items()}
    assert found[A] == last
    assert list(map(store.find, found.values())) == [Link(4, seat) for seat in (A, None, C, None)]


def test_lone_player_is_waited_for_until_they_have_read_the_result(site, store):
    dealt = played_until(sweep(Rules()), lambda state: state.results)
    ended = ttf.rewind(dealt, dealt.revision - 1)
    tokens = create(store, TWO_BOTS, ended)
    asha = site.join(tokens[A], "en", read=0)
    site.join(tokens[None], "en", read=1)
    assert asha.ask("ping") == {"type": "pong"}
    assert stored(store, tokens[A]) == ended
    assert asha.ask("continue", round=1)["view"]["phase"]["type"] == "pulling"


def test_table_of_two_people_gets_the_next_deal_unasked(site, store):
    dealt = played_until(sweep(Rules()), lambda state: state.results)
    token = create(store, ONE_BOT, ttf.rewind(dealt, dealt.revision - 1))[A]
    assert len(site.join(token, "en").reach(dealt.revision)["hand"]) == 10


def test_rematch_waits_for_the_end(shared_site, shared_store):
    token = create(shared_store, PEOPLE, sweep(Rules()))[A]
    assert shared_site.join(token).ask("rematch")["reason"] == "not_over"
