"""The calls that an engine makes once a move: a scan of one small board, and a game's moves and figures."""

from cpython.list cimport PyList_New
from cpython.object cimport PyObject, PyTypeObject
from cpython.ref cimport Py_INCREF
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy

from noripan._core._bridge cimport (
    BOOL, UINT8, Cell, Grid, Span, State, as_cell, as_flag, as_span, await_turn, checked, is_small_grid, new_array,
    take_memory,
)
from noripan._core._kernels cimport (
    noripan_match3_find_matches, noripan_match3_game_describe, noripan_match3_game_legal_moves,
    noripan_match3_game_add_moves, noripan_match3_game_add_special, noripan_match3_game_swap, noripan_match3_game_tap,
    noripan_match3_game_use,
)
from noripan_api cimport (
    NORIPAN_MATCH3_MAX_LEGAL_MOVES, NORIPAN_MATCH3_MAX_SIDE, NORIPAN_MATCH3_OUTCOME_PLAYING, NORIPAN_MATCH3_USE_MOVES,
    NORIPAN_MATCH3_USE_SPECIAL, NORIPAN_NO_ROOM, noripan_error, noripan_match3_event, noripan_match3_game_info,
)

from noripan.match3._codes import Event, EventKind, Outcome

cdef extern from "Python.h":
    const unsigned long Py_Version
    object PyType_GenericAlloc(PyTypeObject *kind, Py_ssize_t items)
    int PyList_SetItem(object items, Py_ssize_t index, PyObject *stolen) except -1
    int PyTuple_SetItem(object items, Py_ssize_t index, PyObject *stolen) except -1
    object PyTuple_New(Py_ssize_t items)

cdef enum:
    SIDE = NORIPAN_MATCH3_MAX_SIDE
    USUAL_EVENTS = 512
    EVENT_FIELDS = 8
    SWAP = 0  # these two are beside the NORIPAN_MATCH3_USE_ values
    TAP = -1

# Every cell, move and code is made once, so that a call only hands out references. `kept` owns them.
cdef list kept = []
cdef PyObject *CELLS[SIDE * SIDE]
cdef PyObject *MOVES[3 * SIDE * SIDE]  # taps, across and down, by the upper or left cell
cdef PyObject *NUMBERS[256]
cdef PyObject *KINDS[256]
cdef PyObject *OUTCOMES[256]
cdef object EVENT = Event, WON = Outcome.WON, new_tuple = tuple.__new__
# From Python 3.14 a tuple has a field for its hash, which only its own constructor sets up.
cdef bint TUPLES_ARE_PLAIN = Py_Version < 0x030E0000


cdef int fill_table(PyObject **table, list values) except -1:
    cdef Py_ssize_t index
    kept.append(values)
    for index, value in enumerate(values):
        table[index] = <PyObject *>value
    return 0


