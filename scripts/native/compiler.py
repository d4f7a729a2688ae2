"""Translate the kernels to C, compile them once for each instruction level, and link them."""

import os
import re
import shlex
import subprocess
import sys
import sysconfig
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from native import glue
from native.header import ROOT, Api, joined_header, read_api
from native.toolchain import Toolchain

KERNELS = ROOT / "kernels"
GENERATED = ROOT / "build" / "generated"

GAMES = {"crossword", "flood", "maps", "match3", "yut"}
# The inline pieces that a user's own Cython kernel may cimport.
SHIPPED = ["common/bits.pxd", "common/context.pxd", "common/rng.pxd", "common/primitives.h"]

# Fused multiply-add would round differently from one level to the next.
COMMON_FLAGS = ["-fPIC", "-fvisibility=hidden", "-fno-strict-aliasing", "-ffp-contract=off"]
STRICT_FLAGS = ["-Werror=incompatible-pointer-types", "-Werror=implicit-function-declaration", "-Wno-psabi"]
FAST_FLAGS = ["-O3", "-DNDEBUG"]
CHECKED_FLAGS = ["-O1", "-g", "-fsanitize=address,undefined,bounds", "-fno-sanitize-recover=all"]
DIRECTIVES = "language_level=3,cdivision=True,cpow=True,auto_pickle=False,binding=False"


@dataclass(frozen=True)
class Build:
    api: Api
    toolchain: Toolchain
    flags: list[str]
    folder: Path

    @classmethod
    def from_environment(cls) -> "Build":
        """Honor `CC`, `AR`, `CFLAGS`, and `NORIPAN_CHECKED=1` for bounds checks and sanitizers."""
        checked = os.environ.get("NORIPAN_CHECKED") == "1"
        flags = [*COMMON_FLAGS, *(CHECKED_FLAGS if checked else FAST_FLAGS), *shlex.split(os.environ.get("CFLAGS", ""))]
        toolchain = Toolchain.from_environment()
        key = zlib.crc32(shlex.join([*toolchain.compiler, *flags, sys.implementation.cache_tag]).encode())
        folder = ROOT / "build" / f"{'checked' if checked else 'fast'}-{toolchain.triple}-{key:08x}"
        return cls(read_api(), toolchain, flags, folder)

    def link_extension(self, target: Path) -> None:
        binding = _write(GENERATED / "_kernels.pyx", glue.python_binding(self.api))
        objects = self._kernel_objects()
        source = _translate(binding, "noripan._core._kernels", GENERATED / "_kernels.c", GENERATED / "noripan.h")
        objects.append(self._compile(source, ["-O1", f"-I{sysconfig.get_path('include')}"], [source]))
        lookup = ["-undefined", "dynamic_lookup"] if self.toolchain.apple else []
        self._link(objects, lookup, target)

    def link_library(self, folder: Path) -> None:
        """Write the shared and the static library, and `noripan.h`. Any use of Python fails the link."""
        _write(folder / "noripan.h", joined_header())
        objects = self._kernel_objects()
        self._link(objects, self.toolchain.library_flags(folder), folder / self.toolchain.library_name)
        archive = folder / "libnoripan.a"
        archive.unlink(missing_ok=True)
        _run([*self.toolchain.archiver, "rcs", archive, *objects])

    def ship(self, package: Path) -> None:
        """Put the libraries, the header and the `.pxd` files where `noripan.get_include` and `get_library` look."""
        folder = package / "_native"
        self.link_library(folder)
        for name in SHIPPED:
            _write(folder / name, (KERNELS / name).read_text())
        _write(folder / "noripan_api.pxd", glue.declarations(self.api))

    def _link(self, objects: list[Path], flags: list[str], target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        _run([*self.toolchain.compiler, *self.flags, "-shared", *flags, *objects, "-lm", "-o", target])

    def _kernel_objects(self) -> list[Path]:
        levels = self.toolchain.levels
        python = f"-I{self.toolchain.python_headers(self.folder)}"
        _write(GENERATED / "noripan.h", joined_header())
        _write(GENERATED / "noripan_api.pxd", glue.declarations(self.api))
        for level in levels:
            _write(GENERATED / f"names_{level}.h", glue.level_names(self.api, level))
        kernels = sorted(KERNELS.rglob("*.pyx"))
        needs = {folder: _headers_for(folder.name) for folder in {kernel.parent for kernel in kernels}}

        def build_kernel(kernel: Path) -> list[Path]:
            parts = kernel.relative_to(KERNELS).with_suffix("").parts
            declared, *primitives = needs[kernel.parent]
            source = _translate(kernel, ".".join(parts), GENERATED / f"{'_'.join(parts)}.c", declared)
            objects = []
            for level, flags in levels.items():
                text = glue.level_unit(".".join(parts), source.name, level)
                unit = _write(GENERATED / f"{source.stem}_{level}.c", text)
                objects.append(self._compile(unit, [*flags, python], [unit, source, *primitives]))
            return objects

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            objects = [each for built in pool.map(build_kernel, kernels) for each in built]
        dispatcher = _write(GENERATED / "dispatch.c", glue.dispatcher(self.api, list(levels)))
        return [*objects, self._compile(dispatcher, [], [dispatcher, *_headers_for("common")])]

    def _compile(self, source: Path, flags: list[str], inputs: list[Path]) -> Path:
        target = self.folder / f"{source.stem}.o"
        includes = [f"-I{folder}" for folder in (GENERATED, KERNELS)]
        command = [*self.toolchain.compiler, *self.flags, *STRICT_FLAGS, *flags, "-c", str(source), "-o", str(target)]
        recorded = _write(target.with_suffix(".command"), shlex.join(command))
        if _stale(target, [*inputs, recorded]):
            _run([*command, *includes])
        return target


def _headers_for(folder: str) -> list[Path]:
    """What a folder's kernels may use: a file of their declarations, then headers of primitives.

    Games never use each other, so a change to one rebuilds no other.
    """
    others = GAMES - {folder} if folder in {*GAMES, "grid"} else set()
    declared = _write(GENERATED / f"{folder}.declared", joined_header(without=others))
    return [declared, *(path for path in KERNELS.rglob("*.h") if path.parent.name not in others)]


def _translate(source: Path, module: str, target: Path, declared: Path) -> Path:
    if _stale(target, [declared, *_with_cimports(source)]):
        options = ["-X", DIRECTIVES, "-I", str(KERNELS), "-I", str(GENERATED), "--module-name", module]
        try:
            _run([sys.executable, "-m", "cython", *options, source, "-o", target])
        except SystemExit:
            target.unlink(missing_ok=True)
            raise
    return target


def _with_cimports(source: Path) -> set[Path]:
    modules = re.findall(r"^from (\S+) cimport", source.read_text(), flags=re.MULTILINE)
    shared = [KERNELS / f"{module.replace('.', '/')}.pxd" for module in modules]
    return {source}.union(*(_with_cimports(each) for each in shared if each.exists()))


def _stale(target: Path, inputs: list[Path]) -> bool:
    return not target.exists() or any(each.stat().st_mtime > target.stat().st_mtime for each in inputs)


def _write(path: Path, text: str) -> Path:
    """Leave an unchanged file alone, so that nothing rebuilds from it."""
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return path


def _run(command: Sequence[str | Path]) -> None:
    if subprocess.run(command, check=False).returncode:
        raise SystemExit(f"the build failed at: {shlex.join(map(str, command))}")
