"""Play against two bots in a pygame window. The arrow keys step back and forth through the game."""

import io
import textwrap
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

import threetwofive as ttf
from threetwofive import Card, Seat, bots, events, svg
from threetwofive.words import Narrator

ME = Seat.A
# pygame's own font has no suit signs, so this narrator says cards in words.
NARRATOR = Narrator(names={ME: "Asha", Seat.B: "Bilal", Seat.C: "Chitra"}, you=ME, spoken=True)
SIZE, FELT, IVORY, GOLD = (900, 720), "#17603f", "#fdf6e3", "#d9a532"
HANDS = {ME: Vector2(450, 590), Seat.B: Vector2(150, 150), Seat.C: Vector2(750, 150)}
PLAYS = {ME: Vector2(450, 240), Seat.B: Vector2(340, 190), Seat.C: Vector2(560, 190)}
FRAMES_PER_SECOND, FRAMES_PER_EVENT = 60, 40


class Slide(NamedTuple):
    """A card in motion. It is face down if `card` is `None`."""

    card: Card | None
    start: Vector2
    end: Vector2


@cache
def sprite(card: Card | None) -> Surface:
    """Return a card's face, or a back for `None`."""
    picture = svg.card(card) if card else svg.back()
    return pygame.image.load(io.BytesIO(picture.encode()), "card.svg")


def slides_for(event: events.Event) -> list[Slide]:
    """Return the cards that an event moves."""
    if isinstance(event, events.Played):
        return [Slide(event.card, HANDS[event.seat], PLAYS[event.seat])]
    if isinstance(event, events.TrickWon):
        winner = HANDS[event.trick.winner]
        return [Slide(play.card, PLAYS[play.seat], winner) for play in event.trick.plays]
    if isinstance(event, events.Pulled):
        return [Slide(event.card, HANDS[event.debtor], HANDS[event.creditor])]
    if isinstance(event, events.GaveBack):
        return [Slide(event.card, HANDS[event.creditor], HANDS[event.debtor])]
    if isinstance(event, events.Dealt):
        return [Slide(None, HANDS[event.dealer], place) for place in HANDS.values()]
    return []


def lay_out_hand(view: ttf.View) -> dict[Card, Rect]:
    """Return where each of the player's cards lies, from left to right."""
    hand = view.sorted_hand
    x, y = HANDS[ME].x - 32 * (len(hand) - 1), HANDS[ME].y
    return {card: sprite(card).get_rect(center=(x + 64 * n, y)) for n, card in enumerate(hand)}


