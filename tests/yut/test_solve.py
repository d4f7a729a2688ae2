import ctypes
import hashlib
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
import pytest
from support import ROOT

from noripan import InputError, LimitError, NoSolutionError, yut
from noripan._core import _kernels, memory
from noripan.yut import Game, Position, Rules, Solution, _solve, _table_file

from .model import random_rules
from .released import raw_game

SAMPLE = ROOT / "tests" / "samples" / "yut" / "one-piece-v1.table"
TWO = Rules(pieces=2, throws="at_once")

solved = cache(yut.solve)


def random_position(random, pieces, finished=0):
    while True:
        stations = [0, 0, 30, *random.sample(range(1, 20), 3), random.randrange(21, 30)]
        mine, theirs = (random.choices(stations, k=pieces - finished) + [30] * finished for _ in range(2))
        if not set(mine) & set(theirs) - {0, 30} and {30} not in (set(mine), set(theirs)):
            return Position([mine, theirs])


def value_after_one_throw(solution, position):
    """The game's own rules must lead from a stored value to stored values that give it back."""
    total = 0
    for throw, chance in solution.rules.chances.items():
        game = Game(solution.rules, seed=0, position=position)
        game.throw(throw)
        total += chance * (solution.value(game) if game.side == 0 else 1 - solution.value(game))
    return total


@pytest.mark.parametrize(
    ("pieces", "throws", "expected"),
    [
        (1, "at_once", 0.5135318045),
        (1, "banked", 0.5097301396),
        (2, "at_once", 0.5093819533),
        (2, "banked", 0.5098760569),
    ],
)
def test_exact_values(pieces, throws, expected):
    solution = solved(Rules(pieces=pieces, throws=throws))
    assert abs(solution.first_player_wins - expected) < 1e-7 and solution.residual < 1e-7


def test_three_pieces():
    assert abs(yut.solve(Rules(pieces=3, throws="at_once")).first_player_wins - 0.507810) < 2e-6


@pytest.mark.parametrize(("pieces", "throws", "cases"), [(1, "banked", 12), (1, "at_once", 12), (2, "at_once", 12)])
def test_house_rules_satisfy_bellman_s_equation(pieces, throws, cases):
    random = Random(cases + pieces)
    for _ in range(cases):
        solution = yut.solve(random_rules(random, True, pieces=pieces, throws=throws))
        for _ in range(15):
            position = random_position(random, pieces)
            assert abs(solution.value(position) - value_after_one_throw(solution, position)) < 4e-7, solution.rules


@pytest.mark.parametrize("capture_throws", ["every", "per_piece", "none"])
def test_two_pieces_against_a_bank_satisfy_it_too(capture_throws):
    """Only the stages in which one side has a single piece left, which are a tenth of the work."""
    rules, random = Rules(pieces=2, capture_throws=capture_throws, back_do_finishes=True), Random(1)
    sweeper = _solve._Sweeper(rules, None)
    for stage in _table_file.stages_of(rules)[:2]:
        while sweeper.sweep(*stage) > 1e-7:
            pass
    solution = Solution(_table_file.Status(rules, 0), sweeper.table)
    for _ in range(60):
        one, *two = random.sample(range(20), 3)
        sides = [[one, 30], random.choice([two, two[:1] * 2])]
        position = Position(random.sample(sides, 2))
        assert abs(solution.value(position) - value_after_one_throw(solution, position)) < 4e-7, position


def test_the_packed_table_of_four_pieces_holds_the_two_piece_game():
    rules, random = replace(TWO, pieces=4), Random(2)
    try:
        sweeper = _solve._Sweeper(rules, None)  # only the pages of the endgame are ever touched
    except LimitError:
        pytest.skip("this machine will not reserve 6.5 GB")
    for stage in _table_file.stages_of(rules)[:3]:
        while sweeper.sweep(*stage) > 2e-7:
            pass
    four = Solution(_table_file.Status(rules, 0), sweeper.table)
    for _ in range(200):
        position = random_position(random, 4, finished=2)
        assert abs(four.value(position) - solved(TWO).value(Position(side[:2] for side in position.pieces))) < 1e-6
    assert hashlib.sha256(sweeper.table[:35, :35].tobytes()).hexdigest()[:16] == "618ad8e8b2b2a1f2"


@pytest.mark.parametrize("threads", [1, 3])
def test_a_table_is_the_same_on_any_threads_and_cpu(threads, monkeypatch):
    monkeypatch.setattr(_solve.batch, "WORTH_A_THREAD", 1000)
    table = yut.solve(replace(TWO, capture_throws="per_piece"), threads=threads)._table
    assert hashlib.sha256(table.tobytes()).hexdigest()[:16] == "369cfb5612bb4c7e"


