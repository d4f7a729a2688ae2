"""Judges puzzles with plain Python, and with none of the engine's code."""

import re
from collections import Counter, defaultdict
from functools import cache

from support import ROOT


@cache
def builtin_scores(name):
    lines = (ROOT / "src/noripan/crossword/data" / f"{name}.txt").read_text("utf-8").split()
    return {word: int(score) for word, score in (line.split(";") for line in lines)}


@cache
def family_words(name, levels="123"):
    lines = (ROOT / "scripts" / f"crossword_family_{name}.txt").read_text("utf-8").upper().splitlines()
    return {word for line in lines if line[1:2] == " " and line[0] in levels for word in line[2:].split()}


def runs(grid):
    """(row, col, across, text) for each maximal run of two or more cells."""
    columns = ["".join(column) for column in zip(*grid, strict=True)]
    found = [(row, run.start(), True, run[0]) for row, line in enumerate(grid) for run in re.finditer("[^#]{2,}", line)]
    found += [
        (run.start(), col, False, run[0]) for col, line in enumerate(columns) for run in re.finditer("[^#]{2,}", line)
    ]
    return sorted(found, key=lambda run: (run[0], run[1], not run[2]))


def cells_of(row, col, across, text):
    return [(row, col + step) if across else (row + step, col) for step in range(len(text))]


def letters_of(grid):
    return {(row, col): letter for row, line in enumerate(grid) for col, letter in enumerate(line) if letter != "#"}


def is_connected(grid):
    left = set(letters_of(grid))
    stack = [left.pop()]
    while stack:
        row, col = stack.pop()
        near = left & {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
        left -= near
        stack += near
    return not left


def assert_valid(puzzle, words, connected=True):
    found, letters = runs(puzzle.grid), letters_of(puzzle.grid)
    assert [entry[:4] for entry in puzzle.entries] == found
    answers = [run[3] for run in found]
    assert len(set(answers)) == len(answers) and all(answer in words for answer in answers)
    starts = sorted({run[:2] for run in found})
    assert all(starts[entry.number - 1] == entry[:2] for entry in puzzle.entries)
    assert not connected or is_connected(puzzle.grid)
    assert puzzle.blanks and len(set(puzzle.blanks)) == len(puzzle.blanks)
    assert sorted(puzzle.tray) == sorted(letters[cell] for cell in puzzle.blanks)


class Solver:
    """Counts the ways in which a tray fits its blanks, up to two. A word may be used twice."""

    def __init__(self, words):
        self.by_first = defaultdict(list)
        for word in words:
            self.by_first[len(word), word[0]].append(word)

    def ways(self, grid, blanks, tray):
        shown = {cell: letter for cell, letter in letters_of(grid).items() if cell not in blanks}
        slots = []
        for cells in (cells_of(*run) for run in runs(grid)):
            firsts = shown.get(cells[0]) or set(tray)
            pattern = re.compile("".join(shown.get(cell) or f"[{''.join(tray)}]" for cell in cells))
            slots.append((cells, [w for first in firsts for w in self.by_first[len(cells), first] if pattern.match(w)]))
        return self._count(slots, shown, Counter(tray))

    def _count(self, slots, shown, tray):
        if not slots:
            return 1
        slots = [(cells, [word for word in words if _fits(word, cells, shown, tray)]) for cells, words in slots]
        (cells, words), *rest = sorted(slots, key=lambda slot: len(slot[1]))
        ways = 0
        for word in words:
            new = {cell: letter for cell, letter in zip(cells, word, strict=True) if cell not in shown}
            ways += self._count(rest, shown | new, tray - Counter(new.values()))
            if ways > 1:
                return 2
        return ways


class Stepper:
    """Fills a blank only when one tile alone suits it: one that each entry through it has some word for."""

    def __init__(self, words):
        self.with_letter = defaultdict(set)
        for word in words:
            self.with_letter[len(word)].add(word)
            for position, letter in enumerate(word):
                self.with_letter[len(word), position, letter].add(word)

    def rounds(self, puzzle):
        """The blanks that each round fills. It fails if it stalls."""
        answers, tray, rounds = letters_of(puzzle.grid), Counter(puzzle.tray), []
        shown = {cell: letter for cell, letter in answers.items() if cell not in puzzle.blanks}
        while tray:
            allowed = {cell: set(tray) for cell in answers.keys() - shown.keys()}
            for cells in (cells_of(*run) for run in runs(puzzle.grid)):
                known = [self.with_letter[len(cells), at, shown[it]] for at, it in enumerate(cells) if it in shown]
                words = set.intersection(*known) if known else self.with_letter[len(cells)]
                for at, cell in enumerate(cells):
                    if cell in allowed:
                        allowed[cell] -= {x for x in tray if words.isdisjoint(self.with_letter[len(cells), at, x])}
            forced = {cell: letters.pop() for cell, letters in allowed.items() if len(letters) == 1}
            assert forced, f"no step is forced in {puzzle}"
            shown |= forced
            tray -= Counter(forced.values())
            rounds.append(set(forced))
        assert shown == answers
        return rounds


def _fits(word, cells, shown, tray):
    needed = ""
    for cell, letter in zip(cells, word, strict=True):
        if cell not in shown:
            needed += letter
            if needed.count(letter) > tray.get(letter, 0):
                return False
        elif shown[cell] != letter:
            return False
    return True


def has_fill(pattern, words):
    """By trying everything."""
    slots = [cells_of(*run) for run in runs(pattern)]

    def search(index, letters, used):
        if index == len(slots):
            return True
        for word in words:
            if len(word) == len(slots[index]) and word not in used:
                new = dict(zip(slots[index], word, strict=True))
                agrees = all(letters[cell] in (".", letter) for cell, letter in new.items())
                if agrees and search(index + 1, letters | new, used | {word}):
                    return True
        return False

    return search(0, letters_of(pattern), set())
