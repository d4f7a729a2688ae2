"""Value iteration over every two-sided position. The kernel improves a block; this file orders the blocks."""

import os
import queue
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks, files, memory
from noripan._core.errors import InputError, LimitError, NoSolutionError
from noripan.yut import _rules, _table_file
from noripan.yut._rules import Rules
from noripan.yut._solution import Solution
from noripan.yut._table_file import Status

# A stage ends when no chance moves by this much in a sweep. Four pieces are stored in steps of 6e-8.
TOLERANCE, FOUR_PIECE_TOLERANCE = 1e-7, 5e-7
MAX_SWEEPS = 1_000_000
SECONDS_PER_CHECKPOINT = 300
CACHE_LINE = 64


class Progress(NamedTuple):
    """What `solve` reports after each sweep. Each stage is several times the size of those before it.

    Attributes
    ----------
    stage, stages : int
        The stage in hand, from 1, and how many there are.
    sweeps : int
        The sweeps so far, in all stages.
    change : float
        The largest change of a winning chance in this sweep.
    """

    stage: int
    stages: int
    sweeps: int
    change: float


def memory_needed(rules: Rules, *, threads: int | None = None) -> int:
    """Find how much memory `solve` takes.

    Parameters
    ----------
    rules : Rules
        The rules to solve.
    threads : int, optional
        As for `solve`.

    Returns
    -------
    int
        The bytes.
    """
    layout = _table_file.layout_of(_rules.checked_rules(rules))
    shared = layout["values_size"] + layout["solver_size"] + layout["store_size"]
    return int(shared + layout["scratch_size"] * _workers(layout, threads))


