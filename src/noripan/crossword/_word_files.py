"""Read word lists as people save them: one word a line, or a table with scores and clues."""

import csv
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from noripan._core import checks
from noripan._core.errors import InputError
from noripan.crossword import _letters

SAMPLE_LINES = 200
TITLE_LINES = 10  # how far down a header may be
QUOTED_LINES = 20  # how many lines one quoted cell may span

_WORD_NAMES = {
    "word",
    "words",
    "answer",
    "answers",
    "entry",
    "term",
    "headword",
    "단어",
    "낱말",
    "표제어",
    "정답",
    "어휘",
}
_LONE_HEADERS = {"word", "words", "단어", "낱말", "표제어"}
_CLUE_NAMES = {
    "clue",
    "clues",
    "hint",
    "definition",
    "meaning",
    "question",
    "뜻",
    "뜻풀이",
    "힌트",
    "설명",
    "의미",
    "문제",
}
_SCORE_NAMES = {"score", "weight", "frequency", "freq", "count", "점수", "빈도"}
_RANK_NAMES = {"level", "rank", "difficulty", "grade", "등급", "난이도", "순위"}  # lower is commoner
_DELIMITER = re.compile(r"[\t;,|:=]| [-\u2013\u2014] ")
_QUOTED = re.compile(r'"[^"]*"')
_LIST_MARK = re.compile(r"\s*(\d+[.)]|[-*\u2022])\s+")


@dataclass
class Collected:
    """Distinct words in the order given. A word with no score has NaN."""

    scores: dict[str, float] = field(default_factory=dict)
    clues: dict[str, str] = field(default_factory=dict)
    skipped: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    misfits: list[str] = field(default_factory=list)  # real words that are too short or too long

    def add(self, line: int, text: str, score: float = math.nan, clue: str = "") -> None:
        word = _letters.spelled(text)
        if reason := _letters.fault(word):
            if reason != "not a word":
                self.misfits.append(word)
        elif word in self.scores:
            reason = "repeated"
        else:
            self.scores[word] = score
        if reason:
            self.skipped[reason].append(line)
        if clue:
            self.clues.setdefault(word, clue)


@dataclass(frozen=True)
class _Columns:
    word: int = 0
    clue: int | None = None
    score: int | None = None
    sign: int = 1
    count: int = 1


def parse(text: str, name: str) -> Collected:
    lines = text.split("\n")
    delimiter = _delimiter(list(islice(filter(_has_content, lines), SAMPLE_LINES)), name)
    sample = list(islice(_rows(lines, delimiter), SAMPLE_LINES))
    found = Collected()
    header = _from_header(sample)
    if not header and len(sample) == 1 and len(sample[0][1]) > 2 and all(_number(c) is None for c in sample[0][1]):
        for cell in filter(str.strip, sample[0][1]):  # cat, dog, bird
            found.add(sample[0][0], cell)
        return found
    columns, start = header or _from_contents(sample, lines)
    for line, cells in _rows(lines, delimiter):
        if line < start:
            found.skipped["a title or header"].append(line)
        else:
            _add_row(found, line, cells, columns, delimiter)
    return found


def _add_row(found: Collected, line: int, cells: list[str], columns: _Columns, delimiter: str) -> None:
    if len(cells) < columns.count:
        cells += [""] * (columns.count - len(cells))
    word, score, clue = cells[columns.word], math.nan, ""
    if not word.isalpha() and (mark := _LIST_MARK.match(word)):
        word = word[mark.end() :]
    if columns.score is not None and cells[columns.score].strip():
        if (number := _number(cells[columns.score])) is None:
            found.skipped["a score that is not a number"].append(line)
            return
        score = columns.sign * number
    if columns.clue is not None:
        clue = cells[columns.clue]
        if columns.clue == columns.count - 1:  # a last column may hold the delimiter unquoted
            clue = delimiter.join(cells[columns.clue :]).rstrip(delimiter)
        clue = " ".join(clue.split())
    found.add(line, word, score, clue)


def _has_content(line: str) -> bool:
    return bool(line.strip(" \t,;\xa0\u3000")) and not line.lstrip().startswith(("#", "//"))


def _number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        grouped = re.fullmatch(r"\s*[-+]?[1-9]\d{0,2}([, \xa0\u202f']\d{3})+(\.\d+)?\s*", text)
        try:
            number = float(re.sub(r"[,\s']", "", text) if grouped else text.replace(",", "."))
        except ValueError:
            return None
    return number if math.isfinite(number) else None


