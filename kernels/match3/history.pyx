# A game as its deal and its actions: replaying, verifying, undoing, saving and loading.
#
# Undoing and loading both deal again and play the moves, on a spare game, so that a failure changes nothing.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from common.archive cimport (
    Archive, Reader, Writer, begin_section, check_taken, damaged, end_archive, find_section, need_section, put_bytes,
    put_u64, take_bytes, take_u64,
)
from common.checks cimport check_aligned, check_given, check_room, refuse
from common.context cimport spend
from common.options cimport write_info
from match3.opaque cimport (
    HISTORY, IDS, SPARE_MOVES, Deal, GameState, GameWithIds, action_at, check_buffer, check_game, check_history_room,
    check_level, deal_of, game_bytes, game_of, kept_by, level_bytes, level_of, position_bytes, stored_in,
)
from match3.plan cimport is_container
from match3.saves cimport begin_save, open_save
from match3.views cimport MOVE_BYTES
from noripan_api cimport (
    NORIPAN_MATCH3_USE_MOVES, NORIPAN_MATCH3_USE_SPECIAL, NORIPAN_OK, noripan_context, noripan_error,
    noripan_match3_game_add_moves, noripan_match3_game_add_special, noripan_match3_game_defaults,
    noripan_match3_game_options, noripan_match3_game_start, noripan_match3_game_swap, noripan_match3_game_use,
    noripan_match3_level_load, noripan_match3_verdict,
)

cdef struct Record:
    Deal deal
    const uint8_t *moves
    int32_t count


cdef inline int cells_in(const void *level) noexcept nogil:
    return level_of(level).rules.height * level_of(level).rules.width


cdef inline int32_t check_history(
    noripan_error *error, const void *level, int64_t level_size, const void *state, int64_t size
) noexcept nogil:
    cdef int32_t status = check_game(error, level, level_size, state, size)
    if status == NORIPAN_OK and not kept_by(state) & HISTORY:
        return refuse(error, "this game keeps no history: it was started without one, or was reseeded")
    return status


cdef inline int32_t amount_of(const uint8_t *action) noexcept nogil:
    return action[1] | action[2] << 8 | action[3] << 16


cdef inline int32_t play_one(
    const void *level, void *state, int64_t size, const uint8_t *action, noripan_error *error
) noexcept nogil:
    """Return as a swap does."""
    cdef int64_t length = level_bytes(level)
    cdef int use = action[0] >> 4, row = action[0] & 15, col = action[1], to_row = action[2], to_col = action[3]
    if use == 0:
        return noripan_match3_game_swap(level, length, state, size, row, col, to_row, to_col, NULL, 0, error)
    if use == NORIPAN_MATCH3_USE_MOVES and row == 0:
        return noripan_match3_game_add_moves(level, length, state, size, amount_of(action), error)
    if use == NORIPAN_MATCH3_USE_SPECIAL and row == 0:
        return noripan_match3_game_add_special(level, length, state, size, amount_of(action), NULL, 0, error)
    return noripan_match3_game_use(level, length, state, size, use, row, col, to_row, to_col, NULL, 0, error)


cdef int32_t play_moves(
    noripan_context *context, const void *level, void *state, int64_t size, const uint8_t *moves, int32_t count
) noexcept nogil:
    """How many were legal, or a status. Any history has room for them."""
    cdef int32_t played, status
    for played in range(count):
        if play_one(level, state, size, moves, NULL) <= 0:
            return played
        moves += <int>MOVE_BYTES
        status = spend(context, 1)
        if status != NORIPAN_OK:
            return status
    return count


cdef public int32_t noripan_match3_game_replay(
    noripan_context *context, const void *level, int64_t level_size, void *state, int64_t size, const uint8_t *moves,
    int32_t count, noripan_error *error,
) noexcept nogil:
    cdef int32_t status = (
        check_game(error, level, level_size, state, size) or check_buffer(error, "moves", moves, "count", count)
    )
    if status != NORIPAN_OK or count == 0:
        return status
    return check_history_room(error, level, state, size, count) or play_moves(context, level, state, size, moves, count)


cdef void explain_illegal(
    noripan_error *reason, const void *level, void *state, int64_t size, const uint8_t *action
) noexcept nogil:
    cdef int use = action[0] >> 4, row = action[0] & 15, col = action[1], to_row = action[2], to_col = action[3]
    if play_one(level, state, size, action, reason) < 0:
        return
    if use:
        refuse(reason, "the booster finds nothing to act on")
    elif row == to_row and col == to_col:
        refuse(reason, "there is no special to tap at ({}, {})", row, col)
    else:
        refuse(reason, "swapping ({}, {}) and ({}, {}) makes no match, or they cannot move", row, col, to_row, to_col)


