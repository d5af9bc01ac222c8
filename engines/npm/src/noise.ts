import { code } from "./generated/noise.js";
import { Handle } from "./runtime/handle.js";
import { json, lengthOf, seedOf, whole } from "./runtime/input.js";
import { Slot, Staging } from "./runtime/memory.js";
import { type Block, writeRegion } from "./runtime/region.js";
import { Wasm } from "./runtime/wasm.js";

export type { Block, Region } from "./runtime/region.js";

const wasm = new Wasm(code);
const { call, result } = wasm;
const regionSlot = new Slot(call);
const points = new Staging(call, Float64Array);
const values = new Staging(call, Float32Array);

export interface NoiseOptions {
  /** Default: 0. */
  seed?: number | bigint;
  /** Default: 2. Only simplex has a fourth. */
  dimensions?: 2 | 3 | 4;
  /** A recipe that combines noises, as `lite noise --recipe` reads it. It takes the place of all that follows. */
  recipe?: object | string;
  /** Default: simplex. */
  kind?: "simplex" | "perlin" | "value" | "cellular";
  /** Features in one unit. Default: 0.01. */
  frequency?: number;
  /** Default: 1. */
  octaves?: number;
  lacunarity?: number;
  gain?: number;
  fractal?: "fbm" | "ridged" | "billow" | "slope_damped";
  damping?: number;
  /** The length after which each axis repeats, or 0 for never. */
  period?: number[];
  warp?: { strength?: number; frequency?: number; octaves?: number };
  /** Picks another field for the same seed. */
  channel?: number;
  metric?: "euclidean" | "manhattan";
  cell_value?: "nearest" | "second" | "difference" | "id";
  jitter?: number;
}

function create({ seed = 0, dimensions = 2, recipe, ...options }: NoiseOptions): number {
  const axes = whole(dimensions, "dimensions", 2, 4);
  if (recipe === undefined) {
    return wasm.made(call.lite_noise_new(seedOf(seed), axes, wasm.text(json(options)), result.pointer));
  }
  const [other] = Object.keys(options);
  if (other !== undefined)
    throw new TypeError(`there is both a \`recipe\` and \`${other}\`; move that into the recipe`);
  return wasm.made(call.lite_noise_from_recipe(seedOf(seed), axes, wasm.text(json(recipe)), result.pointer));
}

/** A field of noise. The same options give the same bits here as in Rust and in C. */
export class Noise extends Handle {
  readonly dimensions: number;
  /** The bounds of its values. */
  readonly range: readonly [min: number, max: number];

  constructor(options: NoiseOptions = {}) {
    super(create(options), call.lite_noise_free);
    this.dimensions = options.dimensions ?? 2;
    wasm.check(call.lite_noise_range(this.pointer, result.pointer, result.pointer + 4));
    this.range = [result.f32[0], result.f32[1]];
  }

  /** The value at one point. */
  sample(x: number, y: number, z = 0, w = 0): number {
    wasm.check(call.lite_noise_sample(this.pointer, x, y, z, w, result.pointer));
    return result.f32[0];
  }

  /** Writes the value at each point into `out`. `coordinates` has one for each dimension of each point. */
  sampleMany<T extends Float32Array>(coordinates: ArrayLike<number>, out: T): T {
    const length = lengthOf(out, "Float32Array", "out");
    const from = points.put(coordinates);
    wasm.check(call.lite_noise_sample_many(this.pointer, from, coordinates.length, values.reserve(length), length));
    out.set(values.view(length));
    return out;
  }

  /** Fills a grid, which is the fastest way to sample. Without `out` it makes a new array. */
  fill(region: Block, out?: Float32Array): Float32Array {
    const place = writeRegion(regionSlot, region);
    out ??= new Float32Array(this.#count(region));
    const length = lengthOf(out, "Float32Array", "out");
    wasm.check(call.lite_noise_fill(this.pointer, place, values.reserve(length), length));
    out.set(values.view(length));
    return out;
  }

  /** Axes that the noise does not have are ignored. */
  #count({ width, height, depth = 1, layers = 1 }: Block): number {
    return [width, height, depth, layers].slice(0, this.dimensions).reduce((count, side) => count * side);
  }
}
