"""Release 1.2, taken from the git history, so that a benchmark can run it as a peer."""

import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

COMMIT = "567c4ab"


@contextmanager
def source():
    """Give that release's `src` folder, with its `examples` beside it."""
    archive = ["git", "-C", str(Path(__file__).parents[2]), "archive", COMMIT, "src", "examples"]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            ["tar", "-x", "-C", folder], input=subprocess.check_output(archive), check=True
        )
        yield Path(folder, "src")
