"""Train the network of Yut Nori's expert bot from nothing, and write it to kernels/yut/weights.h.

    python scripts/yut_train.py four.table

The table is that of four pieces `at_once`, and is solved first if the file is absent. Games with fewer pieces are
positions of it. `at_once` positions are labeled by the table. No `banked` table is used: those positions are labeled by
searching one turn and asking the network itself what follows, which is fitted value iteration.
"""

import argparse
import time
from collections import deque
from pathlib import Path
from typing import Any

import numpy as np
import yut_network as network
from yut_network import FIRST, LIMITS, MOST_INPUTS, SCALES, SECOND, SIXTEENTHS, Array, fast

from noripan import yut
from noripan._core import _kernels
from noripan._core.numba_calls import kernel
from noripan.jit import yut as engine
from noripan.yut._bots import table_options

HEADER = Path(__file__).resolve().parent.parent / "kernels" / "yut" / "weights.h"
EXACT, BACKED_UP = 400_000, 25_000  # new positions of a round, at_once and banked
EXACT_ROUNDS, BACKED_UP_ROUNDS = 6, 6  # for which they are kept
BATCH, RATE = 512, 2e-3
WARM_UP, ROUNDING = 0.1, 0.85  # the share of the rounds after which banked play starts, and weights become integers
THROWS = np.repeat([-1, 1, 2, 3, 4, 5], SIXTEENTHS)

_advise, _memory = kernel("yut_game_advise"), engine._memory


@fast
def _deal(rules: Array, rng: np.random.Generator) -> tuple[Array, float]:
    """A new game, and how often its players stray. Most have four pieces and good players."""
    game = engine.start(rules, int(rng.integers(0, 1 << 62)), 0)
    pieces = (4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 2, 1)[rng.integers(0, 12)]
    game[0].state.waiting[:2], game[0].state.finished[:2] = pieces, 4 - pieces
    return game, rng.random() ** 3


@fast
def _throw_until_a_move(game: Array) -> bool:
    """False when the game is over."""
    while engine.must_throw(game):
        engine.throw(game)
    return engine.winner(game) < 0


@fast
def _after(game: Array, move: Any) -> Array:
    after = engine.clone(game)
    engine.play(after, move)
    return after


@fast
def _starts_turn(game: Array) -> bool:
    return bool(game[0].state.winner < 0 and game[0].state.held == 0)


@fast
def label_exactly(rules: Array, table: Array, rng: np.random.Generator, positions: Array, chances: Array) -> None:
    """Play by the table, and keep what every legal move leads to."""
    chance, after_each, count = np.empty(1), np.empty(64), 0
    while count < len(positions):
        game, straying = _deal(rules, rng)
        while _throw_until_a_move(game):
            moves = engine.legal_moves(game)
            _advise(None, table, _memory(game), chance, None, after_each)
            for index in range(len(moves)):
                after = _after(game, moves[index])
                if count < len(positions) and _starts_turn(after):
                    network.describe(after, positions[count])
                    again = engine.side(after) == engine.side(game)
                    chances[count] = after_each[index] if again else 1 - after_each[index]
                    count += 1
            stray = rng.random() < straying
            engine.play(game, moves[rng.integers(0, len(moves)) if stray else after_each[: len(moves)].argmax()])


@fast
def _search(game: Array, side: int, rng: np.random.Generator, net: Any) -> float:
    """The chance of `side` once its bank is spent. Throws that join a bank are sampled, and made in `game`.

    Those that join a large bank are never a yut or a mo: that is rare, and would take most of the time.
    """
    while game[0].state.held and engine.must_throw(game):
        engine.throw(game, THROWS[rng.integers(0, 16 if game[0].state.bank.sum() < 2 else 14)])
    if engine.winner(game) >= 0:
        return 1.0
    if _starts_turn(game):
        weights, inputs, first, second = net
        network.describe(game, inputs)
        chance = network.forward(weights, inputs, first, second)
        return chance if engine.side(game) == side else 1 - chance
    chance = 0.0
    for move in engine.legal_moves(game):
        chance = max(chance, _search(_after(game, move), side, rng, net))
    return chance


@fast
def _backed_up(game: Array, rng: np.random.Generator, net: Any) -> float:
    chance = 0.0
    for kind in range(6):
        thrown = engine.clone(game)
        engine.throw(thrown, kind or -1)
        chance += SIXTEENTHS[kind] / 16 * _search(thrown, engine.side(game), rng, net)
    return chance


