"""Room for a kernel's brief answer that costs no allocation."""

from typing import Any

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def on_stack(dtype: np.dtype[Any], length: int = 1) -> Any:
    """A function for compiled code that gives an uninitialized array. It lasts only until its caller returns."""
    kind = types.Array(numba.from_dtype(dtype), 1, "C")

    @intrinsic  # type: ignore[untyped-decorator]
    def make(typing_context: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            words = context.get_constant(types.intp, (length * dtype.itemsize + 7) // 8)
            memory = cgutils.alloca_once(builder, context.get_value_type(types.int64), words)
            array = context.make_array(kind)(context, builder)
            count, itemsize = (context.get_constant(types.intp, each) for each in (length, dtype.itemsize))
            data = builder.bitcast(memory, array.data.type)
            context.populate_array(array, data=data, shape=[count], strides=[itemsize], itemsize=itemsize, meminfo=None)
            return array._getvalue()

        return kind(), generate

    return make
