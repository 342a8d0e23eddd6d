"""A language is added with a catalogue alone. The language here is made up."""

import gettext
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from support import A, B, C, dealt, do, each, second_round

import threetwofive as ttf
from threetwofive.words import Narrator

PACKAGE = Path(ttf.__file__).parent
NAMING = ttf.view_for(dealt(), B)
LEADING = ttf.view_for(do(dealt(), "B trump S"), B)
PULLING = ttf.view_for(second_round((4, 4, 2), pulling=ttf.PullRule.OPTIONAL), A)

# Its word for clubs is English for something else, and its word for diamonds is Hindi for hearts.
SAID = {
    "spades": "zorp",
    "hearts": "miku",
    "diamonds": "dil",
    "clubs": "no",
    "ace of {suit}": "{suit} ta uno",
    "queen of {suit}": "{suit} ta vela",
    "ten of {suit}": "{suit} ta dek",
    "Play {card}": "{card} yeto",
    "Pull from {name}": "{name} tiro",
    "Hint": "Konsil",
}
# Each list of typed words, by the way its note for translators starts.
TYPED = {
    "Typed words for hearts": "miku, mik",
    "Typed words for the queen": "vela, granda dama",
    "Typed verbs for playing": "yeto",
    "Typed verbs for pulling": "tiro",
    "Typed words that may stand inside": "ta",
    "Typed words that make a message a negation": "nuk",
    "Typed words from the other lists": "mik",
    "Typed requests for the rules": "regulo, kiel ludi",
}


def compiled(typed):
    with (PACKAGE / "words" / "locale" / "threetwofive.pot").open("rb") as file:
        catalogue = read_po(file, locale="eo")
    for message in [message for message in catalogue if message.id]:
        note = " ".join(message.auto_comments)
        lists = [words for start, words in typed.items() if note.startswith(start)]
        message.string = lists[0] if lists else SAID.get(message.id)
        if not message.string:
            del catalogue[message.id]
    output = io.BytesIO()
    write_mo(output, catalogue)
    return output.getvalue()


def narrator(typed, **options):
    translations = gettext.GNUTranslations(io.BytesIO(compiled(typed)))
    return Narrator(translations=translations, names=each("Asha", "Bilal", "Chitra"), **options)


@pytest.mark.parametrize("spoken", [False, True])
def test_a_narrator_reads_its_own_suits_cards_and_labels_with_no_typed_words(spoken):
    own = narrator({}, language="hi", spoken=spoken)
    assert [own.read(own.suit(suit), NAMING, strict=True).suit for suit in ttf.Suit] == [*ttf.Suit]
    for card in ttf.DECK:
        assert own.read(own.card(card), LEADING, strict=True) == ttf.Play(B, card)
    for view in NAMING, LEADING, PULLING:
        for move in ttf.legal_moves(view):
            if not getattr(move, "position", 0):
                assert own.read(own.label(move, view), view, strict=True) == move
    assert own.command("konsil") == "hint"


def test_typed_words_come_from_the_catalogue():
    own = narrator(TYPED)
    for text in "mik ta granda dama yeto", "vela ♥", "paan ki begum", "queen of hearts":
        assert str(own.read(text, LEADING, strict=True)) == "B play QH"
    assert own.read("tiro Chitra 3", PULLING, strict=True) == ttf.Pull(A, C, 3)
    assert own.command("/kiel_ludi") == "how_to_play"
    with pytest.raises(ttf.ParseError, match="a question or a remark"):
        own.read("nuk miku ta vela", LEADING)
    with pytest.raises(ttf.ParseError) as caught:
        own.read("mik 😍", NAMING, strict=True)
    assert own.refusal(caught.value).startswith("Did you mean miku?")
    with pytest.raises(ttf.ParseError):
        Narrator().read("miku ta vela", LEADING)


@pytest.mark.slow
def test_a_catalogue_in_the_library_becomes_a_language_that_every_narrator_reads(tmp_path):
    locale = shutil.copytree(PACKAGE, tmp_path / "threetwofive") / "words" / "locale"
    (locale / "eo" / "LC_MESSAGES").mkdir(parents=True)
    (locale / "eo" / "LC_MESSAGES" / "threetwofive.mo").write_bytes(compiled(TYPED))
    program = (
        "import threetwofive as ttf; from threetwofive.words import LANGUAGES, Narrator\n"
        "view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.B)\n"
        "print(*LANGUAGES, Narrator(language=LANGUAGES[1]).term('hint'))\n"
        "print(Narrator(language='ur').read('miku', view), Narrator().command('regulo'))"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.splitlines() == ["en eo hi ur Konsil", "B trump H how_to_play"]
