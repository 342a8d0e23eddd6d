import hashlib
import itertools
import re

import pytest
from support import HOUSE_RULES, A, B, C, each, finished, random_states, second_round

import threetwofive as ttf
from threetwofive import Rules, fairness, records

SECRET = "0123456789abcdef" * 4
TEXTS = each("chai", "पाँच", "")
SEED = fairness.seed_from(SECRET, TEXTS)


def test_the_vectors_never_change():
    # These were made with sha256sum, from the manual's specification.
    assert (
        fairness.commitment(SECRET)
        == "1d2cc4a23a8cd333e385fd68f314906e93c9cc14609d7e3bc75a3db3d22b0145"
    )
    assert SEED == 0x66926354ADB5D1CE1904084DD5D30BE26CF96BC77E2C6E03A80EC04E57EB5846
    assert (
        fairness.seed_from(SECRET, each("", "", ""))
        == 0xF8F30F58B8BBEEC6AE10DAC634546A9B4EC82D1E5B6AE8A1AED7A3D7EF0A323B
    )


def test_hashlib_alone_gives_the_same():
    secret, texts = fairness.new_secret(), ["a/b", " é\n", "🙂"]
    parts = "/".join(text.encode().hex() for text in texts)
    committed, seed = (
        hashlib.sha256(f"threetwofive/{text}".encode()).hexdigest()
        for text in (f"commitment/{secret}", f"seed/{secret}/{parts}")
    )
    assert fairness.commitment(secret) == committed
    assert fairness.seed_from(secret, each(*texts)) == int(seed, 16)


def test_secrets_are_64_hex_digits_and_never_repeat():
    made = {fairness.new_secret() for _ in range(50)}
    assert len(made) == 50
    assert all(re.fullmatch("[0-9a-f]{64}", secret) for secret in made)


def test_no_two_sets_of_texts_give_one_seed():
    texts = [
        "",
        "a",
        "aa",
        "/",
        "a/",
        "61",
        "\0",
        "é",
        "e\u0301",
        "\ud83d",
        "\ud83d\ude42",
        "🙂",
        "?",
    ]
    sets = list(itertools.product(texts, repeat=3))
    assert len({fairness.seed_from(SECRET, each(*three)) for three in sets}) == len(sets)


def test_neither_the_secrets_case_nor_the_order_of_seats_gives_the_server_a_choice():
    assert fairness.commitment(SECRET.upper()) == fairness.commitment(SECRET)
    assert fairness.seed_from(SECRET.upper(), dict(reversed(TEXTS.items()))) == SEED


@pytest.mark.parametrize(
    ("secret", "kind", "message"),
    [
        ("", ValueError, "must be 64 hex digits, not 0"),
        (SECRET[:-1], ValueError, "must be 64 hex digits, not 63"),
        (SECRET + "00", ValueError, "must be 64 hex digits, not 66"),
        (SECRET + "\n", ValueError, "must be hex digits only, and character 65 is not one"),
        ("0x" + SECRET[2:], ValueError, "must be hex digits only, and character 2 is not one"),
        ("५" + SECRET[1:], ValueError, "must be hex digits only, and character 1 is not one"),
        (SECRET.encode(), TypeError, "must be a str of hex digits, not bytes"),
        (int(SECRET, 16), TypeError, "must be a str of hex digits, not int"),
    ],
    ids=lambda _: "",
)
def test_a_malformed_secret_gets_the_cause_and_is_not_quoted(secret, kind, message):
    for use in (fairness.commitment, lambda secret: fairness.seed_from(secret, TEXTS)):
        with pytest.raises(kind, match=f"^secret {message}$"):
            use(secret)


def test_wrong_arguments_are_named():
    with pytest.raises(ValueError, match="contributions must cover all three seats, and lacks C"):
        fairness.seed_from(SECRET, {A: "", B: ""})
    with pytest.raises(TypeError, match=r"contributions\[C\] must be a str"):
        fairness.seed_from(SECRET, TEXTS | {C: b""})
    with pytest.raises(TypeError, match="seed must be an integer"):
        fairness.verify(ttf.new_game(), None)
    with pytest.raises(ValueError, match="seed must be from 0"):
        fairness.verify(ttf.new_game(), 2**256)
    with pytest.raises(TypeError, match="state must be a State"):
        fairness.verify(ttf.view_for(ttf.new_game(), A), SEED)


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_an_honest_game_verifies_from_its_record_and_with_no_other_seed(rules):
    state = records.loads(records.dumps(finished(rules, SEED)))
    assert fairness.verify(state, SEED) == ()
    deals = {at for at, action in enumerate(state.history, 1) if isinstance(action, ttf.Deal)}
    assert deals <= set(fairness.verify(state, SEED + 1))


def test_a_resumed_game_verifies_at_every_step():
    states = list(random_states(second_round((10, 0, 0), deal=None, rounds=2), SEED))
    assert {fairness.verify(state, SEED) for state in states} == {()}


def swapped(deal, i, j):
    deck = [card for hand in deal.hands.values() for card in hand]
    deck[i], deck[j] = deck[j], deck[i]
    return ttf.Deal(each(deck[:10], deck[10:20], deck[20:]))


def alterations(before, action):
    if isinstance(action, ttf.Deal):
        # The order within a hand counts too: it decides the first five and the seventh card.
        return [swapped(action, 3, 27), swapped(action, 14, 15)]
    if isinstance(action, ttf.Draw):
        hand = before.hand_of(before.phase.debtor)
        return [ttf.Draw(next(card for card in hand if card != action.card))]
    return []


@pytest.mark.parametrize("rules", [Rules(), HOUSE_RULES[1], HOUSE_RULES[-1]])
def test_one_altered_card_in_any_deal_or_draw_is_found_at_its_revision(rules):
    honest, found = finished(rules, SEED), set()
    for at, action in enumerate(honest.history):
        before = ttf.rewind(honest, at)
        for altered in alterations(before, action):
            *_, rigged = random_states(ttf.apply(before, altered), SEED)
            assert fairness.verify(rigged, SEED) == (at + 1,)
            found.add(type(altered))
    assert found == {ttf.Deal, ttf.Draw}
