import { yut } from "noripan";
import { button, h, type Page, resumed, row, SEED, statusLine } from "./page.js";

const THROWS = ["뒷도 back-do", "낙 nak", "도 do", "개 gae", "걸 geol", "윷 yut", "모 mo"];
const SIDES = [
  { name: "You", color: 3 },
  { name: "The bot", color: 1 },
];
const BOT_PAUSE = 600;

// Where each station is drawn, from 1 on: around the ring, and then along the diagonals in sixths.
const FIFTHS = [1, 2, 3, 4, 5].map((step) => step / 5);
const SIXTHS = [
  [5, 1],
  [4, 2],
  [3, 3],
  [2, 4],
  [1, 5],
  [1, 1],
  [2, 2],
  [4, 4],
  [5, 5],
];
const PLACES = [
  ...[
    FIFTHS.map((t) => [1, 1 - t]),
    FIFTHS.map((t) => [1 - t, 0]),
    FIFTHS.map((t) => [0, t]),
    FIFTHS.map((t) => [t, 1]),
  ].flat(),
  ...SIXTHS.map(([x, y]) => [x / 6, y / 6]),
].map(([x, y]) => [7 + 86 * x, 7 + 86 * y]);

function svg(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

function moveText({ steps, source, target }: yut.Move): string {
  return `${THROWS[steps + 1]}: ${source === yut.WAITING ? "enter" : source} → ${target === yut.FINISHED ? "finish" : target}`;
}

function told(event: yut.Event): string[] {
  const [who, thrown] = [SIDES[event.player].name, THROWS[event.steps + 1]];
  const words = {
    throw: `threw ${thrown}`,
    move: `played ${moveText(event)}`,
    lapse: `could not play ${thrown}`,
    capture: `captured on ${event.target}`,
  };
  return event.kind in words ? [`${who} ${words[event.kind as "move"]}`] : [];
}

export default {
  title: "Yut Nori",
  settings: {
    pieces: { label: "Pieces", value: "4", range: [1, 4] },
    skill: { label: "Bot's skill", value: "0.8", range: [0, 1], step: 0.1 },
    seed: SEED,
  },
  open(visit) {
    const { pieces, skill, seed } = visit.settings;
    const newGame = () => new yut.Game({ pieces: +pieces }, { seed: BigInt(seed) });
    let game = resumed(visit, (bytes) => yut.Game.fromBytes(bytes)) ?? newGame();
    let [log, earlier, timer] = [[] as string[], [] as yut.Game[], 0];

    const lines = PLACES.flatMap(([x1, y1], i) =>
      [...yut.destinations({ optionalShortcuts: true }, i + 1, 1), ...(i + 1 === 20 ? [1] : [])]
        .filter((next) => next !== yut.FINISHED)
        .map((next) => svg("line", { x1, y1, x2: PLACES[next - 1][0], y2: PLACES[next - 1][1] })),
    );
    const stations = PLACES.map(([cx, cy]) => svg("circle", { class: "station", cx, cy, r: 5 }));
    const numbers = PLACES.map(([x, y], i) => svg("text", { x, y }, `${i + 1}`));
    const [stacks, status, counts] = [svg("g", {}), statusLine(), h("ul")];
    const [moves, history] = [h("div", { className: "moves" }), h("ul", { ariaLive: "polite" })];
    const undo = button("Undo", () => change(() => ((game = earlier.pop()!), (log = []))));

    function change(action: () => unknown): void {
      action();
      visit.save(game.toBytes());
      draw();
    }

    function act(move?: yut.Move): void {
      if (move && game.player === 0) earlier.push(game.clone());
      change(() => log.unshift(...(move ? game.play(move) : game.throw()).flatMap(told).reverse()));
    }

    function choice(move: yut.Move & { chance: number }): HTMLElement {
      const each = button(`${moveText(move)} · ${(100 * move.chance).toFixed(1)}% to win`, () => act(move));
      each.style.setProperty("--chance", `${100 * move.chance}%`);
      each.onfocus = each.onpointerenter = () => aim(move.source, move.target);
      return each;
    }

    function aim(...aimed: number[]): void {
      stations.forEach((station, i) => station.classList.toggle("aimed", aimed.includes(i + 1)));
    }

    function draw(): void {
      const [all, mine] = [game.pieces, game.player === 0 && !game.over];
      stacks.replaceChildren(
        ...PLACES.flatMap(([x, y], i) =>
          all.flatMap((at, side) =>
            !at[i + 1]
              ? []
              : [
                  svg("circle", { cx: x, cy: y, r: 4.2, "data-color": SIDES[side].color }),
                  svg("text", { x, y, fill: "white" }, "●".repeat(at[i + 1]).replace(/^●{3,}/, `×${at[i + 1]}`)),
                ],
          ),
        ),
      );
      counts.replaceChildren(
        ...all.map((at, side) =>
          h(
            "li",
            {},
            `${SIDES[side].name} (${side ? "red" : "blue"}): ${at[yut.WAITING]} waiting, ${at[yut.FINISHED]} finished`,
          ),
        ),
      );
      aim();
      const hadFocus = document.activeElement === document.body || moves.contains(document.activeElement);
      moves.replaceChildren(
        ...(!mine ? [] : game.mustThrow ? [button("Throw the sticks", () => act())] : game.rankMoves().map(choice)),
      );
      if (hadFocus) moves.querySelector("button")?.focus({ preventScroll: true });
      history.replaceChildren(...log.slice(0, 6).map((line) => h("li", {}, h("small", {}, line))));
      const bank = game.bank.map((steps) => THROWS[steps + 1]).join(", ");
      status.textContent = game.over
        ? `${SIDES[game.winner!].name} won!`
        : `${mine ? "Your" : "The bot's"} turn${bank && `: ${bank}`}.`;
      undo.disabled = !earlier.length;
      clearTimeout(timer);
      if (!mine && !game.over)
        timer = setTimeout(
          () => act(game.mustThrow ? undefined : game.hint({ bot: "expert", skill: +skill })),
          BOT_PAUSE,
        );
    }

    visit.signal.onabort = () => clearTimeout(timer);
    visit.show(
      svg(
        "svg",
        { viewBox: "0 0 100 100", role: "img", "aria-label": "The board" },
        ...lines,
        ...stations,
        ...numbers,
        stacks,
      ),
      status,
      moves,
      counts,
      row(
        undo,
        button("Start again", () => change(() => ([game, log, earlier] = [newGame(), [], []]))),
      ),
      history,
      h(
        "small",
        {},
        "Bring all your pieces round and past station 20. Stop on a corner to take its shortcut, and on the bot to send it back. The chances are the expert bot's estimates.",
      ),
    );
    draw();
    visit.python(`yut.Game(yut.Rules(pieces=${+pieces}), seed=${BigInt(seed)})`);
  },
} satisfies Page;
