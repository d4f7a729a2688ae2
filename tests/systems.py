"""What the tests need of the operating system, in one form for POSIX and for Windows."""

import ctypes
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

WINDOWS = sys.platform == "win32"
KILL = "kill"

WINE = WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")
posix_only = pytest.mark.skipif(WINDOWS, reason="it is about POSIX itself")
CTRL_C_OR_SIGTERM = [signal.SIGINT, pytest.param(signal.SIGTERM, marks=posix_only)]

# On Windows, Ctrl-C goes to all that share a console. So the process has its own, which this program joins.
PRESS_CTRL_C = """
import ctypes, sys
system = ctypes.windll.kernel32
system.FreeConsole()
assert system.AttachConsole(int(sys.argv[1])) and system.SetConsoleCtrlHandler(None, True)
assert system.GenerateConsoleCtrlEvent(0, 0)
"""


@contextmanager
def started(*arguments, **options):
    """A Python that `stop` can reach."""
    console = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, *map(str, arguments)], **console | quiet | options) as process:
        try:
            yield process
        finally:
            process.kill()


def stop(process, how):
    """By a signal, or by `KILL`."""
    if how == KILL:
        process.kill()
    elif WINDOWS and how == signal.SIGINT:
        press = [sys.executable, "-S", "-c", PRESS_CTRL_C, str(process.pid)]
        subprocess.run(press, creationflags=subprocess.DETACHED_PROCESS, capture_output=True, check=True)
    else:
        process.send_signal(how)


def symlink(target, name):
    """Or skip: Windows makes one only in developer mode, and Wine only pretends to."""
    with suppress(*([OSError] if WINDOWS else [])):
        os.symlink(target, name)
    if not os.path.lexists(name):
        pytest.skip("this Windows makes no symbolic links")


def require_c_compiler():
    if WINDOWS and not shutil.which("cc"):
        pytest.skip("this Windows has no C compiler")
