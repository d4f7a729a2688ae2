"""The pygame example, run offscreen through its own event loop."""

import runpy

import pygame
import pytest
from support import ROOT

from noripan import match3

from .showcase import LEVEL

EXAMPLE = runpy.run_path(str(ROOT / "examples" / "pygame_match3.py"))
CELL, BANNER = EXAMPLE["CELL"], EXAMPLE["BANNER"]


@pytest.fixture(autouse=True)
def offscreen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield
    pygame.quit()


def center(cell):
    return cell[1] * CELL + CELL // 2, BANNER + cell[0] * CELL + CELL // 2


def assert_in_step(view):
    game = view.game
    ids, board, special = game.tile_ids, game.board, game.special_tiles
    assert len(view.sprites) == board.size
    for tile, sprite in view.sprites.items():
        assert (tile, sprite.color, sprite.special) == (ids[sprite.cell], board[sprite.cell], special[sprite.cell])


@pytest.mark.parametrize("drag", [True, False])
def test_the_mouse_plays_a_move_and_the_window_shows_it(monkeypatch, drag):
    def mouse(kind, cell):
        return pygame.Event(kind, pos=center(cell), button=pygame.BUTTON_LEFT)

    class SteadyClock:
        frames = 0

        def tick(self, rate):
            self.frames += 1
            for event in script.get(self.frames, ()):
                pygame.event.post(event)
            pictures.add(hash(pygame.image.tobytes(pygame.display.get_surface(), "RGB")))
            return 40

    script, pictures = {1: [pygame.Event(pygame.QUIT)]}, set()
    monkeypatch.setattr(pygame, "Clock", SteadyClock)
    a, b = EXAMPLE["main"]().game.hint()
    down, up = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    gesture = [(down, a), (up, b)] if drag else [(down, a), (up, a), (down, b), (up, b)]
    script = {1: [mouse(down, (-1, 0)), *(mouse(*each) for each in gesture)], 120: [pygame.Event(pygame.QUIT)]}
    view = EXAMPLE["main"]()
    assert view.game.moves == ((a, b),) and len(pictures) > 10
    assert_in_step(view)
    for sprite in view.sprites.values():
        shown = pygame.display.get_surface().get_at(center(sprite.cell))
        assert shown == pygame.Color("white" if sprite.special else EXAMPLE["COLORS"][sprite.color])


def test_the_view_keeps_in_step_through_specials_and_shuffles():
    shuffles = specials = 0
    for seed, side in enumerate((4, 4, 5, 8, 8)):
        view = EXAMPLE["View"](game := match3.Game(match3.Level(width=side, height=side, colors=5), seed=seed))
        while move := game.hint():
            view.point(center(move[0]), True), view.point(center(move[1]), False)
            assert view.waiting
            while view.waiting or view.moving:
                view.advance(0.5)
            assert_in_step(view)
            specials += game.special_tiles.any()
        shuffles += game.shuffles
    assert shuffles and specials


def test_the_view_follows_the_tiles_of_a_level_with_pieces_and_flow():
    pygame.init()
    screen, font = pygame.Surface((9 * CELL, 9 * CELL + BANNER)), pygame.Font(size=36)
    view = EXAMPLE["View"](game := match3.Game(LEVEL, seed=1))
    while swaps := [move for move in game.legal_moves() if move[0] != move[1]]:
        view.point(center(swaps[-1][0]), True), view.point(center(swaps[-1][1]), False)
        while view.waiting or view.moving:
            view.advance(2)
        view.draw(screen, font)
        ids = game.tile_ids
        assert len(view.sprites) == (ids != 0).sum()
        assert all(ids[sprite.cell] == tile for tile, sprite in view.sprites.items())
    assert game.moves_used > 5
