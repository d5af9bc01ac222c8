// The class of betterterrain.js, on lite's terrain.
import { freeWith } from "./runtime/handle.js";
import { json, signed, unsigned, whole } from "./runtime/input.js";
import { Terrain, type Tile, wasm } from "./terrain.js";

const { call, result } = wasm;

/** Rows of item names, with `0`, `false`, `null` or `undefined` for an empty cell. */
export type StructureData = (string | number | false | null | undefined)[][];

export interface StructureOptions {
  data: StructureData | ((corner: { x: number; y: number }) => StructureData);
  requireddistance?: number;
  allowedoverlap?: boolean;
}

export interface Share {
  name: string;
  /** A percentage. */
  chance: number;
}

export interface BiomeOptions {
  structures?: Share[];
  childtiles?: Share[];
  childentities?: Share[];
  [field: string]: unknown;
}

export interface Options {
  /** Default: a random one. */
  seed?: number | string;
  freq?: number;
  chunksize?: number;
  biomes?: Record<string, BiomeOptions>;
  biomemap?: (string | number)[][];
  structures?: Record<string, StructureOptions>;
  specialstructs?: { name: string; x: number; y: number }[];
  onlyheight?: boolean;
  clearmemoryamount?: number;
  initialripple?: number;
  continentmult?: number;
  continentfreq?: number;
  moisturefreq?: number;
  moistureweight?: number;
  exponent?: number;
  invert?: boolean;
  defaultstucturesoverlap?: boolean;
  defaultrequireddistanceseparated?: number;
}

/** The height, moisture, biome, item, structure and entity of a tile. */
export interface Data {
  h: number;
  m?: number;
  b?: string;
  i?: string;
  s?: string;
  e?: string;
}

/** How often a structure's function is called to learn its shapes. */
const DRAWS = 16;

/** A tile may depend on its place alone, so a function is called up front, and what it gives become variants. */
function withVariants({ data, ...rest }: StructureOptions): object {
  if (typeof data !== "function") return { data, ...rest };
  // The steps are odd and unlike, so that a function of a remainder of x or y shows its cases.
  const drawn = Array.from({ length: DRAWS }, (_, nth) => JSON.stringify(data({ x: 37 * nth, y: 101 * (nth >> 1) })));
  const weightOf = (shape: string) => drawn.filter((other) => other === shape).length;
  const variants = [...new Set(drawn)].map((shape) => ({ weight: weightOf(shape), data: JSON.parse(shape) }));
  return variants.length === 1 ? { data: variants[0].data, ...rest } : { variants, ...rest };
}

export class betterterrain {
  readonly #terrain: Terrain;
  readonly #onlyHeight: boolean;
  readonly #tile: Partial<Tile> = {};

  constructor({ seed = Math.random(), structures = {}, ...options }: Options = {}) {
    const drawn = Object.entries(structures).map(([name, structure]) => [name, withVariants(structure)]);
    // JSON without a version is read as the original's options.
    this.#terrain = new Terrain(json({ seed, structures: Object.fromEntries(drawn), ...options }));
    this.#onlyHeight = call.lite_js_is_height_only(this.#terrain.pointer) !== 0;
  }

  getdata(x: number, y: number): Data {
    const tile = this.#terrain.tile(x, y, this.#tile);
    if (this.#onlyHeight) return { h: tile.height };
    const data: Data = { h: tile.height, m: tile.moisture, b: tile.biome };
    if (tile.item !== undefined) data.i = tile.item;
    if (tile.structure !== undefined) data.s = tile.structure;
    if (tile.entity !== undefined) data.e = tile.entity;
    return data;
  }

  getchunkid(x: number, y: number): number {
    const id = Number(BigInt.asUintN(64, call.lite_js_chunk_id(this.#terrain.pointer, signed(x, "x"), signed(y, "y"))));
    if (!Number.isSafeInteger(id)) throw new RangeError("the chunk's id does not fit a number; use a larger chunksize");
    return id;
  }

  /** The top left tile of a chunk. */
  getchunkcoordinates(id: number): [x: number, y: number] {
    const checked = BigInt(whole(id, "id", 0, Number.MAX_SAFE_INTEGER));
    wasm.check(call.lite_js_chunk_origin(this.#terrain.pointer, checked, result.pointer));
    return [result.i32[0], result.i32[1]];
  }

  /** Whether the tile's chunk is in the cache. */
  chunkexistshere(x: number, y: number): boolean {
    return call.lite_js_is_loaded(this.#terrain.pointer, signed(x, "x"), signed(y, "y")) !== 0;
  }

  /** Random numbers from 0 up to 1 that belong to a place. */
  getchancefunc(x: number, y: number, salt = 0): () => number {
    const terrain = this.#terrain.pointer;
    const status = call.lite_js_chance_new(
      terrain,
      signed(x, "x"),
      signed(y, "y"),
      unsigned(salt, "salt"),
      result.pointer,
    );
    const chance = wasm.made(status);
    const next = () => call.lite_js_chance_next(chance);
    freeWith(next, chance, call.lite_js_chance_free);
    return next;
  }
}

export default betterterrain;
