"""The Telegram bot, as people use it."""

import re

import pytest
from frontends.fake_telegram import (
    ASHA,
    BILAL,
    CHITRA,
    DEV,
    FORUM,
    GROUP,
    LEADING,
    OTHER_GROUP,
    OTHER_TOPIC,
    SEVEN,
    SUPERGROUP,
    THREE,
    TOPIC,
    running_bot,
)
from shared import telegram_posts
from support import EVERY_MOVE, A, B, C, do, finished, second_round

import threetwofive as ttf
from threetwofive import analysis, hosting
from threetwofive.hosting import Request
from threetwofive.words import LANGUAGES, Narrator

CARD = "(?:10|[AKQJ987])[♠♥♦♣]"
GIVING = do(second_round((3, 4, 3)), "A pull B 0", "draw JS")
# Chitra may decline trump, and then waive her pulls.
PASSING = second_round(
    (2, 4, 4), trump_call=ttf.TrumpCall.FIRST_FIVE_OR_SEVENTH, pulling=ttf.PullRule.OPTIONAL
)
ENGLISH = Narrator()
STALE = ENGLISH.refusal(hosting.RefusedError(hosting.Refusal.STALE))
JOIN = ENGLISH.term("join")
IDLE = "Nobody has played for a day, so this game is closed."
DAY = 24 * 3600
tg = pytest.fixture(running_bot, name="tg")


# The lobby.


def test_joining_opens_the_private_chat_and_the_third_person_starts_the_game(tg):
    tg.say(DEV, "/new@TaashBot", GROUP)
    invitation = tg.last(GROUP)
    for person in ASHA, ASHA, BILAL:
        tg.press(person, "Join the game", invitation)
    lobby = tg.last(BILAL)
    assert "• Asha\n• Bilal\n" in lobby.text
    for person in CHITRA, DEV:
        tg.press(person, "Join the game", invitation)
    tg.press(BILAL, "Start with bots · Hard", lobby)
    players = tg.table(*tg.games()).players
    assert [*players.values()] == [hosting.Player(tg.names[person]) for person in THREE]
    assert all("Your cards: " in tg.last(person).text for person in THREE)
    assert tg.text(DEV) == ENGLISH.term("cannot_join")


def test_one_person_can_play_bots_without_a_group(tg):
    tg.say(ASHA, "/new", language="hi-IN")
    tg.press(ASHA, [*tg.last(ASHA).buttons][1])
    table = tg.table(*tg.games())
    assert [player.bot for player in table.players.values()] == [None, "medium", "medium"]
    assert (table.state.turn, {one.chat for one in tg.sent}) == (A, {ASHA})
    assert tg.text(ASHA).count("बाज़ी 1:") == 1


def test_someone_with_no_game_is_told_how_to_open_one(tg):
    for text in "/start", "hello", "/start no-such-room", "/help":
        tg.say(ASHA, text, wait=4)
    tg.say(DEV, "/hint", GROUP)
    start, hello, unknown, *rules = (one.text for one in tg.sent)
    assert start == hello
    assert re.findall(r"/(\w+)", start) == ["new_en", "new_hi", "new_ur", "new"]
    assert unknown == ENGLISH.term("cannot_join")
    assert " ".join(rules).split() == " ".join(ENGLISH.rules(ttf.Rules())).split()


def test_the_narrator_reads_every_command_of_the_menu(tg):
    tg.wait(1)
    assert {*tg.menus} == {None, "hi", "ur"}
    commands = [f"/{one}" for one in tg.menus["ur"]]
    unread = [one for one in commands if not (ENGLISH.command(one) or ENGLISH.request(one))]
    assert unread == [f"/new_{language}" for language in LANGUAGES]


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


def test_a_name_that_is_only_signs_is_not_blank(tg):
    tg.names |= {ASHA: ".", BILAL: "\N{HANGUL FILLER}"}
    tg.say(ASHA, "/new@TaashBot", GROUP)
    for person in ASHA, BILAL:
        tg.press(person, JOIN, tg.to(GROUP)[0])
    assert "• .\n• B\n" in tg.last(BILAL).text


def test_people_are_told_a_command_that_privacy_mode_lets_through(tg):
    tg.say(ASHA, "/new", GROUP)
    assert tg.sent == []
    tg.say(ASHA, "/start")
    tg.say(ASHA, tg.last(ASHA).text.split()[-1], GROUP)
    assert [*tg.last(GROUP).buttons] == [JOIN]


