"""What a narrator says of a table."""

from itertools import product

import pytest
from rooms import ONE, seated, send, step, until
from support import A, B, C, tour

import threetwofive as ttf
from threetwofive import hosting, svg
from threetwofive.hosting import Notice, NoticeKind, Proposal, Refusal, Request
from threetwofive.words import LANGUAGES, Narrator

PROPOSED = Request.UNDO, Request.STOP, Request.EXTEND, Request.PAUSE
ABOUT_A_PROPOSAL = [*map(NoticeKind, ["proposed", "agreed", "refused", "withdrawn", "lapsed"])]
NOTICES = [
    Notice(kind, B, request)
    for kind in NoticeKind
    for request in (PROPOSED if kind in ABOUT_A_PROPOSAL else [None])
] + [Notice(NoticeKind.LAPSED, B, Request.ROLL_CALL)]


def everything(language):
    texts = []
    for narrator in Narrator(language=language, you=B), Narrator(language=language):
        texts += map(narrator.event, NOTICES)
    texts += [narrator.refusal(hosting.RefusedError(reason)) for reason in Refusal]
    return texts + [narrator.label(request) for request in Request]


def test_every_notice_refusal_and_request_has_its_own_words_in_every_language():
    texts = [text for language in LANGUAGES for text in everything(language)]
    assert len(set(texts)) == len(texts)
    assert [text for text in texts if not text or "{" in text] == []


@pytest.mark.parametrize(
    ("you", "waiting_for", "said"),
    [
        (B, (B, C), "A proposes to take back their last move. Do you agree?"),
        (A, (B, C), "You propose to take back your last move. Waiting for B and C."),
        (None, (C,), "A proposes to take back their last move. Waiting for C."),
    ],
)
def test_a_proposal_asks_those_who_have_not_answered(you, waiting_for, said):
    assert Narrator(you=you).proposal(Proposal(Request.UNDO, A, waiting_for)) == said


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_label_of_a_request_is_read_as_that_request_and_never_as_a_move(language):
    labels = [Narrator(language=language).label(request) for request in Request]
    commands = ["claim", "undo", "stop", "extend", None, None, "resign", None, None, None]
    assert [*map(Narrator().command, labels)] == commands
    views = {(type(s.phase), s.rules): ttf.view_for(s, s.turn) for s in tour((1,)) if s.turn}
    for label, view in product(labels, views.values()):
        with pytest.raises(ttf.ParseError) as caught:
            Narrator().read(label, view)
        assert caught.value.suggestion is None


def test_a_leavers_stand_in_is_told_as_a_bot_but_their_own_moves_are_not():
    table = step(send(seated(rounds=1), "B trump S", "B leave"))
    narrator = table.narrator(B)
    assert [*map(narrator.event, table.news(B)[4:])] == [
        "Bilal names spades as trump.",
        "Bilal resigns, and can no longer win the game.",
        "A bot plays Bilal's cards from now on.",
        "Bilal (bot) plays A♥.",
    ]
    assert "Bilal (bot)" in svg.table(table.view(None), narrator=narrator)
    end = until(table)
    assert end.narrator(A).prompt(end.view(A)).endswith(" Bilal resigned, and so cannot win.")


@pytest.mark.parametrize("table", [seated(ONE), send(seated(), "A leave")])
def test_a_leaver_who_ends_the_game_is_not_called_a_bot(table):
    assert send(table, "B leave").narrator(None).name(B) == "Bilal"
