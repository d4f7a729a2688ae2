"""Cut a word list's text into rows: plain lines, delimited tables, Anki's exports and Hunspell's dictionaries."""

import csv
import html
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile

from noripan._core import checks
from noripan._core.errors import InputError
from noripan.crossword import _word_labels, _word_tables
from noripan.crossword._word_columns import ALL_WORDS, SAMPLE_ROWS, Row, Table, is_phrase, most, script
from noripan.crossword._word_tables import Collected, Options

QUOTED_LINES = 20  # how many lines one quoted cell may span
SPACE, NONE = " ", "\n"  # as delimiters: that of `WORD 50`, and that of a list with one column

_DELIMITER = re.compile(r"[\t;,|=]|:(?!//)| [-\u2013\u2014] ")
_QUOTED = re.compile(r'"[^"]*"')
_ANKI_HEADER = re.compile(r"#(separator|html|columns|tags|deck|notetype|\w+ column|if matches):(.*)", re.IGNORECASE)
_ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_ANKI_MARKUP = re.compile(r"<br ?/?>|</(div|span|[biu])>|&nbsp;|\[sound:")
_SOUND = re.compile(r"\[sound:[^\[\]]*\]")
_HUNSPELL_EXTRAS = re.compile(r"/|\t| \w\w:| #")


def collect(text: str, suffix: str, options: Options) -> Collected:
    lines, doubts = text.split("\n"), []
    if settings := _anki_settings(lines):
        table = _anki(lines, settings)
    elif _is_hunspell(lines, suffix):
        table = _hunspell(lines)
    else:
        sample = list(islice(filter(_has_content, lines), SAMPLE_ROWS))
        if declared := re.fullmatch(r"sep=(.)", lines[0]):  # Excel's way to say it
            lines[0] = ""
        delimiter = declared[1] if declared else _delimiter(sample)
        rows = _rows(lines, delimiter)
        if delimiter == NONE and options.columns is None:
            doubts = _doubts_of_spaces(sample)
        elif delimiter == NONE and options.columns not in ("word", ["word"], ("word",)):
            cuts = -1 if options.columns == ALL_WORDS else 1
            rows = ((line, cells if len(cells) > 1 else cells[0].split(None, cuts)) for line, cells in rows)
        elif delimiter == "\t" and any(map(_ANKI_MARKUP.search, sample)):  # an older Anki writes no headers
            rows = ((line, list(map(_without_markup, cells))) for line, cells in rows)
        table = Table(rows, delimiter=delimiter.strip(NONE), has_comments=suffix == ".dict")
    found = _word_tables.collect(table, options)
    found.doubts += doubts
    return found


def _has_content(line: str) -> bool:
    return bool(line.strip(" \t,;\xa0\u3000")) and not line.lstrip().startswith(("#", "//"))


def _delimiter(sample: list[str]) -> str:
    """The one that most often comes first on a line."""
    if most("\t" in line.strip() for line in sample):
        return "\t"
    firsts = Counter(found[0] for line in sample if (found := _DELIMITER.search(_QUOTED.sub("", line.strip(" :")))))
    if firsts:
        return firsts.most_common(1)[0][0]
    return SPACE if most(bool(re.search(r"\S\s+-?[\d.]+\s*$", line)) for line in sample) else NONE


def _doubts_of_spaces(sample: list[str]) -> list[str]:
    """Lines with nothing but spaces between their parts may be phrases, several words, or words with clues."""
    advice = "give columns='word', 'word,clue' or 'words' (--columns) for a phrase, a word with its clue, or several"
    parts = [[part for part in line.split() if any(map(str.isalpha, part))] for line in sample]
    longest = checks.shown(max(sample, key=len, default=""))
    if most(len(each) > 3 for each in parts):
        raise InputError(f"cannot tell the word from the rest in {longest}; {advice}")
    if most(len(each) > 2 or len(set(map(script, each))) > 1 for each in parts):
        return [f"{longest} was read as one word; {advice}"]
    return []


