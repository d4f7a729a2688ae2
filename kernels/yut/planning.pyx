# Builds the solver's plan, by playing every move of every placing on an otherwise empty board.

from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit, lowest_bit
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_OK, NORIPAN_YUT_OPTIONAL_SHORTCUTS, noripan_yut_board, noripan_yut_layout,
    noripan_yut_rules, noripan_yut_state,
)
from yut.board cimport FINISHED, KINDS, STATIONS, build_board, is_at_once, list_chances, station_in_order, throws_again
from yut.plan cimport (
    BASE, NO_MOVE, PENDING_CODES, PLAN_MARK, Placing, Plan, is_plain, most_pending, moves_of, placings_of,
)
from yut.table cimport (
    LANES, MOST_OF_A_KIND, BankCap, Line, bank_cap, can_solve, is_within, lay_out_table, multisets, placing_of,
)
from yut.turn cimport clear_state, move_stack, ways_for


cdef void list_runs(Plan *plan) noexcept nogil:
    cdef BankCap cap = bank_cap(&plan.rules)
    cdef int yuts, mos
    for yuts in range(MOST_OF_A_KIND + 2):
        for mos in range(MOST_OF_A_KIND + 2):
            plan.run_index[yuts][mos] = -1
            if is_within(cap, yuts, mos):
                plan.run_index[yuts][mos] = plan.runs
                plan.run[plan.runs][0], plan.run[plan.runs][1] = yuts, mos
                plan.runs += 1


cdef int digit_sum(int code) noexcept nogil:
    return code % BASE + digit_sum(code // BASE) if code else 0


cdef void list_pendings(Plan *plan) noexcept nogil:
    """Fewest first, and then fewest owed first: the order in which their layers depend on each other."""
    cdef int size, code, count = 0
    for size in range(BASE):
        for code in range(PENDING_CODES):
            if digit_sum(code) == size:
                plan.pending[count] = code
                plan.pending_index[code] = count
                count += 1


cdef void start_plan(Plan *plan, const noripan_yut_rules *rules) noexcept nogil:
    cdef noripan_yut_layout *layout = &plan.layout
    cdef int waiting, most
    memset(plan, 0, sizeof(Plan))
    plan.rules = rules[0]
    plan.width = rules.pieces + (min(rules.pieces, 3) if rules.flags & NORIPAN_YUT_OPTIONAL_SHORTCUTS else 0)
    list_chances(rules, plan.chances)
    list_runs(plan)
    lay_out_table(rules, layout)
    cdef int64_t placings = LANES * layout.blocks
    for waiting in range(rules.pieces + 1):
        most = most_pending(rules, waiting)
        plan.layers[waiting] = most + 1 if is_at_once(rules) else multisets(most, BASE) * plan.runs
        if waiting and not is_plain(rules):
            layout.store_bytes += (
                placings * sizeof(Line) * plan.layers[waiting]
                * (layout.groups[0][waiting + 1] - layout.groups[0][waiting])
            )
    layout.scratch_bytes = placings * sizeof(Line) * plan.layers[0]
    layout.plan_bytes = sizeof(Plan) + placings * (sizeof(Placing) + KINDS * plan.width * sizeof(uint16_t))


cdef void describe(Plan *plan, const noripan_yut_board *board, const noripan_yut_state *state, int at) noexcept nogil:
    cdef Placing *placing = <Placing *>placings_of(plan) + at
    cdef uint16_t *moves = <uint16_t *>moves_of(plan) + at * KINDS * plan.width
    cdef noripan_yut_state after
    cdef int station, kind, i, reached, stacks = 0
    cdef uint64_t ways
    cdef double thrown_again = 0
    placing.stations = state.stations[0] & ~<uint32_t>1
    for station in range(1, FINISHED):
        if state.stack[station]:
            after = state[0]
            after.waiting[0] += state.stack[station]
            after.stack[station] = 0
            placing.station[stacks], placing.height[stacks] = station, state.stack[station]
            placing.without[stacks] = placing_of(&plan.layout, &after, 0)
            stacks += 1
    for kind in range(KINDS):
        ways = ways_for(board, state, kind)
        reached = NO_MOVE
        if not ways and is_at_once(&plan.rules):
            if throws_again(kind):
                thrown_again += plan.chances[kind]
            else:
                reached = at
        for i in range(plan.width):
            if ways:
                after = state[0]
                move_stack(board, &after, kind, lowest_bit(ways))
                reached = placing_of(&plan.layout, &after, 0)
                ways &= ways - 1
            moves[kind * plan.width + i] = reached
    placing.rethrows = 1 / (1 - thrown_again)


cdef void place_rest(
    Plan *plan, const noripan_yut_board *board, noripan_yut_state *state, int pieces, int first_place
) noexcept nogil:
    cdef int place, station, at
    cdef uint32_t before = state.stations[0]
    if pieces == 0:
        at = placing_of(&plan.layout, state, 0)
        describe(plan, board, state, at)
        if state.stations[0] >> 2 == 0:  # the last of its group, which the padding repeats
            for place in range(at + 1, (at // LANES + 1) * LANES):
                describe(plan, board, state, place)
        return
    for place in range(first_place, STATIONS):
        station = station_in_order(place)
        state.stations[0] = before | <uint32_t>bit(station)
        state.stack[station] += 1
        place_rest(plan, board, state, pieces - 1, place)
        state.stack[station] -= 1
    state.stations[0] = before


cdef public int32_t noripan_yut_measure(const noripan_yut_rules *rules, noripan_yut_layout *layout) noexcept nogil:
    cdef Plan plan
    if not can_solve(rules) or layout == NULL:
        return NORIPAN_BAD_ARGUMENT
    start_plan(&plan, rules)
    layout[0] = plan.layout
    return NORIPAN_OK


cdef public int32_t noripan_yut_plan(const noripan_yut_rules *rules, void *plan, int64_t plan_bytes) noexcept nogil:
    cdef noripan_yut_layout layout
    if noripan_yut_measure(rules, &layout) != NORIPAN_OK or plan == NULL or plan_bytes != layout.plan_bytes:
        return NORIPAN_BAD_ARGUMENT
    cdef noripan_yut_board board
    cdef noripan_yut_state state
    cdef int finished, waiting
    memset(plan, 0, plan_bytes)
    start_plan(<Plan *>plan, rules)
    list_pendings(<Plan *>plan)
    build_board(&board, rules)
    for finished in range(rules.pieces):
        for waiting in range(rules.pieces - finished + 1):
            clear_state(&board, &state, 0)
            state.finished[0], state.waiting[0], state.stations[0] = finished, waiting, waiting != 0
            place_rest(<Plan *>plan, &board, &state, rules.pieces - finished - waiting, 0)
    (<Plan *>plan).mark = PLAN_MARK
    return NORIPAN_OK
