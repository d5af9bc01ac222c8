// Runs the cases' wasm module, whose path is the argument, and lends it standard output and standard error.
import { readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";

/** @type {(descriptor: number, start: number, length: number) => void} */
const write = (descriptor, start, length) => {
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  writeFileSync(descriptor, new Uint8Array(memory.buffer, start, length));
};
const { instance } = await WebAssembly.instantiate(readFileSync(argv[2]), { host: { write } });
const main = /** @type {() => number} */ (instance.exports.main);
main();
