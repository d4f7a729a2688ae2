# The Flood-It solver. regions.pxd says what a position and a step are.
#
# One *pass* goes breadth first, a layer of positions for each step, and drops those that cannot finish within a limit.
# Without a width it is exhaustive, and failing proves a lower bound. With one it is a beam search. The optimal mode
# takes an upper bound from a beam, and raises the lower bound pass by pass until the two meet.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport count_bits, lowest_bit
from common.checks cimport check_cell, check_given, check_least, check_sides
from common.context cimport release, spend
from common.options cimport write_defaults
from flood.bound cimport Batch, open_batch, within
from flood.layers cimport (
    OUT_OF_MEMORY, OUT_OF_WORK, Buffer, Layer, Link, Note, Pool, drop, make_room, note_at, position_at, reserve,
)
from flood.options cimport check_colors, read_solve_options, solve_defaults
from flood.regions cimport (
    COLOR_SLOTS, MAX_CELLS, MAX_CHUNKS, Graph, build_graph, clear_colors, colors_between, play, set_up,
)
from flood.thinning cimport drop_dominated, drop_repeats, keep_best
from flood.vectors cimport LANES, Bits, both, either, size_of, words_of
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_FLOOD_MAX_SIDE, NORIPAN_FLOOD_PADDING, NORIPAN_NO_MEMORY, NORIPAN_OK, noripan_context,
    noripan_error, noripan_flood_result, noripan_flood_solve_options,
)

cdef enum:
    MAX_TRAIL = 2000000000  # positions in one pass, so that an index fits in 32 bits
    REGIONS_A_STEP = 16  # in a position's rank. Less gave longer solutions, and more changed nothing.
    # Each exhaustive pass is followed by a beam this many times narrower. When that finds the optimum, it saves the
    # largest pass of all.
    BEAM_SHARE = 8
    LAST_BEAM_SHARE = 3  # one part in this many of a work budget is kept for a beam, until a proof is one pass away

cdef struct Search:
    Graph graph
    Pool pool
    Batch batch
    Link waiting[LANES]  # the step in each lane of the batch; its parent is an index in `current`
    Layer current
    Layer following
    Buffer scratch
    Buffer trail  # a Link for each position of each layer so far
    int64_t base  # where `current` starts in the trail
    int64_t widest  # layer of the last pass
    int64_t work
    int64_t work_limit
    int lower  # proven, in steps
    int upper  # the steps of the solution in `moves`
    uint8_t *moves


cdef int greedy_step(const Graph *graph, const Bits *position) noexcept nogil:
    """The color that reaches the most."""
    cdef Bits[2 * MAX_CHUNKS] trial
    cdef uint64_t colors = colors_between(graph, position, position + graph.chunks, graph.chunks)
    cdef int size, best = 0, most = -1
    while colors:
        memcpy(trial, position, 2 * graph.chunks * sizeof(Bits))
        play(graph, trial, lowest_bit(colors), graph.chunks)
        size = size_of(trial, graph.chunks)
        if size > most:
            best, most = lowest_bit(colors), size
        colors &= colors - 1
    return best


cdef void offer(Search *search, Link last, int steps) noexcept nogil:
    """Play the steps that end with `last`, finish greedily, and keep the solution if it is the best so far."""
    cdef const Graph *graph = &search.graph
    cdef uint8_t[MAX_CELLS] path, moves
    cdef Bits[2 * MAX_CHUNKS] position
    cdef int step, color
    for step in range(steps - 1, -1, -1):
        path[step] = last.color
        last = (<Link *>search.trail.data)[last.parent]
    cdef uint64_t colors = set_up(graph, position)
    cdef int length = clear_colors(graph, position, &colors, moves, graph.chunks)
    step = 0
    while colors:
        color = path[step] if step < steps else greedy_step(graph, position)
        play(graph, position, color, graph.chunks)
        moves[length] = graph.values[color]
        length += 1 + clear_colors(graph, position, &colors, &moves[length + 1], graph.chunks)
        step += 1
    if step < search.upper:
        search.upper = step
        memcpy(search.moves, moves, length)


