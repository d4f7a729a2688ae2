# Bots at play: whole games in a batch, and one move as a hint.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from common.bits cimport bit, count_bits, load_word, lowest_bit
from common.context cimport spend
from common.rng cimport Rng, draw
from match3.bots cimport bot_stream, choose_move
from match3.planes cimport col_of, list_cells, nth_cell, row_of
from match3.state cimport COLOR, MOVES, Game, Level, blockers, is_level, jellied, list_goals_left, planes, write_grid
from match3.turn cimport count_moves, deal_start, origin_of, play, set_up, target_of, write_move
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_MATCH3_BOT_SEARCH, NORIPAN_MATCH3_ILLEGAL_MOVE, NORIPAN_MATCH3_MAX_LEGAL_MOVES,
    NORIPAN_MATCH3_OUTCOME_PLAYING, NORIPAN_MATCH3_OUTCOME_WON, NORIPAN_NO_SOLUTION, NORIPAN_OK, noripan_context,
    noripan_match3_bot, noripan_match3_game, noripan_match3_level, noripan_match3_result,
)


cdef enum:
    MOVES_AT_ONCE = 6  # more than four columns usually have in one direction


cdef inline int write_moves(const Game *game, uint8_t *pairs) noexcept nogil:
    """In the order of `list_moves`, but in groups, whose count a CPU can predict. Up to a group more is written."""
    cdef int i, _spare, found, count = 0
    cdef uint8_t *out
    cdef uint64_t word
    for i in range(8):
        word = load_word(<const uint8_t *>(planes(game) + MOVES) + 8 * i)
        out = pairs + 4 * count
        count += count_bits(word)
        while word:
            for _spare in range(MOVES_AT_ONCE):
                found = lowest_bit(word | bit(63))
                write_pair(row_of(found), 4 * (i & 3) + col_of(found), i >> 2, out)
                word &= word - 1
                out += 4
    return count


cdef inline void write_pair(uint32_t row, uint32_t col, bint down, uint8_t *out) noexcept nogil:
    cdef uint32_t packed = (row | col << 8) * 0x10001U + (0x10000U if down else 0x1000000U)
    memcpy(out, &packed, 4)


cdef int ask_policy(const Level *level, const Game *game, const noripan_match3_bot *bot, Rng *rng) noexcept nogil:
    """The policy's move, or -1."""
    cdef uint8_t[4 * (NORIPAN_MATCH3_MAX_LEGAL_MOVES + MOVES_AT_ONCE)] pairs
    cdef uint8_t[256] board
    cdef int index, count = write_moves(game, pairs)
    write_grid(level, planes(game) + COLOR, 3, board)
    index = bot.policy(bot.user, game, board, level.height, level.width, pairs, count, draw(rng))
    return nth_cell(planes(game) + MOVES, 2, index) if 0 <= index < count else -1


cdef inline void add_heat(const Level *level, int64_t *grid, int cell) noexcept nogil:
    if row_of(cell) < level.height and col_of(cell) < level.width:
        grid[row_of(cell) * level.width + col_of(cell)] += 1


cdef bint is_bot(const noripan_match3_bot *bot) noexcept nogil:
    return bot != NULL and 0 <= bot.kind <= NORIPAN_MATCH3_BOT_SEARCH


cdef int32_t play_out(
    noripan_context *context, const Level *level, const noripan_match3_bot *bot, uint64_t seed, uint64_t index,
    Game *game, int64_t *heat, uint8_t *moves,
) noexcept nogil:
    cdef Rng rng = bot_stream(seed, index)
    cdef uint8_t[256] left
    cdef int32_t status = spend(context, 0)
    cdef int move, i
    set_up(level, game, seed, index)
    deal_start(level, game)
    while game.outcome == NORIPAN_MATCH3_OUTCOME_PLAYING and status == NORIPAN_OK:
        move = choose_move(level, game, bot.kind, &rng) if bot.policy == NULL else ask_policy(level, game, bot, &rng)
        if move < 0:
            return NORIPAN_MATCH3_ILLEGAL_MOVE
        if moves != NULL:
            write_move(move, moves + 4 * game.moves_used)
        if heat != NULL:
            add_heat(level, heat, origin_of(move))
            add_heat(level, heat, target_of(move))
        play(level, game, origin_of(move), target_of(move), NULL)
        status = spend(context, 1)
    if heat != NULL and game.outcome != NORIPAN_MATCH3_OUTCOME_WON:
        for i in range(list_cells(jellied(game) | blockers(game), left)):
            add_heat(level, heat + level.height * level.width, left[i])
    return status


cdef public int32_t noripan_match3_simulate(
    noripan_context *context, const noripan_match3_level *level, const noripan_match3_bot *bot, uint64_t seed,
    uint64_t first, int64_t count, noripan_match3_result *results, int64_t *heat,
) noexcept nogil:
    if not is_level(level) or not is_bot(bot) or results == NULL or count < 0:
        return NORIPAN_BAD_ARGUMENT
    cdef Game game
    cdef int64_t item
    cdef int32_t status
    for item in range(count):
        status = play_out(context, level, bot, seed, first + item, &game, heat, NULL)
        if status != NORIPAN_OK:
            return status
        results[item].score = game.score
        results[item].tiles_cleared = game.tiles_cleared
        results[item].moves_used = game.moves_used
        results[item].shuffles = game.shuffles
        results[item].outcome = game.outcome
        list_goals_left(level, &game, results[item].goals_left)
    return NORIPAN_OK


cdef public int32_t noripan_match3_moves_played(
    noripan_context *context, const noripan_match3_level *level, const noripan_match3_bot *bot, uint64_t seed,
    uint64_t index, uint8_t *moves,
) noexcept nogil:
    cdef Game game
    if not is_level(level) or not is_bot(bot) or moves == NULL:
        return NORIPAN_BAD_ARGUMENT
    return play_out(context, level, bot, seed, index, &game, NULL, moves) or game.moves_used


cdef public int32_t noripan_match3_hint(
    const noripan_match3_level *level, const noripan_match3_game *game, int32_t bot, uint8_t *move
) noexcept nogil:
    if not is_level(level) or game == NULL or move == NULL or not 0 <= bot <= NORIPAN_MATCH3_BOT_SEARCH:
        return NORIPAN_BAD_ARGUMENT
    if game.outcome != NORIPAN_MATCH3_OUTCOME_PLAYING or count_moves(game) == 0:
        return NORIPAN_NO_SOLUTION
    cdef Rng rng = bot_stream(game.score, game.moves_used)
    write_move(choose_move(level, game, bot, &rng), move)
    return NORIPAN_OK
