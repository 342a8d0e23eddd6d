"""Fixed texts: captions, buttons, and the labels of the house rules."""

from typing import Literal, TypeAlias

from .._model.rules import (
    ContractRule,
    GiveBackRule,
    PullOrder,
    PullRule,
    Scoring,
    Sevens,
    TrumpCall,
)
from ._catalogues import _

Term: TypeAlias = Literal[
    "trump",
    "dealer",
    "contract",
    "tricks",
    "points",
    "total",
    "round",
    "scores",
    "last_trick",
    "current_trick",
    "hand",
    "shown",
    "drawn",
    "debts",
    "exchanges",
    "face_down",
    "you",
    "how_to_play",
    "house_rules",
    "hint",
    "claim",
    "review",
    "undo",
    "resign",
    "stop",
    "extend",
    "agree",
    "refuse",
    "withdraw",
    "return",
    "pause",
    "roll_call",
    "rematch",
    "awaited",
    "closed",
    "closed_idle",
    "away",
    "bot",
    "has_left",
    "time_left",
    "turn_clock",
    "no_clock",
    "you_left",
    "leave_to_bot",
    "leave_ends_game",
    "ask_for_tricks",
    "ask_how_paid",
    "no_mistakes",
    "no_review_yet",
    "cannot_claim",
    "watching",
    "reply_privately",
    "open_table",
    "join",
    "start_with_bots",
    "how_to_join",
    "joined",
    "waiting_for_players",
    "cancel_table",
    "table_cancelled",
    "left_lobby",
    "open_in_group",
    "cannot_join",
    "no_game",
    "confirm",
    "commitment",
    "ask_for_text",
    "secret",
    "verified",
    "not_verified",
    "easy",
    "medium",
    "hard",
]
Choice: TypeAlias = (
    Scoring | TrumpCall | Sevens | PullRule | GiveBackRule | ContractRule | PullOrder
)

