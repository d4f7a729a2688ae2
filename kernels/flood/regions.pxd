# A board as a graph of one-color regions, and moves on it.
#
# A set of regions is `chunks` Bits. A position is two sets in a row: what is *reached* (owned, or beside something
# owned), then what is owned.
#
# Every color needs exactly one *clearing* move, the one that takes its last regions, and playing it as soon as they
# are all reached never hurts. So `clear_colors` plays them unasked, and the search counts only the others, its
# *steps*. The steps that a position still needs depend on its reached set alone, and never grow as that set grows.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit, load_word, lowest_bit
from common.context cimport allocate
from flood.vectors cimport Bits, add_bit, aligned, both, covers, either, no_bits, overlap, without, words_of
from noripan_api cimport NORIPAN_BAD_ARGUMENT, NORIPAN_FLOOD_MAX_COLORS, NORIPAN_NO_MEMORY, NORIPAN_OK, noripan_context

cdef enum:
    MAX_CELLS = 4096
    MAX_CHUNKS = 16
    COLOR_SLOTS = 36
    LISTED = 6  # neighbors that every region lists, with repeats. About four regions in five have no more.

cdef struct Region:
    uint16_t near[LISTED]
    uint16_t more  # where the rest of the neighbors start in Graph.extra
    uint8_t color
    uint8_t crowded  # whether there is any such rest

cdef struct Graph:
    void *block
    int count  # regions, numbered color by color
    int chunks
    int colors
    int start
    int first[COLOR_SLOTS]  # each color's first region
    uint8_t values[COLOR_SLOTS]  # each color as the board has it
    Region *regions
    uint16_t *extra  # each list ends with its own region
    Bits *neighbors  # a set for each region
    Bits *of_color  # a set for each color


cdef inline int root_of(uint16_t *parents, int cell) noexcept nogil:
    while parents[cell] != cell:
        parents[cell] = parents[parents[cell]]
        cell = parents[cell]
    return cell


cdef inline bint number_regions(
    Graph *graph, const uint8_t *board, int width, int cells, uint16_t *numbers
) noexcept nogil:
    """Give each cell its region's number. False when the board has too many colors."""
    cdef uint16_t[MAX_CELLS] parents
    cdef int[256] next_number
    cdef int cell, value, here, above, col = 0
    for cell in range(cells):
        parents[cell] = parents[cell - 1] if col and board[cell - 1] == board[cell] else cell
        if cell >= width and board[cell - width] == board[cell]:
            here, above = root_of(parents, cell), root_of(parents, cell - width)
            parents[max(here, above)] = min(here, above)
        col = 0 if col + 1 == width else col + 1
    memset(next_number, 0, sizeof(next_number))
    for cell in range(cells):
        next_number[board[cell]] += parents[cell] == cell
    graph.count = graph.colors = 0
    for value in range(256):
        if next_number[value]:
            if graph.colors == NORIPAN_FLOOD_MAX_COLORS:
                return False
            graph.values[graph.colors] = value
            graph.first[graph.colors] = graph.count
            graph.count += next_number[value]
            next_number[value] = graph.first[graph.colors]
            graph.colors += 1
    graph.first[graph.colors] = graph.count
    for cell in range(cells):
        if parents[cell] == cell:
            numbers[cell] = next_number[board[cell]]
            next_number[board[cell]] += 1
        else:
            numbers[cell] = numbers[parents[cell]]
    return True


cdef inline void join(Graph *graph, int a, int b) noexcept nogil:
    if a != b:
        add_bit(graph.neighbors + a * graph.chunks, b)
        add_bit(graph.neighbors + b * graph.chunks, a)


cdef inline int list_regions(const Bits *regions, int chunks, uint16_t *listed) noexcept nogil:
    cdef int word, count = 0
    cdef uint64_t left
    for word in range(4 * chunks):
        left = words_of(regions)[word]
        while left:
            listed[count] = 64 * word + lowest_bit(left)
            count += 1
            left &= left - 1
    return count


