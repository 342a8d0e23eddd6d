"""What a narrator says of resigning, stopping, extending and playing with real cards."""

import pytest
from support import A, B, C, dealt, debt, each, hosted_tour

import threetwofive as ttf
from threetwofive import Extend, PullRule, Resign, Rules, Stop, Tally, TrumpCall, svg
from threetwofive.words import Narrator

NAMES = each("Asha", "Bilal", "Chitra")
A_LEADS = Tally(each(6, 2, 2))


def to(you):
    return Narrator(names=NAMES, you=you)


def after(*actions, **rules):
    return ttf.replay(ttf.new_game(Rules(**rules)), actions)


@pytest.mark.parametrize(
    ("state", "said"),
    [
        (after(Resign(A)), "You resign, and can no longer win the game."),
        (
            after(Tally(each(6, 3, 1)), Resign(A), Resign(B)),
            "Bilal resigns, and can no longer win the game. You resigned, and so cannot win. "
            "Bilal resigned, and so cannot win. Chitra wins with 1 point.",
        ),
        (
            after(Stop()),
            "The game is stopped. Only finished rounds count. Nobody wins.",
        ),
        (
            after(Tally(each(3, 4, 3)), Extend(2), rounds=1),
            "The game goes on for 2 more rounds. Bilal owes you 1 pull.",
        ),
        (
            after(Tally(each(2, 5, 3)), Extend(), target=5),
            "The game goes on for 1 more round. The target of 5 points no longer applies.",
        ),
    ],
)
def test_a_hosts_action_is_told(state, said):
    assert " ".join(map(to(A).event, ttf.events_for(state, A, since=state.revision - 1))) == said


@pytest.mark.parametrize(
    ("state", "full", "brief"),
    [
        (
            ttf.apply(dealt(), Stop()),
            "The game was stopped before any round was finished. Nobody wins.",
            "Nobody wins.",
        ),
        (
            after(Resign(A), Resign(B)),
            "The game is over: two players resigned. You resigned, and so cannot win. "
            "Bilal resigned, and so cannot win. Chitra wins with 0 points.",
            "Chitra wins.",
        ),
        (
            after(A_LEADS, Stop()),
            "You win with 6 points. Scores: you 6, Bilal 2, Chitra 2. "
            "The game was stopped after 1 full round.",
            "You win.",
        ),
        (
            after(Resign(A), A_LEADS, target=6),
            "Bilal and Chitra share the win with 2 points. Scores: you 6, Bilal 2, Chitra 2. "
            "The game is over: the target of 6 points was reached. "
            "You resigned, and so cannot win.",
            "Bilal and Chitra share the win.",
        ),
        (
            after(A_LEADS, Extend(), Tally(each(0, 4, 6)), target=6),
            "Chitra wins with 8 points. Scores: you 6, Bilal 6, Chitra 8. "
            "The game is over: its 2 rounds have been played.",
            "Chitra wins.",
        ),
        (
            after(Tally(each(2, 5, 3)), rounds=1, scoring=ttf.Scoring.OVER_CONTRACT),
            "You, Bilal and Chitra share the win with 0 points. Scores: you 0, Bilal 0, Chitra 0. "
            "The game is over: its only round has been played.",
            "It is a three-way tie.",
        ),
    ],
)
def test_the_last_prompt_says_why_the_game_ended_and_who_could_not_win(state, full, brief):
    view = ttf.view_for(state, A)
    assert (to(A).prompt(view), to(A).prompt(view, brief=True)) == (full, brief)


def test_a_player_who_resigned_is_never_told_that_they_won():
    told = [
        text
        for state in hosted_tour()
        if state.is_over
        for seat in state.resigned
        for text in [
            to(seat).prompt(ttf.view_for(state, seat)),
            to(seat).prompt(ttf.view_for(state, seat), brief=True),
            to(seat).event(ttf.events_for(state, seat, since=state.revision - 1)[-1]),
        ]
    ]
    assert len(told) > 100
    assert [text for text in told if "You win" in text or "You and" in text or "tie" in text] == []


def test_a_stopped_game_is_not_described_as_if_a_round_were_under_way():
    view = ttf.view_for(ttf.replay(dealt(), [Resign(B), Stop()]), A)
    assert to(A).heading(view) == "Ended after 0 full rounds"
    assert to(A).moment(view) == "Round 1, before play"
    assert (
        "as you see it. Bilal resigned, and so cannot win. The game ended early. "
        "Nobody wins. Scores: you 0, Bilal 0, Chitra 0."
    ) in svg.table(view, narrator=to(A))


@pytest.mark.parametrize(
    ("state", "action", "said"),
    [
        (after(Resign(A)), Resign(A), "You have already resigned."),
        (after(Resign(B)), Resign(B), "Bilal has already resigned."),
        (after(Stop()), Resign(A), "The game is already over."),
        (after(Stop()), Stop(), "The game is already over."),
        (after(Stop()), A_LEADS, "The game is already over."),
        (after(Stop()), Extend(), "This game ended early, so no rounds can be added to it."),
        (after(), Extend(), "Rounds can be added only after the game has ended."),
        (after(A_LEADS, rounds=1), Extend(1000), "A game cannot have more than 1000 rounds."),
        (dealt(), A_LEADS, "The tricks cannot be entered: this round is being played here."),
        (after(), Tally(each(4, 4, 4)), "Those tricks add up to 12, but a round has 10."),
        (
            after(A_LEADS),
            Tally(each(4, 4, 2), paid_in_tricks=[debt(A, B, 3)]),
            "In this game a debt cannot be paid in tricks.",
        ),
        (
            after(A_LEADS, pulling=PullRule.DEBTOR_CHOOSES),
            Tally(each(4, 4, 2), paid_in_tricks=[debt(A, B, 2)]),
            "Only a debt from the last round can be paid in tricks, in full.",
        ),
    ],
)
def test_a_refusal_of_a_hosts_action_gives_its_reason(state, action, said):
    assert to(A).refusal(ttf.why_illegal(state, action)) == said


