/* A program that only makes a cave, and prints it. */
#include <stdio.h>

#include "noripan.h"

int main(void) {
  uint8_t walls[32][32];
  noripan_maps_caves_options options;
  noripan_maps_caves_defaults(&options, sizeof options);
  options.width = options.height = 32;
  if (noripan_maps_make_caves(NULL, &options, 1, 0, 1, walls[0], NULL) < 0) return 1;
  for (int row = 0; row < 32; row++) {
    for (int col = 0; col < 32; col++) putchar(walls[row][col] ? '#' : '.');
    putchar('\n');
  }
  return 0;
}
