// The Octree of three.js 0.180's addons, with its answers, and so with the overlaps that it misses.
import { Layers, type Object3D, type Ray, type Sphere, Triangle, Vector3 } from "three";
import { code } from "./generated/three.js";
import { type Capsule, writeCapsule, writeRay } from "./geom/shapes.js";
import { ofScene } from "./geom/triangles.js";
import { Handle } from "./runtime/handle.js";
import { unsigned } from "./runtime/input.js";
import { Slot, Staging } from "./runtime/memory.js";
import { Wasm } from "./runtime/wasm.js";

const wasm = new Wasm(code);
const { call, result } = wasm;
const shapeSlot = new Slot(call);
const floats = new Staging(call, Float32Array);

class Tree extends Handle {}

function readPush(): { normal: Vector3; depth: number } | false {
  return result.i32[0] !== 0 && { normal: new Vector3().fromArray(result.f32, 2), depth: result.f32[1] };
}

/** As in three.js, each answer is a new object. The `Bvh` of `lite-worlds/geom` makes none, and is exact and faster. */
export class Octree {
  /** Which layers `fromGraphNode` reads. */
  layers = new Layers();
  trianglesPerLeaf = 8;
  maxLevel = 16;
  /** Nine floats a triangle. */
  #corners: number[] = [];
  /** Those that `addTriangle` was given or a ray has hit, by their number. */
  readonly #triangles = new Map<number, Triangle>();
  #tree?: Tree;

  addTriangle(triangle: Triangle): this {
    this.#triangles.set(this.#corners.length / 9, triangle);
    for (const { x, y, z } of [triangle.a, triangle.b, triangle.c]) this.#corners.push(x, y, z);
    return this;
  }

  /** Adds the meshes at and below `group`, in world space, and builds. */
  fromGraphNode(group: Object3D): this {
    const { positions, indices } = ofScene(group, (object) => this.layers.test((object as Object3D).layers));
    for (let corner = 0; corner < indices.length; corner++) {
      const at = 3 * indices[corner];
      this.#corners.push(positions[at], positions[at + 1], positions[at + 2]);
    }
    return this.build();
  }

  build(): this {
    const perLeaf = unsigned(this.trianglesPerLeaf, "trianglesPerLeaf");
    const maxLevel = unsigned(this.maxLevel, "maxLevel");
    const corners = floats.put(this.#corners);
    const tree = wasm.made(call.lite_js_octree_new(corners, this.#corners.length, perLeaf, maxLevel, result.pointer));
    this.#tree?.free();
    this.#tree = new Tree(tree, call.lite_js_octree_free);
    return this;
  }

  /** Empties the tree, and gives its memory back. */
  clear(): this {
    this.#tree?.free();
    this.#tree = undefined;
    this.#corners = [];
    this.#triangles.clear();
    return this;
  }

  capsuleIntersect(capsule: Capsule): { normal: Vector3; depth: number } | false {
    if (!this.#tree) return false;
    writeCapsule(shapeSlot.f32, capsule);
    wasm.check(call.lite_js_octree_capsule(this.#tree.pointer, shapeSlot.pointer, result.pointer));
    return readPush();
  }

  sphereIntersect(sphere: Sphere): { normal: Vector3; depth: number } | false {
    if (!this.#tree) return false;
    writeCapsule(shapeSlot.f32, sphere);
    wasm.check(call.lite_js_octree_sphere(this.#tree.pointer, shapeSlot.pointer, result.pointer));
    return readPush();
  }

  /** The nearest triangle that the ray meets from its front. */
  rayIntersect(ray: Ray): { distance: number; triangle: Triangle; position: Vector3 } | false {
    if (!this.#tree) return false;
    writeRay(shapeSlot.f32, ray, Infinity);
    wasm.check(call.lite_js_octree_ray(this.#tree.pointer, shapeSlot.pointer, result.pointer));
    const { f32, i32 } = result;
    if (i32[0] < 0) return false;
    return { distance: f32[1], triangle: this.#triangle(i32[0]), position: new Vector3().fromArray(f32, 2) };
  }

  #triangle(number: number): Triangle {
    let triangle = this.#triangles.get(number);
    if (triangle === undefined) {
      const corner = (nth: number) => new Vector3().fromArray(this.#corners, 9 * number + 3 * nth);
      triangle = new Triangle(corner(0), corner(1), corner(2));
      this.#triangles.set(number, triangle);
    }
    return triangle;
  }
}
