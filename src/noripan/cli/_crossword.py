"""`noripan crossword`."""

import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from noripan import crossword
from noripan._core import _kernels, checks, files, packs
from noripan._core.errors import InputError
from noripan._core.phrases import counted
from noripan.cli import _packs, _prompt, _run_output, _shared
from noripan.crossword import tooling

app = _shared.commands()

STAGES_PER_CHUNK = 256
BUDGET, HINTS = _kernels.crossword_fill_options().work_budget, _kernels.crossword_game_options().hints
PACK = _kernels.crossword_pack_options()

Words = Annotated[str, typer.Option(metavar="ko|en|FILE", help="A built-in list, or your own with scores or clues.")]
Stage = Annotated[int | None, typer.Option(help="From 1. Later stages are larger, with rarer words and more blanks.")]
Side = Annotated[str | None, typer.Option(metavar="SIDE", help="Such as 11 or 11x11. Default: by the stage.")]
OUT_HELP = "Write a .json, .ipuz, .xd or .puz file, or an .html page to print."
Out = Annotated[Path | None, typer.Option(help=OUT_HELP)]
MinLength = Annotated[int | None, typer.Option(help="Of a word. Default: 3.")]
MaxLength = Annotated[int | None, typer.Option(help="Default: 4 syllables, or 7 letters.")]
FamilyScore = Annotated[
    float | None, typer.Option(help="The least score of a word. Default: 50 in ko and en, which is their family words.")
]
Title = Annotated[str, typer.Option(help="The puzzle's title.")]
Header = Annotated[
    bool | None, typer.Option("--header/--no-header", help="Whether the word list's first row names its columns.")
]
Columns = Annotated[
    str | None,
    typer.Option(help="The word list's columns: such as clue,-,word or word=Front,clue=Back; or words, if all are."),
]
Sheet = Annotated[str | None, typer.Option(help="The sheet with the words, in an .xlsx workbook.")]


@app.command()
def generate(
    stage: Stage = None,
    size: Side = None,
    words: Words = "ko",
    min_length: MinLength = None,
    max_length: MaxLength = None,
    seed: _shared.Seed = None,
    count: _shared.Count = None,
    first: _shared.First = 0,
    title: Title = "",
    out: Annotated[Path | None, _run_output.out_option(f"{OUT_HELP} Or a folder for a run.")] = None,
    threads: _shared.Threads = None,
    scheduler: _run_output.Scheduler = None,
    as_json: _shared.Json = False,
    encoding: _shared.Encoding = None,
    header: Header = None,
    columns: Columns = None,
    sheet: Sheet = None,
    min_score: FamilyScore = None,
) -> None:
    """Make stages that forced steps finish, so that the tray fits the blanks in exactly one way.

    With --count, --out names numbered files, or a folder for a run.
    """
    total, first = _shared.items(count, first)
    options: dict[str, Any] = {"stage": stage, "size": _side(size), "min_length": min_length, "max_length": max_length}
    options["min_score"] = min_score
    reading = {"encoding": encoding, "header": header, "columns": columns, "sheet": sheet}
    if _run_output.is_run(out, scheduler):
        if title:
            raise InputError("--title is not for a run, whose rows have no title")
        options |= {"words": words, "first": first, "threads": threads, "scheduler": scheduler}
        _run_output.write("crossword.generate", out, count, seed, as_json, **options, **reading)
        return
    word_list, seed = _word_list(words, "--words", **reading), _shared.seed_or_random(seed)
    for start in range(first, first + total, STAGES_PER_CHUNK):
        chunk = min(STAGES_PER_CHUNK, first + total - start)
        puzzles = crossword.generate(words=word_list, seed=seed, count=chunk, first=start, threads=threads, **options)
        for index, puzzle in enumerate(puzzles, start):
            path = out if out is None or count is None else out.with_name(f"{out.stem}-{index}{out.suffix}")
            if index > first and not (out or as_json):
                print()
            _deliver(replace(puzzle, title=title), path, as_json, seed=seed, index=index)


