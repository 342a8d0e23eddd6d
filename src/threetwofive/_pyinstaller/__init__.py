"""The hook for PyInstaller, which finds this folder through the `pyinstaller40` entry point."""

from pathlib import Path


def hook_dirs() -> list[str]:
    """Return the folders that PyInstaller should search for hooks."""
    return [str(Path(__file__).parent)]
