"""The web example's lobby, pages and phrases."""

import json
import mimetypes
import re
import shutil
import socket
import subprocess
import sys
from enum import Enum
from pathlib import Path
from string import Formatter

import attrs
import pytest
from frontends.web_site import FORM, MARKS, PEOPLE, serving
from web import languages
from web.languages import PHRASES

import threetwofive as ttf
from threetwofive import DECK, Rules, Seat, svg, wire
from threetwofive.hosting import Player
from threetwofive.words import LANGUAGES, Narrator

pytestmark = MARKS

A, B, C = Seat
STATIC = languages.FOLDER.with_name("static")


def create(site, language="en", names=(), **form):
    players = FORM | {seat: {"name": name} for seat, name in zip("ABC", names, strict=False)}
    return site.http.post(f"/tables?language={language}", json={"players": players} | form)


def test_creator_chooses_names_bots_and_rules(site, store):
    rules = {"target": 20, "sevens": "spade_high"}
    links = site.http.post("/tables", json={"players": FORM, "rules": rules}).json()
    tokens = {seat: link.removeprefix("/table.html#") for seat, link in links.items()}
    assert {seat: store.find(token).seat for seat, token in tokens.items()} == {
        "A": A,
        "B": B,
        "watch": None,
    }
    assert all(re.fullmatch(r"[0-9a-f]{48}", token) for token in tokens.values())
    table = store.load(1).table
    players, state = table.players, table.state
    assert players == PEOPLE | {C: Player("Chitra", bot="easy")}
    assert state.rules == Rules(target=20, sevens=ttf.Sevens.SPADE_HIGH)
    assert site.join(tokens["B"]).update["players"]["C"] == FORM["C"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"players": FORM, "rules": {"rounds": 0}}, "rules.rounds"),
        ({"players": FORM, "rules": {"rounds": True}}, "rules.rounds"),
        ({"players": FORM, "rules": {"jokers": 2}}, "jokers"),
        ({"players": FORM, "seed": 7}, "seed"),
        *[
            ({"players": FORM, "turn_seconds": bad}, "turn_seconds")
            for bad in (0, True, "60", 1e999)
        ],
        ({"players": FORM | {"C": {"name": "x", "bot": "random"}}}, "players.C.bot"),
        ({"players": {"A": FORM["A"]}}, "players"),
        ({"players": FORM | {"A": {"name": " "}}}, "players.A.name"),
        ({"players": FORM | {"A": {"name": "x" * 25}}}, "players.A.name"),
        ({"players": FORM | {"A": {"name": "\ud800"}}}, "JSON"),
        ({"players": FORM | {"A": {"name": "x", "bot": ""}}}, "players.A.bot"),
        ({"players": dict.fromkeys("ABC", FORM["C"])}, "needs a person"),
        ({"players": "x" * 5000}, "at most 4096 bytes"),
        ([], "object"),
    ],
)
def test_bad_table_is_refused_with_its_cause(shared_site, body, cause):
    headers = {"Content-Type": "application/json"}
    response = shared_site.http.post("/tables", content=json.dumps(body), headers=headers)
    assert response.status_code == 400
    assert cause in response.json()["message"]


def test_plain_form_cannot_create_a_table(shared_site):
    response = shared_site.http.post("/tables", content=json.dumps({"players": FORM}))
    assert response.status_code == 400


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("names", "seat", "fault"),
    [
        (["Ali", "Ali", "Ali"], "B", "name_taken"),
        (["Ali", "Bo", " a\u200dLI"], "C", "name_taken"),
        (["Zo\u00eb", "Zoe\u0308"], "B", "name_taken"),
        (["\u200b"], "A", "name_missing"),
        (["\u3164\u2800"], "A", "name_missing"),
        (["\u0301"], "A", "name_missing"),
        (["कि" * 25], "A", "name_too_long"),
        (["x" + "\u0301" * 100], "A", "name_too_long"),
        (["x" + "\u0301" * 72], "A", "name_too_tall"),
        (["x" + "\u0301\u200d" * 5], "A", "name_too_tall"),
    ],
    ids=range(10),
)
def test_bad_name_gets_plain_words_and_its_field(shared_site, language, names, seat, fault):
    error = create(shared_site, language, names).json()
    assert error["path"] == ["players", seat, "name"]
    assert error["problem"] == PHRASES[language][fault].format(most=24)


