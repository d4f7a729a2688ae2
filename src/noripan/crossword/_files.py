"""Choose a puzzle's file format by its suffix."""

from collections.abc import Callable, Collection
from pathlib import Path

from noripan._core import files, memory
from noripan._core.errors import InputError
from noripan.crossword import _contents, _html, _ipuz, _json, _puz, _xd
from noripan.crossword._contents import Contents

READERS: dict[str, Callable[[files.PathLike, str | None], Contents]] = {
    ".json": _json.read,
    ".ipuz": _ipuz.read,
    ".xd": _xd.read,
    ".puz": _puz.read,
}
WRITERS: dict[str, Callable[[Contents, files.PathLike], None]] = {
    ".json": _json.write,
    ".ipuz": _ipuz.write,
    ".xd": _xd.write,
    ".puz": _puz.write,
    ".html": _html.write,
}


def suffix(path: files.PathLike, known: Collection[str], verb: str) -> str:
    files.require_path(path)
    if (found := Path(path).suffix.lower()) not in known:
        raise InputError(f"cannot {verb} {path}: its name must end in {', '.join(known)}")
    return found


@memory.guarded
def load(path: files.PathLike, encoding: str | None = None) -> Contents:
    read = READERS[suffix(path, READERS, "read")]
    try:
        return read(path, encoding)
    except InputError as error:
        raise error if str(path) in str(error) else type(error)(f"{path}: {error}") from None


def save(puzzle: Contents, path: files.PathLike) -> None:
    _contents.check_links(puzzle)
    WRITERS[suffix(path, WRITERS, "write")](puzzle, path)
