"""Find the C compiler, and learn from its own macros what it builds for."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass

# The first macro that the compiler defines names the system, and the CPU.
SYSTEMS = {
    "__EMSCRIPTEN__": "wasm",
    "__ANDROID__": "android",
    "__APPLE_EMBEDDED_SIMULATOR__": "ios-simulator",
    "__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__": "ios",
    "__APPLE__": "macos",
    "_WIN32": "windows",
    "__linux__": "linux",
}
CPUS = {"__x86_64__": "x86_64", "__aarch64__": "arm64", "__arm__": "armv7", "__wasm32__": "wasm32"}

ON_WINDOWS = ["clang-cl", os.path.expandvars(r"%ProgramFiles%\LLVM\bin\clang-cl.exe"), "gcc"]
INSTALL_ON_WINDOWS = (
    "Noripan needs clang-cl or MinGW, since Microsoft's own compiler lacks the vector types that it uses. Install one, "
    "and put it on PATH or name it in CC: `winget install LLVM.LLVM` beside Visual Studio's C++ build tools, or "
    "`winget install BrechtSanders.WinLibs.POSIX.UCRT` for MinGW."
)


@dataclass(frozen=True)
class Toolchain:
    compiler: list[str]
    macros: frozenset[str]

    @classmethod
    def from_environment(cls) -> "Toolchain":
        """Honor `CC`, and `ARCHFLAGS`, in which a Python build on macOS names its target."""
        compiler = [*_find_compiler(), *shlex.split(os.environ.get("ARCHFLAGS", ""))]
        asked = subprocess.run([*compiler, "-dM", "-E", "-xc", "-"], input="", capture_output=True, text=True)
        macros = frozenset(re.findall(r"^#define (\w+)", asked.stdout, re.MULTILINE))
        if not macros & {"__GNUC__", "__clang__"}:
            raise SystemExit(f"{shlex.join(compiler)} does not answer as GCC or Clang. {_advice()}\n{asked.stderr}")
        return cls(compiler, macros)

    @property
    def system(self) -> str:
        return next((name for macro, name in SYSTEMS.items() if macro in self.macros), "unix")

    @property
    def cpu(self) -> str:
        return next((name for macro, name in CPUS.items() if macro in self.macros), "other")

    @property
    def apple(self) -> bool:
        return "__APPLE__" in self.macros

    @property
    def mingw(self) -> bool:
        return "__MINGW32__" in self.macros

    @property
    def archiver(self) -> list[str]:
        if os.environ.get("AR"):
            return _command(os.environ["AR"])
        if self.system == "wasm":
            return ["emar"]
        for name in ("llvm-ar", "ar") if "__clang__" in self.macros else ("ar",):
            if found := shutil.which(self._ask(f"-print-prog-name={name}")):
                return [found]
        raise SystemExit("no archiver was found beside the C compiler: name one in AR")

    @property
    def flags(self) -> list[str]:
        return {"wasm": ["-msimd128"], "windows": []}.get(self.system, ["-fPIC", "-fvisibility=hidden"])

    @property
    def libraries(self) -> list[str]:
        """What every shared object is linked with. Google Play requires pages of 16 KB."""
        if self.system == "windows":
            return ["-static-libgcc"] if self.mingw else []
        return ["-lm", "-Wl,-z,max-page-size=16384"] if self.system == "android" else ["-lm"]

    def _ask(self, question: str) -> str:
        return subprocess.check_output([*self.compiler, question], text=True).strip()


def _find_compiler() -> list[str]:
    chosen = os.environ.get("CC")
    for compiler in [_command(chosen)] if chosen else [[name] for name in ON_WINDOWS] if os.name == "nt" else [["cc"]]:
        if found := shutil.which(compiler[0]):
            compiler[0] = os.path.abspath(found)
            # clang-cl is Clang with another spelling of the flags, and keeps its target in either.
            return [*compiler, "--driver-mode=gcc"] if "clang-cl" in os.path.basename(found) else compiler
    raise SystemExit(f"the C compiler {chosen} was not found. {_advice()}" if chosen else _advice())


def _command(text: str) -> list[str]:
    """A program's path may hold spaces and backslashes."""
    return [text] if shutil.which(text) else shlex.split(text)


def _advice() -> str:
    return INSTALL_ON_WINDOWS if sys.platform == "win32" else "Install GCC or Clang, or name one in CC."
