"""What the table says, and what it does with a click, in Chromium."""

import re
import time

import pytest
from browser.harness import OFFERED, PEOPLE, PHONE, TWO_BOTS
from browser.rigged import played_until, sweep
from playwright.sync_api import expect
from web.languages import PHRASES

import threetwofive as ttf
from threetwofive import Rules, Seat, notation
from threetwofive.hosting import Player
from threetwofive.words import Narrator

A, B, C = Seat
NAMES = {seat: player.name for seat, player in PEOPLE.items()}
HIDDEN_CARDS = """cards => cards.filter(card => {
    const { x, y, height } = card.getBoundingClientRect();
    return !card.contains(document.elementFromPoint(x + 12, y + height / 2));
}).map(card => card.id)"""


def trump_named(**rules):
    return played_until(sweep(Rules(**rules)), lambda state: state.trump)


def test_newcomer_is_told_the_goal_and_the_rules_and_a_spectator_that_they_watch(server, visit):
    links = server.seat(PEOPLE, sweep(Rules(rounds=2, target=30)))
    asha, spectator = visit(links[A], PHONE), visit(links[None], PHONE)
    rules = Narrator(names=NAMES, you=A).rules(server.game().rules)
    expect(asha.find("#lines p:visible")).to_have_text(rules[0])
    expect(asha.find("#heading")).to_have_text(re.compile("of 2.*30"))
    expect(asha.find("#hint")).to_be_hidden()
    asha.page.get_by_role("button", name="How to play").tap()
    expect(asha.find("dialog p")).to_have_text(list(rules))
    expect(spectator.find("#watching")).to_have_text(Narrator().term("watching"))
    spectator.shoot("watching")
    spectator.shows("#watching")
    expect(asha.find("#watching")).to_be_hidden()


def test_high_seven_is_marked_as_a_trump_and_refused_as_one(server, visit):
    spades, hearts, rest = ttf.DECK[:8], ttf.DECK[8:16], ttf.DECK[16:]
    hands = {A: hearts[:2] + spades, B: hearts[2:] + rest[-4:], C: rest[:-4]}
    game = ttf.new_game(Rules(sevens=ttf.Sevens.SPADE_HIGH), dealer=C)
    game = ttf.replay(
        game, [ttf.Deal(hands), ttf.NameTrump(A, ttf.Suit.CLUBS), ttf.Play(A, hearts[0])]
    )
    bilal = visit(server.seat(PEOPLE, game)[B], PHONE)
    bilal.sees(3)
    expect(bilal.find("#hand .trump")).to_have_count(5)
    expect(bilal.find("#card-7H.trump.refused img")).to_have_css("filter", "brightness(0.58)")
    bilal.find("#hand button").nth(1).focus()
    bilal.page.keyboard.press("ArrowLeft")
    bilal.page.keyboard.press("Enter")
    expect(bilal.find("#notice")).to_contain_text(re.compile("7♥.* trump"))
    expect(bilal.find("#notice .unseen")).to_contain_text("seven of hearts")
    bilal.shoot("refused")
    # The focused card covers no other, so all five stars still show.
    expect(bilal.find("#card-7H")).to_be_focused()
    assert (bilal.find("#hand button").evaluate_all(HIDDEN_CARDS), server.game()) == ([], game)


@pytest.mark.parametrize(
    ("rules", "seat", "action"),
    [
        (Rules(pulling=ttf.PullRule.DEBTOR_CHOOSES), B, "B settle tricks"),
        (Rules(pulling=ttf.PullRule.OPTIONAL), A, "A waive"),
        (Rules(trump_call=ttf.TrumpCall.FIRST_FIVE_OR_HIGHEST), C, "C decline"),
    ],
    ids=["settle", "waive", "decline"],
)
def test_choice_says_what_follows_before_the_click(server, visit, rules, seat, action):
    game = ttf.advance(ttf.resume(rules, [ttf.score_round(A, {A: 4, B: 4, C: 2})]), seed=1)
    player = visit(server.seat(PEOPLE, game)[seat], PHONE)
    [move] = [move for move in ttf.legal_moves(game) if str(move) == action]
    narrator, view = Narrator(names=NAMES, you=seat), ttf.view_for(game, seat)
    button = player.page.get_by_role("button", name=narrator.label(move, view))
    expect(button.locator("small")).to_have_text(narrator.effect(move, view))
    button.tap()
    player.sees(2)
    assert server.game().history[-1] == move
    if not isinstance(move, ttf.DeclineTrump):
        [event] = ttf.events_for(server.game(), seat, since=1)
        expect(player.find("#lines p:visible")).to_contain_text([narrator.event(event)])


