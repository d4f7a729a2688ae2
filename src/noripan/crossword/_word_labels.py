"""What people call the columns of a word list."""

import re

ROLES = ("word", "clue", "score", "rank")  # a lower rank is commoner
OTHER = "-"  # a column that is not read
UNSAID = "?"  # a column of words or of clues: the name does not say which

# Of two columns with one role, that with the earlier name is read.
_NAMES = {
    "word": "word words answer answers entry entries term terms headword lemma solution vocab vocabulary keyword "
    "단어 낱말 표제어 정답 어휘 답 영단어 용어 mot mots réponse wort wörter begriff antwort lösung palabra palabras "
    "respuesta palavra palavras resposta parola woord słowo слово ответ 単語 单词 词语",
    "clue": "clue clues hint hints definition definitions meaning meanings question questions description desc def "
    "gloss explanation translation prompt 뜻 뜻풀이 힌트 설명 의미 문제 정의 풀이 해석 définition indice hinweis frage "
    "bedeutung erklärung beschreibung übersetzung pista definición descripción significado dica definição descrição "
    "definizione omschrijving определение подсказка вопрос значение 意味 ヒント 释义",
    "score": "score weight frequency freq count points 점수 빈도",
    "rank": "level rank difficulty grade 등급 난이도 순위",
    OTHER: "# № no nr num number id index pos type category topic theme tag tags deck unit lesson chapter length "
    "letters date source author note notes comment comments example examples pronunciation enumeration direction "
    "번호 순번 품사 분류 주제 예문 비고 발음",
    UNSAID: "front back name text item english korean spanish french german japanese chinese 앞면 뒷면 영어 한국어",
}
_ROLE = {name: role for role, names in _NAMES.items() for name in names.split()} | {"part of speech": OTHER}
_ORDER = {name: place for place, name in enumerate(_ROLE)}
_NEVER_A_FIRST_WORD = {"word", "words", "headword", "단어", "낱말", "표제어"}


def plain(label: str) -> str:
    return " ".join(re.sub(r"\(.*\)|[_.:*]", " ", label).lower().split())


def role(label: str) -> str | None:
    """The role that a label names exactly."""
    return _ROLE.get(plain(label))


def likely_role(label: str) -> str | None:
    """Also of a label in two parts, such as "English word" or "clue_text"."""
    parts = plain(label).split()
    roles = [_ROLE.get(part) for part in reversed(parts)] if len(parts) == 2 else []
    return role(label) or next((each for each in roles if each not in (None, UNSAID)), None)


def preference(label: str) -> int:
    return _ORDER.get(plain(label), len(_ORDER))


def heads_words(label: str) -> bool:
    """Whether the label, on a first line, is a header with no further sign of one."""
    return plain(label) in _NEVER_A_FIRST_WORD


def is_header(cells: list[str]) -> bool:
    """Whether the cells name the words and one more thing that is read."""
    roles = set(map(role, cells))
    return "word" in roles and len(roles.intersection(ROLES)) > 1
