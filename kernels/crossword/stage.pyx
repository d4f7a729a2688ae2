# Stages: grow the words (draft.pxd), then hide letters (blanks.pxd).

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from common.context cimport allocate, release
from common.rng cimport stream
from crossword.blanks cimport Hider, hide, hider_scratch, report_work, start_hider, write_stage
from crossword.draft cimport SYLLABARY, Draft, grow
from crossword.lexicon cimport LONGEST, Lexicon, open_lexicon
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_NO_MEMORY, NORIPAN_NO_SOLUTION, NORIPAN_OK, noripan_context,
    noripan_crossword_max_slots, noripan_crossword_options,
)

cdef enum:
    HARDEST_STAGE = 1000
    MIDDLING_STAGE = 625  # hides three letters in four
    SMALLEST_VOCABULARY = 150  # words of each length; fewer would make stages repeat themselves
    CHOOSY_DRAWS = 24  # over these, the number of words asked of a draft falls from the usual to the least
    DRAWS = 4000

cdef struct Maker:
    Draft draft
    Hider hider


cdef int32_t words_between(const Lexicon *lexicon, int32_t shortest, int32_t longest) noexcept nogil:
    cdef int32_t count = 0, length
    for length in range(shortest, longest + 1):
        count += lexicon.counts[length]
    return count


cdef public int32_t noripan_crossword_default_options(
    const void *words, int64_t words_size, int64_t stage, noripan_crossword_options *options
) noexcept nogil:
    cdef Lexicon lexicon
    if not open_lexicon(&lexicon, words, words_size) or stage < 0 or options == NULL:
        return NORIPAN_BAD_ARGUMENT
    cdef int32_t level = min(stage, <int64_t>HARDEST_STAGE) if stage else MIDDLING_STAGE
    options.size = 8 + min(3, (level - 1) // 200)
    options.vocabulary = 15 + 85 * level * level // (HARDEST_STAGE * HARDEST_STAGE)
    options.hidden = 50 + 40 * level // HARDEST_STAGE
    options.min_length, options.max_length = 3, 4 if lexicon.letters > SYLLABARY else 7
    if words_between(&lexicon, 3, options.max_length) < min(1000, (lexicon.words + 1) // 2):
        options.min_length, options.max_length = 2, LONGEST  # a small list needs all its words
    return NORIPAN_OK


cdef int32_t count_above(const uint8_t *descending, int32_t count, int32_t score) noexcept nogil:
    cdef int32_t low = 0, middle
    while low < count:
        middle = (low + count) >> 1
        if descending[middle] > score:
            low = middle + 1
        else:
            count = middle
    return low


cdef void choose_vocabulary(Draft *draft, int32_t percent) noexcept nogil:
    """Words of equal score are all in or all out, whichever comes closer to the share."""
    cdef int32_t length, count, wanted, fewer, more
    cdef const uint8_t *scores
    for length in range(draft.min_length, draft.max_length + 1):
        count, scores = draft.lexicon.counts[length], draft.lexicon.scores[length]
        wanted = draft.common[length] = min(count, max(<int32_t>SMALLEST_VOCABULARY, count * percent // 100))
        if wanted:
            fewer = count_above(scores, count, scores[wanted - 1])
            more = count_above(scores, count, scores[wanted - 1] - 1)
            draft.common[length] = fewer if fewer >= SMALLEST_VOCABULARY and wanted - fewer < more - wanted else more


cdef int32_t grow_enough(noripan_context *context, Draft *draft, int32_t max_slots) noexcept nogil:
    """With words of 3 and 4 letters, a draft usually has 7/8 of the most slots, and never under 2 * size - 10."""
    cdef int32_t spread = max(9, draft.min_length + draft.max_length + 2), attempt, status
    cdef int32_t least = max(2, (2 * draft.size - 10) * 9 // spread)
    cdef int32_t usual = max(least, max_slots * 63 // (8 * spread))
    for attempt in range(DRAWS):
        grow(draft, max_slots)
        status = report_work(context, draft)
        if status != NORIPAN_OK or draft.count >= max(least, usual - (usual - least) * attempt // CHOOSY_DRAWS):
            return status
    return NORIPAN_NO_SOLUTION


cdef public int32_t noripan_crossword_generate(
    noripan_context *context, const void *words, int64_t words_size, const noripan_crossword_options *options,
    uint64_t seed, uint64_t first, int64_t count, uint32_t *grids, uint8_t *blanks, uint32_t *trays,
) noexcept nogil:
    cdef Lexicon lexicon
    if options == NULL or grids == NULL or blanks == NULL or trays == NULL or count < 0:
        return NORIPAN_BAD_ARGUMENT
    cdef int32_t size = options.size, max_slots = noripan_crossword_max_slots(size), status = NORIPAN_OK
    cdef int32_t min_length = options.min_length, max_length = min(options.max_length, size)
    if max_slots < 0 or not 2 <= min_length <= max_length or not open_lexicon(&lexicon, words, words_size):
        return NORIPAN_BAD_ARGUMENT
    if not 0 < options.vocabulary <= 100 or not 0 < options.hidden <= 100:
        return NORIPAN_BAD_ARGUMENT
    if words_between(&lexicon, min_length, max_length) < 2:
        return NORIPAN_NO_SOLUTION
    cdef Maker *maker = <Maker *>allocate(context, sizeof(Maker) + hider_scratch(lexicon.letters, max_slots))
    if maker == NULL:
        return NORIPAN_NO_MEMORY
    cdef Draft *draft = &maker.draft
    cdef int64_t item, at
    while not lexicon.counts[min_length]:
        min_length += 1
    while not lexicon.counts[max_length]:
        max_length -= 1
    draft.lexicon, draft.size, draft.min_length, draft.max_length, draft.work = lexicon, size, min_length, max_length, 0
    memset(draft.letters, 0, 2 * size * size)
    choose_vocabulary(draft, options.vocabulary)
    start_hider(&maker.hider, draft, maker + 1, max_slots)
    for item in range(count):
        draft.rng, at = stream(seed, first + item), item * size * size
        status = grow_enough(context, draft, max_slots)
        if status == NORIPAN_OK:
            status = hide(context, &maker.hider, options.hidden)
        if status != NORIPAN_OK:
            break
        write_stage(&maker.hider, grids + at, blanks + at, trays + at)
    release(context, maker)
    return status
