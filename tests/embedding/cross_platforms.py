"""Every other compiler and platform, each with warnings as errors. `make test-platforms` runs this file."""

import gzip
import os
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from embedding_support import RUNNER, STRICT, check_vectors, native, output
from support import ROOT

pytestmark = pytest.mark.subprocess

WINE = {"WINEDEBUG": "-all", "WINEPREFIX": str(ROOT / "build" / "wine")}
MINGW = "x86_64-w64-mingw32-gcc"
CLANG = "clang --no-default-config"
WARNINGS = "-Wall -Wextra -Werror"
# For each CPU: its compiler, and the command that runs its programs.
ARM = {
    "arm64": ("aarch64-linux-gnu-gcc", "qemu-aarch64 -L /usr/aarch64-linux-gnu"),
    "arm64-clang": (
        f"{CLANG} --target=aarch64-linux-gnu --sysroot=/ --gcc-toolchain=/usr",
        "qemu-aarch64 -L /usr/aarch64-linux-gnu",
    ),
    "armv7": ("arm-linux-gnueabihf-gcc -mfpu=neon", "qemu-arm -L /usr/arm-linux-gnueabihf"),
}


def library(compiler, folder, target="lib", **settings):
    native(target, "--out", folder, env={"CC": compiler, "CFLAGS": WARNINGS, **settings})


def linked(compiler, folder, *linking, source=RUNNER):
    output(*compiler.split(), *STRICT, f"-I{folder}", source, f"-L{folder}", *linking, "-o", folder / "run.exe")
    return folder / "run.exe"


def check_primitives(compiler, runner, folder):
    """The vectors never reach the Yut solver, whose floats are the likeliest thing to differ."""
    program = folder / ("primitives.js" if compiler.startswith("emcc") else "primitives")
    for source in ROOT.glob("tests/c/*primitives.c"):
        output(*compiler.split(), *STRICT, "-ffp-contract=off", f"-I{ROOT / 'kernels'}", source, "-o", program)
        assert output(*runner.split(), program) == ""


def stand_in_headers():
    folder = ROOT / "build" / "stand-in"
    (folder / "sys").mkdir(parents=True, exist_ok=True)
    for name in ("malloc.h", "math.h", "stdio.h", "stdlib.h", "string.h", "sys/mman.h"):
        shutil.copy(ROOT / "tests/c/stand_in.h", folder / name)
    return folder


def compiled_bundle(folder, command):
    """The objects of the bundle's files, each compiled by a user's own command."""
    native("bundle", "--out", folder)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sources = sorted(folder.glob("*.c"), key=lambda path: "avx2" not in path.name)
        list(pool.map(lambda source: output(*command.split(), "-c", source.name, cwd=folder), sources))
    return [*folder.glob("*.o"), *folder.glob("*.obj")]


@pytest.mark.parametrize("command", ["gcc -O2", f"{CLANG} -O3 -std=c11"], ids=["gcc", "clang"])
def test_the_bundle_at_each_level_and_on_a_cpu_with_no_avx(tmp_path, command):
    program = linked("cc", tmp_path, *compiled_bundle(tmp_path, f"{command} {WARNINGS}"))
    check_vectors([program], tmp_path)
    check_vectors(["qemu-x86_64", "-cpu", "core2duo", program], tmp_path, "baseline", env={"NORIPAN_ISA": ""})


def test_the_bundle_under_clang_cl(tmp_path):
    """MinGW links it, and lacks Microsoft's stack checks."""
    command = f"clang-cl --no-default-config /O2 /W4 /WX /GS- /Gs1000000 /Zl /imsvc {stand_in_headers()}"
    objects = compiled_bundle(tmp_path, command)
    check_vectors(["wine", linked(MINGW, tmp_path, *objects)], tmp_path, env=WINE)


@pytest.mark.parametrize("linking", ["-lnoripan", "-l:libnoripan.a"], ids=["dll", "static"])
def test_windows_at_each_level(tmp_path, linking):
    library(MINGW, tmp_path)
    check_vectors(["wine", linked(MINGW, tmp_path, linking)], tmp_path, env=WINE)


