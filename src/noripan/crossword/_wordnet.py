"""English clues, from a WordNet 3 database that is installed on this machine."""

import os
import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from noripan.crossword import _clue_text, _letters
from noripan.crossword._wordnet_files import PARTS, Database, Sense, Synset
from noripan.crossword._wordnet_forms import base_forms

HOW_TO_INSTALL = (
    "English clues need WordNet: run `apt install wordnet-base` or `brew install wordnet`, "
    "or set WNSEARCHDIR to a folder that holds its index.noun and data.noun"
)

# A sense's weight starts from how often WordNet's corpus has it, and these scale it.
_FOOD = 13
_CONCRETE = {5: 2.5, 6: 2, 8: 2, _FOOD: 3, 17: 2, 20: 1.5}  # animal, artifact, body, food, natural object, plant
_MOST_GAIN = 3  # the corpus is mostly reports, where a TABLE has rows and columns
_SYNONYM = 0.65  # a definition is written for the first of its words
_INFLECTED = 0.45  # a base's count takes in all of its forms
_MARGIN = 1.3  # a lighter sense that could win by no more than this is not read
_WELL_LINKED = 12  # pointers; among senses that the corpus lacks, the obscure ones have few
_USAGES = {
    **dict.fromkeys(("disparagement", "ethnic slur", "obscenity", "street name", "trade name", "trademark"), 0),
    **dict.fromkeys(("slang", "archaism", "euphemism"), 0.2),
}
# The quality of a clue that is not a definition, where that of a good definition is 1.
_SYNONYMS = 0.4
_OPPOSITE = 0.25
_ROOT = 0.28
_WIDER = 0.1  # a wider term, or rare synonyms


def folder() -> Path | None:
    return _find(os.environ.get("WNSEARCHDIR"))


@cache
def _find(named: str | None) -> Path | None:
    prefixes = (sys.prefix, "/usr", "/usr/local", "/opt/homebrew")
    usual = [Path(prefix, rest) for prefix in prefixes for rest in ("share/wordnet", "opt/wordnet/dict")]
    for place in [Path(named)] if named else [*usual, Path.home() / "nltk_data/corpora/wordnet"]:
        if all((place / f"{kind}.{part}").is_file() for kind in ("index", "data") for part in PARTS):
            return place
    return None


def clue(word: str) -> str:
    """A clue from the word's commonest sense that makes a fair one, or "" when there is none."""
    place = folder()
    return _clue(place, word.lower()) if place else ""


@cache
def _database(place: Path) -> Database:
    return Database(place)


@cache
def _written() -> dict[str, tuple[str, str]]:
    """Our own clue, and its part of speech, for each everyday word that WordNet would clue badly."""
    lines = (Path(__file__).with_name("data") / "en_clues.txt").read_text("utf-8").splitlines()
    rows = (line.split(" ", 2) for line in lines if not line.startswith("#"))
    return {word: (part, text) for word, part, text in rows}


@lru_cache(maxsize=1 << 16)
def _clue(place: Path, word: str) -> str:
    """The wording whose quality, times the weight of its sense, is highest."""
    if word in _written():
        return _written()[word][1]
    wordnet = _database(place)
    best, text = 0.0, ""
    for weight, sense, base, inflection in sorted(_readings(wordnet, word), reverse=True):
        if weight * (_MOST_GAIN if sense.part == "noun" else 1) <= best * _MARGIN:
            continue
        part, wording = _written().get(base, ("", ""))
        if part == sense.part and not _letters.holds(wording.lower(), word):
            quality = _MOST_GAIN if part == "noun" else 1.0
        else:
            synset = wordnet.synset(sense.part, sense.offset)
            weight *= _familiarity(sense, synset, base)
            if weight <= best * _MARGIN or not (usage := _fitness(wordnet, synset, base)):
                continue
            weight *= usage
            quality, wording = _best_wording(wordnet, sense, synset, word, base)
        if weight * quality > best:
            best, text = weight * quality, wording + (f" ({inflection})" if inflection else "")
    return text[:1].upper() + text[1:]


