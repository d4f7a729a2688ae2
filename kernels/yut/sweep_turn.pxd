# The values of a whole turn, for every placing of the mover against 16 placings of the opponent.
#
# Until it captures, a turn leaves the opponent alone. So the 16 opponents are the lanes of a vector, a move is one
# load, and a choice is one max. The values at the turn's end are the table's own, seen from the other side.
#
# Captures cost nothing in that loop. Where both sides stand on one station there is no position, and the spare entry
# holds the value of the capture that the mover has just made there. Under the plain rules those entries live in the
# table itself. Otherwise they are copied from the store, which keeps every layer of the blocks that a capture can lead
# to: those with a piece waiting.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from common.context cimport spend
from common.inlining cimport inlined_void, kept_rolled
from noripan_api cimport NORIPAN_OK, NORIPAN_YUT_CAPTURE_UNDER_YUT, noripan_context
from yut.board cimport DO, KINDS, MO, NAK, YUT, is_at_once, throws_earned
from yut.solver cimport BASE, NO_MOVE, ONE_OWED, WON, Placing, Solver, is_plain, moves_of, one_of, placings_of
from yut.table cimport (
    LANES, Lanes, Line, lanes_add, lanes_either, lanes_load, lanes_max, lanes_of, lanes_pick, lanes_store, lanes_times,
)

cdef struct Job:
    const Solver *solver
    const Placing *opponents
    uint8_t *table
    Line *store
    Line *layers
    int64_t stride  # lines in a layer
    int block
    int finished  # the opponent's
    int waiting
    int first  # the mover's placings to improve. Those before them are solved, and only passed through
    int end
    uint32_t any_lane  # stations that some opponent stands on
    uint32_t every_lane
    Line marks[32]  # for each station, all bits set in the lanes that stand on it


cdef inline Line *layer_at(const Job *job, int layer) noexcept nogil:
    return job.layers + layer * job.stride


cdef inline Line *stored_layers(const Job *job, int block) noexcept nogil:
    cdef const int32_t *groups = job.solver.layout.groups[job.finished]
    cdef int64_t layers = 0
    cdef int waiting = 1
    while block >= groups[waiting + 1]:
        layers += job.solver.layers[waiting] * (groups[waiting + 1] - groups[waiting])
        waiting += 1
    return job.store + (layers + job.solver.layers[waiting] * (block - groups[waiting])) * job.stride


cdef inline void mark_opponents(Job *job) noexcept nogil:
    cdef int lane, i
    memset(job.marks, 0, sizeof(job.marks))
    job.any_lane, job.every_lane = 0, 0xFFFFFFFFU
    for lane in range(LANES):
        job.any_lane |= job.opponents[lane].stations
        job.every_lane &= job.opponents[lane].stations
        for i in range(4):
            if job.opponents[lane].station[i]:
                memset(&job.marks[job.opponents[lane].station[i]].at[lane], 255, sizeof(float))


cdef inline void start_layer(const Job *job, Line *layer) noexcept nogil:
    """A throw that cannot be played adds nothing to a sum of throws, and loses every choice from a bank."""
    lanes_store(layer + WON, lanes_of(0.5))
    lanes_store(layer + NO_MOVE, lanes_of(0 if is_at_once(&job.solver.rules) else -2))


cdef inline Lanes best_move(const Line *layer, const uint16_t *moves, int width) noexcept nogil:
    cdef Lanes best = lanes_load(layer + moves[0])
    cdef int i
    for i in range(1, width):
        best = lanes_max(best, lanes_load(layer + moves[i]))
    return best


cdef inline Lanes add_throw(
    Lanes total, float chance, const Line *layer, const uint16_t *moves, int width
) noexcept nogil:
    return lanes_add(total, lanes_times(lanes_of(chance), best_move(layer, moves, width)))


cdef inline Lanes clashes(const Job *job, const Placing *mover, int stacks) noexcept nogil:
    """The lanes that stand on any of the mover's first `stacks` stations."""
    cdef Lanes marks = lanes_load(job.marks + mover.station[0])
    cdef int i
    for i in range(1, stacks):
        marks = lanes_either(marks, lanes_load(job.marks + mover.station[i]))
    return marks


