"""The web example's sockets: secrets, moves, and coming and going."""

import asyncio
import json
import logging

import pytest
from browser.leaks import cards_in, leaks
from browser.rigged import sweep
from frontends.web_site import (
    FORM,
    MARKS,
    ONE_BOT,
    PATIENCE,
    PEOPLE,
    SPADES,
    create,
    play_out,
    serving,
    stored,
)
from web import connection, visitor
from web.languages import PHRASES
from web.room import Rooms
from web.store import Link

import threetwofive as ttf
from threetwofive import DECK, Rules, Seat, hosting, phases, wire
from threetwofive.hosting import Player

pytestmark = MARKS

A, B, C = Seat


def events_in(update):
    return [item for item in update["news"] if item["type"] != "notice"]


# Secrets


@pytest.mark.parametrize("language", ["en", "ur"])
@pytest.mark.slow
def test_no_frame_of_a_whole_game_holds_a_hidden_card_or_a_link(
    site, store, caplog, database, language
):
    caplog.set_level(logging.INFO)
    tokens = create(store, ONE_BOT, sweep(Rules(rounds=2)))
    clients = {seat: site.join(token, language) for seat, token in tokens.items()}
    play_out(clients)
    final = stored(store, tokens[A])
    assert final.is_over
    written = caplog.text + database.read_text("latin-1")
    for seat, client in clients.items():
        assert leaks(client.frames, final, seat) == []
        events = [event for frame in client.frames for event in events_in(frame)]
        assert tuple(map(wire.event_from_json, events)) == ttf.events_for(final, seat)
        pulled = [event for event in events if event["type"] == "pulled"]
        assert len(pulled) == 5
        assert sum(bool(cards_in(event)) for event in pulled) == {A: 5, B: 3, None: 0}[seat]
        written += json.dumps(client.frames)
    assert not [token for token in tokens.values() if token in written]
    assert leaks(clients[A].frames, final, B)


def test_leak_check_finds_one_card_in_a_sentence():
    state = sweep(Rules())
    frame = {"view": wire.to_json(ttf.view_for(state, B)), "news": []}
    assert leaks([frame], state, B) == []
    assert leaks([frame, {"message": "Asha holds A♠."}], state, B) == [(1, DECK[0])]


def test_each_table_gets_a_fresh_shuffle(site):
    hands = set()
    for _ in range(3):
        link = site.http.post("/tables", json={"players": FORM}).json()["A"]
        hands.add(tuple(site.join(link.partition("#")[2]).reach(1)["hand"]))
    assert len(hands) > 1


@pytest.mark.parametrize("token", ["", "x" * 32, "\ud800", "x" * 9000, None, {}], ids=range(6))
def test_unknown_link_opens_nothing(shared_site, token):
    client = shared_site.join(token)
    error = {"type": "error", "reason": "unknown_link", "message": "This link opens no table."}
    assert client.frames == [error]
    assert client.close_code() == 1008


def test_socket_without_a_token_or_at_another_address_is_refused(shared_site, monkeypatch):
    assert shared_site.dial("/sock").close_code() == 1008
    monkeypatch.setattr(visitor, "SECONDS_FOR_TOKEN", 0)
    silent = shared_site.dial("/socket?language=hi")
    assert silent.read()["message"] == PHRASES["hi"]["unknown_link"]
    assert silent.close_code() == 1008


# Moves

SENT = {"stamp": "STAMP", "move": SPADES}


