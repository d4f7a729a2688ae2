# A game, laid out in the caller's memory:
#
#   Header | answers | shown | tray | cell_of | movable | the stored puzzle | padding to 8 bytes | moves, if kept

from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t

from common.checks cimport check_state, refuse_state
from crossword.play cimport Counts, Table, are_sound, cell_count, is_cell
from noripan_api cimport NORIPAN_CROSSWORD_MOVE_HINT, NORIPAN_CROSSWORD_MOVE_PLACE, NORIPAN_OK, noripan_error

cdef enum:
    STARTED = 0x4E585701  # "NXW", and the layout's version

cdef struct Header:
    uint32_t mark
    Counts counts
    int32_t hints  # at the start
    uint32_t history
    uint32_t puzzle_size
    uint32_t moves

cdef struct Move:
    uint16_t kind
    uint16_t cell
    uint16_t tile

cdef struct Game:
    Header *header
    Table table


cdef inline int64_t puzzle_offset(const Counts *counts) noexcept nogil:
    return sizeof(Header) + 9 * counts.height * counts.width + 6 * counts.tiles


cdef inline int64_t game_bytes(const Header *header, int64_t moves) noexcept nogil:
    return ((puzzle_offset(&header.counts) + header.puzzle_size + 7) & ~7) + moves * <int64_t>sizeof(Move)


cdef inline uint8_t *puzzle_of(const Game *game) noexcept nogil:
    return <uint8_t *>game.header + puzzle_offset(&game.header.counts)


cdef inline Move *history_of(const Game *game) noexcept nogil:
    return <Move *>(<uint8_t *>game.header + game_bytes(game.header, 0))


cdef inline void lay_out(Game *game, const void *state) noexcept nogil:
    cdef Table *table = &game.table
    game.header = <Header *>state
    table.counts = &game.header.counts
    table.answers = <uint32_t *>(game.header + 1)
    table.shown = table.answers + cell_count(table)
    table.tray = table.shown + cell_count(table)
    table.cell_of = <int16_t *>(table.tray + table.counts.tiles)
    table.movable = <uint8_t *>(table.cell_of + table.counts.tiles)


cdef inline int32_t resume(Game *game, const void *state, int64_t size, noripan_error *error) noexcept nogil:
    cdef const Header *header = <const Header *>state
    cdef const char *maker = "noripan_crossword_game_start or noripan_crossword_game_load"
    cdef int32_t status = check_state(error, "game", state, size, sizeof(Header), STARTED, maker)
    if status != NORIPAN_OK:
        return status
    if not are_sound(&header.counts) or size < game_bytes(header, header.moves):
        return refuse_state(error, "game", maker)
    lay_out(game, state)
    return NORIPAN_OK


cdef inline bint next_move(const Game *game, int64_t *at, Move *move) noexcept nogil:
    """Step through the history from an `at` of 0. With none kept, go over the tiles twice: hints, and then the rest."""
    cdef const Table *table = &game.table
    cdef int32_t tiles = table.counts.tiles, tile, cell
    cdef bint hinting
    if game.header.history:
        if at[0] >= game.header.moves:
            return False
        move[0] = history_of(game)[at[0]]
        at[0] += 1
        return True
    while at[0] < 2 * tiles:
        hinting, tile = at[0] < tiles, at[0] % tiles
        cell = table.cell_of[tile]
        at[0] += 1
        if is_cell(table, cell) and hinting != (table.movable[cell] != 0):
            move[0] = Move(NORIPAN_CROSSWORD_MOVE_HINT if hinting else NORIPAN_CROSSWORD_MOVE_PLACE, cell, tile)
            return True
    return False
