import pickle
from dataclasses import replace

import numpy as np
import pytest
from support import ROOT

from noripan import InputError, match3
from noripan._core import _kernels
from noripan.match3 import EventKind, Game, Level, Outcome, Special
from noripan.match3._simulate import moves_played
from noripan.match3._text import board_text, status
from noripan.match3.tooling import state_of

EXAMPLES = Level.examples()


def game_on(board, seed=1, **settings):
    return Game(Level(board=board.split("/"), **{"colors": 7} | settings), seed=seed)


def cells_of(events, kind, wave=1):
    return {event.cell for event in events if event.kind is kind and event.wave == wave}


def test_the_other_tile_stays_swapped():
    game = game_on("12/31/12")
    events = game.swap((1, 0), (1, 1))
    assert cells_of(events, EventKind.CLEAR) == {(0, 0), (1, 0), (2, 0)}
    assert events[0].kind is EventKind.SWAP and not cells_of(events, EventKind.FALL) & {(1, 1)}


@pytest.mark.parametrize(
    ("board", "cleared", "special"),
    [
        ("23145/11617/45723", 4, Special.ROW),
        ("23145/11611/45723", 5, Special.COLOR),
        ("23145/11672/45123/67145", 5, Special.AREA),
        ("23145/11617/45123/67145", 6, Special.AREA),
    ],
)
def test_crossing_runs_clear_whole_and_make_one_special(board, cleared, special):
    events = game_on(board).swap((0, 2), (1, 2))
    made = [(event.cell, event.special) for event in events if event.kind is EventKind.SPAWN and event.wave == 1]
    assert len(cells_of(events, EventKind.CLEAR)) == cleared
    assert [each for each in made if each[1]] == [((1, 2), special)]


def test_a_special_made_on_a_goal_cell_is_credited():
    game = game_on("23145/11617", jelly=[".....", "..1.."], goals={"jelly": True, "color1": 4})
    game.swap((0, 2), (1, 2))
    assert game.won


def test_a_horizontal_four_clears_its_row():
    events = game_on("23145/11672/45723", special_tiles=[".....", "-....", "....."]).swap((0, 2), (1, 2))
    assert cells_of(events, EventKind.CLEAR) == {(1, col) for col in range(5)}


@pytest.mark.parametrize("gravity", ["straight", "slide"])
@pytest.mark.parametrize(
    "cells", ["......./..#..../...#.../......./.......", "...../...../...../#...#", "..../.##./..../...."]
)
def test_tiles_come_to_rest_in_every_fillable_cell(gravity, cells):
    level = Level(cells=cells.split("/"), gravity=gravity, colors=4, specials=False)
    for seed in range(20):
        game = Game(level, seed=seed)
        while move := game.hint("random"):
            game.swap(*move)
            assert np.array_equal(game.board > 0, level.cells) and not match3.scan(game.board).any()


@pytest.mark.parametrize(("side", "colors"), [(3, 2), (3, 7), (9, 2), (9, 3), (16, 2), (16, 7)])
def test_a_start_has_no_match_and_a_move(side, colors):
    for seed in range(30):
        game = Game(Level(width=side, height=side, colors=colors, homing=seed % 2), seed=seed)
        assert game.board.all() and not match3.scan(game.board).any() and game.legal_moves()


def test_a_deadlock_is_shuffled():
    board = np.array([[1, 2, 3, 4], [3, 4, 1, 2], [1, 2, 3, 4]])
    game = Game(Level(width=4, height=3), seed=1, board=board)
    assert game.shuffles == 1 and game.legal_moves() and sorted(game.board.flat) == sorted(board.flat)


def test_a_shape_with_no_move_ends_and_says_why():
    game = Game(Level(width=3, height=1), seed=1)
    assert (game.outcome, game.legal_moves(), game.hint()) == (Outcome.NO_MOVES, [], None)
    with pytest.raises(InputError, match="over: no moves"):
        game.swap((0, 0), (0, 1))


def test_an_endless_cascade_ends_the_game():
    game = Game(Level(width=16, height=16, colors=2, specials=False), seed=1)
    events = game.swap(*game.hint())
    assert game.outcome is Outcome.ENDLESS and events[-1].wave == 256
    game.undo()
    assert not game.over


