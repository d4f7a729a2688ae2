"""The base forms of an English word, by the exception lists and the rules of detachment of WordNet's morphy(7WN).

Those rules alone also take RATED for RAT and SITES for SIT, so a base counts only if English spells its form that way.
"""

import re
from collections.abc import Iterator

from noripan.crossword._wordnet_files import Database

_S = (("s", ""), ("es", ""), ("ies", "y"))
# For each part of speech, an ending and what the base form has in its place. The lists have all that double a letter.
_RULES = {
    "noun": (*_S, ("men", "man")),
    "verb": (*_S, ("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", "")),
    "adj": (("er", "e"), ("er", ""), ("ier", "y"), ("est", "e"), ("est", ""), ("iest", "y")),
    "adv": (),
}
_DOUBLES_ITS_END = re.compile(r"(qu|[^aeiou])*[aeiou][^aeiouwxy]")
_PARTICIPLE = re.compile(r"(en|wn|rn|ain|[dg]one|orne)$")


def base_forms(wordnet: Database, part: str, word: str) -> Iterator[tuple[str, str]]:
    """Each base of which the word may be an inflection, and the name of that inflection."""
    if bases := wordnet.exceptions[part].get(word):
        if word not in bases:  # a word is listed as its own base to keep the rules off it, as NUMBER and SEED are
            regular = [word[:-1]] if word.endswith("es") and word[:-1] not in bases else []  # AXES is also from AXE
            yield from ((base, _inflection(part, word)) for base in regular + bases)
        return
    for ending, replacement in _RULES[part]:
        if word.endswith(ending):
            base = word.removesuffix(ending) + replacement
            if len(base) > 1 and _takes(base, ending, replacement) and not _is_lookalike(wordnet, part, word, base):
                yield base, _inflection(part, word)


def _takes(base: str, ending: str, replacement: str) -> bool:
    if ending == "s":
        return not base.endswith(("s", "x", "z", "sh"))
    if ending == "es":
        return base.endswith(("s", "x", "z", "sh", "ch", "o"))
    if replacement:
        return ending != "ing" or not base.endswith(("ee", "ye"))
    return not _DOUBLES_ITS_END.fullmatch(base) and (ending == "ing" or not base.endswith("e"))


def _is_lookalike(wordnet: Database, part: str, word: str, base: str) -> bool:
    """OWNER and FOREST are no degrees of OWN and FORE, SINGED is from SINGE, and LEADED is no past of LEAD."""
    if part == "adj":
        return any(wordnet.offsets(own, word) for own in (("noun", "verb") if word[-1] == "r" else ("noun", "adj")))
    if word != base + "ed":
        return False
    return bool(wordnet.offsets(part, base + "e") or (base in wordnet.strong_forms and wordnet.offsets("adj", word)))


def _inflection(part: str, word: str) -> str:
    if part == "noun":
        return "plural"
    if part != "verb":
        return "superlative" if word.endswith("st") else "comparative"
    if word.endswith("ing"):
        return "with -ing"
    if word in ("am", "are", "is"):
        return "present"
    if word.endswith("s") and word != "was":
        return "with -s"
    return "past participle" if _PARTICIPLE.search(word) else "past"
