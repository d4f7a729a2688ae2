"""Time the headline work with AVX2, with the baseline's 128-bit vectors, and as WebAssembly under Node."""

import argparse
import os
import shlex
import subprocess
import sys
from pathlib import Path

from report_tables import markdown, platforms_table

ROOT = Path(__file__).parents[1]
SOURCE = Path(__file__).with_suffix(".c")
# The program reads the word lists from disk, and the Flood-It solver alone may fill the default stack.
EMCC_FLAGS = ["-msimd128", "-sNODERAWFS", "-sALLOW_MEMORY_GROWTH", "-sSTACK_SIZE=1MB"]
# Without it, a short run would time the quick compiler that Node starts a module with.
NODE_FLAGS = ["--no-liftoff"]

Times = dict[str, dict[str, float]]  # seconds, by row and then by platform


def build(compiler: list[str], folder: Path, name: str) -> str:
    """Link the program beside the library in `folder`, unless it is up to date."""
    library, program = folder / "libnoripan.a", folder.resolve() / name
    if not program.exists() or program.stat().st_mtime < max(library.stat().st_mtime, SOURCE.stat().st_mtime):
        output_of([*compiler, "-O1", f"-I{ROOT / 'bindings' / 'c'}", SOURCE, library.resolve(), "-lm", "-o", program])
    return str(program)


def output_of(command: list[str | Path]) -> str:
    try:
        return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(str(error)) from None


def commands_for(native: Path, wasm: Path) -> dict[str, list[str]]:
    if not (native / "libnoripan.a").exists():
        raise SystemExit(f"{native} has no libnoripan.a: run `make lib`")
    program = build(shlex.split(os.environ.get("CC", "cc")), native, "platforms")
    commands = {"AVX2": ["env", "-u", "NORIPAN_ISA", program], "Baseline": ["env", "NORIPAN_ISA=baseline", program]}
    if (wasm / "libnoripan.a").exists():
        commands["WebAssembly"] = ["node", *NODE_FLAGS, build(["emcc", *EMCC_FLAGS], wasm, "platforms.js")]
    else:
        print(f"WebAssembly is left out, since {wasm} has no libnoripan.a: run `make wasm`", file=sys.stderr)
    return commands


def measure(commands: dict[str, list[str]], rows: list[str], turns: int) -> Times:
    """The least time of each. The platforms take turns, which shares out a machine's drift."""
    times: Times = {}
    hashes: dict[str, str] = {}
    for _ in range(turns):
        for platform, command in commands.items():
            for row, seconds, digest in map(str.split, output_of([*command, *rows]).splitlines()):
                if hashes.setdefault(row, digest) != digest:
                    raise SystemExit(f"{row} gives other results on {platform}")
                least = times.setdefault(row, {})
                least[platform] = min(float(seconds), least.get(platform, float("inf")))
    return times


def times_of(native: Path, wasm: Path, rows: list[str], turns: int) -> Times:
    """On one core, since those of a shared machine differ, and the platforms would land on them by turns."""
    commands = commands_for(native, wasm)
    if sys.platform == "linux":
        pin = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
        commands = {platform: [*pin, *command] for platform, command in commands.items()}
    return measure(commands, rows, turns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("native", nargs="?", type=Path, default=ROOT / "build" / "c", help="has libnoripan.a")
    parser.add_argument("wasm", nargs="?", type=Path, default=ROOT / "build" / "wasm", help="has emcc's libnoripan.a")
    parser.add_argument("--rows", nargs="+", default=[], help="the rows of platforms.c to time; by default, all")
    parser.add_argument("--turns", type=int, default=5, help="how often each platform runs; 0 only builds")
    arguments = parser.parse_args()
    print(markdown(platforms_table(times_of(arguments.native, arguments.wasm, arguments.rows, arguments.turns))))


if __name__ == "__main__":
    main()
