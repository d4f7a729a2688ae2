"""The structs of the first release, for tests of its C functions."""

import numpy as np

from noripan._core import _kernels
from noripan.yut import Game, _layout


def raw_game(game):
    return game._copy_memory()[_layout.CORE_AT :][: _kernels.yut_game_dtype.itemsize].view(_kernels.yut_game_dtype)


def raw_rules(rules):
    return raw_game(Game(rules, seed=0))["board"]["rules"].copy()


def random_lineup():
    return np.zeros(1, _kernels.yut_lineup_dtype)
