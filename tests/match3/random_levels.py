"""Random levels that mix every mechanic, and random things for a player to do in them."""

import numpy as np

from noripan.match3 import Game, Level, Outcome

SPECIALS = ["row", "column", "area", "homing", "color"]
BOOSTERS = ["hammer", "row", "column", "color", "free_swap", "shuffle"]
COMBOS = [
    f"{a}+{b}"
    for b in ("line", "area", "homing", "color")
    for a in ("line", "area", "homing")
    if a == b or b == "color"
]
COMBOS += ["line+area", "line+homing", "area+homing", "color+color"]
# The hits that a kind of each sort may have. None is the usual ones.
HITS = {
    "blocker": [None, None, None, ["beside"], ["blast"], []],
    "colored": [None, None, ["match"], ["match", "beside", "blast"]],
    "cover": [None, None, ["match"], ["beside", "blast"], ["match", "beside"], ["blast"]],
    "floor": [None, None, ["match"], ["beside"], ["blast"], []],
    "edge": [None, ["match", "blast"], ["beside"], ["blast"]],
}


def pick(rng, choices):
    return choices[rng.integers(len(choices))]


def random_level(rng, *, new=None):
    """One of the first release or, if `new`, one with kinds, flow and scores. By default three in four are new."""
    fields = first_fields(rng)
    if rng.random() < 0.75 if new is None else new:
        add_flow(rng, fields)
        add_kinds(rng, fields)
        add_aims(rng, fields)
    return Level(**fields)


def some(rng, share, among, low=1, high=1):
    """Half of these grids are empty."""
    chosen = rng.random(among.shape) < share * (rng.random() < 0.5)
    return among * chosen * rng.integers(low, high + 1, among.shape)


def cells_in(grid):
    return [tuple(cell) for cell in np.argwhere(grid).tolist()]


def first_fields(rng):
    shape = rng.integers(3, 10, 2) if rng.random() < 0.9 else rng.choice([1, 2, 13, 16], 2)
    colors = rng.integers(4 if shape.prod() > 40 else 2, 8)
    cells = some(rng, 0.2, np.ones(shape, bool)) == 0
    cells[0, 0] = True
    crates = some(rng, 0.12, cells, 1, 3)
    spreaders = some(rng, 0.06, cells & (crates == 0))
    holds_tile = cells & (crates + spreaders == 0)
    special_tiles, cages = some(rng, 0.3, holds_tile, 1, 6), some(rng, 0.12, holds_tile)
    jelly = some(rng, 0.5, cells, 1, 3)
    goals = {"score": 4000, "color2": 25, "ingredients": 4, "jelly": jelly.any(), "blockers": (crates + cages).any()}
    specials = rng.random() < 0.8
    return {
        "colors": colors,
        "weights": rng.integers(2, 5, colors) * (np.arange(colors) != 4) if rng.random() < 0.3 else None,
        "move_limit": 12,
        "specials": specials,
        "homing": specials and rng.random() < 0.4,
        "gravity": pick(rng, ["straight", "slide"]),
        "goals": {name: amount for name, amount in goals.items() if rng.random() < 0.4},
        "durability": 1 + some(rng, 0.2, holds_tile & (special_tiles == 0), 1, 3),
        **{"cells": cells, "crates": crates, "spreaders": spreaders, "special_tiles": special_tiles},
        **{"cages": cages, "jelly": jelly},
    }


def add_flow(rng, fields):
    cells = fields["cells"]
    listed = cells_in(cells)

    def any_cells(count):
        return [listed[index] for index in rng.permutation(len(listed))[:count]]

    fields |= {"gravity": pick(rng, ["straight", "slide", "both"]), "tap": rng.random() < 0.4}
    if rng.random() < 0.4:
        ways = np.full(cells.shape, rng.integers(4))
        for _ in range(rng.integers(3)):
            row, col = pick(rng, listed)
            ways[row : row + rng.integers(1, 6), col : col + rng.integers(1, 6)] = rng.integers(4)
        fields["directions"] = cells * np.where(some(rng, 0.2, cells), rng.integers(4, size=cells.shape), ways)
    if rng.random() < 0.35:
        fields["portals"] = [
            (a, b) for a, b in zip(any_cells(rng.integers(1, 5)), any_cells(4), strict=False) if a != b
        ]
    if rng.random() < 0.2:
        fields["spawn_cells"] = cells & (rng.random(cells.shape) < 0.3)
    if rng.random() < 0.2:
        fields["exits"] = cells & (rng.random(cells.shape) < 0.2)
    if rng.random() < 0.3:
        row = pick(rng, listed)[0]
        along = [cell for cell in listed if cell[0] == row][:: pick(rng, [1, -1])]
        paths = [along, [cell for cell in any_cells(4) if cell not in along]]
        fields["conveyors"] = [path for path in paths if len(path) > 1 and rng.random() < 0.7]


