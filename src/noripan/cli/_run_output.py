"""The writing of a run, for every command that can make one."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from noripan._core import batch, files
from noripan._core.errors import InputError
from noripan._core.phrases import counted
from noripan.cli import _shared

if TYPE_CHECKING:
    from noripan.runs import Run

Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Write the run on this Dask scheduler's workers.")
]
Keep = Annotated[int | None, typer.Option(help="A run: draw until this many items pass, and at most --count.")]


class _Url(type(Path())):  # type: ignore[misc]
    """It is refused wherever a file is wanted. A `Path` drops slashes, so `url` is the text as it was typed."""

    url: str | None = None


def path(text: str) -> Path:
    """Parse a path that may be the URL of a run."""
    if not files.URL.match(str(text)):
        return Path(text)
    place = _Url(text)
    place.url = text
    return place


def place_of(folder: Path) -> Path | str:
    return getattr(folder, "url", None) or folder


def out_option(help: str, metavar: str = "PATH") -> Any:
    return typer.Option(help=help, metavar=metavar, parser=path)


def is_run(out: Path | None, scheduler: str | None, keep: int | None = None) -> bool:
    """An --out that is a folder, or has no suffix, means a run."""
    wanted = out is not None and (out.is_dir() or not re.fullmatch(r"\.[A-Za-z]\w*", out.suffix))
    for option, value in (("--scheduler", scheduler), ("--keep", keep)):
        if value is not None and not wanted:
            raise InputError(f"{option} writes a run, so it needs --out DIR")
    return wanted


def write(job: Any, out: Any, count: int | None, seed: int | None, as_json: bool, /, **settings: Any) -> None:
    """With no --seed, a run that exists keeps its own."""
    from noripan import runs
    from noripan.runs import _places, _survey

    store, keep = _places.open_store(place_of(out)), settings.get("keep")
    if not is_run(out, None):
        raise InputError(f"--out is the folder of a run, not a file such as {store}; for a file, see --json")
    if count is None and keep is None:
        raise InputError(f"a run needs --count; to write one file, give {store} a suffix")
    seed = _shared.seed_or_random(_survey.seed_of(store) if seed is None else seed)
    with _shared.progress("items", keep or count or 0) as advance, batch.reporting(advance):
        run = runs.write(job, store.place, count=count, seed=seed, **settings)
    if as_json:
        _shared.print_json(facts(run))
        return
    larger = count is not None and run.count > count
    print(
        f"{store} holds {counted(run.rows, 'row')}"
        + (f", kept of {run.count:,} drawn" if run.rows < run.count else "")
        + (f": the {count:,} asked for, and those of a larger count that was begun" if larger else "")
        + (f"; `noripan runs failures` lists the {run.failed:,} that failed" if run.failed else "")
    )


def facts(run: "Run") -> dict[str, Any]:
    manifest = run._manifest
    found = {name: value for name, value in vars(manifest).items() if name not in ("shards", "finished", "function")}
    found |= manifest.own_fields() | {"complete": run.complete, "rows": run.rows, "failed": run.failed}
    return found | {"shards": len(manifest.shards), "bytes": sum(shard.size for shard in manifest.shards.values())}
