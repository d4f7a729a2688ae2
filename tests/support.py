"""Helpers that the tests share."""

import ctypes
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

from noripan._core import _kernels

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


class Heap:
    """An allocator for a kernel's context that counts, and fails on one chosen call."""

    def __init__(self, failing=None):
        self.blocks, self.calls, self.peak, self.failing = {}, 0, 0, failing
        self._allocate = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint64)(self.allocate)
        self._release = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)(self.release)
        self.context = np.zeros(1, _kernels.context_dtype)
        self.context["allocate"] = ctypes.cast(self._allocate, ctypes.c_void_p).value
        self.context["release"] = ctypes.cast(self._release, ctypes.c_void_p).value

    def allocate(self, _, size):
        self.calls += 1
        if self.calls == self.failing:
            return None
        block = np.full(size, 0xA5, np.uint8)
        self.blocks[block.ctypes.data] = block
        self.peak = max(self.peak, sum(map(len, self.blocks.values())))
        return block.ctypes.data

    def release(self, _, address):
        del self.blocks[address]


def python(*arguments, env=None, **options):
    command = [sys.executable, *map(str, arguments)]
    text = {"encoding": "utf-8", "errors": "replace"}
    return subprocess.run(command, env=os.environ | (env or {}), capture_output=True, **text, **options)


def noripan(*arguments, **options):
    return python("-m", "noripan", *arguments, **options)


def resealed(data):
    """Stored bytes with the right length and checksum again, as docs/formats.md defines them."""
    body = bytearray(data[:-8])
    body[12:16] = len(data).to_bytes(4, "little")
    total = 0
    for at in range(0, len(body) + 1, 8):
        word = (total ^ int.from_bytes(body[at : at + 8], "little")) + 0x9E3779B97F4A7C15 & 2**64 - 1
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
        total = word ^ word >> 31
    return bytes(body) + total.to_bytes(8, "little")
