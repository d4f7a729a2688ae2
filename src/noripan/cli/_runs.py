"""`noripan runs`."""

import json
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from noripan._core import batch, checks, files
from noripan._core.errors import InputError
from noripan._core.phrases import counted, printable
from noripan.cli import _run_output, _runs_choice, _shared
from noripan.cli._runs_choice import Best, Count, Distinct, Items, Spread, Where

if TYPE_CHECKING:
    from noripan.runs import Run

app = _shared.commands()

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A run's folder, or its URL.", parser=_run_output.path)]
Functions = Annotated[
    list[str] | None,
    typer.Option("--function", metavar="MODULE:FUNCTION", help="Your generator or bot that made the run. Repeatable."),
]

SHEET_ITEMS = 36
RESERVED = ("job", "out", "count", "seed", "first", "threads", "scheduler", "processes", "keep", "version", "where")


def _open(folder: Path, functions: list[str] | None = None) -> "Run":
    from noripan.runs import Run

    own = [_shared.function_named("--function", name) for name in functions or ()]
    return Run(_run_output.place_of(folder), function=own)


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


@app.command()
def write(
    job: Annotated[str, typer.Argument(help="Your own MODULE:FUNCTION, or a built-in job such as maps.chunk.")],
    out: Annotated[Path, _run_output.out_option("The run's folder, or its URL.", "DIR")],
    count: Annotated[int | None, typer.Option(help="How many items to draw.")] = None,
    seed: _shared.Seed = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="A parameter, as JSON or else as text. Repeatable."),
    ] = None,
    where: Where = None,
    keep: _run_output.Keep = None,
    version: Annotated[str | None, typer.Option(help="Your function's version. Default: a hash of its code.")] = None,
    first: _shared.First = 0,
    threads: _shared.Threads = None,
    processes: Annotated[int | None, typer.Option(help="Call a function that holds the GIL in so many.")] = None,
    scheduler: _run_output.Scheduler = None,
    as_json: _shared.Json = False,
) -> None:
    """Run function(seed, first, count, **parameters), which returns a dict of columns. The same again resumes."""
    if count is None and keep is None:
        raise InputError("give --count, or --keep")
    parameters: dict[str, Any] = {"where": where or ()}
    for name, equals, value in (each.partition("=") for each in settings or ()):
        if not equals or not name.isidentifier() or name in (*RESERVED, *parameters):
            raise InputError(f"--set must give NAME=VALUE once for a parameter of the job, not {checks.shown(name)}")
        parameters[name] = value
        with suppress(ValueError, RecursionError):
            parameters[name] = json.loads(value)
    parameters |= {"keep": keep, "version": version, "first": first, "threads": threads, "processes": processes}
    task = _shared.function_named("JOB", job) if ":" in job else job
    _run_output.write(task, out, count, seed, as_json, scheduler=scheduler, **parameters)


@app.command()
def info(folder: Folder, as_json: _shared.Json = False) -> None:
    """Say what a run holds."""
    facts = _run_output.facts(_open(folder))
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
    functions: Functions = None,
) -> None:
    """Check every checksum, and generate a sample again. Exits with 1 on a fault."""
    run = _open(folder, functions)
    with _shared.progress("items", run.count) as advance, batch.reporting(advance):
        faults = run.verify(sample=sample)
    sampled = min(sample, sum(shard.items for shard in run._shards)) if run._repeats() else 0
    if as_json:
        _shared.print_json({"faults": faults, "sampled": sampled})
    elif faults:
        print("\n".join(faults))
    elif sampled or not sample:
        print(f"{run._store} is sound: every checksum holds, and {counted(sampled, 'item')} came out the same again")
    else:
        why = "the algorithm, a function or an input file has changed"
        why = f"that needs --function {printable(run._task.missing[0])}" if run._task.missing else why
        print(f"every checksum of {run._store} holds; no item was made again, as {why}")
    raise typer.Exit(bool(faults))


