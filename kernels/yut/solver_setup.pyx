# Starts a solver, by playing every move of every placing on an otherwise empty board.

from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit, lowest_bit
from common.checks cimport check_aligned, check_room
from common.context cimport spend
from common.options cimport write_info
from noripan_api cimport (
    NORIPAN_OK, NORIPAN_YUT_OPTIONAL_SHORTCUTS, noripan_context, noripan_error, noripan_yut_board, noripan_yut_rules,
    noripan_yut_rules_options, noripan_yut_solver_layout, noripan_yut_state,
)
from yut.board cimport FINISHED, KINDS, STATIONS, build_board, is_at_once, list_chances, station_in_order, throws_again
from yut.rules cimport read_rules
from yut.solver cimport (
    BASE, NO_MOVE, PENDING_CODES, SOLVER_MARK, Placing, Solver, is_plain, most_pending, moves_of, placings_of,
)
from yut.table cimport (
    LANES, MOST_OF_A_KIND, BankCap, Line, bank_cap, check_solvable, is_within, lay_out_table, multisets, placing_of,
)
from yut.turn cimport clear_state, move_stack, ways_for


cdef void list_runs(Solver *solver) noexcept nogil:
    cdef BankCap cap = bank_cap(&solver.rules)
    cdef int yuts, mos
    for yuts in range(MOST_OF_A_KIND + 2):
        for mos in range(MOST_OF_A_KIND + 2):
            solver.run_index[yuts][mos] = -1
            if is_within(cap, yuts, mos):
                solver.run_index[yuts][mos] = solver.runs
                solver.run[solver.runs][0], solver.run[solver.runs][1] = yuts, mos
                solver.runs += 1


cdef int digit_sum(int code) noexcept nogil:
    return code % BASE + digit_sum(code // BASE) if code else 0


cdef void list_pendings(Solver *solver) noexcept nogil:
    """Fewest first, and then fewest owed first: the order in which their layers depend on each other."""
    cdef int size, code, count = 0
    for size in range(BASE):
        for code in range(PENDING_CODES):
            if digit_sum(code) == size:
                solver.pending[count] = code
                solver.pending_index[code] = count
                count += 1


cdef void start_solver(Solver *solver, const noripan_yut_rules *rules) noexcept nogil:
    cdef noripan_yut_solver_layout *layout = &solver.layout
    cdef int waiting, most
    memset(solver, 0, sizeof(Solver))
    solver.rules = rules[0]
    solver.width = rules.pieces + (min(rules.pieces, 3) if rules.flags & NORIPAN_YUT_OPTIONAL_SHORTCUTS else 0)
    list_chances(rules, solver.chances)
    list_runs(solver)
    lay_out_table(rules, layout)
    cdef int64_t placings = LANES * layout.blocks
    for waiting in range(rules.pieces + 1):
        most = most_pending(rules, waiting)
        solver.layers[waiting] = most + 1 if is_at_once(rules) else multisets(most, BASE) * solver.runs
        if waiting and not is_plain(rules):
            layout.store_size += (
                placings * sizeof(Line) * solver.layers[waiting]
                * (layout.groups[0][waiting + 1] - layout.groups[0][waiting])
            )
    layout.scratch_size = placings * sizeof(Line) * solver.layers[0]
    layout.solver_size = sizeof(Solver) + placings * (sizeof(Placing) + KINDS * solver.width * sizeof(uint16_t))


cdef void describe(
    Solver *solver, const noripan_yut_board *board, const noripan_yut_state *state, int at
) noexcept nogil:
    cdef Placing *placing = <Placing *>placings_of(solver) + at
    cdef uint16_t *moves = <uint16_t *>moves_of(solver) + at * KINDS * solver.width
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
            placing.without[stacks] = placing_of(&solver.layout, &after, 0)
            stacks += 1
    for kind in range(KINDS):
        ways = ways_for(board, state, kind)
        reached = NO_MOVE
        if not ways and is_at_once(&solver.rules):
            if throws_again(kind):
                thrown_again += solver.chances[kind]
            else:
                reached = at
        for i in range(solver.width):
            if ways:
                after = state[0]
                move_stack(board, &after, kind, lowest_bit(ways))
                reached = placing_of(&solver.layout, &after, 0)
                ways &= ways - 1
            moves[kind * solver.width + i] = reached
    placing.rethrows = 1 / (1 - thrown_again)


cdef void place_rest(
    Solver *solver, const noripan_yut_board *board, noripan_yut_state *state, int pieces, int first_place
) noexcept nogil:
    cdef int place, station, at
    cdef uint32_t before = state.stations[0]
    if pieces == 0:
        at = placing_of(&solver.layout, state, 0)
        describe(solver, board, state, at)
        if state.stations[0] >> 2 == 0:  # the last of its group, which the padding repeats
            for place in range(at + 1, (at // LANES + 1) * LANES):
                describe(solver, board, state, place)
        return
    for place in range(first_place, STATIONS):
        station = station_in_order(place)
        state.stations[0] = before | <uint32_t>bit(station)
        state.stack[station] += 1
        place_rest(solver, board, state, pieces - 1, place)
        state.stack[station] -= 1
    state.stations[0] = before


cdef public int32_t noripan_yut_solver_measure(
    const noripan_yut_rules_options *given, noripan_yut_solver_layout *layout, int32_t layout_size, noripan_error *error
) noexcept nogil:
    cdef noripan_yut_rules rules
    cdef Solver solver
    cdef int32_t status = read_rules(error, given, &rules, NULL) or check_solvable(error, &rules)
    if status != NORIPAN_OK:
        return status
    start_solver(&solver, &rules)
    return write_info(error, "layout", layout, layout_size, &solver.layout, sizeof(solver.layout))


cdef public int64_t noripan_yut_solver_start(
    noripan_context *context, const noripan_yut_rules_options *given, void *memory, int64_t size, noripan_error *error
) noexcept nogil:
    cdef noripan_yut_solver_layout layout
    cdef int64_t status = noripan_yut_solver_measure(given, &layout, sizeof(layout), error)
    if status == NORIPAN_OK and memory != NULL:
        status = check_aligned(error, "solver", memory, 8) or check_room(error, "solver", size, layout.solver_size)
    if status != NORIPAN_OK or memory == NULL:
        return status or layout.solver_size
    cdef Solver *solver = <Solver *>memory
    cdef noripan_yut_rules rules
    cdef noripan_yut_board board
    cdef noripan_yut_state state
    cdef int finished, waiting
    read_rules(error, given, &rules, NULL)
    memset(solver, 0, layout.solver_size)
    start_solver(solver, &rules)
    list_pendings(solver)
    build_board(&board, &rules)
    for finished in range(rules.pieces):
        for waiting in range(rules.pieces - finished + 1):
            clear_state(&board, &state, 0)
            state.finished[0], state.waiting[0], state.stations[0] = finished, waiting, waiting != 0
            place_rest(solver, &board, &state, rules.pieces - finished - waiting, 0)
            status = spend(context, multisets(rules.pieces - finished - waiting, STATIONS))
            if status != NORIPAN_OK:
                return status
    solver.mark = SOLVER_MARK
    return layout.solver_size
