"""A Telegram bot. Put its token in TELEGRAM_TOKEN, add it to a group, and send /new there.

Handlers send no message themselves. They store a room together with the posts about it, and a job
for each chat empties the outbox. So neither a failed send nor a kill loses a question.
"""

import argparse
import asyncio
import logging
import os
import re
import secrets
import sqlite3
import sys
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeAlias
from weakref import WeakValueDictionary

from shared import telegram_posts as posts
from shared.flags import add_rules, read_rules
from shared.telegram_store import Post, Room, Store
from telegram import Message, Update, User
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError
from telegram.ext import (
    AIORateLimiter,
    Application,
    ApplicationBuilder,
    CallbackQueryHandler,
    CommandHandler,
    ContextTypes,
    MessageHandler,
    filters,
)

import threetwofive as ttf
from threetwofive import Move, Seat, hosting, notation
from threetwofive.hosting import Player, Request, Table
from threetwofive.words import LANGUAGES, Narrator

Builder: TypeAlias = ApplicationBuilder[Any, Any, Any, Any, Any, Any]
REQUESTS = {request.value: request for request in Request} | {"resign": Request.LEAVE}
SECONDS_TO_CONFIRM = 60
SECONDS_TO_RETRY = 5


class Host:
    """Runs the games of every chat. Its `app` is the python-telegram-bot application."""

    def __init__(self, builder: Builder, store: Store, rules: ttf.Rules) -> None:
        self.store, self.rules = store, rules
        self.due: dict[str, float] = {}
        self.delayed: set[int] = set()  # The chats that a send has failed to reach.
        self.jobs: dict[object, asyncio.Task[None]] = {}
        self.locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # Hints and reviews have their own threads, so that no bot's move waits behind them.
        self.coaches = ThreadPoolExecutor(4)
        os.environ.setdefault("PTB_TIMEDELTA", "1")  # Without it, `RetryAfter` gives a warning.
        # A message every 6 seconds in a group, and 25 a second in all. The limiter's own retries
        # stay off, because they would halt every chat for one chat's `RetryAfter`.
        limiter = AIORateLimiter(1, 1 / 25, group_max_rate=1, group_time_period=6)
        builder = builder.rate_limiter(limiter).concurrent_updates(True)
        self.app = builder.post_init(self.open).post_shutdown(self.close).build()
        # An edited or a forwarded message is never a move.
        typed = filters.UpdateType.MESSAGE & filters.TEXT & ~filters.FORWARDED
        self.app.add_handler(CommandHandler(["new", *posts.OPENERS], self.on_new, typed))
        self.app.add_handler(CommandHandler("start", self.on_join, typed, has_args=1))
        self.app.add_handler(MessageHandler(typed, self.on_text))
        self.app.add_handler(MessageHandler(filters.StatusUpdate.MIGRATE, self.on_migration))
        self.app.add_handler(CallbackQueryHandler(self.on_button))

    async def open(self, _: object) -> None:
        """Carry on the stored games."""
        for room_id in self.store.in_play():
            self.start_job(room_id, partial(self.tick, room_id, was_down=True))
        self.start_job("watch", self.watch)
        self.start_job("menu", self.set_menu)

    async def close(self, _: object) -> None:
        """Stop the jobs. What they have not sent stays in the outbox."""
        for job in self.jobs.values():
            job.cancel()
        await asyncio.gather(*self.jobs.values(), return_exceptions=True)
        self.coaches.shutdown(cancel_futures=True)

    async def set_menu(self) -> None:
        """Fill the menu of commands, in each language."""
        for language in LANGUAGES:
            code = None if language == "en" else language
            await self.app.bot.set_my_commands(posts.menu(language), language_code=code)

    def start_job(self, key: object, work: Callable[..., Awaitable[None]], *args: object) -> None:
        """Do some work in the background, unless the job with that key is still running."""

        async def job() -> None:
            try:
                await work(*args)
            except Exception:
                logging.exception("Job %s failed.", key)
                await asyncio.sleep(SECONDS_TO_RETRY)
            finally:
                del self.jobs[key]

        if key not in self.jobs:
            self.jobs[key] = asyncio.create_task(job())

    async def watch(self) -> None:
        """Start the timeouts that are due, and the deliveries that were cut off."""
        while True:
            for room_id, due in self.due.items():
                if due <= time.time():
                    self.start_job(room_id, self.tick, room_id)
            with suppress(sqlite3.OperationalError):  # The file may be busy for a moment.
                self.post()
            await asyncio.sleep(1)

    def post(self, *new: Post, room: Room | None = None) -> None:
        """Store posts and their room, and only then start to send."""
        self.store.write(new, room)
        for chat in self.store.waiting_chats():
            self.start_job(chat, self.deliver, chat)

    async def deliver(self, chat: int) -> None:
        """Send a chat its waiting lines. Try again until they are taken or refused for good."""
        while (message := self.store.next_message(chat))[0]:
            ids, text, buttons = message
            try:
                await self.app.bot.send_message(
                    chat, text, reply_markup=buttons, disable_notification=not buttons
                )
            except ChatMigrated as error:
                self.store.migrate(chat, error.new_chat_id)
                return
            except (Forbidden, BadRequest) as error:  # The bot was blocked or kicked out.
                logging.warning("Chat %s refused a message: %s", chat, error)
            except TelegramError as error:
                logging.warning("Chat %s must wait: %s", chat, error)
                wait = error.retry_after if isinstance(error, RetryAfter) else SECONDS_TO_RETRY
                await asyncio.sleep(wait.total_seconds() if isinstance(wait, timedelta) else wait)
                self.delayed.add(chat)
                continue
            self.store.forget(ids)
            await asyncio.sleep(1)  # The limiter has no limit for a private chat.

    def lock(self, room_id: str) -> asyncio.Lock:
        """Return the lock to hold from loading a room until it is stored."""
        return self.locks.setdefault(room_id, asyncio.Lock())

    async def tick(self, room_id: str, *, was_down: bool = False) -> None:
        """Time a player out, unless the bot was down or may have asked them late."""
        async with self.lock(room_id):
            if not ((room := self.store.load(room_id)) and (table := room.table)):
                self.due.pop(room_id, None)
                return
            mover = {user for user, seat in room.seats.items() if seat is table.state.turn}
            if was_down or mover & {*self.delayed, *self.store.waiting_chats()}:
                self.delayed -= mover
                table = hosting.restart_clock(table, time.time())
            await self.move_on(room, table)

    async def move_on(self, room: Room, table: Table, sender: Seat | None = None) -> None:
        """Take every step that is due, and then store the table and its news."""
        while table.due is not None and table.due <= time.time():
            table = await asyncio.to_thread(hosting.tick, table, time.time())
        if room.table is None or table.state is not room.table.state:
            room.moved_at = time.time()
        room.table = table
        self.post(*posts.news(room, table, sender), room=room)
        self.due.pop(room.id, None)
        if table.due is not None:
            self.due[room.id] = table.due

    async def on_migration(self, update: Update, _: object) -> None:
        """Follow a group that has become a supergroup."""
        if update.message and update.message.migrate_to_chat_id:
            self.store.migrate(update.message.chat_id, update.message.migrate_to_chat_id)

    async def on_new(self, update: Update, _: object) -> None:
        """Open a table. In private, its opener joins it at once."""
        if not ((message := update.message) and (user := message.from_user) and message.text):
            return
        language = language_of(*re.split("[_@ ]", message.text.lower()), user.language_code)
        title = posts.plain(message.chat.title or "")
        room = Room(secrets.token_hex(8), message.chat_id, title, language)
        if room.chat == user.id:
            await self.join(room, user)
        else:
            self.post(posts.invitation(room, self.app.bot.link), room=room)

    async def on_join(self, update: Update, context: ContextTypes.DEFAULT_TYPE) -> None:
        """Seat someone who has followed an invitation's link into their private chat."""
        if not ((message := update.message) and (user := message.from_user) and context.args):
            return
        if message.chat_id != user.id:
            return
        async with self.lock(context.args[0]):
            room = self.store.load(context.args[0])
            if room and user.id in room.users:
                self.answer(room, room.seats[user.id], "hand")
            elif room and not room.table:
                await self.join(room, user)
            else:
                language = room.language if room else language_of(user.language_code)
                self.post(Post(user.id, [Narrator(language=language).term("cannot_join")]))

    async def join(self, room: Room, user: User) -> None:
        """Give a user the next seat. The last seat starts the game."""
        room.users.append(user.id)
        room.names.append(posts.plain(user.first_name))
        if len(room.users) == len(Seat):
            await self.begin(room, "medium")
        else:
            group = [] if room.chat in room.users else [posts.invitation(room, self.app.bot.link)]
            self.post(*group, posts.lobby(room, room.seats[user.id]), room=room)

    async def begin(self, room: Room, level: Literal["easy", "medium", "hard"]) -> None:
        """Start the game, with bots in the empty seats."""
        bot = Player(room.narrator(None).term("bot"), bot=level)
        players = dict(zip(Seat, [*map(Player, room.names), bot, bot], strict=False))
        seconds = 60 * posts.TURN_MINUTES
        table = hosting.start(self.rules, players, now=time.time(), turn_seconds=seconds)
        await self.move_on(room, table)

    async def on_text(self, update: Update, _: object) -> None:
        """Pass a message to each of its sender's games."""
        if not ((message := update.message) and (user := message.from_user) and message.text):
            return
        for_a_bot = re.match(r"/\w+(@\w+)", message.text)
        if for_a_bot and for_a_bot[1].lower() != self.app.bot.name.lower():
            return
        room_ids = self.store.rooms_of(user.id, message.chat_id)
        for room_id in room_ids:
            async with self.lock(room_id):
                if room := self.store.load(room_id):
                    await self.hear(room, room.seats[user.id], message, len(room_ids) > 1)
        if not room_ids and message.chat_id == user.id:
            narrator = Narrator(language=language_of(user.language_code))
            self.post(posts.welcome(user.id, narrator, self.rules, message.text))

    async def hear(self, room: Room, seat: Seat, message: Message, has_others: bool) -> None:
        """Answer a player's question, or read their move or request."""
        text, is_private = message.text or "", message.chat_id in room.users
        command = "hand" if text == "/start" else room.narrator(seat).command(text)
        if room.table is None or seat in room.table.state.resigned:
            if command or is_private:
                self.answer(room, seat, command or "hand")
        elif command and command not in REQUESTS:
            self.answer(room, seat, command)
        elif command or is_private or seat is room.table.state.turn:
            await self.act(room, room.table, seat, message, has_others)

    async def act(
        self, room: Room, table: Table, seat: Seat, message: Message, has_others: bool
    ) -> None:
        """Make a typed move. Text has no stamp, so whatever is in doubt becomes a button."""
        narrator, view, text = room.narrator(seat), table.view(seat), message.text or ""
        command, is_private = narrator.command(text), message.chat_id in room.users
        would_leak = view.move_is_secret and not is_private
        leak_warning = posts.private(room, seat, narrator.term("reply_privately"))
        try:
            what = REQUESTS[command] if command else narrator.read(text, view, strict=True)
            after = hosting.apply(table, what, seat=seat, stamp=table.stamp, now=time.time())
        except ttf.ParseError as error:
            if error.suggestion and would_leak:
                self.post(leak_warning)
            elif is_private or error.is_attempt:  # Anything else is the group's talk.
                refusal = narrator.refusal(error)
                self.post(posts.private(room, seat, refusal, offer=error.suggestion))
        except ttf.ThreeTwoFiveError as error:
            self.post(posts.private(room, seat, narrator.refusal(error)))
        else:
            is_repeat = text.casefold() == room.typed.get(str(seat))
            is_late = message.date.timestamp() < room.moved_at
            room.typed[str(seat)] = text.casefold()
            if would_leak and not command:
                self.post(leak_warning)
            elif command or has_others or is_repeat or is_late:
                self.post(
                    posts.confirmation(room, after, seat, what), room=None if command else room
                )
            else:
                await self.move_on(room, after, seat)

    async def on_button(self, update: Update, _: object) -> None:
        """Act on a button. A refusal is shown only to the person who pressed it."""
        if not ((query := update.callback_query) and query.data and query.message):
            return
        room_id, _, data = query.data.partition(" ")
        async with self.lock(room_id):
            room, refusal = self.store.load(room_id), None
            if room and (seat := room.seats.get(query.from_user.id)):
                try:
                    await self.press(room, seat, data, time.time() - query.message.date.timestamp())
                except ttf.ThreeTwoFiveError as error:
                    refusal = room.narrator(seat).refusal(error)[: query.MAX_ANSWER_TEXT_LENGTH]
        with suppress(TelegramError):  # Telegram takes no answer to a press from long ago.
            await query.answer(refusal)

    async def press(self, room: Room, seat: Seat, data: str, age: float) -> None:
        """Do what a button says. The table refuses a stale stamp."""
        stamp, _, word = data.partition(" ")
        match word:
            case "hint" | "review" | "how_to_play":
                self.answer(room, seat, word)
            case "easy" | "medium" | "hard":
                if room.table is None:
                    await self.begin(room, word)
            case _ if room.table:
                what = REQUESTS.get(word) or notation.parse_action(word)
                assert isinstance(what, Move | Request)
                after = hosting.apply(room.table, what, seat=seat, stamp=stamp, now=time.time())
                # The table takes these with any stamp, so an old confirmation is asked again.
                if what in posts.FINAL and age > SECONDS_TO_CONFIRM:
                    self.post(posts.confirmation(room, after, seat, what))
                else:
                    await self.move_on(room, after, seat)

    def answer(self, room: Room, seat: Seat, question: str) -> None:
        """Answer, in private, a request that changes nothing."""
        narrator, table = room.narrator(seat), room.table
        if question == "how_to_play":
            rules = narrator.rules(table.state.rules if table else self.rules)
            self.post(posts.private(room, seat, "\n\n".join(rules)))
        elif table is None:
            self.post(posts.lobby(room, seat))
        elif question == "score":
            self.post(posts.scores(room, table, seat))
        elif seat in table.state.resigned:
            self.post(posts.private(room, seat, narrator.term("you_left")))
        elif question in ("hint", "review"):
            work = posts.hint if question == "hint" else posts.review
            self.start_job((room.id, seat, question), self.coach, work, room, table, seat)
        else:
            self.post(posts.screen(room, table, seat, [], with_hand=True))

    async def coach(self, work: Callable[..., Post], *args: object) -> None:
        """Work out a hint or a review, while every game goes on."""
        self.post(await asyncio.get_running_loop().run_in_executor(self.coaches, work, *args))


