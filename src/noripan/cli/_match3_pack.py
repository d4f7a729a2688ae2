"""`noripan match3 pack` and `noripan match3 unpack`."""

import re
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from noripan import match3
from noripan._core import checks
from noripan._core.errors import InputError
from noripan._core.phrases import counted
from noripan.cli import _packs, _shared
from noripan.cli._match3_options import Skill
from noripan.match3 import tooling

DEFAULTS = match3.pack.__kwdefaults__ or {}
MECHANICS_HELP = (
    "Names, each perhaps with its first level, as in jelly=1,ice=10; or none. Default: more in a longer pack, of "
    f"{', '.join(tooling.MECHANICS)}."
)


def register(app: typer.Typer) -> None:
    app.command()(pack)
    app.command()(unpack)


def pack(
    out: _packs.Out,
    levels: Annotated[int | None, typer.Option(help="How many to make.")] = None,
    folder: Annotated[
        Path | None, typer.Option("--from", metavar="DIR", help="Tune the move limits of your own levels instead.")
    ] = None,
    curve: _packs.Curve = _packs.CURVE,
    swing: Annotated[float, typer.Option(help="How far each five levels go above and below it.")] = DEFAULTS["swing"],
    moves: Annotated[str, typer.Option(metavar="LEAST,MOST", help="Of a level.")] = "{},{}".format(*DEFAULTS["moves"]),
    mechanics: Annotated[str | None, typer.Option(metavar="NAME=LEVEL,...", help=MECHANICS_HELP)] = None,
    colors: Annotated[str | None, typer.Option(metavar="LEAST,MOST", help="From 4 to 7. Default: 5,6.")] = None,
    bot: Annotated[str, typer.Option(help="random, greedy or search.")] = DEFAULTS["bot"],
    skill: Skill = DEFAULTS["skill"],
    seed: _shared.Seed = None,
    threads: _shared.Threads = None,
    overwrite: _packs.Overwrite = False,
    as_json: _shared.Json = False,
    encoding: _shared.Encoding = None,
) -> None:
    """Make a saga whose win rates follow a curve, or tune your own levels to it."""
    if (levels is None) == (folder is None):
        raise InputError("give either --levels, for so many new levels, or --from, for a folder of your own")
    _packs.require_room(out, overwrite)
    given: dict[str, Any] = {"curve": _packs.parse_curve(curve), "swing": swing, "bot": bot, "skill": skill}
    given |= {"moves": _packs.parse_span("--moves", moves), "colors": _packs.parse_span("--colors", colors)}
    given |= {"mechanics": _mechanics(mechanics)}
    given |= {"levels": folder or levels, "seed": _shared.seed_or_random(seed), "threads": threads}
    count = len(tooling.load_folder(folder, encoding)) if folder else levels
    _packs.write(partial(match3.pack, encoding=encoding, **given), count or 0, out, as_json)


def unpack(
    pack: Annotated[Path, typer.Argument(help="A pack's folder, or its pack.json or pack.bin.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for level001.json and the rest.")],
    encoding: _shared.Encoding = None,
) -> None:
    """Write each level of a pack as a file, for the other commands."""
    levels, contents = match3.Pack.load(pack, encoding=encoding), {}
    with TemporaryDirectory() as scratch:
        for number, level in enumerate(levels, 1):
            level.save(path := Path(scratch, f"level{number:0{max(3, len(str(len(levels))))}}.json"))
            contents[path.name] = path.read_bytes()
    _shared.write_new_files(out, contents)
    print(f"wrote {counted(len(levels), 'level')} to {out}")


def _mechanics(text: str | None) -> dict[str, int] | list[str] | None:
    if text is None:
        return None
    parts = [] if text.strip() == "none" else [part.strip() for part in text.split(",")]
    if "=" not in text:
        return parts
    firsts = {}
    for part in parts:
        if not (found := re.fullmatch(r"(\w+)\s*=\s*(\d{1,20})", part)):
            raise InputError(f"--mechanics must give a level for each, as in ice=10, or for none: {checks.shown(part)}")
        if found[1] in firsts:
            raise InputError(f"--mechanics has {found[1]} twice")
        firsts[found[1]] = int(found[2])
    return firsts
