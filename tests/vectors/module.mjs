// The vectors from noripan.wasm as a page loads it. run.c is a second module, which calls it and shares its memory.
// node module.mjs noripan.wasm run.wasm LEVEL WORDS PIECES < vectors
import { readFileSync } from "node:fs";

const RUNNER_END = 32 << 20; // cross_platforms.py links the runner below this address

const [modulePath, runnerPath, levelPath, wordsPath, piecesPath] = process.argv.slice(2);
const instantiate = async (path, imports) => (await WebAssembly.instantiate(readFileSync(path), imports)).instance.exports;

const noripan = await instantiate(modulePath, {});
noripan._initialize();
noripan.malloc(RUNNER_END);
const failing = new Proxy({}, { get: (_, name) => () => { throw new Error(`a kernel failed, so run.c called ${name}`); } });
const runner = await instantiate(runnerPath, { env: noripan, wasi_snapshot_preview1: failing });

function copied(bytes) {
  const address = noripan.malloc(bytes.length);
  new Uint8Array(noripan.memory.buffer).set(bytes, address);
  return address;
}

const words = readFileSync(wordsPath), pieces = readFileSync(piecesPath);
runner.load(copied(readFileSync(levelPath)), copied(words), words.length, copied(pieces), pieces.length);
console.log(Buffer.from(noripan.memory.buffer, noripan.noripan_isa_name(), 16).toString().split("\0")[0]);
for (const line of readFileSync(0, "utf8").trim().split("\n")) {
  const [kind, seed, index, ...sizes] = line.split(" ");
  const hash = runner.hash_of(copied(Buffer.from(`${kind}\0`)), BigInt(seed), BigInt(index), ...sizes);
  console.log(BigInt.asUintN(64, hash).toString(16).padStart(16, "0"));
}
