// Checks of what wasm would misread in silence: it cuts every number to fit, and takes any object for 0.

/** Bytes of pixels or cells, such as the `data` of an `ImageData`. */
export type Bytes = Uint8Array | Uint8ClampedArray;

export function whole(value: number, name: string, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new RangeError(`\`${name}\` is ${value}; use a whole number from ${min} to ${max}`);
}

export function signed(value: number, name: string): number {
  return (value | 0) === value ? value : whole(value, name, -(2 ** 31), 2 ** 31 - 1);
}

export function unsigned(value: number, name: string): number {
  return (value | 0) === value && value >= 0 ? value : whole(value, name, 0, 2 ** 32 - 1);
}

export function seedOf(seed: number | bigint): bigint {
  if (typeof seed !== "bigint") return BigInt(whole(seed, "seed", 0, Number.MAX_SAFE_INTEGER));
  if (BigInt.asUintN(64, seed) !== seed) throw new RangeError(`\`seed\` is ${seed}; use one that fits 64 bits`);
  return seed;
}

/** The name of a typed array's class. Unlike `instanceof`, it also works for one from another frame. */
export function typeOf(array: unknown): string | undefined {
  return ArrayBuffer.isView(array) ? (array as Uint8Array)[Symbol.toStringTag] : undefined;
}

/** The length of `array`, which must be a typed array of this `type`. */
export function lengthOf(array: ArrayLike<number>, type: string, name: string): number {
  const found = typeOf(array);
  if (found === type || (found === "Uint8ClampedArray" && type === "Uint8Array")) return array.length;
  throw new TypeError(`\`${name}\` is not a ${type}; pass one`);
}

export function requireLength(array: ArrayLike<number>, type: string, name: string, needed: number): void {
  const length = lengthOf(array, type, name);
  if (length !== needed) throw new RangeError(`\`${name}\` holds ${length} values; resize it to ${needed}`);
}

/** Options as JSON. A string is taken to be JSON already. */
export function json(options: object | string | undefined): string | undefined {
  if (options === undefined || typeof options === "string") return options;
  const text = JSON.stringify(options, (key, value) => {
    // It would write these as null, which can pass for a field that was left out.
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new RangeError(`\`${key}\` is ${value}; use a finite number`);
    }
    // It refuses a bigint, so that goes as a marked string, and loses its quotes below.
    if (typeof value === "bigint") return `\0${value}`;
    return typeOf(value) === undefined ? value : Array.from(value);
  });
  return text.replace(/"\\u0000(-?\d+)"/g, "$1");
}
