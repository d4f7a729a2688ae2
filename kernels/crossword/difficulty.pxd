# What a stage's number means: the options that a caller leaves unset follow from it, and from the word list.

from libc.stdint cimport int32_t, int64_t

from crossword.draft cimport SYLLABARY
from crossword.lexicon cimport LONGEST, Lexicon
from noripan_api cimport NORIPAN_UNSET, noripan_crossword_stage_options

cdef enum:
    HARDEST_STAGE = 1000
    MIDDLING_STAGE = 625  # hides three letters in four


cdef inline int32_t words_between(const Lexicon *lexicon, int32_t shortest, int32_t longest) noexcept nogil:
    cdef int32_t count = 0, length
    for length in range(shortest, longest + 1):
        count += lexicon.counts[length]
    return count


cdef inline void follow_stage(noripan_crossword_stage_options *options) noexcept nogil:
    cdef int32_t level = min(options.stage, <int64_t>HARDEST_STAGE) if options.stage else MIDDLING_STAGE
    if options.size == NORIPAN_UNSET:
        options.size = 8 + min(3, (level - 1) // 200)
    if options.vocabulary == NORIPAN_UNSET:
        options.vocabulary = 15 + 85 * level * level // (HARDEST_STAGE * HARDEST_STAGE)
    if options.hidden == NORIPAN_UNSET:
        options.hidden = 50 + 40 * level // HARDEST_STAGE


cdef inline void follow_list(noripan_crossword_stage_options *options, const Lexicon *lexicon) noexcept nogil:
    cdef int64_t shortest = 3, longest = 4 if lexicon.letters > SYLLABARY else 7
    if words_between(lexicon, shortest, longest) < min(1000, (lexicon.words + 1) // 2):
        shortest, longest = 2, LONGEST  # a small list needs all its words
    if options.max_length == NORIPAN_UNSET:
        options.max_length = max(longest, options.min_length)
    if options.min_length == NORIPAN_UNSET:
        options.min_length = min(shortest, options.max_length, options.size)
