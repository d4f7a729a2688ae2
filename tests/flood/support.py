"""Checkers for Flood-It that share nothing with the kernels."""

import numpy as np

from noripan.reference import flood as reference


def floods(board, moves, start=(0, 0)):
    """Whether the moves win, by the reference, with a gain from each."""
    board, selected = np.array(board), np.zeros(np.shape(board), bool)
    reference.play(board, selected, board[start], *start)
    for color in moves:
        before = selected.sum()
        reference.play(board, selected, color, *start)
        if selected.sum() == before:
            return False
    return bool(selected.all())


def brute_force(board, start=(0, 0)):
    """The fewest moves, by a breadth-first search over every set of cells that can be owned."""
    stride = board.shape[1] + 1
    masks = {}
    for (row, col), color in np.ndenumerate(board):
        masks[color] = masks.get(color, 0) | 1 << (row * stride + col)

    def played(owned, mask):
        while (grown := owned | (owned << 1 | owned >> 1 | owned << stride | owned >> stride) & mask) != owned:
            owned = grown
        return owned

    layer = {played(1 << int(start[0] * stride + start[1]), masks[board[start]])}
    seen, moves, everything = set(layer), 0, sum(masks.values())
    while everything not in layer:
        layer = {played(owned, mask) for owned in layer for mask in masks.values()} - seen
        seen |= layer
        moves += 1
    return moves


def position(game):
    """All that shows of a game."""
    return game.board.tobytes(), game.owned.tobytes(), game.moves, game.color, game.start, game.move_limit, game.over
