"""The C library that the package ships: its surface, its messages, and what it does with bad arguments."""

import re
import sys
from pathlib import Path

import numpy as np
import pytest
from embedding_support import c_program, output
from support import ROOT, drawn, python
from systems import require_c_compiler

import noripan
from noripan import maps, match3
from noripan._core import _kernels

FUZZ_CASES = 800
NEVER_FAIL = {"abi_version", "isa_name", "match3_goal_name", "status_message"}


def test_each_status_has_its_own_message():
    header = Path(noripan.get_include(), "noripan.h").read_text("utf-8")
    statuses = {int(value) for value in re.findall(r"NORIPAN_(?!FLOOD_OWNED|UNSET)\w+ = (-\d+)", header)}
    messages = {_kernels.status_message(status) for status in (*statuses, _kernels.OK, -(2**31))}
    assert len(messages) == len(statuses) + 2 >= 8
    assert _kernels.status_message(17) == _kernels.status_message(_kernels.OK)
    assert _kernels.abi_version() == _kernels.ABI_VERSION


@pytest.mark.subprocess
class TestFromC:
    def test_each_kernel_stops_and_survives_failed_allocations(self, tmp_path):
        printed = output(c_program(tmp_path, ROOT / "tests/c/context.c"))
        assert np.array_equal(
            drawn(printed.split()), maps.scatter(width=20, height=20, fraction=0.7, seed=1, exact=True)
        )

    def test_options_of_any_header_and_the_sentences_of_refusals(self, tmp_path):
        assert output(c_program(tmp_path, ROOT / "tests/c/options.c")).splitlines() == [
            "no size: -1 height must be from 1 to 16384, not 0",
            "defaults: 0 ",
            "older: 0 ",
            "same map: 1, untouched: 1",
            "newer defaults: -1",
            f"newer: -1 options.struct_size is {(size := _kernels.maps_caves_options_dtype.itemsize) + 8}, and this "
            f"library's is {size}: fill the struct by its defaults function, and use a library no older than your "
            "header",
            "no buffer: -1 walls must not be null",
            "fraction: -1 fraction must be a number from 0 to 1, not 1.5",
            "width: -7 width is 1234567, past the limit of 16,384",
            "canceled: -3 the call was canceled",
            "no editor: -1 editor must be all the memory that noripan_maps_edit_start filled",
            "short editor: -8",
        ]

    def test_the_fuzzer_reaches_every_function_and_finds_nothing(self, tmp_path):
        program = c_program(tmp_path, *ROOT.glob("tests/c/fuzz*.c"))
        tallies = [line.split() for line in output(program, "0", str(FUZZ_CASES)).splitlines()]
        both_ways = {name for name, successes, failures in tallies if int(successes) and int(failures)}
        assert both_ways == set(_kernels.ADDRESSES) - NEVER_FAIL

    @pytest.mark.skipif(sys.platform != "linux", reason="it reads ELF files")
    def test_it_exports_the_header_and_needs_only_the_c_library(self):
        exported = output("nm", "--dynamic", "--defined-only", "--format=posix", noripan.get_library())
        assert set(re.findall(r"^[a-z]\w+", exported, re.MULTILINE)) == {
            f"noripan_{each}" for each in _kernels.ADDRESSES
        }
        needed = re.findall(r"NEEDED.*\[(.+?)\.so", output("readelf", "--dynamic", noripan.get_library()))
        assert {name for name in needed if not name.startswith("ld-linux")} <= {"libc", "libm"}

    def test_the_header_is_plain_c_and_cpp(self):
        require_c_compiler()
        header = Path(noripan.get_include(), "noripan.h")
        for language in (["-xc", "-std=c99"], ["-xc++", "-std=c++11"]):
            assert output("cc", *language, "-pedantic-errors", "-Wall", "-Werror", "-fsyntax-only", header) == ""

    def test_the_example_in_the_docs(self, tmp_path):
        source = re.search(r"```c\n(.*?)```", (ROOT / "docs/embedding.md").read_text("utf-8"), re.DOTALL)[1]
        (tmp_path / "play.c").write_text(source)
        level = match3.Level.examples()["jelly"]
        (tmp_path / "level.bytes").write_bytes(level.to_bytes())
        game = match3.Game(level, seed=1)
        while move := game.hint():
            game.swap(*move)
        printed = output(c_program(tmp_path, tmp_path / "play.c"), cwd=tmp_path)
        assert printed == f"{game.score} points in {game.moves_used} moves\n"

    def test_a_cython_module_cimports_the_shipped_declarations(self, tmp_path):
        require_c_compiler()
        pytest.importorskip("Cython")
        for block, name in (("cython", "mine.pyx"), ("python", "setup.py")):
            source = re.search(
                rf"```{block}\n# {name}\n(.*?)```", (ROOT / "docs/embedding.md").read_text("utf-8"), re.DOTALL
            )
            (tmp_path / name).write_text(source[1])
        built = python("setup.py", "build_ext", "--inplace", cwd=tmp_path, env={"CFLAGS": "-O0"})
        assert built.returncode == 0, built.stderr
        code = "import mine; print(*mine.cave(1))"
        printed = output(sys.executable, "-c", code, cwd=tmp_path)
        assert printed.split() == [str(int(wall)) for wall in maps.caves(width=32, height=32, seed=1).ravel()]
