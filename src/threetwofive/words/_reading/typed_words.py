"""The words that players type, by meaning.

Each list is a message like any other, so a language's catalogue holds that language's words.
"""

from enum import Enum, auto
from typing import Literal, TypeAlias

from ..._model.cards import Rank, Suit
from .._catalogues import _

Command: TypeAlias = Literal[
    "hint", "claim", "review", "how_to_play", "undo", "resign", "stop", "extend", "hand", "score"
]


class Sense(Enum):
    """What a word can mean, other than a rank, a suit, a card or a seat."""

    # Verbs
    PLAY = auto()
    GIVE = auto()
    NAME = auto()
    PULL = auto()
    SETTLE = auto()
    WAIVE = auto()
    DECLINE = auto()
    PASS = auto()
    # Nouns
    TRUMP = auto()
    CARDS = auto()
    TRICKS = auto()
    LOW_RANK = auto()
    # Words that show whether a message is meant as a move
    FILLER = auto()
    FROM = auto()
    ASIDE = auto()
    HEDGE = auto()
    OPENS_QUESTION = auto()
    EVERYDAY = auto()
    ASKING = auto()
    REQUEST = auto()
    # The reader marks a word with this when its meaning is a guess.
    GUESSED = auto()


WORD_LISTS: list[tuple[Suit | Rank | Sense | Command, str]] = [
    # Translators: Typed words for spades. This and every other entry of typed words is a list
    # with commas, of any length. Give what players really type, in every script that they use.
    # A word may stand in several lists, as "black" does here and under clubs.
    (Suit.SPADES, _("spades, spade, black")),
    # Translators: Typed words for hearts.
    (Suit.HEARTS, _("hearts, heart, red")),
    # Translators: Typed words for diamonds.
    (Suit.DIAMONDS, _("diamonds, diamond, red")),
    # Translators: Typed words for clubs.
    (Suit.CLUBS, _("clubs, club, black")),
    # Translators: Typed words for the ace.
    (Rank.ACE, _("ace, a")),
    # Translators: Typed words for the king.
    (Rank.KING, _("king, k")),
    # Translators: Typed words for the queen.
    (Rank.QUEEN, _("queen, q")),
    # Translators: Typed words for the jack.
    (Rank.JACK, _("jack, knave, j")),
    # Translators: Typed words for the ten. Digits of every script are read already.
    (Rank.TEN, _("ten, t, 10")),
    # Translators: Typed words for the nine.
    (Rank.NINE, _("nine, 9")),
    # Translators: Typed words for the eight.
    (Rank.EIGHT, _("eight, 8")),
    # Translators: Typed words for the seven.
    (Rank.SEVEN, _("seven, 7")),
    # Translators: Typed words for the ranks that this deck lacks.
    (Sense.LOW_RANK, _("two, three, four, five, six, 2, 3, 4, 5, 6")),
    # Translators: Typed words for trump.
    (Sense.TRUMP, _("trump, trumps, as trump, as trumps")),
    # Translators: Typed words for cards, and for paying a debt in cards.
    (Sense.CARDS, _("cards, card, in cards, with cards, by cards, take my cards, pull my cards")),
    # Translators: Typed words for tricks, and for paying a debt in tricks.
    (Sense.TRICKS, _("tricks, trick, in tricks, with tricks, by tricks")),
    (
        Sense.PLAY,
        # Translators: Typed verbs for playing a card.
        _("play, playing, lead, leading, throw, throwing, put, drop, dropping, discard, cutting"),
    ),
    # Translators: Typed verbs for giving a card back.
    (Sense.GIVE, _("give, giving, return, returning, can have, you can have, back")),
    (
        Sense.NAME,
        # Translators: Typed verbs for naming trump.
        _("name, call, calling, choose, pick, select, take, make it, go with, going with, it is"),
    ),
    # Translators: Typed verbs for pulling a card.
    (Sense.PULL, _("pull, pulling, take, taking, pick")),
    # Translators: Typed verbs for paying a debt.
    (Sense.SETTLE, _("settle, pay, paying, owe")),
    # Translators: Typed words for giving up one's pulls. A phrase here may hold a negation.
    (Sense.WAIVE, _("waive, waiving, forgive, no pull, no pulls, not pulling, wont pull")),
    # Translators: Typed words for letting a card decide trump.
    (Sense.DECLINE, _("decline, declining, seventh, 7th, face down, card decide, cards decide")),
    # Translators: Typed words for passing, which either waives pulls or declines to name trump.
    (Sense.PASS, _("pass, skip, leave it, let it go")),
    (
        Sense.FILLER,
        # Translators: Typed words that may stand inside a move and add nothing to it. A move is
        # taken without asking only if all of its words are in these lists.
        _(
            "the, of, from, in, is, are, first, a, an, my, mine, me, it, its, this, with, for, "
            "for you, to you, on, one, am, im, will, be, let, lets, go, going, take, "
            "take that, beat that, here, here you go, there you go, comes, down, have to, extra"
        ),
    ),
    # Translators: Typed words from the list above that make a name a pull, as in "from Bilal".
    (Sense.FROM, _("from, first")),
    (
        Sense.ASIDE,
        # Translators: Typed words that only set the tone. They may stand beside a command, or
        # beside a move of one word, as in "ok, hearts please".
        _(
            "please, pls, plz, ok, okay, k, alright, fine, so, then, now, just, well, and, hey, "
            "oh, hmm, um, umm, lol, ha, haha, hehe, guys, bro, i, ill, i will, "
            "i guess, this time, this round"
        ),
    ),
    (
        Sense.HEDGE,
        # Translators: Typed words that make a message a question. It is then never played.
        _(
            "who, whose, what, which, why, when, where, how, did, does, should, could, "
            "can i, can we, can you, shall, may i, will i, will you, do i, do we, do you, is it, "
            "will it, will the, will that, am i, anyone, anybody, someone, or, whether, maybe"
        ),
    ),
    # Translators: Typed words that make a question only at the start, as in "is spades trump".
    (Sense.OPENS_QUESTION, _("is, are, can, wait is, wait are, but is, but are")),
    (
        Sense.HEDGE,
        # Translators: Typed words that make a message a negation. It is then never played.
        _(
            "no, not, nope, never, none, nobody, neither, nor, dont, doesnt, didnt, cant, cannot, "
            "wont, isnt, arent, wasnt, havent, hasnt, shouldnt, wouldnt, couldnt, without, except, "
            "anything but, instead of, out of, avoid, stop, cancel, undo, resign"
        ),
    ),
    (
        Sense.HEDGE,
        # Translators: Typed words that make a message a wish or a guess. It is then never played.
        _(
            "wish, hope, hoping, if, unless, would, wouldve, shouldve, couldve, might, need, "
            "imagine, suppose, bet, probably, waiting, later, next time, next round, in 10, in ten"
        ),
    ),
    (
        Sense.HEDGE,
        # Translators: Typed words that make a message a remark on an earlier trick, or on who
        # holds a card. It is then never played.
        _(
            "was, were, had, has, have, been, got, played, led, threw, pulled, took, gave, picked, "
            "chose, called, named, passed, paid, kept, won, lost, wasted, saw, said, thought, "
            "knew, went, came, gone, last trick, last round, last time, last hand, last game, "
            "previous, earlier, before, already, ago, always, still, nice, lucky"
        ),
    ),
    (
        Sense.EVERYDAY,
        # Translators: Typed words from the other lists that are also common in ordinary talk, and
        # so make no move by themselves in a group chat. Also list here any ordinary word that is
        # spelled almost like a word of the game, so that it is not taken for one.
        _(
            "heart, club, diamond, black, red, ten, nine, eight, seven, card, trick, put, drop, "
            "cutting, call, calling, take, taking, pick, it is, owe, forgive, no pull, no pulls, "
            "not pulling, wont pull, seventh, 7th, face down, skip, leave it, let it go, give me, "
            "back, go with, going with, am the, im the, a go, "
            "pulling in, my heart, hear, heat, hat, sat, dash, path"
        ),
    ),
    # Translators: Typed requests for a hint. A button's own label is read already.
    ("hint", _("hint, hints")),
    # Translators: Typed requests to claim the remaining tricks.
    ("claim", _("claim, claim the rest")),
    # Translators: Typed requests for a review of one's moves.
    ("review", _("review, reviews")),
    # Translators: Typed requests for the rules.
    ("how_to_play", _("rules, how to play, help")),
    # Translators: Typed requests to undo one's last move.
    ("undo", _("undo, undo that, undo it, take back, takeback, take it back, take that back")),
    # Translators: Typed requests to leave the game. This is final, so list no doubtful word.
    ("resign", _("resign, leave game, quit the game")),
    # Translators: Typed requests to end the game for everyone.
    ("stop", _("stop, stop the game, stop game, end the game, end game")),
    # Translators: Typed requests for one more round.
    ("extend", _("extend, another round")),
    # Translators: Typed requests to see one's own cards. The word for cards alone pays a debt.
    ("hand", _("hand, my hand, my cards, show cards, show the cards")),
    # Translators: Typed requests to see the scores.
    ("score", _("score, scores, my score, scoreboard")),
    # Translators: Typed words of regret for a move. A card after one is not played or suggested.
    (Sense.REQUEST, _("oops, oop, whoops, my bad, my mistake")),
    # Translators: Typed words that may stand beside a request, as in "show the rules".
    (Sense.ASKING, _("show, give, give me, me, a, the, oops, sorry")),
]
