"""The hosts that the guides show, run as they are written."""

import json
import queue
import sqlite3
import time
from contextlib import closing
from itertools import cycle

import pytest
from rooms import THREE, TWO
from support import A, B, code_of

import threetwofive as ttf
from threetwofive import hosting

GUIDE = code_of("hosting")


def test_the_loop_plays_a_game_in_which_one_person_never_answers():
    inbox, saves, heard = queue.Queue(), [], []
    inbox.put((A, {"stamp": "old", "request": "undo"}))

    def send(seat, message):
        if seat is A:
            heard.append(json.loads(json.dumps(message)))
            if moves := message.get("view", {}).get("legal_moves"):
                inbox.put((A, {"stamp": message["stamp"], "move": moves[0]}))
            elif "extend" in message.get("requests", {}):
                raise SystemExit

    table = hosting.start(ttf.Rules(rounds=1), TWO, now=0, turn_seconds=0.05, seed=7)
    with pytest.raises(SystemExit):
        GUIDE["host"](table, inbox, send, saves.append)
    end = hosting.loads(saves[-1])
    assert (end.state.is_over, len(end.away)) == (True, 1)
    assert heard[1]["error"]["reason"] == "stale"
    texts = [item["text"] for message in heard for item in message.get("news", ())]
    assert texts == [end.narrator(A).event(item) for item in end.news(A)]


def test_the_stateless_server_starts_again_when_another_process_wrote_first():
    table = hosting.start(ttf.Rules(), THREE, now=time.time(), seed=7)
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE tables (id, version, save)")
        db.execute("INSERT INTO tables VALUES (1, 0, ?)", [hosting.dumps(table)])
        dealt = GUIDE["handle"](db, 1, B, 0)
        rivals = [{"stamp": dealt["stamp"], "request": "leave"}]

        class Overtaken:
            """A connection on which another request gets in between the read and the write."""

            execute = db.execute

            def __enter__(self):
                while rivals:
                    GUIDE["handle"](db, 1, A, 0, rivals.pop())

            def __exit__(self, *_):
                pass

        move = {"stamp": dealt["stamp"], "move": dealt["view"]["legal_moves"][0]}
        update = GUIDE["handle"](Overtaken(), 1, B, dealt["version"], move)
        [save] = db.execute("SELECT save FROM tables").fetchone()
    assert [item["type"] for item in update["news"]] == ["resigned", "notice", "trump_named"]
    assert hosting.loads(save).version == update["version"] == 3


def test_the_frontend_guides_loop_plays_a_game_from_typed_text():
    said = []
    tries = cycle(["hearts", "pull a", "pull b", *(card.symbol for card in ttf.DECK)])
    code_of("frontend", lambda code: code.replace("Rules()", "Rules(rounds=1)"))["play"](
        lambda prompt: next(tries), said.append
    )
    assert "win" in said[-1]
