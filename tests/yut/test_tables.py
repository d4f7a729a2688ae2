"""The kernels read a table's file, for a C host and for Python alike."""

import json
import subprocess
import zlib
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest
from embedding_support import c_program
from support import ROOT

from noripan import InputError, yut
from noripan._core import _kernels
from noripan.yut import Game, Rules, Solution, _rules, _table_file

from .model import random_rules

SAMPLE = ROOT / "tests" / "samples" / "yut" / "one-piece-v1.table"
ONE = Rules(pieces=1)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    program = c_program(folder, Path(__file__).with_name("host.c"))

    def run(game):
        (folder / "in").write_bytes(game.to_bytes())
        printed = subprocess.check_output([program, folder / "in", SAMPLE, folder / "out"], text=True)
        return printed.splitlines(), folder / "out"

    return run


@pytest.mark.subprocess
def test_a_c_host_plays_from_the_file_and_swaps_saves_with_python(host):
    game, solution, chances = Game(replace(ONE, players=4, teams=2), seed=5), Solution.load(SAMPLE), []
    (about, *printed), saved = host(game)
    for _ in range(8):
        chances.append(solution.value(game))
        game.throw() if game.must_throw else game.play(solution.best_move(game))
    assert about == "1 36" and [*map(float, printed)] == chances
    assert Game.load(saved).to_bytes() == game.to_bytes()


@pytest.mark.subprocess
def test_a_c_host_is_told_of_other_rules(host):
    printed, _ = host(Game(Rules(pieces=1, throws="at_once", flat=0.1 + 0.2, exact_finish=True, nak=0.5), seed=1))
    assert printed[-1] == (
        "the table belongs to other rules: it has throws='banked', not 'at_once'; flat=0.5, not 0.30000000000000004; "
        "exact_finish=False, not True; nak=0.0, not 0.5"
    )


def with_line(line):
    return (b"%s\n%08x" % (line, zlib.crc32(line))).ljust(4096) + SAMPLE.read_bytes()[4096:]


def with_header(**changes):
    return with_line(json.dumps(json.loads(SAMPLE.read_bytes().partition(b"\n")[0]) | changes).encode())


def test_any_rules_come_back_from_a_header_exactly(tmp_path):
    random, values = Random(1), Solution.load(SAMPLE)._table
    for _ in range(40):
        chances = {"flat": random.uniform(0.01, 0.99), "nak": random.random() ** 30 * 0.9}
        status = _table_file.Status(replace(random_rules(random, True, pieces=1), **chances), 0, 7, random.random())
        Solution(status, values).save(tmp_path / "table")
        assert Solution.load(tmp_path / "table", status.rules)._status == status


def test_a_header_may_have_any_layout_unknown_members_and_default_rules(tmp_path):
    header = json.loads(SAMPLE.read_bytes().partition(b"\n")[0]) | {"rules": {"pieces": 1}, "by": [{"a": '}"\\'}, 1]}
    (tmp_path / "table").write_bytes(with_line(json.dumps(header, sort_keys=True, separators=(" ,", ":")).encode()))
    assert Solution.load(tmp_path / "table").rules == ONE


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"rules": {"pieces": 1, "colour": 1}}, "does not know"),
        ({"rules": {"pieces": 1, "throws": "later"}}, "header cannot be read"),
        ({"rules": {"pieces": 9}}, "pieces must be"),
        ({"rules": {"pieces": 2}}, "should have"),
        ({"rules": {"pieces": 1, "players": 3}}, "two players"),
        ({"rules": 3}, "header cannot be read"),
        ({"stages_left": 2}, "header cannot be read"),
        ({"residual": "small"}, "header cannot be read"),
        ({"checksum": 1}, "fail their checksum"),
    ],
)
def test_a_sealed_header_is_checked_too(tmp_path, changes, cause):
    (tmp_path / "table").write_bytes(with_header(**changes))
    with pytest.raises(InputError, match=cause):
        Solution.load(tmp_path / "table")


def test_without_verify_only_the_header_is_read():
    context, data = np.zeros(1, _kernels.context_dtype), with_header(checksum=1)
    assert _kernels.yut_table_check(context, _kernels.yut_table_options(verify=False), data, None, None, 0) == 0
    assert context["progress"] == 0
    assert _kernels.yut_table_check(context, None, SAMPLE.read_bytes(), None, None, 0) == 0
    assert context["progress"] == len(data) - 4096


def test_a_simulation_from_the_file_is_that_from_the_solution():
    data, rows = SAMPLE.read_bytes(), np.empty(200, _kernels.yut_result_dtype)
    options = _kernels.yut_simulate_options(bot=_kernels.YUT_BOT_PERFECT, table=data, table_size=len(data))
    _kernels.yut_simulate_games(None, _rules.native(ONE), options, 1, 0, len(rows), rows, None)
    expected = yut.simulate(ONE, games=200, seed=1, bots="perfect", solution=Solution.load(SAMPLE))
    assert rows["turns"].tolist() == expected.turns.tolist()
