"""The calls that an engine makes once a move: the room at one slot, and a game's moves."""

import numpy as np

from cpython.long cimport PyLong_AsLongAndOverflow, PyLong_Check
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint32_t
from libc.string cimport memcpy

from noripan._core._bridge cimport (
    INT8, SMALL_CELLS, UINT8, Cell, Grid, State, as_cell, await_turn, checked, is_small_grid, new_array, take_memory,
)
from noripan._core._kernels cimport (
    noripan_crossword_find_empty_runs, noripan_crossword_game_cell_flags, noripan_crossword_game_describe,
    noripan_crossword_game_hint, noripan_crossword_game_hint_at, noripan_crossword_game_place_letter,
    noripan_crossword_game_read, noripan_crossword_game_remove, noripan_crossword_game_shown,
    noripan_crossword_game_won,
)
from noripan_api cimport (
    NORIPAN_CROSSWORD_MAX_CELLS, NORIPAN_CROSSWORD_MAX_SIDE, NORIPAN_CROSSWORD_MOVABLE, NORIPAN_CROSSWORD_NONE,
    NORIPAN_NO_ROOM, noripan_crossword_game_info, noripan_error,
)

from noripan._core.errors import InputError
from noripan._core.values import shown
from noripan.crossword._letters import BLOCK, EMPTY, spelled

cdef extern from "Python.h":
    str PyUnicode_DecodeUTF32(const char *data, Py_ssize_t size, const char *errors, int *byte_order)

ctypedef fused Mark:
    int8_t
    int16_t
    int32_t
    int64_t

cdef tuple NUMPY_SCALARS = (np.integer, np.bool_)


cdef inline long small_number(object value) except? -1:
    """-1 for anything but one integer or bool that is not negative."""
    cdef int overflow
    if not PyLong_Check(value):
        if not isinstance(value, NUMPY_SCALARS):
            return -1
        value = int(value)
    return max(-1, PyLong_AsLongAndOverflow(value, &overflow))


cdef inline bint narrow(const Mark *cells, int count, bint is_signed, int8_t *marks) noexcept:
    """Return whether every cell is -1, 0 or 1."""
    cdef Mark stray = 0
    cdef int i
    for i in range(count):
        marks[i] = cells[i]
        stray |= (cells[i] < -<Mark>is_signed) | (cells[i] > 1)
    return not stray


cdef bint as_marks(const Grid *grid, int8_t *marks) noexcept:
    cdef int count = grid.height * grid.width
    if grid.cell_size == 1:
        return narrow(<const int8_t *>grid.cells, count, grid.signed, marks)
    if grid.cell_size == 2:
        return narrow(<const int16_t *>grid.cells, count, grid.signed, marks)
    if grid.cell_size == 4:
        return narrow(<const int32_t *>grid.cells, count, grid.signed, marks)
    return narrow(<const int64_t *>grid.cells, count, grid.signed, marks)


def slot_room(marks, row, col, length, across, /):
    """The room at one slot of one grid, or None for any other arguments, wrong ones included."""
    cdef int8_t[SMALL_CELLS] cells
    cdef Grid grid
    cdef void *at
    if not is_small_grid(marks, &grid):
        return None
    cdef long top = small_number(row), left = small_number(col)
    cdef long letters = small_number(length), way = small_number(across)
    if min(top, left, letters - 1, way) < 0 or max(top, left, letters) > NORIPAN_CROSSWORD_MAX_SIDE or way > 1:
        return None
    if not as_marks(&grid, cells):
        return None
    cdef int8_t[4] slot = [top, left, letters, way]
    room = new_array(INT8, False, &at, letters, 2, -1)
    cdef int32_t status = noripan_crossword_find_empty_runs(
        NULL, cells, 1, grid.height, grid.width, 1, &slot[0], &slot[1], &slot[2], &slot[3], letters, <int8_t *>at, NULL
    )
    return None if status < 0 else room


cdef str decoded(const uint32_t *letters, int count):
    cdef int little_endian = -1
    return PyUnicode_DecodeUTF32(<const char *>letters, 4 * count, NULL, &little_endian)


cdef int grow(State game) except -1:
    """Make room for more history. Another thread may have done so while this one allocated."""
    cdef void *at
    cdef int64_t size = 2 * game.size
    memory = new_array(UINT8, True, &at, size, -1, -1)
    await_turn(game)
    if game.size < size:
        memcpy(at, game.at, game.size)
        take_memory(game, memory)
    return 0


cdef int describe(State game, noripan_crossword_game_info *info) except -1:
    cdef noripan_error error
    await_turn(game)
    checked(noripan_crossword_game_describe(game.at, game.size, info, sizeof(info[0]), &error), &error)
    return 0


