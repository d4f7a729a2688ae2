"""Word lists in the forms that people have them."""

import csv
import io
import json
import pickle
import sys
import unicodedata
from collections import namedtuple
from dataclasses import make_dataclass
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from typer.testing import CliRunner

from noripan import InputError, crossword, runs
from noripan.cli._crossword import app
from noripan.crossword import WordList

CASES = Path(__file__).with_name("cases")
FRUIT = {"APPLE": "a fruit", "LEMON": "sour", "MELON": "big"}
ROWS = "apple,a fruit\nlemon,sour\nmelon,big\n"
PAIRS = [("apple", "a fruit"), ("lemon", "sour"), ("melon", "big")]
RECORDS = [{"id": place, "clue": clue, "word": word} for place, (word, clue) in enumerate(PAIRS)]


def clues(words):
    return {word: words.clue(word) for word in words}


def bare(words):
    return dict.fromkeys(words.split(), "")


@pytest.fixture
def load(tmp_path):
    def load(content, name="words.txt", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return WordList.load(tmp_path / name, **options)

    return load


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("windows-1252.txt", {}, bare("AÇÃO CORAÇÃO NAÇÃO GATO")),
        ("windows-1251.txt", {"encoding": "cp1251"}, bare("КОШКА СОБАКА МОЛОКО")),
        ("header-description.csv", {}, FRUIT),
        ("header-unknown.csv", {}, FRUIT),
        ("header-numbered.csv", {}, FRUIT),
        ("mixed-separators.txt", {}, FRUIT),
        ("several-a-line.txt", {"columns": "words"}, bare("사과 바나나 포도 수박 딸기 참외 자두 복숭아 살구")),
        ("score-and-comment.dict", {}, bare("APPLE PEAR PLUM LEMON")),
        ("hunspell.dic", {}, bare("APPLE PEAR WENT PLUM")),
        ("anki.txt", {}, {"APPLE": "Red fruit", "PEAR": "Green fruit", "PLUM": "Purple fruit"}),
    ],
)
def test_cases(name, options, expected):
    assert clues(WordList.load(CASES / f"words-{name}", **options)) == expected


@pytest.mark.parametrize(
    "content",
    [
        *(
            f"{header}\n{ROWS}"
            for header in ("Mot,Définition", "Fruit,Clue", "English word,clue_text", "# word,clue", "sep=,\nterm,gloss")
        ),
        f"Week 3\nFor the class\nFront,Back\n{ROWS}",
        "#,Fruit,Taste\n1,apple,a fruit\n2,lemon,sour\n3,melon,big",
        "word,pos,meaning\napple,n,a fruit\nlemon,n,sour\nmelon,n,big",
        f"#,a comment here\n{ROWS}",
        f"Week 3: fruit\n{ROWS}",
        "apple - a fruit\nlemon: sour\nmelon: big",
        "apple\ta fruit\nlemon = sour\nmelon\tbig",
        '#separator:Semicolon\n#html:true\n#guid column:1\n#tags column:4\n"#a";<b>apple</b>[sound:a.mp3];'
        '"a&nbsp;<i>fruit</i>";food\nb;lemon;"<div>sour</div>\n<img src=""x.png"">";\nc;melon;big<br>;',
        "#separator:tab\n#columns:Meaning\tWord\na fruit\tapple\nsour\tlemon\nbig\tmelon",
        "apple\ta<br>fruit\nlemon\tsour\nmelon\t<b>big</b>",
        *map(json.dumps, (dict(PAIRS), PAIRS, RECORDS, {"title": "Fruit", "words": RECORDS}, {"words": dict(PAIRS)})),
        json.dumps({word: {"clue": clue} for word, clue in PAIRS}),
        "\n".join(map(json.dumps, RECORDS)),
        pd.DataFrame(RECORDS).to_json(),
        pd.DataFrame(RECORDS).to_csv(),
    ],
)
def test_clear_files(load, content):
    assert clues(load(content)) == FRUIT


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("word,a unit of language\ncat,a pet", {"WORD": "a unit of language", "CAT": "a pet"}),
        ("cat,pet\nterm,level\ndog,pet", {"CAT": "pet", "TERM": "level", "DOG": "pet"}),
        ("Fruit;Frequency\napple;5\npear;3", bare("APPLE PEAR")),
        (
            "cat,A pet, soft\ndog,A pet, loud\nemu,Big, fast",
            {"CAT": "A pet, soft", "DOG": "A pet, loud", "EMU": "Big, fast"},
        ),
        ("CAT;50\nDOG;40;too common\nEMU;3", bare("CAT DOG EMU")),
        ("#html:false\ncat\ta <b> c\ndog\td", {"CAT": "a <b> c", "DOG": "d"}),
        ("ice cream\nnew york\ncat", bare("ICECREAM NEWYORK CAT")),
    ],
)
def test_rows_that_only_look_special(load, content, expected):
    assert clues(load(content)) == expected