cdef inline int32_t build_graph(
    noripan_context *context, Graph *graph, const uint8_t *board, int height, int width, int start
) noexcept nogil:
    """On success the caller releases `graph.block`."""
    cdef uint16_t[MAX_CELLS] numbers
    cdef int row, cell, color, region, i, degree, used = 0, cells = height * width
    if not number_regions(graph, board, width, cells, numbers):
        return NORIPAN_BAD_ARGUMENT
    graph.start = numbers[start]
    graph.chunks = (graph.count + 255) >> 8
    cdef int64_t sets = (graph.count + graph.colors) * graph.chunks
    # A planar graph has under 3 edges for each region, and each is listed from both ends.
    graph.block = allocate(context, 64 + sets * sizeof(Bits) + graph.count * (sizeof(Region) + 7 * sizeof(uint16_t)))
    if graph.block == NULL:
        return NORIPAN_NO_MEMORY
    graph.neighbors = aligned(graph.block)
    graph.of_color = graph.neighbors + graph.count * graph.chunks
    graph.regions = <Region *>(graph.neighbors + sets)
    graph.extra = <uint16_t *>(graph.regions + graph.count)
    memset(graph.neighbors, 0, sets * sizeof(Bits))
    for row in range(height):
        for cell in range(row * width + 1, (row + 1) * width):
            join(graph, numbers[cell - 1], numbers[cell])
    for cell in range(width, cells):
        join(graph, numbers[cell - width], numbers[cell])
    for color in range(graph.colors):
        for region in range(graph.first[color], graph.first[color + 1]):
            add_bit(graph.of_color + color * graph.chunks, region)
            degree = list_regions(graph.neighbors + region * graph.chunks, graph.chunks, numbers)
            for i in range(LISTED):
                graph.regions[region].near[i] = numbers[i] if i < degree else region
            graph.regions[region].color = color
            graph.regions[region].crowded = degree > LISTED
            graph.regions[region].more = used
            if degree > LISTED:
                numbers[degree] = region
                for i in range(LISTED, degree + 1):
                    graph.extra[used] = numbers[i]
                    used += 1
    return NORIPAN_OK


cdef inline bint includes(const Bits *larger, const Bits *smaller, int chunks) noexcept nogil:
    cdef int chunk
    for chunk in range(chunks):
        if not covers(larger[chunk], smaller[chunk]):
            return False
    return True


cdef inline uint64_t colors_between(
    const Graph *graph, const Bits *larger, const Bits *smaller, int chunks
) noexcept nogil:
    """The colors of the regions that are in one set and not in the other."""
    cdef uint64_t colors = 0
    cdef int chunk, color
    cdef Bits between
    for chunk in range(chunks):
        between = without(larger[chunk], smaller[chunk])
        for color in range(graph.colors):
            colors |= <uint64_t>overlap(between, graph.of_color[color * chunks + chunk]) << color
    return colors


cdef inline void play(const Graph *graph, Bits *position, int color, int chunks) noexcept nogil:
    cdef Bits[MAX_CHUNKS + 1] gained
    cdef Bits reached
    cdef const Bits *neighbors
    cdef int chunk, base
    cdef uint64_t left
    for chunk in range(chunks):
        gained[chunk] = both(without(position[chunk], position[chunks + chunk]), graph.of_color[color * chunks + chunk])
        position[chunks + chunk] = either(position[chunks + chunk], gained[chunk])
    gained[chunks] = no_bits()
    for chunk in range(chunks):
        reached = position[chunk]
        base = graph.first[color] & ~7
        while base < graph.first[color + 1]:
            left = load_word(<uint8_t *>gained + (base >> 3))
            neighbors = graph.neighbors + base * chunks + chunk
            while left:
                reached = either(reached, neighbors[lowest_bit(left) * chunks])
                left &= left - 1
            base += 64
        position[chunk] = reached


cdef inline int clearable(const Graph *graph, const Bits *position, uint64_t colors, int chunks) noexcept nogil:
    """The first of these colors whose regions are all reached, or -1."""
    cdef int color
    for color in range(graph.colors):
        if includes(position, graph.of_color + color * chunks, chunks) and colors >> color & 1:
            return color
    return -1


cdef inline int clear_colors(
    const Graph *graph, Bits *position, uint64_t *colors, uint8_t *moves, int chunks
) noexcept nogil:
    """Play every clearing move, and strike its color from `colors`. Returns their number, and lists them in `moves`."""
    cdef int count = 0, color = clearable(graph, position, colors[0], chunks)
    while color >= 0:
        play(graph, position, color, chunks)
        colors[0] ^= bit(color)
        moves[count] = graph.values[color]
        count += 1
        color = clearable(graph, position, colors[0], chunks)
    return count


cdef inline uint64_t set_up(const Graph *graph, Bits *position) noexcept nogil:
    """Write the position before any move, and return the colors left to clear."""
    cdef int color = graph.regions[graph.start].color
    memset(position, 0, 2 * graph.chunks * sizeof(Bits))
    add_bit(position, graph.start)
    play(graph, position, color, graph.chunks)
    return (bit(graph.colors) - 1) ^ (bit(color) if graph.first[color + 1] - graph.first[color] == 1 else 0)
