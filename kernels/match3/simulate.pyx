# Bots at play: whole games in a batch, and one move as a hint.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from common.checks cimport check_given, check_least, check_output, check_range, fail
from common.context cimport spend
from common.options cimport check_info_size, read_options, write_defaults
from common.rng cimport Rng, below, draw
from common.skill cimport FULL_SKILL, check_skill, skill_of
from match3.actions cimport Action, act, other_refills
from match3.boosting cimport best_use
from match3.bots cimport bot_stream, choose_move
from match3.goals cimport list_goals_left
from match3.opaque cimport (
    GameState, LevelState, check_buffer, check_game, check_goals_left, check_level, game_of, level_of, mark_game,
    position_bytes,
)
from match3.planes cimport any_cell, col_of, list_cells, row_of, write_grid
from match3.state cimport COLOR, HAS_SPECIALS, MOST_CELLS, MOVES, Game, Level, cells_of, has, ordinary, planes, traits
from match3.turn cimport count_moves, deal_start, move_planes, nth_move, origin_of, play, set_up, target_of, write_move
from match3.views cimport MOVES_AT_ONCE, MOVE_BYTES, copy_info, write_moves
from noripan_api cimport (
    NORIPAN_MATCH3_BOT_GREEDY, NORIPAN_MATCH3_BOT_RANDOM, NORIPAN_MATCH3_BOT_SEARCH, NORIPAN_MATCH3_ILLEGAL_MOVE,
    NORIPAN_MATCH3_MAX_LEGAL_MOVES, NORIPAN_MATCH3_OUTCOME_PLAYING, NORIPAN_MATCH3_OUTCOME_WON,
    NORIPAN_MATCH3_SPECIAL_COLOR, NORIPAN_MATCH3_USE_SHUFFLE, NORIPAN_MATCH3_USE_SPECIAL, NORIPAN_MATCH3_WHERE_FLOOR,
    NORIPAN_OK, noripan_context, noripan_error, noripan_match3_game_info, noripan_match3_hint_options,
    noripan_match3_simulate_options,
)

ctypedef noripan_match3_simulate_options Player

cdef struct Notes:  # what to write down of a game as it goes
    int64_t *heat
    uint8_t *moves
    int32_t capacity


cdef int ask_policy(
    const void *whole, const GameState *state, const Player *player, Rng *rng, noripan_error *error
) noexcept nogil:
    """The policy's move, or a status."""
    cdef uint8_t[MOVE_BYTES * (NORIPAN_MATCH3_MAX_LEGAL_MOVES + MOVES_AT_ONCE)] pairs
    cdef uint8_t[MOST_CELLS] board
    cdef const Level *level = level_of(whole)
    cdef int index, height = level.rules.height, width = level.rules.width
    cdef int count = write_moves(planes(&state.core) + MOVES, move_planes(level), pairs)
    write_grid(height, width, planes(&state.core) + COLOR, 3, board)
    index = player.policy(player.user, state, position_bytes(whole, 0), board, height, width, pairs, count, draw(rng))
    if 0 <= index < count:
        return nth_move(level, &state.core, index)
    return fail(
        error, NORIPAN_MATCH3_ILLEGAL_MOVE, "the policy returned {}, which is no legal move: it had moves 0 to {}",
        index, count - 1,
    )


cdef inline void add_heat(const Level *level, int64_t *grid, int cell) noexcept nogil:
    if row_of(cell) < level.rules.height and col_of(cell) < level.rules.width:
        grid[row_of(cell) * level.rules.width + col_of(cell)] += 1


cdef inline uint64_t obstacles(const Level *level) noexcept nogil:
    cdef uint64_t floors = traits(level).at[<int>NORIPAN_MATCH3_WHERE_FLOOR] & ~traits(level).carpets
    return floors | traits(level).blockers | traits(level).timed & traits(level).tiles


