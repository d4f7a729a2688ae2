"""What every game's `pack` command shares."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from noripan._core import batch, checks, curves, packs
from noripan._core.errors import InputError
from noripan.cli import _shared

Levels = Annotated[int, typer.Option(help="How many to make.")]
Out = Annotated[Path, typer.Option(help="The folder for pack.json, pack.bin and pack.html.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a pack that the folder holds.")]
Curve = Annotated[str, typer.Option(metavar="FIRST,LAST", help="The first and last win rate, or one for each level.")]
CURVE = ",".join(map(str, curves.CURVE))


def parse_curve(text: str) -> list[float]:
    try:
        return [float(part) for part in text.split(",")]
    except ValueError:
        raise InputError(f"--curve must be win rates from 0 to 1, such as {CURVE}, not {checks.shown(text)}") from None


def parse_span(option: str, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"\s*(\d{1,20})\s*(?:[,-]\s*(\d{1,20})\s*)?", text)):
        raise InputError(f"{option} must be a number, or the least and the most as in 4,8, not {checks.shown(text)}")
    return int(found[1]), int(found[2] or found[1])


def require_room(out: Path, overwrite: bool, advice: str = "") -> None:
    """Before the work."""
    if out.exists() and not out.is_dir():
        raise InputError(f"--out must be a folder, and {out} is a file")
    if not overwrite and any((out / name).exists() for name in (packs.DOCUMENT, packs.BYTES, packs.PAGE)):
        raise InputError(f"{out} holds a pack already; name another folder, or give {advice}--overwrite to replace it")


def write(make: Callable[[], packs.Pack[Any]], new_levels: int, out: Path, as_json: bool) -> None:
    with _shared.progress("levels", new_levels) as advance, batch.reporting(advance):
        pack = make()
    pack.save(out)
    difficulty = pack.difficulty.tolist()
    if as_json:
        _shared.print_json({"out": str(out), "levels": len(pack), "difficulty": difficulty, **pack.settings})
    else:
        print(f"wrote {pack} to {out}")
        print(f"difficulty goes from {difficulty[0]:.2f} to {difficulty[-1]:.2f}; see {out / packs.PAGE}")
