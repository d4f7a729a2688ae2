"""The games use the same words for the same things."""

import copy
import inspect

import numpy as np
import pytest

from noripan import InputError, crossword, flood, maps, match3, yut


def yut_step(game):
    game.throw() if game.must_throw else game.play(game.hint("heuristic"))


# For each game: how to start it, how to take a step by its hint, and all that shows of its position.
GAMES = {
    "flood": (
        lambda: flood.Game(flood.generate(width=6, height=6, colors=4, seed=1).board),
        lambda game: game.play(game.hint()),
        lambda game: (game.moves, game.board.tolist()),
    ),
    "match3": (
        lambda: match3.Game(match3.Level.examples()["everything"], seed=1, index=2),
        lambda game: game.swap(*game.hint()),
        lambda game: (game.moves, str(game), game.tile_ids.tolist()),
    ),
    "crossword": (
        lambda: crossword.Game(crossword.generate(stage=1, seed=1), hints=99),
        lambda game: game.hint(),
        lambda game: (game.board, game.tray),
    ),
    "yut": (lambda: yut.Game(yut.Rules(), seed=1), yut_step, lambda game: game.position),
}


@pytest.mark.parametrize("twin_of", [lambda game: game.clone(), copy.copy, copy.deepcopy])
@pytest.mark.parametrize("name", GAMES)
def test_a_clone_goes_its_own_way_to_the_same_end(name, twin_of):
    start, step, seen = GAMES[name]
    game = start()
    step(game)
    twin, before = twin_of(game), seen(game)
    while not twin.over:
        step(twin)
    assert seen(game) == before and not game.over
    while not game.over:
        step(game)
    assert seen(game) == seen(twin)


@pytest.mark.parametrize("name", GAMES)
def test_a_saved_game_goes_on_as_it_would_have(name, tmp_path):
    start, step, seen = GAMES[name]
    game = start()
    for _ in range(3):
        step(game)
    game.save(tmp_path / "game.json")
    loaded = type(game).load(tmp_path / "game.json")
    step(game)
    step(loaded)
    assert seen(loaded) == seen(game)


@pytest.mark.parametrize("name", ["flood", "match3"])
def test_undo_returns_the_move(name):
    start, step, seen = GAMES[name]
    game = start()
    before = seen(game)
    step(game)
    (move,) = game.moves
    assert game.moves_used == 1 and game.undo() == move and seen(game) == before


def test_a_replay_with_an_illegal_move_is_no_game(tmp_path):
    match3.Replay(level=match3.Level(), seed=1, moves=[((0, 0), (5, 5))]).save(tmp_path / "bad.json")
    with pytest.raises(InputError, match=r"bad\.json: move 0"):
        match3.Game.load(tmp_path / "bad.json")


@pytest.mark.parametrize(
    ("generate", "settings"),
    [
        *((each, {"width": 9, "height": 7}) for each in (maps.caves, maps.rooms, maps.maze, maps.room_layout)),
        (maps.scatter, {"width": 9, "height": 7, "fraction": 0.4}),
        (flood.generate, {"width": 5, "height": 4, "colors": 3}),
        (match3.generate, {"win_rate": 0.5, "width": 6, "height": 6}),
        (crossword.generate, {"stage": 1}),
        (crossword.layout, {"size": 8}),
    ],
)
def test_generators_take_the_same_keywords(generate, settings):
    parameters = inspect.signature(generate).parameters
    assert all(each.kind is each.KEYWORD_ONLY for each in parameters.values())
    assert [parameters[name].default for name in ("count", "first", "threads")] == [None, 0, None]
    batch, item = generate(**settings, seed=1, first=4, count=2), generate(**settings, seed=1, first=5)
    assert len(batch) == 2
    np.testing.assert_equal(*(getattr(each, "__dict__", each) for each in (batch[1], item)))
