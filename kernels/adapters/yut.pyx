# The Yut functions of the first release. Their game is the core of today's, with nothing before it.

from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from adapters.statuses cimport as_released
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_OK, NORIPAN_UNSET, NORIPAN_YUT_BOT_PERFECT, NORIPAN_YUT_BOT_POLICY, noripan_context,
    noripan_yut_bot_defaults, noripan_yut_bot_options, noripan_yut_event, noripan_yut_game, noripan_yut_game_advise,
    noripan_yut_game_hint, noripan_yut_layout, noripan_yut_lineup, noripan_yut_move, noripan_yut_result,
    noripan_yut_rules, noripan_yut_rules_chances, noripan_yut_rules_destinations, noripan_yut_rules_options,
    noripan_yut_simulate_defaults, noripan_yut_simulate_games, noripan_yut_simulate_options, noripan_yut_solver_layout,
    noripan_yut_solver_measure, noripan_yut_solver_start, noripan_yut_solver_sweep, noripan_yut_state,
    noripan_yut_sweep_defaults, noripan_yut_sweep_options, noripan_yut_wave,
)
from yut.board cimport KINDS
from yut.moves cimport list_moves, make_move, make_throw
from yut.position cimport Setup, set_up
from yut.rules cimport are_rules, default_rules, pack_rules, unpack_rules
from yut.state cimport GAME_MARK, Game, core_of, is_safe, start_core
from yut.turn cimport settle

cdef struct Asker:
    const noripan_yut_lineup *lineup
    noripan_yut_game *game  # the caller's, of which the engine has a copy


cdef inline bint is_game(const noripan_yut_game *game) noexcept nogil:
    return (
        game != NULL and are_rules(&game.board.rules) and is_safe(game)
        and game.state.side == game.state.player % game.board.rules.sides
    )


cdef bint as_options(const noripan_yut_rules *rules, noripan_yut_rules_options *options) noexcept nogil:
    if not are_rules(rules):
        return False
    options[0] = unpack_rules(rules, True)
    return True


cdef public int32_t noripan_yut_default_rules(noripan_yut_rules *rules) noexcept nogil:
    cdef noripan_yut_rules_options options = default_rules()
    if rules == NULL:
        return NORIPAN_BAD_ARGUMENT
    pack_rules(&options, rules)
    return NORIPAN_OK


cdef public int32_t noripan_yut_chances(const noripan_yut_rules *rules, double *chances) noexcept nogil:
    cdef noripan_yut_rules_options options
    if not as_options(rules, &options):
        return NORIPAN_BAD_ARGUMENT
    return noripan_yut_rules_chances(&options, chances, NULL)


cdef public int32_t noripan_yut_destinations(
    const noripan_yut_rules *rules, int32_t station, int32_t steps, int32_t came_from, int32_t *targets
) noexcept nogil:
    cdef noripan_yut_rules_options options
    if not as_options(rules, &options) or came_from < -1:
        return NORIPAN_BAD_ARGUMENT
    if came_from == -1:
        came_from = NORIPAN_UNSET
    return noripan_yut_rules_destinations(&options, station, steps, came_from, targets, NULL)


cdef public int32_t noripan_yut_start(
    noripan_yut_game *game, const noripan_yut_rules *rules, uint64_t seed, uint64_t index
) noexcept nogil:
    if game == NULL or not are_rules(rules):
        return NORIPAN_BAD_ARGUMENT
    start_core(game, rules, seed, index)
    return NORIPAN_OK


