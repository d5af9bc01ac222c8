// The few parts of LittleJS that are used, from its module or from the globals of its classic script.

export interface Vector2 {
  x: number;
  y: number;
}

/** What `import * as LittleJS from "littlejsengine"` gives. */
export interface LittleJS {
  readonly gravity: Vector2;
  readonly paused: boolean;
  vec2(x?: number, y?: number): Vector2;
  drawTile(...args: never[]): void;
  engineAddPlugin(update: () => void, render: () => void): void;
  TextureInfo: new (...args: never[]) => { createWebGLTexture(): void; destroyWebGLTexture(): void };
  TileInfo: new (...args: never[]) => object;
}

export type DrawLight = (position: Vector2, radius: number, colour: number) => void;

// A classic script's `let` and `class` are not on `globalThis`, so they are reached by their bare names.
declare const gravity: LittleJS["gravity"];
declare const paused: boolean;
declare const vec2: LittleJS["vec2"];
declare const drawTile: LittleJS["drawTile"];
declare const engineAddPlugin: LittleJS["engineAddPlugin"] | undefined;
declare const TextureInfo: LittleJS["TextureInfo"];
declare const TileInfo: LittleJS["TileInfo"];
declare const drawLight: DrawLight | undefined;

/** @internal */
export function globalLittleJS(): LittleJS | undefined {
  if (typeof engineAddPlugin !== "function") return undefined;
  return {
    // `setGravity` replaces the vector.
    get gravity() {
      return gravity;
    },
    get paused() {
      return paused;
    },
    vec2,
    drawTile,
    engineAddPlugin,
    TextureInfo,
    TileInfo,
  };
}

/** @internal */
export function globalDrawLight(): DrawLight | undefined {
  return typeof drawLight === "function" ? drawLight : undefined;
}
