"""A position in card play with every hand open, and its notation."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import SupportsIndex, final

import attrs

from .._game.legality import against_playing
from .._game.state import State
from .._laws.tricks import playable, trick_winner
from .._model.actions import Play
from .._model.cards import HAND_SIZE, Card, Suit, distinct
from .._model.cardsets import card_set
from .._model.checks import each_seat, instance, instances, integer, is_a
from .._model.errors import ParseError, quote
from .._model.illegal_actions import IllegalActionError, Objection, Reason, awaited
from .._model.outcomes import plays_in_turn
from .._model.rules import Rules
from .._model.seats import SEATS, Seat, by_seat, order_from, tally
from .._model.text import normalise
from ..phases import Playing

_SIGNS = "".join(suit.symbol for suit in Suit)
_SOLID = str.maketrans("♤♡♢♧❤", f"{_SIGNS}♥")


def _hands(hands: Mapping[Seat, Iterable[Card]]) -> Mapping[Seat, tuple[Card, ...]]:
    return each_seat(hands, lambda hand, name: tuple(sorted(instances(hand, Card, name))), "hands")


def _trick(plays: Sequence[Play]) -> tuple[Play, ...]:
    return plays_in_turn(plays, "trick", 0, 2)


def _tricks_won(won: Mapping[Seat, SupportsIndex]) -> Mapping[Seat, int]:
    return each_seat(won, lambda count, name: integer(count, name, 0, HAND_SIZE), "tricks_won")


@final
@attrs.frozen(repr=False)
class Ending:
    """A puzzle: the last tricks of a round, with every hand open.

    The cards need not come from a played round. `str(ending)` gives the hands in the form
    that `Ending.parse` reads.

    Attributes:
        hands: Each seat's cards in deck order, without those on the table.
        trump: The trump suit.
        leader: Who leads the current trick, which need not be `State.leader`.
        current_trick: Up to two plays on the table. The constructor calls this `trick`.
        rules: The game's rules. Only `sevens` matters here.
        tricks_won: The tricks that each seat has won in this ending. The default is zero.

    Raises:
        ValueError: If a card appears twice, the hand sizes do not fit the trick, the trick is
            illegal or was not led by `leader`, or a count of tricks is not from 0 to 10.

    >>> import threetwofive as ttf
    >>> from threetwofive.solver import Ending
    >>> A, B, C = ttf.Seat
    >>> ace, king, queen = map(ttf.Card.parse, ["AS", "KS", "QH"])
    >>> hands = {A: [], B: [king], C: [queen]}
    >>> Ending(hands, trump=ttf.Suit.HEARTS, leader=A, trick=[ttf.Play(A, ace)])
    <Ending: ... / K... / .Q.., trump H, AS on the table, B to move>
    """

    hands: Mapping[Seat, tuple[Card, ...]] = attrs.field(converter=_hands)
    trump: Suit = attrs.field(kw_only=True, validator=is_a(Suit))
    leader: Seat = attrs.field(kw_only=True, validator=is_a(Seat))
    current_trick: tuple[Play, ...] = attrs.field(
        kw_only=True, alias="trick", default=(), converter=_trick
    )
    rules: Rules = attrs.field(kw_only=True, default=Rules(), validator=is_a(Rules))
    tricks_won: Mapping[Seat, int] = attrs.field(
        kw_only=True, default=tally(0, 0, 0), converter=_tricks_won
    )

    def __attrs_post_init__(self) -> None:
        table = {play.seat: play.card for play in self.current_trick}
        distinct(sum(self.hands.values(), tuple(table.values())), "the ending")
        if table and (first := self.current_trick[0].seat) is not self.leader:
            raise ValueError(f"the leader is {self.leader}, but {first} led to the trick")
        if len({len(self.hands[seat]) + (seat in table) for seat in SEATS}) > 1:
            a, b, c = map(len, self.hands.values())
            but = ", but for one fewer after playing to the trick" if table else ""
            raise ValueError(
                f"the hands must be the same size{but}: A, B and C hold {a}, {b} and {c} cards"
            )
        led = None
        for play in self.current_trick:
            hand = *self.hands[play.seat], play.card
            if play.card not in playable(hand, led, self.trump, rules=self.rules):
                raise ValueError(f"{play.seat} played {play.card}, but could follow to {led}")
            led = led or play.card

    @staticmethod
    def of(state: State, /) -> "Ending":
        """Return the rest of a round. It shows every hand.

        Args:
            state: A state in the `Playing` phase. The tricks already won are not carried over.

        Raises:
            ValueError: In any other phase.

        >>> import threetwofive as ttf
        >>> from threetwofive.solver import Ending
        >>> state = ttf.advance(ttf.new_game(), seed=7)
        >>> print(Ending.of(ttf.apply(state, ttf.NameTrump(ttf.Seat.B, ttf.Suit.SPADES))))
        AQ.Q.AJ98.AQ10 / J1087.A7.Q.K98 / K9.KJ1098.K10.J
        """
        phase, turn = instance(state, State, "state").phase, state.turn
        if turn is None or not isinstance(phase, Playing):
            raise ValueError(f"only card play can be solved, and {awaited(phase, turn)}")
        trick, hands = phase.current_trick, by_seat(state.hand_of)
        leader = trick[0].seat if trick else turn
        return Ending(hands, trump=phase.trump, leader=leader, trick=trick, rules=state.rules)

    @staticmethod
    def parse(text: str, *, trump: Suit, leader: Seat, rules: Rules = Rules()) -> "Ending":
        """Read three hands as bridge players write them.

        Args:
            text: The hands of A, B and C, separated by `/`. A hand lists its spades, hearts,
                diamonds and clubs, separated by dots or each after its sign. Case is ignored, a
                ten is `"T"` or `"10"`, and a void is `-` or nothing.
            trump: The trump suit.
            leader: Who is to lead.
            rules: The game's rules. A high seven is still written in its printed suit.

        Raises:
            ParseError: Unless the text gives three hands of one size, and no card twice.

        >>> import threetwofive as ttf
        >>> from threetwofive.solver import Ending
        >>> text = "at.-.-.9 / ♥KQ ♦10 / Q..A.8"
        >>> Ending.parse(text, trump=ttf.Suit.CLUBS, leader=ttf.Seat.B)
        <Ending: A10...9 / .KQ.10. / Q..A.8, trump C, B to move>
        """
        hands = _read_hands(instance(text, str, "text"))
        try:
            return Ending(hands, trump=trump, leader=leader, rules=rules)
        except ValueError as error:
            raise ParseError(f"{error}.") from None

    @property
    def turn(self) -> Seat | None:
        """The seat to move, or `None` once every card is played."""
        seat = order_from(self.leader)[len(self.current_trick)]
        return seat if self.hands[seat] else None

    @property
    def legal_moves(self) -> tuple[Play, ...]:
        """Every play that the seat to move may make, in deck order."""
        if (seat := self.turn) is None:
            return ()
        led = self.current_trick[0].card if self.current_trick else None
        cards = playable(self.hands[seat], led, self.trump, rules=self.rules)
        return tuple([Play(seat, card) for card in cards])

    def after(self, play: Play) -> "Ending":
        """Return a new ending, after `play`.

        Args:
            play: One of `legal_moves`.

        Raises:
            IllegalActionError: For any other play, with the reason that a game would give.

        >>> import threetwofive as ttf
        >>> from threetwofive.solver import Ending
        >>> ending = Ending.parse("AK... / Q.A.. / ..A.8", trump=ttf.Suit.CLUBS, leader=ttf.Seat.A)
        >>> ending.after(ttf.Play(ttf.Seat.A, ttf.Card.parse("AS")))
        <Ending: K... / Q.A.. / ..A.8, trump C, AS on the table, B to move>
        """
        if refusal := self._refusal(instance(play, Play, "play")):
            raise refusal
        hands = {seat: set(hand) - {play.card} for seat, hand in self.hands.items()}
        trick, leader, won = (*self.current_trick, play), self.leader, self.tricks_won
        if len(trick) == len(SEATS):
            trick, leader = (), trick_winner(trick, self.trump, rules=self.rules)
            won = tally(*(won[seat] + (seat is leader) for seat in SEATS))
        return attrs.evolve(self, hands=hands, leader=leader, trick=trick, tricks_won=won)

    def _refusal(self, play: Play) -> IllegalActionError | None:
        if self.turn is None:
            over = f"{play.seat} cannot play now: the ending is over."
            return IllegalActionError(over, Reason.GAME_OVER, play)
        phase = Playing(self.trump, self.current_trick)
        if play.seat is not self.turn:
            return Objection(Reason.NOT_YOUR_TURN, play, phase, self.turn).error()
        refusal = against_playing(play, card_set(self.hands[play.seat]), phase, self.rules)
        return refusal.error() if refusal else None

    def __str__(self) -> str:
        return " / ".join(
            ".".join("".join(str(card.rank) for card in hand if card.suit is suit) for suit in Suit)
            for hand in self.hands.values()
        )

    def __repr__(self) -> str:
        facts = [str(self), f"trump {self.trump}"]
        if self.current_trick:
            facts.append(" ".join(str(play.card) for play in self.current_trick) + " on the table")
        facts.append(f"{self.turn} to move" if self.turn else "over")
        return f"<Ending: {', '.join(facts)}>"


def _read_hands(text: str) -> dict[Seat, list[Card]]:
    """Return the cards written for each seat. `Ending` checks them for repeats."""
    plain = normalise(text).upper().translate(_SOLID)
    hands = [hand.strip() for hand in plain.split("/")] if "/" in plain else plain.split()
    if len(hands) != len(SEATS):
        raise ParseError(
            f'expected three hands with "/" between them, and {quote(text)} has {len(hands)}.'
        )
    cards = {}
    for seat, hand in zip(SEATS, hands, strict=True):
        try:
            cards[seat] = [card for suit, ranks in _suits(hand) for card in _cards(ranks, suit)]
        except ParseError as error:
            raise ParseError(f"{seat}'s hand: {error}") from None
    return cards


def _suits(hand: str) -> list[tuple[Suit, str]]:
    if re.match(f"[{_SIGNS}]", hand):
        signed = re.findall(f"([{_SIGNS}])([^{_SIGNS}]*)", hand)
        return [(list(Suit)[_SIGNS.index(sign)], ranks) for sign, ranks in signed]
    suits = hand.split(".")
    if len(suits) != len(Suit):
        raise ParseError(
            f"expected four suits with dots between them, as in ♠.♥.♦.♣, "
            f"and {quote(hand)} has {len(suits)}."
        )
    return list(zip(Suit, suits, strict=True))


def _cards(ranks: str, suit: Suit) -> list[Card]:
    if ranks.strip() == "-":
        return []
    cards = []
    for rank in re.findall(r"10|\S", ranks):
        # Let ranks below seven through, so that `Card.parse` can say that the deck lacks them.
        if not re.fullmatch("10|[AKQJT2-9]", rank):
            raise ParseError(f"{quote(rank)} is not a rank; use A, K, Q, J, T or 10, 9, 8 and 7.")
        cards.append(Card.parse(f"{rank}{suit}"))
    return cards