cdef class Game(State):
    @property
    def board(self):
        """The rows as the player sees them, with "." for an empty blank."""
        cdef uint32_t[NORIPAN_CROSSWORD_MAX_CELLS] letters
        cdef uint8_t[NORIPAN_CROSSWORD_MAX_CELLS] movable
        cdef noripan_crossword_game_info info
        cdef noripan_error error
        cdef uint32_t empty = ord(EMPTY), block = ord(BLOCK)
        cdef int cell, row
        describe(self, &info)
        checked(noripan_crossword_game_read(self.at, self.size, letters, movable, NULL, &error), &error)
        for cell in range(info.height * info.width):
            if not letters[cell]:
                letters[cell] = empty if movable[cell] else block
        return tuple([decoded(&letters[row * info.width], info.width) for row in range(info.height)])

    @property
    def tray(self):
        """The letters not yet placed."""
        cdef uint32_t[NORIPAN_CROSSWORD_MAX_CELLS] letters
        cdef noripan_error error
        await_turn(self)
        cdef int count = checked(noripan_crossword_game_read(self.at, self.size, NULL, NULL, letters, &error), &error)
        return tuple(decoded(letters, count))

    @property
    def hints_left(self):
        """How many more hints the player may take."""
        cdef noripan_crossword_game_info info
        describe(self, &info)
        return info.hints_left

    @property
    def won(self):
        """Whether every blank has its right letter."""
        cdef noripan_error error
        await_turn(self)
        return checked(noripan_crossword_game_won(self.at, self.size, &error), &error) == 1

    def place(self, cell, letter):
        """Put a tray letter on a blank, whose own letter goes back.

        Parameters
        ----------
        cell : (int, int)
            The row and the column.
        letter : str
            One letter, in either case.

        Returns
        -------
        tuple of Entry
            The words through the cell that are now complete.

        Raises
        ------
        InputError
            If the cell is not movable, or the tray lacks the letter.
        """
        cdef noripan_error error
        cdef Cell at
        as_cell("cell", cell, &at)
        text = spelled(letter) if isinstance(letter, str) else ""
        cdef int32_t ways, code = ord(text) if len(text) == 1 else -1
        while True:
            await_turn(self)
            ways = noripan_crossword_game_place_letter(self.at, self.size, at.row, at.col, code, &error)
            if ways != NORIPAN_NO_ROOM:
                break
            grow(self)
        if ways < 0 and flags_at(self, at) & NORIPAN_CROSSWORD_MOVABLE:  # quote the letter as the player typed it
            raise InputError(f"{'letter must be one letter, not' if code < 0 else 'the tray has no'} {shown(letter)}")
        return self._entries_through(at.row, at.col, ways) if checked(ways, &error) else ()

    def remove(self, cell):
        """Take a blank's letter back to the tray.

        Parameters
        ----------
        cell : (int, int)
            The row and the column.

        Returns
        -------
        str or None
            The letter, or None if the blank had none.

        Raises
        ------
        InputError
            If the cell is not movable.
        """
        cdef noripan_error error
        cdef Cell at
        cdef int32_t letter, tile
        as_cell("cell", cell, &at)
        while True:
            await_turn(self)
            letter = noripan_crossword_game_shown(self.at, self.size, at.row, at.col, NULL)
            tile = noripan_crossword_game_remove(self.at, self.size, at.row, at.col, &error)
            if tile != NORIPAN_NO_ROOM:
                return None if checked(tile, &error) == NORIPAN_CROSSWORD_NONE else chr(letter)
            grow(self)

    def hint(self, cell=None):
        """Spend a hint to fix the right letter on a blank.

        Parameters
        ----------
        cell : (int, int), optional
            The row and the column. The default is the first blank that is empty or wrong.

        Returns
        -------
        (int, int) or None
            That cell; or None, with no hint spent, when there is nothing to put right.

        Raises
        ------
        InputError
            If no hints are left.
        """
        cdef noripan_crossword_game_info info
        cdef noripan_error error
        cdef Cell at
        cdef int32_t index
        if cell is not None:
            as_cell("cell", cell, &at)
        while True:
            describe(self, &info)
            if cell is None:
                index = noripan_crossword_game_hint(self.at, self.size, &error)
            else:
                index = noripan_crossword_game_hint_at(self.at, self.size, at.row, at.col, &error)
            if index != NORIPAN_NO_ROOM:
                break
            grow(self)
        return None if checked(index, &error) == NORIPAN_CROSSWORD_NONE else (index // info.width, index % info.width)

    def is_movable(self, cell):
        """Tell whether a cell is a blank that no hint has filled.

        Parameters
        ----------
        cell : (int, int)
            The row and the column.

        Returns
        -------
        bool
            Whether the player may change it.
        """
        cdef Cell at
        as_cell("cell", cell, &at)
        return flags_at(self, at) & NORIPAN_CROSSWORD_MOVABLE != 0


cdef int32_t flags_at(State game, Cell at) except -1:
    cdef noripan_error error
    await_turn(game)
    return checked(noripan_crossword_game_cell_flags(game.at, game.size, at.row, at.col, &error), &error)
