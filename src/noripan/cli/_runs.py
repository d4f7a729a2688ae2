"""`noripan runs`, and the writing of a run for every game's commands."""

import json
import os
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from noripan._core import batch, checks, files
from noripan._core.errors import InputError, LimitError
from noripan._core.phrases import counted
from noripan.cli import _shared

if TYPE_CHECKING:
    from noripan.runs import Run

app = _shared.commands()

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A run.")]
Items = Annotated[str | None, typer.Argument(metavar="ITEMS", help="Indexes, such as 7 or 0-35,100.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Write the run on this Dask scheduler's workers.")
]

MOST_ITEMS, SHEET_ITEMS = 100_000, 36


def is_run(out: Path | None, scheduler: str | None) -> bool:
    """An --out that is a folder, or has no suffix, means a run."""
    wanted = out is not None and (out.is_dir() or not re.fullmatch(r"\.[A-Za-z]\w*", out.suffix))
    if scheduler is not None and not wanted:
        raise InputError("--scheduler writes a run, so it needs --out DIR")
    return wanted


def write(job: str, out: Any, count: int | None, seed: int | None, as_json: bool, **settings: Any) -> None:
    """With no --seed, a run that exists keeps its own."""
    from noripan import runs
    from noripan.runs import _survey

    if not is_run(out, None):
        raise InputError(f"--out is the folder of a run, not a file such as {out}; for a file, see --json")
    if count is None:
        raise InputError(f"a run needs --count; to write one file, give {out} a suffix")
    seed = _shared.seed_or_random(_survey.seed_of(out) if seed is None else seed)
    with _shared.progress("items", count) as advance, batch.reporting(advance):
        run = runs.write(job, out, count=count, seed=seed, **settings)
    if as_json:
        _shared.print_json(_facts(run))
    else:
        print(
            f"{out} holds {counted(run.rows, 'row')}"
            + (f", kept of {run.count:,} drawn" if run.rows < run.count else "")
            + (f": the {count:,} asked for, and those of a larger count that was begun" if run.count > count else "")
        )


def _open(folder: Path) -> "Run":
    from noripan.runs import Run

    return Run(folder)


def _out_of_readers_way(out: Path) -> Path:
    """Parquet readers take all in a run's folder for shards, unless its name starts with "_" or "."."""
    from noripan.runs._manifest import NAME

    files.require_path(out)
    target = Path(os.path.realpath(out))
    for folder in target.parents:
        name, *rest = target.relative_to(folder).parts
        if name.startswith(("_", ".")):
            break
        if os.path.exists(folder / NAME):
            moved = folder.joinpath(f"_{name}", *rest)
            with suppress(OSError):  # the write that follows names the cause
                moved.parent.mkdir(parents=True, exist_ok=True)
            print(f'{name} is in a run, so it is named _{name}: Parquet readers skip a leading "_"', file=sys.stderr)
            return moved
    return out


def _facts(run: "Run") -> dict[str, Any]:
    manifest = run._manifest
    facts = {name: value for name, value in vars(manifest).items() if name not in ("shards", "finished")}
    size = sum(shard.size for shard in manifest.shards.values())
    return facts | {"complete": run.complete, "rows": run.rows, "shards": len(manifest.shards), "bytes": size}


def _indexes(text: str) -> list[int]:
    indexes: list[int] = []
    for part in text.split(","):
        found = re.fullmatch(r"\s*(\d{1,20})\s*(?:-\s*(\d{1,20})\s*)?", part)
        if not found or int(found[2] or found[1]) < int(found[1]):
            raise InputError(f"ITEMS must be indexes and rising ranges, such as 0-35,100, not {checks.shown(text)}")
        low, high = int(found[1]), int(found[2] or found[1])
        if len(indexes) + high - low >= MOST_ITEMS:
            raise LimitError(f"choose at most {MOST_ITEMS:,} items; for more, read the folder as Parquet")
        indexes += range(low, high + 1)
    return indexes


@app.command()
def info(folder: Folder, as_json: _shared.Json = False) -> None:
    """Say what a run holds."""
    facts = _facts(_open(folder))
    if as_json:
        _shared.print_json(facts)
    else:
        for name, value in facts.items():
            print(f"{name:12} {json.dumps(value, ensure_ascii=False)}")