def test_an_illegal_move_changes_nothing():
    game = game_on("1231/3112/1233", cages=["....", "....", "...x"])
    before = pickle.dumps(game)
    assert game.swap((0, 1), (0, 2)) == [] and game.swap((2, 3), (1, 3)) == []
    for a, b, cause in [((0, 0), (1, 1), "neighbors"), ((0, 0), (0, 0), "neighbors"), ((0, 0), (-1, 0), "outside")]:
        with pytest.raises(InputError, match=cause):
            game.swap(a, b)
    assert pickle.dumps(game) == before


def test_clone_and_undo():
    game = Game(EXAMPLES["everything"], seed=3)
    game.swap(*game.hint())
    twin, move = game.clone(), game.hint()
    events = game.swap(*move)
    assert twin.moves_used == 1 and twin.swap(*move) == events
    game.undo()
    assert game.moves_used == 1 and game.swap(*move) == events
    with pytest.raises(InputError, match="no move to undo"):
        Game(Level(), seed=1).undo()


def test_refills_follow_the_weights():
    game = Game(Level(colors=7, weights=[4, 2, 2, 0, 1, 3, 4], specials=False, move_limit=1500), seed=1)
    colors = []
    while move := game.hint("random"):
        colors += [event.color for event in game.swap(*move) if event.kind is EventKind.SPAWN]
    assert 16 * np.bincount(colors)[1:] / len(colors) == pytest.approx([4, 2, 2, 0, 1, 3, 4], abs=0.25)


def test_plain_play_clears_the_known_number_of_tiles():
    results = match3.simulate(Level(specials=False), games=10_000, seed=1)
    assert results.tiles_cleared.sum() / results.moves_used.sum() == pytest.approx(5.08, abs=0.03)


def test_each_bot_beats_the_one_before():
    for name in ("jelly", "crates", "collect", "ingredients"):
        bots = {"random": 500, "greedy": 500, "search": 30}
        rates = [
            match3.simulate(EXAMPLES[name], games=games, seed=5, bot=bot).won.mean() for bot, games in bots.items()
        ]
        assert rates[0] + 0.2 < rates[1] < rates[2] - 0.12


@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_bots_do_not_see_future_refills(bot):
    level = replace(EXAMPLES["homing"], special_tiles=["." * 9] * 4 + ["h.h.h.h.h"] + ["." * 9] * 4)
    for seed in range(8):
        board = Game(level, seed=seed).board
        assert len({Game(level, seed=refills, board=board).hint(bot) for refills in range(4)}) == 1


def test_bots_do_not_see_the_move_limit():
    short, long = (
        match3.simulate(replace(EXAMPLES["jelly"], move_limit=n), games=300, seed=1, bot="greedy") for n in (10, 40)
    )
    assert np.array_equal(short.won, long.won & (long.moves_used <= 10))


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_a_simulated_game_is_the_game_of_its_index(bot):
    level = EXAMPLES["everything"]
    for index, result in enumerate(match3.simulate(level, games=20, seed=9, bot=bot)):
        game = Game(level, seed=9, index=index)
        assert all(game.swap(*move) for move in moves_played(level, bot, 1, 9, index))
        assert game.replay().verify().result == result


def test_a_live_game_is_under_a_kilobyte():
    bare = _kernels.match3_game_options(events=False, history=False)
    assert _kernels.match3_game_start(bare, state_of(Level()), 0, 0, None) < 1024


def test_the_playthrough():
    game, lines = Game(EXAMPLES["everything"], seed=1), []
    for turn in range(8):
        move = game.legal_moves()[turn * 7 % len(game.legal_moves())]
        lines += [*(line.rstrip() for line in board_text(game).plain.splitlines()), status(game), f"swap {move}", ""]
        game.swap(*move)
    assert "\n".join(lines) == (ROOT / "tests/samples/match3/playthrough.txt").read_text("utf-8")


def test_ingredients_that_leave_as_they_enter_do_not_run_on():
    game = game_on("1121", specials=False, goals={"ingredients": 2**31 - 1})
    assert sum(event.kind is EventKind.COLLECT and event.wave == 1 for event in game.swap((0, 2), (0, 3))) == 256
