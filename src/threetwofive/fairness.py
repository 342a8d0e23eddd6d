"""Deals that players can check, by commit and reveal.

A server publishes the `commitment` to a `new_secret`, and each player then adds a text. The game is
dealt from `seed_from` both. When it is over the server reveals the secret, and anyone can `verify`
the record. This shows that nobody chose the cards. The server still sees every hand.
"""

import hashlib
import re
import secrets
from collections.abc import Mapping
from typing import SupportsIndex

from ._game.chance import seeded_action
from ._game.engine import apply
from ._game.history import rewind
from ._game.shuffle import checked_seed
from ._game.state import State
from ._model.actions import Deal, Draw
from ._model.checks import each_seat, instance
from ._model.seats import Seat

__all__ = ["commitment", "new_secret", "seed_from", "verify"]

_DIGITS = 64


def new_secret() -> str:
    """Return 256 random bits from the operating system, as 64 hex digits.

    Take a new one for every game, and show it to nobody until that game is over.

    >>> from threetwofive import fairness
    >>> fairness.new_secret()  # doctest: +ELLIPSIS
    '...'
    """
    return secrets.token_hex(_DIGITS // 2)


def commitment(secret: str) -> str:
    """Return the hash to publish before the game. It fixes the secret, and does not reveal it.

    Args:
        secret: 64 hex digits in either case, from `new_secret`.

    Raises:
        ValueError: If the secret is malformed.

    >>> from threetwofive import fairness
    >>> fairness.commitment("0123456789abcdef" * 4)
    '1d2cc4a23a8cd333e385fd68f314906e93c9cc14609d7e3bc75a3db3d22b0145'
    """
    return _hash("commitment", _checked_secret(secret)).hex()


def seed_from(secret: str, contributions: Mapping[Seat, str]) -> int:
    """Return the seed to give `advance` all game. Keep it as private as the secret.

    Args:
        secret: The secret whose commitment was published.
        contributions: For each seat, any text that its player chose after seeing the commitment.
            Every character counts. Give "" for a bot, or for a player who offers none.

    Raises:
        ValueError: If the secret is malformed, or a seat is missing.

    >>> import threetwofive as ttf
    >>> from threetwofive import fairness
    >>> A, B, C = ttf.Seat
    >>> fairness.seed_from("0123456789abcdef" * 4, {A: "chai", B: "पाँच", C: ""})
    46394555782768490716293694505281616759235276020323245275638664103357699545158
    """
    digits, texts = _checked_secret(secret), each_seat(contributions, _hex, "contributions")
    return int.from_bytes(_hash("seed", digits, *texts.values()))


def verify(state: State, /, seed: SupportsIndex) -> tuple[int, ...]:
    """Return the revisions produced by deals and draws that `seed` does not give.

    An honest game has none. Each draw is judged by the hand that the debtor then held, so one
    rigged deal is one fault. The first dealer, and rounds on a resumed score sheet, are not judged.

    Args:
        state: The game, finished or not, as `records.loads` gives it.
        seed: From `seed_from`, or any other seed that was given to `advance`.

    Raises:
        ValueError: If the seed is out of range.

    >>> import threetwofive as ttf
    >>> from threetwofive import fairness
    >>> state = ttf.advance(ttf.new_game(), seed=7)
    >>> fairness.verify(state, 7), fairness.verify(state, 8)
    ((), (1,))
    """
    before, seed = rewind(state, 0), checked_seed(seed)
    faults = []
    for action in state.history:
        if isinstance(action, Deal | Draw) and action != seeded_action(before, seed):
            faults.append(before.revision + 1)
        before = apply(before, action)
    return tuple(faults)


def _checked_secret(secret: str) -> str:
    # No message quotes the secret, since one that is nearly right would end up in a log.
    if not isinstance(secret, str):
        raise TypeError(f"secret must be a str of hex digits, not {type(secret).__name__}")
    if stray := re.search("[^0-9a-fA-F]", secret):
        raise ValueError(f"secret must be hex digits only, and character {stray.end()} is not one")
    if len(secret) != _DIGITS:
        raise ValueError(f"secret must be {_DIGITS} hex digits, not {len(secret)}")
    # Were each spelling hashed as it is, one secret would have many seeds.
    return secret.lower()


def _hex(text: str, name: str) -> str:
    # Hex has no "/", so no text can run into its neighbour. A browser may send half an emoji.
    return instance(text, str, name).encode(errors="surrogatepass").hex()


def _hash(label: str, *parts: str) -> bytes:
    return hashlib.sha256("/".join(["threetwofive", label, *parts]).encode()).digest()
