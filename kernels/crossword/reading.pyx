# Reading a stored puzzle where it lies. puzzle.pxd draws its parts.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t
from libc.string cimport memcpy, memset

from common.archive cimport Writer, damaged, put_bytes, put_u8, writer_into
from common.checks cimport check_given, check_least, check_range, check_room, refuse
from crossword.grids cimport value_at
from crossword.puzzle cimport (
    ENTRY_BYTES, LAST_TEXT, Puzzle, Text, Texts, entry_at, find_parts, find_texts, is_entry, text_at, text_limit,
)
from noripan_api cimport (
    NORIPAN_CROSSWORD_CELLS_BLANK, NORIPAN_CROSSWORD_CELLS_CIRCLED, NORIPAN_CROSSWORD_TEXT_ANSWER,
    NORIPAN_CROSSWORD_TEXT_REBUS, NORIPAN_CROSSWORD_TEXT_UNPLACED, NORIPAN_OK, noripan_crossword_entry, noripan_error,
)


cdef inline void copy_out(void *target, const void *source, int64_t size) noexcept nogil:
    """A part that the puzzle lacks is all zeros."""
    if target != NULL and source != NULL:
        memcpy(target, source, size)
    elif target != NULL:
        memset(target, 0, size)


cdef public int32_t noripan_crossword_puzzle_read(
    const void *data, int64_t size, uint32_t *grid, uint8_t *blanks, uint32_t *tray, noripan_crossword_entry *entries,
    uint8_t *bridges, noripan_error *error,
) noexcept nogil:
    cdef Puzzle puzzle
    cdef int32_t status = find_parts(&puzzle, data, size, error)
    if status == NORIPAN_OK:
        copy_out(grid, puzzle.grid, 4 * puzzle.height * puzzle.width)
        copy_out(blanks, puzzle.blanks, puzzle.height * puzzle.width)
        copy_out(tray, puzzle.tray, 4 * puzzle.tiles)
        copy_out(entries, puzzle.entries, ENTRY_BYTES * puzzle.entry_count)
        copy_out(bridges, puzzle.bridges, puzzle.entry_count)
    return status


cdef public int32_t noripan_crossword_puzzle_cells(
    const void *data, int64_t size, int32_t kind, int32_t *cells, int32_t capacity, noripan_error *error
) noexcept nogil:
    cdef Puzzle puzzle
    cdef int32_t cell, count = 0, status = (
        find_parts(&puzzle, data, size, error)
        or check_range(error, "kind", kind, NORIPAN_CROSSWORD_CELLS_BLANK, NORIPAN_CROSSWORD_CELLS_CIRCLED)
        or check_least(error, "capacity", capacity, 0) or (check_given(error, "cells", cells) if capacity else 0)
    )
    if status != NORIPAN_OK:
        return status
    if kind == NORIPAN_CROSSWORD_CELLS_CIRCLED:
        copy_out(cells, puzzle.circles, 4 * <int64_t>min(capacity, puzzle.circle_count))
        return puzzle.circle_count
    if puzzle.blank_order != NULL:
        copy_out(cells, puzzle.blank_order, 4 * min(capacity, puzzle.tiles))
        return puzzle.tiles
    for cell in range(puzzle.height * puzzle.width):
        if puzzle.blanks[cell]:
            if count < capacity:
                cells[count] = cell
            count += 1
    return count


cdef void put_letter(Writer *writer, uint32_t code) noexcept nogil:
    """As UTF-8."""
    cdef int tail = <int>(code >= 0x80) + (code >= 0x800) + (code >= 0x10000)
    put_u8(writer, (0xFF80 >> tail if tail else 0) | code >> 6 * tail)
    while tail:
        tail -= 1
        put_u8(writer, 0x80 | code >> 6 * tail & 0x3F)


cdef bint put_answer(Writer *writer, const Puzzle *puzzle, const Texts *rebus, int32_t index) noexcept nogil:
    cdef noripan_crossword_entry entry = entry_at(puzzle, index)
    cdef int32_t position, cell
    cdef Text letters
    if not is_entry(puzzle, entry):
        return False
    for position in range(entry.length):
        cell = entry.row * puzzle.width + entry.col + position * (1 if entry.across else puzzle.width)
        letters = text_at(rebus, cell)
        if letters.size > 0:
            put_bytes(writer, letters.at, letters.size)
        else:
            put_letter(writer, value_at(puzzle.grid, cell))
    return True


cdef public int64_t noripan_crossword_puzzle_text(
    const void *data, int64_t size, int32_t kind, int32_t index, void *out, int64_t capacity, noripan_error *error
) noexcept nogil:
    cdef Puzzle puzzle
    cdef Texts texts
    cdef Text text
    cdef Writer writer = writer_into(out, capacity)
    cdef bint is_answer = kind == NORIPAN_CROSSWORD_TEXT_ANSWER
    cdef int32_t status = find_parts(&puzzle, data, size, error) or check_range(error, "kind", kind, 0, LAST_TEXT)
    if status != NORIPAN_OK:
        return status
    if not find_texts(&puzzle, NORIPAN_CROSSWORD_TEXT_REBUS if is_answer else kind, &texts):
        return damaged(&puzzle.archive, error, "it has too many texts")
    cdef int32_t count = texts.count if kind == NORIPAN_CROSSWORD_TEXT_UNPLACED else text_limit(&puzzle, kind)
    if not 0 <= index < count:
        return refuse(error, "index must be at least 0 and under {} for a text of this kind, not {}", count, index)
    if is_answer:
        if not put_answer(&writer, &puzzle, &texts, index):
            return damaged(&puzzle.archive, error, "an entry is no run of its grid")
    else:
        text = text_at(&texts, index)
        if text.size < 0:
            return damaged(&puzzle.archive, error, "a text has the wrong length")
        put_bytes(&writer, text.at, text.size)
    put_u8(&writer, 0)
    return <int64_t>(check_room(error, "text", capacity, writer.length) if out != NULL else 0) or writer.length
