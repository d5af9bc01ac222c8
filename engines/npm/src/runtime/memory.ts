// When wasm's memory grows, every view of it becomes empty. So none leaves the package, and these two classes renew
// theirs when that happens, and only then. Use a view at once: any call or allocation may empty it.
import type { Exports } from "../generated/exports.js";

export type TypedArray = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

export interface ArrayType<T> {
  new (buffer: ArrayBuffer, offset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

const MAX_BYTES = 2 ** 31 - 8;
/** Enough for any struct of the interface. */
const SLOT_BYTES = 128;
/** The most lengths that a `Staging` keeps a view for. */
const MAX_VIEWS = 32;

function allocate(call: Exports, bytes: number): number {
  const pointer = bytes <= MAX_BYTES ? call.lite_js_allocate(bytes) : 0;
  if (pointer === 0) throw new RangeError(`there is no room for ${bytes} more bytes in wasm; work in smaller pieces`);
  return pointer;
}

/** Room for one struct, whose fields are read by their position. */
export class Slot {
  readonly pointer: number;
  readonly #memory: WebAssembly.Memory;
  #i32: Int32Array = new Int32Array();
  #f32: Float32Array = new Float32Array();
  #f64: Float64Array = new Float64Array();

  constructor(call: Exports) {
    this.pointer = allocate(call, SLOT_BYTES);
    this.#memory = call.memory;
  }

  get i32(): Int32Array {
    if (this.#i32.length === 0) this.#i32 = this.#view(Int32Array);
    return this.#i32;
  }

  get f32(): Float32Array {
    if (this.#f32.length === 0) this.#f32 = this.#view(Float32Array);
    return this.#f32;
  }

  get f64(): Float64Array {
    if (this.#f64.length === 0) this.#f64 = this.#view(Float64Array);
    return this.#f64;
  }

  /** The `nth` field of 64 bits. */
  u64(nth: number): bigint {
    return this.#view(BigUint64Array)[nth];
  }

  #view<T>(type: ArrayType<T>): T {
    return new type(this.#memory.buffer, this.pointer, SLOT_BYTES / type.BYTES_PER_ELEMENT);
  }
}

/** Room for an array on its way in or out. It keeps the largest size that it has had. */
export class Staging<T extends TypedArray> {
  readonly #call: Exports;
  readonly #type: ArrayType<T>;
  readonly #views = new Map<number, T>();
  #words: Int32Array = new Int32Array();
  #pointer = 0;
  #bytes = 0;

  constructor(call: Exports, type: ArrayType<T>) {
    this.#call = call;
    this.#type = type;
  }

  /** A pointer to room for `length` values. What was there is lost if the room has to grow. */
  reserve(length: number): number {
    const bytes = Math.max(length, 1) * this.#type.BYTES_PER_ELEMENT;
    if (bytes > this.#bytes) {
      const pointer = allocate(this.#call, bytes);
      if (this.#pointer !== 0) this.#call.lite_js_release(this.#pointer, this.#bytes);
      this.#pointer = pointer;
      this.#bytes = bytes;
      this.#views.clear();
      this.#words = new Int32Array();
    }
    return this.#pointer;
  }

  /** The first `length` values. */
  view(length: number): T {
    const known = this.#views.get(length);
    if (known !== undefined && known.length === length && length > 0) return known;
    const pointer = this.reserve(length);
    if (this.#views.size >= MAX_VIEWS) this.#views.clear();
    const view = new this.#type(this.#call.memory.buffer, pointer, length);
    this.#views.set(length, view);
    return view;
  }

  /** All of it as integers, for structs that have those among their floats. */
  words(): Int32Array {
    if (this.#words.length === 0)
      this.#words = new Int32Array(this.#call.memory.buffer, this.#pointer, this.#bytes >> 2);
    return this.#words;
  }

  /** A pointer to a copy of `values`. */
  put(values: ArrayLike<number>): number {
    this.view(values.length).set(values);
    return this.#pointer;
  }
}
