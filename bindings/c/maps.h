/* ---- Connected maps. A generator writes items `first` to `first + count - 1`, with 1 for a wall. ---- */

enum {
  NORIPAN_SCATTER_DOTNET = 1, /* shuffle as .NET's System.Random(seed + item) does; `seed` holds a signed int32 */
  NORIPAN_SCATTER_EXACT = 2   /* `fraction` counts walls, not attempts */
};

/* Scatters walls in random order, skipping the center and any cell that would cut the floor. */
NORIPAN_API int32_t noripan_maps_scatter(noripan_context *context, int32_t height, int32_t width, double fraction,
                                         int32_t flags, uint64_t seed, uint64_t first, int64_t count,
                                         uint8_t *walls);
