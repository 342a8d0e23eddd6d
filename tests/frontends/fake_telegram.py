"""Telegram's Bot API as a request object, with its limits, on a clock that skips the waiting.

The bot under test is the real application, which polls this object for updates.
"""

import asyncio
import json
import selectors
from collections import defaultdict
from dataclasses import dataclass
from itertools import count

from shared.telegram_store import Store
from telegram.constants import FloodLimit, InlineKeyboardButtonLimit, MessageLimit
from telegram.ext import Application
from telegram.request import BaseRequest
from telegram_bot import Host

TOKEN = "123456:not-a-real-token"
BOT = {"id": 123456, "is_bot": True, "first_name": "Taash", "username": "TaashBot"}
ASHA, BILAL, CHITRA, DEV = PEOPLE = 1, 2, 3, 4
GROUP, OTHER_GROUP, SUPERGROUP = -1, -2, -1001
EPOCH = 1_800_000_000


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


def failure(code, description, **parameters):
    return code, {"ok": False, "description": description, "parameters": parameters}


class Telegram(BaseRequest):
    """The service, and the people who use it. `faults` lists each limit that the bot broke."""

    read_timeout = None

    def __init__(self, path):
        self.path, self.loop, self.host = path, Loop(), None
        self.names = dict(zip(PEOPLE, ["Asha", "Bilal", "Chitra", "Dev"], strict=True))
        self.titles = {GROUP: "Family", OTHER_GROUP: "Office", SUPERGROUP: "Family"}
        self.sent, self.toasts, self.faults, self.menus = [], [], [], {}
        self.updates, self.ids, self.has_updates = [], count(1), asyncio.Event()
        self.opened, self.privacy_mode = set(), True
        # What `sendMessage` answers for a chat in place of success. "hang" never answers.
        self.trouble, self.tries = {}, defaultdict(int)

    def time(self):
        return EPOCH + self.loop.now

    async def initialize(self):
        pass

    async def shutdown(self):
        pass

    async def do_request(self, url, method, request_data=None, **_):
        result = await getattr(self, url.rpartition("/")[2])(**request_data.parameters)
        code, body = result if isinstance(result, tuple) else (200, {"ok": True, "result": result})
        return code, json.dumps(body).encode()

    async def getMe(self):  # noqa: N802
        return BOT

    async def deleteWebhook(self, **_):  # noqa: N802
        return True

    async def setMyCommands(self, commands, language_code=None):  # noqa: N802
        self.menus[language_code] = {one["command"]: one["description"] for one in commands}
        return True

    async def getUpdates(self, timeout, offset=0, **_):  # noqa: N802
        self.updates = [one for one in self.updates if one["update_id"] >= offset]
        if timeout and not self.updates:
            self.has_updates.clear()
            await self.has_updates.wait()
        return self.updates

    async def answerCallbackQuery(self, callback_query_id, text=""):  # noqa: N802
        if len(text) > 200:
            return self.fault(400, "MESSAGE_TOO_LONG")
        self.toasts.append(text)
        return True

    async def sendMessage(self, chat_id, text, reply_markup=None, **options):  # noqa: N802
        self.tries[chat_id] += 1
        if self.trouble.get(chat_id) == "hang":
            await asyncio.Event().wait()
        if chat_id in self.trouble:
            return self.trouble[chat_id]
        rows = (reply_markup or {}).get("inline_keyboard", [])
        buttons = {b["text"]: b.get("callback_data") or b["url"] for row in rows for b in row}
        data = [b.get("callback_data", "").encode() for row in rows for b in row]
        if {*options} - {"disable_notification"}:
            return self.fault(400, f"the text may not stay text: {options}")
        if chat_id > 0 and chat_id not in self.opened:
            return self.fault(403, "Forbidden: bot can't initiate conversation with a user")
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
        self.sent.append(Sent(chat_id, text, buttons, self.time()))
        return self.message(chat_id, self.time())

    def fault(self, code, description, **parameters):
        self.faults.append(description)
        return failure(code, description, **parameters)

    def within(self, seconds, chat=None):
        since = self.time() - seconds
        return sum(one.at > since and chat in (None, one.chat) for one in self.sent[-200:])

    def message(self, chat, at):
        kind = {"type": "private"} if chat > 0 else {"type": "group", "title": self.titles[chat]}
        return {"message_id": next(self.ids), "date": int(at), "chat": {"id": chat, **kind}}

    def user(self, user):
        return {"id": user, "is_bot": False, "first_name": self.names[user]}

    # The host's process.

    def start(self, rules):
        """Do what `run_polling` does, on this loop."""
        builder = Application.builder().token(TOKEN).request(self).get_updates_request(self)
        self.host = Host(builder, Store(self.path), rules)
        app = self.host.app
        for step in app.initialize(), app.post_init(app), app.updater.start_polling(), app.start():
            self.loop.run_until_complete(step)

    def kill(self):
        """Stop the bot. Its file is closed first, so that it can store nothing on the way out."""
        app = self.host.app
        self.host.store.db.close()
        for step in app.post_shutdown(app), app.updater.stop(), app.stop(), app.shutdown():
            self.loop.run_until_complete(step)
        self.host = None

    def close(self):
        if self.host:
            self.kill()
        self.loop.run_until_complete(self.loop.shutdown_default_executor())
        self.loop.close()

    def wait(self, seconds):
        self.loop.run_until_complete(asyncio.sleep(seconds))

    # What people do. Each then waits long enough to read a private answer.

    def push(self, wait=2, **update):
        self.updates.append({"update_id": next(self.ids), **update})
        self.has_updates.set()
        self.wait(wait)

    def say(self, user, text, chat=None, *, wait=2, kind="message", language="en", **more):
        chat = chat or user
        message = self.message(chat, self.time()) | {"text": text} | more
        message["from"] = self.user(user) | {"language_code": language}
        if text.startswith("/"):
            length = len(text.split()[0])
            message["entities"] = [{"type": "bot_command", "offset": 0, "length": length}]
        elif chat < 0 and self.privacy_mode and "reply_to_message" not in more:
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
        message = self.message(sent.chat, sent.at)
        self.push(wait, callback_query=query | {"data": data, "message": message})

    def to(self, chat):
        return [one for one in self.sent if one.chat == chat]

    def last(self, chat):
        return next(one for one in reversed(self.sent) if one.chat == chat)

    def text(self, chat):
        return "\n".join(one.text for one in self.to(chat))
