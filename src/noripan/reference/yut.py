"""The Yut Nori post's capturing and stacking: a list of pieces, searched in full for every move.

`pieces[player, i]` is a station. The post gives a throw for each captured piece, and compares finished pieces too, so
that a piece that finishes sends the other players' finished pieces home. `capture_finished=False` mends that fault.
The post has no board or turn order, so those follow the default rules, with `capture_throws="per_piece"`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

FINISHED = 30
ROUTES = np.array(
    [
        [*range(21), FINISHED],
        [5, 21, 22, 23, 24, 25, 15, 16, 17, 18, 19, 20] + [FINISHED] * 10,
        [10, 26, 27, 23, 28, 29, 20] + [FINISHED] * 15,
    ]
)
ROUTE_OF = np.array([0] * 5 + [1] + [0] * 4 + [2] + [0] * 10 + [1, 1, 2, 1, 1, 2, 2, 2, 2])
PLACE_ON_ROUTE = np.array([ROUTES[route].tolist().index(station) for station, route in enumerate(ROUTE_OF)])
BEHIND = np.array([0, 20, *range(1, 20), 5, 21, 22, 23, 24, 10, 26, 23, 28])
# By the sticks that fall flat side up, as bits. The lowest bit is the marked stick.
THROWS = np.array([5, -1] + [sticks.bit_count() for sticks in range(2, 16)])


def destination(station: int, throw: int) -> Any:
    if throw < 0:
        return BEHIND[station]
    return ROUTES[ROUTE_OF[station], min(PLACE_ON_ROUTE[station] + throw, ROUTES.shape[1] - 1)]


def can_move(station: int, throw: int) -> bool:
    return station != FINISHED and (throw > 0 or station != 0)


def move(pieces: NDArray[Any], player: int, piece: int, throw: int, capture_finished: bool = True) -> int:
    """Move a piece, and those that stand with it, in place. Returns the pieces captured: each earns a throw."""
    source = pieces[player, piece]
    target = destination(source, throw)
    pieces[player, piece] = target
    if source != 0:
        for other in range(pieces.shape[1]):
            if pieces[player, other] == source:
                pieces[player, other] = target
    captured = 0
    if target != FINISHED or capture_finished:
        for opponent in range(pieces.shape[0]):
            if opponent != player:
                for other in range(pieces.shape[1]):
                    if pieces[opponent, other] == target:
                        pieces[opponent, other] = 0
                        captured += 1
    return captured


def has_won(pieces: NDArray[Any], player: int) -> bool:
    finished = 0
    for piece in range(pieces.shape[1]):
        finished += pieces[player, piece] == FINISHED
    return bool(finished == pieces.shape[1])


def list_moves(pieces: NDArray[Any], player: int, bank: NDArray[Any], moves: NDArray[Any]) -> int:
    """Write a (throw, piece) for each different move. `bank[throw]` counts throws, so back-do is its last entry."""
    count = 0
    for throw in range(-1, 6):
        if bank[throw]:
            listed = 0
            for piece in range(pieces.shape[1]):
                station = pieces[player, piece]
                if can_move(station, throw) and not listed >> station & 1:
                    listed |= 1 << station
                    moves[count, 0], moves[count, 1] = throw, piece
                    count += 1
    return count


def random_games(games: int, players: int, pieces_each: int, seed: int) -> NDArray[np.int64]:
    """The winner and the number of moves of each game, with banked throws. This seeds NumPy's global generator."""
    np.random.seed(seed)
    results = np.zeros((games, 2), np.int64)
    pieces = np.empty((players, pieces_each), np.int64)
    bank = np.empty(7, np.int64)
    moves = np.empty((6 * pieces_each, 2), np.int64)
    for game in range(games):
        pieces[:] = 0
        bank[:] = 0
        player, owed = 0, 1
        while not has_won(pieces, player):
            while owed:
                throw = THROWS[np.random.randint(16)]
                bank[throw] += 1
                owed -= int(throw < 4)
            count = list_moves(pieces, player, bank, moves)
            if count:
                chosen = np.random.randint(count)
                bank[moves[chosen, 0]] -= 1
                owed = move(pieces, player, moves[chosen, 1], moves[chosen, 0], False)
                results[game, 1] += 1
            else:
                bank[:] = 0
                player, owed = (player + 1) % players, 1
        results[game, 0] = player
    return results