@pytest.mark.parametrize(("compiler", "emulator"), ARM.values(), ids=ARM)
def test_arm(tmp_path, compiler, emulator):
    library(compiler, tmp_path)
    program = linked(compiler, tmp_path, "-lnoripan", f"-Wl,-rpath,{tmp_path}")
    check_vectors([*emulator.split(), program], tmp_path, "baseline")
    check_primitives(compiler, emulator, tmp_path)


def test_the_webassembly_module(tmp_path):
    library("emcc", tmp_path)
    module = tmp_path / "noripan.wasm"
    assert len(gzip.compress(module.read_bytes())) < 250_000
    assert "v128.load" in output("llvm-objdump", "--disassemble", module)
    check_primitives("emcc -msimd128", "node", tmp_path)

    example = re.search(r"```js\n(.*?)```", (ROOT / "docs/platforms.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    script = f"const bytes = (await import('node:fs')).readFileSync('noripan.wasm');\n{example}"
    assert output("node", "--input-type=module", input=script, cwd=tmp_path) == "111000000\n"


@pytest.mark.parametrize("cpu", ["aarch64", "x86_64"])
def test_the_macos_library_links(tmp_path, cpu):
    zig = f"{sys.executable} -m ziglang"
    library(f"{zig} cc -target {cpu}-macos", tmp_path, AR=f"{zig} ar", CFLAGS=f"-O1 {WARNINGS}")
    assert "Mach-O" in output("llvm-readobj", tmp_path / "libnoripan.dylib")
    assert " T _noripan_maps_make_caves\n" in output("llvm-nm", "--extern-only", tmp_path / "libnoripan.dylib")


def stand_in_build(folder, triple, target, **settings):
    flags = f"-O1 {WARNINGS} -nostdlibinc -isystem {stand_in_headers()}"
    library(f"{CLANG} --target={triple}", folder, target, CFLAGS=flags, **settings)


@pytest.mark.parametrize(
    ("triple", "cpu"), [("aarch64-linux-android24", "ARM64"), ("armv7a-linux-androideabi24", "ARMv7")]
)
def test_android_has_pages_of_16_kb(tmp_path, triple, cpu):
    """Without the NDK, no C library is linked."""
    (tmp_path / "libm.a").write_text("!<arch>\n")
    stand_in_build(tmp_path / "unity", triple, "unity", LDFLAGS=f"-fuse-ld=lld -nostdlib -L{tmp_path} -Wl,-z,undefs")
    segments = output("readelf", "--segments", "--wide", tmp_path / "unity/Plugins/Android" / cpu / "libnoripan.so")
    assert set(re.findall(r"LOAD.* (0x\w+)\n", segments)) == {"0x4000"}


@pytest.mark.parametrize(("system", "platform"), [("ios13", "ios"), ("ios14-simulator", "iossimulator")])
def test_ios_and_its_simulator_each_have_a_library(tmp_path, system, platform):
    stand_in_build(tmp_path, f"arm64-apple-{system}", "lib")
    commands = output("llvm-objdump", "--macho", "--private-headers", tmp_path / "libnoripan.a")
    assert set(re.findall(r"platform (\w+)", commands)) == {platform}


def test_the_sources_of_the_unity_package_run_as_webgl_builds_them(tmp_path):
    """With Emscripten's defaults, so with no SIMD, and with half a megabyte of stack."""
    native("unity", "--out", tmp_path)
    folder = tmp_path / "Plugins/Source"
    flags = "-O1", "-sNODERAWFS", "-sALLOW_MEMORY_GROWTH", "-sSTACK_SIZE=512KB", f"-I{folder}"
    output("emcc", *flags, RUNNER, *folder.glob("*.c"), "-o", tmp_path / "run.js")
    check_vectors(["node", tmp_path / "run.js"], tmp_path, "baseline")


def test_one_unity_package_holds_each_platform(tmp_path):
    for compiler in ("cc", MINGW):
        library(compiler, tmp_path, "unity")
    assert "Standalone: Linux64" in (tmp_path / "Plugins/Linux/x86_64/libnoripan.so.meta").read_text()
    assert "Standalone: Win64" in (tmp_path / "Plugins/Windows/x86_64/noripan.dll.meta").read_text()
    dump = output("x86_64-w64-mingw32-objdump", "-p", tmp_path / "Plugins/Windows/x86_64/noripan.dll")
    assert set(re.findall(r"DLL Name: (.+)", dump)) == {"KERNEL32.dll", "msvcrt.dll"}
