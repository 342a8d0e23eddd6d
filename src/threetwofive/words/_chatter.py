"""Telling talk from moves, for a group chat."""

from collections.abc import Iterable, Sequence

from .._model.cards import is_card_shaped
from ._naming import Words
from ._tokens import words_of
from ._vocabulary import FILLER, LOVE, VERBS, is_aside, is_everyday, meaning_of

# All that may stand beside one word that makes a move. "Haath se" pays, but "ye haath" is a remark.
_MAY_ADD = {
    "trump": (),
    "pass": words_of("मैं करो करें میں کرو کریں main karo"),
    "settle": words_of("से سے se in"),
}
# With no verb, a near spelling will not do: "hat" and "pata" are other words.
_PAYMENTS = words_of("cards tricks पत्ते पत्तों हाथ हाथों پتے پتوں سروں ہاتھ patte haath haathon")


def is_talk(
    words: Words, verb: str, rest: Sequence[str], names: Iterable[str], *, has_verb: bool
) -> bool:
    """Say whether `words` may be only talk. They would be read as `verb`, with `rest` after it."""
    if verb == "trump" and len(words) == 1:
        return words[0] in LOVE
    card = joined([word for word in rest if word != "cards"])
    if verb in {"give", "play"}:
        if is_card_shaped(card):
            return _only_sounds_like(card, words)
        # "Rani, play!" hurries Rani.
        if any(word in words and meaning_of(word) in rest for n in names for word in words_of(n)):
            return True
    if _is_ordinary(words):
        return True
    if verb == "pass" or (verb in _MAY_ADD and not has_verb):
        said = [word for word in words if not (is_aside(word) or word in _MAY_ADD[verb])]
        if verb == "pass":
            return any(meaning_of(word) not in VERBS for word in said)
        return len(said) != 1 or (verb == "settle" and said[0] not in _PAYMENTS)
    return not has_verb


def _is_ordinary(words: Words) -> bool:
    return all(is_everyday(word) or meaning_of(word) == FILLER for word in words)


def _only_sounds_like(card: str, words: Words) -> bool:
    if card in {"a spade", "a heart", "a diamond", "a club"}:
        return True
    if (letters := card.replace(" ", "")).isalpha() and len(letters) == 2:
        return words[0] not in {"play", "lead", "give", "return"}
    # "Dil ki rani" is a card, but "rani ❤" is a greeting.
    is_fond = any(word in LOVE or is_aside(word) for word in words)
    return is_fond and _is_ordinary(words) and not any(map(str.isdecimal, words))


def is_order(words: Words) -> bool:
    """Say whether `words` are one of the game's own verbs, with at most one word that matters."""
    verbs = [word for word in words if meaning_of(word) in VERBS]
    others = [word for word in words if word not in verbs and meaning_of(word) != FILLER]
    return len(others) < 2 and not all(map(is_everyday, verbs))


def joined(words: Sequence[str]) -> str:
    """Join as much of `words` as could be a card or a suit."""
    # No card or suit is this long, and the whole might be too long to normalise.
    return " ".join(word[:20] for word in words[:4])
