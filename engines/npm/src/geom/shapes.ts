// The shapes of three.js fit these as they are, and so do plain objects.

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

export interface Ray {
  origin: Vec3;
  direction: Vec3;
}

export interface Sphere {
  center: Vec3;
  radius: number;
}

export interface Capsule {
  start: Vec3;
  end: Vec3;
  radius: number;
}

/** @internal */
export function writeVector(floats: Float32Array, at: number, vector: Vec3): void {
  floats[at] = vector.x;
  floats[at + 1] = vector.y;
  floats[at + 2] = vector.z;
}

/** Fills `target`, or a new vector. @internal */
export function readVector(floats: Float32Array, at: number, target?: Vec3): Vec3 {
  if (target === undefined) return { x: floats[at], y: floats[at + 1], z: floats[at + 2] };
  target.x = floats[at];
  target.y = floats[at + 1];
  target.z = floats[at + 2];
  return target;
}

/** Writes a `LiteRay`. @internal */
export function writeRay(floats: Float32Array, ray: Ray, maxDistance: number): void {
  writeVector(floats, 0, ray.origin);
  writeVector(floats, 3, ray.direction);
  floats[6] = maxDistance;
}

/** Writes a `LiteCapsule`. @internal */
export function writeCapsule(floats: Float32Array, shape: Sphere | Capsule): void {
  writeVector(floats, 0, "start" in shape ? shape.start : shape.center);
  writeVector(floats, 3, "start" in shape ? shape.end : shape.center);
  floats[6] = shape.radius;
}
