"""The C# wrapper under Mono, and the JavaScript package under Node."""

import os
import shutil
import subprocess
from functools import partial
from pathlib import Path

from bench_6_match3 import LIMIT, simulated
from peers import serving
from suite import CALLS, MORE, OURS, Benchmark, Side

import noripan
from noripan import match3

ROOT = Path(__file__).parents[1]
POST, NATIVE = "the post in C#", "a native move with no events"
GAMES = 2000


def under_mono() -> dict[str, Side]:
    program = ROOT / "build" / "Scatter.exe"
    program.parent.mkdir(exist_ok=True)
    sources = [ROOT / "benchmarks/csharp/Scatter.cs", *ROOT.glob("bindings/unity/Runtime/*.cs")]
    subprocess.run(["mcs", "-unsafe", "-optimize", f"-out:{program}", *sources], check=True)
    folder = str(Path(noripan.get_library()).parent)
    ask = serving("mono", program, env=os.environ | {"LD_LIBRARY_PATH": folder, "DYLD_LIBRARY_PATH": folder})
    return {OURS: Side(partial(ask, "wrapper 2000"), 2000, list), POST: Side(partial(ask, "reference 2"), 2, list)}


def under_node(what: str) -> dict[str, Side]:
    """The program times itself, and answers with its seconds."""
    ask = serving("node", ROOT / "bindings/js/tests/moves.mjs")
    ours = Side(partial(ask, f"{what} {GAMES}"), GAMES * LIMIT, clock=float)
    return {OURS: ours, NATIVE: simulated(match3.Level(), GAMES)}


BENCHMARKS = []
if shutil.which("mcs"):
    BENCHMARKS.append(Benchmark(MORE, "Scatter a 64×64 map from C# under Mono", (POST,), under_mono))
if (ROOT / "bindings/js/dist/noripan.wasm").exists():
    BENCHMARKS += [
        Benchmark(CALLS, f"Under Node: {name}", (NATIVE,), partial(under_node, what), None)
        for what, name in {
            "swap": "a match-3 move with its events",
            "list": "the same, after listing the moves",
        }.items()
    ]
