"""The crossword post's layout: block dead cells, measure the room beside the last slot, and cross it.

Marks are 0 free, 1 letter and -1 blocked. The post's four faults are kept, and `fixed=True` mends them:
the empty-run search looks at one side only; equal room on both sides places nothing; the last blocking case tests the
wrong neighbors; and the crossing letter is drawn three times.
"""

import numpy as np
from numpy.typing import NDArray

from noripan.reference import dotnet

Marks = NDArray[np.int8]

_FREE, _LETTER, _BLOCKED = 0, 1, -1


def _is_dead(marks: Marks, row: int, col: int, fixed: bool) -> bool:
    last = len(marks) - 1
    inward_row = 1 if row == 0 else -1 if row == last else 0
    inward_col = 1 if col == 0 else -1 if col == last else 0
    if inward_row and inward_col:
        return bool(marks[row + inward_row, col] == marks[row, col + inward_col] != _FREE)
    if inward_row or inward_col:
        return bool(
            marks[row + inward_row, col + inward_col] == _LETTER
            and (
                marks[row + inward_col, col + inward_row] == _LETTER
                or marks[row - inward_col, col - inward_row] == _LETTER
                or marks[row + 2 * inward_row, col + 2 * inward_col] == _BLOCKED
            )
        )
    letters = 0
    for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        hemmed_in = False
        if marks[row + down, col + right] == _LETTER:
            letters += 1
            hemmed_in = marks[row - down, col - right] == _BLOCKED
        if right == 1 and col == last - 1 and not fixed:
            hemmed_in = marks[row + 1, col] == _LETTER and marks[row - 1, col] == _BLOCKED
        if hemmed_in:
            r, c = row + 2 * down, col + 2 * right
            if not (0 <= r <= last and 0 <= c <= last) or marks[r, c] == _BLOCKED:
                return True
    return letters >= 2


def block(marks: Marks, fixed: bool = False) -> None:
    """Block the free cells that can take no letter, in place and in row-major order."""
    for row in range(len(marks)):
        for col in range(len(marks)):
            if marks[row, col] == _FREE and _is_dead(marks, row, col, fixed):
                marks[row, col] = _BLOCKED


def _room(marks: Marks, row: int, col: int, down: int, right: int, fixed: bool) -> int:
    height, width = marks.shape
    room = 0
    while True:
        row, col = row + down, col + right
        if not (0 <= row < height and 0 <= col < width) or marks[row, col] == _BLOCKED:
            return room
        if marks[row, col] == _LETTER:
            return max(room - 1, 0)
        if down:
            usual, other, has_usual, has_other = (row, col + 1), (row, col - 1), col + 1 < width, col > 0
            on_border = row == 0 or row == height - 1
        else:
            usual, other, has_usual, has_other = (row - 1, col), (row + 1, col), row > 0, row + 1 < height
            on_border = col == 0 or col == width - 1
        if fixed or not on_border:
            if has_usual and marks[usual] == _LETTER:
                return room
            if (fixed or not has_usual) and has_other and marks[other] == _LETTER:
                return room
        room += 1


def _measure(marks: Marks, row: int, col: int, length: int, across: int, fixed: bool, room: Marks) -> None:
    for i in range(length):
        r, c = row + i * (1 - across), col + i * across
        room[i, 0] = _room(marks, r, c, -across, across - 1, fixed)
        room[i, 1] = _room(marks, r, c, across, 1 - across, fixed)


def empty_runs(marks: Marks, slots: Marks, fixed: bool = False) -> Marks:
    """For a stack of grids and their rows of (row, col, length, across): the room before and after each letter."""
    count, each = slots.shape[:2]
    room = np.zeros((count, each, slots[:, :, 2].max(), 2), np.int8)
    for i in range(count):
        grid = marks[i]
        for j in range(each):
            row, col, length, across = slots[i, j, 0], slots[i, j, 1], slots[i, j, 2], slots[i, j, 3]
            _measure(grid, int(row), int(col), int(length), int(across), fixed, room[i, j])
    return room


def _place(marks: Marks, slot: Marks, row: int, col: int, length: int, across: int) -> None:
    slot[0], slot[1], slot[2], slot[3] = row, col, length, across
    for i in range(-1, length + 1):
        r, c = row + i * (1 - across), col + i * across
        if 0 <= r < len(marks) and 0 <= c < len(marks):
            marks[r, c] = _LETTER if 0 <= i < length else _BLOCKED


def _roomiest(room: Marks, length: int, rng: dotnet.State) -> int:
    best, all_equal = 0, True
    for i in range(1, length):
        gain = room[i, 0] + room[i, 1] - room[best, 0] - room[best, 1]
        all_equal = all_equal and gain == 0
        if gain > 0:
            best = i
    return dotnet.next_between(rng, 0, length) if all_equal else best


def _crossing(before: int, after: int, rng: dotnet.State, fixed: bool) -> tuple[int, int]:
    """The new slot's length, and how many of its letters come before the crossing. Length 0 places nothing."""
    if before + after <= 3:
        return before + after + 1, before
    if min(before, after) == 1:
        return 4, 1 if before == 1 else 2
    if before == after and not fixed:
        return 0, 0
    if dotnet.next_between(rng, 3, 5) == 3:
        return 3, 2 if before > after else 0
    if min(before, after) == 0:
        return 4, min(before, 3)
    return 4, dotnet.next_between(rng, max(0, 3 - after), min(before, 3) + 1)


def _add_slot(marks: Marks, slots: Marks, count: int, room: Marks, rng: dotnet.State, fixed: bool) -> int:
    """Cross the latest slot that has room. Return the new number of slots."""
    for i in range(count - 1, -1, -1):
        row, col, length, across = int(slots[i, 0]), int(slots[i, 1]), int(slots[i, 2]), int(slots[i, 3])
        _measure(marks, row, col, length, across, fixed, room)
        letter = _roomiest(room, length, rng)
        before = int(room[letter if fixed else _roomiest(room, length, rng), 0])
        after = int(room[letter if fixed else _roomiest(room, length, rng), 1])
        if before + after < 2 or before == after == 1:
            continue
        new_length, pull = _crossing(before, after, rng, fixed)
        if new_length == 0:
            return count
        row, col = (row - pull, col + letter) if across else (row + letter, col - pull)
        _place(marks, slots[count], row, col, new_length, 1 - across)
        return count + 1
    return count


def layout(
    size: int, seed: int, count: int, fixed: bool = False, redraw: bool = True
) -> tuple[Marks, Marks, NDArray[np.int32]]:
    """The marks, the slots and the number of slots of `count` layouts. `size` is at least 5.

    With `redraw`, a layout of under 2 * size - 10 slots is drawn again.
    """
    rng = dotnet.seeded(seed)
    marks = np.empty((count, size, size), np.int8)
    slots = np.empty((count, 2 * size - 4, 4), np.int8)
    slot_counts = np.zeros(count, np.int32)
    room = np.empty((4, 2), np.int8)
    for i in range(count):
        while slot_counts[i] < max(1, 2 * size - 10 if redraw else 0):
            marks[i] = _FREE
            slots[i] = 0
            across = dotnet.next_between(rng, 0, 2)
            row, col = dotnet.next_between(rng, 0, 2), dotnet.next_between(rng, 0, 2)
            _place(marks[i], slots[i, 0], row, col, dotnet.next_between(rng, 3, 5), across)
            slot_counts[i] = 1
            for _ in range(2 * size - 5):
                block(marks[i], fixed)
                slot_counts[i] = _add_slot(marks[i], slots[i], slot_counts[i], room, rng, fixed)
    return marks, slots, slot_counts
