"""The web example's sockets: secrets, moves, and coming and going."""

import asyncio
import json
import logging

import pytest
from browser.leaks import cards_in, leaks
from browser.rigged import sweep
from frontends.web_site import (
    MARKS,
    ONE_BOT,
    PATIENCE,
    PEOPLE,
    SPADES,
    play_out,
    serving,
    stored,
)
from web import connection, door
from web.languages import PHRASES
from web.players import BOTS, Player
from web.store import Link
from web.tables import Tables

import threetwofive as ttf
from threetwofive import DECK, Rules, Seat, phases, wire

pytestmark = MARKS

A, B, C = Seat


# Secrets


@pytest.mark.parametrize("language", [None, "en", "ur"])
@pytest.mark.slow
def test_no_frame_of_a_whole_game_holds_a_hidden_card_or_a_link(
    site, store, caplog, database, language
):
    caplog.set_level(logging.INFO)
    tokens = store.create(ONE_BOT, sweep(Rules(rounds=2)))
    clients = {seat: site.join(token, language) for seat, token in tokens.items()}
    play_out(clients)
    final = stored(store, tokens[A])
    assert final.is_over
    written = caplog.text + database.read_text("latin-1")
    for seat, client in clients.items():
        assert leaks(client.frames, final, seat) == []
        events = [event for frame in client.frames for event in frame["events"]]
        assert tuple(map(wire.event_from_json, events)) == ttf.events_for(final, seat)
        pulled = [event for event in events if event["type"] == "pulled"]
        assert len(pulled) == 5
        assert sum(bool(cards_in(event)) for event in pulled) == {A: 5, B: 3, None: 0}[seat]
        written += json.dumps(client.frames)
    assert not [token for token in tokens.values() if token in written]
    assert leaks(clients[A].frames, final, B)


def test_leak_check_finds_one_card_in_a_sentence():
    state = sweep(Rules())
    frame = {"view": wire.to_json(ttf.view_for(state, B)), "events": []}
    assert leaks([frame], state, B) == []
    assert leaks([frame, {"message": "Asha holds A♠."}], state, B) == [(1, DECK[0])]


def test_each_table_gets_a_fresh_shuffle(site, store):
    hands = set()
    for _ in range(3):
        hands.add(tuple(site.join(store.create(PEOPLE, ttf.new_game())[A]).reach(1)["hand"]))
    assert len(hands) > 1


@pytest.mark.parametrize("token", ["", "x" * 32, "\ud800", "x" * 9000, None, {}], ids=range(6))
def test_unknown_link_opens_nothing(shared_site, token):
    client = shared_site.join(token)
    error = {"type": "error", "reason": "unknown_link", "message": "This link opens no table."}
    assert client.frames == [error]
    assert client.close_code() == 1008


def test_socket_without_a_token_or_at_another_address_is_refused(shared_site, monkeypatch):
    assert shared_site.dial("/sock").close_code() == 1008
    monkeypatch.setattr(door, "SECONDS_FOR_TOKEN", 0)
    silent = shared_site.dial("/socket?language=hi")
    assert silent.read()["message"] == PHRASES["hi"]["unknown_link"]
    assert silent.close_code() == 1008


# Moves


@pytest.mark.parametrize(
    ("sender", "message", "reason"),
    [
        (None, json.dumps(SPADES), "spectator"),
        (B, json.dumps(SPADES), "malformed"),
        (B, json.dumps(SPADES).replace('"A"', '"B"'), "not_your_turn"),
        (A, json.dumps(SPADES | {"revision": 0}), "stale_revision"),
        (A, json.dumps({"move": SPADES["move"]}), "malformed"),
        (A, json.dumps(SPADES | {"move": {"type": "draw", "card": "AS"}}), "malformed"),
        (A, json.dumps(SPADES | {"\ud800": 1}), "malformed"),
        (A, json.dumps(SPADES) + " " * 100_000, "malformed"),
        (A, json.dumps(SPADES).encode(), "malformed"),
        (A, "[" * connection.LONGEST_MESSAGE, "malformed"),
        (A, "NaN", "malformed"),
        (A, "", "malformed"),
    ],
    ids=range(12),
)
def test_bad_message_gets_an_error_for_its_sender_alone(
    shared_site, shared_store, sender, message, reason
):
    tokens = shared_store.create(PEOPLE, sweep(Rules()))
    clients = {seat: shared_site.join(token) for seat, token in tokens.items()}
    clients[sender].socket.send(message)
    assert clients[sender].read()["reason"] == reason
    assert stored(shared_store, tokens[A]).revision == 1
    clients[A].send(SPADES)
    assert [client.read()["view"]["trump"] for client in clients.values()] == ["S"] * 4