cdef inline void add_child(Search *search, Link link, int chunks) noexcept nogil:
    """Make a step from a position of the current layer, and add the result to the following one."""
    cdef const Graph *graph = &search.graph
    cdef const Bits *parent = position_at(&search.current, link.parent, chunks)
    cdef Bits *child = position_at(&search.following, search.following.count, chunks)
    cdef Note *note = note_at(&search.following, search.following.count)
    cdef uint8_t[COLOR_SLOTS] cleared
    cdef int chunk
    for chunk in range(chunks):
        child[chunk], child[chunks + chunk] = parent[chunk], parent[chunks + chunk]
    play(graph, child, link.color, chunks)
    note.colors = note_at(&search.current, link.parent).colors
    clear_colors(graph, child, &note.colors, cleared, chunks)
    cdef uint64_t opened = colors_between(graph, child, parent, chunks)
    # A color that this step opened nothing for does at least as well before it. Of the two orders, one is enough.
    note.worth_trying = (opened | -(<uint64_t>2 << link.color)) & note.colors
    note.rank = REGIONS_A_STEP * link.bound - size_of(child, chunks)
    link.parent += search.base
    note.link = link
    search.following.count += opened != 0


cdef inline int32_t judge_batch(Search *search, int allowed, int chunks) noexcept nogil:
    """Empty the batch into the following layer, but for the positions that need more than `allowed` steps."""
    cdef int word, lane, count = search.batch.count
    cdef uint64_t left
    if not make_room(&search.pool, &search.following, chunks):
        return OUT_OF_MEMORY
    cdef Bits passed = within(&search.graph, &search.batch, allowed, chunks)
    for word in range(4):
        left = words_of(&passed)[word]
        while left:
            lane = 64 * word + lowest_bit(left)
            search.waiting[lane].bound = search.batch.steps[lane]
            add_child(search, search.waiting[lane], chunks)
            left &= left - 1
    search.batch.count = 0
    search.work += count
    return spend(search.pool.context, count) or (OUT_OF_WORK if search.work >= search.work_limit else NORIPAN_OK)


cdef inline int32_t expand(Search *search, int allowed, int chunks) noexcept nogil:
    """Fill the following layer from the current one."""
    cdef Batch *batch = &search.batch
    cdef const Bits *of_color = search.graph.of_color
    cdef const Bits *position
    cdef int64_t index
    cdef uint64_t colors
    cdef int chunk, color, lane
    cdef int32_t status
    search.following.count = batch.count = 0
    for index in range(search.current.count):
        position = position_at(&search.current, index, chunks)
        colors = note_at(&search.current, index).worth_trying
        colors &= colors_between(&search.graph, position, position + chunks, chunks)
        if batch.count + count_bits(colors) > LANES:
            status = judge_batch(search, allowed, chunks)
            if status != NORIPAN_OK:
                return status
        lane = batch.count
        while colors:
            color = lowest_bit(colors)
            for chunk in range(chunks):
                batch.rows[lane * chunks + chunk] = either(
                    position[chunks + chunk], both(position[chunk], of_color[color * chunks + chunk])
                )
            search.waiting[lane].parent = index
            search.waiting[lane].color = color
            lane += 1
            colors &= colors - 1
        batch.count = lane
    return judge_batch(search, allowed, chunks) if batch.count else NORIPAN_OK


cdef inline bint descend(Search *search) noexcept nogil:
    """Make the following layer the current one. False when the memory is not there."""
    cdef int64_t index, base = search.base + search.current.count, end = base + search.following.count
    if end > MAX_TRAIL or not reserve(&search.pool, &search.trail, end * sizeof(Link), base * sizeof(Link)):
        return False
    search.current, search.following = search.following, search.current
    search.base = base
    for index in range(search.current.count):
        (<Link *>search.trail.data)[base + index] = note_at(&search.current, index).link
    search.widest = max(search.widest, search.current.count)
    return True


