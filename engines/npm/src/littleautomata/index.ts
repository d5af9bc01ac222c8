import * as calls from "./calls.js";

export type { Entity } from "./bridge.js";
export * from "./calls.js";
export type { GranularEngineConfig, RaycastResult, Sample } from "./engine.js";
export type { DrawLight, LittleJS } from "./littlejs.js";
export type { Colour, MaterialConfig, MaterialDefinition } from "./materials.js";

// As the original does, for a page whose game is a classic script.
if (typeof window !== "undefined") Object.assign(window, { LittleAutomata: calls });
