"""The hook as PyInstaller reads it. A real build is in tests/graphics."""

from importlib import import_module
from pathlib import Path

from threetwofive._pyinstaller import hook_dirs
from threetwofive.words import LANGUAGES


def test_the_hook_puts_each_catalogue_where_the_library_looks_for_it():
    [folder] = hook_dirs()
    assert Path(folder, "hook-threetwofive.py").is_file()
    datas = import_module("threetwofive._pyinstaller.hook-threetwofive").datas
    assert all(Path(source).is_file() for source, _ in datas)
    assert {Path(target).as_posix() for _, target in datas} == {
        f"threetwofive/words/locale/{language}/LC_MESSAGES" for language in set(LANGUAGES) - {"en"}
    }