def test_card_clicked_at_once_after_naming_trump_is_played(server, visit):
    asha = visit(server.seat(PEOPLE, sweep(Rules()))[A])
    asha.sees(1)
    # In one script, both clicks come before any answer can.
    asha.page.evaluate("""["#centre .offered", "#card-KS"].forEach((selector, place) => {
        const click = new MouseEvent("click", { detail: 1, clientX: 100 * place });
        document.querySelector(selector).dispatchEvent(click);
    })""")
    asha.sees(3)
    assert list(map(str, server.game().history[1:])) == ["A trump S", "A play KS"]
    asha.press("#card-AS")
    expect(asha.find("#notice")).to_contain_text("Bilal's turn")


def test_double_click_does_not_play_the_next_move_too(server, visit):
    game = trump_named()
    asha = visit(server.seat(TWO_BOTS, game)[A])
    asha.sees(game.revision)
    asha.find("#card-10S").hover()
    # The worst case: the whole trick is over before the second half, and Asha leads again.
    for half in (1, 2):
        asha.page.mouse.down(click_count=half)
        asha.page.mouse.up(click_count=half)
        asha.sees(game.revision + 3)
    expect(asha.find("#notice")).to_have_text(PHRASES["en"]["double_click"])
    asha.find("#card-KH").click()
    asha.sees(game.revision + 6)
    assert [str(trick.plays[0].card) for trick in server.game().completed_tricks] == ["10S", "KH"]


def test_double_click_on_the_last_claim_leaves_the_result_in_view(server, visit):
    asha = visit(server.seat(TWO_BOTS, trump_named(rounds=1))[A], PHONE | {"has_touch": False})
    asha.sees(2)
    asha.find("#claim").hover()
    asha.page.mouse.down()
    asha.page.mouse.up()
    expect(asha.find("#rematch")).to_be_visible()
    # Whatever the layout, "Play again" is put under the second click.
    asha.find("#rematch").evaluate("b => b.style.cssText = 'position: fixed; inset: 0'")
    asha.find("#notice").evaluate("notice => notice.replaceChildren()")
    asha.page.mouse.down(click_count=2)
    asha.page.mouse.up(click_count=2)
    expect(asha.find("#notice")).to_have_text(PHRASES["en"]["double_click"])
    assert not server.store.load(1).table.is_closed


def test_double_enter_on_a_suit_leads_no_card(server, visit):
    asha = visit(server.seat(PEOPLE, sweep(Rules()))[A])
    devtools, start = asha.page.context.new_cdp_session(asha.page), time.time()

    def enter(seconds):
        # The key carries its own time, so the result does not depend on this machine's speed.
        key = {"key": "Enter", "text": "\r", "timestamp": start + seconds}
        for kind in ("keyDown", "keyUp"):
            devtools.send("Input.dispatchKeyEvent", key | {"type": kind})

    asha.sees(1)
    asha.find(OFFERED).first.focus()
    enter(0)
    expect(asha.find("#hand .offered:focus")).to_have_count(1)
    enter(0.3)
    expect(asha.find("#notice")).to_have_text(PHRASES["en"]["double_click"])
    assert server.game().revision == 2
    enter(1)
    asha.sees(3)


def test_steady_tapping_plays_the_card_once_the_turn_comes(server, visit):
    links = server.seat(PEOPLE, played_until(trump_named(), lambda state: state.current_trick))
    bilal, chitra = visit(links[B]), visit(links[C], PHONE)
    chitra.sees(3)
    devtools, start = chitra.page.context.new_cdp_session(chitra.page), time.time()
    box = chitra.find("#hand button").last.bounding_box()

    def tap(count):
        # Three a second. A browser goes on counting them, as it counts a double click.
        spot = {"x": box["x"] + 20, "y": box["y"] + 40, "button": "left", "clickCount": count}
        for kind in ("mousePressed", "mouseReleased"):
            when = {"type": kind, "timestamp": start + count / 3}
            devtools.send("Input.dispatchMouseEvent", spot | when)

    tap(1)
    expect(chitra.find("#notice")).to_contain_text("Bilal's turn")
    bilal.enter(OFFERED)
    chitra.sees(4)
    assert chitra.find("#notice").text_content() == ""
    tap(2)
    tap(3)
    chitra.sees(5)


