"""Runs under tile-match-gym's own Python. For each line read, it plays 10 random games and prints their moves."""

import random
import sys

from tile_match_gym.tile_match_env import TileMatchEnv

env = TileMatchEnv(9, 9, 6, 30, ["cookie"], ["vertical_laser", "horizontal_laser", "bomb"], seed=1)
chance = random.Random(1)
for _ in sys.stdin:
    moves = 0
    for _ in range(10):
        info, done = env.reset()[1], False
        while not done:
            _, _, done, _, info = env.step(chance.choice(info["effective_actions"]))
            moves += 1
    print(f"={moves}", flush=True)
