/* ---- Crossword word lists. A letter is one Unicode code point, and fills one cell. ----
 *
 * A list is one flat, indexed, little-endian buffer with no pointers, aligned to 4 bytes. Python's `WordList.save`
 * writes one. Give a buffer that came from a file to noripan_crossword_list_check once: the other functions check
 * only its header and its size. They only read it, so threads may share it. */

enum {
  NORIPAN_CROSSWORD_WORDS_VERSION = 1,
  NORIPAN_CROSSWORD_MAX_WORDS = 2000000,
  NORIPAN_CROSSWORD_MAX_LETTERS = 65000
};

/* Builds a list from distinct words of 2 to 64 letters, given one after another in `letters`. A higher score marks a
 * commoner word. Returns the bytes of `words` that the list takes. Building takes more: `words_size` must be at least
 * what the call returns when `words` is null. */
NORIPAN_API int64_t noripan_crossword_list_build(noripan_context *context, const uint32_t *letters,
                                                 const uint8_t *lengths, const uint8_t *scores, int32_t count,
                                                 void *words, int64_t words_size, noripan_error *error);

/* Gives a list a floor: stages and bridges draw by default only on its words of at least that score. The built-in lists
 * have one, below which are the words that are not fit for a family game. */
NORIPAN_API int32_t noripan_crossword_list_set_floor(void *words, int64_t words_size, int32_t score,
                                                     noripan_error *error);

/* Checks every byte of a list, and returns the number of words. */
NORIPAN_API int32_t noripan_crossword_list_check(noripan_context *context, const void *words, int64_t words_size,
                                                 noripan_error *error);

/* Returns how many words have this length. */
NORIPAN_API int32_t noripan_crossword_list_count(const void *words, int64_t words_size, int32_t length,
                                                 noripan_error *error);

/* Writes `count` of the words of one length, from rank `first` on. Rank 0 is the commonest. */
NORIPAN_API int32_t noripan_crossword_list_get(const void *words, int64_t words_size, int32_t length, int32_t first,
                                               int32_t count, uint32_t *letters, noripan_error *error);

/* Writes the score of every word, by length and then by rank. Returns the list's floor, which is 0 if it has none. */
NORIPAN_API int32_t noripan_crossword_list_scores(const void *words, int64_t words_size, uint8_t *scores,
                                                  noripan_error *error);

/* Returns one more than a word's rank among those of its length, or 0 when the list lacks it. `letters` may be null
 * when `length` is 0. */
NORIPAN_API int32_t noripan_crossword_list_find(const void *words, int64_t words_size, const uint32_t *letters,
                                                int32_t length, noripan_error *error);