@app.command()
def verify(
    folder: Folder,
    sample: Annotated[int, typer.Option(help="How many items to generate again.")] = 16,
    as_json: _shared.Json = False,
) -> None:
    """Check every checksum, and generate a sample again. Exits with 1 on a fault."""
    run = _open(folder)
    with _shared.progress("items", run.count) as advance, batch.reporting(advance):
        faults = run.verify(sample=sample)
    sampled = min(sample, sum(shard.items for shard in run._shards)) if run._repeats() else 0
    if as_json:
        _shared.print_json({"faults": faults, "sampled": sampled})
    elif faults:
        print("\n".join(faults))
    elif sampled or not sample:
        print(f"{folder} is sound: every checksum holds, and {counted(sampled, 'item')} came out the same again")
    else:
        print(
            f"every checksum of {folder} holds; no item was made again, as the algorithm or an input file has changed"
        )
    raise typer.Exit(bool(faults))


@app.command()
def rebuild(folder: Folder) -> None:
    """Make a lost or damaged manifest again, from the shards."""
    from noripan.runs import _folder, _survey

    _folder.rebuild(folder)
    run = _open(folder)
    print(f"{folder} holds {counted(run.rows, 'row')} of {run.job}, seed {run.seed}")
    if not run.complete or len(_survey.shard_files(folder)) > len(run._shards):
        print("some shards are missing, damaged or unlabelled; the command that made the run makes them again")


@app.command()
def show(
    folder: Folder,
    items: Items = None,
    out: Annotated[Path | None, typer.Option(help="Draw a .png contact sheet.")] = None,
    as_json: _shared.Json = False,
) -> None:
    """Print items, or draw them. Default: the first one, or on a sheet the first 36."""
    run = _open(folder)
    rows = list(run._rows(_indexes(items))) if items else run._first_rows(1 if out is None else SHEET_ITEMS)
    if not rows:
        raise InputError(f"{folder} has no rows")
    if out is not None:
        checks.choice("the suffix of --out", out.suffix.lower(), (".png",))
        if (sheet := run._task.sheet(rows, run.seed)) is None:
            raise InputError(f"the items of {run.job} have no picture; leave out --out to print them")
        with files.replacing(out := _out_of_readers_way(out)) as file:
            sheet.save(file, "PNG")
        print(f"wrote {out}")
        return
    for row in rows:
        metrics = {name: value for name, value in row.items() if name not in run._task.content}
        text = run._task.text(row, run.seed)
        if as_json:
            _shared.print_json(metrics | {"text": text.splitlines()})
        else:
            print(text + "  ".join(f"{k} {v:.4g}" if isinstance(v, float) else f"{k} {v}" for k, v in metrics.items()))


@app.command()
def export(
    folder: Folder,
    items: Annotated[str, typer.Argument(metavar="ITEMS", help="Indexes, such as 7 or 0-35,100.")],
    out: Annotated[Path, typer.Option(help="The folder for the files, each named by its index.")],
    suffix: Annotated[str | None, typer.Option("--format", help="One of the game's file formats, such as tmx.")] = None,
) -> None:
    """Write items in their game's own formats."""
    run = _open(folder)
    job = run._task
    suffix = checks.choice("--format", (suffix or job.formats[0]).lower().lstrip("."), job.formats)
    if out.resolve() == folder.resolve():
        raise InputError("--out must not be the run itself, which would no longer read as Parquet")
    for index in (indexes := _indexes(items)):
        run._shard_of(index)  # a range that runs off the end must fail before any file is written
    out = _out_of_readers_way(out)
    for row in run._rows(indexes):
        with tempfile.TemporaryDirectory() as scratch:
            job.export(row, run.seed, Path(scratch, f"{row['index']}.{suffix}"))
            _shared.write_new_files(out, {path.name: path.read_bytes() for path in Path(scratch).iterdir()})
    print(f"wrote {len(set(indexes)):,} of {counted(run.rows, 'item')} to {out}")


@app.command()
def report(
    folder: Folder,
    out: Annotated[Path, typer.Option(help="The .html page to write.")],
    axes: Annotated[
        tuple[str, str] | None, typer.Option(metavar="X Y", help="The metrics of the density plot.")
    ] = None,
) -> None:
    """Write a page of histograms, the generator's range, duplicates and samples."""
    from noripan.runs import _report

    run = _open(folder)
    checks.choice("the suffix of --out", out.suffix.lower(), (".html", ".htm"))
    out = _out_of_readers_way(out)
    with _shared.progress("rows", run.rows) as advance, batch.reporting(advance):
        _report.write_report(run, out, axes)
    print(f"wrote {out}")
