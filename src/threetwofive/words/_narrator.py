"""The `Narrator`, which checks its arguments and hands the wording to the modules beside it."""

import gettext
from collections.abc import Mapping
from typing import Literal, final

import attrs

from .._advice import Advice, Remark
from .._model.actions import Move, checked_move
from .._model.cards import Card, Suit
from .._model.checks import instance, is_a, seat_names
from .._model.errors import ParseError, quote, show
from .._model.outcomes import DealerDraw, Debt, Exchange, RoundResult
from .._model.refusals import IllegalActionError
from .._model.rules import Rules
from .._model.seats import Seat
from .._model.view import View
from ..events import Event
from . import _coaching as coaching
from . import _moves as moves
from . import _prompts as prompts
from . import _refusals as reasons
from . import _standings as standings
from . import _teaching as teaching
from . import _terms as terms
from ._catalogues import LANGUAGES
from ._commands import Command, read_command
from ._events import drawn_for_dealer, told
from ._misreadings import misread
from ._reader import read_move
from ._voice import Voice


def _is_known(_: object, __: object, language: str) -> None:
    if instance(language, str, "language") not in LANGUAGES:
        raise ValueError(f"language must be one of {', '.join(LANGUAGES)}, not {quote(language)}")


def _names(names: Mapping[Seat, str] | None) -> Mapping[Seat, str] | None:
    return None if names is None else seat_names(names)


