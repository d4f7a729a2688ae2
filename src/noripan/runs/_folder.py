"""A run's folder while it is being written: its lock, its manifest, and the landing of shards.

A shard is listed in the manifest only after it is in place, and is struck off before it is replaced. So whenever the
process dies, every listed shard is whole, and whatever is not listed is simply made again.
"""

import fcntl
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from noripan._core import checks
from noripan._core.errors import InputError
from noripan.runs import _manifest
from noripan.runs._manifest import Manifest, Shard
from noripan.runs._shards import STAGED

LOCK = "_lock"
SECONDS_BETWEEN_SAVES = 1.0


class Folder:
    def __init__(self, path: Path, manifest: Manifest) -> None:
        self.path, self.manifest = path, manifest
        self._landing = threading.Lock()
        self._saved_at = time.monotonic()

    def missing(self) -> list[int]:
        return [number for number in range(self.manifest.shard_count) if number not in self.manifest.shards]

    def land(self, shard: Shard, staged: str) -> None:
        with self._landing:
            try:
                os.replace(self.path / staged, self.path / shard.name)
            except FileNotFoundError:
                raise InputError(f"a worker's shard is not in {self.path}: every worker must share that path") from None
            self.manifest.shards[shard.number] = shard
            if time.monotonic() - self._saved_at > SECONDS_BETWEEN_SAVES:
                self.save()

    def save(self) -> None:
        self._sync_names()
        self.manifest.save(self.path)
        self._sync_names()
        self._saved_at = time.monotonic()

    def _sync_names(self) -> None:
        descriptor = os.open(self.path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

    def sweep(self) -> None:
        for leftover in self.path.glob(STAGED):
            leftover.unlink(missing_ok=True)


@contextmanager
def writing(path: Path, wanted: Manifest) -> Iterator[Folder]:
    """Start the run, or take it up where it stands."""
    try:
        _require_run_or_empty(path)
        with open(path / LOCK, "ab") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)  # the system frees it when the process dies
            except BlockingIOError:
                raise InputError(f"another process is writing {path}") from None
            folder = Folder(path, _continued(path, wanted) if (path / _manifest.NAME).exists() else wanted)
            folder.sweep()
            folder.save()
            try:
                yield folder
            except BaseException:
                with suppress(OSError, InputError):
                    folder.sweep()
                    folder.save()
                raise
            folder.sweep()
            folder.save()
    except OSError as error:
        raise InputError(f"cannot write the run {path}: {error.strerror or error}") from error


def _require_run_or_empty(path: Path) -> None:
    if path.exists() and not path.is_dir():
        raise InputError(f"{path} is a file, and a run is a folder")
    path.mkdir(parents=True, exist_ok=True)
    if (path / _manifest.NAME).exists():
        Manifest.load(path)
    elif any(each.name != LOCK and not each.match(STAGED) for each in path.iterdir()):
        raise InputError(f"{path} holds other files, and is not a run; name a new or empty folder")


def _continued(path: Path, wanted: Manifest) -> Manifest:
    found = Manifest.load(path)
    theirs, ours = _identity(found), _identity(wanted)
    for name in ours | theirs:
        if theirs.get(name) != ours.get(name):
            was, now = checks.shown(theirs.get(name)), checks.shown(ours.get(name))
            raise InputError(f"{path} is a run with {name} {was}, not {now}; name another folder")
    if wanted.count < found.count:
        raise InputError(f"{path} is a run of {found.count:,} items, and cannot shrink to {wanted.count:,}")
    wanted.shard_items = found.shard_items
    for number, shard in found.shards.items():
        file = path / shard.name
        if shard.items == wanted.span(number)[1] and file.is_file() and file.stat().st_size == shard.size:
            wanted.shards[number] = shard
    return wanted


def _identity(manifest: Manifest) -> dict[str, object]:
    """All that decides the rows."""
    identity = {
        "job": manifest.job,
        "algorithm version": manifest.algorithm,
        "seed": manifest.seed,
        "first": manifest.first,
    }
    identity |= {name: value for name, value in manifest.parameters.items() if name not in manifest.inputs}
    return identity | {f"{name} of hash": digest for name, digest in manifest.inputs.items()}
