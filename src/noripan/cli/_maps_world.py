"""`noripan maps world`."""

import re
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from noripan import maps
from noripan._core import checks, memory
from noripan._core.errors import InputError
from noripan._core.phrases import counted
from noripan.cli import _shared
from noripan.cli._maps_files import Clearance
from noripan.maps import tooling


def world(
    kind: Annotated[str, typer.Option(help="caves, rooms, maze or scatter.")] = "caves",
    size: Annotated[str, typer.Option(metavar="WIDTHxHEIGHT", help="The size of one chunk.")] = "32x32",
    rows: Annotated[str, typer.Option(metavar="FIRST..LAST", help="The rows of chunks, such as 7 or -1..1.")] = "0",
    cols: Annotated[str, typer.Option(metavar="FIRST..LAST", help="The columns of chunks.")] = "0",
    seed: _shared.Seed = None,
    out: Annotated[Path | None, typer.Option(help="Write the map here, in any format. Default: print it.")] = None,
    clearance: Clearance = 1,
    fraction: Annotated[
        float | None, typer.Option(help="Caves: the share of cells to start as walls (0.45). Scatter: to try (0.4).")
    ] = None,
    exact: Annotated[bool, typer.Option("--exact", help="Scatter: go on until that share are walls.")] = False,
    steps: Annotated[int | None, typer.Option(help="Caves: the rounds of smoothing (4).")] = None,
    min_room: Annotated[int | None, typer.Option(help="Rooms: the shortest side of a room (4).")] = None,
    max_room: Annotated[int | None, typer.Option(help="Rooms: the longest side of a room (10).")] = None,
    corridor_width: Annotated[int | None, typer.Option(help="Caves, rooms and maze: in cells (1).")] = None,
    loops: Annotated[
        float | None, typer.Option(help="Maze: the share of inner walls to open (0). Rooms: of second ways (0.2).")
    ] = None,
    threads: _shared.Threads = None,
    as_json: _shared.Json = False,
) -> None:
    """Print a rectangle of chunks of an endless world as one map, or write it to a file."""
    height, width = _shared.parse_size(size)
    down, across = _span("--rows", rows, height), _span("--cols", cols, width)
    memory.require(2 * len(down) * height * len(across) * width)
    seed = _shared.seed_or_random(seed)
    chunks = maps.chunk(
        kind,
        row=np.array(down)[:, None],
        col=np.array(across),
        width=width,
        height=height,
        seed=seed,
        clearance=clearance,
        fraction=fraction,
        exact=exact,
        steps=steps,
        corridor_width=corridor_width,
        min_room=min_room,
        max_room=max_room,
        loops=loops,
        threads=threads,
    )
    walls = chunks.swapaxes(1, 2).reshape(len(down) * height, -1)
    if out is not None:
        tooling.save_to_look_at(walls, out)
    if as_json:
        result = {"walls": tooling.to_text(walls).split()} if out is None else {"out": str(out)}
        _shared.print_json({"seed": seed, "rows": [down[0], down[-1]], "cols": [across[0], across[-1]], **result})
    elif out is None:
        print(tooling.to_text(walls), end="")
    else:
        print(f"wrote {counted(len(down) * len(across), 'chunk')}, {walls.shape[1]}x{len(walls)} cells, to {out}")


def _span(option: str, text: str, side: int) -> range:
    found = re.fullmatch(r"\s*(-?\d{1,30})\s*(?:\.\.\s*(-?\d{1,30})\s*)?", text)
    if not found or int(found[2] or found[1]) < int(found[1]):
        raise InputError(f"{option} must be one number or LOW..HIGH, such as -1..1, not {checks.shown(text)}")
    first, last = (checks.integer(option, int(end or found[1]), -(2**63), 2**63 - 1) for end in found.groups())
    checks.integer(
        f"the side of the map that {option} covers", (last - first + 1) * side, 1, checks.MAX_SIDE, limit=True
    )
    return range(first, last + 1)
