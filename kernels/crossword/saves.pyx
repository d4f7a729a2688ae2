# Starting, saving and loading a game, and undoing. A save is the stored puzzle, the hints at the start and the moves.
# Loading makes those moves again, so no save holds a position that play cannot reach.

from libc.stdint cimport INT32_MAX, int16_t, int32_t, int64_t
from libc.string cimport memcpy, memset

from common.archive cimport (
    Archive, Reader, Writer, begin_archive, begin_section, damaged, end_archive, need_section,
    open_archive, put_bytes, put_u32, take_number, take_u32,
)
from common.checks cimport check_aligned, check_range, check_room, refuse
from common.options cimport read_options, write_defaults
from crossword.play cimport Counts, Table, fix, is_cell, is_loose, is_movable, is_right, lift, place, set_up
from crossword.puzzle cimport Puzzle, find_parts
from crossword.state cimport STARTED, Game, Header, Move, game_bytes, history_of, lay_out, next_move, puzzle_of, resume
from noripan_api cimport (
    NORIPAN_CROSSWORD_MAX_CELLS, NORIPAN_CROSSWORD_MOVE_HINT, NORIPAN_CROSSWORD_MOVE_PLACE,
    NORIPAN_CROSSWORD_MOVE_REMOVE, NORIPAN_OK, noripan_crossword_game_options, noripan_crossword_puzzle_open,
    noripan_error,
)

cdef enum:
    VERSION = 1
    STORED_MOVE = 5  # bytes


cdef inline noripan_crossword_game_options defaults() noexcept nogil:
    return noripan_crossword_game_options(struct_size=sizeof(noripan_crossword_game_options), hints=3, history=False)


cdef public int32_t noripan_crossword_game_defaults(
    noripan_crossword_game_options *options, int32_t size
) noexcept nogil:
    cdef noripan_crossword_game_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef int64_t start(
    const noripan_crossword_game_options *options, const void *data, int64_t data_size, int64_t moves, void *state,
    int64_t size, noripan_error *error,
) noexcept nogil:
    """Return the bytes that the game takes once its history has `moves` moves."""
    cdef Puzzle puzzle
    cdef Game game
    cdef int32_t status = (
        noripan_crossword_puzzle_open(data, data_size, NULL, 0, error) or find_parts(&puzzle, data, data_size, error)
    )
    if status != NORIPAN_OK:
        return status
    cdef Counts counts = Counts(puzzle.height, puzzle.width, puzzle.tiles, puzzle.tiles, options.hints)
    cdef Header header = Header(STARTED, counts, options.hints, options.history != 0, data_size, 0)
    cdef int64_t needed = game_bytes(&header, moves * header.history)
    if state == NULL:
        return needed
    status = check_aligned(error, "game", state, 8) or check_room(error, "game", size, needed)
    if status != NORIPAN_OK:
        return status
    memset(state, 0, needed)
    (<Header *>state)[0] = header
    lay_out(&game, state)
    set_up(&game.table, puzzle.grid, puzzle.blanks, puzzle.tray)
    memcpy(puzzle_of(&game), data, data_size)
    return needed


cdef public int64_t noripan_crossword_game_start(
    const noripan_crossword_game_options *given, const void *puzzle, int64_t puzzle_size, void *state, int64_t size,
    noripan_error *error,
) noexcept nogil:
    cdef noripan_crossword_game_options options = defaults()
    cdef int64_t status = (
        read_options(error, given, &options, sizeof(options))
        or check_range(error, "hints", options.hints, 0, INT32_MAX)
    )
    return status or start(&options, puzzle, puzzle_size, 0, state, size, error)


