# As much JSON as a table's header needs: an object's members, each as the text of its key and of its value.

from libc.stdint cimport int64_t
from libc.stdio cimport snprintf
from libc.stdlib cimport strtod
from libc.string cimport memcmp, strlen

cdef enum:
    MOST_DIGITS = 40  # a double needs 17

cdef struct Text:
    const char *at
    const char *end


cdef inline bint is_space(char letter) noexcept nogil:
    return letter == c" " or c"\t" <= letter <= c"\r"


cdef inline void skip_spaces(Text *text) noexcept nogil:
    while text.at < text.end and is_space(text.at[0]):
        text.at += 1


cdef inline bint take(Text *text, char letter) noexcept nogil:
    if text.at == text.end or text.at[0] != letter:
        return False
    text.at += 1
    return True


cdef inline bint take_mark(Text *text, char mark) noexcept nogil:
    skip_spaces(text)
    return take(text, mark)


cdef inline bint take_value(Text *text, Text *value) noexcept nogil:
    """Up to the space or mark that ends it. What is inside is checked only by whoever reads it."""
    cdef int depth = 0
    cdef bint quoted = False
    cdef char letter
    skip_spaces(text)
    value.at = text.at
    while text.at < text.end:
        letter = text.at[0]
        if quoted:
            quoted = letter != c'"'
            text.at += letter == c"\\" and text.at + 1 < text.end
        elif depth == 0 and (letter in b",:]}" or is_space(letter)):
            break
        else:
            quoted = letter == c'"'
            depth += (letter in b"[{") - (letter in b"]}")
        text.at += 1
    value.end = text.at
    return value.at < value.end and depth == 0 and not quoted


cdef inline int next_member(Text *members, bint first, Text *key, Text *value) noexcept nogil:
    """`members` is the rest of an object. Returns 1 for a member, 0 at a sound end, and -1 for anything else."""
    if first and not take_mark(members, c"{"):
        return -1
    if take_mark(members, c"}"):
        skip_spaces(members)
        return 0 if members.at == members.end else -1
    if (first or take_mark(members, c",")) and take_value(members, key) and key.at[0] == c'"':
        if take_mark(members, c":") and take_value(members, value):
            return 1
    return -1


cdef inline bint is_word(Text value, const char *word) noexcept nogil:
    return value.end - value.at == <int64_t>strlen(word) and memcmp(value.at, word, strlen(word)) == 0


cdef inline bint is_string(Text value, const char *content) noexcept nogil:
    if value.end - value.at < 2 or value.at[0] != c'"' or value.end[-1] != c'"':
        return False
    return is_word(Text(value.at + 1, value.end - 1), content)


cdef inline bint read_integer(Text value, int64_t *number) noexcept nogil:
    cdef bint negative = take(&value, c"-")
    cdef int64_t total = 0
    if not 0 < value.end - value.at <= 18:
        return False
    while value.at < value.end:
        if not c"0" <= value.at[0] <= c"9":
            return False
        total = 10 * total + value.at[0] - c"0"
        value.at += 1
    number[0] = -total if negative else total
    return True


cdef inline bint read_real(Text value, double *number) noexcept nogil:
    """`strtod` rounds correctly, but takes its decimal point from the locale. So it gets digits and an exponent."""
    cdef char[MOST_DIGITS + 24] digits
    cdef bint negative = take(&value, c"-"), past_point = False
    cdef int length = 0, decimals = 0
    cdef int64_t exponent = 0
    while value.at < value.end and length < MOST_DIGITS:
        if c"0" <= value.at[0] <= c"9":
            digits[length] = value.at[0]
            length += 1
            decimals += past_point
        elif value.at[0] == c"." and not past_point:
            past_point = True
        else:
            break
        value.at += 1
    if take(&value, c"e") or take(&value, c"E"):
        take(&value, c"+")
        if not read_integer(value, &exponent) or not -9999 <= exponent <= 9999:
            return False
    elif value.at != value.end:
        return False
    snprintf(&digits[length], 24, "e%d", <int>exponent - decimals)
    number[0] = strtod(digits, NULL) * (-1 if negative else 1)
    return length > 0
