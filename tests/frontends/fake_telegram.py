"""Telegram's Bot API, with its limits and its delays, on a clock that skips the waiting.

It stands in for the network under httpx, so the bot's own timeouts apply and nothing leaves the
process.
"""

import asyncio
import json
import logging
import os
import selectors
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import count
from types import SimpleNamespace
from unittest import mock
from urllib.parse import parse_qsl

import httpx
import telegram_bot
from shared import telegram_link, telegram_store
from support import do
from telegram.constants import FloodLimit, InlineKeyboardButtonLimit, MessageLimit

import threetwofive as ttf
from threetwofive import hosting

TOKEN = "123456:not-a-real-token"
BOT = {"id": 123456, "is_bot": True, "first_name": "Taash", "username": "TaashBot"}
ASHA, BILAL, CHITRA, DEV = PEOPLE = 1, 2, 3, 4
THREE = ASHA, BILAL, CHITRA
GROUP, OTHER_GROUP, SUPERGROUP, FORUM = -1, -2, -1001, -1002
TOPIC, OTHER_TOPIC = 7, 8  # The forum's open topics. Its General topic is closed.
EPOCH = 1_800_000_000
LATENCY = 0.03
SECONDS_TO_FETCH_A_PRESS = 150
SECONDS_TO_ANSWER_A_PRESS = 15
SEVEN = ttf.advance(ttf.new_game(), seed=7)
LEADING = do(SEVEN, "B trump S")  # Bilal leads, and his one king is K♣.
start_table = hosting.start


class Loop(asyncio.SelectorEventLoop):
    """An event loop whose time jumps to the next timer, whenever no thread is at work."""

    def __init__(self):
        self.now, self.at_work, self.waits_for_threads = 0.0, set(), True
        loop = self

        class Selector(selectors.DefaultSelector):
            def select(self, timeout=None):
                if timeout != 0 and loop.at_work and loop.waits_for_threads:
                    return super().select(None)
                loop.now += timeout or 1e-6  # Rounding could leave a timer a moment away for ever.
                return super().select(0)

        super().__init__(Selector())

    def time(self):
        return self.now

    def run_in_executor(self, *args):
        future = super().run_in_executor(*args)
        self.at_work.add(future)
        future.add_done_callback(self.at_work.discard)
        return future


@dataclass
class Sent:
    chat: int
    text: str
    buttons: dict
    at: float
    topic: int | None


def failure(code, description, **parameters):
    body = {"ok": False, "error_code": code, "description": description}
    return httpx.Response(code, json=body | ({"parameters": parameters} if parameters else {}))


