# Stages: grow the words (draft.pxd), then hide letters (blanks.pxd).

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from common.checks cimport check_least, check_limit, check_output, check_range, fail, say_more
from common.context cimport allocate, release
from common.options cimport read_options, write_defaults
from common.rng cimport stream
from crossword.blanks cimport Hider, hide, hider_scratch, report_work, start_hider, write_stage
from crossword.difficulty cimport follow_list, follow_stage, words_between
from crossword.draft cimport Draft, grow
from crossword.lexicon cimport LONGEST, Lexicon, check_list
from crossword.lines cimport most_slots
from noripan_api cimport (
    NORIPAN_NO_MEMORY, NORIPAN_NO_SOLUTION, NORIPAN_NOT_FOUND, NORIPAN_OK, NORIPAN_UNSET, noripan_context,
    noripan_crossword_stage_options, noripan_error,
)

cdef enum:
    SMALLEST_VOCABULARY = 150  # words of each length; fewer would make stages repeat themselves
    CHOOSY_DRAWS = 24  # over these, the number of words asked of a draft falls from the usual to the least
    DRAWS = 4000

cdef struct Maker:
    Draft draft
    Hider hider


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
    return NORIPAN_NOT_FOUND


cdef inline noripan_crossword_stage_options defaults() noexcept nogil:
    return noripan_crossword_stage_options(
        struct_size=sizeof(noripan_crossword_stage_options), stage=0, size=NORIPAN_UNSET, min_length=NORIPAN_UNSET,
        max_length=NORIPAN_UNSET, vocabulary=NORIPAN_UNSET, hidden=NORIPAN_UNSET,
    )


cdef public int32_t noripan_crossword_stage_defaults(
    noripan_crossword_stage_options *options, int32_t size
) noexcept nogil:
    cdef noripan_crossword_stage_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef int32_t read_stage(
    noripan_error *error, const noripan_crossword_stage_options *given, noripan_crossword_stage_options *options
) noexcept nogil:
    """Only the lengths may still be unset afterwards."""
    options[0] = defaults()
    cdef int32_t status = (
        read_options(error, given, options, sizeof(options[0])) or check_least(error, "stage", options.stage, 0)
    )
    if status != NORIPAN_OK:
        return status
    follow_stage(options)
    cdef int64_t longest = <int64_t>LONGEST if options.max_length == NORIPAN_UNSET else options.max_length
    cdef int64_t shortest = 2 if options.min_length == NORIPAN_UNSET else options.min_length
    return (
        check_limit(error, "size", options.size, 2, LONGEST) or check_range(error, "max_length", longest, 2, LONGEST)
        or check_range(error, "min_length", shortest, 2, min(longest, options.size))
        or check_range(error, "vocabulary", options.vocabulary, 1, 100)
        or check_range(error, "hidden", options.hidden, 1, 100)
    )


cdef public int32_t noripan_crossword_stage_size(
    const noripan_crossword_stage_options *given, noripan_error *error
) noexcept nogil:
    cdef noripan_crossword_stage_options options
    return read_stage(error, given, &options) or <int32_t>options.size


cdef int32_t blame_list(
    noripan_error *error, const noripan_crossword_stage_options *options, const Lexicon *lexicon
) noexcept nogil:
    """With fewer words than a stage of its size should have, their number is the cause, and not how they cross."""
    cdef int32_t longest = min(options.max_length, options.size)
    cdef int32_t usable = words_between(lexicon, options.min_length, longest)
    cdef int32_t status = fail(
        error, NORIPAN_NO_SOLUTION if usable < max(2, options.size - 5) else NORIPAN_NOT_FOUND,
        "the word list is too small for a {}x{} stage: it has {,} of {} to {} letters", options.size, options.size,
        usable, options.min_length, longest,
    )
    if status == NORIPAN_NOT_FOUND:
        say_more(error, ", and too few of them cross")
    say_more(error, "; use more words, other lengths or a smaller size, or lay out a short list with `arrange`")
    return status


cdef public int32_t noripan_crossword_make_stages(
    noripan_context *context, const noripan_crossword_stage_options *given, const void *words, int64_t words_size,
    uint64_t seed, uint64_t first, int64_t count, uint32_t *grids, uint8_t *blanks, uint32_t *trays,
    noripan_error *error,
) noexcept nogil:
    cdef noripan_crossword_stage_options options
    cdef Lexicon lexicon
    cdef int32_t status = (
        read_stage(error, given, &options) or check_list(error, "words", &lexicon, words, words_size)
        or check_output(error, "grids", grids, count) or check_output(error, "blanks", blanks, count)
        or check_output(error, "trays", trays, count)
    )
    if status != NORIPAN_OK:
        return status
    follow_list(&options, &lexicon)
    cdef int32_t size = options.size, max_slots = most_slots(size)
    cdef int32_t min_length = options.min_length, max_length = min(options.max_length, options.size)
    if words_between(&lexicon, min_length, max_length) < 2:
        return blame_list(error, &options, &lexicon)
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
    return blame_list(error, &options, &lexicon) if status == NORIPAN_NOT_FOUND else status
