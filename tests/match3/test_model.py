"""The kernel against the plain model, and against its own events, on random levels that mix every mechanic."""

from collections import Counter

import numpy as np

from noripan.match3 import EventKind, Game, Level, Outcome
from noripan.match3._scene import Scene

from .model import AREA, COLOR, HOMING, ROW, Model, tiles_of


def random_level(rng):
    shape = rng.integers(3, 10, 2) if rng.random() < 0.9 else rng.choice([1, 2, 13, 16], 2)
    colors = rng.integers(4 if shape.prod() > 40 else 2, 8)

    def some(share, among, low=1, high=1):
        return among * (rng.random(shape) < share * (rng.random() < 0.5)) * rng.integers(low, high + 1, shape)

    cells = some(0.2, True) == 0
    cells[0, 0] = True
    crates = some(0.12, cells, 1, 3)
    spreaders = some(0.06, cells & (crates == 0))
    holds_tile = cells & (crates + spreaders == 0)
    special_tiles, cages, jelly = some(0.3, holds_tile, 1, 6), some(0.12, holds_tile), some(0.5, cells, 1, 3)
    goals = {"score": 4000, "color2": 25, "ingredients": 4, "jelly": jelly.any(), "blockers": (crates + cages).any()}
    specials = rng.random() < 0.8
    return Level(
        colors=colors,
        weights=rng.integers(2, 5, colors) * (np.arange(colors) != 4) if rng.random() < 0.3 else None,
        move_limit=12,
        specials=specials,
        homing=specials and rng.random() < 0.4,
        gravity=str(rng.choice(["straight", "slide"])),
        goals={name: amount for name, amount in goals.items() if rng.random() < 0.4},
        durability=1 + some(0.2, holds_tile & (special_tiles == 0), 1, 3),
        **{"cells": cells, "crates": crates, "spreaders": spreaders, "special_tiles": special_tiles},
        **{"cages": cages, "jelly": jelly},
    )


def random_games(seed, count):
    rng = np.random.default_rng(seed)
    for _ in range(count):
        game = Game(random_level(rng), seed=int(rng.integers(2**63)))

        def moves(game=game):
            while legal := game.legal_moves():
                a, b = legal[rng.integers(len(legal))]
                yield (a, b) if rng.random() < 0.5 else (b, a)

        yield game, moves()


def check_shuffle(model, game, events):
    """The model takes the kernel's word for which tile goes where, and checks all else."""
    assert not model.legal_moves()
    before, ordinary = model.tiles, model.ordinary()
    model.take_tiles(game)
    assert model.ordinary() == ordinary
    assert all(model.tiles[cell] == tile for cell, tile in before.items() if cell not in ordinary)
    if events[-1].kind is EventKind.SHUFFLE:
        assert Counter(before[cell].color for cell in ordinary) == Counter(map(model.color, ordinary))


def test_the_model_agrees_move_by_move():
    seen = Counter()
    for game, moves in random_games(1, 350):
        model = Model(game)
        for move in moves:
            assert not model.matches() and set(game.legal_moves()) == model.legal_moves()
            shuffles, events = game.shuffles, game.swap(*move)
            ending = model.swap(*move)
            if game.shuffles > shuffles:
                check_shuffle(model, game, events)
            assert tiles_of(game) == model.tiles
            for name in ("jelly", "crates", "cages", "spreaders"):
                layer = getattr(game, name)
                assert {tuple(at): layer[tuple(at)] for at in np.argwhere(layer)} == +getattr(model, name)
            assert (game.score, game.tiles_cleared, game.goals_left) == (model.score, model.cleared, model.goals_left())
            if not ending:
                ending = (
                    "NO_MOVES" if not model.legal_moves() else "OUT_OF_MOVES" if game.moves_used == 12 else "PLAYING"
                )
            assert game.outcome.name == ending
            seen.update({event.kind.name for event in events})
            seen[game.outcome.name] += 1
        seen.update(model.seen)
    combos = [(ROW, ROW), (ROW, AREA), (AREA, AREA), (ROW, COLOR), (AREA, COLOR), (COLOR, COLOR), (HOMING, COLOR)]
    endings = [outcome.name for outcome in Outcome if outcome is not Outcome.ENDLESS]
    assert all(seen[each] for each in [*combos, *endings, *EventKind.__members__]), seen


def test_events_alone_rebuild_the_board():
    for game, moves in random_games(2, 250):
        scene = Scene(game)
        for move in moves:
            events = game.swap(*move)
            assert [event.wave for event in events] == sorted(event.wave for event in events)
            for event in events:
                if event.kind in (EventKind.FALL, EventKind.CLEAR, EventKind.FIRE, EventKind.SHUFFLE):
                    assert scene.tiles[event.tile].cell == event.cell
                if event.kind in (EventKind.FALL, EventKind.SPAWN):
                    assert game.level.cells[event.to] and all(tile.cell != event.to for tile in scene.tiles.values())
                scene.apply([event])
            truth = Scene(game)
            assert scene.tiles == truth.tiles and len(truth.tiles) == len(tiles_of(game))
            for name in ("cages", "jelly", "crates", "spreaders"):
                assert np.array_equal(getattr(scene, name), getattr(truth, name))
