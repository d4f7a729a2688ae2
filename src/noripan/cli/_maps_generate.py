"""`noripan maps generate`."""

import inspect
import re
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
from noripan.cli import _maps_folder, _run_output, _shared
from noripan.maps import tooling
from noripan.maps.tooling import KINDS

SCATTER_FRACTION = 0.4
CELLS_A_CHUNK = 1 << 24
PATIENCE_CELLS, LEAST_PATIENCE, MOST_PATIENCE = 200_000_000, 20, 200_000  # a few seconds of drawing
LEVEL_COST = 10  # in maps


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
        _option(
            f"Keep maps that pass, such as 'path_length>=80'. Repeatable. On: {', '.join(tooling.METRICS)}, and for "
            f"levels {' and '.join(tooling.LEVEL_METRICS)}."
        ),
    ] = None,
    patience: Annotated[int | None, _option("Give up on --where after this many misses in a row.")] = None,
    out: Annotated[
        Path | None,
        _run_output.out_option(
            "One map: .txt, .csv, .npy, .png, .map, .tmx or .tmj. Several: .npy, a .png sheet, or a folder for a run."
            " One level: .json, .tmx, .tmj, .ldtk or .png."
        ),
    ] = None,
    file_format: Annotated[
        str | None, typer.Option("--format", help="Write a file of this suffix for each into the folder --out.")
    ] = None,
    locks: Annotated[int | None, _option("Make levels, with this many doors and keys.")] = None,
    spawn: Annotated[
        list[str] | None,
        _option(f"Make levels with spawns. Repeatable. Biases: {', '.join(tooling.BIASES)}.", "NAME=COUNT[:BIAS]"),
    ] = None,
    max_door: Annotated[int | None, _option("Levels: the most cells in a door (12).")] = None,
    safe_distance: Annotated[int | None, _option("Levels: the fewest steps from the start to a spawn (10).")] = None,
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
    scheduler: _run_output.Scheduler = None,
    as_json: _shared.Json = False,
    keep: _run_output.Keep = None,
) -> None:
    """Print maps ('#' is a wall) or levels, or write them to files."""
    height, width = _shared.parse_size(size)
    total, first = _shared.items(count, first)
    suffix = None if file_format is None else file_format.lower().lstrip(".")
    wishes = _level_settings(locks, spawn, max_door, safe_distance)
    levels = bool(wishes) or suffix in ("json", "ldtk") or (out is not None and out.suffix.lower() == ".ldtk")
    if suffix is not None:
        checks.choice("--format", suffix, tooling.LEVEL_FORMATS if levels else tooling.FORMATS)
        if out is None or scheduler is not None or keep is not None or not _run_output.is_run(out, None):
            raise InputError("--format writes a file for each item: it needs --out DIR, and no --scheduler or --keep")
    conditions = [tooling.parse_condition(text, levels=levels) for text in where or ()]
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
    if suffix is None and _run_output.is_run(out, scheduler, keep):
        if patience is not None:
            raise InputError("--patience is not for a run, which draws --count maps and keeps those that pass")
        settings = {"kind": kind, "where": where or (), "width": width, "height": height, **generator.keywords}
        job, settings = "maps.populate" if levels else "maps.generate", settings | wishes
        settings |= {"first": first, "threads": threads, "scheduler": scheduler, "keep": keep}
        _run_output.write(job, out, count, seed, as_json, **settings)
        return
    if patience is None:
        cost = height * width * (LEVEL_COST if levels else 1)
        patience = min(max(PATIENCE_CELLS // cost, LEAST_PATIENCE), MOST_PATIENCE)
    patience = checks.integer("--patience", patience, 1)
    seed = _shared.seed_or_random(seed)
    make = partial(generator, width=width, height=height, seed=seed, threads=threads)
    make(first=min(first + total, checks.MAX_SEED), count=0)  # refuse the last item's seed before the first is printed
    search = tooling.Search(make, conditions, patience, max(1, CELLS_A_CHUNK // (height * width)), threads, clearance)
    if levels:
        maker = tooling.LevelMaker(partial(generator, width=width, height=height), wishes)
        search.make, search.why_unfit = partial(maker, seed=seed, threads=threads), partial(maker.why_unfit, seed=seed)

    found = search.run(first, total)
    if out is None:
        _print(found, seed, as_json)
    else:
        if suffix is not None:
            _maps_folder.write(_each(found, total), out, f".{suffix}")
        elif levels:
            _write_levels(found, out, (total, height, width))
        else:
            _write(found, out, (total, height, width), stacked=count is not None)
        if as_json:
            _shared.print_json({"seed": seed, "first": first, "count": total, "drawn": search.drawn, "out": str(out)})
        else:
            print(f"wrote {counted(total, 'level' if levels else 'map')} to {out}")
    if conditions or search.unfit:
        share = f"{100 * total / search.drawn:.3g}%"
        unfit = f"; {search.unfit:,} too small or too open for a level" if search.unfit else ""
        print(f"kept {total:,} of {counted(search.drawn, 'map')} ({share}){unfit}", file=sys.stderr)


def _level_settings(
    locks: int | None, spawn: list[str] | None, max_door: int | None, safe_distance: int | None
) -> dict[str, Any]:
    """Those that were given."""
    spawns = {}
    for text in spawn or ():
        if not (found := re.fullmatch(r"\s*(.+?)\s*=\s*(\d{1,20})\s*(?::\s*([\w-]+)\s*)?", text)):
            raise InputError(f"--spawn must be such as enemy=12 or chest=3:dead_ends, not {checks.shown(text)}")
        if found[1] in spawns:
            raise InputError(f"--spawn names {checks.shown(found[1])} twice")
        spawns[found[1]] = int(found[2]), (found[3] or "anywhere").replace("-", "_")
    settings = {"locks": locks, "spawns": spawns or None, "max_door": max_door, "safe_distance": safe_distance}
    return {name: value for name, value in settings.items() if value is not None}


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
        for index, item in zip(indexes, stack, strict=True):
            is_level = isinstance(item, maps.Level)
            if as_json:
                content = tooling.level_content(item) if is_level else {"walls": tooling.to_text(item).split()}
                _shared.print_json({"seed": seed, "index": index, **content})
            else:
                print(gap + (tooling.level_text(item) if is_level else tooling.to_text(item)), end="")
                gap = "\n"


def _each(chunks: tooling.Chunks, total: int) -> Iterator[tuple[int, Any]]:
    with _shared.progress("maps", total) as advance:
        for indexes, stack in chunks:
            for pair in zip(indexes, stack, strict=True):
                yield pair
                advance(1)


def _write_levels(chunks: tooling.Chunks, out: Path, shape: tuple[int, int, int]) -> None:
    suffix = tooling.level_suffix_of(out)
    if shape[0] == 1:
        [(_, level)] = _each(chunks, 1)
        level.save(out)
    elif suffix == ".png":
        from noripan._core import pictures

        pictures.require_room(*shape)
        indexes, levels = zip(*_each(chunks, shape[0]), strict=True)
        tooling.write_level_sheet(out, levels, list(map(str, indexes)))
    else:
        raise InputError(f"{out} cannot hold {shape[0]:,} levels: use --format {suffix[1:]} --out DIR, or a .png sheet")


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
