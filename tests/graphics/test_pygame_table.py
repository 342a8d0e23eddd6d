"""The pygame example, whose code is in the guide, played by clicks and keys."""

from functools import partial

import attrs
import pygame
import pygame_table
import pytest
from pygame_table import HANDS, ME, Table, lay_out_hand, slides_for, sprite
from support import HOUSE_RULES, B, C, card, cards, dealt, do, second_round

import threetwofive as ttf


@pytest.fixture(autouse=True)
def window(monkeypatch):
    monkeypatch.setattr(pygame_table, "FRAMES_PER_EVENT", 1)
    pygame.init()
    yield
    pygame.quit()


def settle(table):
    """Run until the table waits for the player."""
    for _ in range(200):
        table.tick()
        if table.targets or table.state.is_over:
            break
    return pixels(table)


def pixels(table):
    return pygame.image.tobytes(table.screen, "RGB")


def click(table, place):
    table.handle(pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=place))


def press(table, key):
    table.handle(pygame.event.Event(pygame.KEYDOWN, key=key))


@pytest.mark.parametrize("rules", HOUSE_RULES[:3], ids=["standard", "settling", "waiving"])
def test_a_whole_game_is_played_by_clicks(rules, monkeypatch):
    monkeypatch.setattr(ttf, "advance", partial(ttf.advance, seed=3))
    table = Table(ttf.new_game(attrs.evolve(rules, rounds=2)))
    while settle(table) and not table.state.is_over:
        revision = table.state.revision
        assert all(table.screen.get_rect().contains(area) for area, _ in table.targets)
        area, move = table.targets[-1]
        click(table, area.center)
        assert table.state.history[revision:] == (move,)
    assert len(table.state.results) == 2
    settle(table)


def test_the_hand_is_sorted_with_trumps_first():
    places = lay_out_hand(ttf.view_for(do(dealt(), "B trump D"), ME))
    assert tuple(sorted(places, key=lambda one: places[one].x)) == cards(
        "AD KD QD AS KS QS AH KH AC KC"
    )


def test_an_illegal_card_and_a_second_click_do_nothing():
    state = do(dealt(), "B trump D", "B play QH", "C play 9H")
    table, places = Table(state), lay_out_hand(ttf.view_for(state, ME))
    settle(table)
    click(table, places[card("AS")].move(20, 0).midleft)
    assert table.state == state
    settle(table)
    for _ in range(2):
        click(table, places[card("KH")].move(20, 0).midleft)
    assert table.state == do(state, "A play KH")


def test_a_played_card_slides_from_its_seat(monkeypatch):
    monkeypatch.setattr(pygame_table, "FRAMES_PER_EVENT", 3)
    table = Table(do(dealt(), "B trump D"))
    table.change_to(do(table.state, "B play QH"))
    frames = [pixels(table) for _ in table.animation]
    assert len(set(frames)) == 3
    first = pygame.image.frombytes(frames[0], pygame_table.SIZE, "RGB")
    queen = sprite(card("QH"))
    middle = queen.get_rect().inflate(-20, -20)
    drawn = first.subsurface(middle.move(queen.get_rect(center=HANDS[B]).topleft))
    assert pygame.image.tobytes(drawn, "RGB") == pygame.image.tobytes(
        queen.subsurface(middle), "RGB"
    )


def test_a_card_pulled_between_the_others_slides_face_down():
    state = ttf.advance(do(second_round((2, 6, 2)), "B pull C"), seed=1)
    assert slides_for(ttf.events_for(state, ME)[-1]) == [(None, HANDS[C], HANDS[B])]


def test_the_replay_steps_back_to_the_start_and_forth_to_the_same_picture():
    state = do(dealt(), "B trump D", "B play QH", "C play 9H")
    table = Table(state)
    live, earlier = settle(table), []
    for _ in range(6):
        press(table, pygame.K_LEFT)
        table.tick()
        earlier.append(pixels(table))
        assert not table.targets
    assert (len({live, *earlier}), table.shown.revision) == (5, 0)
    for _ in range(6):
        press(table, pygame.K_RIGHT)
    assert (settle(table), table.state) == (live, state)


def test_the_program_runs_until_its_window_is_closed():
    pygame.time.set_timer(pygame.QUIT, 300, loops=1)
    pygame_table.main()
    assert pygame.display.get_surface().get_at((0, 0)) == pygame.Color(pygame_table.FELT)
