// The originals' names, used as their own manuals use them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import betterterrain from "lite-worlds/betterterrain";
import { Bvh } from "lite-worlds/geom";
import * as noise from "lite-worlds/lite-noise";
import * as granular from "lite-worlds/littleautomata";
import { Octree } from "lite-worlds/three";
import * as THREE from "three";
import { Capsule } from "three/addons/math/Capsule.js";
import { Octree as TheirOctree } from "three/addons/math/Octree.js";

const near = (ours, theirs, within = 1e-4) => assert.ok(Math.abs(ours - theirs) < within, `${ours} is not ${theirs}`);

test("lite-noise: instances, the shared table, and odd input", (context) => {
  const warn = context.mock.method(console, "warn", () => {});
  const own = noise.createNoise(42);
  assert.equal(own.simplex2(0.7, 0.7), 0.4204193495801274);
  for (const seed of [7, 8, 42]) noise.seedNoise(seed);
  assert.equal(warn.mock.callCount(), 1);
  assert.equal(noise.fbm3(0.1, 0.2, 0.3, 6), own.fbm3(0.1, 0.2, 0.3, 6));
  assert.equal(own.seed(-1).simplex3(0.1, 0.2, 0.3), new noise.Noise(2 ** 32 - 1).simplex3(0.1, 0.2, 0.3));
  assert.equal(noise.fbm2(0.3, 0.4, 0), 0);

  const out = new Float32Array(5).fill(9);
  assert.throws(
    () => noise.tileableField2(out, 2, 2, { model: "x", periodX: 1, periodY: 1 }),
    /RangeError.*fbm, ridged/,
  );
  assert.throws(() => noise.tileableField2(out, 2, 2, { periodX: 1 }), RangeError);
  assert.throws(() => noise.fillField2(out, 3, 2), /resize it to 6/);
  assert.ok(out.every((value) => value === 9));
  assert.equal(noise.fillField2(out, 2, 2, { ox: 0.3 })[4], 9);
  assert.equal(out[0], Math.fround(noise.fbm2(0.3, 0)));
});

test("betterterrain", () => {
  const options = JSON.parse(
    readFileSync(new URL("../../../goldens/terrain/fixtures/betterterrain.json", import.meta.url)),
  );
  const terrain = new betterterrain({ ...options, chunksize: 32 });
  // The figures of the original.
  assert.deepEqual([terrain.getchunkid(300, 663), terrain.getchunkcoordinates(23)], [1618, [64, -64]]);
  assert.equal(terrain.chunkexistshere(300, 663), false);
  assert.ok(options.biomemap.flat().includes(terrain.getdata(300, 663).b));
  assert.equal(terrain.chunkexistshere(310, 650), true);
  const draws = (x) => Array.from({ length: 3 }, terrain.getchancefunc(x, 5));
  assert.deepEqual(draws(1), draws(1));
  assert.equal(new Set([...draws(1), ...draws(2)]).size, 6);
  assert.deepEqual(Object.keys(new betterterrain().getdata(3, 6)), ["h"]);

  const village = new betterterrain({
    seed: 1,
    biomemap: [["P"]],
    biomes: { P: { structures: [{ name: "house", chance: 5 }], childentities: [{ name: "dog", chance: 20 }] } },
    structures: { house: { data: ({ x }) => [[x % 2 ? "A" : "B", undefined, "C"]], requireddistance: 2 } },
  });
  const tiles = Array.from({ length: 4096 }, (_, at) => village.getdata(at % 64, at >> 6));
  const found = (key) => [...new Set(tiles.map((tile) => tile[key]))].sort();
  assert.deepEqual([found("i"), found("s"), found("e")].flat().filter(Boolean), ["A", "B", "C", "house", "dog"]);
});

