"""Extract the library's messages, bring each catalogue up to date, and compile it.

nox -s translations          every language
nox -s translations -- pa    the same, and start a catalogue for Punjabi
"""

import argparse
from collections.abc import Iterator
from copy import deepcopy
from io import BytesIO
from pathlib import Path

from babel import UnknownLocaleError
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po, write_po

SENTENCES = Path(__file__).parent.parent / "src" / "threetwofive" / "words"
LOCALE = SENTENCES / "locale"
DOMAIN = "threetwofive"


def extracted() -> Catalog:
    """Return every message that the source marks, with its notes for translators."""
    template = Catalog(project=DOMAIN, header_comment="# The sentences of threetwofive.")
    found = extract_from_dir(
        SENTENCES,
        keywords={"_": None, "_n": (1, 2)},
        comment_tags=["Translators:"],
        strip_comment_tags=True,
        directory_filter=lambda _: True,  # By default, Babel skips private folders.
    )
    for file, _line, message, notes, context in found:
        template.add(message, locations=[(file, 0)], auto_comments=notes, context=context)
    return template


def source_of(language: str) -> Path:
    """Return the file that a translator edits."""
    return LOCALE / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(path: Path) -> Catalog:
    """Read a catalogue or the template."""
    return read_po(BytesIO(path.read_bytes()), abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    """Return what the library loads. Fuzzy and empty entries are left out."""
    # Babel would fill an empty plural with English, and gettext would then never fall back.
    finished, left_out = deepcopy(catalogue), set(unfinished(catalogue))
    for message in catalogue:
        if message.pluralizable and message.id[0] in left_out:
            finished.delete(message.id, message.context)
    output = BytesIO()
    write_mo(output, finished)
    return output.getvalue()


def unfinished(catalogue: Catalog) -> Iterator[str]:
    """Yield the English of each entry that still needs a translator."""
    for message in catalogue:
        forms = [message.string] if isinstance(message.string, str | None) else message.string
        if message.id and (message.fuzzy or not all(forms)):
            yield message.id if isinstance(message.id, str) else message.id[0]


def save(catalogue: Catalog, path: Path) -> None:
    """Write a catalogue, without the line numbers that would change with every edit."""
    path.parent.mkdir(parents=True, exist_ok=True)
    output = BytesIO()
    write_po(output, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
    path.write_bytes(output.getvalue().rstrip() + b"\n")


def main() -> None:
    """Update and compile every catalogue, and list what is left to translate."""
    parser = argparse.ArgumentParser(description="Update and compile the translations.")
    parser.add_argument("new", nargs="*", metavar="LANGUAGE", help="a language to start, as in pa")
    template, template_path = extracted(), LOCALE / f"{DOMAIN}.pot"
    if template_path.exists():
        template.creation_date = read(template_path).creation_date
    save(template, template_path)
    present = {path.parts[-3] for path in LOCALE.glob("*/*/*.po")}
    for language in sorted(present.union(parser.parse_args().new)):
        path = source_of(language)
        try:
            catalogue = read(path) if path.exists() else Catalog(language, fuzzy=False)
        except (ValueError, UnknownLocaleError) as error:
            parser.error(f"{language}: {error}")
        catalogue.mime_headers = [("Plural-Forms", str(get_plural(language)))]
        catalogue.update(template)
        save(catalogue, path)
        path.with_suffix(".mo").write_bytes(compiled(read(path)))
        left = list(unfinished(catalogue))
        print(f"{language}: {len(catalogue) - len(left)} of {len(catalogue)} translated")
        for english in left[:10]:
            print(f"    {english!a}")


if __name__ == "__main__":
    main()
