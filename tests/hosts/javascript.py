"""The npm package, installed in a new project."""

import json
import re
import subprocess

import conformance
from support import ROOT

from noripan import crossword, match3

TOOLS = ROOT / "bindings/js/node_modules"
START = 'import * as fs from "node:fs"; import { crossword, init, match3 } from "noripan"; await init();'


def node(project, script, *arguments):
    (project / "script.mjs").write_text(script, encoding="utf-8")
    return subprocess.check_output(["node", "script.mjs", *arguments], cwd=project, text=True)


def test_conformance(npm_project, tmp_path):
    assert conformance.program_hashes(["node", npm_project / "vectors.mjs"], tmp_path)[1] == conformance.expected()


def test_types_errors_memory_and_workers(npm_project):
    subprocess.run(["node", "--expose-gc", "package.test.mjs"], cwd=npm_project, check=True)


def test_the_options_of_each_level_make_the_same_level(npm_project, tmp_path):
    levels = {**match3.Level.examples(), "all": conformance.level_with_pieces()}
    for name, level in levels.items():
        (tmp_path / name).write_bytes(level.to_bytes())
    again = "new match3.Level(structuredClone(match3.Level.fromBytes(fs.readFileSync(path)).options())).toBytes()"
    node(
        npm_project,
        f"{START} for (const path of process.argv.slice(2)) fs.writeFileSync(path, {again});",
        *tmp_path.iterdir(),
    )
    assert {name: match3.Level.load(tmp_path / name) for name in levels} == levels


def test_the_word_lists_give_the_stages_of_python(npm_project):
    words = "crossword.WordList.fromBytes(fs.readFileSync(new URL(import.meta.resolve(`noripan/words/${name}.nwl`))))"
    answers = f"crossword.generate({{ words: {words}, stage: 40, seed: 9 }}).entries.map((each) => each.answer)"
    found = node(npm_project, f'{START} console.log(JSON.stringify(["ko", "en"].map((name) => {answers})));')
    stages = [crossword.generate(words=name, stage=40, seed=9) for name in ("ko", "en")]
    assert json.loads(found) == [[entry.answer for entry in stage.entries] for stage in stages]


def test_the_examples_in_the_docs_have_the_right_types_and_run(npm_project):
    guide = (ROOT / "docs/javascript.md").read_text("utf-8")
    opening, *examples = re.findall(r"```ts\n(.*?)```", guide, re.DOTALL)
    (npm_project / "pack.bin").write_bytes(match3.Pack([match3.Level.examples()["jelly"]], [0.5]).to_bytes())
    (npm_project / "docs.ts").write_text(opening + "".join(f"{{\n{each}}}\n" for each in examples), encoding="utf-8")
    flags = "--strict", "--target", "es2022", "--module", "nodenext", "--types", "node", "--typeRoots", TOOLS / "@types"
    subprocess.run([TOOLS / ".bin/tsc", *flags, "docs.ts"], cwd=npm_project, check=True)
    assert "spawn" in subprocess.check_output(["node", "docs.js"], cwd=npm_project, text=True)
    [readme] = re.findall(r"```js\n(.*?)```", (ROOT / "bindings/js/README.md").read_text("utf-8"), re.DOTALL)
    assert "spawn" in node(npm_project, readme)