cdef public int32_t noripan_yut_set_position(
    noripan_yut_game *game, const uint8_t *stations, const uint8_t *trails, int32_t player, const uint8_t *bank,
    int32_t owed,
) noexcept nogil:
    if not is_game(game) or stations == NULL or bank == NULL:
        return NORIPAN_BAD_ARGUMENT
    cdef noripan_yut_state state
    cdef Setup setup
    cdef int kind, pieces = game.board.rules.sides * game.board.rules.pieces
    memset(&setup, 0, sizeof(setup))
    memcpy(setup.stations, stations, pieces)
    if trails != NULL:
        memcpy(setup.trails, trails, pieces)
    for kind in range(KINDS):
        setup.bank[kind] = bank[kind]
    setup.player, setup.owed = player, owed
    if set_up(NULL, &game.board, &setup, &state) != NORIPAN_OK:
        return NORIPAN_BAD_ARGUMENT
    settle(&game.board, &state)
    game.state = state
    return NORIPAN_OK


cdef public int32_t noripan_yut_legal_moves(const noripan_yut_game *game, noripan_yut_move *moves) noexcept nogil:
    return list_moves(game, moves) if is_game(game) and moves != NULL else <int32_t>NORIPAN_BAD_ARGUMENT


cdef public int32_t noripan_yut_throw(noripan_yut_game *game, int32_t steps, noripan_yut_event *events) noexcept nogil:
    return make_throw(NULL, game, steps, events) if is_game(game) else <int32_t>NORIPAN_BAD_ARGUMENT


cdef public int32_t noripan_yut_play(
    noripan_yut_game *game, int32_t steps, int32_t source, int32_t target, noripan_yut_event *events
) noexcept nogil:
    return make_move(NULL, game, steps, source, target, events) if is_game(game) else <int32_t>NORIPAN_BAD_ARGUMENT


cdef public int32_t noripan_yut_measure(const noripan_yut_rules *rules, noripan_yut_layout *layout) noexcept nogil:
    """Today's layout starts with the same fields."""
    cdef noripan_yut_rules_options options
    if not as_options(rules, &options):
        return NORIPAN_BAD_ARGUMENT
    return noripan_yut_solver_measure(&options, <noripan_yut_solver_layout *>layout, sizeof(noripan_yut_layout), NULL)


cdef public int32_t noripan_yut_plan(const noripan_yut_rules *rules, void *plan, int64_t plan_bytes) noexcept nogil:
    cdef noripan_yut_rules_options options
    if not as_options(rules, &options) or plan == NULL:
        return NORIPAN_BAD_ARGUMENT
    if plan_bytes != noripan_yut_solver_start(NULL, &options, NULL, 0, NULL):
        return NORIPAN_BAD_ARGUMENT
    return min(0, as_released(noripan_yut_solver_start(NULL, &options, plan, plan_bytes, NULL)))


cdef public int32_t noripan_yut_sweep(
    noripan_context *context, const void *plan, const noripan_yut_wave *wave, int32_t block, void *table, void *store,
    void *scratch, float *change,
) noexcept nogil:
    """It takes the lengths of its buffers on trust."""
    cdef noripan_yut_sweep_options options
    if wave == NULL:
        return NORIPAN_BAD_ARGUMENT
    noripan_yut_sweep_defaults(&options, sizeof(options))
    options.first_block, options.block_count, options.mover_finished = wave.first, wave.count, wave.mover_finished
    options.snapshot, options.snapshot_size = wave.snapshot, INT64_MAX
    return as_released(
        noripan_yut_solver_sweep(
            context, &options, plan, INT64_MAX, block, table, INT64_MAX, store, INT64_MAX, scratch, INT64_MAX, change,
            NULL,
        )
    )


cdef bint wrap(const noripan_yut_game *core, Game *game, noripan_yut_rules_options *rules) noexcept nogil:
    if not is_game(core) or not as_options(&core.board.rules, rules):
        return False
    game.mark, game.in_teams, game.core = GAME_MARK, True, core[0]
    return True


