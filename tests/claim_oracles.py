"""Claims judged by brute force, over every layout of the hidden cards and every line of play."""

from collections import defaultdict
from itertools import combinations, takewhile

from support import random_states

import threetwofive as ttf
from threetwofive import solver


def first_round_of_play(rules, seed):
    """Return each state of card play in a random first round, from the opening lead on."""
    states = takewhile(lambda one: not one.results, random_states(ttf.new_game(rules), seed))
    return [state for state in states if isinstance(state.phase, ttf.phases.Playing)]


def ending_with(hands, view):
    trick = view.current_trick
    leader = trick[0].seat if trick else view.turn
    return solver.Ending(hands, trump=view.trump, leader=leader, trick=trick, rules=view.rules)


def layouts(view):
    """Return an ending for each way that the cards could lie, in a round without exchanges."""
    tricks = [trick.plays for trick in view.completed_tricks] + [view.current_trick]
    played = {play.card for plays in tricks for play in plays}
    unseen = [card for card in ttf.DECK if card not in played and card not in view.hand]
    assert not view.exchanges
    assert not view.shown
    left, right = view.seat.next, view.seat.next.next
    barred = {seat: set() for seat in ttf.Seat}
    for plays in tricks:
        for reply in plays[1:]:
            for card in unseen:
                hand = [card, reply.card]
                if reply.card not in ttf.playable(
                    hand, plays[0].card, view.trump, rules=view.rules
                ):
                    barred[reply.seat].add(card)
    found = []
    for some in combinations(unseen, view.hand_sizes[left]):
        hands = {view.seat: view.hand, left: some, right: set(unseen) - set(some)}
        if all(barred[seat].isdisjoint(hands[seat]) for seat in (left, right)):
            found.append(ending_with(hands, view))
    return found


def sweeps_with_open_hands(ending, seat):
    left = max(map(len, ending.hands.values()))
    return solver.guaranteed(ending, seat) == ending.tricks_won[seat] + left


def sweeps_blind(endings, seat):
    """Say whether one line, which sees only the cards played, wins every trick in every ending."""
    first = endings[0]
    if sum(first.tricks_won.values()) > first.tricks_won[seat]:
        return False
    options = defaultdict(list)
    for ending in endings:
        for play in ending.legal_moves:
            options[play].append(ending)
    results = (sweeps_blind([e.after(play) for e in some], seat) for play, some in options.items())
    return any(results) if first.turn is seat else all(results)
