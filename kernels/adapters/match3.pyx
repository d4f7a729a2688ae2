# The match-3 functions of the first release. Each call turns their structs into today's level and game, and back.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from adapters.statuses cimport as_released
from common.bits cimport bit
from common.context cimport spend
from common.inlining cimport flat_void
from common.rng cimport Rng
from match3.actions cimport Action, act_with_events, action_on, number_tiles, other_refills, start_game, step_game
from match3.aims cimport add_replacers, list_goals, open_accounts, take_first_goals
from match3.design cimport build_level, list_color_steps, use_predefined
from match3.goals cimport list_goals_left
from match3.kinds cimport lay_out
from match3.layers cimport LAYER_DIGITS, SKETCH_PLANES, digits_in, first_plane, kinds_sketched, read_layer, take_sketch
from match3.opaque cimport LEVEL_MARK, GameState, LevelState, game_of, mark_game
from match3.plan cimport USUAL_TILE_POINTS, Plan, usual_settings
from match3.planes cimport Plane, clear_planes, copy_planes
from match3.state cimport (
    CELLS, COLOR, HAS_GOALS, HAS_PIECES, KINDS, MOST_CELLS, MOST_PLANES, MOVES, PLACES, Game, Level, Rules, among, has,
    is_level, planes, traits,
)
from match3.turn cimport play
from match3.views cimport copy_grid, copy_legal_moves, is_legal, observe
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_MATCH3_ACTION_DEAL, NORIPAN_MATCH3_DESIGN_VERSION, NORIPAN_MATCH3_GOALS,
    NORIPAN_MATCH3_ILLEGAL_MOVE, NORIPAN_MATCH3_LAYERS, NORIPAN_MATCH3_MAX_COLORS, NORIPAN_MATCH3_MAX_SIDE,
    NORIPAN_MATCH3_OBSERVED_GRIDS, NORIPAN_MATCH3_PIECE_INGREDIENT, NORIPAN_NO_SOLUTION, NORIPAN_OK, noripan_context,
    noripan_match3_bot, noripan_match3_design, noripan_match3_event, noripan_match3_find_match_types,
    noripan_match3_find_matches, noripan_match3_find_run_lengths, noripan_match3_game, noripan_match3_game_hint,
    noripan_match3_game_info, noripan_match3_game_replay, noripan_match3_hint_defaults, noripan_match3_hint_options,
    noripan_match3_level, noripan_match3_level_shape, noripan_match3_result, noripan_match3_simulate_defaults,
    noripan_match3_simulate_games, noripan_match3_simulate_moves, noripan_match3_simulate_options, noripan_match3_step,
    noripan_match3_tiles,
)

cdef enum:
    HAS_INGREDIENTS = 64  # among the features of a released level, whose others are today's
    RELEASED_FEATURES = 63

cdef struct Asked:  # a released policy, and the level that its games need to be turned back
    const noripan_match3_bot *bot
    const Level *level


