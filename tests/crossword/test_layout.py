import re

import numpy as np
import pytest
from support import golden, scipy_label

from noripan import InputError, crossword
from noripan.reference import compiled
from noripan.reference import crossword as reference


def runs_of_letters(letters):
    for across, lines in ((True, letters), (False, letters.T)):
        for index, line in enumerate(lines):
            for run in re.finditer(b"\1{2,}", line.tobytes()):
                yield (*((index, run.start()) if across else (run.start(), index)), len(run[0]), across)


def assert_valid(layout):
    letters = layout.marks == 1
    assert sorted(runs_of_letters(letters)) == sorted(layout.slots)
    assert scipy_label(letters)[1] == 1


def test_golden_empty_runs():
    for case in golden("crossword_runs"):
        room = crossword.empty_runs(case["marks"], *case["slot"].values())
        assert room.tolist() == (case["empty_fixed"] or case["empty"])


def test_many_slots_agree_with_the_mended_reference():
    rng = np.random.default_rng(0)
    for _ in range(300):
        height, width = rng.choice([1, 2, 7, 8, 9, 11, 16, 17, 33, 63, 64], 2)
        marks = rng.choice([-1, 1] + [0] * rng.choice([2, 20, 400]), (3, height, width)).astype(np.int8)
        rows, cols, across = (rng.integers(0, bound, (3, 20)) for bound in (height, width, 2))
        lengths = rng.integers(0, 1 + np.where(across, width - cols, height - rows))
        expected = compiled(reference).empty_runs(marks, np.dstack([rows, cols, lengths, across]).astype(np.int8), True)
        assert np.array_equal(crossword.empty_runs(marks, rows, cols, lengths, across), expected)
        alone = crossword.empty_runs(marks[0], rows[0], cols[0], lengths[0], across[0])
        assert np.array_equal(alone, expected[0, :, : alone.shape[1]])


@pytest.mark.parametrize(("size", "least_mean"), [(8, 10), (9, 12), (10, 14.5), (11, 16.5)])
def test_stage_layouts_are_valid_and_full(size, least_mean):
    layouts = crossword.layout(size=size, seed=size, count=50_000)
    assert layouts.slot_counts.mean() >= least_mean
    assert layouts.slot_counts.min() >= 2 * size - 10
    for layout in layouts[:2500]:
        assert_valid(layout)


@pytest.mark.parametrize(("shortest", "longest"), [(2, 2), (2, 5), (3, 4), (5, 9), (3, 64), (64, 64)])
def test_any_size_and_lengths(shortest, longest):
    for size in (size for size in (2, 3, 4, 5, 7, 15, 33, 63, 64) if size >= shortest):
        for layout in crossword.layout(size=size, seed=1, min_length=shortest, max_length=longest, count=25):
            assert_valid(layout)
            assert all(shortest <= slot.length <= longest for slot in layout.slots)


def test_a_batch_indexes_to_items():
    layouts = crossword.layout(size=9, seed=7, count=5)
    assert len(layouts) == 5 and len(layouts[1:3]) == 2
    assert layouts[-1].slots == crossword.layout(size=9, seed=7, first=4).slots
    with pytest.raises(IndexError):
        layouts[5]


@pytest.mark.parametrize("dtype", ["i1", "i2", "i4", "i8", ">i4", "u1", "u2", "u4", "u8", "?"])
def test_one_slot_gives_what_a_batch_of_it_gives(dtype):
    layout = crossword.layout(size=9, seed=1)
    marks = (layout.marks if "i" in dtype else layout.marks == 1).astype(dtype)
    for slot in layout.slots:
        expected = crossword.empty_runs(marks, *([each] for each in slot))[0]
        for fields in (slot, np.array(slot), (*slot[:3], np.bool_(slot.across))):
            room = crossword.empty_runs(marks, *fields)
            assert room.dtype == np.int8 and np.array_equal(room, expected)
    for stray in {"i": (2, -2, -128), "u": (2, -1), "b": ()}[marks.dtype.kind]:
        marks[8, 8] = np.array(stray).astype(dtype)
        with pytest.raises(InputError, match="marks must hold values from -1 to 1"):
            crossword.empty_runs(marks, *layout.slots[0])


@pytest.mark.parametrize(
    "slot", [(9, 0, 1, 1), (0, 256, 1, 1), (-1, 0, 1, 1), (0, 0, 0, 1), (0, 7, 3, 1), (0, 0, 3, 2), (0.0, 0, 3, 1)]
)
def test_one_wrong_slot_is_refused(slot):
    with pytest.raises(InputError, match=r"must hold|runs off"):
        crossword.empty_runs(np.zeros((9, 9), np.int8), *slot)
