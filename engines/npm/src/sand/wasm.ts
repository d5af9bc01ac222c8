import { code } from "../generated/sand.js";
import { Staging } from "../runtime/memory.js";
import { Wasm } from "../runtime/wasm.js";

export const wasm = new Wasm(code);
export const { call, result } = wasm;
export const bytes = new Staging(call, Uint8Array);

/** The structs that one of the calls with a capacity and a count has listed. */
export class List {
  readonly #staging = new Staging(call, Float32Array);
  readonly #fields: number;
  readonly #list: (sand: number, out: number, capacity: number, count: number) => number;
  #capacity = 64;

  /** `fields` is the size of a struct, in words. */
  constructor(fields: number, list: (sand: number, out: number, capacity: number, count: number) => number) {
    this.#fields = fields;
    this.#list = list;
  }

  /** Lists them anew, and gives their count. */
  read(sand: number): number {
    for (;;) {
      const out = this.#staging.reserve(this.#fields * this.#capacity);
      const count = wasm.made(this.#list(sand, out, this.#capacity, result.pointer));
      if (count <= this.#capacity) return count;
      this.#capacity = 2 * count;
    }
  }

  get f32(): Float32Array {
    return this.#staging.view(this.#fields * this.#capacity);
  }

  get i32(): Int32Array {
    return this.#staging.words();
  }
}
