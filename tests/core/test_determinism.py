"""Generators give the same bytes for any threads, batch, instruction level and release."""

import hashlib
from dataclasses import astuple

import numpy as np
import pytest
from support import ROOT

from noripan import crossword, maps, match3


def random_match3(count, **batch):
    level = match3.Level.load(ROOT / "tests/samples/match3/level-v1.json")
    return astuple(match3.simulate(level, games=count, **batch))[:-1]


GENERATORS = {
    "match3": (random_match3, "00c56151bc4874ef"),
    "scatter": (lambda **batch: [maps.scatter(width=33, height=20, fraction=0.5, **batch)], "99fd9b6d250c9262"),
    "exact": (
        lambda **batch: [maps.scatter(width=33, height=20, fraction=0.8, exact=True, **batch)],
        "bc88b7691b2f3c70",
    ),
    "layout": (lambda **batch: astuple(crossword.layout(size=11, **batch)), "cab0ad50c0c3764f"),
}


@pytest.mark.parametrize("threads", [1, 2, 7])
@pytest.mark.parametrize("name", GENERATORS)
def test_golden_hash(name, threads):
    generate, expected = GENERATORS[name]
    arrays = generate(seed=2**64 - 1, count=3000, threads=threads)
    assert hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()[:16] == expected


@pytest.mark.parametrize("name", GENERATORS)
def test_an_item_depends_only_on_its_index(name):
    generate, _ = GENERATORS[name]
    for first in (0, 2**64 - 10):
        whole, part = generate(seed=3, first=first, count=10), generate(seed=3, first=first + 6, count=4)
        assert all(np.array_equal(long[6:], short) for long, short in zip(whole, part, strict=True))
    assert len(generate(seed=3, count=0)[0]) == 0
