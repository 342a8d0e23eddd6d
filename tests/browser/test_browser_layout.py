"""The table in each language and at each size, in Chromium."""

from enum import Enum
from typing import get_args

import attrs
import pytest
from browser.harness import DESKTOP, PEOPLE, PHONE, SIZES
from browser.rigged import hosted, played_out, played_until, sweep
from playwright.sync_api import expect

import threetwofive as ttf
from threetwofive import PullRule, Rules, Seat, TrumpCall, analysis, phases
from threetwofive.hosting import Player
from threetwofive.words import LANGUAGES, Narrator

A, B, C = Seat
LONG_NAMES = {
    "en": ["Mohammed Abdullah Khanna", "Mohammed Abdul Karim Ali", "Wilhelmina Woodward-Maam"],
    "hi": ["श्रीमती लक्ष्मीकांता त्रिपाठी", "मोहम्मद अब्दुल करीम ख़ान", "Wilhelmina Woodward-Maam"],
    "ur": ["محمد عبدالرحمن صدیقی", "سید محمد عبدالکریم خان", "Wilhelmina Woodward-Maam"],
}
HOUSES = {
    "standard": Rules(),
    "waiving": Rules(
        trump_call=TrumpCall.FIRST_FIVE_OR_HIGHEST,
        pulling=PullRule.OPTIONAL,
        sevens=ttf.Sevens.SPADE_HIGH,
        give_back=ttf.GiveBackRule.KEEP_ONE,
        rounds=12,
        target=100,
    ),
    "settling": Rules(
        trump_call=TrumpCall.FIRST_FIVE_OR_SEVENTH,
        pulling=PullRule.DEBTOR_CHOOSES,
        sevens=ttf.Sevens.HEART_HIGH,
        give_back=ttf.GiveBackRule.ANY,
        scoring=ttf.Scoring.OVER_CONTRACT,
        contracts=ttf.ContractRule.DEALER_THREE,
        pull_order=ttf.PullOrder.LARGEST_FIRST,
    ),
    "no-pulls": Rules(
        trump_call=TrumpCall.FIRST_FIVE,
        pulling=PullRule.NONE,
        give_back=ttf.GiveBackRule.ANY_BUT_DRAWN,
    ),
}
NEEDED = """#heading, #prompt, #notice:not(:empty),
    #felt :is(button, .plate, #centre img, .pulls figcaption, .result)"""


def second_round(rules):
    """Return a dealt round in which both B and C owe pulls to A."""
    sheet = [ttf.score_round(A, {A: 7, B: 2, C: 1}, rules=rules)]
    return ttf.advance(ttf.resume(rules, sheet), seed=1)


def scenes():
    """Yield a name, a game and a seat for each phase under each set of house rules."""
    for house, rules in HOUSES.items():
        state, found = second_round(rules), {}
        while not state.completed_tricks:
            # The first state of each phase is kept, but of the play the one with most on the felt.
            if isinstance(state.phase, phases.Playing):
                found.pop(phases.Playing, None)
            found.setdefault(type(state.phase), state)
            moves = ttf.legal_moves(state) if state.turn else ()
            declines = [move for move in moves if isinstance(move, ttf.DeclineTrump)]
            state = (
                ttf.apply(state, [*declines, *moves][0]) if moves else ttf.advance(state, seed=1)
            )
        for phase, state in found.items():
            yield f"{house}-{phase.__name__}", state, state.turn or A
    first = ttf.advance(ttf.new_game(HOUSES["waiving"]), seed=7)
    yield "first-deal", first, B
    yield "trick-won", (won := played_until(first, lambda s: s.completed_tricks)), won.turn
    next_round = played_until(sweep(Rules()), lambda state: state.results)
    yield "result", ttf.rewind(next_round, next_round.revision - 1), B
    yield "result-awaited", next_round, A
    yield "end", played_until(sweep(Rules(rounds=1)), lambda state: state.is_over), B
    yield "left", ttf.apply(won, ttf.Resign(C)), C
    yield "two-left", ttf.replay(won, [ttf.Resign(B), ttf.Resign(C)]), A


def test_scenes_cover_every_phase_and_house_rule():
    games = [game for _, game, _ in scenes()]
    assert {type(game.phase) for game in games} == set(get_args(phases.Phase))
    for name, default in attrs.asdict(Rules()).items():
        if isinstance(default, Enum):
            assert {getattr(game.rules, name) for game in games} == set(type(default))


def faults_at_each_size(player, name):
    for width, height in SIZES:
        player.resize(width, height)
        player.shoot(f"{name}-{width}x{height}")
        if faults := player.faults(NEEDED):
            yield name, width, height, faults


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_choice_is_wholly_in_view(server, visit, language):
    # At this pace a pending deal or draw stays on the felt.
    server.kill()
    server.start(pace=60)
    players = dict(zip(Seat, map(Player, LONG_NAMES[language]), strict=True))
    player, faults = visit("about:blank", PHONE, locale=language), []
    for name, game, seat in scenes():
        player.open(server.seat(players, game, hints=True)[seat])
        player.sees(game.revision)
        if seat is game.turn and name != "result-awaited" and not game.resigned:
            expect(player.find(".offered:visible")).to_have_count(len(ttf.legal_moves(game)))
        # A hint adds a notice and moves nothing, so one look at each size covers both cases.
        if seat is game.turn and player.find("#hint").is_visible():
            player.press("#hint")
            expect(player.find(".hinted")).to_have_count(1)
        faults += faults_at_each_size(player, f"{language}-{name}")
    assert not faults, "\n".join(map(str, faults))
    expect(player.find("html")).to_have_attribute("dir", Narrator(language=language).direction)


