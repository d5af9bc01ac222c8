// The level and the queries of lite-geom's golden cases, as crates/geom/tests/geom/scenes.rs makes them in f32.
// Run as a program, it writes the character's motions and the level as raw floats, for the C tests.
import { fileURLToPath } from "node:url";

const f = Math.fround;
const offset = (point, step) => point.map((value, axis) => f(value + step[axis]));
const three = (make) => [make(), make(), make()];

class Dice {
  constructor(seed) {
    this.state = seed;
  }
  next() {
    this.state = (this.state + 0x6d2b79f5) | 0;
    const scrambled = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    const mixed = scrambled ^ (scrambled + Math.imul(scrambled ^ (scrambled >>> 7), scrambled | 61));
    return (mixed ^ (mixed >>> 14)) >>> 0;
  }
  between = (low, high) => f(f(low) + f(f(f(high) - f(low)) * f(this.next() / 2 ** 32)));
  pick = (list) => list[this.next() % list.length];
  point = (reach) => three(() => this.between(-reach, reach));
  near = (soup, reach) => offset(this.pick(this.pick(soup)), this.point(reach));
  direction() {
    for (;;) {
      const point = this.point(1);
      const length = f(Math.sqrt(point.reduce((sum, x) => f(sum + f(x * x)), 0)));
      if (length >= f(0.1) && length < 1) return point.map((x) => f(x / length));
    }
  }
}

// biome-ignore format: two triangles
const quad = (a, b, c, d) => [[a, b, c], [a, c, d]];

function cuboid(min, max) {
  const corner = (code) => [0, 1, 2].map((axis) => [min, max][(code >> axis) & 1][axis]);
  return ["0462", "1375", "2673", "0154", "0231", "4576"].flatMap((face) => quad(...[...face].map(Number).map(corner)));
}

function level(dice) {
  const heights = Array.from({ length: 17 * 17 }, () => dice.between(-0.3, 0.3));
  const at = (x, z) => [x - 8, heights[17 * x + z], z - 8];
  const soup = [];
  for (let x = 0; x < 16; x++) {
    for (let z = 0; z < 16; z++) soup.push(...quad(at(x, z), at(x, z + 1), at(x + 1, z + 1), at(x + 1, z)));
  }
  soup.push(...cuboid([-8, -1, -8], [8, 6, 8]).map(([a, b, c]) => [a, c, b]));
  for (let box = 0; box < 8; box++) {
    const corner = [dice.between(-8, 6), -0.5, dice.between(-8, 6)];
    const size = three(() => dice.between(0.05, 2.5));
    soup.push(...cuboid(corner, offset(corner, size)));
  }
  for (const step of [1, 2, 3, 4, 5]) soup.push(...cuboid([f(2 + f(f(0.4) * step)), -0.5, 4], [5, 0.25 * step, 6]));
  soup.push(...quad([-7, 2.5, -7], [-7, 2.5, -3], [-2, 1, -3], [-2, 1, -7]));
  for (let shard = 0; shard < 12; shard++) {
    const middle = [dice.between(-6, 6), f(0.8), dice.between(-6, 6)];
    soup.push(three(() => offset(middle, dice.point(1.8))));
  }
  return soup;
}

function litter(dice) {
  const soup = [];
  for (let number = 0; number < 60; number++) {
    const a = dice.point(6);
    const size = dice.pick([0.01, 0.5, 1.5, 4]);
    const b = offset(a, dice.point(size));
    const c = offset(a, dice.point(size));
    const odd = {
      1: () => [a, a, a],
      3: () => [a, b, b],
      5: () => [a, b, offset(a, b).map((sum) => sum / 2)],
      7: () => [a, b, offset(b, dice.point(1e-4))],
      9: () => dice.pick(soup),
    };
    soup.push(odd[number % 12]?.() ?? [a, b, c]);
  }
  return soup;
}

const soup = [...level(new Dice(1)), ...litter(new Dice(2))];
const dice = new Dice(3);
const vector = ([x, y, z]) => ({ x, y, z });

export const positions = new Float32Array(soup.flat(2));
export const queries = Array.from({ length: 300 }, () => {
  const ray = { origin: vector(dice.near(soup, 3)), direction: vector(dice.direction()) };
  const start = dice.near(soup, 1.2);
  const end = offset(start, dice.pick([[0, 0, 0], [0, 1, 0], dice.point(1.5)]));
  const capsule = { start: vector(start), end: vector(end), radius: dice.between(0.05, 0.8) };
  return { ray, capsule, sphere: { center: capsule.end, radius: capsule.radius }, motion: vector(dice.point(3)) };
});
/** The character makes each of these twenty times. */
export const motions = queries.slice(0, 60).map(({ motion: { x, y, z } }) => {
  return { x: f(f(0.05) * x), y: f(f(f(0.03) * y) - f(0.06)), z: f(f(0.05) * z) };
});

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  process.stdout.write(new Uint8Array(new Float32Array([...motions.flatMap(Object.values), ...positions]).buffer));
}
