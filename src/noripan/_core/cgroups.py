"""The limits that Linux's control groups put on this process.

A container, Slurm or systemd may set one on any group from the process's own up to the root. The libraries that count
CPUs and memory read only the root's.
"""

import math
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

PROCESS = Path("/proc/self")


def cpus() -> Iterator[int]:
    """For each quota, the cores that it can keep busy."""
    for folder in _folders("cpu"):
        quota = _words(folder / "cpu.max") or _words(folder / "cpu.cfs_quota_us") + _words(folder / "cpu.cfs_period_us")
        if len(quota) == 2 and all(word.isdecimal() and int(word) for word in quota):
            yield math.ceil(int(quota[0]) / int(quota[1]))


def headrooms(resident: int) -> Iterator[int]:
    """For each limit, the bytes that it leaves. Other processes of the group count, and cached files do not."""
    for folder in _folders("memory"):
        limit = _number(folder / "memory.max") or _number(folder / "memory.limit_in_bytes")
        if limit:
            used = _number(folder / "memory.current") or _number(folder / "memory.usage_in_bytes")
            listed = _words(folder / "memory.stat")
            stat = dict(zip(listed[::2], listed[1::2], strict=False))
            cached = sum(int(stat.get(f"total_{kind}", stat.get(kind, 0))) for kind in ("active_file", "inactive_file"))
            yield limit - max(resident, used - cached)


def _folders(controller: str) -> Iterator[Path]:
    """The process's group and those above it, as far as they are mounted. Version 2 names no controller."""
    groups = {
        name: PurePosixPath(path)
        for _, names, path in (line.split(":", 2) for line in _lines(PROCESS / "cgroup"))
        for name in names.split(",")
    }
    for line in _lines(PROCESS / "mountinfo"):
        mount, _, system = (part.split() for part in line.partition(" - "))
        serves = system[0] == "cgroup2" or (system[0] == "cgroup" and controller in system[-1].split(","))
        if serves and (group := groups.get("" if system[0] == "cgroup2" else controller)):
            root, point = (re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), each) for each in mount[3:5])
            inner = group.relative_to(root) if group.is_relative_to(root) else PurePosixPath()
            yield from (Path(point, each) for each in (inner, *inner.parents))


def _number(path: Path) -> int:
    return next((int(word) for word in _words(path) if word.isdecimal()), 0)


def _lines(path: Path) -> list[str]:
    try:
        return path.read_bytes().decode(errors="surrogateescape").split("\n")[:-1]
    except OSError:
        return []


def _words(path: Path) -> list[str]:
    """Of one of the kernel's files, or none where the system lacks it."""
    return " ".join(_lines(path)).split()
