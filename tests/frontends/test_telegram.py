"""The Telegram bot, as people use it. Every test also fails if the bot breaks a limit."""

import logging
import os
import re
import sqlite3
import sys
import threading
from contextlib import closing
from unittest import mock

import pytest
import telegram_bot
from frontends.fake_telegram import (
    ASHA,
    BILAL,
    CHITRA,
    DEV,
    GROUP,
    OTHER_GROUP,
    SUPERGROUP,
    TOKEN,
    Telegram,
    failure,
)
from shared import telegram_posts
from support import EVERY_MOVE, FIXTURES, A, B, C, do, finished, second_round
from telegram.ext import Application

import threetwofive as ttf
from threetwofive import analysis, hosting
from threetwofive.words import LANGUAGES, Narrator

THREE = ASHA, BILAL, CHITRA
CARD = "(?:10|[AKQJ987])[♠♥♦♣]"
SEVEN = ttf.advance(ttf.new_game(), seed=7)
LEADING = do(SEVEN, "B trump S")  # Bilal leads, and his one king is K♣.
GIVING = do(second_round((3, 4, 3)), "A pull B 0", "draw JS")
# Chitra may decline trump, and then waive her pulls.
PASSING = second_round(
    (2, 4, 4), trump_call=ttf.TrumpCall.FIRST_FIVE_OR_SEVENTH, pulling=ttf.PullRule.OPTIONAL
)
ENGLISH = Narrator()
STALE = ENGLISH.refusal(hosting.RefusedError(hosting.Refusal.STALE))
start_table = hosting.start


class Chats(Telegram):
    """Short ways to set a game up, and to look at what is stored."""

    def open(self, game=LEADING, people=THREE, group=GROUP, language="en", level=0):
        def start(_, players, **options):
            return start_table(game, players, seed=7, **options)

        self.say(people[0], f"/new_{language}@TaashBot", group, wait=7)
        invitation = self.last(group)
        [(join, link)] = invitation.buttons.items()
        with mock.patch.object(hosting, "start", start):
            for person in people:
                self.press(person, join, invitation)
            if len(people) < 3:
                self.press(people[0], [*self.last(people[0]).buttons][level])
        self.room = link.partition("=")[2]
        return self.room

    def table(self, room=None):
        return self.host.store.load(room or self.room).table

    def moves(self, room=None):
        return [str(action) for action in self.table(room).state.history]

    def play(self, count=1):
        """Press the first button of whoever is asked."""
        for _ in range(count):
            person = THREE[[*ttf.Seat].index(self.table().state.turn)]
            self.press(person, next(iter(self.last(person).buttons)), wait=1.1)

    def restart(self, after=1):
        self.kill()
        self.wait(after)
        self.start(ttf.Rules())
        self.wait(2)


@pytest.fixture
def tg(tmp_path, monkeypatch, caplog):
    telegram = Chats(tmp_path / "bot.sqlite3")
    telegram.expects_errors = False
    monkeypatch.setattr(telegram_bot, "time", telegram)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    telegram.start(ttf.Rules())
    yield telegram
    telegram.close()
    assert telegram.faults == []
    errors = [one for one in caplog.get_records("call") if one.levelno >= logging.ERROR]
    assert telegram.expects_errors or errors == []


# The lobby.


def test_joining_opens_the_private_chat_and_the_third_person_starts_the_game(tg):
    tg.say(DEV, "/new", GROUP)
    invitation = tg.last(GROUP)
    for person in ASHA, ASHA, BILAL:
        tg.press(person, "Join the game", invitation)
    lobby = tg.last(BILAL)
    assert "• Asha\n• Bilal\n" in lobby.text
    for person in CHITRA, DEV:
        tg.press(person, "Join the game", invitation)
    tg.press(BILAL, "Start with bots · Hard", lobby)
    players = tg.table(*tg.host.store.in_play()).players
    assert [*players.values()] == [hosting.Player(tg.names[person]) for person in THREE]
    assert all("Your cards: " in tg.last(person).text for person in THREE)
    assert tg.text(DEV) == ENGLISH.term("cannot_join")


