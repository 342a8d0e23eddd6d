"""What a narrator says."""

import copy
import pickle
import re
from typing import get_args

import attrs
import pytest
from support import (
    DEAL,
    HOUSE_RULES,
    A,
    B,
    C,
    after_sweeps,
    card,
    dealt,
    debt,
    do,
    each,
    finished,
    second_round,
)

import threetwofive as ttf
from threetwofive import GiveBackRule, PullRule, Rules, Sevens, TrumpCall, notation, svg, wire
from threetwofive._model.advice import LEAST_MISTAKE, Advice, Idea, Remark
from threetwofive.words import LANGUAGES, Narrator

NAMES = each("Asha", "Bilal", "Chitra")
PULLING = second_round((4, 4, 2))
GIVING = do(second_round((3, 4, 3)), "A pull B 6", "draw JS")
SETTLING = second_round((6, 1, 3), pulling=PullRule.DEBTOR_CHOOSES)
HEARTS_LED = do(dealt(), "B trump C", "B play QH")
HIGH_SEVENS = do(dealt(sevens=Sevens.HEART_HIGH), "B trump C", "B play QH")
# A has no hearts, C has no clubs, and the sevens are A's and B's.
VOIDS = (
    "deal AS KS QS JS 10S 9S 8S 7S AC KC / AH KH QH JH 7H QC JC 10C 9C 8C"
    " / 10H 9H 8H AD KD QD JD 10D 9D 8D"
)


def to(you, **options):
    return Narrator(names=NAMES, you=you, **options)


def latest(state, you):
    return " ".join(map(to(you).event, ttf.events_for(state, you, since=state.revision - 1)))


@pytest.mark.parametrize(
    ("state", "you", "said"),
    [
        (GIVING, A, "You pull J♠ from Bilal."),
        (GIVING, B, "Asha pulls J♠ from you."),
        (GIVING, C, "Asha pulls a card from Bilal."),
        (do(GIVING, "A give QD"), B, "Asha gives you Q♦."),
        (do(SETTLING, "B settle cards"), A, "Bilal chooses to pay you 4 cards."),
        (
            do(SETTLING, "B settle tricks"),
            B,
            "You choose to pay Asha 4 tricks. Contracts: Asha 0, you 6, Chitra 5. "
            "Asha needs no tricks, and starts with 1 trick in credit.",
        ),
        (
            dealt(),
            None,
            "Round 1: Asha deals 10 cards each. Tricks needed: Asha 2, Bilal 5, Chitra 3.",
        ),
        (
            dealt(contracts=ttf.ContractRule.DEALER_THREE, trump_call=TrumpCall.FIRST_FIVE),
            A,
            "Round 1: you deal 5 cards each. Tricks needed: you 3, Bilal 5, Chitra 2. "
            "Yours: A♠ K♠ Q♠ A♥ K♥.",
        ),
        (
            do(dealt(trump_call=TrumpCall.FIRST_FIVE), "B trump S"),
            None,
            "Bilal names spades as trump. Everyone picks up their other 5 cards.",
        ),
    ],
)
def test_an_event_is_told_to_its_reader(state, you, said):
    assert latest(state, you) == said


def test_a_deal_that_is_copied_or_read_from_json_is_told_like_the_original():
    for event in ttf.events_for(do(dealt(trump_call=TrumpCall.FIRST_FIVE), "B trump S"), A):
        twins = copy.copy(event), attrs.evolve(event), wire.event_from_json(wire.to_json(event))
        assert {*map(to(A).event, twins)} == {to(A).event(event)}


def test_a_moment_is_a_round_a_trick_and_trump():
    states = PULLING, HEARTS_LED, do(HEARTS_LED, "C play 9H", "A play AH"), finished()
    assert [to(A).moment(ttf.view_for(state, A)) for state in states] == [
        "Round 2, before play",
        "Round 1, trick 1 · clubs are trump",
        "Round 1, trick 2 · clubs are trump",
        "Round 3, after play · spades are trump",
    ]


