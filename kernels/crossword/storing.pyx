# Saving a puzzle, and checking a stored one. puzzle.pxd draws its parts.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint32_t
from libc.string cimport memset

from common.archive cimport Writer, begin_archive, begin_section, damaged, end_archive, put_bytes, put_u8, put_u32
from common.checks cimport check_given, check_range, refuse
from common.options cimport read_options, write_defaults, write_info
from crossword.grids cimport check_letter_grid, list_entries, value_at
from crossword.play cimport tray_fits
from crossword.puzzle cimport (
    ENTRY_BYTES, FIRST_TEXT, LAST_TEXT, PUZZLE_VERSION, Puzzle, Text, Texts, entry_at, find_parts, find_texts, is_entry,
    is_scalar_value, open_stored, text_at, text_limit, text_tag,
)
from noripan_api cimport (
    NORIPAN_CROSSWORD_MAX_CELLS, NORIPAN_CROSSWORD_TEXT_LINK, NORIPAN_CROSSWORD_TEXT_REBUS,
    NORIPAN_CROSSWORD_TEXT_UNPLACED, NORIPAN_OK, NORIPAN_UNSET, noripan_crossword_entry, noripan_crossword_puzzle_info,
    noripan_crossword_puzzle_options, noripan_error,
)

cdef struct Key:
    int32_t kind
    int32_t index
    int32_t size


cdef bint is_utf_8(Text text) noexcept nogil:
    cdef int64_t at = 0
    cdef uint32_t code, least
    cdef int tail
    while at < text.size:
        code = text.at[at]
        at += 1
        if code < 0x80:
            continue
        tail = 1 + (code >= 0xE0) + (code >= 0xF0)
        if not 0xC0 <= code < 0xF8 or tail > text.size - at:
            return False
        code, least = code & 0x3F >> tail, 0x80 if tail == 1 else 0x800 if tail == 2 else 0x10000
        while tail:
            if text.at[at] >> 6 != 2:
                return False
            code, at, tail = code << 6 | text.at[at] & 0x3F, at + 1, tail - 1
        if code < least or not is_scalar_value(code):
            return False
    return True


cdef bint is_index_list(Text text, int32_t limit) noexcept nogil:
    """Decimal numbers under `limit`, with one space between each two."""
    cdef int64_t at
    cdef int32_t digit, index = -1  # before a number's first digit
    for at in range(text.size):
        digit = text.at[at] - c'0'
        if text.at[at] == c' ' and index >= 0:
            index = -1
            continue
        index = 10 * max(index, 0) + digit
        if not 0 <= digit <= 9 or index >= limit:
            return False
    return index >= 0 or text.size == 0


