import { code } from "../generated/geom.js";
import { Handle } from "../runtime/handle.js";
import { json, lengthOf, requireLength } from "../runtime/input.js";
import { Slot, Staging } from "../runtime/memory.js";
import { Wasm } from "../runtime/wasm.js";
import type { Capsule, Ray, Sphere, Vec3 } from "./shapes.js";
import { readVector, writeCapsule, writeRay, writeVector } from "./shapes.js";
import { type Gathered, gather, type SceneObject, type Source } from "./triangles.js";

export type { Capsule, Ray, Sphere, Vec3 } from "./shapes.js";
export type { Geometry, SceneObject, Source, Triangles } from "./triangles.js";

const wasm = new Wasm(code);
const { call, result } = wasm;
const shapeSlot = new Slot(call);
const motionSlot = new Slot(call);
const floats = new Staging(call, Float32Array);
const indexList = new Staging(call, Uint32Array);
const hitList = new Staging(call, Float32Array);

/** The floats in a `LiteRay` and in a `LiteHit`. */
const RAY = 7;
const HIT = 11;
/** The rays of one call into wasm: few enough to stay in the cache. */
const BATCH = 256;

export interface Hit {
  triangle: number;
  /** For a sweep, this is the share of the motion that is free, from 0 to 1. */
  distance: number;
  point: Vec3;
  /** 0 for a closest point. */
  normal: Vec3;
  /** Of the triangle's three corners, to blend their attributes. Only rays have them. */
  weights: Vec3;
}

/** The move that frees a shape: `depth` along `normal`. */
export interface Push {
  depth: number;
  normal: Vec3;
}

function readHit(target: Partial<Hit> | undefined): Hit | null {
  const { f32, i32 } = result;
  if (i32[0] < 0) return null;
  target ??= {};
  target.triangle = i32[0];
  target.distance = f32[1];
  target.point = readVector(f32, 2, target.point);
  target.normal = readVector(f32, 5, target.normal);
  target.weights = readVector(f32, 8, target.weights);
  return target as Hit;
}

/**
 * A tree over a copy of some triangles, which have two sides.
 *
 * Each query gives `null` if it meets nothing. Otherwise it fills `target` and the vectors in it, such as a `Vector3`,
 * or else makes a new object.
 */
export class Bvh extends Handle {
  readonly #owners: Gathered["owners"];

  /** An `Object3D` gives all meshes at and below it, in world space. */
  constructor(source: Source) {
    const { positions, indices, owners } = gather(source);
    const corners = indices ? indexList.put(indices) : 0;
    const status = call.lite_bvh_new(
      floats.put(positions),
      positions.length,
      corners,
      indices?.length ?? 0,
      result.pointer,
    );
    super(wasm.made(status), call.lite_bvh_free);
    this.#owners = owners;
  }

  /** Follows vertices that have moved, for less than a new tree costs. The triangles must be the same. */
  refit(source: Source): void {
    const { positions, indices } = gather(source);
    const corners = indices ? indexList.put(indices) : 0;
    wasm.check(
      call.lite_bvh_refit(this.pointer, floats.put(positions), positions.length, corners, indices?.length ?? 0),
    );
  }

  /** The mesh that a triangle is from, if the tree was made of an `Object3D`. */
  objectOf(triangle: number): SceneObject | undefined {
    const owners = this.#owners ?? [];
    for (let index = owners.length - 1; index >= 0; index--) {
      if (owners[index].first <= triangle) return owners[index].object;
    }
    return undefined;
  }

  /** The nearest hit. */
  raycast(ray: Ray, target?: Partial<Hit>, maxDistance = Infinity): Hit | null {
    writeRay(shapeSlot.f32, ray, maxDistance);
    wasm.check(call.lite_bvh_raycast(this.pointer, shapeSlot.pointer, result.pointer, 1));
    return readHit(target);
  }

