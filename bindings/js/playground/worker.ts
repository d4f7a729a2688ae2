// Has a bot play the level that it is sent, and tells the win rate as the games add up.

import { init, match3 } from "noripan";

export interface Rate {
  wins: number;
  games: number;
}

const GAMES = 2000;
const BATCH = 50;

onmessage = async ({ data }: MessageEvent<Uint8Array>) => {
  try {
    await init();
    const level = match3.Level.fromBytes(data);
    for (let first = 0, wins = 0; first < GAMES; first += BATCH) {
      const results = match3.simulate(level, { games: BATCH, first, seed: 0, bot: "greedy" });
      wins += results.filter(({ outcome }) => outcome === "won").length;
      postMessage({ wins, games: first + BATCH } satisfies Rate);
    }
  } catch (error) {
    postMessage(`There is no win rate: ${(error as Error).message}`);
  }
};
