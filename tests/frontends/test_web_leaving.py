"""Leaving a game at the web table: the person resigns, and a bot plays on for them."""

import pytest
from browser.leaks import leaks
from browser.rigged import played_until, sweep
from frontends.web_site import MARKS, ONE_BOT, PEOPLE, SPADES, play_out, serving, stored
from web.players import Player
from web.store import Link, Store

import threetwofive as ttf
from threetwofive import Resign, Rules, Seat

pytestmark = MARKS

A, B, C = Seat


@pytest.mark.parametrize("language", [None, "en"])
def test_bot_makes_the_move_that_the_leaver_owed(site, store, language):
    tokens = store.create(PEOPLE, sweep(Rules()))
    asha, bilal = site.join(tokens[A], language), site.join(tokens[B], language)
    asha.send({"type": "resign"})
    view = bilal.until(lambda view: view["is_my_turn"])
    assert (view["resigned"], len(view["current_trick"])) == (["A"], 1)
    assert asha.reach(view["revision"])["seat"] is None
    for seat, client in {A: asha, B: bilal}.items():
        assert leaks(client.frames, stored(store, tokens[A]), seat) == []


@pytest.mark.slow
def test_bot_plays_on_after_a_restart_and_the_leaver_cannot_win(store, database):
    game = played_until(sweep(Rules(rounds=1)), lambda state: len(state.current_trick) == 1)
    tokens = store.create(PEOPLE, game)
    with serving(store) as site:
        assert site.join(tokens.pop(A)).ask("resign")["view"]["resigned"] == ["A"]
    with serving(Store(database)) as site:
        clients = {seat: site.join(token, "en") for seat, token in tokens.items()}
        for view in play_out(clients):
            assert view["scores"]["A"] > max(view["scores"]["B"], view["scores"]["C"])
            assert view["winners"] in (["B"], ["C"], ["B", "C"])
            assert "Asha win" not in view["words"]["prompt"]


def test_second_leaver_ends_the_game(site, store):
    tokens = store.create(PEOPLE, sweep(Rules()))
    asha = site.join(tokens[A], "en")
    for seat in (B, C):
        site.join(tokens[seat]).ask("resign")
    view = asha.until(lambda view: view["is_over"])
    assert (view["winners"], view["resigned"]) == (["A"], ["B", "C"])
    assert asha.ask("resign")["reason"] == "game_over"


@pytest.mark.parametrize(
    ("sender", "message", "reason"),
    [
        (A, {"type": "resign", "seat": "B"}, "malformed"),
        (A, {"revision": 1, "move": {"type": "resign", "seat": "B"}}, "malformed"),
        (A, {"revision": 1, "move": {"type": "resign", "seat": "A"}}, "malformed"),
        (A, {"type": "stop"}, "malformed"),
        (None, {"type": "resign"}, "spectator"),
    ],
)
def test_client_can_resign_only_for_its_own_seat(
    shared_site, shared_store, sender, message, reason
):
    token = shared_store.create(PEOPLE, sweep(Rules()))[sender]
    client = shared_site.join(token, "en")
    client.send(message)
    assert client.read()["reason"] == reason
    assert stored(shared_store, token).revision == 1


@pytest.mark.parametrize("message", [SPADES, *({"type": t} for t in ("resign", "claim", "hint"))])
def test_leaver_can_only_watch(shared_site, shared_store, message):
    token = shared_store.create(PEOPLE, ttf.apply(sweep(Rules()), Resign(B)), hints=True)[B]
    bilal = shared_site.join(token, "en")
    bilal.send(message)
    assert bilal.read()["reason"] == "spectator"
    assert bilal.frames[0]["view"]["hand"] == []


def test_next_game_does_not_wait_for_a_leaver(site, store):
    game = played_until(sweep(Rules(rounds=1)), lambda state: state.trump)
    game = played_until(ttf.apply(game, Resign(B)), lambda state: state.is_over)
    tokens = store.create(ONE_BOT, game)
    assert site.join(tokens[B]).ask("rematch")["reason"] == "spectator"
    asha = site.join(tokens[A])
    asha.send({"type": "rematch"})
    asha.read()
    assert store.load(2)[0] == ONE_BOT | {B: Player("Bilal", "medium")}
    assert store.find(site.join(tokens[B]).ask("rematch")["token"]) == Link(2, None)
