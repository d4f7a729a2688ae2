# The greedy and the search bot.
#
# Both play on copies whose refill stream is replaced by the bot's own, so they never see what will really fall.
# Neither looks at the move limit: one batch with a high limit then gives the win rate at every lower limit.

from libc.stdint cimport INT64_MIN, int32_t, int64_t, uint64_t

from common.rng cimport Rng, below, draw, stream
from common.skill cimport FULL_SKILL, draw_move
from match3.pieces cimport Wave
from match3.planes cimport row_of
from match3.state cimport Game, Level, copy_game
from match3.turn cimport count_moves, list_moves, nth_move, open_move, origin_of, resolve, target_of
from match3.wave cimport run_wave
from match3.worth cimport WIN, Weights, weigh, worth
from noripan_api cimport (
    NORIPAN_MATCH3_BOT_GREEDY, NORIPAN_MATCH3_BOT_RANDOM, NORIPAN_MATCH3_MAX_LEGAL_MOVES,
    NORIPAN_MATCH3_OUTCOME_PLAYING, NORIPAN_MATCH3_OUTCOME_WON,
)

cdef enum:
    SAMPLES_A_ROUND = 3
    ROUNDS = 3  # the search keeps the best third of the moves after each
    FINE = 32  # parts of a worth, so that rows and means can count
    LOWER_ROW = FINE // 5  # what a row further down is worth to a bot that errs; at its best it only breaks ties
    GREEDY_UNIT = 12 * FINE  # for skill.pxd
    SEARCH_UNIT = 40 * FINE


cdef inline int greedy_move(
    const Level *level, const Game *game, const Weights *weights, Rng *rng, int64_t *best_worth, int64_t *worths
) noexcept nogil:
    """The move whose first wave is worth most. Ties go to lower rows, which stir more tiles, and then to chance.

    `worths` is null, or gets that of each move.
    """
    cdef int[NORIPAN_MATCH3_MAX_LEGAL_MOVES] moves
    cdef int64_t value, key, best = INT64_MIN
    cdef Game trial
    cdef Wave wave
    cdef int i, move
    for i in range(list_moves(level, game, moves)):
        move = moves[i]
        copy_game(level, &trial, game)
        trial.rng = rng[0]
        open_move(level, &trial, origin_of(move), target_of(move), &wave, NULL)
        run_wave(level, &trial, &wave, NULL)
        key = row_of(origin_of(move)) << 18 | <int>(draw(rng) >> 56) << 10 | move
        value = max(worth(level, &trial, weights), INT64_MIN >> 22)
        best = max(best, key + value * (1 << 22))
        if worths != NULL:
            worths[i] = FINE * value + LOWER_ROW * row_of(origin_of(move))
    best_worth[0] = best >> 22
    return best & 1023


cdef inline int64_t sampled_worth(
    const Level *level, const Game *game, const Weights *weights, int move, Rng guess
) noexcept nogil:
    """Play a move out on guessed refills, and follow it with a greedy one."""
    cdef Game trial
    cdef int64_t follow_up
    copy_game(level, &trial, game)
    trial.rng = guess
    cdef int outcome = resolve(level, &trial, origin_of(move), target_of(move), NULL)
    if outcome == NORIPAN_MATCH3_OUTCOME_WON:
        return 2 * (worth(level, &trial, weights) + WIN)
    if outcome != NORIPAN_MATCH3_OUTCOME_PLAYING:
        return 2 * (worth(level, &trial, weights) - WIN)
    greedy_move(level, &trial, weights, &guess, &follow_up, NULL)
    return worth(level, &trial, weights) + follow_up


cdef inline int search_move(
    const Level *level, const Game *game, const Weights *weights, Rng *rng, int64_t *worths
) noexcept nogil:
    """Successive halving. All moves meet the same guesses, so that luck cancels.

    `worths` gets how far each move was behind the leader when it was last weighed.
    """
    cdef int[NORIPAN_MATCH3_MAX_LEGAL_MOVES] moves
    cdef int64_t[NORIPAN_MATCH3_MAX_LEGAL_MOVES] sums
    cdef int count = list_moves(level, game, moves), stage, samples = 0, _sample, i, other
    cdef int[NORIPAN_MATCH3_MAX_LEGAL_MOVES] places
    cdef Rng guess
    for i in range(count):
        sums[i], worths[i], places[i] = 0, 0, i
    for stage in range(ROUNDS):
        if count == 1:
            break
        for _sample in range(SAMPLES_A_ROUND << stage):
            guess = stream(draw(rng), 0)
            for i in range(count):
                sums[i] += sampled_worth(level, game, weights, moves[i], guess)
        for i in range((count + 2) // 3):
            for other in range(i + 1, count):
                if sums[other] > sums[i]:
                    sums[i], sums[other] = sums[other], sums[i]
                    moves[i], moves[other] = moves[other], moves[i]
                    places[i], places[other] = places[other], places[i]
        samples += SAMPLES_A_ROUND << stage
        for i in range(count):
            worths[places[i]] = FINE * (sums[i] - sums[0]) // samples
        count = (count + 2) // 3
    return moves[0]


cdef inline Rng bot_stream(uint64_t seed, uint64_t index) noexcept nogil:
    return stream(seed ^ 0xB07B07B07B07B07BULL, ~index)


cdef inline int choose_move(const Level *level, const Game *game, int bot, int32_t skill, Rng *rng) noexcept nogil:
    """The game must have a move."""
    cdef int64_t[NORIPAN_MATCH3_MAX_LEGAL_MOVES] worths
    cdef int64_t unused, unit = GREEDY_UNIT
    cdef Weights weights
    cdef int move
    if bot == NORIPAN_MATCH3_BOT_RANDOM or skill == 0:
        return nth_move(level, game, below(rng, count_moves(level, game)))
    weigh(level, game, &weights)
    if bot == NORIPAN_MATCH3_BOT_GREEDY:
        move = greedy_move(level, game, &weights, rng, &unused, worths)
    else:
        move, unit = search_move(level, game, &weights, rng, worths), SEARCH_UNIT
    if skill == FULL_SKILL:
        return move
    cdef int count = count_moves(level, game)
    cdef int64_t least = worths[0], most = worths[0]
    for move in range(1, count):
        least, most = min(least, worths[move]), max(most, worths[move])
    unit = min(unit, 1 + (most - least) // 2)  # where little is at stake, as with a score goal, small gains count
    return nth_move(level, game, draw_move(rng, worths, count, skill, unit))