@fast
def label_by_search(rules: Array, weights: Array, rng: np.random.Generator, positions: Array, chances: Array) -> None:
    """Play by the network, and keep what some of the legal moves lead to."""
    net = weights, np.empty((MOST_INPUTS, 2), np.uint8), np.empty(FIRST, np.float32), np.empty(SECOND, np.float32)
    count = 0
    while count < len(positions):
        game, straying = _deal(rules, rng)
        while _throw_until_a_move(game):
            best, chosen, stray = -1.0, game, rng.random() < straying or game[0].state.bank.sum() > 3
            for move in engine.legal_moves(game):
                after = _after(game, move)
                worth = rng.random() if stray else _search(engine.clone(after), engine.side(game), rng, net)
                if worth > best:
                    best, chosen = worth, after
                if count < len(positions) and _starts_turn(after):
                    network.describe(after, positions[count])
                    chances[count] = _backed_up(after, rng, net)
                    count += 1
            game = chosen


@fast
def learn(weights: Array, moments: Array, rates: Array, limits: Array, positions: Array, chances: Array) -> float:
    """One pass of Adam. Returns the mean error."""
    gradient, errors = np.zeros_like(weights), 0.0
    mean, square = moments[0], moments[1]
    for at in range(0, len(positions), BATCH):
        errors += network.add_gradient(weights, positions[at : at + BATCH], chances[at : at + BATCH], gradient)
        for index in range(len(weights)):
            slope = gradient[index] + np.float32(1e-12)  # keeps the moments of an idle weight from going subnormal
            mean[index] += np.float32(0.1) * (slope - mean[index])
            square[index] += np.float32(0.002) * (slope * slope - square[index])
            step = rates[index] * mean[index] / (np.sqrt(square[index]) + np.float32(1e-4))
            weights[index] = min(max(weights[index] - step, -limits[index]), limits[index])
            gradient[index] = 0
    return errors / len(positions)


def train(solution: yut.Solution, rounds: int, seed: int) -> Array:
    rng = np.random.default_rng(seed)
    weights, moments = network.random_weights(rng), np.zeros((2, network.SIZE), np.float32)
    options = _kernels.yut_bot_options(**table_options(solution))
    table = np.frombuffer(options._bytes(), _kernels.yut_bot_options_dtype).copy()
    at_once, banked = engine.prepare(solution.rules), engine.prepare(yut.Rules())
    exact: deque[tuple[Array, Array]] = deque(maxlen=EXACT_ROUNDS)
    backed_up: deque[tuple[Array, Array]] = deque(maxlen=BACKED_UP_ROUNDS)
    # Weights are rounded a few at a time, so that those still free make up for it.
    rounded_at = np.where(np.arange(network.SIZE) < network.AT_BIAS, rng.uniform(ROUNDING, 0.99, network.SIZE), 2)

    def labeled(label: Any, rules: Array, source: Array, count: int) -> tuple[Array, Array]:
        positions, chances = np.zeros((count, MOST_INPUTS, 2), np.uint8), np.empty(count, np.float32)
        label(rules, source, rng, positions, chances)
        return positions, chances

    for number in range(rounds):
        done = number / rounds
        exact.append(labeled(label_exactly, at_once, table, EXACT))
        if done < WARM_UP:  # the two throw modes are alike, so one is a good start for the other
            weights[-SECOND:] = weights[-2 * SECOND : -SECOND]
            weights[network.BANKED * FIRST : network.AT_SECOND] = 0
        else:
            backed_up.append(labeled(label_by_search, banked, weights, BACKED_UP))
        positions, chances = map(np.concatenate, zip(*exact, *list(backed_up) * 3, strict=True))
        order, fixed = rng.permutation(len(chances)), rounded_at <= done
        weights[fixed] = (np.rint(weights * SCALES) / SCALES)[fixed]
        rates = np.float32(RATE * ((1 - done) ** 2 + 0.005)) * ~fixed
        error = learn(weights, moments, rates, LIMITS, positions.take(order, axis=0), chances[order])
        print(f"round {number + 1} of {rounds}: mean error {error:.4f}, {time.process_time():.0f} CPU-s", flush=True)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("--rounds", type=int, default=80)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=HEADER)
    arguments = parser.parse_args()
    rules = yut.Rules(throws="at_once")
    if not arguments.table.exists():
        yut.solve(rules, checkpoint=arguments.table)
    weights = train(yut.Solution.load(arguments.table, rules, verify=False), arguments.rounds, arguments.seed)
    arguments.out.write_text(network.as_header(weights), encoding="utf-8")


if __name__ == "__main__":
    main()
