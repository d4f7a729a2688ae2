"""The `noripan` command."""

import sys
from importlib import import_module

import typer

from noripan import InputError, NoSolutionError
from noripan._core import files
from noripan.cli import _process, _shared

__all__ = ["main"]

# Each is the module `noripan.cli._<name>`, which loads only when it is asked for.
_GROUPS = {
    "maps": "Make, check and repair maps whose floor is connected.",
    "flood": "Flood-It: play, solve, simulate, and make levels and packs with a proven par.",
    "match3": "Match-3: measure, tune, generate, play and verify levels.",
    "crossword": "Korean and English crosswords: game stages, your own words, and pattern fills.",
    "yut": "Yut Nori: play, simulate and solve.",
    "runs": "Run your own generator, and look at or pick from the runs that `--count N --out DIR` writes.",
}


def main() -> None:
    """Run the command line. Bad input exits with 2 and a search that finds nothing with 1, each after one line."""
    with _process.ending_as_ctrl_c(), _process.streams(), _process.notices():
        try:
            status = _run()
            sys.stdout.flush()
        except (InputError, NoSolutionError, files.OutputReadError, _process.OutputError) as error:
            _process.tell(f"noripan: {error}")
            status = 1 if isinstance(error, NoSolutionError) else 2
        except typer.TyperException as error:
            message = error.format_message()
            _process.tell(message if message.startswith("Usage:") else f"noripan: {message}")
            status = 2
        except (typer.Abort, KeyboardInterrupt):
            status = 130
    sys.exit(status)


def _run() -> int:
    app = _shared.commands("Generate, check, solve and simulate tile games.")
    for name, summary in _GROUPS.items():
        commands = import_module(f"noripan.cli._{name}").app if name in sys.argv[1:3] else _shared.commands()
        app.add_typer(commands, name=name, help=summary)
    with files.protecting_inputs():
        return app(prog_name="noripan", standalone_mode=False) or 0
