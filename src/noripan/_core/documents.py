"""Our own JSON formats. Each file names its format and version."""

import json
from functools import partial
from typing import Any

from noripan._core import checks, files, memory, text
from noripan._core.errors import InputError

MAX_BYTES = 64 << 20
MAX_LENIENT = 1 << 16  # characters; the parser that takes comments would need minutes to refuse a large damaged file


@memory.guarded
def read_json(path: files.PathLike, encoding: str | None = None, max_bytes: int = MAX_BYTES) -> dict[str, Any]:
    """The object in a JSON file. A small file may have comments and trailing commas. None may repeat a key."""
    return json_object(text.read_text(path, max_bytes, encoding=encoding), path)


def json_object(content: str, path: object) -> dict[str, Any]:
    try:
        value = parse(content)
    except RecursionError:
        raise InputError(f"{path} is nested too deeply") from None
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not valid JSON ({error.msg})") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    if not isinstance(value, dict):
        raise InputError(f"{path} must hold a JSON object, not {checks.shown(value)}")
    return value


def parse(content: str) -> Any:
    try:
        return json.loads(content, object_pairs_hook=_unique_keys)
    except json.JSONDecodeError as strict_error:
        if len(content) > MAX_LENIENT:
            raise
        import json5

        try:
            return json5.loads(content, object_pairs_hook=_unique_keys)
        except InputError:
            raise
        except ValueError:
            raise strict_error from None


def _unique_keys(pairs: Any) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"the key {checks.shown(key)} appears twice")
        found[key] = value
    return found


def require_format(document: dict[str, Any], path: files.PathLike, name: str, newest: int) -> int:
    """Check the `format` and `version` keys, and return the version."""
    if document.get("format") != name:
        raise InputError(f'{path} is not a {name} file: its "format" is {checks.shown(document.get("format"))}')
    version = checks.integer(f'{path}: "version"', document.get("version"), 1)
    if version > newest:
        raise InputError(f"{path} has format version {version}, and this Noripan reads up to {newest}: upgrade Noripan")
    return version


def read(path: files.PathLike, name: str, newest: int, encoding: str | None = None) -> dict[str, Any]:
    """A document that `write` made, of any version up to `newest`."""
    document = read_json(path, encoding)
    require_format(document, path, name, newest)
    return document


class Lines(dict[str, Any]):
    """An object that is written as a whole document is, and not on one line."""


def write(path: files.PathLike, name: str, version: int, content: dict[str, Any]) -> None:
    """Write a document with a line for each key, and for each item of a list of strings, lists or objects."""
    document = encoded(name, version, content)
    with files.replacing(path) as file:
        file.write(document)


def encoded(name: str, version: int, content: dict[str, Any]) -> bytes:
    document = _laid_out(Lines({"format": name, "version": version, **content}))
    return f"{document}\n".encode(errors="backslashreplace")


def _laid_out(value: Any, indent: str = "") -> str:
    inline, inner = partial(json.dumps, ensure_ascii=False), indent + "  "
    if isinstance(value, Lines) and value:
        brackets, items = "{}", [f"{inline(key)}: {_laid_out(each, inner)}" for key, each in value.items()]
    elif isinstance(value, list | tuple) and value and isinstance(value[0], str | list | tuple | dict):
        brackets, items = "[]", [inline(each) for each in value]
    else:
        return inline(value)
    return f"{brackets[0]}\n" + ",\n".join(inner + item for item in items) + f"\n{indent}{brackets[1]}"