cdef public int32_t noripan_match3_game_verify(
    noripan_context *context, const void *level, int64_t level_size, void *state, int64_t size, const uint8_t *moves,
    int32_t count, noripan_match3_verdict *verdict, int32_t verdict_size, noripan_error *error,
) noexcept nogil:
    cdef noripan_match3_verdict full
    cdef noripan_error reason
    memset(&full, 0, sizeof(full))
    memset(&reason, 0, sizeof(reason))
    cdef int32_t use, _, played = (
        check_given(error, "verdict", verdict)
        or write_info(error, "verdict", verdict, verdict_size, &full, sizeof(full))
        or noripan_match3_game_replay(context, level, level_size, state, size, moves, count, error)
    )
    if played < 0:
        return played
    for _ in range(played):
        use = moves[0] >> 4
        if use == NORIPAN_MATCH3_USE_MOVES:
            full.added_moves += amount_of(moves)
        elif use == NORIPAN_MATCH3_USE_SPECIAL:
            full.specials[moves[1]] += 1
        elif use:
            full.boosters[use] += 1
        moves += <int>MOVE_BYTES
    if played < count:
        explain_illegal(&reason, level, state, size, moves)
        memcpy(full.reason, reason.message, sizeof(reason))
    return write_info(error, "verdict", verdict, verdict_size, &full, sizeof(full)) or played


cdef int32_t restore(
    noripan_context *context, const void *level, const Record *record, bint events, void *state, noripan_error *error
) noexcept nogil:
    """Write the position after a record's moves, and leave the history that follows it to the caller."""
    cdef GameWithIds spare
    cdef noripan_match3_game_options options
    noripan_match3_game_defaults(&options, sizeof(options))
    options.events, options.history = events, False
    options.board = <const uint8_t *>record.deal.board if record.deal.has_board else NULL
    cdef int64_t size = noripan_match3_game_start(
        &options, level, level_bytes(level), record.deal.seed, record.deal.index, &spare, sizeof(spare), error
    )
    cdef int32_t played = size if size < 0 else play_moves(context, level, &spare, size, record.moves, record.count)
    if played < 0:
        return played
    if played < record.count:
        return refuse(error, "move {} of the saved game is illegal", played)
    memcpy(state, &spare, position_bytes(level, spare.state.keeps))
    (<GameState *>state).keeps |= HISTORY
    return NORIPAN_OK


cdef public int32_t noripan_match3_game_undo(
    noripan_context *context, const void *level, int64_t level_size, void *state, int64_t size, uint8_t *move,
    noripan_error *error,
) noexcept nogil:
    cdef int32_t status = check_history(error, level, level_size, state, size)
    if status != NORIPAN_OK:
        return status
    cdef Record record = Record(deal_of(level, state)[0], action_at(level, state, 0), game_of(state).actions - 1)
    if record.count < 0:
        return refuse(error, "there is no move to undo")
    status = restore(context, level, &record, kept_by(state) & IDS, state, error)
    if status == NORIPAN_OK and move != NULL:
        memcpy(move, action_at(level, state, record.count), MOVE_BYTES)
    return status


cdef public int32_t noripan_match3_game_read_deal(
    const void *level, int64_t level_size, const void *state, int64_t size, uint64_t *seed, uint64_t *index,
    uint8_t *board, noripan_error *error,
) noexcept nogil:
    cdef int32_t status = (
        check_history(error, level, level_size, state, size) or check_given(error, "seed", seed)
        or check_given(error, "index", index)
    )
    if status != NORIPAN_OK:
        return status
    seed[0], index[0] = deal_of(level, state).seed, deal_of(level, state).index
    if board != NULL:
        memcpy(board, deal_of(level, state).board, cells_in(level))
    return deal_of(level, state).has_board != 0


cdef public int32_t noripan_match3_game_read_moves(
    const void *level, int64_t level_size, const void *state, int64_t size, uint8_t *moves, int32_t capacity,
    noripan_error *error,
) noexcept nogil:
    cdef int32_t status = (
        check_history(error, level, level_size, state, size)
        or check_buffer(error, "moves", moves, "capacity", capacity)
    )
    if status == NORIPAN_OK and capacity > 0:
        memcpy(moves, action_at(level, state, 0), MOVE_BYTES * min(capacity, game_of(state).actions))
    return status or game_of(state).actions


