# Whether two words are forms of one, by the regular endings of English:
#
#   FARE FARES FARED FARING     CITY CITIES     STOP STOPS STOPPED STOPPING     BOX BOXES
#
# Each word has a few possible bases, itself among them, and two words are forms of one when they share a base. Spelling
# is all that it goes by, so NEW and NEWS count, and GO and WENT do not. Words in other scripts have no forms.

from libc.stdint cimport int32_t, uint16_t, uint32_t

from crossword.lexicon cimport LONGEST, Lexicon

cdef enum:
    MOST_BASES = 5
    LONGEST_CHANGE = 4  # the letters that an ending adds or alters, as in STOPPING
    SHORTEST_BASE = 3  # or BED would be a form of BE

cdef struct Base:  # so many of the word's first letters, and then one more
    int32_t kept
    uint32_t last


cdef inline uint32_t capital(uint32_t code) noexcept nogil:
    return code - 32 if ord("a") <= code <= ord("z") else code


cdef inline bint is_one_of(uint32_t code, const char *letters) noexcept nogil:
    while letters[0] and <uint32_t>letters[0] != capital(code):
        letters += 1
    return letters[0] != 0


cdef inline int32_t before_ending(
    const uint32_t *word, int32_t length, const char *ending, int32_t size
) noexcept nogil:
    """How many letters come before this ending; 0 if the word has another."""
    cdef int32_t i
    for i in range(size if length > size else 0):
        if capital(word[length - size + i]) != <uint32_t>ending[i]:
            return 0
    return max(0, length - size)


cdef inline bint has_vowel(const uint32_t *word, int32_t length) noexcept nogil:
    cdef int32_t i
    for i in range(length):
        if is_one_of(word[i], "AEIOUY"):
            return True
    return False


cdef inline bint is_short_syllable(const uint32_t *word, int32_t length) noexcept nogil:
    """Whether it has one vowel, just before a last letter that an ending would double: HOPED is not from HOP."""
    if has_vowel(word, length - 2):
        return False
    return is_one_of(word[length - 2], "AEIOUY") and not is_one_of(word[length - 1], "AEIOUWXY")


cdef inline int32_t list_bases(const uint32_t *word, int32_t length, Base *bases) noexcept nogil:
    cdef int32_t plural = before_ending(word, length, "ES", 2), past = before_ending(word, length, "ED", 2)
    cdef int32_t stem = past or before_ending(word, length, "ING", 3), count = 1
    bases[0] = Base(length - 1, word[length - 1])
    if before_ending(word, length, "S", 1) and not is_one_of(word[length - 2], "S"):
        bases[count], count = Base(length - 2, word[length - 2]), count + 1
    if plural and is_one_of(word[plural - 1], "HOSXZ"):
        bases[count], count = Base(plural - 1, word[plural - 1]), count + 1
    if (plural or past) and is_one_of(word[length - 3], "I"):
        bases[count], count = Base(length - 3, ord("Y")), count + 1
    if stem > 1 and has_vowel(word, stem):  # THING is not from THE
        bases[count], count = Base(stem, ord("E")), count + 1
        if not is_short_syllable(word, stem):
            bases[count], count = Base(stem - 1, word[stem - 1]), count + 1
        if word[stem - 1] == word[stem - 2]:
            bases[count], count = Base(stem - 2, word[stem - 2]), count + 1
    return count


cdef inline bint share_a_base(const uint32_t *a, int32_t a_length, const uint32_t *b, int32_t b_length) noexcept nogil:
    cdef Base[MOST_BASES] ours, theirs
    cdef int32_t common = 0, our_count, their_count, i, j
    while common < min(a_length, b_length) and a[common] == b[common]:
        common += 1
    if max(a_length, b_length) - common > LONGEST_CHANGE:
        return False
    our_count, their_count = list_bases(a, a_length, ours), list_bases(b, b_length, theirs)
    for i in range(our_count):
        for j in range(their_count):
            if SHORTEST_BASE - 1 <= ours[i].kept == theirs[j].kept <= common:
                if capital(ours[i].last) == capital(theirs[j].last):
                    return True
    return False


cdef inline bint are_spelled_as_forms(
    const uint32_t *a, int32_t a_length, const uint32_t *b, int32_t b_length
) noexcept nogil:
    """For two words in code points, of at least two letters each."""
    return a[0] == b[0] and a[1] == b[1] and share_a_base(a, a_length, b, b_length)


cdef inline bint are_forms(
    const Lexicon *lexicon, const uint16_t *a, int32_t a_length, const uint16_t *b, int32_t b_length
) noexcept nogil:
    """For two words in a list's letters."""
    cdef uint32_t[LONGEST] one, other
    cdef int32_t i
    if a[0] != b[0] or a[1] != b[1]:
        return False
    for i in range(a_length):
        one[i] = lexicon.alphabet[a[i]]
    for i in range(b_length):
        other[i] = lexicon.alphabet[b[i]]
    return share_a_base(one, a_length, other, b_length)
