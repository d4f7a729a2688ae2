"""Where a run's files are kept. A file is staged under a temporary name, and then lands whole under its own."""

import errno
import os
import re
import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path

from noripan._core import files, text
from noripan._core.errors import InputError

LOCK = "_lock"  # on object storage, the start of each name that belongs to a claim
STAGED = ".noripan-*.partial"  # also the temporary files of `files.replacing`
DISK_FAULTS = errno.ENOSPC, errno.EDQUOT, errno.EIO


class Store(ABC):
    """A folder. As a string it is fit for a message. A failure is an OSError, unless a method says otherwise."""

    place: Path | str
    seconds_between_saves = 1.0  # of the manifest
    waits = False  # whether a write leaves its thread idle for long

    @abstractmethod
    def sizes(self) -> dict[str, int]:
        """What it holds, by name. Nothing if there is no such folder."""

    @abstractmethod
    def name_of(self, name: str) -> str:
        """One of its files, for a message."""

    @abstractmethod
    def read(self, name: str, max_bytes: int = text.MAX_BYTES) -> bytes:
        """An InputError if it is not there."""

    @abstractmethod
    def create(self, name: str, data: bytes | bytearray) -> None: ...

    @abstractmethod
    def land(self, staged: str, name: str) -> None: ...

    @abstractmethod
    def remove(self, name: str) -> None:
        """It need not be there."""

    @abstractmethod
    def locked(self) -> AbstractContextManager[None]:
        """Make the folder, and be its one writer. An InputError if it has another."""

    def absolute(self) -> "Store":
        return self

    def stage(self, data: bytes | bytearray) -> str:
        self.create(name := STAGED.replace("*", secrets.token_hex(8)), data)
        return name

    def replace(self, name: str, data: bytes) -> None:
        self.land(self.stage(data), name)

    def sweep(self) -> None:
        for name in filter(is_staged, self.sizes()):
            with suppress(PermissionError):  # on Windows, a stopped run's worker may have it open still
                self.remove(name)


class Disk(Store):
    place: Path

    def __init__(self, path: files.PathLike) -> None:
        files.require_path(path)
        self.place = Path(path)

    def __str__(self) -> str:
        return str(self.place)

    def absolute(self) -> "Disk":
        return Disk(self.place.absolute())

    def name_of(self, name: str) -> str:
        return str(self.place / name)

    def sizes(self) -> dict[str, int]:
        sizes = {}
        with suppress(FileNotFoundError, NotADirectoryError):
            for name in os.listdir(self.place):
                with suppress(FileNotFoundError):  # it has just landed under another name
                    sizes[name] = os.stat(self.place / name).st_size
        return sizes

    def read(self, name: str, max_bytes: int = text.MAX_BYTES) -> bytes:
        return text.read_bytes(self.place / name, max_bytes)

    def create(self, name: str, data: bytes | bytearray) -> None:
        with open(self.place / name, "xb") as file:
            file.write(data)
            files.sync(file)

    def land(self, staged: str, name: str) -> None:
        files.rename(self.place / staged, self.place / name)

    def remove(self, name: str) -> None:
        (self.place / name).unlink(missing_ok=True)

    def replace(self, name: str, data: bytes) -> None:
        self._sync_names()
        files.updating(self.place / name)
        with files.replacing(self.place / name) as file:
            file.write(data)
        self._sync_names()

    def _sync_names(self) -> None:
        """Windows, CIFS and FUSE refuse to open or to sync a folder, each with an error of its own."""
        try:
            descriptor = os.open(self.place, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
        except OSError as error:
            if error.errno in DISK_FAULTS:
                raise

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system frees the lock when the process dies. It is `flock` where there is one, as in every release."""
        from filelock import lock_descriptor

        if self.place.exists() and not self.place.is_dir():
            raise InputError(f"{self} is a file, and a run is a folder")
        self.place.mkdir(parents=True, exist_ok=True)
        with open(self.place / LOCK, "ab") as lock:
            if not lock_descriptor(lock.fileno(), blocking=False):
                raise InputError(f"another process is writing {self}")
            yield


def is_staged(name: str) -> bool:
    return fnmatchcase(name, STAGED)


def is_lock(name: str) -> bool:
    return bool(re.fullmatch(rf"{LOCK}(-[0-9a-f]+(\.beat)?)?", name))


@contextmanager
def explained(start: str) -> Iterator[None]:
    """Turn a failure of the storage into a sentence that starts so."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{start}: {error.strerror or error}") from error
