"""Card play against OpenSpiel's Oh Hell, which plays the same tricks when dealt our cards."""

import random

import pyspiel

import threetwofive as ttf
from threetwofive import Seat, Suit

SEATS = list(Seat)
SETUP = {"players": 3, "num_suits": 4, "num_cards_per_suit": 9, "num_tricks_fixed": 10}


def their_card(rank_value, suit):
    """Their nine ranks stand for six to ace, so a six is free to turn up for trump."""
    return (rank_value - 6) * 4 + list(Suit).index(suit)


def action_of(card):
    return their_card(card.rank.value, card.suit)


def their_round(game, ours):
    theirs = game.new_initial_state()
    theirs.apply_action(10)
    theirs.apply_action(SEATS.index(ours.dealer))
    # They always deal from player 0, a card at a time.
    for cards in zip(*map(ours.hand_of, Seat), strict=True):
        for card in cards:
            theirs.apply_action(action_of(card))
    theirs.apply_action(their_card(6, ours.trump))
    # Everyone bids ten, so that nobody earns the bonus for an exact bid short of a clean sweep.
    for _ in Seat:
        theirs.apply_action(max(theirs.legal_actions()))
    return theirs


def test_turn_legal_cards_and_tricks_match_over_1000_rounds():
    game, rng = pyspiel.load_game("oh_hell", SETUP), random.Random(1)
    for seed in range(1000):
        ours = ttf.advance(ttf.new_game(ttf.Rules(rounds=1), dealer=rng.choice(SEATS)), seed=seed)
        ours = ttf.apply(ours, rng.choice(ttf.legal_moves(ours)))
        theirs = their_round(game, ours)
        while not ours.is_over:
            moves = ttf.legal_moves(ours)
            assert theirs.current_player() == SEATS.index(ours.turn)
            assert theirs.legal_actions() == sorted(action_of(move.card) for move in moves)
            move = rng.choice(moves)
            ours = ttf.apply(ours, move)
            theirs.apply_action(action_of(move.card))
        assert theirs.is_terminal()
        assert theirs.returns() == [won + 10 * (won == 10) for won in ours.tricks_won.values()]
