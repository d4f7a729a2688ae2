"""The `noripan` command."""

import sys

import typer

from noripan import InputError, NoSolutionError
from noripan.cli import _crossword, _flood, _maps, _match3, _runs, _shared, _yut

__all__ = ["main"]

_GROUPS = {
    "maps": _maps.app,
    "flood": _flood.app,
    "match3": _match3.app,
    "crossword": _crossword.app,
    "yut": _yut.app,
    "runs": _runs.app,
}


def main() -> None:
    """Run the command line. Bad input exits with 2 and a search that finds nothing with 1, each after one line."""
    app = _shared.commands("Generate, check, solve and simulate tile games.")
    for name, commands in _GROUPS.items():
        app.add_typer(commands, name=name)
    try:
        sys.exit(app(prog_name="noripan", standalone_mode=False))
    except (InputError, NoSolutionError) as error:
        print(f"noripan: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except typer.TyperException as error:
        message = error.format_message()
        print(message if message.startswith("Usage:") else f"noripan: {message}", file=sys.stderr)
        sys.exit(2)
    except typer.Abort:
        sys.exit(130)
