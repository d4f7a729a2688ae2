# The insides of the state that callers hold.
#
#   a level   LevelState | its stored bytes
#   a game    GameState, to the end of its level's planes | tile ids, with events | Deal and 4 bytes an action, with
#             history
#
# A game has the fingerprint of its level and not a copy, so that a policy's look ahead copies little.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from common.archive cimport Reader
from common.checks cimport check_given, check_range, check_room, check_state, fail, refuse, refuse_state
from match3.state cimport MOST_CELLS, Game, Level, bytes_of_game, is_level
from match3.views cimport MOVE_BYTES
from noripan_api cimport NORIPAN_MATCH3_ALL_GOALS, NORIPAN_MATCH3_LAYERS, NORIPAN_NO_ROOM, NORIPAN_OK, noripan_error

cdef enum:
    LEVEL_MARK = 0x4E4D4C02  # "NML", and the layout's version
    GAME_MARK = 0x4E4D4702  # "NMG"
    SPARE_MOVES = 128  # the room in a new history: few levels allow more moves

cdef enum:  # what a game keeps
    IDS = 1
    HISTORY = 2

cdef struct LevelState:
    uint32_t mark
    int32_t colors  # as designed; the core counts only those that can appear
    uint64_t fingerprint  # of the stored bytes
    int64_t stored_size
    Level core

cdef struct GameState:
    uint32_t mark
    uint32_t keeps
    uint64_t fingerprint
    Game core

cdef struct GameWithIds:
    GameState state
    uint32_t ids[MOST_CELLS + 2]

cdef struct Deal:
    uint64_t seed
    uint64_t index
    int64_t has_board
    uint8_t board[MOST_CELLS]


cdef inline const Level *level_of(const void *level) noexcept nogil:
    return &(<const LevelState *>level).core


cdef inline Game *game_of(const void *state) noexcept nogil:
    return &(<GameState *>state).core


cdef inline uint32_t kept_by(const void *state) noexcept nogil:
    return (<const GameState *>state).keeps


cdef inline int64_t level_bytes(const void *level) noexcept nogil:
    return sizeof(LevelState) + (<const LevelState *>level).stored_size


cdef inline Reader stored_in(const void *level) noexcept nogil:
    return Reader(<const uint8_t *>level + sizeof(LevelState), (<const LevelState *>level).stored_size)


cdef inline int64_t position_bytes(const void *level, uint32_t keeps) noexcept nogil:
    cdef int64_t ids = 16 * level_of(level).rules.height + 2 if keeps & IDS else 0
    return sizeof(GameState) - sizeof(Game) + bytes_of_game(level_of(level)) + ids * sizeof(uint32_t)


cdef inline int64_t game_bytes(const void *level, uint32_t keeps, int64_t actions) noexcept nogil:
    return position_bytes(level, keeps) + (<int64_t>sizeof(Deal) + MOVE_BYTES * actions if keeps & HISTORY else 0)


cdef inline uint32_t *ids_of(const void *level, const void *state) noexcept nogil:
    return <uint32_t *>(<uint8_t *>state + position_bytes(level, 0))


cdef inline Deal *deal_of(const void *level, const void *state) noexcept nogil:
    return <Deal *>(<uint8_t *>state + position_bytes(level, kept_by(state)))


cdef inline uint8_t *action_at(const void *level, const void *state, int64_t number) noexcept nogil:
    return <uint8_t *>(deal_of(level, state) + 1) + MOVE_BYTES * number


cdef inline void mark_game(GameState *state, const LevelState *level, uint32_t keeps) noexcept nogil:
    state.mark, state.keeps, state.fingerprint = GAME_MARK, keeps, level.fingerprint


cdef inline int32_t check_level(noripan_error *error, const void *level, int64_t size) noexcept nogil:
    cdef const char *maker = "noripan_match3_level_make or noripan_match3_level_load"
    cdef int32_t status = check_state(error, "level", level, size, sizeof(LevelState), LEVEL_MARK, maker)
    if status == NORIPAN_OK and not (is_level(level_of(level)) and size >= level_bytes(level)):
        return refuse_state(error, "level", maker)
    return status


cdef inline int32_t check_game_of(
    noripan_error *error, const void *level, const void *state, int64_t size
) noexcept nogil:
    """For a level that has been checked."""
    cdef const char *maker = "noripan_match3_game_start or noripan_match3_game_load"
    cdef int32_t status = check_state(error, "game", state, size, sizeof(GameState) - sizeof(Game), GAME_MARK, maker)
    if status != NORIPAN_OK:
        return status
    if (<const GameState *>state).fingerprint != (<const LevelState *>level).fingerprint:
        return refuse(error, "game was started on another level; give the level that it started on")
    if size < position_bytes(level, 0) or size < game_bytes(level, kept_by(state), <uint32_t>game_of(state).actions):
        return refuse_state(error, "game", maker)
    return NORIPAN_OK


cdef inline int32_t check_game(
    noripan_error *error, const void *level, int64_t level_size, const void *state, int64_t size
) noexcept nogil:
    return check_level(error, level, level_size) or check_game_of(error, level, state, size)


cdef inline int32_t check_ids(noripan_error *error, const void *state) noexcept nogil:
    return 0 if kept_by(state) & IDS else refuse(error, "this game keeps no tile ids; start it with events=True")


cdef inline int32_t check_history_room(
    noripan_error *error, const void *level, const void *state, int64_t size, int64_t more
) noexcept nogil:
    cdef int64_t needed = game_bytes(level, kept_by(state), game_of(state).actions + more)
    if size >= needed:
        return NORIPAN_OK
    return fail(
        error, NORIPAN_NO_ROOM, "game has {,} bytes, and its history needs {,}; copy it to a larger buffer", size,
        needed,
    )


cdef inline int32_t check_layer(noripan_error *error, int32_t layer, const uint8_t *grid) noexcept nogil:
    return check_range(error, "layer", layer, 0, NORIPAN_MATCH3_LAYERS - 1) or check_given(error, "grid", grid)


cdef inline int32_t check_buffer(
    noripan_error *error, const char *name, const void *items, const char *count_name, int32_t count
) noexcept nogil:
    return check_range(error, count_name, count, 0, INT32_MAX) or (check_given(error, name, items) if count else 0)


cdef inline int32_t check_goals_left(
    noripan_error *error, const int32_t *goals_left, int32_t goal_count, int64_t games
) noexcept nogil:
    return (
        check_range(error, "goal_count", goal_count, 0, NORIPAN_MATCH3_ALL_GOALS)
        or (check_given(error, "goals_left", goals_left) if goal_count and games else 0)
    )


cdef inline int64_t copy_out(noripan_error *error, Reader source, void *data, int64_t size) noexcept nogil:
    """As a save function."""
    if data == NULL or source.left == 0:
        return source.left
    cdef inline int64_t status = check_room(error, "data", size, source.left)
    if status == NORIPAN_OK:
        memcpy(data, source.at, source.left)
    return status or source.left
