/* Options from older and newer headers, and the sentences of refusals. Prints a line for each case. */
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#include "noripan.h"

static uint8_t walls[2][40 * 40];
static noripan_error error;

static void report(const char *what, int64_t result) { printf("%s: %d %s\n", what, (int)result, error.message); }

static int32_t caves(const noripan_maps_caves_options *options, int which) {
  return noripan_maps_make_caves(NULL, options, 1, 0, 1, walls[which], &error);
}

int main(void) {
  noripan_maps_caves_options options;
  noripan_maps_caves_defaults(&options, sizeof options);
  report("no size", caves(&options, 0));
  options.width = options.height = 40;
  report("defaults", caves(&options, 0));

  /* A header that ended before `steps`: what lies past its struct is neither written nor read. */
  int32_t older = offsetof(noripan_maps_caves_options, steps);
  memset(&options, 0x7f, sizeof options);
  noripan_maps_caves_defaults(&options, older);
  options.width = options.height = 40;
  report("older", caves(&options, 1));
  printf("same map: %d, untouched: %d\n", !memcmp(walls[0], walls[1], sizeof walls[0]),
         options.steps == 0x7f7f7f7f7f7f7f7f);

  struct {
    noripan_maps_caves_options known;
    int64_t appended;
  } newer;
  printf("newer defaults: %d\n", noripan_maps_caves_defaults(&newer.known, sizeof newer));
  report("newer", caves(&newer.known, 0));

  noripan_maps_caves_defaults(&options, sizeof options);
  options.width = options.height = 40;
  report("no buffer", noripan_maps_make_caves(NULL, &options, 1, 0, 1, NULL, &error));
  options.fraction = 1.5;
  report("fraction", caves(&options, 0));
  options.width = 1234567;
  report("width", caves(&options, 0));

  noripan_context canceled = {1, 0, 0, NULL, NULL, NULL};
  noripan_maps_maze_options maze;
  noripan_maps_maze_defaults(&maze, sizeof maze);
  maze.width = maze.height = 40;
  report("canceled", noripan_maps_make_maze(&canceled, &maze, 1, 0, 1, walls[0], &error));

  int64_t small[4] = {0};
  memset(walls[0], 0, sizeof walls[0]);
  report("no editor", noripan_maps_edit_place(small, sizeof small, 0, 0, &error));
  printf("short editor: %d\n", (int)noripan_maps_edit_start(NULL, walls[0], 40, 40, small, sizeof small, NULL));
  return 0;
}
