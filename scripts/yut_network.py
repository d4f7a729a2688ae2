"""The network of Yut Nori's expert bot in floats, for training. kernels/yut/network.pxd is its twin in integers.

A position is a short list of (row, amount) pairs. The amounts times their rows add up to the first layer, a second
layer follows, and the output is the base-2 logarithm of the odds of the side that is about to throw.
"""

import math
import textwrap
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros

Array = np.ndarray[Any, Any]
Function = TypeVar("Function", bound=Callable[..., Any])

# The rows of a side. Those of the side to throw come first, then the other's, and last the one that says "banked".
STACK, RIDERS, EXPOSED, WAITING, FINISHED, HEIGHT, ANY_EXPOSED, JOINABLE, SIDE_ROWS = (
    0,
    29,
    58,
    87,
    92,
    96,
    99,
    100,
    101,
)
BANKED = 2 * SIDE_ROWS
ROWS, FIRST, SECOND = BANKED + 1, 64, 32
WHOLE = 16  # the amount of one thing, and of a certain throw
MOST_INPUTS = 32  # the last pair of a position holds how many it has, and whether it is banked
SIXTEENTHS = (1, 3, 6, 4, 1, 1)  # of back-do to mo

# All the weights are one vector. Each part's start, and the integer that stands for 1 there.
AT_SECOND = ROWS * FIRST
AT_BIAS = AT_SECOND + FIRST * SECOND
AT_OUTPUT = AT_BIAS + SECOND
SIZE = AT_OUTPUT + 2 * SECOND
PARTS = [AT_SECOND, FIRST * SECOND, SECOND, 2 * SECOND]
SCALES = np.repeat(np.array([128, 256, 2048, 1024], np.float32), PARTS)
LIMITS = np.repeat(np.array([127, 1023, 32767, 32767], np.float32), PARTS) / SCALES


def fast(function: Function) -> Function:
    return cast(Function, njit(function, fastmath=True, error_model="numpy"))


@fast
def _reach(game: Array, side: int, kind: int) -> int:
    """A bit for each station that a throw can take the side to."""
    board, reach = game[0].board, np.int64(0)
    ways = np.int64(game[0].state.stations[side]) & np.int64(board.playable[kind])
    while ways:
        reach |= 1 << np.int64(board.target[kind, trailing_zeros(ways)])
        ways &= ways - 1
    return int(reach)


@fast
def _reaches(game: Array, side: int) -> tuple[int, ...]:
    back_do, do, gae = _reach(game, side, 0), _reach(game, side, 1), _reach(game, side, 2)
    return back_do, do, gae, _reach(game, side, 3), _reach(game, side, 4), _reach(game, side, 5)


@fast
def _add(inputs: Array, row: int, amount: int) -> None:
    count = inputs[-1, 0]
    inputs[count, 0], inputs[count, 1], inputs[-1, 0] = row, amount, count + (amount > 0)


