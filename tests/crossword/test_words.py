import random
import unicodedata

import numpy as np
import pytest
from support import ROOT, public_data

from noripan import InputError, NoSolutionError, crossword
from noripan.crossword import WordList

from .checker import assert_valid, builtin_scores, family_words

SAMPLE = ROOT / "tests/samples/crossword/words-v1.nwl"
SAMPLE_WORDS = {"cat": 1, "toe": 3, "ace": 2, "학교": 2, "tact": 1}
CLUES = {"CAT": "It purrs, softly", "DOG": "It barks", "NEWYORK": "A city"}


def load(tmp_path, content, encoding="utf-8"):
    (tmp_path / "words.txt").write_bytes(content.encode(encoding))
    return WordList.load(tmp_path / "words.txt")


@pytest.mark.parametrize(
    "content",
    [
        "cat\tIt purrs, softly\ndog\tIt barks\nNew York\tA city\n",
        'word,clue\r\ncat,"It purrs, softly"\r\ndog,It barks\r\n\r\nNew York,A city',
        "cat,It purrs, softly\ndog,It barks\nnew-york,A city",
        'Week 3;;\n;;\nNo;Clue;Answer\n1;"It purrs,\nsoftly";cat\n2;It barks;dog\n3;A city;New York\n',
        "# pets\n1. cat - It purrs, softly\n2. dog - It barks\n3. New York - A city",
        "My words\ncat: It purrs, softly\ndog: It barks\nNew York: A city",
        "CAT;50;It purrs, softly\nDOG;50;It barks\nNEWYORK;50;A city\n",
        ' cat | It purrs, softly \n"dog"|"It barks"\nNew\xa0York|A city',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lists_with_clues(tmp_path, content, encoding):
    words = load(tmp_path, content, encoding)
    assert {word: words.clue(word) for word in words} == CLUES


@pytest.mark.parametrize(
    "content",
    ["ant;5\nbee;50\ncow;7.5", "ant 5\nbee  50\ncow 7", "word,level\nant,3\nbee,1\ncow,2", "bee, cow, ant",
     "Animals:\nbee\ncow\nant", "word\nbee\ncow\nant", 'freq,word\n5,ant\n"1,200",bee\n7,cow',
     "ant;0,5\nbee;2\ncow;1,5"],
)  # fmt: skip
def test_the_commonest_come_first(tmp_path, content):
    assert list(load(tmp_path, content)) == ["BEE", "COW", "ANT"]


def test_a_stray_quote_is_text(tmp_path):
    words = load(tmp_path, 'cat\t"Meow," it says\ndog\t"Woof\nemu\tA bird')
    assert [words.clue(word) for word in words] == ['"Meow," it says', '"Woof', "A bird"]


def test_any_script(tmp_path):
    assert list(load(tmp_path, unicodedata.normalize("NFD", "학교\nniño\nщи\n日本\nकिताब"))) == [
        "학교",
        "ЩИ",
        "日本",
        "NIÑO",
        "किताब",
    ]
    assert load(tmp_path, "단어,뜻\n학교,학교는 배우는 곳\n똠방각하,드라마", "cp949").clue("학교") == "○○는 배우는 곳"


def test_skipped_lines_are_told(tmp_path):
    words = load(tmp_path, f"cat;1\nx;1\nCAT;2\n???;1\ndog;high\n{'a' * 65};1\n1984;1\nemu;2\n")
    assert list(words) == ["EMU", "CAT"]
    assert words.skipped == {
        "under 2 letters": (2,),
        "repeated": (3,),
        "not a word": (4, 7),
        "a score that is not a number": (5,),
        "over 64 letters": (6,),
    }
    assert "skipped 6 lines" in repr(words)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no word"),
        ("word,clue,score", "no word"),
        ("a\nb\n", "2 under 2 letters"),
        ("cat a pet that purrs\ndog a pet that barks", "cannot tell"),
    ],
)
def test_refusals(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, content)


