import { json, lengthOf, unsigned } from "../runtime/input.js";
import { type Cell, type Hit, Archetype as Kinds, type Light, Sand } from "../sand/index.js";
import { bytes, call, result, wasm } from "../sand/wasm.js";
import { Bridge, type Entity } from "./bridge.js";
import { type DrawLight, globalDrawLight, globalLittleJS, type LittleJS } from "./littlejs.js";
import { definitionOf, definitionsOf, type MaterialConfig, type MaterialDefinition, MaterialId } from "./materials.js";
import { Picture } from "./picture.js";

export interface GranularEngineConfig {
  /** In cells. */
  gridWidth: number;
  gridHeight: number;
  /** Cells in a world unit. Default: 16. */
  pixelsPerUnit?: number;
  /** The point at the bottom left corner. Default: 0. */
  originX?: number;
  originY?: number;
  subSteps?: number;
  /** 1 to 8 cells a step. Default: 4. */
  terminalVelocity?: number;
  /** Default: the clock. */
  randomSeed?: number;
  /** These two are ignored: LittleJS draws the world, in the way that it draws all else. */
  renderer?: string;
  canvas?: unknown;
  /** The module of LittleJS, if you import it. Its classic script is found without this. */
  littlejs?: LittleJS;
  /** Lets LittleJS update and render the world as a plug-in, in place of your calls. */
  plugin?: boolean;
  /** Default: a global function of this name, if there is one. */
  drawLight?: DrawLight;
  /** Turns on lite's waves, fire, wind and further materials, which take ids from 9 up. */
  lifelike?: boolean;
}

export interface Sample {
  inBounds: boolean;
  cellX: number;
  cellY: number;
  materialId: number;
  material: MaterialDefinition;
  life: number;
  vx: number;
  /** Always 0. */
  flags: number;
}

export interface RaycastResult {
  hit: boolean;
  cellX: number;
  cellY: number;
  worldX: number;
  worldY: number;
  materialId: number;
  material: MaterialDefinition;
  normalX: number;
  normalY: number;
  distance: number;
}

/** In the original, entities are not in the grid. */
const ALL_BUT_AIR_AND_BODIES = { stopsAt: Kinds.ANY & ~Kinds.EMPTY & ~Kinds.BODY };

function create(config: GranularEngineConfig): number {
  const options = json({
    lifelike: config.lifelike,
    seed: (config.randomSeed ?? Date.now()) >>> 0,
    cells_per_unit: config.pixelsPerUnit,
    origin: [config.originX ?? 0, config.originY ?? 0],
    sub_steps: config.subSteps,
    max_fall: config.terminalVelocity,
  });
  const [width, height] = [unsigned(config.gridWidth, "gridWidth"), unsigned(config.gridHeight, "gridHeight")];
  return wasm.made(call.lite_js_granular_new(width, height, wasm.text(options), result.pointer));
}

export class GranularEngine {
  /** lite's own world, for all that the original's calls do not reach. `deserializeGrid` replaces it. */
  sand: Sand;
  /** @internal */
  readonly littlejs?: LittleJS;
  readonly #drawLight?: DrawLight;
  readonly #definitions = new Map<number, MaterialDefinition>();
  readonly #cell = {} as Cell;
  readonly #hit = {} as Hit;
  readonly #sample = { flags: 0 } as Sample;
  readonly #raycast = {} as RaycastResult;
  #bridge: Bridge;
  #picture?: Picture;

  constructor(config: GranularEngineConfig) {
    this.sand = new Sand(() => create(config));
    this.littlejs = config.littlejs ?? globalLittleJS();
    this.#drawLight = config.drawLight;
    this.#bridge = new Bridge(this.sand);
  }

  get pixelsPerUnit(): number {
    return this.sand.cellsPerUnit;
  }

  update(): void {
    this.#bridge.setGravity(this.littlejs?.gravity);
    this.#bridge.prune();
    this.#bridge.copyIn();
    this.sand.step();
    this.#bridge.copyOut();
  }

