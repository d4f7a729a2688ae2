"""The calls that an engine makes once a move: a game's start, its moves, and what shows of it."""

from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from noripan._core._bridge cimport (
    BOOL, SMALL_CELLS, UINT8, Cell, Grid, Span, State, as_cell, as_int32, as_int64, as_span, await_turn, checked,
    is_small_grid, new_array, take_memory,
)
from noripan._core._kernels cimport (
    noripan_flood_game_defaults, noripan_flood_game_describe, noripan_flood_game_moves, noripan_flood_game_outcome,
    noripan_flood_game_play, noripan_flood_game_read, noripan_flood_game_start, noripan_flood_game_undo,
)
from noripan_api cimport (
    NORIPAN_FLOOD_PLAYING, NORIPAN_FLOOD_WON, NORIPAN_NO_ROOM, NORIPAN_UNSET, noripan_error, noripan_flood_game_options,
    noripan_flood_game_info,
)

from noripan._core import _kernels, batch, memory
from noripan._core.errors import NoRoomError

cdef enum:
    BRIEF_BYTES = 1 << 17  # any call on a game of this size is over in a fraction of a millisecond, and keeps the GIL
    COST_PER_BYTE = 2


def cost_of(State game not None, /):
    """The most that a call on a game may cost, but for a hint."""
    return COST_PER_BYTE * game.size


cdef bint as_colors(const Grid *grid, uint8_t *colors) noexcept:
    """Whether every cell fits in a byte."""
    cdef int cell, cells = grid.height * grid.width
    cdef uint64_t value, seen = 0
    for cell in range(cells):
        if grid.cell_size == 1:
            value = (<const uint8_t *>grid.cells)[cell]
        elif grid.cell_size == 8:
            value = (<const uint64_t *>grid.cells)[cell]
        elif grid.cell_size == 4:
            value = (<const uint32_t *>grid.cells)[cell]
        else:
            value = (<const uint16_t *>grid.cells)[cell]
        colors[cell] = <uint8_t>value
        seen |= value
    return seen <= (127 if grid.signed and grid.cell_size == 1 else 255)


def start_small(State game not None, board, start, move_limit, /):
    """Start a game, and return True, if its board is a small array that holds only colors."""
    cdef uint8_t[SMALL_CELLS] colors
    cdef noripan_flood_game_options options
    cdef noripan_error error
    cdef Grid grid
    cdef Cell cell
    cdef void *at = NULL
    if not is_small_grid(board, &grid) or not as_colors(&grid, colors):
        return False
    as_cell("start", start, &cell)
    noripan_flood_game_defaults(&options, sizeof(options))
    if move_limit is not None:
        options.move_limit = as_int64("move_limit", move_limit)
    cdef int64_t size = noripan_flood_game_start(
        NULL, &options, NULL, grid.height, grid.width, cell.row, cell.col, NULL, 0, &error
    )
    state = new_array(UINT8, False, &at, checked(size, &error), -1, -1)
    size = noripan_flood_game_start(
        NULL, &options, colors, grid.height, grid.width, cell.row, cell.col, at, size, &error
    )
    checked(size, &error)
    take_memory(game, state)
    return True


cdef int look_at(State game, noripan_flood_game_info *info) except -1:
    cdef noripan_error error
    await_turn(game)
    return checked(noripan_flood_game_describe(game.at, game.size, info, sizeof(info[0]), &error), &error)


def shape_of(State game not None, /):
    cdef noripan_flood_game_info info
    look_at(game, &info)
    return info.height, info.width


cdef int outcome_of(State game) except -1:
    cdef noripan_error error
    await_turn(game)
    return checked(noripan_flood_game_outcome(game.at, game.size, &error), &error)


