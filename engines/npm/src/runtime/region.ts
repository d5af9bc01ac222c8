import { unsigned, whole } from "./input.js";
import type { Slot } from "./memory.js";

/** A rectangle of samples, row by row. */
export interface Region {
  /** The place of the first sample, in whole numbers. Default: 0. */
  x?: number;
  y?: number;
  width: number;
  height: number;
  /** The distance between samples. Default: 1. */
  stride?: number;
}

/** A block of samples of a noise with more dimensions. By default it is one slice. */
export interface Block extends Region {
  z?: number;
  w?: number;
  /** The samples along z. */
  depth?: number;
  /** The samples along w. */
  layers?: number;
}

function writePlace(words: Int32Array, axis: number, place: number, name: string): void {
  words[2 * axis] = whole(place, name, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  words[2 * axis + 1] = Math.floor(place / 2 ** 32);
}

/** Writes a `LiteRegion`. @internal */
export function writeRegion(slot: Slot, region: Block): number {
  const words = slot.i32;
  writePlace(words, 0, region.x ?? 0, "x");
  writePlace(words, 1, region.y ?? 0, "y");
  writePlace(words, 2, region.z ?? 0, "z");
  writePlace(words, 3, region.w ?? 0, "w");
  words[8] = unsigned(region.width, "width");
  words[9] = unsigned(region.height, "height");
  words[10] = unsigned(region.depth ?? 1, "depth");
  words[11] = unsigned(region.layers ?? 1, "layers");
  words[12] = whole(region.stride ?? 1, "stride", 1, 2 ** 32 - 1);
  return slot.pointer;
}
