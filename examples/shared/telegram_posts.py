"""What the Telegram bot says, and the buttons under it. Every sentence is the narrator's."""

import re
from collections.abc import Iterator
from dataclasses import replace

from telegram import InlineKeyboardButton as Button

import threetwofive as ttf
from threetwofive import Move, Seat, analysis, events, hosting
from threetwofive.hosting import Request, Table
from threetwofive.words import LANGUAGES, Narrator

from .telegram_store import Post, Room

TURN_MINUTES = 2
OPENERS = {f"new_{one}": Narrator(language=one).term("open_table") for one in LANGUAGES}
# These are only in the menu of commands, so that no slip of a finger ends a game.
FINAL = Request.STOP, Request.LEAVE


def plain(name: str) -> str:
    """Shorten a name, and drop the signs that Telegram would turn into a link or a command."""
    return " ".join(re.sub("[/@#$.:]", " ", name).split())[:32]


def button(room: Room, label: str, what: Move | Request | str) -> Button:
    """Return a button that says which room, and which moment of it, it was made for."""
    stamp = room.table.stamp if room.table else "-"
    word = what.value if isinstance(what, Request) else what
    return Button(label, callback_data=f"{room.id} {stamp} {word}")


def private(room: Room, seat: Seat, *lines: str, offer: Move | Request | None = None) -> Post:
    """Return lines for one player, under the group's title, since they may play in several."""
    buttons = []
    if offer and room.table:
        buttons = [[button(room, room.narrator(seat).label(offer, room.table.view(seat)), offer)]]
    chat = room.users[[*Seat].index(seat)]
    # A message may take its direction from its first letter, which would be the title's.
    mark = "\N{RIGHT-TO-LEFT MARK}" if room.narrator(seat).direction == "rtl" else ""
    return Post(chat, [f"{mark}[{room.title}]", *lines] if room.title else lines, buttons)


def menu(language: str) -> list[tuple[str, str]]:
    """Return each command with its description."""
    term = Narrator(language=language).term
    commands = {"cards": term("hand"), "score": term("scores"), "help": term("how_to_play")}
    commands |= {one: term(one) for one in ("hint", "review", "undo", "stop", "resign")}
    return [*OPENERS.items(), *commands.items()]


def welcome(chat: int, narrator: Narrator, rules: ttf.Rules, text: str) -> Post:
    """Answer someone who has no game."""
    if narrator.command(text) == "how_to_play":
        return Post(chat, ["\n\n".join(narrator.rules(rules))])
    return Post(chat, [narrator.term("no_game"), *(f"/{one} {OPENERS[one]}" for one in OPENERS)])


def joined(room: Room) -> list[str]:
    """List the people who are waiting for the game to start."""
    return [f"{room.narrator(None).term('joined')}:", *(f"• {name}" for name in room.names)]


def invitation(room: Room, bot_link: str) -> Post:
    """Invite the group. A bot cannot write first, so the button opens the private chat."""
    term = room.narrator(None).term
    join = Button(term("join"), url=f"{bot_link}?start={room.id}")
    opening = [term("how_to_join"), f"{term('turn_clock')}: {TURN_MINUTES}:00"]
    return Post(room.chat, joined(room) if room.names else opening, [[join]])


def lobby(room: Room, seat: Seat) -> Post:
    """Offer someone who has joined to start at once, with bots."""
    term = room.narrator(None).term
    start = term("start_with_bots")
    rows = [[button(room, f"{start} · {term(one)}", one)] for one in ("easy", "medium", "hard")]
    post = private(room, seat, *joined(room), term("waiting_for_players"))
    return replace(post, buttons=[*rows, [button(room, term("how_to_play"), "how_to_play")]])