@pytest.mark.parametrize(
    ("state", "move", "said"),
    [
        (HEARTS_LED, "C play 9C", "play 9♣: hearts were led, and you must follow suit."),
        (
            HIGH_SEVENS,
            "C play 7H",
            "play 7♥, which is a trump: hearts were led, and you must follow suit.",
        ),
        (HEARTS_LED, "A play AH", "play: it is Chitra's turn."),
        (HEARTS_LED, "C play AH", "play A♥: you do not hold it."),
        (GIVING, "A give KH", "give back K♥: two hearts must stay behind."),
        (
            do(
                second_round((3, 4, 3), VOIDS, give_back=GiveBackRule.KEEP_ONE),
                "A pull B",
                "draw AH",
            ),
            "A give AH",
            "give back A♥: it is the card just drawn.",
        ),
        (PULLING, "A pull A", "pull from yourself."),
        (PULLING, "A play AS", "play now: you are to pull."),
        (second_round((3, 4, 3)), "A pull C", "pull from Chitra, who owes you nothing."),
        (second_round((3, 4, 3), None), "A play AS", "play now: the cards are yet to be dealt."),
    ],
)
def test_a_refusal_gives_its_facts_and_no_advice_for_programmers(state, move, said):
    move = notation.parse_action(move)
    error = ttf.why_illegal(state, move)
    assert to(move.seat).refusal(error) == f"You cannot {said}"
    assert to(move.seat).refusal(pickle.loads(pickle.dumps(error))) == f"You cannot {said}"


# Clubs are trump. C's only trumps are the two sevens.
TWO_SEVENS = (
    "deal AS KS QS AH KH AD KD QD AC KC / JS 10S QH JH 10H QC JC 10C 9C 8C"
    " / 9S 8S 7S 9H 8H 7H JD 10D 9D 8D"
)


def test_a_led_seven_is_said_to_be_a_trump():
    state = do(dealt(VOIDS, sevens=Sevens.SPADE_HIGH), "B trump D", "B play 7H")
    assert to(C).refusal(ttf.why_illegal(state, ttf.Play(C, card("9H")))) == (
        "You cannot play 9♥: trumps were led, and you must follow suit. 7♥ counts as a trump."
    )
    assert to(A).prompt(ttf.view_for(state, A)) == (
        "Chitra is to play. Trumps were led. 7♥ counts as a trump."
    )


def test_a_seven_that_must_follow_trumps_is_pointed_out():
    state = do(dealt(TWO_SEVENS, sevens=Sevens.SPADE_HIGH), "B trump C", "B play QC")
    sevens = " 7♠ counts as a trump. 7♥ counts as a trump."
    assert to(C).refusal(ttf.why_illegal(state, ttf.Play(C, card("9H")))).endswith(sevens)
    assert to(C).prompt(ttf.view_for(state, C)).endswith(f"so play a trump.{sevens}")


@pytest.mark.parametrize(
    ("state", "action", "said"),
    [
        (HEARTS_LED, DEAL, "No card can be dealt now: Chitra is to play a card."),
        (HEARTS_LED, "draw AS", "No card can be drawn now: Chitra is to play a card."),
        (do(PULLING, "A pull B"), "draw AS", "That card cannot be drawn: Bilal does not hold it."),
        (
            do(PULLING, "A pull B"),
            "A waive",
            "You cannot waive now: the pulled card is yet to be drawn.",
        ),
    ],
)
def test_refusals_around_a_deal_or_a_draw_are_worded(state, action, said):
    assert to(A).refusal(ttf.why_illegal(state, notation.parse_action(action))) == said