@fast
def describe(game: Array, inputs: Array) -> None:
    """Write the inputs of a four-piece game of `jit.yut`, at the start of a turn."""
    state, banked = game[0].state, 1 - (game[0].board.rules.flags & 1)
    reach = _reaches(game, 0), _reaches(game, 1)
    inputs[-1, 0], inputs[-1, 1] = 0, banked
    _add(inputs, BANKED, banked * WHOLE // 2)
    for side in range(2):
        first = SIDE_ROWS * (side != state.side)
        _add(inputs, first + WAITING + state.waiting[side], 2 * WHOLE)
        _add(inputs, first + FINISHED + state.finished[side], 2 * WHOLE)
        any_exposed, joinable, stations = 0, 0, np.int64(state.stations[side]) & ~1
        while stations:
            station = trailing_zeros(stations)
            stations &= stations - 1
            height, exposed = int(state.stack[station]), 0
            for kind in range(6):
                exposed += SIXTEENTHS[kind] * (reach[1 - side][kind] >> station & 1)
                joinable += SIXTEENTHS[kind] * (reach[side][kind] >> station & 1)
            any_exposed += exposed
            _add(inputs, first + STACK + station - 1, WHOLE)
            _add(inputs, first + RIDERS + station - 1, WHOLE * (height - 1))
            _add(inputs, first + HEIGHT + height - 2, WHOLE * (height > 1))
            _add(inputs, first + EXPOSED + station - 1, exposed * height)
        _add(inputs, first + ANY_EXPOSED, any_exposed)
        _add(inputs, first + JOINABLE, joinable)


@fast
def forward(weights: Array, inputs: Array, first: Array, second: Array) -> float:
    """The winning chance. It leaves each layer's values in `first` and `second`."""
    for unit in range(FIRST):
        first[unit] = 0
    for index in range(inputs[-1, 0]):
        at, amount = np.uint64(inputs[index, 0]) * np.uint64(FIRST), np.float32(inputs[index, 1] / WHOLE)
        for unit in range(FIRST):
            first[unit] += amount * weights[at + np.uint64(unit)]
    for unit in range(FIRST):
        first[unit] = max(first[unit], np.float32(0))
    odds = np.float32(0)
    for upper in range(SECOND):
        total = weights[AT_BIAS + upper]
        for unit in range(FIRST):
            total += first[unit] * weights[AT_SECOND + upper * FIRST + unit]
        second[upper] = max(total, np.float32(0))
        odds += second[upper] * weights[AT_OUTPUT + SECOND * inputs[-1, 1] + upper]
    return 1 / (1 + math.exp(-math.log(2) * odds))


@fast
def add_gradient(weights: Array, positions: Array, chances: Array, gradient: Array) -> float:
    """Of the cross-entropy. Returns the sum of the errors."""
    first, second, back = np.empty(FIRST, np.float32), np.empty(SECOND, np.float32), np.empty(FIRST, np.float32)
    active, errors = np.empty(SECOND + 1, np.uint64), 0.0
    for position in range(len(positions)):
        inputs = positions[position]
        error = np.float32(forward(weights, inputs, first, second) - chances[position])
        errors += float(abs(error))
        output, count = np.uint64(AT_OUTPUT + SECOND * inputs[-1, 1]), 0
        for upper in range(SECOND):
            active[count] = upper
            count += second[upper] > 0
        for unit in range(FIRST):
            back[unit] = 0
        for index in range(count):
            live = active[index]
            share, at = error * weights[output + live], np.uint64(AT_SECOND) + live * np.uint64(FIRST)
            gradient[output + live] += error * second[live]
            gradient[np.uint64(AT_BIAS) + live] += share
            for unit in range(FIRST):
                back[unit] += share * weights[at + np.uint64(unit)]
            for unit in range(FIRST):
                gradient[at + np.uint64(unit)] += share * first[unit]
        for unit in range(FIRST):
            back[unit] *= np.float32(first[unit] > 0)
        for index in range(inputs[-1, 0]):
            at, amount = np.uint64(inputs[index, 0]) * np.uint64(FIRST), np.float32(inputs[index, 1] / WHOLE)
            for unit in range(FIRST):
                gradient[at + np.uint64(unit)] += amount * back[unit]
    return errors


def random_weights(rng: np.random.Generator) -> Array:
    weights = rng.standard_normal(SIZE, np.float32) * np.repeat(np.array([0.1, 0.12, 0, 0.15], np.float32), PARTS)
    weights[AT_OUTPUT + SECOND :] = weights[AT_OUTPUT : AT_OUTPUT + SECOND]
    return weights


def as_header(weights: Array) -> str:
    first, second, bias, output = np.split(np.rint(weights * SCALES).astype(int), np.cumsum(PARTS)[:-1])

    def array(kind: str, name: str, values: Array) -> str:
        numbers = textwrap.fill(", ".join(map(str, values)), 120, initial_indent="  ", subsequent_indent="  ")
        return f"static const {kind} {name}[{len(values)}] = {{\n{numbers}\n}};\n"

    return "\n".join(
        [
            "/* The weights of network.pxd. Written by scripts/yut_train.py: do not edit. */\n#include <stdint.h>\n",
            array("int8_t", "YUT_ROWS", first),
            array("int16_t", "YUT_SECOND", second),
            array("int16_t", "YUT_BIASES", bias),
            array("int16_t", "YUT_OUTPUTS", output),
        ]
    )
