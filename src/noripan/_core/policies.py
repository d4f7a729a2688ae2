"""A user's compiled function as the bot of a simulation.

A C callback cannot raise. When a policy fails, the callback saves the position in the caller's `notes`, and returns -1
to stop the kernel. Python then shows the policy that position again, to get its own exception.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numba
import numpy as np
from numba import types
from numba.core.errors import NumbaError
from numba.extending import intrinsic, is_jitted

from noripan._core import arrays, batch, checks
from noripan._core.arrays import Array
from noripan._core.errors import InputError
from noripan._core.numba_calls import inlined

Policy = Callable[..., Any]

RAISED, OUT_OF_RANGE = 1, 2
FAILURE = np.dtype([("kind", np.int64), ("index", np.int64), ("random", np.int64)], align=True)
POINTER, INT32, UINT64 = types.voidptr, types.int32, types.uint64


@dataclass(frozen=True)
class Callback:
    function: Any
    blank_notes: Array
    # From a game, as an array of one struct: the policy that was to move, its arguments up to `random`, and its moves.
    recall: Callable[[Array], tuple[Policy, tuple[Any, ...], int]]

    def run(self, simulate: Callable[[int, int], int]) -> int:
        """Call `simulate` with the `policy` and the `user` of a kernel's options. Any thread may."""
        notes = self.blank_notes.copy()
        try:
            return simulate(self.function.address, notes.ctypes.data)
        except InputError:
            kind, index, random = notes["failure"].item()
            if not kind:
                raise
        policy, arguments, count = self.recall(arrays.frozen(notes["game"].copy()))
        name = f"the policy {policy.__name__}"
        if kind == OUT_OF_RANGE:
            raise InputError(f"{name} returned {index}, which is no legal move: it had moves 0 to {count - 1}")
        try:
            policy(*arguments, random)
        except Exception as error:
            raise InputError(f"{name} raised {error!r}") from error
        raise InputError(f"{name} raised an exception, and then did not in the same position")

    @staticmethod
    def cost(usual: int, games: int) -> int:
        """Nothing foretells a policy's time, so its games never block the thread that takes Ctrl-C."""
        return max(usual, batch.TOO_LONG_TO_BLOCK // max(games, 1) + 1)


@intrinsic  # type: ignore[untyped-decorator]
def _read_only(typing_context: Any, array: Any) -> Any:
    """For an array that owns no memory."""
    return array.copy(readonly=True)(array), lambda context, builder, signature, values: values[0]


@inlined
def view(pointer: Any, shape: Any, dtype: Any) -> Any:
    return _read_only(numba.carray(pointer, shape, dtype))


def require_policy(policy: Policy, parameters: str, arguments: tuple[Any, ...]) -> None:
    if not is_jitted(policy):
        raise InputError(f"a policy must be compiled by numba.njit, and {checks.shown(policy)} is not")
    name, dispatcher = f"the policy {policy.__name__}", numba.typeof(policy)
    try:
        signature = dispatcher.get_call_type(dispatcher.dispatcher.typingctx, (*arguments, types.int64), {})
    except (NumbaError, TypeError) as error:
        raise InputError(f"{name} does not compile with the parameters ({parameters}): {error}") from error
    if signature is None:
        raise InputError(f"{name} has a signature that does not fit ({parameters}); leave its types out")
    if not isinstance(signature.return_type, types.Integer):
        raise InputError(f"{name} must return the index of a move, not {signature.return_type}")


def fixed(dtype: Any, dimensions: int = 1) -> Any:
    return types.Array(numba.from_dtype(np.dtype(dtype)), dimensions, "C", readonly=True)


@inlined
def ask(policy: Policy, arguments: Any, count: int, random: Any, notes: Any, state: Array) -> int:
    """A policy gets 32 random bits as an int64, because Numba makes a float of a uint64 and a length."""
    bits, index, kind = np.int64(random >> np.uint64(32)), np.int64(0), OUT_OF_RANGE
    given = arguments + (bits,)  # noqa: RUF005 (Numba cannot unpack into a tuple)
    try:
        index = np.int64(policy(*given))
    except Exception:
        kind = RAISED
    if kind != RAISED and 0 <= index < count:
        return int(index)
    noted = notes[0]
    noted.failure.kind, noted.failure.index, noted.failure.random, noted.game = kind, index, bits, state[0]
    return -1