def random_kind(rng, colors):
    """Its traits, but for those that name other pieces. `emits` is True where it is to name one."""

    def maybe(chance, **traits):
        return traits if rng.random() < chance else {}

    sort = pick(rng, ["blocker"] * 4 + ["colored", "cover", "floor"] * 2 + ["edge", "buried", "carpet"])
    large = {"height": pick(rng, [1, 2]), "width": pick(rng, [2, 3])}
    blast = maybe(0.25, blast=pick(rng, ["row", "column", "cross", "area", "board"]))
    if sort == "buried":
        return {"where": "buried"} | maybe(0.6, **large) | blast
    if sort == "carpet":
        return {"where": "floor", "spreads": "under_matches"}
    kind = {"where": "tile" if sort in ("blocker", "colored") else sort, "hit_by": (hits := pick(rng, HITS[sort]))}
    kind |= maybe(0.4, layers=pick(rng, [2, 2, 3, 8])) | maybe(0.25 * (sort != "floor"), stops_blasts=True)
    by_color = hits is None or ("beside" in hits and "match" not in hits) or (sort == "floor" and "match" in hits)
    kind |= maybe(0.2 * (by_color and sort not in ("colored", "edge")), color=rng.integers(1, colors + 1))
    if sort == "edge":
        return kind | maybe(0.3 * (hits in (["beside"], ["match", "blast"])), color=1)
    if sort == "cover":
        kind["holds"] = rng.random() < 0.5 or "color" in kind or "match" not in (hits or ["match"])
    if sort != "colored" and rng.random() < 0.2:
        return kind | blast | large
    if kind["where"] == "tile":
        kind |= {"colored": sort == "colored", "falls": rng.random() < 0.6, "swaps": rng.random() < 0.6}
        kind |= maybe(0.25 * kind["falls"], exits=True)
        kind |= maybe(0.2, emits=True) or maybe(0.2, countdown=pick(rng, [2, 5, 9, 99]))
    kind |= maybe(0.2, spreads="each_move")
    if kind.keys() & {"emits", "spreads"}:
        kind |= maybe(0.5, every=pick(rng, [2, 3]))
    return kind | blast | maybe(0.5 * bool(kind.keys() & {"emits", "spreads", "countdown"}), unless_hit=True)


def size_of(kind):
    return kind.get("height", 1), kind.get("width", 1)


def link_kinds(rng, kinds):
    predefined = ["ingredient", "cage", "jelly", "crate", "spreader"]
    small = [
        name for name, kind in kinds.items() if size_of(kind) == (1, 1) and kind["where"] not in ("edge", "buried")
    ]
    for name, kind in kinds.items():
        offspring = [*small, pick(rng, SPECIALS), pick(rng, predefined)]
        if kind.get("emits"):
            kind["emits"] = pick(rng, offspring)
        if kind["where"] != "edge" and rng.random() < 0.35:
            kind["becomes"] = pick(rng, offspring + [name] * (kind["where"] != "buried"))
        if kind["where"] != "buried" and kind.get("spreads") != "under_matches" and rng.random() < 0.2:
            kind["key"] = pick(rng, [*kinds, pick(rng, predefined)])
            if kind["where"] == "cover":
                kind["holds"] = True
        if kind.get("color") and kind.keys() & {"key", "exits"}:
            kind["hit_by"] = kind["hit_by"] or ["beside"]


