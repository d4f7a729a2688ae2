"""Keep the Unity package in `bindings/unity` current, and assemble a copy that holds native libraries."""

import shutil
import uuid
from pathlib import Path

from native import csharp
from native.header import ROOT, Api
from native.library import Build
from native.steps import write

PACKAGE = ROOT / "bindings" / "unity"
CPUS = {"x86_64": "x86_64", "arm64": "ARM64", "armv7": "ARMv7"}
# For each system: the plugin's folder, Unity's platform and its group, and the editor's system.
PLATFORMS = {
    "android": ("Android", "Android: Android", None),
    "ios": ("iOS", "iPhone: iOS", None),
    "ios-simulator": ("iOS-Simulator", "iPhone: iOS", None),
    "macos": ("macOS", "Standalone: OSXUniversal", "OSX"),
    "windows": ("Windows", "Standalone: Win64", "Windows"),
    "linux": ("Linux", "Standalone: Linux64", "Linux"),
}
PLUGIN_SETTINGS = """\
PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: {in_editor}
      settings:
        CPU: {cpu}
        DefaultValueInitialized: true
        OS: {system}
  - first:
      {platform}
    second:
      enabled: {enabled}
      settings:
        CPU: {cpu}
"""


def derived_files(api: Api) -> dict[Path, str]:
    """The package's files that nobody writes: the C# that follows from the header, and each asset's `.meta`."""
    files = {PACKAGE / "Runtime" / name: text for name, text in csharp.sources(api).items()}
    return files | {_meta_path(asset): _meta(PACKAGE, asset) for asset in {*files, *_assets(PACKAGE)}}


def renew(api: Api) -> None:
    for path, text in derived_files(api).items():
        write(path, text)


def assemble(build: Build, package: Path) -> None:
    """Copy the package, and add this build's library. The libraries of other platforms stay in place."""
    target = build.toolchain
    if target.system not in PLATFORMS or target.cpu not in CPUS:
        raise SystemExit(f"the Unity package has no plugin for {target.system} on {target.cpu}")
    (folder, platform, system), cpu = PLATFORMS[target.system], CPUS[target.cpu]
    built = build.folder / "lib"
    build.write_library(built)
    shutil.copytree(PACKAGE, package, dirs_exist_ok=True)
    shutil.copy(ROOT / "LICENSE", package / "LICENSE.md")
    plugin = package / "Plugins" / folder / cpu / (build.library_name or "libnoripan.a")
    plugin.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(built / plugin.name, plugin)
    enabled = target.system != "ios-simulator"  # Xcode cannot link it beside the device's library
    settings = PLUGIN_SETTINGS.format(
        in_editor=int(bool(system)), cpu=cpu, system=system or "AnyOS", platform=platform, enabled=int(enabled)
    )
    write(_meta_path(plugin), _meta(package, plugin) + settings)
    for asset in _assets(package):
        if not _meta_path(asset).exists():
            write(_meta_path(asset), _meta(package, asset))


def _assets(package: Path) -> list[Path]:
    """Unity skips a folder whose name ends in a tilde, but copies its contents when a sample is imported."""
    return [path for path in package.rglob("*") if path.suffix != ".meta" and not path.name.endswith("~")]


def _meta_path(asset: Path) -> Path:
    return asset.with_name(f"{asset.name}.meta")


def _meta(package: Path, asset: Path) -> str:
    """The GUID follows from the path, so that a user's references survive an upgrade."""
    guid = uuid.uuid5(uuid.NAMESPACE_URL, f"noripan/{asset.relative_to(package).as_posix()}").hex
    return f"fileFormatVersion: 2\nguid: {guid}\n" + ("folderAsset: yes\n" if asset.is_dir() else "")
