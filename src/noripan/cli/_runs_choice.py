"""How the `runs` commands name items: by their indexes, by a selection, or by both."""

import re
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from noripan._core import batch, checks, conditions
from noripan._core.errors import InputError, LimitError
from noripan.cli import _shared

if TYPE_CHECKING:
    from noripan.runs import Run

Items = Annotated[
    str | None,
    typer.Argument(metavar="ITEMS", help="Indexes such as 7 or 0-35,100; all; or - to read them from standard input."),
]
Where = Annotated[list[str] | None, typer.Option(help="Only rows that pass, such as 'path_length>=80'. Repeatable.")]
Distinct = Annotated[bool, typer.Option("--distinct", help="Drop duplicates, mirrored and rotated ones included.")]
Best = Annotated[str | None, typer.Option(metavar="METRIC", help="The highest first. With -METRIC, the lowest.")]
Count = Annotated[int | None, typer.Option(help="The most rows to choose.")]
Spread = Annotated[
    tuple[str, str] | None, typer.Option(metavar="X Y", help="Spread --count rows evenly over two metrics.")
]

MOST_ITEMS = 100_000


def chosen(
    run: "Run",
    items: str | None,
    where: Sequence[str] | None,
    distinct: bool,
    best: str | None,
    count: int | None,
    spread: tuple[str, str] | None,
) -> Any:
    """The indexes of stored rows. A range passes over its gaps, and an index alone must be there."""
    from noripan.runs._select import Choice

    named = (
        None if items is None or items.strip().lower() == "all" else _named(sys.stdin.read() if items == "-" else items)
    )
    choice = Choice(conditions.parse_all(where or ()), distinct, best, count, spread)
    if named is not None:
        spans = [each if isinstance(each, range) else range(each, each + 1) for each in named]
        for span in spans:  # a range that runs off the end must fail before any file is written
            run._shard_of(span.start), run._shard_of(span.stop - 1)
    with _shared.progress("rows", run.rows) as advance, batch.reporting(advance):
        indexes = run._select(choice if named is None else choice.among(spans))
    if named is None or choice != Choice([]):
        return indexes
    import numpy as np

    def part(span: range) -> Any:
        return indexes[
            np.searchsorted(indexes, np.uint64(span.start)) : np.searchsorted(indexes, np.uint64(span[-1]), "right")
        ]

    parts = list(map(part, spans))
    for each, found in zip(named, parts, strict=True):
        if isinstance(each, int) and not len(found):
            next(run._rows([each]))  # it says why
    return np.concatenate([indexes[:0], *parts])


def few(indexes: Any) -> list[int]:
    if len(indexes) > MOST_ITEMS:
        raise LimitError(f"choose at most {MOST_ITEMS:,} items; for more, read the folder as Parquet")
    if not len(indexes):
        raise InputError("no row was chosen")
    return list(indexes.tolist())


def _named(text: str) -> list[int | range]:
    named: list[int | range] = []
    for part in re.sub(r"\s*-\s*", "-", text).replace(",", " ").split():
        found = re.fullmatch(r"(\d{1,20})(?:-(\d{1,20}))?", part)
        if not found or int(found[2] or found[1]) < int(found[1]):
            raise InputError(
                f"ITEMS must be all, or indexes and rising ranges such as 0-35,100, not {checks.shown(part)}"
            )
        named.append(int(found[1]) if found[2] is None else range(int(found[1]), int(found[2]) + 1))
    return named
