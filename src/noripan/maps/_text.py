"""Maps as text: a character for each cell, separated values, or Moving AI's format."""

import re
from functools import cache
from itertools import groupby

import numpy as np

from noripan._core import checks, files, memory, tables, text
from noripan._core.arrays import Mask
from noripan._core.errors import InputError, LimitError, naming, warn
from noripan._core.tables import Row

PLAIN = {"#": True, "1": True, ".": False, "0": False, "S": False, "G": False}
MOVING_AI = {"@": True, "O": True, "T": True, "W": True, ".": False, "G": False, "S": False}
WORDS = {"true": "1", "false": "0"}
SEPARATORS = ",;\t"

Line = tuple[int, str]
Rows = dict[int, Row]  # by the number of their line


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


def read(path: files.PathLike, wall_tiles: set[str] | None, header: bool | None, encoding: str | None) -> Mask:
    content = text.read_text(path, encoding=encoding)
    if content.count("\n") > 4 * checks.MAX_SIDE:
        raise LimitError(f"{path} has more rows than the limit of {checks.MAX_SIDE:,}")
    memory.require((8 if any(each in content for each in SEPARATORS + " ") else 3) * len(content))
    lines = [line for line in enumerate(content.replace("\xa0", " ").split("\n"), 1) if line[1][:3] != "```"]
    filled = [(number, line) for number, line in lines if line.strip().strip(SEPARATORS + ' "')]
    if any(re.fullmatch(r"\s*(type\s+\w+|(height|width)\s+\d+)\s*", line, re.I) for _, line in filled[:4]):
        return _read_moving_ai(path, filled, _Tiles(path, MOVING_AI, wall_tiles))
    tiles, separator, title = _Tiles(path, PLAIN, wall_tiles), _separator([line for _, line in filled]), (-1, "")
    while filled and tiles.is_title(filled[0][1], filled[-1][1], separator):
        title = filled.pop(0)
    if not filled:
        raise InputError(f"{path} holds no rows of tiles: '#' or 1 for a wall, and '.' or 0 for floor")
    spaced = separator in ("", " ") and tiles.has_spaces_for_floor([line for _, line in filled])
    separator = "" if spaced else separator
    rows: Rows = {number: line if spaced else tiles.split(line, separator) for number, line in filled}
    blanks = {number: line for number, line in lines if number > title[0] + 1 and number not in rows}
    rows = _without_labels(rows, tiles.split(title[1], separator), tiles, header)
    if spaced or (separator in tuple(SEPARATORS) and tiles.has_empty_floor(rows)):
        rows = _with_blank_floor(rows, blanks, tiles, separator)
    else:
        rows = _without_margins(rows)
    _check_gaps(rows, blanks, tiles, separator, spaced)
    return tiles.to_walls(rows)


def _separator(lines: list[str]) -> str:
    """What parts the cells of the last rows, since the first may be a title. Tabs may be a mere indent."""
    indents = {len(line) - len(line.lstrip("\t")) for line in lines}
    tabbed = len(indents) > 1 or any("\t" in line.strip() for line in lines)
    last = [line if tabbed else line.strip() for line in lines[-2:]]
    return next((each for each in "\t;, " if all(each in line.strip(" ") for line in last)), "")


def _without_labels(rows: Rows, title: Row, tiles: "_Tiles", header: bool | None) -> Rows:
    table = list(rows.values())
    if lines := [row for row in table if isinstance(row, str)]:
        found = tables.labels_of_lines(lines, title) if tiles.wall_tiles else tables.Labels(named=bool(title))
    else:
        if not any(row[-1] for row in table):
            table = [_trimmed(row) for row in table]
        found = tables.labels(table, _trimmed(title), lambda tile: tiles.could_hold(tile, table[-1]))
    top, left = found.settled(header, f"{tiles.path}, line {min(rows)}")
    if top == len(rows):
        raise InputError(f"{tiles.path} holds no rows of tiles under its header")
    return {number: row[left:] if left else row for number, row in list(rows.items())[top:]}


def _trimmed(row: Row) -> Row:
    end = len(row)
    while end and not row[end - 1].strip():
        end -= 1
    return row if end == len(row) else row[:end]


