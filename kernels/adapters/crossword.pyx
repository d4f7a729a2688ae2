# The crossword functions of the first release.

from libc.stdint cimport INT64_MAX, int8_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from adapters.statuses cimport as_released
from crossword.difficulty cimport follow_list, follow_stage
from crossword.grids cimport is_alone
from crossword.lexicon cimport LONGEST, Lexicon, building_size, is_letter, is_puzzle_size, open_lexicon
from crossword.lines cimport most_slots
from crossword.play cimport (
    NONE, Counts, Table, are_sound, cell_to_hint, complete_words, count_blanks, fix, is_cell, is_loose, is_movable,
    is_right, lift, place, set_up, spare_tile, tile_on, tray_fits,
)
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_BUDGET_SPENT, NORIPAN_CROSSWORD_MAX_CELLS, NORIPAN_CROSSWORD_MAX_WORDS,
    NORIPAN_CROSSWORD_THEME, NORIPAN_NO_SOLUTION, NORIPAN_OK, noripan_context, noripan_crossword_arrange_defaults,
    noripan_crossword_arrange_options, noripan_crossword_arrange_words, noripan_crossword_entry,
    noripan_crossword_fill_defaults, noripan_crossword_fill_options, noripan_crossword_fill_pattern,
    noripan_crossword_find_empty_runs, noripan_crossword_find_entries, noripan_crossword_game,
    noripan_crossword_layout_defaults, noripan_crossword_layout_options, noripan_crossword_list_build,
    noripan_crossword_list_check, noripan_crossword_list_count, noripan_crossword_list_find, noripan_crossword_list_get,
    noripan_crossword_make_layouts, noripan_crossword_make_stages, noripan_crossword_options,
    noripan_crossword_stage_defaults, noripan_crossword_stage_options,
)


cdef public int32_t noripan_crossword_empty_runs(
    noripan_context *context, const int8_t *marks, int64_t count, int32_t height, int32_t width, int64_t slots,
    const int8_t *rows, const int8_t *cols, const int8_t *lengths, const int8_t *across, int32_t max_length,
    int8_t *room,
) noexcept nogil:
    return as_released(
        noripan_crossword_find_empty_runs(
            context, marks, count, height, width, slots, rows, cols, lengths, across, max_length, room, NULL
        )
    )


cdef public int32_t noripan_crossword_max_slots(int32_t size) noexcept nogil:
    return most_slots(size) if 2 <= size <= LONGEST else <int32_t>NORIPAN_BAD_ARGUMENT


cdef public int32_t noripan_crossword_layout(
    noripan_context *context, int32_t size, int32_t min_length, int32_t max_length, uint64_t seed, uint64_t first,
    int64_t count, int8_t *marks, int8_t *slots, int32_t *slot_counts,
) noexcept nogil:
    if marks == NULL or slots == NULL or slot_counts == NULL:
        return NORIPAN_BAD_ARGUMENT
    cdef noripan_crossword_layout_options options
    noripan_crossword_layout_defaults(&options, sizeof(options))
    options.size, options.min_length, options.max_length = size, min_length, min(max_length, size)
    return as_released(
        noripan_crossword_make_layouts(context, &options, seed, first, count, marks, slots, slot_counts, NULL)
    )


cdef public int64_t noripan_crossword_words_capacity(int32_t count, int64_t total_length) noexcept nogil:
    if not 0 < count <= NORIPAN_CROSSWORD_MAX_WORDS or not 2 * count <= total_length <= LONGEST * count:
        return NORIPAN_BAD_ARGUMENT
    return building_size(count, total_length)


cdef public int64_t noripan_crossword_words_build(
    noripan_context *context, const uint32_t *letters, const uint8_t *lengths, const uint8_t *scores, int32_t count,
    void *words, int64_t capacity,
) noexcept nogil:
    if words == NULL:
        return NORIPAN_BAD_ARGUMENT
    return as_released(noripan_crossword_list_build(context, letters, lengths, scores, count, words, capacity, NULL))


cdef public int32_t noripan_crossword_words_check(
    noripan_context *context, const void *words, int64_t words_size
) noexcept nogil:
    return as_released(noripan_crossword_list_check(context, words, words_size, NULL))


