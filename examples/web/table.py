"""A game under way: moves are stored, then announced, and bots and chance take their turns."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

import threetwofive as ttf
from threetwofive import Seat, State, analysis, phases, wire

from .languages import RefusedError
from .lobby import fresh_game
from .players import BOTS
from .store import Link, Store
from .threads import TABLE_THREADS, think, use_store

SECONDS_TO_RETRY = 1

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class News:
    """All that can change at a table. Each change makes a new one."""

    state: State
    # Who last claimed the rest, and at which revision. The record shows only ordinary plays.
    claim: tuple[Seat, int] | None = None
    has_rematch: bool = False
    is_damaged: bool = False


class Table:
    """One game. It knows nothing of sockets, so none can hold it up."""

    def __init__(self, store: Store, table_id: int, pace: float) -> None:
        """Load the table. This blocks, so call it in a thread."""
        players, state = store.load(table_id)
        self.news = News(state, has_rematch=store.has_rematch(table_id))
        self.names = {seat: player.name for seat, player in players.items()}
        self._bots = {seat: BOTS[player.bot]() for seat, player in players.items() if player.bot}
        # Somebody who is alone with two bots needs nobody's leave.
        self.allows_hints = len(self._bots) == 2 or store.allows_hints(table_id)
        self._store, self._id, self._pace = store, table_id, pace
        self._changed, self._changing = asyncio.Event(), asyncio.Lock()

    async def move(self, request: object, seat: Seat) -> None:
        """Make the move that a person sent, or raise the error to send back."""
        await self._change(lambda state: wire.apply_json(state, request, seat=seat))

    async def claim(self, seat: Seat) -> None:
        """Play the round out for a seat that is sure of every trick left, or refuse."""

        def claimed(state: State) -> State:
            if not analysis.can_claim(ttf.view_for(state, seat)):
                raise RefusedError("cannot_claim")
            return analysis.claim(state, seat)

        await self._change(claimed, claimant=seat)

    async def join_rematch(self, token: str, link: Link) -> str:
        """Return a token for the same place in the next game, which any player may start."""
        if not self.news.state.is_over:
            raise RefusedError("not_over")
        if link.seat is None and not self.news.has_rematch:
            raise RefusedError("spectator")
        fresh = fresh_game(self.news.state.rules)
        next_token = await use_store(lambda: self._store.join_rematch(token, link, fresh))
        if not self.news.has_rematch:
            self._announce(replace(self.news, has_rematch=True))
        return next_token

    async def after(self, news: News) -> None:
        """Wait until there is something later than `news`."""
        while self.news is news:
            await self._changed.wait()

    async def run(self) -> None:
        """Deal, draw and move for the bots, until the game ends or is found damaged."""
        while not (news := self.news).state.is_over and not news.is_damaged:
            if news.state.turn is not None and news.state.turn not in self._bots:
                await self.after(news)
                continue
            await asyncio.sleep(self._pace * _beats(news.state))
            try:
                await self._step(news.state)
            except RefusedError:
                await asyncio.sleep(SECONDS_TO_RETRY)
            except Exception:
                log.exception("Table %d could not move on, and will try again.", self._id)
                await asyncio.sleep(SECONDS_TO_RETRY)

    async def _step(self, old: State) -> None:
        if (seat := old.turn) is None:
            # No seed: a player could work one out from their own hand.
            new = ttf.advance(old)
        else:
            move = await think(TABLE_THREADS, lambda: self._bots[seat](ttf.view_for(old, seat)))
            new = ttf.apply(old, move)
        # A claim may have ended the round while the bot was thinking.
        await self._change(lambda state: new if state is old else state)

    async def _change(self, change: Callable[[State], State], claimant: Seat | None = None) -> None:
        # A move that reaches the store must be announced, even if its sender has gone.
        await asyncio.shield(self._commit(change, claimant))

    async def _commit(self, change: Callable[[State], State], claimant: Seat | None) -> None:
        async with self._changing:
            old = self.news.state
            new = await think(TABLE_THREADS, lambda: change(old)) if claimant else change(old)
            if new is old:
                return
            if await use_store(
                lambda: self._store.save(self._id, new, replacing=old.revision),
                failure="not_stored",
            ):
                claim = (claimant, old.revision) if claimant else self.news.claim
                self._announce(News(new, claim))
                return
            # Another process has moved first, and its game is the true one.
            await self._reload()
            raise RefusedError("not_stored")

    async def _reload(self) -> None:
        try:
            _, state = await use_store(lambda: self._store.load(self._id), failure="not_stored")
        except RefusedError as error:
            self._announce(replace(self.news, is_damaged=error.reason == "damaged_table"))
            raise
        self._announce(News(state))

    def _announce(self, news: News) -> None:
        self.news = news
        self._changed.set()
        self._changed.clear()


def _beats(state: State) -> int:
    """Say how long to wait, so that people see a finished trick before it is cleared."""
    if isinstance(state.phase, phases.Dealing):
        return 5 if state.results else 0
    return 2 if state.completed_tricks and not state.current_trick else 1
