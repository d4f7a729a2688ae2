"""A Python program or a shell script written against a release keeps working."""

import enum
import json
from collections import namedtuple

import pytest

from . import surface
from .records import each_release

# Defaults that gave a wrong result. With sides of 4 and 10, `rooms` refuses corridors that `maps.rooms` takes.
CORRECTED = {
    "noripan.jit.maps:rooms: the default of min_room was 4, and is None",
    "noripan.jit.maps:rooms: the default of max_room was 10, and is None",
}


@each_release
def test_every_released_name_takes_what_it_took(release):
    record = json.loads((release / "python.json").read_text("utf-8"))
    found = [f"{key}: {why}" for key, was in record.items() for why in surface.breaks(was, surface.current(key))]
    assert [each for each in found if each not in CORRECTED] == []


def breaks(released, now):
    return surface.breaks(surface.describe(released), surface.describe(now))


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        (lambda a, b=1, *, c=2: 0, True),
        (lambda a=0, b=1, d=3, c=2, *more, e=4, **others: 0, True),
        (lambda a, b=1: 0, False),
        (lambda x, b=1, *, c=2: 0, False),
        (lambda a, d=3, b=1, *, c=2: 0, False),
        (lambda a, *, b=1, c=2: 0, False),
        (lambda a, /, b=1, *, c=2: 0, False),
        (lambda a, b=2, *, c=2: 0, False),
        (lambda a, b, *, c=2: 0, False),
        (lambda a, b=1, *, c=2, d: 0, False),
        (7, False),
    ],
)
def test_only_additions_fit_a_function(now, fits):
    assert (not breaks(lambda a, b=1, *, c=2: 0, now)) == fits


def test_values_fields_and_names_are_held():
    assert not breaks(enum.IntEnum("Kind", "A B"), enum.IntEnum("Kind", "A B C"))
    assert breaks(enum.IntEnum("Kind", "A B"), enum.IntEnum("Kind", "B A"))
    assert breaks(namedtuple("Pair", "a b"), namedtuple("Pair", "a b c", defaults=[0]))
    assert breaks(type("Error", (ValueError,), {}), type("Error", (Exception,), {})) and breaks(1, 2)
    gone = "noripan.flood:gone", "noripan.flood:Game.gone", "noripan flood gone"
    assert [surface.current(key) for key in gone] == [None] * 3
