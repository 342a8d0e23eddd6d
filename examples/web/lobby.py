"""Describes the lobby's form, and makes new tables."""

import time
from enum import Enum
from typing import Annotated, Any

import attrs
from pydantic import BaseModel, Field, JsonValue, StrictBool, ValidationError

from threetwofive import ParseError, Rules, Seat, hosting, wire
from threetwofive.bots import Level
from threetwofive.words import Narrator

from .languages import PHRASES
from .names import MOST_LETTERS, name_fault, tidied

# A game with a target defaults to the greatest number of rounds that the library allows.
MOST_ROUNDS = Rules(target=1).rounds


class SeatForm(BaseModel, extra="forbid"):
    """One seat, as the lobby sends it."""

    name: str
    bot: Level | None = None


class TableForm(BaseModel, extra="forbid"):
    """A new table, as the lobby sends it. The library checks the rules."""

    players: Annotated[dict[Seat, SeatForm], Field(min_length=len(Seat))]
    rules: dict[str, JsonValue] = {}
    hints: StrictBool = False
    turn_seconds: Annotated[float, Field(strict=True, ge=1, le=86_400)] | None = 120


def house_rules(rules: Rules, narrator: Narrator) -> list[dict[str, object]]:
    """Describe every field of `Rules`, so that a new house rule needs no change here."""
    described = []
    for name, value in attrs.asdict(rules).items():
        option = {"name": name, "label": narrator.option(name), "value": value}
        if issubclass(kind := type(value), Enum):
            members: list[Any] = list(kind)
            choices = {member.value: narrator.choice(member) for member in members}
            option |= {"value": value.value, "choices": choices}
        described.append(option)
    return described


def read_table(body: bytes, language: str) -> tuple[hosting.Table, bool]:
    """Return the table that a form asks for and whether it has hints, or raise `ParseError`.

    Mistakes that a person can make in the form are explained in `language`.
    """
    try:
        form = TableForm.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        raise ParseError(f"{first['msg']}.", first["loc"]) from None
    players, rules = _players(form, PHRASES[language]), _rules(form, PHRASES[language])
    table = hosting.start(rules, players, now=time.time(), turn_seconds=form.turn_seconds)
    return table, form.hints


def _players(form: TableForm, phrases: dict[str, str]) -> dict[Seat, hosting.Player]:
    if all(player.bot for player in form.players.values()):
        raise ParseError(phrases["needs_person"], ["players"])
    players: dict[Seat, hosting.Player] = {}
    for seat in Seat:
        name, bot = tidied(form.players[seat].name), form.players[seat].bot
        if fault := name_fault(name, taken=(player.name for player in players.values())):
            problem = phrases[fault].format(most=MOST_LETTERS)
            raise ParseError(problem, ["players", seat.value, "name"])
        players[seat] = hosting.Player(name, bot=bot)
    return players


def _rules(form: TableForm, phrases: dict[str, str]) -> Rules:
    try:
        return wire.rules_from_json(form.rules)
    except ParseError as error:
        plain = phrases.get(f"bad_{error.path[0]}") if error.path else None
        problem = plain.format(most=MOST_ROUNDS) if plain else error.problem
        raise ParseError(problem, ["rules", *error.path]) from None
