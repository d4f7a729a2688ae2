"""Write the data of the JavaScript package and of its playground: word lists, clues and the example levels."""

import json
import shutil
from pathlib import Path

from noripan import crossword, match3
from noripan.crossword.tooling import wordnet_advice

ROOT = Path(__file__).resolve().parents[1]
WORDS, PLAYGROUND = ROOT / "bindings/js/dist/words", ROOT / "bindings/js/playground/data"
FAMILY_SCORE = 50


def write_words() -> None:
    WORDS.mkdir(parents=True, exist_ok=True)
    for name in ("ko", "en"):
        crossword.WordList.builtin(name).save(WORDS / f"{name}.nwl")
        shutil.copy(ROOT / f"src/noripan/crossword/data/NOTICE-{name}.txt", WORDS)


def write_clues() -> None:
    """Most come from WordNet, if it is installed."""
    words = crossword.WordList.builtin("en")
    clues = {word: words.clue(word) for word in words if (words.score(word) or 0) >= FAMILY_SCORE}
    credit = "Most clues are from WordNet, © Princeton University."
    if advice := wordnet_advice():
        credit = "Few words have a clue, because this page was built without WordNet."
        print(f"{credit} {advice}")
    content = {"credit": credit, "clues": {word: clue for word, clue in clues.items() if clue}}
    (PLAYGROUND / "clues.json").write_text(json.dumps(content), encoding="utf-8")


def write_levels() -> None:
    levels = match3.Level.examples()
    lost = [1 - match3.simulate(level, games=100, seed=0, bot="greedy").won.mean() for level in levels.values()]
    (PLAYGROUND / "levels.bin").write_bytes(match3.Pack(levels.values(), lost).to_bytes())
    (PLAYGROUND / "levels.json").write_text(json.dumps([*levels]), encoding="utf-8")


if __name__ == "__main__":
    PLAYGROUND.mkdir(parents=True, exist_ok=True)
    write_words()
    write_clues()
    write_levels()
