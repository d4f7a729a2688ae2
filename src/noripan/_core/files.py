"""Write a file whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from noripan._core import checks
from noripan._core.errors import InputError

PathLike = str | os.PathLike[str]


def require_path(path: object) -> None:
    """Refuse what no system takes as the name of a file."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"a path must be a string or a Path, not {checks.shown(path)}")
    try:
        usable = b"\0" not in os.fsencode(path)
    except UnicodeEncodeError:
        usable = False
    if not usable:
        raise InputError(f"{checks.shown(os.fspath(path))} cannot be the name of a file")


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """Open a temporary file that takes the place of `path` when the block ends without an error."""
    require_path(path)
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise InputError(f"cannot write {path}: it is not a regular file")
    partial = target.with_name(f".noripan-{secrets.token_hex(6)}.partial")
    try:
        file = partial.open("xb")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            partial.chmod(target.stat().st_mode)
        partial.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        partial.unlink(missing_ok=True)