def test_a_view_from_json_with_nobody_to_move_names_nobody():
    view = wire.view_from_json({**wire.to_json(ttf.view_for(HEARTS_LED, A)), "turn": None})
    assert to(A).prompt(view, brief=True) == "A trick is under way."
    assert to(A).refusal(ttf.why_illegal(view, ttf.Waive(A))).endswith("nobody is to move.")


def test_under_keep_one_a_refusal_says_that_one_must_stay():
    deal = VOIDS.replace("KC", "??").replace("AH", "KC").replace("??", "AH")
    state = second_round((3, 4, 3), deal, give_back=GiveBackRule.KEEP_ONE)
    error = ttf.why_illegal(do(state, "A pull B", "draw 8C"), ttf.GiveBack(A, card("AH")))
    assert to(A).refusal(error) == "You cannot give back A♥: one heart must stay behind."


@pytest.mark.parametrize(
    ("reason", "said"),
    [
        ("stale_revision", "That was meant for another moment of the game."),
        ("game_over", "You cannot play now: the game is over."),
        ("must_follow_suit", "You cannot play now: the rules do not allow it."),
    ],
)
def test_an_error_that_a_user_built_is_worded_from_its_reason(reason, said):
    error = ttf.IllegalActionError("call advance", ttf.Reason(reason), ttf.Play(A, card("AS")))
    assert to(A).refusal(error).startswith(said)


def test_an_error_about_json_is_told_as_one_and_names_its_cause():
    error = ttf.ParseError("no such key.", ["move"])
    assert to(A).refusal(error) == "The data could not be read: move: no such key."
    assert "\u2068move: no such key.\u2069" in Narrator(language="ur").refusal(error)


@pytest.mark.parametrize(
    ("state", "you", "said"),
    [
        (HEARTS_LED, C, "Your turn. Hearts were led, so play a heart."),
        (HEARTS_LED, None, "Chitra is to play. Hearts were led."),
        (HIGH_SEVENS, C, "Your turn. Hearts were led, so play a heart. 7♥ counts as a trump."),
        (
            do(dealt(VOIDS, sevens=Sevens.SPADE_HIGH), "B trump C", "B play 7H"),
            C,
            "Your turn. Trumps were led and you have none, so play any card. 7♥ counts as a trump.",
        ),
        (
            do(dealt(VOIDS), "B trump C", "B play 7H", "C play 8H"),
            A,
            "Your turn. Hearts were led and you have none, so play any card.",
        ),
        (
            PULLING,
            A,
            "Your turn. Last round you won more tricks than you needed, and Bilal and Chitra won "
            "too few. Bilal owes you 1 pull. Chitra owes you 1 pull. "
            "Pull a face-down card from Bilal or Chitra.",
        ),
        (
            SETTLING,
            B,
            "Your turn. Last round Asha won more tricks than needed, and you won too few. "
            "You owe Asha 4 pulls. Choose whether to pay in cards or in tricks.",
        ),
        (
            GIVING,
            A,
            "Your turn. You pulled J♠. Give Bilal a card back. The card just pulled cannot go "
            "back, and at least 2 cards must stay in the suit that is given.",
        ),
        (GIVING, B, "Asha is to give you a card."),
        (
            ttf.resume(Rules(rounds=5, target=4), [ttf.score_round(A, each(4, 4, 2))]),
            B,
            "You and Asha share the win with 4 points. Scores: Asha 4, you 4, Chitra 2. "
            "The game is over: the target of 4 points was reached.",
        ),
        (
            ttf.resume(Rules(rounds=1, target=9), [ttf.score_round(A, each(5, 3, 2))]),
            None,
            "Asha wins with 5 points. Scores: Asha 5, Bilal 3, Chitra 2. "
            "The game is over: its only round has been played.",
        ),
    ],
)
def test_a_prompt_says_what_is_awaited_and_why(state, you, said):
    assert to(you).prompt(ttf.view_for(state, you)) == said


