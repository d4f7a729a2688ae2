/* Hints for the map kernels. None changes a result. */
#ifndef NORIPAN_MAPS_TUNING_H
#define NORIPAN_MAPS_TUNING_H

#include <stdint.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

/* Random access to a large block is mostly page faults and address translation, unless its pages are large. */
static inline void prefer_large_pages(void *memory, uint64_t size) {
#ifdef MADV_HUGEPAGE
  const uintptr_t page = 2 << 20, start = ((uintptr_t)memory + page - 1) & -page;
  const uintptr_t end = ((uintptr_t)memory + size) & -page;
  if (start < end) madvise((void *)start, end - start, MADV_HUGEPAGE);
#else
  (void)memory, (void)size;
#endif
}

#endif
