// What a player does, in a window or on a page of 1280 x 800. A `screen` has `title`, `shot`, `press`, `hold`, `click`,
// `drag`, `restart` and `exported`.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { PNG } = require("pngjs");

const target = path.resolve(process.env.CARGO_TARGET_DIR ?? path.join(__dirname, "../../../target"));
const shots = path.join(target, "screenshots");
fs.mkdirSync(shots, { recursive: true });

/** Asks until the answer is truthy, and returns it. The limit only ends a hang. */
async function until(what, ask) {
  for (const end = Date.now() + 600_000; Date.now() < end; await sleep(100)) {
    const answer = await ask();
    if (answer) return answer;
  }
  assert.fail(`gave up waiting until ${await what()}`);
}

const titled = (screen, pattern) =>
  until(
    async () => `the title matches ${pattern}; it is "${await screen.title()}"`,
    async () => (await screen.title()).match(pattern),
  );

/** Takes screenshots until one satisfies `holds`. The last is kept, for people to look at. */
const seen = (screen, name, holds) =>
  until(
    () => `the screen shows ${name}`,
    async () => {
      const bytes = await screen.shot();
      fs.writeFileSync(path.join(shots, `${screen.name}-${name}.png`), bytes);
      const picture = PNG.sync.read(bytes);
      return holds(picture) && picture;
    },
  );

function count(picture, [left, top, right, bottom], isWanted) {
  let found = 0;
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) found += isWanted(picture.data.subarray(4 * (y * picture.width + x)));
  }
  return found;
}

const sand = (picture, box) => count(picture, box, ([r, g, b]) => r > 170 && r < 240 && r > g && g > b + 40);
const lite = (...args) => execFileSync(path.join(target, "debug/lite"), args);

async function paused(screen, tick = "\\d+", backEnd = "CPU") {
  const pattern = `paused at tick (${tick}) with hash (\\w+) and (\\d+) chunks awake on the ${backEnd}`;
  const found = await titled(screen, new RegExp(pattern));
  return { tick: Number(found[1]), hash: found[2], isAsleep: found[3] === "0" };
}

async function step(screen, from, steps, backEnd) {
  let now = from;
  for (let n = 0; n < steps; n++) {
    await screen.press("n");
    now = await paused(screen, now.tick + 1, backEnd);
  }
  return now;
}

async function pauseAtStart(screen, graphics) {
  await titled(screen, new RegExp(`running on the CPU, drawn by ${graphics}`));
  await screen.press("p");
  return paused(screen);
}

/** `steps` is how many steps the back ends are compared over. */
async function playSand(screen, graphics, hasCompute, steps = 14) {
  const [sky, below] = [
    [700, 70, 940, 170],
    [600, 170, 1040, 800],
  ];
  await pauseAtStart(screen, graphics);
  const empty = await seen(screen, "start", (picture) => count(picture, sky, ([r, , b]) => b > r + 10) > 20_000);
  assert.equal(sand(empty, sky), 0);
  await screen.drag([740, 120], [900, 120]);
  await seen(screen, "painted", (picture) => sand(picture, sky) > 5000);
  await screen.press("p");
  await titled(screen, /running/);

  // Bodies stand still on the GPU, so they must come to rest before the two back ends can be compared.
  const atRest = await until(
    () => "the world has come to rest",
    async () => {
      await screen.press("p");
      const now = await paused(screen);
      if (now.isAsleep && now.tick > 400) return now;
      await screen.press("p");
      await titled(screen, /running/);
      await sleep(4000);
    },
  );
  // A moment is kept every twelve ticks. One must fall within the steps, with two or more after it to replay.
  const toNextMoment = (12 - (atRest.tick % 12)) % 12;
  const saved = await step(screen, atRest, Math.max(toNextMoment - (steps - 2), 0));
  await seen(
    screen,
    "fallen",
    (picture) => sand(picture, sky) === 0 && sand(picture, below) > sand(empty, below) + 4000,
  );
  await screen.drag([740, 120], [900, 120]);
  const before = await seen(screen, "saved", (picture) => sand(picture, sky) > 5000);
  await screen.press("Control+s");
  await titled(screen, /Saved/);
  const { hash } = await paused(screen);
  assert.notEqual(hash, saved.hash);

  await screen.restart();
  assert.notEqual((await pauseAtStart(screen, graphics)).hash, hash);
  const load = async () => {
    await screen.press("Control+o");
    assert.equal((await paused(screen, saved.tick)).hash, hash);
  };
  await load();
  await seen(screen, "loaded", (picture) => Math.abs(sand(picture, sky) - sand(before, sky)) < 400);

  for (const backEnd of hasCompute ? ["CPU", "GPU"] : ["CPU"]) {
    if (backEnd === "GPU") {
      await load();
      await screen.press("g");
      await paused(screen, saved.tick, "GPU");
    }
    const later = await step(screen, saved, steps, backEnd);
    saved.later ??= later;
    assert.deepEqual(later, saved.later, "both back ends give one world");
    // Rewinding stops at the oldest moment.
    const rewound = { tick: Math.ceil(saved.tick / 12) * 12 };
    await screen.hold("r", () => paused(screen, rewound.tick, backEnd));
    assert.deepEqual(await step(screen, rewound, later.tick - rewound.tick, backEnd), later, "it replays");
  }
  if (hasCompute) {
    await screen.press("g");
    assert.deepEqual(await paused(screen), saved.later);
  }
  // Keys work without the panel.
  await screen.click([1245, 16]);
  await seen(screen, "bare", (picture) => count(picture, [0, 100, 200, 200], ([r]) => r === 22) < 1000);
  await step(screen, saved.later, 1);
  await screen.click([1245, 16]);
  await screen.press("c");
  await screen.press("h");
  await seen(screen, "heat", (picture) => count(picture, below, ([r, g, b]) => g > r + 100 && g > b + 60) > 200);
}

