"""A running game. It stores and announces each move, deals the cards and moves the bots."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

import threetwofive as ttf
from threetwofive import Seat, State, analysis, phases, wire

from .languages import RefusedError
from .lobby import fresh_game
from .players import BOTS, STAND_IN
from .store import Link, Store
from .threads import TABLE_THREADS, think, use_store

SECONDS_TO_RETRY = 1

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class News:
    """A snapshot of everything that can change at a table."""

    state: State
    # Who last claimed the rest, and at which revision. The record shows only ordinary plays.
    claim: tuple[Seat, int] | None = None
    has_rematch: bool = False
    is_damaged: bool = False


class Table:
    """One game. It never touches a socket, so a slow connection cannot delay it."""

    def __init__(self, store: Store, table_id: int, pace: float) -> None:
        """Load the table. This blocks, so call it in a thread."""
        self._players, state = store.load(table_id)
        self.news = News(state, has_rematch=store.has_rematch(table_id))
        self.names = {seat: player.name for seat, player in self._players.items()}
        # Every seat has a bot ready, because any person may leave.
        self._bots = {seat: BOTS[self._players[seat].bot or STAND_IN]() for seat in Seat}
        self._people = {seat for seat in Seat if not self._players[seat].bot}
        self._rounds_read: dict[Seat | None, int | None] = {}
        # A person who plays alone against two bots may always ask for hints.
        self.allows_hints = len(self._people) == 1 or store.allows_hints(table_id)
        self._store, self._id, self._pace = store, table_id, pace
        self._changed, self._changing = asyncio.Event(), asyncio.Lock()

    async def move(self, request: object, seat: Seat) -> None:
        """Make the move that a person sent, or raise the error that they should be sent."""
        await self._change(lambda state: wire.apply_json(state, request, seat=seat))

    async def claim(self, seat: Seat) -> None:
        """Play out the round if `seat` is certain to win every remaining trick, or refuse."""

        def claimed(state: State) -> State:
            if not analysis.can_claim(ttf.view_for(state, seat)):
                raise RefusedError("cannot_claim")
            return analysis.claim(state, seat)

        await self._change(claimed, claimant=seat)

    async def resign(self, seat: Seat) -> None:
        """Let a person leave. The record keeps the resignation, so it survives a restart."""
        await self._change(lambda state: ttf.apply(state, ttf.Resign(seat)))

    def mark_read(self, seat: Seat | None, rounds: int | None) -> None:
        """Note how many rounds' results a visitor has read. `None` means that they never wait."""
        self._rounds_read[seat] = rounds
        self._wake()

    def waits_for(self, state: State) -> Seat | None:
        """Return the person who must move or read a result before the game can go on, if any."""
        people = self._people - set(state.resigned)
        if isinstance(state.phase, phases.Dealing) and len(people) == 1:
            [person] = people
            read = self._rounds_read.get(person)
            return person if read is not None and read < len(state.results) else None
        return state.turn if state.turn in people else None

    async def join_rematch(self, token: str, link: Link) -> str:
        """Return a token for the same place in the next game, which any player may start."""
        state = self.news.state
        if not state.is_over:
            raise RefusedError("not_over")
        # A person who left may only watch the next game. A bot has their seat from the start.
        link = replace(link, seat=seat_in(state, link))
        stand_ins = {seat: replace(self._players[seat], bot=STAND_IN) for seat in state.resigned}
        if link.seat is None and not self.news.has_rematch:
            raise RefusedError("spectator")
        players, fresh = self._players | stand_ins, fresh_game(state.rules)
        next_token = await use_store(lambda: self._store.join_rematch(token, link, players, fresh))
        if not self.news.has_rematch:
            self._announce(replace(self.news, has_rematch=True))
        return next_token

    async def after(self, news: News) -> None:
        """Wait until `news` has been replaced."""
        while self.news is news:
            await self._changed.wait()

    async def run(self) -> None:
        """Deal, draw and move for the bots, until the game ends or is found damaged."""
        while not (news := self.news).state.is_over and not news.is_damaged:
            if self.waits_for(news.state):
                await self._changed.wait()
                continue
            await asyncio.sleep(self._pace * self._beats(news.state))
            try:
                await self._step(news.state)
            except RefusedError:
                await asyncio.sleep(SECONDS_TO_RETRY)
            except Exception:
                log.exception("Table %d could not move on, and will try again.", self._id)
                await asyncio.sleep(SECONDS_TO_RETRY)

    def _beats(self, state: State) -> int:
        """Return how many paces to pause, so that people can see a finished trick or round."""
        if isinstance(state.phase, phases.Dealing):
            read = {self._rounds_read.get(seat) for seat in self._people - set(state.resigned)}
            return 0 if not state.results or read == {len(state.results)} else 5
        return 2 if state.completed_tricks and not state.current_trick else 1

    async def _step(self, old: State) -> None:
        if (seat := old.turn) is None:
            # No seed: a player could work one out from their own hand.
            new = ttf.advance(old)
        else:
            move = await think(TABLE_THREADS, lambda: self._bots[seat](ttf.view_for(old, seat)))
            new = ttf.apply(old, move)
        # Somebody may have claimed or resigned while the bot was thinking.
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
            # Another process stored a move first, so this one adopts the stored game.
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
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed.clear()


def seat_in(state: State, link: Link) -> Seat | None:
    """Return the seat that a link plays. A person who has resigned is a spectator."""
    return None if link.seat in state.resigned else link.seat
