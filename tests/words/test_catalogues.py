"""The translations match the source, and a user can bring their own."""

import gettext
import io
import re
import runpy
import shutil
import subprocess
import sys

import pytest
from babel.messages.plurals import get_plural
from support import ROOT, A, B, dealt, debt, each

import threetwofive as ttf
from threetwofive.words import LANGUAGES, Narrator, _catalogues, _narrator

TOOL = runpy.run_path(str(ROOT / "tests" / "translations.py"))
MESSAGES = {message.id for message in TOOL["extracted"]() if message.id}
STALE = "run nox -s translations"


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"\{[^}]*\}?", text))


def test_the_template_is_up_to_date_and_every_catalogue_is_a_language():
    template = TOOL["read"](TOOL["LOCALE"] / "threetwofive.pot")
    assert {message.id for message in template if message.id} == MESSAGES, STALE
    assert {path.parts[-3] for path in TOOL["LOCALE"].glob("*/*/*.po")} == {*LANGUAGES} - {"en"}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_catalogue_has_every_message_and_no_other_with_the_same_placeholders(language):
    catalogue = TOOL["read"](TOOL["source_of"](language))
    entries = {message.id: message.string for message in catalogue if message.id}
    assert entries.keys() == MESSAGES, STALE
    assert list(TOOL["unfinished"](catalogue)) == []
    for english, translation in entries.items():
        for form in forms(translation):
            assert placeholders(form) == placeholders(forms(english)[-1]), english


def test_every_message_of_one_word_has_a_note_or_a_context():
    words = [m for m in TOOL["extracted"]() if m.id and " " not in forms(m.id)[0]]
    assert len(words) > 30
    assert [m.id for m in words if not (m.auto_comments or m.context)] == []


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_the_plural_rule_is_babels(language):
    assert TOOL["read"](TOOL["source_of"](language)).plural_forms == str(get_plural(language))


def test_urdu_has_its_own_punctuation():
    for message in TOOL["read"](TOOL["source_of"]("ur")):
        text = re.sub(r"\{\w+\}", "", " ".join(forms(message.string)))
        if not re.search("[A-Za-z]", text):
            assert not re.search("[,;?]", text), message.id


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_the_compiled_catalogue_is_its_source(language):
    source = TOOL["source_of"](language)
    compiled = source.with_suffix(".mo").read_bytes(), TOOL["compiled"](TOOL["read"](source))
    shipped, fresh = (gettext.GNUTranslations(io.BytesIO(data)) for data in compiled)
    assert shipped.info()["plural-forms"] == fresh.info()["plural-forms"], STALE
    # The header names the version of Babel that wrote it.
    assert shipped._catalog | {"": ""} == fresh._catalog | {"": ""}, STALE


@pytest.mark.parametrize(
    ("language", "gendered"),
    [("hi", "(सकते|सकती|सकतीं|रहे|रही) (हैं|हो)"), ("ur", "(سکتے|سکتی|رہے|رہی) (ہیں|ہو)")],
)
def test_no_verb_agrees_with_a_player(language, gendered):
    for message in TOOL["read"](TOOL["source_of"](language)):
        is_typed = " ".join(message.auto_comments).startswith("Typed")
        if re.search(r"\b[Yy]ou\b|\{name\}", forms(message.id)[0]) and not is_typed:
            assert not re.search(gendered, " ".join(forms(message.string))), message.id


def own(entries, locale="pl"):
    catalogue = TOOL["Catalog"](locale, fuzzy=False)
    for english, translation in entries.items():
        catalogue.add(english, translation)
    return gettext.GNUTranslations(io.BytesIO(TOOL["compiled"](catalogue)))


def test_a_users_catalogue_has_its_own_plurals_and_falls_back_to_the_language():
    owing = "{name} owes {other} {count} pull.", "{name} owes {other} {count} pulls."
    polish = own({owing: ("{count} karta", "{count} karty", "{count} kart"), "Hint": "Hint"})
    narrator = Narrator(language="hi", translations=polish)
    assert [narrator.debt(debt(A, B, n)) for n in (1, 2, 5)] == ["1 karta", "2 karty", "5 kart"]
    assert (narrator.term("hint"), narrator.term("trump")) == ("Hint", "तुरुप")
    assert narrator.standing(ttf.view_for(dealt(), A), A) == "0 हाथ बने, 2 चाहिए · 0 अंक"
    assert Narrator(language="hi").term("hint") == "सुझाव"


