"""The generators by name."""

from collections.abc import Callable

from noripan._core.arrays import Mask
from noripan.maps._caves import caves
from noripan.maps._maze import maze
from noripan.maps._rooms import rooms
from noripan.maps._scatter import scatter

KINDS: dict[str, Callable[..., Mask]] = {
    "scatter": scatter,
    "caves": caves,
    "rooms": rooms,
    "maze": maze,
}