cdef int32_t check_text(const Puzzle *puzzle, Key key, const uint8_t *at, noripan_error *error) noexcept nogil:
    if key.size < 0 or not is_utf_8(Text(at, key.size)):
        return refuse(error, "text {} of kind {} must be UTF-8", key.index, key.kind)
    if key.kind == NORIPAN_CROSSWORD_TEXT_REBUS and key.size and not value_at(puzzle.grid, key.index):
        return refuse(error, "the rebus cell ({}, {}) is a block", key.index // puzzle.width, key.index % puzzle.width)
    if key.kind == NORIPAN_CROSSWORD_TEXT_LINK and not is_index_list(Text(at, key.size), puzzle.entry_count):
        return refuse(error, "the link of entry {} must be indexes of entries, with a space between them", key.index)
    return NORIPAN_OK


cdef int32_t check_letters(const Puzzle *puzzle, noripan_error *error) noexcept nogil:
    cdef int32_t cell, cells = puzzle.height * puzzle.width
    for cell in range(cells):
        if not is_scalar_value(value_at(puzzle.grid, cell)):
            return refuse(
                error, "grid has {} at ({}, {}), which is no Unicode character", value_at(puzzle.grid, cell),
                cell // puzzle.width, cell % puzzle.width,
            )
    if not tray_fits(puzzle.grid, puzzle.blanks, cells, puzzle.tray, puzzle.tiles):
        return refuse(error, "the puzzle's tray must hold just the letters of its blanks")
    return NORIPAN_OK


cdef int32_t check_entries(const Puzzle *puzzle, noripan_error *error) noexcept nogil:
    cdef uint8_t[NORIPAN_CROSSWORD_MAX_CELLS] ways
    cdef noripan_crossword_entry entry
    cdef int32_t index
    memset(ways, 0, puzzle.height * puzzle.width)
    for index in range(puzzle.entry_count):
        if puzzle.bridges != NULL and puzzle.bridges[index] > 1:
            return refuse(error, "bridges[{}] must be 0 or 1, not {}", index, puzzle.bridges[index])
        if puzzle.entries == NULL:
            continue
        entry = entry_at(puzzle, index)
        if not is_entry(puzzle, entry):
            return refuse(error, "entries[{}] must be a whole run of two or more letters of the grid", index)
        if entry.number < 0:
            return refuse(error, "entries[{}] must have a number of at least 0, not {}", index, entry.number)
        if ways[entry.row * puzzle.width + entry.col] >> entry.across & 1:
            return refuse(error, "entries[{}] repeats an earlier entry", index)
        ways[entry.row * puzzle.width + entry.col] |= 1 << entry.across
    return NORIPAN_OK


cdef int32_t check_cell_lists(const Puzzle *puzzle, noripan_error *error) noexcept nogil:
    cdef uint8_t[NORIPAN_CROSSWORD_MAX_CELLS] listed
    cdef uint32_t cell, cells = puzzle.height * puzzle.width
    cdef int32_t index
    memset(listed, 0, cells)
    for index in range(puzzle.tiles if puzzle.blank_order != NULL else 0):
        cell = value_at(puzzle.blank_order, index)
        if cell >= cells or not puzzle.blanks[cell] or listed[cell]:
            return refuse(error, "blank_order must name each blank once, and its item {} does not", index)
        listed[cell] = 1
    for index in range(puzzle.circle_count):
        if value_at(puzzle.circles, index) >= cells:
            return refuse(error, "circles[{}] must be a cell from 0 to {}", index, cells - 1)
    return NORIPAN_OK


cdef inline int32_t check_parts(const Puzzle *puzzle, noripan_error *error) noexcept nogil:
    return check_letters(puzzle, error) or check_entries(puzzle, error) or check_cell_lists(puzzle, error)


cdef int32_t check_stored_texts(const Puzzle *puzzle, noripan_error *error) noexcept nogil:
    cdef int32_t kind, index, status
    cdef Texts texts
    cdef Text text
    for kind in range(FIRST_TEXT, LAST_TEXT + 1):
        if not find_texts(puzzle, kind, &texts):
            return refuse(error, "it has too many texts of kind {}", kind)
        if texts.size != (value_at(texts.ends, texts.count - 1) if texts.count else 0) or texts.size > INT32_MAX:
            return refuse(error, "its texts of kind {} have the wrong length", kind)
        for index in range(texts.count):
            text = text_at(&texts, index)
            status = check_text(puzzle, Key(kind, index, text.size), text.at, error)
            if status != NORIPAN_OK:
                return status
    return NORIPAN_OK


cdef public int32_t noripan_crossword_puzzle_open(
    const void *data, int64_t size, noripan_crossword_puzzle_info *info, int32_t info_size, noripan_error *error
) noexcept nogil:
    cdef Puzzle puzzle
    cdef Texts unplaced
    cdef noripan_error cause
    cdef int32_t cell
    cdef int32_t status = open_stored(&puzzle.archive, data, size, error) or find_parts(&puzzle, data, size, error)
    if status != NORIPAN_OK:
        return status
    for cell in range(puzzle.height * puzzle.width):
        if puzzle.blanks[cell] > 1:
            return damaged(&puzzle.archive, error, "a cell's blank is neither 0 nor 1")
    if check_parts(&puzzle, &cause) or check_stored_texts(&puzzle, &cause):
        return damaged(&puzzle.archive, error, cause.message)
    if info == NULL:
        return NORIPAN_OK
    find_texts(&puzzle, NORIPAN_CROSSWORD_TEXT_UNPLACED, &unplaced)
    cdef noripan_crossword_puzzle_info full = noripan_crossword_puzzle_info(
        puzzle.height, puzzle.width, puzzle.tiles, puzzle.entry_count, unplaced.count
    )
    return write_info(error, "info", info, info_size, &full, sizeof(full))


cdef inline noripan_crossword_puzzle_options defaults() noexcept nogil:
    cdef noripan_crossword_puzzle_options options
    memset(&options, 0, sizeof(options))
    options.struct_size, options.entry_count = sizeof(options), NORIPAN_UNSET
    return options


cdef public int32_t noripan_crossword_puzzle_defaults(
    noripan_crossword_puzzle_options *options, int32_t size
) noexcept nogil:
    cdef noripan_crossword_puzzle_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef inline int32_t check_items(
    noripan_error *error, const char *name, const void *items, const char *count_name, int64_t count, int64_t most
) noexcept nogil:
    return check_range(error, count_name, count, 0, most) or (check_given(error, name, items) if count else 0)


cdef int32_t check_given_texts(
    const Puzzle *puzzle, const noripan_crossword_puzzle_options *options, noripan_error *error
) noexcept nogil:
    cdef const Key *keys = <const Key *>options.text_keys
    cdef int64_t at = 0
    cdef int32_t i, status
    for i in range(options.text_count):
        status = (
            check_range(error, "a text's kind", keys[i].kind, FIRST_TEXT, LAST_TEXT)
            or check_range(error, "a text's index", keys[i].index, 0, text_limit(puzzle, keys[i].kind) - 1)
            or check_items(error, "texts", options.texts, "a text's size", keys[i].size, INT32_MAX - at)
            or check_text(puzzle, keys[i], options.texts + at if keys[i].size else NULL, error)
        )
        if status != NORIPAN_OK:
            return status
        if i and (keys[i].kind - keys[i - 1].kind or keys[i].index - keys[i - 1].index) <= 0:
            return refuse(error, "text_keys must rise by kind and then by index, and key {} does not", i)
        at += keys[i].size
    return NORIPAN_OK


cdef void put_texts(Writer *writer, const noripan_crossword_puzzle_options *options) noexcept nogil:
    cdef const Key *key = <const Key *>options.text_keys
    cdef int64_t left = options.text_count, at = 0
    cdef int32_t count, last, index, end
    while left:
        count, end = 1, 0
        while count < left and key[count].kind == key.kind:
            count += 1
        last = key[count - 1].index
        begin_section(writer, text_tag(key.kind))
        put_u32(writer, last + 1)
        for index in range(last + 1):
            if key.index == index:
                end += key.size
                key += 1
            put_u32(writer, end)
        if end:
            put_bytes(writer, options.texts + at, end)
        left, at = left - count, at + end


cdef void put_section(Writer *writer, const char *tag, const void *content, int64_t size) noexcept nogil:
    begin_section(writer, tag)
    put_bytes(writer, content, size)


cdef void put_parts(Writer *writer, const Puzzle *puzzle) noexcept nogil:
    cdef int32_t cell, cells = puzzle.height * puzzle.width
    cdef int64_t entry_bytes = ENTRY_BYTES * puzzle.entry_count
    begin_section(writer, "GRID")
    put_u32(writer, puzzle.height)
    put_u32(writer, puzzle.width)
    put_bytes(writer, puzzle.grid, 4 * cells)
    begin_section(writer, "BLNK")
    for cell in range(cells):
        put_u8(writer, puzzle.blanks[cell] != 0)
    put_section(writer, "TRAY", puzzle.tray, 4 * puzzle.tiles)
    if puzzle.entries != NULL:
        put_section(writer, "ENTR", puzzle.entries, entry_bytes)
    else:
        begin_section(writer, "ENTR")
        if writer.out != NULL and entry_bytes and writer.length + entry_bytes <= writer.capacity:
            list_entries(puzzle.grid, puzzle.height, puzzle.width, writer.out + writer.length)
        writer.length += entry_bytes
    if puzzle.bridges != NULL:
        put_section(writer, "BRDG", puzzle.bridges, puzzle.entry_count)
    if puzzle.blank_order != NULL:
        put_section(writer, "ORDR", puzzle.blank_order, 4 * puzzle.tiles)
    if puzzle.circle_count:
        put_section(writer, "CIRC", puzzle.circles, 4 * <int64_t>puzzle.circle_count)


cdef public int64_t noripan_crossword_puzzle_save(
    const noripan_crossword_puzzle_options *given, const uint32_t *grid, const uint8_t *blanks, int32_t height,
    int32_t width, const uint32_t *tray, int32_t tiles, void *data, int64_t data_size, noripan_error *error,
) noexcept nogil:
    cdef noripan_crossword_puzzle_options options = defaults()
    cdef int32_t status = (
        read_options(error, given, &options, sizeof(options)) or check_letter_grid(error, "grid", grid, height, width)
        or check_given(error, "blanks", blanks) or check_items(error, "tray", tray, "tiles", tiles, INT32_MAX)
        or check_items(error, "circles", options.circles, "circle_count", options.circle_count, INT32_MAX // 4)
        or check_items(error, "text_keys", options.text_keys, "text_count", options.text_count, INT32_MAX // 4)
    )
    if status != NORIPAN_OK:
        return status
    if options.entry_count == NORIPAN_UNSET:
        options.entries, options.entry_count = NULL, list_entries(grid, height, width, NULL)
    else:
        status = check_items(error, "entries", options.entries, "entry_count", options.entry_count, height * width)
    cdef Puzzle puzzle
    puzzle.height, puzzle.width, puzzle.grid, puzzle.blanks = height, width, grid, blanks
    puzzle.tray, puzzle.tiles, puzzle.blank_order = tray, tiles, options.blank_order
    puzzle.entries, puzzle.entry_count, puzzle.bridges = options.entries, options.entry_count, options.bridges
    puzzle.circles, puzzle.circle_count = options.circles, options.circle_count
    status = status or check_parts(&puzzle, error) or check_given_texts(&puzzle, &options, error)
    if status != NORIPAN_OK:
        return status
    cdef Writer writer = begin_archive(data, data_size, "XWPZ", PUZZLE_VERSION)
    put_parts(&writer, &puzzle)
    put_texts(&writer, &options)
    return end_archive(&writer, error)
