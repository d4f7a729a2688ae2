"""The wording of English clues: cutting a definition to size, and finding the words that spoil one."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from noripan.crossword import _letters

VAGUE = 30  # characters, under which a clue fits too many answers
SHORT = 75  # characters that read at a glance
LONGEST = 120

_WORD = re.compile(r"[A-Za-z]+")
# A sense whose definition has one of these is never used.
_UNFIT = re.compile(
    r" (?:sexual|sexy|sex (?:act|app|org|part|rel)|ha\w+ sex|homosex|heterosex|bisex|erotic|intercourse|copulat|coit"
    r"|genital|penis\b|vagin|testic|testes|scrot|semen\b|orgasm|masturb|prostitut|whore|brothel|porn|lewd|lust\b|lustful"
    r"|lascivi|promiscu|seduc|adulter(?:y|er|ous)|fornicat|incest|castrat|virgin(?:ity|s?\b)|strip ?tease|aphrodis"
    r"|minimal attire|attractive wom|rap(?:e[ds]?|ing|ist)\b|molest|murder|homicid|assassin|massacr|genocid|tortur"
    r"|lynch|suicid|terroris|behead|decapit|mutilat|strangl|put(?:ting)? to death|nazi|execut\w+ by|condemned p"
    r"|(?:of|for|in) executions?\b|narcotic|marijuana|cannabis|hashish|cocaine|heroin\b|opium|hallucinogen|amphetamine"
    r"|lsd\b|street name|(?:illegal|illicit|recreational|addictive|psychoactive) drug|drug (?:addict|abuse|deal|user)"
    r"|offensive (?:term|name|word|slang)|obscen|vulgar (?:term|slang)|slurs?\b|derogat|disparaging (?:term|name)"
    r"|pejorat|term of (?:abuse|disparage|contempt)|negro|retarded|defecat|urinat|fec(?:es|al)\b|excrement|anus\b)"
)
# These are harmless in "the sex that lays eggs", but a wording without them is better.
_UNWELCOME = re.compile(
    r" (?:sex|drug|kill|slave|slaughter|corpse|buttock|breast|intoxicat|drunk|vomit|slang|Eskimo|gunpoint|ammunition"
    r"|naked|bosom)"
)
_ASIDE = re.compile(r"\s*\([^()]*\)")
_LATIN = re.compile(
    r"(?<!member)(?<!members)(?<!type)(?<! or) (?:of|in|constituting|belonging to) (?:the )?"
    r"(?:genus|genera|(?:sub|super)?(?:family|order|class)) [A-Z]\w+(?:,? (?:and |or )?[A-Z]\w+)*"
    r"(?: (?:and|or) (?:related|allied|other) \w+)?"
)
# Where a phrase can end and still make sense.
_BREAK = re.compile(
    r": | -+ |--|,? (?:especially|esp\.|usually|typically|often|sometimes|such as|as (?:by|in|if|for|of|with|opposed)"
    r"|e\.g\.|i\.e\.|including|but|so as|so that|in order|rather than|for example|whether)(?= )"
)
_WEAK_BREAK = re.compile(r",? (?:that|(?:by |in )?which|with|having|used|and (?:having|used|is|has)|where|consisting) ")
# Each kind of cut, the share of the quality that it leaves, and the fewest characters before it.
_CUTS = ((_BREAK, 0.7, 20), (_WEAK_BREAK, 0.55, 40), (re.compile(r",? and "), 0.4, 60))
# Clauses that define nothing, and those that only add to the clause before.
_GRAMMAR = re.compile(
    r"quantifier|(?:primarily )?\w+al sense|used (?:of|to form|as (?:an )?intens)|especially "
    r"|.{,20}(?:compar|superl)ative of"
)
_REMARK = re.compile(
    r"(?:and|or|also|not|some|most|many|used|found|native|they|widely|cultivated|has|have|is|are|can|may|it)\b"
)
_DANGLING = re.compile(
    r"\b(?:an?|the|and|or|of|to|in|for|by|as|on|is|are|be|that|which|who|with|from|not|used|having|so|such|more|most"
    r"|very|way|made|has|have|been|can|but|its|one|\w+ly|and \w+ed)$"
)
# In "a new order or ___", the other choice can stand alone.
_BLANK_CHOICE = re.compile(r"^___ or |,? or ___$")
_PREFIXES = ("un", "in", "im", "ir", "il", "dis", "non", "mis", "re", "en", "pre", "over", "under", "sub", "a", "be")
_SUFFIX = re.compile(
    r"(?:e|y|i?e?s|i?e[dnr]|i?ers|ors?|i?est|ings?|i?ly|i?ness|i?ful(?:ly)?|i?less|ish|i?ous(?:ly)?|i?al(?:ly)?"
    r"|ic(?:al)?|i?e?ty|ive|ites?|i?[ai]ble|[ae]n(?:t|ce|cy)|(?:at)?ions?|at(?:e[ds]?|ing)|e?ments?|ists?|ism"
    r"|ize[ds]?|ure|age|th)$"
)
# They turn up inside other words by chance: FORTUNE is not given away by "for".
_FILLER = frozenset(("the", "and", "for", "that", "with", "some", "thing", "from", "any", "not", "are", "has", "who"))
_EMPTY = re.compile(
    r"act|being|character\w+|degree|involving|manner|one|person|property|quality|relating|resembling|result|someone"
    r"|something|state|trait|way|capable|having|make|become|cause|especially"
)


def is_unfit(text: str) -> bool:
    """About sex, drugs, atrocity or violent crime, or coarse."""
    return bool(_UNFIT.search(" " + text.lower().replace("(", " ").replace("-", " ")))


def _wordings(definition: str) -> Iterator[tuple[float, str]]:
    """The ways to word a definition, each with a quality of at most 1."""
    definition = definition.replace("( ", "(")
    plain = _ASIDE.sub("", _ASIDE.sub("", definition)) if "(" in definition else definition
    first = definition.partition(";")[0].strip(" :,.-")
    if "(" in first and first[0] != "(" and len(first) <= SHORT and "genus" not in first:
        yield _quality(first), first
    clauses = [clause.strip(" :,.-") for clause in plain.split(";")]
    for place, clause in enumerate([clause for clause in clauses if not _GRAMMAR.match(clause)][:3]):
        clause = (clause if clause.islower() else _LATIN.sub("", clause)).removesuffix(" of either sex")
        if place and (_BREAK.match(" " + clause) or _REMARK.match(clause)):
            continue
        share = 0.4 if place else 0.99
        yield share * _quality(clause), clause
        for breaks, kept, least in _CUTS if len(clause) > SHORT else _CUTS[:1]:
            for cut in breaks.finditer(clause, least):
                if not _DANGLING.search(start := clause[: cut.start()], cut.start() - 15):
                    yield share * kept * _quality(start), start


def _quality(text: str) -> float:
    if not 2 < len(text) <= LONGEST or text.count("(") != text.count(")") or text.endswith((" or", " and", " the")):
        return 0
    return min(1, SHORT / len(text), (len(text) / VAGUE) ** 0.25) * (0.2 if _UNWELCOME.search(" " + text) else 1)


@lru_cache(maxsize=1 << 14)
def _stem(word: str) -> str:
    suffix = _SUFFIX.search(word, 3)
    stem = word[: suffix.start()] if suffix else word
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] and stem[-1] not in "lsf" else stem


class Spoilers:
    """The words that give an answer away: those that hold it, or share a stem with it or with one of its `kin`."""

    def __init__(self, answer: str, kin: Collection[str]) -> None:
        self._answer = answer
        self._kin = {answer, *kin}
        prefixed = [word for word in self._kin if word.startswith(_PREFIXES)]
        bare = {word[len(start) :] for word in prefixed for start in _PREFIXES if word.startswith(start)}
        self._stems = {_stem(word) for word in self._kin | {word for word in bare if len(word) > 3}}
        self._stems |= {_stem(stem) for stem in self._stems if len(stem) > 5}
        self._kin |= {word[:-1] + "ing" for word in self._kin if len(word) == 3 and word[-1] == "e"}
        self._seeds = {word[:3] for word in self._stems | self._kin}

    def blanked(self, text: str) -> str:
        if not any(map(text.lower().replace(" ", "").__contains__, self._seeds)):
            return text
        text = _WORD.sub(lambda word: _letters.BLANK if self._spoils(word[0].lower()) else word[0], text)
        return _letters.masked(text, self._answer.upper())  # it may be spread over words, as in "any one"

    def _spoils(self, word: str) -> bool:
        if not any(map(word.__contains__, self._seeds)):
            return False
        if _letters.holds(word, self._answer) or word in self._kin:
            return True
        if word in _FILLER:
            return False
        roots = [word, *(word[len(start) :] for start in _PREFIXES if word.startswith(start) and len(start) > 1)]
        return (
            any(_stem(root) in self._stems for root in roots)
            or any(stem in word for stem in self._stems if len(stem) > 4)
            or (len(_stem(word)) > 4 and self._answer.startswith(_stem(word)))
            or any(_letters.holds(word, other) for other in self._kin if len(other) > 3)
        )


def _left_after_blanks(text: str) -> float:
    """What remains of a wording's quality. "In a ___ manner" says nothing."""
    telling = [word for word in _WORD.findall(text) if word[2:] and word not in _FILLER and not _EMPTY.fullmatch(word)]
    return 0 if len(telling) < 2 else min(len(telling), 6) / 20 / max(1, text.count(_letters.BLANK))


def best_wording(definition: str, spoilers: Spoilers) -> tuple[float, str]:
    """The best way to word a definition, with blanks for its spoilers, and its quality. 0 and "" if there is none."""
    best = 0.0, ""
    for quality, text in sorted(_wordings(definition), reverse=True):
        if quality <= best[0]:
            break
        if (blanked := spoilers.blanked(text)) != text:
            blanked = _BLANK_CHOICE.sub("", blanked)
            quality *= _left_after_blanks(blanked) if _letters.BLANK in blanked or _letters.MASK in blanked else 0.6
        if quality > best[0]:
            best = quality, blanked
    return best
