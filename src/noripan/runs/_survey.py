"""Find what a run's folder holds, when its manifest is behind its shards, damaged or lost."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import pyarrow as pa

from noripan._core.errors import InputError
from noripan.runs import _labels, _rows, _shards
from noripan.runs._job import Job
from noripan.runs._manifest import DamagedManifest, Manifest, Shard, shard_files
from noripan.runs._store import Store, explained

PROOFS = 2  # how many unlabelled shards to try, since one may be damaged


def catch_up(store: Store, manifest: Manifest, *, reread: bool = False) -> None:
    """List the shards that landed, or grew, after the manifest was saved. With `reread`, believe every label."""
    whole = manifest.whole()
    for number, name in shard_files(store.sizes()).items():
        items = manifest.shards[number].items if number in manifest.shards else 0
        if items == manifest.shard_items and number in whole and not reread:
            continue
        if (label := _label(store, name)) and label[0].same_shards(manifest) and label[1].items >= items:
            manifest.shards[number] = label[1]
            manifest.count = max(manifest.count, label[0].count)


def recover(store: Store, wanted: Manifest | None = None, job: Job | None = None) -> Manifest:
    """The run as its files now stand. Where they no longer say what made them, `wanted` is tried on their rows."""
    files = shard_files(sizes := store.sizes())
    try:
        manifest = Manifest.load(store)
    except DamagedManifest:
        if not files:
            raise
        manifest = _from_labels(store, files) or _proved(store, files, wanted, job)
    else:
        manifest.shards = {
            number: each for number, each in manifest.shards.items() if sizes.get(each.name) == each.size
        }
        if _contradicted(store, manifest):
            manifest = _from_labels(store, files) or manifest
        catch_up(store, manifest, reread=wanted is None)
    manifest.count = max(manifest.count, extent(store, manifest))
    return manifest


def seed_of(store: Store) -> int | None:
    with explained(f"cannot read the run {store}"):
        try:
            return Manifest.load(store).seed
        except DamagedManifest:
            labels = (_label(store, name) for name in shard_files(store.sizes()).values())
            return next((label[0].seed for label in labels if label), None)


def extent(store: Store, manifest: Manifest) -> int:
    """The least count that leaves out no row in the folder, be its shard listed or not."""
    for number, name in reversed(shard_files(store.sizes()).items()):
        if number in manifest.shards or _label(store, name):
            continue
        if items := _items_in(_table(store, name), number, manifest):
            return max(manifest.extent, number * manifest.shard_items + items)
    return manifest.extent


def _label(store: Store, name: str) -> tuple[Manifest, Shard] | None:
    with suppress(InputError):
        if (label := _labels.read(store.read(name))) and label[1].name == name:
            return label
    return None


def _table(store: Store, name: str) -> pa.Table | None:
    with suppress(InputError):
        return _shards.parse(store.read(name), name)
    return None


def _contradicted(store: Store, manifest: Manifest) -> bool:
    """Whether a shard that the manifest vouches for names another run, as after a slip in an editor."""
    if not manifest.shards:
        return False
    last = manifest.shards[max(manifest.shards)]
    label = _label(store, last.name)
    return label is not None and label[1] == last and not label[0].same_shards(manifest)


def _from_labels(store: Store, files: Mapping[int, str]) -> Manifest | None:
    run, shards = None, dict[int, Shard]()
    for name in files.values():
        if label := _label(store, name):
            if run is not None and not run.same_shards(label[0]):
                one, other = store.name_of(files[max(shards)]), store.name_of(name)
                raise InputError(f"{one} and {other} are of different runs; move one run's shards away")
            run, shards[label[1].number] = label
    return run and replace(run, shards=shards, finished=0)


def _proved(store: Store, files: Mapping[int, str], wanted: Manifest | None, job: Job | None) -> Manifest:
    """No checksum vouches for an unlabelled shard, so none is listed, and all are made again."""
    cause = f"{store} has no sound manifest, and its shards do not say what made them"
    if wanted is None or job is None:
        raise InputError(f"{cause}; give the command that made the run again, with its seed")
    filled = 0
    for number, name in files.items():
        if (table := _table(store, name)) is None:
            continue
        first, items = wanted.span(number)[0], _items_in(table, number, wanted)
        made = _rows.make(job, wanted.seed, [range(first, first + items)], None).tables
        if made and table.equals(pa.concat_tables(made)):
            return replace(wanted, shards={})
        if (filled := filled + bool(len(table))) == PROOFS:
            break
    raise InputError(
        f"{cause}, nor does this command make their rows; give the one that did, with its seed, or name another folder"
    )


def _items_in(table: pa.Table | None, number: int, run: Manifest) -> int:
    """How many items were drawn up to an unlabelled shard's last row; 0 if it cannot be that shard of the run."""
    try:
        items: int = 0 if table is None else table["index"][-1].as_py() + 1 - run.span(number)[0]
    except (LookupError, TypeError):
        return 0
    return items if type(items) is int and 0 < items <= run.shard_items else 0
