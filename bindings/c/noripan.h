/* Noripan: tile-game kernels.
 *
 * A program written against this header keeps working in every later release, recompiled or not.
 *
 * Grids.    A grid is `height` rows of `width` cells, row 0 first, with no padding; a batch is `count` grids in a row.
 * Results.  A negative result is a status, and `error` then holds a sentence that names the cause. Any other result is
 *           NORIPAN_OK or the number that the function's comment names.
 * Options.  Fill a struct by its defaults function, giving `sizeof` the struct, and then change what you need. Later
 *           releases only append fields, and a caller that lacks one gets its default.
 * State.    A `void *` is opaque memory, aligned to 8 bytes, and its length follows it. It holds no pointers, so a copy
 *           is a clone; but only what a save function writes may be stored or sent. A call that fills one returns the
 *           bytes that it takes, and given null only checks its other arguments and returns that number.
 * Memory.   The caller owns every buffer. A pointer may be null only where its comment says so; `context` and `error`
 *           always may, and so may `options` when every field has a usable default.
 * Threads.  The library keeps no state between calls. Calls that share no writable buffer may run at once.
 *
 * All functions use the platform's C calling convention.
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
#include "packs.h"

/* ==== The functions and structs of the first release. They stay, as adapters to the ones above, but take no new
 * options and give no sentences: every refusal is NORIPAN_BAD_ARGUMENT. ==== */

#include "adapters/grid.h"
#include "adapters/flood.h"
#include "adapters/maps.h"
#include "adapters/match3.h"
#include "adapters/crossword.h"
#include "adapters/yut.h"

#ifdef __cplusplus
}
#endif

#endif