def test_one_person_can_play_bots_without_a_group(tg):
    tg.say(ASHA, "/new", language="hi-IN")
    tg.press(ASHA, [*tg.last(ASHA).buttons][1])
    table = tg.table(*tg.host.store.in_play())
    assert [player.bot for player in table.players.values()] == [None, "medium", "medium"]
    assert (table.state.turn, {one.chat for one in tg.sent}) == (A, {ASHA})
    assert tg.text(ASHA).count("बाज़ी 1:") == 1


def test_someone_with_no_game_is_told_how_to_open_one(tg):
    for text in "/start", "hello", "/start no-such-room", "/help":
        tg.say(ASHA, text, wait=4)
    tg.say(DEV, "/hint", GROUP)
    start, hello, unknown, *rules = (one.text for one in tg.sent)
    assert start == hello
    assert re.findall(r"/(\w+)", start) == ["new_en", "new_hi", "new_ur"]
    assert unknown == ENGLISH.term("cannot_join")
    assert " ".join(rules).split() == " ".join(ENGLISH.rules(ttf.Rules())).split()


def test_the_narrator_reads_every_command_of_the_menu(tg):
    tg.wait(1)
    assert {*tg.menus} == {None, "hi", "ur"}
    assert [one for one in tg.menus["ur"] if not ENGLISH.command(f"/{one}")] == [
        f"new_{language}" for language in LANGUAGES
    ]


def test_names_stay_text(tg):
    tg.names |= {ASHA: "/stop @admin", BILAL: "https://evil.example #1", CHITRA: "<b>*C*</b>" * 6}
    tg.titles[GROUP] = "t.me/evil"
    tg.open()
    tg.play(3)
    tg.wait(20)
    said = " ".join(f"{one.text} {[*one.buttons]}" for one in tg.sent)
    assert re.findall(r"[/@#]|\w\.\w", said) == []
    assert "stop admin plays" in tg.text(GROUP)
    assert "<b>*C*< b>" in tg.text(GROUP)


def test_a_latin_title_does_not_turn_an_urdu_message_left_to_right(tg):
    tg.open(language="ur")
    assert tg.last(BILAL).text.startswith("\N{RIGHT-TO-LEFT MARK}[Family]")


def test_a_button_for_any_move_fits_the_limit_on_its_data(tg):
    room = tg.host.store.load(tg.open())
    spare = 16 - len(room.table.stamp)  # A stamp grows with the table's version.
    data = [telegram_posts.button(room, "", one).callback_data for one in EVERY_MOVE]
    assert max(len(one.encode()) for one in data) + spare <= 64


# Whole games.


@pytest.mark.parametrize(
    ("language", "people", "rounds"),
    [
        ("en", 1, 2),
        *(
            pytest.param(language, people, 3, marks=pytest.mark.slow)
            for people, language in enumerate(LANGUAGES, 1)
        ),
    ],
)
def test_the_group_follows_a_game_in_few_messages_and_sees_no_secret(tg, language, people, rounds):
    rules = ttf.Rules(rounds=rounds, pulling=ttf.PullRule.DEBTOR_CHOOSES)
    tg.open(rules, THREE[:people], language=language)
    while not tg.table().state.is_over:
        tg.play()
    tg.wait(20)
    table, group = tg.table(), tg.to(GROUP)
    played = [one.card.symbol for one in table.state.history if isinstance(one, ttf.Play)]
    assert any(isinstance(one, ttf.GiveBack) for one in table.state.history)
    assert re.findall(CARD, tg.text(GROUP)) == played
    assert group[-1].text.endswith(table.narrator(None, language=language).prompt(table.view(None)))
    assert len(group) <= 12 * rounds
    assert max(sum(0 <= b.at - a.at < 60 for b in group) for a in group) <= 11
    for person, seat in zip(THREE[:people], ttf.Seat, strict=False):
        narrator, news = table.narrator(seat, language=language), table.news(seat)[:-1]
        told = iter(tg.text(person).split("\n"))
        assert all(narrator.event(one) in told for one in news)  # `in` also checks their order.


