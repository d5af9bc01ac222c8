// Reads triangles from arrays, and from the geometry and objects of three.js, without importing it.
import { typeOf, unsigned } from "../runtime/input.js";

/** Three floats a vertex, and three indices a triangle. Without indices, each three vertices are a triangle. */
export interface Triangles {
  positions: ArrayLike<number>;
  indices?: ArrayLike<number>;
}

interface Attribute {
  count: number;
  array: ArrayLike<number>;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

/** A `BufferGeometry` of three.js. */
export interface Geometry {
  getAttribute(name: "position"): Attribute | undefined;
  index: Attribute | null;
}

/** An `Object3D` of three.js. */
export interface SceneObject {
  matrixWorld: { elements: ArrayLike<number> };
  updateWorldMatrix(parents: boolean, children: boolean): void;
  traverse(visit: (object: SceneObject) => void): void;
}

interface Mesh extends SceneObject {
  isMesh?: boolean;
  geometry: Geometry;
  /** These two are an `InstancedMesh`'s. */
  instanceMatrix?: Attribute;
  count: number;
}

export type Source = Triangles | Geometry | SceneObject;

/** Triangles, and for a scene each mesh with the number of its first triangle. @internal */
export interface Gathered extends Triangles {
  owners?: { object: SceneObject; first: number }[];
}

function ofGeometry(geometry: Geometry): Triangles {
  // A mesh that has no positions yet draws nothing.
  const attribute = geometry.getAttribute("position");
  if (attribute === undefined) return { positions: [] };
  const indices = geometry.index?.array;
  if (typeOf(attribute.array) === "Float32Array" && attribute.array.length === 3 * attribute.count) {
    return { positions: attribute.array, indices };
  }
  // It is interleaved or quantised.
  const positions = new Float32Array(3 * attribute.count);
  for (let vertex = 0; vertex < attribute.count; vertex++) {
    positions[3 * vertex] = attribute.getX(vertex);
    positions[3 * vertex + 1] = attribute.getY(vertex);
    positions[3 * vertex + 2] = attribute.getZ(vertex);
  }
  return { positions, indices };
}

/** Carries points through the affine matrix that starts at `at` in `matrix`, which is stored by columns. */
function transformed(points: ArrayLike<number>, matrix: ArrayLike<number>, at: number): Float64Array {
  const moved = new Float64Array(points.length);
  for (let point = 0; point < points.length; point += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const row = at + axis;
      const turned = matrix[row] * points[point] + matrix[row + 4] * points[point + 1];
      moved[point + axis] = turned + matrix[row + 8] * points[point + 2] + matrix[row + 12];
    }
  }
  return moved;
}

/** The meshes at and below `root` that it `accepts`, with each of their instances, in world space. @internal */
export function ofScene(root: SceneObject, accepts = (_: SceneObject) => true): Required<Gathered> {
  const all = { positions: [] as number[], indices: [] as number[], owners: [] as Required<Gathered>["owners"] };
  root.updateWorldMatrix(true, true);
  root.traverse((object) => {
    const { isMesh, geometry, instanceMatrix, count } = object as Mesh;
    if (!isMesh || !accepts(object)) return;
    const { positions, indices } = ofGeometry(geometry);
    const corners = indices?.length ?? positions.length / 3;
    if (corners % 3 !== 0) throw new RangeError(`a mesh has ${corners} corners; use a multiple of 3`);
    all.owners.push({ object, first: all.indices.length / 3 });
    for (let instance = 0; instance < (instanceMatrix ? count : 1); instance++) {
      const first = all.positions.length / 3;
      const local = instanceMatrix ? transformed(positions, instanceMatrix.array, 16 * instance) : positions;
      for (const value of transformed(local, object.matrixWorld.elements, 0)) all.positions.push(value);
      for (let corner = 0; corner < corners; corner++) all.indices.push(first + (indices?.[corner] ?? corner));
    }
  });
  return all;
}

/** @internal */
export function gather(source: Source): Gathered {
  if ("traverse" in source) return ofScene(source);
  if ("getAttribute" in source) return ofGeometry(source);
  if (source.positions?.length === undefined) {
    throw new TypeError("there are no triangles here; pass { positions, indices }, a BufferGeometry or an Object3D");
  }
  // A typed array of wasm's would round these, or take them for 0.
  if (Array.isArray(source.indices)) for (const index of source.indices) unsigned(index, "indices");
  return source;
}
