// What a player does, both in a window and on a page.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { PNG } = require("pngjs");
const { count, sand, seen, target, titled, until } = require("./screen.cjs");

/** The address at which the scenarios start. */
const START = "sand.paused=1&sand.lifelike=0&noise.scale=4&walk.detail=low";
const SKY = [400, 70, 640, 130];
const BELOW = [320, 130, 720, 340];

async function paused(screen, tick = "\\d+", backEnd = "CPU") {
  const pattern = `paused at tick (${tick}) with hash (\\w+) and (\\d+) chunks awake on the ${backEnd}`;
  const found = await titled(screen, new RegExp(pattern));
  return { tick: Number(found[1]), hash: found[2], isAsleep: found[3] === "0" };
}

/** The key N takes one step, and with shift 60. */
async function step(screen, from, steps, backEnd) {
  for (let n = 0; n < Math.floor(steps / 60); n++) await screen.press("Shift+n");
  for (let n = 0; n < steps % 60; n++) await screen.press("n");
  return paused(screen, from.tick + steps, backEnd);
}

async function pour(screen, name) {
  await screen.drag([440, 100], [600, 100]);
  return seen(screen, name, (picture) => sand(picture, SKY) > 5000);
}

/** `steps` is how many steps the back ends are compared over. */
async function playSand(screen, graphics, hasCompute, steps = 14) {
  // 1. Paint, let it run for a moment, and step until the sand has fallen.
  await titled(screen, new RegExp(`paused at tick 0 .* on the CPU, drawn by ${graphics}`));
  const empty = await seen(screen, "start", (picture) => count(picture, SKY, ([r, , b]) => b > r + 10) > 12_000);
  assert.equal(sand(empty, SKY), 0);
  await pour(screen, "painted");
  await screen.press("p");
  await titled(screen, /running/);
  await seen(screen, "falling", (picture) => sand(picture, SKY) < 5000);
  await screen.press("p");
  // Bodies stand still on the GPU, so they must come to rest before the two back ends can be compared.
  let atRest = await step(screen, await paused(screen), hasCompute ? 420 : 120);
  while (hasCompute && !atRest.isAsleep) atRest = await step(screen, atRest, 120);
  const hasFallen = (picture) => sand(picture, SKY) === 0 && sand(picture, BELOW) > sand(empty, BELOW) + 2500;
  await seen(screen, "fallen", hasFallen);

  // 2. Save with sand in the air, and start again.
  const before = await pour(screen, "saved");
  await screen.press("Control+s");
  await titled(screen, new RegExp(`drawn by ${graphics}\\.`));
  const { hash } = await paused(screen);
  assert.notEqual(hash, atRest.hash);
  await screen.restart();
  await paused(screen, 0);

  // 3. From the save, each back end gives the same world, and gives it again after rewinding.
  let expected;
  for (const backEnd of hasCompute ? ["CPU", "GPU"] : ["CPU"]) {
    await screen.press("Control+o");
    assert.equal((await paused(screen, atRest.tick)).hash, hash);
    await seen(screen, "loaded", (picture) => Math.abs(sand(picture, SKY) - sand(before, SKY)) < 400);
    if (backEnd === "GPU") {
      await screen.press("g");
      await paused(screen, atRest.tick, "GPU");
    }
    const later = await step(screen, atRest, steps, backEnd);
    expected ??= later;
    assert.deepEqual(later, expected, "both back ends give one world");
    await screen.hold("r", async () => assert.equal((await paused(screen, atRest.tick, backEnd)).hash, hash));
    assert.deepEqual(await step(screen, atRest, steps, backEnd), later, "it replays");
  }
  if (hasCompute) {
    // A blast on the GPU is rewound too.
    await screen.click([520, 330], "right");
    await titled(screen, new RegExp(`with hash (?!${expected.hash})`));
    await screen.press("r");
    await titled(screen, new RegExp(`with hash ${expected.hash}`));
    await screen.press("g");
    assert.deepEqual(await paused(screen), expected);
  }

  // 4. Keys work without the panel.
  await screen.click([680, 16]);
  await seen(screen, "bare", (picture) => count(picture, [0, 100, 200, 200], ([r]) => r === 22) < 1000);
  await step(screen, expected, 1);
  await screen.click([680, 16]);
  await screen.press("c");
  await screen.press("h");
  await seen(
    screen,
    "heat",
    (picture) => count(picture, [320, 32, 720, 480], ([r, g, b]) => g > r + 100 && g > b + 60) > 200,
  );
}

/** A download may be half written. */
const readPicture = (file) =>
  until(
    () => `${file} is a picture`,
    () => {
      try {
        return PNG.sync.read(fs.readFileSync(file));
      } catch {}
    },
  );

/** Pans a view, exports it, and holds the picture to the one that the command which it shows makes. */
async function exportView(screen, key, name) {
  await screen.press(key);
  const [, left, stride] = await titled(screen, new RegExp(`${name}, \\w+ region (-?\\d+),.* at stride (\\d+)`));
  await screen.drag([600, 300], [400, 300]);
  const moved = new RegExp(`${name}, showing region (${Number(left) + 200 * stride},\\S+)`);
  const [, region] = await titled(screen, moved);
  await screen.press("Control+s");
  const [, files, command] = await titled(screen, new RegExp(`${name}, .* exported (.+) as "lite (.+)"`));
  await seen(screen, name, () => true);
  assert.ok(command.includes(`--region ${region} --stride ${stride} `), command);

  const [picture, ...others] = files.split(" and ").map((file) => path.join(screen.folder, file));
  const exported = await readPicture(picture);
  const isThere = (file) => fs.statSync(file, { throwIfNoEntry: false })?.size > 0;
  await until(
    () => `there is ${others}`,
    () => others.every(isThere),
  );
  execFileSync(path.join(target, "debug/lite"), command.split(" "), { cwd: screen.folder });
  const expected = await readPicture(path.join(screen.folder, `${name}.png`));
  assert.deepEqual([exported.width, exported.height], [expected.width, expected.height]);
  assert.ok(exported.width >= 400 && exported.data.equals(expected.data), `the ${name} is not that of ${command}`);
  return command;
}

/** Returns the two commands. */
const exportViews = async (screen) => [await exportView(screen, "2", "map"), await exportView(screen, "3", "noise")];

/** Flies over the landscape. At rest nothing is drawn anew, so the picture changes only by the digging. */
async function walkAndDig(screen) {
  const sky = [320, 32, 720, 132];
  const land = [440, 370, 600, 450];
  const isSky = ([r, g, b]) => b > 150 && b > g && g > r;
  const isGreen = ([r, g, b]) => g > r && g > b + 10;
  await screen.press("4");
  await titled(screen, /walk, flying and at rest, craters: 0/);
  const showsBoth = (picture) => count(picture, sky, isSky) > 4000 && count(picture, land, isGreen) > 2500;
  const before = await seen(screen, "walk", showsBoth);
  await screen.click([520, 410]);
  await titled(screen, /walk, flying and at rest, craters: 1/);
  // Nothing grows in a crater.
  await seen(screen, "dug", (picture) => count(picture, land, isGreen) < count(before, land, isGreen) - 800);
}

module.exports = { SKY, START, exportViews, paused, playSand, walkAndDig };