def test_contract_below_zero_is_shown_as_on_the_plate(server, visit):
    rules = Rules(pulling=ttf.PullRule.DEBTOR_CHOOSES)
    game = played_until(sweep(rules), lambda state: state.results)
    game = ttf.replay(game, map(notation.parse_action, ["B settle tricks", "C settle tricks"]))
    game = played_until(game, lambda state: len(state.results) == 2)
    assert game.results[1].contracts[A] == -3
    asha = visit(server.seat(PEOPLE, game)[A])
    expect(asha.find("#near .plate")).to_contain_text(re.compile("needed 0.*3 tricks in credit"))
    expect(asha.find(".result tbody tr").first.locator("td").nth(1)).to_have_text("0")
    expect(asha.find("#scores .fraction").nth(3)).to_contain_text("/0")


def test_trump_on_the_table_has_a_star_and_the_log_speaks_its_name(server, visit):
    moves = map(notation.parse_action, ["A trump C", "A play 7S", "B play 7H"])
    game = ttf.replay(sweep(Rules(sevens=ttf.Sevens.SPADE_HIGH)), moves)
    chitra = visit(server.seat(PEOPLE, game)[C], PHONE)
    expect(chitra.find("#centre .trump img")).to_have_count(2)
    chitra.shoot("stars")
    expect(chitra.find("#log p > :not(.unseen)").last).to_have_text("Bilal plays 7♥.")
    heard = chitra.find("#log").aria_snapshot()
    assert "Bilal plays the seven of hearts." in heard
    assert not set(heard) & set("♠♥♦♣")


def test_bots_wait_while_a_lone_player_reads_the_result(server, visit):
    asha = visit(server.seat(TWO_BOTS, trump_named())[A], PHONE)
    asha.press("#claim")
    asha.sees(32)
    asha.page.reload()
    expect(asha.find("#spoken-prompt")).to_have_text(PHRASES["en"]["read_on"])
    expect(asha.find("#heading")).to_have_text("Round 1")
    asha.shoot("alone")
    asha.find("#language").select_option("hi")
    expect(asha.find("#spoken-prompt")).to_have_text(PHRASES["hi"]["read_on"])
    expect(asha.find(".result")).to_be_visible()
    assert server.game().revision == 32
    asha.enter("#continue")
    asha.sees(33)
    asha.page.reload()
    expect(asha.find(".pulls figure")).to_have_count(2)
    asha.page.get_by_role("link", name="3-2-5").click()
    asha.find("#tables a").click()
    expect(asha.find(".pulls figure")).to_have_count(2)
    expect(asha.find("#heading")).to_contain_text("2")


def test_result_stays_through_a_reload_and_tells_what_happens_behind_it(server, visit):
    game = played_until(sweep(Rules()), lambda state: ttf.view_for(state, B).exchanges)
    links = server.seat(PEOPLE, game)
    asha, bilal = visit(links[A]), visit(links[B])
    expect(asha.find("#prompt.mine")).to_have_text(PHRASES["en"]["awaited"], use_inner_text=True)
    assert asha.page.title().startswith("●")
    bilal.page.reload()
    narrator, view = Narrator(names=NAMES, you=B), ttf.view_for(game, B)
    told = [narrator.exchange(view.exchanges[0]), *map(narrator.debt, view.debts)]
    expect(bilal.find("#lines p:visible")).to_have_text(told)
    expect(bilal.find(".result")).to_be_visible()
    assert bilal.find("#felt").inner_text().count("You owe") == 1


def test_person_leaves_after_confirming_and_a_second_leaver_ends_the_game(server, visit):
    links = server.seat(PEOPLE, sweep(Rules()))
    asha, bilal, chitra = (visit(links[seat], PHONE) for seat in Seat)
    asha.find("#leave").click()
    asha.shoot("leaving")
    asha.find("#close").click()
    assert server.game().resigned == ()
    for leaver, revision in [(asha, 4), (bilal, 5)]:
        leaver.find("#leave").click()
        leaver.enter("dialog .choice")
        expect(leaver.find("#watching")).to_have_text(PHRASES["en"]["you_left"])
        expect(leaver.find("#leave")).to_be_hidden()
        chitra.sees(revision)
        expect(chitra.find("#felt").get_by_text("Has left")).to_have_count(revision - 3)
    expect(chitra.find("#spoken-prompt")).to_contain_text("You win")
    expect(chitra.find(".lit strong")).to_have_text(["Chitra"])


def test_player_called_you_is_told_apart_from_the_reader(server, visit):
    bilal = visit(server.seat(PEOPLE | {A: Player("You")}, sweep(Rules()))[B])
    expect(bilal.find("#spoken-prompt")).to_contain_text("is to name trump")
    expect(bilal.find("#spoken-prompt")).not_to_contain_text("You is")


