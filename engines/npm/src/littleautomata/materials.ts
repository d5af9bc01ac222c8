// LittleAutomata's names for materials, and their translation into lite's definitions.
import { whole } from "../runtime/input.js";
import { type Definitions, Archetype as Kinds, type Sand } from "../sand/index.js";

export const Archetype = {
  EMPTY: 0,
  IMMOVABLE_SOLID: 1,
  FALLING_SOLID: 2,
  SLIDING_LIQUID: 3,
  RISING_GAS: 4,
  PROPAGATING_ENERGY: 5,
} as const;

export const MaterialId = {
  AIR: 0,
  BEDROCK: 1,
  STONE: 2,
  SAND: 3,
  WATER: 4,
  OIL: 5,
  FIRE: 6,
  SMOKE: 7,
  ACID: 8,
} as const;

/** `0xRRGGBB`, `0xRRGGBBAA` if it is larger than that can be, or the same digits after a `#`. */
export type Colour = number | string;

export interface MaterialConfig {
  /** 1 to 254. */
  id: number;
  name: string;
  archetype: number;
  density?: number;
  friction?: number;
  dispersionRate?: number;
  flammability?: number;
  conductivity?: number;
  lifetime?: number;
  decayInto?: number;
  baseColours?: Colour[];
  emissiveColour?: Colour;
  lightRadius?: number;
}

export interface MaterialDefinition {
  id: number;
  name: string;
  archetype: number;
  density: number;
  friction: number;
  flammability: number;
  lifetime: number;
}

const ARCHETYPES = [undefined, "solid", "powder", "liquid", "gas", "energy"] as const;

function hex(colour: Colour): string {
  if (typeof colour === "string") return colour.startsWith("#") ? colour : `#${colour}`;
  const digits = whole(colour, "a colour", 0, 0xffffffff).toString(16);
  return `#${digits.padStart(colour > 0xffffff ? 8 : 6, "0")}`;
}

/** What is left out gets the original's default. @internal */
export function definitionsOf(sand: Sand, config: MaterialConfig): Definitions {
  const { name, lightRadius = 0, decayInto = 0 } = config;
  const id = whole(config.id, "id", 1, 254);
  // The nine built-in materials are changed by their names, and a new name would get another id.
  const isBuiltIn = id <= MaterialId.ACID;
  if (isBuiltIn && sand.material(id).name !== name.toLowerCase()) {
    throw new RangeError(`id ${id} is ${sand.material(id).name}; keep that name, or use an id from 9 up`);
  }
  const material = {
    id: isBuiltIn ? undefined : id,
    name,
    archetype: ARCHETYPES[whole(config.archetype, "archetype", 1, 5)],
    density: config.density ?? 1,
    friction: config.friction ?? 0,
    dispersion: config.dispersionRate ?? 0,
    flammability: config.flammability ?? 0,
    conductivity: config.conductivity ?? 0,
    lifetime: Math.min(config.lifetime ?? 0, 255),
    decays_into: decayInto === id ? name : sand.material(decayInto).name,
    colors: (config.baseColours ?? [0]).map(hex),
    light: lightRadius > 0 && { color: hex(config.emissiveColour ?? 0), radius: lightRadius },
  };
  return { material: [material] };
}

/** @internal */
export function definitionOf(sand: Sand, id: number): MaterialDefinition {
  const { name, archetype, density, friction, flammability, lifetime } = sand.material(id);
  // The original writes its own nine with a capital.
  const shown = id <= MaterialId.ACID ? name[0].toUpperCase() + name.slice(1) : name;
  return { id, name: shown, archetype: Math.log2(archetype / Kinds.EMPTY), density, friction, flammability, lifetime };
}
