"""A command's dealings with its process: the standard streams, notices, and the signals that end it."""

import errno
import io
import logging
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO

from noripan._core.phrases import printable

# SIGBREAK is Ctrl-Break on Windows.
ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class OutputError(Exception):
    """Standard output takes no more. Typer and Rich would exit in silence at an OSError."""


def tell(message: str) -> None:
    try:
        print(message, file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Drop what a broken stream still holds, or Python would complain of it at exit."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


class _Output:
    """Standard output, with its failures told apart from those of any other file."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._failed: OutputError | None = None

    def __getattr__(self, name: str) -> Any:
        if name == "buffer":  # Typer would write there in an ASCII locale
            raise AttributeError(name)
        return getattr(self._stream, name)

    def _failure(self, error: OSError) -> OutputError:
        _discard(self._stream)
        cause = None if error.errno == errno.EINVAL else error.strerror  # which is how Windows tells of a broken pipe
        self._failed = OutputError(f"cannot write to standard output: {cause or 'it is closed'}")
        return self._failed

    def write(self, text: str) -> int:
        if self._failed:  # `input` and Typer swallow some errors
            raise self._failed
        try:
            return self._stream.write(text)
        except OSError as error:
            raise self._failure(error) from None

    def writelines(self, texts: Iterable[str]) -> None:
        for text in texts:
            self.write(text)

    def flush(self) -> None:
        if self._failed:
            raise self._failed
        try:
            self._stream.flush()
        except OSError as error:
            raise self._failure(error) from None


def _redirect_as_on_unix() -> None:
    """Windows would give pipes and files "\\r\\n", and a code page that may lack Korean. A console takes any text."""
    encoding = None if os.environ.get("PYTHONIOENCODING") else "utf-8"
    for stream, newline in ((sys.stdin, None), (sys.stdout, "\n"), (sys.stderr, "\n")):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            with suppress(io.UnsupportedOperation):  # a program that calls `main` has begun to read
                stream.reconfigure(encoding=encoding, errors=stream.errors, newline=newline)


@contextmanager
def streams() -> Iterator[None]:
    """Stand in for streams that are closed, and raise OutputError when standard output fails."""
    if sys.platform == "win32":
        _redirect_as_on_unix()
    with ExitStack() as stack:
        if sys.stdin is None:
            sys.stdin = open(os.devnull)  # noqa: SIM115
        if sys.stderr is None:
            stack.enter_context(redirect_stderr(stack.enter_context(open(os.devnull, "w", errors="ignore"))))
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # a file may hold text that the terminal cannot show
        output: Any = _Output(sys.stdout or stack.enter_context(open(os.devnull)))  # which refuses to be written
        stack.enter_context(redirect_stdout(output))
        try:
            yield
        finally:
            with suppress(OutputError):  # the command has failed already, and has said why
                output.flush()


class _Notices(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.INFO)
        self._told: set[str] = set()

    def tell_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            tell(f"noripan: {printable(message)}")

    def emit(self, record: logging.LogRecord) -> None:
        self.tell_once(record.getMessage())


@contextmanager
def notices() -> Iterator[None]:
    """Print each UserWarning, and each record of our logger, once and as one line."""
    handler, log = _Notices(), logging.getLogger("noripan")
    level, propagate, show_other = log.level, log.propagate, warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
        if issubclass(category, UserWarning):
            handler.tell_once(f"warning: {message}")
        else:
            show_other(message, category, *place, **more)

    with warnings.catch_warnings(action="always", category=UserWarning):
        warnings.showwarning = show
        log.addHandler(handler)
        log.setLevel(logging.INFO)
        log.propagate = False
        try:
            yield
        finally:
            log.removeHandler(handler)
            log.setLevel(level)
            log.propagate = propagate


@contextmanager
def ending_as_ctrl_c() -> Iterator[None]:
    """Each of `ENDINGS` raises KeyboardInterrupt, so all is cleaned up. The exit code is 128 plus its number."""
    received: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # another must not cut the cleanup short
            raise KeyboardInterrupt

    with ExitStack() as stack:
        for number in ENDINGS:
            if signal.getsignal(number) == signal.SIG_DFL and threading.current_thread() is threading.main_thread():
                stack.callback(signal.signal, number, signal.signal(number, interrupt))
        try:
            yield
        finally:
            if received:
                sys.exit(128 + received[0])
