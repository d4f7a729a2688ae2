"""Find a word table's header, and which columns hold what. What is not clear is noted as a doubt."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from noripan._core import checks
from noripan._core.errors import InputError
from noripan.crossword import _word_labels as labels
from noripan.crossword._word_labels import OTHER, ROLES

SAMPLE_ROWS = 200  # how many are looked at
TITLE_ROWS = 10  # how far down a header may be
MAX_COLUMNS = 64  # how many are looked at for their contents
ALL_WORDS = "words"

Row = tuple[int, list[str]]  # a line's number, and its cells
Choice = str | Sequence[str | None] | Mapping[str, str | int]


@dataclass
class Table:
    rows: Iterable[Row]
    names: list[str] | None = None  # when the source says what its header is; empty when it says that it has none
    delimiter: str = ""  # what an unquoted clue may have been cut at
    has_comments: bool = False  # whether text after a score is known to be no clue


@dataclass
class Columns:
    start: int = 0  # the line at which the words start
    places: dict[str, int] = field(default_factory=dict)  # each role's column
    every_cell: bool = False  # whether all cells are words
    clue_runs_on: bool = False  # whether the cells after the clue are its rest
    is_bare: bool = False  # whether the first rows, which alone were looked at, have nothing after their words
    doubts: list[str] = field(default_factory=list)

    def doubt(self, what: str, columns: str) -> None:
        self.doubts.append(f"{what}, give columns={columns!r} (--columns {columns})")


def number(text: str) -> float | None:
    try:
        value = float(text)
    except ValueError:
        grouped = re.fullmatch(r"\s*[-+]?[1-9]\d{0,2}([, \xa0\u202f']\d{3})+(\.\d+)?\s*", text)
        try:
            value = float(re.sub(r"[,\s']", "", text) if grouped else text.replace(",", "."))
        except ValueError:
            return None
    return value if math.isfinite(value) else None


def is_phrase(text: str) -> bool:
    return len(text.split()) > 1


def script(text: str) -> str:
    return unicodedata.name(next(filter(str.isalpha, text), " "), "").partition(" ")[0]


def most(truths: Iterable[bool]) -> bool:
    return sum(1 if truth else -1 for truth in truths) > 0


def find(table: Table, sample: list[Row], header: bool | None, choice: Choice | None) -> Columns:
    found, chosen = Columns(), None if choice is None else _parsed(choice)
    names = table.names
    if names is None or (header and not names):
        skip, has_header = _header(sample, header, chosen, found)
        names = sample[skip][1] if has_header else []
        skip += has_header
        found.start, sample = sample[skip - 1][0] + 1 if skip else 0, sample[skip:]
    rows = [cells for _, cells in sample]
    width, is_whole = max(map(len, [names, *rows])), 0 < len(rows) < SAMPLE_ROWS - TITLE_ROWS
    if chosen is None:
        _by_name(names, rows, found) if names else _by_contents(table, rows, found)
    elif isinstance(choice, str) and choice.strip() == ALL_WORDS:
        found.every_cell = True
    else:
        by_role = isinstance(chosen, list) and set(chosen) - {OTHER} <= set(map(labels.plain, names))
        for role, place in chosen.items() if isinstance(chosen, dict) else zip(chosen, range(len(chosen)), strict=True):
            if role != OTHER:
                found.places[role] = _place(role if by_role else place, names, width if is_whole else MAX_COLUMNS)
    clue = found.places.get("clue")
    if table.delimiter and clue == max(found.places.values(), default=-1):
        found.clue_runs_on = clue == len(names) - 1 if names else _runs_on(rows, clue)
    return found


def _parsed(choice: Any) -> list[str] | dict[str, Any]:
    """Each column's role in order, or each role's column."""
    given = choice
    if isinstance(choice, str):
        parts = [part.strip() for part in choice.split(",")]
        if parts == [ALL_WORDS]:
            return ["word"]
        pairs = [[side.strip() for side in part.split("=", 1)] for part in parts if "=" in part]
        choice = dict(pairs) if len(pairs) == len(parts) else parts
    if isinstance(choice, Mapping | list | tuple) and all(isinstance(role, str | None) for role in choice):
        roles = [role or OTHER for role in choice]
        read = [role for role in roles if role != OTHER]
        if "word" in read and len(set(read).intersection(ROLES)) == len(read):
            return dict(zip(roles, choice.values(), strict=True)) if isinstance(choice, Mapping) else roles
    raise InputError(
        "columns must say what each column holds, of word, clue, score, rank and - for none, as in 'clue,-,word'; "
        f"or name them, as in 'word=Front,clue=Back'; or be 'words' if all cells are words; not {checks.shown(given)}"
    )


def _place(column: Any, names: list[str], width: int) -> int:
    if not isinstance(column, str):
        return checks.integer("a column's index", column, 0, width - 1)
    for spell in (str.strip, labels.plain):
        if spell(column) in (spelled := [spell(name) for name in names]):
            return spelled.index(spell(column))
    known = f"the header has {checks.shown(names)}" if names else "no header has it"
    raise InputError(f"there is no column {checks.shown(column)}: {known}")


def _filled(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def _column(rows: list[list[str]], place: int) -> list[str]:
    return _filled([cells[place] for cells in rows if place < len(cells)])


def _is_numeric(values: list[str]) -> bool:
    return bool(values) and not most(number(value) is None for value in values)


def _header(sample: list[Row], header: bool | None, chosen: object, found: Columns) -> tuple[int, bool]:
    """How many rows are titles, and whether the next is a header."""
    if header is False or not sample:
        return 0, False
    named = [each for each in chosen.values() if isinstance(each, str)] if isinstance(chosen, dict) else []
    for place, (line, cells) in enumerate(sample[:TITLE_ROWS]):
        if named and set(map(labels.plain, named)) <= set(map(labels.plain, cells)):
            return place, True
        if labels.is_header(cells) and (
            all(len(_filled(above)) < len(_filled(cells)) for _, above in sample[:place])
            or line > sample[place - 1][0] + 1
            or any(map(labels.heads_words, cells))
        ):
            return place, True
    titles = _titles(sample)
    (line, first), rows = sample[titles], [cells for _, cells in sample[titles + 1 :]]
    signs = 2 if header or named else _signs_of_header(first, rows)
    if 1 <= signs < 2:
        found.doubts.append(
            f"line {line}, {checks.shown(', '.join(_filled(first)))}, may be a header, and was read as a word; "
            "give header=True or header=False (--header or --no-header)"
        )
    elif titles and not signs and (title := _filled(sample[0][1])[0]).islower() and not title.endswith(":"):
        found.doubts.append(
            f"{checks.shown(title)} was read as a title; if it is a word, give header=False (--no-header)"
        )
    return titles, signs >= 2


def _titles(sample: list[Row]) -> int:
    """A title is alone on its row. It ends in a colon, or is a phrase that stands apart from the rows below."""
    count = 0
    while count < min(TITLE_ROWS, len(sample) - 2) and len(_filled(sample[count][1])) == 1:
        (first, cells), (second, _), (third, _) = sample[count : count + 3]
        title, is_table = _filled(cells)[0], most(len(_filled(below)) > 1 for _, below in sample[count + 1 :])
        if not (title.endswith(":") or (is_phrase(title) and (is_table or second - first > third - second))):
            break
        count += 1
    return count


def _signs_of_header(first: list[str], rows: list[list[str]]) -> float:
    """Two signs settle it, and one is a doubt."""
    cells = _filled(first)
    if any(number(cell) is not None for cell in cells):
        return 0
    columns = [(cell.strip(), _column(rows, place)) for place, cell in enumerate(first[:MAX_COLUMNS])]
    columns = [(cell, values) for cell, values in columns if len(values) > 1]
    if len(cells) > 1 and any(cell and all(number(each) is not None for each in values) for cell, values in columns):
        return 2
    if any(len(labels.plain(cell).split()) > 2 and not labels.role(cell) for cell in cells):
        return 0
    if any(map(labels.heads_words, cells)) and not any(is_phrase(c) and not labels.likely_role(c) for c in cells):
        return 2
    names = [1 if labels.role(cell) else 0.5 if labels.likely_role(cell) else 0 for cell in cells]
    if len(cells) == 1 and labels.role(cells[0]) not in ("word", labels.UNSAID):
        names = []
    elif not all(names) and any(is_phrase(cell) and not name for cell, name in zip(cells, names, strict=True)):
        return 0
    return sum(names) + any(cell and _stands_out(cell, values) for cell, values in columns)


def _stands_out(cell: str, values: list[str]) -> bool:
    """Whether a cell differs from all those below it in its capitals, its script, or in being no phrase."""
    return (
        (cell[0].isupper() and all(value[0].islower() for value in values))
        or (cell != cell.upper() and all(value.isupper() for value in values))
        or (cell.isupper() and not any(value.isupper() for value in values))
        or (len({script(value) for value in values}) == 1 and script(cell) != script(values[0]))
        or (not is_phrase(cell) and all(map(is_phrase, values)))
    )


def _by_name(names: list[str], rows: list[list[str]], found: Columns) -> None:
    roles, places = list(map(labels.likely_role, names)), found.places
    for place in sorted(range(len(names)), key=lambda place: labels.preference(names[place])):
        if (role := roles[place]) in ROLES:
            places.setdefault(role, place)
    unknown = {place: _column(rows, place) for place, role in enumerate(roles) if role in (None, labels.UNSAID)}
    texts = [place for place, values in unknown.items() if values and not _is_numeric(values)]
    if "word" not in places:
        short = [place for place in texts if not most(map(is_phrase, unknown[place]))] or texts
        if not texts or (len(short) > 1 and len(texts) > 2):
            raise InputError(
                f"cannot tell which of the columns {checks.shown(names)} has the words; "
                "give columns='word=NAME,clue=NAME' (--columns), or header=False (--no-header) if that is no header"
            )
        places["word"] = short[0]
        texts.remove(short[0])
        if len(texts) == 1:
            places.setdefault("clue", texts[0])
    if "clue" not in places and texts:
        if len(texts) == 1 and (roles[texts[0]] or most(map(is_phrase, unknown[texts[0]]))):
            places["clue"] = texts[0]
        else:
            spelled = _spelled(places | {"clue": texts[0]})
            found.doubt(f"the column {checks.shown(names[texts[0]])} was not read; if it has the clues", spelled)
    numbers = [place for place, values in unknown.items() if place > places["word"] and _is_numeric(values)]
    if numbers and not places.keys() & {"score", "rank"}:
        spelled = _spelled(places | {"score": numbers[0]})
        found.doubt(f"the column {checks.shown(names[numbers[0]])} was not read; if it has the scores", spelled)


def _by_contents(table: Table, rows: list[list[str]], found: Columns) -> None:
    """The first column of text has the words, the next one the clues, and the first of numbers after it the scores."""
    columns = {place: _column(rows, place) for place in range(min(MAX_COLUMNS, max(map(len, rows), default=0)))}
    numbers = [place for place, values in columns.items() if _is_numeric(values)]
    texts = [place for place, values in columns.items() if values and place not in numbers]
    word, places = texts[0] if texts else 0, found.places
    places["word"] = word
    if len(rows) == 1 and len(texts) > 2 and not numbers and table.names is None:  # cat, dog, bird
        found.every_cell = True
        return
    if score := next((place for place in numbers if place > word), None):
        places["score"] = score
    if len(texts) < 2:
        found.is_bare = not score
        return
    clue, words, clues = texts[1], columns[word], columns[texts[1]]
    may_be_comments = table.delimiter == ";" and (word, score, clue) == (0, 1, 2)
    is_sparse = 2 * len(clues) <= len(rows)
    if may_be_comments and (table.has_comments or (is_sparse and all(map(str.isupper, words)))):
        return
    places["clue"] = clue
    later = [place for place in texts[2:] if not _runs_on(rows, clue)]
    if may_be_comments and len(clues) < len(rows):
        found.doubt("the text after a score was read as a clue; if it is a comment", "word,score,-")
    elif not numbers and _may_all_be_words(rows, [columns[place] for place in texts], table.delimiter):
        found.doubt("each line was read as one word and its clue; if they are all words", ALL_WORDS)
    elif most(map(is_phrase, words)) and not most(map(is_phrase, clues)):
        swapped = _spelled(places | {"word": clue, "clue": word})
        found.doubt(f"{checks.shown(words[0])} was read as a word; if the clues come first", swapped)
    elif not most(map(is_phrase, clues)) and (wordy := [at for at in later if most(map(is_phrase, columns[at]))]):
        moved = _spelled(places | {"clue": wordy[0]})
        found.doubt(f"{checks.shown(clues[0])} was read as a clue; if column {wordy[0] + 1} has the clues", moved)


def _may_all_be_words(rows: list[list[str]], texts: list[list[str]], delimiter: str) -> bool:
    """Two columns only if they are single words of one script, and are spaced as a list in prose is."""
    if len(texts) > 2:
        return not any(most(map(is_phrase, values)) for values in texts[1:3])
    is_prose = delimiter == "," and all(cell.startswith(" ") for cells in rows for cell in cells[1:] if cell)
    return is_prose and not any(map(is_phrase, texts[1])) and len(set(map(script, texts[0] + texts[1]))) == 1


def _runs_on(rows: list[list[str]], clue: int) -> bool:
    """Cells after a clue are columns of their own when all rows have as many, unless they are spaced as prose is."""
    is_prose = all(cell.startswith(" ") for cells in rows for cell in cells[clue + 1 :])
    is_prose &= not any(cells[clue].startswith(" ") and len(cells) > clue + 1 for cells in rows if len(cells) > clue)
    return is_prose or len(rows) < 3 or len(set(map(len, rows))) > 1


def _spelled(places: dict[str, int]) -> str:
    roles = {place: role for role, place in places.items()}
    return ",".join(roles.get(place, OTHER) for place in range(max(roles) + 1))
