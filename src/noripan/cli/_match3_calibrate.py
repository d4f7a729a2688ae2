"""`noripan match3 calibrate`."""

from pathlib import Path
from typing import Annotated

import typer

from noripan import match3
from noripan._core import batch
from noripan._core.errors import InputError, naming
from noripan.cli import _match3_options, _shared
from noripan.match3 import tooling


def calibrate(
    seen: Annotated[Path, typer.Argument(metavar="CSV", help="A table with the columns level, attempts and wins.")],
    predict: Annotated[list[str] | None, typer.Argument(metavar="[LEVEL]...", help="New levels to predict.")] = None,
    levels: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the table's levels are. Default: beside it.")
    ] = None,
    bot: Annotated[list[str] | None, typer.Option(help="The bots to make players of. Default: greedy.")] = None,
    games: Annotated[int, typer.Option(help="Games a level, for each bot and skill.")] = tooling.CALIBRATION_GAMES,
    seed: _shared.Seed = None,
    threads: _shared.Threads = None,
    as_json: _shared.Json = False,
    encoding: _shared.Encoding = None,
) -> None:
    """Fit model players to your real players' results, and predict the win rates of new levels."""
    rows = tooling.read_attempts(seen, encoding)
    known = []
    for name, row in rows.items():
        with naming(f"{seen}, line {row.line}"):
            known.append(_find(seen.parent if levels is None else levels, name, encoding))
    new = _match3_options.load_all(predict, encoding) if predict else {}
    rates, seed = [row.wins / row.attempts for row in rows.values()], _shared.seed_or_random(seed)
    bots = [_match3_options.bot_of(name) for name in bot or ["greedy"]]
    with _shared.progress("levels", len(known)) as advance, batch.reporting(advance):
        attempts = [row.attempts for row in rows.values()]
        players = match3.calibrate(known, rates, attempts=attempts, bots=bots, games=games, seed=seed, threads=threads)
    fitted = dict(zip(rows, zip(rates, players.held_out.tolist(), strict=True), strict=True))
    predicted = {name: players.predict(level, threads=threads) for name, level in new.items()}
    if as_json:
        table = {name: {"seen": rate, "held_out": guess} for name, (rate, guess) in fitted.items()}
        _shared.print_json({"error": players.error, "levels": table, "predicted": predicted})
        return
    lines = [(name, f"{rate:.1%}", f"{guess:.1%}") for name, (rate, guess) in fitted.items()]
    lines += [(name, "-", f"{guess:.1%}") for name, guess in predicted.items()]
    _shared.print_table(("Level", "Seen", "Predicted"), lines)
    print(f"mean error: {100 * players.error:.1f} points, with each level left out of the fit that predicts it")


def _find(folder: Path, name: str, encoding: str | None) -> match3.Level:
    for path in (folder / name, folder / f"{name}.json"):
        if path.is_file():
            return match3.Level.load(path, encoding=encoding)
    raise InputError(f"{folder} has no level {name} or {name}.json; --levels names the folder")
