"""The two JSON Schemas: of a record, and of everything on the wire."""

from typing import get_args

from .._advice import Advice, Remark
from .._model.actions import Move
from .._model.cards import BY_NAME
from .._model.refusals import Reason
from .._model.rules import Rules
from .._model.view import View
from ..events import Event
from .definitions import Definitions, Schema, described, name_of
from .descriptions import summary
from .layout import FORMAT, LATER_RULES, LATER_VALUES, VERSION, Record, Request

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def record_schema() -> Schema:
    """Return the schema of a record."""
    definitions = Definitions(closed=True)
    keys = definitions.object_of(Record)["properties"]
    keys["format"] |= {"const": FORMAT}
    keys["version"] |= {"minimum": 1, "maximum": VERSION}
    meta = {"type": "object", "additionalProperties": True}
    keys["meta"] = described("Anything kept with the game, from version 2.", meta)
    later = {key: {"not": {"enum": values}} for key, values in LATER_VALUES.items()}
    earlier_rules = {"type": "object", "properties": dict.fromkeys(LATER_RULES, False) | later}
    root = definitions.object(keys, ["meta"]) | {
        "if": {"properties": {"version": {"const": 1}}},
        "then": {"properties": {"meta": False, "rules": earlier_rules}},
    }
    return _document("A threetwofive record", "A saved game, with every hand.", root, definitions)


def wire_schema() -> Schema:
    """Return the schema of everything on the wire."""
    definitions = Definitions(closed=False)
    of = definitions.of
    move, request = _incoming(definitions)
    messages = [_view(definitions), of(Event), move, request, _error(definitions)]
    messages += [definitions.full_rules(), of(Advice), of(Remark)]
    text = "What a client may ask for: any of the rules. One left out takes its default."
    definitions.define("rules", text, definitions.object_of(Rules))
    _add_derived_keys(definitions)
    text = "Anything that passes between a server and a client."
    return _document("A threetwofive message", text, {"anyOf": messages}, definitions)


def _add_derived_keys(definitions: Definitions) -> None:
    found, of = definitions.found, definitions.of
    text = "Whether the cost is too great to be sampling noise. Blame a player for nothing else."
    found["remark"]["properties"]["is_mistake"] = described(text, of(bool))
    found["remark"]["required"].append("is_mistake")
    for kind in (*get_args(Event), Advice, Remark):
        keys = found[name_of(kind)]["properties"]
        keys["text"] = described("This in words, if the server used a narrator.", of(str))


def _incoming(definitions: Definitions) -> tuple[Schema, Schema]:
    # A move may gain keys inside a view or an event. One that a client sends may have no others.
    kinds = [definitions.of(kind) for kind in get_args(Move)]
    closed = {"type": "object", "anyOf": kinds, "unevaluatedProperties": False}
    move = definitions.define("move", "A move that a client sends.", closed)
    request: Schema = definitions.object_of(Request) | {"additionalProperties": False}
    request["properties"]["move"] = move
    return move, definitions.define("request", summary(Request), request)


def _view(definitions: Definitions) -> Schema:
    of = definitions.of
    keys = definitions.object_of(View)["properties"]
    keys["rules"] = definitions.full_rules()
    keys["legal_moves"] = described(
        "What this seat may do now; empty unless it is to move.", of(tuple[Move, ...])
    )
    keys["refused"] = described(
        "The reason against each card of the mover's that cannot be played or given back.",
        _by_card(definitions, of(Reason)),
    )
    keys["words"] = described("What to show, if the server used a narrator.", _words(definitions))
    return definitions.define("view", summary(View), definitions.object(keys, ["words"]))


def _words(definitions: Definitions) -> Schema:
    text = definitions.of(str)
    button = {
        "label": described("The text for its button.", text),
        "effect": described("What follows from it, or nothing where that is plain.", text),
    }
    move = definitions.define("move_words", "A legal move in words.", definitions.object(button))
    keys = {
        "prompt": described("What is awaited, and from whom.", text),
        "moves": described("In the order of `legal_moves`.", {"type": "array", "items": move}),
        "refused": described("Why each refused card is refused.", _by_card(definitions, text)),
    }
    return definitions.define("words", "A view in the player's language.", definitions.object(keys))


def _by_card(definitions: Definitions, value: Schema) -> Schema:
    # Generators of types overlook `propertyNames`, so each card is listed.
    cards = {name: dict(value) for name in BY_NAME}
    return definitions.object(cards, cards) | {"additionalProperties": False}


def _error(definitions: Definitions) -> Schema:
    reason = {"anyOf": [definitions.of(Reason), {"const": "malformed"}]}
    path = {"type": "array", "items": {"type": ["string", "integer"]}}
    keys = {
        "reason": described("Why, as a code that stays the same between releases.", reason),
        "message": described("Why, in words.", definitions.of(str)),
        "path": described("In a malformed message, the keys and indices of the fault.", path),
    }
    text = "Why a request was refused. It is for its sender alone."
    return definitions.define("error", text, definitions.object(keys, ["path"]))


def _document(title: str, description: str, root: Schema, definitions: Definitions) -> Schema:
    head = {"$schema": _DIALECT, "title": title, "description": description}
    return head | root | {"$defs": definitions.found}