def test_help_in_a_group_leads_someone_with_no_game_to_the_rules(tg):
    tg.say(DEV, "/help@TaashBot", FORUM, topic=TOPIC)
    assert "/new_en@TaashBot" in tg.last(FORUM).text
    tg.press(DEV, "How to play", tg.last(FORUM), wait=4)
    assert tg.text(DEV).split() == " ".join(ENGLISH.rules(ttf.Rules())).split()


def test_each_game_of_a_forum_stays_in_its_topic(tg):
    tg.open(people=[DEV], group=FORUM, topic=OTHER_TOPIC)
    tg.open(group=FORUM, topic=TOPIC)
    tg.press(DEV, next(iter(tg.last(DEV).buttons)))
    tg.play(3)
    tg.wait(30)
    for topic, here, elsewhere in (TOPIC, "Chitra", "Dev"), (OTHER_TOPIC, "Dev", "Chitra"):
        text = " ".join(one.text for one in tg.to(FORUM) if one.topic == topic)
        assert f"{here} plays" in text
        assert elsewhere not in text


def test_the_thread_of_a_reply_is_no_topic(tg):
    tg.say(ASHA, "/new@TaashBot", SUPERGROUP, message_thread_id=5)
    assert [*tg.last(SUPERGROUP).buttons] == [JOIN]


def test_a_flood_of_commands_opens_one_table_and_holds_up_no_news(tg):
    tg.open()
    tg.wait(20)
    count = len(tg.to(GROUP))
    for text in ["/new", "/help"] * 30:
        tg.say(DEV, text, GROUP, wait=0.01)
    tg.play(3)
    tg.wait(18)
    assert "wins the trick" in tg.text(GROUP)
    assert len({one.buttons[JOIN] for one in tg.to(GROUP)[count:] if JOIN in one.buttons}) == 1


def test_whoever_opens_a_table_by_mistake_can_change_its_language_or_cancel_it(tg):
    for text in "/new@TaashBot", "/new_hi", "/stop":
        tg.say(ASHA, text, GROUP, wait=7)
    first, second, last = tg.to(GROUP)
    hindi = Narrator(language="hi").term
    assert second.buttons == {hindi("join"): first.buttons[JOIN]}
    assert last.text == hindi("table_cancelled")


def lobby_of(tg, *people):
    tg.say(ASHA, "/new@TaashBot", GROUP, wait=7)
    invitation = tg.last(GROUP)
    for person in people:
        tg.press(person, JOIN, invitation)
    return invitation


@pytest.mark.parametrize("is_typed", [False, True])
def test_someone_who_leaves_a_lobby_is_not_in_its_game(tg, is_typed):
    invitation = lobby_of(tg, ASHA, BILAL)
    old = tg.last(ASHA)
    tg.say(ASHA, "/resign") if is_typed else tg.press(ASHA, "Leave the game")
    tg.press(ASHA, "Start with bots · Easy", old)
    for person in CHITRA, DEV:
        tg.press(person, JOIN, invitation)
    assert tg.last(ASHA).text.endswith(ENGLISH.term("left_lobby"))
    players = tg.table(invitation.buttons[JOIN].partition("=")[2]).players
    assert [player.name for player in players.values()] == ["Bilal", "Chitra", "Dev"]
    tg.say(ASHA, "/cards")
    assert ENGLISH.term("no_game") in tg.last(ASHA).text


@pytest.mark.parametrize("is_typed", [False, True])
def test_a_lobby_can_be_cancelled_by_those_who_are_in_it(tg, is_typed):
    invitation = lobby_of(tg, ASHA, BILAL)
    tg.say(DEV, "/stop", GROUP, wait=20)
    assert ENGLISH.term("table_cancelled") not in tg.text(GROUP)
    tg.say(BILAL, "/stop", GROUP) if is_typed else tg.press(BILAL, "Cancel the game")
    tg.press(CHITRA, JOIN, invitation, wait=7)
    for chat in GROUP, ASHA, BILAL:
        assert tg.last(chat).text.endswith(ENGLISH.term("table_cancelled"))
    assert tg.text(CHITRA) == ENGLISH.term("cannot_join")


def test_a_lobby_is_closed_after_an_idle_day(tg):
    invitation = lobby_of(tg, ASHA)
    tg.skip(DAY - 100)
    tg.press(BILAL, JOIN, invitation)
    tg.skip(DAY - 100)
    assert IDLE not in tg.text(GROUP)
    tg.skip(100)
    tg.press(CHITRA, JOIN, invitation)
    assert [tg.text(chat).count(IDLE) for chat in (GROUP, ASHA, BILAL)] == [1, 1, 1]
    assert tg.text(CHITRA) == ENGLISH.term("cannot_join")


