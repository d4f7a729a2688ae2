# Bots choosing moves, and whole games between them.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from common.bits cimport rarely
from common.checks cimport check_given, check_output, refuse
from common.context cimport spend
from common.options cimport read_options, write_defaults
from common.rng cimport Rng, below, draw
from common.skill cimport FULL_SKILL, draw_move
from noripan_api cimport (
    NORIPAN_OK, NORIPAN_YUT_BACK_DO_RETRACES, NORIPAN_YUT_BOT_EXPERT, NORIPAN_YUT_BOT_HEURISTIC,
    NORIPAN_YUT_BOT_PERFECT, NORIPAN_YUT_BOT_POLICY, NORIPAN_YUT_BOT_RANDOM, NORIPAN_YUT_BOT_SEARCH,
    NORIPAN_YUT_MAX_MOVES, noripan_context, noripan_error, noripan_yut_board, noripan_yut_bot_options, noripan_yut_game,
    noripan_yut_game_start, noripan_yut_move, noripan_yut_result, noripan_yut_rules, noripan_yut_rules_options,
    noripan_yut_simulate_options, noripan_yut_state,
)
from yut.expert cimport EFFORT, estimate, estimate_choices, is_covered
from yut.moves cimport choices_of, list_moves, say_what_is_due
from yut.network cimport CERTAIN
from yut.oracle cimport chance_for, close_oracle, pieces_add_up, rate_choices
from yut.playouts cimport TOP_BITS, TURNS_A_CHECK, Tally, list_kinds, play_at_random, write_result
from yut.rules cimport read_rules
from yut.search cimport SEARCH_DEPTH, Search, score_choices
from yut.seating cimport Seating, open_seating, open_table, require_table, seat
from yut.state cimport Game, check_game, core_of, refuse_game
from yut.turn cimport (
    Choice, bank_throw, choice_stream, clear_state, list_choices, move_of, move_stack, must_throw, settle, stick_stream,
    throw_sticks,
)

cdef enum:
    # At skill 0.5, a move that falls short by this much is half as likely. With these, win rates rise about evenly.
    SCORE_UNIT = 230
    CHANCE_UNIT = CERTAIN // 18


cdef inline int32_t ask_policy(
    const Seating *seating, noripan_yut_game *game, const Choice *choices, int count
) noexcept nogil:
    cdef noripan_yut_move[NORIPAN_YUT_MAX_MOVES] moves
    cdef int i
    for i in range(count):
        moves[i] = move_of(&game.board, &game.state, choices[i])
    cdef uint64_t random = draw(<Rng *>game.choices)
    cdef int32_t index = seating.policy(seating.user, seating.game, sizeof(Game), moves, count, random)
    if 0 <= index < count:
        return index
    return refuse(
        seating.error, "the policy returned {}, which is no legal move: it had moves 0 to {}", index, count - 1
    )


cdef int32_t choose_by_worth(Seating *seating, noripan_yut_game *game, const Choice *choices, int count) noexcept nogil:
    cdef int i, best = 0, bot = seating.bots[game.state.player], skill = seating.skills[game.state.player]
    cdef int64_t[NORIPAN_YUT_MAX_MOVES] worths
    cdef double[NORIPAN_YUT_MAX_MOVES] chances
    cdef Search search = Search(&game.board, game.state.side, 0)
    cdef int64_t unit = CHANCE_UNIT
    if bot == NORIPAN_YUT_BOT_PERFECT:
        best = rate_choices(&seating.oracle, &game.state, choices, count, chances)
        for i in range(count):
            worths[i] = <int64_t>(min(chances[i], 1.0) * <double>CERTAIN) if chances[i] > 0 else 0  # or is damaged
    else:
        if bot == NORIPAN_YUT_BOT_EXPERT:
            estimate_choices(&search, &game.state, choices, count, worths)
        else:
            unit = SCORE_UNIT * (game.board.rules.sides - 1)
            score_choices(
                &search, &game.state, choices, count, 0 if bot == NORIPAN_YUT_BOT_HEURISTIC else SEARCH_DEPTH, worths
            )
        for i in range(1, count):
            best = i if worths[i] > worths[best] else best
    return (
        seating.oracle.status or spend(seating.context, search.nodes)
        or (best if skill == FULL_SKILL else draw_move(<Rng *>game.choices, worths, count, skill, unit))
    )


cdef inline int32_t choose(
    Seating *seating, noripan_yut_game *game, const Choice *choices, int count
) noexcept nogil:
    """An index, or a status."""
    cdef int32_t index, bot = seating.bots[game.state.player]
    if bot == NORIPAN_YUT_BOT_RANDOM:
        return below(<Rng *>game.choices, count)
    if bot == NORIPAN_YUT_BOT_POLICY:
        index = ask_policy(seating, game, choices, count)
        return spend(seating.context, 0) or index
    return 0 if count == 1 else choose_by_worth(seating, game, choices, count)


