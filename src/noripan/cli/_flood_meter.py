"""Progress for searches, of which any one may take long."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from noripan._core import batch


class Meter:
    """A bar on standard error, if that is a terminal. It steps aside between chunks, so that results can be printed."""

    def __init__(self, label: str, total: int) -> None:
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
        if (bar := self._progress) is None:
            yield
            return
        heard = 0

        def advance(amount: int) -> None:
            nonlocal heard
            heard += amount
            if count == 1:
                bar.update(self._task, description=f"{heard:,} positions")
            else:
                bar.update(self._task, completed=self._done + heard)

        bar.update(self._task, completed=self._done, description="")
        with bar, batch.reporting(advance):
            yield
        self._done += count
