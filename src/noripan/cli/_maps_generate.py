"""`noripan maps generate`."""

import inspect
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from noripan import maps
from noripan._core import checks
from noripan._core.arrays import Mask
from noripan._core.errors import InputError
from noripan._core.phrases import counted
from noripan.cli import _runs, _shared
from noripan.maps import tooling
from noripan.maps.tooling import KINDS

SCATTER_FRACTION = 0.4
CELLS_A_CHUNK = 1 << 24
PATIENCE_CELLS, LEAST_PATIENCE, MOST_PATIENCE = 200_000_000, 20, 200_000  # a few seconds of drawing


def _option(summary: str, metavar: str | None = None) -> Any:
    return typer.Option(help=summary, metavar=metavar, show_default=False)


def generate(
    kind: Annotated[str, typer.Option(help="scatter, caves, rooms or maze.")] = "scatter",
    size: _shared.Size = "32x32",
    seed: _shared.Seed = None,
    count: _shared.Count = None,
    first: _shared.First = 0,
    where: Annotated[
        list[str] | None,
        _option(f"Keep maps that pass, such as 'path_length>=80'. Repeatable. On: {', '.join(tooling.METRICS)}."),
    ] = None,
    patience: Annotated[int | None, _option("Give up on --where after this many misses in a row.")] = None,
    out: Annotated[
        Path | None,
        _option(
            "One map: .txt, .csv, .npy, .png, .map, .tmx or .tmj. Several: .npy, a .png sheet, or a folder for a run."
        ),
    ] = None,
    fraction: Annotated[
        float | None, _option("Scatter: the share of cells to try a wall on (0.4). Caves: to start as walls (0.45).")
    ] = None,
    exact: Annotated[bool, typer.Option("--exact", help="Scatter: go on until that share are walls.")] = False,
    rng: Annotated[str | None, _option("Scatter: native, or dotnet for the maps of Unity's System.Random.")] = None,
    symmetry: Annotated[str | None, _option("Scatter: left_right, top_bottom, both, rotate_180 or rotate_90.")] = None,
    keep_open: Annotated[str | None, _option("Scatter: the cell that stays floor (the center).", "ROW,COL")] = None,
    fixed_walls: Annotated[Path | None, _option("Scatter: a map whose walls stand in every map.")] = None,
    fixed_floor: Annotated[Path | None, _option("Scatter: a map whose floor stays open in every map.")] = None,
    encoding: _shared.Encoding = None,
    steps: Annotated[int | None, _option("Caves: the rounds of smoothing (4).")] = None,
    min_room: Annotated[int | None, _option("Rooms: the shortest side of a room (4).")] = None,
    max_room: Annotated[int | None, _option("Rooms: the longest side of a room (10).")] = None,
    corridor_width: Annotated[int | None, _option("Caves, rooms and maze: in cells (1).")] = None,
    loops: Annotated[
        float | None, _option("Maze: the share of inner walls to open (0). Rooms: the chance of a second way (0.2).")
    ] = None,
    clearance: Annotated[int, _option("The side of a unit that can go wherever it fits, and for --where (1).")] = 1,
    openings: Annotated[bool, typer.Option("--openings", help="Maze: open it at top left and bottom right.")] = False,
    threads: _shared.Threads = None,
    scheduler: _runs.Scheduler = None,
    as_json: _shared.Json = False,
) -> None:
    """Print maps ('#' is a wall), or write them to a file."""
    height, width = _shared.parse_size(size)
    total, first = _shared.items(count, first)
    conditions = [tooling.Condition.parse(text) for text in where or ()]
    generator = _generator(
        kind,
        fraction=SCATTER_FRACTION if fraction is None and kind == "scatter" else fraction,
        exact=exact or None,
        rng=rng,
        symmetry=symmetry,
        keep_open=None if keep_open is None else _shared.parse_cell("--keep-open", keep_open, height, width),
        fixed_walls=None if fixed_walls is None else maps.load(fixed_walls, encoding=encoding),
        fixed_floor=None if fixed_floor is None else ~maps.load(fixed_floor, encoding=encoding),
        steps=steps,
        min_room=min_room,
        max_room=max_room,
        corridor_width=corridor_width,
        loops=loops,
        clearance=clearance,
        openings=openings or None,
    )
    if _runs.is_run(out, scheduler):
        if patience is not None:
            raise InputError("--patience is not for a run, which draws --count maps and keeps those that pass")
        settings = {"kind": kind, "where": where or (), "width": width, "height": height, **generator.keywords}
        _runs.write(
            "maps.generate", out, count, seed, as_json, first=first, threads=threads, scheduler=scheduler, **settings
        )
        return
    if patience is None:
        patience = min(max(PATIENCE_CELLS // (height * width), LEAST_PATIENCE), MOST_PATIENCE)
    patience = checks.integer("--patience", patience, 1)
    seed = _shared.seed_or_random(seed)
    make = partial(generator, width=width, height=height, seed=seed, threads=threads)
    make(first=min(first + total, checks.MAX_SEED), count=0)  # refuse the last item's seed before the first is printed
    search = tooling.Search(make, conditions, patience, max(1, CELLS_A_CHUNK // (height * width)), threads, clearance)

    if out is None:
        _print(search.run(first, total), seed, as_json)
    else:
        _write(search.run(first, total), out, (total, height, width), stacked=count is not None)
        if as_json:
            _shared.print_json({"seed": seed, "first": first, "count": total, "drawn": search.drawn, "out": str(out)})
        else:
            print(f"wrote {counted(total, 'map')} to {out}")
    if conditions:
        share = f"{100 * total / search.drawn:.3g}%"
        print(f"kept {total:,} of {counted(search.drawn, 'map')} ({share})", file=sys.stderr)


def _generator(kind: str, **options: object) -> partial[Mask]:
    generator = KINDS[checks.choice("--kind", kind, KINDS)]
    given = {name: value for name, value in options.items() if value is not None}
    for name in given:
        takers = [each for each, function in KINDS.items() if name in inspect.signature(function).parameters]
        if kind not in takers:
            raise InputError(f"--{name.replace('_', '-')} is for --kind {' or '.join(takers)}, not {kind}")
    return partial(generator, **given)


def _print(chunks: tooling.Chunks, seed: int, as_json: bool) -> None:
    gap = ""
    for indexes, stack in chunks:
        for index, walls in zip(indexes, stack, strict=True):
            if as_json:
                _shared.print_json({"seed": seed, "index": index, "walls": tooling.to_text(walls).split()})
            else:
                print(gap + tooling.to_text(walls), end="")
                gap = "\n"


def _write(chunks: tooling.Chunks, out: Path, shape: tuple[int, int, int], *, stacked: bool) -> None:
    suffix = tooling.suffix_of(out)
    if shape[0] == 1 and not (stacked and suffix == ".npy"):
        [(_, stack)] = chunks
        tooling.save_to_look_at(stack[0], out)
        return
    with _shared.progress("maps", shape[0]) as advance:

        def advancing() -> Iterator[tuple[list[int], Mask]]:
            for chunk in chunks:
                yield chunk
                advance(len(chunk[0]))

        tooling.write_chunks(out, shape, advancing())
