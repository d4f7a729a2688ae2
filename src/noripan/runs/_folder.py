"""A run's folder while it is being written: its manifest, and the landing of shards.

Shards land in order, each in one step, and a shard is only ever replaced by one that holds all its rows. So whenever
the process dies, the folder holds the run's first rows, each once. The manifest follows the shards, and what it has
missed is read from their labels.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from noripan._core import checks
from noripan._core.errors import InputError, LimitError, NoSolutionError
from noripan.runs import _labels, _rows, _shards, _store, _survey
from noripan.runs._job import Job
from noripan.runs._manifest import NAME, Manifest, Shard, shard_files
from noripan.runs._store import Store

MAX_SHARDS = 200_000  # keeps the manifest under the size that `documents` reads
NEARLY_ALL, FEWEST_TO_JUDGE = 0.95, 200  # of the items; a run of which more fail is stopped
PATIENCE = 100  # shards in a row with no row, after which `keep` gives up
ROWS_MADE_AGAIN = 8


class Enough(Exception):
    """The run holds the rows that it was to keep."""


class Folder:
    def __init__(self, store: Store, manifest: Manifest, keep: int | None = None) -> None:
        self.store, self.manifest, self.keep = store, manifest, keep
        self._landing = threading.Lock()
        self._saved_at = time.monotonic()
        self.rows = sum(shard.rows for shard in manifest.shards.values())
        self._written = manifest.extent
        if keep is not None and self.rows >= keep:
            manifest.count = self._written
        whole = manifest.whole()
        self._due = deque(number for number in range(manifest.shard_count) if number not in whole)
        self._early: dict[int, tuple[Shard, str]] = {}
        self._drawn = sum(shard.items for shard in manifest.shards.values())
        self._failed = sum(shard.failed for shard in manifest.shards.values())
        self._empty = 0

    def missing(self) -> list[int]:
        return list(self._due)

    def land(self, shard: Shard, staged: str) -> None:
        """Put a shard in place, as soon as all before it are."""
        with self._landing:
            self._early[shard.number] = shard, staged
            while self._due and self._due[0] in self._early:
                self._land_next(*self._early.pop(self._due[0]))
            if time.monotonic() - self._saved_at > self.store.seconds_between_saves:
                self.save()

    def _land_next(self, shard: Shard, staged: str) -> None:
        run = self.manifest
        old, start = run.shards.get(shard.number, Shard(0, 0, 0, 0, "")), shard.number * run.shard_items
        wanted = None if self.keep is None else self.keep - self.rows + old.rows
        is_last = wanted is not None and wanted <= shard.rows and start + shard.items >= self._written
        if wanted is not None and is_last:
            shard, staged = self._cut(shard, staged, wanted)
        try:
            self.store.land(staged, shard.name)
        except FileNotFoundError:
            raise InputError(f"a worker's shard is not in {self.store}: all must reach that folder") from None
        run.shards[self._due.popleft()] = shard
        self.rows += shard.rows - old.rows
        self._drawn, self._failed = self._drawn + shard.items - old.items, self._failed + shard.failed - old.failed
        self._empty = 0 if shard.rows else self._empty + 1
        if is_last:
            self._due.clear()
            raise Enough
        if self._due and self._due[0] * run.shard_items >= self._written:
            self._require_hope(shard)

    def _cut(self, shard: Shard, staged: str, rows: int) -> tuple[Shard, str]:
        """End the run with so many of this shard's rows, or with those that it held before."""
        run, data = self.manifest, self.store.read(staged)
        table, first = _shards.parse(data, shard.name), run.span(shard.number)[0]
        indexes = _shards.indexes(table).tolist()
        end = max(indexes[rows - 1] + 1 if rows > 0 else 0, run.first + self._written)
        run.count = end - run.first
        failures = {index: cause for index, cause in _labels.failures(data, first).items() if index < end}
        kept = _rows.Rows([table[: sum(index < end for index in indexes)]], failures)
        return _shards.stage(kept, table.schema, run, self.store, shard.number)

    def _require_hope(self, last: Shard) -> None:
        stopped = f"stopped with {self.rows:,} rows in {self.store}"
        if last.failed and self._drawn >= FEWEST_TO_JUDGE and self._failed > NEARLY_ALL * self._drawn:
            cause = next(iter(_labels.failures(self.store.read(last.name), 0).values()))
            raise NoSolutionError(f"{stopped}, as {self._failed:,} of {self._drawn:,} items failed: {cause}")
        if self.keep is not None and self._empty >= PATIENCE:
            raise NoSolutionError(
                f"{stopped}, as none of the last {PATIENCE * self.manifest.shard_items:,} items passed the filter; "
                "loosen it, or give the command again to draw more"
            )

    def save(self) -> None:
        self.manifest.save(self.store)
        self._saved_at = time.monotonic()


