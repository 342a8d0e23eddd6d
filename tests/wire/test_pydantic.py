"""`wire.AsJson`, in real pydantic models and a real FastAPI app."""

import json
import subprocess
import sys
from collections.abc import Mapping
from typing import Annotated, Optional

import openapi_spec_validator
import pytest
from asgi_client import Client
from fastapi import Body, FastAPI
from jsonschema import Draft202012Validator
from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError
from support import HOUSE_RULES, A, B, C, card, debt, do, finished, second_round
from test_wire import GOOD, PLAYING
from test_wire_words import BEST, REMARK

import threetwofive as ttf
from threetwofive import Card, Move, Rules, Seat, View, events, phases, wire
from threetwofive.analysis import Advice, Remark

AS_JSON = wire.AsJson()
VIEW = ttf.view_for(do(second_round((3, 4, 3)), "A pull B 0", "draw JS", "A give QD"), A)
PLAY = ttf.Play(C, card("9H"))
EVENT = ttf.events_for(PLAYING, C)[0]
VALUES = [
    (Move, PLAY),
    (ttf.Play, PLAY),
    (ttf.Play | ttf.GiveBack, PLAY),
    (Rules, HOUSE_RULES[-1]),
    (View, VIEW),
    (events.Event, EVENT),
    (events.Dealt, EVENT),
    (ttf.RoundResult, VIEW.results[0]),
    (ttf.Exchange, VIEW.exchanges[0]),
    (ttf.Trick, finished().last_trick),
    (ttf.Debt, debt(A, B, 2)),
    (Mapping[Seat, int], VIEW.scores),
    (Advice, BEST),
    (Remark, REMARK),
]
CASES = [
    *((kind, value, wire.to_json(value)) for kind, value in VALUES),
    (Card, card("10H"), "10H"),
    (Seat, B, "B"),
    (ttf.Suit, ttf.Suit.CLUBS, "C"),
    (phases.Phase, VIEW.phase, {"type": "naming_trump", "leader": "C"}),
    (Move | None, PLAY, GOOD["move"]),
    (Optional[Card], None, None),  # noqa: UP045 - users write both forms
]


def adapter(kind):
    return TypeAdapter(Annotated[kind, AS_JSON])


@pytest.mark.parametrize(("kind", "value", "data"), CASES, ids=lambda _: "")
def test_a_field_reads_writes_and_describes_the_wire_format(kind, value, data):
    field = adapter(kind)
    assert field.validate_python(value) == field.validate_json(json.dumps(data)) == value
    assert field.dump_python(value) == json.loads(field.dump_json(value)) == data
    for mode in ("validation", "serialization"):
        schema = Draft202012Validator(field.json_schema(mode=mode))
        schema.validate(data)
        assert not schema.is_valid({"x": 1})
    for wrong in ({"x": 1}, PLAYING):
        with pytest.raises(ValidationError):
            field.validate_python(wrong)


@pytest.mark.parametrize(("kind", "value"), VALUES, ids=lambda _: "")
def test_only_moves_and_rules_refuse_an_unknown_key_as_their_schemas_say(kind, value):
    field, data = adapter(kind), wire.to_json(value) | {"new": 1}
    is_strict = isinstance(value, Move | Rules)
    assert Draft202012Validator(field.json_schema()).is_valid(data) != is_strict
    assert Draft202012Validator(field.json_schema(mode="serialization")).is_valid(data)
    if is_strict:
        with pytest.raises(ValidationError, match="new: unknown key"):
            field.validate_python(data)
    else:
        assert field.validate_python(data) == value


def test_points_may_be_written_as_a_whole_number_but_not_as_text():
    data = wire.to_json(BEST)
    assert adapter(Advice).validate_python(data | {"points": 3}).points == 3
    with pytest.raises(ValidationError, match='points: expected a number, not "3"'):
        adapter(Advice).validate_python(data | {"points": "3"})