@pytest.mark.parametrize(
    ("state", "you", "said"),
    [
        (SETTLING, B, "Your turn: pay Asha in cards or in tricks."),
        (PULLING, A, "Your turn: pull a card."),
        (PULLING, B, "Asha is to pull."),
        (
            second_round((4, 4, 2), pulling=PullRule.OPTIONAL),
            A,
            "Your turn: pull a card, or waive your pulls.",
        ),
        (GIVING, A, "Your turn: give Bilal a card back."),
        (dealt(), B, "Your turn: name trump."),
        (
            dealt(trump_call=TrumpCall.FIRST_FIVE_OR_SEVENTH),
            B,
            "Your turn: name trump, or decline.",
        ),
        (do(dealt(), "B trump C"), B, "Your turn: lead any card."),
        (HEARTS_LED, C, "Your turn: play a heart."),
        (do(dealt(), "B trump H", "B play QH"), C, "Your turn: play a trump."),
        (do(dealt(VOIDS), "B trump C", "B play QC"), C, "Your turn: play any card."),
        (ttf.resume(Rules(rounds=1), [ttf.score_round(A, each(5, 3, 2))]), B, "Asha wins."),
    ],
)
def test_a_brief_prompt_says_only_what_to_do(state, you, said):
    assert to(you).prompt(ttf.view_for(state, you), brief=True) == said


def test_a_prompt_never_takes_an_unseen_hand_for_an_empty_one():
    assert to(C).prompt(ttf.view_for(HEARTS_LED, None)) == "Your turn. Hearts were led."
    assert to(C).prompt(ttf.view_for(HEARTS_LED, None), brief=True) == "Your turn."
    assert to(A).prompt(ttf.view_for(GIVING, None)).startswith("Your turn. Give Bilal a card")


def test_paying_in_tricks_says_what_it_costs():
    view, move = ttf.view_for(SETTLING, B), ttf.Settle(B, in_tricks=True)
    assert to(B).label(move, view) == "Pay in tricks"
    assert to(B).effect(move, view) == (
        "You need 4 more tricks this round and score 4 fewer points. Asha scores 4 more."
    )
    assert to(B).effect(move, ttf.view_for(HEARTS_LED, B)) == ""


def test_a_contract_below_zero_or_above_ten_is_explained():
    state = do(second_round((2, 8, 0), pulling=PullRule.DEBTOR_CHOOSES), "C settle tricks")
    view = ttf.view_for(state, C)
    assert dict(view.contracts) == each(3, -1, 8)
    assert to(C).standing(view, B) == "0 tricks won, 0 needed (1 trick in credit) · 8 points"
    assert "0 won, none needed · 8 points" in svg.table(view)
    assert "B needs no tricks, and starts with 1 trick in credit." in svg.table(view)

    rules = Rules(pulling=PullRule.DEBTOR_CHOOSES)
    leader_is_owed = do(
        second_round((0, 0, 10), pulling=rules.pulling), "A settle tricks", "B settle tricks"
    )
    assert "You need no tricks, and start with 2 tricks in credit." in to(C).prompt(
        ttf.view_for(leader_is_owed, C)
    )

    out_of_reach = do(
        after_sweeps(attrs.evolve(rules, rounds=9), 4), DEAL, "B settle tricks", "C settle tricks"
    )
    view = ttf.view_for(out_of_reach, C)
    short = view.contracts[C] - 10
    assert short > 0
    assert latest(out_of_reach, C).endswith(
        f"only ten tricks, so you will be at least {short} short."
    )
    assert f"{short + 10} needed (a round has only ten tricks)" in to(C).standing(view, C)


