"""The JSON Schemas of a record and of the wire.

Keys come from `layout`, types and bounds from the classes' fields, and descriptions from the
classes' docstrings.
"""

import inspect
import re
from collections.abc import Collection, Mapping
from enum import Enum
from types import NoneType
from typing import Any, Literal, TypeAlias, get_args, get_origin

import attrs

from .._model.actions import Move
from .._model.advice import Advice, Remark
from .._model.cards import BY_NAME, Card
from .._model.checks import MAX_INTEGER, Within
from .._model.debts import Debt, Exchange
from .._model.illegal_actions import Reason
from .._model.notices import Notice
from .._model.outcomes import RoundResult, Trick
from .._model.requests import Proposal, Refusal, Request
from .._model.rules import Rules
from .._model.seats import SEATS, Seat
from .._model.updates import Player, Update
from .._model.view import View
from ..events import Event
from ..phases import Phase, Playing
from .layout import (
    CAPTION_KEYS,
    FIELDS,
    FORMAT,
    TAGS,
    VERSION,
    MoveRequest,
    Record,
    StampedMove,
    StampedRequest,
    optional_keys,
)

Schema: TypeAlias = dict[str, Any]

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_FUNCTION = r"`(advance|score_round|(analysis|bots)\.\w+)`"
_UNIONS = {
    Move: ("legal_move", "A move that is offered in a view or as advice. Send it back as it is."),
    Phase: ("phase", "What the game is waiting for."),
    Event: ("event", "Something that happened. Cards hidden from this seat are left out."),
    Event | Notice: ("news_item", "An event of the game, or a notice about the table."),
}
_IF_WORDED = "What to show, if the server used a narrator."
_SCALARS = {str: "string", bool: "boolean", float: "number", NoneType: "null"}
_LENGTHS: dict[tuple[type, str], Schema] = {
    (Trick, "plays"): {"minItems": 3, "maxItems": 3},
    (Playing, "current_trick"): {"maxItems": 2},
}
_KEYS: dict[type, str] = {MoveRequest: "request", Request: "table_request"}
# A generated type takes its title as its name. JavaScript has `Event`, `Request` and `Error`.
_TITLES = {
    "event": "GameEvent",
    "request": "MoveRequest",
    "error": "ErrorReply",
    "rules": "PartialRules",
    "full_rules": "Rules",
}


