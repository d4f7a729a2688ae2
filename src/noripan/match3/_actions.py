"""What a player did: a move or a named action in Python, and 4 bytes in the kernels."""

from collections.abc import Sequence
from typing import Any

from noripan._core import _kernels, checks, values
from noripan._core.errors import InputError
from noripan.match3._codes import KNOWN_PIECES, Special
from noripan.match3._kinds import as_cell, as_list

# A pair of cells, or a name and its arguments, such as ("hammer", (2, 3)).
Action = tuple[Any, ...]

# Each one's code, and the cells that it takes.
BOOSTERS: dict[str, tuple[int, int]] = {
    "hammer": (_kernels.MATCH3_USE_HAMMER, 1),
    "row": (_kernels.MATCH3_USE_ROW, 1),
    "column": (_kernels.MATCH3_USE_COLUMN, 1),
    "color": (_kernels.MATCH3_USE_COLOR, 1),
    "free_swap": (_kernels.MATCH3_USE_FREE_SWAP, 2),
    "shuffle": (_kernels.MATCH3_USE_SHUFFLE, 0),
}
CODES = {name: code for name, (code, _) in BOOSTERS.items()}
CODES |= {"add_moves": _kernels.MATCH3_USE_MOVES, "add_special": _kernels.MATCH3_USE_SPECIAL}
NAMES = {code: name for name, code in CODES.items()}
SPECIALS = KNOWN_PIECES[1 : Special.INGREDIENT]
NO_ACTION = bytes([255] * 4)


def booster_cells(booster: Any, cells: Sequence[Any]) -> list[values.Cell]:
    count = BOOSTERS[checks.choice("booster", booster, BOOSTERS)][1]
    if len(cells) != count:
        raise InputError(f"{booster} takes {('no cell', 'one cell', 'two cells')[count]}, not {checks.shown(cells)}")
    return [as_cell("cell", cell) for cell in cells]


def special_name(special: Any) -> str:
    return checks.choice("special", special.name.lower() if isinstance(special, Special) else special, SPECIALS)


def checked(given: Any) -> Action:
    """As plain tuples and numbers. Whether it is legal is the kernels' to say."""
    name, *arguments = as_list("it", given, '[[0, 0], [0, 1]] or ["hammer", [2, 3]]') or [None]
    if not isinstance(name, str):
        if len(arguments) != 1:
            raise InputError(f"a move must be a pair of cells, not {checks.shown(given)}")
        return as_cell("a cell", name), as_cell("a cell", arguments[0])
    if checks.choice("an action", name, CODES) in BOOSTERS:
        return name, *booster_cells(name, arguments)
    if len(arguments) != 1:
        raise InputError(f"{name} takes one argument, not {checks.shown(arguments)}")
    return name, values.integer("count", arguments[0]) if name == "add_moves" else special_name(arguments[0])


def encoded(action: Action) -> bytes:
    """A number that does not fit gives bytes that are never legal, and never another action."""
    named: Action = action if isinstance(action[0], str) else ("", *action)
    name, *arguments = named
    code = 16 * CODES.get(name, 0)
    if name in ("add_moves", "add_special"):
        amount = arguments[0] if name == "add_moves" else KNOWN_PIECES.index(arguments[0])
        return bytes([code, *amount.to_bytes(3, "little")]) if 0 <= amount < 1 << 24 else NO_ACTION
    row, *rest = [*(number for cell in arguments for number in cell), 0, 0, 0, 0][:4]
    return bytes([code + row, *rest]) if all(0 <= n < _kernels.MATCH3_MAX_SIDE for n in (row, *rest)) else NO_ACTION


def decoded(numbers: Sequence[int]) -> Action:
    first, col, to_row, to_col = numbers
    name, cells = NAMES.get(first >> 4), ((first & 15, col), (to_row, to_col))
    if first < 16:
        return cells
    if name in BOOSTERS:
        return name, *cells[: BOOSTERS[name][1]]
    amount = col | to_row << 8 | to_col << 16
    if name is None or first & 15 or (name == "add_special" and not 0 < amount <= len(SPECIALS)):
        raise InputError(f"the bytes {bytes(numbers).hex()} are no action")
    return name, amount if name == "add_moves" else KNOWN_PIECES[amount]


def purchases(verdict: Any) -> dict[str, int]:
    """The uses of each booster, the added "moves", and each added special, such as "area_special"."""
    used = {name: verdict["boosters"][code] for name, (code, _) in BOOSTERS.items()} | {"moves": verdict["added_moves"]}
    used |= {f"{name}_special": count for name, count in zip(SPECIALS, verdict["specials"][1:], strict=True)}
    return {name: int(count) for name, count in used.items() if count}