cdef inline int32_t choose_and_judge(
    Seating *seating, noripan_yut_game *game, Choice *chosen, double *given_away
) noexcept nogil:
    cdef Choice[NORIPAN_YUT_MAX_MOVES] choices
    cdef double[NORIPAN_YUT_MAX_MOVES] chances
    cdef int best, count = list_choices(&game.board, &game.state, choices, NORIPAN_YUT_MAX_MOVES)
    cdef int32_t index = choose(seating, game, choices, count)
    if index < 0:
        return index
    chosen[0] = choices[index]
    if given_away != NULL and count > 1:
        best = rate_choices(&seating.oracle, &game.state, choices, count, chances)
        given_away[game.state.side] += chances[best] - chances[index]
    return seating.oracle.status


cdef int32_t play_out(
    Seating *seating, noripan_yut_game *game, noripan_yut_result *result, double *given_away
) noexcept nogil:
    cdef const noripan_yut_board *board = &game.board
    cdef noripan_yut_state *state = &game.state
    cdef Tally tally = Tally(0, 1, 0)
    cdef int player, status
    cdef Choice chosen
    while state.winner < 0:
        player = state.player
        if must_throw(board, state):
            bank_throw(state, throw_sticks(board, <Rng *>game.sticks))
            settle(board, state)
        if not must_throw(board, state):
            status = choose_and_judge(seating, game, &chosen, given_away)
            if status != NORIPAN_OK:
                return status
            tally.captures += move_stack(board, state, chosen.kind, chosen.way) != 0
            tally.moves += 1
            settle(board, state)
        if state.player != player:
            tally.turns += 1
            if rarely(tally.turns % TURNS_A_CHECK == 0):
                status = spend(seating.context, TURNS_A_CHECK)
                if status != NORIPAN_OK:
                    return status
    write_result(result, state.winner, tally)
    return spend(seating.context, tally.turns % TURNS_A_CHECK)


cdef int32_t play_games(
    Seating *seating, noripan_yut_game *game, bint alternate, uint64_t seed, uint64_t first, int64_t count,
    noripan_yut_result *results, double *given_away,
) noexcept nogil:
    cdef const noripan_yut_rules *rules = &game.board.rules
    cdef int32_t status = NORIPAN_OK
    cdef int64_t i = 0
    cdef uint64_t item
    cdef uint8_t[1 << TOP_BITS] kinds
    cdef bint all_random = given_away == NULL and not rules.flags & NORIPAN_YUT_BACK_DO_RETRACES
    cdef int player
    for player in range(rules.players):
        all_random &= seating.bots[player] == NORIPAN_YUT_BOT_RANDOM
    if all_random:
        list_kinds(&game.board, kinds)
    if given_away != NULL:
        memset(given_away, 0, 2 * count * sizeof(double))
    while i < count and status == NORIPAN_OK:
        item = first + i
        clear_state(&game.board, &game.state, item % <uint64_t>rules.players if alternate else 0)
        if all_random:
            status = play_at_random(
                seating.context, &game.board, kinds, &game.state, stick_stream(seed, item), choice_stream(seed, item),
                results + i,
            )
        else:
            (<Rng *>game.sticks)[0] = stick_stream(seed, item)
            (<Rng *>game.choices)[0] = choice_stream(seed, item)
            status = play_out(seating, game, results + i, given_away + 2 * i if given_away != NULL else NULL)
        i += 1
    return status


cdef inline noripan_yut_simulate_options simulate_defaults() noexcept nogil:
    return noripan_yut_simulate_options(
        struct_size=sizeof(noripan_yut_simulate_options), bot=NORIPAN_YUT_BOT_RANDOM, bots=NULL, alternate=False,
        policy=NULL, user=NULL, table=NULL, table_size=0, table_rules=NULL, skill=1, skills=NULL,
    )


cdef public int32_t noripan_yut_simulate_defaults(noripan_yut_simulate_options *options, int32_t size) noexcept nogil:
    cdef noripan_yut_simulate_options full = simulate_defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef public int32_t noripan_yut_simulate_games(
    noripan_context *context, const noripan_yut_rules_options *rules, const noripan_yut_simulate_options *given,
    uint64_t seed, uint64_t first, int64_t count, noripan_yut_result *results, double *given_away, noripan_error *error,
) noexcept nogil:
    cdef noripan_yut_simulate_options options = simulate_defaults()
    cdef Game game
    cdef Seating seating
    cdef int player
    cdef int32_t status = (
        <int32_t>min(noripan_yut_game_start(rules, seed, first, &game, sizeof(game), error), 0)
        or read_options(error, given, &options, sizeof(options))
        or check_output(error, "results", results, count)
    )
    if status != NORIPAN_OK:
        return status
    open_seating(&seating, context, error, &game, options.policy, options.user)
    status = open_table(&seating, options.table, options.table_size, options.table_rules)
    for player in range(game.core.board.rules.players):
        status = status or seat(
            &seating, player, options.bot if options.bots == NULL else options.bots[player],
            options.skill if options.skills == NULL else options.skills[player],
        )
    if given_away != NULL:
        status = status or require_table(&seating, "given_away")
    status = status or play_games(&seating, &game.core, options.alternate != 0, seed, first, count, results, given_away)
    close_oracle(&seating.oracle)
    return status