@contextmanager
def writing(
    store: Store, wanted: Manifest, job: Job, keep: int | None = None, endless: bool = False
) -> Iterator[Folder]:
    """Start the run, or take it up where it stands. An `endless` one draws as many items as a run can hold."""
    with _locked(store):
        run = _continued(store, wanted, job) if holds_run(store) else wanted
        most = min(MAX_SHARDS * run.shard_items, 2**64 - run.first, checks.MAX_COUNT)
        asked = most if endless else wanted.count
        if asked < run.finished:
            raise InputError(f"{store} is a run of {run.finished:,} items, and cannot shrink to {asked:,}")
        require_room(run := replace(run, count=max(run.count, asked)))
        folder = Folder(store, run, keep)
        folder.save()
        try:
            with suppress(Enough):
                yield folder
        except BaseException:
            with suppress(OSError, InputError):
                store.sweep()
                folder.save()
            raise
        folder.manifest.finished = min(asked, folder.manifest.count)
        store.sweep()
        folder.save()


def require_room(run: Manifest) -> None:
    if run.shard_count > MAX_SHARDS:
        raise LimitError(f"a run of this job holds at most {MAX_SHARDS * run.shard_items:,} items; split it by `first`")


def rebuild(store: Store) -> None:
    """Write the manifest again, from what the folder holds."""
    with _store.explained(f"cannot read the run {store}"):
        if not holds_run(store):
            raise InputError(f"{store} is not a run: it has no {NAME} and no shards")
    with _locked(store):
        _survey.recover(store).save(store)


def holds_run(store: Store) -> bool:
    return NAME in (names := store.sizes()) or bool(shard_files(names))


@contextmanager
def _locked(store: Store) -> Iterator[None]:
    with _store.explained(f"cannot write the run {store}"):
        _require_run_or_empty(store)
        with store.locked():
            store.sweep()
            yield


def _require_run_or_empty(store: Store) -> None:
    if shard_files(names := store.sizes()):
        return
    if NAME in names:
        Manifest.load(store)
    elif any(not _store.is_lock(name) and not _store.is_staged(name) for name in names):
        raise InputError(f"{store} holds other files, and is not a run; name a new or empty folder")


def _continued(store: Store, wanted: Manifest, job: Job) -> Manifest:
    found = _survey.recover(store, wanted, job)
    theirs, ours = found.identity(), wanted.identity()
    for name in ours | theirs:
        if theirs.get(name) != ours.get(name):
            was, now = checks.shown(theirs.get(name)), checks.shown(ours.get(name))
            same = f", or give the version {was} if its rows are the same" if name == "function version" else ""
            raise InputError(f"{store} is a run with {name} {was}, not {now}; name another folder{same}")
    for name, budget in found.budgets().items():
        if isinstance(budget, int) and isinstance(lower := wanted.parameters[name], int) and lower < budget:
            raise InputError(f"{store} is a run with {name} {budget}, which may rise, and not fall to {lower}")
    if job.functions and not (job.record and job.record.declared):
        _require_same_rows(store, found, job)
    count = _survey.extent(store, found)
    return replace(wanted, count=count, shard_items=found.shard_items, shards=found.shards, finished=found.finished)


def _require_same_rows(store: Store, run: Manifest, job: Job) -> None:
    """A hash of a function does not tell when something that it calls or reads has changed."""
    if last := max((each for each in run.shards.values() if each.rows), key=lambda each: each.number, default=None):
        table = _shards.read(store, run, last)
        sample = table.take(list(range(0, len(table), -(-len(table) // ROWS_MADE_AGAIN))))
        spans = [range(index, index + 1) for index in _shards.indexes(sample).tolist()]
        if _rows.make(job, run.seed, spans, None).described() != _rows.Rows([sample]).described():
            same = f", or give the version {run.function.version!r} to go on regardless" if run.function else ""
            raise InputError(
                f"your function no longer gives the rows in {store}, though its own code is the same; "
                f"name another folder{same}"
            )
