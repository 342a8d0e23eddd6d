"""Runs slow work off the event loop. Each kind has its own pool, so reviews cannot delay bots."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from .languages import SiteError
from .store import DamagedError

T = TypeVar("T")

TABLE_THREADS = ThreadPoolExecutor(4, "table")
HINT_THREADS = ThreadPoolExecutor(2, "hint")
REVIEW_THREADS = ThreadPoolExecutor(1, "review")

log = logging.getLogger(__name__)


async def think(threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    """Call `work` in one of `threads`, and return its result."""
    return await asyncio.get_running_loop().run_in_executor(threads, work)


async def use_store(work: Callable[[], T], *, failure: str = "store_unavailable") -> T:
    """Call `work` in a thread. If the database fails, log the cause and raise `SiteError`."""
    try:
        return await asyncio.to_thread(work)
    except sqlite3.Error as error:
        log.error("The database cannot be used: %s", error)
        raise SiteError(failure) from error
    except DamagedError as error:
        log.error("The database is damaged at %s", error)
        raise SiteError("damaged_table") from error
