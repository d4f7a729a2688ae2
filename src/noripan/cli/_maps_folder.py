"""Write a file for each map or level of `noripan maps generate`."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from noripan._core.errors import InputError
from noripan.cli import _shared
from noripan.maps import tooling


def write(items: Iterable[tuple[int, Any]], folder: Path, suffix: str) -> None:
    """Each is named by its index. The folder changes only once all are made, and none is in the way of another file."""
    if os.path.exists(folder / "_manifest.json"):
        raise InputError(f"{folder} is a run; name another folder, or use `noripan runs export`")
    embed_image = suffix == ".tmx" and not os.path.exists(folder / tooling.TILESET_IMAGE)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            for index, item in items:
                path = Path(scratch, f"{index}{suffix}")
                tooling.stage(item, path, embed_image=embed_image)
                if (old := folder / path.name).exists() and old.read_bytes() != path.read_bytes():
                    raise InputError(f"{old} exists, and is not overwritten")
            for path in sorted(Path(scratch).iterdir()):
                if not (folder / path.name).exists():  # a tileset image that is there may have been painted
                    _shared.write_new_files(folder, {path.name: path.read_bytes()})
    except OSError as error:
        raise InputError(f"cannot write into {folder}: {error.strerror}") from error
