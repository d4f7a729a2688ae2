"""Progress for searches, of which any one may take long."""

import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from noripan._core import batch

# Nothing foretells a proof's time, but it grows so steeply with the board that few take this long and then end soon.
PATIENCE_SECONDS = 3.0


class Meter:
    """A bar on standard error, if that is a terminal. It steps aside between chunks, so that results can be printed.

    `advice` is given as a warning, on a terminal or not, when no search has ended for a while.
    """

    def __init__(self, label: str, total: int, advice: str | None = None) -> None:
        self._advice = advice
        self._progress = None
        self._done = 0
        if sys.stderr.isatty():
            from rich import progress
            from rich.console import Console

            columns = label, progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn()
            self._progress = progress.Progress(
                *columns, "{task.description}", console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._task = self._progress.add_task("", total=total)

    @contextmanager
    def searching(self, count: int) -> Iterator[None]:
        """Show the boards finished out of this chunk, or the positions examined if it has only one."""
        bar, heard, waiting_since = self._progress, 0, time.monotonic()

        def advance(amount: int) -> None:
            nonlocal heard, waiting_since
            heard += amount
            if amount and count > 1:
                waiting_since = time.monotonic()
            elif self._advice and time.monotonic() - waiting_since > PATIENCE_SECONDS:
                warnings.warn(self._advice, stacklevel=1)
                self._advice = None
            if bar is None:
                return
            if count == 1:
                bar.update(self._task, description=f"{heard:,} positions")
            else:
                bar.update(self._task, completed=self._done + heard)

        if bar is not None:
            bar.update(self._task, completed=self._done, description="")
        with bar or nullcontext(), batch.reporting(advance):
            yield
        self._done += count
