export { Body } from "./body.js";
export { Sand, Snapshot } from "./sand.js";
export * from "./types.js";
