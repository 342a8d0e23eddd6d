"""The table in each language and at each size, with long names, in Chromium."""

import pytest
from browser.harness import DESKTOP, LAPTOP, PHONE, SIDEWAYS
from browser.rigged import played_until, sweep
from playwright.sync_api import expect
from web.players import Player

import threetwofive as ttf
from threetwofive import Rules, Seat, analysis
from threetwofive.words import LANGUAGES, Narrator

A, B, C = Seat
DEVICES = {"phone": PHONE, "sideways": SIDEWAYS, "laptop": LAPTOP, "desktop": DESKTOP}
NAMES = {
    "en": ["Mohammed Abdullah", "Mohammed Abdul Karim", "Asha"],
    "hi": ["श्रीमती लक्ष्मीकांता त्रिपाठी", "बिलाल", "Chitra"],
    "ur": ["محمد عبدالرحمن صدیقی", "بلال", "Chitra"],
}
pytestmark = pytest.mark.parametrize("language", LANGUAGES)


def sit(server, visit, language, game, seat):
    names = dict(zip(Seat, NAMES[language], strict=True))
    links = server.seat({seat: Player(name) for seat, name in names.items()}, game, hints=True)
    player = visit(links[seat], locale=language)
    player.sees(game.revision)
    return player, Narrator(language=language, names=names, you=seat)


def look(player, name, wanted):
    """At every size, the page has no sideways scroll, no cut name, and `wanted` in view."""
    for device, options in DEVICES.items():
        player.page.set_viewport_size(options["viewport"])
        player.shoot(f"{name}-{device}")
        assert player.fits(), device
        player.shows(f".plate, #tools, {wanted}")
        cut = "all => all.filter(name => name.scrollWidth > name.clientWidth).length"
        assert player.find(".plate strong, th.name").evaluate_all(cut) == 0, device


def test_first_deal_and_how_to_play(server, visit, language):
    player, narrator = sit(server, visit, language, ttf.advance(ttf.new_game(), seed=7), B)
    expect(player.find("html")).to_have_attribute("dir", narrator.direction)
    look(player, f"deal-{language}", "#hand, #ledger, #prompt, #centre .choice")
    player.find("#help").click()
    expect(player.find("dialog p")).to_have_text(list(narrator.rules(Rules())))
    player.shoot(f"rules-{language}")


def test_debtor_sees_every_exchange(server, visit, language):
    game = played_until(sweep(Rules()), lambda state: state.results and state.trump and state.turn)
    player, narrator = sit(server, visit, language, game, B)
    told = [narrator.exchange(each) for each in ttf.view_for(game, B).exchanges if each.drawn]
    assert len(told) == 3
    expect(player.find("#ledger p")).to_have_text(told)
    look(player, f"pulled-{language}", "#hand, #prompt, #ledger p")


def test_creditor_sees_both_fans(server, visit, language):
    game = played_until(sweep(Rules()), lambda state: state.results)
    player, _ = sit(server, visit, language, game, A)
    look(player, f"pulling-{language}", "#hand, #prompt, .pulls figure")


def test_creditor_sees_the_drawn_card_and_those_shown_for_trump(server, visit, language):
    rules = Rules(trump_call=ttf.TrumpCall.FIRST_FIVE_OR_HIGHEST)
    game = ttf.advance(ttf.resume(rules, [ttf.score_round(A, {A: 4, B: 4, C: 2})]), seed=1)
    game = ttf.apply(game, ttf.DeclineTrump(C))
    game = played_until(game, lambda state: isinstance(state.phase, ttf.phases.GivingBack))
    player, _ = sit(server, visit, language, game, A)
    expect(player.find("#centre img")).to_have_count(4)
    look(player, f"giving-{language}", "#hand, #prompt, #centre img")


def test_hint_in_a_long_game(server, visit, language):
    game = played_until(
        ttf.advance(ttf.new_game(Rules(rounds=12)), seed=7),
        lambda state: (
            state.round_number == 9 and state.completed_tricks and len(state.current_trick) == 2
        ),
    )
    player, narrator = sit(server, visit, language, game, game.turn)
    player.shows("#scores tfoot, #scores thead, #scores tbody tr:last-child")
    player.find("#hint").click()
    best = analysis.advise(ttf.view_for(game, game.turn))[0]
    expect(player.find("#notice")).to_have_text(narrator.advice(best))
    expect(player.find(".hinted")).to_have_id(f"card-{best.move.card}")
    look(player, f"hint-{language}", "#hand, #notice, #centre img")


def test_end_of_the_game_and_its_review(server, visit, language):
    first = ttf.advance(ttf.new_game(Rules(rounds=1, scoring=ttf.Scoring.OVER_CONTRACT)), seed=7)
    game = played_until(first, lambda state: state.is_over)
    player, narrator = sit(server, visit, language, game, B)
    look(player, f"end-{language}", ".result, #prompt")
    player.page.set_viewport_size(PHONE["viewport"])
    player.find("#review").click()
    mistakes = [narrator.remark(remark) for remark in analysis.review(game, B) if remark.is_mistake]
    assert mistakes
    expect(player.find("dialog article p")).to_have_text(mistakes)
    player.shoot(f"review-{language}")
