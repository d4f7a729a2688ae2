"""The clues of an ipuz file. One names its words by their cells, by their numbers, or by its place in its list."""

import html
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from noripan._core import checks
from noripan._core.checks import Cell
from noripan._core.errors import InputError, warn
from noripan.crossword import _assembly, _contents
from noripan.crossword._contents import Contents, EntryKey

Clue = dict[str, Any]  # in its long form
WAYS = {"across": True, "down": False}
# A number or a label in "2, 7 down", "2/7d" or "F-7": whether a hyphen comes before it, itself, and any direction.
NAME = re.compile(r"(-?)\s*(\d+(?=(?:across|down|ac|dn|a|d)\b)|\w+)(?:[\s-]*(across|down|ac|dn|a|d)\b)?", re.IGNORECASE)


def escaped(text: str) -> str:
    return html.escape(text, quote=False).replace("\n", "<br>")


def plain(markup: object) -> str:
    lines = re.sub(r"(?i)<br ?/?>", "\n", _assembly.string("a clue or title", markup))
    return html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", lines))


def as_number(label: str) -> int | str:
    return int(label) if re.fullmatch(r"[1-9][0-9]{0,4}", label) and int(label) <= _contents.MAX_NUMBER else label


def groups(puzzle: Contents) -> dict[str, list[object]]:
    """Each clue is a pair of its number and its text, where that says it all."""
    labels, entries = _contents.cell_labels(puzzle), {entry[:3]: entry for entry in puzzle.entries}
    uses = Counter((labels.get(key[:2]), key[2]) for key in entries)

    def place(key: EntryKey) -> Clue:
        label = labels.get(key[:2])
        named: Clue = {"number": as_number(label)} if label else {}
        if not label or uses[label, key[2]] > 1:
            named["cells"] = [[col + 1, row + 1] for row, col in _contents.entry_cells(puzzle, entries[key])]
        return named

    found: dict[str, list[object]] = {"Across": [], "Down": []}
    for key, entry in entries.items():
        clue = place(key) | {"clue": escaped(entry.clue)}
        if key in puzzle.enumerations:
            clue["enumeration"] = puzzle.enumerations[key]
        if key in puzzle.links:
            clue["continued"] = [{"direction": _contents.direction(to[2]), **place(to)} for to in puzzle.links[key]]
        if entry.clue or clue.keys() != {"cells", "clue"}:
            found[_contents.direction(entry.across)].append(
                list(clue.values()) if clue.keys() == {"number", "clue"} else clue
            )
    return found


def read(lists: object, puzzle: Contents, labels: dict[Cell, str], aliases: Mapping[Cell, list[str]]) -> Contents:
    """Add the clues and the numbering. Old puzzles also name a word by an alias: a corner mark, or a given letter."""
    clues = list(_long_forms(lists))
    words = _Words(puzzle, labels, aliases, clues)
    texts: dict[EntryKey, str] = {}
    enumerations, links = {}, {}
    for way, index, clue in clues:
        first, *rest = words.of(clue, way, index, texts)
        for part in _parts(clue):
            rest += words.of(part, _way(part.get("direction", way)), None, ())
        _assembly.add_clue(texts, first, plain(clue.get("clue")))
        if (enumeration := clue.get("enumeration")) not in (None, ""):
            enumerations[first] = _assembly.string("an enumeration", _text(enumeration))
        if rest := [key for key in dict.fromkeys(rest) if key != first]:
            links[first] = tuple(rest)
        if clue.get("cells") and (name := NAME.search(_numbers(clue))):
            labels.setdefault(first[:2], name[2])
    puzzle = replace(_assembly.with_clues(puzzle, texts), enumerations=enumerations, links=links)
    return _numbered(puzzle, labels) if labels else puzzle


def _numbered(puzzle: Contents, labels: dict[Cell, str]) -> Contents:
    """A word that has a label or a clue, but no number, takes a spare number, by which a player can name it."""
    numbers = {cell: number for cell, label in labels.items() if isinstance(number := as_number(label), int)}
    starts, taken = {entry[:2] for entry in puzzle.entries}, set(numbers.values())
    spare = (number for number in range(1, _contents.MAX_NUMBER) if number not in taken)
    others = {cell: label for cell, label in labels.items() if cell not in numbers or cell not in starts}
    for entry in puzzle.entries:
        if entry[:2] not in numbers and (entry.clue or entry[:2] in labels):
            numbers[entry[:2]] = next(spare)
    entries = tuple(entry._replace(number=numbers.get(entry[:2], 0)) for entry in puzzle.entries)
    return replace(puzzle, entries=entries, labels=others)