cdef public int64_t noripan_match3_game_save(
    const void *level, int64_t level_size, const void *state, int64_t size, void *data, int64_t data_size,
    noripan_error *error,
) noexcept nogil:
    cdef int32_t status = check_history(error, level, level_size, state, size)
    if status != NORIPAN_OK:
        return status
    cdef bint is_later = is_container(stored_in(level), NULL) or game_of(state).actions > game_of(state).moves_used
    cdef Writer writer = begin_save(data, data_size, is_later)
    begin_section(&writer, "LEVL")
    put_bytes(&writer, stored_in(level).at, stored_in(level).left)
    begin_section(&writer, "DEAL")
    put_u64(&writer, deal_of(level, state).seed)
    put_u64(&writer, deal_of(level, state).index)
    if deal_of(level, state).has_board:
        begin_section(&writer, "BORD")
        put_bytes(&writer, deal_of(level, state).board, cells_in(level))
    begin_section(&writer, "MOVE")
    put_bytes(&writer, action_at(level, state, 0), MOVE_BYTES * game_of(state).actions)
    return end_archive(&writer, error)


cdef int32_t check_saved_level(noripan_error *error, const void *level, Reader saved) noexcept nogil:
    if saved.left == stored_in(level).left and memcmp(saved.at, stored_in(level).at, saved.left) == 0:
        return NORIPAN_OK
    cdef int64_t size = noripan_match3_level_load(saved.at, saved.left, NULL, 0, error)
    return size if size < 0 else refuse(error, "the saved game is of another level; load its level from the same bytes")


cdef int32_t read_record(
    noripan_error *error, const void *level, int64_t level_size, const void *data, int64_t data_size, Record *record
) noexcept nogil:
    cdef Archive opened
    cdef Archive *archive = &opened
    cdef Reader saved_level, deal, board, moves
    cdef int32_t status = (
        check_level(error, level, level_size) or open_save(archive, data, data_size, &saved_level, error)
        or check_saved_level(error, level, saved_level) or need_section(archive, "DEAL", &deal, error)
        or need_section(archive, "MOVE", &moves, error)
    )
    if status != NORIPAN_OK:
        return status
    memset(record, 0, sizeof(Record))
    record.deal.seed = take_u64(&deal)
    record.deal.index = take_u64(&deal)
    record.deal.has_board = find_section(archive, "BORD", &board)
    cdef const uint8_t *colors = take_bytes(&board, cells_in(level)) if record.deal.has_board else NULL
    if colors != NULL:
        memcpy(record.deal.board, colors, cells_in(level))
    record.count = moves.left // MOVE_BYTES
    record.moves = take_bytes(&moves, <int64_t>MOVE_BYTES * record.count)
    if archive.version == 1 and record.count > level_of(level).rules.move_limit:
        return damaged(archive, error, "it has more moves than its level allows")
    return (
        check_taken(archive, &deal, error) or check_taken(archive, &board, error) or check_taken(archive, &moves, error)
    )


cdef public int64_t noripan_match3_game_load(
    noripan_context *context, const void *level, int64_t level_size, const void *data, int64_t data_size, void *state,
    int64_t size, noripan_error *error,
) noexcept nogil:
    cdef Record record
    cdef int64_t status = read_record(error, level, level_size, data, data_size, &record)
    if status != NORIPAN_OK:
        return status
    cdef int64_t needed = game_bytes(level, IDS | HISTORY, record.count + SPARE_MOVES)
    if state == NULL:
        return needed
    status = (
        check_aligned(error, "game", state, 8) or check_room(error, "game", size, needed)
        or restore(context, level, &record, True, state, error)
    )
    if status == NORIPAN_OK:
        deal_of(level, state)[0] = record.deal
        memcpy(action_at(level, state, 0), record.moves, MOVE_BYTES * record.count)
    return status or needed


cdef public int32_t noripan_match3_read_replay(
    const void *level, int64_t level_size, const void *data, int64_t data_size, uint64_t *seed, uint64_t *index,
    uint8_t *board, uint8_t *moves, int32_t capacity, noripan_error *error,
) noexcept nogil:
    cdef Record record
    cdef int32_t status = (
        read_record(error, level, level_size, data, data_size, &record) or check_given(error, "seed", seed)
        or check_given(error, "index", index) or check_buffer(error, "moves", moves, "capacity", capacity)
    )
    if status != NORIPAN_OK:
        return status
    seed[0], index[0] = record.deal.seed, record.deal.index
    if board != NULL:
        memcpy(board, record.deal.board, cells_in(level))
    if capacity > 0:
        memcpy(moves, record.moves, <int64_t>MOVE_BYTES * min(capacity, record.count))
    return record.count
