"""Statistics for reports."""

import math

Z_95 = 1.959964


def win_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    if games == 0:
        return 0.0, 1.0
    spread = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    center, scale = wins + Z_95**2 / 2, games + Z_95**2
    return max(0.0, (center - spread) / scale), min(1.0, (center + spread) / scale)
