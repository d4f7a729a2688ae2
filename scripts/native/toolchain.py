"""What differs from one C compiler and target platform to the next."""

import os
import shlex
import shutil
import subprocess
import sysconfig
from dataclasses import dataclass
from pathlib import Path

AVX2_FLAGS = ["-DNORIPAN_AVX2", "-mavx2", "-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt"]
# GCC cannot align the Windows stack to 32 bytes, yet spills 256-bit vectors to it with aligned moves.
WINDOWS_GCC_AVX2_FLAGS = ["-Wa,-muse-unaligned-vector-move"]


@dataclass(frozen=True)
class Toolchain:
    compiler: list[str]
    archiver: list[str]
    triple: str

    @classmethod
    def from_environment(cls) -> "Toolchain":
        compiler = shlex.split(os.environ.get("CC") or "cc")
        if not shutil.which(compiler[0]):
            raise SystemExit(f"the C compiler {compiler[0]} was not found: install GCC or Clang, or set CC")
        # A Python build on macOS names its target in ARCHFLAGS.
        compiler += shlex.split(os.environ.get("ARCHFLAGS", ""))
        triple = _ask(compiler, "-dumpmachine")
        return cls(compiler, shlex.split(os.environ.get("AR", "")) or [_ask(compiler, "-print-prog-name=ar")], triple)

    @property
    def windows(self) -> bool:
        return "mingw" in self.triple or "windows" in self.triple

    @property
    def apple(self) -> bool:
        return "apple" in self.triple

    @property
    def levels(self) -> dict[str, list[str]]:
        """The flags of each instruction level, in the order of `noripan_isa` in kernels/common/isa.h."""
        if not self.triple.startswith("x86_64"):
            return {"baseline": []}
        return {"baseline": [], "avx2": AVX2_FLAGS + (WINDOWS_GCC_AVX2_FLAGS if "mingw" in self.triple else [])}

    @property
    def library_name(self) -> str:
        return "noripan.dll" if self.windows else "libnoripan.dylib" if self.apple else "libnoripan.so"

    def library_flags(self, folder: Path) -> list[str]:
        """How to link the shared library. Only ELF linkers let an undefined symbol pass unless told."""
        if self.windows:
            return ["-static-libgcc", f"-Wl,--out-implib,{folder / 'libnoripan.dll.a'}"]
        if self.apple:
            return ["-install_name", f"@rpath/{self.library_name}"]
        return ["-Wl,--no-undefined", f"-Wl,-soname,{self.library_name}"]

    def python_headers(self, folder: Path) -> Path:
        """This Python's headers. A cross build gets a copy in `folder`, with a `pyconfig.h` that suits any target.

        Cython's output must compile against them, but all that uses them is dropped. So no cross build needs the
        target's Python.
        """
        own, headers = Path(sysconfig.get_path("include")), folder / "python"
        if not shutil.which("cc") or _ask(["cc"], "-dumpmachine") == self.triple:
            return own
        if not (headers / "pyconfig.h").exists():
            shutil.copytree(own, headers, ignore=shutil.ignore_patterns("pyconfig.h"), dirs_exist_ok=True)
            (headers / "pyconfig.h").write_text(PYCONFIG)
        return headers


PYCONFIG = """\
#define SIZEOF_INT __SIZEOF_INT__
#define SIZEOF_LONG __SIZEOF_LONG__
#define SIZEOF_LONG_LONG __SIZEOF_LONG_LONG__
#define SIZEOF_SIZE_T __SIZEOF_SIZE_T__
#define SIZEOF_VOID_P __SIZEOF_POINTER__
#define SIZEOF_WCHAR_T __SIZEOF_WCHAR_T__
#define ALIGNOF_LONG __SIZEOF_LONG__
#define ALIGNOF_SIZE_T __SIZEOF_SIZE_T__
#define HAVE_ERRNO_H 1
#define HAVE_SSIZE_T 1
#define HAVE_STDDEF_H 1
#define HAVE_SYS_TYPES_H 1
#define HAVE_WCHAR_H 1
#ifdef _WIN32
#define NT_THREADS 1
#else
#define HAVE_PTHREAD_H 1
#endif
"""


def _ask(compiler: list[str], question: str) -> str:
    return subprocess.check_output([*compiler, question], text=True).strip()
