"""The Telegram bot's SQLite file: its rooms, and the lines that it has yet to send."""

import json
import logging
import secrets
import sqlite3
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, Message

from threetwofive import Seat, hosting
from threetwofive.words import Narrator

# Telegram allows 4,096 UTF-16 units, and one character can take two.
LONGEST_MESSAGE = 2_000
SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS rooms (id TEXT PRIMARY KEY, chat INTEGER, facts TEXT, save TEXT);
CREATE TABLE IF NOT EXISTS seats (user INTEGER, room TEXT, playing INTEGER, UNIQUE (user, room));
CREATE TABLE IF NOT EXISTS outbox (id INTEGER PRIMARY KEY, chat INTEGER, line TEXT, buttons TEXT);
"""
# Version 0 is the schema above, as release 2.0 left it. Its rooms get a new day before they close.
TO_VERSION_1 = """
BEGIN;
ALTER TABLE outbox ADD topic INTEGER;
ALTER TABLE rooms ADD due REAL DEFAULT 0;
CREATE INDEX rooms_by_due ON rooms (due);
CREATE INDEX seats_by_room ON seats (room);
UPDATE rooms SET facts = json_set(facts, '$.moved_at', 0) WHERE json_valid(facts);
PRAGMA user_version = 1;
COMMIT;
"""


def new_id() -> str:
    """Return an id for a room. Whoever knows it can join."""
    return secrets.token_hex(8)


@dataclass
class Room:
    """A table and the chats that follow it. The lists are in seat order."""

    id: str
    chat: int
    title: str
    language: str
    topic: int | None = None  # Only a forum has topics.
    users: list[int] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    table: hosting.Table | None = None  # There is none while people are joining.
    moved_at: float = 0  # When a person last did something.
    due: float | None = 0  # When the bot must next look at the room, or `None` once it is closed.
    # The version up to which each seat has had the news, and the last move that it typed.
    # The key "None" stands for the group.
    told: dict[str, int] = field(default_factory=dict)
    typed: dict[str, str] = field(default_factory=dict)

    @property
    def is_lobby(self) -> bool:
        """Whether people can still join."""
        return self.table is None and self.due is not None

    @property
    def seats(self) -> dict[int, Seat]:
        """The seat of each user. A user's id is also the id of their private chat."""
        seats = zip(self.users, Seat, strict=False)
        if self.table is None:
            return dict(seats) if self.is_lobby else {}
        return {user: seat for user, seat in seats if not self.table.players[seat].bot}

    def narrator(self, seat: Seat | None) -> Narrator:
        """Return a narrator for a seat, or with `None` for the group."""
        if self.table is None:
            names = dict(zip(Seat, [*self.names, "", "", ""], strict=False))
            return Narrator(language=self.language, names=names)
        return self.table.narrator(seat, language=self.language)

    def update(self, seat: Seat | None) -> hosting.Update:
        """Return what a seat may know of the game, with the news that it has not been told."""
        assert self.table
        return self.table.update(seat, now=time.time(), since=self.told.get(str(seat), 0))


@dataclass
class Post:
    """Lines of plain text for one chat, and the rows of buttons under them."""

    chat: int
    lines: Sequence[str]
    buttons: Sequence[Sequence[InlineKeyboardButton]] = ()
    topic: int | None = None

    async def send(self, bot: Bot) -> Message:
        """Send the post as one message, which makes a sound only if it has buttons."""
        return await bot.send_message(
            self.chat,
            "\n".join(self.lines).strip(),
            reply_markup=InlineKeyboardMarkup(self.buttons) if self.buttons else None,
            disable_notification=not self.buttons,
            message_thread_id=self.topic,
        )


