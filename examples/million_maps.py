"""Generate a million connected maps in bounded memory, check each one, and draw the first few."""

import argparse
import subprocess
import sys
import time
from pathlib import Path

import noripan
from noripan import grid, maps

SIDE, FRACTION, SEED, CHUNK = 32, 0.4, 1, 20_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1_000_000)
    parser.add_argument("--sheet", type=Path, default=Path("out/maps.png"))
    options = parser.parse_args()

    connected = 0
    started = time.perf_counter()
    for first in range(0, options.count, CHUNK):
        count = min(CHUNK, options.count - first)
        walls = maps.scatter(width=SIDE, height=SIDE, fraction=FRACTION, seed=SEED, first=first, count=count)
        connected += int(grid.is_connected(walls).sum())
    seconds = time.perf_counter() - started
    print(f"{connected:,} of {options.count:,} maps of {SIDE}x{SIDE} are connected")
    print(
        f"{seconds:.1f} s: {options.count / seconds:,.0f} maps a second, made and checked, on {noripan.isa()}",
        flush=True,
    )

    options.sheet.parent.mkdir(parents=True, exist_ok=True)
    settings = f"--size {SIDE}x{SIDE} --fraction {FRACTION} --seed {SEED} --count 36".split()
    subprocess.run([sys.executable, "-m", "noripan", "maps", "generate", *settings, "--out", options.sheet], check=True)
    sys.exit(connected != options.count)


if __name__ == "__main__":
    main()