@pytest.mark.parametrize(
    ("scoring", "seat", "said"),
    [
        (ttf.Scoring.TRICKS, A, "Won 4 tricks, needed 3, scored 4 points"),
        (
            ttf.Scoring.TRICKS,
            B,
            "Won 3 tricks, needed 0, scored 6 points "
            "(1 trick in credit, 3 points received for a debt)",
        ),
        (
            ttf.Scoring.TRICKS,
            C,
            "Won 3 tricks, needed 8, scored 0 points (3 points paid for a debt)",
        ),
        (
            ttf.Scoring.OVER_CONTRACT,
            B,
            "Won 3 tricks, needed 0, scored 4 points (1 trick in credit)",
        ),
        (
            ttf.Scoring.OVER_CONTRACT,
            C,
            "Won 3 tricks, needed 8, scored -5 points (won minus needed)",
        ),
    ],
)
def test_a_result_says_why_its_points_are_not_its_tricks(scoring, seat, said):
    rules = Rules(scoring=scoring, pulling=PullRule.DEBTOR_CHOOSES)
    result = ttf.score_round(B, each(4, 3, 3), contracts=each(3, -1, 8), rules=rules)
    assert to(A).result(result, seat) == said


@pytest.mark.parametrize(("tricks", "pulls"), [((3, 4, 3), "pull"), ((4, 4, 2), "2 pulls")])
def test_waiving_counts_the_pulls_in_plain_english(tricks, pulls):
    view = ttf.view_for(second_round(tricks, pulling=PullRule.OPTIONAL), A)
    assert to(A).effect(ttf.Waive(A), view).startswith(f"You give up your {pulls} and keep")


@pytest.mark.parametrize(
    ("call", "cards"),
    [
        (TrumpCall.FIRST_FIVE_OR_SEVENTH, "your seventh card,"),
        (TrumpCall.FIRST_FIVE_OR_HIGHEST, "your sixth, seventh and eighth cards,"),
    ],
)
def test_declining_says_which_cards_everyone_will_see(call, cards):
    view = ttf.view_for(dealt(trump_call=call), B)
    assert to(B).effect(ttf.DeclineTrump(B), view).startswith(f"Everyone sees {cards}")


def test_only_a_high_seven_needs_explaining():
    for state, said in [(HEARTS_LED, ""), (HIGH_SEVENS, "7♥ is a trump, above the ace.")]:
        assert to(C).effect(ttf.Play(C, card("7H")), ttf.view_for(state, C)) == said


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_house_rule_changes_how_to_play_and_has_its_own_label(language):
    narrator = Narrator(language=language)
    fields = attrs.fields(Rules)
    assert len({narrator.option(field.name) for field in fields}) == len(fields)
    for field in fields:
        values = [1, 2, 30] if field.name in {"rounds", "target"} else list(type(field.default))
        taught = {narrator.rules(Rules(**{field.name: value})) for value in values}
        assert len(taught) == len(values)
        if values != [1, 2, 30]:
            assert len({narrator.choice(value) for value in values}) == len(values)


def test_how_to_play_gives_this_tables_numbers_and_every_way_to_end():
    told = " ".join(Narrator().rules(HOUSE_RULES[-1]))
    assert "names trump needs 5, the next player 2, and the dealer 3." in told
    assert "at least 1 card must stay" in told
    assert "owed more goes first" in told
    told = " ".join(Narrator().rules(HOUSE_RULES[2]))
    assert "7♥ is the highest, and then 7♠" in told
    assert "with 12 points or more, or after 1000 rounds at the latest." in told
    assert "owes" not in " ".join(Narrator().rules(Rules(pulling=PullRule.NONE)))


def test_a_game_of_one_round_teaches_no_pulling():
    for pulling in PullRule:
        assert "pull" not in " ".join(Narrator().rules(Rules(rounds=1, pulling=pulling))).lower()
    assert "owes a pull" in " ".join(Narrator().rules(Rules(rounds=2)))


def test_advice_to_name_trump_has_a_verb_and_reads_back():
    move = ttf.NameTrump(B, ttf.Suit.SPADES)
    advice = Advice(move=move, points=5, idea=Idea.LONGEST_SUIT)
    for language, said in ("en", "Name spades as trump."), ("hi", "हुकुम को तुरुप बनाएँ।"):
        assert Narrator(language=language).advice(advice).startswith(said)
        assert Narrator().read(said, ttf.view_for(dealt(), B)) == move