@app.command()
def rebuild(folder: Folder) -> None:
    """Make a lost or damaged manifest again, from the shards."""
    from noripan.runs import _folder, _manifest, _places

    _folder.rebuild(store := _places.open_store(_run_output.place_of(folder)))
    run = _open(folder)
    print(f"{store} holds {counted(run.rows, 'row')} of {printable(run.job)}, seed {run.seed}")
    if not run.complete or len(_manifest.shard_files(store.sizes())) > len(run._shards):
        print("some shards are missing, damaged or unlabelled; the command that made the run makes them again")


@app.command()
def failures(folder: Folder, as_json: _shared.Json = False) -> None:
    """List the items that could not be made, each with its cause."""
    for index, cause in _open(folder).failures():
        if as_json:
            _shared.print_json({"index": index, "cause": cause})
        else:
            print(f"{index}: {printable(cause)}")


@app.command()
def select(
    folder: Folder,
    items: Items = None,
    where: Where = None,
    distinct: Distinct = False,
    best: Best = None,
    count: Count = None,
    spread: Spread = None,
    as_json: _shared.Json = False,
) -> None:
    """Print the indexes of chosen rows, one a line. `show` and `export` take the same options."""
    indexes = _runs_choice.chosen(_open(folder), items, where, distinct, best, count, spread)
    line = '{{"index": {}}}\n' if as_json else "{}\n"
    for start in range(0, len(indexes), _runs_choice.MOST_ITEMS):
        sys.stdout.write("".join(map(line.format, indexes[start : start + _runs_choice.MOST_ITEMS].tolist())))


@app.command()
def show(
    folder: Folder,
    items: Items = None,
    out: Annotated[Path | None, typer.Option(help="Draw a .png contact sheet.")] = None,
    as_json: _shared.Json = False,
    where: Where = None,
    distinct: Distinct = False,
    best: Best = None,
    count: Count = None,
    spread: Spread = None,
    functions: Functions = None,
) -> None:
    """Print items, or draw them. Default: the first one, or on a sheet the first 36."""
    run = _open(folder, functions)
    if not run.rows:
        raise InputError(f"{run._store} has no rows")
    usual = 1 if out is None else SHEET_ITEMS
    if items or where or distinct or best or spread or count is not None:
        count = usual if items is None and count is None else count
        indexes = _runs_choice.few(_runs_choice.chosen(run, items, where, distinct, best, count, spread))
        found = {row["index"]: row for row in run._rows(sorted(set(indexes)))}
        rows = [found[index] for index in indexes]
    else:
        rows = run._first_rows(usual)
    if out is not None:
        checks.choice("the suffix of --out", out.suffix.lower(), (".png",))
        if (sheet := run._task.sheet(rows, run.seed)) is None:
            advice = (
                "give --function" if run._task.missing and run._task.takes_bots else "leave out --out to print them"
            )
            raise InputError(f"the items of {run.job} have no picture; {advice}")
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
    items: Items = None,
    *,
    out: Annotated[Path, typer.Option(help="The folder for the files, each named by its index.")],
    suffix: Annotated[str | None, typer.Option("--format", help="One of the game's file formats, such as tmx.")] = None,
    where: Where = None,
    distinct: Distinct = False,
    best: Best = None,
    count: Count = None,
    spread: Spread = None,
    functions: Functions = None,
) -> None:
    """Write items in their game's own formats."""
    if not (items or where or distinct or best or count is not None):
        raise InputError("name the ITEMS, such as 0-35 or all, or choose them by --where, --best or --count")
    run = _open(folder, functions)
    job = run._task
    suffix = checks.choice("--format", (suffix or job.formats[0]).lower().lstrip("."), job.formats)
    if out.resolve() == folder.resolve():
        raise InputError("--out must not be the run itself, which would no longer read as Parquet")
    indexes = sorted(set(_runs_choice.few(_runs_choice.chosen(run, items, where, distinct, best, count, spread))))
    out = _out_of_readers_way(out)
    for row in run._rows(indexes):
        with tempfile.TemporaryDirectory() as scratch:
            job.export(row, run.seed, Path(scratch, f"{row['index']}.{suffix}"))
            _shared.write_new_files(out, {path.name: path.read_bytes() for path in Path(scratch).iterdir()})
    print(f"wrote {len(indexes):,} of {counted(run.rows, 'item')} to {out}")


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