def test_result_in_urdu_keeps_the_debts_where_there_is_room(server, visit):
    game = played_until(sweep(Rules()), lambda state: state.results)
    bilal = visit(server.seat(PEOPLE, game)[B], PHONE, locale="ur")
    bilal.sees(game.revision)
    bilal.resize(640, 360)
    bilal.shoot("debts-ur")
    expect(bilal.find("#lines p:visible")).to_have_count(2)


def test_what_a_phone_leaves_out_is_a_tap_away(server, visit):
    game = ttf.apply(second_round(HOUSES["waiving"]), ttf.DeclineTrump(C))
    names = dict(zip(Seat, LONG_NAMES["en"], strict=True))
    asha = visit(server.seat({seat: Player(names[seat]) for seat in Seat}, game)[A], DESKTOP)
    narrator, view = Narrator(names=names, you=A), ttf.view_for(game, A)
    expect(asha.find("#prompt")).to_have_text(narrator.prompt(view), use_inner_text=True)
    asha.resize(375, 553)
    brief = narrator.prompt(view, brief=True)
    expect(asha.find("#prompt")).to_have_text(f"{brief} More", use_inner_text=True)
    asha.press("#more")
    expect(asha.find("dialog")).to_contain_text(narrator.prompt(view))
    expect(asha.find("dialog img:visible")).to_have_count(3)
    asha.shoot("details")


@pytest.mark.parametrize("tricks", [(6, 1, 3), (10, 0, 0)], ids=["four", "five"])
def test_debtor_on_a_phone_sees_every_exchange_or_how_many_more(server, visit, tricks):
    sheet = [ttf.score_round(A, dict(zip(Seat, tricks, strict=True)))]
    game = ttf.advance(ttf.resume(Rules(), sheet), seed=1)
    game = played_until(game, lambda state: len(state.current_trick) == 2)
    names = LONG_NAMES["en"] if tricks[0] == 10 else [player.name for player in PEOPLE.values()]
    narrator = Narrator(names=dict(zip(Seat, names, strict=True)), you=B)
    told = [narrator.exchange(each) for each in ttf.view_for(game, B).exchanges if each.drawn]
    bilal = visit(server.seat(dict(zip(Seat, map(Player, names), strict=True)), game)[B], PHONE)
    bilal.sees(game.revision)
    bilal.resize(375, 553)
    bilal.shoot(f"exchanges-{len(told)}")
    bilal.shows("#ledger")
    seen = bilal.find("#lines p:visible").all_text_contents()
    if len(told) == 4:
        assert seen == told
    else:
        assert seen == told[-len(seen) :] != told
        expect(bilal.find("#earlier")).to_contain_text(str(len(told) - len(seen)))
        bilal.press("#earlier")
        expect(bilal.find("dialog p:visible")).to_contain_text(told)


@pytest.mark.parametrize("language", LANGUAGES)
def test_long_game_has_its_scores_in_view_and_its_rules_and_review(server, visit, language):
    table = played_out(hosted(PEOPLE, Rules(rounds=9), seed=7))
    game = table.state
    player = visit(server.links(table)[B], locale=language)
    narrator = Narrator(language=language, names={s: PEOPLE[s].name for s in Seat}, you=B)
    player.sees(game.revision)
    player.shows("#scores tfoot, #scores thead, #scores tbody tr:last-child")
    player.resize(360, 640)
    player.press("#help")
    expect(player.find("dialog p")).to_have_text(list(narrator.rules(game.rules)))
    player.shoot(f"rules-{language}")
    player.page.keyboard.press("Escape")
    player.find(".review").first.click()
    remarks = analysis.review(game, B, round_number=1)
    mistakes = [narrator.remark(remark) for remark in remarks if remark.is_mistake]
    assert mistakes
    expect(player.find("dialog article p")).to_have_text(mistakes)
    player.shoot(f"review-{language}")


@pytest.mark.parametrize("language", ["en", "ur"])
def test_notice_neither_moves_nor_covers_a_choice(server, visit, language):
    asha = visit(server.seat(PEOPLE, sweep(Rules()), hints=True)[A], PHONE, locale=language)
    asha.sees(1)
    controls = asha.find("#felt button:visible:not(#hand *), #prompt")
    boxes = "all => all.map(each => each.getBoundingClientRect().toJSON())"
    for size in SIZES:
        asha.resize(*size)
        before = controls.evaluate_all(boxes)
        for button, kind in [("#card-AS", "error"), ("#hint", "hint")]:
            asha.enter(button)
            expect(asha.find(f"#notice.{kind}")).to_be_visible()
            assert controls.evaluate_all(boxes) == before
            assert asha.covered("#centre button, #prompt, #tools button") == [], size
        asha.find("#notice").click()
        expect(asha.find("#notice")).to_be_empty()


def test_score_sheet_in_urdu_has_the_tricks_on_the_left_of_the_contract(server, visit):
    game = played_until(sweep(Rules()), lambda state: state.results)
    asha = visit(server.seat(PEOPLE, game)[A], locale="ur")
    asha.sees(game.revision)
    tricks, contract = (
        asha.find("#scores .fraction").first.get_by_text(text, exact=True) for text in ("10", "5")
    )
    assert tricks.bounding_box()["x"] < contract.bounding_box()["x"]
