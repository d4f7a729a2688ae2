from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

def failure(status: int, message: bytes) -> Exception: ...

class State:
    def _take_memory(self, memory: NDArray[np.generic]) -> None: ...
    def _copy_memory(self) -> NDArray[np.uint8]: ...

class Options:
    _fields: ClassVar[dict[str, tuple[int, str]]]
    _docs: ClassVar[dict[str, str]]
    def _bytes(self) -> bytes: ...
