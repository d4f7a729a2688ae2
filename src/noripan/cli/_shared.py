"""Options and output that every game's commands share."""

import codecs
import json
import os
import pkgutil
import re
import secrets
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from noripan._core import checks, files
from noripan._core.errors import InputError
from noripan._core.phrases import printable
from noripan.cli._command import Commands

Size = Annotated[str, typer.Option(metavar="WIDTHxHEIGHT", help="The size, such as 32x24.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same result. Default: a random one.")]
Count = Annotated[int | None, typer.Option(help="How many to make. Default: one.")]
First = Annotated[int, typer.Option(help="The index of the first item.")]
Threads = Annotated[int | None, typer.Option(help="Default: all cores.")]
Encoding = Annotated[
    str | None, typer.Option(help="The encoding of the files to read, such as cp1251. Default: detected.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]


def commands(summary: str | None = None) -> typer.Typer:
    return Commands(
        help=summary, no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
    )


def parse_size(text: str) -> tuple[int, int]:
    """(height, width) from WIDTHxHEIGHT."""
    found = re.fullmatch(r"\s*(\d{1,20})\s*[xX×]\s*(\d{1,20})\s*", text)
    if not found:
        raise InputError(f"--size must be WIDTHxHEIGHT, such as 32x24, not {checks.shown(text)}")
    return checks.size(int(found[2]), int(found[1]))


def parse_cell(option: str, text: str, height: int, width: int) -> checks.Cell:
    if text.strip().lower() == "center":
        return height // 2, width // 2
    if not (found := re.fullmatch(r"\s*(-?\d{1,20})\s*,\s*(-?\d{1,20})\s*", text)):
        raise InputError(f"{option} must be ROW,COL or center, not {checks.shown(text)}")
    return checks.cell(option, (int(found[1]), int(found[2])), height, width)


def function_named(option: str, name: str) -> Any:
    """The user's own MODULE:FUNCTION, which may be in the working folder."""
    sys.path.append(os.getcwd())
    try:
        function = pkgutil.resolve_name(name)
    except Exception as error:  # importing runs the user's code
        raise InputError(f"{option} must be MODULE:FUNCTION, and {name} cannot be loaded: {error!r}") from error
    if not callable(function):
        raise InputError(f"{option} must name a function, and {name} is {checks.shown(function)}")
    return function


def items(count: int | None, first: int) -> tuple[int, int]:
    """How many items to make, and the index of the first."""
    return checks.items(None if count is None else checks.integer("--count", count, 1), first)


def seed_or_random(seed: int | None) -> int:
    """Tell the user a seed that was chosen for them, so that they can repeat the result."""
    if seed is None:
        seed = secrets.randbelow(10**9)
        print(f"seed {seed}", file=sys.stderr)
    return seed


def print_json(value: object) -> None:
    """JSON is UTF-8, so in any other locale it keeps to ASCII. It has no NaN or infinity, which become null."""
    escaped = codecs.lookup(sys.stdout.encoding or "utf-8").name != "utf-8"
    try:
        print(json.dumps(value, ensure_ascii=escaped, allow_nan=False))
    except ValueError:
        print_json(json.loads(json.dumps(value), parse_constant=lambda _: None))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(*header, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(value)) for value in row))
    Console(width=None if sys.stdout.isatty() else 1000).print(table)


def write_new_files(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Write files into a folder, unless one of them is there already with other content."""
    files.require_path(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        new = {name: data for name, data in contents.items() if not (folder / name).exists()}
        changed = [name for name, data in contents.items() if name not in new and (folder / name).read_bytes() != data]
    except OSError as error:
        raise InputError(f"cannot write into {folder}: {error.strerror}") from error
    if changed:
        raise InputError(f"{folder / changed[0]} exists, and is not overwritten")
    for name, data in new.items():
        with suppress(OSError):  # `replacing` tells of it
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with files.replacing(folder / name) as file:
            file.write(data)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yield a function that advances a bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(label), total=total)
        yield lambda done: bar.advance(task, done)
