"""Dask and joblib hand an unpickled object buffers that may be read-only and lie at any address."""

import pickle

import numpy as np
import pytest

from noripan import crossword, envs, flood, maps, match3, yut

LEVEL = match3.Level.examples()["everything"]
RULES = yut.Rules(pieces=1)


def started(env):
    env.reset(seed=1)
    return env


def replay():
    game = match3.Game(LEVEL, seed=1, board=np.zeros(LEVEL.cells.shape, int))
    game.swap(*game.hint())
    return game.replay()


def yut_turn(env):
    env.step(int(env.last()[0]["action_mask"].argmax()))
    return env.last()[0]


# How to make each object, and a use of it that reaches the kernels.
OBJECTS = {
    "Editor": (lambda: maps.Editor(np.zeros((40, 40), bool)), lambda it: (it.place((1, 1)), it.placeable)),
    "RoomLayouts": (lambda: maps.room_layout(width=9, height=9, seed=1, count=2), lambda it: maps.repair(it.walls[1])),
    "MetricsBatch": (lambda: maps.measure(maps.caves(width=20, height=20, seed=1, count=2)), lambda it: it[1]),
    "flood.Game": (lambda: flood.Game([[0, 1], [1, 2]]), lambda it: (it.play(1), it.hint(), it.undo())),
    "flood.Levels": (
        lambda: flood.generate(width=5, height=5, colors=3, seed=1, count=2),
        lambda it: flood.solve(it.board).length,
    ),
    "match3.Level": (lambda: LEVEL, lambda it: match3.simulate(it, games=3, seed=1).score),
    "match3.Game": (lambda: match3.Game(LEVEL, seed=1), lambda it: (it.swap(*it.hint()), it.undo())),
    "match3.Replay": (replay, lambda it: it.verify()),
    "match3.Report": (lambda: match3.report(LEVEL, games=5, seed=1), lambda it: it.win_rate),
    "match3.TunedLevels": (
        lambda: match3.generate(win_rate=0.5, width=6, height=6, seed=1, count=1),
        lambda it: match3.Game(it[0].level, seed=1).board,
    ),
    "WordList": (
        lambda: crossword.WordList.builtin("en"),
        lambda it: ("cat" in it, crossword.generate(stage=1, words=it, seed=1)),
    ),
    "crossword.Game": (lambda: crossword.Game(crossword.generate(stage=1, seed=1)), lambda it: (it.hint(), it.board)),
    "crossword.Puzzles": (lambda: crossword.generate(stage=1, seed=1, count=2), lambda it: it[1]),
    "Layouts": (
        lambda: crossword.layout(size=8, seed=1, count=2),
        lambda it: crossword.empty_runs(it.marks, 0, 0, 3, True),
    ),
    "yut.Game": (lambda: yut.Game(RULES, seed=1), lambda it: (it.throw("geol"), it.hint())),
    "yut.Solution": (
        lambda: yut.solve(RULES),
        lambda it: (it.first_player_wins, yut.simulate(RULES, games=9, seed=1, bots="perfect", solution=it).winner),
    ),
    "FloodEnv": (lambda: started(envs.FloodEnv()), lambda it: (it.step(1), it.reset(), it.action_masks())),
    "Match3Env": (lambda: started(envs.Match3Env()), lambda it: (it.step(it.action_masks().argmax()), it.reset())),
    "Match3VectorEnv": (
        lambda: started(envs.Match3VectorEnv(3)),
        lambda it: (it.step(it.action_masks().argmax(axis=1)), it.reset(seed=2)),
    ),
    "YutEnv": (lambda: started(envs.YutEnv()), yut_turn),
}


def moved(buffer, offset, writable):
    held = np.frombuffer(bytearray(bytes(offset) + bytes(buffer.raw())), np.uint8)[offset:]
    return held.data if writable else held.data.toreadonly()


@pytest.mark.parametrize("name", OBJECTS)
def test_an_object_works_from_any_buffers(name):
    make, use = OBJECTS[name]
    original, buffers = make(), []
    data = pickle.dumps(original, 5, buffer_callback=buffers.append)
    twins = [
        pickle.loads(data, buffers=[moved(each, offset, writable) for each in buffers])
        for offset, writable in ((1, True), (0, False), (3, False))
    ]
    expected = use(original)
    for twin in twins:
        np.testing.assert_equal(use(twin), expected)
