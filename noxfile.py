"""The project's checks. `nox -l` lists them."""

import os
import shutil
import tarfile
import tempfile
from itertools import chain
from pathlib import Path

import nox

nox.needs_version = ">=2025.10"
nox.options.sessions = ["tests", "lint", "types", "docs"]
nox.options.default_venv_backend = "uv|venv"  # uv installs in seconds, if it is present.
nox.options.download_python = "never"
nox.options.error_on_missing_interpreters = False

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
BENCHMARKS = [
    "engine",
    "hosting",
    "records",
    "wire",
    "analysis",
    "solver",
    "claims",
    "strength",
    "ismcts",
    "rl",
]
PROJECT = nox.project.load_toml("pyproject.toml")
ROOT = Path(__file__).parent.resolve()
IN_PARALLEL = "-q", "-n", "auto", "--maxprocesses", "8"


def install(session: nox.Session, extras: str, *groups: str) -> None:
    """Install the project with some of its extras and dependency groups."""
    session.install("-e", f".[{extras}]", *nox.project.dependency_groups(PROJECT, *groups))


@nox.session(python=PYTHONS)
def tests(session: nox.Session) -> None:
    """Run all but the slow tests on each supported Python that is present."""
    install(session, "testing,terminal,web,telegram", "tests")
    skips_examples = session.python in os.environ.get("SKIP_EXAMPLES_ON", "").split()
    ignored = ["--ignore=tests/frontends"] if skips_examples else []
    session.run("pytest", *IN_PARALLEL, "-m", "not slow", *ignored, *session.posargs)


@nox.session
def slow(session: nox.Session) -> None:
    """Run the heavy properties, and the other tests that take a second or more."""
    install(session, "testing,terminal,web,telegram", "tests")
    session.run("pytest", *IN_PARALLEL, "-m", "slow", *session.posargs)


# From 3.14, measuring branches hardly slows the tests down.
@nox.session(python="3.14")
def coverage(session: nox.Session) -> None:
    """Hold the library at full branch coverage."""
    install(session, "testing,terminal,web,telegram", "tests")
    # Generated cases are left out, so that no branch is covered only by luck.
    fixed = "-m", "not hypothesis and not slow"
    session.run("pytest", *IN_PARALLEL, "--cov", *fixed, "--ignore=tests/frontends")


@nox.session(python=PYTHONS[0])
def oldest(session: nox.Session) -> None:
    """Run the tests on the lowest version that the project allows of each package that it uses."""
    project = PROJECT["project"]
    needed = chain(project["dependencies"], *project["optional-dependencies"].values())
    lowest = {requirement.replace(">=", "==") for requirement in needed}
    session.install("-e", ".", *sorted(lowest), *nox.project.dependency_groups(PROJECT, "tests"))
    session.run("pytest", *IN_PARALLEL, "-m", "not slow")
    session.run("pytest", *IN_PARALLEL, "tests/peers", "--ignore=tests/peers/test_dask.py")


