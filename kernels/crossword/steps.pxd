# Hiding a stage's letters so that forced steps bring them all back.
#
# A blank is forced when the tray holds only one letter for which the list has a word in each direction through it:
#
#   C A _      CAT, CAR and CAP fit the row, and TEN and HEN the column.
#       E      With T, R and H in the tray, only T suits both.
#       N
#
# The solver fills all forced blanks in a round, and then looks again. When none is forced it shows a letter for good,
# which can only have helped the rounds before. A step never guesses, so the tray fits in exactly one way.
#
# A set of letters is 64 bits. In a grid with more distinct letters some share a bit, so a forced blank may be missed,
# and none is ever made up.

from libc.stdint cimport UINT64_MAX, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit, bits_through, count_bits, lowest_bit
from common.context cimport spend
from common.rng cimport below
from crossword.draft cimport Draft, Word
from crossword.lexicon cimport LONGEST, Ranks, spelling, words_with
from crossword.lines cimport MOST_SLOTS
from noripan_api cimport NORIPAN_OK, noripan_context

cdef enum:
    CELLS = LONGEST * LONGEST
    NANOSECONDS_PER_WORD = 4
    SECOND_THOUGHTS = 8  # tries at hiding letters again; in English they hide up to a tenth of the grid

cdef struct Solver:
    Draft *draft
    uint64_t *bit_of  # for each letter of the list; 0 unless the grid has it
    int32_t distinct
    int32_t cells
    uint64_t in_tray
    uint16_t tiles[64]  # left in the tray, for each bit
    uint16_t alphabet[CELLS]  # the grid's distinct letters
    uint16_t lettered[CELLS]  # the cells that have letters
    uint16_t unfilled[CELLS]
    uint16_t owners[CELLS][2]  # for each cell and direction, word * LONGEST + position + 1, or 0
    uint16_t rounds[CELLS]  # 0 for a letter that is shown; after `solve`, the round in which a blank is forced
    uint8_t meant[CELLS]  # whether each of `lettered` was to be a blank
    uint8_t kept[CELLS]  # and whether it is one in the best stage so far
    uint64_t wrong[CELLS][2]  # for each blank and direction, the other letters that some word has there
    uint64_t empty[MOST_SLOTS]  # each word's positions that are not filled
    uint8_t changed[MOST_SLOTS]


cdef inline int32_t cell_at(const Word *word, int32_t position) noexcept nogil:
    return word.cell + position * word.step


cdef inline int32_t report_work(noripan_context *context, Draft *draft) noexcept nogil:
    cdef int64_t work = draft.work
    draft.work = 0
    return spend(context, work)


cdef inline void survey(Solver *solver) noexcept nogil:
    """Take in a new draft, with every letter shown."""
    cdef Draft *draft = solver.draft
    cdef const Word *word
    cdef int32_t index, position, cell, letter
    for index in range(solver.distinct):
        solver.bit_of[solver.alphabet[index]] = 0
    memset(solver.owners, 0, 4 * draft.size * draft.size)
    solver.distinct = solver.cells = 0
    for index in range(draft.count):
        word = &draft.words[index]
        for position in range(word.slot.length):
            cell, letter = cell_at(word, position), word.letters[position]
            if not solver.owners[cell][1 - word.slot.across]:
                solver.lettered[solver.cells], solver.rounds[cell] = cell, 0
                solver.wrong[cell][1 - word.slot.across] = UINT64_MAX
                solver.cells += 1
            solver.owners[cell][word.slot.across] = index * LONGEST + position + 1
            if not solver.bit_of[letter]:
                solver.bit_of[letter], solver.alphabet[solver.distinct] = bit(solver.distinct & 63), letter
                solver.distinct += 1


cdef inline void flip(Solver *solver, int32_t cell, int32_t tiles) noexcept nogil:
    """Move a cell's letter to the tray (`tiles` is 1), or back (-1)."""
    cdef int32_t way, owner, kind = lowest_bit(solver.bit_of[solver.draft.letters[cell]])
    solver.tiles[kind] += tiles
    solver.in_tray = solver.in_tray & ~bit(kind) | (bit(kind) if solver.tiles[kind] else 0)
    for way in range(2):
        owner = solver.owners[cell][way] - 1
        if owner >= 0:
            solver.empty[owner >> 6] ^= bit(owner & 63)
            solver.changed[owner >> 6] = True


