from noripan._core._bridge import State
from noripan._core.arrays import Array

def observe(level_memory: Array, game: State, /) -> tuple[dict[str, Array], Array]: ...