@pytest.mark.parametrize(
    "kind",
    [
        ttf.State,
        ttf.State | None,
        ttf.Deal,
        ttf.Draw,
        ttf.Action,
        ttf.HostAction,
        ttf.Resign,
        View | Card,
        list[Card],
        int,
    ],
    ids=lambda _: "",
)
def test_a_type_that_is_not_for_the_wire_is_refused_when_the_model_is_defined(kind):
    with pytest.raises(TypeError, match="AsJson cannot serve"):
        adapter(kind)


@pytest.mark.parametrize("secret", [PLAYING, PLAYING.history[0], PLAYING.history[0].hands])
def test_a_secret_that_skipped_validation_is_not_serialized(secret):
    with pytest.raises(PydanticSerializationError):
        adapter(View).dump_json(secret)


def test_the_wire_does_not_import_pydantic():
    code = "import sys; from threetwofive import wire; wire.AsJson(); print(*sys.modules)"
    assert "pydantic" not in subprocess.check_output([sys.executable, "-c", code], text=True)


class Turn(BaseModel):
    revision: int
    move: Annotated[Move, AS_JSON]


class Update(BaseModel):
    view: Annotated[View, AS_JSON]
    events: list[Annotated[events.Event, AS_JSON]]


@pytest.fixture(scope="module")
def client():
    app = FastAPI()

    @app.post("/moves")
    def move(turn: Turn) -> Update:
        state = ttf.apply(PLAYING, turn.move, revision=turn.revision)
        return Update(view=ttf.view_for(state, C), events=ttf.events_for(state, C, since=3))

    @app.post("/rules")
    def rules(asked: Annotated[Rules, AS_JSON, Body()]) -> Annotated[Rules, AS_JSON]:
        return asked

    @app.get("/cards/{card}")
    def symbol(card: Annotated[Card, AS_JSON]) -> str:
        return card.symbol

    return Client(app)


def test_fastapi_reads_requests_and_writes_responses(client):
    after = do(PLAYING, "C play 9H")
    assert client.post("/moves", json=GOOD).json() == {
        "view": wire.to_json(ttf.view_for(after, C)),
        "events": [{"type": "played", "revision": 4, "seat": "C", "card": "9H"}],
    }
    assert client.post("/rules", json={"rounds": 6}).json() == wire.to_json(Rules(rounds=6))
    assert client.get("/cards/10H").json() == "10♥"


@pytest.mark.parametrize(
    ("url", "body", "place", "cause"),
    [
        (
            "/moves",
            GOOD | {"move": GOOD["move"] | {"card": "7D"}},
            ["move"],
            'card: "7D" is not in',
        ),
        ("/moves", GOOD | {"move": {"type": "deal"}}, ["move"], 'or "play", not "deal"'),
        ("/moves", GOOD | {"move": None}, ["move"], "expected an object, not null"),
        ("/rules", {"x": 1}, [], "x: unknown key"),
        ("/rules", {"rounds": 0}, [], "rounds: expected at least 1, not 0"),
    ],
)
def test_bad_input_is_a_422_that_names_the_cause(client, url, body, place, cause):
    response = client.post(url, json=body)
    [error] = response.json()["detail"]
    assert (response.status_code, error["loc"]) == (422, ["body", *place])
    assert cause in error["msg"]


@pytest.mark.slow
def test_the_openapi_document_is_valid_and_describes_the_real_messages(client):
    document = client.get("/openapi.json").json()
    openapi_spec_validator.validate(document)
    assert {"Card", "Move", "View", "GameEvent", "Rules"} <= set(document["components"]["schemas"])

    def schema(part):
        return Draft202012Validator(document | part["content"]["application/json"]["schema"])

    route = document["paths"]["/moves"]["post"]
    request, response = schema(route["requestBody"]), schema(route["responses"]["200"])
    update = client.post("/moves", json=GOOD).json()
    request.validate(GOOD)
    response.validate(update)
    assert not request.is_valid(GOOD | {"move": GOOD["move"] | {"card": "7D"}})
    assert not response.is_valid(update | {"view": update["view"] | {"hand": ["7D"]}})


