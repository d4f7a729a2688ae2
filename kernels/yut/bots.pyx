# Bots choosing moves, and whole games between them.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from common.bits cimport rarely
from common.context cimport spend
from common.rng cimport Rng, below, draw
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_OK, NORIPAN_YUT_BACK_DO_RETRACES, NORIPAN_YUT_BOT_HEURISTIC, NORIPAN_YUT_BOT_PERFECT,
    NORIPAN_YUT_BOT_POLICY, NORIPAN_YUT_BOT_RANDOM, NORIPAN_YUT_MAX_MOVES, noripan_context, noripan_yut_board,
    noripan_yut_game, noripan_yut_lineup, noripan_yut_move, noripan_yut_result, noripan_yut_rules, noripan_yut_state,
)
from yut.board cimport are_rules, build_board
from yut.oracle cimport Oracle, chance_for, close_oracle, open_oracle, pieces_add_up, rate_choices
from yut.playouts cimport TOP_BITS, TURNS_A_CHECK, Tally, list_kinds, play_at_random, write_result
from yut.search cimport SEARCH_DEPTH, Search, best_by_score
from yut.turn cimport (
    Choice, bank_throw, choice_stream, clear_state, is_game, list_choices, move_of, move_stack, must_throw, settle,
    stick_stream, throw_sticks,
)

cdef struct Seating:
    noripan_context *context
    const noripan_yut_lineup *lineup
    Oracle oracle


cdef bint open_seating(
    Seating *seating, noripan_context *context, const noripan_yut_board *board, const noripan_yut_lineup *lineup,
    bint needs_table,
) noexcept nogil:
    cdef int player, bot
    if lineup == NULL:
        return False
    memset(seating, 0, sizeof(Seating))
    seating.context, seating.lineup = context, lineup
    for player in range(board.rules.players):
        bot = lineup.bots[player]
        if not 0 <= bot <= NORIPAN_YUT_BOT_POLICY or (bot == NORIPAN_YUT_BOT_POLICY and lineup.policy == NULL):
            return False
        needs_table |= bot == NORIPAN_YUT_BOT_PERFECT
    return not needs_table or open_oracle(&seating.oracle, context, board, lineup.table, lineup.table_bytes)


cdef int32_t ask_policy(
    const noripan_yut_lineup *lineup, noripan_yut_game *game, const Choice *choices, int count
) noexcept nogil:
    cdef noripan_yut_move[NORIPAN_YUT_MAX_MOVES] moves
    cdef int i
    for i in range(count):
        moves[i] = move_of(&game.board, &game.state, choices[i])
    cdef uint64_t random = draw(<Rng *>game.choices)
    cdef int32_t index = lineup.policy(lineup.user, game, moves, count, random)
    return index if 0 <= index < count else NORIPAN_BAD_ARGUMENT


cdef int32_t choose(Seating *seating, noripan_yut_game *game, const Choice *choices, int count) noexcept nogil:
    """An index, or a status."""
    cdef int index, status, bot = seating.lineup.bots[game.state.player]
    cdef double[NORIPAN_YUT_MAX_MOVES] chances
    cdef Search search
    if bot == NORIPAN_YUT_BOT_RANDOM:
        return below(<Rng *>game.choices, count)
    if bot == NORIPAN_YUT_BOT_POLICY:
        index = ask_policy(seating.lineup, game, choices, count)
        status = spend(seating.context, 0)
    elif count == 1:
        return 0
    elif bot == NORIPAN_YUT_BOT_PERFECT:
        index = rate_choices(&seating.oracle, &game.state, choices, count, chances)
        status = seating.oracle.status
    else:
        search.board, search.side, search.nodes = &game.board, game.state.side, 0
        index = best_by_score(
            &search, &game.state, choices, count, 0 if bot == NORIPAN_YUT_BOT_HEURISTIC else SEARCH_DEPTH
        )
        status = spend(seating.context, search.nodes)
    return index if status == NORIPAN_OK else status