def _without_margins(rows: Rows) -> Rows:
    left = min(next((place for place, tile in enumerate(row) if tile), 0) for row in rows.values())
    return {number: _trimmed(row[left:] if left else row) for number, row in rows.items()}


def _with_blank_floor(rows: Rows, blanks: dict[int, str], tiles: "_Tiles", separator: str) -> Rows:
    """The rows of a map whose floor is spaces or empty cells, with those that hold nothing else."""
    tiles.known = tiles.known | {"": False, " ": False}
    trimmed = {number: _trimmed(row) for number, row in rows.items()}
    widths, used = ({len(row) for row in each.values()} for each in (rows, trimmed))
    may_be_padding = tiles.has_written_floor(rows) or (len(used) == 1 and not separator and not tiles.wall_tiles)
    if len(widths) > 1:
        rows = trimmed if len(used) == 1 else rows
    elif max(used) < max(widths) and may_be_padding:
        settle = "write it as '.' or 0" if separator or tiles.wall_tiles else "give wall_tiles='#' (--wall-tile '#')"
        warn(f"{tiles.path}: the blanks that end every row are left out. If they are floor, {settle}")
        rows = {number: row[: max(used)] for number, row in rows.items()}
    first, last, width = min(rows), max(rows), len(rows[min(rows)])
    floor = {
        number: " " * width
        for number, line in blanks.items()
        if line and (first < number < last or len(tiles.split(line, separator) if separator else line) == width)
    }
    return dict(sorted((rows | floor).items()))


def _check_gaps(rows: Rows, blanks: dict[int, str], tiles: "_Tiles", separator: str, spaced: bool) -> None:
    """Blank lines between the rows are left out, but they may part several maps or stand for floor."""
    first, last = min(rows), max(rows)
    settle = "If a blank line is a row of floor, write out its cells" + (" as spaces" if spaced else "")
    heights = [len(list(block)) for _, block in groupby(number - place for place, number in enumerate(rows))]
    if len(heights) > 1 and len(set(heights)) == 1 and heights[0] > 1:
        raise InputError(
            f"{tiles.path} looks like {len(heights)} maps with blank lines between; keep one map in a file. {settle}"
        )
    for number, line in blanks.items():
        as_wide = len(tiles.split(line, separator) if separator else line) == len(rows[first])
        could_be_floor = spaced or (as_wide and (not separator or tiles.wall_tiles is not None))
        if first < number < last and number not in rows and could_be_floor:
            warn(f"{tiles.path}, line {number} is blank, and is left out. {settle}")
            return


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
    return tiles.to_walls({number: line.strip() for number, line in lines[end + 1 :]}, width)


def sized(path: files.PathLike, height: object, width: object) -> tuple[int, int]:
    with naming(path):
        return checks.size(height, width)


