# A pattern to fill: what makes one unfit, and the plain causes of its having no fill.

from libc.stdint cimport int32_t, int64_t, uint32_t
from libc.string cimport memset

from common.checks cimport fail, refuse, say_more
from crossword.grids cimport check_letter_grid, is_alone
from crossword.lexicon cimport LONGEST, is_letter
from noripan_api cimport (
    NORIPAN_CROSSWORD_OPEN, NORIPAN_NO_SOLUTION, NORIPAN_OK, noripan_crossword_entry, noripan_crossword_list_count,
    noripan_crossword_list_find, noripan_error,
)

cdef struct Pattern:
    const uint32_t *grid
    int32_t width
    const noripan_crossword_entry *entries
    int32_t count
    bint theme
    const void *words
    int64_t words_size


cdef inline int32_t check_pattern(
    noripan_error *error, const uint32_t *grid, int32_t height, int32_t width
) noexcept nogil:
    cdef int32_t cell, status = check_letter_grid(error, "grid", grid, height, width)
    cdef uint32_t anything = 0
    if status != NORIPAN_OK:
        return status
    for cell in range(height * width):
        anything |= grid[cell]
        if grid[cell] > NORIPAN_CROSSWORD_OPEN and not is_letter(grid[cell]):
            return refuse(
                error, "the pattern's cell ({}, {}) must be 0, NORIPAN_CROSSWORD_OPEN or a letter, not {}",
                cell // width, cell % width, grid[cell],
            )
        if is_alone(grid, height, width, cell):
            return refuse(
                error, "the pattern's cell ({}, {}) is part of no word; make it a block, or open a neighbor",
                cell // width, cell % width,
            )
    return <int32_t>NORIPAN_OK if anything else refuse(error, "the pattern has only blocks")


cdef inline bint spell_out(const Pattern *pattern, int32_t index, uint32_t *letters) noexcept nogil:
    """Return whether the pattern gives all of an entry's letters."""
    cdef noripan_crossword_entry entry = pattern.entries[index]
    cdef int32_t position, step = 1 if entry.across else pattern.width
    for position in range(entry.length):
        letters[position] = pattern.grid[entry.row * pattern.width + entry.col + position * step]
        if letters[position] == NORIPAN_CROSSWORD_OPEN:
            return False
    return True


cdef inline bint is_unlisted(const Pattern *pattern, int32_t index, uint32_t *letters) noexcept nogil:
    """Whether an entry is spelled out, and the list lacks it."""
    return spell_out(pattern, index, letters) and not noripan_crossword_list_find(
        pattern.words, pattern.words_size, letters, pattern.entries[index].length, NULL
    )


cdef inline void explain_no_fill(noripan_error *error, const Pattern *pattern) noexcept nogil:
    """Name the cause, where it is as simple as a missing word or too few."""
    cdef uint32_t[LONGEST] letters
    cdef int32_t[LONGEST + 1] needed
    cdef int32_t index, position, length, listed
    memset(needed, 0, sizeof(needed))
    fail(error, NORIPAN_NO_SOLUTION, "no fill exists")
    for index in range(pattern.count):
        length = pattern.entries[index].length
        needed[length] += not (pattern.theme and spell_out(pattern, index, letters))
        if not pattern.theme and is_unlisted(pattern, index, letters):
            say_more(error, ": ")
            for position in range(length):
                say_more(error, "{c}", letters[position])
            say_more(error, " is not in the word list; the `theme` option allows it")
            return
    for length in range(2, LONGEST + 1):
        listed = noripan_crossword_list_count(pattern.words, pattern.words_size, length, NULL)
        if needed[length] > listed:
            say_more(error, ": for words of {} letters, the pattern needs {} ", length, needed[length])
            say_more(error, "and the list has {}", listed)
            return
    say_more(error, " for this pattern with these words")
