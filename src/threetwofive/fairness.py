"""Deals that players can check, by commit and reveal.

The server publishes the `commitment` to a secret, and each player then contributes a text.
`seed_from` combines them into the game's seed. After the game, the server reveals the secret and
the record, and each player runs `audit`.
"""

import hashlib
import re
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import SupportsIndex, final

from ._game.chance import draw_for_dealer, seeded_action
from ._game.engine import apply
from ._game.history import rewind
from ._game.reporting import events_for
from ._game.shuffle import checked_seed
from ._game.state import State
from ._model.actions import Action, Deal, Draw, Move, Resign, Tally, checked_move
from ._model.checks import each_seat, instance, integer
from ._model.enums import Named
from ._model.errors import show
from ._model.notices import Notice, NoticeKind, log_of
from ._model.rules import Rules
from ._model.seats import Seat
from ._model.view import check_viewer
from .events import Event, RoundEnded

__all__ = ["Finding", "audit", "commitment", "new_secret", "seed_from", "verify"]

_DIGITS = 64
# Whether a bot moves for a seat after each of these notices about it.
_IS_ABSENT = {NoticeKind.AWAY: True, NoticeKind.STAND_IN: True, NoticeKind.RETURNED: False}


@final
class Finding(Named):
    """A check that a game failed in `audit`.

    Attributes:
        SECRET: The secret does not match the commitment.
        RULES: The game did not start with the published rules.
        DEALER: The first dealer is not the one that the seed draws.
        LUCK: A deal or a draw did not come from the seed, or a round was scored without a deal,
            through `Tally` or `resume`.
        MOVES: The record lacks a move that the player sent.
        EVENTS: The player's events differ from the record's.
    """

    SECRET = "secret"
    RULES = "rules"
    DEALER = "dealer"
    LUCK = "luck"
    MOVES = "moves"
    EVENTS = "events"


