/* Reads a saved game from standard input, takes back a move, plays the hint, and writes the game out again. */
#include <stdio.h>
#include <stdlib.h>

#include "noripan.h"

static noripan_error error;

static int64_t checked(int64_t result) {
  if (result >= 0) return result;
  fprintf(stderr, "%s\n", error.message);
  exit(1);
}

int main(void) {
  static uint8_t data[1 << 16];
  uint8_t move[4];
  int64_t size = (int64_t)fread(data, 1, sizeof data, stdin);
  int64_t level_size = checked(noripan_match3_level_load(data, size, NULL, 0, &error));
  void *level = malloc(level_size);
  checked(noripan_match3_level_load(data, size, level, level_size, &error));
  int64_t game_size = checked(noripan_match3_game_load(NULL, level, level_size, data, size, NULL, 0, &error));
  void *game = malloc(game_size);
  checked(noripan_match3_game_load(NULL, level, level_size, data, size, game, game_size, &error));
  checked(noripan_match3_game_undo(NULL, level, level_size, game, game_size, NULL, &error));
  checked(noripan_match3_game_hint(NULL, NULL, level, level_size, game, game_size, move, &error));
  checked(noripan_match3_game_swap(level, level_size, game, game_size, move[0], move[1], move[2], move[3], NULL, 0,
                                   &error));
  size = checked(noripan_match3_game_save(level, level_size, game, game_size, data, sizeof data, &error));
  free(game);
  free(level);
  return fwrite(data, 1, size, stdout) != (size_t)size;
}
