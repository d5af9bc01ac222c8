import { code } from "./generated/terrain.js";
import { Handle } from "./runtime/handle.js";
import { json, requireLength, signed, unsigned } from "./runtime/input.js";
import { type ArrayType, Slot, Staging, type TypedArray } from "./runtime/memory.js";
import { type Region, writeRegion } from "./runtime/region.js";
import { Wasm } from "./runtime/wasm.js";

export type { Region } from "./runtime/region.js";

/** @internal */
export const wasm = new Wasm(code);
const { call, result } = wasm;
const placeSlot = new Slot(call);
const planesSlot = new Slot(call);

/** A config, as `lite terrain --config` reads it. */
export interface TerrainConfig {
  /** Default: 1. */
  version?: 1;
  seed?: number | bigint | string;
  /** `{ edition: 2 }` gives the better of the two landscapes. */
  landscape?: { edition?: 1 | 2; land?: number; mountains?: number; rivers?: number; [field: string]: unknown };
  [field: string]: unknown;
}

export interface Tile {
  /** -1 to 1, as are the next three. Times `heightScale` it is in tiles. */
  height: number;
  moisture: number;
  temperature: number;
  /** The surface of the water, or `height` on dry land. */
  waterLevel: number;
  biome: string | undefined;
  item: string | undefined;
  structure: string | undefined;
  entity: string | undefined;
}

/** The fields of the tiles that you need, each with one value a sample. The last four get indices into `names`. */
export interface Planes {
  height?: Float32Array;
  moisture?: Float32Array;
  temperature?: Float32Array;
  waterLevel?: Float32Array;
  biome?: Uint16Array;
  item?: Uint16Array;
  structure?: Uint16Array;
  entity?: Uint16Array;
}

/** A rectangle of tiles to make a mesh of. */
export interface Patch {
  x?: number;
  y?: number;
  width: number;
  height: number;
  /** A cell of the mesh is 2 to this power tiles wide. Default: 0. */
  lod?: number;
  /** The `lod` of the patches towards -x, +x, -y and +y, so that there are no cracks. */
  neighborLods?: readonly [number, number, number, number];
}

/** Triangles, right-handed with y up, in tiles from the patch's first corner. A `Bvh` takes it as it is. */
export interface TerrainMesh {
  positions: Float32Array;
  normals: Float32Array;
  /** An index into `names` and `colors` for each vertex. */
  biomes: Uint16Array;
  indices: Uint32Array;
}

/** In the order of `LitePlanes`. */
const PLANES = (
  ["height", "moisture", "temperature", "waterLevel", "biome", "item", "structure", "entity"] as const
).map((name, index) => {
  const type = index < 4 ? Float32Array : Uint16Array;
  return { name, type: type.name, staging: new Staging<TypedArray>(call, type) };
});

const PLANE_NAMES: string[] = PLANES.map((plane) => plane.name);

/** A copy of an array of wasm's, in `old` if that has the right length. */
function copyOut<T extends TypedArray>(type: ArrayType<T>, pointer: number, length: number, old?: T): T {
  const view = new type(call.memory.buffer, pointer, length);
  if (old?.length !== length) return view.slice() as T;
  old.set(view);
  return old;
}

/** An endless map, with x to the right and y down. */
export class Terrain extends Handle {
  /** How many tiles tall a height of 1 is. */
  readonly heightScale: number;
  /** The names of its biomes, items, structures and entities. Index 0 stands for none. */
  readonly names: readonly (string | undefined)[];
  /** The colour of each of those as `0xRRGGBBAA`, or 0. */
  readonly colors: readonly number[];

  /** A string is the JSON of a config file. */
  constructor(config: TerrainConfig | string = {}) {
    const text = json(typeof config === "string" ? config : { version: 1, ...config });
    super(wasm.made(call.lite_terrain_new(wasm.text(text), result.pointer)), call.lite_terrain_free);
    wasm.check(call.lite_terrain_height_scale(this.pointer, result.pointer));
    this.heightScale = result.f32[0];
    const count = wasm.made(call.lite_terrain_name_count(this.pointer, result.pointer));
    const ids = Array.from({ length: count }, (_, index) => index + 1);
    const name = (id: number) => wasm.readText(wasm.made(call.lite_terrain_name(this.pointer, id, result.pointer)));
    const color = (id: number) => wasm.made(call.lite_terrain_color(this.pointer, id, result.pointer)) >>> 0;
    this.names = [undefined, ...ids.map(name)];
    this.colors = [0, ...ids.map(color)];
  }

  /** One tile, through a cache. It is written into `target` if you give one. */
  tile(x: number, y: number, target: Partial<Tile> = {}): Tile {
    wasm.check(call.lite_terrain_tile(this.pointer, signed(x, "x"), signed(y, "y"), result.pointer));
    const { f32, i32 } = result;
    target.height = f32[0];
    target.moisture = f32[1];
    target.temperature = f32[2];
    target.waterLevel = f32[3];
    target.biome = this.names[i32[4]];
    target.item = this.names[i32[5]];
    target.structure = this.names[i32[6]];
    target.entity = this.names[i32[7]];
    return target as Tile;
  }

  /** The height between tiles, from -1 to 1. */
  heightAt(x: number, y: number): number {
    wasm.check(call.lite_terrain_height_at(this.pointer, x, y, result.pointer));
    return result.f32[0];
  }

  /** Reads a region into the planes that you give, which is the fastest way. */
  fill<T extends Planes>(region: Region, planes: T): T {
    const place = writeRegion(placeSlot, region);
    const length = region.width * region.height;
    for (const name in planes) {
      if (!PLANE_NAMES.includes(name))
        throw new TypeError(`there is no plane \`${name}\`; use ${PLANE_NAMES.join(", ")}`);
    }
    for (let index = 0; index < PLANES.length; index++) {
      const { name, type, staging } = PLANES[index];
      const plane = planes[name];
      if (plane !== undefined) requireLength(plane, type, name, length);
      const pointer = plane === undefined ? 0 : staging.reserve(length);
      planesSlot.i32[index] = pointer;
    }
    wasm.check(call.lite_terrain_fill(this.pointer, place, planesSlot.pointer, length));
    for (let index = 0; index < PLANES.length; index++) {
      const { name, staging } = PLANES[index];
      planes[name]?.set(staging.view(length));
    }
    return planes;
  }

  /** Makes a mesh. It reuses the arrays of `target` that have the right length. */
  mesh(patch: Patch, target: Partial<TerrainMesh> = {}): TerrainMesh {
    const words = placeSlot.i32;
    words[0] = signed(patch.x ?? 0, "x");
    words[1] = signed(patch.y ?? 0, "y");
    words[2] = unsigned(patch.width, "width");
    words[3] = unsigned(patch.height, "height");
    words[4] = unsigned(patch.lod ?? 0, "lod");
    for (let side = 0; side < 4; side++) words[5 + side] = unsigned(patch.neighborLods?.[side] ?? 0, "neighborLods");
    wasm.check(call.lite_terrain_mesh(this.pointer, placeSlot.pointer, result.pointer));
    const [positions, normals, biomes, indices, vertexCount, indexCount] = result.i32;
    target.positions = copyOut(Float32Array, positions, 3 * vertexCount, target.positions);
    target.normals = copyOut(Float32Array, normals, 3 * vertexCount, target.normals);
    target.biomes = copyOut(Uint16Array, biomes, vertexCount, target.biomes);
    target.indices = copyOut(Uint32Array, indices, indexCount, target.indices);
    return target as TerrainMesh;
  }
}
