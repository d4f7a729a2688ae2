"""Run kernels over a batch: on several threads when that pays, and always within reach of Ctrl-C."""

import os
import threading
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, checks
from noripan._core.errors import InputError, LimitError

# Costs are rough nanoseconds. They only choose how work is split, never what it gives.
WORTH_A_THREAD = 500_000
TOO_LONG_TO_BLOCK = 100_000_000
CHUNKS_A_THREAD = 16
MAX_THREADS = 1024

Context = NDArray[Any] | None
Work = Callable[[Context, int, int], int]


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return checks.integer("threads", threads, 1, MAX_THREADS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def checked(status: int) -> int:
    """Raise for the statuses that mean the same from every kernel."""
    if status == _kernels.NO_MEMORY:
        raise LimitError("the kernel ran out of memory; use a smaller grid or fewer threads")
    if status == _kernels.BAD_ARGUMENT:
        raise InputError("the kernel refused its arguments")
    return status


def call(kernel: Callable[..., int], cost: int, *arguments: object) -> int:
    """Make one call of a kernel whose first parameter is the context, and return its result."""
    if cost < TOO_LONG_TO_BLOCK:
        status = kernel(None, *arguments)
        return status if status >= 0 else checked(status)
    results = []

    def work(context: Context, start: int, stop: int) -> int:
        results.append(kernel(context, *arguments))
        return results[0]

    _on_threads(work, 1, 1, 1)
    return results[0]


def run(work: Work, count: int, item_cost: int, threads: int | None) -> None:
    """Call `work(context, start, stop)` on ranges that cover `count` items. It returns a kernel's status."""
    cost = count * item_cost
    workers = 1
    if threads is not None or cost >= 2 * WORTH_A_THREAD:
        workers = max(1, min(thread_count(threads), count, cost // WORTH_A_THREAD))
    if workers == 1 and cost < TOO_LONG_TO_BLOCK:
        checked(work(None, 0, count))
    else:
        chunk = max(1, count // (workers * CHUNKS_A_THREAD), WORTH_A_THREAD // item_cost)
        _on_threads(work, count, chunk, workers)


def _on_threads(work: Work, count: int, chunk: int, workers: int) -> None:
    """The calling thread only waits, so that it can take Ctrl-C and cancel the kernels."""
    contexts = [np.zeros(1, _kernels.context_dtype) for _ in range(workers)]
    starts = iter(range(0, count, chunk))
    taking = threading.Lock()
    failures: list[BaseException] = []

    def cancel() -> None:
        for context in contexts:
            context["cancel"] = 1

    def take() -> int | None:
        with taking:
            return next(starts, None)

    def worker(context: NDArray[Any], done: threading.Event) -> None:
        try:
            while not context["cancel"][0] and (start := take()) is not None:
                checked(work(context, start, min(start + chunk, count)))
        except BaseException as error:
            failures.append(error)
            cancel()
        finally:
            done.set()

    running = []
    try:
        for context in contexts:
            done = threading.Event()
            try:
                threading.Thread(target=worker, args=(context, done), daemon=True).start()
            except RuntimeError:
                if not running:
                    raise LimitError("the system would not start a thread") from None
                break
            running.append(done)
        for done in running:
            while not done.wait(0.1):
                pass
    finally:
        cancel()
        for done in running:
            done.wait()
    if failures:
        raise failures[0]
