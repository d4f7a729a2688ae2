"""A user's own function as a job."""

import inspect
import threading
import zipfile
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from noripan._core import checks, files
from noripan._core.arrays import Array
from noripan._core.errors import InputError, NoSolutionError
from noripan.runs import _code, _columns
from noripan.runs._code import Function
from noripan.runs._columns import Layout
from noripan.runs._job import Columns, Job, Row
from noripan.runs._manifest import Record

if TYPE_CHECKING:
    from PIL.Image import Image

PLAIN = (bool, int, float, str, type(None))
MAP_FORMATS = ("txt", "csv", "npy", "png", "map", "tmx", "tmj")


class Own(Job):
    """Without its function, it only reads. Its first columns fix their types and shapes for good."""

    record: Record

    def __init__(self, name: str, function: Function | None, parameters: dict[str, Any], record: Record) -> None:
        self.name, self.parameters, self.record = name, parameters, record
        self.functions = () if function is None else (function,)
        self.missing = () if function is not None else (name,)
        self.arguments = {key: _restored(value, record.forms.get(key)) for key, value in parameters.items()}
        self.call: Any = function and _code.without_gil(function)
        # Two threads in one of Numba's parallel functions can end the process, and one of them uses every core anyway.
        is_parallel = getattr(function, "targetoptions", {}).get("parallel")
        self._turn: AbstractContextManager[Any] = threading.Lock() if is_parallel else nullcontext()

    @classmethod
    def start(cls, function: Function, given: dict[str, Any], version: str | None) -> "Own":
        name = _code.name_of(function)
        if isinstance(function, partial) and not function.args:
            given = function.keywords | given
            function = function.func
        try:
            signature = inspect.signature(getattr(function, "py_func", function))
            signature.bind(0, 0, 1, **given)
        except TypeError as error:
            raise InputError(f"{name} must take (seed, first, count) and the parameters given: {error}") from None
        except ValueError:  # compiled functions may have no signature
            signature = inspect.Signature()
        own = [each for each in signature.parameters.values() if each.kind != each.POSITIONAL_ONLY]
        defaults = {each.name: each.default for each in own if type(each.default) in PLAIN and _is_finite(each.default)}
        defaults = {key: value for key, value in defaults.items() if key not in list(signature.parameters)[:3]}
        forms = {key: form for key, value in given.items() if (form := _form_of(value))}
        record = Record(version or _code.version_of(function), version is not None, {}, forms)
        job = cls(name, function, defaults | given, record)
        job.arguments = given
        return job

    def columns(self, seed: int, first: int, count: int) -> Columns:
        with self._turn:
            made = self.call(seed, first, count, **self.arguments)
        made = made._asdict() if hasattr(made, "_asdict") else made
        if not isinstance(made, Mapping) or not made:
            raise Unfit(f"{self.name} must return a dict or a named tuple of columns, not {checks.shown(made)}")
        try:
            columns = {_column_name(name): _columns.checked(name, made[name], count) for name in made}
        except InputError as error:
            raise Unfit(f"{self.name}: {error}") from None
        found = {name: Layout.of(values) for name, values in columns.items()}
        if len({name.casefold() for name in found}) < len(found):
            raise Unfit(f"{self.name}: the names of its columns must differ in more than case")
        known = self.record.columns = self.record.columns or found
        for name in known | found:
            if known.get(name) != found.get(name):
                was, now = (each.get(name, "missing") for each in (known, found))
                raise Unfit(f"{self.name}: the column {name} was {was}, and from item {first} on it is {now}")
        return {name: columns[name] for name in known}

    def cause(self, error: Exception) -> str | None:
        if isinstance(error, Unfit | OSError | MemoryError):  # no fault of one item
            return None
        return str(error) if isinstance(error, NoSolutionError) else f"{type(error).__name__}: {error}"

    @property
    def content(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(name for name, layout in self.record.columns.items() if not layout.is_metric)

    @property
    def _walls(self) -> str | None:
        """The first column that is a map."""
        layouts = self.record.columns.items()
        return next((name for name, each in layouts if each.dtype == "bool" and len(each.shape) == 2), None)

    @property
    def formats(self) -> tuple[str, ...]:  # type: ignore[override]
        return ("npz", "json", *(MAP_FORMATS if self._walls else ()))

    def rows(self, table: pa.Table) -> list[Row]:
        if table.column_names != ["index", *self.record.columns]:
            raise InputError("the run's rows do not have the columns that its manifest names")
        rows: list[Row] = table.select(["index"]).to_pylist()
        for name, layout in self.record.columns.items():
            values = _columns.from_arrow(table[name], layout)
            for row, value in zip(rows, values.tolist() if layout.is_metric else values.copy(), strict=True):
                row[name] = value
        return rows

    def grids(self, table: pa.Table) -> dict[str, Array]:
        layouts = self.record.columns.items()
        return {name: _columns.from_arrow(table[name], each) for name, each in layouts if len(each.shape) >= 2}

    def text(self, row: Row, seed: int) -> str:
        from noripan.maps import tooling

        shown = (
            tooling.to_text(row[name]) if name == self._walls else f"{name} {row[name]}\n" for name in self.content
        )
        return "".join(shown)

    def sheet(self, rows: list[Row], seed: int) -> "Image | None":
        from noripan._core import pictures
        from noripan.maps import tooling

        if self._walls is None:
            return None
        pictures.require_room(len(rows), *rows[0][self._walls].shape)
        return tooling.contact_sheet(np.stack([row[self._walls] for row in rows]), [str(row["index"]) for row in rows])

    def export(self, row: Row, seed: int, path: Path) -> None:
        from noripan import maps

        if path.suffix == ".json":
            values = {name: _for_json(row[name]) for name in self.record.columns}
            super().export({"index": row["index"], "columns": values}, seed, path)
        elif path.suffix == ".npz":
            kinds = {name: each.dtype for name, each in self.record.columns.items()} | {"index": "uint64"}
            with files.replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                for name, kind in kinds.items():  # `numpy.savez` takes no array that is named as one of its arguments
                    with archive.open(f"{name}.npy", "w") as member:
                        np.save(member, np.asarray(row[name], kind))
        else:
            maps.save(row[self._walls or ""], path)


class Unfit(InputError):
    """What the function returned cannot be stored."""


def _column_name(name: object) -> str:
    if not isinstance(name, str) or not name.isidentifier() or name.casefold() == "index":
        raise InputError(f"{checks.shown(name)} cannot name a column: use letters, digits and _, and not index")
    return name


def _is_finite(value: object) -> bool:
    return not isinstance(value, float) or bool(np.isfinite(value))


def _form_of(value: object) -> str | None:
    """What JSON loses of a parameter."""
    return value.dtype.name if isinstance(value, np.ndarray) else "tuple" if isinstance(value, tuple) else None


def _restored(value: Any, form: str | None) -> Any:
    if form is None or not isinstance(value, list):
        return value
    return tuple(value) if form == "tuple" else np.array(value, form if form in _columns.NUMBERS else None)


def _for_json(value: Any) -> Any:
    """JSON has no NaN or infinity, which become null, and no complex number or date, which become strings."""
    values = np.asarray(value)
    if values.dtype.kind == "f":
        return np.where(np.isfinite(values), values.astype(np.float64).astype(object), np.array(None)).tolist()
    return (values if values.dtype.kind in "biu" else values.astype(str)).tolist()
