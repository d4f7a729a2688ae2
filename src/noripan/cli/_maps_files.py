"""`noripan maps check`, `repair` and `measure`: commands on a user's own maps."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from noripan import grid, maps
from noripan._core import checks, memory
from noripan._core.arrays import Array, Mask
from noripan._core.errors import InputError
from noripan._core.phrases import counted
from noripan.cli import _shared
from noripan.maps import tooling

File = Annotated[Path, typer.Argument(metavar="FILE", help="A map: .txt, .csv, .npy, .png, .map, .tmx or .tmj.")]
WallTiles = Annotated[
    list[str] | None, typer.Option("--wall-tile", help="A tile that is a wall; all others are floor. Repeatable.")
]
Layer = Annotated[str | None, typer.Option(help="The one layer of a Tiled map to read.")]
Scale = Annotated[int | None, typer.Option(help="The side of a cell in a picture, in pixels.")]
Item = Annotated[int | None, typer.Option(help="Which map of a .npy stack, from 0.")]
Clearance = Annotated[int, typer.Option(help="The side of a square unit, which must get to wherever it fits.")]
Header = Annotated[
    bool | None,
    typer.Option("--header/--no-header", help="Whether a table has column names or row numbers. Default: detected."),
]

LETTERS = "abcdefghijklmnopqrstuvwxyz"
LISTED_REGIONS = 10
PRINTED_SIDE = 160


def check(
    file: File,
    out: Annotated[Path | None, typer.Option(help="Draw the cut-off regions in color, in this .png.")] = None,
    clearance: Clearance = 1,
    wall_tiles: WallTiles = None,
    layer: Layer = None,
    scale: Scale = None,
    item: Item = None,
    header: Header = None,
    encoding: _shared.Encoding = None,
    as_json: _shared.Json = False,
) -> None:
    """Say whether a map is connected, and draw the cut-off regions. Exit with 1 if there are any.

    With --clearance the regions are those of the cells where the unit's top left corner fits, and there must be one.
    """
    walls = maps.load(file, wall_tiles=wall_tiles, layer=layer, scale=scale, encoding=encoding, header=header)
    walls = _one(file, walls, item)
    ranks, sizes, firsts = _regions_by_size(tooling.blocked(walls, clearance))
    connected = len(sizes) == 1 or (len(sizes) == 0 and clearance == 1)
    unit = "" if clearance == 1 else f" for a {clearance}x{clearance} unit"
    if out is not None:
        if out.suffix.lower() != ".png":
            raise InputError(f"--out must be a .png, not {out}")
        tooling.write_regions(out, walls, ranks)
    if as_json:
        cut_off = [{"cells": size, "at": at} for size, at in zip(sizes[1:].tolist(), firsts[1:].tolist(), strict=True)]
        _shared.print_json({"connected": connected, "regions": len(sizes), "cut_off": cut_off})
    elif connected:
        cells = counted(int(sizes.sum()), "place" if unit else "floor cell")
        print(f"{file} is connected{unit}: {cells} in {walls.shape[1]}x{len(walls)}")
    elif len(sizes) == 0:
        print(f"{file} has no room{unit}")
    else:
        cut = counted(len(sizes) - 1, "region")
        print(f"{file} is not connected{unit}: {cut} cut off from the main {sizes[0]:,} cells")
        _print_regions(walls, ranks, sizes, firsts)
    if not connected:
        raise typer.Exit(1)


def repair(
    file: File,
    out: Annotated[
        Path | None, typer.Option(help="Write the repaired map here, in any format. Default: print it.")
    ] = None,
    clearance: Clearance = 1,
    wall_tiles: WallTiles = None,
    layer: Layer = None,
    scale: Scale = None,
    item: Item = None,
    header: Header = None,
    encoding: _shared.Encoding = None,
    as_json: _shared.Json = False,
) -> None:
    """Open few walls so that a map's floor is one region."""
    walls = maps.load(file, wall_tiles=wall_tiles, layer=layer, scale=scale, encoding=encoding, header=header)
    walls = _one(file, walls, item)
    repaired = maps.repair(walls, clearance=clearance)
    if clearance > 1 and tooling.blocked(repaired, clearance).all():
        print(f"{file} has no room for a {clearance}x{clearance} unit, and repair makes none", file=sys.stderr)
    opened = np.argwhere(walls & ~repaired).tolist()
    if out is not None:
        tooling.save_to_look_at(repaired, out)
    if as_json:
        result = {"walls": tooling.to_text(repaired).split()} if out is None else {"out": str(out)}
        _shared.print_json({"opened": opened, **result})
    elif out is None:
        print(tooling.to_text(repaired), end="")
        print(f"opened {counted(len(opened), 'wall')}", file=sys.stderr)
    else:
        print(f"opened {counted(len(opened), 'wall')} and wrote {out}")