cdef int32_t choose_and_judge(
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


cdef public int32_t noripan_yut_simulate(
    noripan_context *context, const noripan_yut_rules *rules, const noripan_yut_lineup *lineup, uint64_t seed,
    uint64_t first, int64_t count, noripan_yut_result *results, double *given_away,
) noexcept nogil:
    cdef noripan_yut_game game
    cdef Seating seating
    if not are_rules(rules) or count < 0 or results == NULL:
        return NORIPAN_BAD_ARGUMENT
    build_board(&game.board, rules)
    if not open_seating(&seating, context, &game.board, lineup, given_away != NULL):
        return NORIPAN_BAD_ARGUMENT
    cdef int32_t status = NORIPAN_OK
    cdef int64_t i = 0
    cdef uint64_t item
    cdef uint8_t[1 << TOP_BITS] kinds
    cdef bint all_random = given_away == NULL and not rules.flags & NORIPAN_YUT_BACK_DO_RETRACES
    cdef int player
    for player in range(rules.players):
        all_random &= lineup.bots[player] == NORIPAN_YUT_BOT_RANDOM
    if all_random:
        list_kinds(&game.board, kinds)
    if given_away != NULL:
        memset(given_away, 0, 2 * count * sizeof(double))
    while i < count and status == NORIPAN_OK:
        item = first + i
        clear_state(&game.board, &game.state, item % <uint64_t>rules.players if lineup.alternate else 0)
        if all_random:
            status = play_at_random(
                context, &game.board, kinds, &game.state, stick_stream(seed, item), choice_stream(seed, item),
                results + i,
            )
        else:
            (<Rng *>game.sticks)[0] = stick_stream(seed, item)
            (<Rng *>game.choices)[0] = choice_stream(seed, item)
            status = play_out(&seating, &game, results + i, given_away + 2 * i if given_away != NULL else NULL)
        i += 1
    close_oracle(&seating.oracle)
    return status


cdef inline int choices_of(const noripan_yut_game *game, Choice *choices) noexcept nogil:
    if must_throw(&game.board, &game.state):
        return 0
    return list_choices(&game.board, &game.state, choices, NORIPAN_YUT_MAX_MOVES)


cdef public int32_t noripan_yut_hint(
    noripan_context *context, noripan_yut_game *game, const noripan_yut_lineup *lineup
) noexcept nogil:
    cdef Seating seating
    cdef Choice[NORIPAN_YUT_MAX_MOVES] choices
    if not is_game(game) or not open_seating(&seating, context, &game.board, lineup, False):
        return NORIPAN_BAD_ARGUMENT
    cdef int count = choices_of(game, choices)
    if count == 0 or (seating.oracle.table != NULL and not pieces_add_up(&game.board, &game.state)):
        return NORIPAN_BAD_ARGUMENT
    cdef int32_t index = choose(&seating, game, choices, count)
    close_oracle(&seating.oracle)
    return index


cdef public int32_t noripan_yut_advise(
    noripan_context *context, const noripan_yut_game *game, const void *table, int64_t table_bytes, double *chance,
    double *move_chances,
) noexcept nogil:
    cdef Oracle oracle
    cdef Choice[NORIPAN_YUT_MAX_MOVES] choices
    cdef double[NORIPAN_YUT_MAX_MOVES] unwanted
    if not is_game(game) or chance == NULL or not open_oracle(&oracle, context, &game.board, table, table_bytes):
        return NORIPAN_BAD_ARGUMENT
    if not pieces_add_up(&game.board, &game.state):
        return NORIPAN_BAD_ARGUMENT
    cdef int count = choices_of(game, choices)
    cdef double *chances = move_chances
    if chances == NULL:
        chances = unwanted
    if count:
        chance[0] = chances[rate_choices(&oracle, &game.state, choices, count, chances)]
    else:
        chance[0] = chance_for(&oracle, &game.state, game.state.side)
    close_oracle(&oracle)
    return count if oracle.status == NORIPAN_OK else oracle.status