@final
@attrs.frozen(kw_only=True, weakref_slot=False)
class Narrator:
    """Puts the game into words for one reader, and reads what that player types.

    Results are plain text: escape them before they go into HTML. A narrator says only what is in
    the event, view or error that it is given, and its wording may improve in any release.
    Every method raises `TypeError` for an argument of the wrong type.

    Attributes:
        language: One of `LANGUAGES`.
        names: What to call each seat, in place of its letter. Any text is safe.
        you: The seat that is spoken to in the second person. With none, everyone is named.
        spoken: Whether cards are said in words, for screen readers and speech.
        translations: A catalogue of your own. What it lacks is said in `language`. A narrator
            pickles if this does, which `gettext.GNUTranslations` does not.

    Raises:
        ValueError: If `language` is unknown, or `names` lacks a seat.

    >>> import threetwofive as ttf
    >>> from threetwofive.words import Narrator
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

    @property
    def _voice(self) -> Voice:
        names = self.names or seat_names(None)
        return Voice(self.language, names, self.you, self.spoken, self.translations)

    @property
    def direction(self) -> Literal["ltr", "rtl"]:
        """Which way the language runs, for HTML's `dir`.

        >>> from threetwofive.words import Narrator
        >>> Narrator(language="ur").direction
        'rtl'
        """
        return "rtl" if self._voice.is_rtl else "ltr"

    def card(self, card: Card) -> str:
        """Name a card: by its sign, or in words if the narrator is `spoken`.

        Args:
            card: Any card.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> queen = ttf.Card.parse("QH")
        >>> Narrator().card(queen), Narrator(spoken=True).card(queen)
        ('Q♥', 'the queen of hearts')
        """
        return self._voice.card(instance(card, Card, "card"))

    def suit(self, suit: Suit) -> str:
        """Name a suit in words. Its sign, which needs no translation, is `Suit.symbol`.

        Args:
            suit: Any suit.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> Narrator().suit(ttf.Suit.HEARTS), Narrator(language="hi").suit(ttf.Suit.HEARTS)
        ('hearts', 'पान')
        """
        return self._voice.suit(instance(suit, Suit, "suit"))

    def name(self, seat: Seat) -> str:
        """Return a seat's name, isolated where it could reorder the text around it.

        Args:
            seat: Any seat, even `you`. One with no name, or a blank one, goes by its letter.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> Narrator(names=dict(zip(ttf.Seat, ["Asha", "Bilal", "Chitra"]))).name(ttf.Seat.B)
        'Bilal'
        """
        return self._voice.name(instance(seat, Seat, "seat"))

    def event(self, event: Event) -> str:
        """Say what happened.

        Args:
            event: One of `events_for` this narrator's reader: every card in it is told, whoever
                `you` is. A deal that was read back from JSON knows neither the contracts nor
                which packet it is, so word events before you send them.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> state = ttf.advance(ttf.new_game(), seed=7)
        >>> state = ttf.apply(state, ttf.NameTrump(ttf.Seat.B, ttf.Suit.HEARTS))
        >>> Narrator(you=ttf.Seat.B).event(ttf.events_for(state, ttf.Seat.B)[-1])
        'You name hearts as trump.'
        """
        return told(self._voice, event)

    def draw(self, dealer_draw: DealerDraw) -> str:
        """Say what each seat drew, and so who deals first.

        Args:
            dealer_draw: From `draw_for_dealer`.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> A, B, C = ttf.Seat
        >>> Narrator(you=A).draw(ttf.DealerDraw({A: 3, B: 5, C: 2}))
        'You draw the 3. B draws the 5. C draws the 2. C deals first.'
        """
        return drawn_for_dealer(self._voice, instance(dealer_draw, DealerDraw, "dealer_draw"))

    def refusal(self, error: IllegalActionError | ParseError) -> str:
        """Say why a move was refused or not understood. It may tell of the player's hand.

        Args:
            error: From `apply`, `why_illegal`, `read` or `notation.parse_move`. Of any other
                `ParseError`, a player is told only that something could not be understood.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> error = ttf.why_illegal(ttf.new_game(), ttf.NameTrump(ttf.Seat.B, ttf.Suit.CLUBS))
        >>> Narrator(you=ttf.Seat.B).refusal(error)
        'You cannot name trump now: the cards are yet to be dealt.'
        """
        if isinstance(error, ParseError):
            return misread(self._voice, error)
        if not isinstance(error, IllegalActionError):
            kinds = "an IllegalActionError or a ParseError"
            raise TypeError(f"error must be {kinds}, not {show(error)}")
        if error._refusal is None:
            return reasons.refused_without_facts(self._voice, error.reason, error.action)
        return reasons.refused(self._voice, error._refusal)

    def prompt(self, view: View, *, brief: bool = False) -> str:
        """Say what is awaited, and from whom. At the end, say who won, the totals and why.

        Args:
            view: Any seat's or a spectator's. Only a prompt to `you`, from your own view, tells
                of your cards.
            brief: Whether to give one short sentence, for a status line or a phone.

        >>> import threetwofive as ttf
        >>> from threetwofive import notation, words
        >>> state = ttf.advance(ttf.new_game(), seed=7)
        >>> state = ttf.replay(state, map(notation.parse_action, ["B trump S", "B play AH"]))
        >>> words.Narrator(you=ttf.Seat.C).prompt(ttf.view_for(state, ttf.Seat.C))
        'Your turn. Hearts were led, so play a heart.'
        """
        say = prompts.brief_prompt if instance(brief, bool, "brief") else prompts.prompt
        return say(self._voice, instance(view, View, "view"))

    def label(self, move: Move, view: View) -> str:
        """Return a few words for a move's button, which `read` takes back.

        Args:
            move: One of `legal_moves`. The ten pulls from one fan share a label.
            view: The view in which it is offered.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.B)
        >>> [Narrator().label(move, view) for move in ttf.legal_moves(view)]
        ['♠ Spades', '♥ Hearts', '♦ Diamonds', '♣ Clubs']
        """
        instance(view, View, "view")
        return moves.label(self._voice, checked_move(move))

    def effect(self, move: Move, view: View) -> str:
        """Say what follows from a move, or return "" where that is plain.

        Args:
            move: One of `legal_moves`.
            view: The view in which it is offered.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> rules = ttf.Rules(trump_call=ttf.TrumpCall.FIRST_FIVE_OR_SEVENTH)
        >>> view = ttf.view_for(ttf.advance(ttf.new_game(rules), seed=7), ttf.Seat.B)
        >>> Narrator(you=ttf.Seat.B).effect(ttf.DeclineTrump(ttf.Seat.B), view)
        'Everyone sees your seventh card, and its suit becomes trump.'
        """
        return moves.effect(self._voice, checked_move(move), instance(view, View, "view"))

    def rules(self, rules: Rules) -> tuple[str, ...]:
        """Teach the game to a beginner, in short paragraphs.

        Args:
            rules: The table's rules. No other house rule is mentioned.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> Narrator().rules(ttf.Rules(rounds=6))[-1]
        'The game ends after 6 rounds. The highest score wins, and players who tie share the win.'
        """
        return tuple(teaching.how_to_play(self._voice, instance(rules, Rules, "rules")))

    def advice(self, advice: Advice) -> str:
        """Say a move, the idea behind it, and what it is worth.

        Args:
            advice: One of `analysis.advise`.

        >>> import threetwofive as ttf
        >>> from threetwofive import analysis, words
        >>> move = ttf.Play(ttf.Seat.B, ttf.Card.parse("AH"))
        >>> advice = analysis.Advice(move=move, points=5.24, idea=analysis.Idea.CASH_WINNER)
        >>> words.Narrator().advice(advice)
        'Play A♥. No opponent has a higher card of this suit. Expect about 5.2 points this round.'
        """
        return coaching.advised(self._voice, instance(advice, Advice, "advice"))

    def remark(self, remark: Remark) -> str:
        """Judge a move that was made. Bad luck and sampling noise are never called mistakes.

        Args:
            remark: One of `analysis.review`.

        >>> import threetwofive as ttf
        >>> from threetwofive import analysis, words
        >>> move = ttf.Play(ttf.Seat.B, ttf.Card.parse("AH"))
        >>> best = analysis.Advice(move=move, points=5.24, idea=analysis.Idea.CASH_WINNER)
        >>> remark = analysis.Remark(revision=2, played=best, best=best, cost=0, hindsight=0)
        >>> words.Narrator().remark(remark)
        'Choosing A♥ was right: nothing looked better.'
        """
        return coaching.remarked(self._voice, instance(remark, Remark, "remark"))

    def heading(self, view: View) -> str:
        """Say which round it is, with the round limit and any target.

        Args:
            view: Any view of the game.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> Narrator().heading(ttf.view_for(ttf.new_game(ttf.Rules(rounds=6, target=30)), None))
        'Round 1 of 6 · playing to 30'
        """
        return standings.heading(self._voice, instance(view, View, "view"))

    def moment(self, view: View) -> str:
        """Say where in the game a view stands, as a heading for a `remark`.

        Args:
            view: For a remark, a view of `rewind(state, remark.revision)`.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> Narrator().moment(ttf.view_for(ttf.advance(ttf.new_game(), seed=7), None))
        'Round 1, before play'
        """
        return standings.moment(self._voice, instance(view, View, "view"))

    def standing(self, view: View, seat: Seat) -> str:
        """Return a line for under a seat's name: tricks won, tricks needed, and its score.

        Args:
            view: Any view of the game.
            seat: Whose line it is.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> Narrator().standing(ttf.view_for(ttf.new_game(), None), ttf.Seat.B)
        '0 tricks won, 5 needed · 0 points'
        """
        view, seat = instance(view, View, "view"), instance(seat, Seat, "seat")
        return standings.standing(self._voice, view, seat)

    def result(self, result: RoundResult, seat: Seat) -> str:
        """Return a line for beside a seat's name: how it did in a finished round.

        Args:
            result: A line of the score sheet.
            seat: Whose line it is.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> A, B, C = ttf.Seat
        >>> Narrator().result(ttf.score_round(A, {A: 4, B: 4, C: 2}), B)
        'Won 4 tricks, needed 5, scored 4 points'
        """
        result, seat = instance(result, RoundResult, "result"), instance(seat, Seat, "seat")
        return standings.scored(self._voice, result, seat)

    def debt(self, debt: Debt) -> str:
        """Say who owes whom.

        Args:
            debt: One of a view's `debts`.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> A, B, C = ttf.Seat
        >>> Narrator(you=A).debt(ttf.Debt(creditor=A, debtor=C, count=2))
        'C owes you 2 pulls.'
        """
        return standings.owing(self._voice, instance(debt, Debt, "debt"))

    def exchange(self, exchange: Exchange) -> str:
        """Say which cards changed hands, if this seat saw them.

        Args:
            exchange: One of a view's `exchanges`.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> A, B, C = ttf.Seat
        >>> lost, got = ttf.Card.parse("AS"), ttf.Card.parse("8D")
        >>> Narrator(you=C).exchange(ttf.Exchange(creditor=A, debtor=C, drawn=lost, given=got))
        'A pulled A♠ from you and gave you 8♦.'
        """
        return standings.exchanged(self._voice, instance(exchange, Exchange, "exchange"))

    def claim(self, seat: Seat) -> str:
        """Say that a seat claims the remaining tricks.

        Args:
            seat: Who claims.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> Narrator().claim(ttf.Seat.B)
        'B claims the remaining tricks.'
        """
        return standings.claiming(self._voice, instance(seat, Seat, "seat"))

    def term(self, key: terms.Term) -> str:
        """Return a caption, a button or a short notice.

        Args:
            key: Which text to return.

                - Captions: `trump`, `dealer`, `contract`, `tricks`, `points`, `total`, `round`,
                  `scores`, `last_trick`, `current_trick`, `hand`, `shown`, `drawn`, `debts`,
                  `exchanges`, `face_down`, `you`.
                - Buttons: `how_to_play`, `house_rules`, `hint`, `claim`, `review`, `resign`,
                  `stop`, `extend`.
                - Notices: `no_mistakes`, `no_review_yet`, `cannot_claim`, `watching`,
                  `reply_privately`.
                - A scorekeeper's questions: `ask_for_tricks`, `ask_how_paid`.
                - Bot levels: `easy`, `medium`, `hard`.
                - Fair deals: `commitment`, `ask_for_text`, `secret`, `verified`, `not_verified`.

        Raises:
            ValueError: If `key` is none of these.

        >>> from threetwofive.words import Narrator
        >>> Narrator().term("last_trick")
        'Last trick'
        """
        return self._voice.say(_looked_up(terms.TERMS, key, "key"))

    def option(self, field: str) -> str:
        """Return the title of a house rule, for a lobby.

        Args:
            field: The name of a field of `Rules`.

        Raises:
            ValueError: If `Rules` has no such field.

        >>> from threetwofive.words import Narrator
        >>> Narrator().option("trump_call")
        'Naming trump'
        """
        return self._voice.say(_looked_up(terms.OPTIONS, field, "field"))

    def choice(self, member: terms.Choice) -> str:
        """Return the label of one setting of a house rule, to stand under its `option`.

        Args:
            member: A member of one of the enums in `Rules`.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> [Narrator().choice(member) for member in ttf.Scoring]
        ['A point for each trick', 'Tricks won minus tricks needed']
        """
        if not isinstance(member, terms.Choice):
            raise TypeError(f"member must belong to an enum of Rules, not {show(member)}")
        return self._voice.say(terms.CHOICES[member])

    def read(self, text: str, view: View, *, strict: bool = False) -> Move:
        """Read what a player typed. The move may be illegal: `apply` or `why_illegal` will say.

        Args:
            text: A move of at most 2,000 characters, in English, Hindi or Urdu, whatever the
                narrator's language. It may be a label, have its verb first, last or not at all,
                name a player, or give only a rank or a suit where just one legal move fits.
            view: That player's view.
            strict: For a group chat, where most messages are no move. Two letters alone ("ha",
                "as") are then no card, and neither a rank, a suit nor a name alone is a move,
                unless trump is being named. Nor is everyday talk, such as "dil se" or "chhodo".

        Raises:
            ParseError: If `text` is unclear. Where several moves fit, it lists them, so it is for
                that player alone, and not for a log. Its `is_attempt` tells a try from talk.
            ValueError: If the view is a spectator's.

        >>> import threetwofive as ttf
        >>> from threetwofive.words import Narrator
        >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.B)
        >>> Narrator().read("hukum paan", view)
        NameTrump(seat=Seat.B, suit=Suit.HEARTS)
        """
        return read_move(text, view, self._voice, strict=instance(strict, bool, "strict"))

    def command(self, text: str) -> Command | None:
        """Read a request for a hint, a claim, a review or the rules. Try it before `read`.

        Args:
            text: A whole message: a word for one of those in English, Hindi or Urdu, romanised or
                not, or its `term`. It may begin with "/".

        Returns:
            "hint", "claim", "review" or "how_to_play", which are keys of `term`, or else `None`.

        >>> from threetwofive.words import Narrator
        >>> [Narrator().command(text) for text in ["सुझाव", "daava", "/rules", "nice hint"]]
        ['hint', 'claim', 'how_to_play', None]
        """
        return read_command(instance(text, str, "text"), self._voice)


def _looked_up(messages: Mapping[terms.Term, str] | Mapping[str, str], key: str, name: str) -> str:
    instance(key, str, name)
    for known, message in messages.items():
        if known == key:
            return message
    raise ValueError(f"{name} must be one of {', '.join(messages)}, not {quote(key)}")