def test_an_abandoned_game_is_closed_and_haunts_no_later_one(tg):
    old = tg.open(people=[ASHA])
    tg.skip(DAY - 100)
    tg.play()
    tg.skip(DAY - 100)
    assert not tg.table().state.is_over
    tg.skip(100)
    tg.skip(DAY)
    assert [tg.text(chat).count(IDLE) for chat in (GROUP, ASHA)] == [1, 1]
    assert tg.table(old).is_closed
    tg.open(do(LEADING, "B play AH", "C play 8H"), [ASHA])
    count = len(tg.to(ASHA))
    tg.say(ASHA, "Q♥")
    assert ("A play QH" in tg.moves(), len(tg.to(ASHA))) == (True, count + 1)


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


def test_updates_that_telegram_delivers_again_after_a_kill_do_nothing(tg):
    tg.open(PASSING)
    message = tg.say(CHITRA, "pass")
    before = tg.moves()
    tg.restart()
    tg.push(message=message)
    assert tg.moves() == before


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


def test_two_games_of_one_group_give_prompts_that_can_be_told_apart(tg):
    tg.open(people=[ASHA])
    tg.open(second_round((3, 5, 2)), [ASHA])
    tg.say(ASHA, "/resign", wait=3)
    first, second = tg.to(ASHA)[-2:]
    assert [*first.buttons] == [*second.buttons] == ["Leave the game"]
    assert first.text != second.text


def test_a_hand_is_sorted(tg):
    tg.open(do(SEVEN, "B trump C"))
    assert "Your cards: A♣ Q♣ 10♣ A♠ Q♠ Q♥ A♦ J♦ 9♦ 8♦" in tg.text(ASHA)


@pytest.mark.parametrize("seconds", [-75, 75])
def test_the_hosts_clock_need_not_agree_with_telegrams(tg, seconds):
    tg.host_is_ahead_by = seconds
    tg.open(do(LEADING, "B play AH", "C play 8H"), [ASHA])
    typed_at = int(tg.time()) - 10
    tg.say(ASHA, "Q♥", date=typed_at)
    assert "A play QH" not in tg.moves()
    tg.open(group=OTHER_GROUP, people=[DEV, BILAL])
    tg.say(BILAL, "A♥")
    assert "B play AH" in tg.moves()
    tg.say(ASHA, "/stop")
    tg.press(ASHA, "End the game now")
    assert "stopped" in tg.last(ASHA).text


# Requests.


def test_an_undo_is_confirmed_and_then_needs_everyones_consent(tg):
    tg.open()
    tg.say(BILAL, "A♥")
    tg.say(BILAL, "undo")
    assert tg.table().proposal is None
    tg.press(BILAL, "Undo my last move")
    for person in ASHA, CHITRA:
        assert "Do you agree?" in tg.last(person).text
        assert tg.last(person).text.count("Bilal proposes") == 1
        tg.press(person, "I agree")
    assert tg.table().state == LEADING
    assert "Play A♥" in tg.last(BILAL).buttons


def test_a_review_blames_nobody_for_a_bots_move(tg):
    tg.open(ttf.advance(ttf.new_game(ttf.Rules(rounds=1)), seed=7), [ASHA, BILAL])
    tg.wait(2 * 140)
    tg.say(ASHA, "/review")
    assert tg.last(ASHA).text.endswith(ENGLISH.term("no_review_yet"))
    tg.say(ASHA, "/cards")
    while not tg.table().state.is_over:
        tg.play()
    for person in ASHA, BILAL:
        tg.press(person, "Review")
    assert re.search("Round 1.*\n.* was a mistake", tg.last(ASHA).text)
    assert tg.last(BILAL).text.endswith(ENGLISH.term("no_mistakes"))


def test_a_claim_and_one_more_round(tg):
    game = finished(ttf.Rules(rounds=1))
    last = ttf.rewind(game, game.revision - 1)
    [seat] = [seat for seat in ttf.Seat if analysis.can_claim(ttf.view_for(last, seat))]
    person = THREE[[*ttf.Seat].index(seat)]
    tg.open(last)
    tg.say(person, "daava")
    assert tg.table().state == last
    tg.press(person, "Claim the rest")
    assert tg.table().state == game
    tg.press(ASHA, "One more round")
    tg.press(BILAL, "I agree")
    tg.say(CHITRA, "ek aur baazi")
    tg.press(CHITRA, "One more round")
    assert tg.table().state.round_number == 2
    assert "Round 2: " in tg.last(ASHA).text