class Telegram:
    """The service, and the people who use it. `faults` lists each limit that the bot broke."""

    def __init__(self, path, monkeypatch):
        self.path, self.loop, self.host = path, Loop(), None
        self.names = dict(zip(PEOPLE, ["Asha", "Bilal", "Chitra", "Dev"], strict=True))
        self.titles = {GROUP: "Family", OTHER_GROUP: "Office", SUPERGROUP: "Family", FORUM: "Club"}
        self.sent, self.toasts, self.faults, self.menus = [], [], [], {}
        self.updates, self.ids, self.has_updates = [], count(1), asyncio.Event()
        self.pressed_at, self.opened, self.privacy_mode = {}, set(), True
        # The token has served another program, whose settings Telegram remembers.
        self.allowed_updates, self.has_webhook = ["message"], True
        # What a method, or `sendMessage` for a chat, answers in place of success. "hang" never
        # answers.
        self.trouble, self.tries = {}, defaultdict(int)
        # How much later than usual a method's reply comes, once its work is done.
        self.slow = defaultdict(int)
        self.epoch, self.host_is_ahead_by = EPOCH, 0
        clock = SimpleNamespace(time=lambda: self.time() + self.host_is_ahead_by)
        for module in telegram_bot, telegram_link, telegram_store:
            monkeypatch.setattr(module, "time", clock)
        monkeypatch.setattr(httpx, "AsyncClient", partial(self.client, httpx.AsyncClient))

    def time(self):
        return self.epoch + self.loop.now

    def client(self, real, **options):
        return real(**options | {"transport": httpx.MockTransport(self.serve)})

    async def serve(self, request):
        try:
            async with asyncio.timeout(request.extensions["timeout"]["read"]):
                return await self.reply(request)
        except TimeoutError:
            raise httpx.ReadTimeout("timed out") from None

    async def reply(self, request):
        _, token, method = request.url.path.split("/")
        fields = parse_qsl(request.content.decode())
        texts = "text", "language_code", "callback_query_id", "parse_mode"
        fields = {key: value if key in texts else json.loads(value) for key, value in fields}
        await asyncio.sleep(LATENCY)
        if token != f"bot{TOKEN}":
            return failure(401, "Unauthorized")
        self.tries[key := fields.get("chat_id", method)] += 1
        result = self.trouble.get(key) or await getattr(self, method)(**fields)
        if result == "hang":
            await asyncio.Event().wait()
        await asyncio.sleep(LATENCY + self.slow[method])
        if isinstance(result, httpx.Response):
            return httpx.Response(result.status_code, content=result.content)
        return httpx.Response(200, json={"ok": True, "result": result})

    async def getMe(self):  # noqa: N802
        return BOT

    async def deleteWebhook(self):  # noqa: N802
        self.has_webhook = False
        return True

    async def setMyCommands(self, commands, language_code=None):  # noqa: N802
        self.menus[language_code] = {one["command"]: one["description"] for one in commands}
        return True

    async def getUpdates(self, timeout=0, offset=0, limit=100, allowed_updates=None):  # noqa: N802
        if self.has_webhook:
            return self.fault(409, "Conflict: can't use getUpdates method while webhook is active")
        if allowed_updates is not None:
            self.allowed_updates = allowed_updates
        oldest = self.time() - SECONDS_TO_FETCH_A_PRESS
        self.updates = [
            one
            for one in self.updates
            if one["update_id"] >= offset
            and self.pressed_at.get(one.get("callback_query", {}).get("id"), oldest) >= oldest
        ]
        if not self.updates:
            self.has_updates.clear()
            alarm = self.loop.call_later(timeout, self.has_updates.set)
            await self.has_updates.wait()
            alarm.cancel()
        return self.trouble.get("getUpdates") or self.updates[:limit]

    async def answerCallbackQuery(self, callback_query_id, text=""):  # noqa: N802
        if len(text) > 200:
            return self.fault(400, "MESSAGE_TOO_LONG")
        if self.time() - self.pressed_at[callback_query_id] > SECONDS_TO_ANSWER_A_PRESS:
            return failure(400, "Bad Request: query is too old")
        self.toasts.append(text)
        return True

    async def sendMessage(self, chat_id, text, reply_markup=None, **options):  # noqa: N802
        rows = (reply_markup or {}).get("inline_keyboard", [])
        buttons = {b["text"]: b.get("callback_data") or b["url"] for row in rows for b in row}
        data = [b.get("callback_data", "").encode() for row in rows for b in row]
        topic = options.pop("message_thread_id", None)
        if {*options} - {"disable_notification"}:
            return self.fault(400, f"the text may not stay text: {options}")
        if chat_id > 0 and chat_id not in self.opened:
            return self.fault(403, "Forbidden: bot can't initiate conversation with a user")
        if topic not in ((TOPIC, OTHER_TOPIC) if chat_id == FORUM else (None,)):
            return self.fault(
                400, "Bad Request: no such thread" if topic else "Bad Request: TOPIC_CLOSED"
            )
        if not 0 < len(text.strip().encode("utf-16-le")) // 2 <= MessageLimit.MAX_TEXT_LENGTH:
            return self.fault(400, "Bad Request: message is empty or too long")
        if any(len(one) > InlineKeyboardButtonLimit.MAX_CALLBACK_DATA for one in data):
            return self.fault(400, "Bad Request: BUTTON_DATA_INVALID")
        if (
            self.within(1) >= FloodLimit.MESSAGES_PER_SECOND
            or self.within(0.999, chat_id) >= FloodLimit.MESSAGES_PER_SECOND_PER_CHAT
            or (
                chat_id < 0 and self.within(60, chat_id) >= FloodLimit.MESSAGES_PER_MINUTE_PER_GROUP
            )
        ):
            return self.fault(429, "Too Many Requests", retry_after=5)
        self.sent.append(Sent(chat_id, text, buttons, self.time(), topic))
        return self.message(chat_id, self.time())

    def fault(self, code, description, **parameters):
        self.faults.append(description)
        return failure(code, description, **parameters)

    def within(self, seconds, chat=None):
        since = self.time() - seconds
        return sum(one.at > since and chat in (None, one.chat) for one in self.sent[-200:])

    def message(self, chat, at, topic=None):
        about = {"id": chat, "type": "private"}
        if chat < 0:
            about |= {"type": "supergroup" if chat < -1000 else "group", "title": self.titles[chat]}
        message = {"message_id": next(self.ids), "date": int(at), "chat": about}
        return message | ({"message_thread_id": topic, "is_topic_message": True} if topic else {})

    def user(self, user):
        return {"id": user, "is_bot": False, "first_name": self.names[user]}

    # The host's process.

    def start(self, rules):
        self.host = telegram_bot.Host(TOKEN, telegram_store.Store(self.path), rules)
        self.process = self.loop.create_task(self.host.run())
        self.wait(1)

    def stop(self):
        """Stop the bot as Ctrl+C does."""
        self.process.cancel()
        self.loop.run_until_complete(asyncio.wait([self.process]))
        self.host.store.db.close()
        self.host = None
        assert self.process.cancelled(), self.process.exception()

    def kill(self):
        """Stop the bot. Its file is closed first, so that it can store nothing on the way out."""
        self.host.store.db.close()
        for task in asyncio.all_tasks(self.loop):
            task.cancel()
        self.stop()

    def close(self):
        if self.host:
            self.kill()
        if not self.loop.is_closed():
            self.loop.run_until_complete(self.loop.shutdown_default_executor())
            self.loop.close()

    def wait(self, seconds):
        self.loop.run_until_complete(asyncio.sleep(seconds))

    def skip(self, seconds):
        """Let a long time pass without the polls that would fill it."""
        self.epoch += seconds
        self.wait(20)

    # What people do. Each then waits long enough to read a private answer.

    def push(self, wait=2, **update):
        if not self.allowed_updates or {*update} <= {*self.allowed_updates}:
            self.updates.append({"update_id": next(self.ids), **update})
            self.has_updates.set()
        self.wait(wait)

    def say(self, user, text, chat=None, *, wait=2, kind="message", language="en", **more):
        chat = chat or user
        message = self.message(chat, self.time(), more.pop("topic", None)) | {"text": text} | more
        message["from"] = self.user(user) | {"language_code": language}
        command = text.split()[0] if text.startswith("/") else ""
        if command:
            message["entities"] = [{"type": "bot_command", "offset": 0, "length": len(command)}]
        # In privacy mode, a bare command goes to whichever bot last wrote in the group.
        is_for_us = command.endswith("@TaashBot") or (command and self.tries[chat])
        if chat < 0 and self.privacy_mode and not is_for_us and "reply_to_message" not in more:
            return None
        self.opened.add(chat)
        self.push(wait, **{kind: message})
        return message

    def press(self, user, label, sent=None, *, wait=2):
        sent = sent or self.last(user)
        data = sent.buttons[label]
        if data.startswith("https://t.me/TaashBot?start="):
            self.say(user, f"/start {data.partition('=')[2]}", wait=wait)
            return
        query = {"id": str(next(self.ids)), "from": self.user(user), "chat_instance": "0"}
        self.pressed_at[query["id"]] = self.time()
        message = self.message(sent.chat, sent.at, sent.topic)
        self.push(wait, callback_query=query | {"data": data, "message": message})

    def to(self, chat):
        return [one for one in self.sent if one.chat == chat]

    def last(self, chat):
        return next(one for one in reversed(self.sent) if one.chat == chat)

    def text(self, chat):
        return "\n".join(one.text for one in self.to(chat))


