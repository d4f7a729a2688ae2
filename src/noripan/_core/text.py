"""Read text files as people save them."""

import codecs
import os
import stat
import unicodedata
from itertools import islice

from noripan._core import files, memory
from noripan._core.errors import InputError, LimitError
from noripan._core.files import PathLike

MAX_BYTES = 1 << 30
PIPE_CHUNK = 1 << 20

# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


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


def read_text(path: PathLike, max_bytes: int = MAX_BYTES) -> str:
    return decode(read_bytes(path, max_bytes), str(path))


@memory.guarded
def decode(data: bytes, name: str) -> str:
    """The text in NFC with "\\n" line ends, from UTF-8, UTF-16, UTF-32, CP949 or Windows-1252."""
    for encoding in _candidates(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text and (encoding != "cp949" or _reads_as_korean(text)):
            return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
    raise InputError(f"{name} is damaged or is not text; save it as UTF-8")


def _candidates(data: bytes) -> list[str]:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return [encoding]
    if b"\0" in data:
        even, odd = data[0::2].count(0), data[1::2].count(0)
        return ["utf-16-le" if odd > even else "utf-16-be"] if 20 * max(even, odd) >= len(data) else []
    kept = data.decode("utf-8", "ignore")
    if len(kept.encode()) - len(kept) > 2 * (len(data) - len(kept.encode())):
        return ["utf-8"]  # mostly sound UTF-8: any other reading would garble it
    return ["utf-8", "cp949", "cp1252"] if _is_sparse(data) else ["utf-8", "cp949"]


def _is_sparse(data: bytes) -> bool:
    """Western text has accents here and there. A text of mostly high bytes is in some other code page."""
    return 2 * len(data.decode("ascii", "ignore")) > len(data)


def _reads_as_korean(text: str) -> bool:
    """An accent before a Latin letter also decodes as CP949, but to a syllable outside the everyday KS X 1001 set."""
    syllables = [letter for letter in set(text) if "가" <= letter <= "힣"]
    return 2 * sum(min(letter.encode("cp949")) >= 0xA1 for letter in syllables) >= len(syllables)
