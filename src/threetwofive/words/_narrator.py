"""`Narrator` checks its arguments, and leaves the wording to the other modules of this package."""

import gettext
from collections.abc import Iterable, Mapping
from typing import Literal, final, overload

import attrs

from .._model.actions import Move, checked_move
from .._model.advice import Advice, Remark
from .._model.cards import Card, Suit
from .._model.checks import instance, instances, is_a, seat_names
from .._model.debts import Debt, Exchange
from .._model.errors import ParseError, ThreeTwoFiveError, quote, show
from .._model.illegal_actions import IllegalActionError
from .._model.notices import Notice
from .._model.outcomes import DealerDraw, RoundResult
from .._model.requests import Proposal, RefusedError, Request
from .._model.rules import Rules
from .._model.seats import Seat
from .._model.updates import Update
from .._model.view import View
from ..events import Event, Resigned
from . import _coaching as coaching
from . import _illegal_actions as reasons
from . import _moves as moves
from . import _prompts as prompts
from . import _room as room
from . import _standings as standings
from . import _teaching as teaching
from . import _terms as terms
from ._briefing import briefing
from ._catalogues import FOR_FROZEN_APPS, LANGUAGES
from ._events import drawn_for_dealer, told
from ._reading.misreadings import misread
from ._reading.reader import read_move
from ._reading.requests import read_request
from ._reading.typed_words import Command
from ._reading.vocabulary import read_command
from ._voice import Voice


def _is_known(_: object, __: object, language: str) -> None:
    if instance(language, str, "language") not in LANGUAGES:
        problem = f"language must be one of {', '.join(LANGUAGES)}, not {quote(language)}"
        if LANGUAGES == ("en",):
            problem += f". No catalogues were found. {FOR_FROZEN_APPS}"
        raise ValueError(problem)


def _names(names: Mapping[Seat, str] | None) -> Mapping[Seat, str] | None:
    return None if names is None else seat_names(names)


