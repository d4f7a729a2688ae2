# One step of value iteration, for one block: read the values at the turn's end from the table, work the turn out as
# sweep_turn.pxd describes, and write the values at its start back.

from libc.stdint cimport int32_t, int64_t, uint8_t

from common.bits cimport prefetch
from common.checks cimport check_given, check_range, check_room, check_state, refuse
from common.options cimport read_options, write_defaults
from noripan_api cimport (
    NORIPAN_OK, NORIPAN_UNSET, noripan_context, noripan_error, noripan_yut_solver_layout, noripan_yut_sweep_options,
)
from yut.board cimport is_at_once
from yut.solver cimport ONE_OWED, SOLVER_MARK, Placing, Solver, is_plain, placings_of
from yut.sweep_turn cimport (
    Job, at_once_turn, bank_layer, banked_turn, clashes, layer_at, mark_opponents, start_layer, stored_layers,
)
from yut.table cimport (
    LANES, PACKED_LINE, Lanes, Line, lanes_distance, lanes_load, lanes_max, lanes_min, lanes_of, lanes_pack, lanes_pick,
    lanes_store, lanes_unpack, swap_sides,
)

cdef enum:
    TILES_AHEAD = 2  # tiles are megabytes apart, where no hardware prefetcher follows


cdef void load_turn_ends(const Job *job, const noripan_yut_sweep_options *batch) noexcept nogil:
    cdef int64_t tile_size = job.solver.layout.tile_size
    cdef int64_t strip_bytes = tile_size * job.solver.layout.blocks
    cdef int block, i, blocks = job.end // LANES
    cdef const uint8_t *tile
    cdef Line[LANES] unpacked
    start_layer(job, job.layers)
    for block in range(1, blocks):
        tile = job.table + block * strip_bytes + job.block * tile_size
        if block + TILES_AHEAD < blocks:
            for i in range(tile_size // 64):
                prefetch(tile + TILES_AHEAD * strip_bytes + 64 * i)
        if batch.first_block <= block < batch.first_block + batch.block_count:
            tile = <const uint8_t *>batch.snapshot
            tile += ((block - batch.first_block) * batch.block_count + job.block - batch.first_block) * tile_size
        if tile_size == LANES * PACKED_LINE:
            for i in range(LANES):
                lanes_store(unpacked + i, lanes_unpack(tile + i * PACKED_LINE))
            tile = <const uint8_t *>unpacked
        swap_sides(job.layers + block * LANES, <const Line *>tile)


cdef float write_block(const Job *job, const Line *values) noexcept nogil:
    """Put the new values in the table, and return the largest change."""
    cdef const Placing *movers = placings_of(job.solver)
    cdef int64_t line_bytes = job.solver.layout.tile_size // LANES
    cdef uint8_t *line = job.table + (job.block * job.stride + job.first) * line_bytes
    cdef bint plain = is_plain(&job.solver.rules)
    cdef Lanes value, old, change = lanes_of(0)
    cdef int at, i, pieces = job.solver.rules.pieces
    for at in range(job.first, job.end):
        value = lanes_load(values + at)
        if plain:  # a spare entry: the opponent has just captured our stack, and throws again
            for i in range(pieces):
                value = lanes_pick(
                    value, lanes_load(job.layers + movers[at].without[i]), lanes_load(job.marks + movers[at].station[i])
                )
        else:
            value = lanes_pick(value, lanes_of(0), clashes(job, movers + at, pieces))
        value = lanes_min(lanes_max(value, lanes_of(-0.5)), lanes_of(0.5))
        if line_bytes == PACKED_LINE:
            old = lanes_unpack(line)
            lanes_pack(line, value)
        else:
            old = lanes_load(<Line *>line)
            lanes_store(<Line *>line, value)
        change = lanes_max(change, lanes_distance(value, old))
        line += line_bytes
    cdef Line changes
    cdef float largest = 0
    lanes_store(&changes, change)
    for i in range(LANES):
        largest = max(largest, changes.at[i])
    return largest


cdef int32_t find_group(noripan_error *error, Job *job, int64_t first, int64_t count) noexcept nogil:
    cdef const int32_t *groups
    for job.finished in range(job.solver.rules.pieces):
        groups = job.solver.layout.groups[job.finished]
        for job.waiting in range(5):
            if groups[job.waiting] <= first and first + count <= groups[job.waiting + 1]:
                return check_range(error, "block", job.block, first, first + count - 1)
    return refuse(error, "blocks {} to {} must all be in one group of the layout", first, first + count - 1)


cdef int32_t check_buffer(
    noripan_error *error, const char *name, const void *memory, int64_t size, int64_t needed
) noexcept nogil:
    return (check_given(error, name, memory) or check_room(error, name, size, needed)) if needed else 0


cdef inline noripan_yut_sweep_options defaults() noexcept nogil:
    return noripan_yut_sweep_options(
        struct_size=sizeof(noripan_yut_sweep_options), first_block=NORIPAN_UNSET, block_count=1, mover_finished=0,
        snapshot=NULL, snapshot_size=0,
    )


cdef public int32_t noripan_yut_sweep_defaults(noripan_yut_sweep_options *options, int32_t size) noexcept nogil:
    cdef noripan_yut_sweep_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef public int32_t noripan_yut_solver_sweep(
    noripan_context *context, const noripan_yut_sweep_options *given, const void *solver, int64_t solver_size,
    int32_t block, void *values, int64_t values_size, void *store, int64_t store_size, void *scratch,
    int64_t scratch_size, float *change, noripan_error *error,
) noexcept nogil:
    cdef Job job
    cdef noripan_yut_sweep_options batch = defaults()
    job.solver, job.block, job.table, job.store = <const Solver *>solver, block, <uint8_t *>values, <Line *>store
    cdef int32_t status = (
        read_options(error, given, &batch, sizeof(batch))
        or check_state(error, "solver", solver, solver_size, sizeof(Solver), SOLVER_MARK, "noripan_yut_solver_start")
    )
    if status != NORIPAN_OK:
        return status
    cdef const noripan_yut_solver_layout *layout = &job.solver.layout
    status = (
        check_room(error, "solver", solver_size, layout.solver_size)
        or check_range(error, "first_block", batch.first_block, 1, layout.blocks - 1)
        or check_range(error, "block_count", batch.block_count, 1, layout.blocks - batch.first_block)
        or check_range(error, "mover_finished", batch.mover_finished, 0, job.solver.rules.pieces - 1)
        or find_group(error, &job, batch.first_block, batch.block_count)
        or check_buffer(
            error, "snapshot", batch.snapshot, batch.snapshot_size,
            batch.block_count * batch.block_count * layout.tile_size,
        )
        or check_buffer(error, "values", values, values_size, layout.values_size)
        or check_buffer(error, "store", store, store_size, layout.store_size)
        or check_buffer(error, "scratch", scratch, scratch_size, layout.scratch_size)
        or check_given(error, "change", change)
    )
    if status != NORIPAN_OK:
        return status
    job.stride = LANES * job.solver.layout.blocks
    job.first = LANES * job.solver.layout.groups[batch.mover_finished][0]
    job.end = LANES * job.solver.layout.groups[batch.mover_finished][5]
    job.opponents = placings_of(job.solver) + LANES * block
    job.layers = stored_layers(&job, block) if job.waiting and job.solver.layout.store_size else <Line *>scratch
    mark_opponents(&job)
    load_turn_ends(&job, &batch)
    cdef bint at_once = is_at_once(&job.solver.rules)
    status = at_once_turn(context, &job) if at_once else banked_turn(context, &job)
    if status == NORIPAN_OK:
        change[0] = write_block(&job, layer_at(&job, 1 if at_once else bank_layer(job.solver, ONE_OWED, 0)))
    return status
