"""Maps as text: a character for each cell, separated values, or Moving AI's format."""

import csv
import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import groupby

import numpy as np

from noripan._core import checks, files, memory, text
from noripan._core.arrays import Mask
from noripan._core.errors import InputError, LimitError, naming

PLAIN = {"#": True, "1": True, ".": False, "0": False, "S": False, "G": False}
MOVING_AI = {"@": True, "O": True, "T": True, "W": True, ".": False, "G": False, "S": False}
WORDS = {"true": True, "false": False}
SEPARATORS = ",;\t"

Line = tuple[int, str]


def to_text(walls: Mask, tiles: str = ".#", separator: str = "") -> str:
    """A line for each row."""
    step = 1 + len(separator)
    characters = np.full((len(walls), step * (walls.shape[1] - 1) + 2), ord(separator or "\n"), np.uint8)
    characters[:, :-1:step] = np.where(walls, np.uint8(ord(tiles[1])), np.uint8(ord(tiles[0])))
    characters[:, -1] = ord("\n")
    return characters.tobytes().decode()


def write(walls: Mask, path: files.PathLike, suffix: str) -> None:
    memory.require(7 * walls.size)
    if suffix == ".map":
        content = f"type octile\nheight {walls.shape[0]}\nwidth {walls.shape[1]}\nmap\n{to_text(walls, '.@')}"
    else:
        content = to_text(walls) if suffix == ".txt" else to_text(walls, "01", "," if suffix == ".csv" else "\t")
    with files.replacing(path) as file:
        file.write(content.encode())


def read(path: files.PathLike, wall_tiles: set[str] | None) -> Mask:
    content = text.read_text(path)
    if content.count("\n") > 4 * checks.MAX_SIDE:
        raise LimitError(f"{path} has more rows than the limit of {checks.MAX_SIDE:,}")
    memory.require(3 * len(content))
    lines = [(number, line.rstrip()) for number, line in enumerate(content.replace("\xa0", " ").split("\n"), 1)]
    lines = [(number, line) for number, line in lines if line.strip(SEPARATORS + ' "') and line[:3] != "```"]
    if any(re.fullmatch(r"\s*(type\s+\w+|(height|width)\s+\d+)", line, re.I) for _, line in lines[:4]):
        return _read_moving_ai(path, lines, _Tiles(path, MOVING_AI, wall_tiles))
    tiles = _Tiles(path, PLAIN, wall_tiles)
    separator = _separator(lines[-2:])
    while lines and tiles.is_title(lines[0][1], lines[-1][1], separator):
        del lines[0]
    if not lines:
        raise InputError(f"{path} holds no rows of tiles: '#' or 1 for a wall, and '.' or 0 for floor")
    heights = [len(list(block)) for _, block in groupby(number - place for place, (number, _) in enumerate(lines))]
    if len(heights) > 1 and len(set(heights)) == 1 and heights[0] > 1:
        raise InputError(f"{path} looks like {len(heights)} maps with blank lines between; keep one map in a file")
    if _has_spaces_for_floor(lines):
        return _Tiles(path, PLAIN | {" ": False}, wall_tiles).to_walls(lines, str)
    return tiles.to_walls(lines, partial(_split, separator=separator))


def _has_spaces_for_floor(lines: list[Line]) -> bool:
    return not any(re.search(r"[^# SG]", line) for _, line in lines) and any(" " in line.strip() for _, line in lines)


def _read_moving_ai(path: files.PathLike, lines: list[Line], tiles: "_Tiles") -> Mask:
    words = [line.lower().split(maxsplit=1) for _, line in lines[:8]]
    if ["map"] not in words:
        raise InputError(f"{path} has a Moving AI header with no line 'map' to end it")
    end = words.index(["map"])
    header = {each[0]: each[-1] for each in words[:end]}
    if not all(re.fullmatch(r"[0-9]{1,9}", header.get(key, "")) for key in ("height", "width")):
        raise InputError(f"{path} needs a number for both 'height' and 'width' in its header")
    height, width = sized(path, int(header["height"]), int(header["width"]))
    if len(lines) - end - 1 != height:
        raise InputError(f"{path} has {len(lines) - end - 1:,} rows, and its header says {height:,}")
    return tiles.to_walls(lines[end + 1 :], str.strip, width)


def sized(path: files.PathLike, height: object, width: object) -> tuple[int, int]:
    with naming(path):
        return checks.size(height, width)


class _Tiles:
    """What the tiles of one file mean."""

    def __init__(self, path: files.PathLike, known: dict[str, bool], wall_tiles: set[str] | None) -> None:
        self.path, self.known, self.wall_tiles = path, known, wall_tiles
        self.is_wall = cache(self._is_wall)

    def _is_wall(self, tile: str) -> bool | None:
        tile = tile if tile == " " else tile.strip()
        if self.wall_tiles is not None:
            return tile in self.wall_tiles
        if re.fullmatch(r"[01]([.,]0*)?([eE][-+]?0+)?", tile):
            tile = tile[0]
        return self.known.get(tile, WORDS.get(tile.lower()))

    def is_title(self, line: str, last_row: str, separator: str) -> bool:
        """A line of words above the map, or of column names. A row with a mistake in it is neither."""
        words = re.findall(r"[^\W\d_]+", line)
        if not any(len(set(word)) > 1 and word.lower() not in WORDS for word in words) and len(set(words)) < 2:
            return False
        if self.wall_tiles is not None:
            return len(_split(line, separator)) != len(_split(last_row, separator))
        cells = [cell for cell in _split(line, separator) if cell.strip()]
        return 2 * sum(self.is_wall(cell) is not None for cell in cells) < len(cells)

    def to_walls(self, lines: list[Line], split: Callable[[str], Sequence[str]], stated_width: int = 0) -> Mask:
        width = stated_width or len(split(lines[0][1]))
        reason = "the header says" if stated_width else f"line {lines[0][0]} has"
        walls = memory.empty(sized(self.path, len(lines), width), np.bool_)
        for place, (number, line) in enumerate(lines):
            cells = split(line)
            meaning = {tile: self.is_wall(tile) for tile in set(cells)}
            if None in meaning.values():
                raise self._unknown(number, cells)
            if len(cells) != width:
                raise InputError(
                    f"{self.path}, line {number}: the row has {len(cells):,} cells, and {reason} {width:,}"
                )
            walls[place] = np.frombuffer(bytes(map(meaning.__getitem__, cells)), np.bool_)  # type: ignore[arg-type]
        return walls

    def _unknown(self, number: int, cells: Sequence[str]) -> InputError:
        column, tile = next((column, tile) for column, tile in enumerate(cells, 1) if self.is_wall(tile) is None)
        walls, floor = (" ".join(key for key, wall in self.known.items() if wall is kind) for kind in (True, False))
        return InputError(
            f"{self.path}, line {number}, cell {column}: unknown tile {checks.shown(tile)}. "
            f"Walls are {walls} and floor is {floor.strip()} unless wall_tiles (--wall-tile) lists your walls"
        )


def _separator(lines: list[Line]) -> str:
    return next((each for each in "\t;, " if all(each in line.strip() for _, line in lines)), "")


def _split(line: str, separator: str) -> Sequence[str]:
    line = line.strip()
    if len(line) > 64 * checks.MAX_SIDE:
        raise LimitError(f"a row of {len(line):,} characters is past the limit of {checks.MAX_SIDE:,} cells")
    if separator in ("", " "):
        return line.split() if separator else line.strip('"')
    line = line.rstrip(separator + " ")
    if '"' not in line:
        return line.split(separator)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return [line]