def test_a_plain_seat_field_keeps_its_own_name_beside_a_view():
    class Joined(BaseModel):
        seat: Seat
        view: Annotated[ttf.View, wire.AsJson()]

    names = Joined.model_json_schema()["$defs"]
    assert [name for name in names if name.rpartition("_")[2] in ("Seat", "Suit")] == ["Seat"]


class Waiting(BaseModel):
    message: str


class WaitingWithLogin(Waiting):
    password: str


@pytest.mark.parametrize("kind", [View, Move, Card, Mapping[Seat, int]])
def test_the_other_member_of_a_union_still_drops_a_subclasss_fields(kind):
    app = FastAPI()

    @app.get("/")
    def look() -> Annotated[kind, AS_JSON] | Waiting:
        return WaitingWithLogin(message="Wait.", password="swordfish")

    assert Client(app).get("/").json() == {"message": "Wait."}


def test_a_union_with_counts_passes_another_mapping_to_its_own_member():
    field = TypeAdapter(Annotated[Mapping[Seat, int], AS_JSON] | dict[str, str])
    assert field.dump_json({"note": "none"}) == b'{"note":"none"}'


def test_include_and_exclude_reach_inside_a_marked_value():
    app = FastAPI()

    @app.get("/", response_model_include={"scores"})
    def look() -> Annotated[View, AS_JSON]:
        return VIEW

    assert Client(app).get("/").json() == {"scores": {"A": 3, "B": 4, "C": 3}}
    update, hidden = Update(view=VIEW, events=[EVENT]), {"view": {"hand"}, "events": {0: {"cards"}}}
    for sent in (
        update.model_dump(exclude=hidden),
        json.loads(update.model_dump_json(exclude=hidden)),
    ):
        assert sent["view"].keys() == wire.to_json(VIEW).keys() - {"hand"}
        assert sent["events"][0].keys() == wire.to_json(EVENT).keys() - {"cards"}


@pytest.mark.parametrize("mode", ["validation", "serialization"])
def test_a_default_reaches_the_schema(mode):
    class Lobby(BaseModel):
        rules: Annotated[Rules, AS_JSON] = Rules(target=30)
        cards: tuple[Annotated[Card, AS_JSON], ...] = (card("AS"),)
        name: str = "Lahore"

    keys = Lobby.model_json_schema(mode=mode)["properties"]
    rules = wire.to_json(Rules(target=30))
    assert [key["default"] for key in keys.values()] == [rules, ["AS"], "Lahore"]


def test_each_default_in_fastapis_document_fits_its_schema_though_nulls_are_dropped():
    class Asked(BaseModel):
        rules: Annotated[Rules, AS_JSON] = Rules()

    class Lobby(Asked):
        presets: tuple[Annotated[Rules, AS_JSON], ...] = (Rules(target=30), Rules())
        view: Annotated[View, AS_JSON] = VIEW
        name: str = "Lahore"

    app = FastAPI()

    @app.post("/")
    def lobby(asked: Asked) -> Lobby:
        return Lobby(rules=asked.rules)

    document = app.openapi()
    models = document["components"]["schemas"]
    assert models["Asked"]["properties"]["rules"]["default"]["rounds"] == 3
    assert models["Lobby"]["properties"]["name"]["default"] == "Lahore"
    for key in (*models["Asked"]["properties"].values(), *models["Lobby"]["properties"].values()):
        # The validator of whole documents overlooks a default that stands beside a `$ref`.
        if "default" in key:
            Draft202012Validator(document | key).validate(key["default"])
    assert Client(app).post("/", json={}).json()["rules"] == wire.to_json(Rules())