  /**
   * Casts rays of six floats each: the origin, then the direction. A miss has the distance `Infinity` and the triangle
   * -1. If a ray is refused, the answers to some before it have been written.
   */
  raycastMany(rays: Float32Array, distances: Float32Array, triangles?: Int32Array): void {
    const count = lengthOf(distances, "Float32Array", "distances");
    requireLength(rays, "Float32Array", "rays", 6 * count);
    if (triangles) requireLength(triangles, "Int32Array", "triangles", count);
    const from = floats.reserve(RAY * BATCH);
    const to = hitList.reserve(HIT * BATCH);
    for (let first = 0; first < count; first += BATCH) {
      const size = Math.min(BATCH, count - first);
      const batch = floats.view(RAY * BATCH);
      for (let nth = 0; nth < size; nth++) {
        for (let field = 0; field < 6; field++) batch[RAY * nth + field] = rays[6 * (first + nth) + field];
        batch[RAY * nth + 6] = Infinity;
      }
      wasm.check(call.lite_bvh_raycast(this.pointer, from, to, size));
      const hits = hitList.view(HIT * BATCH);
      const words = hitList.words();
      for (let nth = 0; nth < size; nth++) {
        const triangle = words[HIT * nth];
        distances[first + nth] = triangle < 0 ? Infinity : hits[HIT * nth + 1];
        if (triangles) triangles[first + nth] = triangle;
      }
    }
  }

  /** The nearest point of the mesh. */
  closestPoint(point: Vec3, target?: Partial<Hit>, maxDistance = Infinity): Hit | null {
    writeVector(shapeSlot.f32, 0, point);
    wasm.check(call.lite_bvh_closest_point(this.pointer, shapeSlot.pointer, maxDistance, result.pointer));
    return readHit(target);
  }

  /** One move that frees a shape from all triangles, where there is room. */
  push(shape: Sphere | Capsule, target?: Partial<Push>): Push | null {
    writeCapsule(shapeSlot.f32, shape);
    wasm.check(call.lite_bvh_push(this.pointer, shapeSlot.pointer, result.pointer));
    if (result.i32[0] === 0) return null;
    target ??= {};
    target.depth = result.f32[1];
    target.normal = readVector(result.f32, 2, target.normal);
    return target as Push;
  }

  /** The first touch of a shape along a straight motion of any length. */
  sweep(shape: Sphere | Capsule, motion: Vec3, target?: Partial<Hit>): Hit | null {
    writeCapsule(shapeSlot.f32, shape);
    writeVector(motionSlot.f32, 0, motion);
    wasm.check(call.lite_bvh_sweep(this.pointer, shapeSlot.pointer, motionSlot.pointer, result.pointer));
    return readHit(target);
  }
}

/** The defaults suit metres. */
export interface CharacterOptions {
  /** Default: 0.35. */
  radius?: number;
  /** Default: 1.7. */
  height?: number;
  /** Default: `[0, 1, 0]`. */
  up?: readonly [number, number, number];
  /** In radians. Default: 45 degrees. */
  max_slope_angle?: number;
  /** Default: 0.3. */
  step_height?: number;
  /** Default: 0.3. */
  snap_distance?: number;
}

const isZero = (floats: Float32Array, at: number) => floats[at] === 0 && floats[at + 1] === 0 && floats[at + 2] === 0;

/** A capsule that slides along walls, climbs steps and keeps to the ground. */
export class Character extends Handle {
  /** What the last move met. */
  onGround = false;
  atWall = false;
  atCeiling = false;
  /** 0 in the air. */
  readonly groundNormal: Vec3 = { x: 0, y: 0, z: 0 };

  constructor(options?: CharacterOptions) {
    super(wasm.made(call.lite_character_new(wasm.text(json(options)), result.pointer)), call.lite_character_free);
  }

  /** Moves `position`, which is that of its feet, by as much of `motion` as `level` allows. Gravity is up to you. */
  move<T extends Vec3>(level: Bvh, position: T, motion: Vec3): T {
    if (!(level instanceof Bvh)) throw new TypeError("`level` is not a Bvh; pass one");
    writeVector(shapeSlot.f32, 0, position);
    writeVector(motionSlot.f32, 0, motion);
    wasm.check(
      call.lite_character_move(this.pointer, level.pointer, shapeSlot.pointer, motionSlot.pointer, result.pointer),
    );
    const { f32 } = result;
    readVector(f32, 0, position);
    readVector(f32, 3, this.groundNormal);
    this.onGround = !isZero(f32, 3);
    this.atWall = !isZero(f32, 6);
    this.atCeiling = !isZero(f32, 9);
    return position;
  }
}
