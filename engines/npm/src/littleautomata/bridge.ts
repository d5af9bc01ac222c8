// Gives each of LittleJS's objects a body. LittleJS and the game decide the velocity, and the body the position.
// A fraction that is passed to a function of ours may become garbage, so this calls wasm directly.
import type { Body, Sand } from "../sand/index.js";
import { call, wasm } from "../sand/wasm.js";
import type { Vector2 } from "./littlejs.js";

/** An `EngineObject`. */
export interface Entity {
  pos: Vector2;
  size: Vector2;
  /** In units a frame. */
  velocity: Vector2;
  groundObject?: unknown;
  destroyed?: boolean;
  /** Water has 1000, which is the default. It is read when the entity is first resolved. */
  density?: number;
}

interface Link {
  entity: Entity;
  body: Body;
  width: number;
  height: number;
  /** Of the entity after the last step, in units a frame. */
  speed: number;
  isResolved: boolean;
}

/** The fields of a `LiteBody`. */
const X = 0;
const Y = 1;
const VELOCITY_X = 2;
const VELOCITY_Y = 3;
const GROUND_MATERIAL = 5;
const IS_OUTSIDE = 9;

/** LittleJS's frames in a second. */
const RATE = 60;
/** LittleJS's default `objectMaxSpeed`, in units a second. */
const TERMINAL_SPEED = RATE;
/** The highest ledge that an entity steps onto, in cells. */
const STEP_CELLS = 4;
/** What an entity stands on. A friction of 1 keeps all speed in LittleJS, since the body has its own. */
const GROUND = { friction: 1, restitution: 0, mass: 0, velocity: { x: 0, y: 0 } };

/** @internal */
export class Bridge {
  readonly #sand: Sand;
  readonly #links: Link[] = [];
  readonly #linkOf = new Map<Entity, Link>();
  /** Downward, in units a frame squared. */
  #gravity = 0;

  constructor(sand: Sand) {
    this.#sand = sand;
    this.#reset();
  }

  /** Buoyancy and friction follow the engine's gravity. A set of bodies has one for good, so a change needs a new set. */
  setGravity(pull: Vector2 | undefined): void {
    const gravity = pull !== undefined && pull.y < 0 ? -pull.y : 0;
    if (gravity === this.#gravity) return;
    this.#gravity = gravity;
    this.#reset();
  }

  #reset(): void {
    wasm.check(call.lite_js_granular_reset_bodies(this.#sand.pointer, this.#gravity * RATE * RATE, TERMINAL_SPEED));
    this.#links.length = 0;
    this.#linkOf.clear();
  }

  resolve(entity: Entity): void {
    let link = this.#linkOf.get(entity);
    if (link === undefined) {
      link = {
        entity,
        body: this.#addBody(entity),
        width: entity.size.x,
        height: entity.size.y,
        speed: 0,
        isResolved: true,
      };
      this.#links.push(link);
      this.#linkOf.set(entity, link);
    } else if (link.width !== entity.size.x || link.height !== entity.size.y) {
      const resized = this.#addBody(entity);
      link.body.remove();
      link.body = resized;
      link.width = entity.size.x;
      link.height = entity.size.y;
    }
    link.isResolved = true;
    this.#follow(link);
    // This undoes LittleJS's own move, which knew nothing of the grid.
    const { f32, i32 } = link.body.state();
    entity.pos.x = f32[X];
    entity.pos.y = f32[Y];
    if (i32[GROUND_MATERIAL] >= 0) entity.groundObject = GROUND;
  }

  #addBody({ pos, size, density = 1000 }: Entity): Body {
    const cell = 1 / this.#sand.cellsPerUnit;
    const box = [Math.max(size.x, cell), Math.max(size.y, cell)] as const;
    return this.#sand.addBody(pos.x, pos.y, { size: box, density, step_height: STEP_CELLS * cell });
  }

  /** Moves the body to its entity if that is further off than a frame can take it, or is outside the grid. */
  #follow({ entity: { pos, velocity }, body, speed }: Link): void {
    const slack = this.#gravity + 1 / this.#sand.cellsPerUnit;
    const reach = speed + Math.abs(velocity.x) + Math.abs(velocity.y) + slack;
    const { f32, i32 } = body.state();
    if (i32[IS_OUTSIDE] !== 0 || Math.abs(pos.x - f32[X]) + Math.abs(pos.y - f32[Y]) > reach) {
      wasm.check(call.lite_sand_set_body_position(this.#sand.pointer, body.id, pos.x, pos.y));
    }
  }

  /** Drops the bodies of entities that are destroyed, or that were not resolved since the last step. */
  prune(): void {
    const links = this.#links;
    let kept = 0;
    for (let index = 0; index < links.length; index++) {
      const link = links[index];
      if (link.isResolved && !link.entity.destroyed) {
        link.isResolved = false;
        links[kept++] = link;
      } else {
        link.body.remove();
        this.#linkOf.delete(link.entity);
      }
    }
    links.length = kept;
  }

  /** Before anything that moves the bodies. */
  copyIn(): void {
    for (let index = 0; index < this.#links.length; index++) {
      const link = this.#links[index];
      this.#follow(link);
      const { x, y } = link.entity.velocity;
      wasm.check(call.lite_sand_set_body_velocity(this.#sand.pointer, link.body.id, x * RATE, y * RATE));
    }
  }

  /** After it. */
  copyOut(): void {
    for (let index = 0; index < this.#links.length; index++) {
      const link = this.#links[index];
      const { pos, velocity } = link.entity;
      const { f32 } = link.body.state();
      pos.x = f32[X];
      pos.y = f32[Y];
      velocity.x = f32[VELOCITY_X] / RATE;
      velocity.y = f32[VELOCITY_Y] / RATE;
      link.speed = Math.abs(velocity.x) + Math.abs(velocity.y);
    }
  }
}
