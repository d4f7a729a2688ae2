"""`noripan match3`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from noripan import match3
from noripan._core import batch, files
from noripan._core.errors import InputError
from noripan._core.phrases import counted
from noripan.cli import _match3_calibrate, _match3_options, _match3_pack, _prompt, _run_output, _shared
from noripan.cli._match3_options import LEVEL_HELP, Bot, Games, LevelName, LevelNames, Skill, WinRate
from noripan.match3 import tooling

app = _shared.commands()
app.command()(_match3_calibrate.calibrate)


@app.command()
def examples(
    out: Annotated[Path | None, typer.Option(help="Copy them to a folder, with their kinds and schemas.")] = None,
) -> None:
    """List the example levels."""
    paths = tooling.example_paths()
    if out is not None:
        folder = next(iter(paths.values())).parent
        copied = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*.json"))}
        copied |= {path.name: path for path in tooling.SCHEMA.parent.glob(f"*{tooling.SCHEMA_SUFFIX}")}
        _shared.write_new_files(out, {name: path.read_bytes() for name, path in copied.items()})
    _shared.print_table(("Example", "Shows"), [(name, tooling.load_example(name).name) for name in paths])


@app.command()
def check(levels: LevelNames, as_json: _shared.Json = False, encoding: _shared.Encoding = None) -> None:
    """Find loops, unfillable cells, exits and goals out of reach, and boards with no move. Exits with 1 on any."""
    flaws = {name: match3.check(level) for name, level in _match3_options.load_all(levels, encoding).items()}
    for name, found in flaws.items():
        if as_json:
            _shared.print_json({"level": name, "flaws": found})
        else:
            print("\n".join(f"{name}: {flaw}" for flaw in found or ["no flaw found"]))
    raise typer.Exit(any(flaws.values()))


@app.command()
def export(
    level: LevelName,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")],
    encoding: _shared.Encoding = None,
) -> None:
    """Write a level's bytes, which C, C# and Python load."""
    data = _match3_options.load(level, encoding).to_bytes()
    with files.replacing(out) as file:
        file.write(data)
    print(f"{out}: {counted(len(data), 'byte')}")


@app.command()
def simulate(
    levels: LevelNames,
    games: Games = 1000,
    bot: Bot = "greedy",
    seed: _shared.Seed = None,
    count: Annotated[int | None, typer.Option(help="The same as --games.")] = None,
    out: Annotated[Path | None, _run_output.out_option("Write each game of one level to a run.", "DIR")] = None,
    first: Annotated[int, typer.Option(help="The index of a run's first game.")] = 0,
    scheduler: _run_output.Scheduler = None,
    html: Annotated[Path | None, typer.Option(help="Also write a page with plots and heat maps.")] = None,
    threads: _shared.Threads = None,
    as_json: _shared.Json = False,
    encoding: _shared.Encoding = None,
    skill: Skill = 1.0,
    what_if: Annotated[
        bool, typer.Option("--what-if", help="Also give win rates at other skills, and with each purchase.")
    ] = False,
) -> None:
    """Report how hard levels are, and why."""
    from noripan.cli import _match3_page

    loaded = _match3_options.load_all(levels, encoding)
    games = games if count is None else count
    if out is not None or scheduler is not None or first:
        if out is None or len(loaded) > 1 or html is not None:
            raise InputError("a run needs --out DIR, one level, and no --html (see `noripan runs report`)")
        (only,) = loaded.values()
        settings = {
            "level": only,
            "bot": _match3_options.bot_of(bot),
            "skill": skill,
            "first": first,
            "threads": threads,
        }
        _run_output.write("match3.simulate", out, games, seed, as_json, scheduler=scheduler, **settings)
        return
    seed, player = _shared.seed_or_random(seed), _match3_options.bot_of(bot)
    with _shared.progress("games", games * len(loaded)) as advance, batch.reporting(advance):
        reports = {
            name: match3.report(level, games=games, seed=seed, bot=player, skill=skill, threads=threads)
            for name, level in loaded.items()
        }
    if as_json:
        for name, report in reports.items():
            _shared.print_json(_match3_page.to_json(name, report, what_if))
    else:
        _shared.print_table(*_match3_page.overview(reports))
        for table in _match3_page.what_if_tables(reports) if what_if else ():
            print()
            _shared.print_table(*table)
    if html is not None:
        _match3_page.write_page(html, reports, seed, what_if)


def _print_tuned(tuned: match3.TunedLevel, name: str, as_json: bool) -> None:
    if as_json:
        content = {"format": tooling.FORMAT, "version": tooling.version_of(tuned.level)}
        content |= tooling.to_content(tuned.level)
        found = {"move_limit": tuned.level.move_limit, "win_rate": tuned.win_rate, "interval": tuned.interval}
        _shared.print_json({"name": name, **found, "missed": tuned.missed, "level": content})
    else:
        rate = "{:.1%} ({:.1%} to {:.1%})".format(tuned.win_rate, *tuned.interval)
        wins = "move wins" if tuned.level.move_limit == 1 else "moves win"
        print(f"{name}: {tuned.level.move_limit} {wins} {rate} of fresh games")


@app.command()
def tune(
    level: LevelName,
    win_rate: WinRate = 0.5,
    games: Games = 2000,
    bot: Bot = "greedy",
    max_moves: Annotated[int, typer.Option(help="The highest limit to consider.")] = 200,
    seed: _shared.Seed = None,
    out: Annotated[Path | None, typer.Option(help="Write the tuned level.")] = None,
    threads: _shared.Threads = None,
    as_json: _shared.Json = False,
    encoding: _shared.Encoding = None,
    skill: Skill = 1.0,
) -> None:
    """Find the move limit that gives a win rate. Exits with 1 if none comes within 5 points of it."""
    loaded, seed = _match3_options.load(level, encoding), _shared.seed_or_random(seed)
    with _shared.progress("games", 2 * games) as advance, batch.reporting(advance):
        player: dict[str, Any] = {"bot": _match3_options.bot_of(bot), "skill": skill, "games": games}
        tuned = match3.tune(loaded, win_rate=win_rate, seed=seed, max_moves=max_moves, threads=threads, **player)
    if out is not None:
        tuned.level.save(out)
    _print_tuned(tuned, level, as_json)
    raise typer.Exit(int(tuned.missed))