cdef int32_t play_out(
    noripan_context *context, const void *whole, const Player *player, uint64_t seed, uint64_t index,
    GameState *state, Notes notes, noripan_error *error,
) noexcept nogil:
    cdef const Level *level = level_of(whole)
    cdef Game *game = &state.core
    cdef Rng rng = bot_stream(seed, index)
    cdef uint8_t[MOST_CELLS] left
    cdef int32_t status = spend(context, 0), skill = skill_of(player.skill)
    cdef int booster = player.booster, move, i
    cdef Action action
    set_up(level, game, seed, index if player.games_per_deal == 1 else index // <uint64_t>player.games_per_deal)
    deal_start(level, game)
    if player.games_per_deal > 1:
        game.rng = other_refills(draw(&rng))
    if player.special and game.outcome == NORIPAN_MATCH3_OUTCOME_PLAYING:
        if has(level, HAS_SPECIALS) and any_cell(ordinary(level, game)):
            act(level, game, Action(NORIPAN_MATCH3_USE_SPECIAL, player.special, 0), NULL)
    while game.outcome == NORIPAN_MATCH3_OUTCOME_PLAYING and status == NORIPAN_OK:
        if booster and game.moves_used == game.move_limit - 1:
            action, booster = best_use(level, game, booster, &rng), 0
            if action.use:
                act(level, game, action, NULL)
            continue
        if player.policy == NULL:
            move = choose_move(level, game, player.bot, skill, &rng)
        elif skill < FULL_SKILL and <int32_t>below(&rng, FULL_SKILL) >= skill:
            move = choose_move(level, game, NORIPAN_MATCH3_BOT_RANDOM, 0, &rng)
        else:
            move = ask_policy(whole, state, player, &rng, error)
        if move < 0:
            return move
        if game.moves_used < notes.capacity:
            write_move(move, notes.moves + MOVE_BYTES * game.moves_used)
        if notes.heat != NULL:
            add_heat(level, notes.heat, origin_of(move))
            add_heat(level, notes.heat, target_of(move))
        play(level, game, origin_of(move), target_of(move), NULL)
        status = spend(context, 1)
    if notes.heat != NULL and game.outcome != NORIPAN_MATCH3_OUTCOME_WON:
        for i in range(list_cells(cells_of(level, game, obstacles(level)), left)):
            add_heat(level, notes.heat + level.rules.height * level.rules.width, left[i])
    return status


cdef inline int32_t check_bot(noripan_error *error, int64_t bot, double skill) noexcept nogil:
    return (
        check_range(error, "bot", bot, NORIPAN_MATCH3_BOT_RANDOM, NORIPAN_MATCH3_BOT_SEARCH)
        or check_skill(error, "skill", skill)
    )


cdef inline Player default_player() noexcept nogil:
    return Player(
        struct_size=sizeof(Player), bot=NORIPAN_MATCH3_BOT_RANDOM, policy=NULL, user=NULL, skill=1, games_per_deal=1,
        booster=0, special=0,
    )


cdef inline int32_t read_player(noripan_error *error, const Player *given, Player *player) noexcept nogil:
    player[0] = default_player()
    return (
        read_options(error, given, player, sizeof(Player)) or check_bot(error, player.bot, player.skill)
        or check_least(error, "games_per_deal", player.games_per_deal, 1)
        or check_range(error, "booster", player.booster, 0, NORIPAN_MATCH3_USE_SHUFFLE)
        or check_range(error, "special", player.special, 0, NORIPAN_MATCH3_SPECIAL_COLOR)
    )


cdef public int32_t noripan_match3_simulate_defaults(
    noripan_match3_simulate_options *options, int32_t size
) noexcept nogil:
    cdef Player full = default_player()
    return write_defaults(options, size, &full, sizeof(full))


cdef public int32_t noripan_match3_simulate_games(
    noripan_context *context, const noripan_match3_simulate_options *options, const void *level, int64_t level_size,
    uint64_t seed, uint64_t first, int64_t count, noripan_match3_game_info *results, int32_t result_size,
    int32_t *goals_left, int32_t goal_count, int64_t *heat, noripan_error *error,
) noexcept nogil:
    cdef Player player
    cdef int32_t status = (
        read_player(error, options, &player) or check_level(error, level, level_size)
        or check_output(error, "results", results, count)
        or check_info_size(error, "result", result_size, sizeof(noripan_match3_game_info))
        or check_goals_left(error, goals_left, goal_count, count)
    )
    if status != NORIPAN_OK:
        return status
    cdef GameState state
    cdef int64_t item
    mark_game(&state, <const LevelState *>level, 0)
    for item in range(count):
        status = play_out(context, level, &player, seed, first + item, &state, Notes(heat, NULL, 0), error)
        if status != NORIPAN_OK:
            return status
        copy_info(level_of(level), &state.core, <uint8_t *>results + item * result_size, result_size)
        if goal_count:
            list_goals_left(level_of(level), &state.core, goals_left + item * goal_count, goal_count)
    return NORIPAN_OK


cdef public int32_t noripan_match3_simulate_moves(
    noripan_context *context, const noripan_match3_simulate_options *options, const void *level, int64_t level_size,
    uint64_t seed, uint64_t index, uint8_t *moves, int32_t capacity, noripan_error *error,
) noexcept nogil:
    cdef Player player
    cdef int32_t status = (
        read_player(error, options, &player) or check_level(error, level, level_size)
        or check_buffer(error, "moves", moves, "capacity", capacity)
    )
    if status != NORIPAN_OK:
        return status
    cdef GameState state
    mark_game(&state, <const LevelState *>level, 0)
    status = play_out(context, level, &player, seed, index, &state, Notes(NULL, moves, capacity), error)
    return status or state.core.moves_used


cdef inline noripan_match3_hint_options hint_defaults() noexcept nogil:
    return noripan_match3_hint_options(
        struct_size=sizeof(noripan_match3_hint_options), bot=NORIPAN_MATCH3_BOT_GREEDY, skill=1
    )


cdef public int32_t noripan_match3_hint_defaults(noripan_match3_hint_options *options, int32_t size) noexcept nogil:
    cdef noripan_match3_hint_options full = hint_defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef public int32_t noripan_match3_game_hint(
    noripan_context *context, const noripan_match3_hint_options *given, const void *level, int64_t level_size,
    const void *state, int64_t size, uint8_t *move, noripan_error *error,
) noexcept nogil:
    cdef noripan_match3_hint_options options = hint_defaults()
    cdef int32_t status = (
        read_options(error, given, &options, sizeof(options)) or check_bot(error, options.bot, options.skill)
        or check_game(error, level, level_size, state, size) or check_given(error, "move", move) or spend(context, 0)
    )
    if status != NORIPAN_OK:
        return status
    cdef const Game *game = game_of(state)
    if game.outcome != NORIPAN_MATCH3_OUTCOME_PLAYING or count_moves(level_of(level), game) == 0:
        return 0
    cdef Rng rng = bot_stream(game.score, game.moves_used)
    write_move(choose_move(level_of(level), game, options.bot, skill_of(options.skill), &rng), move)
    return spend(context, 1) or 1
