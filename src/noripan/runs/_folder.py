"""A run's folder while it is being written: its lock, its manifest, and the landing of shards.

Shards land in order, each by one rename, and a shard is only ever replaced by one that begins with the same rows. So
whenever the process dies, the folder holds the run's first rows, each once. The manifest follows the shards, and what
it has missed is read from their labels.
"""

import errno
import os
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from noripan._core import checks, files
from noripan._core.errors import InputError
from noripan.runs import _manifest, _survey
from noripan.runs._job import Job
from noripan.runs._manifest import Manifest, Shard
from noripan.runs._shards import STAGED

LOCK = "_lock"
SECONDS_BETWEEN_SAVES = 1.0
DISK_FAULTS = errno.ENOSPC, errno.EDQUOT, errno.EIO


class Folder:
    def __init__(self, path: Path, manifest: Manifest) -> None:
        self.path, self.manifest = path, manifest
        self._landing = threading.Lock()
        self._saved_at = time.monotonic()
        whole = manifest.whole()
        self._due = deque(number for number in range(manifest.shard_count) if number not in whole)
        self._early: dict[int, tuple[Shard, str]] = {}

    def missing(self) -> list[int]:
        return list(self._due)

    def land(self, shard: Shard, staged: str) -> None:
        """Put a shard in place, as soon as all before it are."""
        with self._landing:
            self._early[shard.number] = shard, staged
            while self._due and self._due[0] in self._early:
                shard, staged = self._early.pop(self._due[0])
                try:
                    files.rename(self.path / staged, self.path / shard.name)
                except FileNotFoundError:
                    raise InputError(f"a worker's shard is not in {self.path}: all must share that path") from None
                self.manifest.shards[self._due.popleft()] = shard
            if time.monotonic() - self._saved_at > SECONDS_BETWEEN_SAVES:
                self.save()

    def save(self) -> None:
        self._sync_names()
        self.manifest.save(self.path)
        self._sync_names()
        self._saved_at = time.monotonic()

    def _sync_names(self) -> None:
        """Windows, CIFS and FUSE refuse to open or to sync a folder, each with an error of its own."""
        try:
            descriptor = os.open(self.path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
        except OSError as error:
            if error.errno in DISK_FAULTS:
                raise

    def sweep(self) -> None:
        for leftover in self.path.glob(STAGED):
            with suppress(PermissionError):  # on Windows, a stopped run's worker may have it open still
                leftover.unlink(missing_ok=True)


@contextmanager
def writing(path: Path, wanted: Manifest, job: Job) -> Iterator[Folder]:
    """Start the run, or take it up where it stands."""
    asked = wanted.count
    with _locked(path):
        folder = Folder(path, _continued(path, wanted, job) if holds_run(path) else wanted)
        folder.sweep()
        folder.save()
        try:
            yield folder
        except BaseException:
            with suppress(OSError, InputError):
                folder.sweep()
                folder.save()
            raise
        folder.manifest.finished = asked
        folder.sweep()
        folder.save()


def rebuild(path: Path) -> None:
    """Write the manifest again, from what the folder holds."""
    if not holds_run(path):
        raise InputError(f"{path} is not a run: it has no {_manifest.NAME} and no shards")
    with _locked(path):
        Folder(path, _survey.recover(path)).save()


def holds_run(path: Path) -> bool:
    return os.path.exists(path / _manifest.NAME) or bool(_survey.shard_files(path))


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The system frees the lock when the process dies. It is `flock` where there is one, as in every release."""
    from filelock import lock_descriptor

    try:
        _require_run_or_empty(path)
        with open(path / LOCK, "ab") as lock:
            if not lock_descriptor(lock.fileno(), blocking=False):
                raise InputError(f"another process is writing {path}")
            yield
    except OSError as error:
        raise InputError(f"cannot write the run {path}: {error.strerror or error}") from error


def _require_run_or_empty(path: Path) -> None:
    if path.exists() and not path.is_dir():
        raise InputError(f"{path} is a file, and a run is a folder")
    path.mkdir(parents=True, exist_ok=True)
    if _survey.shard_files(path):
        return
    if (path / _manifest.NAME).exists():
        Manifest.load(path)
    elif any(each.name != LOCK and not each.match(STAGED) for each in path.iterdir()):
        raise InputError(f"{path} holds other files, and is not a run; name a new or empty folder")


def _continued(path: Path, wanted: Manifest, job: Job) -> Manifest:
    found = _survey.recover(path, wanted, job)
    theirs, ours = found.identity(), wanted.identity()
    for name in ours | theirs:
        if theirs.get(name) != ours.get(name):
            was, now = checks.shown(theirs.get(name)), checks.shown(ours.get(name))
            raise InputError(f"{path} is a run with {name} {was}, not {now}; name another folder")
    if wanted.count < found.finished:
        raise InputError(f"{path} is a run of {found.finished:,} items, and cannot shrink to {wanted.count:,}")
    count = max(wanted.count, _survey.extent(path, found))
    return replace(wanted, count=count, shard_items=found.shard_items, shards=found.shards, finished=found.finished)
