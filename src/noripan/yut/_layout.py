"""A game's memory as a record, for compiled code.

A policy may read the position many times a move, and a call of a kernel takes several times as long as a load. So
compiled code reads the fields in place. They are those of the first release's struct, which never changes, after the
eight bytes that `Game` in kernels/yut/state.pxd starts with.
"""

import numpy as np

from noripan._core import _kernels

CORE_AT = 8
_CORE = _kernels.yut_game_dtype
GAME = np.dtype([("mark", np.uint64), *((name, _CORE[name]) for name in _CORE.names or ())], align=True)
