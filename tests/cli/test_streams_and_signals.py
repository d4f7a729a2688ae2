"""What a command says, and how it ends, whatever its streams and locale."""

import json
import logging
import os
import subprocess
import sys
import time
import warnings
from dataclasses import replace
from pathlib import Path

import pytest
from support import noripan
from systems import CTRL_C_OR_SIGTERM, posix_only, started, stop

from noripan import flood, match3
from noripan.cli import _flood_meter, _shared

COMMAND = [sys.executable, "-m", "noripan"]


@pytest.mark.subprocess
@pytest.mark.parametrize("number", CTRL_C_OR_SIGTERM)
def test_a_signal_leaves_no_partial_file(tmp_path, number):
    (out := tmp_path / "levels.txt").write_text("old")
    line = f"flood generate --seed 1 --count 1000000000 --threads 1 --out {out}"
    with started("-m", "noripan", *line.split(), stderr=subprocess.PIPE) as job:
        while job.poll() is None and len(os.listdir(tmp_path)) < 2:
            time.sleep(0.01)
        stop(job, number)
        assert job.communicate() == (None, b"") and job.returncode == 128 + number
    assert list(tmp_path.iterdir()) == [out] and out.read_text("utf-8") == "old"


@pytest.mark.subprocess
@pytest.mark.parametrize(
    ("line", "fault"),
    [
        pytest.param("flood generate --seed 1", "full", marks=posix_only),
        pytest.param("flood generate --seed 1", "closed", marks=posix_only),
        ("flood generate --seed 1 --count 1000000000", "pipe"),
        ("match3 examples", "pipe"),
        pytest.param("yut play --seed 1", "closed", marks=posix_only),
        pytest.param("--help", "full", marks=posix_only),
    ],
)
def test_a_failing_standard_output_gives_one_line(line, fault):
    if fault == "full" and not os.path.exists("/dev/full"):
        pytest.skip("there is no /dev/full")
    reading, writing = os.pipe()
    os.close(reading)
    shell = [] if fault == "pipe" else ["sh", "-c", 'exec "$@" ' + {"full": ">/dev/full", "closed": ">&-"}[fault], "sh"]
    done = subprocess.run(
        [*shell, *COMMAND, *line.split()], input="", stdout=writing, stderr=subprocess.PIPE, text=True
    )
    os.close(writing)
    (said,) = done.stderr.splitlines()
    assert done.returncode == 2 and said.startswith("noripan: cannot write to standard output: ")


@pytest.mark.subprocess
@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_json_is_valid_in_any_locale(tmp_path, encoding):
    match3.Level.examples()["jelly"].save(path := tmp_path / "é한😀.json")
    done = noripan("match3", "check", path, "--json", env={"PYTHONIOENCODING": encoding})
    assert done.stdout.isascii() and json.loads(done.stdout) == {"level": str(path), "flaws": []}


@pytest.mark.subprocess
def test_pipes_carry_the_same_bytes_on_every_system(tmp_path):
    command = [*COMMAND, "flood", "play", "--seed", "1"]
    done = subprocess.run(command, input="save 놀이.json\r\n".encode(), capture_output=True, cwd=tmp_path)
    assert "--load 놀이.json\n".encode() in done.stdout and os.listdir(tmp_path) == ["놀이.json"]
    done = subprocess.run([*command, "--load", "없음.json"], capture_output=True, cwd=tmp_path)
    assert "없음.json".encode() in done.stderr and b"\r" not in done.stderr


def test_json_has_no_nan(capsys):
    _shared.print_json({"한": [float("nan"), float("inf"), 0.5]})
    assert capsys.readouterr().out == '{"한": [null, null, 0.5]}\n'


def test_each_notice_is_one_line_once(run, monkeypatch):
    def check(level):
        warnings.warn("a doubt\non two lines", stacklevel=1)
        logging.getLogger("noripan").info("read %s", "it")
        return []

    monkeypatch.setattr(match3, "check", check)
    for _ in range(2):
        done = run("match3 check jelly everything")
        assert (done.status, done.err) == (0, "noripan: warning: a doubt on two lines\nnoripan: read it\n")


def test_a_legacy_encoding_is_told_unless_it_was_named(run):
    replace(match3.Level.examples()["jelly"], name="젤리를 모두 없애세요").save(path := Path("level.json"))
    path.write_bytes(path.read_text("utf-8").encode("cp949"))
    assert "level.json as cp949" in run("match3 check level.json").err
    assert run("match3 check level.json --encoding cp949").err == ""


@pytest.mark.parametrize(
    ("make", "lines"),
    [
        ("flood play --size 6x6 --save", ["flood play --load"]),
        ("yut play --pieces 1 --save", ["yut play --load", "yut advise --load"]),
        ("match3 play --save", ["match3 play --load", "match3 verify"]),
        (
            "match3 tune jelly --games 20 --out",
            ["match3 play", "match3 check", "match3 simulate --games 5", "match3 tune --games 20"],
        ),
    ],
)
def test_every_reader_takes_an_encoding(run, make, lines):
    run(f"{make} file.json --seed 1")
    (path := Path("file.json")).write_bytes(path.read_text("utf-8").encode("cp037"))
    for line in lines:
        assert run(f"{line} file.json").status == 2
        assert run(f"{line} file.json --encoding cp037").status == 0


def test_the_examples_folder_is_checked_whole(run):
    run("match3 examples --out levels")
    done = run("match3 check " + " ".join(map(str, Path("levels").glob("*.json"))))
    assert done.status == 0 and done.out.count("no flaw found") == len(match3.Level.examples())
    assert run("match3 check levels/level.schema.json").status == 2


@pytest.mark.parametrize("boards", [1, 2])
def test_a_slow_proof_says_how_to_bound_it(run, monkeypatch, boards):
    rows = flood.tooling.random_board(50, 50, 6, 1).tolist()
    Path("hard.txt").write_text(("".join("".join(map(str, row)) + "\n" for row in rows) + "\n") * boards)
    Path("easy.txt").write_text("012\n")
    assert run("flood solve easy.txt").err == ""
    monkeypatch.setattr(_flood_meter, "PATIENCE_SECONDS", 0.2)
    assert run("flood solve hard.txt --work 1000").err == ""
    warn = warnings.warn

    def warn_and_interrupt(*arguments, **options):
        warn(*arguments, **options)
        raise KeyboardInterrupt

    monkeypatch.setattr(warnings, "warn", warn_and_interrupt)
    done = run("flood solve hard.txt")
    assert done.status == 130 and "--work" in done.err and "--mode fast" in done.err