# A typed move may contain a caption, such as "tricks". Text with any other term is never a move.
CAPTIONS: dict[Term, str] = {
    # Translators: A caption for the suit that beats the others.
    "trump": _("Trump"),
    # Translators: A badge on the player who deals this round.
    "dealer": _("Dealer"),
    "contract": _("Tricks needed"),
    # Translators: A column of the score sheet: the tricks won.
    "tricks": _("Tricks"),
    # Translators: A column of the score sheet: one round's points.
    "points": _("Points"),
    # Translators: A row of the score sheet: the points of all rounds.
    "total": _("Total"),
    # Translators: A column of the score sheet: one deal and its ten tricks.
    "round": _("Round"),
    # Translators: The title of the score sheet.
    "scores": _("Scores"),
    "last_trick": _("Last trick"),
    "current_trick": _("On the table"),
    "hand": _("Your cards"),
    "shown": _("Shown for trump"),
    "drawn": _("Just pulled"),
    "debts": _("Pulls owed"),
    "exchanges": _("Cards exchanged"),
    "face_down": _("face-down card"),
    # Translators: A caption for the reader's own seat.
    "you": _("You"),
}
TERMS: dict[Term, str] = {
    **CAPTIONS,
    "how_to_play": _("How to play"),
    "house_rules": _("House rules"),
    # Translators: A button that asks for advice on a move. A noun.
    "hint": _("Hint"),
    "claim": _("Claim the rest"),
    # Translators: A button that asks for comments on past moves. A noun.
    "review": _("Review"),
    "undo": _("Undo my last move"),
    "resign": _("Leave the game"),
    "stop": _("End the game now"),
    "extend": _("One more round"),
    "agree": _("I agree"),
    # Translators: A button that turns down another player's proposal.
    "refuse": _("No"),
    "withdraw": _("Cancel the proposal"),
    "return": _("I am here"),
    "pause": _("Pause the game"),
    # Translators: A button that asks the others to answer, so that play can go on without them.
    "roll_call": _("Call the roll"),
    "rematch": _("Play again"),
    # Translators: A badge on a player whom the table is waiting to hear from.
    "awaited": _("Not here yet"),
    "closed": _("This game is closed, and its result is final."),
    "closed_idle": _("Nobody has played for a day, so this game is closed."),
    # Translators: A badge on a player who has stopped answering, and whom a bot moves for.
    "away": _("Away"),
    # Translators: A badge on a computer player.
    "bot": _("Bot"),
    "has_left": _("Has left"),
    "time_left": _("Time left"),
    "turn_clock": _("Time for each move"),
    "no_clock": _("No limit"),
    "you_left": _("You have left this game, and can only watch."),
    "leave_to_bot": _("If you leave, a bot plays your cards. You cannot come back or win."),
    "leave_ends_game": _("If you leave, the game ends at once, and you cannot win."),
    "ask_for_tricks": _("How many tricks did each player win?"),
    "ask_how_paid": _("Is it paid in cards or in tricks?"),
    "no_mistakes": _("No clear mistakes were found."),
    "no_review_yet": _("There is nothing to review until a round has ended."),
    "cannot_claim": _("You cannot claim: it is not certain that you win every remaining trick."),
    "watching": _("You are watching this game."),
    "reply_privately": _("Send this move in a private message, so that nobody else sees it."),
    # Translators: A command or a button in a chat. It invites people to a new game.
    "open_table": _("Open a table"),
    "join": _("Join the game"),
    "start_with_bots": _("Start with bots"),
    "how_to_join": _("Who wants to play 3-2-5? Join to get your cards in a private chat."),
    # Translators: A caption before the names of the people who wait for a game to start.
    "joined": _("Joined so far"),
    "waiting_for_players": _(
        "The game starts when three people have joined. Bots can take the empty seats."
    ),
    "cancel_table": _("Cancel the game"),
    "table_cancelled": _("The game was cancelled before it began."),
    "left_lobby": _("You have given up your seat."),
    "open_in_group": _("To play in a group, add this bot to it and send this command there:"),
    "cannot_join": _("This table takes no more players."),
    "no_game": _("You are not in a game. Open a table here or in a group."),
    "confirm": _("Press the button to confirm."),
    "commitment": _("The commitment, for checking the deals after the game"),
    "ask_for_text": _(
        "Send any text. Every player's text goes into the shuffle, so nobody can choose the cards."
    ),
    "secret": _("The secret behind the commitment"),
    "verified": _("The check passed: every deal and pull came from the agreed shuffle."),
    "not_verified": _("The check failed: a deal or a pull did not come from the agreed shuffle."),
    # Translators: The weakest level of a bot.
    "easy": _("Easy"),
    # Translators: The middle level of a bot.
    "medium": _("Medium"),
    # Translators: The strongest level of a bot.
    "hard": _("Hard"),
}
OPTIONS = {
    "rounds": _("Number of rounds"),
    "target": _("Target score"),
    # Translators: The title of the house rule on how points are counted.
    "scoring": _("Scoring"),
    "trump_call": _("Naming trump"),
    # Translators: The title of the house rule on how the two sevens rank.
    "sevens": _("Sevens"),
    # Translators: The title of the house rule on taking cards from a player who owes.
    "pulling": _("Pulling"),
    "give_back": _("Giving a card back"),
    "contracts": _("Tricks needed"),
    "pull_order": _("Who pulls first"),
}
CHOICES: dict[Choice, str] = {
    Scoring.TRICKS: _("A point for each trick"),
    Scoring.OVER_CONTRACT: _("Tricks won minus tricks needed"),
    TrumpCall.FULL_HAND: _("From all ten cards"),
    TrumpCall.FIRST_FIVE: _("From the first five cards"),
    TrumpCall.FIRST_FIVE_OR_SEVENTH: _("From the first five, or by the seventh card"),
    TrumpCall.FIRST_FIVE_OR_HIGHEST: _("From the first five, or by the highest of the next three"),
    Sevens.LOW: _("The lowest cards"),
    Sevens.SPADE_HIGH: _("Top trumps, the seven of spades highest"),
    Sevens.HEART_HIGH: _("Top trumps, the seven of hearts highest"),
    PullRule.REQUIRED: _("Every pull is taken"),
    PullRule.OPTIONAL: _("Pulls may be waived"),
    PullRule.DEBTOR_CHOOSES: _("Whoever owes pays in cards or in tricks"),
    PullRule.NONE: _("No pulling"),
    GiveBackRule.KEEP_TWO: _("Keep two of the suit"),
    GiveBackRule.KEEP_ONE: _("Keep one of the suit"),
    GiveBackRule.ANY_BUT_DRAWN: _("Any card but the one just pulled"),
    GiveBackRule.ANY: _("Any card"),
    ContractRule.DEALER_TWO: _("The dealer needs 2"),
    ContractRule.DEALER_THREE: _("The dealer needs 3"),
    PullOrder.PLAY_ORDER: _("In the order of play"),
    PullOrder.LARGEST_FIRST: _("Whoever is owed more"),
}
