"""Serve tables of 3-2-5 to browsers."""

import argparse
import socket
import sqlite3
from contextlib import suppress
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
    # The port comes first. If an older server has it, that server's database must stay as it is.
    family = socket.AF_INET6 if ":" in flags.host else socket.AF_INET
    try:
        listener = socket.create_server((flags.host, flags.port), family=family)
    except OSError as error:
        parser.error(f"cannot listen on port {flags.port}: {error}")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    try:
        app = make_app(Store(flags.database), pace=flags.pace)
    except (OSError, sqlite3.Error) as error:
        parser.error(f"cannot use {flags.database} as the database: {error}")
    # Ctrl-C need not wait for a dead socket: every move is stored already.
    config = uvicorn.Config(app, access_log=False, ws_max_size=2**20, timeout_graceful_shutdown=2)
    host = f"[{flags.host}]" if ":" in flags.host else flags.host
    print(f"Serving at http://{host}:{listener.getsockname()[1]} until Ctrl-C.", flush=True)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
