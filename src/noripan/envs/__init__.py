"""Learning environments: Gymnasium for match-3 and Flood-It, and PettingZoo for Yut. They need the `envs` extra."""

try:
    import gymnasium
    import pettingzoo  # type: ignore[import-untyped]  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'noripan.envs needs {error.name}: pip install "noripan[envs]"', name=error.name
    ) from None

from noripan.envs._flood import FloodEnv
from noripan.envs._match3 import Match3Env, Match3VectorEnv
from noripan.envs._yut import YutEnv

__all__ = ["FloodEnv", "Match3Env", "Match3VectorEnv", "YutEnv"]

gymnasium.register("noripan/Flood-v0", "noripan.envs:FloodEnv")
gymnasium.register("noripan/Match3-v0", "noripan.envs:Match3Env", vector_entry_point="noripan.envs:Match3VectorEnv")