@pytest.mark.parametrize("language", LANGUAGES)
def test_long_text_is_split_between_lines(tg, language):
    rules = ttf.Rules(sevens=ttf.Sevens.SPADE_HIGH, pulling=ttf.PullRule.DEBTOR_CHOOSES)
    tg.open(rules, [ASHA], language=language)
    tg.sent.clear()
    tg.say(ASHA, "/help", GROUP, wait=5)
    assert len(tg.to(ASHA)) > 1
    assert max(len(one.text) for one in tg.sent) <= 2000
    assert all(one in tg.text(ASHA) for one in Narrator(language=language).rules(rules))


# Buttons and typed moves.


def test_a_button_acts_once_and_only_for_its_player(tg):
    tg.open(SEVEN, [ASHA, BILAL])
    question = tg.last(BILAL)
    for person in ASHA, DEV:
        tg.press(person, "♥ Hearts", question)
    tg.press(BILAL, "♠ Spades", question, wait=0)
    tg.press(BILAL, "♥ Hearts", question)
    assert tg.table().state == LEADING
    assert tg.toasts[-4:] == ["You are not playing that seat.", "", "", STALE]


def test_a_suggestion_is_a_button_that_cannot_be_confirmed_late(tg):
    tg.open()
    tg.say(BILAL, "ah")
    old = tg.last(BILAL)
    assert ([*old.buttons], tg.table().state) == (["Play A♥"], LEADING)
    for person, text in (BILAL, "7♠"), (CHITRA, "9♠"), (ASHA, "A♠"), (ASHA, "Q♥"):
        tg.say(person, text)
    before = tg.moves()
    assert ttf.Play(B, ttf.Card.parse("AH")) in ttf.legal_moves(tg.table().state)
    tg.say(BILAL, "👍")
    tg.press(BILAL, "Play A♥", old)
    assert (tg.moves(), tg.toasts[-1]) == (before, STALE)
    tg.say(BILAL, "ah")
    tg.press(BILAL, "Play A♥")
    assert tg.moves() == [*before, "B play AH"]


@pytest.mark.parametrize("pause", [0, 5])
def test_a_message_sent_twice_moves_once(tg, pause):
    tg.open(PASSING)
    tg.say(CHITRA, "pass", wait=pause)
    tg.say(CHITRA, "Pass", wait=3)
    assert tg.table().state == ttf.apply(PASSING, ttf.DeclineTrump(C))
    tg.press(CHITRA, "Waive your pulls")
    assert tg.table().state.history[-1] == ttf.Waive(C)


def test_a_message_that_was_typed_before_its_question_is_confirmed_first(tg):
    tg.open(SEVEN)
    typed_at = int(tg.time())
    tg.say(BILAL, "spades")
    tg.say(BILAL, "A♥", date=typed_at)
    assert (tg.table().state, [*tg.last(BILAL).buttons]) == (LEADING, ["Play A♥"])


def test_a_repeat_is_known_even_if_the_first_message_needed_a_button(tg):
    tg.open(PASSING)
    tg.say(CHITRA, "pass", date=0)
    tg.press(CHITRA, "Decline")
    tg.say(CHITRA, "pass")
    assert tg.table().state == ttf.apply(PASSING, ttf.DeclineTrump(C))


def test_k_for_ok_plays_no_king_even_in_private(tg):
    tg.open()
    for text in "k", "ok", "ha", "king":
        tg.say(BILAL, text)
    assert tg.table().state == LEADING
    tg.say(BILAL, "chidi ka badshah")
    assert tg.moves()[-1] == "B play KC"


