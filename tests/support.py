"""Helpers that the tests share."""

import json
import lzma
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage

ROOT = Path(__file__).parents[1]

DATA = Path(os.environ.get("NORIPAN_DATA", ROOT.parent / "shared" / "data"))


def public_data(name):
    if not (DATA / name).exists():
        pytest.skip(f"{name} is not under NORIPAN_DATA")
    return DATA / name


@cache
def golden(name):
    with lzma.open(ROOT / "tests" / "golden" / f"{name}.jsonl.xz", "rt") as file:
        return [json.loads(line) for line in file]


def digits(rows):
    return np.array([[int(digit) for digit in row] for row in rows], np.uint8)


def drawn(rows):
    return np.array([[cell == "#" for cell in row] for row in rows])


def scipy_label(mask, connectivity=4):
    return ndimage.label(mask, np.ones((3, 3)) if connectivity == 8 else None)


def layouts_of(array):
    """The same values in each way that NumPy can hold them."""
    read_only = array.copy()
    read_only.flags.writeable = False
    unaligned = np.zeros(array.size * 4 + 1, np.uint8)[1:].view(np.int32).reshape(array.shape)
    unaligned[...] = array
    yield from (array.tolist(), np.asfortranarray(array), read_only, unaligned)
    yield array.repeat(2, axis=-1)[..., ::2]
    yield array[..., ::-1, :].copy()[..., ::-1, :]
    yield from (array.astype(dtype) for dtype in ("i1", "i2", ">i2", ">i4", "i8", ">i8"))


def python(*arguments, env=None, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | (env or {}), capture_output=True, text=True, **options)


def noripan(*arguments, **options):
    return python("-m", "noripan", *arguments, **options)