def _delimiter(sample: list[str], name: str) -> str:
    """The one that most often comes first on a line. A space stands for `WORD 50`, and a newline for none."""
    firsts = Counter(found[0] for line in sample if (found := _DELIMITER.search(_QUOTED.sub("", line.strip(" :")))))
    if 2 * sum("\t" in line.strip() for line in sample) > len(sample):
        return "\t"
    if firsts:
        return firsts.most_common(1)[0][0]
    if 2 * sum(bool(re.search(r"\S\s+-?[\d.]+\s*$", line)) for line in sample) > len(sample):
        return " "
    wordy = [line for line in sample if len(line.split()) > 3]
    if 2 * len(wordy) > len(sample):
        raise InputError(
            f"{name}: cannot tell the word from the rest in {checks.shown(wordy[0])}; "
            "put one word on each line, with a tab, comma or semicolon before its clue"
        )
    return "\n"


def _rows(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number and cells. A quote that does not enclose a whole cell is just text."""
    resume = 0
    for index, line in enumerate(lines):
        if index < resume or not (line[:1].isalpha() or _has_content(line)):
            continue
        cells = line.rsplit(None, 1) if delimiter == " " else line.split(delimiter)
        if '"' in line and len(delimiter) == 1:
            following = (each.rstrip(" ") + "\n" for each in lines[index : index + QUOTED_LINES])
            reader = csv.reader(following, delimiter=delimiter.strip(" \n") or "\t", strict=True, skipinitialspace=True)
            try:
                quoted = next(reader)
            except csv.Error:
                pass
            else:
                cells, resume = cells if delimiter == " " else quoted, index + reader.line_num
        yield index + 1, cells


def _from_header(sample: list[tuple[int, list[str]]]) -> tuple[_Columns, int] | None:
    """The columns, and the line at which the words start."""
    for place, (line, cells) in enumerate(sample[:TITLE_LINES]):
        names = [re.sub(r"\(.*\)", "", cell).strip().lower() for cell in cells]
        word, clue, score, rank = (
            next((index for index, name in enumerate(names) if name in known), None)
            for known in (_WORD_NAMES, _CLUE_NAMES, _SCORE_NAMES, _RANK_NAMES)
        )
        if word is None:
            continue
        is_plain_header = place == 0 and names[word] in _LONE_HEADERS
        is_plain_header &= all(" " not in name and _number(name) is None for name in names)
        if is_plain_header or (clue, score, rank) != (None, None, None):
            sign = -1 if score is None else 1
            return _Columns(word, clue, rank if score is None else score, sign, len(names)), line + 1
    return None


def _from_contents(sample: list[tuple[int, list[str]]], lines: list[str]) -> tuple[_Columns, int]:
    """The first column of text has the words, the next one the clues, and the first of numbers after it the scores."""
    texts: list[int] = []
    numbers: list[int] = []
    for column in range(min(TITLE_LINES, max((len(cells) for _, cells in sample), default=0))):
        values = [cells[column] for _, cells in sample if column < len(cells) and cells[column].strip()]
        if values and (column < 2 or len(texts) < 2 or 2 * len(values) > len(sample)):
            numeric = 2 * sum(_number(value) is not None for value in values) >= len(values)
            (numbers if numeric else texts).append(column)
    word = texts[0] if texts else 0
    clue = texts[1] if len(texts) > 1 else None
    score = next((column for column in numbers if column > word), None)
    count = 1 + max(word, clue or 0, score or 0)
    if clue is not None and all(len(cells) == len(sample[0][1]) for _, cells in sample) and len(sample) > 2:
        count = len(sample[0][1])
    return _Columns(word, clue, score, 1, count), sample[1][0] if _starts_with_title(sample, lines) else 0


def _starts_with_title(sample: list[tuple[int, list[str]]], lines: list[str]) -> bool:
    """A phrase alone on the first line, which ends in a colon, or stands apart from the lines below."""
    if len(sample) < 3 or any(cell.strip() for cell in sample[0][1][1:]):
        return False
    (first, _), (second, cells), (third, _) = sample[:3]
    title = lines[first - 1].strip()
    return title.endswith(":") or (" " in title and (len(cells) > 1 or second - first > third - second))