test("LittleAutomata: brushes, queries, materials and saves", () => {
  const { Archetype, MaterialId, paintCircle, raycastWorld, sampleWorld } = granular;
  assert.throws(() => paintCircle(0, 0, 1, 3), /call initGranularEngine first/);
  const lights = [];
  const drawLight = (...light) => lights.push(light);
  granular.initGranularEngine({ gridWidth: 64, gridHeight: 64, originX: -2, originY: -2, randomSeed: 5, drawLight });
  granular.paintLine(-2, -1, 2, -1, 0, MaterialId.STONE);
  const { hit, cellY, material, normalY, distance } = raycastWorld(0, 1, 0, -2);
  assert.deepEqual([hit, cellY, material.name, normalY, distance], [true, 16, "Stone", 1, 2 - 1 / 16]);
  assert.deepEqual([raycastWorld(0, 1, 1, 1).hit, sampleWorld(9, 9).inBounds], [false, false]);

  const powder = { name: "Gunpowder", archetype: Archetype.FALLING_SOLID, density: 1300, baseColours: [0x454545] };
  assert.equal(granular.registerMaterial({ id: 9, ...powder }), 9);
  granular.registerReaction(MaterialId.FIRE, 9, MaterialId.FIRE, MaterialId.FIRE, 1, 40);
  paintCircle(0, -0.9, 0, 9);
  assert.equal(sampleWorld(0, -0.9).material.archetype, Archetype.FALLING_SOLID);
  const save = granular.serializeGrid();
  paintCircle(0, -0.85, 0, MaterialId.FIRE);
  for (let step = 0; step < 8; step++) granular.updateGranularEngine();
  granular.renderGranularEngine();
  assert.deepEqual([sampleWorld(0, -0.9).materialId, lights[0][2]], [MaterialId.FIRE, 0xff2c6dff]);
  assert.throws(() => granular.deserializeGrid(save.subarray(0, 50)), /cut/);
  granular.deserializeGrid(save);
  assert.equal(sampleWorld(0, -0.9).materialId, 9);

  // A save of the original's: 2 x 1 cells at 4 to the unit, of stone and gunpowder.
  const header = [...Buffer.from("LJCA"), 1, 0, 2, 0, 1, 0, 4, 0, 2, 0, 0, 0];
  granular.deserializeGrid(Uint8Array.of(...header, 1, 2, 0, 0, 0, 1, 9, 0, 0, 0));
  assert.deepEqual([sampleWorld(-1.9, -1.9).materialId, sampleWorld(-1.6, -1.9).material.name], [2, "Gunpowder"]);
});

test("LittleAutomata: objects of the real LittleJS land, float, teleport, fly and go", async () => {
  const littlejs = await import("littlejsengine");
  const { EngineObject, vec2 } = littlejs;
  const { sand } = granular.initGranularEngine({ gridWidth: 192, gridHeight: 96, littlejs });
  littlejs.setGravity(vec2(0, -0.01));
  sand.paintRect(0, 0, 6, 1.99, "stone");
  sand.paintRect(6.1, 0, 12, 1.99, "water");
  const [player, raft] = [new EngineObject(vec2(1, 5), vec2(0.5, 1)), new EngineObject(vec2(9, 3), vec2(2, 1))];
  raft.density = 500;
  const play = (frames, steer) => {
    for (let frame = 0; frame < frames; frame++) {
      granular.updateGranularEngine();
      for (const object of [player, raft].filter((object) => !object.destroyed)) {
        object.updatePhysics();
        granular.GranularPhysicsBridge.resolveEntityCollision(object);
      }
      steer?.();
    }
  };
  play(400);
  near(player.pos.y, 2.5, 0.07);
  near(raft.pos.y, 2.17, 0.13);
  assert.ok(player.groundObject && !raft.groundObject);
  assert.equal(granular.sampleWorld(1, 2.5).materialId, 0);
  assert.equal(granular.raycastWorld(1, 2.5, 1, 0).material.name, "Stone");

  play(30, () => player.velocity.set(0.1, player.velocity.y));
  // The speed takes effect a frame later, and stone's friction takes 0.9 times gravity off it.
  near(player.pos.x, 1 + 29 * (0.1 - 0.9 * 0.01), 0.1);
  player.pos = vec2(2, 2.5);
  play(60);
  near(player.pos.x, 2.3, 0.35);
  granular.createExplosion(player.pos.x, 2, 1.5);
  play(5);
  assert.ok(player.pos.y > 2.7 && !player.groundObject);
  raft.destroy();
  play(2);
  assert.equal(sand.bodies().length, 1);
});