def _readings(wordnet: Database, word: str) -> Iterator[tuple[float, Sense, str, str]]:
    """Each sense that the word may have, with a weight for how readily a player would think of it."""
    for part in PARTS:
        for base, inflection in ((word, ""), *base_forms(wordnet, part, word)):
            if not (senses := wordnet.senses(part, base)):
                continue
            tagged = sum(sense.tags > 0 for sense in senses)
            for sense in senses:
                # The senses that the corpus lacks come last, in no order.
                weight = (sense.tags + 1) ** 0.7 / (1 + min(sense.rank, tagged) + sense.rank / 20)
                yield weight * (_INFLECTED if inflection else 1), sense, base, inflection


def _familiarity(sense: Sense, synset: Synset, base: str) -> float:
    gain = _CONCRETE.get(synset.topic, 1.0)
    if not sense.tags:
        links = int(synset.pointers[:3]) + (_WELL_LINKED / 3 if synset.topic == _FOOD else 0)  # dishes have few
        gain = (gain * min(1, links / _WELL_LINKED + 0.05)) ** 0.6
    return gain * (1 if synset.words[0] == base else _SYNONYM)


def _fitness(wordnet: Database, synset: Synset, base: str) -> float:
    """0 for a coarse sense, or for a name or an abbreviation, which WordNet writes with capitals."""
    if base not in synset.words or _clue_text.is_unfit(synset.definition):
        return 0
    return min((_USAGES.get(usage, 1) for usage in wordnet.linked(synset, ";u", base)), default=1)


def _best_wording(wordnet: Database, sense: Sense, synset: Synset, word: str, base: str) -> tuple[float, str]:
    """The definition if that gives nothing away; else synonyms, an opposite, its root, a wider term, or blanks."""
    relatives = wordnet.links(synset, "\\", base) + wordnet.links(synset, "+", base)
    kin = [base, *(other.lower() for other, _ in relatives)]
    spoilers = _clue_text.Spoilers(word, kin + [form for other in kin for form in wordnet.strong_forms.get(other, ())])
    quality, text = _clue_text.best_wording(synset.definition, spoilers)
    if quality >= _SYNONYMS and len(text) >= _clue_text.VAGUE:
        return quality, text

    def clean(words: list[str]) -> list[str]:
        plain = (other for other in words if len(other) > 2 and other.islower() and other != base)
        return [other for other in plain if spoilers.blanked(other) == other and not _clue_text.is_unfit(other)]

    def means_this(other: str) -> bool:
        """A synonym misleads if it is better known for something else, as PLAIN is than for complaining."""
        own = wordnet.senses(sense.part, other)[:1]
        return any(first.offset == sense.offset and (first.tags or is_alone(other)) for first in own)

    def is_alone(other: str) -> bool:
        return sum(len(wordnet.offsets(part, other)) for part in PARTS) == 1

    others = [other for other in clean(synset.words) if other not in text and means_this(other)]
    options = [(quality, text)]
    if synonyms := [other for other in others if wordnet.is_tagged(other)][:3]:
        options.append((_SYNONYMS, ", ".join(synonyms)))
        options.append((quality * 1.1, f"{text}; {synonyms[0]}"))
    if quality < _OPPOSITE and (opposites := clean(wordnet.linked(synset, "!", base))):
        options.append((_OPPOSITE, f"opposite of {opposites[0]}"))
    for root, meaning in relatives if quality < _ROOT else ():
        if len(root) <= len(base) and base.startswith(root[:2]) and root.islower() and _fitness(wordnet, meaning, root):
            share, gloss = _clue_text.best_wording(meaning.definition, spoilers)
            if share > _SYNONYMS:
                said = f"{gloss} (adverb)" if sense.part == "adv" else f'from a word for "{gloss}"'
                options.append(((_WIDER if root == base else _ROOT) * share, said))
    if quality < _WIDER:
        if others:
            options.append((_WIDER, ", ".join(others[:3])))
        elif sense.part == "noun" and synset.topic in _CONCRETE and (wider := clean(wordnet.linked(synset, "@", base))):
            options.append((_WIDER, f"a kind of {wider[0]}"))
    return max(options)
