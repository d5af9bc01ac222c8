// What only the border can get wrong: errors, memory that grows or is freed, and ids.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ColorConverter, ColorMap, parseColor } from "lite-worlds/color";
import { Bvh, Character } from "lite-worlds/geom";
import { Noise } from "lite-worlds/noise";
import { Archetype, Sand } from "lite-worlds/sand";
import { Terrain } from "lite-worlds/terrain";
import { positions, queries } from "./level.mjs";

const fixture = (path) => readFileSync(new URL(`../../../goldens/${path}`, import.meta.url));
const run = (sand, steps) => Array.from({ length: steps }, () => sand.step());

test("each mistake throws JavaScript's own kind of error, and changes nothing", () => {
  const [noise, terrain, sand, level] = [new Noise(), new Terrain(), new Sand(64, 64), new Bvh({ positions })];
  const before = sand.hashes();
  const out = new Float32Array(15);
  const square = { width: 4, height: 4 };
  const mistakes = [
    [TypeError, /unknown field `octave`/, () => new Noise({ octave: 3 })],
    [TypeError, /both a `recipe` and `kind`/, () => new Noise({ recipe: {}, kind: "value" })],
    [RangeError, /octaves/, () => new Noise({ octaves: 0 })],
    [RangeError, /`frequency` is NaN/, () => new Noise({ frequency: Number.NaN })],
    [RangeError, /`seed` is 0.5/, () => new Noise({ seed: 0.5 })],
    [RangeError, /64 bits/, () => new Noise({ seed: 2n ** 64n })],
    [RangeError, /16/, () => noise.fill(square, out)],
    [RangeError, /`x` is 0.5/, () => noise.fill({ ...square, x: 0.5 })],
    [RangeError, /`width` is undefined/, () => noise.fill({ height: 4 })],
    [TypeError, /not a Float32Array/, () => noise.fill(square, new Float64Array(16))],
    [RangeError, /`x` is 4294967296/, () => terrain.tile(2 ** 32, 0)],
    [TypeError, /`biome` is not a Uint16Array/, () => terrain.fill(square, { biome: new Uint8Array(16) })],
    [TypeError, /`heights`/, () => terrain.fill(square, { heights: new Float32Array(16) })],
    [RangeError, /land/, () => new Terrain({ landscape: { land: 7 } })],
    [RangeError, /`lava`; use one of air, bedrock/, () => sand.paintCircle(1, 1, 1, "lava")],
    [TypeError, /undefined; pass one name or id/, () => sand.paintCircle(1, 1, 1)],
    [TypeError, /pass one name or id/, () => sand.paintCircle(1, 1, 1, "sand", ["air", "oil"])],
    [RangeError, /no filter/, () => sand.paintCircle(1, 1, 1, "sand", Archetype.EMPTY | 3)],
    [RangeError, /id 200/, () => sand.count(200)],
    [RangeError, /no id/, () => sand.body("-1")],
    [TypeError, /TOML is not read/, () => sand.define("[[material]]")],
    [TypeError, /`external_gravity`$/, () => new Sand(9, 9, { cellsPerUnit: 1 })],
    [RangeError, /default character/, () => new Sand(9, 9, { cells_per_unit: 1 }).addCharacter(4, 4)],
    [RangeError, /finite/, () => sand.paintCircle(undefined, 1, 1, "sand")],
    [RangeError, /`size` or a `radius`/, () => sand.addBody(1, 1, {})],
    [RangeError, /densty/, () => sand.define({ material: [{ name: "x", archetype: "gas", densty: 1 }] })],
    [RangeError, /resize it to 16384/, () => sand.render(new Uint8Array(4))],
    [TypeError, /not a snapshot/, () => sand.restore(new Sand(64, 64))],
    [Error, /cut/, () => Sand.load(sand.save().subarray(0, 99))],
    [Error, /memory/, () => new Sand(16384, 16384, { waves: true })],
    [RangeError, /`indices` is 1.5/, () => new Bvh({ positions, indices: [0, 1.5, 2] })],
    [TypeError, /no triangles/, () => new Bvh({})],
    [RangeError, /direction/, () => level.raycast({ origin: queries[0].motion, direction: { x: 0, y: 0, z: 0 } })],
    [TypeError, /not a Bvh/, () => new Character().move(noise, queries[0].motion, queries[0].motion)],
    [RangeError, /viridis/, () => new ColorMap("viridian")],
    [RangeError, /zero character/, () => parseColor("red\0dish")],
    [RangeError, /multiple of 4/, () => new ColorConverter("srgb", "srgb-linear").convert(out)],
  ];
  for (const [kind, message, mistake] of mistakes) {
    assert.throws(mistake, (error) => error.constructor === kind && message.test(error.message), String(mistake));
  }
  assert.deepEqual(sand.hashes(), before);
  assert.deepEqual(out, new Float32Array(15));
});

