import type { Slot } from "../runtime/memory.js";
import type { Sand } from "./sand.js";
import { Archetype, type Filter } from "./types.js";
import { call, result, wasm } from "./wasm.js";

const materialOrNone = (id: number) => (id < 0 ? undefined : id);

/** A box, a circle or a character. Its cells are clear in the picture, for your sprite. */
export class Body {
  /** It names the same body after a rollback or a save. For JSON, store `String(id)`, which `Sand.body` takes. */
  readonly id: bigint;
  /** The high half of the id. @internal */
  readonly generation: number;
  readonly #sand: Sand;

  /** @internal */
  constructor(sand: Sand, id: bigint) {
    this.#sand = sand;
    this.id = id;
    this.generation = Number(BigInt.asIntN(32, id >> 32n));
  }

  /** A `LiteBody`. @internal */
  state(): Slot {
    wasm.check(call.lite_sand_body(this.#sand.pointer, this.id, result.pointer));
    return result;
  }

  /** Of its centre. */
  get x(): number {
    return this.state().f32[0];
  }

  get y(): number {
    return this.state().f32[1];
  }

  /** In units, as it was made. A circle's is its diameter. */
  get width(): number {
    return this.state().f32[10];
  }

  get height(): number {
    return this.state().f32[11];
  }

  /** In units a second. */
  get velocityX(): number {
    return this.state().f32[2];
  }

  get velocityY(): number {
    return this.state().f32[3];
  }

  /** The share of it that is in liquid, from 0 to 1. */
  get submerged(): number {
    return this.state().f32[4];
  }

  /** The id of the material that it stands on, if any. */
  get ground(): number | undefined {
    return materialOrNone(this.state().i32[5]);
  }

  /** The id of the material that stopped it on the left or the right in the last step, if any. */
  get wall(): number | undefined {
    return materialOrNone(this.state().i32[6]);
  }

  /** The id of the material that stopped it from above in the last step, if any. */
  get ceiling(): number | undefined {
    return materialOrNone(this.state().i32[7]);
  }

  /** How fast it ran into the ground in the last step, in units a second, for the harm of a fall. 0 in the air. */
  get landingSpeed(): number {
    return this.state().f32[12];
  }

  /** A solid or resting powder is inside it, or it is a character that powder has shut in. */
  get isBuried(): boolean {
    return this.state().i32[8] !== 0;
  }

  /** A body outside the world does not move. */
  get isOutside(): boolean {
    return this.state().i32[9] !== 0;
  }

  /** Whether a cell that passes `filter` is beside or inside it. Nothing harms a body, so ask this, as for `"lava"`. */
  touches(filter: Filter): boolean {
    return this.#touch(filter).i32[0] > 0;
  }

  /** Of the hottest cell beside or inside it, in degrees Celsius. */
  get hottestTouch(): number {
    return this.#touch(Archetype.ANY).f32[1];
  }

  /** A `LiteTouch`. */
  #touch(filter: Filter): Slot {
    wasm.check(call.lite_sand_body_touches(this.#sand.pointer, this.id, this.#sand.materialId(filter), result.pointer));
    return result;
  }

  /** Puts its centre at a point, whatever is in between. */
  setPosition(x: number, y: number): void {
    wasm.check(call.lite_sand_set_body_position(this.#sand.pointer, this.id, x, y));
  }

  /** In units a second. */
  setVelocity(x: number, y: number): void {
    wasm.check(call.lite_sand_set_body_velocity(this.#sand.pointer, this.id, x, y));
  }

  /**
   * Sets what a character's player holds down, until the next call. `walk` is -1 for left to 1 for right. `jump` also
   * swims up, and `dive` swims down. Other bodies ignore it.
   */
  setControls(walk: number, jump = false, dive = false): void {
    wasm.check(call.lite_sand_set_body_controls(this.#sand.pointer, this.id, walk, jump ? 1 : 0, dive ? 1 : 0));
  }

  /** Its cells become air in the next step. Any later use throws, unless a rollback brings it back. */
  remove(): void {
    wasm.check(call.lite_sand_remove_body(this.#sand.pointer, this.id));
  }
}
