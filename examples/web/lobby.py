"""Describes the lobby's form, and validates its request for a new table."""

from enum import Enum
from typing import Annotated, Any

import attrs
from pydantic import BaseModel, Field, JsonValue, StrictBool, ValidationError

import threetwofive as ttf
from threetwofive import ParseError, Rules, Seat, State, wire
from threetwofive.words import Narrator

from .languages import PHRASES
from .players import BOTS, MOST_LETTERS, Player, name_fault, tidied

# A game with a target defaults to the greatest number of rounds that the library allows.
MOST_ROUNDS = Rules(target=1).rounds


class SeatForm(BaseModel, extra="forbid"):
    """One seat, as the lobby sends it."""

    name: str
    bot: str | None = None


class TableForm(BaseModel, extra="forbid"):
    """A new table, as the lobby sends it. The library checks the rules."""

    players: Annotated[dict[Seat, SeatForm], Field(min_length=len(Seat))]
    rules: dict[str, JsonValue] = {}
    hints: StrictBool = False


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


def fresh_game(rules: Rules) -> State:
    """Return a game whose first dealer is drawn by lot."""
    return ttf.new_game(rules, dealer=ttf.draw_for_dealer().dealer)


def read_table(body: bytes, language: str) -> tuple[dict[Seat, Player], Rules, bool]:
    """Return the players, the rules and whether hints are allowed, or raise `ParseError`.

    Mistakes that a person can make in the form are explained in `language`.
    """
    try:
        form = TableForm.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        raise ParseError(f"{first['msg']}.", first["loc"]) from None
    return _players(form, PHRASES[language]), _rules(form, PHRASES[language]), form.hints


def _players(form: TableForm, phrases: dict[str, str]) -> dict[Seat, Player]:
    if all(player.bot for player in form.players.values()):
        raise ParseError(phrases["needs_person"], ["players"])
    players: dict[Seat, Player] = {}
    for seat in Seat:
        name, bot = tidied(form.players[seat].name), form.players[seat].bot
        if fault := name_fault(name, taken=(player.name for player in players.values())):
            problem = phrases[fault].format(most=MOST_LETTERS)
            raise ParseError(problem, ["players", seat.value, "name"])
        if bot not in {None, *BOTS}:
            raise ParseError(f"expected one of {', '.join(BOTS)}.", ["players", seat.value, "bot"])
        players[seat] = Player(name, bot)
    return players


def _rules(form: TableForm, phrases: dict[str, str]) -> Rules:
    try:
        return wire.rules_from_json(form.rules)
    except ParseError as error:
        plain = phrases.get(f"bad_{error.path[0]}") if error.path else None
        problem = plain.format(most=MOST_ROUNDS) if plain else error.problem
        raise ParseError(problem, ["rules", *error.path]) from None
