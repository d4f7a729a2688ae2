"""Objects that own a kernel's opaque state: how they are made, copied, pickled and stored."""

import copy
import copyreg
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from noripan._core import memory, text
from noripan._core._bridge import State
from noripan._core.errors import InputError, NoRoomError, naming
from noripan._core.files import PathLike, require_path
from noripan._core.values import shown

Bytes = NDArray[np.uint8]
Data = bytes | bytearray | memoryview

MAGIC = b"NORI"
MAX_STORED_BYTES = 2**32


def filled(fill: Callable[[Bytes | None], int]) -> Bytes:
    """What a kernel writes to a `void *`: given None it returns the bytes that it needs."""
    while True:
        buffer = memory.empty((fill(None),), np.uint8)
        with suppress(NoRoomError):  # another thread has played on, and a save now needs more room
            return buffer[: fill(buffer)]


def as_bytes(data: object) -> bytes:
    try:
        return bytes(memoryview(data))  # type: ignore[arg-type]
    except TypeError:
        raise InputError(f"data must be bytes, not {shown(data)}") from None


def stored_bytes(path: PathLike) -> bytes | None:
    """The content of a file that starts as stored bytes do. A pipe is left unread, for the reader of text."""
    require_path(path)
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                if file.read(len(MAGIC)) == MAGIC:
                    return text.read_bytes(path, MAX_STORED_BYTES)
    return None


class Owner(State):
    """Copies and pickles the state together with the instance's attributes, a subclass's among them."""

    def _pickled(self) -> object:
        """The state in a form that every later release reads."""
        raise NotImplementedError

    def _unpickle(self, pickled: Any) -> None:
        raise NotImplementedError

    def _migrate(self, attributes: dict[str, Any]) -> None:
        """Rebuild from a pickle of the first release, and remove the attributes that it kept its state in."""
        raise NotImplementedError

    def _set_attributes(self, attributes: Any) -> None:
        """`attributes` is as `object.__getstate__` gives them."""
        plain, slots = attributes if isinstance(attributes, tuple) else (attributes, {})
        vars(self).update(plain or {})
        for name, value in slots.items():
            setattr(self, name, value)

    @memory.guarded
    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        memo[id(self)] = twin = type(self).__new__(type(self))
        twin._take_memory(self._copy_memory())
        twin._set_attributes(copy.deepcopy(object.__getstate__(self), memo))
        return twin

    def __copy__(self) -> Self:
        return self.clone()

    @memory.guarded
    def clone(self) -> Self:
        """Make a copy that goes its own way from here, with the same luck to come.

        Returns
        -------
        Self
            The copy.
        """
        twin = type(self).__new__(type(self))
        twin._take_memory(self._copy_memory())
        twin._set_attributes(object.__getstate__(self))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return copyreg.__newobj__, (type(self),), self.__getstate__()  # type: ignore[attr-defined]

    def __getstate__(self) -> object:
        return [self._pickled(), object.__getstate__(self)]

    def __setstate__(self, state: Any) -> None:
        if isinstance(state, list):
            self._unpickle(state[0])
            self._set_attributes(state[1])
        else:
            self._set_attributes(state)
            self._migrate(vars(self))


class StoredGame(Owner):
    """A game that the kernels save and load. A subclass has `_save` and `_restore`."""

    def _save(self, data: Bytes | None) -> int:
        """Call the game's save function."""
        raise NotImplementedError

    def _restore(self, data: bytes) -> None:
        """Do for stored bytes what `__init__` does for its arguments."""
        raise NotImplementedError

    @memory.guarded
    def to_bytes(self) -> bytes:
        """Save the game in the form that every host loads, with all that it needs to go on.

        Returns
        -------
        bytes
            The stored bytes, which every later release reads too.
        """
        return filled(self._save).tobytes()

    @classmethod
    @memory.guarded
    def from_bytes(cls, data: Data) -> Self:
        """Load a game that any host saved.

        Parameters
        ----------
        data : bytes-like
            What `to_bytes`, or the game's save function in C, gave.

        Returns
        -------
        Game
            The game as it stood.

        Raises
        ------
        InputError
            If the bytes are damaged, of another game, or from a later release.
        """
        game = cls.__new__(cls)
        game._restore(as_bytes(data))
        return game

    @classmethod
    def _from_stored_file(cls, path: PathLike) -> Self | None:
        """The game in a file of stored bytes, or None for any other file, so that `load` takes both kinds."""
        if (data := stored_bytes(path)) is None:
            return None
        with naming(path):
            return cls.from_bytes(data)

    def _pickled(self) -> object:
        return self.to_bytes()

    def _unpickle(self, pickled: Any) -> None:
        self._restore(as_bytes(pickled))