def test_double_click_plays_once(site, store):
    token = store.create(PEOPLE, sweep(Rules()))[A]
    client = site.join(token)
    client.send(SPADES)
    client.send(SPADES)
    assert {client.read().get("reason"), client.read().get("reason")} == {None, "stale_revision"}
    assert stored(store, token).revision == 2


# Coming and going


def test_restart_keeps_the_game_and_its_links(store):
    token = store.create(PEOPLE, sweep(Rules()))[A]
    with serving(store) as site:
        client = site.join(token)
        client.send(SPADES)
        before = client.reach(2)
    with serving(store) as site:
        frame = site.join(token).frames[0]
    assert frame["view"] == before
    assert frame["events"][-1]["text"] == "\u2068Asha\u2069 names spades as trump."


@pytest.mark.parametrize("bot", BOTS)
def test_bot_takes_up_a_stored_game_at_a_pending_draw(site, store, bot):
    sheet = [ttf.score_round(A, {A: 2, B: 4, C: 4})]
    state = ttf.apply(ttf.advance(ttf.resume(Rules(), sheet), seed=1), ttf.Pull(C, B))
    assert isinstance(state.phase, phases.Drawing)
    token = store.create(PEOPLE | {C: Player("Chitra", bot)}, state)[A]
    view = site.join(token).until(lambda view: view["is_my_turn"])
    assert view["exchanges"] == [{"creditor": "C", "debtor": "B", "drawn": None, "given": None}]
    assert len(view["current_trick"]) == 1


class StuckSocket:
    """A browser that reads nothing until it is told to."""

    def __init__(self, token):
        self.incoming, self.outgoing = asyncio.Queue(), asyncio.Queue()
        self.writing, self.reading = asyncio.Event(), asyncio.Event()
        self.incoming.put_nowait({"type": "websocket.receive", "text": json.dumps(token)})
        self.receive = self.incoming.get

    async def accept(self):
        pass

    async def send_text(self, text):
        self.writing.set()
        await self.reading.wait()
        self.outgoing.put_nowait(json.loads(text))


def test_stuck_socket_stalls_nobody_and_misses_no_event(store):
    bots = {B: Player("Bilal", "random"), C: Player("Chitra", "random")}
    token = store.create(PEOPLE | bots, sweep(Rules(rounds=1)))[None]
    assert store.find(token) == Link(1, None)

    async def scenario():
        tables, stuck = Tables(store, 0), StuckSocket(token)
        watching = asyncio.create_task(door.serve(stuck, store, tables))
        await stuck.writing.wait()
        async with tables.visit(1) as table:
            while not (state := (news := table.news).state).is_over:
                if state.turn is A:
                    move = wire.to_json(ttf.legal_moves(state)[0])
                    await table.move({"revision": state.revision, "move": move}, A)
                await table.after(news)
        stuck.reading.set()
        frames = [await stuck.outgoing.get(), await stuck.outgoing.get()]
        stuck.incoming.put_nowait({"type": "websocket.disconnect"})
        await watching
        async with tables.visit(1) as reloaded:
            assert reloaded is not table, "a table that all have left should leave memory"
        return frames, state

    frames, final = asyncio.run(asyncio.wait_for(scenario(), PATIENCE))
    events = [wire.event_from_json(event) for frame in frames for event in frame["events"]]
    assert tuple(events) == ttf.events_for(final, None)