cdef inline void clear(void *memory, int size) noexcept nogil:
    """In whole planes, which for a few hundred bytes is much faster than memset. It may write a little past `size`."""
    clear_planes(<Plane *>memory, (size + sizeof(Plane) - 1) // sizeof(Plane))


cdef flat_void read_rules(const noripan_match3_level *old, LevelState *whole) noexcept nogil:
    cdef Level *level = &whole.core
    cdef Rules *rules = &level.rules
    cdef int[PLACES] most_layers
    cdef uint64_t kinds = bit(NORIPAN_MATCH3_PIECE_INGREDIENT) if old.features & HAS_INGREDIENTS else 0
    whole.mark, whole.colors, whole.fingerprint, whole.stored_size = LEVEL_MARK, old.colors, 0, 0
    clear(rules, sizeof(Rules))
    rules.height, rules.width, rules.move_limit, rules.colors = old.height, old.width, old.move_limit, old.colors
    rules.features, rules.refill_colors = old.features & RELEASED_FEATURES, old.refill_colors
    rules.tile_points = rules.cascade_points = USUAL_TILE_POINTS
    copy_planes(level.shape, <const Plane *>old.shape, 4)
    copy_planes(level.thresholds, <const Plane *>old.thresholds, 6)
    list_color_steps(level)
    take_first_goals(rules, old.goals)
    if has(level, HAS_PIECES):
        kinds |= kinds_sketched(<const Plane *>old.start)
    use_predefined(level, kinds, most_layers)
    lay_out(level, most_layers, 0)
    if old.features & HAS_GOALS:
        list_goals(level, NORIPAN_MATCH3_GOALS)
        add_replacers(NULL, level)


cdef inline bint open_rules(const noripan_match3_level *old, LevelState *whole) noexcept nogil:
    """All that a move needs. Return whether it is a level."""
    if old != NULL:
        read_rules(old, whole)
    return old != NULL and is_level(&whole.core)


cdef inline void clear_figures(Game *game) noexcept nogil:
    clear(game, sizeof(Game) - (MOST_PLANES - COLOR) * sizeof(Plane))


cdef bint open_level(const noripan_match3_level *old, LevelState *whole) noexcept nogil:
    """With its start too. It gets no stored bytes, which only saving and describing need."""
    if not open_rules(old, whole):
        return False
    clear_figures(&whole.core.start)
    take_sketch(&whole.core, &whole.core.start, <const Plane *>old.start)
    open_accounts(&whole.core)
    return True


cdef bint open_game(const LevelState *whole, const noripan_match3_game *old, GameState *state) noexcept nogil:
    cdef Game *game = &state.core
    if old == NULL:
        return False
    mark_game(state, whole, 0)
    clear_figures(game)
    take_sketch(&whole.core, game, <const Plane *>old.planes)
    copy_planes(planes(game) + MOVES, <const Plane *>old.planes + <int>SKETCH_PLANES, 2)
    memcpy(&game.rng, old.rng, sizeof(Rng))
    memcpy(game.to_collect, old.to_collect, sizeof(old.to_collect))
    game.score, game.tiles_cleared, game.shuffles = old.score, old.tiles_cleared, old.shuffles
    game.moves_used, game.move_limit, game.outcome = old.moves_used, whole.core.rules.move_limit, old.outcome
    game.supplies[0].due = old.ingredients_due
    return True


cdef flat_void write_sketch(const Level *level, const Game *game, Plane *sketch) noexcept nogil:
    cdef Plane[LAYER_DIGITS] digits
    cdef int layer, digit
    if not has(level, HAS_PIECES):
        copy_planes(sketch, planes(game) + COLOR, KINDS - COLOR)
        clear_planes(sketch + KINDS - COLOR, SKETCH_PLANES - KINDS + COLOR)
        return
    for layer in range(NORIPAN_MATCH3_LAYERS):
        read_layer(level, game, layer, digits)
        for digit in range(digits_in(layer)):
            sketch[first_plane(layer) + digit] = digits[digit]


cdef void write_game(const Level *level, const Game *game, noripan_match3_game *old) noexcept nogil:
    write_sketch(level, game, <Plane *>old.planes)
    copy_planes(<Plane *>old.planes + <int>SKETCH_PLANES, planes(game) + MOVES, 2)
    memcpy(old.rng, &game.rng, sizeof(Rng))
    memcpy(old.to_collect, game.to_collect, sizeof(old.to_collect))
    old.score, old.tiles_cleared, old.shuffles, old.reserved = game.score, game.tiles_cleared, game.shuffles, 0
    old.moves_used, old.ingredients_due, old.outcome = game.moves_used, game.supplies[0].due, game.outcome


cdef public int32_t noripan_match3_scan(
    noripan_context *context, const void *boards, int32_t cell_size, int64_t count, int32_t height, int32_t width,
    uint8_t *matched,
) noexcept nogil:
    return as_released(noripan_match3_find_matches(context, boards, cell_size, count, height, width, matched, NULL))


cdef public int32_t noripan_match3_run_lengths(
    noripan_context *context, const void *boards, int32_t cell_size, int64_t count, int32_t height, int32_t width,
    int32_t *across, int32_t *down,
) noexcept nogil:
    return as_released(
        noripan_match3_find_run_lengths(context, boards, cell_size, count, height, width, across, down, NULL)
    )


cdef public int32_t noripan_match3_match_types(
    noripan_context *context, const void *boards, int32_t cell_size, int64_t count, int32_t height, int32_t width,
    uint8_t *types,
) noexcept nogil:
    return as_released(noripan_match3_find_match_types(context, boards, cell_size, count, height, width, types, NULL))


cdef public int32_t noripan_match3_prepare(
    const noripan_match3_design *design, noripan_match3_level *level
) noexcept nogil:
    """It took any design that can be played, even one with a goal for jelly that is not there."""
    cdef Level made
    cdef Plan plan
    if design == NULL or level == NULL or design.version != NORIPAN_MATCH3_DESIGN_VERSION:
        return NORIPAN_BAD_ARGUMENT
    memset(plan.parts, 0, sizeof(plan.parts))
    plan.design, plan.settings = design[0], usual_settings()
    cdef int32_t status = build_level(NULL, &plan, NORIPAN_MATCH3_MAX_COLORS, &made)
    if status != NORIPAN_OK:
        return as_released(status)
    copy_planes(<Plane *>level.shape, made.shape, 4)
    copy_planes(<Plane *>level.thresholds, made.thresholds, 6)
    write_sketch(&made, &made.start, <Plane *>level.start)
    memcpy(level.goals, design.goals, sizeof(level.goals))
    level.height, level.width, level.move_limit = design.height, design.width, design.move_limit
    level.features, level.refill_colors, level.colors = made.rules.features, made.rules.refill_colors, made.rules.colors
    if among(traits(&made).used, NORIPAN_MATCH3_PIECE_INGREDIENT):
        level.features |= HAS_INGREDIENTS
    return NORIPAN_OK


cdef public int32_t noripan_match3_start(
    const noripan_match3_level *level, noripan_match3_game *game, noripan_match3_tiles *ids, uint64_t seed,
    uint64_t index, const uint8_t *board,
) noexcept nogil:
    cdef LevelState whole
    cdef Game fresh
    if not open_level(level, &whole) or game == NULL:
        return NORIPAN_BAD_ARGUMENT
    if start_game(NULL, &whole.core, level.colors, seed, index, board, &fresh):
        return NORIPAN_BAD_ARGUMENT
    write_game(&whole.core, &fresh, game)
    if ids != NULL:
        number_tiles(&whole.core, &fresh, <uint32_t *>ids, NORIPAN_MATCH3_MAX_SIDE)
    return NORIPAN_OK


cdef public int32_t noripan_match3_legal_moves(const noripan_match3_game *game, uint8_t *moves) noexcept nogil:
    if game == NULL or moves == NULL:
        return NORIPAN_BAD_ARGUMENT
    return copy_legal_moves(<const Plane *>game.planes + <int>SKETCH_PLANES, 2, game.outcome, moves)


cdef public int32_t noripan_match3_swap(
    const noripan_match3_level *level, noripan_match3_game *game, noripan_match3_tiles *ids, int32_t row, int32_t col,
    int32_t to_row, int32_t to_col, noripan_match3_event *events, int32_t capacity,
) noexcept nogil:
    cdef LevelState whole
    cdef GameState state
    cdef int32_t count = 0
    if not open_rules(level, &whole) or not open_game(&whole, game, &state):
        return NORIPAN_BAD_ARGUMENT
    if capacity < 0 or (events == NULL and capacity > 0):
        return NORIPAN_BAD_ARGUMENT
    if not is_legal(&whole.core, &state.core, row, col, to_row, to_col):
        return NORIPAN_MATCH3_ILLEGAL_MOVE
    cdef Action move = action_on(0, row, col, to_row, to_col)
    if ids != NULL:
        count = act_with_events(
            &whole.core, &state.core, <uint32_t *>ids, NORIPAN_MATCH3_MAX_SIDE, move, events, capacity
        )
    else:
        play(&whole.core, &state.core, move.origin, move.target, NULL)
    write_game(&whole.core, &state.core, game)
    return count


cdef public int32_t noripan_match3_replay(
    noripan_context *context, const noripan_match3_level *level, noripan_match3_game *game, const uint8_t *moves,
    int32_t count,
) noexcept nogil:
    """A row past the board is an illegal move here, and never a booster."""
    cdef LevelState whole
    cdef GameState state
    cdef int32_t swaps = 0
    if not open_rules(level, &whole) or not open_game(&whole, game, &state) or count < 0 or count and moves == NULL:
        return NORIPAN_BAD_ARGUMENT
    while swaps < min(count, level.move_limit) and moves[4 * swaps] < NORIPAN_MATCH3_MAX_SIDE:
        swaps += 1
    swaps = noripan_match3_game_replay(context, &whole, sizeof(whole), &state, sizeof(state), moves, swaps, NULL)
    write_game(&whole.core, &state.core, game)
    return swaps


cdef public int32_t noripan_match3_read(
    const noripan_match3_level *level, const noripan_match3_game *game, int32_t layer, uint8_t *grid
) noexcept nogil:
    cdef LevelState whole
    if not open_rules(level, &whole) or game == NULL or grid == NULL or not 0 <= layer < NORIPAN_MATCH3_LAYERS:
        return NORIPAN_BAD_ARGUMENT
    copy_grid(&whole.core, <const Plane *>game.planes + first_plane(layer), digits_in(layer), grid)
    return NORIPAN_OK


cdef public int32_t noripan_match3_goals_left(
    const noripan_match3_level *level, const noripan_match3_game *game, int32_t *left
) noexcept nogil:
    cdef LevelState whole
    cdef GameState state
    if not open_rules(level, &whole) or not open_game(&whole, game, &state) or left == NULL:
        return NORIPAN_BAD_ARGUMENT
    list_goals_left(&whole.core, &state.core, left, NORIPAN_MATCH3_GOALS)
    return NORIPAN_OK


cdef public int32_t noripan_match3_reseed(noripan_match3_game *game, uint64_t seed) noexcept nogil:
    if game == NULL:
        return NORIPAN_BAD_ARGUMENT
    (<Rng *>game.rng)[0] = other_refills(seed)
    return NORIPAN_OK


cdef public int32_t noripan_match3_step_games(
    noripan_context *context, const noripan_match3_level *level, noripan_match3_game *games, int64_t count,
    const int32_t *actions, const uint64_t *seeds, uint64_t *indexes, noripan_match3_step *steps,
) noexcept nogil:
    cdef LevelState whole
    cdef GameState state
    if not open_level(level, &whole) or games == NULL or count < 0 or actions == NULL or steps == NULL:
        return NORIPAN_BAD_ARGUMENT
    if seeds == NULL or indexes == NULL:
        return NORIPAN_BAD_ARGUMENT
    cdef int64_t i = 0
    cdef int32_t status = NORIPAN_OK
    while i < count and status == NORIPAN_OK:
        if actions[i] != NORIPAN_MATCH3_ACTION_DEAL:
            open_game(&whole, games + i, &state)
        step_game(&whole.core, &state.core, actions[i], seeds[i], indexes + i, steps + i)
        write_game(&whole.core, &state.core, games + i)
        status = spend(context, 1)
        i += 1
    return status


cdef public int32_t noripan_match3_observe(
    const noripan_match3_level *level, const noripan_match3_game *games, int64_t count, uint8_t *grids, int8_t *legal,
    int32_t *goals_left,
) noexcept nogil:
    cdef LevelState whole
    cdef GameState state
    if not open_rules(level, &whole) or games == NULL or count < 0:
        return NORIPAN_BAD_ARGUMENT
    if grids == NULL or legal == NULL or goals_left == NULL:
        return NORIPAN_BAD_ARGUMENT
    cdef uint8_t[MOST_CELLS] no_hole
    cdef int64_t i, cells = level.height * level.width
    copy_grid(&whole.core, &whole.core.shape[<int>CELLS], 1, no_hole)
    for i in range(count):
        open_game(&whole, games + i, &state)
        observe(&whole.core, &state.core, no_hole, grids, NORIPAN_MATCH3_OBSERVED_GRIDS, legal + 2 * i * cells)
        list_goals_left(&whole.core, &state.core, goals_left + i * NORIPAN_MATCH3_GOALS, NORIPAN_MATCH3_GOALS)
        grids += NORIPAN_MATCH3_OBSERVED_GRIDS * cells
    return NORIPAN_OK


cdef public int32_t noripan_match3_fillable(const noripan_match3_level *level, uint8_t *grid) noexcept nogil:
    cdef LevelState whole
    if not open_level(level, &whole) or grid == NULL:
        return NORIPAN_BAD_ARGUMENT
    return noripan_match3_level_shape(&whole, sizeof(whole), NULL, grid, NULL)


cdef public int32_t noripan_match3_hint(
    const noripan_match3_level *level, const noripan_match3_game *game, int32_t bot, uint8_t *move
) noexcept nogil:
    cdef LevelState whole
    cdef GameState state
    cdef noripan_match3_hint_options options
    if not open_level(level, &whole) or not open_game(&whole, game, &state):
        return NORIPAN_BAD_ARGUMENT
    noripan_match3_hint_defaults(&options, sizeof(options))
    options.bot = bot
    cdef int32_t found = noripan_match3_game_hint(
        NULL, &options, &whole, sizeof(whole), &state, sizeof(state), move, NULL
    )
    return <int32_t>NORIPAN_NO_SOLUTION if found == 0 else min(found, 0)


cdef int32_t ask_released_policy(
    void *user, const void *state, int64_t size, const uint8_t *board, int32_t height, int32_t width,
    const uint8_t *moves, int32_t count, uint64_t random,
) noexcept nogil:
    cdef const Asked *asked = <const Asked *>user
    cdef noripan_match3_game game
    write_game(asked.level, game_of(state), &game)
    return asked.bot.policy(asked.bot.user, &game, board, height, width, moves, count, random)


cdef bint wrap_bot(const Asked *asked, noripan_match3_simulate_options *options) noexcept nogil:
    cdef const noripan_match3_bot *bot = asked.bot
    if bot == NULL:
        return False
    noripan_match3_simulate_defaults(options, sizeof(options[0]))
    options.bot = bot.kind
    if bot.policy != NULL:
        options.policy, options.user = ask_released_policy, <void *>asked
    return True


cdef public int32_t noripan_match3_simulate(
    noripan_context *context, const noripan_match3_level *level, const noripan_match3_bot *bot, uint64_t seed,
    uint64_t first, int64_t count, noripan_match3_result *results, int64_t *heat,
) noexcept nogil:
    cdef LevelState whole
    cdef Asked asked = Asked(bot, &whole.core)
    cdef noripan_match3_simulate_options options
    cdef noripan_match3_game_info info
    cdef int64_t item
    if not open_level(level, &whole) or not wrap_bot(&asked, &options) or results == NULL:
        return NORIPAN_BAD_ARGUMENT
    cdef int32_t status = noripan_match3_simulate_games(
        NULL, &options, &whole, sizeof(whole), seed, first, min(count, 0), NULL, sizeof(info), NULL, 0, NULL, NULL
    )
    for item in range(count):
        status = status or noripan_match3_simulate_games(
            context, &options, &whole, sizeof(whole), seed, first + item, 1, &info, sizeof(info),
            results[item].goals_left, NORIPAN_MATCH3_GOALS, heat, NULL,
        )
        if status != NORIPAN_OK:
            break
        results[item].score, results[item].tiles_cleared = info.score, info.tiles_cleared
        results[item].moves_used, results[item].shuffles = info.moves_used, info.shuffles
        results[item].outcome = info.outcome
    return status


cdef public int32_t noripan_match3_moves_played(
    noripan_context *context, const noripan_match3_level *level, const noripan_match3_bot *bot, uint64_t seed,
    uint64_t index, uint8_t *moves,
) noexcept nogil:
    cdef LevelState whole
    cdef Asked asked = Asked(bot, &whole.core)
    cdef noripan_match3_simulate_options options
    if not open_level(level, &whole) or not wrap_bot(&asked, &options):
        return NORIPAN_BAD_ARGUMENT
    return noripan_match3_simulate_moves(
        context, &options, &whole, sizeof(whole), seed, index, moves, level.move_limit, NULL
    )
