/* ---- crossword ---- */
