"""Sentences for the advice and the remarks that `analysis` gives."""

from typing import assert_never

from .._model.actions import DeclineTrump, GiveBack, Move, NameTrump, Play, Pull, Settle, Waive
from .._model.advice import Advice, Idea, Remark
from .._model.cards import Rank
from ._catalogues import _, _n
from ._moves import label
from ._voice import Voice, capitalised, paragraph

# Every legal move has an idea, so these describe a move and never praise it. Each must be true
# wherever its idea is given. For instance, the lowest card of a suit in a hand may be an ace.
IDEAS = {
    Idea.ONLY_MOVE: _("It is the only move allowed."),
    Idea.LONGEST_SUIT: _("No other suit gives this hand more trumps."),
    Idea.STRONG_SUIT: _("Another suit gives more trumps, but this one has high cards."),
    Idea.NO_LONG_SUIT: _("No suit in this hand has more than two cards."),
    Idea.KEEP_POINTS: _("It gives no points away."),
    Idea.KEEP_HAND: _("No more cards are pulled for this debt."),
    Idea.PULL_FROM_LEADER: _("It takes a card from the player who names trump."),
    Idea.BLIND_PULL: _("The cards are face down, so one is as good as another."),
    Idea.RETURN_DRAWN: _("It returns the card just pulled, and leaves the hand as it was."),
    Idea.EQUAL_CARDS: _("All the cards that may be played here are equally strong."),
    Idea.DRAW_TRUMPS: _("No opponent has a higher trump, and it draws their trumps out."),
    Idea.FORCE_OUT_TRUMPS: _("It spends one trump to drive out higher ones, and keeps another."),
    Idea.FORCE_RUFF: _("An opponent cannot follow suit, and would need a trump to win."),
    Idea.CASH_WINNER: _("No opponent has a higher card of this suit."),
    Idea.RUFF: _("The hand cannot follow suit, so a trump can take the trick."),
    Idea.OVERRUFF: _("It beats the trump on the table with a higher one."),
    Idea.WIN_CHEAPLY: _("It is the lowest card that is sure to win the trick."),
    Idea.PLAY_TOP_CARD: _("It beats the lead, and no opponent has a higher card of this suit."),
    Idea.FORCE_HIGH_CARD: _("It beats the lead, so the last player needs a better card to win."),
    Idea.DUCK: _("It lets this trick go, and saves a higher card for later."),
    Idea.SAVE_TRUMPS: _("It lets this trick go, and saves the trumps for later."),
    Idea.MAKE_VOID: _("After it the hand cannot follow this suit, and so can trump it."),
    Idea.SET_UP_WINNER: _("It may drive out a higher card, so that another of this suit can win."),
    Idea.LEAD_LONG_SUIT: _("Apart from trumps, no suit in the hand is longer than this one."),
    Idea.LEAD_LOW: _("It may give up the lead, since an opponent can beat it."),
    Idea.SHORTEN_SUIT: _("It shortens a suit that is not the longest, to trump it sooner."),
    Idea.KEEP_HIGH_CARDS: _(
        "It gives up a card, and no cheaper one of this suit could go instead."
    ),
    Idea.OTHER: _("No simple rule decides this move."),
}

# A move has only the first idea that is true of it. So the sentence for each idea on the left may
# be just as true of a move that has one of the ideas on the right.
_OVERLAPS = {
    Idea.BLIND_PULL: {Idea.PULL_FROM_LEADER},
    Idea.CASH_WINNER: {Idea.DRAW_TRUMPS, Idea.FORCE_RUFF},
    Idea.PLAY_TOP_CARD: {Idea.WIN_CHEAPLY},
    Idea.FORCE_HIGH_CARD: {Idea.WIN_CHEAPLY, Idea.PLAY_TOP_CARD},
    Idea.DUCK: {Idea.OTHER},
    Idea.SAVE_TRUMPS: {Idea.OTHER},
    Idea.MAKE_VOID: {Idea.RETURN_DRAWN, Idea.FORCE_RUFF, Idea.CASH_WINNER, Idea.OTHER},
    Idea.SET_UP_WINNER: set(Idea) - {Idea.DRAW_TRUMPS, Idea.CASH_WINNER, Idea.MAKE_VOID},
    Idea.LEAD_LONG_SUIT: set(Idea) - {Idea.MAKE_VOID, Idea.LEAD_LOW, Idea.OTHER},
    Idea.LEAD_LOW: set(Idea) - {Idea.DRAW_TRUMPS, Idea.CASH_WINNER},
    Idea.SHORTEN_SUIT: {Idea.RETURN_DRAWN, Idea.MAKE_VOID, Idea.OTHER},
    Idea.KEEP_HIGH_CARDS: set(Idea) - {Idea.OVERRUFF},
    Idea.OTHER: set(Idea),
}
# These part with a low card, which can be compared with a card of any suit.
_THROWN_AWAY = Idea.SAVE_TRUMPS, Idea.SHORTEN_SUIT, Idea.KEEP_HIGH_CARDS


