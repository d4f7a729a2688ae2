"""Reading a WordNet 3 database, as wndb(5WN) lays it out. Only the lines that are asked for are parsed."""

import mmap
from bisect import bisect_left
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

PARTS = ("noun", "verb", "adj", "adv")
_PART_OF_LETTER = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
_PART_OF_DIGIT = {b"1": "noun", b"2": "verb", b"3": "adj", b"4": "adv", b"5": "adj"}


class Sense(NamedTuple):
    """One meaning of a base form. `rank` counts from 0 in its part of speech, and `tags` is its uses in a corpus."""

    part: str
    offset: int
    rank: int
    tags: int


class Synset(NamedTuple):
    """A meaning, with the words that have it. `topic` is the number of its lexicographer file."""

    topic: int
    words: list[str]
    pointers: str
    definition: str


def _mapped(path: Path) -> mmap.mmap | bytes:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if path.stat().st_size else b""


class Database:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._indexes = {part: self._read(f"index.{part}").splitlines() for part in PARTS}
        self._counts = self._read("cntlist.rev").splitlines()
        self._data = {part: _mapped(folder / f"data.{part}") for part in PARTS}

    def _read(self, name: str) -> bytes:
        path = self._folder / name
        return path.read_bytes() if path.is_file() else b""

    @cached_property
    def exceptions(self) -> dict[str, dict[str, list[str]]]:
        """For each part of speech, the base forms of the words that no rule of endings covers."""
        rows = {part: map(str.split, self._read(f"{part}.exc").decode("latin-1").splitlines()) for part in PARTS}
        return {part: {row[0]: row[1:] for row in rows[part] if row[1:]} for part in PARTS}

    def is_tagged(self, base: str) -> bool:
        """Whether the corpus has the word at all, which a rare one seldom is."""
        key = base.replace(" ", "_").encode()
        return bisect_left(self._counts, key + b"%") < bisect_left(self._counts, key + b"&")

    @cached_property
    def strong_forms(self) -> dict[str, list[str]]:
        """For each base, its forms that change it and add no ending, such as LED and FEET."""
        forms: dict[str, list[str]] = {}
        for part in ("verb", "noun"):
            for form, (base, *_) in self.exceptions[part].items():
                if len(form) <= len(base) and form != base:
                    forms.setdefault(base, []).append(form)
        return forms

    def offsets(self, part: str, base: str) -> list[bytes]:
        lines, key = self._indexes[part], base.replace(" ", "_").encode() + b" "
        at = bisect_left(lines, key)
        fields = lines[at].split() if at < len(lines) and lines[at].startswith(key) else []
        return fields[-int(fields[2]) :] if fields else []

    def senses(self, part: str, base: str) -> list[Sense]:
        if not (offsets := self.offsets(part, base)):
            return []
        key, tags = base.encode(), {}
        for line in self._counts[bisect_left(self._counts, key + b"%") : bisect_left(self._counts, key + b"&")]:
            if _PART_OF_DIGIT[line[len(key) + 1 : len(key) + 2]] == part:
                _, number, count = line.split()
                tags[int(number) - 1] = int(count)
        return [Sense(part, int(offset), rank, tags.get(rank, 0)) for rank, offset in enumerate(offsets)]

    def synset(self, part: str, offset: int) -> Synset:
        data = self._data[part]
        head, _, gloss = data[offset : data.find(b"\n", offset)].decode("latin-1").partition(" | ")
        _, topic, _, count, rest = head.split(" ", 4)
        *members, pointers = rest.split(" ", 2 * int(count, 16))
        words = [word.partition("(")[0].replace("_", " ") for word in members[::2]]
        return Synset(int(topic), words, pointers, gloss.partition('"')[0].replace("`", "'"))

    def links(self, synset: Synset, symbol: str, word: str) -> list[tuple[str, Synset]]:
        """Each word that one kind of pointer leads to, from the whole synset or from this word of it."""
        found: list[tuple[str, Synset]] = []
        for pointer in synset.pointers.split(f" {symbol} ")[1:]:
            if pointer[2] == " ":  # a verb's frames follow its pointers, and start with a plus too
                break
            offset, letter, ends = pointer.split(" ", 3)[:3]
            source, target = int(ends[:2], 16), int(ends[2:], 16)
            if not source or synset.words[source - 1] == word:
                other = self.synset(_PART_OF_LETTER[letter], int(offset))
                found.append((other.words[max(target - 1, 0)], other))
        return found

    def linked(self, synset: Synset, symbol: str, word: str) -> list[str]:
        return [other for other, _ in self.links(synset, symbol, word)]
