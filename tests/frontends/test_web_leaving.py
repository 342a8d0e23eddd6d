"""Leaving a game at the web table: the person resigns, and a bot plays on for them."""

import pytest
from browser.leaks import leaks
from browser.rigged import played_until, sweep
from frontends.web_site import (
    MARKS,
    ONE_BOT,
    PEOPLE,
    SPADES,
    TWO_BOTS,
    create,
    play_out,
    serving,
    stored,
)
from web.store import Link, Store

import threetwofive as ttf
from threetwofive import Resign, Rules, Seat
from threetwofive.hosting import Player
from threetwofive.words import Narrator

pytestmark = MARKS

A, B, C = Seat


def warning_in(update):
    return update["words"]["requests"][update["requests"].index("leave")]["effect"]


def test_bot_makes_the_move_that_the_leaver_owed(site, store):
    tokens = create(store, PEOPLE, sweep(Rules()))
    asha, bilal = site.join(tokens[A]), site.join(tokens[B])
    asha.request("leave")
    view = bilal.until(lambda view: view["is_my_turn"])
    assert (view["resigned"], len(view["current_trick"])) == (["A"], 1)
    assert asha.reach(view["revision"])["seat"] is None
    assert bilal.told() == ["A bot plays Asha's cards from now on."]
    for seat, client in {A: asha, B: bilal}.items():
        assert leaks(client.frames, stored(store, tokens[A]), seat) == []


@pytest.mark.slow
def test_bot_plays_on_after_a_restart_and_the_leaver_cannot_win(store, database):
    game = played_until(sweep(Rules(rounds=1)), lambda state: len(state.current_trick) == 1)
    tokens = create(store, PEOPLE, game)
    with serving(store) as site:
        asha = site.join(tokens.pop(A))
        asha.request("leave")
        assert asha.read()["view"]["resigned"] == ["A"]
    with serving(Store(database)) as site:
        clients = {seat: site.join(token, "en") for seat, token in tokens.items()}
        for view in play_out(clients):
            assert view["scores"]["A"] > max(view["scores"]["B"], view["scores"]["C"])
            assert view["winners"] in (["B"], ["C"], ["B", "C"])
            assert "Asha win" not in view["words"]["prompt"]


def test_second_leaver_ends_the_game(site, store):
    tokens = create(store, PEOPLE, sweep(Rules()))
    asha = site.join(tokens[A], "en")
    for seat, warning in [(B, "leave_to_bot"), (C, "leave_ends_game")]:
        leaver = site.join(tokens[seat])
        assert warning_in(leaver.update) == Narrator().term(warning)
        leaver.request("leave")
        leaver.read()
    view = asha.until(lambda view: view["is_over"])
    assert (view["winners"], view["resigned"]) == (["A"], ["B", "C"])
    asha.request("leave")
    assert asha.read()["reason"] == "game_over"


@pytest.mark.parametrize(
    ("sender", "message", "reason"),
    [
        (A, {"request": "leave", "seat": "B"}, "malformed"),
        (A, {"move": {"type": "resign", "seat": "B"}}, "malformed"),
        (A, {"type": "resign"}, "malformed"),
        (None, {"request": "leave"}, "spectator"),
    ],
)
def test_client_can_resign_only_for_its_own_seat(
    shared_site, shared_store, sender, message, reason
):
    token = create(shared_store, PEOPLE, sweep(Rules()))[sender]
    client = shared_site.join(token, "en")
    client.send(message | {"stamp": client.update["stamp"]})
    assert client.read()["reason"] == reason
    assert stored(shared_store, token).revision == 1


@pytest.mark.parametrize(
    "message",
    [{"move": SPADES}, {"request": "return"}, {"type": "hint"}, {"type": "review", "round": 1}],
)
def test_leaver_can_only_watch(shared_site, shared_store, message):
    game = played_until(sweep(Rules()), lambda state: state.results)
    token = create(shared_store, PEOPLE, ttf.apply(game, Resign(B)), hints=True)[B]
    bilal = shared_site.join(token, "en")
    bilal.send(message | {"stamp": bilal.update["stamp"]})
    assert bilal.read()["reason"] == "spectator"
    assert (bilal.update["view"]["hand"], bilal.update["requests"]) == ([], [])
    assert leaks(bilal.frames, stored(shared_store, token), None) == []


def test_next_game_has_a_bot_with_its_own_name_in_the_leavers_seat(site, store):
    game = played_until(sweep(Rules(rounds=1)), lambda state: state.trump)
    game = played_until(ttf.apply(game, Resign(B)), lambda state: state.is_over)
    tokens = create(store, ONE_BOT, game)
    assert site.join(tokens[B]).ask("rematch")["reason"] == "spectator"
    site.join(tokens[A]).play_again()
    assert store.load(2).table.players == ONE_BOT | {B: Player("Bot B", bot="medium")}
    assert store.find(site.join(tokens[B]).ask("rematch")["token"]) == Link(2, None)


def test_last_person_is_warned_that_leaving_ends_the_game(site, store):
    asha = site.join(create(store, TWO_BOTS, sweep(Rules()))[A])
    assert warning_in(asha.update) == Narrator().term("leave_ends_game")
    asha.request("leave")
    assert asha.read()["view"]["is_over"]
