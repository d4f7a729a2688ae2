/* A C host: loads a game, plays it for a while from a table's file, and saves it.
 *
 *   host GAME TABLE OUT */
#include <stdio.h>
#include <stdlib.h>

#include "noripan.h"

static noripan_error error;

static int64_t must(int64_t result) {
  if (result >= 0) return result;
  puts(error.message);
  exit(0);
}

static int64_t read_file(const char *path, char *data, size_t room) {
  FILE *file = fopen(path, "rb");
  size_t size = fread(data, 1, room, file);
  fclose(file);
  return (int64_t)size;
}

int main(int count, char **paths) {
  static char data[1 << 10], memory[1 << 16];
  char *table = memory + 1; /* a table needs no alignment */
  if (count != 4) return 2;
  int64_t data_size = read_file(paths[1], data, sizeof data);
  int64_t table_size = read_file(paths[2], table, sizeof memory - 1);
  int64_t size = must(noripan_yut_game_load(data, data_size, NULL, 0, &error));
  void *game = malloc(size);
  must(noripan_yut_game_load(data, data_size, game, size, &error));

  noripan_yut_rules_options rules;
  noripan_yut_table_info solved;
  noripan_yut_rules_defaults(&rules, sizeof rules);
  must(noripan_yut_table_check(NULL, NULL, table, table_size, &rules, &solved, sizeof solved, &error));
  printf("%d %d\n", (int)rules.pieces, (int)solved.sweeps);

  noripan_yut_bot_options bot;
  noripan_yut_bot_defaults(&bot, sizeof bot);
  bot.bot = NORIPAN_YUT_BOT_PERFECT, bot.table = table, bot.table_size = table_size;
  for (int step = 0; step < 8; step++) {
    double chance;
    noripan_yut_move move;
    if (must(noripan_yut_game_advise(NULL, &bot, game, size, &chance, NULL, NULL, &error))) {
      must(noripan_yut_game_hint(NULL, &bot, game, size, &move, &error));
      must(noripan_yut_game_play(game, size, move.steps, move.source, move.target, NULL, &error));
    } else {
      must(noripan_yut_game_throw(game, size, NORIPAN_YUT_OWN_STICKS, NULL, &error));
    }
    printf("%.17g\n", chance);
  }
  FILE *out = fopen(paths[3], "wb");
  fwrite(data, 1, must(noripan_yut_game_save(game, size, data, sizeof data, &error)), out);
  free(game);
  return fclose(out);
}