class _Definitions:
    """Collects the `$defs` of a schema as types are referred to."""

    def __init__(self, *, closed: bool) -> None:
        self._closed = closed
        self.found: dict[str, Schema] = {}

    def of(self, kind: Any) -> Schema:  # noqa: ANN401 - any annotation
        """Return the schema of a type, which is a reference if the type has a name."""
        if kind in _SCALARS:
            return {"type": _SCALARS[kind]}
        if kind is int:
            return _integer(-MAX_INTEGER, MAX_INTEGER)
        if get_origin(kind) is tuple:
            item = get_args(kind)[0]
            return {"type": "array", "items": self.of(item), "uniqueItems": item in (Card, Seat)}
        if kind == Mapping[Seat, int]:
            return self.define("by_seat", "A number for each seat.", self.by_seat(self.of(int)))
        if kind == Mapping[Seat, Player]:
            return self.define("players", "A player for each seat.", self.by_seat(self.of(Player)))
        if get_origin(kind) is Literal:
            return {"enum": list(get_args(kind))}
        if members := get_args(kind):
            union = {"anyOf": [self.of(member) for member in members]}
            return self.define(*_UNIONS[kind], union) if kind in _UNIONS else union
        if (name := _name_of(kind)) in self.found:
            return _reference(name)
        if kind is Card:
            return self.define(name, "A card: its rank, then its suit.", {"enum": list(BY_NAME)})
        if issubclass(kind, Enum):
            return self.define(name, _with_members(kind), {"enum": [one.value for one in kind]})
        return self.define(name, _summary(kind), self.object_of(kind))

    def object_of(self, cls: type) -> Schema:
        """Return the full schema of a class, where `of` would return a reference to it."""
        tag = (
            {"type": _described("Which kind this is.", {"const": TAGS[cls]})} if cls in TAGS else {}
        )
        texts = _attributes(cls)
        fields = {
            field.name: _described(texts.get(field.name, ""), self._field(cls, field))
            for field in FIELDS[cls]
        }
        return self.object(tag | fields, optional_keys(cls))

    def object(self, properties: Schema, optional: Collection[str] = ()) -> Schema:
        """Return the schema of an object with these keys."""
        required = [key for key in properties if key not in optional]
        # An open object omits the keyword, since `true` would let a typo compile in TypeScript.
        others = {"additionalProperties": False} if self._closed else {}
        return {"type": "object", "properties": properties, "required": required} | others

    def by_seat(self, value: Schema) -> Schema:
        """Return the schema of an object with a value for each seat."""
        return self.object({str(seat): _described(f"For seat {seat}.", value) for seat in SEATS})

    def define(self, name: str, description: str, schema: Schema) -> Schema:
        """Keep `schema` under `name`, and return a reference to it."""
        title = _TITLES.get(name, name.title().replace("_", ""))
        self.found[name] = {"title": title, "description": description} | schema
        return _reference(name)

    def full_rules(self) -> Schema:
        """Return a reference to the rules as the library writes them, with no key left out."""
        rules = self.object(self.object_of(Rules)["properties"])
        return self.define("full_rules", "The rules of a game.", rules)

    def _field(self, cls: type, field: "attrs.Attribute[Any]") -> Schema:
        if not isinstance(field.validator, Within):
            return self.of(field.type) | _LENGTHS.get((cls, field.name), {})
        number = _integer(field.validator.low, field.validator.high)
        return number if field.type is int else {"anyOf": [number, self.of(NoneType)]}


def record_schema() -> Schema:
    """Return the schema of a record."""
    definitions = _Definitions(closed=True)
    keys = definitions.object_of(Record)["properties"]
    keys["format"] |= {"const": FORMAT}
    keys["version"] |= {"minimum": 1, "maximum": VERSION}
    meta = {"type": "object", "additionalProperties": True}
    keys["meta"] = _described("Any data saved with the game.", meta)
    root = definitions.object(keys, ["meta"])
    return _document("A threetwofive record", "A saved game, with every hand.", root, definitions)


def wire_schema() -> Schema:
    """Return the schema of everything on the wire."""
    definitions = _Definitions(closed=False)
    root = {"anyOf": _messages(definitions)}
    text = "Anything that passes between a server and a client."
    return _document("A threetwofive message", text, root, definitions)


def schema_of(kind: Any, *, from_client: bool) -> tuple[Schema, dict[str, Schema]]:  # noqa: ANN401
    """Return the schema of one type on the wire, and the `$defs` that it may refer to."""
    definitions = _Definitions(closed=False)
    _messages(definitions)
    members = get_args(kind) or [kind]
    if kind is Rules:
        root = _reference("rules" if from_client else "full_rules")
    elif from_client and all(member in get_args(Move) for member in members):
        root = _reference("move") if kind == Move else _closed_moves(definitions, members)
    else:
        root = definitions.of(kind)
    return root, definitions.found


def _messages(definitions: _Definitions) -> list[Schema]:
    """Define every kind of message, and return a reference to each."""
    of = definitions.of
    incoming = _incoming(definitions)
    messages = [_view(definitions), of(Event), *incoming, _error(definitions)]
    messages += [definitions.full_rules(), *map(of, (Advice, Remark, Notice, Proposal))]
    messages += [_update(definitions), of(Player)]
    messages += map(of, (Trick, Debt, Exchange, RoundResult, Mapping[Seat, int]))
    text = "The rules that a client asks for. A rule that is left out takes its default."
    asked_for: Schema = definitions.object_of(Rules) | {"additionalProperties": False}
    definitions.define("rules", text, asked_for)
    _add_derived_keys(definitions)
    return messages