def test_edits_forwards_talk_and_other_bots_commands_are_ignored(tg):
    tg.open()
    tg.wait(20)
    tg.sent.clear()
    tg.privacy_mode = False
    tg.say(BILAL, "A♥", kind="edited_message")
    tg.say(BILAL, "A♥", forward_origin={"type": "hidden_user", "date": 1, "sender_user_name": "X"})
    for person, text in (BILAL, "ha"), (BILAL, "/stop@OtherBot"), (ASHA, "A♠"), (DEV, "A♥"):
        tg.say(person, text, GROUP)
    assert (tg.table().state, tg.sent) == (LEADING, [])


def test_under_privacy_mode_a_reply_is_a_move(tg):
    tg.open()
    tg.say(BILAL, "A♥", GROUP, reply_to_message=tg.message(GROUP, tg.time()))
    assert tg.moves()[-1] == "B play AH"


def test_hints_refusals_and_hands_that_are_asked_for_in_the_group_come_in_private(tg):
    tg.open()
    tg.wait(20)
    tg.sent.clear()
    tg.privacy_mode = False
    for text in "play A♠", "/claim", "/cards", "/score", "/review", "ah", "/hint":
        tg.say(BILAL, text, GROUP)
    tg.wait(20)
    assert [one.chat for one in tg.sent] == [BILAL] * 7
    best = analysis.advise(ttf.view_for(LEADING, B))[0]
    assert ENGLISH.advice(best) in tg.last(BILAL).text
    tg.press(BILAL, *tg.last(BILAL).buttons)
    assert tg.table().state.history[-1] == best.move


def test_a_card_is_given_back_only_in_private(tg):
    tg.open(GIVING)
    tg.privacy_mode = False
    for text in "K♠ wapas", "ks":
        tg.say(ASHA, text, GROUP)
        assert tg.last(ASHA).text.endswith(ENGLISH.term("reply_privately"))
    tg.say(ASHA, "Q♠ wapas")
    tg.wait(20)
    assert tg.moves()[GIVING.revision :] == ["A give QS"]
    assert "Asha gives you Q♠." in tg.text(BILAL)
    assert all("Asha gives Bilal a card." in tg.text(chat) for chat in (GROUP, CHITRA))


def test_someone_in_two_games_chooses_which_one_a_typed_move_is_for(tg):
    family, office = tg.open(), tg.open(group=OTHER_GROUP)
    tg.say(BILAL, "A♥", wait=3)
    offers = {one.text.split("\n")[0]: one for one in tg.to(BILAL)[-2:]}
    assert tg.table(family).state == tg.table(office).state == LEADING
    tg.press(BILAL, "Play A♥", offers["[Office]"])
    tg.privacy_mode = False
    tg.say(BILAL, "K♣", GROUP)
    assert (tg.moves(family)[-1], tg.moves(office)[-1]) == ("B play KC", "B play AH")


# Requests.


def test_an_undo_is_confirmed_and_then_needs_everyones_consent(tg):
    tg.open()
    tg.say(BILAL, "A♥")
    tg.say(BILAL, "undo")
    assert tg.table().proposal is None
    tg.press(BILAL, "Undo my last move")
    for person in ASHA, CHITRA:
        assert "Do you agree?" in tg.last(person).text
        tg.press(person, "I agree")
    assert tg.table().state == LEADING
    assert "Play A♥" in tg.last(BILAL).buttons


def test_a_claim_a_review_and_one_more_round(tg):
    game = finished(ttf.Rules(rounds=1))
    last = ttf.rewind(game, game.revision - 1)
    [seat] = [seat for seat in ttf.Seat if analysis.can_claim(ttf.view_for(last, seat))]
    person = THREE[[*ttf.Seat].index(seat)]
    tg.open(last)
    tg.say(person, "daava")
    assert tg.table().state == last
    tg.press(person, "Claim the rest")
    assert tg.table().state == game
    ending = tg.last(ASHA)
    tg.press(ASHA, "Review")
    assert re.search("Round 1.*\nChoosing .* was a mistake", tg.last(ASHA).text)
    tg.press(ASHA, "One more round", ending)
    tg.press(BILAL, "I agree")
    tg.say(CHITRA, "ek aur baazi")
    tg.press(CHITRA, "One more round")
    assert tg.table().state.round_number == 2
    assert "Round 2: " in tg.last(ASHA).text