cdef inline inlined_void throw_and_move(
    const Job *job, Line *layer, const Line *below, const Line *captures, int width
) noexcept nogil:
    """A layer of `at_once`. A yut or mo stays within it, and leads to a placing that is already done."""
    cdef const Placing *movers = placings_of(job.solver)
    cdef const uint16_t *moves = moves_of(job.solver) + LANES * KINDS * width
    cdef float[7] chances
    cdef uint32_t every_lane = job.every_lane
    cdef Lanes total
    cdef int at, kind
    for kind in range(7):
        chances[kind] = job.solver.chances[kind]
    start_layer(job, layer)
    for at in range(LANES, job.end):
        if movers[at].stations & every_lane:
            lanes_store(layer + at, lanes_load(captures + at))
        else:
            total = lanes_times(lanes_of(chances[NAK]), lanes_load(below + at))
            for kind in range(kept_rolled(YUT)):
                total = add_throw(total, chances[kind], below, moves + kind * width, width)
            for kind in range(YUT, kept_rolled(KINDS)):
                total = add_throw(total, chances[kind], layer, moves + kind * width, width)
            total = lanes_times(total, lanes_of(movers[at].rethrows))
            total = lanes_pick(total, lanes_load(captures + at), clashes(job, movers + at, min(width, 4)))
            lanes_store(layer + at, total)
        moves += KINDS * width


cdef inline void at_once_layer(const Job *job, int owed, const Line *captures) noexcept nogil:
    # The usual widths are spelled out, so that their loops unroll.
    if job.solver.width == 4:
        throw_and_move(job, layer_at(job, owed), layer_at(job, owed - 1), captures, 4)
    elif job.solver.width == 3:
        throw_and_move(job, layer_at(job, owed), layer_at(job, owed - 1), captures, 3)
    elif job.solver.width == 2:
        throw_and_move(job, layer_at(job, owed), layer_at(job, owed - 1), captures, 2)
    else:
        throw_and_move(job, layer_at(job, owed), layer_at(job, owed - 1), captures, job.solver.width)


cdef inline int bank_layer(const Solver *solver, int pending, int run) noexcept nogil:
    return solver.pending_index[pending] * solver.runs + run


