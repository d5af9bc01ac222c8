import type { Sand } from "../sand/index.js";
import type { LittleJS, Vector2 } from "./littlejs.js";

/** Draws a world as one tile, which LittleJS then shows through WebGL or a 2D canvas, as it is set up. */
export class Picture {
  readonly #littlejs: LittleJS;
  readonly #sand: Sand;
  readonly #image: ImageData;
  readonly #context: OffscreenCanvasRenderingContext2D;
  readonly #texture: InstanceType<LittleJS["TextureInfo"]>;
  readonly #tile: object;
  readonly #center: Vector2;
  readonly #size: Vector2;

  constructor(littlejs: LittleJS, sand: Sand) {
    const { width, height, originX, originY, cellsPerUnit } = sand;
    const { vec2, TextureInfo, TileInfo } = littlejs;
    const canvas = new OffscreenCanvas(width, height);
    this.#littlejs = littlejs;
    this.#sand = sand;
    this.#image = new ImageData(width, height);
    this.#context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
    this.#texture = Reflect.construct(TextureInfo, [canvas]);
    // No padding and no bleed.
    this.#tile = Reflect.construct(TileInfo, [vec2(0, 0), vec2(width, height), this.#texture, 0, 0]);
    this.#size = vec2(width / cellsPerUnit, height / cellsPerUnit);
    this.#center = vec2(originX + this.#size.x / 2, originY + this.#size.y / 2);
  }

  draw(): void {
    this.#sand.render(this.#image.data);
    this.#context.putImageData(this.#image, 0, 0);
    // For a texture that exists, this uploads the canvas again.
    this.#texture.createWebGLTexture();
    this.#littlejs.drawTile(this.#center as never, this.#size as never, this.#tile as never);
  }

  free(): void {
    this.#texture.destroyWebGLTexture();
  }
}
