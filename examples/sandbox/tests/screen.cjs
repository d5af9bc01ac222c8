// The tests of the screens drive the real window and the real page. Run them with `.ci/run test screens`: `test` builds
// the native programs, and `screens` the page. They leave their screenshots in target/screenshots.
//
//   window.test.cjs    the window under Xvfb, on Vulkan
//   chromium.test.cjs  the tests of page.cjs, on WebGL2
//   firefox.test.cjs   the same
//   webgpu.test.cjs    the page in Chromium on WebGPU
//
// A frame of a software driver is slow, so these keep the window small and the game paused, and wait for what the title
// or the picture shows, never for a time. What needs no screen is tested in src/tests, which is far quicker.
//
// This file has what all of them use. A `screen` has `title`, `shot`, `press`, `hold`, `click`, `drag`, `restart` and
// the `folder` that gets its exports.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { PNG } = require("pngjs");

const target = path.resolve(process.env.CARGO_TARGET_DIR ?? path.join(__dirname, "../../../target"));
const shots = path.join(target, "screenshots");
fs.mkdirSync(shots, { recursive: true });

/** Of a window or a page. Beside the panel, the canvas is from 320, 32 to the far corner. */
const SIZE = { width: 720, height: 480 };
/** It only ends a hang. */
const LIMIT_MS = 600_000;

/** Asks until the answer is truthy, and returns it. It asks ever less often, as asking takes time from the program. */
async function until(what, ask) {
  const start = Date.now();
  while (Date.now() - start < LIMIT_MS) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(Math.min(50 + (Date.now() - start) / 5, 1000));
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
      const bytes = Buffer.from(await screen.shot());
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

module.exports = { LIMIT_MS, SIZE, count, sand, seen, target, titled, until };
