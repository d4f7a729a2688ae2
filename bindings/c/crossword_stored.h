/* ---- Stored crossword puzzles. A cell's index is `row * width + col`. ----
 *
 * A puzzle is its stored bytes, which Python's `Puzzle.to_bytes` also writes. They are read where they lie, with no
 * alignment, so threads may share them. Give them to noripan_crossword_puzzle_open once: the other functions that read
 * a puzzle check only as much as keeps them inside it. */

/* The kinds of text, all in UTF-8. A text is named by its kind and an index, and is empty unless it was given. */
enum {
  NORIPAN_CROSSWORD_TEXT_ANSWER = 0, /* by entry; it follows from the grid and the rebus cells, and is never given */
  NORIPAN_CROSSWORD_TEXT_CLUE = 1,   /* by entry */
  NORIPAN_CROSSWORD_TEXT_REBUS = 2,  /* by cell: all the letters of a cell that holds several */
  NORIPAN_CROSSWORD_TEXT_UNPLACED = 3, /* counted from 0: the words that found no place */
  NORIPAN_CROSSWORD_TEXT_TITLE = 4,    /* this and the next four have the index 0 */
  NORIPAN_CROSSWORD_TEXT_AUTHOR = 5,
  NORIPAN_CROSSWORD_TEXT_COPYRIGHT = 6,
  NORIPAN_CROSSWORD_TEXT_NOTES = 7,
  NORIPAN_CROSSWORD_TEXT_INTRO = 8,
  NORIPAN_CROSSWORD_TEXT_ENUMERATION = 9, /* by entry: the lengths of its answer's words, such as "3,4" */
  NORIPAN_CROSSWORD_TEXT_LINK = 10,  /* by entry: the indexes of the entries in which its answer goes on, as in "4 17" */
  NORIPAN_CROSSWORD_TEXT_LABEL = 11, /* by cell: what it shows in place of an entry's number */
  NORIPAN_CROSSWORD_TEXT_METADATA = 12 /* from 0 to 1023: a name and then its value, up to the first empty name */
};

/* The lists of cells. */
enum { NORIPAN_CROSSWORD_CELLS_BLANK = 0, NORIPAN_CROSSWORD_CELLS_CIRCLED = 1 };

/* What a puzzle may hold besides its grid, blanks and tray. A pointer may be null when its count is 0. */
typedef struct noripan_crossword_puzzle_options {
  int64_t struct_size;
  const noripan_crossword_entry *entries; /* Distinct entries of the grid, in any order and with any numbers from 0. */
  int64_t entry_count;        /* How many there are. Unset, they are those of noripan_crossword_find_entries. */
  const uint8_t *bridges;     /* Null, or for each entry 1 when it was added to link the others, and else 0. */
  const int32_t *blank_order; /* Null, or the index of each blank, in the order in which to list them. */
  const int32_t *circles;     /* The index of each circled cell. */
  int64_t circle_count;       /* How many there are. */
  const uint8_t *texts;       /* The bytes of the texts, one after another. */
  const int32_t *text_keys;   /* For each text its kind, its index and its bytes, rising by kind and then by index. */
  int64_t text_count;         /* How many there are. */
} noripan_crossword_puzzle_options;

/* Writes the default options. */
NORIPAN_API int32_t noripan_crossword_puzzle_defaults(noripan_crossword_puzzle_options *options, int32_t size);

/* Fills `data` with a stored puzzle. `blanks` is nonzero for each cell that the player fills. `tray` holds just their
 * letters, in any order, and may be null when `tiles` is 0. */
NORIPAN_API int64_t noripan_crossword_puzzle_save(const noripan_crossword_puzzle_options *options, const uint32_t *grid,
                                                  const uint8_t *blanks, int32_t height, int32_t width,
                                                  const uint32_t *tray, int32_t tiles, void *data, int64_t data_size,
                                                  noripan_error *error);

/* Later releases only append to it. */
typedef struct noripan_crossword_puzzle_info {
  int32_t height;
  int32_t width;
  int32_t tiles; /* one for each blank */
  int32_t entries;
  int32_t unplaced;
} noripan_crossword_puzzle_info;

/* Checks every byte of a puzzle, and describes it unless `info` is null. `info_size` is `sizeof *info`. */
NORIPAN_API int32_t noripan_crossword_puzzle_open(const void *puzzle, int64_t puzzle_size,
                                                  noripan_crossword_puzzle_info *info, int32_t info_size,
                                                  noripan_error *error);

/* Writes each output that is not null. `grid` and `blanks` take a value for each cell, `tray` one for each tile, and
 * `entries` and `bridges` one for each entry. */
NORIPAN_API int32_t noripan_crossword_puzzle_read(const void *puzzle, int64_t puzzle_size, uint32_t *grid,
                                                  uint8_t *blanks, uint32_t *tray, noripan_crossword_entry *entries,
                                                  uint8_t *bridges, noripan_error *error);

/* Writes the indexes of a NORIPAN_CROSSWORD_CELLS_ list, up to `capacity` of them, and returns how many the list has.
 * `cells` may be null when `capacity` is 0. */
NORIPAN_API int32_t noripan_crossword_puzzle_cells(const void *puzzle, int64_t puzzle_size, int32_t kind,
                                                   int32_t *cells, int32_t capacity, noripan_error *error);

/* Fills `text`, which needs no alignment, with a text of a NORIPAN_CROSSWORD_TEXT_ kind and then a zero byte. */
NORIPAN_API int64_t noripan_crossword_puzzle_text(const void *puzzle, int64_t puzzle_size, int32_t kind, int32_t index,
                                                  void *text, int64_t text_size, noripan_error *error);