def language_of(*wishes: str | None) -> str:
    """Return the first of these languages that the narrator speaks, or else English."""
    codes = (wish.partition("-")[0] for wish in wishes if wish)
    return next((code for code in codes if code in LANGUAGES), "en")


def keep_out_of_logs(token: str) -> None:
    """Log to stderr without the token, which is in every URL and in some errors."""

    class Censor(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            return super().format(record).replace(token, "TOKEN")

    handler = logging.StreamHandler()
    handler.setFormatter(Censor("%(asctime)s %(levelname)s %(message)s"))
    logging.getLogger().addHandler(handler)


def main() -> None:
    """Run the bot until it is interrupted."""
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--database", type=Path, default=Path("telegram.sqlite3"), metavar="FILE")
    add_rules(parser)
    flags = parser.parse_args()
    rules = read_rules(parser, flags)
    if not (token := os.environ.get("TELEGRAM_TOKEN", "").strip()):
        parser.error("set TELEGRAM_TOKEN to the token that @BotFather gave you")
    keep_out_of_logs(token)
    try:
        store = Store(flags.database)
    except (OSError, sqlite3.Error) as error:
        parser.error(f"cannot open {flags.database}: {error}")
    try:
        Host(Application.builder().token(token), store, rules).app.run_polling()
    except TelegramError as error:
        logging.error("Cannot start: %s", error)  # A traceback would show the token.
        sys.exit(1)
    finally:
        store.db.close()


if __name__ == "__main__":
    main()