def measure(
    file: File,
    exact: Annotated[bool, typer.Option("--exact", help="Find the two cells that are farthest apart.")] = False,
    clearance: Annotated[int, typer.Option(help="Take as floor the cells where a square unit of this side fits.")] = 1,
    wall_tiles: WallTiles = None,
    layer: Layer = None,
    scale: Scale = None,
    item: Item = None,
    header: Header = None,
    encoding: _shared.Encoding = None,
    as_json: _shared.Json = False,
) -> None:
    """Print a map's metrics. With --json, print those of every map in a stack."""
    walls = maps.load(file, wall_tiles=wall_tiles, layer=layer, scale=scale, encoding=encoding, header=header)
    stack = walls if as_json and walls.ndim == 3 and item is None else _one(file, walls, item)[None]
    for metrics in maps.measure(stack, exact=exact, clearance=clearance):
        if as_json:
            _shared.print_json(asdict(metrics))
            continue
        for name, value in asdict(metrics).items():
            print(f"{name:18} {round(value, 4) if isinstance(value, float) else value}")


def _one(file: Path, walls: Mask, item: int | None) -> Mask:
    stack = walls.reshape(-1, *walls.shape[-2:])
    if item is None and len(stack) > 1:
        raise InputError(f"{file} holds {len(stack):,} maps; choose one with --item")
    chosen: Mask = stack[checks.integer("--item", item or 0, 0, len(stack) - 1)]
    return chosen


def _regions_by_size(walls: Mask) -> tuple[Array, Array, Array]:
    """Each cell's region by rank, with 0 for the largest and for walls; and each rank's size and first cell."""
    memory.require(24 * walls.size)
    labels, count = grid.label(~walls)
    sizes = np.bincount(labels.ravel())[1:]
    firsts = np.searchsorted(np.maximum.accumulate(labels.ravel()), np.arange(1, count + 1))
    order = np.argsort(-sizes, kind="stable")
    rank = np.zeros(count + 1, np.int32)
    rank[order + 1] = np.arange(count)
    return rank[labels], sizes[order], np.column_stack(np.divmod(firsts[order], walls.shape[1]))


def _print_regions(walls: Mask, ranks: Array, sizes: Array, firsts: Array) -> None:
    for letter, size, (row, col) in zip(LETTERS[:LISTED_REGIONS], sizes[1:], firsts[1:], strict=False):
        print(f"  {letter}: {counted(size, 'cell')} at row {row}, column {col}")
    if len(sizes) - 1 > LISTED_REGIONS:
        print(f"  and {len(sizes) - 1 - LISTED_REGIONS:,} more")
    if max(walls.shape) > PRINTED_SIDE:
        print("The map is too large to print; --out regions.png draws it.")
        return
    tiles = np.array([*".#", *LETTERS])[np.where(ranks > 0, 2 + (ranks - 1) % len(LETTERS), walls)]
    print("\n" + "\n".join("".join(row) for row in tiles))
