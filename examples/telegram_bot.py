"""A Telegram bot. Put its token in TELEGRAM_TOKEN, add it to a group, and send /new@YourBot there.

Handlers never wait, and send nothing. They store a room, a job for the room stores its news, and a
job for each chat empties the outbox. So neither a failed send nor a kill loses a question.
"""

import argparse
import asyncio
import logging
import os
import signal
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from shared import telegram_posts as posts
from shared.flags import add_rules, read_rules
from shared.telegram_link import Link
from shared.telegram_store import Post, Room, Store, new_id
from telegram import CallbackQuery, Message, Update, User
from telegram.error import InvalidToken

import threetwofive as ttf
from threetwofive import Move, Seat, bots, hosting, notation
from threetwofive.hosting import Player, Refusal, RefusedError, Request, Table
from threetwofive.words import LANGUAGES, Term

ANSWERS = Request.AGREE, Request.REFUSE, Request.RETURN
SECONDS_UNTIL_IDLE = 24 * 60 * 60


class Host:
    """Runs the games of every chat."""

    def __init__(self, token: str, store: Store, rules: ttf.Rules) -> None:
        self.store, self.rules, self.link = store, rules, Link(token, store)
        self.bot, self.post, self.start_job = self.link.bot, self.link.post, self.link.start_job
        # Hints and reviews have their own threads, so that no bot's move waits behind them.
        self.coaches = ThreadPoolExecutor(4)

    async def run(self) -> None:
        """Serve until cancelled. The clocks move only between polls that have been stored."""
        with self.coaches:
            async with self.link.connected():
                for language in LANGUAGES:
                    menu = partial(self.bot.set_my_commands, posts.menu(language))
                    code = None if language == "en" else language
                    self.start_job(language, self.link.retry, partial(menu, language_code=code))
                while True:
                    with suppress(sqlite3.OperationalError):  # The next poll tries again.
                        for room_id in self.store.due_by(self.link.heard_until):
                            self.start_job(room_id, self.move_on, room_id)
                        self.post()
                    await self.link.poll(self.on_update)

    def accept(self, room: Room, table: Table) -> None:
        """Store the table that a person's act has led to. Its news waits for the bots' moves."""
        room.table, room.moved_at, room.due = table, time.time(), 0
        self.store.write([], room)
        self.start_job(room.id, self.move_on, room.id)

    async def move_on(self, room_id: str) -> None:
        """Take every step that is due, and store the news. Close a room that is idle."""
        while (room := self.store.load(room_id)) and room.due is not None:
            table = room.table and await self.tick(room, room.table)
            if room != self.store.load(room_id):
                continue  # Someone was heard while a bot was thinking.
            room.table, room.moved_at = table, room.moved_at or time.time()
            room.due = room.moved_at + SECONDS_UNTIL_IDLE
            if room.due <= self.link.heard_until:
                self.close(room, "closed_idle")
                break
            if table and table.due is not None:
                room.due = min(room.due, table.due)
            self.post(*posts.news(room), room=room)
            break

    async def tick(self, room: Room, table: Table) -> Table:
        """Move a table on. No time runs out for someone whom the bot could not hear or reach."""
        timed = table.awaited or [table.state.turn]
        back_at = self.link.back_at(user for user, seat in room.seats.items() if seat in timed)
        if table.deadline is not None and table.deadline < back_at + posts.TURN_SECONDS:
            table = hosting.restart_clock(table, back_at)
        while table.due is not None:
            needs_nobody = not table.state.is_over and table.state.turn not in table.present
            if not (needs_nobody or table.due <= min(self.link.heard_until, time.time())):
                break
            table = await asyncio.to_thread(hosting.tick, table, time.time())
        return table

    def close(self, room: Room, why: Term) -> None:
        """End a room for good. Say why, unless its game was over already."""
        last = [] if room.table and room.table.state.is_over else [*posts.closing(room, why)]
        room.table, room.due = room.table and hosting.close(room.table, time.time()), None
        self.post(*last, room=room)

    async def on_update(self, update: Update) -> None:
        """Act on what Telegram has sent. An edited or a forwarded message is never a move."""
        if update.callback_query:
            self.on_button(update.callback_query)
        elif (message := update.message) and message.migrate_to_chat_id:
            self.store.migrate(message.chat_id, message.migrate_to_chat_id)
        elif message and message.from_user and message.text and not message.forward_origin:
            self.on_text(message, message.from_user, message.text)

    def on_text(self, message: Message, user: User, text: str) -> None:
        """Open or join a table, or pass a message to each of its sender's games."""
        command, at, bot_name = (text.lower().split() or [""])[0].partition("@")
        if command.startswith("/") and at and bot_name != self.bot.username.lower():
            return
        language = language_of(command.partition("/new_")[2], user.language_code)
        title, is_private = posts.plain(message.chat.title or ""), message.chat_id == user.id
        # A reply has a thread too, but only a topic can be written to.
        topic = message.message_thread_id if message.is_topic_message else None
        here = Room(new_id(), message.chat_id, title, language, topic)
        if command in ("/new", *posts.OPENERS):
            self.open(here, user)
        elif command == "/start" and is_private and (link := text.split()[1:]):
            self.follow_link(here, user, link[0])
        elif rooms := self.store.rooms_of(user.id, here.chat):
            for room in rooms:
                self.hear(room, user.id, message, has_others=len(rooms) > 1)
        elif here.narrator(None).command(text) == "how_to_play":
            answer = posts.rules(here, self.rules) if is_private else posts.welcome(here, self.bot)
            self.post(answer)
        elif is_private:
            self.post(posts.welcome(here, self.bot))
        elif command == "/stop" and (lobby := self.store.lobby_at(here)) and not lobby.users:
            self.close(lobby, "table_cancelled")

    def open(self, here: Room, user: User) -> None:
        """Open a table, unless one is open here. In private, its opener joins it at once."""
        room = self.store.lobby_at(here) or here
        if room.users in ([], [user.id]):  # Nobody else has joined in the old language.
            room.language = here.language
        if room.chat == user.id:
            self.join(room, user)
        else:
            self.post(posts.invitation(room, self.bot), room=replace(room, moved_at=time.time()))

    def follow_link(self, here: Room, user: User, link: str) -> None:
        """Answer someone who has come from a group's button into their private chat."""
        if link == "how_to_play":
            self.post(posts.rules(here, self.rules))
        elif (room := self.store.load(link)) and room.is_lobby:
            self.join(room, user)
        elif room and user.id in room.seats:
            self.answer(room, room.seats[user.id], "hand")
        else:
            self.post(Post(user.id, [(room or here).narrator(None).term("cannot_join")]))

    def join(self, room: Room, user: User) -> None:
        """Give a user the next seat. The last seat starts the game."""
        if user.id not in room.users:
            room.users.append(user.id)
            room.names.append(posts.plain(user.first_name))
        if len(room.users) == len(Seat):
            self.begin(room, room.seats[user.id], "medium")
        else:
            self.post_lobby(room, posts.lobby(room, room.seats[user.id]))

    def post_lobby(self, room: Room, answer: Post) -> None:
        """Answer someone who has joined or left, and tell the group."""
        group = [posts.invitation(room, self.bot)] if room.chat < 0 else []
        self.post(*group, answer, room=replace(room, moved_at=time.time()))

    def withdraw(self, room: Room, seat: Seat, request: Request) -> None:
        """Leave a lobby, or cancel it. The last to leave also cancels it."""
        if request is Request.STOP or len(room.users) == 1:
            self.close(room, "table_cancelled")
        else:
            answer = posts.private(room, seat, room.narrator(seat).term("left_lobby"))
            place = [*Seat].index(seat)
            del room.users[place], room.names[place]
            self.post_lobby(room, answer)

    def begin(self, room: Room, seat: Seat, level: bots.Level) -> None:
        """Start the game, with bots in the empty seats."""
        bot = Player(room.narrator(None).term("bot"), bot=level)
        players = dict(zip(Seat, [*map(Player, room.names), bot, bot], strict=False))
        table = hosting.start(self.rules, players, now=time.time(), turn_seconds=posts.TURN_SECONDS)
        self.accept(room, sent(table, seat, Request.RETURN))

    def rematch(self, room: Room, table: Table, seat: Seat) -> None:
        """Close a finished game, whose review still works, and start another in a new room."""
        if table.is_closed or table.proposal or not table.state.is_over:
            raise RefusedError(Refusal.PROPOSAL_OPEN if table.proposal else Refusal.STALE)
        again = sent(hosting.rematch(table, now=time.time()), seat, Request.RETURN)
        new = replace(room, id=new_id(), table=again, moved_at=0, due=0, told={}, typed={})
        self.store.write([], replace(room, table=hosting.close(table, time.time()), due=None), new)

    def hear(self, room: Room, user: int, message: Message, *, has_others: bool) -> None:
        """Answer a player's question, or read their move or request."""
        text, seat, table = message.text or "", room.seats[user], room.table
        narrator, is_for_us = room.narrator(seat), message.chat_id == user or text.startswith("/")
        request, question = narrator.request(text), narrator.command(text)
        if text == "/start" or (question and not request):
            self.answer(room, seat, question or "hand")
        elif table and seat not in table.state.resigned:
            # In a group, a "yes" or a "wait" that the table has no use for is only talk.
            seconds_it = table.proposal and request is table.proposal.request
            is_offered = seconds_it or request in hosting.legal_requests(table, seat)
            if is_for_us or is_offered or (not request and seat is table.state.turn):
                self.act(room, table, user, message, has_others=has_others)
        elif is_for_us and not table and request in (Request.STOP, Request.LEAVE):
            self.withdraw(room, seat, request)
        elif is_for_us:
            self.answer(room, seat, "hand")

    def act(
        self, room: Room, table: Table, user: int, message: Message, *, has_others: bool
    ) -> None:
        """Make a typed move. Text has no stamp, so whatever is in doubt becomes a button."""
        text, seat, is_private = message.text or "", room.seats[user], message.chat_id == user
        narrator, view = room.narrator(seat), table.view(seat)
        would_leak = view.move_is_secret and not is_private
        leak_warning = posts.private(room, seat, narrator.term("reply_privately"))
        try:
            what = narrator.request(text) or narrator.read(text, view, strict=True)
            after = sent(table, seat, what)
        except ttf.ParseError as error:
            if error.suggestion and would_leak:
                self.post(leak_warning)
            elif is_private or error.is_attempt:  # Anything else is the group's talk.
                refusal = narrator.refusal(error)
                self.post(posts.private(room, seat, refusal, offer=error.suggestion))
        except ttf.ThreeTwoFiveError as error:
            self.post(posts.private(room, seat, narrator.refusal(error)))
        else:
            is_early = room.due == 0 or not self.link.was_asked_before(user, message)
            is_plain = what in ANSWERS
            if isinstance(what, Move):
                is_plain = text.casefold() != room.typed.get(str(seat))
                room.typed[str(seat)] = text.casefold()
            if would_leak and isinstance(what, Move):
                self.post(leak_warning)
            elif has_others or is_early or not is_plain:
                self.post(posts.confirmation(room, seat, what, with_hand=has_others), room=room)
            else:
                self.accept(room, after)

    def on_button(self, query: CallbackQuery) -> None:
        """Act on a button. A refusal is shown only to the person who pressed it."""
        room_id, _, data = (query.data or "").partition(" ")
        room, refusal = self.store.load(room_id), None
        if room and (seat := room.seats.get(query.from_user.id)):
            try:
                self.press(room, seat, data)
            except ttf.ThreeTwoFiveError as error:
                refusal = room.narrator(seat).refusal(error)[: query.MAX_ANSWER_TEXT_LENGTH]
        self.start_job(query.id, query.answer, refusal)

    def press(self, room: Room, seat: Seat, data: str) -> None:
        """Do what a button says. The table refuses a stale stamp."""
        stamp, _, word = data.partition(" ")
        match word, room.table:
            case "hint" | "review" | "how_to_play", _:
                self.answer(room, seat, word)
            case "easy" | "medium" | "hard" as level, None:
                self.begin(room, seat, level)
            case _, None:
                self.withdraw(room, seat, Request(word))
            case "rematch", Table() as table:
                self.rematch(room, table, seat)
            case _, Table() as table if stamp != "-":
                what = notation.parse_action(word) if " " in word else Request(word)
                assert isinstance(what, Move | Request)
                self.accept(room, sent(table, seat, what, stamp))
            case _:
                raise RefusedError(Refusal.STALE)  # The lobby has become a game.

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
            self.post(posts.screen(room, seat, [], with_hand=True))

    async def coach(self, work: Callable[..., Post], *args: object) -> None:
        """Work out a hint or a review, while every game goes on."""
        self.post(await asyncio.get_running_loop().run_in_executor(self.coaches, work, *args))


def sent(table: Table, seat: Seat, what: Move | Request, stamp: str | None = None) -> Table:
    """Return the table after a person's move or request, by default with its latest stamp."""
    return hosting.apply(table, what, seat=seat, stamp=stamp or table.stamp, now=time.time())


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


async def run_until_signal(host: Host) -> None:
    """Run the bot, and let Ctrl+C or a service manager stop it cleanly."""
    task = asyncio.create_task(host.run())
    for stop in signal.SIGINT, signal.SIGTERM:
        signal.signal(stop, lambda *_: task.get_loop().call_soon_threadsafe(task.cancel))
    with suppress(asyncio.CancelledError):
        await task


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
        asyncio.run(run_until_signal(Host(token, store, rules)))
    except InvalidToken:  # A traceback would show the token.
        parser.exit(1, "Telegram rejected the token in TELEGRAM_TOKEN.\n")
    finally:
        store.db.close()


if __name__ == "__main__":
    main()