def test_a_host_may_refuse_an_action_for_a_reason_of_its_own():
    error = ttf.IllegalActionError("not here", ttf.Reason.NOT_IN_RULES, Stop())
    assert to(A).refusal(error) == "The rules do not allow that."


def briefing(paid=None, **rules):
    return to(None).briefing(ttf.view_for(after(A_LEADS, **rules), None), paid_in_tricks=paid)


PULLS = (
    "Asha pulls 3 face-down cards from Bilal and gives one back for each.",
    "Asha pulls 1 face-down card from Chitra and gives one back.",
)
GIVING = "Any card may go back, even the one just pulled."
ANY = {"give_back": ttf.GiveBackRule.ANY}


def test_with_a_full_hand_pulling_comes_before_trump():
    assert briefing(**ANY) == (
        "Round 2: Bilal is to deal 10 cards each.",
        *PULLS,
        GIVING,
        "Chitra names trump, and leads the first trick.",
        "Tricks needed: Asha 3, Bilal 2, Chitra 5.",
    )


def test_from_five_cards_trump_comes_before_pulling():
    call = TrumpCall.FIRST_FIVE_OR_SEVENTH
    assert briefing(trump_call=call, pulling=PullRule.OPTIONAL, **ANY) == (
        "Round 2: Bilal is to deal 5 cards each.",
        "Chitra names trump from those five cards, and will lead the first trick. Or Chitra may "
        "decline. In that case: Everyone sees Chitra's seventh card, and its suit becomes trump.",
        "Then deal the other five cards each.",
        *PULLS,
        "Instead of pulling, a player may waive all that they are still owed.",
        GIVING,
        "Tricks needed: Asha 3, Bilal 2, Chitra 5.",
    )


def test_until_the_debtors_have_chosen_a_briefing_gives_the_cost_of_each_choice():
    lines = briefing(pulling=PullRule.DEBTOR_CHOOSES)
    assert lines[1:4] == (
        "Bilal owes Asha 3 pulls.",
        f"If it is paid in cards: {PULLS[0]} No points change hands.",
        "If it is paid in tricks: Bilal needs 3 more tricks this round and scores 3 fewer points. "
        "Asha scores 3 more.",
    )
    assert lines[-1] == "Tricks needed, if every debt is paid in cards: Asha 3, Bilal 2, Chitra 5."


def test_a_debt_paid_in_tricks_is_not_pulled_and_changes_the_contracts():
    lines = briefing(iter([debt(A, C, 1)]), pulling=PullRule.DEBTOR_CHOOSES)
    assert lines[1:3] == ("Chitra chooses to pay Asha 1 trick.", PULLS[0])
    assert lines[-1] == "Tricks needed: Asha 2, Bilal 2, Chitra 6."
    assert briefing([], pulling=PullRule.DEBTOR_CHOOSES) == briefing()


def test_a_briefing_has_no_step_that_will_not_happen():
    assert len(briefing(pulling=PullRule.NONE)) == 3
    all_paid = briefing([debt(A, B, 3), debt(A, C, 1)], pulling=PullRule.DEBTOR_CHOOSES)
    assert "pull" not in " ".join(all_paid)
    assert briefing(rounds=1) == ()


@pytest.mark.parametrize(
    ("paid", "pulling", "error", "message"),
    [
        ([debt(A, B, 3)], PullRule.REQUIRED, ValueError, "needs the house rule"),
        ([debt(A, B, 2)], PullRule.DEBTOR_CHOOSES, ValueError, "must list this round's debts"),
        ([debt(A, B, 3)] * 2, PullRule.DEBTOR_CHOOSES, ValueError, "once each"),
        ([B], PullRule.DEBTOR_CHOOSES, TypeError, "paid_in_tricks"),
    ],
)
def test_a_briefing_refuses_a_payment_that_cannot_be_made(paid, pulling, error, message):
    with pytest.raises(error, match=message):
        briefing(paid, pulling=pulling)


def test_the_last_event_and_the_standings_say_why_a_higher_score_does_not_win():
    actions = [ttf.Resign(B), ttf.Tally({A: 1, B: 6, C: 3})]
    state, narrator = ttf.replay(ttf.new_game(ttf.Rules(rounds=1)), actions), Narrator()
    told = narrator.event(ttf.events_for(state, None)[-1])
    assert told == "B resigned, and so cannot win. C wins with 3 points."
    view = ttf.view_for(state, None)
    assert ["Resigned" in narrator.standing(view, seat) for seat in ttf.Seat] == [0, 1, 0]


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (("Ali", "Ali", "Chitra"), "Ali (A) 2, Ali (B) 5, Chitra 3"),
        (("Ali", "Bo", "ａ\u200dLI"), "Ali (A) 2, Bo 5, ａ\u200dLI (C) 3"),
        (("Ali", "Ali", "Ali (A)"), "Ali (A) 2, Ali (B) 5, Ali (A) (C) 3"),
        (("", "A", "C"), "A 2, A (B) 5, C 3"),
    ],
)
def test_players_with_one_name_are_told_apart(names, said):
    [event] = ttf.events_for(dealt(), None)
    assert Narrator(names=each(*names)).event(event).endswith(f"Tricks needed: {said}.")
