# Hiding a stage's letters so that the tray fits the blanks in exactly one way.
#
# Each word keeps its rivals: the words of the list that agree with its shown letters and that the tray can spell. A
# search deals the tray out to the words in every way. When it finds a second way, a letter in which that differs is
# revealed. When it runs too long, a letter is revealed too. So only a finished search lets a stage out.
#
# A search moves the rivals that it rules out to the end of their row, and brings them back by restoring a count.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport bit, count_bits, lowest_bit, nth_bit
from common.context cimport spend
from common.rng cimport below
from crossword.draft cimport Draft, Word
from crossword.lexicon cimport LONGEST, Ranks, spelling, words_with
from crossword.lines cimport MOST_SLOTS
from noripan_api cimport NORIPAN_OK, noripan_context

cdef enum:
    MOST_RIVALS = 512  # a word with more would have a letter revealed anyway
    SEARCH_STEPS = 4000  # rivals tested in one search, and `STEPS_A_WORD` more for each word
    STEPS_A_WORD = 200
    NANOSECONDS_A_STEP = 8

cdef enum Verdict:
    ONE_WAY
    ANOTHER_WAY
    TOO_LONG

cdef struct Hider:
    Draft *draft
    uint16_t *stock  # for each letter of the list, the tiles not yet dealt
    uint32_t *rivals  # MOST_RIVALS ranks for each word
    uint16_t *counts  # of rivals, for each depth of the search and each word
    int32_t blanks
    int64_t steps_left
    uint64_t empty[MOST_SLOTS]  # each word's blank positions that have no tile
    uint64_t filled[MOST_SLOTS]  # and its other positions
    uint16_t owners[LONGEST * LONGEST][2]  # for each cell and direction, word * LONGEST + position + 1, or 0
    uint16_t dealt[LONGEST * LONGEST]
    uint16_t other_way[LONGEST * LONGEST]


cdef inline int64_t hider_scratch(int32_t letters, int32_t max_slots) noexcept nogil:
    return 4 * MOST_RIVALS * max_slots + 2 * (max_slots + 2) * max_slots + 2 * letters


cdef inline void start_hider(Hider *hider, Draft *draft, void *scratch, int32_t max_slots) noexcept nogil:
    hider.draft, hider.rivals = draft, <uint32_t *>scratch
    hider.counts = <uint16_t *>(hider.rivals + MOST_RIVALS * max_slots)
    hider.stock = hider.counts + (max_slots + 2) * max_slots
    memset(hider.stock, 0, 2 * draft.lexicon.letters)


cdef inline int32_t cell_at(const Word *word, int32_t position) noexcept nogil:
    return word.cell + position * word.step


cdef inline void flip_cell(Hider *hider, int32_t cell, uint16_t letter, int32_t tiles) noexcept nogil:
    """Deal a tile to an empty cell (`tiles` is -1), or take one back (1)."""
    cdef int32_t way, owner
    hider.stock[letter] += tiles
    hider.dealt[cell] = letter
    for way in range(2):
        owner = hider.owners[cell][way] - 1
        if owner >= 0:
            hider.empty[owner >> 6] ^= bit(owner & 63)
            hider.filled[owner >> 6] ^= bit(owner & 63)


cdef inline void flip_cells(
    Hider *hider, const Word *word, uint64_t positions, const uint16_t *letters, int32_t tiles
) noexcept nogil:
    while positions:
        flip_cell(hider, cell_at(word, lowest_bit(positions)), letters[lowest_bit(positions)], tiles)
        positions &= positions - 1


cdef inline bint can_spell(Hider *hider, int32_t index, const uint16_t *letters) noexcept nogil:
    cdef const Word *word = &hider.draft.words[index]
    cdef uint64_t positions = hider.filled[index]
    cdef uint32_t lacking = 0
    while positions:
        lacking |= hider.dealt[cell_at(word, lowest_bit(positions))] ^ letters[lowest_bit(positions)]
        positions &= positions - 1
    if lacking:
        return False
    positions = hider.empty[index]
    while positions:
        lacking |= hider.stock[letters[lowest_bit(positions)]] == 0
        hider.stock[letters[lowest_bit(positions)]] -= 1
        positions &= positions - 1
    positions = hider.empty[index]
    while positions:
        hider.stock[letters[lowest_bit(positions)]] += 1
        positions &= positions - 1
    return not lacking