def test_a_stop_is_confirmed_and_an_old_confirmation_is_asked_again(tg):
    tg.open(people=[ASHA])
    tg.say(ASHA, "/stop", wait=600)
    tg.press(ASHA, "End the game now")
    assert not tg.table().state.is_over
    tg.press(ASHA, "End the game now")
    assert ttf.why_over(tg.table().state) is ttf.EndReason.STOPPED


def test_each_leaver_is_warned_of_what_will_happen(tg):
    tg.open()
    tg.say(BILAL, "/resign")
    assert ENGLISH.term("leave_to_bot") in tg.last(BILAL).text
    tg.press(BILAL, "Leave the game")
    assert "A bot plays Bilal's cards" in tg.last(CHITRA).text
    count = len(tg.to(BILAL))
    tg.play(2)
    for text in "A♥", "/cards", "/hint":
        tg.say(BILAL, text)
    assert [one.text for one in tg.to(BILAL)[count:]] == [
        f"[Family]\n{ENGLISH.term('you_left')}"
    ] * 3
    tg.say(ASHA, "/resign")
    assert ENGLISH.term("leave_ends_game") in tg.last(ASHA).text
    tg.press(ASHA, "Leave the game")
    assert ttf.why_over(tg.table().state) is ttf.EndReason.RESIGNATIONS
    assert tg.host.store.in_play() == []


def test_a_silent_player_is_timed_out_and_can_come_back(tg):
    tg.open(SEVEN)
    tg.wait(115)
    assert tg.table().state == SEVEN
    tg.wait(130)
    assert tg.table().away == (B,)
    assert "Bilal ran out of time" in tg.text(GROUP)
    tg.press(BILAL, "I am back")
    assert tg.table().away == ()


# Failures.


@pytest.mark.parametrize("outage", [110, 230])
def test_a_failed_send_is_made_good_and_costs_no_turn(tg, outage):
    tg.open()
    tg.trouble[CHITRA] = failure(502, "Bad Gateway")
    tg.say(BILAL, "A♥", wait=outage)
    tg.trouble.clear()
    tg.wait(115)
    assert tg.moves()[-1] == "B play AH"
    assert tg.text(CHITRA).count("Your turn.") == 1
    tg.play()
    assert tg.table().state.turn is A


def test_a_send_that_a_kill_cuts_off_is_made_good_and_the_restart_times_nobody_out(tg):
    tg.open()
    tg.trouble[CHITRA] = "hang"
    tg.say(BILAL, "A♥")
    assert "Your turn." not in tg.text(CHITRA)
    tg.trouble.clear()
    tg.restart(after=3600)
    assert "Your turn." in tg.last(CHITRA).text
    count = len(tg.sent)
    tg.restart(after=3600)
    tg.wait(115)
    assert (tg.moves()[-1], len(tg.sent)) == ("B play AH", count)
    tg.wait(10)
    assert "You ran out of time" in tg.last(CHITRA).text


def test_updates_that_telegram_delivers_again_after_a_kill_do_nothing(tg):
    tg.open(PASSING)
    message = tg.say(CHITRA, "pass")
    before = tg.moves()
    tg.restart()
    tg.push(message=message)
    assert tg.moves() == before


def test_a_move_that_cannot_be_stored_is_not_announced_and_can_be_made_again(tg):
    tg.expects_errors = True
    tg.open()
    tg.wait(20)
    question, count = tg.last(BILAL), len(tg.sent)
    full = "CREATE TRIGGER full BEFORE INSERT ON outbox BEGIN SELECT RAISE(FAIL, 'full'); END"
    tg.host.store.db.execute(full)
    tg.press(BILAL, "Play A♥")
    assert (tg.table().state, len(tg.sent)) == (LEADING, count)
    tg.host.store.db.execute("DROP TRIGGER full")
    tg.press(BILAL, "Play A♥", question)
    assert "Bilal plays A♥." in tg.last(CHITRA).text


