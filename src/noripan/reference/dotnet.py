"""The seeded `System.Random` of .NET and Unity. A state is 56 table entries and two positions."""

import numpy as np
from numpy.typing import NDArray

State = NDArray[np.int64]

_MAX = 2**31 - 1
_NEAR, _FAR = 56, 57


def _int32(value: int) -> int:
    return (value + 2**31) % 2**32 - 2**31


def _lift(value: int) -> int:
    return value + _MAX if value < 0 else value


def seeded(seed: int) -> State:
    state = np.zeros(58, np.int64)
    previous, current = 161803398 - min(abs(seed), _MAX), 1
    state[55] = previous
    for i in range(1, 55):
        state[21 * i % 55] = current
        previous, current = current, _lift(_int32(previous - current))
    for _ in range(4):
        for i in range(1, 56):
            state[i] = _lift(_int32(state[i] - state[1 + (i + 30) % 55]))
    state[_FAR] = 21
    return state


def next_sample(state: State) -> int:
    """`Next()`."""
    near = state[_NEAR] = state[_NEAR] % 55 + 1
    far = state[_FAR] = state[_FAR] % 55 + 1
    sample = _int32(state[near] - state[far])
    state[near] = _lift(sample - 1 if sample == _MAX else sample)
    return int(state[near])


def next_between(state: State, low: int, high: int) -> int:
    """`Next(low, high)`."""
    sample = next_sample(state)
    if high - low <= _MAX:
        return low + int(sample * (1.0 / _MAX) * (high - low))
    if next_sample(state) % 2 == 0:
        sample = -sample
    return low + int((sample + (_MAX - 1.0)) / (2.0 * _MAX - 1) * (high - low))


def shuffled(count: int, seed: int) -> NDArray[np.int64]:
    """0 to count - 1 in the order of the map post's shuffle."""
    state = seeded(seed)
    order = np.arange(count)
    for i in range(count - 1):
        other = next_between(state, i, count)
        order[i], order[other] = order[other], order[i]
    return order
