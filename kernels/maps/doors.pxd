# Doors that cut the start off from the goal. A gate is a straight run of floor from wall to wall, and so joins two
# islands of wall, or one to itself. A ring of gates and islands parts the start from the goal just when it crosses the
# direct way between them an odd number of times. So a door is a cheap odd cycle in the small graph of islands.
#
#   1 1 1 1 1 1 1 1 1
#   1 S > > D > > G 1      The upper gate joins the islands 1 and 2, and crosses the way once.
#   1 . . 2 2 2 . . 1      The lower one leads back to 1, and so closes the loop.
#   1 . . . D . . . 1
#   1 1 1 1 1 1 1 1 1

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t

from maps.site cimport (
    BESIDE, BLOCKED, COVERED, TAKEN, WAY_LEFT, WAY_UP, Site, going, mark_square, pausing, write_cell,
)
from noripan_api cimport NORIPAN_MAPS_MAX_DOOR, NORIPAN_OK

cdef enum:
    BORDER = 1  # its island is the first in raster order
    NONE = -1
    # What a gate costs. One more gate is as bad as two more cells, and being a whole zone out of place as five.
    CELL_COST = 8
    GATE_COST = 16
    MID_PASSAGE_COST = 6  # a door looks best where a passage opens out
    ZONE_COST = 40

cdef struct Gate:
    int32_t cell  # its top or left end
    int32_t islands[2]
    int32_t progress  # how far along the way it is, from 0 to `direct`; NONE where the unit cannot come
    uint8_t length
    uint8_t upright
    uint8_t odd  # whether it crosses the way an odd number of times
    uint8_t cost

cdef struct Choice:  # a gate that the next door may use
    int32_t gate
    int32_t cost

cdef struct Island:  # in a tree of the cheapest chains of gates from one root
    int32_t cost
    int32_t choice  # the last of its chain
    int32_t odd

cdef struct Ring:
    int32_t cost
    int32_t count
    int32_t gates[NORIPAN_MAPS_MAX_DOOR]

cdef struct Gates:
    int32_t *island_at
    Island *islands
    Gate *every
    Choice *choices
    int32_t island_count
    int32_t count
    int32_t choice_count

cdef struct Wish:  # where the next door should be, as progress along the way
    int32_t least
    int32_t best
    int32_t most
    int32_t zone  # the usual distance between doors
    uint8_t barred  # marks that its cells may not have


cdef inline void mark_way(Site *site) noexcept nogil:
    cdef int32_t cell = site.goal, nearer, left
    for left in range(site.direct - 1, -1, -1):
        nearer = cell - site.stride
        if site.from_start[nearer] != left:
            nearer = cell + site.stride
        if site.from_start[nearer] != left:
            nearer = cell - 1 if site.from_start[cell - 1] == left else cell + 1
        site.marks[max(cell, nearer)] |= WAY_LEFT if max(cell, nearer) - min(cell, nearer) == 1 else WAY_UP
        cell = nearer


cdef inline bint is_passage(const uint8_t *wall, int32_t across) noexcept nogil:
    return wall[-across] & wall[across]


cdef inline void list_gates(Site *site, Gates *gates, bint upright) noexcept nogil:
    """Add the gates of one direction, but for those that only shut off a side way, or lie along a passage."""
    cdef const uint8_t *walls = site.walls
    cdef const uint8_t *marks = site.marks
    cdef int32_t *firsts = site.queue
    cdef int32_t along = site.stride if upright else 1, across = 1 if upright else site.stride
    cdef int32_t cell, before, after, length, i, runs = 0, longest = site.options.max_door
    cdef uint8_t crossings, opens_out
    cdef Gate gate
    for cell in range(site.stride, site.size - site.stride):
        firsts[runs] = cell
        runs += walls[cell - along] > walls[cell]
    for i in range(runs):
        if pausing(site, i):
            return
        cell = firsts[i]
        before, after, length, crossings = cell - along, cell + along, 1, marks[cell]
        if not walls[after] and is_passage(walls + cell, across):
            continue
        while not (walls[after] | is_passage(walls + after, across)) and length < longest:
            crossings ^= marks[after]
            after += along
            length += 1
        gate.odd = crossings & (WAY_LEFT if upright else WAY_UP) != 0
        gate.islands[0], gate.islands[1] = gates.island_at[before], gates.island_at[after]
        if not walls[after] or (gate.islands[0] == gate.islands[1] and not gate.odd):
            continue
        opens_out = not (
            (walls[before - across] | walls[after - across]) & (walls[before + across] | walls[after + across])
        )
        gate.cell, gate.length, gate.upright, gate.cost = cell, length, upright, 0 if opens_out else MID_PASSAGE_COST
        while cell < after and site.from_start[cell] == BLOCKED:
            cell += along
        gate.progress = NONE if cell == after else (site.from_start[cell] - site.from_goal[cell] + site.direct) >> 1
        gates.every[gates.count] = gate
        gates.count += 1