@pytest.mark.parametrize("name", ["ko", "en"])
def test_builtin_lists(name):
    words, scores = WordList.builtin(name), builtin_scores(name)
    assert set(words) == scores.keys() and len(words) == len(scores) and not words.skipped
    for word in random.Random(1).sample(sorted(scores), 500):
        assert word.lower() in words and (word[::-1] in words) == (word[::-1] in scores)
    assert not any(word in words for word in ("", "x" * 99, 3, "\ud800", "shit", "bitches", "병신"))


@pytest.mark.parametrize(
    ("name", "fit", "unfit"),
    [
        ("ko", "선생님 부모님 윷놀이 강아지", "위안부 메세지 살인자 마약"),
        ("en", "CAT APPLE GARDEN", "LYNCHED MURDER HEROIN THE ITS"),
    ],
)
def test_the_family_words(name, fit, unfit):
    words, family = WordList.builtin(name), family_words(name)
    assert len(family) >= 8000 and family == {word for word, score in builtin_scores(name).items() if score >= 50}
    assert set(fit.split()) <= family and not set(unfit.split()) & family and unfit.split()[0] in words


def test_scores_are_kept_on_their_own_scale(tmp_path):
    words = WordList([("horse", -2.5), ("cat", 7), "dog", ("emu", 1e9)])
    assert [words.score(word) for word in ("Horse", "cat", "dog", "emu", "cow", "")] == [-2.5, 7, None, 1e9, None, None]
    words.save(tmp_path / "words.nwl")
    places = [WordList.load(tmp_path / "words.nwl").score(word) for word in ("horse", "cat", "emu")]
    assert 0 <= places[0] < places[1] < places[2] <= 255


def test_builtin_data_is_small_and_has_its_notices():
    files = {path.name: path.stat().st_size for path in (ROOT / "src/noripan/crossword/data").iterdir()}
    assert files.keys() == {"ko.txt", "en.txt", "en_clues.txt", "NOTICE-ko.txt", "NOTICE-en.txt"}
    assert sum(files.values()) < 2_000_000


def test_a_real_dictionary_loads_as_it_is():
    words = WordList.load(public_data("crossword/ko_krdict_nouns.tsv"))
    assert len(words) == 26_623 and words.clue("가감") == "더하거나 뺌."


def test_no_wordnet(monkeypatch, tmp_path):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    assert {entry.clue for entry in crossword.generate(words="en", seed=1).entries} == {""}


def test_the_exported_buffer(tmp_path):
    assert WordList(SAMPLE_WORDS).to_bytes() == SAMPLE.read_bytes()
    assert list(WordList.load(SAMPLE)) == ["학교", "TOE", "ACE", "CAT", "TACT"]
    WordList.builtin("ko").save(tmp_path / "ko.nwl")
    assert crossword.generate(words=tmp_path / "ko.nwl", seed=1) == crossword.generate(seed=1)
    (tmp_path / "new.nwl").write_bytes(b"\0NWL\3\0\0\0")
    with pytest.raises(InputError, match="upgrade"):
        WordList.load(tmp_path / "new.nwl")


def with_checksum(data):
    state = 1
    for value in np.frombuffer(data, "<u4")[3:].tolist():
        state = (state ^ value) * 0x9E3779B97F4A7C15 % 2**64
        state ^= state >> 32
    return data[:8] + (state % 2**32).to_bytes(4, "little") + data[12:]


def test_a_damaged_buffer_is_refused_or_is_still_a_sound_list(tmp_path):
    sound, path, accepted = SAMPLE.read_bytes(), tmp_path / "words.nwl", 0
    assert with_checksum(sound) == sound
    for damaged in (sound[:-4], sound[:20], sound + bytes(4), sound[:-40] + b"\7" + sound[-39:]):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match="damaged"):
            WordList.load(path)
    for at in range(12, len(sound)):
        for flip in (1, 128):
            path.write_bytes(with_checksum(sound[:at] + bytes([sound[at] ^ flip]) + sound[at + 1 :]))
            try:
                words = WordList.load(path)
                assert_valid(crossword.generate(size=4, words=words, seed=1), set(words))
                accepted += 1
            except (InputError, NoSolutionError):
                continue
    assert 0 < accepted < 100  # a changed score or spare byte
