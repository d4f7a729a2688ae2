"""The file of a solved table, or of a solve in progress. kernels/yut/table_file.pyx describes it, and checks it."""

import io
import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, files
from noripan._core.errors import InputError
from noripan.yut import _rules
from noripan.yut._rules import Rules

FORMAT, VERSION = "noripan-yut-table", 1
HEADER_BYTES = _kernels.YUT_TABLE_HEADER_SIZE
BLOCKS_PER_SYNC = 64  # one sync of a whole large table would hold up Ctrl-C

Table = NDArray[np.uint8]  # (blocks, blocks, bytes of a tile)


@dataclass
class Status:
    """How far a solve has come."""

    rules: Rules
    stages_left: int
    sweeps: int = 0
    residual: float = 0.0  # of the stages that are done


def layout_of(rules: Rules) -> Any:
    layout = np.zeros(1, _kernels.yut_solver_layout_dtype)
    _kernels.yut_solver_measure(_rules.native(rules), layout, layout.nbytes)
    return layout[0]


def shape_of(rules: Rules) -> tuple[int, int, int]:
    layout = layout_of(rules)
    return int(layout["blocks"]), int(layout["blocks"]), int(layout["tile_size"])


def values_in(content: NDArray[np.uint8], rules: Rules) -> Table:
    """The part of a file's content that follows the header."""
    return content[HEADER_BYTES:].reshape(shape_of(rules))


def write(path: files.PathLike, status: Status, table: Table) -> None:
    checksum = batch.call(_kernels.yut_table_checksum, table.nbytes, _rules.native(status.rules), table)
    line = json.dumps({"format": FORMAT, "version": VERSION, **asdict(status), "checksum": checksum}).encode()
    with files.replacing(path) as file:
        file.write((b"%s\n%08x" % (line, zlib.crc32(line))).ljust(HEADER_BYTES - 1) + b"\n")
        for start in range(0, len(table), BLOCKS_PER_SYNC):
            file.write(table[start : start + BLOCKS_PER_SYNC].data)
            files.sync(file)


def _checked(content: NDArray[np.uint8], path: files.PathLike, wanted: Rules | None, **settings: Any) -> Status:
    """The status in a file's content, or with a `file_size`, in its header."""
    settings["rules"] = None if wanted is None else _rules.native(wanted)._bytes()
    options, rules = _kernels.yut_table_options(**settings), _kernels.yut_rules_options()
    info = np.empty(1, _kernels.yut_table_info_dtype)
    try:
        batch.call(
            _kernels.yut_table_check, content.nbytes * options.verify, options, content, rules, info, info.nbytes
        )
    except InputError as error:
        cause = str(error).removeprefix("the table")
        raise InputError(f"{path}{cause}" if cause != str(error) else cause) from None
    return Status(_rules.from_native(rules), *info[["stages_left", "sweeps", "residual"]].item())


@contextmanager
def _opened(
    path: files.PathLike, rules: Rules | None, *, unfinished: bool
) -> Iterator[tuple[io.BufferedReader, Status]]:
    """The file, once its header and length have passed, with its status."""
    files.require_path(path)
    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError(f"cannot read {path}: it is not a regular file")
    try:
        with open(path, "rb") as file:
            header, size = np.frombuffer(file.read(HEADER_BYTES), np.uint8), os.fstat(file.fileno()).st_size
            yield file, _checked(header, path, rules, verify=False, unfinished=unfinished, file_size=size)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error


def read_status(path: files.PathLike, rules: Rules | None) -> Status:
    with _opened(path, rules, unfinished=True) as (_, status):
        return status


def mapped(path: files.PathLike, rules: Rules | None, *, verify: bool = True) -> tuple[Status, Table]:
    """A finished table, read-only."""
    with _opened(path, rules, unfinished=False) as (file, _):
        content = np.asarray(np.memmap(file, np.uint8, "r"))
    status = _checked(content, path, rules, verify=verify)
    return status, values_in(content, status.rules)


def read_into(content: NDArray[np.uint8], path: files.PathLike, rules: Rules) -> Status:
    """Read a whole file. Copying from a map would count twice against the process's memory."""
    with _opened(path, rules, unfinished=True) as (file, _):
        file.seek(0)
        for part in (content[:HEADER_BYTES], *values_in(content, rules)):
            file.readinto(part.data)
    return _checked(content, path, rules, unfinished=True)


def stages_of(rules: Rules) -> list[tuple[int, int]]:
    """The two sides' finished pieces, in the order of solving. A finished piece never comes back."""
    return [(a, b) for a in reversed(range(rules.pieces)) for b in reversed(range(a, rules.pieces))]
