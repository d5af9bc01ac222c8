import type { Body } from "./body.js";

/** Join them with `|` to say what a ray stops at, or what a brush replaces. `SOLID` leaves out the cells of bodies. */
export const Archetype = { EMPTY: 1, SOLID: 2, POWDER: 4, LIQUID: 8, GAS: 16, ENERGY: 32, BODY: 64, ANY: 127 } as const;

/** A material's name, in any letter case, or its id. */
export type MaterialName = string | number;

/** Materials and reactions, as `lite sand --materials` reads them. */
export interface Definitions {
  version?: 1 | 2;
  base?: "default" | "standard" | "lifelike";
  material?: { name: string; archetype?: "solid" | "powder" | "liquid" | "gas" | "energy"; [field: string]: unknown }[];
  reaction?: { reactants: string[]; products: string[]; chance?: number; [field: string]: unknown }[];
  [field: string]: unknown;
}

export interface SandOptions {
  /** Turns on every lifelike part, with the materials that go with them. */
  lifelike?: boolean;
  /** A string is the JSON of such a file. */
  materials?: Definitions | string;
  seed?: number | bigint;
  /** Default: 16. With 1, points are in cells. */
  cells_per_unit?: number;
  /** The point at the bottom left corner. Default: `[0, 0]`. */
  origin?: readonly [x: number, y: number];
  /** The sides that are not walls. */
  open_edges?: readonly ("left" | "right" | "bottom" | "top")[];
  sub_steps?: number;
  max_fall?: number;
  heat?: boolean;
  waves?: boolean;
  air?: boolean;
  electricity?: boolean;
  shielded_blasts?: boolean;
  ambient?: number;
  debris_capacity?: number;
  event_capacity?: number;
  /** Of bodies, in units a second squared. Default: 30. */
  gravity?: number;
  terminal_speed?: number;
  time_step?: number;
  external_gravity?: boolean;
}

/** A box has a `size`, and a circle a `radius`. */
export interface BodyOptions {
  size?: readonly [width: number, height: number];
  radius?: number;
  /** Water has 1000. Default: 700. */
  density?: number;
  friction?: number;
  bounce?: number;
  step_height?: number;
}

export interface CharacterOptions extends BodyOptions {
  max_slope?: number;
  walk_speed?: number;
  acceleration?: number;
  jump_speed?: number;
  swim_speed?: number;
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
  material: number;
  life: number;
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
  stopsAt?: number;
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
