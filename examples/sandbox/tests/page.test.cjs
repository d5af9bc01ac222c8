// The page without WebGPU.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const path = require("node:path");
const { test } = require("node:test");
const { frames, open } = require("./browser.cjs");
const {
  count,
  exportViews,
  pauseAtStart,
  playSand,
  sand,
  seen,
  sleep,
  target,
  titled,
  walkAndDig,
} = require("./scenario.cjs");

test("the scripted game gives the native hash", async (context) => {
  const native = execFileSync(path.join(target, "debug/lite-sandbox"), ["--script", "--seed", "9"], {
    encoding: "utf8",
  });
  const { page } = await open(context, "script", { query: "?script&seed=9" });
  assert.equal(await page.getByText(/^[0-9a-f]{16}$/).textContent(), native.trim());
});

test("without WebGPU, sand falls, saves and rewinds on WebGL2, and the views export", async (context) => {
  const screen = await open(context, "webgl", {});
  await playSand(screen, "WebGL2", false);
  await exportViews(screen);
  await walkAndDig(screen);
});

// The other tests leave the lifelike looks off, as a software driver starts without them.
test("on WebGL2, the lifelike looks darken the deep ground and leave the sky", async (context) => {
  const screen = await open(context, "light", {});
  const sky = [700, 70, 940, 170];
  const deep = [600, 700, 1040, 750];
  const hasSky = (picture) => count(picture, sky, ([r, , b]) => b > r + 10 && b > 140) > 20_000;
  const brightness = (picture) => count(picture, deep, ([r, g, b]) => r + g + b);
  await pauseAtStart(screen, "WebGL2");
  const before = await seen(screen, "plain", hasSky);
  await screen.press("k");
  await seen(screen, "lifelike", (picture) => hasSky(picture) && brightness(picture) < 0.8 * brightness(before));
});

test("a bad seed and a missing save are named", async (context) => {
  const screen = await open(context, "faults", { query: "?seed=<b>1" });
  await screen.page.getByText("a seed is a whole number").waitFor();
  await screen.page.goto(screen.page.url().split("?")[0]);
  await titled(screen, /running/);
  await screen.press("Control+o");
  await titled(screen, /running.* no save called lite-sandbox.save/);
});

test("on a phone, a finger paints, the pad walks, and two fingers zoom the map", async (context) => {
  const screen = await open(context, "phone", {
    viewport: { width: 400, height: 800 },
    hasTouch: true,
    isMobile: true,
  });
  const devtools = await screen.page.context().newCDPSession(screen.page);
  const touch = async (type, ...points) => {
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await frames(screen.page);
  };
  const sky = [100, 70, 300, 150];
  await pauseAtStart(screen, "WebGL2");
  await touch("touchStart", [140, 110]);
  // Longer than a long press.
  await sleep(1000);
  await touch("touchMove", [260, 110]);
  await touch("touchEnd");
  await seen(screen, "painted", (picture) => sand(picture, sky) > 3000);

  // A flick may begin and end between two frames.
  await screen.page.evaluate(() => {
    const target = document.querySelector("canvas");
    for (const [type, clientX] of Object.entries({ touchstart: 140, touchmove: 260, touchend: 260 })) {
      const changedTouches = [new Touch({ identifier: 7, target, clientX, clientY: 165 })];
      const touches = type === "touchend" ? [] : changedTouches;
      target.dispatchEvent(new TouchEvent(type, { touches, changedTouches, bubbles: true }));
    }
  });
  await seen(screen, "flicked", (picture) => sand(picture, [160, 150, 240, 180]) > 2000);

  // The hero's red jacket starts in the middle, and the view lags behind it.
  const isJacket = ([r, g, b]) => r === 0xdc && g === 0x3c && b === 0x3c;
  await screen.press("p");
  await touch("touchStart", [46, 466]);
  await seen(screen, "walking", (picture) => count(picture, [0, 32, 180, 512], isJacket) > 50);
  await touch("touchEnd");

  await screen.page.touchscreen.tap(116, 16);
  await titled(screen, /map, \w+ region .* at stride 8/);
  await sleep(500);
  await touch("touchStart", [170, 270], [230, 270]);
  await touch("touchMove", [160, 270], [240, 270]);
  await touch("touchMove", [60, 270], [340, 270]);
  await titled(screen, /map, showing region .* at stride 2\b/);
  await touch("touchEnd");
  await seen(screen, "map", () => true);
});