def _add_derived_keys(definitions: _Definitions) -> None:
    found, of = definitions.found, definitions.of
    text = "Whether the cost is too large to be sampling noise. Only then was the move a mistake."
    found["remark"]["properties"]["is_mistake"] = _described(text, of(bool))
    found["remark"]["required"].append("is_mistake")
    for kind in (*get_args(Event), Advice, Remark, Notice, Proposal):
        keys = found[_name_of(kind)]["properties"]
        keys["text"] = _described("A sentence to show, if the server used a narrator.", of(str))


def _closed_moves(definitions: _Definitions, kinds: Collection[type]) -> Schema:
    # A move inside a view or an event may gain keys. A move from a client may have no unknown key.
    moves = [definitions.of(kind) for kind in kinds]
    return {"type": "object", "anyOf": moves, "unevaluatedProperties": False}


def _incoming(definitions: _Definitions) -> list[Schema]:
    closed = _closed_moves(definitions, get_args(Move))
    move = definitions.define("move", "A move that a client sends.", closed)
    messages = [move]
    for kind in MoveRequest, StampedMove, StampedRequest:
        message: Schema = definitions.object_of(kind) | {"additionalProperties": False}
        if "move" in message["properties"]:
            message["properties"]["move"] = move
        messages.append(definitions.define(_name_of(kind), _summary(kind), message))
    return messages


def _view(definitions: _Definitions) -> Schema:
    of = definitions.of
    keys = definitions.object_of(View)["properties"]
    keys["rules"] = definitions.full_rules()
    keys["legal_moves"] = _described(
        "What this seat may do now. It is empty unless it is this seat's turn.",
        of(tuple[Move, ...]),
    )
    keys["refused"] = _described(
        "For each card that this seat may not play or give back on its turn, the reason.",
        _by_card(definitions, of(Reason)),
    )
    cards = of(tuple[Card, ...])
    keys["sorted_hand"] = _described("The hand in the order to show it, trumps first.", cards)
    keys["trumps"] = _described("Every card of the deck that is a trump this round.", cards)
    keys["words"] = _described(_IF_WORDED, _words(definitions))
    view = definitions.object(keys, ["words"])
    return definitions.define("view", _summary(View), view)


def _words(definitions: _Definitions) -> Schema:
    text = definitions.of(str)
    button = {
        "label": _described("The text for its button.", text),
        "effect": _described("What the move leads to. It is empty if that is obvious.", text),
    }
    move = definitions.define("move_words", "A legal move in words.", definitions.object(button))
    keys = {
        "prompt": _described("A sentence that says who must do what next.", text),
        "moves": _described("One for each of `legal_moves`.", {"type": "array", "items": move}),
        "refused": _described("Why each refused card is refused.", _by_card(definitions, text)),
    }
    return definitions.define("words", "A view in the player's language.", definitions.object(keys))


def _update(definitions: _Definitions) -> Schema:
    keys = definitions.object_of(Update)["properties"]
    keys["words"] = _described(_IF_WORDED, _update_words(definitions))
    return definitions.define("update", _summary(Update), definitions.object(keys, ["words"]))


