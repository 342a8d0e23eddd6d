import doctest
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


def test_the_examples_show_what_they_really_print():
    session = "\n".join(re.findall(r"```pycon\n(.*?)```", README, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(session, {}, "README", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted) == (0, session.count(">>>"))
    assert "hosting.start" in session


def test_ci_runs_the_test_command_word_for_word():
    [command] = re.findall(r"^python3 .*nox.*$", README, re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text()


def test_every_link_leads_to_a_file():
    links = re.findall(r"\]\(([^)#]+)", README)
    assert links
    assert [link for link in links if not (ROOT / link).exists()] == []