def test_a_users_plural_that_equals_the_english_is_kept():
    points = "{count} point", "{count} points"
    narrator = Narrator(language="hi", translations=own({points: points}, "pa"))
    assert narrator.standing(ttf.view_for(dealt(), A), A).endswith(" · 0 point")


def test_a_users_own_fallback_comes_first_and_their_catalogues_are_not_changed():
    first = own({"Hint": "Rada"})
    first.add_fallback(own({"Dealer": "Rozdający"}))
    for language, trump in ("hi", "तुरुप"), ("ur", "رنگ"), ("en", "Trump"):
        narrator = Narrator(language=language, translations=first)
        assert [*map(narrator.term, ["hint", "dealer", "trump"])] == ["Rada", "Rozdający", trump]
    assert first.gettext("Trump") == "Trump"


def test_a_missing_catalogue_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setattr(_catalogues, "_LOCALE", tmp_path)
    monkeypatch.setattr(_catalogues, "_catalogue", _catalogues._catalogue.__wrapped__)
    with pytest.raises(FileNotFoundError, match=r'language "hi" is missing.*data files.*PyInst'):
        Narrator(language="hi").term("hint")
    assert Narrator().term("hint") == "Hint"


def test_an_app_with_no_catalogues_says_what_to_do(monkeypatch):
    monkeypatch.setattr(_narrator, "LANGUAGES", ("en",))
    with pytest.raises(ValueError, match=r'not "hi". No catalogues were found.*PyInstaller'):
        Narrator(language="hi")


def test_a_plural_left_empty_falls_back_too():
    unfinished = own({("{count} point", "{count} points"): ("", "", "")})
    narrator = Narrator(language="hi", translations=unfinished)
    assert narrator.standing(ttf.view_for(dealt(), A), A).endswith("0 अंक")


@pytest.mark.parametrize(("language", "two"), [("en", "2 points"), ("hi", "2 अंक")])
def test_a_half_translated_plural_falls_back_for_its_empty_form(language, two):
    # This is the entry as msgfmt stores it. Babel would fill the empty form with English.
    half = own({"{count} point\0{count} points": "{count} Punkt\0"}, "de")
    narrator = Narrator(language=language, translations=half)
    result = ttf.score_round(A, each(1, 2, 7))
    assert "1 Punkt" in narrator.result(result, A)
    assert two in narrator.result(result, B)


@pytest.mark.parametrize(
    ("language", "tally"),
    [("hi", "आपके 2, B के 5, C के 3"), ("ur", "آپ کے 2، B کے 5، C کے 3")],
)
def test_a_tally_says_whose_tricks_they_are(language, tally):
    [event] = ttf.events_for(dealt(), None)
    assert tally in re.sub("[\u2066-\u2069]", "", Narrator(language=language, you=A).event(event))


def test_a_users_catalogue_sets_the_direction_and_its_labels_read_back():
    narrator = Narrator(translations=own({"ltr": "rtl", "hearts": "کوپا"}))
    view = ttf.view_for(dealt(), B)
    move = ttf.NameTrump(B, ttf.Suit.HEARTS)
    assert (narrator.direction, narrator.label(move, view)) == ("rtl", "♥ کوپا")
    assert narrator.read("♥ کوپا", view) == move
    assert Narrator(language="ur", translations=own({"ltr": "ltr"})).direction == "ltr"


def test_a_wrong_placeholder_in_a_users_catalogue_is_named():
    narrator = Narrator(translations=own({"{name} claims the remaining tricks.": "{nazwa}"}))
    with pytest.raises(ValueError, match=r"claims the remaining tricks.* unknown \{nazwa\}"):
        narrator.claim(A)


def test_the_tool_starts_a_language_and_reports_a_changed_sentence(tmp_path):
    sentences = tmp_path / "src" / "threetwofive" / "words"
    shutil.copytree(TOOL["LOCALE"] / "hi", sentences / "locale" / "hi")
    (sentences / "terms.py").write_text('_("Trump")\n_("Last tricks")\n')
    (tmp_path / "tests").mkdir()
    tool = shutil.copy(ROOT / "tests" / "translations.py", tmp_path / "tests")
    report = subprocess.check_output([sys.executable, tool, "pa"], text=True)
    assert report.splitlines()[:3] == [
        "hi: 1 of 2 translated",
        "    'Last tricks'",
        "pa: 0 of 2 translated",
    ]
    hindi = gettext.translation("threetwofive", sentences / "locale", ["hi"])
    assert (hindi.gettext("Trump"), hindi.gettext("Last tricks")) == ("तुरुप", "Last tricks")
