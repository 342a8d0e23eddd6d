"""The rules of the game, explained to a beginner."""

from collections.abc import Iterator

from .._laws.scoring import contracts_for
from .._laws.seating import leader_of
from .._laws.tricks import ranking_for
from .._laws.trump import trump_comes_first
from .._model.cards import Card, Rank, Suit
from .._model.rules import PullOrder, PullRule, Rules, Scoring, Sevens, TrumpCall
from .._model.seats import Seat, order_from
from ._catalogues import _, _n
from ._prompts import giving_rule
from ._voice import Voice, paragraph

_GOAL = _(
    "3-2-5 is a card game for three, each playing alone. The goal is to win tricks: "
    "they score points, and the highest score wins the game."
)
_DECK = _(
    "The deck has 30 cards. From high to low, each suit has an ace, king, queen, jack, 10, 9 and "
    "8. The only sevens are {spade} and {heart}. In each round, everyone is dealt ten cards."
)
_TRICKS = _(
    "A round has ten tricks. In a trick, each player in turn plays one card. The first may lead "
    "any card. The others must play the same suit if they can, and otherwise may play any card. "
    "The highest card of the suit led wins the trick, unless a trump is played. "
    "The winner leads the next trick."
)
_TRUMP = _(
    "Trump is the suit that beats all others for one round: the highest trump in a trick wins it. "
    "The player on the dealer's left names trump, and leads the first trick."
)
_FIRST_FIVE = _("Trump is named from the first five cards. Then everyone picks up the other five.")
_DECLINING = {
    TrumpCall.FIRST_FIVE_OR_SEVENTH: _(
        "The player who is to name trump may decline. Then everyone sees that player's seventh "
        "card, and its suit is trump."
    ),
    TrumpCall.FIRST_FIVE_OR_HIGHEST: _(
        "The player who is to name trump may decline. Then everyone sees that player's sixth, "
        "seventh and eighth cards, and the suit of the highest is trump. Sevens are low for this, "
        "and a tie goes to the card dealt first."
    ),
}
_HIGH_SEVENS = _(
    "Both sevens are always trumps, above the ace: {first} is the highest, and then {second}. "
    "In a trick they count as trumps, and not as the suit printed on them."
)
_CONTRACTS = _(
    "Each player has a contract: the number of tricks that they need. The player who names trump "
    "needs {leader}, the next player {third}, and the dealer {dealer}. "
    "The deal passes to the left after each round, and the contracts move with it."
)
_NO_PULLING = _("At this table there is no pulling: a missed contract costs no cards.")
_PULLING = _(
    "A player who falls short of their contract owes a pull for each missing trick, to whoever won "
    "more than their own contract. After the next deal, the player who is owed pulls a face-down "
    "card from the other's hand, looks at it, and gives a card back. That is repeated for each "
    "pull owed."
)
_PRINTED_SEVENS = _("For giving back, a seven counts as the suit printed on it.")
_PULLS_FIRST = _("Pulling comes before trump is named.")
_TRUMP_FIRST = _("Pulling comes after trump is named.")
_PULL_ORDER = {
    PullOrder.PLAY_ORDER: _("If two players are owed, they go in the order of play."),
    PullOrder.LARGEST_FIRST: _(
        "If two players are owed, the one who is owed more goes first. "
        "If they are owed the same, they go in the order of play."
    ),
}
_WAYS_OUT = {
    PullRule.OPTIONAL: _("Instead of pulling, a player may waive all that they are still owed."),
    PullRule.DEBTOR_CHOOSES: _(
        "Before any pull, a player who owes chooses to pay each debt in cards or in tricks. "
        "Paying in cards means being pulled from. Paying in tricks means needing that many more "
        "tricks this round and scoring that many fewer points, while the other player needs that "
        "many fewer and scores that many more. A contract can then be above ten, and out of reach. "
        "If it is below zero, the rest is credit, which counts as tricks above the contract."
    ),
}
_SCORING = {
    Scoring.TRICKS: _("Each trick scores one point, whether or not the contract is made."),
    Scoring.OVER_CONTRACT: _(
        "Each trick above the contract scores one point, and each trick short of it loses one."
    ),
}
_ROUNDS = _n("The game ends after {count} round.", "The game ends after {count} rounds.")
_TARGET = _n(
    "The game ends after a round that leaves anyone with {points} or more, "
    "or after {count} round at the latest.",
    "The game ends after a round that leaves anyone with {points} or more, "
    "or after {count} rounds at the latest.",
)
_WINNER = _("The highest score wins, and players who tie share the win.")


def how_to_play(voice: Voice, rules: Rules) -> Iterator[str]:
    """Yield paragraphs that teach the game, leaving out house rules that are not in `rules`."""
    yield voice.say(_GOAL)
    yield voice.say(_DECK, spade=Card(Rank.SEVEN, Suit.SPADES), heart=Card(Rank.SEVEN, Suit.HEARTS))
    yield voice.say(_TRICKS)
    yield from _trump(voice, rules)
    contracts = contracts_for(Seat.A, rules=rules)
    leader, third, dealer = (contracts[seat] for seat in order_from(leader_of(Seat.A)))
    yield voice.say(_CONTRACTS, leader=leader, third=third, dealer=dealer)
    if rules.rounds > 1:  # Debts are paid in the next round.
        yield from _pulling(voice, rules)
    yield voice.say(_SCORING[rules.scoring])
    if rules.target is None:
        end = voice.say(_ROUNDS, count=rules.rounds)
    else:
        end = voice.say(_TARGET, count=rules.rounds, points=voice.points(rules.target))
    yield paragraph(end, voice.say(_WINNER))


def _trump(voice: Voice, rules: Rules) -> Iterator[str]:
    yield voice.say(_TRUMP)
    if trump_comes_first(rules):
        declining = _DECLINING.get(rules.trump_call)
        yield paragraph(voice.say(_FIRST_FIVE), voice.say(declining) if declining else "")
    if rules.sevens is not Sevens.LOW:
        first, second, *_rest = ranking_for(Suit.CLUBS, rules.sevens).suits[Suit.CLUBS]
        yield voice.say(_HIGH_SEVENS, first=first, second=second)


def _pulling(voice: Voice, rules: Rules) -> Iterator[str]:
    if rules.pulling is PullRule.NONE:
        yield voice.say(_NO_PULLING)
        return
    printed = "" if rules.sevens is Sevens.LOW else voice.say(_PRINTED_SEVENS)
    yield paragraph(voice.say(_PULLING), giving_rule(voice, rules), printed)
    when = _TRUMP_FIRST if trump_comes_first(rules) else _PULLS_FIRST
    yield paragraph(voice.say(when), voice.say(_PULL_ORDER[rules.pull_order]))
    if rules.pulling in _WAYS_OUT:
        yield voice.say(_WAYS_OUT[rules.pulling])