@pytest.mark.parametrize("throws", ["at_once", "banked"])
def test_simulated_play_bears_out_the_table(throws):
    solution = solved(Rules(pieces=2, throws=throws))
    play = dict(rules=solution.rules, games=8_000, seed=1, solution=solution)
    _, low, high = yut.simulate(**play, bots="perfect").win_rate(0)
    assert low - 0.003 < solution.first_player_wins < high + 0.003
    judged = yut.simulate(**play, bots=("random", "perfect"), judge=True)
    lost, by_perfect = judged.given_away.mean(axis=0)
    assert by_perfect == 0 and abs(solution.first_player_wins - lost - judged.win_rate(0)[0]) < 0.015


def test_ranks_moves():
    position = Position([[5, 22], [0, 23]], 0, ["do"])
    (best, chance), (_, other) = solved(TWO).rank_moves(position)
    assert best == (1, 22, 23) == solved(TWO).best_move(position) and solved(TWO).value(position) == chance > other
    assert chance == solved(TWO).value(Position([[5, 23], [0, 0]]))


def test_teams_share_the_table_of_two_players():
    teams = replace(TWO, players=4, teams=2)
    assert solved(TWO).value(Game(teams, seed=1)) == solved(TWO).first_player_wins


def test_a_long_turn_survives_a_failed_allocation():
    solution = solved(Rules(pieces=2))
    game = Game(solution.rules, seed=1, position=Position([[0, 1], [3, 6]], 0, [1, 2, 3], 3))
    refuse = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint64)(lambda user, size: None)
    context = np.zeros(1, _kernels.context_dtype)
    context["allocate"] = context["release"] = ctypes.cast(refuse, ctypes.c_void_p).value
    table = solution._table
    assert _kernels.yut_advise(context, raw_game(game), table, table.nbytes, np.empty(1), None) == _kernels.NO_MEMORY
    assert _kernels.yut_advise(None, raw_game(game), table, 64, np.empty(1), None) == _kernels.BAD_ARGUMENT
    assert 0.9 < solution.value(game) <= 1


@pytest.mark.parametrize("rules", [Rules(pieces=1), Rules(pieces=1, throws="at_once")])
def test_a_resumed_solve_gives_the_same_table(tmp_path, rules):
    path, reports = tmp_path / "table", []
    for _ in range(3):
        with pytest.raises(NoSolutionError, match="resume") as stopped:
            yut.solve(rules, checkpoint=path, timeout=0, progress=reports.append)
    assert not stopped.value.proved and [report.sweeps for report in reports] == [1, 2, 3]
    with pytest.raises(InputError, match="unfinished"):
        Solution.load(path)
    with pytest.raises(InputError, match="other rules"):
        yut.solve(TWO, checkpoint=path)
    assert np.array_equal(yut.solve(rules, checkpoint=path)._table, solved(rules)._table)
    assert np.array_equal(Solution.load(path, rules)._table, solved(rules)._table)


def test_a_checkpoint_never_overwrites_another_file(tmp_path):
    (tmp_path / "notes").write_text("mine")
    for path, cause in (("notes", "not a Yut table"), ("missing/table", "folder")):
        with pytest.raises(InputError, match=cause):
            yut.solve(TWO, checkpoint=tmp_path / path)
    assert (tmp_path / "notes").read_text("utf-8") == "mine"


def test_the_sample_table_loads_and_saves(tmp_path):
    solution = Solution.load(SAMPLE)
    assert abs(solution.first_player_wins - 0.5097301396) < 1e-7 and not solution._table.flags.owndata
    solution.save(tmp_path / "copy")
    assert (tmp_path / "copy").read_bytes() == SAMPLE.read_bytes()
    with pytest.raises(InputError, match=r"flat=0\.5, not 0\.6"):
        Solution.load(SAMPLE, Rules(pieces=1, flat=0.6))
    with pytest.raises(InputError, match="other rules"):
        yut.simulate(TWO, games=1, seed=1, bots="perfect", solution=solution)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:100],
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: data.replace(b'"flat": 0.5', b'"flat": 0.6'),
        lambda data: data[:-500] + bytes([data[-500] ^ 1]) + data[-499:],
    ],
)
def test_a_damaged_table_is_refused(tmp_path, damage):
    (tmp_path / "bad").write_bytes(damage(SAMPLE.read_bytes()))
    with pytest.raises(InputError, match=r"damaged|not a Yut table"):
        Solution.load(tmp_path / "bad")


def test_a_newer_table_asks_for_an_upgrade(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(_table_file, "VERSION", 2)
        solved(TWO).save(tmp_path / "new")
    with pytest.raises(InputError, match="upgrade"):
        Solution.load(tmp_path / "new")


def test_names_what_it_cannot_take(monkeypatch):
    with pytest.raises(InputError, match="back_do_retraces"):
        yut.solve(Rules(back_do_retraces=True))
    with pytest.raises(InputError, match="two players"):
        yut.solve(Rules(players=3))
    for free, nearest in ((8 * 10**9, r"Rules\(throws='at_once'\)"), (10**9, r"Rules\(pieces=3, throws='at_once'\)")):
        monkeypatch.setattr(memory, "available", lambda free=free: free)
        with pytest.raises(LimitError, match=f"nearest rules that fit are {nearest}"):
            yut.solve(Rules(), threads=2)