cdef public int32_t noripan_crossword_words_count(const void *words, int64_t words_size, int32_t length) noexcept nogil:
    return as_released(noripan_crossword_list_count(words, words_size, length, NULL))


cdef public int32_t noripan_crossword_words_get(
    const void *words, int64_t words_size, int32_t length, int32_t first, int32_t count, uint32_t *letters
) noexcept nogil:
    return as_released(noripan_crossword_list_get(words, words_size, length, first, count, letters, NULL))


cdef public int32_t noripan_crossword_words_find(
    const void *words, int64_t words_size, const uint32_t *letters, int32_t length
) noexcept nogil:
    if letters == NULL:
        return NORIPAN_BAD_ARGUMENT
    cdef int32_t found = as_released(noripan_crossword_list_find(words, words_size, letters, length, NULL))
    return found - 1 if found > 0 else found or <int32_t>NORIPAN_NO_SOLUTION


cdef public int32_t noripan_crossword_entries(
    const uint32_t *grid, int32_t height, int32_t width, noripan_crossword_entry *entries
) noexcept nogil:
    return as_released(noripan_crossword_find_entries(grid, height, width, entries, NULL))


cdef public int32_t noripan_crossword_default_options(
    const void *words, int64_t words_size, int64_t stage, noripan_crossword_options *released
) noexcept nogil:
    cdef Lexicon lexicon
    if not open_lexicon(&lexicon, words, words_size) or stage < 0 or released == NULL:
        return NORIPAN_BAD_ARGUMENT
    cdef noripan_crossword_stage_options options
    noripan_crossword_stage_defaults(&options, sizeof(options))
    options.stage = stage
    follow_stage(&options)
    follow_list(&options, &lexicon)
    released[0] = noripan_crossword_options(
        options.size, options.min_length, options.max_length, options.vocabulary, options.hidden
    )
    return NORIPAN_OK


cdef public int32_t noripan_crossword_generate(
    noripan_context *context, const void *words, int64_t words_size, const noripan_crossword_options *given,
    uint64_t seed, uint64_t first, int64_t count, uint32_t *grids, uint8_t *blanks, uint32_t *trays,
) noexcept nogil:
    if given == NULL or grids == NULL or blanks == NULL or trays == NULL:
        return NORIPAN_BAD_ARGUMENT
    if min(given.size, given.min_length, given.max_length, given.vocabulary, given.hidden) < 0:  # none may be unset
        return NORIPAN_BAD_ARGUMENT
    cdef noripan_crossword_stage_options options
    noripan_crossword_stage_defaults(&options, sizeof(options))
    options.size, options.vocabulary, options.hidden = given.size, given.vocabulary, given.hidden
    options.min_length, options.max_length = given.min_length, min(given.max_length, given.size)
    return as_released(
        noripan_crossword_make_stages(
            context, &options, words, words_size, seed, first, count, grids, blanks, trays, NULL
        )
    )


cdef public int32_t noripan_crossword_fill(
    noripan_context *context, const void *words, int64_t words_size, int32_t height, int32_t width, int32_t flags,
    uint64_t seed, uint32_t *grid,
) noexcept nogil:
    """It passed over a letter that is part of no entry, and took a pattern with nothing else."""
    if grid == NULL or not is_puzzle_size(height, width) or flags & ~NORIPAN_CROSSWORD_THEME:
        return NORIPAN_BAD_ARGUMENT
    cdef uint32_t[NORIPAN_CROSSWORD_MAX_CELLS] pattern
    cdef uint32_t anything = 0
    cdef int32_t cell
    for cell in range(height * width):
        pattern[cell] = 0 if is_letter(grid[cell]) and is_alone(grid, height, width, cell) else grid[cell]
        anything |= pattern[cell]
    if not anything:
        return min(0, noripan_crossword_words_count(words, words_size, 0))
    cdef noripan_crossword_fill_options options
    noripan_crossword_fill_defaults(&options, sizeof(options))
    options.theme, options.work_budget = flags, INT64_MAX
    cdef int32_t status = noripan_crossword_fill_pattern(
        context, &options, words, words_size, seed, pattern, height, width, NULL
    )
    for cell in range(height * width if status == NORIPAN_OK else 0):
        grid[cell] = pattern[cell] or grid[cell]
    return as_released(status)