@final
@attrs.frozen(kw_only=True)
class Narrator:
    """Puts the game into words for one reader, and reads the moves that they type.

    Results are plain text, so escape them in HTML. A narrator reveals only what is in the event,
    view or error that you give it. Its wording may change in any release.

    Attributes:
        language: One of `LANGUAGES`.
        names: What to call each seat, in place of its letter. Any text is safe.
        you: The reader's seat, which is addressed as "you". With `None`, everyone is named.
        spoken: Whether to write cards as words, for screen readers and speech.
        translations: Your own gettext catalogue. A message that it lacks is said in `language`.
            A narrator that holds a `gettext.GNUTranslations` cannot be pickled.
        stand_in: The resignation of a player whose seat a bot has taken over. After that event the
            seat is called "Asha (bot)". `Table.narrator` sets this for you.

    Raises:
        ValueError: If `language` is unknown, or `names` lacks a seat.

    >>> names = dict(zip(ttf.Seat, ["Asha", "Bilal", "Chitra"]))
    >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.A)
    >>> print(Narrator(names=names, you=ttf.Seat.A).prompt(view))
    Bilal is to name trump.
    """

    language: str = attrs.field(default="en", validator=_is_known)
    names: Mapping[Seat, str] | None = attrs.field(default=None, converter=_names)
    you: Seat | None = attrs.field(default=None, validator=is_a(Seat, or_none=True))
    spoken: bool = attrs.field(default=False, validator=is_a(bool))
    translations: gettext.NullTranslations | None = attrs.field(
        default=None, validator=is_a(gettext.NullTranslations, or_none=True)
    )
    stand_in: Resigned | None = attrs.field(default=None, validator=is_a(Resigned, or_none=True))

    @property
    def _voice(self) -> Voice:
        names, bot = self.names or seat_names(None), self.stand_in.seat if self.stand_in else None
        return Voice(self.language, names, self.you, self.spoken, self.translations, bot)

    @property
    def direction(self) -> Literal["ltr", "rtl"]:
        """The writing direction of the language, for HTML's `dir` attribute.

        >>> Narrator(language="ur").direction
        'rtl'
        """
        return "rtl" if self._voice.is_rtl else "ltr"

    def card(self, card: Card) -> str:
        """Return a card's symbol, or its name in words if the narrator is `spoken`.

        Args:
            card: The card to write. In Urdu, its symbol is wrapped to keep it left to right.

        >>> queen = ttf.Card.parse("QH")
        >>> Narrator().card(queen), Narrator(spoken=True).card(queen)
        ('Q♥', 'the queen of hearts')
        """
        return self._voice.card(instance(card, Card, "card"))

    def suit(self, suit: Suit) -> str:
        """Return a suit's name. For its symbol, use `Suit.symbol`.

        Args:
            suit: The suit to name. English names are plural and in lower case.

        >>> Narrator().suit(ttf.Suit.HEARTS), Narrator(language="hi").suit(ttf.Suit.HEARTS)
        ('hearts', 'पान')
        """
        return self._voice.suit(instance(suit, Suit, "suit"))

    def name(self, seat: Seat) -> str:
        """Return a seat's name, made safe to put beside right-to-left text.

        A seat with a blank name goes by its letter. The letter is also added to a name that
        two players share, as in "Ali (B)", and to one that is a pronoun.

        Args:
            seat: Whose name it is. The reader's own seat also gives a name, and not "you".

        >>> Narrator(names=dict(zip(ttf.Seat, ["Asha", "Bilal", "Chitra"]))).name(ttf.Seat.B)
        'Bilal'
        """
        return self._voice.name(instance(seat, Seat, "seat"))

    def event(self, event: Event | Notice) -> str:
        """Say what happened.

        Args:
            event: An item from `Table.news` or `events_for`, made for the reader's seat. The
                sentence names every card in the event, so another seat's could reveal a card.

        >>> state = ttf.advance(ttf.new_game(), seed=7)
        >>> state = ttf.apply(state, ttf.NameTrump(ttf.Seat.B, ttf.Suit.HEARTS))
        >>> Narrator(you=ttf.Seat.B).event(ttf.events_for(state, ttf.Seat.B)[-1])
        'You name hearts as trump.'
        """
        if isinstance(event, Notice):
            return room.announced(self._voice, event)
        if not isinstance(event, Event):
            raise TypeError(f"event must be an Event or a Notice, not {show(event)}")
        is_after = self.stand_in and event.revision > self.stand_in.revision
        return told(self._voice if is_after else self._voice.without_stand_in(), event)

    def proposal(self, proposal: Proposal) -> str:
        """Say what has been proposed, and ask the reader or say who has yet to answer.

        Args:
            proposal: The open `Table.proposal`.

        >>> from threetwofive.hosting import Proposal, Request
        >>> A, B, C = ttf.Seat
        >>> Narrator(you=B).proposal(Proposal(Request.STOP, A, waiting_for=(B, C)))
        'A proposes to end the game now. Do you agree?'
        """
        return room.pending(self._voice, instance(proposal, Proposal, "proposal"))

    def waiting(self, update: Update) -> str:
        """Say whom the table is waiting to hear from, or return "" if nobody is awaited.

        Args:
            update: The reader's update.

        >>> from threetwofive import hosting
        >>> players = {seat: hosting.Player(str(seat)) for seat in ttf.Seat}
        >>> Narrator().waiting(hosting.start(ttf.Rules(), players, now=0).update(None, now=0))
        'Waiting for A, B and C to say that they are here.'
        """
        return room.waiting(self._voice, instance(update, Update, "update"))

    def draw(self, dealer_draw: DealerDraw) -> str:
        """Say what each seat drew, and who deals first.

        Args:
            dealer_draw: The result of `draw_for_dealer`.

        >>> A, B, C = ttf.Seat
        >>> Narrator(you=A).draw(ttf.DealerDraw({A: 3, B: 5, C: 2}))
        'You draw the 3. B draws the 5. C draws the 2. C deals first.'
        """
        return drawn_for_dealer(self._voice, instance(dealer_draw, DealerDraw, "dealer_draw"))

    def refusal(self, error: ThreeTwoFiveError) -> str:
        """Say why an action was refused, or why typed text was not understood.

        The sentence is for the player who tried, and may reveal something about their hand.

        Args:
            error: An `IllegalActionError`, a `ParseError` or a `RefusedError`.
                An error about malformed JSON names the fault in English.

        >>> error = ttf.why_illegal(ttf.new_game(), ttf.NameTrump(ttf.Seat.B, ttf.Suit.CLUBS))
        >>> Narrator(you=ttf.Seat.B).refusal(error)
        'You cannot name trump now: the cards are yet to be dealt.'
        """
        if isinstance(error, ParseError):
            return misread(self._voice, error)
        if isinstance(error, RefusedError):
            return self._voice.say(room.REFUSALS[error.reason])
        if not isinstance(error, IllegalActionError):
            kinds = "an IllegalActionError, a ParseError or a RefusedError"
            raise TypeError(f"error must be {kinds}, not {show(error)}")
        if error._refusal is None:
            return reasons.refused_without_facts(self._voice, error.reason, error.action)
        return reasons.refused(self._voice, error._refusal)

    def prompt(self, view: View, *, brief: bool = False) -> str:
        """Say whom the game is waiting for, and what the reader may do.

        When the game is over, say who won, the scores, why it ended and who resigned.

        Args:
            view: The reader's view. With another view, the prompt says nothing of their cards.
            brief: Whether to give one short sentence, for a status line or a phone.

        >>> from threetwofive import notation
        >>> state = ttf.advance(ttf.new_game(), seed=7)
        >>> state = ttf.replay(state, map(notation.parse_action, ["B trump S", "B play AH"]))
        >>> Narrator(you=ttf.Seat.C).prompt(ttf.view_for(state, ttf.Seat.C))
        'Your turn. Hearts were led, so play a heart.'
        """
        say = prompts.brief_prompt if instance(brief, bool, "brief") else prompts.prompt
        return say(self._voice, instance(view, View, "view"))

    def label(self, move: Move | Request, view: View | Update | None = None) -> str:
        """Return the text for a button, which `Narrator.read` or `Narrator.request` reads back.

        Args:
            move: One of `legal_moves` or `Update.requests`. The ten pulls from one fan share a
                label, which is read back as position 0.
            view: The view or update in which it is offered. Only `Request.REFUSE` depends on it:
                that is "No", unless an update shows that the proposal is the reader's own.

        >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.B)
        >>> [Narrator().label(move) for move in ttf.legal_moves(view)]
        ['♠ Spades', '♥ Hearts', '♦ Diamonds', '♣ Clubs']
        """
        if not isinstance(view, View | Update | None):
            raise TypeError(f"view must be a View, an Update or None, not {show(view)}")
        if isinstance(move, Request):
            return room.label(self._voice, move, view if isinstance(view, Update) else None)
        return moves.label(self._voice, checked_move(move))

    @overload
    def effect(self, move: Move, view: View) -> str: ...
    @overload
    def effect(self, move: Move | Request, view: Update) -> str: ...
    def effect(self, move: Move | Request, view: View | Update) -> str:
        """Say what a move or a request would do, or return "" if that needs no explaining.

        Args:
            move: One of `legal_moves` or `Update.requests`.
            view: The view or update in which it is offered. A request needs the update.

        >>> rules = ttf.Rules(trump_call=ttf.TrumpCall.FIRST_FIVE_OR_SEVENTH)
        >>> view = ttf.view_for(ttf.advance(ttf.new_game(rules), seed=7), ttf.Seat.B)
        >>> Narrator(you=ttf.Seat.B).effect(ttf.DeclineTrump(ttf.Seat.B), view)
        'Everyone sees your seventh card, and its suit becomes trump.'
        """
        if isinstance(move, Request):
            return room.effect(self._voice, move, instance(view, Update, "view"))
        seen = view.view if isinstance(view, Update) else instance(view, View, "view")
        return moves.effect(self._voice, checked_move(move), seen)

    def rules(self, rules: Rules) -> tuple[str, ...]:
        """Teach a beginner the game in short paragraphs.

        Args:
            rules: The table's rules. No other house rule is mentioned.

        >>> Narrator().rules(ttf.Rules(rounds=6))[-1]
        'The game ends after 6 rounds. The highest score wins, and players who tie share the win.'
        """
        return tuple(teaching.how_to_play(self._voice, instance(rules, Rules, "rules")))

    def briefing(
        self, view: View, *, paid_in_tricks: Iterable[Debt] | None = None
    ) -> tuple[str, ...]:
        """Tell a table with real cards what to do before a round's first trick.

        There is a line for each step, in the order of the table's rules: who deals, who names
        trump, who pulls from whom, and last the tricks needed. A finished game has no lines.

        Args:
            view: A view of the round, such as a spectator's. Moves already made in it are ignored.
            paid_in_tricks: Under `PullRule.DEBTOR_CHOOSES`, the debts that are paid in tricks.
                With `None`, the briefing says what each choice would cost.

        Raises:
            ValueError: If one of those debts is not owed, or the rules allow no such payment.

        >>> for line in Narrator().briefing(ttf.view_for(ttf.new_game(), None)):
        ...     print(line)
        Round 1: A is to deal 10 cards each.
        B names trump, and leads the first trick.
        Tricks needed: A 2, B 5, C 3.
        """
        paid = None if paid_in_tricks is None else instances(paid_in_tricks, Debt, "paid_in_tricks")
        return tuple(briefing(self._voice, instance(view, View, "view"), paid))

    def advice(self, advice: Advice) -> str:
        """Describe a move, the idea behind it and its expected points.

        Args:
            advice: An item from `analysis.advise`.

        >>> from threetwofive import analysis
        >>> move = ttf.Play(ttf.Seat.B, ttf.Card.parse("AH"))
        >>> advice = analysis.Advice(move=move, points=5.24, idea=analysis.Idea.CASH_WINNER)
        >>> Narrator().advice(advice)
        'Play A♥. No opponent has a higher card of this suit. Expect about 5.2 points this round.'
        """
        return coaching.advised(self._voice, instance(advice, Advice, "advice"))

    def remark(self, remark: Remark) -> str:
        """Judge a move that was made. Bad luck is never called a mistake.

        Args:
            remark: An item from `analysis.review`.

        >>> from threetwofive import analysis
        >>> move = ttf.Play(ttf.Seat.B, ttf.Card.parse("AH"))
        >>> best = analysis.Advice(move=move, points=5.24, idea=analysis.Idea.CASH_WINNER)
        >>> remark = analysis.Remark(revision=2, played=best, best=best, cost=0, hindsight=0)
        >>> Narrator().remark(remark)
        'Choosing A♥ was right: nothing looked better.'
        """
        return coaching.remarked(self._voice, instance(remark, Remark, "remark"))

    def heading(self, view: View) -> str:
        """Say which round it is, with the number of rounds and any target score.

        Args:
            view: The game so far. Every seat's view gives the same heading.

        >>> Narrator().heading(ttf.view_for(ttf.new_game(ttf.Rules(rounds=6, target=30)), None))
        'Round 1 of 6 · playing to 30'
        """
        return standings.heading(self._voice, instance(view, View, "view"))

    def moment(self, view: View) -> str:
        """Return a heading for a `Narrator.remark`: the round, the trick and trump.

        Args:
            view: The remark's `view`.

        >>> Narrator().moment(ttf.view_for(ttf.advance(ttf.new_game(), seed=7), None))
        'Round 1, before play'
        """
        return standings.moment(self._voice, instance(view, View, "view"))

    def standing(self, view: View, seat: Seat) -> str:
        """Return a seat's status line: its tricks won, its tricks needed and its score.

        Args:
            view: The game so far. These figures are public, so a spectator's view will do.
            seat: The seat to report on. The line does not name it, so show it beside the name.

        >>> Narrator().standing(ttf.view_for(ttf.new_game(), None), ttf.Seat.B)
        '0 tricks won, 5 needed · 0 points'
        """
        view, seat = instance(view, View, "view"), instance(seat, Seat, "seat")
        return standings.standing(self._voice, view, seat)

    def result(self, result: RoundResult, seat: Seat) -> str:
        """Say how a seat did in a finished round, and why if its points differ from its tricks.

        Args:
            result: One of `View.results`.
            seat: The seat to report on. The line does not name it.

        >>> A, B, C = ttf.Seat
        >>> Narrator().result(ttf.score_round(A, {A: 4, B: 4, C: 2}), B)
        'Won 4 tricks, needed 5, scored 4 points'
        """
        result, seat = instance(result, RoundResult, "result"), instance(seat, Seat, "seat")
        return standings.scored(self._voice, result, seat)

    def debt(self, debt: Debt) -> str:
        """Say who owes whom.

        Args:
            debt: One of `View.debts`.

        >>> A, B, C = ttf.Seat
        >>> Narrator(you=A).debt(ttf.Debt(creditor=A, debtor=C, count=2))
        'C owes you 2 pulls.'
        """
        return standings.owing(self._voice, instance(debt, Debt, "debt"))

    def exchange(self, exchange: Exchange) -> str:
        """Describe an exchange, naming the cards if the view's seat saw them.

        Args:
            exchange: One of `View.exchanges`.

        >>> A, B, C = ttf.Seat
        >>> lost, got = ttf.Card.parse("AS"), ttf.Card.parse("8D")
        >>> Narrator(you=C).exchange(ttf.Exchange(creditor=A, debtor=C, drawn=lost, given=got))
        'A pulled A♠ from you and gave you 8♦.'
        """
        return standings.exchanged(self._voice, instance(exchange, Exchange, "exchange"))

    def claim(self, seat: Seat) -> str:
        """Say that a seat claims the remaining tricks.

        Args:
            seat: The seat that claims. Check `analysis.can_claim` first, as this does not.

        >>> Narrator().claim(ttf.Seat.B)
        'B claims the remaining tricks.'
        """
        return standings.claiming(self._voice, instance(seat, Seat, "seat"))

    def term(self, key: terms.Term) -> str:
        """Return a caption, a button or a short notice.

        Args:
            key: Which text to return.

                - Captions: "trump", "dealer", "contract", "tricks", "points", "total", "round",
                  "scores", "last_trick", "current_trick", "hand", "shown", "drawn", "debts",
                  "exchanges", "face_down", "you".
                - At a hosted table: "away", "awaited", "bot", "has_left", "time_left",
                  "turn_clock", "no_clock", "you_left", "closed".
                - Buttons: "how_to_play", "house_rules", "hint", "claim", "review", "undo",
                  "resign", "stop", "extend", "agree", "refuse", "withdraw", "return", "pause",
                  "roll_call", "rematch".
                - Notices: "no_mistakes", "no_review_yet", "cannot_claim", "watching",
                  "reply_privately".
                - In a chat: "open_table", "how_to_join", "join", "joined", "waiting_for_players",
                  "start_with_bots", "cannot_join", "no_game", "confirm", "open_in_group",
                  "cancel_table", "table_cancelled", "left_lobby", "closed_idle".
                - Warnings before leaving: "leave_to_bot", "leave_ends_game".
                - A scorekeeper's questions: "ask_for_tricks", "ask_how_paid".
                - Bot levels: "easy", "medium", "hard".
                - Fair deals: "commitment", "ask_for_text", "secret", "verified", "not_verified".

        Raises:
            ValueError: If `key` is none of these.

        >>> Narrator().term("last_trick")
        'Last trick'
        """
        return self._voice.say(_looked_up(terms.TERMS, key, "key"))

    def option(self, field: str) -> str:
        """Return a lobby's title for a house rule.

        Args:
            field: The name of a field of `Rules`.

        Raises:
            ValueError: If `Rules` has no such field.

        >>> Narrator().option("trump_call")
        'Naming trump'
        """
        return self._voice.say(_looked_up(terms.OPTIONS, field, "field"))

    def choice(self, member: terms.Choice) -> str:
        """Return a lobby's label for one setting of a house rule.

        Args:
            member: The setting, such as `Scoring.TRICKS`.

        >>> [Narrator().choice(member) for member in ttf.Scoring]
        ['A point for each trick', 'Tricks won minus tricks needed']
        """
        if not isinstance(member, terms.Choice):
            raise TypeError(f"member must belong to an enum of Rules, not {show(member)}")
        return self._voice.say(terms.CHOICES[member])

    def read(self, text: str, view: View, *, strict: bool = False) -> Move:
        """Return the move that a player's message names. The move may be illegal.

        A message is taken only if every word belongs to the move. If it says more, the error
        suggests the move instead. A request, a slash command or a button's `Narrator.term` is
        never taken.

        Args:
            text: A message in any of `LANGUAGES`, or in the narrator's own translation.
            view: That player's view.
            strict: Whether to take only a message that is plainly a move, as a group chat needs.

        Raises:
            ParseError: If no move is taken. Check its `is_attempt` and `suggestion`. It can name
                the player's cards.
            ValueError: If the view is a spectator's.

        >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.B)
        >>> Narrator().read("hearts, please", view)
        NameTrump(seat=Seat.B, suit=Suit.HEARTS)
        """
        return read_move(text, view, self._voice, strict=instance(strict, bool, "strict"))

    def request(self, text: str) -> Request | None:
        """Read a request to a hosted table, or return `None`. Try it before `command` and `read`.

        Args:
            text: A whole message in any of `LANGUAGES`, such as a button's label or "/leave".

        >>> [Narrator().request(text) for text in ["I agree", "/leave", "ruko", "I won't leave"]]
        [Request.AGREE, Request.LEAVE, Request.PAUSE, None]
        """
        return read_request(instance(text, str, "text"), self._voice)

    def command(self, text: str) -> Command | None:
        """Read a command, such as for a hint or the score. Try it before `read`.

        At a hosted table, `Narrator.request` reads the commands that change the game.

        Args:
            text: A whole message in any of `LANGUAGES`, such as "hint?" or "/rules@TaashBot".

        Returns:
            "hint", "claim", "review", "how_to_play", "undo", "resign", "stop", "extend", "hand" or
            "score", or `None` for any other message.

        >>> [Narrator().command(text) for text in ["सुझाव", "undo", "/rules", "nice hint"]]
        ['hint', 'undo', 'how_to_play', None]
        """
        return read_command(instance(text, str, "text"), self._voice)


def _looked_up(messages: Mapping[terms.Term, str] | Mapping[str, str], key: str, name: str) -> str:
    instance(key, str, name)
    for known, message in messages.items():
        if known == key:
            return message
    raise ValueError(f"{name} must be one of {', '.join(messages)}, not {quote(key)}")
