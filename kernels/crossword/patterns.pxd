# A pattern to fill: what makes one unfit, and the causes of its having no fill.

from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t
from libc.string cimport memcmp, memset

from common.checks cimport fail, refuse, say_more
from crossword.grids cimport check_letter_grid, is_alone
from crossword.lexicon cimport LONGEST, Lexicon, count_from, is_letter, spelling
from noripan_api cimport (
    NORIPAN_CROSSWORD_OPEN, NORIPAN_NO_SOLUTION, NORIPAN_OK, noripan_crossword_entry, noripan_crossword_list_find,
    noripan_error,
)

cdef enum:
    SHOWN_LETTERS = 40  # of a slot, so that a sentence has room for two in any script

cdef struct Pattern:
    const uint32_t *grid
    int32_t width
    const noripan_crossword_entry *entries
    int32_t count
    bint theme
    int32_t min_score
    const Lexicon *lexicon
    const void *words
    int64_t words_size

cdef struct Blame:  # what the domains tell of a pattern with no fill; -1 is no slot
    int32_t emptied  # the slot that was left with no word before any search
    int32_t fixed  # the slot whose fixed letters did that, or else the one that they leave the fewest words
    int32_t words  # how many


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


cdef inline int32_t fixed_letters(const Pattern *pattern, int32_t index, uint32_t *letters) noexcept nogil:
    """Write an entry's cells, and return how many have a letter."""
    cdef noripan_crossword_entry entry = pattern.entries[index]
    cdef int32_t position, count = 0, step = 1 if entry.across else pattern.width
    for position in range(entry.length):
        letters[position] = pattern.grid[entry.row * pattern.width + entry.col + position * step]
        count += letters[position] != NORIPAN_CROSSWORD_OPEN
    return count


cdef inline bint spell_out(const Pattern *pattern, int32_t index, uint32_t *letters) noexcept nogil:
    """Return whether the pattern gives all of an entry's letters."""
    return fixed_letters(pattern, index, letters) == pattern.entries[index].length


cdef inline bint is_unlisted(const Pattern *pattern, int32_t index, uint32_t *letters) noexcept nogil:
    """Whether an entry is spelled out, and the list lacks it."""
    return spell_out(pattern, index, letters) and not noripan_crossword_list_find(
        pattern.words, pattern.words_size, letters, pattern.entries[index].length, NULL
    )


cdef inline int32_t twin_of(const Pattern *pattern, int32_t index) noexcept nogil:
    """An earlier entry that is spelled out as this one is, or -1."""
    cdef uint32_t[LONGEST] letters, others
    cdef int32_t length = pattern.entries[index].length, other
    for other in range(index if spell_out(pattern, index, letters) else 0):
        if pattern.entries[other].length == length and spell_out(pattern, other, others):
            if memcmp(letters, others, 4 * length) == 0:
                return other
    return -1


cdef inline bint has_no_word(const Pattern *pattern, int32_t index) noexcept nogil:
    """Whether an entry is partly fixed, and no word that scores enough has those letters."""
    cdef uint32_t[LONGEST] letters
    cdef const uint16_t *word
    cdef int32_t length = pattern.entries[index].length, rank, position
    if not 0 < fixed_letters(pattern, index, letters) < length:
        return False
    for rank in range(count_from(pattern.lexicon, length, pattern.min_score)):
        word = spelling(pattern.lexicon, length, rank)
        for position in range(length):
            if letters[position] not in (NORIPAN_CROSSWORD_OPEN, pattern.lexicon.alphabet[word[position]]):
                break
        else:
            return False
    return True


cdef inline void say_letters(noripan_error *error, const Pattern *pattern, int32_t index) noexcept nogil:
    cdef uint32_t[LONGEST] letters
    cdef int32_t length = pattern.entries[index].length, position
    fixed_letters(pattern, index, letters)
    for position in range(min(length, <int32_t>SHOWN_LETTERS)):
        say_more(error, "{c}", <uint32_t>ord(".") if letters[position] == NORIPAN_CROSSWORD_OPEN else letters[position])
    if length > SHOWN_LETTERS:
        say_more(error, " and {} more", length - SHOWN_LETTERS)


cdef inline void say_slot(noripan_error *error, const char *before, const Pattern *pattern, int32_t i) noexcept nogil:
    """As in `3 Down "Q..X" at (0, 2)`."""
    cdef noripan_crossword_entry entry = pattern.entries[i]
    cdef const char *direction = "Down"
    if entry.across:
        direction = "Across"
    say_more(error, '{}{} {} "', before, entry.number, direction)
    say_letters(error, pattern, i)
    say_more(error, '" at ({}, {})', entry.row, entry.col)


cdef inline bint explain_one_slot(noripan_error *error, const Pattern *pattern) noexcept nogil:
    cdef uint32_t[LONGEST] letters
    cdef int32_t index, twin
    for index in range(pattern.count):
        twin = twin_of(pattern, index)
        if not pattern.theme and is_unlisted(pattern, index, letters):
            say_more(error, ": ")
            say_letters(error, pattern, index)
            say_slot(error, " is not in the word list; the `theme` option allows it as ", pattern, index)
        elif twin >= 0:
            say_slot(error, ": ", pattern, index)
            say_slot(error, " repeats ", pattern, twin)
        elif has_no_word(pattern, index):
            say_slot(error, ": no word fits ", pattern, index)
        else:
            continue
        return True
    return False


cdef inline bint explain_too_few(noripan_error *error, const Pattern *pattern) noexcept nogil:
    cdef uint32_t[LONGEST] letters
    cdef int32_t[LONGEST + 1] needed
    cdef int32_t index, length, listed
    memset(needed, 0, sizeof(needed))
    for index in range(pattern.count):
        if not ((pattern.theme or pattern.min_score) and spell_out(pattern, index, letters)):
            needed[pattern.entries[index].length] += 1
    for length in range(2, LONGEST + 1):
        listed = count_from(pattern.lexicon, length, pattern.min_score)
        if needed[length] > listed:
            say_more(error, ": for words of {} letters, the pattern needs {} ", length, needed[length])
            say_more(error, "and the list has {}", listed)
            return True
    return False


cdef inline void explain_no_fill(noripan_error *error, const Pattern *pattern, Blame blame) noexcept nogil:
    """Name the plainest cause that there is."""
    fail(error, NORIPAN_NO_SOLUTION, "no fill exists")
    if pattern.min_score:
        say_more(error, " at this min_score")
    if explain_one_slot(error, pattern) or explain_too_few(error, pattern):
        return
    if blame.emptied >= 0 and blame.fixed >= 0 and blame.fixed != blame.emptied:
        say_slot(error, ": the words that fit ", pattern, blame.fixed)
        say_slot(error, " leave none for ", pattern, blame.emptied)
    elif blame.emptied >= 0:
        say_slot(error, ": no word for ", pattern, blame.emptied)
        say_more(error, " agrees with the words that can cross it")
    else:
        say_more(error, " for this pattern with these words")
        if blame.fixed >= 0:
            say_slot(error, "; the tightest slot with fixed letters is ", pattern, blame.fixed)
