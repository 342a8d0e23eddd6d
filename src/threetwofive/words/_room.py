"""Sentences about a hosted table: its notices, proposals, requests and refusals."""

from .._model.notices import Notice, NoticeKind, Proposal, Refusal, Request
from ._catalogues import _
from ._standings import claiming
from ._terms import TERMS
from ._voice import Voice, paragraph

LABELS = {
    Request.CLAIM: TERMS["claim"],
    Request.UNDO: TERMS["undo"],
    Request.STOP: TERMS["stop"],
    Request.EXTEND: TERMS["extend"],
    Request.AGREE: TERMS["agree"],
    Request.REFUSE: TERMS["refuse"],
    Request.LEAVE: TERMS["resign"],
    Request.RETURN: TERMS["return"],
}
REFUSALS = {
    Refusal.STALE: _("That was meant for another moment of the game. Look at the table again."),
    Refusal.NOT_YOUR_SEAT: _("You are not playing that seat."),
    Refusal.CANNOT_CLAIM: TERMS["cannot_claim"],
    Refusal.CANNOT_UNDO: _(
        "You have no move to take back. A move is final once new cards have been seen, "
        "or the round has ended."
    ),
    Refusal.NO_PROPOSAL: _("There is no proposal to answer."),
    Refusal.PROPOSAL_OPEN: _("Another proposal is still waiting for an answer."),
}
_PROPOSED: dict[Request | None, str] = {
    # Translators: These three are the {do} of "{name} proposes to {do}."
    Request.UNDO: _("take back a move"),
    Request.STOP: _("end the game now"),
    Request.EXTEND: _("play one more round"),
}
# What the notice's own seat is told, and what everyone else is told.
_NOTICES = {
    NoticeKind.TIMED_OUT: (
        _("You ran out of time, so a bot makes this move."),
        _("{name} ran out of time, so a bot makes this move."),
    ),
    NoticeKind.AWAY: (
        _("You are away. A bot moves for you until you come back."),
        _("{name} is away. A bot moves for them until they come back."),
    ),
    NoticeKind.RETURNED: (_("You are back."), _("{name} is back.")),
    NoticeKind.STAND_IN: (
        _("A bot plays your cards from now on."),
        _("A bot plays {name}'s cards from now on."),
    ),
    NoticeKind.PROPOSED: (_("You propose to {do}."), _("{name} proposes to {do}.")),
    NoticeKind.AGREED: (_("You agree to {do}."), _("{name} agrees to {do}.")),
    # These also suit a proposer who withdraws.
    NoticeKind.REFUSED: (
        _("You cancel the proposal to {do}."),
        _("{name} cancels the proposal to {do}."),
    ),
    NoticeKind.LAPSED: (
        _("Your proposal to {do} no longer stands."),
        _("{name}'s proposal to {do} no longer stands."),
    ),
    NoticeKind.UNDONE: (
        _("Your last move is taken back, and so is every move after it."),
        _("{name}'s last move is taken back, and so is every move after it."),
    ),
}
_ASKS_TO_UNDO = (
    _("You propose to take back your last move."),
    _("{name} proposes to take back their last move."),
)


def announced(voice: Voice, notice: Notice) -> str:
    """Say what happened at the table."""
    if notice.kind is NoticeKind.CLAIMED:
        return claiming(voice, notice.seat)
    asks_to_undo = notice.kind is NoticeKind.PROPOSED and notice.request is Request.UNDO
    forms = _ASKS_TO_UNDO if asks_to_undo else _NOTICES[notice.kind]
    do = voice.say(_PROPOSED[notice.request]) if notice.request in _PROPOSED else ""
    # A notice is about the person, even if a bot has taken their seat since.
    return voice.without_stand_in().of(notice.seat, *forms, do=do)


def pending(voice: Voice, proposal: Proposal) -> str:
    """Say what has been proposed, and who has yet to answer."""
    made = announced(voice, Notice(NoticeKind.PROPOSED, proposal.seat, proposal.request))
    if voice.you in proposal.waiting_for:
        return paragraph(made, voice.say(_("Do you agree?")))
    names = voice.all_of(map(voice.name, proposal.waiting_for))
    return paragraph(made, voice.say(_("Waiting for {names}."), names=names) if names else "")
