"""Sentences about a hosted table: its notices, proposals, requests and refusals."""

from .._model.notices import Notice, NoticeKind
from .._model.requests import NEEDS_CONSENT, Proposal, Refusal, Request
from .._model.seats import SEATS
from .._model.updates import Update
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
    Request.PAUSE: TERMS["pause"],
    Request.ROLL_CALL: TERMS["roll_call"],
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
    Refusal.SOMEONE_AWAY: _("You cannot decide that alone. Wait until another player is back."),
    Refusal.TOO_OFTEN: _("You have already asked three times since the last move."),
    Refusal.NOT_OFFERED: _("That is not possible at this table now."),
    Refusal.CLOSED: TERMS["closed"],
}
_PROPOSED: dict[Request | None, str] = {
    # Translators: These four are the {do} of "{name} proposes to {do}."
    Request.UNDO: _("take back a move"),
    Request.STOP: _("end the game now"),
    Request.EXTEND: _("play one more round"),
    Request.PAUSE: _("pause the game"),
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
    NoticeKind.REFUSED: (
        _("You say no to the proposal to {do}."),
        _("{name} says no to the proposal to {do}."),
    ),
    NoticeKind.WITHDRAWN: (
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
    NoticeKind.READY: (_("You are here."), _("{name} is here.")),
    NoticeKind.HURRY: (
        _("Your time is nearly up. After that, a bot may play for you."),
        _("{name}'s time is nearly up."),
    ),
    NoticeKind.PAUSED: (
        _("The game is paused, as you asked. The clock waits until everyone is here again."),
        _("The game is paused, as {name} asked. The clock waits until everyone is here again."),
    ),
    NoticeKind.CALLED_ROLL: (
        _("You call the roll. A bot may play for anyone who does not answer in time."),
        _("{name} calls the roll. A bot may play for anyone who does not answer in time."),
    ),
    NoticeKind.SEATED: (_("You take a seat at the table."), _("{name} takes a seat at the table.")),
}
_SPECIAL_NOTICES: dict[tuple[NoticeKind, Request | None], tuple[str, str]] = {
    (NoticeKind.PROPOSED, Request.UNDO): (
        _("You propose to take back your last move."),
        _("{name} proposes to take back their last move."),
    ),
    (NoticeKind.LAPSED, Request.ROLL_CALL): (
        _("Your roll call is over, and nobody loses their place."),
        _("{name}'s roll call is over, and nobody loses their place."),
    ),
}
_EFFECTS = {
    Request.CLAIM: _("You take all the remaining tricks, and the round ends."),
    Request.UNDO: _("The game goes back to before your last move."),
    Request.STOP: _("The game ends at once. A round that is under way is not scored."),
    Request.EXTEND: _("Another round is played, and it counts towards the result."),
    Request.REFUSE: _("The proposal is dropped."),
    Request.RETURN: _("The others are told that you are here, and you play your own cards."),
    Request.PAUSE: _("The clock stops until everyone is here again, or someone calls the roll."),
    Request.ROLL_CALL: _(
        "The others get a last chance to say that they are here. "
        "A bot may then play for anyone who has not."
    ),
}


def announced(voice: Voice, notice: Notice) -> str:
    """Say what happened at the table."""
    if notice.kind is NoticeKind.CLAIMED:
        return claiming(voice, notice.seat)
    forms = _SPECIAL_NOTICES.get((notice.kind, notice.request)) or _NOTICES[notice.kind]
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


def waiting(voice: Voice, update: Update) -> str:
    """Say whom the table is waiting for, and whether a roll call is running."""
    names = voice.all_of(voice.name(seat) for seat in update.awaited if seat is not voice.you)
    yours = _("The table is waiting for you to say that you are here.")
    theirs = _("Waiting for {names} to say that they are here.")
    roll_call = _("The roll has been called, so a bot may play for anyone who does not answer.")
    return paragraph(
        voice.say(yours) if voice.you in update.awaited else "",
        voice.say(theirs, names=names) if names else "",
        voice.say(roll_call) if update.awaited and update.seconds_left is not None else "",
    )


def label(voice: Voice, request: Request, update: Update | None) -> str:
    """Return the text of a request's button. A proposer's own refusal is a withdrawal."""
    is_own = update and update.proposal and update.proposal.seat is update.view.seat
    return voice.say(TERMS["withdraw"] if is_own and request is Request.REFUSE else LABELS[request])


def effect(voice: Voice, request: Request, update: Update) -> str:
    """Say what a request would do, if the seat whose update this is sent it."""
    seat, proposal = update.view.seat, update.proposal
    people = [one for one in SEATS if not (update.players[one].bot or one in update.view.resigned)]
    others = [one for one in people if one is not seat]
    if request is Request.LEAVE:
        # The last person whom a stop waits for completes it by leaving, unless someone is away.
        awaits_only_me = proposal and proposal.request is Request.STOP and not update.away
        stops = awaits_only_me and proposal and proposal.waiting_for == (seat,)
        ends_game = stops or update.view.resigned or not others
        return voice.say(TERMS["leave_ends_game" if ends_game else "leave_to_bot"])
    if request is not Request.AGREE:
        asks = voice.say(_("The others will be asked first.")) if request in NEEDS_CONSENT else ""
        return paragraph(voice.say(_EFFECTS[request]), asks if others else "")
    if proposal is None:
        return ""
    undoes = _("The game goes back to before {name}'s last move.")
    agreed = undoes if proposal.request is Request.UNDO else _EFFECTS[proposal.request]
    is_last = set(proposal.waiting_for) <= {seat}
    once = "" if is_last else voice.say(_("This happens once everyone has agreed."))
    return paragraph(voice.say(agreed, name=proposal.seat), once)