cdef public int32_t noripan_yut_advise(
    noripan_context *context, const noripan_yut_game *core, const void *table, int64_t table_bytes, double *chance,
    double *move_chances,
) noexcept nogil:
    cdef Game game
    cdef noripan_yut_rules_options rules
    cdef noripan_yut_bot_options options
    if not wrap(core, &game, &rules) or table == NULL:
        return NORIPAN_BAD_ARGUMENT
    noripan_yut_bot_defaults(&options, sizeof(options))
    options.table, options.table_size, options.table_rules = table, table_bytes, &rules
    return noripan_yut_game_advise(context, &options, &game, sizeof(game), chance, NULL, move_chances, NULL)


cdef bint is_lineup(const noripan_yut_lineup *lineup, int players, bint *needs_table) noexcept nogil:
    """Every seat counts, even for a hint. A table that nobody needs is not looked at."""
    cdef int player, bot
    if lineup == NULL:
        return False
    for player in range(players):
        bot = lineup.bots[player]
        if not 0 <= bot <= NORIPAN_YUT_BOT_POLICY or (bot == NORIPAN_YUT_BOT_POLICY and lineup.policy == NULL):
            return False
        needs_table[0] |= bot == NORIPAN_YUT_BOT_PERFECT
    return not needs_table[0] or lineup.table != NULL


cdef int32_t ask_in_a_simulation(
    void *user, const void *game, int64_t _game_size, const noripan_yut_move *moves, int32_t count, uint64_t random
) noexcept nogil:
    cdef const noripan_yut_lineup *lineup = <const noripan_yut_lineup *>user
    return lineup.policy(lineup.user, core_of(game), moves, count, random)


cdef int32_t ask_for_a_hint(
    void *user, const void *game, int64_t _game_size, const noripan_yut_move *moves, int32_t count, uint64_t random
) noexcept nogil:
    cdef const Asker *asker = <const Asker *>user
    memcpy(asker.game.choices, core_of(game).choices, sizeof(asker.game.choices))
    return asker.lineup.policy(asker.lineup.user, asker.game, moves, count, random)


cdef public int32_t noripan_yut_hint(
    noripan_context *context, noripan_yut_game *core, const noripan_yut_lineup *lineup
) noexcept nogil:
    cdef Game game
    cdef noripan_yut_rules_options rules
    cdef noripan_yut_bot_options options
    cdef Asker asker = Asker(lineup, core)
    cdef bint needs_table = False
    if not wrap(core, &game, &rules) or not is_lineup(lineup, rules.players, &needs_table):
        return NORIPAN_BAD_ARGUMENT
    noripan_yut_bot_defaults(&options, sizeof(options))
    options.bot, options.policy, options.user = lineup.bots[core.state.player], ask_for_a_hint, &asker
    if needs_table:
        options.table, options.table_size, options.table_rules = lineup.table, lineup.table_bytes, &rules
    cdef int32_t index = noripan_yut_game_hint(context, &options, &game, sizeof(game), NULL, NULL)
    if memcmp(core.choices, game.core.choices, sizeof(core.choices)):  # bots that draw nothing never wrote the game
        memcpy(core.choices, game.core.choices, sizeof(core.choices))
    return index


cdef public int32_t noripan_yut_simulate(
    noripan_context *context, const noripan_yut_rules *packed, const noripan_yut_lineup *lineup, uint64_t seed,
    uint64_t first, int64_t count, noripan_yut_result *results, double *given_away,
) noexcept nogil:
    cdef noripan_yut_rules_options rules
    cdef noripan_yut_simulate_options options
    cdef bint needs_table = given_away != NULL
    if not as_options(packed, &rules) or results == NULL or not is_lineup(lineup, rules.players, &needs_table):
        return NORIPAN_BAD_ARGUMENT
    noripan_yut_simulate_defaults(&options, sizeof(options))
    options.bots = &lineup.bots[0]
    options.alternate = lineup.alternate
    options.policy, options.user = ask_in_a_simulation, <void *>lineup
    if needs_table:
        options.table, options.table_size, options.table_rules = lineup.table, lineup.table_bytes, &rules
    return noripan_yut_simulate_games(context, &rules, &options, seed, first, count, results, given_away, NULL)
