# A plane is a set of cells: a vector of 16 columns, each 16 bits with the top row highest.
#
#              col 0  col 1  ...
#     row 0      15     31         A cell's number is its bit: 16 * col + 15 - row. "First" means lowest: the leftmost
#     row 1      14     30         column, from the bottom up. Every board size uses the same single-register planes.
#       :
#     row 15      0     16         A number in each cell, such as a color, is its binary digits in consecutive planes.

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t

from common.bits cimport count_bits, load_word, lowest_bit, nth_bit
from common.rng cimport Rng, below
from noripan_api cimport NORIPAN_MATCH3_DOWN, NORIPAN_MATCH3_LEFT, NORIPAN_MATCH3_RIGHT

cdef extern from "match3/planes.h" nogil:
    ctypedef unsigned long long Plane  # really a vector: only &, |, ^ and ~ apply
    Plane in_each_column(uint16_t rows)
    Plane north(Plane cells)
    Plane south(Plane cells)
    Plane east(Plane cells)
    Plane west(Plane cells)
    Plane add_columns(Plane a, Plane b)
    Plane columns_above(Plane a, Plane b)
    Plane from_words(uint64_t a, uint64_t b, uint64_t c, uint64_t d)
    Plane only(int cell)
    Plane block(uint16_t rows, int first, int last)
    Plane row_as_flags(Plane cells, int row)
    bint any_cell(Plane cells)
    int count_cells(Plane cells)
    int first_cell(Plane cells)
    int count_below(const int16_t *eight, int number)
    void digits_of_seats(Plane *digits, const uint8_t *seats, int stride, int width)
    void clear_planes(Plane *to, int count)
    void copy_planes(Plane *to, const Plane *source, int count)
    void store_columns(uint8_t *data, Plane values)


cdef inline Plane nowhere() noexcept nogil:
    return in_each_column(0)


cdef inline int cell_at(int row, int col) noexcept nogil:
    return 16 * col + 15 - row


cdef inline int row_of(int cell) noexcept nogil:
    return 15 - (cell & 15)


cdef inline int col_of(int cell) noexcept nogil:
    return cell >> 4


cdef inline Plane around(int cell, int rows, int cols) noexcept nogil:
    """The cells up to `rows` rows and `cols` columns away."""
    return block(((<uint64_t>2 << 2 * rows) - 1) << (cell & 15) >> rows, col_of(cell) - cols, col_of(cell) + cols)


cdef inline Plane rectangle(int corner, int height, int width) noexcept nogil:
    """From its first cell, which is the bottom left one."""
    return block(((1 << height) - 1) << (corner & 15), col_of(corner), col_of(corner) + width - 1)


cdef inline int step_of(int way) noexcept nogil:
    """What a step adds to a cell's number."""
    cdef const int *steps = [-1, 1, -16, 16]
    return steps[way]


cdef inline int neighbor_of(int cell, int way) noexcept nogil:
    return (cell + step_of(way)) & 255


cdef inline int opposite(int way) noexcept nogil:
    return way ^ 1


cdef inline int sideways_of(int way, int second) noexcept nogil:
    """First right or down, and second left or up."""
    return NORIPAN_MATCH3_RIGHT - second if way < NORIPAN_MATCH3_LEFT else NORIPAN_MATCH3_DOWN + second


cdef inline Plane forward(Plane cells, int way) noexcept nogil:
    if way < NORIPAN_MATCH3_LEFT:
        return south(cells) if way == NORIPAN_MATCH3_DOWN else north(cells)
    return west(cells) if way == NORIPAN_MATCH3_LEFT else east(cells)


cdef inline Plane backward(Plane cells, int way) noexcept nogil:
    return forward(cells, opposite(way))


cdef inline Plane beside(Plane cells) noexcept nogil:
    return north(cells) | south(cells) | east(cells) | west(cells)


cdef inline Plane runs_on(Plane floor, Plane cells) noexcept nogil:
    """The unbroken vertical runs of `cells` that stand directly on `floor`, found by one carry in each column."""
    return cells & ~add_columns(cells, north(floor) & cells)


cdef inline int number_at(const Plane *digits, int count, int cell) noexcept nogil:
    cdef int digit, number = 0
    for digit in range(count):
        number |= ((<const uint16_t *>(digits + digit))[cell >> 4] >> (cell & 15) & 1) << digit
    return number


cdef inline void set_number(Plane *digits, int count, Plane cells, int number) noexcept nogil:
    cdef int digit
    for digit in range(count):
        digits[digit] = digits[digit] & ~cells | cells & in_each_column(-(number >> digit & 1))


cdef inline Plane cells_numbered(const Plane *digits, int number) noexcept nogil:
    """For a number of three digits."""
    return (
        (digits[0] ^ in_each_column((number & 1) - 1))
        & (digits[1] ^ in_each_column((number >> 1 & 1) - 1))
        & (digits[2] ^ in_each_column((number >> 2 & 1) - 1))
    )


cdef inline void take_one_off(Plane *digits, int count, Plane cells) noexcept nogil:
    """For a number that is not 0 in `cells`."""
    cdef int digit
    for digit in range(count):
        digits[digit] = digits[digit] ^ cells
        cells = cells & digits[digit]  # those that borrow


cdef inline int list_cells(Plane cells, uint8_t *found) noexcept nogil:
    """Write the cells' numbers in order, and return how many there are."""
    cdef int i, count = 0
    cdef uint64_t word
    for i in range(4):
        word = load_word(<const uint8_t *>&cells + 8 * i)
        while word:
            found[count] = 64 * i + lowest_bit(word)
            count += 1
            word &= word - 1
    return count


cdef inline int nth_cell(const Plane *planes, int count, int n) noexcept nogil:
    """Cell number n of `count` planes in a row; each later plane adds 256. There must be more than n."""
    cdef int i, seen = 0, word = 0, skipped = 0
    for i in range(4 * count - 1):
        seen += count_bits(load_word(<const uint8_t *>planes + 8 * i))
        word += seen <= n
        skipped = max(skipped, seen & -(seen <= n))
    return 64 * word + nth_bit(load_word(<const uint8_t *>planes + 8 * word), n - skipped)


cdef inline int random_cell(Rng *rng, Plane cells) noexcept nogil:
    return nth_cell(&cells, 1, below(rng, count_cells(cells)))


cdef inline void write_grid(int height, int width, const Plane *digits, int count, uint8_t *grid) noexcept nogil:
    """Write a number under 128 for each cell. `grid` has room for 16 bytes after its last row starts."""
    cdef int row, digit
    cdef Plane numbers
    for row in range(height):
        numbers = nowhere()
        for digit in range(count - 1, -1, -1):
            numbers = north(numbers) | row_as_flags(digits[digit], row)
        store_columns(grid + row * width, numbers)