def new_secret() -> str:
    """Return 256 random bits from the operating system, as 64 hex digits.

    Make a new secret for every game, and show it to nobody until that game is over.

    >>> from threetwofive import fairness
    >>> fairness.new_secret()  # doctest: +ELLIPSIS
    '...'
    """
    return secrets.token_hex(_DIGITS // 2)


def commitment(secret: str) -> str:
    """Return the hash of a secret, to publish before the game. It does not reveal the secret.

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
    """Return the game's seed, for every call of `advance`. Keep it as private as the secret.

    Args:
        secret: The secret whose commitment was published.
        contributions: For each seat, any text that its player chose after seeing the commitment.
            Give "" for a bot, or for a player who offers none.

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


def audit(
    state: State,
    /,
    secret: object,
    *,
    commitment: str,
    contributions: Mapping[Seat, str],
    rules: Rules,
    seat: Seat | None,
    sent: Mapping[int, Move],
    seen: Iterable[Event | Notice],
) -> tuple[Finding, ...]:
    """Check a revealed game for one player, and return the checks that failed.

    Take only `state` and `secret` from the server's reveal. Every other argument must come from
    what the player stored during the game.

    Args:
        state: The revealed game, from `records.loads`.
        secret: The revealed secret. Anything but the right one gives `Finding.SECRET`, even `None`.
        commitment: The hash that the server published before it collected the texts.
        contributions: The three texts, with the player's own exactly as they sent it.
        rules: The rules that were published with the commitment.
        seat: The seat that the player was given before they sent their text, or `None` for a
            spectator.
        sent: Each move that the player sent and the server accepted, keyed by the revision of
            the view in which they chose it. A later move at a revision replaces an undone one.
        seen: All the news that the player received, in order. An undo passes only if its notice
            is there.

    Raises:
        ValueError: If `contributions` lacks a seat, or `sent` has another seat's move.

    >>> import threetwofive as ttf
    >>> from threetwofive import fairness
    >>> secret, texts = fairness.new_secret(), dict.fromkeys(ttf.Seat, "")
    >>> dealer = ttf.draw_for_dealer(seed=fairness.seed_from(secret, texts)).dealer
    >>> rigged = ttf.advance(ttf.new_game(dealer=dealer), seed=7)
    >>> fairness.audit(
    ...     rigged, secret, commitment=fairness.commitment(secret), contributions=texts,
    ...     rules=ttf.Rules(), seat=ttf.Seat.A, sent={}, seen=ttf.events_for(rigged, ttf.Seat.A),
    ... )
    (Finding.LUCK,)
    """
    start = rewind(state, 0)
    check_viewer(seat)
    promised = instance(commitment, str, "commitment").lower()
    log = log_of(_checked_news(seen))
    lacking = _lacking(state.history, _checked_moves(sent, seat))
    failed = {
        Finding.RULES: start.rules != instance(rules, Rules, "rules"),
        Finding.LUCK: bool(start.results) or any(isinstance(a, Tally) for a in state.history),
        Finding.MOVES: not all(_was_undone(*lacked, seat, log) for lacked in lacking),
        Finding.EVENTS: _events_differ(state, seat, [one for one in log if isinstance(one, Event)]),
    }
    try:
        digits = _checked_secret(secret)
    except (TypeError, ValueError):
        # The server supplies the secret, so a malformed one is a finding. It gives no seed.
        failed[Finding.SECRET] = True
    else:
        seed = seed_from(digits, contributions)
        first_dealer = start.results[0].dealer if start.results else start.dealer
        failed[Finding.SECRET] = _hash("commitment", digits).hex() != promised
        failed[Finding.DEALER] = first_dealer is not draw_for_dealer(seed=seed).dealer
        failed[Finding.LUCK] |= bool(verify(state, seed))
    return tuple(finding for finding in Finding if failed.get(finding))


def verify(state: State, /, seed: SupportsIndex) -> tuple[int, ...]:
    """Return the revision of each deal or draw that did not come from `seed`.

    This is only one of `audit`'s checks, and it skips rounds without a deal. A draw is checked
    against the hand that the debtor really held, so a rigged deal is reported once.

    Args:
        state: The game, finished or not.
        seed: The seed that was given to `advance`.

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


def _lacking(
    history: Sequence[Action], sent: Mapping[int, Move]
) -> Iterator[tuple[int, Action | None]]:
    """Yield the place of each move that the record lacks, and any unsent action that is there."""
    recorded = dict(enumerate(history))
    # A resignation leaves the position as it was, so a move may be recorded just after one.
    places = {at: at + isinstance(recorded.get(at), Resign) for at in sent}
    matched = {place for at, place in places.items() if recorded.get(place) == sent[at]}
    for at, place in places.items():
        if recorded.get(place) != sent[at]:
            yield place, None if place in matched else recorded.get(place)


def _was_undone(
    place: int, recorded: Action | None, seat: Seat | None, log: Iterable[Event | Notice]
) -> bool:
    """Say whether an undo that the player was told of explains why the record lacks their move."""
    has_undo = is_claimed = is_absent = is_timed_out = False
    for item in log:
        if isinstance(item, Notice):
            has_undo |= item.kind is NoticeKind.UNDONE
            is_claimed |= item.kind is NoticeKind.CLAIMED
            if item.seat is seat:
                is_absent = _IS_ABSENT.get(item.kind, is_absent)
                is_timed_out |= item.kind is NoticeKind.TIMED_OUT and item.revision == place + 1
        elif item.revision > place:
            break
        elif isinstance(item, RoundEnded):
            has_undo = is_claimed = False
    # An undo must not let the server pass off another move as the player's own choice.
    is_own = isinstance(recorded, Move) and recorded.seat is seat
    return has_undo and (not is_own or is_claimed or is_absent or is_timed_out)


def _events_differ(state: State, seat: Seat | None, seen: Sequence[Event]) -> bool:
    own = events_for(state, seat)
    # Someone who has left is sent a spectator's events, even for what they had missed before.
    or_else = events_for(state, None) if seat in state.resigned else own
    return len(seen) != len(own) or any(
        event not in true for event, *true in zip(seen, own, or_else, strict=True)
    )


def _checked_moves(sent: Mapping[int, Move], seat: Seat | None) -> dict[int, Move]:
    if not isinstance(sent, Mapping):
        raise TypeError(f"sent must be a mapping from revisions to moves, not {show(sent)}")
    moves = {integer(key, "each key of sent", 0): checked_move(move) for key, move in sent.items()}
    for revision, move in moves.items():
        if move.seat is not seat:
            raise ValueError(f"sent[{revision}] is {move.seat}'s move, but seat is {seat}")
    return moves


def _checked_news(seen: Iterable[Event | Notice]) -> Iterator[Event | Notice]:
    if not isinstance(seen, Iterable):
        raise TypeError(f"seen must be an iterable of Event, not {show(seen)}")
    for item in seen:
        if not isinstance(item, Event | Notice):
            raise TypeError(f"each of seen must be an Event, not {show(item)}")
        yield item


def _checked_secret(secret: object) -> str:
    # The messages never quote the secret, because a nearly correct one could end up in a log.
    if not isinstance(secret, str):
        raise TypeError(f"secret must be a str of hex digits, not {type(secret).__name__}")
    if stray := re.search("[^0-9a-fA-F]", secret):
        raise ValueError(f"secret must be hex digits only, and character {stray.end()} is not one")
    if len(secret) != _DIGITS:
        raise ValueError(f"secret must be {_DIGITS} hex digits, not {len(secret)}")
    # If case mattered, the server could choose among many seeds by respelling one secret.
    return secret.lower()


def _hex(text: str, name: str) -> str:
    # Hex cannot contain the "/" that separates the texts. `surrogatepass` accepts half an emoji.
    return instance(text, str, name).encode(errors="surrogatepass").hex()


def _hash(label: str, *parts: str) -> bytes:
    return hashlib.sha256("/".join(["threetwofive", label, *parts]).encode()).digest()
