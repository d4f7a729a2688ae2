"""The mechanics that generated levels are made of, as one table. `_sketch` lays them out.

A pair of numbers is a range, from the lightest level to the heaviest.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from noripan.match3._actions import SPECIALS
from noripan.match3._level import Level, state_of
from noripan.match3._opened import traits_of

Span = tuple[int, int]

ALL, PLACED = "all", "placed"  # as a goal: to leave none, and to collect as many as the level starts with
FURNISHED = 10  # cells with a piece on them, on 9x9
FALLS = {"falls": True, "swaps": True}
HOLDS = {"where": "cover", "holds": True}

KINDS: dict[str, dict[str, Any]] = {
    "ice": {"where": "cover"},
    "chain": HOLDS,
    "snow": HOLDS | {"hit_by": ["beside", "blast"]},
    "vine": HOLDS | {"spreads": "each_move", "unless_hit": True},
    "stone": {},
    "boiler": {"height": 2, "width": 2, "blast": "area"},
    "lantern": {"color": 1, "blast": "cross"},
    "safe": {"hit_by": ["blast"], "stops_blasts": True},
    "cannon": {"hit_by": [], "emits": "row", "every": 3},
    "hive": {"emits": "wax", "every": 2, "unless_hit": True, "becomes": "hive"},
    "wax": {},
    "chest": {"key": "key"},
    "key": FALLS | {"colored": True},
    "barrel": FALLS,
    "log": FALLS | {"stops_blasts": True},
    "egg": FALLS | {"becomes": "chick"},
    "chick": FALLS | {"colored": True},
    "bomb": FALLS | {"colored": True, "countdown": 15},
    "acorn": FALLS | {"exits": True},
    "paint": {"where": "floor", "spreads": "under_matches"},
    "grass": {"where": "floor"},
    "statue": {"where": "buried", "height": 3, "width": 2},
    "wall": {"where": "edge"},
    "fence": {"where": "edge", "hit_by": ["match", "blast"]},
}


@dataclass(frozen=True)
class Part:
    """The pieces of one kind that a level starts with."""

    piece: str  # a kind, a special, or one of a level's own layers
    count: Span  # on 9x9
    layers: Span = (1, 1)
    layout: str = "pattern"  # a function in `_sketch.LAYOUTS`


@dataclass(frozen=True)
class Mechanic:
    sign: str  # one of `_signs`, by which a level shows that it has the mechanic
    roles: str  # two mechanics that share one of these words are never mixed
    parts: tuple[Part, ...] = ()
    goals: Mapping[str, Span | str] = field(default_factory=dict)  # with none, it stands in the way of other goals
    fields: Mapping[str, Any] = field(default_factory=dict)  # of the level
    kinds: tuple[str, ...] = ()  # besides those of its parts
    flow: str = ""  # a function in `_sketch.FLOWS`

    @property
    def is_sparse(self) -> bool:
        """Whether it leaves a board looking bare."""
        return sum(part.count[1] for part in self.parts) < FURNISHED and "large" not in self.roles


def _cleared(roles: str, part: Part, sign: str = "", **rest: Any) -> Mechanic:
    """One whose goal is to clear all its pieces."""
    return Mechanic(sign or part.piece, roles, (part,), {sign or part.piece: ALL}, **rest)


def _spaced(piece: str, count: Span) -> Part:
    return Part(piece, count, layout="spaced")


def _spawning(piece: str, **rule: float) -> dict[str, Any]:
    return {"spawners": [{"piece": piece, **rule}]}


# In the order in which a pack brings them in.
MECHANICS: dict[str, Mechanic] = {
    "jelly": _cleared("floor", Part("jelly", (12, 50), (1, 2))),
    "crates": _cleared("blocker", Part("crates", (9, 28), (1, 3)), "crate"),
    "ingredients": Mechanic(
        "ingredient", "faller", (Part("ingredient", (4, 5), layout="leavers"),), {"ingredients": (2, 5)}
    ),
    "ice": _cleared("cover", Part("ice", (12, 40), (1, 3))),
    "orders": Mechanic(
        "line",
        "order",
        (_spaced("row", (4, 4)), _spaced("area", (2, 2))),
        {"line": (6, 16), "area": (2, 6)},
    ),
    "cages": _cleared("cover", Part("cages", (9, 28)), "cage"),
    "barrels": _cleared("faller", Part("barrel", (9, 26), (1, 3))),
    "conveyors": Mechanic("conveyors", "flow large", flow="belts"),
    "spreaders": _cleared("blocker growth", Part("spreaders", (7, 24)), "spreader"),
    "bombs": Mechanic(
        "bomb", "faller", (_spaced("bomb", (4, 7)),), {"bomb": (4, 14)}, _spawning("bomb", every=2, least=2, most=5)
    ),
    "portals": Mechanic("portals", "flow", flow="portals"),
    "chests": Mechanic(
        "chest",
        "blocker faller",
        (Part("chest", (6, 12), (3, 8)), _spaced("key", (3, 3))),
        {"chest": ALL},
        _spawning("key", every=3, most=3),
    ),
    "walls": Mechanic("wall", "flow edge", (Part("wall", (18, 30), layout="walls"),)),
    "boilers": _cleared("blocker large", Part("boiler", (2, 6), (3, 8), "blocks")),
    "logs": Mechanic(
        "log", "faller", (Part("log", (8, 14)),), {"log": (14, 60)}, _spawning("log", chance=0.08, least=5, most=14)
    ),
    "paint": Mechanic("paint", "floor", (Part("paint", (12, 6)),), {"paint": (20, 62)}),
    "chains": _cleared("cover", Part("chain", (8, 22), (2, 3))),
    "gifts": Mechanic(
        "gift", "order", (_spaced("column", (4, 4)),), {"special": (12, 40)}, _spawning("column", every=2, most=4)
    ),
    "fences": _cleared("edge", Part("fence", (9, 30), (1, 3), "fences")),
    "statues": Mechanic(
        "statue", "floor large", (Part("statue", (2, 6), (1, 3), "buried"),), {"statue": ALL}, kinds=("grass",)
    ),
    "stones": _cleared("blocker", Part("stone", (6, 16), (3, 5))),
    "eggs": Mechanic("egg", "faller", (Part("egg", (7, 20), (1, 3)),), {"chick": PLACED}, kinds=("chick",)),
    "updrafts": Mechanic("directions", "flow", flow="updraft"),
    "hives": Mechanic("hive", "blocker growth", (_spaced("hive", (3, 4)), Part("wax", (6, 12))), {"wax": (9, 36)}),
    "combos": Mechanic("combo", "order", (_spaced("area", (7, 3)),), {"combo": (2, 6)}),
    "snow": _cleared("cover", Part("snow", (9, 26), (1, 3))),
    "exits": Mechanic(
        "exits", "flow faller", (Part("acorn", (4, 5), layout="leavers"),), {"acorn": (2, 4)}, flow="exits"
    ),
    "lanterns": _cleared("blocker", Part("lantern", (4, 12), (1, 2))),
    "durable": Mechanic("durability", "cover", (Part("durability", (12, 30), (2, 3)),)),
    "vines": _cleared("cover growth", Part("vine", (8, 24))),
    "fountains": Mechanic("spawn_cells", "flow", flow="fountain"),
    "safes": Mechanic("safe", "blocker", (Part("safe", (4, 12), (1, 2)), _spaced("cannon", (2, 2))), {"safe": ALL}),
    "homing": Mechanic("homing", "order", (_spaced("homing", (4, 4)),), {"homing": (9, 30)}, {"homing": True}),
    "tapping": Mechanic("tap", "order", (_spaced("area", (6, 6)),), {"special": (10, 28)}, {"tap": True}),
    "score": Mechanic("score", "order", goals={"score": (2000, 16000)}),
}


def mixed(lead: str, others: Iterable[str], partners: int) -> tuple[str, ...]:
    """With the first of the others that go with it."""
    chosen, roles = [lead], set(MECHANICS[lead].roles.split())
    for name in others:
        if len(chosen) <= partners and roles.isdisjoint(MECHANICS[name].roles.split()):
            chosen.append(name)
            roles.update(MECHANICS[name].roles.split())
    return tuple(chosen)


def mechanics_in(level: Level) -> list[str]:
    """Those of the table, and then any other kinds by their own names."""
    signs = _signs(level)
    found = [name for name, mechanic in MECHANICS.items() if mechanic.sign in signs]
    return found + [kind for kind in level.kinds if kind not in KINDS and kind not in found]


def _signs(level: Level) -> set[str]:
    signs = {*traits_of(state_of(level)), *level.goals}
    signs |= {name for name in ("portals", "conveyors", "homing", "tap") if getattr(level, name)}
    signs |= {name for name in ("directions", "spawn_cells", "exits") if getattr(level, name) is not None}
    if level.durability.max() > 1:
        signs.add("durability")
    if any(spawner["piece"] in SPECIALS for spawner in level.spawners):
        signs.add("gift")
    return signs