def solve(
    rules: Rules,
    *,
    threads: int | None = None,
    checkpoint: files.PathLike | None = None,
    timeout: float | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Solution:
    """Find the winning chance of every position of a two-sided game.

    Parameters
    ----------
    rules : Rules
        Any rules for two players or two teams, but `back_do_retraces`.
    threads : int, optional
        The most threads to use. By default, one for each core. The result does not depend on it.
    checkpoint : str or path-like, optional
        The solve resumes from this file if it exists, saves itself there every five minutes, and leaves the finished
        table there.
    timeout : float, optional
        After so many seconds the solve ends its sweep, saves, and stops.
    progress : callable, optional
        Gets a `Progress` after each sweep.

    Returns
    -------
    Solution
        The solved table.

    Raises
    ------
    LimitError
        If the solve does not fit in memory. The message names the nearest rules that do.
    NoSolutionError
        If the time ran out.

    Examples
    --------
    >>> round(solve(Rules(pieces=1, throws="at_once")).first_player_wins, 6)
    0.513532
    """
    started = time.monotonic()
    needed = memory_needed(rules, threads=threads)
    if timeout is not None and (isinstance(timeout, bool) or not isinstance(timeout, int | float) or not timeout >= 0):
        raise InputError(f"timeout must be a number of seconds, not {checks.shown(timeout)}")
    stages = _table_file.stages_of(rules)
    saved = None if checkpoint is None else _saved_status(checkpoint, rules)
    if checkpoint is not None and saved and not saved.stages_left:
        return Solution.load(checkpoint, rules)
    _require_memory(rules, needed, threads)
    sweeper = _Sweeper(rules, threads)
    status = Status(rules, len(stages))
    if checkpoint is not None and saved:
        status = _table_file.read_into(sweeper.content, checkpoint, rules)
    last_saved, last_sweep = time.monotonic(), status.sweeps + MAX_SWEEPS
    while status.stages_left:
        stage = len(stages) - status.stages_left
        change = sweeper.sweep(*stages[stage])
        status.sweeps += 1
        if change < (FOUR_PIECE_TOLERANCE if rules.pieces == 4 else TOLERANCE):
            status.stages_left -= 1
            status.residual = max(status.residual, change)
        if progress:
            progress(Progress(stage + 1, len(stages), status.sweeps, change))
        now = time.monotonic()
        stopping = status.sweeps == last_sweep or (timeout is not None and now - started >= timeout)
        if checkpoint is not None and (stopping or not status.stages_left or now - last_saved > SECONDS_PER_CHECKPOINT):
            _table_file.write(checkpoint, status, sweeper.table)
            last_saved = time.monotonic()
        if stopping and status.stages_left:
            advice = "give a checkpoint to keep the work" if checkpoint is None else f"run again to resume {checkpoint}"
            raise NoSolutionError(
                f"stopped in stage {stage + 1} of {len(stages)} after {status.sweeps:,} sweeps, "
                f"with chances still moving by {change:.1e}; {advice}"
            )
    return Solution(status, sweeper.table)


def _saved_status(checkpoint: files.PathLike, rules: Rules) -> Status | None:
    if not isinstance(checkpoint, str | os.PathLike) or os.path.exists(checkpoint):
        return _table_file.read_status(checkpoint, rules)
    if not os.access(os.path.dirname(os.path.realpath(checkpoint)), os.W_OK):
        raise InputError(f"cannot write {checkpoint}: its folder is missing or read-only")
    return None


def _require_memory(rules: Rules, needed: int, threads: int | None) -> None:
    if needed <= memory.ALWAYS_FITS or needed <= (free := memory.available()):
        return
    simpler = [{}, {"capture_throws": "under_yut"}, {"throws": "at_once"}]
    simpler.append(simpler[1] | simpler[2])
    nearby = (replace(rules, pieces=pieces, **changes) for pieces in range(rules.pieces, 0, -1) for changes in simpler)  # type: ignore[arg-type]
    message = f"solving {rules} needs {shown_bytes(needed)} of memory and {shown_bytes(free)} is free"
    for other in nearby:
        if (size := memory_needed(other, threads=threads)) <= free:
            raise LimitError(f"{message}; the nearest rules that fit are {other}, at {shown_bytes(size)}")
    raise LimitError(message)


def shown_bytes(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:,.1f} MB"


def _batch_size(layout: Any) -> int:
    """Blocks that run side by side. It is fixed, because a block sees the others of its batch as they were before."""
    return max(4, min(64, int(layout["blocks"]) // 8))


def _workers(layout: Any, threads: int | None) -> int:
    return min(batch.thread_count(threads), _batch_size(layout))


def _aligned_zeros(size: int) -> NDArray[np.uint8]:
    try:
        padded = np.zeros(size + CACHE_LINE, np.uint8)
    except MemoryError:
        raise LimitError(f"the system would not give the solver {shown_bytes(size)} of memory") from None
    start = -padded.ctypes.data % CACHE_LINE
    return padded[start : start + size]


class _Sweeper:
    def __init__(self, rules: Rules, threads: int | None) -> None:
        layout = _table_file.layout_of(rules)
        self.groups = layout["groups"].tolist()
        self.batch_size = _batch_size(layout)
        self.threads = _workers(layout, threads)
        self.solver = _aligned_zeros(int(layout["solver_size"]))
        _kernels.yut_solver_start(None, _rules.native(rules), self.solver)
        self.store = _aligned_zeros(int(layout["store_size"]))
        self.content = _aligned_zeros(_table_file.HEADER_BYTES + int(layout["values_size"]))  # room for a checkpoint
        self.table = _table_file.values_in(self.content, rules)
        self.scratches: queue.SimpleQueue[NDArray[np.uint8]] = queue.SimpleQueue()
        for _ in range(self.threads):
            self.scratches.put(_aligned_zeros(int(layout["scratch_size"])))
        self.cost_per_row = 1 + int(layout["scratch_size"]) // (4 * len(self.table))

    def sweep(self, one: int, other: int) -> float:
        """Improve every position with these counts of finished pieces, and return the largest change."""
        change = 0.0
        for mover, opponent in sorted({(one, other), (other, one)}):
            groups = self.groups[opponent]
            for waiting in reversed(range(len(groups) - 1)):
                end = groups[waiting + 1]
                for first in range(groups[waiting], end, self.batch_size):
                    change = max(change, self._run_batch(first, min(first + self.batch_size, end), mover))
        return change

    def _run_batch(self, first: int, end: int, mover: int) -> float:
        snapshot = self.table[first:end, first:end].copy()
        options = _kernels.yut_sweep_options(
            first_block=first,
            block_count=end - first,
            mover_finished=mover,
            snapshot=snapshot,
            snapshot_size=snapshot.nbytes,
        )
        changes = np.zeros(end - first, np.float32)

        def work(context: batch.Context, start: int, stop: int) -> int:
            scratch = self.scratches.get()
            try:
                for i in range(start, stop):
                    buffers = self.table, self.store, scratch, changes[i:]
                    if status := _kernels.yut_solver_sweep(context, options, self.solver, first + i, *buffers):
                        return status
                return 0
            finally:
                self.scratches.put(scratch)

        batch.run(work, end - first, self.cost_per_row * self.groups[mover][-1], self.threads)
        return float(changes.max())