@pytest.mark.parametrize(
    "trouble",
    [
        failure(429, "Too Many Requests", retry_after=100),
        failure(403, "Forbidden: bot was kicked from the group chat"),
        failure(400, "Bad Request: chat not found"),
        "hang",
    ],
    ids=["flood", "kicked", "gone", "hang"],
)
def test_one_groups_trouble_holds_up_no_other_chat(tg, trouble):
    tg.expects_errors = True
    tg.open(people=[DEV], group=OTHER_GROUP)
    tg.wait(20)
    tg.trouble[OTHER_GROUP] = trouble
    for _ in range(2):
        tg.press(DEV, next(iter(tg.last(DEV).buttons)))
        assert "You play" in tg.last(DEV).text
    tg.open()
    tg.play(3)
    tg.wait(12)
    assert "wins the trick" in tg.last(GROUP).text


def test_retry_after_is_obeyed_and_nothing_is_lost(tg):
    tg.expects_errors = True
    tg.open()
    tg.wait(20)
    tg.trouble[GROUP], tg.tries[GROUP] = failure(429, "Too Many Requests", retry_after=60), 0
    tg.play(6)
    tg.trouble.clear()
    tg.wait(50)
    assert tg.tries[GROUP] == 1
    tg.wait(10)
    assert tg.last(GROUP).text.count("wins the trick") == 2


def test_a_player_is_not_timed_out_while_retry_after_holds_their_question_back(tg):
    tg.expects_errors = True
    tg.open()
    tg.trouble[CHITRA] = failure(429, "Too Many Requests", retry_after=200)
    tg.say(BILAL, "A♥")
    tg.trouble.clear()
    tg.wait(300)
    assert (tg.moves()[-1], "Your turn." in tg.last(CHITRA).text) == ("B play AH", True)


def test_a_player_who_blocks_the_bot_is_timed_out_and_gets_their_hand_on_return(tg):
    tg.open()
    tg.trouble[CHITRA] = failure(403, "Forbidden: bot was blocked by the user")
    tg.say(BILAL, "A♥", wait=125)
    assert "Chitra ran out of time" in tg.last(ASHA).text
    tg.trouble.clear()
    tg.say(CHITRA, "/start")
    assert "Your cards: " in tg.last(CHITRA).text


@pytest.mark.parametrize("is_announced", [False, True])
def test_a_game_follows_its_group_into_a_supergroup(tg, is_announced):
    tg.open()
    tg.wait(20)
    tg.trouble[GROUP] = failure(400, "Bad Request: upgraded", migrate_to_chat_id=SUPERGROUP)
    if is_announced:
        message = tg.message(GROUP, tg.time()) | {"migrate_to_chat_id": SUPERGROUP}
        tg.push(message=message)
        tg.say(BILAL, "/score", SUPERGROUP)
        assert "Round 1 of 3" in tg.last(BILAL).text
        tg.say(BILAL, "/cards")
    tg.play(3)
    tg.wait(10)
    assert "wins the trick" in tg.text(SUPERGROUP)
    tg.say(ASHA, "/score", SUPERGROUP)
    assert "Round 1 of 3" in tg.last(ASHA).text


@pytest.mark.parametrize("damage", ["save = substr(save, 1, 99)", "facts = '[]'", "facts = NULL"])
def test_a_damaged_row_is_kept_and_stops_no_other_game(tg, caplog, damage):
    tg.expects_errors = True
    damaged, _ = tg.open(group=OTHER_GROUP), tg.open()
    with tg.host.store.db as db:
        db.execute(f"UPDATE rooms SET {damage} WHERE id = ?", [damaged])
    tg.restart()
    tg.say(BILAL, "A♥")
    assert tg.moves()[-1] == "B play AH"
    assert f"Room {damaged} is damaged" in caplog.text
    assert tg.host.store.db.execute("SELECT count(*) FROM rooms").fetchone() == (2,)