class Store:
    """Rooms and an outbox. A room and the posts about it are written together, or not at all."""

    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)
        self.db = sqlite3.connect(path)
        self.damaged: set[str] = set()
        try:
            [version] = self.db.execute("PRAGMA user_version").fetchone()
            path.chmod(0o600)  # It has proved to be a database, and will hold every hand.
            if version == 0:
                self.db.executescript(SCHEMA + TO_VERSION_1)
        except (OSError, sqlite3.Error):
            self.db.close()
            raise

    def load(self, room_id: str) -> Room | None:
        """Return a room, or `None` if it is unknown or damaged. A damaged row is kept."""
        query = "SELECT chat, due, facts, save FROM rooms WHERE id = ?"
        try:
            for chat, due, facts, save in self.db.execute(query, [room_id]):
                table = None if save is None else hosting.loads(save)
                return Room(room_id, chat, table=table, due=due, **json.loads(facts))
        except (TypeError, ValueError) as error:
            # The error's message is left out, because it could name a hidden card.
            logging.error("Room %s is damaged (%s).", room_id, type(error).__name__)
            self.damaged.add(room_id)
        return None

    def due_by(self, now: float) -> set[str]:
        """Return the ids of the rooms that have something to do."""
        rows = self.db.execute("SELECT id FROM rooms WHERE due <= ?", [now])
        return {room_id for [room_id] in rows} - self.damaged

    def lobby_at(self, place: Room) -> Room | None:
        """Return the lobby that is open in the same chat and topic as a room."""
        query = "SELECT id FROM rooms WHERE chat = ? AND save IS NULL AND due >= 0"
        rooms = [self.load(room_id) for [room_id] in self.db.execute(query, [place.chat])]
        return next((room for room in rooms if room and room.topic == place.topic), None)

    def rooms_of(self, user: int, chat: int) -> list[Room]:
        """Return the games that a user can play from a chat, or else their lobby or last game."""
        query = """SELECT id, playing FROM seats JOIN rooms ON id = room WHERE due NOT NULL
                   AND user = ? AND ? IN (user, chat) ORDER BY save IS NULL, rooms.rowid"""
        rows = self.db.execute(query, [user, chat]).fetchall()
        games = [room for one, playing in rows if playing and (room := self.load(one))]
        return games or [room for one, _ in rows[-1:] if (room := self.load(one))]

    def write(self, posts: Iterable[Post], *rooms: Room) -> None:
        """Add posts to the outbox, and save rooms."""
        with self.db:
            for room in rooms:
                self._save(room)
            for post in posts:
                self._add(post)

    def _add(self, post: Post) -> None:
        *lines, last = "\n".join(["", *post.lines]).split("\n")
        buttons = InlineKeyboardMarkup(post.buttons).to_json() if post.buttons else None
        end = post.chat, last, buttons, post.topic
        rows = [*((post.chat, line, None, post.topic) for line in lines), end]
        # A group takes few messages, so an invitation that is still waiting is not added again.
        query = "SELECT 1 FROM outbox WHERE chat = ? AND line = ? AND buttons = ? AND topic IS ?"
        if post.chat > 0 or not self.db.execute(query, end).fetchall():
            self.db.executemany("INSERT INTO outbox VALUES (NULL, ?, ?, ?, ?)", rows)

    def _save(self, room: Room) -> None:
        facts = {k: v for k, v in vars(room).items() if k not in ("id", "chat", "table", "due")}
        save = room.table and hosting.dumps(room.table)
        query = """INSERT INTO rooms VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
                   SET facts = excluded.facts, save = excluded.save, due = excluded.due"""
        self.db.execute(query, [room.id, room.chat, json.dumps(facts), save, room.due])
        self.db.execute("DELETE FROM seats WHERE room = ?", [room.id])
        for user, seat in room.seats.items():
            state = room.table and room.table.state
            playing = bool(state and not state.is_over and seat not in state.resigned)
            self.db.execute("INSERT INTO seats VALUES (?, ?, ?)", [user, room.id, playing])

    def waiting_chats(self) -> list[int]:
        """Return the chats that have lines in the outbox."""
        return [chat for [chat] in self.db.execute("SELECT DISTINCT chat FROM outbox")]

    def next_message(self, chat: int) -> tuple[list[int], Post] | None:
        """Join a chat's waiting lines, up to the first buttons. Their ids are returned first."""
        query = "SELECT id, line, buttons, topic FROM outbox WHERE chat = ? ORDER BY id"
        if not (rows := self.db.execute(query, [chat]).fetchall()):
            return None
        ids: list[int] = []
        post = Post(chat, [], topic=rows[0][-1])
        for line_id, line, buttons, topic in rows:
            is_full = ids and len("\n".join([*post.lines, line])) > LONGEST_MESSAGE
            if is_full or post.buttons or topic != post.topic:
                break
            ids, post.lines = [*ids, line_id], [*post.lines, line]
            if buttons:
                post.buttons = InlineKeyboardMarkup.de_json(json.loads(buttons)).inline_keyboard
        return ids, post

    async def forget(self, ids: list[int]) -> None:
        """Take lines out of the outbox."""
        with self.db:
            self.db.executemany("DELETE FROM outbox WHERE id = ?", [[one] for one in ids])

    def migrate(self, old: int, new: int) -> None:
        """Follow a group that has become a supergroup, which has a new id."""
        with self.db:
            self.db.execute("UPDATE rooms SET chat = ? WHERE chat = ?", [new, old])
            self.db.execute("UPDATE outbox SET chat = ? WHERE chat = ?", [new, old])
