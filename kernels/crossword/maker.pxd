# What single stages and packs share: choose the vocabulary, grow the words (draft.pxd), and hide letters (steps.pxd).

from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memset

from common.checks cimport check_limit, check_range, fail, say_more
from common.context cimport allocate
from crossword.draft cimport ANY_FORM, ANY_WORD, VOCABULARY, Draft, grow
from crossword.lexicon cimport LONGEST, Lexicon, count_from
from crossword.steps cimport Solver, report_work
from noripan_api cimport (
    NORIPAN_NO_SOLUTION, NORIPAN_NOT_FOUND, NORIPAN_OK, NORIPAN_UNSET, noripan_context,
    noripan_crossword_stage_options, noripan_error,
)

cdef enum:
    SMALLEST_VOCABULARY = 400  # words; fewer would make stages repeat themselves
    CHOOSY_DRAWS = 24  # over these, the number of words asked of a draft falls from the usual to the least
    DRAWS_WITHOUT_FORMS = 200
    DRAWS = 4000

cdef struct Maker:
    Draft draft
    Solver solver


cdef inline int32_t words_from(
    const Lexicon *lexicon, int32_t shortest, int32_t longest, int32_t score
) noexcept nogil:
    cdef int32_t count = 0, length
    for length in range(shortest, longest + 1):
        count += count_from(lexicon, length, score)
    return count


cdef inline int32_t check_words_wanted(
    noripan_error *error, const noripan_crossword_stage_options *options
) noexcept nogil:
    """The options that stages and packs have in common. The lengths and the score may be unset."""
    cdef int64_t longest = <int64_t>LONGEST if options.max_length == NORIPAN_UNSET else options.max_length
    cdef int64_t shortest = 2 if options.min_length == NORIPAN_UNSET else options.min_length
    return (
        check_limit(error, "size", options.size, 2, LONGEST) or check_range(error, "max_length", longest, 2, LONGEST)
        or check_range(error, "min_length", shortest, 2, min(longest, options.size))
        or check_range(error, "min_score", 0 if options.min_score == NORIPAN_UNSET else options.min_score, 0, 255)
    )


cdef inline int32_t usable_words(const noripan_crossword_stage_options *options, const Lexicon *lexicon) noexcept nogil:
    return words_from(lexicon, options.min_length, min(options.max_length, options.size), options.min_score)


cdef inline int32_t blame_list(
    noripan_error *error, const noripan_crossword_stage_options *options, const Lexicon *lexicon
) noexcept nogil:
    """With fewer words than a stage of its size should have, their number is the cause, and not how they cross."""
    cdef int32_t usable = usable_words(options, lexicon)
    cdef int32_t status = fail(
        error, NORIPAN_NO_SOLUTION if usable < max(2, options.size - 5) else NORIPAN_NOT_FOUND,
        "the word list is too small for a {}x{} stage: it has {,} of {} to {} letters", options.size, options.size,
        usable, options.min_length, min(options.max_length, options.size),
    )
    if usable < words_from(lexicon, options.min_length, min(options.max_length, options.size), 0):
        say_more(error, " that reach min_score")
    if status == NORIPAN_NOT_FOUND:
        say_more(error, ", and too few of them cross")
    say_more(error, "; use more words, other lengths or a smaller size, or lay out a short list with `arrange`")
    return status


cdef inline Maker *new_maker(noripan_context *context, const Lexicon *lexicon) noexcept nogil:
    cdef Maker *maker = <Maker *>allocate(context, sizeof(Maker) + 8 * lexicon.letters)
    if maker != NULL:
        maker.draft.lexicon, maker.draft.uses, maker.draft.fair_uses, maker.draft.work = lexicon[0], NULL, 0, 0
        maker.solver.draft, maker.solver.bit_of, maker.solver.distinct = &maker.draft, <uint64_t *>(maker + 1), 0
        memset(maker.solver.bit_of, 0, 8 * lexicon.letters)
    return maker


cdef inline void choose_vocabulary(Draft *draft, const noripan_crossword_stage_options *options) noexcept nogil:
    """Words of equal score are all in or all out, whichever comes closer to the share. Some word must be usable."""
    cdef const Lexicon *lexicon = &draft.lexicon
    cdef int32_t shortest = options.min_length, longest = min(options.max_length, options.size)
    cdef int32_t low = options.min_score, high = 255, middle, length
    cdef int32_t usable = usable_words(options, lexicon)
    cdef int32_t wanted = min(usable, max(<int32_t>SMALLEST_VOCABULARY, usable * options.vocabulary // 100))
    while low < high:
        middle = (low + high + 1) >> 1
        if words_from(lexicon, shortest, longest, middle) >= wanted:
            low = middle
        else:
            high = middle - 1
    cdef int32_t fewer = words_from(lexicon, shortest, longest, low + 1)
    low += fewer >= SMALLEST_VOCABULARY and wanted - fewer < words_from(lexicon, shortest, longest, low) - wanted
    for length in range(shortest, longest + 1):
        draft.common[length] = count_from(lexicon, length, low)
        draft.usable[length] = count_from(lexicon, length, options.min_score)
    while not draft.usable[shortest]:
        shortest += 1
    while not draft.usable[longest]:
        longest -= 1
    draft.size, draft.min_length, draft.max_length = options.size, shortest, longest


cdef inline int32_t grow_enough(
    noripan_context *context, Draft *draft, int32_t least, int32_t usual, int32_t most, int32_t strict_draws
) noexcept nogil:
    """The first `strict_draws` drafts keep to the vocabulary, and ask for the usual number of words."""
    cdef int32_t attempt, wanted, status
    for attempt in range(-strict_draws, DRAWS):
        draft.leniency = VOCABULARY if attempt < 0 else ANY_WORD if attempt < DRAWS_WITHOUT_FORMS else ANY_FORM
        wanted = usual - (usual - least) * min(max(attempt, 0), <int32_t>CHOOSY_DRAWS) // CHOOSY_DRAWS
        grow(draft, most)
        status = report_work(context, draft)
        if status != NORIPAN_OK or draft.count >= wanted:
            return status
    return NORIPAN_NOT_FOUND


cdef inline int32_t for_lengths(const Draft *draft, int32_t words) noexcept nogil:
    """Of so many words of 3 and 4 letters, how many of the draft's lengths take the same room."""
    return words * 9 // max(9, draft.min_length + draft.max_length + 2)