class _Tiles:
    """What the tiles of one file mean."""

    def __init__(self, path: files.PathLike, known: dict[str, bool], wall_tiles: set[str] | None) -> None:
        self.path, self.known = path, known
        self.plain = cache(lambda tile: WORDS.get(tile.strip().lower()) or tables.plain(tile))
        self.wall_tiles = None if wall_tiles is None else {self.plain(tile) or tile for tile in wall_tiles}

    def is_wall(self, tile: str) -> bool | None:
        return self.known.get(tile) if self.wall_tiles is None else tile in self.wall_tiles

    def split(self, line: str, separator: str) -> Row:
        if len(line) > 64 * checks.MAX_SIDE:
            raise LimitError(f"a row of {len(line):,} characters is past the limit of {checks.MAX_SIDE:,} cells")
        return list(map(self.plain, tables.split(line, separator))) if separator else line.strip().strip('"')

    def could_hold(self, tile: str, row: Row) -> bool:
        """Whether a tile could be in the same map as this row. A word could not be among numbers or signs."""
        if self.wall_tiles is None:
            return tile in self.known
        return tile in self.wall_tiles or not tables.has_letter(tile) or any(map(tables.has_letter, row))

    def is_title(self, line: str, last_row: str, separator: str) -> bool:
        """A line of words above the map, or of column names. A row with a mistake in it is neither."""
        words = re.findall(r"[^\W\d_]+", line)
        if not any(len(set(word)) > 1 and word.lower() not in WORDS for word in words) and len(set(words)) < 2:
            return False
        row, last = self.split(line, separator), self.split(last_row, separator)
        cells = [cell for cell in row if cell.strip()]
        if self.wall_tiles is None:
            return 2 * sum(cell in self.known for cell in cells) < len(cells)
        if separator not in tuple(SEPARATORS):
            drawn = len(line) == len(last_row) and any(each in line for each in self.wall_tiles if not each.isdigit())
            return len(row) != len(last) and not drawn
        strange = not any(self.could_hold(cell, last) for cell in cells)
        return strange or (len(_trimmed(row)) != len(_trimmed(last)) and {*self.wall_tiles, *last}.isdisjoint(cells))

    def has_spaces_for_floor(self, lines: list[str]) -> bool:
        """There is no other floor, or else the lines are of one length and the spaces do not part them into cells."""
        walls = {tile for tile in self.wall_tiles or "#" if not tile.isdigit()}
        if all(set(line) <= {*walls, *" SG"} for line in lines):
            return True
        if self.wall_tiles is None or len(set(map(len, lines))) > 1:
            return False
        signs = {tile for tile in walls if not tile.isalnum()}
        joined = any(len(word) > 1 and not signs.isdisjoint(word) for line in lines for word in line.split())
        return (joined and any(" " in line.strip() for line in lines)) or len({len(line.split()) for line in lines}) > 1

    def has_written_floor(self, rows: Rows) -> bool:
        return any(not self.is_wall(tile) for tile in set().union(*rows.values()) - {"", *" SG"})

    def has_empty_floor(self, rows: Rows) -> bool:
        """There is no other floor, or else `wall_tiles` makes floor of the empty cells inside the map."""
        if not self.has_written_floor(rows):
            return True
        trimmed = [_trimmed(row) for row in rows.values()]
        return self.wall_tiles is not None and any("" in row or len(row) != len(trimmed[0]) for row in trimmed)

    def to_walls(self, rows: Rows, stated_width: int = 0) -> Mask:
        width = stated_width or len(rows[min(rows)])
        reason = "the header says" if stated_width else f"line {min(rows)} has"
        walls, seen = memory.empty(sized(self.path, len(rows), width), np.bool_), set[str]()
        for place, (number, cells) in enumerate(rows.items()):
            meaning = {tile: self.is_wall(tile) for tile in set(cells)}
            if None in meaning.values():
                raise self._unknown(number, cells)
            if len(cells) != width:
                raise InputError(
                    f"{self.path}, line {number}: the row has {len(cells):,} cells, and {reason} {width:,}"
                )
            walls[place] = np.frombuffer(bytes(map(meaning.__getitem__, cells)), np.bool_)  # type: ignore[arg-type]
            seen.update(meaning)
        self._check_wall_tiles(seen)
        return walls

    def _check_wall_tiles(self, seen: set[str]) -> None:
        """One list may serve many maps, so a tile may be absent, unless there is another that it may have meant."""
        listed = self.wall_tiles or set()
        absent, floor = listed - seen, seen - listed
        strange = [tile for tile in floor if tile.strip() and self.known.get(tile) is not False]
        mistaken = any(len(floor) > 1 or any(each in tile for each in absent) for tile in strange)
        if absent and (absent == listed or mistaken):
            warn(
                f"{self.path} has no tile {_listed(absent)}, and {_listed(floor)} is read as floor. "
                "List the file's own walls in wall_tiles (--wall-tile, once for each)"
            )

    def _unknown(self, number: int, cells: Row) -> InputError:
        column, tile = next((column, tile) for column, tile in enumerate(cells, 1) if self.is_wall(tile) is None)
        walls, floor = (" ".join(key for key, wall in self.known.items() if wall is kind) for kind in (True, False))
        return InputError(
            f"{self.path}, line {number}, cell {column}: unknown tile {checks.shown(tile)}. "
            f"Walls are {walls} and floor is {floor.strip()} unless wall_tiles (--wall-tile) lists your walls"
        )


def _listed(tiles: set[str]) -> str:
    return " or ".join(map(checks.shown, sorted(tiles)[:8])) + (" or the rest" if len(tiles) > 8 else "")
