/* Loads a game from standard input, undoes a move, wastes a thousand, follows a hint, and saves to standard output. */
#include <stdio.h>
#include <stdlib.h>

#include "noripan.h"

static noripan_error error;
static void *game;
static int64_t size;

static int64_t checked(int64_t result) {
  if (result >= 0) return result;
  fprintf(stderr, "%s\n", error.message);
  exit(1);
}

static void play(int32_t color) {
  int32_t result;
  while ((result = noripan_flood_game_play(NULL, game, size, color, &error)) == NORIPAN_NO_ROOM)
    game = realloc(game, size += 100);
  checked(result);
}

int main(void) {
  static char data[4096];
  int64_t length = fread(data, 1, sizeof data, stdin);
  size = checked(noripan_flood_game_load(NULL, data, length, NULL, 0, &error));
  game = malloc(size);
  checked(noripan_flood_game_load(NULL, data, length, game, size, &error));
  checked(noripan_flood_game_undo(NULL, game, size, &error));
  for (int move = 0; move < 1000; move++) play(100 + move % 2);
  play(checked(noripan_flood_game_hint(NULL, NULL, game, size, &error)));
  fwrite(data, 1, checked(noripan_flood_game_save(NULL, game, size, data, sizeof data, &error)), stdout);
  free(game);
  return 0;
}
