"""Translate the kernels to C, compile them once for each instruction level, and link them."""

import hashlib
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
from importlib.metadata import version
from pathlib import Path

import numpy

from native import binding, glue
from native.header import ROOT, Api, joined_header, read_api
from native.toolchain import Toolchain

KERNELS = ROOT / "kernels"
PACKAGE = ROOT / "src" / "noripan"
GENERATED = ROOT / "build" / "generated"

CYTHON_VERSION = version("Cython")
GAMES = {"crossword", "flood", "maps", "match3", "yut"}
# The inline pieces that a user's own Cython kernel may cimport.
SHIPPED = ["common/bits.pxd", "common/context.pxd", "common/rng.pxd", "common/primitives.h", "common/vectors.h"]

# Fused multiply-add would round differently from one level to the next.
COMMON_FLAGS = ["-fPIC", "-fvisibility=hidden", "-fno-strict-aliasing", "-ffp-contract=off"]
STRICT_FLAGS = ["-Werror=incompatible-pointer-types", "-Werror=implicit-function-declaration", "-Wno-psabi"]
# Without the alignment, a change to one kernel moves the others across cache lines, and their times by up to 15%.
FAST_FLAGS = ["-O3", "-DNDEBUG", "-falign-functions=64"]
CHECKED_FLAGS = ["-O1", "-g", "-fsanitize=address,undefined,bounds", "-fno-sanitize-recover=all"]
DIRECTIVES = "language_level=3,cdivision=True,cpow=True,auto_pickle=False,binding=False"
# The stable ABI of Python 3.11, so that one build serves every later Python.
MODULE_FLAGS = ["-DPy_LIMITED_API=0x030B0000", "-DCYTHON_LIMITED_API=1"]
MODULE_SUFFIX = ".abi3.so"
# This form of a signature in a docstring is the one that `inspect` and `help` read.
MODULE_DIRECTIVES = f"{DIRECTIVES},embedsignature=True,embedsignature.format=clinic"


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

    def link_modules(self, package: Path) -> None:
        """Write the extension modules: each `.pyx` of the package, and `_kernels`, which alone holds the kernels."""
        objects = self._kernel_objects()
        derived = GENERATED / "noripan" / "_core" / "_kernels.pyx"
        _write(derived.with_suffix(".pxd"), binding.declarations(self.api))
        sources = {"_core/_kernels": _write(derived, binding.source(self.api))}
        sources |= {each.relative_to(PACKAGE).with_suffix("").as_posix(): each for each in PACKAGE.rglob("*.pyx")}
        headers = [sysconfig.get_path("include"), numpy.get_include()]
        lookup = ["-undefined", "dynamic_lookup"] if self.toolchain.apple else []

        def build_module(name: str) -> None:
            holds_kernels = sources[name] == derived
            declared = GENERATED / "noripan.h" if holds_kernels else _headers_for(name.split("/")[0])[0]
            module = f"noripan.{name.replace('/', '.')}"
            source = _translate(sources[name], module, GENERATED / f"{module}.c", declared, MODULE_DIRECTIVES)
            flags = [*MODULE_FLAGS, "-O1" if holds_kernels else "-O2"]
            own = self._compile(source, flags, [source, declared], headers)
            self._link([own, *(objects if holds_kernels else [])], lookup, package / f"{name}{MODULE_SUFFIX}")

        for shadow in package.glob("_core/_kernels.cpython-*"):  # Python would prefer a build for its own version
            shadow.unlink()
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(build_module, sources))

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
        target.unlink(missing_ok=True)  # a running process may have the old one mapped
        _run([*self.toolchain.compiler, *self.flags, "-shared", *flags, *objects, "-lm", "-o", target])

    def _kernel_objects(self) -> list[Path]:
        levels = self.toolchain.levels
        python = [str(self.toolchain.python_headers(self.folder))]
        _write(GENERATED / "noripan.h", joined_header())
        _write(GENERATED / "noripan_api.pxd", glue.declarations(self.api))
        for level in levels:
            _write(GENERATED / f"names_{level}.h", glue.level_names(self.api, level))
        kernels = sorted(KERNELS.rglob("*.pyx"))
        needs = {kernel: _headers_for(_subject_of(kernel)) for kernel in kernels}

        def build_kernel(kernel: Path) -> list[Path]:
            parts = kernel.relative_to(KERNELS).with_suffix("").parts
            declared, *primitives = needs[kernel]
            source = _translate(kernel, ".".join(parts), GENERATED / f"{'_'.join(parts)}.c", declared, DIRECTIVES)
            objects = []
            for level, flags in levels.items():
                text = glue.level_unit(".".join(parts), source.name, level)
                unit = _write(GENERATED / f"{source.stem}_{level}.c", text)
                objects.append(self._compile(unit, flags, [unit, source, declared, *primitives], python))
            return objects

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            objects = [each for built in pool.map(build_kernel, kernels) for each in built]
        dispatcher = _write(GENERATED / "dispatch.c", glue.dispatcher(self.api, list(levels)))
        return [*objects, self._compile(dispatcher, [], [dispatcher, *_headers_for("common")], [])]

    def _compile(self, source: Path, flags: list[str], inputs: list[Path], headers: list[str]) -> Path:
        target = self.folder / f"{source.stem}.o"
        includes = [f"-I{folder}" for folder in (GENERATED, KERNELS, *headers)]
        command = [*self.toolchain.compiler, *self.flags, *STRICT_FLAGS, *flags]
        _renew(target, inputs, command, [*includes, "-c", source, "-o", target])
        return target