cdef inline void copy_captures(const Job *job, int layer, int kind) noexcept nogil:
    """Fill a layer's spare entries for a mover who arrives in it by this kind of throw."""
    cdef const Solver *solver = job.solver
    cdef const Placing *movers = placings_of(solver)
    cdef const Placing *opponent
    cdef const float *sources[32][LANES]
    cdef uint8_t lanes[32][LANES]
    cdef uint8_t[32] counts
    cdef Line *values = layer_at(job, layer)
    cdef int lane, i, j, at, station, earned, pending, after
    memset(counts, 0, sizeof(counts))
    for lane in range(LANES):
        opponent = job.opponents + lane
        for i in range(4):
            station = opponent.station[i]
            if station:
                earned = throws_earned(&solver.rules, kind, opponent.height[i])
                after = layer + earned
                if not is_at_once(&solver.rules):
                    pending = solver.pending[layer // solver.runs] + earned * ONE_OWED
                    after = bank_layer(solver, pending, layer % solver.runs)
                sources[station][counts[station]] = (
                    stored_layers(job, opponent.without[i] // LANES)[after * job.stride].at
                    + opponent.without[i] % LANES
                )
                lanes[station][counts[station]] = lane
                counts[station] += 1
    for at in range(LANES, job.end):
        if movers[at].stations & job.any_lane:
            for i in range(4):
                station = movers[at].station[i]
                for j in range(counts[station]):
                    values[at].at[lanes[station][j]] = sources[station][j][at * LANES]


cdef inline void spend_into(const Job *job, int layer, int below, int kind) noexcept nogil:
    """Offer a layer the moves that spend one throw of its bank, and so lead to the layer below."""
    cdef Line *values = layer_at(job, layer)
    cdef const Line *reached = layer_at(job, below)
    cdef int at, width = job.solver.width
    cdef const uint16_t *moves = moves_of(job.solver) + kind * width
    for at in range(LANES, job.end):
        lanes_store(
            values + at, lanes_max(lanes_load(values + at), best_move(reached, moves + at * KINDS * width, width))
        )


cdef inline void spending_layer(const Job *job, int pending, int run) noexcept nogil:
    """Finish a layer whose moves have all been offered, and offer its own to the banks with one throw more."""
    cdef const Solver *solver = job.solver
    cdef int at, kind, longer, layer = bank_layer(solver, pending, run)
    cdef Line *values = layer_at(job, layer)
    for at in range(LANES, job.end):
        if values[at].at[0] < -1:  # nothing can be played, so the bank lapses
            values[at] = job.layers[at]
    copy_captures(job, layer, YUT)
    for kind in range(YUT, KINDS):
        longer = solver.run_index[solver.run[run][0] + (kind == YUT)][solver.run[run][1] + (kind == MO)]
        if longer >= 0:
            spend_into(job, bank_layer(solver, pending, longer), layer, kind)
    if pending % BASE == BASE - 1 or not has_room(job, pending):
        return
    if solver.rules.capture_throws == NORIPAN_YUT_CAPTURE_UNDER_YUT:
        copy_captures(job, layer, DO)
    for kind in range(YUT):
        spend_into(job, bank_layer(solver, pending + one_of(kind), run), layer, kind)


cdef inline bint has_room(const Job *job, int pending) noexcept nogil:
    """Whether this block has layers with one more throw pending."""
    cdef int more = job.solver.pending_index[pending + 1]
    return more != 0 and more * job.solver.runs < job.solver.layers[job.waiting]


cdef inline void throwing_layer(const Job *job, int pending, int run) noexcept nogil:
    cdef const Solver *solver = job.solver
    cdef Line *after[7]
    cdef double[7] chances
    cdef float[7] weights
    cdef double kept = 1
    cdef int at, kind, longer
    cdef Line *values = layer_at(job, bank_layer(solver, pending, run))
    cdef Lanes total
    for kind in range(7):
        chances[kind] = solver.chances[kind]
    after[NAK] = layer_at(job, bank_layer(solver, pending - ONE_OWED, run))
    for kind in range(YUT):
        after[kind] = layer_at(job, bank_layer(solver, pending - ONE_OWED + one_of(kind), run))
    for kind in range(YUT, KINDS):
        longer = solver.run_index[solver.run[run][0] + (kind == YUT)][solver.run[run][1] + (kind == MO)]
        after[kind] = layer_at(job, bank_layer(solver, pending, longer)) if longer >= 0 else after[NAK]
        if longer < 0:
            kept -= chances[kind]
            chances[kind] = 0
    for kind in range(7):
        weights[kind] = chances[kind] / kept
    for at in range(LANES, job.end):
        total = lanes_of(0)
        for kind in range(7):
            total = lanes_add(total, lanes_times(lanes_of(weights[kind]), lanes_load(after[kind] + at)))
        lanes_store(values + at, total)


cdef inline int32_t banked_turn(noripan_context *context, const Job *job) noexcept nogil:
    cdef const Solver *solver = job.solver
    cdef int layer, at, pending, status
    for layer in range(1, solver.layers[job.waiting]):
        if solver.pending[layer // solver.runs] < ONE_OWED:
            for at in range(job.end):
                lanes_store(layer_at(job, layer) + at, lanes_of(0.5 if at == WON else -2))
    for layer in range(solver.layers[job.waiting]):
        pending = solver.pending[layer // solver.runs]
        if pending < ONE_OWED:
            spending_layer(job, pending, layer % solver.runs)
        else:
            throwing_layer(job, pending, solver.runs - 1 - layer % solver.runs)
        status = spend(context, job.end)
        if status != NORIPAN_OK:
            return status
    return NORIPAN_OK


cdef inline int32_t at_once_turn(noripan_context *context, const Job *job) noexcept nogil:
    cdef int owed
    if is_plain(&job.solver.rules):
        at_once_layer(job, 1, job.layers)
    else:
        for owed in range(job.solver.layers[job.waiting]):
            copy_captures(job, owed, DO)
            if owed:
                at_once_layer(job, owed, layer_at(job, owed))
    return spend(context, job.end * (job.solver.layers[job.waiting] - 1))