cdef inline int32_t keep_rivals(Hider *hider, int32_t index, int32_t count) noexcept nogil:
    cdef uint32_t *rivals = hider.rivals + index * MOST_RIVALS
    cdef int32_t length = hider.draft.words[index].slot.length, i = 0
    hider.steps_left -= count
    while i < count:
        if can_spell(hider, index, spelling(&hider.draft.lexicon, length, rivals[i])):
            i += 1
        else:
            count -= 1
            rivals[i], rivals[count] = rivals[count], rivals[i]
    return count


cdef inline Verdict deal(Hider *hider, uint16_t *counts, bint differs) noexcept nogil:
    """Look for a way to deal the rest of the tray in which some letter differs from the answer."""
    cdef Draft *draft = hider.draft
    cdef uint16_t *left = counts + draft.count
    cdef int32_t index, tightest = -1, i
    cdef bint choice_left = False
    for index in range(draft.count):
        left[index] = counts[index]
        if not counts[index]:
            continue  # dealt already
        left[index] = keep_rivals(hider, index, counts[index])
        if not left[index]:
            return ONE_WAY
        choice_left |= left[index] > 1 or hider.rivals[index * MOST_RIVALS] != <uint32_t>draft.words[index].rank
        if tightest < 0 or left[index] < left[tightest]:
            tightest = index
    if not differs and not choice_left:
        return ONE_WAY
    if tightest < 0:
        memcpy(hider.other_way, hider.dealt, 2 * draft.size * draft.size)
        return ANOTHER_WAY
    if hider.steps_left < 0:
        return TOO_LONG
    cdef const Word *word = &draft.words[tightest]
    cdef uint32_t *rivals = hider.rivals + tightest * MOST_RIVALS
    cdef uint64_t positions = hider.empty[tightest]
    cdef int32_t count = left[tightest]
    cdef const uint16_t *letters
    cdef Verdict verdict = ONE_WAY
    left[tightest] = 0
    for i in range(1, count):  # the answer goes first: most other ways differ from it in only two or three words
        if rivals[i] == <uint32_t>word.rank:
            rivals[0], rivals[i] = rivals[i], rivals[0]
    for i in range(count):
        letters = spelling(&draft.lexicon, word.slot.length, rivals[i])
        flip_cells(hider, word, positions, letters, -1)
        verdict = deal(hider, left, differs or letters != word.letters)
        flip_cells(hider, word, positions, letters, 1)
        if verdict != ONE_WAY:
            break
    return verdict


cdef inline void reveal(Hider *hider, int32_t cell) noexcept nogil:
    flip_cell(hider, cell, hider.draft.letters[cell], -1)
    hider.blanks -= 1


cdef inline void reveal_in_word(Hider *hider, int32_t index) noexcept nogil:
    cdef uint64_t positions = hider.empty[index]
    cdef int32_t position = nth_bit(positions, below(&hider.draft.rng, count_bits(positions)))
    reveal(hider, cell_at(&hider.draft.words[index], position))


cdef inline void reveal_difference(Hider *hider) noexcept nogil:
    """Of the letters in which the other way differs, reveal one from the word with the most blanks."""
    cdef Draft *draft = hider.draft
    cdef int32_t index, position, cell, best = 0
    for index in range(draft.count):
        for position in range(draft.words[index].slot.length):
            cell = cell_at(&draft.words[index], position)
            if hider.other_way[cell] != draft.letters[cell]:
                best = max(best, count_bits(hider.empty[index]) << 20 | <int32_t>below(&draft.rng, 256) << 12 | cell)
    reveal(hider, best & 4095)


