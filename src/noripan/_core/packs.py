"""The one mechanism of every game's packs: an ordered set of levels, its folder, its bytes and its page."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self, SupportsIndex, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, checks, documents, files, memory, states
from noripan._core.errors import InputError, NoSolutionError, naming
from noripan._core.phrases import counted

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

Level = TypeVar("Level")

FORMAT, VERSION = "noripan-pack", 1
DOCUMENT, BYTES, PAGE = "pack.json", "pack.bin", "pack.html"
MAX_LEVELS = 100_000
MAX_DOCUMENT_BYTES = 2**31


def level_count(levels: object) -> int:
    return checks.integer("levels", levels, 1, MAX_LEVELS, limit=True)


def shares(name: str, numbers: ArrayLike) -> NDArray[np.float64]:
    return np.array([checks.share(name, each) for each in np.array(numbers, object, ndmin=1)], np.float64)


def span(name: str, given: Any, low: int, high: int) -> tuple[int, int]:
    """The least and the most, which one number stands for too."""
    ends = np.array(given, object, ndmin=1)
    if ends.shape not in ((1,), (2,)):
        raise InputError(f"{name} must be a number, or the least and the most, not {checks.shown(given)}")
    least, most = (checks.integer(name, each, low, high, limit=True) for each in ends[[0, -1]])
    if least > most:
        raise InputError(f"{name} must have the least first, not {least} and then {most}")
    return least, most


def in_order(make: Callable[[int], Level], indexes: Sequence[int], threads: int | None) -> list[Level]:
    """Make levels on threads. However many there are, the level that is refused is the first that fails."""
    made: dict[int, Level] = {}
    failures: list[tuple[int, NoSolutionError]] = []

    def task(place: int) -> None:
        if all(place < failed for failed, _ in failures):
            try:
                made[place] = make(indexes[place])
            except NoSolutionError as error:
                failures.append((place, error))

    batch.each(task, len(indexes), threads)
    if failures:
        raise min(failures)[1]
    return [made[place] for place in range(len(indexes))]


class Pack(Sequence[Level]):
    """A game's levels in the order of play. It indexes to a level, and slices to a pack.

    Parameters
    ----------
    levels : iterable
        The levels.
    difficulty : array_like
        A number from 0 to 1 for each level. It is kept as the attribute `difficulty`, a read-only array.
    settings : mapping, optional
        What the pack was made with, as JSON can hold it. It is kept as the attribute `settings`.
    """

    _GAME: ClassVar[str]  # as in a command
    _TITLE: ClassVar[str]  # as in a sentence
    _NOUN: ClassVar[str] = "level"

    def __init__(
        self, levels: Iterable[Level], difficulty: ArrayLike, settings: Mapping[str, Any] | None = None
    ) -> None:
        self._levels = tuple(levels)
        self.difficulty = self._for_each("difficulty", difficulty)
        self.settings = dict(settings or {})

    def _for_each(self, name: str, numbers: ArrayLike) -> NDArray[np.float64]:
        if len(found := shares(f"a {name}", numbers)) != len(self):
            raise InputError(f"{name} has {len(found):,} numbers, for {len(self):,} levels")
        return arrays.frozen(found)

    def _arrays(self) -> dict[str, NDArray[np.float64]]:
        """The constructor's arguments that have a number for each level."""
        return {"difficulty": self.difficulty}

    @staticmethod
    @abstractmethod
    def _document(level: Level) -> dict[str, Any]:
        """What the level's own JSON file holds."""

    @staticmethod
    @abstractmethod
    def _from_document(document: dict[str, Any]) -> Level: ...

    @staticmethod
    @abstractmethod
    def _stored(level: Level, /) -> bytes: ...

    @staticmethod
    @abstractmethod
    def _from_stored(data: bytes, /) -> Level: ...

    @abstractmethod
    def _summary(self) -> Iterable["Element"]:
        """What the page says before the levels, their curve first."""

    @abstractmethod
    def _picture(self, index: int) -> Iterable["Element"]:
        """What the page shows of one level."""

    def __len__(self) -> int:
        return len(self._levels)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Level: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Level | Self:
        if isinstance(index, slice):
            numbers = {name: array[index] for name, array in self._arrays().items()}
            return type(self)(self._levels[index], settings=self.settings, **numbers)
        return self._levels[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        same = np.array_equal(self.difficulty, other.difficulty)
        return same and all(map(bytes.__eq__, map(self._stored, self), map(self._stored, other)))

    def __str__(self) -> str:
        return f"a {self._TITLE} pack of {counted(len(self), self._NOUN)}"

    def __repr__(self) -> str:
        return f"<{self}>"

    @classmethod
    def _kind(cls) -> int:
        kind: int = getattr(_kernels, f"PACK_{cls._GAME.upper()}")
        return kind

    @memory.guarded
    def to_bytes(self) -> bytes:
        """Save the levels and their difficulty in the form that every host loads.

        Returns
        -------
        bytes
            The stored bytes, which every later release reads too.
        """
        if not self:
            raise InputError("a pack with no levels cannot be saved")
        stored = list(map(self._stored, self))
        inputs = b"".join(stored), np.cumsum(list(map(len, stored)), dtype=np.int64), np.array(self.difficulty)
        return states.filled(partial(_kernels.pack_save, self._kind(), *inputs, len(self))).tobytes()

    @classmethod
    @memory.guarded
    def from_bytes(cls, data: states.Data) -> Self:
        """Load a pack that any host saved. Its `settings` are empty.

        Parameters
        ----------
        data : bytes-like
            What `to_bytes`, or `noripan_pack_save` in C, gave.

        Returns
        -------
        Pack
            The pack.

        Raises
        ------
        InputError
            If the bytes are damaged, of another game, or from a later release.
        """
        data, levels = states.as_bytes(data), []
        difficulty = np.empty(_kernels.pack_open(data, cls._kind()))
        for index in range(len(difficulty)):
            stored = bytearray(_kernels.pack_level(data, index, None, difficulty[index:]))
            _kernels.pack_level(data, index, stored, None)
            with naming(f"{cls._NOUN} {index + 1}"):
                levels.append(cls._from_stored(bytes(stored)))
        return cls(levels, difficulty)

    def save(self, folder: files.PathLike) -> None:
        """Write pack.json, the same as bytes in pack.bin, and the page pack.html.

        Parameters
        ----------
        folder : str or os.PathLike
            Where to write them. It is made if need be, and a pack that it holds is replaced.
        """
        from noripan._core import pages

        data, levels = self.to_bytes(), list(map(self._document, self))
        figures = [
            pages.figure(f"{self._NOUN.title()} {index + 1}: difficulty {share:.2f}", *self._picture(index))
            for index, share in enumerate(self.difficulty)
        ]
        body = [*self._summary(), pages.tag("h2", f"{self._NOUN.title()}s"), *figures]
        files.make_folder(folder)
        for name in (DOCUMENT, BYTES, PAGE):
            files.require_replaceable(Path(folder, name))
        about: dict[str, Any] = {"game": self._GAME, "settings": documents.Lines(self.settings)}
        about |= {name: array.tolist() for name, array in self._arrays().items()}
        documents.write(Path(folder, DOCUMENT), FORMAT, VERSION, about | {"levels": levels})
        with files.replacing(Path(folder, BYTES)) as file:
            file.write(data)
        pages.write(Path(folder, PAGE), "A" + str(self).removeprefix("a"), body)

    @classmethod
    @memory.guarded
    def load(cls, folder: files.PathLike, *, encoding: str | None = None) -> Self:
        """Read a pack.

        Parameters
        ----------
        folder : str or os.PathLike
            A folder that `save` wrote, of which pack.json is read; or one of its files, under any name.
        encoding : str, optional
            The encoding of the JSON, such as "cp1251". By default it is detected.

        Returns
        -------
        Pack
            The pack.

        Raises
        ------
        InputError
            If it cannot be read, is of another game, or has a level that is not sound.
        """
        files.require_path(folder)
        path = Path(folder, DOCUMENT) if Path(folder).is_dir() else folder
        if (data := states.stored_bytes(path)) is not None:
            with naming(path):
                return cls.from_bytes(data)
        document = documents.read_json(path, encoding, MAX_DOCUMENT_BYTES)
        documents.require_format(document, path, FORMAT, VERSION)
        with naming(path):
            if document.get("game") != cls._GAME:
                raise InputError(f'its "game" is {checks.shown(document.get("game"))}, and not {cls._GAME!r}')
            levels = []
            for index, each in enumerate(_field(document, "levels", list), 1):
                with naming(f"{cls._NOUN} {index}"):
                    if not isinstance(each, dict):
                        raise InputError(f"it must be an object, not {checks.shown(each)}")
                    levels.append(cls._from_document(each))
            settings = _field(document, "settings", dict) if "settings" in document else None
            numbers = {name: _field(document, name, list) for name in cls((), ())._arrays()}
            return cls(levels, settings=settings, **numbers)


def _field(document: dict[str, Any], key: str, kind: type) -> Any:
    if not isinstance(value := document.get(key), kind):
        raise InputError(f'"{key}" must be {"a list" if kind is list else "an object"}, not {checks.shown(value)}')
    return value