@pytest.mark.parametrize(
    ("content", "option", "settled", "expected"),
    [
        (f"Fruit,Taste\n{ROWS}", "header=", {"header": True}, FRUIT),
        (f"Lime,Green\n{ROWS}", "--no-header", {"header": False}, FRUIT | {"LIME": "Green"}),
        ("Fruit\napple\npear", "header=", {"header": True}, bare("APPLE PEAR")),
        (f"word,taste\n{ROWS}", "'word,clue'", {"columns": ["word", "clue"]}, FRUIT),
        ("cat, dog, emu\nant, bee", "'words'", {"columns": "words"}, bare("CAT DOG EMU ANT BEE")),
        ("cat, dog\nant, bee", "'words'", {"columns": "words"}, bare("CAT DOG ANT BEE")),
        ("name\ncat\ndog", "header=", {"header": True}, bare("CAT DOG")),
        (f"ice cream\n{ROWS}", "header=False", {"header": False}, FRUIT | bare("ICECREAM")),
        pytest.param(
            "cat\n" * 300 + "dog,pet", "line 301", {"columns": "word,clue"}, {"CAT": "", "DOG": "pet"}, id="late"
        ),
        ("cat dog emu\nant bee cow", "'words'", {"columns": "words"}, bare("CAT DOG EMU ANT BEE COW")),
        ("cat 고양이\ndog 개", "'word,clue'", {"columns": "word,clue"}, {"CAT": "고양이", "DOG": "개"}),
        ("A pet,cat\nA bird,emu", "'clue,word'", {"columns": "clue,word"}, {"CAT": "A pet", "EMU": "A bird"}),
        ("CAT;5;old\nDOG;4;new\nEMU;3", "'word,score,-'", {"columns": "word,score,-"}, bare("CAT DOG EMU")),
        (
            "cat\tnoun\tA pet\nrun\tverb\tGo fast\nbig\tadj\tNot small",
            "'word,-,clue'",
            {"columns": {"word": 0, "clue": 2}},
            {"CAT": "A pet", "RUN": "Go fast", "BIG": "Not small"},
        ),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(load, content, option, settled, expected):
    with pytest.warns(UserWarning, match=option) as caught:
        load(content)
    assert caught[0].filename == __file__
    assert clues(load(content, **settled)) == expected


def test_columns_by_name(load):
    content = "Taste,Shop,Fruit\na fruit,one,apple\nsour,two,lemon\nbig,six,melon"
    with pytest.raises(InputError, match="columns="):
        load(content, header=True)
    for columns in ("word=Fruit, clue=taste", {"word": "Fruit", "clue": 0}):
        assert clues(load(content, columns=columns)) == FRUIT


@pytest.mark.parametrize(
    "options",
    [{"columns": each} for each in ("", "clue", "word,word", 3, [[]], "word=Nope", {"word": 9}, "-,-,word")]
    + [{"header": "yes"}, {"encoding": "nope"}],
)
def test_bad_options(load, options):
    with pytest.raises(InputError):
        load(ROWS, **options)


@pytest.mark.parametrize("content", ['["cat", ', "3", '{"pets": ["cat"]}', '[{"word": "cat"}, 3]', "[" * 10**5, "{}"])
def test_bad_json(load, content):
    with pytest.raises(InputError, match=r"words\.json"):
        load(content, "words.json")


def test_hunspell(load, tmp_path):
    korean = unicodedata.normalize("NFD", "3\n\tA notice\n학교/25\n사과/10 po:noun\n가다\tst:가")
    assert list(load(korean, "ko.dic")) == ["학교", "사과", "가다"]
    (tmp_path / "pl.aff").write_text("SET ISO8859-2\n")
    assert list(load("1\nżółw/A".encode("iso8859-2"), "pl.dic")) == ["ŻÓŁW"]


def test_workbooks(load, monkeypatch):
    def saved():
        book.save(file := io.BytesIO())
        return file.getvalue()

    book = openpyxl.Workbook()
    for row in [("Week 3",), (), ("No", "Word", "Clue"), *((1, *pair) for pair in PAIRS)]:
        book.active.append(row)
    other = book.create_sheet("Pets")
    assert clues(load(saved(), "words.xlsx")) == FRUIT
    other.append(["cat"])
    with pytest.raises(InputError, match=r"'Pets'.*sheet="):
        load(saved())
    assert list(load(saved(), sheet="Pets")) == ["CAT"]
    with pytest.raises(InputError, match="damaged"):
        load(saved()[:500])
    content = saved()
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(InputError, match="pip install"):
        load(content)


@pytest.mark.parametrize(
    "make",
    [
        lambda: pd.DataFrame(RECORDS),
        lambda: pd.DataFrame(PAIRS),
        lambda: pd.DataFrame([*RECORDS, {"id": 9}]).convert_dtypes(),
        lambda: pd.DataFrame(RECORDS).set_index("word"),
        lambda: pd.DataFrame(RECORDS).set_index("word")["clue"],
        lambda: pd.DataFrame(RECORDS).set_index("clue")[["word"]],
        lambda: pd.DataFrame(RECORDS).itertuples(),
        lambda: pd.DataFrame(RECORDS).to_records(),
        lambda: pd.DataFrame(RECORDS).to_dict("list"),
        lambda: pa.Table.from_pylist(RECORDS),
        lambda: np.array(PAIRS),
        lambda: RECORDS,
        lambda: [namedtuple("Card", "id clue word")(**each) for each in RECORDS],
        lambda: [make_dataclass("Card", ["id", "clue", "word"])(**each) for each in RECORDS],
        lambda: csv.reader(io.StringIO(f"word,clue\n{ROWS}")),
        lambda: csv.DictReader(io.StringIO(f"word,clue\n{ROWS}")),
        lambda: io.StringIO(f"\ufeffword,clue\r\n{ROWS}"),
        lambda: io.BytesIO(ROWS.encode("utf-16")),
    ],
)
def test_python_objects(make):
    assert clues(WordList(make())) == FRUIT
    assert crossword.arrange(make(), seed=1) == crossword.arrange(PAIRS, seed=1)


def test_series():
    assert list(WordList(pd.Series(["cat", None, "dog"]))) == list(WordList(pd.Index(["cat", "dog"]))) == ["CAT", "DOG"]
    assert list(WordList(pd.Series(["cat", "dog", "dog"]).value_counts())) == ["DOG", "CAT"]
    assert clues(WordList(pd.Series({"cat": "It purrs"}))) == {"CAT": "It purrs"}
    with pytest.warns(UserWarning, match="columns="):
        assert list(WordList(pd.Series({"cat": "pet"}))) == ["PET"]
    assert clues(WordList(pd.Series({"cat": "pet"}), columns="word,clue")) == {"CAT": "pet"}


def test_words_that_are_also_names_of_columns():
    assert list(WordList(["word", "clue"])) == list(WordList({"word": "clue", "clue": "hint"})) == ["WORD", "CLUE"]
    assert clues(WordList({"word": {"clue": "A unit"}, "hint": {"clue": "A tip"}})) == {
        "WORD": "A unit",
        "HINT": "A tip",
    }


@pytest.mark.parametrize("offset", [0, 1])
def test_pickles_with_unaligned_and_read_only_buffers(offset):
    def copied(value):
        buffers = []
        data = pickle.dumps(value, 5, buffer_callback=buffers.append)
        return pickle.loads(data, buffers=[memoryview(bytes(offset) + each.raw())[offset:] for each in buffers])

    words, stages = copied(WordList.builtin("ko")), crossword.generate(seed=1, count=2)
    assert "학교" in words and crossword.generate(words=words, seed=1) == stages[0]
    assert list(copied(stages)) == list(stages)


def test_flags(tmp_path):
    path = tmp_path / "words.csv"
    path.write_bytes("Вкус,Фрукт\nкислый,лимон\nсладкий,банан".encode("cp1251"))  # noqa: RUF001
    flags = ["--encoding", "cp1251", "--header", "--columns", "clue,word", "--json"]
    assert json.loads(CliRunner().invoke(app, ["words", str(path), *flags]).stdout)["lengths"] == {"5": 2}
    made = json.loads(CliRunner().invoke(app, ["arrange", str(path), "--seed", "1", *flags]).stdout)
    assert {entry["clue"] for entry in made["entries"]} == {"кислый", "сладкий"}


def test_a_run_records_how_to_read_its_list(tmp_path):
    path = tmp_path / "words.csv"
    path.write_text("".join(f"x,{word}\n" for word in WordList.builtin("ko")), "utf-16")
    for count in (1, 2):
        options = {"words": path, "columns": ("clue", "word"), "header": False}
        runs.write("crossword.generate", tmp_path / "run", count=count, seed=1, **options)
    assert {entry.clue for entry in runs.Run(tmp_path / "run").item(1).entries} == {"x"}
