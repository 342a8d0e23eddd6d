"""What the Telegram bot says, and the buttons under it. Every sentence is the narrator's."""

import re
from collections.abc import Iterator
from dataclasses import replace

from telegram import Bot
from telegram import InlineKeyboardButton as Button

import threetwofive as ttf
from threetwofive import Move, Seat, analysis, events, hosting
from threetwofive.hosting import Notice, NoticeKind, Request, Table
from threetwofive.words import LANGUAGES, Narrator, Term

from .telegram_store import Post, Room

TURN_SECONDS = 120
OPENERS = {f"/new_{one}": Narrator(language=one).term("open_table") for one in LANGUAGES}
# These are only in the menu of commands, so that no slip of a finger halts a game.
IN_MENU = Request.STOP, Request.LEAVE, Request.PAUSE


def plain(name: str) -> str:
    """Shorten a name, and drop the signs that Telegram would turn into a link or a command."""
    return " ".join(re.sub(r"[/@#$.:](?=\S)", " ", name).split())[:32]


def clock(seconds: float) -> str:
    """Write a length of time, such as 1:30."""
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def button(room: Room, label: str, what: Move | Request | str) -> Button:
    """Return a button that says which room, and which moment of it, it was made for."""
    stamp = room.table.stamp if room.table else "-"
    word = what.value if isinstance(what, Request) else what
    return Button(label, callback_data=f"{room.id} {stamp} {word}")


def private(room: Room, seat: Seat, *lines: str, offer: Move | Request | None = None) -> Post:
    """Return lines for one player, under the group's title, since they may play in several."""
    narrator = room.narrator(seat)
    buttons = [[button(room, narrator.label(offer, room.update(seat)), offer)]] if offer else []
    chat = room.users[[*Seat].index(seat)]
    # A message may take its direction from its first letter, which would be the title's.
    mark = "\N{RIGHT-TO-LEFT MARK}" if narrator.direction == "rtl" else ""
    return Post(chat, [f"{mark}[{room.title}]", *lines] if room.title else lines, buttons)


def menu(language: str) -> list[tuple[str, str]]:
    """Return each command with its description."""
    term = Narrator(language=language).term
    terms: dict[str, Term] = {"cards": "hand", "score": "scores", "help": "how_to_play"}
    terms |= {one: one for one in ("hint", "review", "undo", "pause", "stop", "resign")}
    openers = [(name[1:], text) for name, text in OPENERS.items()]
    return [*openers, *((name, term(key)) for name, key in terms.items())]


def welcome(here: Room, bot: Bot) -> Post:
    """Tell someone who has no game how to open one. A group may not pass on a bare command."""
    term = here.narrator(None).term
    if here.chat < 0:
        lines = [f"{name}{bot.name} {text}" for name, text in OPENERS.items()]
    else:
        lines = [term("no_game"), *(f"{name} {text}" for name, text in OPENERS.items())]
        lines += ["", term("open_in_group"), f"/new{bot.name}"]
    to_rules = Button(term("how_to_play"), url=f"{bot.link}?start=how_to_play")
    return Post(here.chat, lines, [[to_rules]], here.topic)


def rules(here: Room, house_rules: ttf.Rules) -> Post:
    """Explain the game to someone who has none."""
    return Post(here.chat, ["\n\n".join(here.narrator(None).rules(house_rules))])


def joined(room: Room) -> list[str]:
    """List the people who are waiting for the game to start."""
    narrator = room.narrator(None)
    names = map(narrator.name, room.seats.values())
    return [f"{narrator.term('joined')}:", *(f"• {name}" for name in names)]


def invitation(room: Room, bot: Bot) -> Post:
    """Invite the group. A bot cannot write first, so the button opens the private chat."""
    term = room.narrator(None).term
    join = Button(term("join"), url=f"{bot.link}?start={room.id}")
    opening = [term("how_to_join"), f"{term('turn_clock')}: {clock(TURN_SECONDS)}"]
    return Post(room.chat, joined(room) if room.names else opening, [[join]], room.topic)


def lobby(room: Room, seat: Seat) -> Post:
    """Offer someone who has joined to start at once with bots, or to back out."""
    term = room.narrator(None).term
    start = term("start_with_bots")
    rows = [[button(room, f"{start} · {term(one)}", one)] for one in ("easy", "medium", "hard")]
    leave = button(room, term("resign"), Request.LEAVE)
    rows.append([leave, button(room, term("cancel_table"), Request.STOP)])
    post = private(room, seat, *joined(room), term("waiting_for_players"))
    return replace(post, buttons=[*rows, [button(room, term("how_to_play"), "how_to_play")]])


def closing(room: Room, why: Term) -> Iterator[Post]:
    """Tell everyone why a lobby or a game has been closed."""
    line = room.narrator(None).term(why)
    if room.chat < 0:
        yield Post(room.chat, [line], topic=room.topic)
    for seat in room.seats.values():
        if not (room.table and seat in room.table.state.resigned):
            yield private(room, seat, line)