class Table:
    """The game, the revision of it that is on the screen, and the window."""

    def __init__(self, state: ttf.State) -> None:
        self.state = self.shown = state
        self.screen = pygame.display.set_mode(SIZE)
        self.font = pygame.font.Font(None, 24)
        self.animation: Iterator[bool] = iter(())
        self.targets: list[tuple[Rect, ttf.Move]] = []

    def step(self, by: int) -> None:
        """Show the game one action earlier or later. A step forward is animated."""
        before = self.shown
        revision = min(max(before.revision + by, 0), self.state.revision)
        self.shown = ttf.rewind(self.state, revision)
        self.animation = self.animate(before, self.shown) if by > 0 else iter(())
        self.targets = []

    def animate(self, before: ttf.State, after: ttf.State) -> Iterator[bool]:
        """Draw the events of one action, and yield after each frame."""
        for event in ttf.events_for(after, ME, since=before.revision):
            slides = slides_for(event)
            view = ttf.view_for(before if slides else after, ME)
            for frame in range(FRAMES_PER_EVENT if slides else 4 * FRAMES_PER_EVENT):
                self.draw(view, NARRATOR.event(event), moving=[slide.card for slide in slides])
                for card, start, end in slides:
                    place = start.lerp(end, (frame / FRAMES_PER_EVENT) ** 2)
                    self.screen.blit(sprite(card), sprite(card).get_rect(center=place))
                yield True

    def change_to(self, state: ttf.State) -> None:
        """Carry the game on by one action."""
        self.state = state
        self.step(1)

    def handle(self, event: pygame.event.Event) -> None:
        """Act on a key or a click."""
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            self.step(-1 if event.key == pygame.K_LEFT else 1)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            for area, move in self.targets:
                if area.collidepoint(event.pos):
                    self.change_to(ttf.apply(self.state, move))

    def tick(self) -> None:
        """Draw the next frame. When nothing is moving, let the game go on."""
        if next(self.animation, False):
            return
        state, view = self.state, ttf.view_for(self.shown, ME)
        if self.shown.revision < state.revision:
            self.draw(view, f"< {NARRATOR.moment(view)} >")
        elif state.is_over or state.turn is ME:
            self.draw(view, NARRATOR.prompt(view))
            self.targets = [*self.offer(view)]
        elif state.turn:
            self.change_to(ttf.apply(state, bots.HeuristicBot()(ttf.view_for(state, state.turn))))
        else:
            self.change_to(ttf.advance(state))

    def draw(self, view: ttf.View, message: str, moving: Collection[Card | None] = ()) -> None:
        """Draw a view, without the cards that are moving."""
        self.screen.fill(FELT)
        self.write(NARRATOR.heading(view), 450, 24)
        if view.trump:
            self.write(f"{NARRATOR.term('trump')}: {NARRATOR.suit(view.trump)}", 450, 48, GOLD)
        for seat, place in HANDS.items():
            top = 680 if seat is ME else 24
            self.write(NARRATOR.name(seat), place.x, top, GOLD if seat is view.turn else IVORY)
            self.write(NARRATOR.standing(view, seat), place.x, top + 24)
            for n in range(0 if seat is ME else view.hand_sizes[seat]):
                self.screen.blit(sprite(None), place + Vector2(8 * n - 87, -71))
        played = {p.card: sprite(p.card).get_rect(center=PLAYS[p.seat]) for p in view.current_trick}
        for card, area in (played | lay_out_hand(view)).items():
            if card not in moving:
                self.screen.blit(sprite(card), area)
        for row, line in enumerate(textwrap.wrap(message, 100)):
            self.write(line, 450, 335 + 22 * row)

    def offer(self, view: ttf.View) -> Iterator[tuple[Rect, ttf.Move]]:
        """Mark each legal card, draw a button for each other move, and yield where they are."""
        places, buttons = lay_out_hand(view), dict[str, ttf.Move]()
        for move in ttf.legal_moves(view):
            if isinstance(move, ttf.Play | ttf.GiveBack):
                # The next card covers the right-hand side of this one.
                is_last = move.card == [*places][-1]
                area = Rect(places[move.card].topleft, (102 if is_last else 64, 142))
                pygame.draw.circle(self.screen, GOLD, area.move(0, -12).midtop, 6)
                yield area, move
            else:
                buttons.setdefault(NARRATOR.label(move, view), move)  # A fan's pulls share a label.
        for n, (label, move) in enumerate(buttons.items()):
            area = Rect(365 + 176 * n - 88 * (len(buttons) - 1), 450, 170, 40)
            pygame.draw.rect(self.screen, IVORY, area, border_radius=8)
            self.write(label, *area.center, FELT)
            yield area, move

    def write(self, text: str, x: float, y: float, colour: str = IVORY) -> None:
        """Write one line, centred on a point."""
        line = self.font.render(text, True, colour)
        self.screen.blit(line, line.get_rect(center=(x, y)))


def main() -> None:
    """Play until the window is closed."""
    pygame.init()
    pygame.display.set_caption("3-2-5")
    table, clock = Table(ttf.new_game(dealer=ttf.draw_for_dealer().dealer)), pygame.time.Clock()
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            table.handle(event)
        table.tick()
        pygame.display.flip()
        clock.tick(FRAMES_PER_SECOND)


if __name__ == "__main__":
    main()