@pytest.mark.parametrize(
    ("sender", "message", "reason"),
    [
        (None, json.dumps(SENT), "spectator"),
        (B, json.dumps(SENT), "not_your_seat"),
        (B, json.dumps(SENT).replace('"A"', '"B"'), "not_your_turn"),
        (A, json.dumps(SENT | {"stamp": "0"}), "stale"),
        (A, json.dumps({"revision": 1, "move": SPADES}), "malformed"),
        (A, json.dumps(SENT | {"move": {"type": "draw", "card": "AS"}}), "malformed"),
        (A, json.dumps(SENT | {"\ud800": 1}), "malformed"),
        (A, json.dumps(SENT) + " " * 100_000, "malformed"),
        (A, json.dumps(SENT).encode(), "malformed"),
        (A, "[" * connection.LONGEST_MESSAGE, "malformed"),
        (A, "NaN", "malformed"),
        (A, "", "malformed"),
    ],
    ids=range(12),
)
def test_bad_message_gets_an_error_for_its_sender_alone(
    shared_site, shared_store, sender, message, reason
):
    tokens = create(shared_store, PEOPLE, sweep(Rules()))
    clients = {seat: shared_site.join(token) for seat, token in tokens.items()}
    stamp = clients[A].update["stamp"]
    clients[sender].socket.send(
        message.replace("STAMP", stamp) if isinstance(message, str) else message
    )
    assert clients[sender].read()["reason"] == reason
    assert stored(shared_store, tokens[A]).revision == 1
    clients[A].move(SPADES)
    assert [client.read()["view"]["trump"] for client in clients.values()] == ["S"] * 4


def test_double_click_plays_once(site, store):
    token = create(store, PEOPLE, sweep(Rules()))[A]
    client = site.join(token)
    client.move(SPADES)
    client.move(SPADES)
    assert {client.read().get("reason"), client.read().get("reason")} == {None, "stale"}
    assert stored(store, token).revision == 2


# Coming and going


def test_restart_keeps_the_game_and_its_links(store):
    token = create(store, PEOPLE, sweep(Rules()))[A]
    with serving(store) as site:
        client = site.join(token)
        client.move(SPADES)
        before = client.reach(2)
    with serving(store) as site:
        frame = site.join(token).frames[0]
    assert frame["view"] == before
    assert frame["news"][-1]["text"] == "You name spades as trump."


@pytest.mark.parametrize("bot", ["easy", "medium", "hard"])
def test_bot_takes_up_a_stored_game_at_a_pending_draw(site, store, bot):
    sheet = [ttf.score_round(A, {A: 2, B: 4, C: 4})]
    state = ttf.apply(ttf.advance(ttf.resume(Rules(), sheet), seed=1), ttf.Pull(C, B))
    assert isinstance(state.phase, phases.Drawing)
    token = create(store, PEOPLE | {C: Player("Chitra", bot=bot)}, state)[A]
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

    async def send_text(self, text):
        self.writing.set()
        await self.reading.wait()
        self.outgoing.put_nowait(json.loads(text))


def test_stuck_socket_stalls_nobody_and_misses_no_event(store):
    bots = {B: Player("Bilal", bot="easy"), C: Player("Chitra", bot="easy")}
    token = create(store, PEOPLE | bots, sweep(Rules(rounds=1)))[None]
    assert store.find(token) == Link(1, None)

    def first_move(table, now):
        move = ttf.legal_moves(table.state)[0]
        return hosting.apply(table, move, seat=A, stamp=table.stamp, now=now)

    async def scenario():
        rooms, stuck = Rooms(store, 0), StuckSocket(token)
        serve = visitor.serve(connection.Connection(stuck), rooms, "en", read=0, seen=0)
        watching = asyncio.create_task(serve)
        await stuck.writing.wait()
        async with rooms.visit(Link(1, A), 0) as room:
            while not (state := room.table.state).is_over:
                changed = room.changed
                if state.turn is A:
                    await room.change(first_move)
                await changed.wait()
        stuck.reading.set()
        frames = [await stuck.outgoing.get(), await stuck.outgoing.get()]
        stuck.incoming.put_nowait({"type": "websocket.disconnect"})
        await watching
        async with rooms.visit(Link(1, A), 0) as reloaded:
            assert reloaded is not room, "a table that all have left should leave memory"
        return frames, state

    frames, final = asyncio.run(asyncio.wait_for(scenario(), PATIENCE))
    events = [wire.event_from_json(event) for frame in frames for event in events_in(frame)]
    assert tuple(events) == ttf.events_for(final, None)