def news(room: Room) -> Iterator[Post]:
    """Tell each chat what it has missed, unless all of that can wait."""
    for chat, seat in ({room.chat: None} | room.seats).items() if room.table else ():
        update, narrator = room.update(seat), room.narrator(seat)
        items = [one for one in update.news if not (seat and hurries_another(one, seat))]
        is_asked = update.view.is_my_turn and seat not in update.away
        if not items or (all(can_wait(one, seat) for one in items) and not is_asked):
            continue
        room.told[str(seat)] = update.version
        # The last prompt names the winner, and says more than the event does.
        lines = [narrator.event(one) for one in items if not isinstance(one, events.GameEnded)]
        if seat is None:
            has_ended = any(isinstance(one, events.GameEnded) for one in items)
            last = narrator.prompt(update.view) if has_ended else narrator.waiting(update)
            yield Post(chat, [*lines, *filter(None, [last])], topic=room.topic)
        elif update.view.seat:
            has_new_cards = any(isinstance(one, events.Dealt | events.GaveBack) for one in items)
            yield screen(room, seat, lines, with_hand=has_new_cards)
        elif any(isinstance(one, events.Resigned) and one.seat is seat for one in items):
            yield private(room, seat, narrator.term("you_left"))


def can_wait(item: object, seat: Seat | None) -> bool:
    """Say whether a piece of news is only someone else's card, or their arrival."""
    if isinstance(item, Notice):
        return item.kind is NoticeKind.READY and seat not in (None, item.seat)
    return isinstance(item, events.Played) and item.seat is not seat


def hurries_another(item: object, seat: Seat) -> bool:
    """Say whether a piece of news hurries someone else, which need not ring this seat's phone."""
    return isinstance(item, Notice) and item.kind is NoticeKind.HURRY and item.seat is not seat


def hand(narrator: Narrator, view: ttf.View) -> str:
    """Show a player their cards."""
    return f"{narrator.term('hand')}: {' '.join(map(narrator.card, view.sorted_hand))}"


def screen(room: Room, seat: Seat, told: list[str], *, with_hand: bool) -> Post:
    """Follow some news with where the game stands, and a button for all that the player may do."""
    narrator, update = room.narrator(seat), room.update(seat)
    view, lines = update.view, [*told, ""] if told else []
    if view.hand and (with_hand or view.is_my_turn):
        lines += [narrator.moment(view), narrator.standing(view, seat), hand(narrator, view)]
        if played := " ".join(narrator.card(play.card) for play in view.current_trick):
            lines.append(f"{narrator.term('current_trick')}: {played}")
    lines.append(narrator.prompt(view, brief=not (view.is_my_turn or view.is_over)))
    # The ten pulls from one fan share a label, and so a button.
    moves = {narrator.label(move): move for move in ttf.legal_moves(view)}
    for label, move in moves.items():
        if not isinstance(move, ttf.NameTrump) and (effect := narrator.effect(move, view)):
            lines.append(f"{label}: {effect}")
    if update.awaited:
        lines.append(narrator.waiting(update))
    if update.proposal:
        question = narrator.proposal(update.proposal)  # It begins with the news of the proposal.
        lines = [*(line for line in lines if not (line and question.startswith(line))), question]
    others = [
        button(room, narrator.label(one, update), one)
        for one in update.requests
        if one not in IN_MENU
    ]
    extras: list[Term] = ["review", "rematch"] if view.is_over else ["hint"] * (len(moves) > 1)
    others += [button(room, narrator.term(one), one) for one in extras]
    choices = [button(room, label, move) for label, move in moves.items()]
    return replace(private(room, seat, *lines), buttons=[*in_pairs(choices), *in_pairs(others)])


def in_pairs(buttons: list[Button]) -> list[list[Button]]:
    """Lay buttons out two to a row, so that their labels fit a phone."""
    return [buttons[start : start + 2] for start in range(0, len(buttons), 2)]


def confirmation(room: Room, seat: Seat, what: Move | Request, *, with_hand: bool) -> Post:
    """Offer a button for a move or a request. The hand tells one of two games from the other."""
    narrator, update = room.narrator(seat), room.update(seat)
    lines = [narrator.moment(update.view), hand(narrator, update.view)] if with_hand else []
    if isinstance(what, Request):
        lines.append(narrator.effect(what, update))
    return private(room, seat, *filter(None, lines), narrator.term("confirm"), offer=what)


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
    narrator, lines = room.narrator(seat), []
    numbers = range(1, len(table.state.results) + 1)[-3:]
    for remark in (one for n in numbers for one in hosting.review(table, seat, round_number=n)):
        if remark.is_mistake:
            lines += [narrator.moment(remark.view), narrator.remark(remark)]
    nothing = narrator.term("no_mistakes" if numbers else "no_review_yet")
    return private(room, seat, *lines or [nothing])
