"""PyInstaller, run with no flags where the wheel is installed."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

APP = Path(__file__).with_name("frozen_app.py")
# Nothing may come from the checkout.
CLEAN = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
CLEAN |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


def run(*command, folder):
    done = subprocess.run(command, cwd=folder, env=CLEAN, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def freeze(tmp_path_factory):
    """Install the wheel in a new environment, and return a function that freezes a script there."""
    folder = tmp_path_factory.mktemp("frozen")
    python = folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    run(sys.executable, "-m", "venv", "venv", folder=folder)
    run(python, "-m", "pip", "install", ROOT, "pyinstaller", "pygame-ce", folder=folder)

    def freeze(script):
        run(python, "-m", "PyInstaller", shutil.copy(script, folder), folder=folder)
        return folder / "dist" / script.stem / script.stem

    return freeze


def test_a_frozen_app_speaks_and_reads_every_language_and_has_the_whole_schema(freeze, tmp_path):
    frozen = json.loads(run(freeze(APP), folder=tmp_path))
    assert frozen == json.loads(subprocess.check_output([sys.executable, APP]))
    assert len(set(frozen["prompts"])) == 3
    assert (frozen["commands"], frozen["move"]) == ([None, "hint"], "B play AH")
    assert frozen["schema"]["$defs"]["view"]["description"]


def test_the_pygame_example_keeps_running_when_frozen(freeze):
    app = freeze(ROOT / "examples" / "pygame_table.py")
    with pytest.raises(subprocess.TimeoutExpired):
        subprocess.run([app], env=CLEAN, timeout=10)
