"""The C# wrapper under Mono, against the map post's method in lean C#. One Mono process serves both sides."""

import atexit
import os
import shutil
import subprocess
from functools import partial
from pathlib import Path

import pytest
from race import OURS, Race, Side

import noripan

ROOT = Path(__file__).parents[1]


def under_mono() -> dict[str, Side]:
    if not shutil.which("mcs"):
        pytest.skip("Mono is missing")
    program = ROOT / "build" / "Scatter.exe"
    program.parent.mkdir(exist_ok=True)
    sources = [ROOT / "benchmarks/csharp/Scatter.cs", *ROOT.glob("bindings/unity/Runtime/*.cs")]
    subprocess.run(["mcs", "-unsafe", "-optimize", f"-out:{program}", *sources], check=True)
    folder = str(Path(noripan.get_library()).parent)
    env = os.environ | {"LD_LIBRARY_PATH": folder, "DYLD_LIBRARY_PATH": folder}
    mono = subprocess.Popen(["mono", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env)
    atexit.register(mono.communicate)

    def ask(side: str, count: int) -> list[str]:
        print(side, count, file=mono.stdin, flush=True)
        return list(mono.stdout.readline())

    counts = {OURS: ("wrapper", 2000), "C# reference": ("reference", 2)}
    return {name: Side(partial(ask, side, count), count) for name, (side, count) in counts.items()}


RACES = [Race("scatter, 64x64 at 0.5, C# under Mono", ("C# reference",), under_mono, 1000)]
