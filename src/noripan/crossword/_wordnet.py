"""English clues, from a WordNet 3 database that is installed on this machine."""

import os
import re
import sys
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from noripan.crossword import _letters

HOW_TO_INSTALL = (
    "English clues need WordNet: run `apt install wordnet-base` or `brew install wordnet`, "
    "or set WNSEARCHDIR to a folder that holds its index.noun and data.noun"
)
SENSES = 4  # a later sense is too obscure to be a fair clue

_PARTS = ("noun", "verb", "adj", "adv")
# For each part of speech: an ending, what the base form has in its place, and how the clue says so.
_ENDINGS = {
    "noun": [(ending, base, "plural") for ending, base in (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"))],
    "verb": [
        *((ending, base, "-s form") for ending, base in (("s", ""), ("es", ""), ("ies", "y"))),
        *((ending, base, "past") for ending, base in (("ed", "e"), ("ed", ""), ("ied", "y"))),
        *(("ing", base, "-ing form") for base in ("e", "")),
    ],
    "adj": [
        *((ending, base, "comparative") for ending, base in (("er", "e"), ("er", ""), ("ier", "y"))),
        *((ending, base, "superlative") for ending, base in (("est", "e"), ("est", ""), ("iest", "y"))),
    ],
    "adv": [],
}
_COARSE = re.compile(r"offensive|obscen|vulgar|slur|derogat|disparag|sexual|slang|genital|penis|vagina", re.IGNORECASE)


def folder() -> Path | None:
    return _find(os.environ.get("WNSEARCHDIR"))


@cache
def _find(named: str | None) -> Path | None:
    prefixes = (sys.prefix, "/usr", "/usr/local", "/opt/homebrew")
    usual = [Path(prefix, rest) for prefix in prefixes for rest in ("share/wordnet", "opt/wordnet/dict")]
    for place in [Path(named)] if named else [*usual, Path.home() / "nltk_data/corpora/wordnet"]:
        if all((place / f"{kind}.{part}").is_file() for kind in ("index", "data") for part in _PARTS):
            return place
    return None


def clue(word: str) -> str:
    """A definition of the word's commonest sense, or "" when there is none."""
    place = folder()
    return _clue(place, word.lower()) if place else ""


@lru_cache(maxsize=1 << 16)
def _clue(place: Path, word: str) -> str:
    readings = []
    for part in _PARTS:
        for base, form in _base_forms(place, part, word):
            if fields := _index_fields(place, part, base):
                senses = int(fields[2])
                attested = int(fields[-senses - 1])
                readings.append((bool(attested), not form, attested, part, base, form, fields[-senses:]))
    for *_, part, base, form, offsets in sorted(readings, key=lambda reading: reading[:3], reverse=True):
        for offset in offsets[:SENSES]:
            if definition := _definition(place, part, int(offset), base):
                return _letters.masked(definition, base.upper()) + (f" ({form})" if form else "")
    return ""


def _base_forms(place: Path, part: str, word: str) -> Iterator[tuple[str, str]]:
    yield word, ""
    regular = [(word.removesuffix(end) + base, form) for end, base, form in _ENDINGS[part] if word.endswith(end)]
    if base := _irregular(place, part).get(word):
        usual = {"noun": "plural", "verb": "past"}.get(part, "superlative" if word.endswith("st") else "comparative")
        yield base, regular[0][1] if regular else usual
    else:
        yield from ((base, form) for base, form in regular if len(base) > 1 and not word.endswith("ss"))


@cache
def _irregular(place: Path, part: str) -> dict[str, str]:
    path = place / f"{part}.exc"
    rows = map(str.split, path.read_text("latin-1").splitlines() if path.is_file() else ())
    return {row[0]: row[1] for row in rows if len(row) > 1}


@cache
def _index(place: Path, part: str) -> list[bytes]:
    return (place / f"index.{part}").read_bytes().splitlines()


def _index_fields(place: Path, part: str, lemma: str) -> list[bytes]:
    lines, key = _index(place, part), lemma.encode() + b" "
    at = bisect_left(lines, key)
    return lines[at].split() if at < len(lines) and lines[at].startswith(key) else []


def _definition(place: Path, part: str, offset: int, lemma: str) -> str:
    """Nothing for a coarse sense, or for one that is a name or an abbreviation."""
    with (place / f"data.{part}").open("rb") as file:
        file.seek(offset)
        members, _, gloss = file.readline().decode("latin-1").partition(" | ")
    definition = gloss.split(";")[0].split(': "')[0].strip().replace("`", "'")
    if _COARSE.search(definition) or not (f" {lemma} " in members or f" {lemma}(" in members):
        return ""
    return definition[:1].upper() + definition[1:]