cdef inline void reveal_in_loosest(Hider *hider) noexcept nogil:
    """Reveal a letter in the word with the most rivals. A large grid takes several at a time."""
    cdef int32_t index, loosest, _round
    for _round in range(1 + hider.draft.count // 32):
        loosest = 0
        for index in range(hider.draft.count):
            if hider.counts[index] > hider.counts[loosest]:
                loosest = index
        if hider.blanks == 1 or not hider.empty[loosest]:
            return
        reveal_in_word(hider, loosest)
        hider.counts[loosest] = keep_rivals(hider, loosest, hider.counts[loosest])


cdef inline bint add_rivals(Hider *hider, int32_t index, Ranks ranks) noexcept nogil:
    """Return whether they all had room."""
    cdef int32_t length = hider.draft.words[index].slot.length, i
    hider.draft.work += NANOSECONDS_A_STEP * ranks.count
    for i in range(ranks.count):
        if can_spell(hider, index, spelling(&hider.draft.lexicon, length, ranks.at[i])):
            if hider.counts[index] == MOST_RIVALS:
                return False
            hider.rivals[index * MOST_RIVALS + hider.counts[index]] = ranks.at[i]
            hider.counts[index] += 1
    return True


cdef inline bint find_rivals(Hider *hider, int32_t index) noexcept nogil:
    """Go by the word's rarest shown letter, or else by each letter that has a tile. Return whether all had room."""
    cdef Draft *draft = hider.draft
    cdef const Word *word = &draft.words[index]
    cdef Ranks ranks, fewest = Ranks(NULL, 0)
    cdef int32_t position, letter
    hider.counts[index] = 0
    for position in range(word.slot.length):
        if hider.filled[index] & bit(position):
            ranks = words_with(&draft.lexicon, word.letters[position], word.slot.length, position)
            if fewest.at == NULL or ranks.count < fewest.count:
                fewest = ranks
    if fewest.at != NULL:
        return add_rivals(hider, index, fewest)
    for letter in range(draft.lexicon.letters):
        if hider.stock[letter]:
            if not add_rivals(hider, index, words_with(&draft.lexicon, letter, word.slot.length, 0)):
                return False
    return True


cdef inline void hide_at_random(Hider *hider, int32_t percent) noexcept nogil:
    """Every word starts with at least one blank."""
    cdef Draft *draft = hider.draft
    cdef const Word *word
    cdef int32_t index, position, cell
    memset(hider.owners, 0, 4 * draft.size * draft.size)
    memcpy(hider.dealt, draft.letters, 2 * draft.size * draft.size)
    for index in range(draft.count):
        word = &draft.words[index]
        hider.empty[index] = hider.filled[index] = 0
        for position in range(word.slot.length):
            hider.owners[cell_at(word, position)][word.slot.across] = index * LONGEST + position + 1
            hider.filled[index] |= bit(position)
    hider.blanks = 0
    for cell in range(draft.size * draft.size):
        if hider.owners[cell][0] | hider.owners[cell][1] and <int32_t>below(&draft.rng, 100) < percent:
            flip_cell(hider, cell, draft.letters[cell], 1)
            hider.blanks += 1
    for index in range(draft.count):
        if not hider.empty[index]:
            cell = cell_at(&draft.words[index], below(&draft.rng, draft.words[index].slot.length))
            flip_cell(hider, cell, draft.letters[cell], 1)
            hider.blanks += 1


cdef inline int32_t report_work(noripan_context *context, Draft *draft) noexcept nogil:
    cdef int64_t work = draft.work
    draft.work = 0
    return spend(context, work)


cdef inline int32_t hide(noripan_context *context, Hider *hider, int32_t percent) noexcept nogil:
    cdef Draft *draft = hider.draft
    cdef int32_t index, status = NORIPAN_OK
    cdef int64_t steps = SEARCH_STEPS + STEPS_A_WORD * draft.count
    cdef Verdict verdict
    hide_at_random(hider, percent)
    for index in range(draft.count):
        while not find_rivals(hider, index):
            reveal_in_word(hider, index)
        status = report_work(context, draft)
        if status != NORIPAN_OK:
            return status
    while status == NORIPAN_OK and hider.blanks > 1:
        hider.steps_left = steps
        verdict = deal(hider, hider.counts, False)
        status = spend(context, NANOSECONDS_A_STEP * (steps - hider.steps_left))
        if verdict == ONE_WAY:
            break
        if verdict == ANOTHER_WAY:
            reveal_difference(hider)
        for index in range(draft.count):
            hider.counts[index] = keep_rivals(hider, index, hider.counts[index])
        if verdict == TOO_LONG:
            reveal_in_loosest(hider)
    return status


cdef inline void write_stage(Hider *hider, uint32_t *grid, uint8_t *blanks, uint32_t *tray) noexcept nogil:
    """This also empties the stock for the next stage."""
    cdef Draft *draft = hider.draft
    cdef int32_t cells = draft.size * draft.size, tiles = 0, cell, owner, place
    memset(grid, 0, 4 * cells)
    memset(blanks, 0, cells)
    memset(tray, 0, 4 * cells)
    for cell in range(cells):
        owner = max(hider.owners[cell][0], hider.owners[cell][1]) - 1
        if owner < 0:
            continue
        grid[cell] = draft.lexicon.alphabet[draft.letters[cell]]
        if hider.empty[owner >> 6] & bit(owner & 63):
            blanks[cell], hider.stock[draft.letters[cell]] = 1, 0
            place = below(&draft.rng, tiles + 1)
            tray[tiles] = tray[place]
            tray[place] = grid[cell]
            tiles += 1
