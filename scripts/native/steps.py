"""Steps of the build that are done again only when what they are made from has changed."""

import hashlib
import shlex
import subprocess
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from native.header import ROOT

BUILD = ROOT / "build"


def renew(target: Path, inputs: Iterable[str], make: Callable[[], object]) -> Path:
    """Make `target`, unless it came from the same texts, wherever they lay."""
    digest = hashlib.sha256("\0".join(inputs).encode()).hexdigest()
    stamp = target.with_name(f"{target.name}.inputs")
    if not (target.exists() and stamp.exists() and read(stamp) == digest):
        stamp.unlink(missing_ok=True)
        target.parent.mkdir(parents=True, exist_ok=True)
        make()
        write(stamp, digest)
    return target


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def write(path: Path, text: str) -> Path:
    """Leave an unchanged file alone, since a user's own build may go by its date."""
    if not path.exists() or read(path) != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
    return path


def run(command: Sequence[str | Path]) -> None:
    """With paths from the project's folder, since MinGW cannot open one outside the system's code page."""
    words = [str(_from_root(each) if isinstance(each, Path) else each) for each in command]
    if subprocess.run(words, cwd=ROOT, check=False).returncode:
        raise SystemExit(f"the build failed at: {shlex.join(words)}")


def _from_root(path: Path) -> Path:
    return path.absolute().relative_to(ROOT) if path.absolute().is_relative_to(ROOT) else path.absolute()
