# A game as the opaque state that a caller owns.

from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

from common.checks cimport check_aligned, check_room, check_state, refuse, refuse_state
from common.rng cimport Rng
from noripan_api cimport (
    NORIPAN_OK, NORIPAN_YUT_MAX_PENDING, NORIPAN_YUT_MAX_PIECES, NORIPAN_YUT_MAX_PLAYERS, NORIPAN_YUT_MAX_SIDES,
    noripan_error, noripan_yut_game, noripan_yut_rules,
)
from yut.board cimport KINDS, build_board
from yut.turn cimport choice_stream, clear_state, stick_stream

cdef enum:
    GAME_MARK = 0x47545559

cdef struct Game:
    # Numba code reads `core` in place (see yut/_layout.py), so it stays where it is. Anything new goes after it.
    uint32_t mark
    bint in_teams  # the rules named teams, even if of one player each
    noripan_yut_game core


cdef inline bint is_safe(const noripan_yut_game *game) noexcept nogil:
    """Whether all that serves as an index or a count is within its array."""
    return (
        2 <= game.board.rules.sides <= NORIPAN_YUT_MAX_SIDES and 0 <= game.state.side < game.board.rules.sides
        and 0 <= game.state.player < game.board.rules.players <= NORIPAN_YUT_MAX_PLAYERS
        and 1 <= game.board.rules.pieces <= NORIPAN_YUT_MAX_PIECES and -1 <= game.state.winner < game.board.rules.sides
        and 0 <= game.state.held < 1 << KINDS and 0 <= game.state.owed <= 2 * NORIPAN_YUT_MAX_PENDING
    )


cdef inline int32_t refuse_game(noripan_error *error) noexcept nogil:
    return refuse_state(error, "game", "noripan_yut_game_start")


cdef inline int32_t check_mark(noripan_error *error, const void *game, int64_t size) noexcept nogil:
    """Enough for a call that only copies fields out."""
    return check_state(error, "game", game, size, sizeof(Game), GAME_MARK, "noripan_yut_game_start")


cdef inline int32_t check_game(noripan_error *error, const void *game, int64_t size) noexcept nogil:
    cdef int32_t status = check_mark(error, game, size)
    if status != NORIPAN_OK or is_safe(&(<const Game *>game).core):
        return status
    return refuse_game(error)


cdef inline noripan_yut_game *core_of(const void *game) noexcept nogil:
    return &(<Game *>game).core


cdef inline int32_t check_place(noripan_error *error, const void *game, int64_t size) noexcept nogil:
    """For memory that is to take a game. Null only measures."""
    if game == NULL:
        return NORIPAN_OK
    return check_aligned(error, "game", game, 8) or check_room(error, "game", size, sizeof(Game))


cdef inline void start_core(
    noripan_yut_game *game, const noripan_yut_rules *rules, uint64_t seed, uint64_t index
) noexcept nogil:
    build_board(&game.board, rules)
    clear_state(&game.board, &game.state, 0)
    (<Rng *>game.sticks)[0] = stick_stream(seed, index)
    (<Rng *>game.choices)[0] = choice_stream(seed, index)


cdef inline int32_t check_streams(noripan_error *error, const uint64_t *streams) noexcept nogil:
    """A stream of zeros would stay so, and a draw that must be repeated would never end."""
    if streams[0] | streams[1] == 0 or streams[2] | streams[3] == 0:
        return refuse(error, "neither of the streams may be all zero")
    return NORIPAN_OK


cdef inline void set_streams(noripan_yut_game *game, const uint64_t *streams) noexcept nogil:
    memcpy(game.sticks, streams, sizeof(game.sticks))
    memcpy(game.choices, streams + 2, sizeof(game.choices))
