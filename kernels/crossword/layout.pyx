# Stage layouts: start near the top left, then keep crossing the newest slot at its roomiest letter.
#
# Room only shrinks, so a slot with none left is dropped from the stack for good. The cells that cap a slot's ends are
# blocked. No other cell needs blocking: `room_around` already stops at every cell that can take no letter.

from libc.stdint cimport int8_t, int32_t, int64_t, uint64_t
from libc.string cimport memset

from common.checks cimport check_limit, check_output, check_range
from common.context cimport spend
from common.options cimport read_options, write_defaults
from common.rng cimport Rng, below, draw, stream
from crossword.lines cimport MOST_SLOTS, Lines, Room, Slot, clear_lines, mark_slot, most_slots, room_around
from noripan_api cimport (
    NORIPAN_CROSSWORD_MAX_SIDE, NORIPAN_OK, noripan_context, noripan_crossword_layout_options, noripan_error,
)

cdef enum:
    DRAWS = 16  # long words cannot reach the usual number of slots, so the redrawing has to end

cdef struct Layout:
    int32_t size
    int32_t min_length
    int32_t max_length
    int32_t count
    Rng rng
    Lines lines[2]
    int8_t *marks
    int8_t *slots


cdef inline void place(Layout *layout, Slot slot) noexcept nogil:
    cdef int32_t size = layout.size, line = slot.line, start = slot.start, stop = start + slot.length, i
    cdef int32_t step = 1 + (size - 1) * (1 - slot.across)
    cdef int8_t *marks = layout.marks + line * (size + 1 - step)
    mark_slot(layout.lines, slot)
    # A cap past the edge lands on the slot's own end, and the letter overwrites it.
    marks[max(start - 1, 0) * step] = marks[min(stop, size - 1) * step] = -1
    for i in range(start, stop):
        marks[i * step] = 1
    cdef int8_t *record = layout.slots + 4 * layout.count
    record[1 - slot.across], record[slot.across], record[2], record[3] = line, start, slot.length, slot.across
    layout.count += 1


cdef inline Slot first_slot(Layout *layout) noexcept nogil:
    cdef Slot slot
    slot.across = below(&layout.rng, 2)
    slot.length = layout.min_length + below(&layout.rng, layout.max_length - layout.min_length + 1)
    slot.line = below(&layout.rng, 2)
    slot.start = below(&layout.rng, min(2, layout.size - slot.length + 1))
    return slot


cdef inline bint cross(Layout *layout, Slot slot, Slot *found) noexcept nogil:
    """Choose a slot through the roomiest letter of `slot`, if any letter has room."""
    cdef const Lines *crossing = &layout.lines[1 - slot.across]
    cdef uint64_t tie_breaks = draw(&layout.rng), best = 0, key
    cdef int32_t line
    cdef Room room
    for line in range(slot.start, slot.start + slot.length):
        room = room_around(crossing, line, slot.line)
        key = <uint64_t>(room.before + room.after) << 24 | (tie_breaks & 255) << 16 | room.before << 8 | line
        best = max(best, key)
        tie_breaks = tie_breaks >> 8 | tie_breaks << 56
    cdef int32_t span = (best >> 24) + 1, before = best >> 8 & 255
    if span < layout.min_length:
        return False
    cdef int32_t length = layout.min_length + below(&layout.rng, min(span, layout.max_length) - layout.min_length + 1)
    cdef int32_t least_pull = max(0, length - span + before), most_pull = min(before, length - 1)
    cdef int32_t pull = least_pull + below(&layout.rng, most_pull - least_pull + 1)
    found[0] = Slot(best & 255, slot.line - pull, length, 1 - slot.across)
    return True


cdef void lay_out(Layout *layout, int32_t max_slots) noexcept nogil:
    cdef Slot[MOST_SLOTS] stack
    cdef int32_t top = 0
    clear_lines(layout.lines, layout.size)
    memset(layout.marks, 0, layout.size * layout.size)
    memset(layout.slots, 0, 4 * max_slots)
    layout.count = 0
    stack[0] = first_slot(layout)
    place(layout, stack[0])
    while top >= 0 and layout.count < max_slots:
        if cross(layout, stack[top], &stack[top + 1]):
            top += 1
            place(layout, stack[top])
        else:
            top -= 1


cdef inline noripan_crossword_layout_options defaults() noexcept nogil:
    return noripan_crossword_layout_options(
        struct_size=sizeof(noripan_crossword_layout_options), size=0, min_length=3, max_length=4
    )


cdef public int32_t noripan_crossword_layout_defaults(
    noripan_crossword_layout_options *options, int32_t size
) noexcept nogil:
    cdef noripan_crossword_layout_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef inline int32_t read_layout(
    noripan_error *error, const noripan_crossword_layout_options *given, noripan_crossword_layout_options *options
) noexcept nogil:
    options[0] = defaults()
    return (
        read_options(error, given, options, sizeof(options[0]))
        or check_range(error, "min_length", options.min_length, 2, NORIPAN_CROSSWORD_MAX_SIDE)
        or check_range(error, "max_length", options.max_length, options.min_length, NORIPAN_CROSSWORD_MAX_SIDE)
        or check_limit(error, "size", options.size, options.min_length, NORIPAN_CROSSWORD_MAX_SIDE)
    )


cdef public int32_t noripan_crossword_layout_capacity(
    const noripan_crossword_layout_options *given, noripan_error *error
) noexcept nogil:
    cdef noripan_crossword_layout_options options
    return read_layout(error, given, &options) or most_slots(options.size)


cdef public int32_t noripan_crossword_make_layouts(
    noripan_context *context, const noripan_crossword_layout_options *given, uint64_t seed, uint64_t first,
    int64_t count, int8_t *marks, int8_t *slots, int32_t *slot_counts, noripan_error *error,
) noexcept nogil:
    cdef noripan_crossword_layout_options options
    cdef int32_t status = (
        read_layout(error, given, &options) or check_output(error, "marks", marks, count)
        or check_output(error, "slots", slots, count) or check_output(error, "slot_counts", slot_counts, count)
    )
    if status != NORIPAN_OK:
        return status
    cdef Layout layout
    cdef int64_t item
    cdef int32_t size = options.size, max_slots = most_slots(size), _attempt
    layout.size, layout.min_length, layout.max_length = size, options.min_length, min(options.max_length, options.size)
    for item in range(count):
        layout.rng = stream(seed, first + item)
        layout.marks = marks + item * size * size
        layout.slots = slots + item * max_slots * 4
        for _attempt in range(DRAWS):
            lay_out(&layout, max_slots)
            if layout.count >= max(2, 2 * size - 10):
                break
        slot_counts[item] = layout.count
        status = spend(context, size * size)
        if status != NORIPAN_OK:
            return status
    return NORIPAN_OK