cdef inline void choose_gates(Site *site, Gates *gates, const Wish *wish, int32_t leeway) noexcept nogil:
    cdef const Gate *gate
    cdef int32_t least = max(wish.least, wish.best - leeway), most = min(wish.most, wish.best + leeway)
    cdef int64_t scale = (<int64_t>ZONE_COST << 32) // wish.zone, astray
    cdef int32_t i, j, along, count = 0
    cdef uint8_t marks
    for i in range(gates.count):
        gate = gates.every + i
        if pausing(site, i):
            break
        if gate.progress != NONE and not least <= gate.progress <= most:
            continue
        marks, along = 0, site.stride if gate.upright else 1
        for j in range(gate.length):
            marks |= site.marks[gate.cell + j * along]
        astray = 0 if gate.progress == NONE else max(gate.progress - wish.best, wish.best - gate.progress)
        gates.choices[count] = Choice(i, GATE_COST + CELL_COST * gate.length + gate.cost + (astray * scale >> 32))
        count += marks & wish.barred == 0
    gates.choice_count = count


cdef inline void grow_tree(Site *site, Gates *gates, int32_t root) noexcept nogil:
    """By Bellman and Ford's passes. A door has few gates, so few passes find every chain that it could use."""
    cdef const Gate *gate
    cdef Island *near
    cdef Island *far
    cdef int32_t i, passes = 0
    cdef bint changed = True
    for i in range(gates.island_count + 1):
        gates.islands[i] = Island(INT32_MAX // 2, NONE, 0)
    gates.islands[root].cost = 0
    while changed and passes <= site.options.max_door // 2 and going(site, 0):
        changed, passes = False, passes + 1
        for i in range(gates.choice_count):
            if pausing(site, i):
                return
            gate = gates.every + gates.choices[i].gate
            near, far = gates.islands + gate.islands[0], gates.islands + gate.islands[1]
            if max(far.cost - near.cost, near.cost - far.cost) > gates.choices[i].cost:
                if near.cost > far.cost:
                    near, far = far, near
                far[0] = Island(near.cost + gates.choices[i].cost, i, near.odd ^ gate.odd)
                changed = True


cdef inline void try_ring(const Site *site, const Gates *gates, int32_t choice, Ring *best) noexcept nogil:
    """Close a ring with one gate, by following the chains from its two islands until they meet."""
    cdef Ring ring
    cdef const Gate *gate = gates.every + gates.choices[choice].gate
    cdef int32_t a = gate.islands[0], b = gate.islands[1], cells = 0, odd = 0
    ring.cost, ring.count = 0, 0
    while True:
        cells, odd, ring.cost = cells + gate.length, odd ^ gate.odd, ring.cost + gates.choices[choice].cost
        if cells > site.options.max_door or ring.cost >= best.cost:
            return
        ring.gates[ring.count] = gates.choices[choice].gate
        ring.count += 1
        if a == b:
            break
        if gates.islands[a].cost < gates.islands[b].cost:
            a, b = b, a
        choice = gates.islands[a].choice
        if choice == NONE:
            return
        gate = gates.every + gates.choices[choice].gate
        a ^= gate.islands[0] ^ gate.islands[1]
    if odd:
        best[0] = ring


cdef inline void find_ring(Site *site, Gates *gates, Ring *best) noexcept nogil:
    """Nearly every ring passes through the border. Failing that, look from the cheapest gate across the way."""
    cdef const Gate *gate
    cdef int32_t i, _turn, root = BORDER, cheapest = INT32_MAX
    best.cost, best.count = INT32_MAX, 0
    for _turn in range(2):
        grow_tree(site, gates, root)
        for i in range(gates.choice_count):
            if pausing(site, i):
                return
            gate = gates.every + gates.choices[i].gate
            if gate.odd ^ gates.islands[gate.islands[0]].odd ^ gates.islands[gate.islands[1]].odd:
                try_ring(site, gates, i, best)
            if gate.odd and gates.choices[i].cost < cheapest:
                root, cheapest = gate.islands[0], gates.choices[i].cost
        if best.count or root == BORDER:
            return


cdef inline int32_t place_door(Site *site, Gates *gates, const Wish *wish, int32_t *pairs) noexcept nogil:
    """Write a door's cells, and return the progress of its farthest gate, or NONE if there is no place for it."""
    cdef Ring ring
    cdef const Gate *gate
    cdef int32_t i, j, cell, cells = 0, progress = NONE
    for i in range(2):  # look near the best place first, which is quicker and keeps the zones even
        choose_gates(site, gates, wish, site.direct if i else wish.zone // 2 + 2)
        find_ring(site, gates, &ring)
        if ring.count:
            break
    if site.status != NORIPAN_OK:
        return NONE
    for i in range(ring.count):
        gate = gates.every + ring.gates[i]
        progress = max(progress, gate.progress)
        for j in range(gate.length):
            cell = gate.cell + j * (site.stride if gate.upright else 1)
            if not site.marks[cell] & COVERED:  # two gates may cross
                write_cell(site, cell, pairs + 2 * cells)
                cells += 1
                site.marks[cell] |= COVERED
                mark_square(site, cell, -1, 1, BESIDE)
                mark_square(site, cell, 1 - site.options.clearance, 0, TAKEN)
    for i in range(2 * cells, 2 * site.options.max_door):
        pairs[i] = NONE
    return progress
