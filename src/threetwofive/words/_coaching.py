"""A coach's advice, and remarks on moves that were made."""

from .._advice import Advice, Idea, Remark
from .._model.actions import Move, NameTrump, Play
from ._catalogues import _, _n
from ._moves import label
from ._voice import Voice, paragraph

# Every legal move has an idea, so these describe a move and never praise it.
IDEAS = {
    Idea.ONLY_MOVE: _("It is the only move allowed."),
    Idea.LONGEST_SUIT: _("No other suit gives this hand more trumps."),
    Idea.STRONG_SUIT: _("The suit is not the longest, but it has high cards."),
    Idea.NO_LONG_SUIT: _("No suit in this hand has more than two cards."),
    Idea.KEEP_POINTS: _("It gives no points away."),
    Idea.KEEP_HAND: _("It keeps the hand as it is."),
    Idea.PULL_FROM_LEADER: _("It takes a card from the player who names trump."),
    Idea.BLIND_PULL: _("The cards are face down, so one is as good as another."),
    Idea.RETURN_DRAWN: _("It returns the card just pulled, and leaves the hand as it was."),
    Idea.EQUAL_CARDS: _("All the cards that may be played here are equally strong."),
    Idea.DRAW_TRUMPS: _("No opponent has a higher trump, and it draws their trumps out."),
    Idea.FORCE_OUT_TRUMPS: _("It spends one trump to drive out higher ones, and keeps another."),
    Idea.FORCE_RUFF: _("An opponent has none of this suit, and must spend a trump to win."),
    Idea.CASH_WINNER: _("No opponent has a higher card of this suit."),
    Idea.RUFF: _("The hand has none of the suit led, so a trump can take the trick."),
    Idea.OVERRUFF: _("It beats the trump on the table with a higher one."),
    Idea.WIN_CHEAPLY: _("It is the lowest card that is sure to win the trick."),
    Idea.PLAY_TOP_CARD: _("It beats the lead, and no opponent has a higher card of this suit."),
    Idea.FORCE_HIGH_CARD: _("It beats the lead, so the last player needs a better card to win."),
    Idea.DUCK: _("It lets this trick go, and saves a higher card for later."),
    Idea.SAVE_TRUMPS: _("It throws a low card away, and saves the trumps for later."),
    Idea.MAKE_VOID: _("It is the hand's last card of this suit, which can then be trumped."),
    Idea.SET_UP_WINNER: _("It may drive out a higher card, so that another of this suit can win."),
    Idea.LEAD_LONG_SUIT: _("It leads from the hand's longest suit outside trumps."),
    Idea.LEAD_LOW: _("It gives up the lead with a low card."),
    Idea.SHORTEN_SUIT: _("It shortens a short suit, which can then be trumped sooner."),
    Idea.KEEP_HIGH_CARDS: _("It gives up a low card, and keeps better ones."),
    Idea.OTHER: _("No simple rule decides this move."),
}


def advised(voice: Voice, advice: Advice) -> str:
    """Say a move, its idea and its worth."""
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
    """Judge a move by what its player knew, and blame nobody for noise or for bad luck."""
    played, best = (_named(voice, advice.move) for advice in (remark.played, remark.best))
    if remark.is_mistake:
        mistake = _("Choosing {played} was a mistake: {best} was worth about {points} points more.")
        verdict = voice.say(mistake, played=played, best=best, points=remark.cost)
        idea = remark.best.idea
        if idea is Idea.OTHER:
            return verdict
        return paragraph(verdict, voice.say(_("Why {best}?"), best=best), voice.say(IDEAS[idea]))
    if played == best:
        verdict = voice.say(_("Choosing {played} was right: nothing looked better."), played=played)
    else:
        close = _("Choosing {played} was fine: it was too close to {best} to tell them apart.")
        verdict = voice.say(close, played=played, best=best)
    if not remark.hindsight:
        return verdict
    luck = _n(
        "With all hands open, another card was sure of {count} more trick, but that is hindsight.",
        "With all hands open, another card was sure of {count} more tricks, but that is hindsight.",
    )
    return paragraph(verdict, voice.say(luck, count=remark.hindsight))


def _named(voice: Voice, move: Move) -> str:
    return voice.card(move.card) if isinstance(move, Play) else voice.quoted(label(voice, move))
