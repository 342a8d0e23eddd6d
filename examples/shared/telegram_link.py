"""The bot's link to Telegram: it fetches updates, empties the outbox and waits out failures."""

import asyncio
import logging
import math
import os
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from functools import partial
from typing import TypeVar

from telegram import Message, Update
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
)
from telegram.ext import AIORateLimiter, ExtBot
from telegram.request import HTTPXRequest

from .telegram_store import Post, Room, Store

T = TypeVar("T")
UPDATES_IN_A_POLL = 100
SECONDS_TO_POLL = 3
SECONDS_TO_RETRY = 5
SECONDS_BETWEEN_IN_A_GROUP = 6
SECONDS_OF_OUTAGE = 20  # This is less than the time that a warning leaves a player.


class Link:
    """Polls by itself, since `Application.run_polling` hides an outage and outlives a 401."""

    def __init__(self, token: str, store: Store) -> None:
        self.store = store
        os.environ.setdefault("PTB_TIMEDELTA", "1")  # Without it, `RetryAfter` gives a warning.
        # The limiter's own retries stay off: they would halt every chat for one chat's trouble.
        limiter = AIORateLimiter(1, 1 / 25, group_max_rate=0)
        # To give up on a slow reply is to send its message twice.
        self.bot = ExtBot(token, request=HTTPXRequest(read_timeout=90), rate_limiter=limiter)
        self.jobs: dict[object, asyncio.Task[None]] = {}
        self.is_stopping = asyncio.Event()
        self.offset: int | None = None
        self.heard_until = 0.0  # All that was sent before this time has been stored.
        self.deaf_until = 0.0
        self.cut_off_until: dict[int, float] = {}  # When each chat's last slow send ended.
        self.asked_at: dict[int, float] = {}  # When a chat last got buttons, by Telegram's clock.

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        """Sign in, and afterwards finish the sends that are under way."""
        try:
            await self.retry(self.bot.initialize)
            await self.retry(self.bot.delete_webhook)
            yield
        finally:
            self.is_stopping.set()
            await asyncio.gather(*self.jobs.values(), return_exceptions=True)
            await self.bot.shutdown()

    async def poll(self, on_update: Callable[[Update], Awaitable[None]]) -> None:
        """Fetch updates and handle them in order. Only the next poll lets Telegram forget them."""
        began, kinds = time.time(), [Update.MESSAGE, Update.CALLBACK_QUERY]
        get = partial(self.bot.get_updates, self.offset, UPDATES_IN_A_POLL, SECONDS_TO_POLL, kinds)
        updates = await self.retry(partial(get, read_timeout=SECONDS_OF_OUTAGE))
        for update in updates:
            await logged(self.retry(partial(on_update, update)))
        self.offset = updates[-1].update_id + 1 if updates else None
        if time.time() - self.heard_until > SECONDS_OF_OUTAGE:
            self.deaf_until = time.time()
        if len(updates) < UPDATES_IN_A_POLL:
            self.heard_until = began

    def back_at(self, users: Iterable[int]) -> float:
        """Return when the bot was last unable to hear, or to reach one of these users."""
        ends = [self.deaf_until, *(self.cut_off_until.get(user, 0) for user in users)]
        return min(max(ends), time.time())

    def was_asked_before(self, user: int, message: Message) -> bool:
        """Say whether a user surely had their latest question when they sent a message."""
        is_later = message.date.timestamp() > self.asked_at.get(user, math.inf)
        return is_later and user not in self.store.waiting_chats()

    async def retry(self, work: Callable[[], Awaitable[T]]) -> T:
        """Do some work, as often as Telegram or the file fails in a way that may pass."""
        while True:
            try:
                return await work()
            except (BadRequest, ChatMigrated, Forbidden, InvalidToken):
                raise
            except (TelegramError, sqlite3.OperationalError) as error:
                logging.warning("Trying again after %r", error)
                wait = error.retry_after if isinstance(error, RetryAfter) else SECONDS_TO_RETRY
                await self.rest(wait.total_seconds() if isinstance(wait, timedelta) else wait)

    async def rest(self, seconds: float) -> None:
        """Sleep. When the bot stops, a job ends here, and so never in the middle of a send."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.is_stopping.wait(), seconds)
            raise asyncio.CancelledError

    def start_job(self, key: object, work: Callable[..., Awaitable[object]], *args: object) -> None:
        """Do some work in the background, unless the job with that key is still running."""

        async def job() -> None:
            await logged(work(*args))
            del self.jobs[key]

        if key not in self.jobs and not self.is_stopping.is_set():
            self.jobs[key] = asyncio.create_task(job())

    def post(self, *new: Post, room: Room | None = None) -> None:
        """Store posts and their room, and only then start to send."""
        self.store.write(new, *filter(None, [room]))
        for chat in self.store.waiting_chats():
            self.start_job(chat, self.deliver, chat)

    async def deliver(self, chat: int) -> None:
        """Send a chat its waiting lines. Try again until they are taken or refused for good."""
        while message := self.store.next_message(chat):
            ids, post = message
            loop = asyncio.get_running_loop()
            alarm = loop.call_later(SECONDS_OF_OUTAGE, self.cut_off_until.update, {chat: math.inf})
            try:
                arrived = await self.retry(partial(post.send, self.bot))
                if post.buttons:
                    self.asked_at[chat] = arrived.date.timestamp()
            except ChatMigrated as error:
                self.store.migrate(chat, error.new_chat_id)
                return
            except (Forbidden, BadRequest) as error:  # The bot was blocked or kicked out.
                logging.warning("Chat %s refused a message: %s", chat, error)
            finally:
                alarm.cancel()
                if self.cut_off_until.get(chat) == math.inf:
                    self.cut_off_until[chat] = time.time()
            await self.retry(partial(self.store.forget, ids))
            await self.rest(SECONDS_BETWEEN_IN_A_GROUP if chat < 0 else 1)


async def logged(work: Awaitable[object]) -> None:
    """Wait for some work, whose failure must not stop the other games."""
    try:
        await work
    except (TelegramError, sqlite3.OperationalError) as error:
        logging.warning("A job ended with %r", error)
    except Exception:
        logging.exception("A job failed.")