cdef inline noripan_yut_bot_options bot_defaults() noexcept nogil:
    return noripan_yut_bot_options(
        struct_size=sizeof(noripan_yut_bot_options), bot=NORIPAN_YUT_BOT_SEARCH, policy=NULL, user=NULL, table=NULL,
        table_size=0, table_rules=NULL, skill=1,
    )


cdef public int32_t noripan_yut_bot_defaults(noripan_yut_bot_options *options, int32_t size) noexcept nogil:
    cdef noripan_yut_bot_options full = bot_defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef int32_t seat_one(
    Seating *seating, noripan_context *context, const noripan_yut_bot_options *given, const void *game,
    int64_t game_size, noripan_error *error,
) noexcept nogil:
    """For the player whose turn it is."""
    cdef noripan_yut_bot_options options = bot_defaults()
    cdef int32_t status = check_game(error, game, game_size) or read_options(error, given, &options, sizeof(options))
    if status != NORIPAN_OK:
        return status
    cdef const noripan_yut_game *core = core_of(game)
    open_seating(seating, context, error, <const Game *>game, options.policy, options.user)
    status = (
        open_table(seating, options.table, options.table_size, options.table_rules)
        or seat(seating, core.state.player, options.bot, options.skill)
    )
    if status == NORIPAN_OK and options.table != NULL and not pieces_add_up(&core.board, &core.state):
        return refuse_game(error)
    return status


cdef public int32_t noripan_yut_game_hint(
    noripan_context *context, const noripan_yut_bot_options *options, void *game, int64_t game_size,
    noripan_yut_move *move, noripan_error *error,
) noexcept nogil:
    cdef Seating seating
    cdef Choice[NORIPAN_YUT_MAX_MOVES] choices
    cdef int32_t status = seat_one(&seating, context, options, game, game_size, error)
    if status != NORIPAN_OK:
        return status
    cdef noripan_yut_game *core = core_of(game)
    cdef int count = choices_of(core, choices)
    if count == 0:
        refuse(error, "there is no move to choose")
        return say_what_is_due(error, core)
    cdef int32_t index = choose(&seating, core, choices, count)
    close_oracle(&seating.oracle)
    if index >= 0 and move != NULL:
        move[0] = move_of(&core.board, &core.state, choices[index])
    return index


cdef public int32_t noripan_yut_expert_covers(
    const noripan_yut_rules_options *options, noripan_error *error
) noexcept nogil:
    cdef noripan_yut_rules rules
    cdef int32_t status = read_rules(error, options, &rules, NULL)
    return status or <int32_t>is_covered(&rules)


cdef inline int64_t advise_by_estimate(
    const noripan_yut_game *game, const Choice *choices, int count, double *chance, double *chances
) noexcept nogil:
    """Returns the positions searched."""
    cdef Search search = Search(&game.board, game.state.side, 0)
    cdef int64_t[NORIPAN_YUT_MAX_MOVES] worths
    cdef int i
    chance[0] = 0 if count else estimate(&search, &game.state, EFFORT) / <double>CERTAIN
    estimate_choices(&search, &game.state, choices, count, worths)
    for i in range(count):
        chances[i] = worths[i] / <double>CERTAIN
        chance[0] = max(chance[0], chances[i])
    return search.nodes


cdef public int32_t noripan_yut_game_advise(
    noripan_context *context, const noripan_yut_bot_options *options, const void *game, int64_t game_size,
    double *chance, noripan_yut_move *moves, double *move_chances, noripan_error *error,
) noexcept nogil:
    cdef Seating seating
    cdef Choice[NORIPAN_YUT_MAX_MOVES] choices
    cdef double[NORIPAN_YUT_MAX_MOVES] unwanted
    cdef int32_t status = (
        seat_one(&seating, context, options, game, game_size, error) or check_given(error, "chance", chance)
    )
    if status != NORIPAN_OK:
        return status
    cdef const noripan_yut_game *core = core_of(game)
    cdef int count = choices_of(core, choices)
    cdef double *chances = move_chances
    if chances == NULL:
        chances = unwanted
    if moves != NULL:
        list_moves(core, moves)
    if seating.oracle.table == NULL:
        return spend(context, advise_by_estimate(core, choices, count, chance, chances)) or count
    if count:
        chance[0] = chances[rate_choices(&seating.oracle, &core.state, choices, count, chances)]
    else:
        chance[0] = chance_for(&seating.oracle, &core.state, core.state.side)
    close_oracle(&seating.oracle)
    return seating.oracle.status or count