class Chats(Telegram):
    """Short ways to set a game up, and to look at what is stored."""

    def open(self, game=LEADING, people=THREE, group=GROUP, language="en", is_ready=True, **where):
        def start(_, players, **options):
            return start_table(game, players, seed=7, **options)

        self.say(people[0], f"/new_{language}@TaashBot", group, wait=13, **where)
        invitation = [one for one in self.to(group) if one.buttons][-1]
        [(join, link)] = invitation.buttons.items()
        with mock.patch.object(hosting, "start", start):
            for person in people:
                self.press(person, join, invitation)
            if len(people) < 3:
                self.press(people[0], next(iter(self.last(people[0]).buttons)))
        self.room = link.partition("=")[2]
        if is_ready:
            self.arrive()
        return self.room

    def arrive(self):
        """Let everyone whom the table waits for say that they are here."""
        room = self.host.store.load(self.room)
        for person, seat in room.seats.items():
            if seat in room.table.awaited:
                self.press(person, room.narrator(seat).term("return"))

    def games(self):
        query = "SELECT DISTINCT room FROM seats WHERE playing"
        return [room for [room] in self.host.store.db.execute(query)]

    def table(self, room=None):
        return self.host.store.load(room or self.room).table

    def moves(self, room=None):
        return [str(action) for action in self.table(room).state.history]

    def play(self, count=1):
        """Press the first button of whoever is asked."""
        for _ in range(count):
            person = THREE[[*ttf.Seat].index(self.table().state.turn)]
            self.press(person, next(iter(self.last(person).buttons)), wait=1.3)

    def restart(self, after=1):
        self.kill()
        self.wait(after)
        self.start(ttf.Rules())
        self.wait(2)


def running_bot(tmp_path, monkeypatch, caplog):
    """The body of a fixture. Its test also fails if the bot breaks a limit or logs an error."""
    telegram = Chats(tmp_path / "bot.sqlite3", monkeypatch)
    telegram.expects_errors = False
    monkeypatch.setattr(os, "environ", os.environ.copy())
    telegram.start(ttf.Rules())
    yield telegram
    telegram.close()
    assert telegram.faults == []
    errors = [one for one in caplog.get_records("call") if one.levelno >= logging.ERROR]
    assert telegram.expects_errors or errors == []
