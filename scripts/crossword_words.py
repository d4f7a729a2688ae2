"""Make the built-in word lists and their notices.

apt install scowl
pip install kiwipiepy python-mecab-ko python-mecab-ko-dic better-profanity
python scripts/crossword_words.py
"""

import re
from importlib import metadata, resources
from pathlib import Path
from typing import Any

DATA = Path(__file__).parents[1] / "src" / "noripan" / "crossword" / "data"
SCOWL = Path("/usr/share/dict/scowl")
SCOWL_SIZES = (10, 20, 35, 40, 50)
MORPHEMES = 30_000  # Kiwi numbers its morphemes from the commonest
ALL_MORPHEMES = 32  # asks MeCab for every dictionary entry that matches, not only the likeliest
LEFT_OUT = Path(__file__).with_name("crossword_left_out.txt")
# The scores of each level of crossword_family_*.txt, and of the words that are on none.
BANDS = {"1": (85, 100), "2": (70, 84), "3": (50, 69), None: (1, 49)}
ADDED = 60  # how common a family word is taken to be when the sources lack it


def listed(sign: str) -> set[str]:
    """The words on the lines of crossword_left_out.txt that start with this sign."""
    return {word for line in LEFT_OUT.read_text("utf-8").splitlines() if line[:1] == sign for word in line[1:].split()}


def inflections(word: str) -> set[str]:
    stems = {word, word.removesuffix("e"), word + word[-1], re.sub("y$", "i", word)}
    return {word, word + "s"} | {stem + end for stem in stems for end in ("es", "ed", "ing", "ings")}


def english() -> dict[str, int]:
    coarse = set((resources.files("better_profanity") / "profanity_wordlist.txt").read_text("utf-8").split("\n"))
    coarse = (coarse - {""} - listed("+")) | listed("-")
    left_out = ({form for word in coarse for form in inflections(word)} - listed("+")) | listed("=")
    stems = re.compile("|".join(sorted(listed("*"))))
    scores: dict[str, int] = {}
    for size in SCOWL_SIZES:
        lines = "".join((SCOWL / f"{kind}-words.{size}").read_text("utf-8") for kind in ("english", "american"))
        for word in sorted(lines.split()):
            if re.fullmatch("[a-z]{2,}", word) and word not in left_out and not stems.search(word):
                scores.setdefault(word.upper(), 100 - size)
    return scores


def korean() -> dict[str, int]:
    from kiwipiepy import Kiwi
    from mecab import MeCab

    kiwi, mecab = Kiwi(load_default_dict=False, load_multi_dict=False, load_typo_dict=False), MeCab()
    left_out, stems = listed("-"), re.compile("|".join(sorted(listed("*"))))
    scores: dict[str, int] = {}
    for index in range(MORPHEMES):
        morpheme = kiwi.morpheme(index)
        word = morpheme.form
        if morpheme.tag != "NNG" or not re.fullmatch("[가-힣]{2,}", word) or word in left_out or stems.search(word):
            continue
        if is_common_noun(mecab, word):
            scores.setdefault(word, 100 - 100 * index // MORPHEMES)
    return scores


def is_common_noun(mecab: Any, word: str) -> bool:
    """Whether MeCab's dictionary has the whole word as NNG. Its guesses at unknown words have no reading."""
    from mecab.utils import create_lattice

    lattice = create_lattice(word)
    lattice.add_request_type(ALL_MORPHEMES)
    mecab._tagger.parse(lattice)
    return any(re.match(f"NNG,[^,]*,[TF],{word},", node.feature) for _, node in lattice)


def banded(name: str, commonness: dict[str, int]) -> dict[str, int]:
    """Each word's score, best first: its level gives the band, and its commonness out of 100 the place in that."""
    lines = Path(__file__).with_name(f"crossword_family_{name}.txt").read_text("utf-8").splitlines()
    levels = {word.upper(): line[0] for line in lines if line[:2] in ("1 ", "2 ", "3 ") for word in line[2:].split()}
    scores = {}
    for word, common in (dict.fromkeys(levels, ADDED) | commonness).items():
        low, high = BANDS[levels.get(word)]
        scores[word] = low + (high - low) * common // 100
    return dict(sorted(scores.items(), key=lambda item: (-item[1], item[0])))


def package_file(package: str, name: str) -> str:
    return next(file for file in metadata.files(package) or () if file.name == name).read_text("utf-8")


def korean_notice() -> str:
    sources = " and ".join(f"{name} {metadata.version(name)}" for name in ("kiwipiepy_model", "python-mecab-ko-dic"))
    return (
        f"ko.txt is derived from {sources} (a packaging of mecab-ko-dic, by the Eunjeon project).\n"
        "Both are under the Apache License 2.0, which follows. Changes: only common nouns that both list were kept,\n"
        "coarse words were left out, everyday words were added, and each word was given a score from its place in\n"
        "Kiwi's list and from a model-labelled level.\n\n"
        f"{package_file('kiwipiepy_model', 'NOTICE')}\n{package_file('kiwipiepy_model', 'LICENSE.txt')}"
    )


def english_notice() -> str:
    notice = Path("/usr/share/doc/scowl/copyright").read_text("utf-8")
    return (
        "en.txt is a modified selection from SCOWL (Spell Checker Oriented Word Lists), sizes 10 to 50. Changes: only\n"
        "lower-case English and American words were kept, coarse words were left out, everyday words were added, and\n"
        "sizes and model-labelled levels became scores.\n\n"
        + notice[notice.index("The collective work") :]
    )


def main() -> None:
    for name, commonness, notice in (("ko", korean(), korean_notice()), ("en", english(), english_notice())):
        scores = banded(name, commonness)
        (DATA / f"{name}.txt").write_text("".join(f"{word};{score}\n" for word, score in scores.items()), "utf-8")
        (DATA / f"NOTICE-{name}.txt").write_text(notice, "utf-8")
        print(f"{name}: {len(scores):,} words")


if __name__ == "__main__":
    main()