def news(room: Room, table: Table, sender: Seat | None) -> Iterator[Post]:
    """Tell each chat what it has missed. Cards played can wait until their trick is complete."""
    for chat, seat in ({room.chat: None} | room.seats).items():
        items = table.news(seat, since=room.told.get(str(seat), 0))
        can_wait = all(isinstance(item, events.Played) for item in items)
        if seat is None or seat is not sender:
            is_asked = bool(items) and seat is table.state.turn and seat in table.present
            if seat in table.state.resigned or (can_wait and not is_asked):
                continue
        room.told[str(seat)], narrator = table.version, room.narrator(seat)
        # The last prompt names the winner, and says more than the event does.
        lines = [narrator.event(one) for one in items if not isinstance(one, events.GameEnded)]
        if seat:
            has_new_cards = any(isinstance(one, events.Dealt | events.GaveBack) for one in items)
            yield screen(room, table, seat, lines, with_hand=has_new_cards)
        elif any(isinstance(one, events.GameEnded) for one in items):
            yield Post(chat, [*lines, narrator.prompt(table.view(None))])
        else:
            yield Post(chat, lines)


def screen(room: Room, table: Table, seat: Seat, told: list[str], *, with_hand: bool) -> Post:
    """Follow some news with where the game stands, and a button for all that the player may do."""
    narrator, view = room.narrator(seat), table.view(seat)
    lines = [*told, ""] if told else []
    if view.hand and (with_hand or view.is_my_turn):
        lines += [narrator.moment(view), narrator.standing(view, seat)]
        lines.append(f"{narrator.term('hand')}: {' '.join(map(narrator.card, view.hand))}")
        if played := " ".join(narrator.card(play.card) for play in view.current_trick):
            lines.append(f"{narrator.term('current_trick')}: {played}")
    lines.append(narrator.prompt(view, brief=not (view.is_my_turn or view.is_over)))
    # The ten pulls from one fan share a label, and so a button.
    moves = {narrator.label(move, view): move for move in ttf.legal_moves(view)}
    for label, move in moves.items():
        if not isinstance(move, ttf.NameTrump) and (effect := narrator.effect(move, view)):
            lines.append(f"{label}: {effect}")
    if table.proposal:
        lines.append(narrator.proposal(table.proposal))
    requests = [one for one in hosting.legal_requests(table, seat) if one not in FINAL]
    others = [button(room, narrator.label(one), one) for one in requests]
    if len(moves) > 1:
        others.append(button(room, narrator.term("hint"), "hint"))
    if view.is_over and view.seat:
        others.append(button(room, narrator.term("review"), "review"))
    choices = [button(room, label, move) for label, move in moves.items()]
    return replace(private(room, seat, *lines), buttons=[*in_pairs(choices), *in_pairs(others)])


def in_pairs(buttons: list[Button]) -> list[list[Button]]:
    """Lay buttons out two to a row, so that their labels fit a phone."""
    return [buttons[start : start + 2] for start in range(0, len(buttons), 2)]


def confirmation(room: Room, after: Table, seat: Seat, what: Move | Request) -> Post:
    """Offer a button for a move or a request, which would lead to the table `after`."""
    term = room.narrator(seat).term
    warning = term("leave_ends_game" if after.state.is_over else "leave_to_bot")
    lines = [warning, term("confirm")] if what is Request.LEAVE else [term("confirm")]
    return private(room, seat, *lines, offer=what)


def scores(room: Room, table: Table, seat: Seat) -> Post:
    """Say how each player stands."""
    narrator, view = room.narrator(seat), table.view(seat)
    lines = (f"{narrator.name(one)}: {narrator.standing(view, one)}" for one in Seat)
    return private(room, seat, narrator.heading(view), *lines)


def hint(room: Room, table: Table, seat: Seat) -> Post:
    """Explain the best move, and offer it. This is slow."""
    narrator, view = room.narrator(seat), table.view(seat)
    if not view.is_my_turn:
        return private(room, seat, narrator.prompt(view))
    best, *_ = analysis.advise(view)
    return private(room, seat, narrator.advice(best), offer=best.move)


def review(room: Room, table: Table, seat: Seat) -> Post:
    """List a player's mistakes in the last three finished rounds. This is slow."""
    narrator, state, lines = room.narrator(seat), table.state, []
    ends = [one.revision for one in table.news(None) if isinstance(one, events.RoundEnded)]
    for remark in analysis.review(state, seat, since=max(ends[:-3], default=0)):
        if remark.is_mistake:
            then = ttf.view_for(ttf.rewind(state, remark.revision), seat)
            lines += [narrator.moment(then), narrator.remark(remark)]
    nothing = narrator.term("no_mistakes" if ends else "no_review_yet")
    return private(room, seat, *lines or [nothing])
