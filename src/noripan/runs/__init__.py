"""Runs: any number of items from any game, in a folder of Parquet shards that can be resumed and extended."""

from noripan.runs._run import Run
from noripan.runs._write import write

__all__ = ["Run", "write"]