def test_log_keeps_its_place_while_one_reads_back(server, visit):
    game = played_until(trump_named(), lambda state: len(state.completed_tricks) == 8)
    asha = visit(server.seat(TWO_BOTS, game)[A])
    asha.sees(game.revision)
    asha.shows("#log p:last-child")
    asha.find("#log").evaluate("log => log.scrollTop = 10")
    asha.press(OFFERED)
    asha.sees(game.revision + 3)
    assert asha.find("#log").evaluate("log => log.scrollTop") == 10


def test_claim_ends_the_round_whose_result_stays_until_the_player_goes_on(server, visit):
    links = server.seat(PEOPLE, trump_named())
    asha, bilal = visit(links[A]), visit(links[B], PHONE)
    bilal.sees(2)
    bilal.find("#claim").tap()
    expect(bilal.find("#notice")).to_have_text(Narrator().term("cannot_claim"))
    asha.find("#claim").click()
    bilal.sees(33)
    expect(bilal.find("#log .notice").last).to_have_text("Asha claims the remaining tricks.")
    expect(bilal.find(".result tbody tr")).to_have_text(["Asha1051010", "Bilal0300", "Chitra0200"])
    expect(bilal.find("#lines p:visible")).to_contain_text(["You owe Asha 3", "Chitra owes Asha 2"])
    expect(bilal.find("#centre .won")).to_have_text("Asha")
    bilal.shoot("result")
    bilal.shows(".result, #centre .trick, #continue")
    bilal.enter("#continue")
    expect(bilal.find("#hand button:visible")).to_have_count(10)


def test_finished_game_offers_another_with_the_same_people_and_rules(server, visit):
    game = played_until(sweep(Rules(rounds=2, target=10)), lambda state: state.is_over)
    links = server.seat(PEOPLE, game)
    asha, bilal = visit(links[A]), visit(links[B], PHONE)
    expect(bilal.find("#spoken-prompt")).to_have_text(
        Narrator(names=NAMES, you=B).prompt(ttf.view_for(game, B))
    )
    asha.page.get_by_role("button", name="Play again").click()
    bilal.page.get_by_role("button", name="Join the next game").tap()
    for seat, player in {A: asha, B: bilal}.items():
        player.sees(1)
        held = [button.get_attribute("id") for button in player.find("#hand button").all()]
        assert held == [f"card-{card}" for card in server.store.load(2).table.state.hand_of(seat)]
    assert server.store.load(2).table.state.rules == game.rules


def test_high_seven_has_a_star_before_trump_is_named_and_is_given_back_only_after_a_warning(
    server, visit
):
    rules = Rules(sevens=ttf.Sevens.SPADE_HIGH, give_back=ttf.GiveBackRule.ANY)
    game = ttf.resume(rules, [ttf.score_round(A, {A: 3, B: 4, C: 3}, rules=rules)])
    game = played_until(
        ttf.apply(game, sweep(rules).history[0]), lambda s: ttf.view_for(s, A).drawn
    )
    asha = visit(server.seat(PEOPLE, game)[A], PHONE)
    asha.sees(game.revision)
    expect(asha.find("#card-7S.trump")).to_be_visible()
    asha.find("#card-7S").tap(position={"x": 5, "y": 20})
    expect(asha.find("dialog p")).to_have_text("7♠ is a trump, above the ace.")
    asha.shoot("giving-a-seven")
    assert (game.trump, server.game()) == (None, game)
    asha.enter("dialog .choice")
    asha.sees(game.revision + 1)
    assert str(server.game().history[-1].card) == "7S"


def test_focus_stays_on_claim_when_another_player_moves(server, visit):
    links = server.seat(PEOPLE, trump_named())
    asha, bilal = visit(links[A]), visit(links[B])
    bilal.sees(2)
    bilal.find("#claim").focus()
    bilal.page.keyboard.press("Shift")
    asha.enter("#card-AS")
    bilal.sees(3)
    bilal.enter()
    expect(bilal.find("#notice")).to_contain_text("You cannot claim")
    assert server.game().revision == 3


@pytest.mark.parametrize("language", ["en", "ur"])
@pytest.mark.parametrize("key", ["ArrowLeft", "ArrowRight"])
def test_one_arrow_reaches_every_button_and_moves_its_own_way(server, visit, language, key):
    asha = visit(server.seat(PEOPLE, sweep(Rules()), hints=True)[A], locale=language)
    asha.sees(1)
    count, stops = asha.find("#felt button:visible").count(), []
    for _ in range(count):
        asha.page.keyboard.press(key)
        box = asha.find(":focus").bounding_box()
        stops.append((asha.find(":focus").evaluate("b => b.parentNode.id"), box["x"], box["y"]))
    assert len(set(stops)) == count
    along_the_hand = [x for group, x, _ in stops if group == "hand"]
    assert along_the_hand == sorted(along_the_hand, reverse=key == "ArrowLeft")
