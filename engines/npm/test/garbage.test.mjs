// A frame must leave nothing for the garbage collector.
import assert from "node:assert/strict";
import { test } from "node:test";
import v8 from "node:v8";
import vm from "node:vm";
import { ColorMap } from "lite-worlds/color";
import { Bvh, Character } from "lite-worlds/geom";
import { createNoise } from "lite-worlds/lite-noise";
import * as granular from "lite-worlds/littleautomata";
import { Noise } from "lite-worlds/noise";
import { Sand } from "lite-worlds/sand";
import { Terrain } from "lite-worlds/terrain";
import { positions, queries } from "./level.mjs";

v8.setFlagsFromString("--expose-gc");
// Then a hot function is optimised at once, however busy the machine is.
v8.setFlagsFromString("--no-concurrent-recompilation");
const collect = vm.runInNewContext("gc");

const FRAMES = 2000;
const young = () => v8.getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;

/** The bytes that a frame allocates once it is hot. Before V8 has optimised a function, each fraction in it is garbage. */
function bytesAFrame(frame) {
  let least = Infinity;
  for (let round = 0; round < 30 && least >= 4; round++) {
    collect();
    const profiler = new v8.GCProfiler();
    profiler.start();
    const before = young();
    for (let count = 0; count < FRAMES; count++) frame(count);
    const after = young();
    if (profiler.stop().statistics.length === 0) least = Math.min(least, (after - before) / FRAMES);
  }
  return least;
}

/** The smallest object has 12 bytes, and the measuring takes less than 4 a frame. */
function isSilent(frame) {
  const bytes = bytesAFrame(frame);
  assert.ok(bytes < 4, `${bytes} bytes a frame`);
}

test("the measure sees one small array a frame", () => {
  const kept = [null];
  const bytes = bytesAFrame((count) => kept.fill([count]));
  assert.ok(bytes >= 12 && bytes < 200, `${bytes} bytes a frame`);
});

test("noise, terrain and colour", () => {
  const [noise, terrain, map, original] = [
    new Noise(),
    new Terrain({ formula: {} }),
    new ColorMap("magma"),
    createNoise(1),
  ];
  const region = { x: 0, y: -5, width: 4, height: 4 };
  const [values, pixels, points] = [new Float32Array(16), new Uint8ClampedArray(64), new Float64Array(32)];
  const [planes, tile, flow] = [{ height: values }, {}, { x: 0.5, y: 0.5 }];
  isSilent((count) => {
    region.x = count;
    map.paint(noise.fill(region, values), pixels);
    noise.sampleMany(points, values);
    terrain.fill(region, planes);
    terrain.tile(count & 15, 3, tile);
    original.fillField2(values, 4, 4);
    original.curl2(count, 3, flow);
  });
});

test("sand with bodies", () => {
  const sand = new Sand(32, 32, { cells_per_unit: 8, open_edges: ["left"] });
  const hero = sand.addCharacter(3, 1);
  const [pixels, cell, hit, options, moment] = [new Uint8Array(4 * 32 * 32), {}, {}, { ignore: hero }, sand.snapshot()];
  const seen = new Float64Array(3);
  const onEvent = (event) => {
    seen[0] += event.power;
  };
  const onLight = (light) => {
    seen[1] += light.radius;
  };
  isSilent((count) => {
    if (count % 50 === 0) sand.restore(moment);
    sand.paintCircle(1, 3, 0, "sand");
    sand.paintCircle(2, 3, 0, "fire");
    hero.setControls(count & 16 ? 1 : -1, true);
    sand.step();
    sand.explode(0, 0, 0);
    sand.forEachEvent(onEvent);
    sand.forEachLight(onLight);
    sand.sample(1, 1, cell);
    sand.raycast(1, 4, 1, 0, options, hit);
    seen[2] += hero.x + hero.hottestTouch + sand.countRect(0, 0, 1, 1, "sand");
    sand.render(pixels);
  });
  assert.ok(seen.every((sum) => sum > 0));
});

test("geometry", () => {
  const [level, character] = [new Bvh({ positions }), new Character()];
  const [hit, push, position, motion] = [{}, {}, { x: 0.5, y: 4.5, z: 0.5 }, { x: 0.001, y: -0.1, z: 0.002 }];
  const [rays, distances] = [Float32Array.of(0, 1, 0, 0, -1, 0), new Float32Array(1)];
  isSilent((count) => {
    const { ray, capsule } = queries[count % 300];
    level.raycast(ray, hit);
    level.push(capsule, push);
    level.raycastMany(rays, distances);
    character.move(level, position, motion);
  });
});

test("LittleAutomata's calls", () => {
  granular.initGranularEngine({ gridWidth: 32, gridHeight: 32 });
  const entity = { pos: { x: 1.1, y: 1.1 }, size: { x: 0.5, y: 0.5 }, velocity: { x: 0.01, y: -0.01 } };
  isSilent((count) => {
    granular.paintCircle(0, 1, 0, count & 1 ? 3 : 0);
    granular.updateGranularEngine();
    granular.GranularPhysicsBridge.resolveEntityCollision(entity);
    granular.sampleWorld(1, 1);
  });
});