def test_the_docstring_lists_every_term():
    keys = get_args(Narrator.term.__annotations__["key"])
    assert set(re.findall(r'"(\w+)"', Narrator.term.__doc__.partition("Raises")[0])) == set(keys)
    assert len({Narrator().term(key) for key in keys}) == len(keys)


def test_the_lines_of_a_table():
    exchanged, narrator = ttf.view_for(do(GIVING, "A give QD"), B), to(B)
    assert narrator.heading(exchanged) == "Round 2 of 3"
    assert narrator.standing(exchanged, A) == "0 tricks won, 3 needed · 3 points"
    assert narrator.result(exchanged.results[0], B) == "Won 4 tricks, needed 5, scored 4 points"
    assert narrator.exchange(*exchanged.exchanges) == "Asha pulled J♠ from you and gave you Q♦."
    assert narrator.debt(debt(A, B, 1)) == "You owe Asha 1 pull."
    assert narrator.claim(B) == "You claim the remaining tricks."
    assert (narrator.name(B), narrator.suit(ttf.Suit.CLUBS)) == ("Bilal", "clubs")


def test_a_heading_gives_both_a_round_limit_and_a_target():
    view = ttf.view_for(ttf.new_game(Rules(rounds=2, target=30)), None)
    assert to(A).heading(view) == "Round 1 of 2 · playing to 30"


def test_a_spoken_narrator_says_cards_in_words():
    narrator = to(C, spoken=True)
    assert narrator.card(card("QH")) == "the queen of hearts"
    assert narrator.prompt(ttf.view_for(HIGH_SEVENS, C)).endswith(
        ". The seven of hearts counts as a trump."
    )
    assert narrator.standing(ttf.view_for(dealt(), C), C) == "0 tricks won, 3 needed, 0 points"
    assert to(C, spoken=True, language="hi").card(card("QH")) == "पान की बेगम"


def remark(cost, hindsight=None, idea=Idea.WIN_CHEAPLY, best="A play KS"):
    played = Advice(move=ttf.Play(A, card("AS")), points=3, idea=Idea.OTHER)
    better = Advice(move=notation.parse_action(best), points=3 + cost, idea=idea)
    return Remark(revision=5, played=played, best=better, cost=cost, hindsight=hindsight)