def test_names_are_kept_whole_but_for_controls(shared_site):
    long = "श्रीमती लक्ष्मीकांता त्रिपाठी"
    assert len(long) > 24
    link = create(shared_site, names=[long, "\u202eRam\n\x00Lal", "क्\u200dष"]).json()["A"]
    players = shared_site.join(link.partition("#")[2]).update["players"]
    names = {seat: player["name"] for seat, player in players.items()}
    assert names == {"A": long, "B": "Ram Lal", "C": "क्\u200dष"}


def test_spaces_and_hyphens_are_not_counted_as_letters(shared_site):
    names = ["Muhammad Abdul Rahman Khan", "Dr. Mary-Anne O'Sullivan-Rajan", "फ़ूँ مُحَمَّد Nguyễn"]
    assert create(shared_site, names=names).status_code == 201


def test_bad_number_gets_plain_words(shared_site):
    error = create(shared_site, rules={"rounds": "many"}).json()
    assert error["path"] == ["rules", "rounds"]
    assert error["problem"] == "Type a whole number from 1 to 1000, or leave this empty."


@pytest.mark.parametrize("language", LANGUAGES)
def test_lobby_offers_every_level_and_house_rule(shared_site, shared_store, language):
    words = shared_site.http.get("/words", params={"wanted": f"xx,{language},en"}).json()
    narrator = Narrator(language=language)
    assert (words["language"], words["direction"]) == (language, narrator.direction)
    assert words["levels"] == ["easy", "medium", "hard"]
    offered = {option["name"]: option for option in words["house_rules"]}
    assert list(offered) == list(attrs.fields_dict(Rules))
    for name, default in attrs.asdict(Rules()).items():
        assert offered[name]["label"] == narrator.option(name)
        if isinstance(default, Enum):
            assert offered[name]["value"] == default.value
            assert offered[name]["choices"] == {m.value: narrator.choice(m) for m in type(default)}


def test_table_takes_the_family_rules(site, store):
    rules = {"contracts": "dealer_three", "pull_order": "largest_first", "give_back": "keep_one"}
    assert create(site, rules=rules).status_code == 201
    assert store.load(1).table.state.rules == wire.rules_from_json(rules) != Rules()


@pytest.mark.parametrize(
    ("form", "seconds"), [({}, 120), ({"turn_seconds": 60}, 60), ({"turn_seconds": None}, None)]
)
def test_clock_is_two_minutes_unless_the_host_chooses_otherwise(site, store, form, seconds):
    assert create(site, **form).status_code == 201
    assert store.load(1).table.turn_seconds == seconds


def test_dropped_upload_makes_no_table(site, store):
    body = json.dumps({"players": FORM})
    head = "POST /tables HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
    with socket.create_connection(("127.0.0.1", site.port)) as upload:
        upload.sendall(f"{head}Content-Length: 999\r\n\r\n{body}".encode())
        site.http.get("/")
    token = create(site).json()["A"].partition("#")[2]
    assert store.find(token).table_id == 1


@pytest.mark.parametrize("path", ["/table.ht", "/table", "/tables", "/table.html/x", "/socket"])
def test_cut_address_gets_a_page_that_leads_to_the_lobby(shared_site, path):
    response = shared_site.http.get(path)
    assert response.status_code == 404
    assert '<a href="/" class="choice"' in response.text


