"""`noripan flood`."""

import itertools
import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from numpy.typing import NDArray

from noripan import flood
from noripan._core import _kernels, batch, checks, files, packs, stats, text
from noripan._core.errors import InputError, naming
from noripan._core.phrases import counted
from noripan.cli import _packs, _prompt, _run_output, _shared
from noripan.cli._flood_meter import Meter
from noripan.flood import tooling

app = _shared.commands()

# Results are printed after each chunk, so that a long run shows them as it goes and Ctrl-C loses few.
BOARDS_PER_THREAD = 32
MEGABYTE = 1_000_000
SOLVE, GENERATE = _kernels.flood_solve_options(), _kernels.flood_generate_options()
PACK: dict[str, Any] = flood.pack.__kwdefaults__ or {}
SIZES, COLORS = ("{},{}".format(*PACK[name]) for name in ("sizes", "colors"))
OUT_OF_REACH = (
    "a proof is slow to come, and may be out of reach; bound the search with --work 1000000, "
    "which gives the best solution found, or use --mode fast"
)

Colors = Annotated[int, typer.Option(help="From 1 to 35.")]
Start = Annotated[
    str | None, typer.Option(metavar="ROW,COL", help="The start cell, or center. Default: the file's, or else 0,0.")
]
Layout = Annotated[str, typer.Option(help="rows or lines, for a file that could hold one board or one on each line.")]
Header = Annotated[
    bool | None,
    typer.Option("--header/--no-header", help="Whether a table has column names or row numbers. Default: detected."),
]
Skill = Annotated[float, typer.Option(help="The player's, from 0 (random play) to 1.")]
Memory = Annotated[int, typer.Option(metavar="MB", help="The memory budget for each board.")]


@app.command()
def solve(
    file: Annotated[Path, typer.Argument(help="A text file of boards, or - for standard input.")],
    mode: Annotated[str, typer.Option(help="optimal, or fast for a short solution with no proof.")] = "optimal",
    start: Start = None,
    layout: Layout = "auto",
    work: Annotated[
        int | None, typer.Option(help="The positions to examine for each board. Default: no limit.")
    ] = None,
    memory: Memory = SOLVE.memory_budget // MEGABYTE,
    beam: Annotated[int | None, typer.Option(help="The positions that the fast mode keeps after each move.")] = None,
    gif: Annotated[Path | None, typer.Option(help="Draw the solution of a file's one board as an animation.")] = None,
    threads: _shared.Threads = None,
    as_json: _shared.Json = False,
    encoding: _shared.Encoding = None,
    header: Header = None,
) -> None:
    """Print a shortest solution for each board in a file."""
    puzzles = _read(file, layout, encoding, header)
    if gif is not None and len(puzzles) > 1:
        raise InputError(f"--gif draws one board, and {file} holds {len(puzzles):,}")
    starts = [_start_of(puzzle, file, start) for puzzle in puzzles]
    search = partial(flood.solve, mode=mode, work_budget=work, memory_budget=_bytes(memory), beam=beam, threads=threads)
    meter = Meter("boards", len(puzzles), OUT_OF_REACH if mode == "optimal" and work is None else None)
    moves, proven = 0, 0
    for chunk, cell in _chunks(puzzles, starts, BOARDS_PER_THREAD * batch.thread_count(threads)):
        with meter.searching(len(chunk)):
            solutions = search(np.stack([puzzle.board for puzzle in chunk]), start=cell)
        for puzzle, solution in zip(chunk, solutions, strict=True):
            _print_solution(puzzle, solution, as_json)
            moves, proven = moves + len(solution.moves), proven + solution.optimal
            if gif is not None:
                flood.save_gif(puzzle.board, solution.moves, gif, start=cell)
        sys.stdout.flush()
    if len(puzzles) > 1 and not as_json:
        print(f"{counted(len(puzzles), 'board')}, {counted(moves, 'move')}, {proven:,} proven optimal")


