# The parts of a puzzle, where they lie: in its stored bytes, or in the arrays of a caller who saves one. Both are
# little-endian, so one view and one check serve both. docs/crossword-bytes.md specifies the sections.
#
# Each kind of text has a section of its own:   count: u32 | the end of each text: u32 | their bytes
# A new kind takes a constant in the header, a tag in `known_tags`, and a line in `text_limit`.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t
from libc.string cimport memcmp, memcpy, memset

from common.archive cimport (
    ARCHIVE_HEAD, CHECKSUM, TAG, Archive, Reader, check_sections, damaged, find_section, need_section, open_archive,
    take_bytes, take_u32,
)
from common.checks cimport check_least
from crossword.grids cimport run_from, value_at
from crossword.lexicon cimport CODE_POINTS, is_puzzle_size
from noripan_api cimport (
    NORIPAN_CROSSWORD_MAX_WORDS, NORIPAN_CROSSWORD_TEXT_ANSWER, NORIPAN_CROSSWORD_TEXT_CLUE,
    NORIPAN_CROSSWORD_TEXT_ENUMERATION, NORIPAN_CROSSWORD_TEXT_LABEL, NORIPAN_CROSSWORD_TEXT_LINK,
    NORIPAN_CROSSWORD_TEXT_METADATA, NORIPAN_CROSSWORD_TEXT_REBUS, NORIPAN_CROSSWORD_TEXT_UNPLACED, NORIPAN_OK,
    noripan_crossword_entry, noripan_error,
)

cdef enum:
    PUZZLE_VERSION = 1
    FIRST_TEXT = NORIPAN_CROSSWORD_TEXT_CLUE  # of the kinds that are stored
    LAST_TEXT = NORIPAN_CROSSWORD_TEXT_METADATA
    MAX_METADATA = 1024  # names and values together
    ENTRY_BYTES = 6

cdef struct Puzzle:
    int32_t height
    int32_t width
    int32_t tiles
    int32_t entry_count
    int32_t circle_count
    const void *grid
    const uint8_t *blanks
    const void *tray
    const void *entries  # null for those that the grid has
    const uint8_t *bridges  # null for none
    const void *blank_order  # null for raster order
    const void *circles
    Archive archive

cdef struct Texts:
    int32_t count
    const void *ends
    const uint8_t *bytes
    int64_t size

cdef struct Text:
    const uint8_t *at
    int64_t size


cdef inline const char *known_tags() noexcept nogil:
    """The tags of the texts come first, in the order of their kinds."""
    return "CLUE REBS UNPL TITL AUTH COPY NOTE INTR ENUM LINK LABL META GRID BLNK TRAY ENTR BRDG ORDR CIRC"


cdef inline const char *text_tag(int32_t kind) noexcept nogil:
    return known_tags() + (TAG + 1) * (kind - FIRST_TEXT)


cdef inline int32_t text_limit(const Puzzle *puzzle, int32_t kind) noexcept nogil:
    """How many texts of a kind a puzzle can have."""
    if kind == NORIPAN_CROSSWORD_TEXT_ANSWER or kind == NORIPAN_CROSSWORD_TEXT_CLUE:
        return puzzle.entry_count
    if kind == NORIPAN_CROSSWORD_TEXT_ENUMERATION or kind == NORIPAN_CROSSWORD_TEXT_LINK:
        return puzzle.entry_count
    if kind == NORIPAN_CROSSWORD_TEXT_REBUS or kind == NORIPAN_CROSSWORD_TEXT_LABEL:
        return puzzle.height * puzzle.width
    if kind == NORIPAN_CROSSWORD_TEXT_METADATA:
        return MAX_METADATA
    return NORIPAN_CROSSWORD_MAX_WORDS if kind == NORIPAN_CROSSWORD_TEXT_UNPLACED else 1


cdef inline bint is_scalar_value(uint32_t code) noexcept nogil:
    return code < CODE_POINTS and not 0xD800 <= code <= 0xDFFF


cdef inline noripan_crossword_entry entry_at(const Puzzle *puzzle, int32_t index) noexcept nogil:
    cdef noripan_crossword_entry entry
    memcpy(&entry, <const uint8_t *>puzzle.entries + ENTRY_BYTES * index, ENTRY_BYTES)
    return entry