@pytest.mark.parametrize(
    ("slow", "text"), [("advise", "/hint"), ("review", "/review"), ("tick", "Q♥")]
)
def test_slow_work_for_one_group_freezes_no_other(tg, monkeypatch, slow, text):
    tg.open(do(LEADING, "B play AH", "C play 8H"), [DEV], OTHER_GROUP)
    tg.open()
    module = hosting if slow == "tick" else analysis
    real, began, go_on = getattr(module, slow), threading.Event(), threading.Event()

    def stuck(*args, **options):
        began.set()
        assert go_on.wait(10)
        return real(*args, **options)

    monkeypatch.setattr(module, slow, stuck)
    tg.loop.waits_for_threads, count = False, len(tg.to(DEV))
    tg.say(DEV, text)
    assert began.wait(10)
    tg.say(BILAL, "A♥")
    assert ("Bilal plays A♥." in tg.last(CHITRA).text, len(tg.to(DEV))) == (True, count)
    go_on.set()
    tg.loop.waits_for_threads = True
    tg.wait(2)
    assert len(tg.to(DEV)) == count + 1


# The program and its file.


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_only_its_owner_can_read_the_database(tg):
    tg.open()
    files = [*tg.path.parent.iterdir()]
    assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * 3


def test_a_database_of_release_2_0_carries_on(tg):
    """It was stored with a lobby open, and with Chitra's question still in the outbox."""
    tg.kill()
    tg.path.unlink()
    with closing(sqlite3.connect(tg.path)) as db:
        db.executescript((FIXTURES / "telegram" / "release-2.0.sql").read_text(encoding="utf-8"))
        [[lobby]] = db.execute("SELECT id FROM rooms WHERE save IS NULL")
    tg.opened |= {*THREE, DEV}
    tg.wait(3600)
    tg.start(ttf.Rules())
    tg.wait(2)
    [tg.room] = tg.host.store.in_play()
    assert tg.table().state == do(LEADING, "B play AH")
    tg.play(2)
    tg.wait(10)
    assert "Bilal plays A♥.\nChitra plays " in tg.last(GROUP).text
    tg.say(ASHA, f"/start {lobby}")
    assert "• Dev\n• Asha" in tg.last(OTHER_GROUP).text


@pytest.fixture
def run(tg, monkeypatch, capsys, tmp_path):
    """Run `main`, with the fake in place of the network, and return what it complains of."""
    builder = Application.builder().request(tg).get_updates_request(tg)
    monkeypatch.setattr(Application, "builder", lambda: builder)
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    monkeypatch.chdir(tmp_path)
    tg.kill()

    def run(token, *flags):
        os.environ["TELEGRAM_TOKEN"] = token
        monkeypatch.setattr(sys, "argv", ["telegram_bot.py", *flags])
        with pytest.raises(SystemExit, match=r"[12]"):
            telegram_bot.main()
        return capsys.readouterr().err

    return run


def test_a_missing_token_and_a_bad_file_get_their_cause(run):
    assert "set TELEGRAM_TOKEN" in run("")
    assert "cannot open missing" in run(TOKEN, "--database", "missing/bot.sqlite3")


def test_the_token_never_reaches_a_log(tg, run, caplog, capsys):
    tg.expects_errors = True
    tg.getMe = mock.AsyncMock(return_value=failure(401, "Unauthorized"))
    caplog.set_level(logging.DEBUG)
    with mock.patch("asyncio.get_event_loop", return_value=(loop := type(tg.loop)())):
        log = run(TOKEN)
    logging.getLogger("httpx").info("HTTP Request: POST %s", f"/bot{TOKEN}/getMe")
    log += capsys.readouterr().err
    assert loop.is_closed()
    assert "Cannot start: The token `TOKEN` was rejected" in log
    assert "POST /botTOKEN/getMe" in log
    assert TOKEN.partition(":")[2] not in log