def _chunks(
    puzzles: list[flood.Puzzle], starts: list[checks.Cell], size: int
) -> Iterator[tuple[list[flood.Puzzle], checks.Cell]]:
    """Runs of up to `size` boards that have the same shape and start."""
    for (_, cell), group in itertools.groupby(
        zip(puzzles, starts, strict=True), lambda pair: (pair[0].board.shape, pair[1])
    ):
        alike = [puzzle for puzzle, _ in group]
        yield from ((alike[begin : begin + size], cell) for begin in range(0, len(alike), size))


@app.command()
def generate(
    size: _shared.Size = "14x14",
    colors: Colors = 6,
    par: Annotated[int | None, typer.Option(help="The moves that a shortest solution must have. Default: any.")] = None,
    start: Annotated[str, typer.Option(metavar="ROW,COL", help="The start cell, or center.")] = "0,0",
    attempts: Annotated[int, typer.Option(help="The changes to try on a board to reach --par.")] = GENERATE.attempts,
    work: Annotated[int | None, typer.Option(help="The positions for each proof. Default: about a minute's.")] = None,
    memory: Memory = GENERATE.memory_budget // MEGABYTE,
    seed: _shared.Seed = None,
    count: _shared.Count = None,
    first: _shared.First = 0,
    out: Annotated[
        Path | None,
        _run_output.out_option("Write .txt, .json, .jsonl, a .png sheet, one solution's .gif, or a folder for a run."),
    ] = None,
    threads: _shared.Threads = None,
    scheduler: _run_output.Scheduler = None,
    as_json: _shared.Json = False,
    keep: _run_output.Keep = None,
) -> None:
    """Print levels with their par and a solution, or write them to a file."""
    height, width = _shared.parse_size(size)
    cell = _shared.parse_cell("--start", start, height, width)
    total, first = _shared.items(count, first)
    settings: dict[str, Any] = {"width": width, "height": height, "colors": colors, "par": par, "start": cell}
    settings |= {"attempts": attempts, "work_budget": work, "memory_budget": _bytes(memory), "threads": threads}
    if _run_output.is_run(out, scheduler, keep):
        settings |= {"first": first, "scheduler": scheduler, "keep": keep}
        _run_output.write("flood.generate", out, count, seed, as_json, **settings)
        return
    kind = (".jsonl" if as_json else ".txt") if out is None else _kind_of(out, total, height, width)
    seed = _shared.seed_or_random(seed)
    step = BOARDS_PER_THREAD * batch.thread_count(threads)

    def levels() -> Iterator[tuple[int, flood.Level]]:
        meter = Meter("levels", total)
        for begin in range(0, total, step):
            with meter.searching(wanted := min(step, total - begin)):
                chunk: flood.Levels = flood.generate(seed=seed, first=first + begin, count=wanted, **settings)
            yield from enumerate(chunk, first + begin)

    def texts() -> Iterator[str]:
        for index, level in levels():
            if kind == ".txt":
                yield "\n" * (index > first) + tooling.level_text(index, level.board, cell, level.solution)
                continue
            record = tooling.level_json(seed, index, level.board, cell, level.solution)
            if kind == ".json" and count is not None:
                record = "[\n" * (index == first) + record + ("," if index + 1 < first + total else "\n]")
            yield record + "\n"

    if out is None:
        sys.stdout.writelines(texts())
        return
    if kind == ".gif":
        ((_, level),) = levels()
        flood.save_gif(level.board, level.solution, out, start=cell)
    else:
        with files.replacing(out) as stream:
            if kind == ".png":
                tooling.contact_sheet(list(levels())).save(stream, "PNG")
            else:
                stream.writelines(each.encode() for each in texts())
    if as_json:
        _shared.print_json({"seed": seed, "first": first, "count": total, "out": str(out)})
    else:
        print(f"wrote {counted(total, 'level')} to {out}")