def _rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    """A quote that does not enclose a whole cell is just text."""
    resume, started = 0, False
    for index, line in enumerate(lines):
        if index < resume:
            continue
        if not (line[:1].isalpha() or _has_content(line)):
            if not started and (names := _marked_header(line, delimiter)):
                started = True
                yield index + 1, names
            continue
        cells = line.rsplit(None, 1) if delimiter == SPACE else line.split(delimiter)
        if '"' in line and len(delimiter) == 1 and delimiter != SPACE:
            following = (each.rstrip(" ") + "\n" for each in lines[index : index + QUOTED_LINES])
            reader = csv.reader(following, delimiter=delimiter.strip(NONE) or "\t", strict=True, skipinitialspace=True)
            with suppress(csv.Error):
                cells, resume = next(reader), index + reader.line_num
        if len(cells) == 1 and not line.isalpha() and not line.lstrip().startswith('"'):
            parts = _DELIMITER.split(line.strip(" :"), maxsplit=1)  # a line may have a separator of its own
            is_title = not started and (re.search(r"\w \d", parts[0]) or not "".join(lines[index + 1 : index + 2]))
            cells = cells if is_title or len(parts) == 1 else parts
        started = True
        yield index + 1, cells


def _marked_header(line: str, delimiter: str) -> list[str] | None:
    """A header that looks like a comment: `#,clue,word`, or `# clue,word`."""
    cells = [cell.strip(' "') for cell in line.split(delimiter)]
    if cells[0] == "#" and any(cell and (_word_labels.likely_role(cell) or not is_phrase(cell)) for cell in cells[1:]):
        return cells
    cells[0] = cells[0].lstrip("# ")
    return cells if _word_labels.is_header(cells) and all(map(_word_labels.role, cells)) else None


def _anki_settings(lines: list[str]) -> dict[str, str]:
    headers = map(_ANKI_HEADER.match, takewhile(lambda line: line.startswith("#"), lines))
    settings = {found[1].lower(): found[2] for found in headers if found}
    return settings if settings.keys() - {"tags", "deck"} else {}


def _anki(lines: list[str], settings: dict[str, str]) -> Table:
    """The fields of each note, without its deck, tags and the like."""
    start = sum(1 for _ in takewhile(lambda line: line.startswith("#"), lines))
    named = settings.get("separator") or _delimiter(lines[start : start + SAMPLE_ROWS]).strip(NONE) or "\t"
    delimiter = _ANKI_SEPARATORS.get(named.strip().lower().rstrip("\t,;"), named[0])
    others = {value.strip("\t ,;") for key, value in settings.items() if key.endswith(" column")}
    is_html = not settings.get("html", "").strip().lower().startswith("false")

    def fields(cells: list[str]) -> list[str]:
        kept = [cell for place, cell in enumerate(cells, 1) if str(place) not in others]
        return [_without_markup(cell) if is_html else _SOUND.sub("", cell) for cell in kept]

    try:
        reader = csv.reader((f"{line}\n" for line in lines[start:]), delimiter=delimiter)
        rows = [(start + reader.line_num, fields(cells)) for cells in reader if "".join(cells).strip()]
    except (csv.Error, ValueError) as error:
        raise InputError(f"this is not a sound Anki export ({error})") from None
    return Table(rows, fields(settings["columns"].split(delimiter)) if "columns" in settings else [])


def _without_markup(field: str) -> str:
    spaced = re.sub(r"</?(br|div|p|li|tr|td|hr)\b[^<>]*>", " ", _SOUND.sub("", field), flags=re.IGNORECASE)
    return html.unescape(re.sub(r"</?[A-Za-z!][^<>]*>", "", spaced))


def _is_hunspell(lines: list[str], suffix: str) -> bool:
    """It has two of these: the suffix, a first line with the number of words, and flags after a slash."""
    has_count = bool(re.fullmatch(r"\s*\d+\s*(\s[#/].*)?", lines[0]))
    has_flags = any(re.match(r"[^\s/,;]+/\S", line) for line in lines[:SAMPLE_ROWS])
    return (suffix == ".dic") + has_count + has_flags > 1


def _hunspell(lines: list[str]) -> Table:
    """The stems. An indented line is a comment."""
    rows = (
        (line, [_HUNSPELL_EXTRAS.split(entry, maxsplit=1)[0]])
        for line, entry in enumerate(lines, 1)
        if entry.strip() and not entry.startswith(("\t", "#", "/")) and not (line == 1 and entry.split()[0].isdigit())
    )
    return Table(rows, [])