@nox.session
def lint(session: nox.Session) -> None:
    """Check style and formatting."""
    session.install(*nox.project.dependency_groups(PROJECT, "lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")


@nox.session
def types(session: nox.Session) -> None:
    """Check the source and examples with mypy, and the public types with pyright."""
    install(session, "testing,terminal,web,telegram,research", "types")
    # `train` checks the one example that needs PyTorch.
    sources = "src", "examples", "tests/translations.py", "noxfile.py"
    session.run("mypy", "--strict", "--exclude=train.py", *sources)
    session.run("pyright", "--verifytypes", "threetwofive", "--ignoreexternal")


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual under docs/_build, and run its examples."""
    install(session, "testing,web,pettingzoo", "docs")
    for builder in ("html", "doctest"):
        flags = "-q", "-E", "-n", "-W", "--keep-going", "-b", builder
        session.run("sphinx-build", *flags, "docs", f"docs/_build/{builder}")


# This installs with pip, as the README tells users to.
@nox.session(venv_backend="venv")
@nox.parametrize("source", ["wheel", "git", "sdist"])
def package(session: nox.Session, source: str) -> None:
    """Outside the checkout, play from a wheel or the last commit's URL, or check the sdist."""
    with tempfile.TemporaryDirectory() as folder, session.chdir(folder):
        if source == "git":
            requirement = f"git+{ROOT.as_uri()}"
        else:
            session.install("build")
            session.run("python", "-m", "build", "--outdir", folder, str(ROOT), silent=True)
            [requirement] = map(str, Path(folder).glob("*.whl"))
        if source == "sdist":
            with tarfile.open(next(Path(folder).glob("*.tar.gz"))) as sdist:
                sdist.extractall("unpacked", filter="data")
            with session.chdir(next(Path("unpacked").iterdir())):
                check_sdist(session)
            return
        session.run("python", "-m", "venv", "clean")
        python = str(Path(folder, "clean", "Scripts" if os.name == "nt" else "bin", "python"))
        session.run(python, "-m", "pip", "install", "-q", requirement, external=True)
        for script in ("examples/quickstart.py", "tests/installed.py"):
            session.run(python, shutil.copy(ROOT / script, folder), external=True, silent=True)


def check_sdist(session: nox.Session) -> None:
    """In an unpacked sdist, see that no file is missing, and run a few of its tests."""
    listing = session.run("git", "-C", ROOT, "ls-files", external=True, silent=True)
    if missing := [name for name in (listing or "").splitlines() if not Path(name).exists()]:
        session.error(f"the sdist lacks {', '.join(missing)}")
    install(session, "testing,terminal,web,telegram", "tests")
    smoke = "tests/project/test_readme.py", "tests/records", "tests/frontends/test_examples.py"
    session.run("pytest", "-q", "-m", "not hypothesis and not slow", *smoke)


@nox.session
def peers(session: nox.Session) -> None:
    """Test against OpenSpiel, PettingZoo and Dask."""
    install(session, "research", "peers")
    session.run("pytest", "-q", "tests/peers", *session.posargs)


@nox.session
def browser(session: nox.Session) -> None:
    """Play the web example in the Chromium that is on the PATH."""
    install(session, "web", "browser")
    session.run("pytest", "-q", "tests/browser", *session.posargs)


@nox.session
def graphics(session: nox.Session) -> None:
    """Draw the pictures in pygame, Qt, resvg and Chromium, and freeze an app with PyInstaller."""
    install(session, "testing", "graphics")
    session.run("pytest", "-q", "tests/graphics", *session.posargs)


@nox.session
def node(session: nox.Session) -> None:
    """Compile a TypeScript client against the schema, and run the wheel under Pyodide."""
    session.install("-e", ".[testing]", "pip", "pytest>=8")
    session.run("pytest", "-q", "tests/node", *session.posargs)


@nox.session
def translations(session: nox.Session) -> None:
    """Bring the catalogues up to date with the source, and compile them."""
    install(session, "testing", "translations")
    session.run("python", "tests/translations.py", *session.posargs)


@nox.session
def bench(session: nox.Session) -> None:
    """Measure speed, memory and strength. Name some benchmarks after `--` to run only those."""
    session.install(".[research]")
    for name in session.posargs or BENCHMARKS:
        session.run("python", f"tests/benchmarks/{name}.py")


# uv would ignore a pip configuration that selects PyTorch's CPU build.
@nox.session(venv_backend="venv")
def train(session: nox.Session) -> None:
    """Type-check examples/train.py, and run it for ten CPU-minutes. Its flags go after `--`."""
    install(session, "rl,terminal", "train", "types")
    session.run("mypy", "--strict", "examples/train.py")
    session.run("python", "examples/train.py", *session.posargs)


@nox.session
def mutants(session: nox.Session) -> None:
    """Mutate the laws and the state machine, and list the mutants that no test notices."""
    install(session, "testing,terminal", "mutants")
    session.run("mutmut", "run", *session.posargs)
    session.run("mutmut", "results")