@app.command()
def pack(
    levels: _packs.Levels,
    out: _packs.Out,
    words: Annotated[str | None, typer.Option(metavar="ko|en|FILE", help="The word list. Default: ko.")] = None,
    gap: Annotated[
        int | None, typer.Option(help=f"A word stays out of so many stages after its own. Default: {PACK.gap}.")
    ] = None,
    exclude: Annotated[str | None, typer.Option(metavar="FILE", help="Words that no stage may have.")] = None,
    clues: Annotated[str | None, typer.Option(metavar="FILE", help="A dictionary to take clues from.")] = None,
    require_clues: Annotated[bool, typer.Option("--require-clues", help="Use only words that have a clue.")] = False,
    ramp: Annotated[
        int | None, typer.Option(help=f"The first stage that is as hard as they get. Default: {PACK.ramp}.")
    ] = None,
    size: Annotated[str | None, typer.Option(metavar="SIDE", help=f"Of the largest. Default: {PACK.size}.")] = None,
    min_length: MinLength = None,
    max_length: MaxLength = None,
    min_score: FamilyScore = None,
    seed: _shared.Seed = None,
    extend: Annotated[
        bool, typer.Option("--extend", help="Add to the folder's pack, with its settings, until it has --levels.")
    ] = False,
    overwrite: _packs.Overwrite = False,
    as_json: _shared.Json = False,
    encoding: _shared.Encoding = None,
    header: Header = None,
    columns: Columns = None,
    sheet: Sheet = None,
) -> None:
    """Make a game's numbered stages, from a tutorial to the hardest.

    --header, --columns and --sheet are for --clues if it is given, and otherwise for --words.
    """
    _packs.require_room(out, overwrite or extend, "--extend to add to it or ")
    table = {"header": header, "columns": columns, "sheet": sheet}
    given: dict[str, Any] = {"gap": gap, "ramp": ramp, "size": _side(size), "seed": seed, "min_score": min_score}
    given |= {"min_length": min_length, "max_length": max_length, "require_clues": require_clues or None}
    if words is not None:
        given["words"] = _word_list(words, "--words", encoding=encoding, **({} if clues else table))
    if clues is not None:
        given["clues"] = _word_list(clues, "--clues", encoding=encoding, **table)
    if exclude is not None:
        given["exclude"] = _word_list(exclude, "--exclude", encoding=encoding)
    given = {name: value for name, value in given.items() if value is not None}
    if extend:
        files.updating(out / packs.DOCUMENT)
        earlier = crossword.Pack.load(out)
        _packs.write(partial(earlier.extended, levels=levels, **given), levels - len(earlier), out, as_json)
    else:
        given["seed"] = _shared.seed_or_random(seed)
        _packs.write(partial(crossword.pack, levels=levels, **given), levels, out, as_json)


@app.command()
def arrange(
    file: Annotated[Path, typer.Argument(help="Your words, one a line, each perhaps with a clue.")],
    bridges: Annotated[str | None, typer.Option(metavar="ko|en|FILE", help="A list to link your words with.")] = None,
    min_score: Annotated[
        float | None, typer.Option(help="The least score of a bridge. Default: a built-in list's family tier, or any.")
    ] = None,
    size: Annotated[str | None, typer.Option(metavar="WIDTHxHEIGHT", help="The most room to take.")] = None,
    effort: Annotated[int | None, typer.Option(help="Steps of search, each roughly a nanosecond.")] = None,
    seed: _shared.Seed = None,
    title: Title = "",
    out: Out = None,
    as_json: _shared.Json = False,
    encoding: _shared.Encoding = None,
    header: Header = None,
    columns: Columns = None,
    sheet: Sheet = None,
) -> None:
    """Lay out your own words as one compact puzzle."""
    height, width = _shape(size) if size else (None, None)
    own, name = tooling.read_own(file, encoding=encoding, header=header, columns=columns, sheet=sheet)
    _tell_skipped(name, own.skipped)
    links = None if bridges is None else _word_list(bridges, "--bridges", encoding=encoding)
    seed = _shared.seed_or_random(seed)
    puzzle = tooling.arrange_collected(own, name, seed, links, min_score, width, height, effort)
    _deliver(replace(puzzle, title=title), out, as_json, seed=seed)
    if puzzle.unplaced:
        advice = "" if bridges else "; --bridges ko or --bridges en can link more"
        print(f"could not place {len(puzzle.unplaced):,}: {', '.join(puzzle.unplaced)}{advice}", file=sys.stderr)


@app.command()
def fill(
    pattern: Annotated[Path, typer.Argument(help="Rows of '#' for a block, '.' for an open cell, or a fixed letter.")],
    words: Words = "en",
    min_score: Annotated[float | None, typer.Option(help="The least score of a word, on the list's own scale.")] = None,
    theme: Annotated[bool, typer.Option("--theme", help="Allow spelled-out entries that the list lacks.")] = False,
    work: Annotated[int, typer.Option(help="The most steps of search, each roughly a nanosecond.")] = BUDGET,
    seed: _shared.Seed = None,
    title: Title = "",
    out: Out = None,
    as_json: _shared.Json = False,
    encoding: _shared.Encoding = None,
    header: Header = None,
    columns: Columns = None,
    sheet: Sheet = None,
) -> None:
    """Fill a block pattern with words of the highest scores that can be found."""
    rows = tooling.load_pattern(pattern, encoding=encoding)
    word_list = _word_list(words, "--words", encoding=encoding, header=header, columns=columns, sheet=sheet)
    seed = _shared.seed_or_random(seed)
    puzzle = crossword.fill(rows, word_list, seed=seed, min_score=min_score, theme=theme, work_budget=work)
    _deliver(replace(puzzle, title=title), out, as_json, seed=seed)


