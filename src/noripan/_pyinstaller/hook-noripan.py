"""What PyInstaller cannot see for itself: our data, and the modules that are imported by name or from native code."""

from importlib.util import find_spec

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

# Each brings large libraries along, and only a program that imports it needs them.
HEAVY = ("noripan.cli", "noripan.envs", "noripan.jit", "noripan.runs", "noripan._pyinstaller")
EXTRAS = ("puz", "xdformat")

datas = collect_data_files("noripan", includes=["*/data/**/*"])
hiddenimports = collect_submodules("noripan", lambda name: not name.startswith(HEAVY) and name != "noripan.__main__")
hiddenimports += [name for name in EXTRAS if find_spec(name)]
