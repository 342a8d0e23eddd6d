"""Running an example as a user would."""

import contextlib
import importlib
import io
import os
import subprocess
import sys
import time
from unittest import mock

from support import ROOT

# One way to type each request that `Narrator.command` reads.
REQUESTS = ["hint", "claim", "review", "help", "undo", "resign", "stop", "extend", "hand", "score"]


def command(name, *flags):
    return [sys.executable, str(ROOT / "examples" / f"{name}.py"), *map(str, flags)]


def let_it_start_reading():
    """Wait a moment. Python overlooks a signal that comes between a prompt and its read."""
    time.sleep(0.3)


def call(folder, name, *flags, typed=()):
    """Return all that a program prints. It runs in this process, which saves starting Python."""
    output = io.TextIOWrapper(io.BytesIO(), newline="\n", write_through=True)
    lines = io.TextIOWrapper(io.BytesIO("".join(f"{line}\n" for line in typed).encode()))
    streams = {"stdin": lines, "stdout": output, "stderr": output}
    with (
        contextlib.chdir(folder),
        mock.patch.multiple(sys, argv=command(name, *flags)[1:], **streams),
    ):
        importlib.import_module(name).main()
    return output.buffer.getvalue().decode()


def run(folder, name, *flags, typed=(), status=0, encoding="utf-8"):
    """Return what a program prints or, if it is meant to fail, its complaint."""
    lines = b"".join((line if type(line) is bytes else line.encode()) + b"\n" for line in typed)
    options = {"cwd": folder, "capture_output": True, "timeout": 120}
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    done = subprocess.run(command(name, *flags), input=lines, env=environment, **options)
    assert (done.returncode, b"Traceback" in done.stderr) == (status, False), done.stderr
    return (done.stderr if status else done.stdout).decode()