/** Pans a view, and holds its export to the picture that the command makes of the same region. */
async function exportView(screen, key, name, command) {
  const region = async (other = "none") => {
    const pattern = new RegExp(`${name}, showing region (?!${other},)(.+),(.+),(\\d+),(\\d+) at stride (\\d+)`);
    return (await titled(screen, pattern)).slice(1).map(Number);
  };
  await screen.press(key);
  const [start] = await region();
  await screen.drag([900, 400], [700, 400], () =>
    until(
      () => "the view has moved by 200 pixels",
      async () => (([x, , , , stride]) => x === start + 200 * stride)(await region(start)),
    ),
  );
  await seen(screen, name, () => true);
  const exported = PNG.sync.read(await screen.exported(() => screen.press("Control+s")));
  const file = path.join(shots, `${name}-by-the-command.png`);
  lite(...command(await region()), "--seed", "1", "--out", file);
  const expected = PNG.sync.read(fs.readFileSync(file));
  assert.deepEqual([exported.width, exported.height], [expected.width, expected.height]);
  assert.ok(exported.width > 900 && exported.data.equals(expected.data), `the ${name} is not the command's`);
}

async function exportViews(screen) {
  const terrain = "terrain --edition 2 --approximate";
  await exportView(screen, "2", "map", (at) => `${terrain} --region ${at.slice(0, 4)} --stride ${at[4]}`.split(" "));
  const noise = "noise --kind simplex --frequency 0.004 --octaves 6 --colors relief";
  await exportView(screen, "3", "noise", ([x, y, w, h]) => `${noise} --origin ${x},${y} --size ${w}x${h}`.split(" "));
}

/** Flies over the landscape. At rest nothing is drawn anew, so the picture changes only by the digging. */
async function walkAndDig(screen) {
  const [sky, land] = [
    [300, 32, 1280, 132],
    [640, 620, 940, 740],
  ];
  const isSky = ([r, g, b]) => b > 150 && b > g && g > r;
  const isGreen = ([r, g, b]) => g > r && g > b + 10;
  await screen.press("4");
  await titled(screen, /walk, flying and at rest, craters: 0/);
  const showsBoth = (picture) => count(picture, sky, isSky) > 10_000 && count(picture, land, isGreen) > 8000;
  const before = await seen(screen, "walk", showsBoth);
  await screen.click([790, 680]);
  await titled(screen, /walk, flying and at rest, craters: 1/);
  // Nothing grows in a crater.
  await seen(screen, "dug", (picture) => count(picture, land, isGreen) < count(before, land, isGreen) - 3000);
}

module.exports = {
  count,
  exportViews,
  paused,
  pauseAtStart,
  playSand,
  sand,
  seen,
  sleep,
  target,
  titled,
  until,
  walkAndDig,
};
