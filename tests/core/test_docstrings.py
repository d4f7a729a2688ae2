"""Every public function, class and member says what it takes and gives, in NumPy's style."""

import dataclasses
import enum
import importlib
import inspect
import typing

import pytest
from numpydoc.docscrape import NumpyDocString

GAMES = ["grid", "maps", "flood", "match3", "crossword", "yut"]
MODULES = ["", ".runs", ".envs", ".reference", *(f".{each}" for each in GAMES), *(f".jit.{each}" for each in GAMES)]


def ours(value):
    return (getattr(value, "__module__", None) or "").startswith("noripan")


def members(kind):
    """The public members that we wrote, inherited ones included."""
    found = {}
    for base in filter(ours, reversed(kind.__mro__)):
        found |= {name: getattr(kind, name) for name in vars(base) if not name.startswith("_")}
    return {name: member for name, member in found.items() if name not in fields(kind)}


def fields(kind):
    if issubclass(kind, enum.Enum):
        return list(kind.__members__)
    names = [each.name for each in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    return [name for name in getattr(kind, "_fields", names) if not name.startswith("_")]


def public(module):
    for name in module.__all__:
        value = getattr(module, name)
        if callable(value):
            yield name, getattr(value, "py_func", value)
        if inspect.isclass(value):
            for own, member in members(value).items():
                if inspect.isroutine(member) or inspect.isdatadescriptor(member) or hasattr(member, "attrname"):
                    yield f"{name}.{own}", member


def parameters(value):
    if inspect.isclass(value):
        if fields(value) or not ours(value.__init__):
            return fields(value)
        value = value.__init__
    return [name for name in inspect.signature(value).parameters if name not in ("self", "cls") and name[0] != "_"]


def gives_a_result(function):
    """A native method has no annotations, and each of ours has a result."""
    return inspect.signature(function).return_annotation not in (None, "None", typing.NoReturn)


def faults(value):
    doc = NumpyDocString(inspect.cleandoc(value.__doc__ or ""))
    if not "".join(doc["Summary"]).strip():
        yield "has no summary"
    if not callable(value):
        return
    entries = [*doc["Parameters"], *(doc["Attributes"] if inspect.isclass(value) else ())]
    described = {name.strip(" *\\") for each in entries if each.desc for name in each.name.split(",")}
    yield from (f"does not describe {name}" for name in parameters(value) if name not in described)
    named = {name.strip(" *\\") for each in doc["Parameters"] for name in each.name.split(",")}
    yield from (f"describes {name}, which it does not take" for name in sorted(named - set(parameters(value))))
    if not inspect.isclass(value) and gives_a_result(value) and not (doc["Returns"] or doc["Yields"]):
        yield "does not describe its result"


@pytest.mark.parametrize("module", MODULES)
def test_the_public_names_are_documented(module):
    names = dict(public(importlib.import_module(f"noripan{module}")))
    assert names and [f"{name} {fault}" for name, value in names.items() for fault in faults(value)] == []
