// The functions of @zakkster/lite-noise 1.5.2, with the same values to the last bit.
import { code } from "./generated/lite-noise.js";
import { freeWith } from "./runtime/handle.js";
import { lengthOf, typeOf, unsigned } from "./runtime/input.js";
import { Slot, Staging } from "./runtime/memory.js";
import { Wasm } from "./runtime/wasm.js";

const wasm = new Wasm(code);
const { call, result } = wasm;
const bakeSlot = new Slot(call);
const narrow = new Staging(call, Float32Array);
const wide = new Staging(call, Float64Array);

export interface Vec2 {
  x: number;
  y: number;
}

export interface Vec3 extends Vec2 {
  z: number;
}

export interface FillField2Options {
  scale?: number;
  octaves?: number;
  lacunarity?: number;
  gain?: number;
  ox?: number;
  oy?: number;
  normalize?: boolean;
}

export interface TileableField2Options extends FillField2Options {
  model?: "fbm" | "ridged" | "billow";
  periodX: number;
  periodY: number;
}

type Field = Float32Array | Float64Array;

const MODELS = ["fbm", "ridged", "billow"];
const DEFAULTS: FillField2Options = {};
const MAX_OCTAVES = 255;

/** How often the original's loop would run. */
function count(octaves: number): number {
  if (octaves > MAX_OCTAVES) throw new RangeError(`\`octaves\` is ${octaves}; use at most ${MAX_OCTAVES}`);
  return octaves > 0 ? Math.ceil(octaves) : 0;
}

/** A field of noise with a table of its own. */
export class Noise {
  readonly #table: number;

  constructor(seed = 0) {
    this.#table = wasm.made(call.lite_js_table_new(seed, result.pointer));
    freeWith(this, this.#table, call.lite_js_table_free);
  }

  seed(seed = 0): this {
    call.lite_js_table_seed(this.#table, seed);
    return this;
  }

  simplex2(x: number, y: number): number {
    return call.lite_js_simplex2(this.#table, x, y);
  }

  simplex3(x: number, y: number, z: number): number {
    return call.lite_js_simplex3(this.#table, x, y, z);
  }

  fbm2(x: number, y: number, octaves = 4, lacunarity = 2, gain = 0.5): number {
    return call.lite_js_fbm2(this.#table, x, y, count(octaves), lacunarity, gain);
  }

  fbm3(x: number, y: number, z: number, octaves = 4, lacunarity = 2, gain = 0.5): number {
    return call.lite_js_fbm3(this.#table, x, y, z, count(octaves), lacunarity, gain);
  }

  ridged2(x: number, y: number, octaves = 4, lacunarity = 2, gain = 0.5): number {
    return call.lite_js_ridged2(this.#table, x, y, count(octaves), lacunarity, gain);
  }

  billow2(x: number, y: number, octaves = 4, lacunarity = 2, gain = 0.5): number {
    return call.lite_js_billow2(this.#table, x, y, count(octaves), lacunarity, gain);
  }

  noiseLoop(t: number, radius = 1): number {
    return call.lite_js_noise_loop(this.#table, t, radius);
  }

  tileable2(x: number, y: number, periodX: number, periodY: number): number {
    wasm.check(call.lite_js_tileable2(this.#table, x, y, periodX, periodY, result.pointer));
    return result.f64[0];
  }

  curl2<T extends Vec2>(x: number, y: number, out: T): T {
    call.lite_js_curl2(this.#table, x, y, result.pointer);
    out.x = result.f64[0];
    out.y = result.f64[1];
    return out;
  }

  curl3<T extends Vec3>(x: number, y: number, z: number, out: T): T {
    call.lite_js_curl3(this.#table, x, y, z, result.pointer);
    out.x = result.f64[0];
    out.y = result.f64[1];
    out.z = result.f64[2];
    return out;
  }

  warp2<T extends Vec2>(x: number, y: number, strength: number, out: T): T {
    call.lite_js_warp2(this.#table, x, y, strength, result.pointer);
    out.x = result.f64[0];
    out.y = result.f64[1];
    return out;
  }

  fillField2<T extends Field>(out: T, w: number, h: number, opts: FillField2Options = DEFAULTS): T {
    const fields = bakeSlot.f64;
    fields[0] = 0;
    fields[1] = opts.scale ?? 0.01;
    return this.#bake(out, w, h, opts);
  }

  tileableField2<T extends Field>(out: T, w: number, h: number, opts: TileableField2Options): T {
    const model = MODELS.indexOf(opts?.model ?? "fbm");
    if (model < 0) throw new RangeError(`\`model\` is ${opts.model}; use one of ${MODELS.join(", ")}`);
    const fields = bakeSlot.f64;
    fields[0] = 1 + model;
    fields[1] = opts?.scale ?? 1;
    fields[8] = opts?.periodX;
    fields[9] = opts?.periodY;
    return this.#bake(out, w, h, opts ?? DEFAULTS);
  }

  /** Writes the fields of `Bake` that the two kinds share, and bakes into the start of `out`. */
  #bake<T extends Field>(out: T, w: number, h: number, opts: FillField2Options): T {
    const fields = bakeSlot.f64;
    fields[2] = opts.ox ?? 0;
    fields[3] = opts.oy ?? 0;
    fields[4] = count(opts.octaves ?? 4);
    fields[5] = opts.lacunarity ?? 2;
    fields[6] = opts.gain ?? 0.5;
    fields[7] = opts.normalize ? 1 : 0;
    const isWide = typeOf(out) === "Float64Array";
    const staging = isWide ? wide : narrow;
    const bake = isWide ? call.lite_js_bake_f64 : call.lite_js_bake_f32;
    const room = isWide ? out.length : lengthOf(out, "Float32Array", "out");
    const length = Math.min(room, unsigned(w, "w") * unsigned(h, "h"));
    wasm.check(bake(this.#table, w, h, bakeSlot.pointer, staging.reserve(length), length));
    out.set(staging.view(length));
    return out;
  }
}

export function createNoise(seed = 0): Noise {
  return new Noise(seed);
}

const shared = new Noise();
let seedings = 0;

declare const process: { env?: { NODE_ENV?: string } } | undefined;

/** Seeds the table that the functions below share. */
export function seedNoise(seed = 0): void {
  const isProduction = typeof process !== "undefined" && process.env?.NODE_ENV === "production";
  if (++seedings === 2 && !isProduction) {
    console.warn("seedNoise was called again, which changes the noise for every caller; give each its own createNoise");
  }
  shared.seed(seed);
}

export const simplex2 = shared.simplex2.bind(shared);
export const simplex3 = shared.simplex3.bind(shared);
export const fbm2 = shared.fbm2.bind(shared);
export const fbm3 = shared.fbm3.bind(shared);
export const ridged2 = shared.ridged2.bind(shared);
export const billow2 = shared.billow2.bind(shared);
export const noiseLoop = shared.noiseLoop.bind(shared);
export const tileable2 = shared.tileable2.bind(shared);
export const curl2 = shared.curl2.bind(shared);
export const curl3 = shared.curl3.bind(shared);
export const warp2 = shared.warp2.bind(shared);
export const fillField2 = shared.fillField2.bind(shared);
export const tileableField2 = shared.tileableField2.bind(shared);