@app.command()
def play(
    file: Annotated[Path | None, typer.Argument(help="A puzzle file or a pack. Default: a new stage.")] = None,
    stage: Stage = None,
    size: Side = None,
    words: Words = "ko",
    hints: Annotated[int, typer.Option(help="How many hints you may take.")] = HINTS,
    seed: _shared.Seed = None,
    load: _prompt.Load = None,
    save: _prompt.Save = None,
    encoding: _shared.Encoding = None,
    header: Header = None,
    columns: Columns = None,
    sheet: Sheet = None,
) -> None:
    """Play a puzzle in the terminal."""
    from noripan.cli import _crossword_play

    if load is not None:
        if any(each is not None for each in (file, stage, size, seed)):
            raise InputError("a saved game holds its own puzzle, so give no other with --load")
        game = crossword.Game.load(load, encoding=encoding)
    elif file is not None and file.is_dir():
        stages = crossword.Pack.load(file, encoding=encoding)
        number = checks.integer("--stage", 1 if stage is None else stage, 1, len(stages))
        game = crossword.Game(stages[number - 1], hints=hints)
    elif file is not None:
        game = crossword.Game(crossword.Puzzle.load(file, encoding=encoding), hints=hints)
    else:
        stage = 1 if stage is None and size is None else stage
        seed = _shared.seed_or_random(seed)
        word_list = _word_list(words, "--words", encoding=encoding, header=header, columns=columns, sheet=sheet)
        puzzle = crossword.generate(stage=stage, size=_side(size), words=word_list, seed=seed)
        game = crossword.Game(puzzle, hints=hints)
    _crossword_play.run(game, save)


@app.command()
def convert(
    file: Annotated[Path, typer.Argument(help="A .json, .ipuz, .xd or .puz file.")],
    out: Out = None,
    as_json: _shared.Json = False,
    encoding: _shared.Encoding = None,
) -> None:
    """Print a puzzle file, or write it in another format."""
    _deliver(crossword.Puzzle.load(file, encoding=encoding), out, as_json)


@app.command("words")
def describe_words(
    words: Annotated[str, typer.Argument(metavar="ko|en|FILE", help="A built-in list, or your own.")],
    out: Annotated[Path | None, typer.Option(help="Export it as a .nwl file for the C library.")] = None,
    as_json: _shared.Json = False,
    encoding: _shared.Encoding = None,
    header: Header = None,
    columns: Columns = None,
    sheet: Sheet = None,
) -> None:
    """Tell what a word list holds and what was skipped, or export it."""
    word_list = tooling.resolve(words, "the list", encoding=encoding, header=header, columns=columns, sheet=sheet)
    lengths, clues = Counter(map(len, word_list)), tooling.count_clues(word_list)
    if out is not None:
        word_list.save(out)
    if as_json:
        _shared.print_json({"words": len(word_list), "clues": clues, "lengths": lengths, "skipped": word_list.skipped})
        return
    print(counted(len(word_list), "word") + (f", {clues:,} with clues" if clues else ""))
    print("by length: " + ", ".join(f"{length}: {count:,}" for length, count in lengths.items()))
    if word_list.skipped:
        print(tooling.describe_skipped(word_list.skipped))
    if out is not None:
        print(f"wrote {out}")


def _shape(size: str) -> tuple[int, int]:
    return _shared.parse_size(f"{size}x{size}" if size.strip().isdecimal() else size)


def _side(size: str | None) -> int | None:
    if size is None:
        return None
    height, width = _shape(size)
    if height != width:
        raise InputError(f"a stage is square, so --size must be such as {width} or {width}x{width}, not {size}")
    return width


def _word_list(name: str, option: str, **reading: Any) -> crossword.WordList:
    word_list = tooling.resolve(name, option, **reading)
    _tell_skipped(name, word_list.skipped)
    if name == "en" and (advice := tooling.wordnet_advice()):
        print(advice, file=sys.stderr)
    return word_list


def _tell_skipped(name: str, skipped: dict[str, Any]) -> None:
    if skipped.keys() - {"a title or header"}:
        print(f"{name}: {tooling.describe_skipped(skipped)}", file=sys.stderr)


def _deliver(puzzle: crossword.Puzzle, out: Path | None, as_json: bool, **source: int) -> None:
    from noripan.cli import _crossword_text

    if out is not None:
        puzzle.save(out)
    if as_json:
        written = {} if out is None else {"out": str(out)}
        _shared.print_json(tooling.document(puzzle, **source, **written))
    elif out is None:
        print(_crossword_text.solved(puzzle))
    else:
        print(f"wrote a {puzzle.width}x{puzzle.height} puzzle of {counted(len(puzzle.entries), 'word')} to {out}")
