"""Reading a request to a hosted table from a typed message.

Every word of the message must be in one of the lists below. Most lists name a request, and the
others are words that may stand beside one. These words are kept apart from the words of moves,
where "no" and "haan" have other uses.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from ..._model.requests import Request
from ..._model.text import LONGEST
from .._catalogues import LANGUAGES, _
from .._room import LABELS
from .._terms import TERMS
from .._voice import Voice
from .tokens import EMOJI, PAUSE, Words, by_phrase, grouped, sound_of, tokens_of
from .typed_words import WORD_LISTS, Sense

# A phrase may name a request, and may stand beside some requests. "OK" does both.
_Meaning: TypeAlias = Request | frozenset[Request]
_Table: TypeAlias = dict[Words, frozenset[_Meaning]]

_BESIDE_ANY = frozenset(Request)
# Agreeing and leaving cannot be taken back, so fewer words may stand beside those.
_BESIDE_MOST = _BESIDE_ANY - {Request.AGREE, Request.LEAVE}
_IN_A_QUESTION = _BESIDE_MOST - {Request.REFUSE, Request.RETURN}
_IN_A_PAUSE = frozenset({Request.PAUSE})
_SUIT_SIGNS = "♠♥♦♣♤♡♢♧❤"
# The lists that `Narrator.command` reads, which count here too.
_SHARED: dict[object, _Meaning] = {
    "claim": Request.CLAIM,
    "undo": Request.UNDO,
    "stop": Request.STOP,
    "extend": Request.EXTEND,
    "resign": Request.LEAVE,
    Sense.ASIDE: _BESIDE_ANY,
}
_LISTS: list[tuple[_Meaning, str]] = [
    (
        Request.CLAIM,
        # Translators: More typed ways to claim the remaining tricks. In this and the next lists,
        # leave out the words that may stand beside any request.
        _(
            "claiming, claim it, claim the tricks, remaining tricks, rest of the tricks, "
            "rest are mine, rest is mine, rest all mine, rest are all mine, all mine, "
            "tricks are mine, win the rest, take the rest"
        ),
    ),
    (
        Request.UNDO,
        # Translators: More typed ways to ask for one's last move back.
        _(
            "go back, revert, reverse, redo, rewind, move back, card back, wrong card, "
            "wrong move, misclick, misclicked, by mistake"
        ),
    ),
    (
        Request.STOP,
        # Translators: More typed ways to propose that the game ends for everyone.
        _(
            "end, end it, stop it, stop here, end here, end it here, end the game here, "
            "stop the game here, finish, finish here, stop playing, call it a day, "
            "call it a night, call it quits, lets quit, wrap up, wrap it up, enough, for today, "
            "for tonight"
        ),
    ),
    (
        Request.EXTEND,
        # Translators: More typed ways to ask for one more round.
        _(
            "one more, 1 more, another, another one, extra round, one extra round, add a round, "
            "one last round, extend by one"
        ),
    ),
    (
        Request.AGREE,
        # Translators: Typed ways to say yes to a proposal.
        _(
            "yes, y, yeah, yea, yep, yup, ya, ok, okay, alright, fine, sure, agreed, accept, "
            "accepted, approve, approved, go ahead, go for it, why not, no problem, no objection, "
            "sounds good, that is fine, do it, lets do it, fine by me, fine with me, ok with me, "
            "works for me, of course, 👍, 👌"
        ),
    ),
    (
        Request.REFUSE,
        # Translators: Typed ways to say no to a proposal, or to withdraw one's own.
        _(
            "no, n, nope, nah, never, no way, not now, not yet, disagree, dont agree, "
            "do not agree, not ok, not okay, not allowed, reject, rejected, refused, denied, "
            "object, withdraw, never mind, keep playing, play on, no undo, 👎"
        ),
    ),
    (
        Request.LEAVE,
        # Translators: More typed ways to leave the game. This is final, so list no doubtful word.
        _(
            "leaving, resigning, quit, quitting, forfeit, exit, count me out, drop out, "
            "dropping out, leave this game, quit this game"
        ),
    ),
    (
        Request.RETURN,
        # Translators: Typed ways to say that one is here, or back.
        _(
            "here, back, present, ready, returned, came back, yes here, yes im here, "
            "yes i am here, yes im back, yes ready, yes present"
        ),
    ),
    (
        Request.PAUSE,
        # Translators: Typed ways to ask for a break.
        _(
            "pause it, break, wait, hold, hold on, hang on, brb, be right back, time out, "
            "timeout, min, mins, minute, minutes, sec, second, moment, a bit, a while, "
            "stop the clock, stop the timer"
        ),
    ),
    (
        Request.ROLL_CALL,
        # Translators: Typed ways to ask who is still there.
        _(
            "rollcall, attendance, who is here, who here, whos here, who is there, who there, "
            "whos there, who is still here, who still here, whos still here, who is still there, "
            "who still there, whos still there, who all are here, who is still playing, "
            "who still playing, whos still playing, who is present, anyone here, anyone there, "
            "anybody here, anybody there, anyone still here, anyone still there, everyone here, "
            "everyone there, everybody here, everyone still here, are you there, are you here, "
            "you guys there, you guys still there"
        ),
    ),
    (
        _BESIDE_ANY,
        # Translators: Typed words that may stand beside any request, even agreeing or leaving, and
        # phrases that only look like a request. List no negation, no word that makes a question or
        # speaks of another person, and nothing that names a card.
        _(
            "the, me, im, thats, game, to, want, wanna, would like, id like, need, have to, "
            "gotta, sorry, thanks, thank you, bye, folks, friends, man, ha ha, ok leave, i am, "
            "im fine, i am fine, im ok, i am ok, 🙏, 🙂, 😊, 👋"
        ),
    ),
    (
        _BESIDE_MOST,
        # Translators: Typed words that may stand beside any request but agreeing or leaving.
        _(
            "a, my, am, is, are, all, this, that, round, match, lets, let, us, we, do, play, "
            "take, give, for, of, quick, short, small, again, right, still, last move, last card, "
            "previous move, oops, hi, hello, bot, come on, time, propose"
        ),
    ),
    (
        _IN_A_QUESTION,
        # Translators: Typed words that make a request a question.
        _("can, could, shall, should, may, how about, what about, check, are we"),
    ),
    (
        _IN_A_PAUSE,
        # Translators: Typed numbers and reasons that may stand in a request for a break.
        _("one, two, five, ten, few, couple, tea, dinner, lunch, bathroom, phone call"),
    ),
]


def read_request(text: str, voice: Voice) -> Request | None:
    """Return the one request that the whole of `text` names, if there is one."""
    if len(text) > LONGEST:
        return None
    named, possible = set(), set(Request)
    for meanings in _phrases(tokens_of(text), *_tables((*_entries(voice),))):
        requests = {one for one in meanings if isinstance(one, Request)}
        named |= requests
        possible &= requests.union(*(one for one in meanings if isinstance(one, frozenset)))
    found = named & possible
    return found.pop() if len(found) == 1 else None


def _phrases(tokens: Words, spellings: _Table, sounds: _Table) -> Iterator[frozenset[_Meaning]]:
    """Yield the meanings of the longest phrases that are known, and none for any other word."""
    tokens, longest = tuple(one for one in tokens if one != PAUSE), max(map(len, spellings))
    while tokens:
        for length in range(min(longest, len(tokens)), 0, -1):
            if meanings := spellings.get(tokens[:length]) or sounds.get(_sound(tokens[:length])):
                break
        else:
            meanings = _of_a_sign(tokens[0])
        yield meanings
        tokens = tokens[length:]


def _of_a_sign(token: str) -> frozenset[_Meaning]:
    if token.isdecimal():
        return frozenset([_IN_A_PAUSE])
    is_emoji = re.fullmatch(f"[{EMOJI}]", token) and token not in _SUIT_SIGNS
    return frozenset([_BESIDE_MOST] if is_emoji else [])


def _sound(words: Words) -> Words:
    # Very short sounds fit too many words: "hahaha" is not "haa".
    return tuple([sound if len(sound := sound_of(word)) > 2 else word for word in words])


def _entries(voice: Voice) -> Iterator[tuple[_Meaning, str]]:
    yield from ((meaning, voice.say(phrases)) for meaning, phrases in _LISTS)
    yield from ((_SHARED[key], voice.say(text)) for key, text in WORD_LISTS if key in _SHARED)
    yield from ((request, voice.say(label)) for request, label in LABELS.items())
    yield Request.REFUSE, voice.say(TERMS["withdraw"])


@lru_cache(maxsize=16)
def _tables(own: tuple[tuple[_Meaning, str], ...]) -> tuple[_Table, _Table]:
    """Return the phrases of every language by spelling, and of all but English by sound."""
    translated = by_phrase(entry for code in LANGUAGES[1:] for entry in _entries(Voice(code)))
    names = ((request, request.value) for request in Request)
    spellings: _Table = by_phrase([*names, (_IN_A_QUESTION, "?, ؟, ❓"), *_entries(Voice())])
    for phrase, meanings in translated.items():
        spellings[phrase] = spellings.get(phrase, frozenset()) | meanings
    sounds = grouped((one, _sound(phrase)) for phrase in translated for one in translated[phrase])
    # The words of a user's catalogue replace built-in words that have the same spelling.
    for phrase, meanings in by_phrase(own).items():
        if not meanings <= spellings.get(phrase, frozenset()):
            spellings[phrase] = meanings
    return spellings, sounds