def test_cards_are_the_librarys_pictures(shared_site):
    assert shared_site.http.get("/cards/AS.svg").text == svg.card(DECK[0])
    assert shared_site.http.get("/cards/back.svg").text == svg.back()
    assert shared_site.http.get("/cards.json").json() == {"back": svg.back()} | {
        str(card): svg.card(card) for card in DECK
    }
    assert shared_site.http.get("/cards/7D.svg").status_code == 404


def test_pages_send_no_referer_and_run_no_foreign_script(shared_site):
    headers = shared_site.http.get("/table.html").headers
    assert headers["Referrer-Policy"] == "no-referrer"
    assert "default-src 'self'" in headers["Content-Security-Policy"]


def test_files_keep_their_types_where_the_system_calls_them_plain_text(store):
    for suffix in (".js", ".css", ".html"):
        mimetypes.add_type("text/plain", suffix)
    with serving(store) as site:
        answers = [site.http.get(path) for path in ("/table.js", "/felt.css", "/table.html")]
    kinds = [answer.headers["Content-Type"].partition(";")[0] for answer in answers]
    assert kinds == ["text/javascript", "text/css", "text/html"]


@pytest.mark.slow
def test_language_that_only_the_library_has_gets_the_pages_own_phrases_in_english(tmp_path):
    library = shutil.copytree(Path(ttf.__file__).parent, tmp_path / "threetwofive")
    shutil.copytree(library / "words" / "locale" / "hi", library / "words" / "locale" / "pa")
    shutil.copytree(STATIC.parent, tmp_path / "web")
    code = "import json, web.app as app; print(json.dumps(app.vocabulary('pa')['phrases']))"
    phrases = json.loads(subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path))
    assert (phrases["language_name"], phrases["create"]) == ("pa", "Create table")
    assert phrases["trump"] == PHRASES["hi"]["trump"]


def own_phrases(language):
    return json.loads((languages.FOLDER / f"{language}.json").read_bytes())


def blanks(phrase):
    return {name for _, name, _, _ in Formatter().parse(phrase) if name}


@pytest.mark.parametrize(
    ("language", "script"), [("hi", "[\u0900-\u097f]"), ("ur", "[\u0600-\u06ff]")]
)
def test_every_phrase_is_translated_with_the_same_blanks(language, script):
    english, translated = own_phrases("en"), own_phrases(language)
    assert list(translated) == list(english)
    for key, phrase in translated.items():
        assert re.search(script, phrase), key
        assert blanks(phrase) == blanks(english[key]), key


def test_every_phrase_that_is_used_exists_and_no_other():
    paths = [*STATIC.glob("*.js"), *STATIC.glob("*.html"), *STATIC.parent.glob("*.py")]
    source = "".join(path.read_text("utf-8") for path in paths)
    used = re.findall(r'(?:say\(|data-say=|data-label=|SiteError\(|phrases\[)"(\w+)"', source)
    assert len(used) > 50
    assert set(used) <= set(PHRASES["en"])
    assert not set(own_phrases("en")) & set(languages.TERMS)
    built = {"name_A", "name_B", "name_C", "bad_rounds", "bad_target"}
    assert {key for key in own_phrases("en") if f'"{key}"' not in source} == built


def test_pages_and_scripts_hold_no_words_of_their_own():
    for page in STATIC.glob("*.html"):
        assert set(re.sub(r"<[^>]*>", " ", page.read_text("utf-8")).split()) <= {"3-2-5"}, page
    # The exception is the one phrase that is shown before any others have been downloaded.
    waiting = STATIC / "download.js"
    assert tuple(re.findall(r'(?m)^  (\w\w): "', waiting.read_text("utf-8"))) == tuple(
        sorted(languages.OWN)
    )
    for script in set(STATIC.glob("*.js")) - {waiting}:
        code = re.sub(r"(?m)//.*$|/\*.*\*/", "", script.read_text("utf-8"))
        strings = re.findall(r'"[^"\n]*"|`[^`\n]*`', code)
        assert not [text for text in strings if re.search(r"^.[A-Z][a-z]+ |[a-z]\..$", text)], (
            script
        )