def _subject_of(kernel: Path) -> str:
    """The game that a kernel belongs to, or else its folder."""
    return kernel.stem if kernel.parent.name == "adapters" else kernel.parent.name


def _headers_for(folder: str) -> list[Path]:
    """What a folder's kernels may use: a file of their declarations, then headers of primitives.

    Games never use each other, so a change to one rebuilds no other.
    """
    others = GAMES - {folder} if folder in {*GAMES, "grid", "_core"} else set()
    declared = _write(GENERATED / f"{folder}.declared", joined_header(without=others))
    return [declared, *(path for path in sorted(KERNELS.rglob("*.h")) if path.parent.name not in others)]


def _translate(source: Path, module: str, target: Path, declared: Path, directives: str) -> Path:
    folders = [word for folder in (KERNELS, GENERATED, PACKAGE.parent) for word in ("-I", folder)]
    command = ["-m", "cython", "-X", directives, "--module-name", module]
    inputs = [declared, *sorted(_with_cimports(source))]
    _renew(target, inputs, [sys.executable, *command], [*folders, source, "-o", target])
    return target


def _with_cimports(source: Path) -> set[Path]:
    modules = re.findall(r"^from (\S+) cimport", source.read_text(), flags=re.MULTILINE)
    shared = [root / f"{module.replace('.', '/')}.pxd" for module in modules for root in (KERNELS, PACKAGE.parent)]
    own = [source.with_suffix(".pxd")] if source.suffix == ".pyx" and PACKAGE in source.parents else []
    return {source}.union(*(_with_cimports(each) for each in (*own, *shared) if each.exists()))


def _renew(target: Path, inputs: list[Path], command: list[str], paths: list[str | Path]) -> None:
    """Run a command, unless `target` came from it and from the same content, wherever that lay."""
    recipe = shlex.join([CYTHON_VERSION, *command]).replace(sys.executable, "python").encode()
    digest = hashlib.sha256(b"\0".join([recipe, *(each.read_bytes() for each in inputs)]))
    stamp = target.with_name(f"{target.name}.inputs")
    if not (target.exists() and stamp.exists() and stamp.read_text() == digest.hexdigest()):
        stamp.unlink(missing_ok=True)
        target.parent.mkdir(parents=True, exist_ok=True)
        _run([*command, *paths])
        stamp.write_text(digest.hexdigest())


def _write(path: Path, text: str) -> Path:
    """Leave an unchanged file alone, since a compiler on another thread may be reading it."""
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return path


def _run(command: Sequence[str | Path]) -> None:
    if subprocess.run(command, check=False).returncode:
        raise SystemExit(f"the build failed at: {shlex.join(map(str, command))}")
