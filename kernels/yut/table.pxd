# Where a position's value is in a solved table.
#
# A "placing" is where one side's pieces are. Placings are numbered so that every move forward leads to a lower number:
# in groups by pieces finished (most first), then by pieces waiting (fewest first), and within a group by the
# combinatorial rank of the rest, reversed. Each group is padded to whole blocks of 16. Placing 0 has won.
#
#     table[opponent's block][mover's placing][opponent's lane] = the mover's winning chance - 0.5, before the throw
#
# Centering on zero makes the other side's view an exact negation, and puts float's best precision on close games.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t
from libc.string cimport memcpy, memset

from common.bits cimport lowest_bit
from common.checks cimport refuse
from noripan_api cimport (
    NORIPAN_OK, NORIPAN_YUT_BACK_DO_RETRACES, noripan_error, noripan_yut_rules, noripan_yut_solver_layout,
    noripan_yut_state,
)
from yut.board cimport MO, STATIONS, YUT, list_chances, station_in_order

cdef extern from "yut/lanes.h" nogil:
    ctypedef struct Line:
        float at[16]
    ctypedef struct Lanes:
        pass
    float packed_value(const uint8_t *line, int lane)
    Lanes lanes_load(const Line *line)
    void lanes_store(Line *line, Lanes a)
    Lanes lanes_of(float value)
    Lanes lanes_add(Lanes a, Lanes b)
    Lanes lanes_times(Lanes a, Lanes b)
    Lanes lanes_max(Lanes a, Lanes b)
    Lanes lanes_min(Lanes a, Lanes b)
    Lanes lanes_distance(Lanes a, Lanes b)
    Lanes lanes_either(Lanes a, Lanes b)
    Lanes lanes_pick(Lanes plain, Lanes marked, Lanes marks)
    Lanes lanes_unpack(const uint8_t *line)
    void lanes_pack(uint8_t *line, Lanes a)
    void swap_sides(Line *out, const Line *tile)

cdef enum:
    LANES = 16
    PACKED_LINE = 48  # bytes. Four pieces need it to fit in 8 GB
    FLOAT_LINE = 64
    MOST_OF_A_KIND = 26  # yuts or mos that four pieces could spend in a turn

cdef struct BankCap:
    int together
    int each


cdef inline int32_t check_solvable(noripan_error *error, const noripan_yut_rules *rules) noexcept nogil:
    if rules.sides != 2:
        return refuse(error, "only games of two players or two teams can be solved, not of {}", rules.sides)
    if rules.flags & NORIPAN_YUT_BACK_DO_RETRACES:
        return refuse(error, "back_do_retraces cannot be solved: it needs each piece's history")
    return NORIPAN_OK


cdef inline int32_t check_values_size(noripan_error *error, const char *name, int64_t size, int64_t due) noexcept nogil:
    if size != due:
        return refuse(error, "{} has {,} bytes, and the values for its rules take {,}", name, size, due)
    return NORIPAN_OK


cdef inline int multisets(int size, int options) noexcept nogil:
    """The ways to choose up to 5 things, with repeats. Constant divisors keep it off the divider."""
    cdef int two = options * (options + 1) // 2
    cdef int three = two * (options + 2) // 3
    cdef int four = three * (options + 3) // 4
    cdef int *counts = [1, options, two, three, four, four * (options + 4) // 5]
    return counts[size]


cdef inline void lay_out_table(const noripan_yut_rules *rules, noripan_yut_solver_layout *layout) noexcept nogil:
    cdef int finished, waiting
    memset(layout, 0, sizeof(noripan_yut_solver_layout))
    for finished in range(rules.pieces, -1, -1):
        for waiting in range(6):
            layout.groups[finished][waiting] = layout.blocks
            if finished + waiting <= rules.pieces:
                layout.blocks += (multisets(rules.pieces - finished - waiting, STATIONS) + LANES - 1) // LANES
    layout.tile_size = LANES * (PACKED_LINE if rules.pieces == 4 else FLOAT_LINE)
    layout.values_size = <int64_t>layout.blocks * layout.blocks * layout.tile_size


cdef inline int placing_of(
    const noripan_yut_solver_layout *layout, const noripan_yut_state *state, int side
) noexcept nogil:
    cdef int _piece, place, on_board = 0, rank = 0
    cdef uint32_t places = 0
    for place in range(STATIONS):
        places |= (state.stations[side] >> station_in_order(place) & 1) << place
    while places:
        place = lowest_bit(places)
        places &= places - 1
        for _piece in range(state.stack[station_in_order(place)]):
            on_board += 1
            rank += multisets(on_board, place)
    return LANES * layout.groups[state.finished[side]][state.waiting[side]] + multisets(on_board, STATIONS) - 1 - rank


cdef inline float look_up(
    const noripan_yut_solver_layout *layout, const uint8_t *table, int mover, int opponent
) noexcept nogil:
    cdef int line_bytes = layout.tile_size // LANES
    cdef const uint8_t *line = table + (<int64_t>(opponent // LANES) * layout.blocks * LANES + mover) * line_bytes
    cdef float value
    if line_bytes == PACKED_LINE:
        return packed_value(line, opponent % LANES)
    memcpy(&value, line + sizeof(float) * (opponent % LANES), sizeof(float))
    return value


cdef inline BankCap bank_cap(const noripan_yut_rules *rules) noexcept nogil:
    """The solution ignores a yut or mo past a run with a chance under 1e-8, or past what the pieces could spend."""
    cdef double[7] chances
    cdef BankCap cap
    list_chances(rules, chances)
    cdef double longer_run = chances[YUT] + chances[MO]
    cap.each = 6 * rules.pieces + 2
    cap.together = 0
    while longer_run >= 1e-8 and cap.together < 2 * cap.each:
        longer_run *= chances[YUT] + chances[MO]
        cap.together += 1
    return cap


cdef inline bint is_within(BankCap cap, int yuts, int mos) noexcept nogil:
    return yuts + mos <= cap.together and yuts <= cap.each and mos <= cap.each