/** Moved, turned, scaled, nested, instanced and interleaved meshes. */
function scene() {
  const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
  const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(1, 0.4, 24, 6), material).translateX(2).rotateY(1);
  const padded = new THREE.InterleavedBuffer(Float32Array.of(-9, -2, -9, 7, 0, -2, 9, 7, 9, -2, -9, 7), 4);
  const floor = new THREE.BufferGeometry().setAttribute("position", new THREE.InterleavedBufferAttribute(padded, 3, 0));
  const boxes = new THREE.InstancedMesh(new THREE.BoxGeometry(), material, 3);
  for (const nth of [0, 1, 2]) boxes.setMatrixAt(nth, new THREE.Matrix4().makeRotationX(nth).setPosition(-2, nth, nth));
  const root = new THREE.Group().add(knot, new THREE.Mesh(floor, material), boxes).rotateZ(0.2);
  root.scale.set(1, 1.5, 1);
  return root;
}

THREE.MathUtils.seededRandom(1);
const somewhere = (reach) =>
  new THREE.Vector3(...[0, 1, 2].map(() => reach * (2 * THREE.MathUtils.seededRandom() - 1)));

test("three.js: a Bvh of a scene hits what its Raycaster does", () => {
  const root = scene();
  const level = new Bvh(root);
  const target = { point: new THREE.Vector3() };
  const seen = new Set();
  for (let cast = 0; cast < 500; cast++) {
    const raycaster = new THREE.Raycaster(somewhere(4), somewhere(1).normalize());
    const [theirs] = raycaster.intersectObject(root);
    const ours = level.raycast(raycaster.ray, target);
    assert.equal(ours && level.objectOf(ours.triangle), theirs?.object ?? null);
    if (ours) near(ours.point.distanceTo(theirs.point), 0);
    seen.add(theirs?.object);
  }
  assert.equal(seen.size, 4);

  const ball = new THREE.SphereGeometry(1);
  const tree = new Bvh(ball);
  tree.refit(ball.scale(2, 2, 2));
  near(tree.closestPoint(new THREE.Vector3(0, 5, 0)).distance, 3);
});

test("three.js: the Octree answers as its own does", () => {
  const root = scene();
  root.children[2].layers.set(1);
  const [ours, theirs] = [new Octree(), new TheirOctree()].map((octree) => octree.fromGraphNode(root));
  let hits = 0;
  for (let cast = 0; cast < 300; cast++) {
    const ray = new THREE.Ray(somewhere(4), somewhere(1).normalize());
    const [a, b] = [ours, theirs].map((octree) => octree.rayIntersect(ray));
    assert.equal(Boolean(a), Boolean(b));
    if (!a) continue;
    hits++;
    near(a.position.distanceTo(b.position) + a.triangle.b.distanceTo(b.triangle.b), 0);
  }
  assert.ok(hits > 30);

  const floor = new THREE.Triangle(new THREE.Vector3(), new THREE.Vector3(0, 0, 4), new THREE.Vector3(4, 0, 0));
  const player = new Capsule(new THREE.Vector3(1, 0.25, 1), new THREE.Vector3(1, 1.25, 1), 0.5);
  const { normal, depth } = ours.clear().addTriangle(floor).build().capsuleIntersect(player);
  player.translate(normal.multiplyScalar(depth));
  assert.deepEqual(player.start.toArray(), [1, 0.5, 1]);
  assert.equal(ours.sphereIntersect(new THREE.Sphere(new THREE.Vector3(1, 1, 1), 0.5)), false);
});
