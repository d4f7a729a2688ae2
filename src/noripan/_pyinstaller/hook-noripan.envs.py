"""Its modules are imported by name, or are native."""

from PyInstaller.utils.hooks import collect_submodules

hiddenimports = collect_submodules("noripan.envs")