test("what was freed throws, and its memory is used again", () => {
  const sand = new Sand(64, 64);
  const body = sand.addCharacter(1, 1);
  sand.free();
  sand[Symbol.dispose]();
  assert.throws(() => sand.step(), /freed/);
  assert.throws(() => body.x, /freed/);
  // Together these have more than the 2 GiB that a part may take.
  for (let world = 0; world < 100; world++) new Sand(2048, 2048).free();
});

test("results stay whole, and calls right, when the memory grows", () => {
  const noise = new Noise({ seed: 3 });
  const small = { width: 8, height: 8 };
  const first = noise.fill(small);
  const kept = first.slice();
  noise.fill({ width: 2048, height: 2048 });
  assert.deepEqual([first, noise.fill(small)], [kept, kept]);

  const terrain = new Terrain();
  const mesh = terrain.mesh(small);
  const copy = structuredClone(mesh);
  const planes = { height: new Float32Array(600 * 600), biome: new Uint16Array(600 * 600) };
  new Terrain({ cache_bytes: 1 << 26 }).fill({ width: 600, height: 600 }, planes);
  assert.deepEqual([mesh, terrain.mesh(small)], [copy, copy]);
  assert.equal(planes.height[601], terrain.tile(1, 1).height);

  // Here it grows in the middle of a list.
  const sand = new Sand(64, 64);
  sand.paintCircle(2, 2, 1, "stone");
  for (let blast = 1; blast <= 100; blast++) sand.explode(0, 0, 0.1, blast);
  const picture = sand.render(new Uint8Array(4 * 64 * 64));
  const powers = [];
  sand.forEachEvent(({ power }) => {
    if (power === 2) new Sand(8192, 8192).free();
    powers.push(power);
  });
  assert.deepEqual([powers.length, powers[2], powers[99]], [100, 3, 100]);
  assert.deepEqual(sand.render(new Uint8Array(4 * 64 * 64)), picture);
});

test("many rays give what single rays do", () => {
  const level = new Bvh({ positions });
  const rays = new Float32Array(queries.flatMap(({ ray }) => [ray.origin, ray.direction].flatMap(Object.values)));
  const [distances, triangles] = [new Float32Array(300), new Int32Array(300)];
  level.raycastMany(rays, distances, triangles);
  const hits = queries.map(({ ray }) => level.raycast(ray) ?? { distance: Infinity, triangle: -1 });
  assert.deepEqual(
    [[...distances], [...triangles]],
    [hits.map((hit) => hit.distance), hits.map((hit) => hit.triangle)],
  );
  assert.ok(triangles.includes(-1));
});