def test_a_mistake_names_the_better_move_and_its_idea():
    assert to(A).remark(remark(2.04, hindsight=3)) == (
        "Choosing A♠ was a mistake: choosing K♠ was worth about 2.0 points more. "
        "Why was choosing K♠ better? It is the lowest card that is sure to win the trick."
    )
    assert to(A).remark(remark(2, idea=Idea.OTHER, best="A waive")) == (
        "Choosing A♠ was a mistake: waiving the pulls was worth about 2.0 points more."
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_remark_names_each_kind_of_move_in_words_and_quotes_no_button(language):
    moves = "play KS, give KS, trump S, decline, pull B, pull C, waive, settle cards, settle tricks"
    said = {to(C, language=language).remark(remark(0.1, best=f"A {m}")) for m in moves.split(", ")}
    assert len(said) == 9
    assert '"' not in "".join(said)


@pytest.mark.parametrize(("language", "blame"), [("en", "mistake"), ("hi", "ग़लती"), ("ur", "غلطی")])
def test_neither_noise_nor_bad_luck_is_a_mistake(language, blame):
    narrator = to(A, language=language)
    assert blame in narrator.remark(remark(LEAST_MISTAKE))
    for innocent in remark(LEAST_MISTAKE * 0.99), remark(0, hindsight=3, best="A play AS"):
        assert blame not in narrator.remark(innocent)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_idea_has_its_own_words(language):
    advice = [Advice(move=ttf.Waive(A), points=-0.01, idea=idea) for idea in Idea]
    said = set(map(Narrator(language=language).advice, advice))
    assert len(said) == len(Idea)
    assert all(" 0.0 " in sentence for sentence in said)


def test_right_to_left_names_are_isolated_from_the_cards_and_numbers_beside_them():
    names = each("علی", "سارہ", "Chitra")
    (event,) = ttf.events_for(do(GIVING, "A give QD"), A, since=3)
    assert notation.describe(event, names=names) == "\u2068علی\u2069 gives \u2068سارہ\u2069 Q♦."
    scored = ttf.apply(
        ttf.new_game(Rules(scoring=ttf.Scoring.OVER_CONTRACT)), ttf.Tally(each(1, 6, 3))
    )
    (event,) = ttf.events_for(scored, A)
    scores = "\u2068علی\u2069 کا \u2066-1\u2069، \u2068سارہ\u2069 کا 1، \u2068Chitra\u2069 کے 0۔"
    assert scores in Narrator(language="ur", names=names).event(event)
    assert Narrator(language="ur").card(card("9C")) == "\u20669♣\u2069"
    assert [Narrator(language=code).direction for code in LANGUAGES] == ["ltr", "ltr", "rtl"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("{other} %s {0} {", "{other} %s {0} {"),
        ("bilal", "bilal"),
        ("\u202eevil\u2069", "\u2068evil\u2069"),
        ("علی\nخان", "\u2068علی خان\u2069"),
        (" ", "B"),
        ("\u200b", "B"),
    ],
)
def test_a_name_stays_text(name, shown):
    assert Narrator(names=NAMES | {B: name}).debt(debt(A, B, 2)) == f"{shown} owes Asha 2 pulls."


@pytest.mark.parametrize(
    ("language", "name"), [("en", "You"), ("en", " me "), ("hi", "आप"), ("ur", "آپ")]
)
def test_a_player_whose_name_is_a_pronoun_is_not_taken_for_the_reader(language, name):
    view, names = ttf.view_for(dealt(), A), NAMES | {B: name}
    said = Narrator(language=language, names=names, you=A).prompt(view)
    assert re.sub("[\u2068\u2069]", "", said).startswith(f'B ("{name}") ')
    assert Narrator(names=names, you=B).name(B).strip("\u2068\u2069") == name


def test_a_narrator_is_a_value():
    narrator = to(A, language="ur")
    assert len({narrator, pickle.loads(pickle.dumps(narrator)), to(A, language="ur")}) == 1
    assert attrs.evolve(narrator, you=B) == to(B, language="ur") != narrator


OVER = ttf.view_for(finished(), A)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Narrator(language="fr"), ValueError, 'one of en, hi, ur, not "fr"'),
        (lambda: Narrator(language=None), TypeError, "language must be a str"),
        (lambda: Narrator(names={A: "Asha"}), ValueError, "lacks B"),
        (lambda: Narrator(you="A"), TypeError, "you must be a Seat"),
        (lambda: Narrator(translations={}), TypeError, "translations must be"),
        (lambda: to(A).refusal(ValueError()), TypeError, "IllegalActionError, a ParseError or"),
        (lambda: to(A).prompt(finished()), TypeError, "view must be a View"),
        (lambda: to(A).prompt(OVER, brief=1), TypeError, "brief must be a bool"),
        (lambda: to(A).event(OVER), TypeError, "event must be an Event"),
        (lambda: to(A).label(ttf.Draw(card("AS")), OVER), TypeError, "move must be a Move"),
        (lambda: to(A).term("trumps"), ValueError, "key must be one of trump, dealer"),
        (lambda: to(A).option("jokers"), ValueError, "field must be one of rounds, target"),
        (lambda: to(A).choice(A), TypeError, "member must belong to an enum of Rules"),
        (lambda: to(A).read(b"AS", OVER), TypeError, "text must be a str"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()
