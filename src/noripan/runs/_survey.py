"""Find what a run's folder holds, when its manifest is behind its shards, damaged or lost."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from noripan._core import text
from noripan._core.errors import InputError
from noripan.runs import _labels, _shards
from noripan.runs._job import Job
from noripan.runs._manifest import DamagedManifest, Manifest, Shard

PROOFS = 2  # how many unlabelled shards to try, since one may be damaged


def shard_files(folder: Path) -> dict[int, Path]:
    files = sorted(folder.glob("part-*.parquet"))
    return {int(found[1]): file for file in files if (found := re.fullmatch(r"part-([0-9]{8})\.parquet", file.name))}


def catch_up(folder: Path, manifest: Manifest, *, reread: bool = False) -> None:
    """List the shards that landed, or grew, after the manifest was saved. With `reread`, believe every label."""
    for number, file in shard_files(folder).items():
        items = manifest.shards[number].items if number in manifest.shards else 0
        if items == manifest.shard_items and not reread:
            continue
        if (label := _label(file)) and label[0].same_shards(manifest) and label[1].items >= items:
            manifest.shards[number] = label[1]
            manifest.count = max(manifest.count, label[0].count)


def recover(folder: Path, wanted: Manifest | None = None, job: Job | None = None) -> Manifest:
    """The run as its files now stand. Where they no longer say what made them, `wanted` is tried on their rows."""
    files = shard_files(folder)
    try:
        manifest = Manifest.load(folder)
    except DamagedManifest:
        if not files:
            raise
        manifest = _from_labels(files) or _proved(folder, files, wanted, job)
    else:
        manifest.shards = {
            number: shard
            for number, shard in manifest.shards.items()
            if number in files and files[number].stat().st_size == shard.size
        }
        if _contradicted(folder, manifest):
            manifest = _from_labels(files) or manifest
        catch_up(folder, manifest, reread=wanted is None)
    manifest.count = max(manifest.count, extent(folder, manifest))
    return manifest


def seed_of(folder: Path) -> int | None:
    try:
        return Manifest.load(folder).seed
    except DamagedManifest:
        return next((label[0].seed for file in shard_files(folder).values() if (label := _label(file))), None)


def extent(folder: Path, manifest: Manifest) -> int:
    """The least count that leaves out no row in the folder, be its shard listed or not."""
    ends = [number * manifest.shard_items + shard.items for number, shard in manifest.shards.items()]
    for number, file in reversed(shard_files(folder).items()):
        if number not in manifest.shards and not _label(file) and (items := _items_in(file, number, manifest)):
            return max([*ends, number * manifest.shard_items + items])
    return max(ends, default=0)


def _label(file: Path) -> tuple[Manifest, Shard] | None:
    with suppress(InputError):
        if (label := _labels.read(text.read_bytes(file))) and label[1].name == file.name:
            return label
    return None


def _contradicted(folder: Path, manifest: Manifest) -> bool:
    """Whether a shard that the manifest vouches for names another run, as after a slip in an editor."""
    if not manifest.shards:
        return False
    last = manifest.shards[max(manifest.shards)]
    label = _label(folder / last.name)
    return label is not None and label[1] == last and not label[0].same_shards(manifest)


def _from_labels(files: dict[int, Path]) -> Manifest | None:
    run, shards = None, dict[int, Shard]()
    for file in files.values():
        if label := _label(file):
            if run is not None and not run.same_shards(label[0]):
                raise InputError(f"{files[max(shards)]} and {file} are of different runs; move one run's shards away")
            run, shards[label[1].number] = label
    return run and replace(run, shards=shards, finished=0)


def _proved(folder: Path, files: dict[int, Path], wanted: Manifest | None, job: Job | None) -> Manifest:
    """No checksum vouches for an unlabelled shard, so none is listed, and all are made again."""
    cause = f"{folder} has no sound manifest, and its shards do not say what made them"
    if wanted is None or job is None:
        raise InputError(f"{cause}; give the command that made the run again, with its seed")
    filled = 0
    for number, file in files.items():
        try:
            table = _shards.parse(text.read_bytes(file), file)
        except InputError:
            continue
        first, items = wanted.span(number)[0], _items_in(file, number, wanted)
        if items and table.equals(_shards.make_table(job, wanted.seed, first, items, None)):
            return replace(wanted, shards={})
        if (filled := filled + bool(len(table))) == PROOFS:
            break
    raise InputError(
        f"{cause}, nor does this command make their rows; give the one that did, with its seed, or name another folder"
    )


def _items_in(file: Path, number: int, run: Manifest) -> int:
    """How many items were drawn up to an unlabelled shard's last row; 0 if it cannot be that shard of the run."""
    try:
        last = _shards.parse(text.read_bytes(file), file)["index"][-1].as_py()
        items: int = last + 1 - run.span(number)[0]
    except (InputError, LookupError, TypeError):
        return 0
    return items if type(items) is int and 0 < items <= run.shard_items else 0