@app.command()
def simulate(
    file: Annotated[Path, typer.Argument(help="A file of boards, a pack's folder, or - for standard input.")],
    games: Annotated[int, typer.Option(help="How many games on each board.")] = 1000,
    skill: Skill = PACK["skill"],
    move_limit: Annotated[int | None, typer.Option(help="Default: the file's, or else none.")] = None,
    seed: _shared.Seed = None,
    start: Start = None,
    layout: Layout = "auto",
    threads: _shared.Threads = None,
    as_json: _shared.Json = False,
    encoding: _shared.Encoding = None,
    header: Header = None,
) -> None:
    """Report how often a model of a person wins each board, and in how many moves."""
    games, puzzles = checks.integer("--games", games, 1), _read(file, layout, encoding, header)
    place = "level" if _is_pack(file) else "line"
    run = partial(flood.simulate, games=games, seed=_shared.seed_or_random(seed), skill=skill, threads=threads)
    if move_limit is not None:
        checks.integer("--move-limit", move_limit, 0)
    for puzzle in puzzles:
        limit = puzzle.move_limit if move_limit is None else move_limit
        moves = run(puzzle.board, start=_start_of(puzzle, file, start)).moves_used
        _print_games({place: puzzle.line}, moves, limit, as_json)


def _print_games(place: dict[str, int], moves: NDArray[np.int32], limit: int | None, as_json: bool) -> None:
    """`moves` are of games with no limit."""
    rates = dict(enumerate((np.bincount(moves).cumsum()[moves.min() :] / len(moves)).tolist(), int(moves.min())))
    wins = len(moves) if limit is None else int((moves <= limit).sum())
    low, high = stats.win_interval(wins, len(moves))
    if as_json:
        figures = {"games": len(moves), "move_limit": limit, "win_rate": wins / len(moves), "interval": (low, high)}
        _shared.print_json(place | figures | {"mean_moves": float(moves.mean()), "win_rate_by_limit": rates})
        return
    if limit is None:
        needs = {share: next(each for each, rate in rates.items() if rate >= share) for share in (0.1, 0.5, 0.9)}
        verdict = "wins " + ", ".join(f"{rates[each]:.0%} within {each}" for each in sorted(set(needs.values())))
    else:
        verdict = f"wins {wins / len(moves):.1%} ({low:.1%} to {high:.1%}) within {limit}"
    ((noun, number),) = place.items()
    print(f"{noun} {number}: {moves.mean():.1f} moves on average; {verdict}")


@app.command()
def pack(
    levels: _packs.Levels,
    out: _packs.Out,
    curve: _packs.Curve = _packs.CURVE,
    swing: Annotated[
        float, typer.Option(help="How far each round of five levels goes above and below the curve's line.")
    ] = PACK["swing"],
    skill: Skill = PACK["skill"],
    sizes: Annotated[str, typer.Option(metavar="LEAST,MOST", help="The side of a board, or one for all.")] = SIZES,
    colors: Annotated[str, typer.Option(metavar="LEAST,MOST", help="Its colors, or one number for all.")] = COLORS,
    seed: _shared.Seed = None,
    threads: _shared.Threads = None,
    overwrite: _packs.Overwrite = False,
    as_json: _shared.Json = False,
) -> None:
    """Make a game's levels along a curve of win rates, each with a proven par and a move limit."""
    _packs.require_room(out, overwrite)
    given: dict[str, Any] = {"curve": _packs.parse_curve(curve), "swing": swing, "skill": skill, "threads": threads}
    given |= {"sizes": _packs.parse_span("--sizes", sizes), "colors": _packs.parse_span("--colors", colors)}
    _packs.write(partial(flood.pack, levels=levels, seed=_shared.seed_or_random(seed), **given), levels, out, as_json)


