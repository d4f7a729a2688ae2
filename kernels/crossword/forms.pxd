# Whether two words are forms of one, as FARE and FARES are. It goes by English spelling, and knows no exceptions.

from libc.stdint cimport int32_t, uint16_t, uint64_t

from crossword.lexicon cimport Lexicon

cdef enum:
    SHORTEST_STEM = 3
    LONGEST_ENDING = 4


cdef inline uint64_t ending_of(
    const Lexicon *lexicon, const uint16_t *word, int32_t start, int32_t length
) noexcept nogil:
    """The letters from `start` on, a byte each. Past ASCII they match no ending."""
    cdef uint64_t ending = 0
    cdef int32_t i
    for i in range(start, length):
        ending = ending << 8 | min(lexicon.alphabet[word[i]], 255U)
    return ending


cdef inline bint is_inflection(uint64_t ending) noexcept nogil:
    """No ending at all, S, ES, ED or ING."""
    return ending == 0 or ending == 0x53 or ending == 0x4553 or ending == 0x4544 or ending == 0x494E47


cdef inline bint follows_stem(
    const Lexicon *lexicon, const uint16_t *word, int32_t stem, int32_t length
) noexcept nogil:
    """Whether the rest of a word is an ending, perhaps after a doubled letter, or a last E or Y in any of its forms."""
    if length - stem > LONGEST_ENDING:
        return False
    cdef uint64_t ending = ending_of(lexicon, word, stem, length)
    if length > stem + 2 and word[stem] == word[stem - 1]:
        return is_inflection(ending_of(lexicon, word, stem + 1, length))
    return is_inflection(ending)


cdef inline bint are_forms(
    const Lexicon *lexicon, const uint16_t *a, int32_t a_length, const uint16_t *b, int32_t b_length
) noexcept nogil:
    if min(a_length, b_length) < SHORTEST_STEM or a[0] != b[0] or a[1] != b[1]:
        return False
    cdef int32_t same = 2, stem
    while same < min(a_length, b_length) and a[same] == b[same]:
        same += 1
    for stem in range(max(<int32_t>SHORTEST_STEM, same - 2), same + 1):
        if follows_stem(lexicon, a, stem, a_length) and follows_stem(lexicon, b, stem, b_length):
            return True
    if max(a_length, b_length) - same > 3:
        return False
    cdef uint64_t one = ending_of(lexicon, a, same, a_length), other = ending_of(lexicon, b, same, b_length)
    one, other = min(one, other), max(one, other)
    if one == 0x45:  # BAKE and BAKING
        return other == 0x494E47
    return one == 0x59 and (other == 0x494553 or other == 0x494544)  # CITY and CITIES, TRY and TRIED