test("a body keeps its identity through rays, rollbacks and saves", () => {
  const sand = new Sand(128, 64);
  sand.paintRect(0, 0, 8, 0.99, "stone");
  const hero = sand.addCharacter(1, 2);
  const crate = sand.addBody(5, 2, { size: [1, 1] });
  run(sand, 60);
  assert.deepEqual([hero.ground, hero.wall, sand.tick], [sand.materialId("stone"), undefined, 60]);
  const shoot = (world = sand) => world.raycast(1, 1.5, 8, 1.5, { ignore: hero });
  assert.deepEqual([shoot().body, shoot().x, shoot().normalX], [crate, 4.5, -1]);
  assert.equal(sand.raycast(1, 1.5, 7, 1.5, { stopsAt: Archetype.SOLID }), null);

  const moment = sand.snapshot();
  const picture = sand.render(new Uint8Array(4 * 128 * 64));
  crate.remove();
  assert.throws(() => crate.x, /no such body/);
  const ball = sand.addBody(3, 1.5, { radius: 0.5 });
  sand.paintCircle(7, 3, 0.5, "sand");
  run(sand, 1);
  assert.equal(shoot().body, ball);
  assert.notDeepEqual(sand.render(new Uint8Array(picture.length)), picture);
  sand.restore(moment);
  assert.deepEqual([shoot().body.id, crate.x], [crate.id, 5]);
  assert.deepEqual(sand.render(new Uint8Array(picture.length)), picture);

  const loaded = Sand.load(sand.save());
  assert.deepEqual(loaded.hashes(), sand.hashes());
  assert.deepEqual(loaded.render(new Uint8Array(picture.length)), picture);
  assert.equal(shoot(loaded).body, loaded.bodies()[1]);
});

test("materials that are defined later react, glow and may name each other", () => {
  const sand = new Sand(8, 8, { cells_per_unit: 1, heat: true, ambient: 5 });
  sand.define({
    material: [
      { name: "wax", archetype: "solid", rubble: "lamp" },
      { name: "lamp", archetype: "solid", light: { color: "#10203040", radius: 2 } },
    ],
    reaction: [{ reactants: ["wax", "stone"], products: ["lamp", "stone"] }],
  });
  const [wax, lamp, stone] = ["wax", "lamp", "stone"].map((name) => sand.materialId(name));
  sand.stamp(-1, 0, 3, 1, Uint8Array.of(lamp, wax, stone));
  sand.setTemperature(7, 7, 90);
  assert.deepEqual(
    [sand.sample(7, 7).temperature, sand.sample(1, 0).temperature, sand.sample(-1, 0).isInside],
    [90, 5, false],
  );
  const seen = [];
  for (let step = 0; step < 8; step++) {
    sand.step();
    sand.forEachEvent((event) => seen.push([event.kind, event.x, event.actor, event.target, event.actorProduct]));
  }
  sand.forEachLight(({ x, red, green, blue }) => seen.push([x, red, green, blue]));
  assert.deepEqual(seen, [
    ["reaction", 0.5, wax, stone, lamp],
    [0.5, 16, 32, 48],
  ]);
});

test("brushes, rays and counts pick cells by name, id or archetype", () => {
  const sand = new Sand(70, 66, { cells_per_unit: 1, origin: [-10, 0] });
  assert.equal(sand.paintRect(-10, 0, 59, 1, "bedrock"), 140);
  sand.paintRect(0, 2, 9, 4, "stone");
  sand.paintRect(0, 5, 9, 5, "sand");
  assert.deepEqual(
    ["stone", 3, Archetype.SOLID | Archetype.POWDER, Archetype.ANY].map((filter) => sand.count(filter)),
    [30, 10, 180, 70 * 66],
  );
  assert.deepEqual([sand.countRect(99, 4, 8, 3, "stone"), sand.countRect(-90, 0, -11, 9, Archetype.ANY)], [4, 0]);
  assert.equal(sand.raycast(5, 20, 5, 0, { stopsAt: "stone" }).row, 4);
  assert.equal(sand.paintLine(0, 0, 0, 9, 0, "air", "stone"), 3);
  // Sand's id is 3, which must not be read as a set of archetypes.
  assert.equal(sand.paintCircle(5, 5, 30, "air", sand.materialId("sand")), 10);
  assert.deepEqual([sand.count("stone"), sand.count("bedrock")], [27, 140]);
});

