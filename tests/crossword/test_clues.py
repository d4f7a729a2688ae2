"""English clues: the rules on a made-up WordNet, and their result on the real one."""

import re
from collections import defaultdict

import pytest

from noripan.crossword import WordList, _wordnet

# A part of speech, the words of a synset, its definition, the first word's tag count, and a pointer to another synset.
SYNSETS = [
    ("noun", "obscenity", "a word that is not said in company", 0, None),
    ("verb", "sit", "be seated upon a chair or a bench", 90, None),
    ("noun", "site", "the piece of land where a thing stands", 2, None),
    ("verb", "hop", "jump lightly upon a single foot", 90, None),
    ("verb", "hope", "wish for a thing and expect it too", 1, None),
    ("verb", "singe", "burn the outside of a thing lightly", 0, None),
    ("verb", "sing", "make music with nothing but the voice", 90, None),
    ("noun", "goose", "a large bird that honks and hisses", 1, None),
    ("adj", "numb", "with no feeling in the hands or feet", 1, None),
    ("adj", "tall", "reaching a long way above the ground", 1, None),
    ("verb", "squash", "turn into a squashy mess with the hands", 3, None),
    ("noun", "squash", "a game for two in a walled court", 1, None),
    ("noun", "pie", "a dish of fruit that is baked in pastry", 1, None),
    ("verb", "pie", "throw custard at a clown in a circus", 0, None),
    ("noun", "hash", "a resin of cannabis that people smoke", 9, None),
    ("noun", "hash", "chopped meat that is fried with potatoes", 0, None),
    ("noun", "tart", "a rude name for a stranger in the street", 9, (";u", 0)),
    ("noun", "tart", "a small open pastry with a sweet filling", 0, None),
    ("noun", "Bath", "a town in the west of England", 9, None),
    ("noun", "SOS", "a call for help from a ship at sea", 9, None),
    ("noun", "teak", "the hard brown timber of the teakwood tree of Asia", 0, None),
    ("noun", "instructor tutor", "one who gives tutorials", 3, None),
    ("adj", "bold", "fearless and ready to take any risk", 1, None),
    ("adv", "boldly", "in a bold manner", 1, ("\\", 22)),
    ("noun", "yak", f'an ox (genus Bos) of the high plains of Asia, especially {"very " * 20}high; "a yak"', 0, None),
]
PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
WIDTH = 400  # of every line, so that an offset is known before its line is written


@pytest.fixture
def clue(tmp_path, monkeypatch):
    places = [sum(other[0] == synset[0] for other in SYNSETS[:at]) * WIDTH for at, synset in enumerate(SYNSETS)]
    counts = []
    for digit, (part, letter) in enumerate(PARTS.items(), 1):
        data, index = "", defaultdict(list)
        for place, (its_part, words, gloss, tags, link) in zip(places, SYNSETS, strict=True):
            if its_part == part:
                words = words.split()
                links = f"001 {link[0]} {places[link[1]]:08} {PARTS[SYNSETS[link[1]][0]]} 0000" if link else "000"
                line = f"{place:08} 03 {letter} {len(words):02x} {' 0 '.join(words)} 0 {links} | {gloss}"
                data += line.ljust(WIDTH - 1) + "\n"
                for word in words:
                    index[word.lower()].append(f"{place:08}")
                if tags:
                    counts.append(f"{words[0].lower()}%{digit}:03:00:: {len(index[words[0].lower()])} {tags}\n")
        lines = (f"{word} {letter} {len(at)} 0 {len(at)} 0 {' '.join(at)}\n" for word, at in sorted(index.items()))
        (tmp_path / f"data.{part}").write_bytes(data.encode())
        (tmp_path / f"index.{part}").write_text("".join(lines))
    (tmp_path / "cntlist.rev").write_text("".join(sorted(counts)))
    (tmp_path / "noun.exc").write_text("geese goose\n")
    (tmp_path / "verb.exc").write_text("hopping hop\nsung sing\n")
    (tmp_path / "adj.exc").write_text("number number\n")
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    monkeypatch.setattr(_wordnet, "_written", dict)
    return WordList.builtin("en").clue


