"""Judge Yut Nori's bots, for the figures in docs/yut-bots.md. Margins are those of 95% intervals.

python benchmarks/yut_bots.py tables four.table three.table
python benchmarks/yut_bots.py search | skills | rules
"""

import argparse
import time
from typing import Any

import numpy as np

from noripan import yut
from noripan._core.stats import Z_95

SKILLS = (0, 0.25, 0.5, 0.75, 1)
OTHER_RULES: list[dict[str, Any]] = [
    {"flat": 0.1},
    {"flat": 0.6},
    {"flat": 0.9},
    {"nak": 0.3},
    {"back_do": False},
    {"finish": "land"},
    {"exact_finish": True},
    {"optional_shortcuts": True},
    {"capture_throws": "none"},
    {"capture_throws": "per_piece"},
    {"back_do_retraces": True, "back_do_finishes": True, "back_do_enters": True},
    {"players": 3},
    {"players": 4},
]


def mean(values: Any, digits: int = 1) -> str:
    return f"{np.mean(values):.{digits}%} ± {100 * Z_95 * np.std(values) / len(values) ** 0.5:.{digits}f}"


def match(rules: yut.Rules, games: int, bots: tuple[str, ...], **more: Any) -> yut.Results:
    return yut.simulate(rules, games=games, seed=1, bots=bots, alternate=True, threads=1, **more)


def errors_of_a_game(solution: yut.Solution, index: int) -> list[float]:
    """Of the chance after every legal move, in a game of the expert against itself."""
    game, errors = yut.Game(solution.rules, seed=2, index=index), []
    while not game.over:
        if game.must_throw:
            game.throw()
            continue
        ranked, exact = yut.rank_moves(game), dict(solution.rank_moves(game))
        errors += [abs(chance - exact[move]) for move, chance in ranked]
        game.play(ranked[0][0])
    return errors


def tables(paths: list[str], games: int) -> None:
    for path in paths:
        solution = yut.Solution.load(path, verify=False)
        results = match(solution.rules, games, ("expert", "perfect"), solution=solution, judge=True)
        assert results.given_away is not None
        by_game = [errors_of_a_game(solution, index) for index in range(games // 20)]
        errors = np.concatenate(by_game)
        margin = Z_95 * np.std([np.mean(each) for each in by_game]) / len(by_game) ** 0.5
        print(
            f"{solution.rules}: gives away {mean(results.given_away[:, 0], 3)}, wins {mean(results.winner == 0)}; "
            f"error {errors.mean():.4f} ± {margin:.4f}, 99% under {np.quantile(errors, 0.99):.3f}, of {len(errors):,}"
        )


def search(games: int) -> None:
    print(f"expert beats search in {mean(match(yut.Rules(), games, ('expert', 'search')).winner == 0)}")
    for bot in ("heuristic", "search", "expert"):
        started = time.process_time()
        moves = match(yut.Rules(), games // 10, (bot, bot)).moves_used.sum()
        print(f"{bot}: {(time.process_time() - started) / moves * 1e6:.1f} µs a move")


def skills(games: int) -> None:
    for bot in ("heuristic", "search", "expert"):
        played = (match(yut.Rules(), games, (bot, "heuristic"), skills=(skill, 1)) for skill in SKILLS)
        print(bot, *(mean(results.winner == 0) for results in played), sep=" | ", flush=True)


def other_rules(games: int) -> None:
    for settings in OTHER_RULES:
        rules = yut.Rules(**settings)
        results = match(rules, games, ("expert", *["heuristic"] * (rules.sides - 1)))
        print(f"{rules}: expert beats heuristic in {mean(results.winner == 0)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("tables", "search", "skills", "rules"))
    parser.add_argument("table", nargs="*")
    parser.add_argument("--games", type=int, default=10_000)
    arguments = parser.parse_args()
    if arguments.what == "tables":
        tables(arguments.table, arguments.games)
    else:
        {"search": search, "skills": skills, "rules": other_rules}[arguments.what](arguments.games)
