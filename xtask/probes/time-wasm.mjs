// Times the module of `src/sloshing.rs`, whose path is the argument. Prints the mean milliseconds of a step in each
// round, a line each.
import { ok } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { argv } from "node:process";

const ROUNDS = 3;
const STEPS = 800;

const { instance } = await WebAssembly.instantiate(readFileSync(argv[2]));
const create = /** @type {() => number} */ (instance.exports.sloshing_new);
const step = /** @type {(world: number) => number} */ (instance.exports.sloshing_step);

for (let round = 0; round < ROUNDS; round++) {
  const world = create();
  ok(world, "the world could not be built");
  const started = performance.now();
  for (let n = 0; n < STEPS; n++) ok(step(world) > 0, "the water came to rest, so nothing was left to time");
  console.log((performance.now() - started) / STEPS);
}