  /** Outside a browser there is nothing to draw on, and only the lights are reported. */
  render(): void {
    if (typeof OffscreenCanvas !== "undefined") {
      if (!this.littlejs) throw new TypeError("LittleJS is missing; give its module to the config as `littlejs`");
      this.#picture ??= new Picture(this.littlejs, this.sand);
      this.#picture.draw();
    }
    if (this.#drawLight ?? globalDrawLight()) this.sand.forEachLight(this.#showLight);
  }

  readonly #showLight = ({ x, y, radius, red, green, blue, alpha }: Light): void => {
    const colour = (red | (green << 8) | (blue << 16) | (alpha << 24)) >>> 0;
    (this.#drawLight ?? globalDrawLight())?.(this.littlejs?.vec2(x, y) ?? { x, y }, radius, colour);
  };

  /** Call it in each frame, in the entity's `update`. */
  resolveEntityCollision(entity: Entity): void {
    this.#bridge.resolve(entity);
  }

  paintCircle(worldX: number, worldY: number, radiusWorld: number, materialId: number): void {
    this.sand.paintCircle(worldX, worldY, Math.max(0, radiusWorld), materialId);
  }

  paintLine(startX: number, startY: number, endX: number, endY: number, radiusWorld: number, materialId: number): void {
    this.sand.paintLine(startX, startY, endX, endY, Math.max(0, radiusWorld), materialId);
  }

  createExplosion(worldX: number, worldY: number, radiusWorld: number, power = 1): void {
    this.#bridge.copyIn();
    this.sand.explode(worldX, worldY, radiusWorld, power);
    this.#bridge.copyOut();
  }

  /** It returns the same object each time. */
  sampleWorld(worldX: number, worldY: number): Sample {
    const cell = this.sand.sample(worldX, worldY, this.#cell);
    const sample = this.#sample;
    sample.inBounds = cell.isInside;
    sample.cellX = cell.column;
    sample.cellY = cell.row;
    sample.materialId = cell.material === this.sand.bodyMaterial ? MaterialId.AIR : cell.material;
    sample.material = this.#definition(sample.materialId);
    sample.life = cell.life;
    sample.vx = cell.vx;
    return sample;
  }

  /** It returns the same object each time. A miss gives the cell at the end. */
  raycastWorld(startX: number, startY: number, endX: number, endY: number): RaycastResult {
    const hit = this.sand.raycast(startX, startY, endX, endY, ALL_BUT_AIR_AND_BODIES, this.#hit);
    const ray = this.#raycast;
    ray.hit = hit !== null;
    ray.cellX = hit?.column ?? this.worldToCellX(endX);
    ray.cellY = hit?.row ?? this.worldToCellY(endY);
    ray.worldX = this.cellToWorldX(ray.cellX);
    ray.worldY = this.cellToWorldY(ray.cellY);
    ray.materialId = hit?.material ?? MaterialId.AIR;
    ray.material = this.#definition(ray.materialId);
    ray.normalX = hit?.normalX ?? 0;
    ray.normalY = hit?.normalY ?? 0;
    ray.distance = hit?.distance ?? Math.sqrt((endX - startX) ** 2 + (endY - startY) ** 2);
    return ray;
  }

  worldToCellX(worldX: number): number {
    return Math.floor((worldX - this.sand.originX) * this.sand.cellsPerUnit);
  }

  worldToCellY(worldY: number): number {
    return Math.floor((worldY - this.sand.originY) * this.sand.cellsPerUnit);
  }

  cellToWorldX(cellX: number): number {
    return this.sand.originX + (cellX + 0.5) / this.sand.cellsPerUnit;
  }

  cellToWorldY(cellY: number): number {
    return this.sand.originY + (cellY + 0.5) / this.sand.cellsPerUnit;
  }

  getMaterialId(cellX: number, cellY: number): number {
    const { material } = this.sand.sample(this.cellToWorldX(cellX), this.cellToWorldY(cellY), this.#cell);
    return material === this.sand.bodyMaterial ? MaterialId.AIR : material;
  }

  #definition(id: number): MaterialDefinition {
    let definition = this.#definitions.get(id);
    if (definition === undefined) {
      definition = definitionOf(this.sand, id);
      this.#definitions.set(id, definition);
    }
    return definition;
  }

  /** Returns the id. */
  registerMaterial(config: MaterialConfig): number {
    this.sand.define(definitionsOf(this.sand, config));
    this.#definitions.delete(config.id);
    return config.id;
  }

  registerReaction(actor: number, target: number, actorYield: number, targetYield: number, chance = 1, life = 0): void {
    const names = (...ids: number[]) => ids.map((id) => this.sand.material(id).name);
    const reaction = { reactants: names(actor, target), products: names(actorYield, targetYield), chance, life };
    this.sand.define({ reaction: [reaction] });
  }

  /** A save in lite's format, with the materials. */
  serializeGrid(): Uint8Array<ArrayBuffer> {
    return this.sand.save();
  }

  /** Opens a save of lite's or of the original's. A bad one changes nothing. */
  deserializeGrid(save: Uint8Array): void {
    const length = lengthOf(save, "Uint8Array", "save");
    const like = this.sand.pointer;
    const sand = new Sand(() => wasm.made(call.lite_js_granular_load(like, bytes.put(save), length, result.pointer)));
    this.#bridge = new Bridge(sand);
    this.free();
    this.sand = sand;
    this.#definitions.clear();
  }

  /** Gives its memory and its texture back. */
  free(): void {
    this.sand.free();
    this.#picture?.free();
    this.#picture = undefined;
  }
}
