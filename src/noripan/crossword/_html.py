"""A page to print: the puzzle with its clues, and then the solution on a sheet of its own."""

from html import escape

from noripan._core import files
from noripan.crossword import _contents
from noripan.crossword._contents import Contents

PAGE_MILLIMETERS, LARGEST_CELL = 170, 12

STYLE = """
body { font: 11pt/1.35 system-ui, sans-serif; color: #000; background: #fff; max-width: 180mm; margin: 8mm auto; }
h1 { font-size: 18pt; margin: 0 0 2mm; }
h2 { font-size: 12pt; margin: 4mm 0 1mm; break-after: avoid; }
table { border-collapse: collapse; table-layout: fixed; margin: 4mm auto; break-inside: avoid; }
td { width: var(--cell); height: var(--cell); box-sizing: border-box; padding: 0; position: relative;
  text-align: center; font-size: calc(var(--cell) * .52); line-height: 1; }
td.letter { border: 1px solid #000; }
td.rebus { font-size: calc(var(--cell) * .26); }
td.circle::after { content: ""; position: absolute; inset: 0; border: 1px solid #777; border-radius: 50%; }
td.block { background: #ddd; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
.solid td.block { background: #000; border: 1px solid #000; }
td small { position: absolute; top: 1px; left: 2px; font-size: calc(var(--cell) * .25); }
.tray { text-align: center; }
.tray span { display: inline-block; width: 8mm; line-height: 8mm; margin: .7mm;
  border: 1px solid #000; border-radius: 1.5mm; }
.clues { display: flex; gap: 8mm; }
.clues section { flex: 1; }
ol { margin: 0; padding-left: 8mm; word-break: keep-all; overflow-wrap: anywhere; }
li { break-inside: avoid; }
.solution { break-before: page; margin-top: 12mm; }
"""
HEADINGS = {
    "en": {"title": "Crossword", "Across": "Across", "Down": "Down", "solution": "Solution", "bridge": "extra word"},
    "ko": {"title": "낱말 퍼즐", "Across": "가로", "Down": "세로", "solution": "정답", "bridge": "연결 낱말"},
}


def write(puzzle: Contents, path: files.PathLike) -> None:
    language = "ko" if any("가" <= letter <= "힣" for letter in "".join(puzzle.grid)) else "en"
    headings = HEADINGS[language]
    title = escape(puzzle.title or headings["title"])
    cell = min(LARGEST_CELL, PAGE_MILLIMETERS / max(puzzle.width, puzzle.height))
    parts = [
        f'<!DOCTYPE html>\n<html lang="{language}">\n<head>\n<meta charset="utf-8">\n<title>{title}</title>',
        f'<style>{STYLE}</style>\n</head>\n<body style="--cell: {cell:.2f}mm">\n<h1>{title}</h1>',
        *(f"<p>{escape(line)}</p>" for line in (puzzle.author, puzzle.notes) if line),
        _table(puzzle, solved=False),
        _helps(puzzle),
        f'<div class="clues">{_clues(puzzle, True, headings)}{_clues(puzzle, False, headings)}</div>',
        f"<p>{escape(puzzle.copyright)}</p>" if puzzle.copyright else "",
        f'<section class="solution"><h2>{headings["solution"]}</h2>{_table(puzzle, solved=True)}</section>',
        "</body>\n</html>\n",
    ]
    with files.replacing(path) as file:
        file.write("\n".join(filter(None, parts)).encode(errors="replace"))


def _table(puzzle: Contents, *, solved: bool) -> str:
    """Blocks are black in a dense grid. In a loose one they are pale gray, which saves ink."""
    texts, numbers, blanks = _contents.cell_texts(puzzle), _contents.start_numbers(puzzle), set(puzzle.blanks)

    def cell(place: tuple[int, int]) -> str:
        if place not in texts:
            return '<td class="block"></td>'
        kinds = "letter" + " circle" * (place in puzzle.circles) + " rebus" * (place in puzzle.rebus)
        number = f"<small>{numbers[place]}</small>" if place in numbers else ""
        return f'<td class="{kinds}">{number}{escape(texts[place]) if solved or place not in blanks else ""}</td>'

    rows = ("".join(cell((row, col)) for col in range(puzzle.width)) for row in range(puzzle.height))
    density = "solid" if 3 * len(texts) > 2 * puzzle.width * puzzle.height else "loose"
    return f'<table class="{density}">\n' + "".join(f"<tr>{row}</tr>\n" for row in rows) + "</table>"


def _helps(puzzle: Contents) -> str:
    """A stage's tray. Any other puzzle lists the words that have no clue, which could not be found otherwise."""
    if _contents.givens(puzzle):
        return '<p class="tray">' + "".join(f"<span>{escape(letter)}</span>" for letter in puzzle.tray) + "</p>"
    unclued = sorted((len(entry.answer), entry.answer) for entry in puzzle.entries if not entry.clue)
    return '<p class="tray">' + " · ".join(escape(word) for _, word in unclued) + "</p>" if unclued else ""


def _clues(puzzle: Contents, across: bool, headings: dict[str, str]) -> str:
    bridge = f", {headings['bridge']}"
    items = "".join(
        f'<li value="{entry.number}">{escape(entry.clue)} ({len(entry.answer)}{bridge * entry.bridge})</li>\n'
        for entry in puzzle.entries
        if entry.across == across
    )
    return f"<section><h2>{headings[_contents.direction(across)]}</h2>\n<ol>\n{items}</ol></section>" if items else ""
