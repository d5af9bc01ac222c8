// Runs the wasm build of `src/main.rs`, whose path is the argument, and gives it what `src/host.rs` imports.
import { readFileSync } from "node:fs";
import { argv } from "node:process";

const host = {
  milliseconds: () => performance.now(),
  /** @type {(start: number, length: number) => void} */
  print_line: (start, length) => console.log(Buffer.from(memory.buffer, start, length).toString()),
};
const { instance } = await WebAssembly.instantiate(readFileSync(argv[2]), { host });
const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
/** @type {() => number} */ (instance.exports.main)();
