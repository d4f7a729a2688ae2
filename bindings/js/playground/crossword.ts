import { type Cell, crossword } from "noripan";
import english from "noripan/words/en.nwl?url";
import korean from "noripan/words/ko.nwl?url";
import cluesAt from "./data/clues.json?url&no-inline";
import { board, button, download, h, type Page, resumed, row, SEED, statusLine } from "./page.js";

interface Clues {
  credit: string;
  clues: Partial<Record<string, string>>;
}

export default {
  title: "Crossword",
  settings: {
    words: { label: "Language", value: "ko", choices: ["ko", "en"] },
    stage: { label: "Stage", value: "30", range: [1, 10_000] },
    seed: SEED,
  },
  async open(visit) {
    const { words: lang, stage, seed } = visit.settings;
    const words = crossword.WordList.fromBytes(await (await download(lang === "ko" ? korean : english)).arrayBuffer());
    const { credit, clues } =
      lang === "en" ? ((await (await download(cluesAt)).json()) as Clues) : { credit: "", clues: {} };
    const puzzle = crossword.generate({ words, stage: +stage, seed: BigInt(seed), clues: (answer) => clues[answer] });
    let game = resumed(visit, (bytes) => crossword.Game.fromBytes(bytes)) ?? new crossword.Game(puzzle);

    const indexOf = ([r, c]: Cell) => r * puzzle.width + c;
    const wordsAt = (cell: Cell) => puzzle.entries.filter(({ cells }) => cells.map(indexOf).includes(indexOf(cell)));
    const isEmpty = (cell: Cell) => game.isMovable(cell) && !game.board.cells[indexOf(cell)];
    const firstEmpty = (...first: Cell[]) => [...first, ...puzzle.entries.flatMap(({ cells }) => cells)].find(isEmpty);
    let chosen = firstEmpty() ?? puzzle.entries[0].cells[0];
    let word = wordsAt(chosen)[0];

    const status = statusLine();
    const grid = board("crossword", puzzle, choose);
    const tray = puzzle.tray.map((letter, tile) => button(letter, () => change(() => place(tile))));
    const hint = button("", () => change(() => game.hint(game.isMovable(chosen) ? chosen : undefined) ?? game.hint()));
    const undo = button("Undo", () => change(() => choose(game.undo())));
    const remove = button("Take back", () => change(() => game.remove(chosen)));
    const typed = h("input", { className: "wide", lang, autocomplete: "off", enterKeyHint: "done" });
    const list = h("ul", { lang });

    function choose(cell: Cell): void {
      const through = wordsAt(cell);
      if (!through.length) return;
      const again = indexOf(cell) === indexOf(chosen);
      word = through.find((each) => (each === word) !== again) ?? through[0];
      chosen = cell;
      draw();
    }

    function place(what: number | string): void {
      game.place(chosen, what);
      chosen = firstEmpty(...word.cells) ?? chosen;
      if (!wordsAt(chosen).includes(word)) word = wordsAt(chosen)[0];
    }

    /** A Korean syllable takes several keys, so a whole word is typed into a field. */
    function placeWord(): void {
      const [letters, tried] = [[...typed.value.normalize().trim().toUpperCase()], game.clone()];
      if (letters.length !== word.cells.length) throw new Error(`This word has ${word.cells.length} letters.`);
      for (const cell of word.cells) if (tried.isMovable(cell)) tried.remove(cell);
      word.cells.forEach((cell, i) => {
        if (tried.board.cells[indexOf(cell)] !== letters[i].codePointAt(0)) tried.place(cell, letters[i]);
      });
      [game, typed.value] = [tried, ""];
      choose(firstEmpty() ?? chosen);
    }

    function change(action: () => unknown): void {
      action();
      visit.save(game.toBytes());
      draw();
    }

    function draw(): void {
      const [shown, complete] = [game.board.cells, puzzle.entries.filter((entry) => game.isComplete(entry))];
      grid.cells.forEach((cell, i) => {
        const [at, number] = [grid.cellAt(i), puzzle.entries.find(({ cells }) => indexOf(cells[0]) === i)?.number];
        const done = wordsAt(at).some((entry) => complete.includes(entry));
        cell.className = !puzzle.grid.cells[i] ? "hole" : `${game.isMovable(at) ? "blank" : ""} ${done ? "done" : ""}`;
        cell.ariaPressed = String(i === indexOf(chosen));
        cell.replaceChildren(h("small", {}, `${number ?? ""}`), shown[i] ? String.fromCodePoint(shown[i]) : "");
        cell.ariaLabel = `${shown[i] ? String.fromCodePoint(shown[i]) : cell.className}, row ${at[0] + 1}, column ${at[1] + 1}`;
      });
      tray.forEach((each, tile) => (each.disabled = game.cellOf(tile) !== null));
      const nameOf = ({ number, across }: crossword.Entry) => `${number} ${across ? "across" : "down"}`;
      const clued = puzzle.entries.filter(({ clue }) => clue);
      list.replaceChildren(
        ...clued.map((each) =>
          h("li", { className: complete.includes(each) ? "done" : "" }, h("b", {}, nameOf(each)), ` ${each.clue}`),
        ),
      );
      typed.placeholder = `${nameOf(word)}, ${word.cells.length} letters`;
      hint.textContent = `Hint (${game.hintsLeft})`;
      [hint.disabled, undo.disabled] = [!game.hintsLeft || game.won, !game.movesUsed];
      remove.disabled = !game.isMovable(chosen) || isEmpty(chosen);
      status.textContent = `${game.won ? "Solved! " : ""}Words: ${complete.length} of ${puzzle.entries.length}.`;
    }

    grid.element.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !/^(\p{L}|Backspace|Delete)$/u.test(event.key)) return;
      chosen = grid.cellAt(grid.indexOf(event.target));
      change(() => (event.key.length > 1 ? game.remove(chosen) : place(event.key.toUpperCase())));
      grid.cells[indexOf(chosen)].focus();
    });
    const onsubmit = (event: Event) => {
      event.preventDefault();
      change(placeWord);
    };
    draw();
    visit.show(
      grid.element,
      status,
      h("div", { className: "row tray", lang }, ...tray),
      h("form", { onsubmit }, h("label", {}, "Or type the word", typed), h("button", {}, "Enter")),
      row(
        hint,
        remove,
        undo,
        button("Start again", () => change(() => (game = new crossword.Game(puzzle)))),
      ),
      list,
      h("small", {}, `Pick a blank, and then a letter. The letters fit in just one way. ${credit}`),
    );
    visit.python(`crossword.generate(words="${lang}", stage=${+stage}, seed=${BigInt(seed)})`);
  },
} satisfies Page;