cdef public int64_t noripan_crossword_game_puzzle(
    const void *state, int64_t size, void *data, int64_t data_size, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef int64_t status = resume(&game, state, size, error)
    if status == NORIPAN_OK and data != NULL:
        status = check_room(error, "data", data_size, game.header.puzzle_size)
        if status == NORIPAN_OK:
            memcpy(data, puzzle_of(&game), game.header.puzzle_size)
    return status or <int64_t>game.header.puzzle_size


cdef public int64_t noripan_crossword_game_save(
    const void *state, int64_t size, void *data, int64_t data_size, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef Move move
    cdef int64_t at = 0, status = resume(&game, state, size, error)
    if status != NORIPAN_OK:
        return status
    cdef Writer writer = begin_archive(data, data_size, "XWGM", VERSION)
    begin_section(&writer, "PUZZ")
    put_bytes(&writer, puzzle_of(&game), game.header.puzzle_size)
    begin_section(&writer, "HINT")
    put_u32(&writer, game.header.hints)
    begin_section(&writer, "MOVE")
    while next_move(&game, &at, &move):
        put_bytes(&writer, &move.kind, 1)
        put_bytes(&writer, &move.cell, 2)
        put_bytes(&writer, &move.tile, 2)
    return end_archive(&writer, error)


cdef bint repeat(const Table *table, Move move, int16_t *last_tile) noexcept nogil:
    """Make a move if it is legal. `last_tile` saves a search for the tile on a cell, so a long history loads fast."""
    if not is_movable(table, move.cell) or not is_loose(table, move.tile):
        return False
    cdef int32_t source = table.cell_of[move.tile]
    if move.kind == NORIPAN_CROSSWORD_MOVE_REMOVE:
        lift(table, move.tile)
        return source == move.cell
    if move.kind == NORIPAN_CROSSWORD_MOVE_HINT:
        if table.counts.hints_left == 0 or table.tray[move.tile] != table.answers[move.cell]:
            return False
        if is_right(table, move.cell) or source >= 0 and is_right(table, source):
            return False
    elif move.kind != NORIPAN_CROSSWORD_MOVE_PLACE:
        return False
    if table.shown[move.cell]:
        lift(table, last_tile[move.cell])
    last_tile[move.cell] = move.tile
    if move.kind == NORIPAN_CROSSWORD_MOVE_HINT:
        fix(table, move.tile, move.cell)
    else:
        place(table, move.tile, move.cell)
    return True


cdef bint repeat_all(void *state, Reader *moves) noexcept nogil:
    cdef int16_t[NORIPAN_CROSSWORD_MAX_CELLS] last_tile
    cdef Game game
    cdef Move move
    lay_out(&game, state)
    while moves.left:
        move.kind = take_number(moves, 1)
        move.cell = take_number(moves, 2)
        move.tile = take_number(moves, 2)
        if not repeat(&game.table, move, last_tile):
            game.header.mark = 0
            return False
        if game.header.history:
            history_of(&game)[game.header.moves] = move
            game.header.moves += 1
    return True


cdef public int64_t noripan_crossword_game_load(
    const noripan_crossword_game_options *given, const void *data, int64_t data_size, void *state, int64_t size,
    noripan_error *error,
) noexcept nogil:
    cdef noripan_crossword_game_options options = defaults()
    cdef Archive archive
    cdef Reader puzzle, hints, moves
    cdef int32_t status = (
        read_options(error, given, &options, sizeof(options))
        or open_archive(&archive, data, data_size, "XWGM", VERSION, "PUZZ HINT MOVE", "a saved crossword game", error)
        or need_section(&archive, "PUZZ", &puzzle, error) or need_section(&archive, "HINT", &hints, error)
        or need_section(&archive, "MOVE", &moves, error)
    )
    if status != NORIPAN_OK:
        return status
    options.hints = take_u32(&hints)
    if hints.left or moves.left % STORED_MOVE:
        return damaged(&archive, error, "a section has the wrong length")
    if options.hints > INT32_MAX:
        return damaged(&archive, error, "it has too many hints")
    cdef int64_t needed = start(&options, puzzle.at, puzzle.left, moves.left // STORED_MOVE, state, size, error)
    if needed >= 0 and state != NULL and not repeat_all(state, &moves):
        return damaged(&archive, error, "one of its moves is not legal")
    return needed


cdef public int32_t noripan_crossword_game_undo(void *state, int64_t size, noripan_error *error) noexcept nogil:
    cdef int16_t[NORIPAN_CROSSWORD_MAX_CELLS] last_tile
    cdef Game game
    cdef int64_t at
    cdef int32_t tile, status = resume(&game, state, size, error)
    if status != NORIPAN_OK:
        return status
    if not game.header.history:
        return refuse(error, "this game keeps no history")
    if not game.header.moves:
        return refuse(error, "there is no move to undo")
    memset(last_tile, 0, sizeof(last_tile))
    for tile in range(game.header.counts.tiles):
        if is_cell(&game.table, game.table.cell_of[tile]):
            game.table.movable[game.table.cell_of[tile]] = 1
            lift(&game.table, tile)
    game.header.counts.hints_left = game.header.hints
    game.header.moves -= 1
    for at in range(game.header.moves):
        repeat(&game.table, history_of(&game)[at], last_tile)
    return history_of(&game)[game.header.moves].cell