cdef public int32_t noripan_crossword_arrange(
    noripan_context *context, const uint32_t *letters, const uint8_t *lengths, int32_t count, const void *bridges,
    int64_t bridges_size, int32_t height, int32_t width, int64_t effort, uint64_t seed, uint32_t *grid, uint8_t *placed,
) noexcept nogil:
    cdef noripan_crossword_arrange_options options
    noripan_crossword_arrange_defaults(&options, sizeof(options))
    options.height, options.width, options.effort = height, width, max(effort, 0)
    return as_released(
        noripan_crossword_arrange_words(
            context, &options, letters, lengths, count, bridges, bridges_size, seed, grid, placed, NULL
        )
    )


# Its game is a struct that callers read, with room for the largest puzzle.

cdef inline bint open_table(Table *table, const noripan_crossword_game *given) noexcept nogil:
    cdef noripan_crossword_game *game = <noripan_crossword_game *>given
    if game == NULL:
        return False
    table[0] = Table(
        <Counts *>game, &game.answers[0], &game.shown[0], &game.tray[0], &game.cell_of[0], &game.movable[0]
    )
    return are_sound(table.counts)


cdef public int32_t noripan_crossword_start(
    noripan_crossword_game *game, const uint32_t *grid, const uint8_t *blanks, const uint32_t *tray, int32_t height,
    int32_t width, int32_t hints,
) noexcept nogil:
    if game == NULL or grid == NULL or blanks == NULL or tray == NULL or not is_puzzle_size(height, width) or hints < 0:
        return NORIPAN_BAD_ARGUMENT
    cdef Table table
    cdef int32_t tiles = count_blanks(blanks, height * width)
    memset(game, 0, sizeof(noripan_crossword_game))
    if not tray_fits(grid, blanks, height * width, tray, tiles):
        return NORIPAN_BAD_ARGUMENT
    (<Counts *>game)[0] = Counts(height, width, tiles, tiles, hints)
    open_table(&table, game)
    set_up(&table, grid, blanks, tray)
    return NORIPAN_OK


cdef public int32_t noripan_crossword_complete(const noripan_crossword_game *game, int32_t cell) noexcept nogil:
    cdef Table table
    if not open_table(&table, game) or not is_cell(&table, cell):
        return NORIPAN_BAD_ARGUMENT
    return complete_words(&table, cell // game.width, cell % game.width)


cdef public int32_t noripan_crossword_place(noripan_crossword_game *game, int32_t tile, int32_t cell) noexcept nogil:
    cdef Table table
    if not open_table(&table, game) or not is_movable(&table, cell) or not is_loose(&table, tile):
        return NORIPAN_BAD_ARGUMENT
    place(&table, tile, cell)
    return complete_words(&table, cell // game.width, cell % game.width)


cdef public int32_t noripan_crossword_remove(noripan_crossword_game *game, int32_t cell) noexcept nogil:
    cdef Table table
    if not open_table(&table, game) or not is_movable(&table, cell):
        return NORIPAN_BAD_ARGUMENT
    cdef int32_t tile = tile_on(&table, cell)
    if tile == NONE:
        return NORIPAN_NO_SOLUTION
    lift(&table, tile)
    return tile


cdef public int32_t noripan_crossword_hint(noripan_crossword_game *game, int32_t cell) noexcept nogil:
    cdef Table table
    if not open_table(&table, game) or cell != -1 and not is_cell(&table, cell):
        return NORIPAN_BAD_ARGUMENT
    if cell == -1:
        cell = cell_to_hint(&table)
    if is_right(&table, cell):
        return NORIPAN_NO_SOLUTION
    if game.hints_left <= 0:
        return NORIPAN_BUDGET_SPENT
    cdef int32_t tile = spare_tile(&table, game.answers[cell])
    if tile == NONE:
        return NORIPAN_BAD_ARGUMENT
    fix(&table, tile, cell)
    return cell
