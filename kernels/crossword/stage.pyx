# Single stages, each of which depends only on the options, the seed and its index.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from common.checks cimport check_least, check_output, check_range
from common.context cimport release
from common.options cimport read_options, write_defaults
from common.rng cimport mix, stream
from crossword.difficulty cimport follow_list, follow_stage
from crossword.lexicon cimport Lexicon, check_list
from crossword.lines cimport most_slots
from crossword.maker cimport (
    Maker, blame_list, check_words_wanted, choose_vocabulary, for_lengths, grow_enough, new_maker, usable_words,
)
from crossword.steps cimport hide, write_stage
from noripan_api cimport (
    NORIPAN_NO_MEMORY, NORIPAN_NOT_FOUND, NORIPAN_OK, NORIPAN_UNSET, noripan_context, noripan_crossword_stage_options,
    noripan_error,
)


cdef inline noripan_crossword_stage_options defaults() noexcept nogil:
    return noripan_crossword_stage_options(
        struct_size=sizeof(noripan_crossword_stage_options), stage=0, size=NORIPAN_UNSET, min_length=NORIPAN_UNSET,
        max_length=NORIPAN_UNSET, vocabulary=NORIPAN_UNSET, hidden=NORIPAN_UNSET, min_score=NORIPAN_UNSET,
    )


cdef public int32_t noripan_crossword_stage_defaults(
    noripan_crossword_stage_options *options, int32_t size
) noexcept nogil:
    cdef noripan_crossword_stage_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef int32_t read_stage(
    noripan_error *error, const noripan_crossword_stage_options *given, noripan_crossword_stage_options *options
) noexcept nogil:
    """Only what follows from the list may still be unset afterwards."""
    options[0] = defaults()
    cdef int32_t status = (
        read_options(error, given, options, sizeof(options[0])) or check_least(error, "stage", options.stage, 0)
    )
    if status != NORIPAN_OK:
        return status
    follow_stage(options)
    return (
        check_words_wanted(error, options) or check_range(error, "vocabulary", options.vocabulary, 1, 100)
        or check_range(error, "hidden", options.hidden, 1, 100)
    )


cdef public int32_t noripan_crossword_stage_size(
    const noripan_crossword_stage_options *given, noripan_error *error
) noexcept nogil:
    cdef noripan_crossword_stage_options options
    return read_stage(error, given, &options) or <int32_t>options.size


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
    if usable_words(&options, &lexicon) < 2:
        return blame_list(error, &options, &lexicon)
    cdef Maker *maker = new_maker(context, &lexicon)
    if maker == NULL:
        return NORIPAN_NO_MEMORY
    choose_vocabulary(&maker.draft, &options)
    # With words of 3 and 4 letters, a draft usually has 7/8 of the most slots, and never under 2 * size - 10.
    cdef int32_t size = options.size, most = most_slots(size), least = max(2, for_lengths(&maker.draft, 2 * size - 10))
    cdef int32_t usual = max(least, for_lengths(&maker.draft, 7 * most) // 8)
    cdef int64_t item, at
    for item in range(count):
        maker.draft.rng, at = stream(seed ^ mix(options.stage), first + item), item * size * size
        status = (
            grow_enough(context, &maker.draft, least, usual, most, 0) or hide(context, &maker.solver, options.hidden)
        )
        if status != NORIPAN_OK:
            break
        write_stage(&maker.solver, size, grids + at, blanks + at, trays + at)
    release(context, maker)
    return blame_list(error, &options, &lexicon) if status == NORIPAN_NOT_FOUND else status
