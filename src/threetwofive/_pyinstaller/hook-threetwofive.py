# ruff: noqa: N999 (PyInstaller requires this file name.)
"""Copy the compiled catalogues into a frozen app. PyInstaller finds only Python code by itself."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent

# PyInstaller reads this name: each file, with the folder that it goes to in the app.
datas = [
    (str(catalogue), str(catalogue.parent.relative_to(_PACKAGE.parent)))
    for catalogue in _PACKAGE.rglob("*.mo")
]
