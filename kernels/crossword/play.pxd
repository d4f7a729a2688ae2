# The rules of play: tiles move between the tray and the blanks. A Table points into either kind of game.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint32_t
from libc.string cimport memset

from crossword.grids cimport value_at
from crossword.lexicon cimport is_puzzle_size
from noripan_api cimport (
    NORIPAN_CROSSWORD_ACROSS, NORIPAN_CROSSWORD_DOWN, NORIPAN_CROSSWORD_MAX_CELLS, NORIPAN_CROSSWORD_NONE,
)

cdef enum:
    NONE = NORIPAN_CROSSWORD_NONE
    LETTER_BUCKETS = 256

cdef struct Counts:  # the first release's game starts with just these
    int32_t height
    int32_t width
    int32_t tiles
    int32_t unsolved
    int32_t hints_left

cdef struct Table:
    Counts *counts
    uint32_t *answers
    uint32_t *shown
    uint32_t *tray
    int16_t *cell_of  # -1 in the tray
    uint8_t *movable


cdef inline bint are_sound(const Counts *counts) noexcept nogil:
    return is_puzzle_size(counts.height, counts.width) and 0 <= counts.tiles <= counts.height * counts.width


cdef inline int32_t cell_count(const Table *table) noexcept nogil:
    return table.counts.height * table.counts.width


cdef inline bint is_cell(const Table *table, int32_t cell) noexcept nogil:
    return 0 <= cell < cell_count(table)


cdef inline bint is_movable(const Table *table, int32_t cell) noexcept nogil:
    return is_cell(table, cell) and table.movable[cell]


cdef inline bint is_right(const Table *table, int32_t cell) noexcept nogil:
    return table.shown[cell] == table.answers[cell]


cdef inline bint is_loose(const Table *table, int32_t tile) noexcept nogil:
    """Whether a number is a tile that no hint has fixed."""
    return 0 <= tile < table.counts.tiles and (table.cell_of[tile] < 0 or is_movable(table, table.cell_of[tile]))


cdef inline int32_t count_blanks(const uint8_t *blanks, int32_t cells) noexcept nogil:
    cdef int32_t count = 0, cell
    for cell in range(cells):
        count += blanks[cell] != 0
    return count


cdef inline bint tray_fits(
    const void *grid, const uint8_t *blanks, int32_t cells, const void *tray, int32_t tiles
) noexcept nogil:
    """Whether a tray holds just the letters of the blanks. Each blank takes its tile off a chain of like letters."""
    cdef int16_t[LETTER_BUCKETS] first
    cdef int16_t[NORIPAN_CROSSWORD_MAX_CELLS] after
    cdef int16_t *link
    cdef int32_t tile, cell
    if tiles != count_blanks(blanks, cells):
        return False
    memset(first, -1, sizeof(first))
    for tile in range(tiles):
        link = &first[value_at(tray, tile) % LETTER_BUCKETS]
        after[tile] = link[0]
        link[0] = tile
    for cell in range(cells):
        if blanks[cell]:
            link = &first[value_at(grid, cell) % LETTER_BUCKETS]
            while link[0] >= 0 and value_at(tray, link[0]) != value_at(grid, cell):
                link = &after[link[0]]
            if link[0] < 0 or not value_at(grid, cell):
                return False
            link[0] = after[link[0]]
    return True


cdef inline void set_up(const Table *table, const void *grid, const uint8_t *blanks, const void *tray) noexcept nogil:
    """The table has its counts, and the tray fits."""
    cdef int32_t cell, tile
    for cell in range(cell_count(table)):
        table.answers[cell], table.movable[cell] = value_at(grid, cell), blanks[cell] != 0
        table.shown[cell] = 0 if blanks[cell] else table.answers[cell]
    for tile in range(table.counts.tiles):
        table.tray[tile], table.cell_of[tile] = value_at(tray, tile), -1


cdef inline void lift(const Table *table, int32_t tile) noexcept nogil:
    cdef int32_t cell = table.cell_of[tile]
    if is_cell(table, cell):
        table.counts.unsolved += is_right(table, cell)
        table.shown[cell], table.cell_of[tile] = 0, -1


cdef inline int32_t tile_on(const Table *table, int32_t cell) noexcept nogil:
    cdef int32_t tile
    if table.shown[cell]:
        for tile in range(table.counts.tiles):
            if table.cell_of[tile] == cell:
                return tile
    return NONE


cdef inline void place(const Table *table, int32_t tile, int32_t cell) noexcept nogil:
    lift(table, tile)
    cdef int32_t other = tile_on(table, cell)
    if other != NONE:
        lift(table, other)
    table.shown[cell], table.cell_of[tile] = table.tray[tile], cell
    table.counts.unsolved -= is_right(table, cell)


cdef inline void fix(const Table *table, int32_t tile, int32_t cell) noexcept nogil:
    place(table, tile, cell)
    table.movable[cell] = 0
    table.counts.hints_left -= 1


cdef inline int32_t spare_tile(const Table *table, uint32_t letter) noexcept nogil:
    """A tile with this letter: from the tray, or else from a cell where it is wrong."""
    cdef int32_t tile, misplaced = NONE
    for tile in range(table.counts.tiles):
        if table.tray[tile] == letter:
            if not is_cell(table, table.cell_of[tile]):
                return tile
            if not is_right(table, table.cell_of[tile]):
                misplaced = tile
    return misplaced


cdef inline int32_t cell_to_hint(const Table *table) noexcept nogil:
    """The first cell that is not right, or else the last."""
    cdef int32_t cell = 0
    while is_cell(table, cell + 1) and is_right(table, cell):
        cell += 1
    return cell


cdef inline bint is_word_right(const Table *table, int32_t cell, int32_t step, int32_t at, int32_t side) noexcept nogil:
    """The cell is `at` along a line of `side` cells."""
    cdef int32_t length = 0
    while at > 0 and table.answers[cell - step]:
        cell, at = cell - step, at - 1
    while at + length < side and table.answers[cell + length * step]:
        if not is_right(table, cell + length * step):
            return False
        length += 1
    return length > 1


cdef inline int32_t complete_words(const Table *table, int32_t row, int32_t col) noexcept nogil:
    cdef int32_t width = table.counts.width, cell = row * width + col
    if not table.answers[cell] or not is_right(table, cell):
        return 0
    return (
        NORIPAN_CROSSWORD_ACROSS * is_word_right(table, cell, 1, col, width)
        | NORIPAN_CROSSWORD_DOWN * is_word_right(table, cell, width, row, table.counts.height)
    )
