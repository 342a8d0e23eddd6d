"""Serve tables of 3-2-5 to browsers."""

import argparse
import sqlite3
from pathlib import Path

import uvicorn

from .app import make_app
from .store import Store


def main() -> None:
    """Read the flags, and serve until Ctrl-C."""
    parser = argparse.ArgumentParser(
        prog="python -m examples.web",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--port", type=int, default=8325, help="the port to listen on")
    parser.add_argument(
        "--database", type=Path, default="tables.sqlite3", help="a file for games, or :memory:"
    )
    parser.add_argument("--pace", type=float, default=0.8, help="seconds before a bot moves")
    flags = parser.parse_args()
    if not 0 <= flags.port <= 65535:
        parser.error("--port must be from 0 to 65535")
    if not 0 <= flags.pace <= 60:
        parser.error("--pace must be from 0 to 60")
    try:
        store = Store(flags.database)
    except (OSError, sqlite3.Error) as error:
        parser.error(f"cannot use {flags.database} as the database: {error}")
    uvicorn.run(
        make_app(store, pace=flags.pace),
        host=flags.host,
        port=flags.port,
        access_log=False,
        ws_max_size=2**20,
        # Ctrl-C need not wait for a dead socket: every move is stored already.
        timeout_graceful_shutdown=2,
    )


if __name__ == "__main__":
    main()
