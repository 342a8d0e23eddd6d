"""What JavaScript programmers rely on. This needs `node` and `npm` on the PATH."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import static_page
from rooms import THREE, seated, send, sent_away
from support import HOUSE_RULES, ROOT, B, C, dealt, do, hosted_tour, random_states

import threetwofive as ttf
from threetwofive import analysis, hosting, records, wire
from threetwofive.words import Narrator

HERE = Path(__file__).parent
CLIENT = (HERE / "client.ts").read_text()
GUIDE = (ROOT / "docs" / "guides" / "typescript.md").read_text(encoding="utf-8")


def run(folder, program, *arguments, check=True):
    found = shutil.which(program)
    assert found, f"{program} is not on the PATH"
    done = subprocess.run([found, *arguments], cwd=folder, capture_output=True, encoding="utf-8")
    assert not (check and done.returncode), done.stdout + done.stderr[-3000:]
    return done


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("node")
    for name in ("package.json", "client.ts", "run_pyodide.mjs"):
        shutil.copy(HERE / name, folder)
    run(folder, "npm", "install", "--no-audit", "--no-fund", "--ignore-scripts")
    return folder


@pytest.fixture(scope="module")
def types(folder):
    """Generate the types and compile the client, by the guide's own commands."""
    run(folder, sys.executable, "-c", re.search(r'^python -c "(.+)"$', GUIDE, re.MULTILINE)[1])
    commands = re.findall(r"^npx .+", GUIDE, re.MULTILINE)
    assert [command.split()[1] for command in commands] == ["json2ts", "tsc"]
    for command in commands:
        run(folder, *command.split())
    return (folder / "wire.d.ts").read_text(encoding="utf-8")


def faults_in(folder, source):
    (folder / "trial.ts").write_text(source, encoding="utf-8")
    done = run(folder, "npx", "tsc", "--strict", "--noEmit", "trial.ts", check=False)
    assert bool(done.returncode) == bool(done.stdout), done.stderr
    return done.stdout


def test_the_types_are_described_and_none_is_a_numbered_copy(types):
    assert "Whether this seat is to move." in types
    assert not re.findall(r"export \w+ \w+\d\b|\[k: string\]", types)


def test_no_type_shadows_a_global(folder, types):
    names = re.findall(r"^export \w+ (\w+)", types, re.MULTILINE)
    faults = faults_in(folder, "".join(f"export type Our{name} = {name};\n" for name in names))
    assert re.findall(r"Cannot find name '(\w+)'", faults) == names


@pytest.mark.usefixtures("types")
@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("view.sorted_hand", "view.sorted_hnad", "sorted_hnad"),
        ("words?.heading", "words?.headings", "'headings'"),
        ("view.refused[card]", 'view.refused["7D"]', "7D"),
        ("view.words?.prompt", "view.words.prompt", "possibly 'undefined'"),
        ("item.text", "item.card", "'card'"),
        ("{ stamp, move }", "{ move }", "'stamp'"),
        ("{ stamp, move }", '{ stamp, move: { type: "resign", seat: "A" } }', "resign"),
        ("{ stamp, request }", '{ stamp, request: "resign" }', "resign"),
    ],
)
def test_a_typo_does_not_compile(folder, right, wrong, named):
    assert named in faults_in(folder, CLIENT.replace(right, wrong))


@pytest.mark.usefixtures("types")
def test_real_messages_have_the_generated_types(folder):
    narrator, samples = Narrator(you=B), {}
    for rules in HOUSE_RULES:
        for state in random_states(ttf.new_game(rules), 1):
            samples["View", type(state.phase)] = ttf.view_for(state, state.turn)
        samples |= {("GameEvent", type(event)): event for event in ttf.events_for(state, B)}
        samples["Rules", rules] = rules
    for state in hosted_tour():
        if isinstance(action := state.history[-1], ttf.HostAction):
            samples["View", type(action)] = ttf.view_for(state, B)
            told = ttf.events_for(state, B, since=state.revision - 1)
            samples |= {("GameEvent", type(event)): event for event in told}
    samples["ErrorReply", 2] = ttf.why_illegal(do(dealt(), "resign B"), ttf.Resign(B))
    samples["ErrorReply", 0] = ttf.why_illegal(dealt(), ttf.Waive(B))
    samples["ErrorReply", 1] = ttf.ParseError("no.", ["move", 0])
    table = send(sent_away(seated(), B), "A leave", "B return", "B stop")
    samples |= {("Notice", one): one for one in table.news(B) if isinstance(one, hosting.Notice)}
    samples["Proposal", 0] = table.proposal
    samples |= {("Update", seat): table.update(seat, now=0) for seat in (B, None)}
    samples["ErrorReply", 3] = hosting.RefusedError(hosting.Refusal.STALE)
    samples["Advice", 0] = best = analysis.advise(ttf.view_for(dealt(), B))[0]
    samples["Remark", 0] = analysis.Remark(
        revision=1, played=best, best=best, cost=0, hindsight=None
    )
    lines = [
        f"({json.dumps(wire.to_json(value, narrator=voice))}) satisfies wire.{kind};"
        for (kind, _), value in samples.items()
        for voice in (None, narrator)
    ]
    assert faults_in(folder, "\n".join(['import type * as wire from "./wire.js";', *lines])) == ""


@pytest.mark.usefixtures("types")
def test_the_client_follows_a_table_and_its_buttons_are_taken(folder):
    table = send(
        hosting.start(dealt(), THREE, now=0), "B trump S", "B play QH", "A leave", "B stop"
    )
    narrator, update = table.narrator(C), table.update(C, now=0, since=table.version - 1)
    code = (
        'import { buttons, lines } from "./client.js";'
        f"const update = {json.dumps(wire.to_json(update, narrator=narrator))};"
        "console.log(JSON.stringify([lines(update), buttons(update)]));"
    )
    shown, buttons = json.loads(run(folder, "node", "--input-type=module", "-e", code).stdout)
    assert shown == [
        narrator.event(table.news(C)[-1]),
        "Round 1 of 3",
        "(9S) (8S) (7S) 9H 8H 7H (9D) (8D) (9C) (8C)",
        narrator.prompt(table.view(C)),
        narrator.waiting(update),
        narrator.proposal(table.proposal),
    ]
    pressed = {
        button["label"]: hosting.apply_json(table, button["message"], seat=C, now=0)
        for button in buttons
    }
    assert pressed["Play 7♥"] == send(table, "C play 7H")
    assert pressed[narrator.label(hosting.Request.AGREE)].state.is_over


def test_the_wheel_gives_the_same_results_under_pyodide(folder):
    run(folder, sys.executable, "-m", "pip", "wheel", "-q", "--wheel-dir", "wheels", str(ROOT))
    wheels = sorted(map(str, (folder / "wheels").glob("*.whl")))
    assert all(wheel.endswith("-none-any.whl") for wheel in wheels)
    there = json.loads(run(folder, "node", "run_pyodide.mjs", static_page.__file__, *wheels).stdout)
    assert there["platform"] == "emscripten"
    assert there["report"] == json.loads(json.dumps(static_page.report()))
    assert records.loads(there["report"]["record"]).is_over
    assert there["report"]["faults"] == []
    assert len({messages[0]["words"]["prompt"] for messages in there["report"]["messages"]}) == 3
    assert len(set(there["entropy"])) == 4
