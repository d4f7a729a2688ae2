# The greedy and the search bot.
#
# Both play on copies whose refill stream is replaced by the bot's own, so they never see what will really fall.
# Neither looks at the move limit: one batch with a high limit then gives the win rate at every lower limit.

from libc.stdint cimport INT64_MIN, int64_t, uint64_t

from common.rng cimport Rng, below, draw, stream
from match3.planes cimport Plane, count_cells, nth_cell, row_of, south, total
from match3.specials cimport Wave
from match3.state cimport (
    HAS_INGREDIENTS, HAS_OBSTACLES, HAS_SPECIALS, JELLY, MOVES, Game, Level, blocker_layers, blockers, color_specials,
    copy_game, goals_met, ingredients, planes, refills, specials, tiles,
)
from match3.turn cimport count_moves, list_moves, open_move, origin_of, resolve, target_of
from match3.wave cimport TILE_POINTS, run_wave
from noripan_api cimport (
    NORIPAN_MATCH3_BOT_GREEDY, NORIPAN_MATCH3_BOT_RANDOM, NORIPAN_MATCH3_GOAL_BLOCKERS, NORIPAN_MATCH3_GOAL_INGREDIENTS,
    NORIPAN_MATCH3_GOAL_JELLY, NORIPAN_MATCH3_GOAL_SCORE, NORIPAN_MATCH3_MAX_COLORS, NORIPAN_MATCH3_MAX_LEGAL_MOVES,
    NORIPAN_MATCH3_OUTCOME_PLAYING, NORIPAN_MATCH3_OUTCOME_WON,
)

cdef enum:  # what things are worth, in tiles that no goal wants
    WANTED_TILE = 10
    WANTED_LAYER = 14
    SCORING_TILE = 3
    OTHER_BLOCKER = 6
    TILE_UNDER_INGREDIENT = 12
    INGREDIENT = 240  # more than a full column under the one that replaces it
    SPECIAL_HELD = 16
    COLOR_SPECIAL_EXTRA = 30
    WIN = 400

cdef enum:
    SAMPLES_A_ROUND = 3
    ROUNDS = 3  # the search keeps the best third of the moves after each


cdef inline int tiles_under_ingredients(const Game *game) noexcept nogil:
    cdef Plane under = south(ingredients(game)), filled = tiles(game) | blockers(game)
    cdef int _row
    for _row in range(14):
        under = under | south(under)
    return count_cells(under & filled)


cdef inline int64_t worth(const Level *level, const Game *game) noexcept nogil:
    cdef int64_t value = game.tiles_cleared
    cdef int color
    value -= SCORING_TILE * (game.to_collect[<int>NORIPAN_MATCH3_GOAL_SCORE] // TILE_POINTS)
    for color in range(1, NORIPAN_MATCH3_MAX_COLORS + 1):
        value -= <int64_t>WANTED_TILE * game.to_collect[color]
    if level.features & HAS_OBSTACLES:
        if level.goals[<int>NORIPAN_MATCH3_GOAL_JELLY]:
            value -= WANTED_LAYER * total(planes(game) + JELLY)
        value -= blocker_layers(game) * (
            WANTED_LAYER if level.goals[<int>NORIPAN_MATCH3_GOAL_BLOCKERS] else OTHER_BLOCKER
        )
    if level.features & HAS_SPECIALS:
        value += SPECIAL_HELD * count_cells(specials(game)) + COLOR_SPECIAL_EXTRA * count_cells(color_specials(game))
    if level.features & HAS_INGREDIENTS and game.to_collect[<int>NORIPAN_MATCH3_GOAL_INGREDIENTS]:
        value -= <int64_t>INGREDIENT * game.to_collect[<int>NORIPAN_MATCH3_GOAL_INGREDIENTS]
        value -= TILE_UNDER_INGREDIENT * (tiles_under_ingredients(game) + level.height * game.ingredients_due)
    return value + WIN * goals_met(level, game)


cdef inline int greedy_move(const Level *level, const Game *game, Rng *rng, int64_t *best_worth) noexcept nogil:
    """The move whose first wave is worth most. Ties go to lower rows, which stir more tiles, and then to chance."""
    cdef int[NORIPAN_MATCH3_MAX_LEGAL_MOVES] moves
    cdef int64_t key, best = INT64_MIN
    cdef Game trial
    cdef Wave wave
    cdef int i, move
    for i in range(list_moves(game, moves)):
        move = moves[i]
        copy_game(&trial, game)
        refills(&trial)[0] = rng[0]
        open_move(level, &trial, origin_of(move), target_of(move), &wave, NULL)
        run_wave(level, &trial, &wave, NULL)
        key = worth(level, &trial) * (1 << 21) + (row_of(origin_of(move)) << 17 | <int>(draw(rng) >> 56) << 9 | move)
        best = max(best, key)
    best_worth[0] = best >> 21
    return best & 511


cdef inline int64_t sampled_worth(const Level *level, const Game *game, int move, Rng guess) noexcept nogil:
    """Play a move out on guessed refills, and follow it with a greedy one."""
    cdef Game trial = game[0]
    cdef int64_t follow_up
    refills(&trial)[0] = guess
    cdef int outcome = resolve(level, &trial, origin_of(move), target_of(move), NULL)
    if outcome == NORIPAN_MATCH3_OUTCOME_WON:
        return 2 * (worth(level, &trial) + WIN)
    if outcome != NORIPAN_MATCH3_OUTCOME_PLAYING:
        return 2 * (worth(level, &trial) - WIN)
    greedy_move(level, &trial, &guess, &follow_up)
    return worth(level, &trial) + follow_up


cdef inline int search_move(const Level *level, const Game *game, Rng *rng) noexcept nogil:
    """Successive halving. All moves meet the same guesses, so that luck cancels."""
    cdef int[NORIPAN_MATCH3_MAX_LEGAL_MOVES] moves
    cdef int64_t[NORIPAN_MATCH3_MAX_LEGAL_MOVES] sums
    cdef int count = list_moves(game, moves), stage, _sample, i, other
    cdef Rng guess
    for i in range(count):
        sums[i] = 0
    for stage in range(ROUNDS):
        if count == 1:
            break
        for _sample in range(SAMPLES_A_ROUND << stage):
            guess = stream(draw(rng), 0)
            for i in range(count):
                sums[i] += sampled_worth(level, game, moves[i], guess)
        for i in range((count + 2) // 3):
            for other in range(i + 1, count):
                if sums[other] > sums[i]:
                    sums[i], sums[other] = sums[other], sums[i]
                    moves[i], moves[other] = moves[other], moves[i]
        count = (count + 2) // 3
    return moves[0]


cdef inline Rng bot_stream(uint64_t seed, uint64_t index) noexcept nogil:
    return stream(seed ^ 0xB07B07B07B07B07BULL, ~index)


cdef inline int choose_move(const Level *level, const Game *game, int bot, Rng *rng) noexcept nogil:
    """The game must have a move."""
    cdef int64_t unused
    if bot == NORIPAN_MATCH3_BOT_RANDOM:
        return nth_cell(planes(game) + MOVES, 2, below(rng, count_moves(game)))
    if bot == NORIPAN_MATCH3_BOT_GREEDY:
        return greedy_move(level, game, rng, &unused)
    return search_move(level, game, rng)