@app.command()
def play(
    file: Annotated[
        Path | None, typer.Argument(help="A file of boards, or a pack's folder. Default: a new board.")
    ] = None,
    level: Annotated[int | None, typer.Option(help="Which of those boards to play, from 1. Default: 1.")] = None,
    size: _shared.Size = "14x14",
    colors: Colors = 6,
    seed: _shared.Seed = None,
    start: Start = None,
    layout: Layout = "auto",
    slack: Annotated[int, typer.Option(help="The moves allowed over par, unless the file sets a limit.")] = 4,
    load: _prompt.Load = None,
    save: _prompt.Save = None,
    encoding: _shared.Encoding = None,
    header: Header = None,
) -> None:
    """Play in the terminal."""
    from noripan.cli import _flood_play

    slack = checks.integer("--slack", slack, 0, 10**6)
    if level is not None and file is None:
        raise InputError("--level picks a board of a file or a pack, so name one")
    if load is not None:
        if file is not None:
            raise InputError("give a file of boards or --load, not both")
        _flood_play.run(flood.Game.load(load, encoding=encoding), save)
        return
    if file is None:
        height, width = _shared.parse_size(size)
        board, limit = tooling.random_board(height, width, colors, _shared.seed_or_random(seed)), None
        cell = _shared.parse_cell("--start", start or "0,0", height, width)
    else:
        if str(file) == "-":
            raise InputError("the game reads your moves from standard input, so the board must come from a file")
        puzzles = _read(file, layout, encoding, header)
        puzzle = puzzles[checks.integer("--level", 1 if level is None else level, 1, len(puzzles)) - 1]
        board, limit, cell = puzzle.board, puzzle.move_limit, _start_of(puzzle, file, start)
    best = tooling.brief_search(board, cell)
    print(f"Par is {len(best.moves)}." if best.optimal else f"It can be done in {len(best.moves)} moves.")
    limit = len(best.moves) + slack if limit is None else limit
    _flood_play.run(flood.Game(board, start=cell, move_limit=limit), save)


def _is_pack(file: Path) -> bool:
    return file.name in (packs.DOCUMENT, packs.BYTES) or os.path.isfile(file / packs.DOCUMENT)


def _read(file: Path, layout: str, encoding: str | None, header: bool | None) -> list[flood.Puzzle]:
    """A pack's levels have their numbers in place of lines."""
    if _is_pack(file):
        levels = enumerate(flood.Pack.load(file, encoding=encoding), 1)
        return [flood.Puzzle(level.board, number, move_limit=level.move_limit) for number, level in levels]
    if str(file) != "-":
        return flood.load_boards(file, layout=layout, encoding=encoding, header=header)
    content = text.decode(sys.stdin.buffer.read(), "standard input", encoding)
    return tooling.parse(content, "standard input", layout, header=header)


def _bytes(megabytes: int) -> int:
    return checks.integer("--memory", megabytes, 1, 10**9) * MEGABYTE


def _start_of(puzzle: flood.Puzzle, file: Path, start: str | None) -> checks.Cell:
    with naming(f"{file}, line {puzzle.line}"):
        return (puzzle.start or (0, 0)) if start is None else _shared.parse_cell("--start", start, *puzzle.board.shape)


def _print_solution(puzzle: flood.Puzzle, solution: flood.Solution, as_json: bool) -> None:
    length = len(solution.moves)
    if as_json:
        _shared.print_json({"line": puzzle.line, "length": length, **vars(solution)})
        return
    verdict = "optimal" if solution.optimal else f"at least {solution.lower_bound}"
    if puzzle.move_limit is not None:
        verdict += f", limit {puzzle.move_limit}"
    print(f"line {puzzle.line}: {counted(length, 'move')} ({verdict}) {tooling.spelled(solution.moves)}".rstrip())


def _kind_of(out: Path, total: int, height: int, width: int) -> str:
    kind = checks.choice("the suffix of --out", out.suffix.lower(), (".txt", ".json", ".jsonl", ".png", ".gif"))
    if kind == ".gif" and total > 1:
        raise InputError(f"a .gif shows one level, not {total:,}; write a .png sheet")
    if kind == ".png":
        from noripan._core import pictures

        pictures.require_room(total, height, width)
    return kind
