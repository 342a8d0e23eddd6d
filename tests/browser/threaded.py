"""The web example in a thread, which starts at once and can be given another time of day."""

import socket
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import uvicorn
from browser import rigged
from web import room, visitor
from web.app import make_app


@contextmanager
def in_thread(store, pace=0):
    """Serve on a free port of this machine, and yield the port."""
    server = uvicorn.Server(uvicorn.Config(make_app(store, pace=pace), log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            # Told to stop before it has started, uvicorn would leave its socket open.
            while thread.is_alive() and not server.started:
                thread.join(0.005)
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            thread.join(60)


def stopped_clock(monkeypatch):
    """Return the time of the server and of new tables, which stands still until `now` is set."""
    clock = SimpleNamespace(now=1_000_000)
    for module in (rigged, room, visitor):
        monkeypatch.setattr(module, "time", SimpleNamespace(time=lambda: clock.now))
    return clock
