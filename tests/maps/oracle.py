"""Map metrics from their definitions, by SciPy and brute force."""

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse import csgraph


def regions(walls):
    return ndimage.label(~walls)[1]


def region_counts(stack):
    """The regions of each map, from one labeling in which maps never touch."""
    within_a_map = np.zeros((3, 3, 3), bool)
    within_a_map[1] = ndimage.generate_binary_structure(2, 1)
    highest = ndimage.label(~stack, within_a_map)[0].max(axis=(1, 2))
    return np.diff(np.maximum.accumulate(highest), prepend=0)


def blocked(walls, side):
    """Where a square unit's top left corner does not fit, in a map or a stack."""
    size, origin = ([first] * (walls.ndim - 2) + [each] * 2 for first, each in ((1, side), (0, -(side // 2))))
    return ndimage.maximum_filter(walls, size, mode="constant", cval=True, origin=origin)


def with_wall(walls, cell):
    changed = walls.copy()
    changed[tuple(cell)] = True
    return changed


def chokepoints(walls):
    before = regions(walls)
    return sum(regions(with_wall(walls, cell)) > before for cell in np.argwhere(~walls))


def dead_ends(walls):
    neighbors = ndimage.convolve((~walls).astype(int), [[0, 1, 0], [1, 0, 1], [0, 1, 0]], mode="constant")
    return int((~walls & (neighbors == 1)).sum())


def loops(walls):
    """By Euler's formula: the floor's independent cycles, less those around a corner of four floor cells."""
    floor = ~walls
    across, down = floor[:, 1:] & floor[:, :-1], floor[1:] & floor[:-1]
    return int(across.sum() + down.sum() - floor.sum() + regions(walls) - (across[1:] & across[:-1]).sum())


def largest_region(walls):
    labels = ndimage.label(~walls)[0]
    return labels == np.bincount(labels.ravel())[1:].argmax() + 1


def all_distances(region):
    """Between the cells of a region, in raster order."""
    cells = np.argwhere(region)
    touching = np.abs(cells[:, None] - cells).sum(axis=2) == 1
    return csgraph.shortest_path(sparse.csr_array(touching), unweighted=True).astype(int)


def noise(seed, count, longest=14):
    rng = np.random.default_rng(seed)
    for _ in range(count):
        yield rng, rng.random(rng.integers(1, longest + 1, 2)) < rng.choice([0, 0.1, 0.3, 0.4, 0.5, 0.7, 0.9, 1])


def random_words(seed, item):
    """The stream of kernels/common/rng.pxd."""

    def mix(word):
        word = (word + 0x9E3779B97F4A7C15) % 2**64
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
        return word ^ word >> 31

    def rotate(word, by):
        return (word << by | word >> 64 - by) % 2**64

    high = item ^ mix(seed)
    low = seed ^ mix(high)
    high ^= mix(low)
    while True:
        yield (rotate((low + high) % 2**64, 17) + low) % 2**64
        both = low ^ high
        low, high = rotate(low, 49) ^ both ^ (both << 21) % 2**64, rotate(both, 28)


def cave_noise(height, width, fraction, seed, item):
    words, walls = random_words(seed, item), np.ones((height, width), bool)
    digits = f"{256 - round(256 * fraction):08b}".rstrip("0")[::-1]
    for left in range(0, width, 64):
        for row in range(1, height - 1):
            floor = 0
            for digit in digits:
                floor = floor | next(words) if digit == "1" else floor & next(words)
            for col in range(max(left, 1), min(left + 64, width - 1)):
                walls[row, col] = not floor >> col - left & 1
    return walls
