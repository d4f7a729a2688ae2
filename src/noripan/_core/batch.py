"""Run kernels over a batch: on several threads when that pays, and always within reach of Ctrl-C."""

import os
import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, cgroups, checks
from noripan._core.errors import LimitError

# Costs are rough nanoseconds. They only choose how work is split, never what it gives.
WORTH_A_THREAD = 500_000
TOO_LONG_TO_BLOCK = 100_000_000
CHUNKS_A_THREAD = 32
MAX_THREADS = 1024
SECONDS_BETWEEN_LOOKS = 0.1  # at the progress, and on Windows at Ctrl-C, which does not end a wait there

Context = NDArray[Any] | None
Work = Callable[[Context, int, int], int]

_listener: ContextVar[Callable[[int], None] | None] = ContextVar("listener", default=None)
_outer: ContextVar[Context] = ContextVar("outer", default=None)


@contextmanager
def reporting(advance: Callable[[int], None] | None) -> Iterator[None]:
    """Within the block, `run` tells `advance` of the items that it finishes, and a long `call` of its kernel's work."""
    token = _listener.set(advance)
    try:
        yield
    finally:
        _listener.reset(token)


def listener() -> Callable[[int], None]:
    return _listener.get() or (lambda done: None)


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return checks.integer("threads", threads, 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, cpu_quota())


@cache
def cpu_quota() -> int:
    """Reading it takes longer than many a batch, and it seldom changes."""
    return min(cgroups.cpus(), default=MAX_THREADS)


def check_threads(threads: int | None) -> None:
    """For a call that will not use them."""
    if threads is not None:
        thread_count(threads)


def _unless_canceled(status: int) -> int:
    if status == _kernels.CANCELED:
        raise KeyboardInterrupt
    return status


def check_canceled() -> None:
    """For a long task of `each` that calls no kernel."""
    if (outer := _outer.get()) is not None and outer["cancel"][0]:
        raise KeyboardInterrupt


def call(kernel: Callable[..., int], cost: int, *arguments: object, budget: int = 0) -> int:
    """Make one call of a kernel whose first parameter is the context, and return its result."""
    if cost < TOO_LONG_TO_BLOCK and not budget:
        return kernel(None, *arguments)
    if (outer := _outer.get()) is not None and not budget:
        return _unless_canceled(kernel(outer, *arguments))
    contexts = np.zeros((1, 1), _kernels.context_dtype)
    contexts["budget"] = budget
    results: list[int] = []
    _on_threads(
        list(contexts),
        lambda context: results.append(kernel(context, *arguments)),
        lambda: int(contexts["progress"].item()),
    )
    return results[0]


def run(work: Work, count: int, item_cost: int, threads: int | None) -> None:
    """Call `work(context, start, stop)` on ranges that cover `count` items. It returns a kernel's status."""
    cost = count * item_cost
    if (outer := _outer.get()) is not None:
        _unless_canceled(work(outer, 0, count))
        return
    workers = 1
    if threads is not None or cost >= 2 * WORTH_A_THREAD:
        workers = max(1, min(thread_count(threads), count, cost // WORTH_A_THREAD))
    if workers == 1 and cost < TOO_LONG_TO_BLOCK:
        work(None, 0, count)
        if advance := _listener.get():
            advance(count)
        return
    _in_chunks(work, count, max(1, count // (workers * CHUNKS_A_THREAD), WORTH_A_THREAD // item_cost), workers)


def each(task: Callable[[int], None], count: int, threads: int | None) -> None:
    """Call `task(index)` for `count` long tasks. A kernel called inside one stays on its thread."""

    def work(context: Context, index: int, stop: int) -> int:
        token = _outer.set(context)
        try:
            task(index)
        finally:
            _outer.reset(token)
        return 0

    if _outer.get() is None:
        _in_chunks(work, count, 1, min(thread_count(threads), count))
    else:
        for index in range(count):
            task(index)


def _in_chunks(work: Work, count: int, chunk: int, workers: int) -> None:
    starts = iter(range(0, count, chunk))
    taking = threading.Lock()
    finished: list[int] = []

    def take_chunks(context: NDArray[Any]) -> None:
        while not context["cancel"][0]:
            with taking:
                start = next(starts, count)
            if start == count:
                return
            stop = min(start + chunk, count)
            work(context, start, stop)
            finished.append(stop - start)

    # A context is padded to its own cache lines, because its kernel writes to it often.
    contexts = [row[:1] for row in np.zeros((workers, 4), _kernels.context_dtype)]
    _on_threads(contexts, take_chunks, lambda: sum(finished))


def _on_threads(contexts: list[NDArray[Any]], job: Callable[[NDArray[Any]], None], progress: Callable[[], int]) -> None:
    """Run `job` once for each context. The calling thread only waits, so that it can take Ctrl-C and cancel them."""
    failures: list[BaseException] = []
    begun: list[None] = []  # by the threads themselves, since Ctrl-C can come while one starts
    ended: list[None] = []
    # An Event waits in Python code, where Ctrl-C can leave its lock in the wrong state.
    wakeups: queue.SimpleQueue[None] = queue.SimpleQueue()
    # Threads wait here until all have started. One that began work at once would keep the starter off its core.
    gate: queue.SimpleQueue[None] = queue.SimpleQueue()
    advance, reported = _listener.get(), 0

    def cancel() -> None:
        for context in contexts:
            context["cancel"] = 1

    def worker(context: NDArray[Any]) -> None:
        begun.append(None)
        try:
            gate.put(gate.get())
            if not context["cancel"][0]:
                job(context)
        except BaseException as error:
            failures.append(error)
            cancel()
        finally:
            ended.append(None)
            wakeups.put(None)

    def pause() -> None:
        with suppress(queue.Empty):
            wakeups.get(timeout=SECONDS_BETWEEN_LOOKS)

    try:
        for context in contexts:
            try:
                threading.Thread(target=worker, args=(context,), daemon=True).start()
            except RuntimeError:
                raise LimitError("the system would not start another thread; ask for fewer") from None
        gate.put(None)
        waiting = True
        while waiting:
            pause()
            waiting = len(ended) < len(contexts)
            if advance:
                advance((total := progress()) - reported)
                reported = total
    finally:
        cancel()
        gate.put(None)
        while len(ended) < len(begun):
            pause()
    if failures:
        raise failures[0]