def test_a_stop_is_confirmed_but_not_after_the_next_move(tg):
    tg.open(people=[ASHA])
    question = tg.last(ASHA)
    tg.say(ASHA, "/stop")
    old = tg.last(ASHA)
    tg.press(ASHA, next(iter(question.buttons)), question)
    tg.press(ASHA, "End the game now", old)
    assert (tg.table().state.is_over, tg.toasts[-1]) == (False, STALE)
    tg.say(ASHA, "/stop")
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
    assert tg.games() == []


def test_a_silent_player_is_timed_out_and_can_come_back(tg):
    tg.open(SEVEN)
    tg.wait(115)
    assert tg.table().state == SEVEN
    tg.wait(150)
    assert tg.table().away == (B,)
    assert "Bilal ran out of time" in tg.text(GROUP)
    tg.press(BILAL, "I am here")
    assert tg.table().away == ()


def test_a_typed_yes_or_no_answers_a_proposal(tg):
    tg.open()
    tg.say(BILAL, "A♥")
    for answer, state in ("nahi", do(LEADING, "B play AH")), ("haan", LEADING):
        tg.say(BILAL, "/undo")
        tg.press(BILAL, "Undo my last move")
        tg.say(ASHA, "yes")
        tg.say(CHITRA, answer)
        assert (tg.table().state, tg.table().proposal) == (state, None)


def test_asking_in_the_group_for_what_is_proposed_is_not_taken_for_talk(tg):
    tg.privacy_mode = False
    tg.open()
    tg.say(BILAL, "/stop")
    tg.press(BILAL, "End the game now")
    tg.say(ASHA, "stop the game", chat=GROUP)
    tg.press(ASHA, "End the game now")
    assert tg.table().proposal.waiting_for == (ttf.Seat.C,)


def test_a_warning_comes_before_a_timeout(tg):
    tg.open()
    count = len(tg.to(BILAL))
    tg.wait(140)
    warning, timeout = tg.to(BILAL)[count:]
    assert "Play A♥" in warning.buttons
    assert "You ran out of time" in timeout.text
    assert timeout.at - warning.at >= 30


def test_asking_for_help_does_not_hold_the_turn(tg):
    tg.open()
    for _ in range(140):
        tg.say(BILAL, "/help", wait=1)
    assert "Bilal ran out of time" in tg.text(CHITRA)


def test_a_pause_stops_the_clock_until_everyone_is_back(tg):
    tg.open()
    tg.say(ASHA, "/pause", GROUP)
    tg.press(ASHA, ENGLISH.label(Request.PAUSE))
    for person in BILAL, CHITRA:
        tg.press(person, "I agree")
    tg.wait(300)
    assert tg.table().state == LEADING
    tg.arrive()
    tg.wait(140)
    assert "Bilal ran out of time" in tg.text(GROUP)


def test_the_clock_waits_for_a_latecomer_until_the_roll_is_called(tg):
    tg.open(is_ready=False)
    tg.say(ASHA, "here", wait=200)
    assert tg.table().state == LEADING
    assert tg.last(GROUP).text.endswith("Waiting for Bilal to say that they are here.")
    tg.press(CHITRA, ENGLISH.label(Request.ROLL_CALL), wait=140)
    assert (tg.table().away, tg.table().state.turn) == ((B,), C)


def test_talk_in_a_group_that_answers_no_proposal_is_ignored(tg):
    tg.open()
    tg.wait(20)
    tg.privacy_mode, count = False, len(tg.sent)
    for text in "yes", "no", "ok", "here":
        tg.say(BILAL, text, GROUP)
    assert len(tg.sent) == count


def test_a_rematch_starts_once_and_without_a_leaver(tg):
    game = finished(ttf.Rules(rounds=1))
    old = tg.open(ttf.rewind(game, game.revision - 1))
    first = THREE[[*ttf.Seat].index(tg.table().state.turn)]
    second, leaver = (one for one in THREE if one != first)
    tg.say(leaver, "/resign")
    tg.press(leaver, "Leave the game")
    count = len(tg.to(leaver))
    tg.play()
    endings = {one: tg.last(one) for one in (first, second)}
    for person, ending in endings.items():
        tg.press(person, "Play again", ending, wait=10)
    assert [tg.text(chat).count("Round 1:") for chat in (first, second, GROUP)] == [2, 2, 2]
    assert (tg.table(old).is_closed, len(tg.to(leaver))) == (True, count)
    tg.press(second, "Review", endings[second])
    assert "mistake" in tg.last(second).text