cdef inline void allow_any_word(Solver *solver, const Word *word, uint64_t *wrong) noexcept nogil:
    cdef int32_t position, letter, i
    for i in range(solver.distinct):
        letter = solver.alphabet[i]
        for position in range(word.slot.length if solver.bit_of[letter] & solver.in_tray else 0):
            if letter != word.letters[position]:
                if words_with(&solver.draft.lexicon, letter, word.slot.length, position).count:
                    wrong[position] |= solver.bit_of[letter]
    solver.draft.work += 10 * solver.distinct * word.slot.length


cdef inline void allow_matches(Solver *solver, const Word *word, uint64_t empty, uint64_t *wrong) noexcept nogil:
    """Go through the words that have the rarest of the filled letters."""
    cdef uint8_t[LONGEST] filled
    cdef const uint16_t *letters
    cdef Ranks ranks, fewest = Ranks(NULL, 0)
    cdef int32_t length = word.slot.length, count = 0, position, differs, i, j
    cdef uint64_t blanks
    for position in range(length):
        if not empty & bit(position):
            ranks = words_with(&solver.draft.lexicon, word.letters[position], length, position)
            filled[count] = position
            if count == 0 or ranks.count < fewest.count:
                fewest, filled[count], filled[0] = ranks, filled[0], position
            count += 1
    for i in range(fewest.count):
        letters, differs = spelling(&solver.draft.lexicon, length, fewest.at[i]), 0
        for j in range(1, count):
            differs |= letters[filled[j]] ^ word.letters[filled[j]]
        blanks = 0 if differs else empty
        while blanks:
            position, blanks = lowest_bit(blanks), blanks & blanks - 1
            wrong[position] |= solver.bit_of[letters[position]] if letters[position] != word.letters[position] else 0
    solver.draft.work += NANOSECONDS_PER_WORD * fewest.count + 20 * length


cdef inline void look_at(Solver *solver, int32_t index) noexcept nogil:
    cdef const Word *word = &solver.draft.words[index]
    cdef uint64_t[LONGEST] wrong
    cdef int32_t position
    memset(wrong, 0, 8 * word.slot.length)
    if solver.empty[index] == bits_through(word.slot.length - 1):
        allow_any_word(solver, word, wrong)
    else:
        allow_matches(solver, word, solver.empty[index], wrong)
    for position in range(word.slot.length):
        solver.wrong[cell_at(word, position)][word.slot.across] = wrong[position]
    solver.changed[index] = False


cdef inline int32_t most_helpful(Solver *solver, int32_t left) noexcept nogil:
    """The place in `unfilled` of a letter to show: an open one, in words that have many blanks."""
    cdef int32_t best = 0, blanks, owner, cell, way, i
    for i in range(left):
        cell = solver.unfilled[i]
        blanks = count_bits(solver.wrong[cell][0] & solver.wrong[cell][1] & solver.in_tray) // 4
        for way in range(2):
            owner = solver.owners[cell][way] - 1
            blanks += count_bits(solver.empty[owner >> 6]) - 1 if owner >= 0 else 0
        best = max(best, blanks << 20 | <int32_t>below(&solver.draft.rng, 256) << 12 | i)
    return best & 4095


