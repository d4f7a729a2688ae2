"""Compile the source bundle for one platform, and link the C library from it."""

import os
import shlex
import shutil
import subprocess
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from native import bundle
from native.header import joined_header, read_api
from native.steps import BUILD, read, renew, run, write
from native.toolchain import Toolchain
from native.translation import header_for

BUNDLE = BUILD / "bundle"
# With a section for each function, a program that links the static library takes only what it calls.
FAST_FLAGS = ["-O3", "-DNDEBUG", "-ffunction-sections", "-fdata-sections"]
# Without the alignment, a change to one kernel moves the others across cache lines, and their times by up to 15%.
FAST_FLAGS += ["-falign-functions=64"]
# A page downloads its module, so that is less inlined and unrolled.
SMALL_FLAGS = [
    "-O2",
    "-mllvm=-inlinedefault-threshold=100",
    "-mllvm=-inlinehint-threshold=150",
    "-mllvm=-unroll-threshold-default=100",
]
CHECKED_FLAGS = ["-O1", "-g", "-fsanitize=address,undefined,bounds", "-fno-sanitize-recover=all"]
STRICT_FLAGS = ["-Werror=incompatible-pointer-types", "-Werror=implicit-function-declaration"]
# A module that imports nothing. Above -O1 the link gives Binaryen flags that conda-forge's version lacks.
WASM_FLAGS = ["-O1", "--no-entry", "-sSTANDALONE_WASM", "-sPURE_WASI", "-Wl,--compress-relocations,--strip-all"]
WASM_FLAGS += ["-sALLOW_MEMORY_GROWTH", "-sMAXIMUM_MEMORY=4GB", "-sSTACK_SIZE=1MB"]


@dataclass(frozen=True)
class Build:
    toolchain: Toolchain
    flags: list[str]
    folder: Path

    @classmethod
    def from_environment(cls) -> "Build":
        """Honor `CC`, `AR`, `CFLAGS`, `LDFLAGS`, and `NORIPAN_CHECKED=1` for bounds checks and sanitizers."""
        toolchain, checked = Toolchain.from_environment(), os.environ.get("NORIPAN_CHECKED") == "1"
        tuning = CHECKED_FLAGS if checked else SMALL_FLAGS if toolchain.system == "wasm" else FAST_FLAGS
        flags = [*toolchain.flags, *tuning, *_flags_in("CFLAGS")]
        key = zlib.crc32(shlex.join([*toolchain.compiler, *flags]).encode())
        return cls(toolchain, flags, BUILD / f"{toolchain.system}-{toolchain.cpu}-{key:08x}")

    @property
    def library_name(self) -> str | None:
        """Of the shared library. An iOS program takes the static one."""
        names = {"windows": "noripan.dll", "macos": "libnoripan.dylib", "wasm": "noripan.wasm"}
        return None if self.toolchain.system.startswith("ios") else names.get(self.toolchain.system, "libnoripan.so")

    @cached_property
    def kernels(self) -> list[Path]:
        """Each game at each level. That is what `noripan_avx2.c` joins, in pieces that are renewed one by one."""
        bundle.write_bundle(BUNDLE)
        levels = {"baseline": [], **({"avx2": ["-DNORIPAN_AVX2"]} if self.toolchain.cpu == "x86_64" else {})}

        def compile_one(job: tuple[str, str]) -> Path:
            subject, level = job
            source = BUNDLE / bundle.file_of(subject)
            return self.compile(source, f"{subject}_{level}", ["-Wall", *levels[level]], header_for(subject))

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(compile_one, [(subject, level) for subject in bundle.SUBJECTS for level in levels]))

    def objects(self, *, dll: bool = False) -> list[Path]:
        """On Windows, what exports its functions can never drop one, so only the DLL does."""
        flags = ["-DNORIPAN_DLL"] if dll and self.toolchain.system == "windows" else []
        name = "exports" if flags else "dispatcher"
        return [*self.kernels, self.compile(BUNDLE / bundle.DISPATCHER, name, flags, joined_header())]

    def write_library(self, folder: Path) -> None:
        """The shared and the static library, and `noripan.h`."""
        write(folder / "noripan.h", joined_header())
        archive, objects = folder / "libnoripan.a", self.objects()
        archive.unlink(missing_ok=True)
        run([*self.toolchain.archiver, "rcs", archive, *objects])
        if self.library_name:
            self.link(self.objects(dll=True), self._library_flags(folder), folder / self.library_name)
        if self.toolchain.system == "wasm":
            self._shrink(folder / str(self.library_name))

    def _shrink(self, module: Path) -> None:
        """With the Binaryen that Emscripten comes with, which takes a twentieth off."""
        config = Path(shutil.which(self.toolchain.compiler[0]) or "").with_name("em-config")
        root = subprocess.run([config, "BINARYEN_ROOT"], capture_output=True, text=True, check=True).stdout.strip()
        run([Path(root, "bin", "wasm-opt"), "-Os", module, "-o", module])

    def compile(self, source: Path, name: str, flags: list[str], included: str, folders: Sequence[Path] = ()) -> Path:
        """`included` is the text of the headers whose change must compile it again."""
        target, command = self.folder / f"{name}.o", [*self.toolchain.compiler, *self.flags, *STRICT_FLAGS, *flags]
        paths: list[str | Path] = ["-c", source, "-o", target]
        for folder in folders:
            paths += ["-I", folder]
        return renew(target, [*command, read(source), included], partial(run, [*command, *paths]))

    def link(self, objects: list[Path], flags: Sequence[str | Path], target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.unlink(missing_ok=True)  # a running process may have the old one mapped
        linking: list[str | Path] = [*flags, *self.toolchain.libraries, *_flags_in("LDFLAGS")]
        run([*self.toolchain.compiler, *self.flags, *objects, *linking, "-o", target])

    def _library_flags(self, folder: Path) -> Sequence[str | Path]:
        if self.toolchain.system == "wasm":
            names = [*(function.name for function in read_api().functions), "malloc", "free"]
            return [*WASM_FLAGS, f"-sEXPORTED_FUNCTIONS={','.join(f'_{name}' for name in names)}"]
        if self.toolchain.system == "windows":  # clang-cl writes noripan.lib unasked
            imports: list[str | Path] = ["-Xlinker", "--out-implib", "-Xlinker", folder / "libnoripan.dll.a"]
            return ["-shared", *(imports if self.toolchain.mingw else [])]
        if self.toolchain.apple:
            return ["-shared", f"-Wl,-install_name,@rpath/{self.library_name}"]
        return ["-shared", "-Wl,--no-undefined", f"-Wl,-soname,{self.library_name}"]


def _flags_in(variable: str) -> list[str]:
    return shlex.split(os.environ.get(variable, ""))