def _update_words(definitions: _Definitions) -> Schema:
    text, texts = definitions.of(str), definitions.of(tuple[str, ...])

    def named(name: str, description: str, /, **keys: tuple[str, Schema]) -> Schema:
        described = {key: _described(*keys[key]) for key in keys}
        return definitions.define(name, description, definitions.object(described))

    button = named(
        "request_words",
        "A request in words.",
        label=("The text for its button.", text),
        effect=("What it would do.", text),
    )
    plate = named(
        "seat_words",
        "A seat in words.",
        name=("Its player's name, told apart from any that looks the same.", text),
        badges=("Whether it deals, is a bot, has left, is away or is awaited.", texts),
        standing=("Its tricks won, its tricks needed and its score.", text),
        result=("How it did in the latest finished round.", text),
    )
    captions = definitions.object({key: _described("A caption.", text) for key in CAPTION_KEYS})
    return named(
        "update_words",
        "An update in the player's language. A text that does not apply now is empty.",
        direction=("The direction of writing.", {"enum": ["ltr", "rtl"]}),
        heading=("The round, and how long the game lasts.", text),
        brief_prompt=("One short sentence that says who must do what next.", text),
        trump=("The name of the trump suit.", text),
        waiting=("Whom the table is waiting for.", text),
        status=("That the reader is away or only watching, or that the table is closed.", text),
        too_soon=("Why no card can be chosen now, for a player who tries.", text),
        requests=("One for each of `requests`.", {"type": "array", "items": button}),
        seats=("What to show beside each seat.", definitions.by_seat(plate)),
        debts=("One for each of the view's `debts`.", texts),
        exchanges=("One for each of the view's `exchanges`.", texts),
        captions=("Titles for the parts of a screen.", captions),
    )


def _by_card(definitions: _Definitions, value: Schema) -> Schema:
    # Type generators ignore `propertyNames`, so each card is listed.
    cards = {name: dict(value) for name in BY_NAME}
    return definitions.object(cards, cards) | {"additionalProperties": False}


def _error(definitions: _Definitions) -> Schema:
    reason = {"anyOf": [definitions.of(Reason), definitions.of(Refusal), {"const": "malformed"}]}
    path = {"type": "array", "items": {"type": ["string", "integer"]}}
    keys = {
        "reason": _described("Why, as a code that stays the same between releases.", reason),
        "message": _described("Why, in words.", definitions.of(str)),
        "path": _described("The keys and indices that lead to the malformed part, if any.", path),
    }
    text = "Why a request was refused. Send it only to the client that made the request."
    return definitions.define("error", text, definitions.object(keys, ["path"]))


def _document(title: str, description: str, root: Schema, definitions: _Definitions) -> Schema:
    head = {"$schema": _DIALECT, "title": title, "description": description}
    return head | root | {"$defs": definitions.found}


def _described(description: str, schema: Schema) -> Schema:
    """Return `schema` with a description."""
    # A description right beside a `$ref` makes generators copy the type as `Seat1`, `Seat2`, ...
    return {"description": description} | ({"allOf": [schema]} if "$ref" in schema else schema)


def _name_of(cls: type) -> str:
    """Return a class's key in `$defs`."""
    return _KEYS.get(cls) or re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _integer(low: int, high: int) -> Schema:
    return {"type": "integer", "minimum": low, "maximum": high}


def _with_members(kind: type[Enum]) -> str:
    texts = _attributes(kind)
    members = [f"- `{one.value}`: {texts[one.name]}" for one in kind if one.name in texts]
    return "\n".join([_summary(kind), *members])


def _summary(cls: type) -> str:
    """Return the first paragraph of a class's docstring."""
    return _for_json(_docstring(cls).partition("\n\n")[0])


def _attributes(cls: type) -> dict[str, str]:
    """Return what a class's docstring says under "Attributes" about each name."""
    section = _docstring(cls).partition("\nAttributes:\n")[2].partition("\n\n")[0]
    entries = re.findall(r"^    (\w+): (.*(?:\n     .*)*)", section, re.MULTILINE)
    return {name: _for_json(text) for name, text in entries}


def _docstring(cls: type) -> str:
    return inspect.cleandoc(cls.__doc__ or "")  # There is none under `python -OO`.


def _for_json(text: str) -> str:
    """Put `text` on one line, and drop any clause or sentence that names a function to call."""
    text = " ".join(text.split()).replace("`None`", "`null`")
    text = re.sub(rf", as {_FUNCTION} \w+", "", text)
    return " ".join(one for one in re.split(r"(?<=\.) ", text) if not re.search(_FUNCTION, one))
