/* Hints on the shape of a hot loop. None changes a result. Use one only where a benchmark gains. */
#ifndef NORIPAN_INLINING_H
#define NORIPAN_INLINING_H

/* One step left as a call keeps a loop's state in memory. These stand for `void`, since the result type is the one
 * place where Cython lets a function have an attribute. */
#define inlined_void __attribute__((always_inline)) void /* it goes into its callers */
#define flat_void __attribute__((flatten)) void          /* what it calls goes into it */

/* The count of a loop that WebAssembly should not unroll: V8 makes all of a straight run's loads first, and spills. */
static inline int kept_rolled(int count) {
#ifdef __wasm__
  __asm__("" : "+r"(count));
#endif
  return count;
}

#endif