cdef int fill_tables() except -1:
    cells = [divmod(index, <int>SIDE) for index in range(<int>SIDE * SIDE)]
    fill_table(CELLS, cells)
    fill_table(MOVES, [((row, col), (row + way // 2, col + way % 2)) for way in range(3) for row, col in cells])
    fill_table(NUMBERS, list(range(256)))
    fill_table(KINDS, [*EventKind, *range(len(EventKind), 256)])
    fill_table(OUTCOMES, [*Outcome, *range(len(Outcome), 256)])
    return 0


fill_tables()


cdef inline PyObject *shared(PyObject *value) noexcept:
    """A reference for a container to take."""
    Py_INCREF(<object>value)
    return value


cdef inline object new_event(const noripan_match3_event *event, tuple codes):
    """A named tuple's own constructor takes several times as long."""
    tile, wave = <object>event.tile, <object>NUMBERS[event.wave] if event.wave < 256 else <object>event.wave
    made = PyType_GenericAlloc(<PyTypeObject *>EVENT, EVENT_FIELDS) if TUPLES_ARE_PLAIN else PyTuple_New(EVENT_FIELDS)
    PyTuple_SetItem(made, 0, shared(KINDS[event.kind]))
    PyTuple_SetItem(made, 1, shared(<PyObject *>wave))
    PyTuple_SetItem(made, 2, shared(<PyObject *>tile))
    PyTuple_SetItem(made, 3, shared(CELLS[event.row * SIDE + event.col]))
    PyTuple_SetItem(made, 4, shared(CELLS[event.to_row * SIDE + event.to_col]))
    PyTuple_SetItem(made, 5, shared(NUMBERS[event.color]))
    special = codes[event.special]
    PyTuple_SetItem(made, 6, shared(<PyObject *>special))
    PyTuple_SetItem(made, 7, shared(NUMBERS[event.left]))
    return made if TUPLES_ARE_PLAIN else new_tuple(EVENT, made)


def scan(board, /):
    """The matches on one small array, or None for anything else."""
    cdef noripan_error error
    cdef Grid grid
    cdef void *at
    if not is_small_grid(board, &grid):
        return None
    matched = new_array(BOOL, False, &at, grid.height, grid.width, -1)
    checked(
        noripan_match3_find_matches(
            NULL, grid.cells, grid.cell_size, 1, grid.height, grid.width, <uint8_t *>at, &error
        ),
        &error,
    )
    return matched


cdef class Game(State):
    cdef Span level
    cdef object level_memory
    cdef tuple codes  # what events call each piece

    def _take_level(self, memory, codes):
        """Play on this opaque level from now on. The kernels refuse it unless it is the game's own."""
        cdef Span span
        as_span(memory, 0, False, &span)
        self.level = span
        self.level_memory, self.codes = memory, codes

    cdef int grow(self) except -1:
        """Make room for more history, unless another thread just has."""
        cdef void *at
        size = self.size
        memory = new_array(UINT8, True, &at, 2 * size, -1, -1)
        await_turn(self)
        if self.size == size:
            memcpy(at, self.at, size)
            take_memory(self, memory)
        return 0

    cdef int32_t play(self, int use, Cell a, Cell b, noripan_match3_event *events, int32_t capacity) except -1:
        """The row of `a` may instead be a count of moves or a special."""
        cdef noripan_error error
        cdef void *level = self.level.at
        cdef int64_t size = self.level.size
        cdef int32_t result
        while True:
            await_turn(self)
            if use == SWAP:
                result = noripan_match3_game_swap(
                    level, size, self.at, self.size, a.row, a.col, b.row, b.col, events, capacity, &error
                )
            elif use == TAP:
                result = noripan_match3_game_tap(
                    level, size, self.at, self.size, a.row, a.col, events, capacity, &error
                )
            elif use == NORIPAN_MATCH3_USE_MOVES:
                result = noripan_match3_game_add_moves(level, size, self.at, self.size, a.row, &error)
            elif use == NORIPAN_MATCH3_USE_SPECIAL:
                result = noripan_match3_game_add_special(
                    level, size, self.at, self.size, a.row, events, capacity, &error
                )
            else:
                result = noripan_match3_game_use(
                    level, size, self.at, self.size, use, a.row, a.col, b.row, b.col, events, capacity, &error
                )
            if result != NORIPAN_NO_ROOM:
                return checked(result, &error)
            self.grow()

    cdef object report(self, int use, Cell a, Cell b, events):
        cdef noripan_match3_event[USUAL_EVENTS] usual
        cdef void *written = usual
        cdef int32_t i, count, capacity = USUAL_EVENTS
        if not as_flag("events", events):
            return self.play(use, a, b, NULL, 0) > 0
        count = self.play(use, a, b, usual, capacity)
        while count > capacity:
            capacity = count
            _owner = new_array(UINT8, False, &written, capacity, sizeof(noripan_match3_event), -1)
            count = self.play(use, a, b, <noripan_match3_event *>written, capacity)
        happened = PyList_New(count)
        for i in range(count):
            event = new_event(<noripan_match3_event *>written + i, self.codes)
            PyList_SetItem(happened, i, shared(<PyObject *>event))
        return happened

    def _use(self, int use, a, b, events):
        cdef Cell first, second
        as_cell("cell", a, &first)
        as_cell("cell", b, &second)
        return self.report(use, first, second, events)

    cdef noripan_match3_game_info info(self) except *:
        cdef noripan_match3_game_info info
        cdef noripan_error error
        await_turn(self)
        checked(
            noripan_match3_game_describe(
                self.level.at, self.level.size, self.at, self.size, &info, sizeof(info), &error
            ),
            &error,
        )
        return info

    def legal_moves(self):
        """List the moves that can be played.

        Returns
        -------
        list of ((int, int), (int, int))
            Each pair of cells that can be swapped, upper or left cell first. A special that can be tapped comes as its
            cell twice. The list is empty when the game is over.
        """
        cdef uint8_t[4 * NORIPAN_MATCH3_MAX_LEGAL_MOVES] found
        cdef const uint8_t *move
        cdef noripan_error error
        cdef Py_ssize_t i, count, way
        await_turn(self)
        count = checked(
            noripan_match3_game_legal_moves(self.level.at, self.level.size, self.at, self.size, found, &error), &error
        )
        moves = PyList_New(count)
        for i in range(count):
            move = found + 4 * i
            way = 2 * (move[2] - move[0]) + move[3] - move[1]
            PyList_SetItem(moves, i, shared(MOVES[(way * SIDE + move[0]) * SIDE + move[1]]))
        return moves

    def swap(self, a, b, *, events=True):
        """Move the tile at `a` to `b`. A swap of neighbors that is not legal is undone, and uses no move.

        Parameters
        ----------
        a, b : (int, int)
            The row and the column of two neighbors.
        events : bool, default True
            Report what happened. Without that a move is several times faster, and tiles keep the same ids.

        Returns
        -------
        list of Event or bool
            What happened, in order, which is nothing for a swap that is not legal. With `events=False`, whether the
            swap was legal.

        Raises
        ------
        InputError
            If the cells are not neighbors on the board, or the game is over.
        """
        cdef Cell origin, target
        as_cell("a", a, &origin)
        as_cell("b", b, &target)
        return self.report(SWAP, origin, target, events)

    def tap(self, cell, *, events=True):
        """Fire the special on a cell, in a level with `tap`. That is a move.

        Parameters
        ----------
        cell : (int, int)
            Its row and column.
        events : bool, default True
            Report what happened.

        Returns
        -------
        list of Event or bool
            As `swap` does: nothing, or False, if there is no special or it is covered.

        Raises
        ------
        InputError
            If the level has no tapping, the cell is off the board, or the game is over.
        """
        return self._use(TAP, cell, cell, events)

    @property
    def moves_used(self):
        """The number of moves played."""
        return self.info().moves_used

    @property
    def moves_left(self):
        """The number of moves up to the limit, with any that were added."""
        return self.info().moves_left

    @property
    def stars(self):
        """How many of the level's `stars` the score has reached."""
        return self.info().stars

    @property
    def _actions(self):
        return self.info().actions

    @property
    def score(self):
        """The points so far."""
        return self.info().score

    @property
    def tiles_cleared(self):
        """The number of tiles cleared so far."""
        return self.info().tiles_cleared

    @property
    def shuffles(self):
        """How often the board had no move, and was shuffled."""
        return self.info().shuffles

    @property
    def outcome(self):
        """How the game stands, as an `Outcome`."""
        return <object>OUTCOMES[<uint8_t>self.info().outcome]

    @property
    def over(self):
        """Whether the game has ended."""
        return self.info().outcome != NORIPAN_MATCH3_OUTCOME_PLAYING

    @property
    def won(self):
        """Whether every goal is met."""
        return (<object>self).outcome is WON
