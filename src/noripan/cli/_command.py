"""What every command gets from the names of its options: its outputs are declared, and --save brings --overwrite."""

import functools
import inspect
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import Annotated, Any

import typer

from noripan._core import files

OUTPUTS = ("out", "gif", "html", "save")
OVERWRITE = "--overwrite"

Overwrite = Annotated[bool, typer.Option(OVERWRITE, help="Let --save replace a file that is there already.")]

_overwrite = ContextVar("overwrite", default=False)


class Commands(typer.Typer):
    def command(self, *arguments: Any, **settings: Any) -> Any:
        register = super().command(*arguments, **settings)

        def decorate(function: Callable[..., None]) -> Callable[..., None]:
            register(_declaring_outputs(function))
            return function

        return decorate


def _declaring_outputs(function: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(function)
    def command(overwrite: bool = False, **options: Any) -> None:
        _overwrite.set(overwrite)
        for name in OUTPUTS:
            if options.get(name) is not None:
                files.will_write(options[name])
        function(**options)

    signature = inspect.signature(function)
    if "save" in signature.parameters:
        flag = inspect.Parameter("overwrite", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=Overwrite)
        vars(command)["__signature__"] = signature.replace(parameters=[*signature.parameters.values(), flag])
    return command


def overwrite_asked() -> bool:
    return _overwrite.get()


def updated(path: Path | None) -> Path | None:
    """The callback of an option whose file the command may both read and rewrite."""
    if path is not None:
        files.updating(path)
    return path
