"""`noripan yut`."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from noripan._core import batch, checks, files
from noripan._core.errors import InputError
from noripan._core.phrases import counted
from noripan.cli import _prompt, _run_output, _shared
from noripan.cli import _yut_options as options
from noripan.cli._command import updated

if TYPE_CHECKING:
    from noripan.yut import Progress, Results, Rules

app = _shared.commands()

BOTS = "random, heuristic, search, expert or perfect"
SKILLS = "from 0, which is random play, to 1, the bot at its best"


@app.command()
def play(
    bot: Annotated[str, typer.Option(help=f"{BOTS}.")] = "search",
    skill: Annotated[float, typer.Option(help=f"The bot's skill, {SKILLS}.")] = 1.0,
    humans: Annotated[int, typer.Option(help="How many of the players are people. They take the first seats.")] = 1,
    real_sticks: Annotated[bool, typer.Option("--real-sticks", help="People type in what they throw.")] = False,
    load: _prompt.Load = None,
    save: _prompt.Save = None,
    table: options.Table = None,
    players: options.Players = None,
    pieces: options.Pieces = None,
    throws: options.Throws = None,
    flat: options.Flat = None,
    back_do: options.BackDo = None,
    rule: options.Rule = None,
    seed: _shared.Seed = None,
    encoding: _shared.Encoding = None,
) -> None:
    """Play in the terminal. At any prompt: hint, save FILE, or quit."""
    from noripan import yut
    from noripan.cli._yut_play import Match
    from noripan.yut import tooling

    given = options.settings(players, pieces, throws, flat, back_do, rule)
    checks.choice("--bot", bot, tooling.BOTS)
    checks.share("--skill", skill)
    if load is None:
        game = yut.Game(options.rules_from(given, table), seed=_shared.seed_or_random(seed))
    elif seed is not None:
        raise InputError("--seed cannot be used with --load: a saved game holds its throws to come")
    else:
        game = yut.Game.load(load, encoding=encoding)
        options.saved_rules(game.rules, given, load)
    checks.integer("--humans", humans, 0, game.rules.players)
    solution = options.solution_for(game.rules, table) if table or bot == "perfect" else None
    Match(game, humans, bot, skill, solution, real_sticks, save).run()


@app.command()
def simulate(
    games: Annotated[int, typer.Option(help="How many to play.")] = 10_000,
    bots: Annotated[
        str, typer.Option(help=f"One for all, or one for each side, with commas: {BOTS}; or your own MODULE:FUNCTION.")
    ] = "random",
    skills: Annotated[str, typer.Option(help=f"One for all, or one for each side, with commas: {SKILLS}.")] = "1",
    alternate: Annotated[bool, typer.Option("--alternate", help="Players take turns to start. Default: A.")] = False,
    versus: Annotated[
        list[str] | None, typer.Option(metavar="NAME[=VALUE]", help="Play again with this rule changed, and compare.")
    ] = None,
    judge: Annotated[bool, typer.Option("--judge", help="Measure the winning chance that bots give away.")] = False,
    table: options.Table = None,
    players: options.Players = None,
    pieces: options.Pieces = None,
    throws: options.Throws = None,
    flat: options.Flat = None,
    back_do: options.BackDo = None,
    rule: options.Rule = None,
    seed: _shared.Seed = None,
    first: _shared.First = 0,
    count: Annotated[int | None, typer.Option(help="The same as --games.")] = None,
    out: Annotated[Path | None, _run_output.out_option("Write each game to a run.", "DIR")] = None,
    threads: _shared.Threads = None,
    scheduler: _run_output.Scheduler = None,
    as_json: _shared.Json = False,
) -> None:
    """Report win rates and game lengths, with 95% intervals."""
    from noripan import yut
    from noripan.yut import tooling

    games = checks.integer("--games", games if count is None else count, 1)
    variants = [options.rules_from(options.settings(players, pieces, throws, flat, back_do, rule), table)]
    if versus:
        variants.append(tooling.rules_from_settings(options.parse_rules(versus), variants[0]))
    given = [_shared.function_named("--bots", name) if ":" in name else name for name in options.words(bots)]
    lineups = [tooling.for_each_player(rules, given, policies=True) for rules in variants]
    each_skill = [tooling.skills_for_each_player(rules, _skills(skills)) for rules in variants]
    if out is not None or scheduler is not None:
        if out is None or versus or (table is None and (judge or "perfect" in lineups[0])):
            raise InputError("a run needs --out DIR, no --versus, and a --table for --judge or the perfect bot")
        settings = {"rules": variants[0], "bots": lineups[0], "alternate": alternate, "judge": judge, "solution": table}
        settings["skills"] = each_skill[0]
        _run_output.write(
            "yut.simulate", out, games, seed, as_json, first=first, threads=threads, scheduler=scheduler, **settings
        )
        return
    seed = _shared.seed_or_random(seed)
    summaries: list[dict[str, Any]] = []
    for rules, names, seated in zip(variants, lineups, each_skill, strict=True):
        solution = None
        if judge or "perfect" in names:
            solution = options.solution_for(rules, None if summaries else table, threads)
        with _shared.progress("games", games) as advance, batch.reporting(advance):
            results = yut.simulate(
                rules,
                games=games,
                seed=seed,
                bots=names,
                threads=threads,
                first=first,
                alternate=alternate,
                solution=solution,
                judge=judge,
                skills=seated,
            )
        names = tuple(getattr(bot, "__name__", bot) for bot in names)
        summaries.append(
            {"seed": seed, "first": first, "alternate": alternate} | _summary(rules, names, seated, results)
        )
        if as_json:
            _shared.print_json(summaries[-1])
        else:
            _print_summary(rules, summaries[-1])
    if versus and not as_json:
        _print_change(*summaries)


def _skills(text: str) -> list[float]:
    try:
        return [float(word) for word in options.words(text)]
    except ValueError:
        raise InputError(f"--skills must be numbers from 0 to 1, such as 0.5,1, not {checks.shown(text)}") from None


def _summary(rules: "Rules", bots: tuple[str, ...], skills: tuple[float, ...], results: "Results") -> dict[str, Any]:
    from noripan._core.stats import Z_95

    def mean(values: Any) -> dict[str, float]:
        return {"mean": float(values.mean()), "margin": float(Z_95 * values.std() / len(values) ** 0.5)}

    sides = []
    for side in range(rules.sides):
        rate, *interval = results.win_rate(side)
        players = {"bots": bots[side :: rules.sides], "skills": skills[side :: rules.sides]}
        sides.append(players | {"win_rate": rate, "interval": interval})
        if results.given_away is not None:
            sides[-1]["given_away"] = mean(results.given_away[:, side])
    columns = {"moves": results.moves_used, "turns": results.turns, "captures": results.captures}
    lengths = {
        name: mean(values) | {"min": int(values.min()), "max": int(values.max())} for name, values in columns.items()
    }
    return {"rules": asdict(rules), "games": len(results), "sides": sides, **lengths}


def _bot_name(bot: str, skill: float) -> str:
    return bot if skill == 1 else f"{bot} at {skill:g}"


def _print_summary(rules: "Rules", summary: dict[str, Any]) -> None:
    seats = "seats alternated" if summary["alternate"] else "A starts"
    print(f"{rules}: {counted(summary['games'], 'game')}, {seats}")
    names = ["+".join(map(_bot_name, side["bots"], side["skills"])) for side in summary["sides"]]
    width = max(10, *map(len, names))
    for letter, name, side in zip("ABCD", names, summary["sides"], strict=False):
        low, high = side["interval"]
        line = f"  {letter} {name:<{width}} wins {side['win_rate']:6.2%} ({low:.2%} to {high:.2%})"
        if lost := side.get("given_away"):
            line += f", gives away {lost['mean']:.2%} ± {lost['margin']:.2%} a game"
        print(line)
    for name in ("moves", "turns", "captures"):
        print("  {:<12} {mean:6.2f} ± {margin:.2f} a game, from {min} to {max}".format(name, **summary[name]))


def _print_change(before: dict[str, Any], after: dict[str, Any]) -> None:
    """The margins treat the two runs as independent."""
    from math import hypot

    print("The change")
    old, new = before["sides"][0], after["sides"][0]
    margin = hypot(*((side["interval"][1] - side["interval"][0]) / 2 for side in (old, new)))
    print(f"  {'A wins':<12} {new['win_rate'] - old['win_rate']:+6.2%} ± {margin:.2%}")
    for name in ("moves", "turns", "captures"):
        old, new = before[name], after[name]
        print(f"  {name:<12} {new['mean'] - old['mean']:+6.2f} ± {hypot(old['margin'], new['margin']):.2f}")


@app.command()
def solve(
    out: Annotated[
        Path | None, typer.Option(help="Write the table here. An unfinished one is resumed.", callback=updated)
    ] = None,
    timeout: Annotated[float | None, typer.Option(help="After so many seconds, save to --out and exit with 1.")] = None,
    players: options.Players = None,
    pieces: options.Pieces = None,
    throws: options.Throws = None,
    flat: options.Flat = None,
    back_do: options.BackDo = None,
    rule: options.Rule = None,
    threads: _shared.Threads = None,
    as_json: _shared.Json = False,
) -> None:
    """Find the exact winning chance of every position of a two-sided game."""
    from noripan import yut
    from noripan.yut.tooling import shown_bytes, table_status

    rules = options.rules_from(options.settings(players, pieces, throws, flat, back_do, rule))
    if out is not None and os.path.isfile(out) and table_status(out, rules).stages_left:
        files.require_replaceable(out)
    needed = yut.memory_needed(rules, threads=threads)
    print(f"{rules} needs {shown_bytes(needed)} of memory", file=sys.stderr)
    started = time.monotonic()
    with _sweep_status() as report:
        solution = yut.solve(rules, threads=threads, checkpoint=out, timeout=timeout, progress=report)
    seconds = time.monotonic() - started
    if as_json:
        found = {name: getattr(solution, name) for name in ("first_player_wins", "residual", "sweeps")}
        _shared.print_json({"rules": asdict(rules), **found, "seconds": seconds, "out": out and str(out)})
        return
    print(f"the first player wins {solution.first_player_wins:.7f}")
    print(f"residual {solution.residual:.1e} after {solution.sweeps:,} sweeps; this run took {seconds:,.1f} s")
    if out:
        print(f"the table is in {out}")


@contextmanager
def _sweep_status() -> Iterator["Callable[[Progress], None] | None"]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console

    with Console(stderr=True).status("solving") as status:
        yield lambda now: status.update(
            f"stage {now.stage} of {now.stages}, sweep {now.sweeps:,}: chances moved by {now.change:.1e}"
        )


@app.command()
def advise(
    mine: Annotated[str, typer.Option(help="Your stations, as in 5,23,30. Pieces left out are waiting.")] = "",
    theirs: Annotated[str, typer.Option(help="The opponent's stations.")] = "",
    bank: Annotated[str, typer.Option(help="Your unspent throws, as in yut,gae or 윷,개 or 4,2.")] = "",
    owed: Annotated[
        int | None, typer.Option(help="Throws that you have yet to make. Default: none, or one with no bank.")
    ] = None,
    load: Annotated[Path | None, typer.Option(help="Take the position and rules from a saved game.")] = None,
    table: options.Table = None,
    pieces: options.Pieces = None,
    throws: options.Throws = None,
    flat: options.Flat = None,
    back_do: options.BackDo = None,
    rule: options.Rule = None,
    as_json: _shared.Json = False,
    encoding: _shared.Encoding = None,
) -> None:
    """Rank the moves of a position by winning chance: exact by a table or in a small game, else the expert's."""
    from noripan import yut
    from noripan.yut import tooling

    given = options.settings(None, pieces, throws, flat, back_do, rule)
    side = 0
    if load is None:
        rules = options.rules_from(given, table)
        stations = [_stations("--mine", mine, rules.pieces), _stations("--theirs", theirs, rules.pieces)]
        stations += [[0] * rules.pieces] * (rules.sides - 2)
        game = yut.Game(rules, seed=0, position=yut.Position(stations, 0, options.words(bank), owed))
    elif mine or theirs or bank or owed is not None:
        raise InputError("give either --load or a position, not both")
    else:
        game = yut.Game.load(load, encoding=encoding)
        rules, side = options.saved_rules(game.rules, given, load), game.side
    solution = options.solution_for(rules, table) if table or options.is_quickly_solved(rules) else None
    chance, ranked = tooling.advise(game, solution)
    if rules.sides > 2:
        side = game.side
    elif game.side != side:  # the bank could not be played
        chance = 1 - chance
    exact, rough = solution is not None, solution is None and tooling.is_rough(rules)
    if as_json:
        moves = [move._asdict() | {"chance": after} for move, after in ranked]
        _shared.print_json({"chance": chance, "moves": moves, "exact": exact, "rough": rough})
        return
    due = "the game is over" if game.over else f"{'ABCD'[game.side]} to {'move' if ranked else 'throw'}"
    digits = 4 if exact else 1
    print(f"{game}\n\n{'ABCD'[side]} wins {chance:.{digits}%}; {due}")
    for move, after in ranked:
        print(f"  {after:{digits + 4}.{digits}%}  {tooling.move_text(move)}")
    if not exact:
        print(tooling.ROUGH if rough else "the chances are the expert's estimates")


def _stations(name: str, text: str, pieces: int) -> list[int]:
    found = options.words(text)
    if not all(word.isdecimal() and len(word) < 9 for word in found) or len(found) > pieces:
        raise InputError(f"{name} must be at most {pieces} stations, such as 5,23, not {checks.shown(text)}")
    return [*map(int, found), *[0] * (pieces - len(found))]
