import type { Exports } from "../generated/exports.js";
import { Slot, Staging } from "./memory.js";

const encoder = /* @__PURE__ */ new TextEncoder();
const decoder = /* @__PURE__ */ new TextDecoder();

/** The error for each `LiteStatus` that has one of its own kind: a bad pointer, a bad text and a bad value. */
const ERRORS = [Error, TypeError, TypeError, RangeError];

function fromHex(code: string): Uint8Array<ArrayBuffer> {
  // Only the letters have bit 6 set, and their low bits are 9 less than their value.
  const digit = (character: number) => (character & 15) + 9 * (character >> 6);
  const bytes = new Uint8Array(code.length / 2);
  for (let index = 0; index < bytes.length; index++) {
    bytes[index] = 16 * digit(code.charCodeAt(2 * index)) + digit(code.charCodeAt(2 * index + 1));
  }
  return bytes;
}

/** One part's WebAssembly, and the ways to pass it what is not a number. */
export class Wasm {
  readonly call: Exports;
  /** Where calls write their results. */
  readonly result: Slot;
  readonly #texts: Staging<Uint8Array>[];

  constructor(code: string) {
    this.call = new WebAssembly.Instance(new WebAssembly.Module(fromHex(code))).exports as unknown as Exports;
    this.result = new Slot(this.call);
    // No call takes more than three.
    this.#texts = [0, 1, 2].map(() => new Staging(this.call, Uint8Array));
  }

  /** Throws if a call has failed. */
  check(status: number): void {
    if (status === 0) return;
    // Options go in as one line of JSON, which the caller has never seen.
    const message = this.readText(this.call.lite_error()).replace(/ at line 1 column \d+$/, "");
    throw new (ERRORS[status] ?? Error)(message);
  }

  /** The handle that a call has written to `result`. */
  made(status: number): number {
    this.check(status);
    return this.result.i32[0];
  }

  /** A pointer to a copy of the text, or null for none. Each text of one call needs its own `nth`. */
  text(text: string | undefined, nth = 0): number {
    if (text === undefined) return 0;
    if (typeof text !== "string") throw new TypeError(`${String(text)} is not a string; pass one`);
    if (text.includes("\0")) throw new RangeError("a text holds a zero character; remove it");
    return this.#texts[nth].put(encoder.encode(`${text}\0`));
  }

  readText(pointer: number): string {
    const bytes = new Uint8Array(this.call.memory.buffer, pointer);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}
