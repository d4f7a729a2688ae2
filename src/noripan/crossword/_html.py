"""A page to print: the puzzle with its clues, and then the solution on a sheet of its own."""

from html import escape

from noripan._core import files
from noripan.crossword import _contents, _languages
from noripan.crossword._contents import Contents, Entry, EntryKey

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
td small { position: absolute; top: 1px; inset-inline-start: 2px; font-size: calc(var(--cell) * .25); }
.tray { text-align: center; }
.tray span { display: inline-block; width: 8mm; line-height: 8mm; margin: .7mm;
  border: 1px solid #000; border-radius: 1.5mm; }
.clues { display: flex; gap: 8mm; }
.clues section { flex: 1; }
ol { margin: 0; padding: 0; list-style: none; word-break: keep-all; overflow-wrap: anywhere; }
li { break-inside: avoid; display: flex; gap: 1.5mm; }
li > :first-child { flex: none; min-width: 6.5mm; max-width: 40%; text-align: end; }
p, li > :last-child { white-space: pre-line; }
.solution { break-before: page; margin-top: 12mm; }
"""


def write(puzzle: Contents, path: files.PathLike) -> None:
    language, way = _languages.of(puzzle), _languages.direction("".join(puzzle.grid), "ltr")
    headings = _languages.headings(language)
    title = puzzle.title or headings.title
    cell = min(LARGEST_CELL, PAGE_MILLIMETERS / max(puzzle.width, puzzle.height))
    parts = [
        f'<!DOCTYPE html>\n<html lang="{language}" dir="{way}">\n<head>\n<meta charset="utf-8">',
        f"<title>{escape(title)}</title>\n<style>{STYLE}</style>\n</head>",
        f'<body style="--cell: {cell:.2f}mm">\n<h1>{_text(title, way)}</h1>',
        *(f"<p>{_text(line, way)}</p>" for line in (puzzle.author, puzzle.intro, puzzle.notes) if line),
        _table(puzzle, solved=False),
        _helps(puzzle),
        f'<div class="clues">{_clues(puzzle, True, headings, way)}{_clues(puzzle, False, headings, way)}</div>',
        f"<p>{_text(puzzle.copyright, way)}</p>" if puzzle.copyright else "",
        f'<section class="solution"><h2>{headings.solution}</h2>{_table(puzzle, solved=True)}</section>',
        "</body>\n</html>\n",
    ]
    with files.replacing(path) as file:
        file.write("\n".join(filter(None, parts)).encode(errors="replace"))


def _text(text: str, page_way: str) -> str:
    """A text that runs against the page keeps its own direction."""
    way = _languages.direction(text, page_way)
    return escape(text) if way == page_way else f'<bdi dir="{way}">{escape(text)}</bdi>'


def _table(puzzle: Contents, *, solved: bool) -> str:
    """Blocks are black in a dense grid. In a loose one they are pale gray, which saves ink."""
    texts, labels, blanks = _contents.cell_texts(puzzle), _contents.cell_labels(puzzle), set(puzzle.blanks)

    def cell(place: tuple[int, int]) -> str:
        if place not in texts:
            return '<td class="block"></td>'
        kinds = "letter" + " circle" * (place in puzzle.circles) + " rebus" * (place in puzzle.rebus)
        number = f"<small>{escape(labels[place])}</small>" if place in labels else ""
        return f'<td class="{kinds}">{number}{escape(texts[place]) if solved or place not in blanks else ""}</td>'

    rows = ("".join(cell((row, col)) for col in range(puzzle.width)) for row in range(puzzle.height))
    density = "solid" if 3 * len(texts) > 2 * puzzle.width * puzzle.height else "loose"
    return f'<table class="{density}">\n' + "".join(f"<tr>{row}</tr>\n" for row in rows) + "</table>"


def _helps(puzzle: Contents) -> str:
    """A stage's tray. Any other puzzle lists the words that have no clue, which could not be found otherwise."""
    if _contents.givens(puzzle):
        return '<p class="tray">' + "".join(f"<span>{escape(letter)}</span>" for letter in puzzle.tray) + "</p>"
    linked = {key for keys in puzzle.links.values() for key in keys}
    words = (entry.answer for entry in puzzle.entries if not entry.clue and entry[:3] not in linked)
    unclued = sorted((len(word), word) for word in words)
    return '<p class="tray">' + " · ".join(escape(word) for _, word in unclued) + "</p>" if unclued else ""


def _clues(puzzle: Contents, across: bool, headings: _languages.Headings, way: str) -> str:
    labels, entries = _contents.cell_labels(puzzle), {entry[:3]: entry for entry in puzzle.entries}
    heads = {key: head for head, keys in puzzle.links.items() for key in keys}

    def name(key: EntryKey) -> str:
        return labels.get(key[:2], "") + ("" if key[2] == across else f" {headings.way(key[2])}")

    def item(entry: Entry) -> str:
        keys = [entry[:3], *puzzle.links.get(entry[:3], ())]
        lengths = puzzle.enumerations.get(keys[0]) or ",".join(str(len(entries[key].answer)) for key in keys)
        if keys[0] in heads and keys[0] not in puzzle.enumerations:
            clue = entry.clue or f"{headings.see} {name(heads[keys[0]])}"
        elif entry.clue.endswith(f"({lengths})"):
            clue = entry.clue
        else:
            clue = f"{entry.clue} ({lengths}{f', {headings.bridge}' * entry.bridge})"
        names = ", ".join(name(key) for key in keys if key[:2] in labels)
        return f"<li><span>{escape(names)}{'.' * bool(names)}</span><span>{_text(clue, way)}</span></li>\n"

    listed = [entry for entry in puzzle.entries if entry.across == across and (entry.clue or entry[:2] in labels)]
    items = "".join(map(item, sorted(listed, key=lambda entry: (entry[:2] in puzzle.labels, entry.number))))
    return f"<section><h2>{headings.way(across)}</h2>\n<ol>\n{items}</ol></section>" if items else ""
