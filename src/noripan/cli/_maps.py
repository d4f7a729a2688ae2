"""`noripan maps`."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from noripan import maps
from noripan._core import checks
from noripan._core.arrays import Mask
from noripan.cli import _shared
from noripan.maps import _files, _scatter

app = _shared.commands("Obstacle maps that stay connected.")

CELLS_A_CHUNK = 1 << 24


@app.command()
def generate(
    size: _shared.Size = "32x32",
    fraction: Annotated[float, typer.Option(help="The share of cells to try a wall on, from 0 to 1.")] = 0.4,
    exact: Annotated[bool, typer.Option("--exact", help="Go on until that share of the cells are walls.")] = False,
    rng: Annotated[str, typer.Option(help="native, or dotnet for the maps of Unity's System.Random.")] = "native",
    seed: _shared.Seed = None,
    count: _shared.Count = None,
    first: _shared.First = 0,
    out: Annotated[Path | None, typer.Option(help="Write a .npy array or a .png contact sheet.")] = None,
    threads: _shared.Threads = None,
    as_json: _shared.Json = False,
) -> None:
    """Print maps ('#' is a wall), or write them to a file."""
    height, width = _shared.parse_size(size)
    seed = _shared.seed_or_random(seed)
    total, first = checks.items(None if count is None else checks.integer("--count", count, 1), first)
    if rng == "dotnet":
        _scatter.dotnet_seed(seed, first, total)
    make = partial(
        maps.scatter, width=width, height=height, fraction=fraction, seed=seed, rng=rng, exact=exact, threads=threads
    )

    def chunks(advance: Callable[[int], None]) -> Iterator[Mask]:
        step = max(1, CELLS_A_CHUNK // (height * width))
        for start in range(0, total, step):
            chunk = make(first=first + start, count=min(step, total - start))
            yield chunk
            advance(len(chunk))

    if out is None:
        for index, walls in enumerate((walls for chunk in chunks(lambda done: None) for walls in chunk), first):
            if as_json:
                _shared.print_json({"seed": seed, "index": index, "walls": _files.to_text(walls).split()})
            else:
                print(_files.to_text(walls), end="\n" if index + 1 < first + total else "")
        return
    shape = (height, width) if count is None else (total, height, width)
    with _shared.progress("maps", total) as advance:
        _files.write_stream(out, shape, chunks(advance), first)
    if as_json:
        _shared.print_json({"seed": seed, "first": first, "count": total, "out": str(out)})
    else:
        print(f"wrote {total:,} {'map' if total == 1 else 'maps'} to {out}")
