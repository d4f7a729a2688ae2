/* Noripan: tile-game kernels.
 *
 * A grid is `height` rows of `width` cells, row 0 first, with no padding; a batch is `count` grids in a row.
 * The caller owns every buffer. A function returns a negative status on failure, and otherwise NORIPAN_OK or the
 * count that its comment names. Calls that share no writable buffer may run on any threads at once.
 * A pointer may be null only where its comment says so, and a `context` always may. The library keeps no state
 * between calls, and all functions use the platform's C calling convention.
 */
#ifndef NORIPAN_H
#define NORIPAN_H

#include <stdint.h>

#ifndef NORIPAN_API
#define NORIPAN_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#include "base.h"
#include "grid.h"
#include "flood.h"
#include "maps.h"
#include "match3.h"
#include "crossword.h"
#include "yut.h"

#ifdef __cplusplus
}
#endif

#endif
