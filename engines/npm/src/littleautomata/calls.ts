// The calls of LittleAutomata, which act on one shared engine.
import type { Entity } from "./bridge.js";
import { GranularEngine, type GranularEngineConfig, type RaycastResult, type Sample } from "./engine.js";
import type { MaterialConfig } from "./materials.js";

export { GranularEngine } from "./engine.js";
export { Archetype, MaterialId } from "./materials.js";

/** The engine of the last `initGranularEngine`. */
export let granularEngine: GranularEngine | null = null;

let isPlugin = false;
/** LittleJS cannot take a plug-in away again, so it is added once and then switched. */
let wasAdded = false;

function engine(): GranularEngine {
  if (granularEngine === null) throw new TypeError("there is no engine yet; call initGranularEngine first");
  return granularEngine;
}

export function initGranularEngine(config: GranularEngineConfig): GranularEngine {
  const made = new GranularEngine(config);
  if (config.plugin && !wasAdded) {
    if (!made.littlejs) throw new TypeError("LittleJS is missing; give its module to the config as `littlejs`");
    made.littlejs.engineAddPlugin(
      () => isPlugin && !made.littlejs?.paused && updateGranularEngine(),
      () => isPlugin && renderGranularEngine(),
    );
    wasAdded = true;
  }
  isPlugin = config.plugin ?? false;
  granularEngine = made;
  return made;
}

export function updateGranularEngine(): void {
  engine().update();
}

export function renderGranularEngine(): void {
  engine().render();
}

export function paintCircle(worldX: number, worldY: number, radiusWorld: number, materialId: number): void {
  engine().paintCircle(worldX, worldY, radiusWorld, materialId);
}

export function paintLine(
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  radiusWorld: number,
  materialId: number,
): void {
  engine().paintLine(x0, y0, x1, y1, radiusWorld, materialId);
}

export function createExplosion(worldX: number, worldY: number, radiusWorld: number, power = 1): void {
  engine().createExplosion(worldX, worldY, radiusWorld, power);
}

/** It returns the same object each time. */
export function sampleWorld(worldX: number, worldY: number): Sample {
  return engine().sampleWorld(worldX, worldY);
}

/** It returns the same object each time. */
export function raycastWorld(startX: number, startY: number, endX: number, endY: number): RaycastResult {
  return engine().raycastWorld(startX, startY, endX, endY);
}

export function registerMaterial(config: MaterialConfig): number {
  return engine().registerMaterial(config);
}

export function registerReaction(
  actor: number,
  target: number,
  actorYield: number,
  targetYield: number,
  chance = 1,
  life = 0,
): void {
  engine().registerReaction(actor, target, actorYield, targetYield, chance, life);
}

export function serializeGrid(): Uint8Array<ArrayBuffer> {
  return engine().serializeGrid();
}

export function deserializeGrid(save: Uint8Array): void {
  engine().deserializeGrid(save);
}

export const GranularPhysicsBridge = {
  /** Call it in each frame, in the entity's `update`. */
  resolveEntityCollision(entity: Entity): void {
    engine().resolveEntityCollision(entity);
  },
};