def add_kinds(rng, fields):
    cells = fields["cells"]
    kinds = {f"kind{n}": random_kind(rng, fields["colors"]) for n in range(pick(rng, [0, 1, 2, 3, 4, 6, 9, 32]))}
    link_kinds(rng, kinds)
    in_tile = fields["crates"] + fields["spreaders"] + fields["special_tiles"] + fields["durability"] > 1
    free = {"tile": cells & ~in_tile, "cover": cells & (fields["cages"] == 0), "floor": cells & (fields["jelly"] == 0)}
    free |= {"buried": cells.copy(), "edge": np.zeros((2, *cells.shape), bool)}
    free["edge"][0, :, :-1], free["edge"][1, :-1] = cells[:, :-1] & cells[:, 1:], cells[:-1] & cells[1:]
    still = np.ones_like(cells)
    for path in fields.get("conveyors", ()):
        still[tuple(np.transpose(path))] = False
    pieces, timers = {}, np.zeros(cells.shape, int)
    for name, kind in kinds.items():
        room, (height, width) = free[kind["where"]], size_of(kind)
        pieces[name] = grid = np.zeros(room.shape, int)
        share = (0.6 if kind["where"] == "floor" else 0.25) / max(2, len(kinds)) / height
        for *side, row, col in cells_in(rng.random(room.shape) < share):
            block = np.s_[row : row + height, col : col + width]
            if room[*side, *block].sum() == height * width and (height * width == 1 or still[block].all()):
                layers = 1 if kind["where"] == "buried" else pick(rng, [1, 2, kind.get("layers", 1)])
                grid[*side, *block], room[*side, *block] = layers, False
        if kind.keys() & {"emits", "countdown"}:
            timers += some(rng, 0.5, grid > 0, 1, 12)
    fields |= {"kinds": kinds, "pieces": pieces, "timers": timers if timers.any() else None}


def add_aims(rng, fields):
    kinds = fields["kinds"]
    falling = [name for name, kind in kinds.items() if kind.get("falls")]
    fields["spawners"] = []
    for _ in range(pick(rng, [0, 0, 1, 2, 4])):
        rates = [{"chance": pick(rng, [0.02, 0.1, 0.3])}, {"every": pick(rng, [1, 3])}, {"least": pick(rng, [1, 2])}]
        limits = [{"most": pick(rng, [2, 5])}, {"limit": pick(rng, [1, 6])}]
        if "spawn_cells" in fields:
            limits.append({"cells": cells_in(fields["spawn_cells"])[::2]})
        spawner = {"piece": pick(rng, [*falling, *falling, "ingredient", pick(rng, SPECIALS)])} | pick(rng, rates)
        for more in rates + limits:
            spawner |= more if rng.random() < 0.35 else {}
        fields["spawners"].append(spawner)
    counted = ["tile", "color1", "line", "special", "combo", "ingredients"]
    counted += [name for name in ("crate", "cage", "spreader") if fields[f"{name}s"].any()]
    counted += [*SPECIALS, *COMBOS, *kinds]
    if rng.random() < 0.5:
        fields["goals"] = {}
    for name in [pick(rng, counted) for _ in range(rng.integers(3))]:
        fields["goals"][name] = pick(rng, [1, 3, 40])
    for name in kinds:
        if rng.random() < min(0.4, 2 / len(kinds)):
            fields["goals"][name] = pick(rng, [True, 2, 6])
    if rng.random() < 0.7:
        scored = [*counted, "jelly", "cascade", "leftover_move"]
        fields["scores"] = {name: rng.integers(500) for name in scored if rng.random() < 0.5}
        fields["stars"] = [300, 2000, 9000][: rng.integers(4)]


def random_actions(rng, game):
    """What a player might try next, as in `game.moves`, until the game ends. The caller plays each.

    Moves are legal, and a booster or an added special may do nothing.
    """
    level = game.level
    if level.specials and not game.over and rng.random() < 0.3:
        yield "add_special", pick(rng, SPECIALS)
    while not game.over or (game.outcome is Outcome.OUT_OF_MOVES and rng.random() < 0.3):
        if game.over or rng.random() < 0.01:
            yield "add_moves", pick(rng, [1, 3])
        elif rng.random() < 0.15:
            booster = pick(rng, BOOSTERS)
            row, col = int(rng.integers(level.height)), int(rng.integers(level.width))
            cells = [(row, col), pick(rng, [(row + 1, col), (row, col + 1)])][:: pick(rng, [1, -1])]
            if max(cells)[0] < level.height and max(cells)[1] < level.width:
                yield booster, *cells[: {"shuffle": 0, "free_swap": 2}.get(booster, 1)]
        else:
            yield pick(rng, game.legal_moves())[:: pick(rng, [1, -1])]


def random_games(seed, count, *, new=None):
    """Each game, with its `random_actions`."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        game = Game(random_level(rng, new=new), seed=int(rng.integers(2**63)))
        yield game, random_actions(rng, game)