def _long_forms(lists: object) -> Iterator[tuple[str, int, Clue]]:
    if not isinstance(lists, dict) or not all(isinstance(clues, list) for clues in lists.values()):
        raise InputError('"clues" must hold a list for each direction')
    for name, clues in lists.items():
        for index, clue in enumerate(clues):
            if isinstance(clue, list) and len(clue) == 2:
                clue = {"number": clue[0], "clue": clue[1]}
            yield _way(name), index, clue if isinstance(clue, dict) else {"clue": clue}


def _way(name: object) -> str:
    """A heading may follow a direction, as in "Across:Horizontal"."""
    return str(name).split(":")[0].lower()


def _text(value: object) -> object:
    return str(value) if type(value) is int else value


def _numbers(clue: Clue) -> str:
    numbers = clue.get("numbers") or clue.get("number") or clue.get("label") or ""
    return ",".join(map(str, numbers)) if isinstance(numbers, list) else str(numbers)


def _parts(clue: Clue) -> list[Clue]:
    parts = clue.get("continued") or []
    listed = parts if isinstance(parts, list) else [parts]
    return [part if isinstance(part, dict) else {"number": part} for part in listed]


class _Words:
    """Finds the entries that a clue names."""

    def __init__(
        self,
        puzzle: Contents,
        labels: Mapping[Cell, str],
        aliases: Mapping[Cell, list[str]],
        clues: list[tuple[str, int, Clue]],
    ) -> None:
        self.cells = {entry[:3]: _contents.entry_cells(puzzle, entry) for entry in puzzle.entries}
        self.labels = dict(labels) or _contents.cell_labels(puzzle)
        self.named: dict[str, list[EntryKey]] = {}
        for names in ({cell: [label] for cell, label in self.labels.items()}, aliases):
            for key in self.cells:
                for name in names.get(key[:2], ()):
                    self.named.setdefault(name, []).append(key)
        # A cell is [column, row], counted from 1. Some programs count from 0 or put the row first, all through a file.
        placed = [(way, clue) for way, _, clue in clues if clue.get("cells")]
        self.origin, self.step = max(product((1, 0), (-1, 1)), key=lambda axes: self._fit(placed, *axes))

    def _fit(self, clues: list[tuple[str, Clue]], origin: int, step: int) -> int:
        firsts = ((way, clue, key) for way, clue in clues for key in self._runs(clue["cells"], origin, step)[:1])
        return sum(
            2 + (self.labels.get(key[:2]) == _numbers(clue))
            for way, clue, key in firsts
            if WAYS.get(way, key[2]) == key[2]
        )

    def _runs(self, pairs: object, origin: int, step: int) -> list[EntryKey]:
        """The whole words that these cells make, one after another, or none if they make anything else."""
        if not isinstance(pairs, list) or not all(type(p) is list and list(map(type, p)) == [int, int] for p in pairs):
            return []
        cells, keys, at = [(a - origin, b - origin) for a, b in (pair[::step] for pair in pairs)], [], 0
        while at < len(cells):
            key = (*cells[at], at + 1 < len(cells) and cells[at + 1][0] == cells[at][0])
            if (run := self.cells.get(key)) is None or cells[at : at + len(run)] != run:
                return []
            keys.append(key)
            at += len(run)
        return keys

    def of(self, clue: Clue, way: str, index: int | None, clued: Collection[EntryKey]) -> list[EntryKey]:
        what, numbers = f"the {way.title()} clue {checks.shown(clue.get('clue', clue))}", _numbers(clue)
        if cells := clue.get("cells"):
            if keys := self._runs(cells, self.origin, self.step):
                return keys
            if not numbers:
                raise InputError(f'{what} has "cells" that are not whole words of the grid')
            warn(f'{what} has "cells" that are not whole words of the grid, so it goes by its number')
        across = WAYS[checks.choice("a direction of clues", way.title(), ("Across", "Down")).lower()]
        if numbers:
            keys = self._by_numbers(numbers, across, clued, what)
        else:
            keys = [key for key in self.cells if key[2] == across][index:][:1] if index is not None else []
        if not keys:
            raise InputError(f"{what} has a number that no cell has, or that starts no such word")
        return keys

    def _by_numbers(self, numbers: str, across: bool, clued: Collection[EntryKey], what: str) -> list[EntryKey]:
        whole = numbers in self.named
        (_, first, _), *rest = [("", numbers, "")] if whole else NAME.findall(numbers) or [("", numbers, "")]
        keys = sorted((key for key in self.named.get(first, ()) if key[2] == across), key=clued.__contains__)[:1]
        for hyphen, name, way in rest if keys else ():
            if hyphen and self.labels.get(self.cells[keys[-1]][-1]) == name:
                continue  # "2-3" is the word that runs from cell 2 to cell 3
            wanted = way[0] in "aA" if way else across
            found = [key for key in self.named.get(name, ()) if key not in keys and (not way or key[2] == wanted)]
            keys += sorted(found, key=lambda key: key[2] != wanted)[:1]
            if not found:
                warn(f"{what} goes on at {name}, where no word starts, so that link is left out")
        return keys
