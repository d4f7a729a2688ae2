"""The file of a solved table, or of a solve in progress.

It is a 4,096-byte header and then the kernels' table. The header is two lines, padded with spaces: a JSON object, and
that line's CRC-32 in hex. The table's checksum is the CRC-32 of the wrapped 64-bit sums of its blocks.
"""

import io
import json
import math
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks, documents, files
from noripan._core.errors import InputError
from noripan.yut import _rules
from noripan.yut._rules import Rules

FORMAT, VERSION = "noripan-yut-table", 1
HEADER_BYTES = 4096
BLOCKS_A_SYNC = 64  # one sync of a whole large table would hold up Ctrl-C

Table = NDArray[np.uint8]  # (blocks, blocks, bytes of a tile)


@dataclass
class Status:
    """How far a solve has come."""

    rules: Rules
    stages_left: int
    sweeps: int = 0
    residual: float = 0.0  # of the stages that are done


def layout_of(rules: Rules) -> Any:
    if rules.sides != 2:
        raise InputError(f"only games of two players or two teams can be solved, not of {rules.sides}")
    if rules.back_do_retraces:
        raise InputError("back_do_retraces cannot be solved: it needs each piece's history")
    layout = np.zeros(1, _kernels.yut_layout_dtype)
    batch.checked(_kernels.yut_measure(_rules.native(rules), layout))
    return layout[0]


def shape_of(rules: Rules) -> tuple[int, int, int]:
    layout = layout_of(rules)
    return int(layout["blocks"]), int(layout["blocks"]), int(layout["tile_bytes"])


def require_same_game(solved: Rules, wanted: Rules, name: object) -> None:
    """Two teams play the game of two players."""
    ours, theirs = (asdict(rules) | {"players": rules.sides, "teams": None} for rules in (solved, wanted))
    if differences := [f"{rule}={ours[rule]!r}, not {theirs[rule]!r}" for rule in ours if ours[rule] != theirs[rule]]:
        raise InputError(f"{name} belongs to other rules: it has {'; '.join(differences)}")


def _checksum(table: Table) -> int:
    return zlib.crc32(np.array([block.reshape(-1).view("<u8").sum() for block in table], "<u8").tobytes())


def write(path: files.PathLike, status: Status, table: Table) -> None:
    line = json.dumps({"format": FORMAT, "version": VERSION, **asdict(status), "checksum": _checksum(table)}).encode()
    with files.replacing(path) as file:
        file.write((b"%s\n%08x" % (line, zlib.crc32(line))).ljust(HEADER_BYTES - 1) + b"\n")
        for start in range(0, len(table), BLOCKS_A_SYNC):
            file.write(table[start : start + BLOCKS_A_SYNC].data)
            file.flush()
            os.fsync(file.fileno())


@contextmanager
def _opened(path: files.PathLike, rules: Rules | None) -> Iterator[tuple[io.BufferedReader, Status, int]]:
    """The file, at the start of its table, with its status and checksum."""
    files.require_path(path)
    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError(f"cannot read {path}: it is not a regular file")
    try:
        with open(path, "rb") as file:
            status, checksum = _parse_header(file.read(HEADER_BYTES), path)
            if rules is not None:
                require_same_game(status.rules, rules, path)
            size, wanted = os.fstat(file.fileno()).st_size, HEADER_BYTES + math.prod(shape_of(status.rules))
            if size != wanted:
                raise InputError(f"{path} is damaged: it has {size:,} bytes, and should have {wanted:,}")
            yield file, status, checksum
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error


def _verify(table: Table, checksum: int, path: files.PathLike) -> None:
    if _checksum(table) != checksum:
        raise InputError(f"{path} is damaged: its values fail their checksum; delete it and solve again")


def read_status(path: files.PathLike, rules: Rules | None) -> Status:
    with _opened(path, rules) as (_, status, _):
        return status


def mapped(path: files.PathLike, rules: Rules | None, *, verify: bool = True) -> tuple[Status, Table]:
    """A finished table, read-only."""
    with _opened(path, rules) as (file, status, checksum):
        if status.stages_left:
            raise InputError(f"{path} is the checkpoint of an unfinished solve; run that solve again to finish it")
        table = np.asarray(np.memmap(file, np.uint8, "r", HEADER_BYTES, shape_of(status.rules)))
    if verify:
        _verify(table, checksum, path)
    return status, table


def read_into(table: Table, path: files.PathLike, rules: Rules) -> Status:
    """Copying from a map would count twice against the process's memory."""
    with _opened(path, rules) as (file, status, checksum):
        for block in table:
            file.readinto(block.data)
    _verify(table, checksum, path)
    return status


def _parse_header(header: bytes, path: files.PathLike) -> tuple[Status, int]:
    line, _, rest = header.partition(b"\n")
    if FORMAT.encode() not in line:
        raise InputError(f"{path} is not a Yut table; `noripan yut solve --out` writes one")
    damaged = InputError(f"{path} is damaged: its header cannot be read; delete it and solve again")
    if rest.strip() != b"%08x" % zlib.crc32(line):
        raise damaged
    try:
        found = dict(json.loads(line))
        documents.require_format(found, path, FORMAT, VERSION)
        rules = _rules.from_settings(found["rules"])
        stages_left = checks.integer(f"{path}: stages_left", found["stages_left"], 0, len(stages_of(rules)))
        return Status(rules, stages_left, int(found["sweeps"]), float(found["residual"])), found["checksum"]
    except InputError:
        raise
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
        raise damaged from None


def stages_of(rules: Rules) -> list[tuple[int, int]]:
    """The two sides' finished pieces, in the order of solving. A finished piece never comes back."""
    return [(a, b) for a in reversed(range(rules.pieces)) for b in reversed(range(a, rules.pieces))]
