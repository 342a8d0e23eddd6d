"""The lobby's request for a new table, read into players and a game."""

from typing import Annotated

from pydantic import BaseModel, Field, JsonValue, ValidationError

import threetwofive as ttf
from threetwofive import ParseError, Seat, State, wire

from .store import Player
from .table import BOTS


class SeatForm(BaseModel, extra="forbid", str_strip_whitespace=True):
    """One seat, as the lobby sends it."""

    name: Annotated[str, Field(min_length=1, max_length=24)]
    bot: str | None = None


class TableForm(BaseModel, extra="forbid"):
    """A new table, as the lobby sends it. The library checks the rules."""

    players: Annotated[dict[Seat, SeatForm], Field(min_length=len(Seat))]
    rules: dict[str, JsonValue] = {}


def read_table(body: bytes) -> tuple[dict[Seat, Player], State]:
    """Return the players and the game that `body` asks for, or raise `ParseError`."""
    try:
        form = TableForm.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        raise ParseError(f"{first['msg']}.", first["loc"]) from None
    for seat, player in form.players.items():
        if player.bot not in {None, *BOTS}:
            raise ParseError(f"expected one of {', '.join(BOTS)}.", ["players", seat.value, "bot"])
    if all(player.bot for player in form.players.values()):
        raise ParseError("At least one seat needs a person.")
    players = {seat: Player(player.name, player.bot) for seat, player in form.players.items()}
    try:
        rules = wire.rules_from_json(form.rules)
    except ParseError as error:
        raise ParseError(error.problem, ["rules", *error.path]) from None
    return players, ttf.new_game(rules, dealer=ttf.draw_for_dealer().dealer)
