"""Read a word list's file, in whichever format it is."""

import io
import os
import re
import warnings
from pathlib import Path
from typing import Any

from noripan._core import checks, documents, text
from noripan._core.errors import InputError, naming
from noripan.crossword import _word_objects, _word_tables, _word_text
from noripan.crossword._word_tables import Collected, Options

_ZIP, _OLD_EXCEL = b"PK\3\4", b"\xd0\xcf\x11\xe0"


def is_file(source: object) -> bool:
    return isinstance(source, str | os.PathLike) or hasattr(source, "read")


def read(source: Any) -> tuple[bytes | str, str]:
    """The content of a path or of an open file, and its name."""
    if not hasattr(source, "read"):
        return text.read_bytes(source), str(source)
    name = source.name if isinstance(getattr(source, "name", None), str) else "words"
    try:
        return source.read(), name
    except (OSError, ValueError) as error:
        advice = "; open it in its own encoding, or as 'rb'" if isinstance(error, UnicodeError) else ""
        raise InputError(f"cannot read {name}: {error}{advice}") from error


def collect(data: bytes | str, name: str, options: Options) -> Collected:
    suffix, encoding = Path(name).suffix.lower(), options.encoding
    if isinstance(data, str):
        data, encoding = data.encode(errors="replace"), "utf-8"
    if data.startswith(_OLD_EXCEL):
        raise InputError(f"{name} is an old or a locked Office file; save it as .xlsx or .csv")
    if data.startswith(_ZIP):
        with naming(name):
            return _workbook(data, options)
    if encoding is None and suffix == ".dic":
        encoding = _hunspell_encoding(Path(name).with_suffix(".aff"))
    content = text.decode(data, name, encoding)
    with naming(name):
        if suffix in (".json", ".jsonl") or re.match(r'\s*(\{\s*"|\[\s*["\[{])', content):
            return _word_objects.collect(_json(content, suffix), options)
        return _word_text.collect(content, suffix, options)


def _hunspell_encoding(affixes: Path) -> str | None:
    """A dictionary's encoding is declared in the file beside it."""
    declared = os.path.isfile(affixes) and re.search(rb"^SET[ \t]+([\w-]+)", text.read_bytes(affixes), re.MULTILINE)
    return declared[1].decode().removeprefix("microsoft-") if declared else None


def _json(content: str, suffix: str) -> Any:
    lines = [line for line in content.split("\n") if line.strip()]
    are_objects = all(line.startswith("{") and line.rstrip().endswith("}") for line in lines)
    is_json_lines = suffix == ".jsonl" or (len(lines) > 1 and are_objects)
    try:
        return list(map(documents.parse, lines)) if is_json_lines else documents.parse(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON ({error})") from None


def _workbook(data: bytes, options: Options) -> Collected:
    sheets = _sheets(data)
    if options.sheet is not None:
        sheets = {options.sheet: sheets[checks.choice("sheet", options.sheet, sheets)]}
    filled = [title for title, rows in sheets.items() if any(value is not None for row in rows for value in row)]
    if len(filled) > 1:
        raise InputError(f"it has the sheets {', '.join(map(repr, filled))}; choose one with sheet= (--sheet)")
    return _word_tables.collect(_word_objects.table(sheets[filled[0]] if filled else []), options)


def _sheets(data: bytes) -> dict[str, list[Any]]:
    try:
        import openpyxl  # type: ignore[import-untyped, unused-ignore]
    except ImportError:
        raise InputError(".xlsx files need the crossword extra: pip install 'noripan[crossword]'") from None
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which do not matter here
            sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
            for sheet in sheets:
                sheet.reset_dimensions()  # some writers record wrong ones
            return {sheet.title: list(sheet.values) for sheet in sheets}
    except MemoryError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError("it is damaged, or is not an .xlsx workbook; save it as .xlsx, .csv or plain text") from error
