/* One leg of a game that passes from host to host. See saves.py. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "noripan.h"

#define SEED (UINT64_MAX - 2)
#define ALL(buffer) buffer, sizeof buffer

static noripan_error error;
static uint64_t game[1 << 14], level[1 << 14];
static uint8_t file[1 << 20], data[1 << 16];
static int64_t size;
static int starts, steps;

static int64_t ok(int64_t result) {
  if (result < 0) fprintf(stderr, "%s\n", error.message), exit(1);
  return result;
}

/* Leaves in `data` the saved game, or the second level of the pack. */
static void unpack(int32_t kind) {
  if (starts) ok(noripan_pack_open(file, size, kind, &error));
  if (starts) size = ok(noripan_pack_level(file, size, 1, ALL(data), NULL, &error));
  else memcpy(data, file, size);
}

static int64_t flood(void) {
  noripan_flood_game_info info;
  unpack(NORIPAN_PACK_FLOOD);
  ok(noripan_flood_game_load(NULL, data, size, ALL(game), &error));
  if (!starts) ok(noripan_flood_game_undo(NULL, ALL(game), &error));
  while (steps-- && ok(noripan_flood_game_outcome(ALL(game), &error)) == NORIPAN_FLOOD_PLAYING) {
    ok(noripan_flood_game_describe(ALL(game), &info, sizeof info, &error));
    ok(noripan_flood_game_play(NULL, ALL(game), (info.color + 1) % 4, &error));
  }
  return noripan_flood_game_save(NULL, ALL(game), ALL(data), &error);
}

static int64_t match3(void) {
  noripan_match3_hint_options options;
  noripan_match3_game_info info;
  uint8_t m[4];
  unpack(NORIPAN_PACK_MATCH3);
  ok(noripan_match3_level_load(data, size, ALL(level), &error));
  if (starts) ok(noripan_match3_game_start(NULL, ALL(level), SEED, 0, ALL(game), &error));
  else ok(noripan_match3_game_load(NULL, ALL(level), data, size, ALL(game), &error));
  if (!starts) ok(noripan_match3_game_undo(NULL, ALL(level), ALL(game), NULL, &error));
  noripan_match3_hint_defaults(&options, sizeof options);
  options.skill = 0.5;
  while (steps-- && ok(noripan_match3_game_hint(NULL, &options, ALL(level), ALL(game), m, &error))) {
    ok(noripan_match3_game_swap(ALL(level), ALL(game), m[0], m[1], m[2], m[3], NULL, 0, &error));
    ok(noripan_match3_game_describe(ALL(level), ALL(game), &info, sizeof info, &error));
    if (info.outcome == NORIPAN_MATCH3_OUTCOME_PLAYING && info.moves_used % 3 == 0)
      ok(noripan_match3_game_use(ALL(level), ALL(game), NORIPAN_MATCH3_USE_HAMMER, 2, 2, 0, 0, NULL, 0, &error));
  }
  return noripan_match3_game_save(ALL(level), ALL(game), ALL(data), &error);
}

static int64_t crossword(void) {
  noripan_crossword_game_options options;
  noripan_crossword_game_defaults(&options, sizeof options);
  options.hints = 1000, options.history = 1;
  unpack(NORIPAN_PACK_CROSSWORD);
  ok((starts ? noripan_crossword_game_start : noripan_crossword_game_load)(&options, data, size, ALL(game), &error));
  if (!starts) ok(noripan_crossword_game_undo(ALL(game), &error));
  while (steps--) ok(noripan_crossword_game_hint(ALL(game), &error));
  return noripan_crossword_game_save(ALL(game), ALL(data), &error);
}

static int64_t yut(void) {
  noripan_yut_rules_options rules;
  noripan_yut_bot_options bot;
  noripan_yut_game_info info;
  noripan_yut_move move;
  noripan_yut_rules_defaults(&rules, sizeof rules), rules.players = 3;
  noripan_yut_bot_defaults(&bot, sizeof bot), bot.bot = NORIPAN_YUT_BOT_EXPERT, bot.skill = 0.5;
  if (starts) ok(noripan_yut_game_start(&rules, SEED, 0, ALL(game), &error));
  else ok(noripan_yut_game_load(file, size, ALL(game), &error));
  while (ok(noripan_yut_game_describe(ALL(game), &info, sizeof info, &error)), steps-- && info.winner < 0) {
    if (info.must_throw) {
      ok(noripan_yut_game_throw(ALL(game), NORIPAN_YUT_OWN_STICKS, NULL, &error));
    } else {
      ok(noripan_yut_game_hint(NULL, &bot, ALL(game), &move, &error));
      ok(noripan_yut_game_play(ALL(game), move.steps, move.source, move.target, NULL, &error));
    }
  }
  return noripan_yut_game_save(ALL(game), ALL(data), &error);
}

int main(int count, char **arguments) {
  FILE *source = count == 6 ? fopen(arguments[3], "rb") : NULL, *target = source ? fopen(arguments[4], "wb") : NULL;
  if (!target) return 2;
  size = fread(file, 1, sizeof file, source);
  starts = !strcmp(arguments[2], "start"), steps = atoi(arguments[5]);
  char name = arguments[1][0];
  size = ok(name == 'f' ? flood() : name == 'm' ? match3() : name == 'c' ? crossword() : yut());
  return fwrite(data, 1, size, target) != (size_t)size || fclose(target);
}