cdef inline int32_t solve(noripan_context *context, Solver *solver) noexcept nogil:
    """Return how many letters it had to show, or a status."""
    cdef Draft *draft = solver.draft
    cdef int32_t left = 0, shown = 0, rounds = 0, waiting, cell, status, i
    memset(solver.tiles, 0, sizeof(solver.tiles))
    memset(solver.empty, 0, 8 * draft.count)
    solver.in_tray = 0
    for i in range(solver.cells):
        if solver.rounds[solver.lettered[i]]:
            solver.unfilled[left] = solver.lettered[i]
            flip(solver, solver.lettered[i], 1)
            left += 1
    while left:
        for i in range(draft.count):
            if solver.empty[i] and solver.changed[i]:
                look_at(solver, i)
                status = report_work(context, draft)
                if status != NORIPAN_OK:
                    return status
        waiting, rounds = 0, rounds + 1
        for i in range(left):  # the forced blanks go to the end
            cell = solver.unfilled[i]
            if left > 1 and solver.wrong[cell][0] & solver.wrong[cell][1] & solver.in_tray:
                solver.unfilled[i], solver.unfilled[waiting] = solver.unfilled[waiting], cell
                waiting += 1
            solver.rounds[cell] = rounds
        draft.work += 10 * left
        if waiting == left:
            i, waiting, shown = most_helpful(solver, left), left - 1, shown + 1
            solver.unfilled[i], solver.unfilled[waiting] = solver.unfilled[waiting], solver.unfilled[i]
            solver.rounds[solver.unfilled[waiting]] = 0
        for i in range(waiting, left):
            flip(solver, solver.unfilled[i], -1)
        left = waiting
    return shown


cdef inline void keep_blanks(Solver *solver, uint8_t *blanks) noexcept nogil:
    cdef int32_t i
    for i in range(solver.cells):
        blanks[i] = solver.rounds[solver.lettered[i]] != 0


cdef inline int32_t hide_more(noripan_context *context, Solver *solver, int32_t shown) noexcept nogil:
    """A letter that was shown early may not be needed once the later ones have left the tray."""
    cdef int32_t again, status, _try, i
    keep_blanks(solver, solver.kept)
    for _try in range(min(shown - 1, <int32_t>SECOND_THOUGHTS)):
        again = 0
        for i in range(solver.cells):
            solver.rounds[solver.lettered[i]] = solver.kept[i]
            if solver.meant[i] > solver.kept[i] and below(&solver.draft.rng, 4) == 0:
                solver.rounds[solver.lettered[i]], again = 1, again + 1
        status = solve(context, solver)
        if status < 0:
            return status
        if status <= again:
            keep_blanks(solver, solver.kept)
    for i in range(solver.cells):
        solver.rounds[solver.lettered[i]] = solver.kept[i]
    return min(0, solve(context, solver))


cdef inline int32_t hide(noripan_context *context, Solver *solver, int32_t percent) noexcept nogil:
    """Every word starts with at least one blank. Afterwards `rounds` is that of a solve that shows nothing."""
    cdef Draft *draft = solver.draft
    cdef const Word *word
    cdef int32_t blanks, position, i
    survey(solver)
    for i in range(solver.cells):
        solver.rounds[solver.lettered[i]] = <int32_t>below(&draft.rng, 100) < percent
    for i in range(draft.count):
        word, blanks = &draft.words[i], 0
        for position in range(word.slot.length):
            blanks |= solver.rounds[cell_at(word, position)]
        if not blanks:
            solver.rounds[cell_at(word, below(&draft.rng, word.slot.length))] = 1
    keep_blanks(solver, solver.meant)
    cdef int32_t shown = solve(context, solver)
    return hide_more(context, solver, shown) if shown > 0 else shown


cdef inline void write_stage(
    Solver *solver, int32_t side, uint32_t *grid, uint8_t *blanks, uint32_t *tray
) noexcept nogil:
    """The outputs are those of a square of `side`, which may be larger than the draft."""
    cdef Draft *draft = solver.draft
    cdef int32_t tiles = 0, cell, at, place, i
    memset(grid, 0, 4 * side * side)
    memset(blanks, 0, side * side)
    memset(tray, 0, 4 * side * side)
    for i in range(solver.cells):
        cell = solver.lettered[i]
        at = cell // draft.size * side + cell % draft.size
        grid[at] = draft.lexicon.alphabet[draft.letters[cell]]
        if solver.rounds[cell]:
            blanks[at], place = 1, below(&draft.rng, tiles + 1)
            tray[tiles] = tray[place]
            tray[place] = grid[at]
            tiles += 1
