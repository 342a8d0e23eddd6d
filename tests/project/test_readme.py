import re

from support import ROOT, B, do, each

import threetwofive as ttf
from threetwofive import svg

README = (ROOT / "README.md").read_text(encoding="utf-8")


def picture():
    state = ttf.advance(ttf.new_game(), seed=7)
    state = do(state, "B trump S", "B play KC", "C play JC", "A play AC", "A play AD")
    return svg.table(ttf.view_for(state, B), names=each("Asha", "Bilal", "Chitra")) + "\n"


def test_the_picture_is_what_the_library_draws():
    assert (ROOT / "docs" / "table.svg").read_text(encoding="utf-8") == picture()


def test_the_example_plays_a_whole_game(capsys):
    [example] = re.findall(r"```python\n(.*?)```", README, re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out.count("wins the trick") == 30


def test_ci_runs_the_test_command_word_for_word():
    [command] = re.findall(r"^python3 .*nox.*$", README, re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text()


def test_every_link_leads_to_a_file():
    links = re.findall(r"\]\(([^)#]+)", README)
    assert links
    assert [link for link in links if not (ROOT / link).exists()] == []