@pytest.fixture
def real():
    if _wordnet.folder() is None:
        pytest.skip("WordNet is not installed")
    return WordList.builtin("en").clue


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("sites", "The piece of land where a thing stands (plural)"),
        ("sits", "Be seated upon a chair or a bench (with -s)"),
        ("hoping", "Wish for a thing and expect it too (with -ing)"),
        ("hopping", "Jump lightly upon a single foot (with -ing)"),
        ("singed", "Burn the outside of a thing lightly (past)"),
        ("sung", "Make music with nothing but the voice (past)"),
        ("geese", "A large bird that honks and hisses (plural)"),
        ("tallest", "Reaching a long way above the ground (superlative)"),
        ("number", ""),
        ("pie", "A dish of fruit that is baked in pastry"),
        ("squash", "A game for two in a walled court"),
        ("hash", "Chopped meat that is fried with potatoes"),
        ("tart", "A small open pastry with a sweet filling"),
        ("bath", ""),
        ("sos", ""),
        ("teak", "The hard brown timber of the ___ tree of Asia"),
        ("tutor", "Instructor"),
        ("boldly", "Fearless and ready to take any risk (adverb)"),
        ("yak", "An ox of the high plains of Asia"),
    ],
)
def test_the_rules(clue, word, expected):
    assert clue(word) == expected


def test_the_counts_and_the_exception_lists_are_optional(clue, tmp_path):
    for name in ("cntlist.rev", "noun.exc", "verb.exc", "adj.exc"):
        (tmp_path / name).unlink()
    assert clue("sites").startswith("The piece of land") and clue("geese") == ""


def test_a_written_clue_serves_its_inflections(clue, monkeypatch):
    monkeypatch.setattr(_wordnet, "_written", lambda: {"yak": ("noun", "A shaggy ox")})
    assert (clue("yak"), clue("yaks")) == ("A shaggy ox", "A shaggy ox (plural)")


def test_no_written_clue_holds_its_answer():
    for word, (part, text) in _wordnet._written().items():
        assert part in PARTS and WordList({word: text}).clue(word) == text


@pytest.mark.parametrize(
    ("answer", "given", "expected"),
    [
        ("press", "Exert pressure; press, or compress", "Exert ___; ○○○○○, or ___"),
        ("cat", "Cats, a cat's toy or a bobcat", "___, a ○○○'s toy or a ___"),
        ("art", "Part of a gallery", "Part of a gallery"),
        ("an", "An article, and no noun", "○○ article, and no noun"),
        ("note", "Not every memo", "Not every memo"),
        ("ice cream", "Ice-cream parlor's ware", "○○○○○○○○ parlor's ware"),
        ("кошка", "Кошками полон дом", "___ полон дом"),
        ("학교", "초등학교에 가는 길", "초등○○에 가는 길"),
        ("cat", "cat은 고양이", "○○○은 고양이"),
        ("PC방", "pc방에 가다", "○○○에 가다"),
    ],
)
def test_masks_in_a_users_clues(answer, given, expected):
    assert WordList({answer: given}).clue(answer) == expected
    assert WordList({answer: expected}).clue(answer) == expected


def test_real_base_forms(real):
    forms = "sites site, wines wine, rated rate, hoping hope, cares care, planes plane, staring stare, geese goose"
    for form, base in map(str.split, forms.split(", ")):
        assert real(form).startswith(real(base) + " (")
    for word in ("news", "bus", "corner", "forest", "seed", "offer", "lens"):
        assert real(word) and not re.search(r"\((plural|past|with -s|\w+ative)\)", real(word))
    assert real("the") == ""


def test_real_clues_are_whole_and_give_nothing_away(real):
    words = list(WordList.builtin("en"))[::20]
    clues = {word: text for word in words if (text := real(word))}
    assert len(clues) > 0.9 * len(words)
    for word, text in clues.items():
        said = re.sub(r" \((plural|past|adverb|present|past participle|with -\w+|\w+ative)\)$", "", text)
        assert len(word) < 4 or word not in said.upper(), text
        assert len(said) <= 140 and said.count("(") == said.count(")"), text
        assert not re.search(r"\b(sexual|murder|narcotic|obscen)", text), text
