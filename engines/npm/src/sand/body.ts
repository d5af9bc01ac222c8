import type { Slot } from "../runtime/memory.js";
import type { Sand } from "./sand.js";
import { call, result, wasm } from "./wasm.js";

const materialOrNone = (id: number) => (id < 0 ? undefined : id);

/** A box, a circle or a character. Its cells are clear in the picture, for your sprite. */
export class Body {
  /** It names the same body after a rollback or a save. */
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

  get wall(): number | undefined {
    return materialOrNone(this.state().i32[6]);
  }

  get ceiling(): number | undefined {
    return materialOrNone(this.state().i32[7]);
  }

  get isBuried(): boolean {
    return this.state().i32[8] !== 0;
  }

  /** A body outside the world does not move. */
  get isOutside(): boolean {
    return this.state().i32[9] !== 0;
  }

  setPosition(x: number, y: number): void {
    wasm.check(call.lite_sand_set_position(this.#sand.pointer, this.id, x, y));
  }

  setVelocity(x: number, y: number): void {
    wasm.check(call.lite_sand_set_velocity(this.#sand.pointer, this.id, x, y));
  }

  /** Sets what a character's player holds down, until the next call. `walk` is -1 to 1. */
  control(walk: number, jump = false, dive = false): void {
    wasm.check(call.lite_sand_set_controls(this.#sand.pointer, this.id, walk, jump ? 1 : 0, dive ? 1 : 0));
  }

  /** Its cells become air in the next step. Any later use throws, unless a rollback brings it back. */
  remove(): void {
    wasm.check(call.lite_sand_remove_body(this.#sand.pointer, this.id));
  }
}
