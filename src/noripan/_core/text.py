"""Read text files as people save them."""

import logging
import os
import stat
import unicodedata
from itertools import islice

from noripan._core import files, memory
from noripan._core.errors import InputError, LimitError
from noripan._core.files import PathLike
from noripan._core.values import shown

MAX_BYTES = 1 << 30
PIPE_CHUNK = 1 << 20

# What a file may be taken for. With no such limit, short texts are often taken for rare code pages.
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
LEGACY = ("cp949", "cp1252")

log = logging.getLogger("noripan")


@memory.guarded
def read_bytes(path: PathLike, max_bytes: int = MAX_BYTES) -> bytes:
    files.require_path(path)
    try:
        with open(path, "rb") as file:
            info = os.fstat(file.fileno())
            if stat.S_ISREG(info.st_mode):
                data = file.read(info.st_size + 1) if info.st_size <= max_bytes else None
            else:
                data = b"".join(islice(iter(lambda: file.read(PIPE_CHUNK), b""), max_bytes // PIPE_CHUNK + 1))
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from error
    if data is None or len(data) > max_bytes:
        raise LimitError(f"{path} is larger than the limit of {max_bytes / 2**20:,.0f} MiB")
    return data


def read_text(path: PathLike, max_bytes: int = MAX_BYTES, *, encoding: str | None = None) -> str:
    return decode(read_bytes(path, max_bytes), str(path), encoding)


@memory.guarded
def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text in NFC with "\\n" line ends. A file that is taken for a legacy encoding is logged."""
    if encoding is None:
        import chardet

        found = chardet.detect(data, max_bytes=len(data) + 1, compat_names=False, include_encodings=UNICODE + LEGACY)
        if (encoding := found["encoding"] or "utf-8") in LEGACY:
            log.info("read %s as %s; if that is wrong, give --encoding", name, encoding)
    try:
        text = data.decode(encoding)
    except (LookupError, TypeError):
        raise InputError(f"encoding must name a text encoding, such as 'cp1251', not {shown(encoding)}") from None
    except ValueError:
        text = "\0"
    if "\0" in text:
        raise InputError(f"{name} is damaged or is not text in {encoding}; save it as UTF-8, or give its encoding")
    return unicodedata.normalize("NFC", _one_line_end(text.removeprefix("\ufeff")))


def _one_line_end(text: str) -> str:
    """Python's csv module on Windows, unless told `newline=""`, ends each line with two returns."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