cdef inline bint start_pass(Search *search, int chunks) noexcept nogil:
    cdef uint8_t[COLOR_SLOTS] cleared
    search.base = search.widest = search.current.count = search.following.count = 0
    if not make_room(&search.pool, &search.following, chunks):
        return False
    cdef Note *note = note_at(&search.following, 0)
    cdef Bits *position = position_at(&search.following, 0, chunks)
    memset(note, 0, sizeof(Note))
    note.colors = set_up(&search.graph, position)
    clear_colors(&search.graph, position, &note.colors, cleared, chunks)
    note.worth_trying = note.colors
    search.following.count = 1
    return descend(search)


cdef inline Note *most_promising(const Layer *layer) noexcept nogil:
    cdef Note *best = note_at(layer, 0)
    cdef int64_t index
    for index in range(layer.count):
        if note_at(layer, index).rank < best.rank:
            best = note_at(layer, index)
    return best


cdef inline int32_t thin_out(Search *search, int64_t width, int *cut, int chunks) noexcept nogil:
    """Reduce the following layer to at most `width`. `cut` gets the least bound of the positions lost to that."""
    cdef Layer *layer = &search.following
    cdef int32_t status = drop_repeats(&search.pool, layer, &search.scratch, chunks)
    cut[0] = MAX_CELLS
    if status == NORIPAN_OK and layer.count > width:
        cut[0] = keep_best(layer, width, chunks)
    return status or drop_dominated(&search.pool, layer, &search.scratch, chunks)


cdef inline int32_t run_pass_on(Search *search, int limit, int64_t width, int chunks) noexcept nogil:
    cdef Layer *layer = &search.following
    cdef int steps, cut, proven = limit + 1
    cdef int32_t status
    if not start_pass(search, chunks):
        return OUT_OF_MEMORY
    for steps in range(1, limit + 1):
        status = expand(search, limit - steps, chunks)
        if status == NORIPAN_OK:
            if layer.count == 0:
                break
            if most_promising(layer).colors == 0:
                offer(search, most_promising(layer).link, steps)
                proven = min(proven, steps)
                break
            status = thin_out(search, width, &cut, chunks)
            proven = min(proven, steps + cut)
        if status == NORIPAN_OK and not descend(search):
            status = OUT_OF_MEMORY
        if status != NORIPAN_OK:
            offer(search, most_promising(&search.current).link, steps - 1)
            return status
    search.lower = max(search.lower, proven)
    return NORIPAN_OK


cdef int32_t run_pass(Search *search, int limit, int64_t width) noexcept nogil:
    """Look for a solution of at most `limit` steps, and tighten the bounds by what that shows."""
    if search.graph.chunks == 1:  # the usual case, which the compiler makes a copy for
        return run_pass_on(search, limit, width, 1)
    return run_pass_on(search, limit, width, search.graph.chunks)


cdef int opening_bound(Search *search) noexcept nogil:
    cdef Bits[2 * MAX_CHUNKS] position
    cdef int chunks = search.graph.chunks
    set_up(&search.graph, position)
    memcpy(search.batch.rows, &position[chunks], chunks * sizeof(Bits))
    search.batch.count = 1
    within(&search.graph, &search.batch, search.upper, chunks)
    return search.batch.steps[0]


