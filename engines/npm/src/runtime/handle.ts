/// <reference lib="esnext.disposable" preserve="true" />

const forgotten = /* @__PURE__ */ new FinalizationRegistry<() => void>((release) => release());

/** Frees `pointer` some time after the garbage collector has taken `owner`. @internal */
export function freeWith(owner: object, pointer: number, free: (pointer: number) => void): void {
  forgotten.register(owner, () => free(pointer), owner);
}

/** Something that owns memory in wasm. The garbage collector frees it in time, and `free` does so at once. */
export abstract class Handle {
  #pointer: number;
  readonly #free: (pointer: number) => void;

  /** @internal */
  constructor(pointer: number, free: (pointer: number) => void) {
    this.#pointer = pointer;
    this.#free = free;
    freeWith(this, pointer, free);
  }

  /** @internal */
  get pointer(): number {
    if (this.#pointer === 0) throw new TypeError("this object has been freed; make a new one");
    return this.#pointer;
  }

  /** Gives its memory back. Any later use throws, and a second call does nothing. */
  free(): void {
    forgotten.unregister(this);
    this.#free(this.#pointer);
    this.#pointer = 0;
  }

  [Symbol.dispose](): void {
    this.free();
  }
}
