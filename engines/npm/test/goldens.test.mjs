// Cases of xtask/cases, made through the package. The expected hashes are read from goldens/.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ColorConverter, ColorMap } from "lite-worlds/color";
import { Bvh, Character } from "lite-worlds/geom";
import * as original from "lite-worlds/lite-noise";
import { Noise } from "lite-worlds/noise";
import { Sand } from "lite-worlds/sand";
import { Terrain } from "lite-worlds/terrain";
import { Octree } from "lite-worlds/three";
import { BufferAttribute, BufferGeometry, Mesh } from "three";
import { motions, positions, queries } from "./level.mjs";

const f = Math.fround;
const range = (count) => Array.from({ length: count }, (_, index) => index);
const bytesOf = (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

function expected(file, name) {
  const lines = readFileSync(new URL(`../../../goldens/${file}.txt`, import.meta.url), "utf8").split("\n");
  return lines.find((line) => line.slice(line.indexOf(" ") + 1) === name).split(" ")[0];
}

function golden(crate, name, array) {
  const hash = bytesOf(array).reduce(
    (sum, byte) => BigInt.asUintN(64, (sum ^ BigInt(byte)) * 0x100000001b3n),
    0xcbf29ce484222325n,
  );
  assert.equal(hash.toString(16).padStart(16, "0"), expected(`${crate}/hashes`, name), name);
}

test("noise", () => {
  const layered = { seed: 42, frequency: 0.043, octaves: 3, lacunarity: 2.9 };
  golden("noise", "grid on threads", new Noise(layered).fill({ x: -30, y: 2e9, width: 100, height: 50 }));

  const variations = [
    {},
    { fractal: "ridged", jitter: 0.7 },
    { fractal: "billow", channel: 3 },
    { fractal: "slope_damped" },
    { warp: { octaves: 2 } },
    { period: [25, 0, 7.5, 100] },
  ];
  const block = { x: -7, y: 2e9, z: 3, w: -90, width: 19, height: 12, depth: 2, layers: 2 };
  for (const [kind, dimensions] of Object.entries({ value: 2, perlin: 3, simplex: 4 })) {
    const noises = variations.map((options) => new Noise({ ...layered, kind, dimensions, ...options }));
    const grids = noises.flatMap((noise) => [...noise.fill(block)]);
    golden("noise", `${kind} ${dimensions}D grid`, new Float32Array(grids));
    let place = 0.37;
    const points = range(45).map(() => {
      place *= -1.69;
      return range(dimensions).map((axis) => place * (axis - 1.3));
    });
    const singles = noises.flatMap((noise) => points.map((point) => noise.sample(...point)));
    golden("noise", `${kind} ${dimensions}D points`, new Float32Array(singles));
    const slices = noises.flatMap((noise) => [...noise.sampleMany(points.flat(), new Float32Array(45))]);
    assert.deepEqual(slices, singles);
  }
});

test("the ten hashes of @zakkster/lite-noise", () => {
  const { billow2, curl3, fbm2, fillField2, noiseLoop, ridged2, seedNoise, tileable2, tileableField2, warp2 } =
    original;
  seedNoise(42);
  const square = (side, sample) => range(side * side).map((n) => sample(n % side, Math.floor(n / side)));
  const tile = (model) => tileableField2(new Float32Array(64 * 64), 64, 64, { model, periodX: 4, periodY: 4 });
  const fields = {
    fillField2: fillField2(new Float32Array(256 * 256), 256, 256),
    warp2: square(128, (x, y) => fbm2(...Object.values(warp2(x * 0.01, y * 0.01, 1.5, {})))),
    curl3: range(8192).flatMap((n) =>
      Object.values(curl3((n % 32) * 0.05, ((n >> 5) % 32) * 0.05, (n >> 10) * 0.05, {})),
    ),
    ridged2: square(128, (x, y) => ridged2(x * 0.02, y * 0.02)),
    billow2: square(128, (x, y) => billow2(x * 0.02, y * 0.02)),
    tileable2: square(64, (x, y) => tileable2((x / 64) * 4, (y / 64) * 4, 4, 4)),
    noiseLoop: range(720).map((n) => noiseLoop((n / 720) * Math.PI * 2, 1.5)),
    tileableField2_fbm: tile("fbm"),
    tileableField2_ridged: tile("ridged"),
    tileableField2_billow: tile("billow"),
  };
  for (const [name, values] of Object.entries(fields)) {
    // The original multiplies in doubles, and so loses low bits.
    const hash = bytesOf(new Float32Array(values)).reduce((sum, byte) => ((sum ^ byte) * 16777619) >>> 0, 0x811c9dc5);
    assert.equal(hash.toString(16).padStart(8, "0"), expected("noise/published", name), name);
  }
  const cells = new Float64Array(77 * 9);
  const noise = original.createNoise(42);
  golden("noise", "compat field in f64", noise.fillField2(cells, 77, 9, { scale: 0.137, normalize: true }));
  golden("noise", "compat tile in f64", noise.tileableField2(cells, 77, 9, { periodX: 29, periodY: 2.5 }));
});

test("terrain", () => {
  const terrain = new Terrain({ seed: 1 });
  const regions = {
    landscape: { x: -70, y: -50, width: 141, height: 103 },
    landscape_coarse: { x: -9000, y: -9000, width: 45, height: 45, stride: 401 },
  };
  for (const [name, region] of Object.entries(regions)) {
    const count = region.width * region.height;
    const numbers = ["height", "moisture", "temperature", "waterLevel"].map((key) => [key, new Float32Array(count)]);
    const ids = ["biome", "item", "structure", "entity"].map((key) => [key, new Uint16Array(count)]);
    const planes = terrain.fill(region, Object.fromEntries([...numbers, ...ids]));
    const words = [...numbers.map(([, plane]) => new Uint32Array(plane.buffer)), ...ids.map(([, plane]) => plane)];
    golden("terrain", name, new Uint32Array(range(count).flatMap((at) => words.map((plane) => plane[at]))));
    const first = [
      ...numbers.map(([key]) => [key, planes[key][0]]),
      ...ids.map(([key]) => [key, terrain.names[planes[key][0]]]),
    ];
    assert.deepEqual(terrain.tile(region.x, region.y), Object.fromEntries(first));
  }
  const mesh = terrain.mesh({ x: -1500, y: 300, width: 64, height: 32, lod: 1, neighborLods: [0, 2, 3, 1] });
  golden("terrain", "mesh_vertices", new Float32Array([...mesh.positions, ...mesh.normals]));
  golden("terrain", "mesh_indices", mesh.indices);
});

test("sand", () => {
  const bark = { name: "bark", archetype: "powder", density: 900, friction: 0.8, flammability: 0.2 };
  const sand = new Sand(201, 150, { seed: 0x0123456789abcdefn, cells_per_unit: 1, materials: { material: [bark] } });
  for (const number of range(Math.floor((201 * 150) / 700))) {
    const [x, y] = [(number * 89) % 201, (number * 53) % 150];
    sand.paintCircle(x, y, 11, ["sand", "water", "oil", "fire", "bark", "acid", "smoke"][number % 7]);
    if (number % 5 === 0) sand.paintLine(x - 20, y - 15, x + 20, y - 11, 0, "stone");
  }
  const pixels = new Uint8ClampedArray(4 * 201 * 150);
  for (const _ of range(80)) {
    sand.step();
    sand.render(pixels);
  }
  golden("automata", "busy", sand.copyCells());
  golden("automata", "picture", pixels);
});

test("sand with waves", () => {
  const sand = new Sand(150, 100, { seed: 21, waves: true, cells_per_unit: 1 });
  sand.paintRect(0, 0, 49, 89, "water");
  sand.paintLine(85, 0, 100, 14, 1, "stone");
  for (const _ of range(70)) sand.step();
  const flows = range(150 * 100).map((at) => sand.sample(at % 150, Math.floor(at / 150)));
  golden("automata", "waves_flow", new Float32Array(flows.flatMap(({ flowX, flowY }) => [flowX, flowY])));
});

test("sand with bodies, through a save", () => {
  let sand = new Sand(192, 128, { seed: 8, materials: { base: "standard" } });
  const block = (name, x, y, width, height) => {
    sand.paintRect(x / 16, y / 16, (x + width - 1) / 16, (y + height - 1) / 16, name);
  };
  block("water", 0, 0, 192, 30);
  block("sand", 0, 0, 60, 40);
  block("wood", 120, 70, 72, 5);
  block("sand", 70, 100, 20, 20);
  block("oil", 20, 100, 20, 20);
  for (const at of range(12)) {
    const size = f(f(0.3) + f((at % 4) * f(0.15)));
    const options = {
      ...(at % 2 ? { size: [size, 0.4] } : { radius: size / 2 }),
      density: 300 + 130 * at,
      bounce: 0.3,
    };
    sand.addBody(f(0.6) + f(f(0.95) * at), 3 + f((at % 3) * f(0.4)), options);
  }
  sand.addCharacter(2, 4.5).setControls(1, true);
  for (const step of range(150)) {
    if (step === 12) sand.explode(160 / 16, 66 / 16, 14 / 16);
    sand.step();
    if (step === 70) sand = Sand.load(sand.save());
  }
  const { cells, bodies } = sand.hashes();
  golden("automata-physics", "bodies", new BigUint64Array([cells, bodies]));
});

/** Hashes the answer to every query, a miss being -1. */
function answers(name, ask, row) {
  const rows = queries.map(ask).flatMap((answer) => (answer ? row(answer) : [-1]));
  golden(
    "geom",
    name,
    new Float32Array(rows.flatMap((value) => (value.x === undefined ? value : [value.x, value.y, value.z]))),
  );
}

test("geom", () => {
  const level = new Bvh({ positions });
  const ray = ({ point, normal, weights, distance, triangle }) => [point, normal, weights, distance, triangle];
  const near = ({ point, distance, triangle }) => [point, distance, triangle];
  const sweep = ({ normal, point, distance, triangle }) => [normal, point, distance, triangle];
  const push = ({ normal, depth }) => [normal, depth, 0];
  answers("rays", (query) => level.raycast(query.ray), ray);
  answers("closest points", (query) => level.closestPoint(query.ray.origin, undefined, 2), near);
  answers("capsule pushes", (query) => level.push(query.capsule), push);
  answers("capsule sweeps", (query) => level.sweep(query.capsule, query.motion), sweep);
  answers("sphere sweeps", (query) => level.sweep(query.sphere, query.motion), sweep);

  const character = new Character();
  const position = { x: 0, y: 4, z: 0 };
  const path = motions.flatMap((motion) =>
    range(20).flatMap(() => Object.values(character.move(level, position, motion))),
  );
  golden("geom", "character", new Float32Array([0, 4, 0, ...path]));

  const octree = Object.assign(new Octree(), { maxLevel: 7 });
  octree.fromGraphNode(new Mesh(new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3))));
  answers("octree spheres", (query) => octree.sphereIntersect(query.sphere), push);
  answers("octree capsules", (query) => octree.capsuleIntersect(query.capsule), push);
});

test("colour", () => {
  const bytes = bytesOf(new Uint32Array(range(37 * 27).map((at) => Math.imul(at, 0x9e3779b9))));
  const floats = Float32Array.from(bytes, (byte, at) => f(byte / 230) - f((at >> 2) * f(5e-5)));
  const field = floats.filter((_, at) => at % 4 === 0);
  field.set([Number.NaN, Infinity, -Infinity, -0]);
  const gradient = "linear-gradient(in oklch, blue, #ffff0080, white, #ff0040)";
  const map = new ColorMap(gradient, { range: [0.1, 0.95], nan: "magenta" });
  golden("color", "paint", map.paint(field, new Uint8Array(bytes.length)));
  const converter = new ColorConverter("srgb", "display-p3", "map");
  golden("color", "srgb to display-p3, Map, floats", converter.convert(floats));
  golden("color", "srgb to display-p3, Map, bytes", converter.convert(bytes));
});
