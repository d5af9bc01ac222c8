// The tests of the page on WebGL2, for any browser.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const path = require("node:path");
const { test } = require("node:test");
const { launch } = require("./browser.cjs");
const { SKY, START, exportViews, paused, playSand, walkAndDig } = require("./scenario.cjs");
const { count, sand, seen, target, titled, until } = require("./screen.cjs");

/** Waits until the page's function gives something truthy, and returns that. */
const found = (screen, ask, ...args) =>
  until(
    () => `${ask} holds for ${args}`,
    () => screen.page.evaluate(ask, ...args),
  );
const noticed = (screen, text) => found(screen, (text) => window.titles.some((title) => title.includes(text)), text);
const addressed = (screen, text) => found(screen, (text) => location.search.includes(text) && location.search, text);
const warnsBeforeLeaving = (screen) =>
  screen.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

async function playScript(screen) {
  const native = execFileSync(path.join(target, "debug/lite-sandbox"), ["--script", "--seed", "9"]);
  await screen.go("script&seed=9");
  const hash = await found(screen, () => document.getElementById("notice").textContent.match(/^[0-9a-f]{16}$/)?.[0]);
  assert.equal(hash, native.toString().trim());
}

async function reloadEveryView(screen) {
  // The hero of the saved game is where a new world has him, which its address does not repeat.
  const address = (await addressed(screen, "view=walk")).replace(/&sand\.hero=[^&]+/, "");
  assert.match(address, /sand\.heat=1.*map\.at=.*noise\.at=.*walk\.at=/);
  await screen.press("3");
  const [noise] = await titled(screen, /noise, showing region \S+ at stride 4/);
  await addressed(screen, "view=noise");
  await screen.restart();
  await titled(screen, new RegExp(noise));
  assert.equal(await addressed(screen, "view=noise"), address.replace("view=walk", "view=noise"));
}

async function keepSaves(screen) {
  await screen.go(`${START}&seed=<b>1`);
  await noticed(screen, "a seed is a whole number");
  assert.equal(await screen.page.$("b"), null);

  // The save of the first game is listed, and what another page of the site keeps is not.
  await screen.page.evaluate(() => localStorage.setItem("another page's", "AAAAAAAAAAAAAAAA"));
  await screen.click([255, 72]);
  // Once the list is open, its button is blue.
  await seen(screen, "saves", (picture) => count(picture, [230, 64, 265, 80], ([r, , b]) => b > r + 80) > 100);
  await screen.click([78, 96]);
  await titled(screen, /asking "Delete lite-sandbox.save\?/);
  // The question dims all else.
  await seen(screen, "question", (picture) => count(picture, [300, 0, 400, 20], ([r]) => r < 18) === 2000);
  await screen.press("Enter");
  await noticed(screen, "Deleted");
  assert.deepEqual(await screen.page.evaluate(() => Object.keys(localStorage)), ["another page's"]);
  await screen.press("Control+o");
  await noticed(screen, "no save called lite-sandbox.save");
}

async function light(screen) {
  const deep = [320, 430, 720, 480];
  const hasSky = (picture) => count(picture, SKY, ([r, , b]) => b > r + 10 && b > 140) > 10_000;
  const brightness = (picture) => count(picture, deep, ([r, g, b]) => r + g + b);
  const before = await seen(screen, "plain", hasSky);
  await screen.press("k");
  await seen(screen, "lifelike", (picture) => hasSky(picture) && brightness(picture) < 0.8 * brightness(before));
  await screen.press("k");
}

async function typeSeed(screen) {
  await screen.press("2");
  await titled(screen, /map, /);
  await screen.click([150, 68]);
  await found(screen, () => document.activeElement.tagName !== "CANVAS");
  await screen.press("7");
  await addressed(screen, "view=map&seed=17");
  await screen.drag([600, 300], [400, 300]);
  await found(screen, () => document.activeElement.tagName === "CANVAS");
  await screen.press("3");
  await addressed(screen, "map.seed=17&");
}

/** The phone has 360 x 640 points, of two pixels each way. Its canvas is from 52 to 384 points down. */
async function playOnPhone(screen) {
  const { touchscreen } = screen.page;
  const pixels = (box) => box.map((points) => 2 * points);
  await screen.go(START);
  const { hash } = await paused(screen, 0);
  const isJacket = ([r, g, b]) => r === 0xdc && g === 0x3c && b === 0x3c;
  await seen(screen, "start", (picture) => count(picture, pixels([150, 180, 210, 250]), isJacket) > 200);

  // Neither the pad nor a pinch paints.
  await touchscreen.tap(314, 338);
  const first = await touchscreen.touchStart(130, 110);
  const second = await touchscreen.touchStart(230, 110);
  await first.move(120, 110);
  await second.move(240, 110);
  await first.end();
  await second.end();
  await addressed(screen, "sand.zoom=3.6");
  assert.equal((await paused(screen, 0)).hash, hash);
  assert.equal(await warnsBeforeLeaving(screen), false);

  // A finger that rests goes on painting when it moves.
  const finger = await touchscreen.touchStart(120, 100);
  await titled(screen, /not saved/);
  await finger.move(240, 100);
  await finger.end();
  await seen(screen, "painted", (picture) => sand(picture, pixels([100, 70, 260, 130])) > 16_000);
  assert.equal(await warnsBeforeLeaving(screen), true);

  // A thumb on the pad walks the hero away from his start.
  const thumb = await touchscreen.touchStart(46, 338);
  await screen.press("Shift+n");
  await paused(screen, 60);
  await thumb.end();
  await addressed(screen, "sand.hero=");
  await seen(screen, "walked", () => true);

  // The map has a sample for each pixel, and two fingers zoom it.
  await touchscreen.tap(95, 26);
  await titled(screen, /map, \w+ region \S+ at stride 4\b/);
  const left = await touchscreen.touchStart(150, 220);
  const right = await touchscreen.touchStart(210, 220);
  await left.move(60, 220);
  await right.move(300, 220);
  await left.end();
  await right.end();
  await titled(screen, /map, showing region \S+ at stride 1\b/);
  await seen(screen, "map", () => true);
}

function testPage(name, options) {
  // Each part goes on where the one before it ended, as starting the page is what takes longest.
  test(`${name} on a desktop`, async (context) => {
    const screen = await launch(context, name, options);
    await context.test("the scripted game gives the native hash", () => playScript(screen));
    await screen.go(START);
    await context.test("sand falls, saves and rewinds", () => playSand(screen, "WebGL2", false));
    await context.test("the commands make the exports again", () => exportViews(screen));
    await context.test("a click digs in the walk", () => walkAndDig(screen));
    await context.test("a reload keeps every view", () => reloadEveryView(screen));
    await context.test("saves are listed and deleted, and faults are named", () => keepSaves(screen));
    await context.test("the lifelike looks darken the deep ground and leave the sky", () => light(screen));
    await context.test("after typing a seed, a drag gives the keys back", () => typeSeed(screen));
  });

  test(`${name} on a phone: a finger paints, the pad walks, and two fingers zoom`, async (context) => {
    // Only Chromium can imitate a phone's screen.
    const isMobile = name === "chromium";
    const phone = { width: 360, height: 640, deviceScaleFactor: 2, hasTouch: isMobile, isMobile };
    await playOnPhone(await launch(context, `${name}-phone`, options, phone));
  });
}

module.exports = { testPage };
