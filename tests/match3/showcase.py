"""A level with every place, trait and kind of flow that a view has to show."""

from noripan.match3 import Level


def grid(*marks, side=9):
    """Each mark is a row, a column, and the symbols that start there."""
    rows = [["."] * side for _ in range(side)]
    for row, col, symbols in marks:
        rows[row][col : col + len(symbols)] = symbols
    return ["".join(row) for row in rows]


LEVEL = Level(
    colors=5,
    move_limit=12,
    tap=True,
    gravity="both",
    kinds={
        "얼음": {"where": "cover", "layers": 2},
        "[red]": {"falls": True, "swaps": True, "stops_blasts": True},
        "cake": {"height": 2, "width": 2, "layers": 4, "blast": "area", "becomes": "area"},
        "bomb": {"colored": True, "falls": True, "swaps": True, "countdown": 15},
        "wall": {"where": "edge"},
        "fence": {"where": "edge", "layers": 2, "hit_by": ["match", "blast"]},
        "grass": {"where": "floor", "layers": 2},
        "gnome": {"where": "buried", "height": 2},
        "fountain": {"emits": "spreader", "every": 3, "layers": 5},
        "vase": {"color": 2, "layers": 2, "becomes": "crate"},
        "chain": {"where": "cover", "holds": True},
        "fog": {"where": "cover", "holds": True, "hit_by": ["beside", "blast"]},
        "acorn": {"falls": True, "exits": True},
    },
    pieces={
        "얼음": grid((2, 2, "x1"), (5, 1, "xx")),
        "[red]": grid((1, 5, "x")),
        "cake": grid((7, 0, "xx"), (8, 0, "xx")),
        "bomb": grid((3, 3, "x")),
        "wall": {"right": grid((8, 4, "x")), "below": grid((1, 0, "x"))},
        "fence": {"right": grid((3, 4, "x")), "below": grid((3, 4, "x1"))},
        "grass": grid((6, 5, "x1x"), (7, 5, "1.x")),
        "gnome": grid((6, 6, "xx"), (7, 6, "xx")),
        "fountain": grid((5, 7, "x")),
        "vase": grid((5, 6, "x")),
        "chain": grid((3, 7, "x")),
        "fog": grid((3, 0, "x")),
        "acorn": grid((6, 4, "x")),
    },
    crates=grid((5, 4, "2")),
    cages=grid((2, 7, "x")),
    jelly=grid((4, 1, "123")),
    special_tiles=grid((4, 6, "+*")),
    durability=grid((7, 3, "3")),
    directions=grid((0, 8, "<")),
    spawn_cells=grid((0, 0, "xxxxx"), (0, 7, "xx"), (2, 0, "x")),
    exits=grid((8, 4, "xx")),
    portals=[((8, 2), (0, 5)), ((8, 3), (0, 6))],
    conveyors=[[(5, col) for col in range(9)]],
    spawners=[{"piece": "[red]", "chance": 0.05, "most": 4}, {"piece": "bomb", "every": 4, "cells": [(0, 1)]}],
    goals={"cake": True, "얼음": True, "gnome": 2, "acorn": 2, "line+area": 1},
    stars=[1000, 5000],
)
OPENING = [("add_special", "row"), ("free_swap", (4, 6), (4, 7)), ("shuffle",), ("row", (7, 3)), ("add_moves", 1)]