cdef int32_t prove(Search *search, int64_t width) noexcept nogil:
    """Close the gap that a first beam of this width left. If a budget forbids that, end with one more beam."""
    cdef int64_t limit = search.work_limit, work_a_width = 1 + search.work // width
    cdef int32_t status = NORIPAN_OK
    while status == NORIPAN_OK and search.lower < search.upper:
        search.work_limit = limit if search.lower + 1 == search.upper else limit - limit // LAST_BEAM_SHARE
        status = run_pass(search, search.lower, MAX_TRAIL)
        search.work_limit = limit
        if status == NORIPAN_OK and search.lower < search.upper and search.widest // BEAM_SHARE > 2 * width:
            width = search.widest // BEAM_SHARE
            status = run_pass(search, search.upper - 1, width)
    cdef int64_t last_width = (limit - search.work) // work_a_width
    if status == OUT_OF_MEMORY:
        last_width = min(last_width, search.widest // BEAM_SHARE)
    if status > NORIPAN_OK and not search.pool.failed and last_width > width:
        status = run_pass(search, search.upper - 1, last_width)
    return status


cdef int32_t narrow_bounds(Search *search, const noripan_flood_solve_options *options) noexcept nogil:
    search.upper = MAX_CELLS
    offer(search, Link(0, 0, 0), 0)
    search.lower = opening_bound(search)
    cdef int64_t width = options.beam
    cdef int32_t status = run_pass(search, search.upper - 1, width) if search.lower < search.upper else NORIPAN_OK
    if status == NORIPAN_OK and not options.fast:
        status = prove(search, width)
    return NORIPAN_NO_MEMORY if search.pool.failed else min(status, NORIPAN_OK)


cdef int32_t solve_board(
    noripan_context *context, const uint8_t *board, int height, int width, int start,
    const noripan_flood_solve_options *options, uint8_t *moves, noripan_flood_result *result,
) noexcept nogil:
    cdef Search search
    cdef Bits[2 * MAX_CHUNKS] position
    cdef int clearing_moves
    memset(&search, 0, sizeof(search))
    cdef int32_t status = build_graph(context, &search.graph, board, height, width, start)
    if status == NORIPAN_OK:
        status = open_batch(context, &search.batch, &search.graph)
    if status == NORIPAN_OK:
        search.pool.context = context
        search.pool.room = options.memory_budget
        search.work_limit = options.work_budget
        search.moves = moves
        status = narrow_bounds(&search, options)
        clearing_moves = count_bits(set_up(&search.graph, position))
        result.work = search.work
        result.length = search.upper + clearing_moves
        result.lower_bound = search.lower + clearing_moves
        memset(moves + result.length, NORIPAN_FLOOD_PADDING, height * width - result.length)
    drop(&search.pool, &search.current.positions)
    drop(&search.pool, &search.current.notes)
    drop(&search.pool, &search.following.positions)
    drop(&search.pool, &search.following.notes)
    drop(&search.pool, &search.scratch)
    drop(&search.pool, &search.trail)
    release(context, search.batch.block)
    release(context, search.graph.block)
    return status


cdef public int32_t noripan_flood_solve_defaults(noripan_flood_solve_options *options, int32_t size) noexcept nogil:
    cdef noripan_flood_solve_options full = solve_defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef public int32_t noripan_flood_find_solutions(
    noripan_context *context, const noripan_flood_solve_options *given, const uint8_t *boards, int64_t count,
    int32_t height, int32_t width, int32_t row, int32_t col, uint8_t *moves, noripan_flood_result *results,
    noripan_error *error,
) noexcept nogil:
    cdef noripan_flood_solve_options options
    cdef bint solving = moves != NULL or results != NULL
    cdef int32_t status = (
        check_sides(error, "board", height, width, NORIPAN_FLOOD_MAX_SIDE)
        or check_cell(error, "start", row, col, height, width)
        or read_solve_options(error, given, &options, height * width)
        or check_least(error, "count", count, 0)
        or check_given(error, "boards", boards)
        or (check_given(error, "moves", moves) or check_given(error, "results", results) if solving else 0)
    )
    cdef int64_t index = 0, cells = <int64_t>height * width
    while index < count and status == NORIPAN_OK:
        if solving:
            status = solve_board(
                context, boards + index * cells, height, width, row * width + col, &options, moves + index * cells,
                results + index,
            )
        if not solving or status == NORIPAN_BAD_ARGUMENT:
            status = check_colors(error, boards + index * cells, cells, index if count > 1 else -1) or status
        status = status or spend(context, 0)
        index += 1
    return status
