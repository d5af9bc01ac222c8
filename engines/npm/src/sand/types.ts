import type { Body } from "./body.js";

/** The kinds of material, to join with `|` into a `Filter`. `SOLID` has bedrock, but not the cells of bodies. */
export const Archetype = {
  EMPTY: 256,
  SOLID: 512,
  POWDER: 1024,
  LIQUID: 2048,
  GAS: 4096,
  ENERGY: 8192,
  BODY: 16384,
  ANY: 32512,
} as const;

/** A material's name, in any letter case, or its id. */
export type MaterialRef = string | number;

/** Some cells: those of one material, by name or id, or of archetypes, as in `Archetype.SOLID | Archetype.POWDER`. */
export type Filter = string | number;

/** A new material, or the changes to a known one. The manual's page "The materials file" has the other fields. */
export interface MaterialDefinition {
  name: string;
  /** How it moves. A new material needs this, or `inherits`. */
  archetype?: "solid" | "powder" | "liquid" | "gas" | "energy";
  /** A material whose fields and reactions it starts with. Needs `version: 2`. */
  inherits?: string;
  /** One to eight of `"#RRGGBB"` or `"#RRGGBBAA"`. Default: black. */
  colors?: string[];
  /** In kg/m³. Water has 1000. */
  density?: number;
  /** 0 to 1: steeper piles, thicker liquids. */
  friction?: number;
  /** 0 to 1: its chance in a step of catching from a flame. */
  flammability?: number;
  /** The steps until it becomes `decays_into`, or 0 for ever. */
  lifetime?: number;
  decays_into?: string;
  [field: string]: unknown;
}

/** What two touching materials become. */
export interface ReactionDefinition {
  /** Two names. With `version: 2` they may be wildcards, such as `"any liquid"`. */
  reactants: string[];
  /** A name for each reactant, or with `version: 2`, `"same"`. */
  products: string[];
  /** 0 to 1, in each step. Default: 1. */
  chance?: number;
  [field: string]: unknown;
}

/** Materials and reactions, as `lite sand --materials` reads them. */
export interface Definitions {
  /** Write 2, which has all the fields. Default: 1. */
  version?: 1 | 2;
  /** The materials to start from, for a new world. Default: those that the world would have. */
  base?: "default" | "standard" | "lifelike" | "bare";
  material?: MaterialDefinition[];
  reaction?: ReactionDefinition[];
  [field: string]: unknown;
}

export interface SandOptions {
  /** Turns on `heat`, `waves`, `air`, `electricity` and `shielded_blasts`, and adds materials such as wood and lava. */
  lifelike?: boolean;
  /** A string is the JSON of such a file. */
  materials?: Definitions | string;
  /** Decides every roll of chance. Default: 0. */
  seed?: number | bigint;
  /** Default: 16. With 1, points are in cells; bodies then need their sizes, speeds and `gravity` 16 times as large. */
  cells_per_unit?: number;
  /** The point at the bottom left corner. Default: `[0, 0]`. */
  origin?: readonly [x: number, y: number];
  /** The sides that are not walls. */
  open_edges?: readonly ("left" | "right" | "bottom" | "top")[];
  /** 1 to 255: how often the cells move in one `step`. Default: 1. */
  sub_steps?: number;
  /** 1 to 8: the fastest fall of a cell, in cells a step. Default: 4. */
  max_fall?: number;
  /** Cells have temperatures, and melt, boil and ignite. */
  heat?: boolean;
  /** Liquids have pressure and momentum: they slosh, and level through pipes. */
  waves?: boolean;
  /** There is wind, which carries gas and light powder. */
  air?: boolean;
  /** Power flows through conductors. */
  electricity?: boolean;
  /** A solid that is too strong to break shields what is behind it. */
  shielded_blasts?: boolean;
  /** The temperature at the start, in whole degrees Celsius. Default: 20. */
  ambient?: number;
  /** How many cells a blast can have in flight. Default: 4096. */
  debris_capacity?: number;
  /** How many events of a step are kept. Default: 1024. */
  event_capacity?: number;
  /** Of bodies, in units a second squared. Default: 30. */
  gravity?: number;
  /** The fastest fall of a body, in units a second. Default: 20. */
  terminal_speed?: number;
  /** The seconds that one `step` is for bodies. Default: 1 / 60. */
  time_step?: number;
  /** Your engine adds the pull of `gravity` to the velocities that it sets, so a step does not. */
  external_gravity?: boolean;
}

/** A box has a `size`, and a circle a `radius`. They are in units, and come to 1 to 256 cells each way. */
export interface BodyOptions {
  size?: readonly [width: number, height: number];
  radius?: number;
  /** Water has 1000. Default: 700. */
  density?: number;
  /** Multiplies the ground's. Default: 1 for a box, and 0.1 for a circle. */
  friction?: number;
  /** 0 to 1: the share of its speed that it keeps in a bounce. Default: 0. */
  bounce?: number;
  /** The highest ledge that it steps onto. Default: 0.125. */
  step_height?: number;
}

/** By default a character is a box of 0.375 by 0.875 and density 950 that steps up 0.25. Speeds are in units a second. */
export interface CharacterOptions extends BodyOptions {
  /** The steepest ground that it walks up, as rise over run. Default: 1.5. */
  max_slope?: number;
  /** Default: 4. */
  walk_speed?: number;
  /** Default: 50. */
  acceleration?: number;
  /** Default: 10. */
  jump_speed?: number;
  /** Default: 2.5. */
  swim_speed?: number;
  /** Through powder that has buried it. To mine, paint air. Default: 1.5. */
  dig_speed?: number;
}

export interface Material {
  id: number;
  name: string;
  /** One of `Archetype`. */
  archetype: number;
  /** The first of its palette, as `0xRRGGBBAA`. */
  color: number;
  density: number;
  friction: number;
  flammability: number;
  /** In steps, with 0 for ever. */
  lifetime: number;
}

export interface Cell {
  column: number;
  /** From the bottom. */
  row: number;
  isInside: boolean;
  /** An id. `sand.material(id).name` is its name. */
  material: number;
  /** What is left of its lifetime. 0 is for ever. */
  life: number;
  /** Its sideways momentum, -128 to 127 and positive to the right. */
  vx: number;
  /** In degrees Celsius. */
  temperature: number;
  /** Of the liquid, in cells a step. */
  flowX: number;
  flowY: number;
  /** Of the air, likewise. */
  windX: number;
  windY: number;
}

export interface Hit {
  material: number;
  body: Body | undefined;
  column: number;
  row: number;
  x: number;
  y: number;
  normalX: number;
  normalY: number;
  distance: number;
}

export interface RayOptions {
  /** Default: `Archetype.SOLID | Archetype.POWDER | Archetype.BODY`. */
  stopsAt?: Filter;
  /** A body to pass through, such as the one that shoots. */
  ignore?: Body;
}

/** Fields that its kind does not have are 0. Later versions add kinds. */
export interface SandEvent {
  /** Only a material that is defined with `version: 2` and `reports: "everything"` gives the last two. */
  kind: "reaction" | "explosion" | "ignition" | "phaseChange";
  x: number;
  y: number;
  /** The ids of a reaction's materials and products. The actor is also what caught fire, changed or went off. */
  actor: number;
  target: number;
  actorProduct: number;
  targetProduct: number;
  /** Of an explosion. */
  radius: number;
  power: number;
}

export interface Light {
  x: number;
  y: number;
  radius: number;
  /** Each from 0 to 255. */
  red: number;
  green: number;
  blue: number;
  alpha: number;
}
