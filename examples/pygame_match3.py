"""Match-3 with the mouse: drag a tile onto a neighbor, or click one and then the other. Needs pygame-ce.

The view reads the board once. From then on it knows only what the events tell it. It draws the tiles of any
level, and leaves out crates, covers and the other pieces that have no id.
"""

from collections import Counter, deque
from dataclasses import dataclass
from itertools import groupby

import pygame
from pygame import Vector2

from noripan import match3
from noripan.match3 import EventKind, Special

CELL, BANNER = 64, 48
CELLS_A_SECOND, POPS_A_SECOND = 10, 6
COLORS = ("white", "#d55e00", "#56b4e9", "#009e73", "#f0e442", "#cc79a7", "#e69f00", "#3c78d8")
CORNERS = (12, 30, 4, 3, 6, 5, 8, 7)  # each color has its own shape
BARS = {Special.ROW: [(44, 8)], Special.COLUMN: [(8, 44)], Special.AREA: [(44, 8), (8, 44)]}
MOVES = (EventKind.SWAP, EventKind.FALL, EventKind.SHUFFLE, EventKind.TELEPORT, EventKind.CARRY)

Cell = tuple[int, int]


@dataclass
class Sprite:
    cell: Cell  # where it is going
    at: Vector2  # where it is drawn, as (row, col)
    color: int
    special: Special = Special.NONE
    size: float = 1.0
    cleared: bool = False


class View:
    def __init__(self, game: match3.Game) -> None:
        self.game = game
        self.picked: Cell | None = None
        self.waiting: deque[list[match3.Event]] = deque()
        ids, board, special = game.tile_ids, game.board, game.special_tiles
        cells = [(row, col) for row in range(game.level.height) for col in range(game.level.width) if ids[row, col]]
        self.sprites = {ids[cell]: Sprite(cell, Vector2(cell), board[cell], Special(special[cell])) for cell in cells}

    @property
    def moving(self) -> bool:
        return any(sprite.cleared or sprite.at != Vector2(sprite.cell) for sprite in self.sprites.values())

    def point(self, position: tuple[int, int], pressed: bool) -> None:
        cell = (position[1] - BANNER) // CELL, position[0] // CELL
        inside = 0 <= cell[0] < self.game.level.height and 0 <= cell[1] < self.game.level.width
        if self.waiting or self.moving or self.game.over or not inside:
            self.picked = None
        elif self.picked and Vector2(cell).distance_to(self.picked) == 1:
            # Show together what a wave clears, and then together what it drops. A swap with no match has no events.
            events = self.game.swap(self.picked, cell)
            self.waiting.extend(list(group) for _, group in groupby(events, lambda each: (each.wave, drops(each))))
            self.picked = None
        elif pressed:
            self.picked = cell

    def begin(self, events: list[match3.Event]) -> None:
        queued = Counter[int]()  # refills above each column
        for event in events:
            if event.kind is EventKind.SWAP:
                next(sprite for sprite in self.sprites.values() if sprite.cell == event.to).cell = event.cell
            if event.kind in MOVES and event.tile:
                self.sprites[event.tile].cell = event.to
            elif event.kind in (EventKind.CLEAR, EventKind.COLLECT, EventKind.SPREAD):
                self.sprites[event.tile].cleared = True
            elif event.kind is EventKind.CHANGE:
                self.sprites[event.tile].color, self.sprites[event.tile].special = event.color, event.special
            elif event.kind is EventKind.SPAWN:
                row, col = event.cell
                queued[col] += drops(event)
                self.sprites[event.tile] = Sprite(
                    event.cell, Vector2(row - queued[col], col), event.color, event.special
                )

    def advance(self, seconds: float) -> None:
        if self.waiting and not self.moving:
            self.begin(self.waiting.popleft())
        for sprite in self.sprites.values():
            sprite.at.move_towards_ip(sprite.cell, CELLS_A_SECOND * seconds)
            sprite.size -= POPS_A_SECOND * seconds * sprite.cleared
        self.sprites = {tile: sprite for tile, sprite in self.sprites.items() if sprite.size > 0}

    def draw(self, screen: pygame.Surface, font: pygame.Font) -> None:
        screen.fill("#343b49")
        for sprite in self.sprites.values():
            center = (sprite.at.yx + Vector2(0.5)) * CELL + (0, BANNER)
            spoke, corners = Vector2(0, -0.43 * CELL * sprite.size), CORNERS[sprite.color]
            outline = [center + spoke.rotate(360 * corner / corners) for corner in range(corners)]
            pygame.draw.polygon(screen, COLORS[sprite.color], outline)
            for bar in BARS.get(sprite.special, ()):
                pygame.draw.rect(
                    screen, "white", pygame.Rect((0, 0), Vector2(bar) * sprite.size).move_to(center=center)
                )
            if sprite.cell == self.picked:
                pygame.draw.circle(screen, "white", center, CELL // 2, 3)
        game = self.game
        status = f"{game.moves_left} moves left"
        status = ("You win" if game.won else "Game over") if game.over else status
        screen.fill("#1d2129", (0, 0, screen.width, BANNER))
        goals = ", ".join(f"{name} {left:,}" for name, left in game.goals_left.items())
        screen.blit(font.render(f"{status}     To go: {goals}" if goals else status, True, "white"), (12, 12))


def drops(event: match3.Event) -> bool:
    """A refill is a plain tile. A special that spawns was made by a match, and appears in its place."""
    return event.kind is EventKind.FALL or (event.kind is EventKind.SPAWN and event.special is Special.NONE)


def main(seed: int = 1, level: match3.Level | None = None) -> View:
    level = level or match3.Level(width=8, height=8, colors=5, move_limit=20, goals={"score": 6000})
    view = View(match3.Game(level, seed=seed))
    pygame.init()
    pygame.display.set_caption("Noripan match-3")
    screen = pygame.display.set_mode((level.width * CELL, level.height * CELL + BANNER))
    font, clock = pygame.Font(size=36), pygame.Clock()
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return view
            if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == pygame.BUTTON_LEFT:
                view.point(event.pos, event.type == pygame.MOUSEBUTTONDOWN)
        view.advance(clock.tick(60) / 1000)
        view.draw(screen, font)
        pygame.display.flip()


if __name__ == "__main__":
    main()
