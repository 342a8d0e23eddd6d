"""The Telegram bot's SQLite file: its rooms, and the lines that it has yet to send."""

import json
import logging
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from telegram import InlineKeyboardButton, InlineKeyboardMarkup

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


@dataclass
class Room:
    """A table and the chats that follow it. The lists are in seat order."""

    id: str
    chat: int
    title: str
    language: str
    users: list[int] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    table: hosting.Table | None = None  # There is none while people are joining.
    moved_at: float = 0
    # The version up to which each seat has had the news, and the last move that it typed.
    # The key "None" stands for the group.
    told: dict[str, int] = field(default_factory=dict)
    typed: dict[str, str] = field(default_factory=dict)

    @property
    def seats(self) -> dict[int, Seat]:
        """The seat of each user. A user's id is also the id of their private chat."""
        return dict(zip(self.users, Seat, strict=False))

    def narrator(self, seat: Seat | None) -> Narrator:
        """Return a narrator for a seat, or with `None` for the group."""
        if self.table is None:
            return Narrator(language=self.language)
        return self.table.narrator(seat, language=self.language)


@dataclass
class Post:
    """Lines of plain text for one chat, and the rows of buttons under them."""

    chat: int
    lines: Sequence[str]
    buttons: Sequence[Sequence[InlineKeyboardButton]] = ()


class Store:
    """Rooms and an outbox. A room and the posts about it are written together, or not at all."""

    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)
        path.chmod(0o600)  # The file holds every hand.
        self.db = sqlite3.connect(path)
        self.db.executescript(SCHEMA)

    def load(self, room_id: str) -> Room | None:
        """Return a room, or `None` if it is unknown or damaged. A damaged row is kept."""
        query = "SELECT chat, facts, save FROM rooms WHERE id = ?"
        try:
            for chat, facts, save in self.db.execute(query, [room_id]):
                table = None if save is None else hosting.loads(save)
                return Room(room_id, chat, table=table, **json.loads(facts))
        except (TypeError, ValueError) as error:
            # The error's message is left out, because it could name a hidden card.
            logging.error("Room %s is damaged (%s).", room_id, type(error).__name__)
        return None

    def in_play(self) -> list[str]:
        """Return the ids of the rooms whose games are under way."""
        return [room for [room] in self.db.execute("SELECT DISTINCT room FROM seats WHERE playing")]

    def rooms_of(self, user: int, chat: int) -> list[str]:
        """Return the ids of the games that a user can play from a chat, or else of their last."""
        query = """SELECT id, playing FROM seats JOIN rooms ON id = room
                   WHERE user = ? AND ? IN (user, chat) ORDER BY seats.rowid"""
        rows = self.db.execute(query, [user, chat]).fetchall()
        ids = [room for room, playing in rows if playing and self.load(room)]
        return ids or [room for room, _ in rows[-1:] if self.load(room)]

    def write(self, posts: Iterable[Post], room: Room | None = None) -> None:
        """Add posts to the outbox, and save the room."""
        with self.db:
            if room:
                self._save(room)
            for post in posts:
                *lines, last = "\n".join(["", *post.lines]).split("\n")
                buttons = InlineKeyboardMarkup(post.buttons).to_json() if post.buttons else None
                rows = [*((post.chat, line, None) for line in lines), (post.chat, last, buttons)]
                self.db.executemany("INSERT INTO outbox VALUES (NULL, ?, ?, ?)", rows)

    def _save(self, room: Room) -> None:
        facts = vars(room).copy()
        key, table = (facts.pop("id"), facts.pop("chat")), facts.pop("table")
        # An old row keeps its chat, which may have migrated since the room was loaded.
        query = "INSERT INTO rooms VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
        row = *key, json.dumps(facts), table and hosting.dumps(table)
        self.db.execute(query + "facts = excluded.facts, save = excluded.save", row)
        for user, seat in room.seats.items():
            playing = bool(table and not table.state.is_over and seat not in table.state.resigned)
            self.db.execute("REPLACE INTO seats VALUES (?, ?, ?)", [user, room.id, playing])

    def waiting_chats(self) -> list[int]:
        """Return the chats that have lines in the outbox."""
        return [chat for [chat] in self.db.execute("SELECT DISTINCT chat FROM outbox")]

    def next_message(self, chat: int) -> tuple[list[int], str, InlineKeyboardMarkup | None]:
        """Join a chat's waiting lines, up to the first buttons. Their ids are returned first."""
        ids: list[int] = []
        text = ""
        query = "SELECT id, line, buttons FROM outbox WHERE chat = ? ORDER BY id"
        for line_id, line, buttons in self.db.execute(query, [chat]).fetchall():
            if ids and len(text + line) > LONGEST_MESSAGE:
                break
            ids, text = [*ids, line_id], f"{text}{line}\n"
            if buttons:
                return ids, text.strip(), InlineKeyboardMarkup.de_json(json.loads(buttons))
        return ids, text.strip(), None

    def forget(self, ids: list[int]) -> None:
        """Take lines out of the outbox."""
        with self.db:
            self.db.executemany("DELETE FROM outbox WHERE id = ?", [[one] for one in ids])

    def migrate(self, old: int, new: int) -> None:
        """Follow a group that has become a supergroup, which has a new id."""
        with self.db:
            self.db.execute("UPDATE rooms SET chat = ? WHERE chat = ?", [new, old])
            self.db.execute("UPDATE outbox SET chat = ? WHERE chat = ?", [new, old])
