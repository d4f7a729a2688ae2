"""Collect words from Python's objects: strings, tuples, mappings, records and data frames."""

import dataclasses
import math
import numbers
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np

from noripan._core import checks
from noripan._core.errors import InputError
from noripan.crossword import _word_labels, _word_tables
from noripan.crossword._word_columns import Table, is_phrase, most
from noripan.crossword._word_tables import Collected, Options

_WRAPPERS = {"words", "word", "wordlist", "entries", "answers", "clues", "vocabulary", "items", "data", "단어"}


def collect(words: Any, options: Options) -> Collected:
    if hasattr(words, "to_frame") and hasattr(words, "isna"):  # a Series or an Index of pandas
        return _series(words, options)
    if hasattr(words, "itertuples"):
        return _word_tables.collect(_frame(words), options)
    for method in ("to_pylist", "to_dicts"):  # Arrow and Polars
        if hasattr(words, method):
            words = getattr(words, method)()
    if isinstance(words, np.ndarray):
        names, words = words.dtype.names, words.tolist()
        if names:
            return _word_tables.collect(table(words, names), options)
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise InputError(f"words must be a list of words, not {checks.shown(words)}")
    if isinstance(words, set | frozenset):
        words = sorted(words, key=str)  # a set's own order changes from one run to the next
    items = iter(_entries(words) if isinstance(words, Mapping) else words)
    first = list(islice(items, 1))
    items = chain(first, items)
    if first and _record(first[0]) is not None:
        return _word_tables.collect(_records(items), options)
    has_header = first and isinstance(first[0], list | tuple) and _word_labels.is_header(list(map(_cell, first[0])))
    if options.header or options.columns is not None or (has_header and not isinstance(words, Mapping)):
        return _word_tables.collect(table(items), options)
    return _literal(items)


def table(rows: Iterable[Any], names: Iterable[Any] | None = None) -> Table:
    """Rows of any values as rows of text. Empty ones are passed over."""
    texts = ([_cell(value) for value in row] if isinstance(row, list | tuple) else [_cell(row)] for row in rows)
    filled = ((place, cells) for place, cells in enumerate(texts, 1) if "".join(cells).strip())
    return Table(filled, None if names is None else list(map(_cell, names)))


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _cell(value: object) -> str:
    if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):  # several clues
        value = "; ".join(value)
    return "" if _is_missing(value) else unicodedata.normalize("NFC", str(value))


def _frame(frame: Any) -> Table:
    if frame.index.dtype.kind not in "iu" and not set(frame.index.names) & set(frame.columns):
        has_words = "word" in {_word_labels.likely_role(str(name)) for name in frame.columns}
        names = [name or ("id" if has_words else "word") for name in frame.index.names]
        frame = frame.reset_index(names=names, allow_duplicates=True)
    is_named = any(isinstance(name, str) for name in frame.columns[-1:])
    values = frame.astype(object).where(frame.notna(), None)
    return table(values.itertuples(index=False, name=None), frame.columns if is_named else [])


def _series(series: Any, options: Options) -> Collected:
    """Its values are the words, unless it is indexed by words and holds their scores or clues."""
    values, doubts = series.dropna(), []
    index = getattr(values, "index", None)
    if index is not None and index.inferred_type in ("string", "categorical"):
        role, index_role = (_word_labels.likely_role(str(name)) for name in (series.name, index.name))
        are_details = most(not isinstance(value, str) or is_phrase(value) for value in values)
        if options.columns is not None or (role != "word" and (role or index_role == "word" or are_details)):
            rows = series.astype(object).where(series.notna(), None).items()
            names = ["word", series.name] if role in _word_labels.ROLES and options.columns is None else []
            return _word_tables.collect(table(rows, names), options)
        if role != "word":
            doubts = ["the Series' values were read as words; if its index has the words, give columns='word,clue'"]
    found = collect(values.tolist(), options)
    found.doubts += doubts
    return found


def _entries(mapping: Mapping[Any, Any]) -> Iterable[Any]:
    """A mapping is from words to their details, or from names to columns, or else it wraps the list."""
    nested = {name: each for name, each in mapping.items() if isinstance(each, list | tuple | np.ndarray | Mapping)}
    if not nested:
        return mapping.items()
    are_records = all(isinstance(each, Mapping) for each in mapping.values())
    if _word_labels.is_header(list(map(str, nested))) and not (are_records and all(map(_has_role, nested.values()))):
        columns = [each.values() if isinstance(each, Mapping) else each for each in nested.values()]
        return [dict(zip(nested, row, strict=True)) for row in zip_longest(*columns)]
    lists = [name for name in nested if str(name).lower() in _WRAPPERS]
    if len(lists) == 1 and (len(nested) == 1 or len(nested) < len(mapping)):
        if not isinstance(inner := nested[lists[0]], Mapping):
            return inner
        mapping, are_records = inner, all(isinstance(each, Mapping) for each in inner.values())
    return [{"word": word, **details} for word, details in mapping.items()] if are_records else mapping.items()


def _has_role(names: Iterable[Any]) -> bool:
    return any(_word_labels.role(str(name)) for name in names)


def _record(item: Any) -> Mapping[Any, Any] | None:
    if isinstance(item, Mapping):
        return item
    if dataclasses.is_dataclass(item):
        return {each.name: getattr(item, each.name, None) for each in dataclasses.fields(item)}
    if hasattr(item, "_asdict") and "word" in map(_word_labels.likely_role, item._fields):
        return dict(item._asdict())
    return dict(item) if hasattr(item, "keys") else None


def _records(items: Iterable[Any]) -> Table:
    records = []
    for place, item in enumerate(items, 1):
        if (record := _record(item)) is None:
            raise InputError(f"word {place} must be a record, as the first is, not {checks.shown(item)}")
        records.append(record)
    names = list(dict.fromkeys(chain.from_iterable(records)))
    return table(([record.get(name) for name in names] for record in records), names)


def _literal(items: Iterable[Any]) -> Collected:
    found = Collected(is_literal=True)
    for place, item in enumerate(items, 1):
        word, *details = item if isinstance(item, tuple | list) and item else (item,)
        score, clue = math.nan, ""
        if not isinstance(word, str):
            raise InputError(f"word {place} must be a string, not {checks.shown(word)}")
        for detail in details:
            if isinstance(detail, str):
                clue = detail
            elif isinstance(detail, numbers.Real) and abs(detail) < 1e300:  # type: ignore[operator]
                score = float(detail)
            elif not _is_missing(detail):
                raise InputError(f"{checks.shown(word)} must come with a score or a clue, not {checks.shown(detail)}")
        found.add(place, word, score, clue)
    return found
