"""Call a user's function in other processes, for one that holds the GIL. The run's threads only wait for them."""

import pickle
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

from noripan._core import batch
from noripan._core.errors import InputError
from noripan.runs._function import Own, Unfit

SECONDS_IDLE = 10  # after which a process ends, as it must when the writer was killed


def pickled(value: object) -> bytes:
    """Functions of a script or a notebook too."""
    import cloudpickle

    try:
        data: bytes = cloudpickle.dumps(value)
    except Exception as error:
        raise InputError(f"your function cannot be sent to another process: {error}") from error
    return data


@contextmanager
def calling_in(processes: int, job: Own) -> Iterator[None]:
    import loky

    own, function = job.call, pickled(partial(job.functions[0], **job.arguments))
    pool = loky.ProcessPoolExecutor(processes, timeout=SECONDS_IDLE, initializer=_leave_ctrl_c_to_the_writer)

    def call(seed: int, first: int, count: int, **_: Any) -> Any:
        try:
            future = pool.submit(_call, function, seed, first, count)
            while not wait([future], batch.SECONDS_BETWEEN_LOOKS).done:
                batch.check_canceled()
            return future.result()
        except loky.BrokenProcessPool as error:
            cause = str(error).partition("\n")[0]
            raise Unfit(f"a process of {job.name} ended, and the same command resumes the run: {cause}") from None

    job.call = call
    try:
        yield
    finally:
        job.call = own
        pool.shutdown(kill_workers=True)


def _leave_ctrl_c_to_the_writer() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@lru_cache(maxsize=1)
def _loaded(function: bytes) -> Callable[..., Any]:
    try:
        loaded: Callable[..., Any] = pickle.loads(function)
    except Exception as error:
        raise Unfit(f"another process cannot load your function: {error!r}") from None
    return loaded


def _call(function: bytes, seed: int, first: int, count: int) -> Any:
    made = _loaded(function)(seed, first, count)
    return made._asdict() if hasattr(made, "_asdict") else dict(made) if hasattr(made, "keys") else made
