"""Write a file whole or not at all, and never over one that is read-only or is an input of the running command."""

import errno
import os
import re
import secrets
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

from noripan._core import checks
from noripan._core.errors import InputError

PathLike = str | os.PathLike[str]

STANDARD_INPUT = 0
NO_SYNC = (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS, errno.EPERM, errno.EACCES)  # from file systems without fsync
IN_USE = (5, 32, 1224)  # Windows' errors for a file that is open or mapped
SECONDS_FOR_READERS = 2.0
DEVICES = "\\\\.\\"  # where Windows finds "NUL" or "con.txt", and a pipe that is named in full
URL = re.compile(r"[A-Za-z][A-Za-z0-9+._-]+(::[A-Za-z0-9+._-]+)*://")
URL_AS_PATH = re.compile(r"[A-Za-z][A-Za-z0-9+._-]+(::[A-Za-z0-9+._-]+)*:(?=[/\\])")  # a `Path` drops a slash


class OutputReadError(Exception):
    """The command opened one of its outputs to read it. No reader takes this for a fault of the file's content."""


def require_path(path: object) -> None:
    """Refuse what the system does not take as the name of a file."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"a path must be a string or a Path, not {checks.shown(path)}")
    try:
        usable = b"\0" not in os.fsencode(path)
    except UnicodeEncodeError:
        usable = False
    if not usable:
        raise InputError(f"{checks.shown(os.fspath(path))} cannot be the name of a file")
    if (scheme := URL_AS_PATH.match(name := os.fsdecode(path))) and (URL.match(name) or not os.path.isdir(scheme[0])):
        raise InputError(f"{scheme[0]}//... is a URL, which only the folder of a run may be, and only as a string")
    if sys.platform == "win32" and os.path.abspath(path).startswith(DEVICES) and not str(path).startswith(DEVICES):
        raise InputError(f"{path} cannot be the name of a file: Windows keeps that name for a device")


def _identity(path: PathLike | int) -> object:
    """What every spelling of one regular file has in common. None for anything else."""
    with suppress(OSError, ValueError):
        if stat.S_ISREG((info := os.stat(path)).st_mode):
            if info.st_ino or isinstance(path, int):
                return info.st_dev, info.st_ino
            return os.path.realpath(path)  # some network mounts do not number their files
    return None


class FileSet:
    """Files that exist, each under any of its names."""

    def __init__(self) -> None:
        self._names: dict[object, PathLike | int] = {}

    def add(self, path: PathLike | int) -> None:
        if (identity := _identity(path)) is not None:
            self._names[identity] = path

    def name_of(self, path: PathLike | int) -> PathLike | int | None:
        """The name that it was added under. That is checked again, as a deleted file's number goes to a new one."""
        name = self._names.get(identity := _identity(path))
        return name if name is not None and _identity(name) == identity else None


@dataclass
class _Command:
    inputs: FileSet = field(default_factory=FileSet)
    outputs: FileSet = field(default_factory=FileSet)
    updated: set[PathLike] = field(default_factory=set)


_command: _Command | None = None


@contextmanager
def protecting_inputs() -> Iterator[None]:
    """Within the block, `replacing` refuses standard input and each file that Python has opened to read.

    This is for the command line. In a program, a file that the caller names is replaced.
    """
    global _command
    _listen()
    _command = _Command()
    _command.inputs.add(STANDARD_INPUT)
    try:
        yield
    finally:
        _command = None


@cache
def _listen() -> None:
    """An audit hook hears of every file that is opened, by our readers and by libraries alike."""
    sys.addaudithook(_note_input)


def _note_input(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "open" or (command := _command) is None:
        return
    path, _, flags = arguments
    if not isinstance(path, int) and not flags & (os.O_WRONLY | os.O_CREAT):
        command.inputs.add(path)
        if (output := command.outputs.name_of(path)) is not None and not is_updated(path):
            raise OutputReadError(_is_input(output))


def _is_input(path: object) -> str:
    return f"cannot write {path}: it is itself an input of this command, and would be lost; name another file"


def updating(path: PathLike) -> None:
    """Declare that the running command rightly reads and rewrites this file. Outside a command it does nothing."""
    if _command is not None:
        _command.updated.add(path)


def is_updated(path: PathLike) -> bool:
    identity = _identity(path)
    return _command is not None and identity is not None and identity in map(_identity, tuple(_command.updated))


def will_write(path: PathLike) -> None:
    """Declare an output of the running command, so that it is refused now or when it is read, before the work."""
    if _command is not None and os.path.isfile(path) and not is_updated(path):
        require_replaceable(path)
        _command.outputs.add(path)


def require_replaceable(path: PathLike) -> int | None:
    """The permissions of the file at `path`, or None if there is none."""
    require_path(path)
    try:
        mode = os.stat(target := os.path.realpath(path)).st_mode
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    if not stat.S_ISREG(mode):
        raise InputError(f"cannot write {path}: it is not a regular file")
    if _command is not None and _command.inputs.name_of(target) is not None and not is_updated(target):
        raise InputError(_is_input(path))
    if not mode & 0o222 or not os.access(target, os.W_OK):  # root has access to any file
        raise InputError(f"cannot write {path}: it is read-only")
    return stat.S_IMODE(mode)


def make_folder(path: PathLike) -> None:
    require_path(path)
    try:
        os.makedirs(path, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot write into {path}: {error.strerror}") from error


def sync(file: BinaryIO) -> None:
    """Put what was written on the disk, where the file system can."""
    file.flush()
    try:
        os.fsync(file.fileno())
    except OSError as error:
        if error.errno not in NO_SYNC:
            raise


def rename(source: Path, target: Path) -> None:
    """Windows replaces no file that is open, so wait a little for a reader or a virus scanner to close it."""
    deadline = time.monotonic() + SECONDS_FOR_READERS
    while True:
        try:
            return os.replace(source, target)
        except OSError as error:
            if getattr(error, "winerror", None) not in IN_USE:
                raise
            if time.monotonic() > deadline:
                raise PermissionError(errno.EACCES, f"a program has {target.name} open, or it is protected") from error
        time.sleep(0.01)


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """Open a temporary file that takes the place of `path` when the block ends without an error."""
    mode = require_replaceable(path)
    target = Path(os.path.realpath(path))
    partial = target.parent / f".noripan-{secrets.token_hex(6)}.partial"
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode or 0o666)) as file:
            yield file
            sync(file)
        if mode is not None:
            with suppress(OSError):  # FAT disks and some network mounts refuse
                partial.chmod(mode)
        rename(partial, target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            partial.unlink()
