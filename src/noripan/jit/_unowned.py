"""Arrays that own no memory, for calls so brief that an allocation or a reference count would show."""

from typing import Any

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


@intrinsic  # type: ignore[untyped-decorator]
def borrowed(typing_context: Any, array: Any) -> Any:
    """The same array, which counts no references. Something else must keep it alive, as a caller does an argument.

    Numba leaves out the counting around a call only when the call cannot raise, and any kernel's may.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        view = context.make_array(array)(context, builder, arguments[0])
        view.meminfo = view.meminfo.type(None)
        return view._getvalue()

    return (array(array), generate) if isinstance(array, types.Array) else None


def on_stack(dtype: np.dtype[Any]) -> Any:
    """A function for compiled code that gives an array of one struct, which lasts only until its caller returns."""
    kind = types.Array(numba.from_dtype(dtype), 1, "C")

    @intrinsic  # type: ignore[untyped-decorator]
    def make(typing_context: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            words = context.get_constant(types.intp, (dtype.itemsize + 7) // 8)
            memory = cgutils.alloca_once(builder, context.get_value_type(types.int64), words)
            array = context.make_array(kind)(context, builder)
            count, itemsize = (context.get_constant(types.intp, each) for each in (1, dtype.itemsize))
            data = builder.bitcast(memory, array.data.type)
            context.populate_array(array, data=data, shape=[count], strides=[itemsize], itemsize=itemsize, meminfo=None)
            return array._getvalue()

        return kind(), generate

    return make