def advised(voice: Voice, advice: Advice) -> str:
    """Say a move, the idea behind it, and the points to expect."""
    return paragraph(
        _suggested(voice, advice.move),
        voice.say(IDEAS[advice.idea]),
        voice.say(_("Expect about {points} points this round."), points=advice.points),
    )


def _suggested(voice: Voice, move: Move) -> str:
    if isinstance(move, NameTrump):  # Its label has no verb.
        return voice.say(_("Name {suit} as trump."), suit=move.suit)
    # Translators: {move} is the label of a button, such as "Pay in tricks".
    return voice.say(_("{move}."), move=label(voice, move))


def remarked(voice: Voice, remark: Remark) -> str:
    """Judge a move by what its player knew. Sampling noise and bad luck are not mistakes."""
    played, best = (_doing(voice, advice.move) for advice in (remark.played, remark.best))
    if remark.is_mistake:
        # Translators: {played} and {best} are moves, such as "giving back the ace of spades".
        mistake = _("{played} was a mistake: {best} was worth about {points} points more.")
        verdict = voice.say(mistake, played=capitalised(played), best=best, points=remark.cost)
        if not (reason := _difference(voice, remark.played, remark.best)):
            return verdict
        # Translators: {best} is a move, such as "giving back the ace of spades". A reason follows.
        return paragraph(verdict, voice.say(_("Why was {best} better?"), best=best), reason)
    right = _("{played} was right: nothing looked better.")
    close = _("{played} was fine: {best} was not clearly better.")
    verdict = voice.say(right if played == best else close, played=capitalised(played), best=best)
    if not remark.hindsight:
        return verdict
    luck = _n(
        "With all hands open, another card was sure of {count} more trick, but that is hindsight.",
        "With all hands open, another card was sure of {count} more tricks, but that is hindsight.",
    )
    return paragraph(verdict, voice.say(luck, count=remark.hindsight))


def _difference(voice: Voice, played: Advice, best: Advice) -> str:
    """Say something of the best move that is not true of the played one, or return ""."""
    if played.idea is not best.idea and played.idea not in _OVERLAPS.get(best.idea, ()):
        return voice.say(IDEAS[best.idea])
    if not (isinstance(played.move, Play | GiveBack) and isinstance(best.move, Play | GiveBack)):
        return ""
    worse, better = played.move.card, best.move.card
    # A house rule can make a seven the highest trump, so its face does not tell how it ranks.
    same_suit = worse.suit is better.suit and Rank.SEVEN not in (worse.rank, better.rank)
    if better.rank < worse.rank and (same_suit or best.idea in _THROWN_AWAY):
        return voice.say(_("It is the lower card, and keeps {card} for later."), card=worse)
    if not same_suit or best.idea is Idea.OTHER:
        return ""
    # A hint prefers the higher card only if it is winning the trick, with a player still to come.
    return voice.say(_("It is higher than {card}, and so is harder to beat."), card=worse)


def _doing(voice: Voice, move: Move) -> str:
    """Name a move as the subject of a sentence."""
    match move:
        case Play(card=card):
            # Translators: Playing this card to a trick, as in "... was a mistake".
            return voice.say(_("choosing {card}"), card=card)
        case GiveBack(card=card):
            return voice.say(_("giving back {card}"), card=card)
        case NameTrump(suit=suit):
            return voice.say(_("choosing {suit} as trump"), suit=suit)
        case DeclineTrump():
            return voice.say(_("declining to name trump"))
        case Pull(debtor=debtor):
            return voice.of(debtor, _("pulling from you"), _("pulling from {name}"))
        case Waive():
            return voice.say(_("waiving the pulls"))
        case Settle(in_tricks=in_tricks):
            return voice.say(_("paying in tricks") if in_tricks else _("paying in cards"))
        case _:
            assert_never(move)
