"""Gather the native libraries that `bindings/dotnet` packs."""

import shutil
from pathlib import Path

from native.library import Build

SYSTEMS = {"linux": "linux", "macos": "osx", "windows": "win"}
CPUS = {"x86_64": "x64", "arm64": "arm64", "armv7": "arm"}


def add_library(build: Build, folder: Path) -> None:
    """Under its runtime identifier. The libraries of other platforms stay in place."""
    target = build.toolchain
    if target.system not in SYSTEMS or target.cpu not in CPUS:
        raise SystemExit(f"the NuGet package has no library for {target.system} on {target.cpu}")
    build.write_library(built := build.folder / "lib")
    native = folder / "runtimes" / f"{SYSTEMS[target.system]}-{CPUS[target.cpu]}" / "native"
    native.mkdir(parents=True, exist_ok=True)
    shutil.copy(built / str(build.library_name), native)