cdef inline bint is_entry(const Puzzle *puzzle, noripan_crossword_entry entry) noexcept nogil:
    cdef int32_t cell = entry.row * puzzle.width + entry.col
    if not (0 <= entry.row < puzzle.height and 0 <= entry.col < puzzle.width and 0 <= entry.across <= 1):
        return False
    if entry.across:
        return 1 < entry.length == run_from(puzzle.grid, cell, 1, entry.col, puzzle.width)
    return 1 < entry.length == run_from(puzzle.grid, cell, puzzle.width, entry.row, puzzle.height)


cdef inline int32_t open_stored(Archive *archive, const void *data, int64_t size, noripan_error *error) noexcept nogil:
    return open_archive(archive, data, size, "XWPZ", PUZZLE_VERSION, known_tags(), "a stored crossword puzzle", error)


cdef inline bint find_optional(const Archive *archive, const char *tag, int64_t size, const void **at) noexcept nogil:
    """Return whether the section is missing, or else has this size."""
    cdef Reader reader
    at[0] = reader.at if find_section(archive, tag, &reader) else NULL
    return at[0] == NULL or reader.left == size


cdef inline int32_t find_parts(Puzzle *puzzle, const void *data, int64_t size, noripan_error *error) noexcept nogil:
    """Check only that each part but the texts lies inside the bytes. That takes no longer for a large puzzle."""
    cdef Archive *archive = &puzzle.archive
    cdef Reader grid, blanks, tray, entries, circles
    archive[0] = Archive(<const uint8_t *>data, size - CHECKSUM, PUZZLE_VERSION, "a stored crossword puzzle")
    if data == NULL or size < ARCHIVE_HEAD + CHECKSUM or memcmp(data, <const char *>"NORIXWPZ", 2 * TAG):
        return open_stored(archive, data, size, error)
    cdef int32_t status = (
        check_sections(archive, known_tags(), error) or need_section(archive, "GRID", &grid, error)
        or need_section(archive, "BLNK", &blanks, error) or need_section(archive, "TRAY", &tray, error)
        or need_section(archive, "ENTR", &entries, error)
    )
    if status != NORIPAN_OK:
        return status
    puzzle.height = take_u32(&grid)
    puzzle.width = take_u32(&grid)
    if not is_puzzle_size(puzzle.height, puzzle.width):
        return damaged(archive, error, "a side of its grid is not from 1 to 64")
    find_section(archive, "CIRC", &circles)
    cdef int32_t cells = puzzle.height * puzzle.width
    puzzle.grid, puzzle.blanks, puzzle.tray, puzzle.entries = grid.at, blanks.at, tray.at, entries.at
    puzzle.tiles, puzzle.entry_count = tray.left // 4, entries.left // ENTRY_BYTES
    puzzle.circles, puzzle.circle_count = circles.at, circles.left // 4
    if (
        grid.left != 4 * cells or blanks.left != cells or tray.left % 4 or entries.left % ENTRY_BYTES
        or circles.left % 4 or puzzle.tiles > cells or puzzle.entry_count > cells
        or not find_optional(archive, "BRDG", puzzle.entry_count, <const void **>&puzzle.bridges)
        or not find_optional(archive, "ORDR", 4 * puzzle.tiles, &puzzle.blank_order)
    ):
        return damaged(archive, error, "a section has the wrong length")
    return NORIPAN_OK


cdef inline bint find_texts(const Puzzle *puzzle, int32_t kind, Texts *texts) noexcept nogil:
    """Return whether their table is sound. A kind with no section has no texts."""
    cdef Reader reader
    texts[0] = Texts(0, NULL, NULL, 0)
    if not find_section(&puzzle.archive, text_tag(kind), &reader):
        return True
    cdef uint32_t count = take_u32(&reader)
    cdef const void *ends = take_bytes(&reader, 4 * <int64_t>count)
    if ends == NULL or count > <uint32_t>text_limit(puzzle, kind):
        return False
    texts[0] = Texts(count, ends, reader.at, reader.left)
    return True


cdef inline Text text_at(const Texts *texts, int32_t index) noexcept nogil:
    """It is empty past the last, and has a negative size when the table is wrong."""
    if index >= texts.count:
        return Text(NULL, 0)
    cdef int64_t start = value_at(texts.ends, index - 1) if index else 0, end = value_at(texts.ends, index)
    return Text(texts.bytes + start, end - start) if start <= end <= texts.size else Text(NULL, -1)
