// Times the package beside its peers: `node bench/speed.mjs [MESHES]`, with the folder of the benchmarks' PLY files.
// The sides of a case take turns, and the table gives the median of each. With --check, a missed target fails.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Bvh } from "lite-worlds/geom";
import { createNoise } from "lite-worlds/lite-noise";
import { Noise } from "lite-worlds/noise";
import { Octree } from "lite-worlds/three";
import { createNoise2D, createNoise3D } from "simplex-noise";
import * as THREE from "three";
import { PLYLoader } from "three/addons/loaders/PLYLoader.js";
import { Capsule } from "three/addons/math/Capsule.js";
import { Octree as TheirOctree } from "three/addons/math/Octree.js";
import { MeshBVH, SAH } from "three-mesh-bvh";

const { values: flags, positionals } = parseArgs({ options: { check: { type: "boolean" } }, allowPositionals: true });
const meshes = positionals[0] ?? fileURLToPath(new URL("../../../../shared/reference/meshes", import.meta.url));
const WARM_UP = 4;
const ROUNDS = 9;
const RAYS = 10_000;

/** @type {Record<string, string | number>[]} */
const rows = [];

/** Each side does `count` things. @type {(name: string, count: number, ours: () => unknown, peers: Record<string, () => unknown>, target?: number) => void} */
function compare(name, count, ours, peers, target) {
  const sides = [ours, ...Object.values(peers)];
  /** @type {number[][]} */
  const times = sides.map(() => []);
  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    for (const [index, side] of sides.entries()) {
      const start = performance.now();
      side();
      if (round >= WARM_UP) times[index].push(performance.now() - start);
    }
  }
  const [own, ...others] = times.map((list) => (list.sort((a, b) => a - b)[ROUNDS >> 1] * 1e6) / count);
  for (const [index, peer] of Object.keys(peers).entries()) {
    const speedup = others[index] / own;
    if (flags.check && target && speedup < target) process.exitCode = 1;
    const [ns, theirs, times] = [own, others[index], speedup].map((value) => Number(value.toPrecision(3)));
    rows.push({ case: name, "our ns": ns, peer, "its ns": theirs, times, target: target ?? "" });
  }
}

function grids() {
  const [flat, solid] = [createNoise2D(), createNoise3D()];
  const out = new Float32Array(512 * 512);
  const square = { width: 512, height: 512 };
  /** @type {(frequency: number) => void} */
  const plane = (frequency) => {
    for (let y = 0; y < 512; y++) for (let x = 0; x < 512; x++) out[512 * y + x] = flat(x * frequency, y * frequency);
  };
  const layered = () => {
    for (let at = 0; at < out.length; at++) {
      let sum = 0;
      for (let scale = 1; scale <= 8; scale *= 2)
        sum += flat((at & 511) * 0.01 * scale, (at >> 9) * 0.01 * scale) / scale;
      out[at] = sum / 1.875;
    }
  };
  const cube = () => {
    for (let at = 0; at < out.length; at++)
      out[at] = solid((at & 63) * 0.03, ((at >> 6) & 63) * 0.03, (at >> 12) * 0.03);
  };
  const [wide, fine, four] = [new Noise(), new Noise({ frequency: 0.2 }), new Noise({ octaves: 4 })];
  const [deep, original] = [new Noise({ dimensions: 3, frequency: 0.03 }), createNoise(1)];
  /** @type {(name: string, ours: () => unknown, theirs: () => unknown, target?: number) => void} */
  const beside = (name, ours, theirs, target) => compare(name, out.length, ours, { "simplex-noise": theirs }, target);
  beside(
    "2D grid",
    () => wide.fill(square, out),
    () => plane(0.01),
    3,
  );
  beside(
    "2D grid, fine",
    () => fine.fill(square, out),
    () => plane(0.2),
    3,
  );
  beside("2D grid, 4 octaves", () => four.fill(square, out), layered, 3);
  beside("3D grid", () => deep.fill({ width: 64, height: 64, depth: 64 }, out), cube, 3);
  const singly = () => {
    for (let at = 0; at < out.length; at++) out[at] = wide.sample(at & 511, at >> 9);
  };
  beside("2D, point by point", singly, () => plane(0.01));
  beside("fillField2, 4 octaves", () => original.fillField2(out, 512, 512), layered);
}

/** @type {(name: string, hasOctree: boolean) => void} */
function queries(name, hasOctree) {
  const geometry = new PLYLoader().parse(new Uint8Array(readFileSync(`${meshes}/${name}.ply`)).buffer);
  const box = new THREE.Box3().setFromObject(new THREE.Mesh(geometry));
  const size = box.getSize(new THREE.Vector3());
  const random = () => THREE.MathUtils.seededRandom();
  const inside = () => new THREE.Vector3(random(), random(), random()).multiply(size).add(box.min);
  // From one point in the bounds towards another.
  const rays = Array.from({ length: RAYS }, () => new THREE.Ray(inside()).lookAt(inside()));
  const packed = new Float32Array(rays.flatMap((ray) => [...ray.origin, ...ray.direction]));

  const ours = new Bvh(geometry);
  const theirs = new MeshBVH(geometry.clone(), { strategy: SAH });
  const [hit, distances] = [{}, new Float32Array(RAYS)];
  /** @type {(cast: (ray: THREE.Ray) => unknown) => () => number} */
  const each = (cast) => () => rays.reduce((hits, ray) => hits + (cast(ray) ? 1 : 0), 0);
  const single = each((ray) => ours.raycast(ray, hit));
  /** @type {Record<string, () => number>} */
  const peers = { "three-mesh-bvh": each((ray) => theirs.raycastFirst(ray, THREE.DoubleSide)) };
  if (Math.abs(single() - peers["three-mesh-bvh"]()) > RAYS / 1000) throw new Error("the two sides hit other things");
  compare(`${name}: rays in bulk`, RAYS, () => ours.raycastMany(packed, distances), peers, 1.5);
  if (!hasOctree) return compare(`${name}: single rays`, RAYS, single, peers, 1.5);

  const [octree, theirOctree] = [new Octree(), new TheirOctree()].map((tree) =>
    tree.fromGraphNode(new THREE.Mesh(geometry)),
  );
  const octreeRays = { Octree: each((ray) => theirOctree.rayIntersect(ray)) };
  compare(`${name}: single rays`, RAYS, single, { ...peers, ...octreeRays }, 1.5);
  compare(
    `${name}: our Octree's rays`,
    RAYS,
    each((ray) => octree.rayIntersect(ray)),
    octreeRays,
    1.5,
  );
  const capsules = rays.map(({ origin }) => new Capsule(origin, origin.clone().setY(origin.y + 0.65), 0.35));
  /** @type {(tree: Octree | TheirOctree) => () => unknown} */
  const pushes = (tree) => () => capsules.filter((capsule) => tree.capsuleIntersect(capsule));
  compare(`${name}: our Octree's capsules`, RAYS, pushes(octree), { Octree: pushes(theirOctree) });
}

THREE.MathUtils.seededRandom(1);
grids();
queries("collision-world", true);
// three.js's Octree takes too long to build for these.
queries("mountain", false);
queries("scorpion", false);
console.table(rows);
