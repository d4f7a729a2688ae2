"""The `noripan` command."""

import io
import sys
from importlib import import_module

import typer

from noripan import InputError, NoSolutionError
from noripan.cli import _shared

__all__ = ["main"]

# Each is the module `noripan.cli._<name>`, which loads only when it is asked for.
_GROUPS = {
    "maps": "Make, check and repair maps whose floor is connected.",
    "flood": "Flood-It: play, solve, and make levels with a proven par.",
    "match3": "Match-3: measure, tune, generate, play and verify levels.",
    "crossword": "Korean and English crosswords: game stages, your own words, and pattern fills.",
    "yut": "Yut Nori: play, simulate and solve.",
    "runs": "Look at the runs that `--count N --out DIR` writes.",
}


def main() -> None:
    """Run the command line. Bad input exits with 2 and a search that finds nothing with 1, each after one line."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a file may hold text that the terminal cannot show
    app = _shared.commands("Generate, check, solve and simulate tile games.")
    for name, summary in _GROUPS.items():
        commands = import_module(f"noripan.cli._{name}").app if name in sys.argv[1:3] else _shared.commands()
        app.add_typer(commands, name=name, help=summary)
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
