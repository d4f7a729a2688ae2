"""Keep the Unity package in `bindings/unity` current, and assemble a copy that holds the plugins."""

import shutil
import uuid
from pathlib import Path

from native import csharp
from native.bundle import write_bundle
from native.header import ROOT, Api
from native.library import BUNDLE, Build
from native.steps import write

PACKAGE = ROOT / "bindings" / "unity"
CPUS = {"x86_64": "x86_64", "arm64": "ARM64", "armv7": "ARMv7"}
# For each system: the plugin's folder, Unity's platform and its group, and the editor's system.
PLATFORMS = {
    "android": ("Android", "Android: Android", None),
    "macos": ("macOS", "Standalone: OSXUniversal", "OSX"),
    "windows": ("Windows", "Standalone: Win64", "Windows"),
    "linux": ("Linux", "Standalone: Linux64", "Linux"),
}
# Where Unity compiles the source bundle itself, and its settings there. Native.cs names the same platforms.
SOURCE_PLATFORMS = {
    "Android: Android": {"CPU": "AnyCPU"},
    "iPhone: iOS": {"CompileFlags": "-O3"},
    "WebGL: WebGL": {},
}


def derived_files(api: Api) -> dict[Path, str]:
    """The package's files that nobody writes: the C# that follows from the header, and each asset's `.meta`."""
    files = {PACKAGE / "Runtime" / name: text for name, text in csharp.sources(api).items()}
    return files | {_meta_path(asset): _meta(PACKAGE, asset) for asset in {*files, *_assets(PACKAGE)}}


def renew(api: Api) -> None:
    for path, text in derived_files(api).items():
        write(path, text)


def assemble(build: Build, package: Path) -> None:
    """Copy the package, and add the source bundle and this build's library. Those of other platforms stay in place."""
    target = build.toolchain
    if not target.system.startswith("ios") and (target.system not in PLATFORMS or target.cpu not in CPUS):
        raise SystemExit(f"the Unity package has no plugin for {target.system} on {target.cpu}")
    shutil.copytree(PACKAGE, package, dirs_exist_ok=True)
    shutil.copy(ROOT / "LICENSE", package / "LICENSE.md")
    for source in sorted(write_bundle(BUNDLE).glob("*.[ch]")):
        _add_plugin(package, source, Path("Source"), SOURCE_PLATFORMS)
    if target.system in PLATFORMS:
        (folder, platform, system), cpu = PLATFORMS[target.system], CPUS[target.cpu]
        build.write_library(built := build.folder / "lib")
        editor = {"Editor: Editor": {"CPU": cpu, "DefaultValueInitialized": "true", "OS": system}} if system else {}
        _add_plugin(package, built / str(build.library_name), Path(folder, cpu), {**editor, platform: {"CPU": cpu}})
    for asset in _assets(package):
        if not _meta_path(asset).exists():
            write(_meta_path(asset), _meta(package, asset))


def _add_plugin(package: Path, file: Path, folder: Path, platforms: dict[str, dict[str, str]]) -> None:
    """It is off on every platform but these."""
    plugin = package / "Plugins" / folder / file.name
    plugin.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(file, plugin)
    lines = ["PluginImporter:", "  serializedVersion: 2", "  platformData:"]
    for platform, settings in {"Any:": {}, "Editor: Editor": {"DefaultValueInitialized": "true"}, **platforms}.items():
        lines += ["  - first:", f"      {platform}", "    second:", f"      enabled: {int(platform in platforms)}"]
        lines.append(f"      settings:{'' if settings else ' {}'}")
        lines += [f"        {name}: {value}" for name, value in settings.items()]
    write(_meta_path(plugin), _meta(package, plugin) + "".join(f"{line}\n" for line in lines))


def _assets(package: Path) -> list[Path]:
    """Unity skips a folder whose name ends in a tilde, but copies its contents when a sample is imported."""
    return [path for path in package.rglob("*") if path.suffix != ".meta" and not path.name.endswith("~")]


def _meta_path(asset: Path) -> Path:
    return asset.with_name(f"{asset.name}.meta")


def _meta(package: Path, asset: Path) -> str:
    """The GUID follows from the path, so that a user's references survive an upgrade."""
    guid = uuid.uuid5(uuid.NAMESPACE_URL, f"noripan/{asset.relative_to(package).as_posix()}").hex
    return f"fileFormatVersion: 2\nguid: {guid}\n" + ("folderAsset: yes\n" if asset.is_dir() else "")