cdef object grid_of(State game, bint owned):
    """The mask of owned cells, or else the colors."""
    cdef noripan_flood_game_info info
    cdef noripan_error error
    cdef void *at
    look_at(game, &info)
    if game.size > BRIEF_BYTES:
        grid = memory.empty((info.height, info.width), "bool" if owned else "uint8")
        grids = (None, grid, None) if owned else (grid, None, None)
        batch.call(_kernels.flood_game_read, cost_of(game), game, info.height, info.width, *grids)
        return grid
    grid = new_array(BOOL if owned else UINT8, False, &at, info.height, info.width, -1)
    await_turn(game)
    cdef int32_t status = noripan_flood_game_read(
        NULL, game.at, game.size, info.height, info.width, NULL if owned else <uint8_t *>at,
        <uint8_t *>at if owned else NULL, NULL, &error,
    )
    checked(status, &error)
    return grid


cdef int make_room(State game) except -1:
    """Another thread may do so first, while this one allocates."""
    cdef Span span
    larger = memory.empty((game.size + game.size // 4,), "uint8")
    as_span(larger, 0, True, &span)
    await_turn(game)
    if game.size < span.size:
        memcpy(span.at, game.at, game.size)
        take_memory(game, larger)
    return 0


def _play_if_room(context, game, color):
    try:
        return _kernels.flood_game_play(context, game, color)
    except NoRoomError:
        return NORIPAN_NO_ROOM


cdef class Game(State):
    @property
    def start(self):
        """The (row, col) that the owned region grows from."""
        cdef noripan_flood_game_info info
        look_at(self, &info)
        return info.start_row, info.start_col

    @property
    def move_limit(self):
        """The number of moves that may be played, or None for no limit."""
        cdef noripan_flood_game_info info
        look_at(self, &info)
        return None if info.move_limit == NORIPAN_UNSET else info.move_limit

    @property
    def color(self):
        """The color of the owned region."""
        cdef noripan_flood_game_info info
        look_at(self, &info)
        return info.color

    @property
    def moves(self):
        """A tuple of the colors played so far."""
        cdef noripan_error error
        cdef int64_t room = -1, count = 0
        while room != count:
            room = count
            colors = PyBytes_FromStringAndSize(NULL, room)
            await_turn(self)
            count = noripan_flood_game_moves(self.at, self.size, <uint8_t *>PyBytes_AsString(colors), room, &error)
            checked(count, &error)
        return tuple(colors)

    @property
    def moves_used(self):
        """The number of moves played so far."""
        cdef noripan_flood_game_info info
        look_at(self, &info)
        return info.moves_used

    @property
    def owned(self):
        """A new mask of the owned cells."""
        return grid_of(self, True)

    @property
    def board(self):
        """A new array of the colors as they stand."""
        return grid_of(self, False)

    @property
    def won(self):
        """Whether every cell is owned."""
        return outcome_of(self) == NORIPAN_FLOOD_WON

    @property
    def over(self):
        """Whether the game is won or out of moves."""
        return outcome_of(self) != NORIPAN_FLOOD_PLAYING

    def play(self, color):
        """Play a color. The color already owned changes nothing, and uses no move.

        Parameters
        ----------
        color : int
            From 0 to 255.

        Returns
        -------
        int
            The number of cells gained.

        Raises
        ------
        InputError
            If the move limit is reached.
        """
        cdef noripan_error error
        cdef int32_t gained, played = as_int32("color", color)
        while True:
            await_turn(self)
            if self.size > BRIEF_BYTES:
                gained = batch.call(_play_if_room, cost_of(self), self, played)
            else:
                gained = noripan_flood_game_play(NULL, self.at, self.size, played, &error)
            if gained != NORIPAN_NO_ROOM:
                return checked(gained, &error)
            make_room(self)

    def undo(self):
        """Take back the last move.

        Returns
        -------
        int
            Its color.

        Raises
        ------
        InputError
            If no move has been played.
        """
        cdef noripan_error error
        await_turn(self)
        if self.size > BRIEF_BYTES:
            return batch.call(_kernels.flood_game_undo, cost_of(self), self)
        return checked(noripan_flood_game_undo(NULL, self.at, self.size, &error), &error)
