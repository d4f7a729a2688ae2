"""The language of a printed page, the way that it runs, and its headings."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from noripan.crossword._contents import Contents


class Headings(NamedTuple):
    title: str
    across: str
    down: str
    solution: str
    bridge: str
    see: str

    def way(self, across: bool) -> str:
        return self.across if across else self.down


HEADINGS = {
    "en": Headings("Crossword", "Across", "Down", "Solution", "extra word", "See"),
    "ko": Headings("낱말 퍼즐", "가로", "세로", "정답", "연결 낱말", "참조:"),
    "he": Headings("תשבץ", "מאוזן", "מאונך", "פתרון", "מילה נוספת", "ראו"),
    "ar": Headings("كلمات متقاطعة", "أفقي", "عمودي", "الحل", "كلمة إضافية", "انظر"),
    "fa": Headings("جدول کلمات", "افقی", "عمودی", "پاسخ", "واژه اضافی", "نک."),
    "ja": Headings("クロスワード", "ヨコ", "タテ", "解答", "追加の語", "参照:"),
    "ru": Headings("Кроссворд", "По горизонтали", "По вертикали", "Ответы", "дополнительное слово", "См."),
}
# Letters that tell a language. The first pattern that the grid has wins.
LETTERS = {
    "ko": "[\uac00-\ud7a3]",
    "ja": "[\u3041-\u30ff]",
    "zh": "[\u4e00-\u9fff]",
    "he": "[\u05d0-\u05ea]",
    "ur": "[\u0679\u0688\u0691\u06ba\u06d2]",
    "fa": "[\u067e\u0686\u0698\u06a9\u06af\u06cc]",
    "ar": "[\u0621-\u064a]",
    "uk": "[\u0404\u0407\u0490]",
    "ru": "[\u0410-\u042f]",
    "el": "[\u0391-\u03a9]",
    "hi": "[\u0904-\u0939]",
    "th": "[\u0e01-\u0e2e]",
}
UNDETERMINED = "und"


def of(puzzle: Contents) -> str:
    """The language that the puzzle's metadata names, or else the commonest one that has the grid's letters."""
    for name in ("language", "org.libipuz:locale"):
        if tag := re.fullmatch(r"([a-zA-Z]{2,3}(?:[-_][a-zA-Z0-9]{2,8})*)(?:\..*)?", puzzle.metadata.get(name, "")):
            return tag[1].replace("_", "-")
    letters = "".join(puzzle.grid)
    found = (language for language, pattern in LETTERS.items() if re.search(pattern, letters))
    return next(found, "en" if letters.isascii() else UNDETERMINED)


def headings(language: str) -> Headings:
    return HEADINGS.get(language.split("-")[0].lower(), HEADINGS["en"])


def direction(text: str, default: str) -> str:
    """The way that most of a text's letters run."""
    kinds = Counter(map(unicodedata.bidirectional, text))
    balance = kinds["R"] + kinds["AL"] - kinds["L"]
    return "rtl" if balance > 0 else "ltr" if balance < 0 else default
