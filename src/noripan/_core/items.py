"""The base of every batch result that is not a plain array."""

import operator
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import InitVar, fields, replace
from typing import TYPE_CHECKING, Annotated, Any, Self, SupportsIndex, TypeVar, overload

import numpy as np

Item = TypeVar("Item")

# An attribute that a released dataclass gains. It is no field, so that `astuple` and `asdict` give what they did.
# `__post_init__` gets it, and stores it.
if TYPE_CHECKING:
    Added = Annotated[Item, "no field"]
else:
    Added = InitVar


class Items(Sequence[Item]):
    """A dataclass whose array fields each have a row for every item. It indexes to items, and slices to a batch."""

    def _arrays(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}  # type: ignore[arg-type]
        return {name: value for name, value in values.items() if isinstance(value, np.ndarray)}

    @abstractmethod
    def _item(self, index: int) -> Item: ...

    def __len__(self) -> int:
        return len(next(iter(self._arrays().values())))

    @overload
    def __getitem__(self, index: SupportsIndex) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Item | Self:
        if isinstance(index, slice):
            return replace(self, **{name: array[index] for name, array in self._arrays().items()})  # type: ignore[type-var]
        return self._item(range(len(self))[operator.index(index)])