@app.command()
def generate(
    size: _shared.Size = "9x9",
    win_rate: WinRate = 0.5,
    bot: Annotated[str, typer.Option(help="random, greedy or search.")] = "greedy",
    seed: _shared.Seed = None,
    count: _shared.Count = None,
    first: _shared.First = 0,
    out: Annotated[Path | None, _run_output.out_option("A .json file for one level, or a folder for a run.")] = None,
    scheduler: _run_output.Scheduler = None,
    threads: _shared.Threads = None,
    as_json: _shared.Json = False,
    skill: Skill = 1.0,
) -> None:
    """Make symmetric levels at a win rate."""
    from noripan.cli import _match3_play

    height, width = _shared.parse_size(size)
    total, first = _shared.items(count, first)
    settings: dict[str, Any] = {"win_rate": win_rate, "width": width, "height": height, "bot": bot}
    settings |= {"skill": skill, "first": first, "threads": threads}
    if _run_output.is_run(out, scheduler):
        _run_output.write("match3.generate", out, count, seed, as_json, scheduler=scheduler, **settings)
        return
    seed = _shared.seed_or_random(seed)
    if out is not None and total != 1:
        raise InputError(f"{out} holds one level, not {total}; name a folder to write a run")
    with _shared.progress("levels", total) as advance, batch.reporting(advance):
        made = match3.generate(seed=seed, count=total, **settings)
    for tuned in made:
        if out is not None:
            tuned.level.save(out)
        _print_tuned(tuned, tuned.level.name, as_json)
        if out is None and not as_json:
            _match3_play.show(match3.Game(tuned.level, seed=seed))


_match3_pack.register(app)


def _purchase(name: str, count: int) -> str:
    if name == "moves":
        return counted(count, "added move")
    words = name.replace("_", " ")
    return counted(count, f"added {words}" if name.endswith("_special") else f"{words} booster")


@app.command()
def verify(
    replay: Annotated[Path, typer.Argument(help="A replay file.")],
    level: Annotated[str | None, typer.Option(help="Require that it was played on this level.")] = None,
    seed: Annotated[int | None, typer.Option(help="Require that it was the deal of this seed.")] = None,
    gif: Annotated[Path | None, typer.Option(help="Also draw it as an animation.")] = None,
    as_json: _shared.Json = False,
    encoding: _shared.Encoding = None,
    index: Annotated[int | None, typer.Option(help="Require this game of the seed. --seed alone means 0.")] = None,
) -> None:
    """Give a replay's result and the boosters that it used, or its first illegal move and exit with 1."""
    record = match3.Replay.load(replay, encoding=encoding)
    if level is not None and (record.level != _match3_options.load(level, encoding) or record.board is not None):
        raise InputError(f"{replay} was not played on {level}")
    if seed is not None and (record.seed != seed or record.board is not None):
        raise InputError(f"{replay} was not dealt from seed {seed}")
    if index is None and seed is not None and record.index:
        raise InputError(
            f"{replay} is game {record.index} of seed {seed}, and --seed accepts only game 0 unless --index is given"
        )
    if index is not None and (record.index != index or record.board is not None):
        raise InputError(f"{replay} was not dealt as game {index} of its seed")
    verdict = record.verify()
    result = verdict.result
    if as_json:
        found = asdict(result) | {"outcome": result.outcome.name.lower(), "boosters": verdict.boosters}
        if record.level.stars:
            found["stars"] = result.stars
        _shared.print_json(
            {"valid": verdict.valid, "illegal_move": verdict.illegal_move, "reason": verdict.reason, **found}
        )
    elif verdict.valid:
        outcome = result.outcome.name.lower().replace("_", " ")
        stars = f", {counted(result.stars, 'star')}" if record.level.stars else ""
        print(f"valid: {outcome} after {counted(result.moves_used, 'move')}, score {result.score}{stars}")
    else:
        print(f"illegal: moves[{verdict.illegal_move}]: {verdict.reason}")
    if verdict.boosters and not as_json:
        print(f"used: {', '.join(_purchase(*each) for each in verdict.boosters.items())}")
    if gif is not None and verdict.valid:
        record.save_gif(gif)
    raise typer.Exit(not verdict.valid)


@app.command()
def play(
    level: Annotated[str | None, typer.Argument(metavar="LEVEL", help=f"{LEVEL_HELP} Default: jelly.")] = None,
    seed: _shared.Seed = None,
    load: _prompt.Load = None,
    save: _prompt.Save = None,
    encoding: _shared.Encoding = None,
    index: Annotated[int | None, typer.Option(help="Which game of the seed, as in `simulate`. Default: 0.")] = None,
) -> None:
    """Play in the terminal. A saved game is a replay."""
    from noripan.cli import _match3_play

    if load is None:
        loaded = _match3_options.load(level or "jelly", encoding)
        game = match3.Game(loaded, seed=_shared.seed_or_random(seed), index=index or 0)
    elif index is not None:
        raise InputError("a saved game holds its own index, so give no --index with --load")
    elif level is None and seed is None:
        game = match3.Game.load(load, encoding=encoding)
    else:
        raise InputError("a saved game holds its own level and seed, so give neither with --load")
    _match3_play.run(game, save)