test("a body tells its size, its landing and what it touches, and is found after loading", () => {
  const sand = new Sand(128, 64);
  sand.paintRect(0, 0, 8, 0.99, "stone");
  const hero = sand.addCharacter(1, 3);
  const ball = sand.addBody(5, 2, { radius: 0.25 });
  assert.deepEqual([hero.width, hero.height, ball.width, ball.height], [0.375, 0.875, 0.5, 0.5]);
  const drop = hero.y - hero.height / 2 - 1;
  while (hero.ground === undefined) sand.step();
  assert.ok(Math.abs(hero.landingSpeed - Math.sqrt(2 * 30 * drop)) < 0.6, `${hero.landingSpeed}`);
  assert.deepEqual([hero.touches("stone"), hero.touches(Archetype.LIQUID), hero.hottestTouch], [true, false, 20]);
  sand.define({ material: [{ name: "stove", archetype: "solid", temperature: 300 }] });
  sand.paintCircle(hero.x, hero.y, 0.5, "stove", "air");
  assert.deepEqual([hero.touches("stove"), ball.touches("stove"), hero.hottestTouch], [true, false, 300]);

  ball.remove();
  const loaded = Sand.load(sand.save().buffer);
  assert.deepEqual([loaded.body(String(hero.id)).y, loaded.body(ball.id)], [hero.y, undefined]);
  assert.equal(sand.body(hero.id), hero);
});

test("the README names every material", () => {
  const readme = readFileSync(new URL("../README.md", import.meta.url), "utf8");
  const listed = readme.match(/Every world has (.*?)\.\s+`lifelike` adds (.*?)\./s).slice(1);
  const [plain, added] = listed.map((list) => list.replaceAll("\n", " ").split(/, | and /));
  const namesIn = (sand) => sand.materials().flatMap(({ id, name }) => (id === sand.bodyMaterial ? [] : name));
  assert.deepEqual(namesIn(new Sand(1, 1)), plain);
  assert.deepEqual(namesIn(new Sand(1, 1, { lifelike: true })), [...plain, ...added]);
});

test("a push moves lifelike water", () => {
  const sand = new Sand(128, 64, { lifelike: true });
  sand.paintRect(0, 0, 8, 2, "water");
  sand.pushLiquid(2, 0.5, 4, 1.5, 1, 0);
  assert.equal(sand.sample(3, 1).flowX, 1);
  run(sand, 20);
  assert.ok(sand.sample(4.5, 1).flowX > 0);
});

test("wind blows, and heat gives its events", () => {
  const wax = { name: "wax", archetype: "solid", when_hotter: { at: 60, into: "oil" }, reports: "everything" };
  const tinder = { name: "tinder", archetype: "solid", ignites_at: 100, reports: "everything" };
  const options = { air: true, heat: true, cells_per_unit: 1, open_edges: ["left", "right"] };
  const sand = new Sand(64, 64, { ...options, materials: { version: 2, material: [wax, tinder] } });
  sand.pushAir(8, 8, 40, 40, 0, 1);
  assert.deepEqual([sand.sample(20, 20).windX, sand.sample(20, 20).windY], [0, 1]);
  sand.setPrevailingWind(-0.5);
  for (const [x, name] of [wax, tinder].map(({ name }, nth) => [10 + 40 * nth, name])) {
    sand.paintCircle(x, 0, 0, name);
    sand.setTemperature(x, 0, 900);
  }
  const seen = {};
  for (let step = 0; step < 200; step++) {
    sand.step();
    sand.forEachEvent(({ kind, x, actor, actorProduct }) => {
      seen[kind] ??= [x, sand.material(actor).name, actorProduct];
    });
  }
  assert.deepEqual(
    [seen.phaseChange, seen.ignition],
    [
      [10.5, "wax", sand.materialId("oil")],
      [50.5, "tinder", 0],
    ],
  );
  assert.ok(sand.sample(32, 56).windX < -0.2);
});

test("the command's files open", () => {
  const recipe = fixture("noise/fixtures/recipe-v1.json").toString();
  const [fromText, fromObject] = [recipe, JSON.parse(recipe)].map((recipe) => new Noise({ recipe }).sample(12.5, -70));
  assert.ok(fromText === fromObject && fromText !== 0);
  assert.ok(new Terrain(fixture("terrain/fixtures/formula-v1.json").toString()).tile(0, 0).biome);
  assert.ok(Sand.load(fixture("automata/fixtures/save-v2-waves.sand")).tick > 0);
});
