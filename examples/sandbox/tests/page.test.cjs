// Drives the page of `cargo xtask web` in Chromium, which is on the path or named by CHROMIUM.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { test } = require("node:test");
const { chromium } = require("playwright-core");
const { count, exportViews, pauseAtStart, playSand, sand, seen, sleep, target, titled } = require("./scenario.cjs");

const FILES = { "/": ["index.html", "text/html"] };
FILES["/lite-sandbox.js"] = ["lite-sandbox.js", "text/javascript"];
FILES["/lite-sandbox_bg.wasm"] = ["lite-sandbox_bg.wasm", "application/wasm"];
const WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const WEBGPU = ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader"];

async function open(context, name, { args = WEBGL, query = "", ...device }) {
  const server = http.createServer((request, response) => {
    const [file, type] = FILES[request.url.split("?")[0]] ?? [];
    if (!file) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": type }).end(fs.readFileSync(path.join(target, "site", file)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args });
  const faults = [];
  context.after(async () => {
    await browser.close();
    server.close();
    assert.deepEqual(faults, []);
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...device });
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => /error|invalid/i.test(`${line.type()} ${line.text()}`) && faults.push(line.text()));
  await page.goto(`http://127.0.0.1:${server.address().port}/${query}`);
  return {
    name,
    page,
    title: () => page.title(),
    shot: () => page.screenshot(),
    press: (key) => page.keyboard.press(key),
    async hold(key, during) {
      await page.keyboard.down(key);
      await during();
      await page.keyboard.up(key);
    },
    click: (at) => page.mouse.click(...at),
    async drag(from, to) {
      const { mouse } = page;
      for (const move of [() => mouse.move(...from), () => mouse.down(), () => mouse.move(...to), () => mouse.up()]) {
        await move();
        await frames(page);
      }
    },
    restart: () => page.reload(),
    async exported(ask) {
      const [download] = await Promise.all([page.waitForEvent("download"), ask()]);
      return fs.readFileSync(await download.path());
    },
  };
}

const frames = (page) => page.evaluate(() => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go))));

test("the scripted game gives the native hash", async (context) => {
  const native = execFileSync(path.join(target, "debug/lite-sandbox"), ["--script", "--seed", "9"], { encoding: "utf8" });
  const { page } = await open(context, "script", { query: "?script&seed=9" });
  assert.equal(await page.getByText(/^[0-9a-f]{16}$/).textContent(), native.trim());
});

test("without WebGPU, sand falls, saves and rewinds on WebGL2, and the views export", async (context) => {
  const screen = await open(context, "webgl", {});
  await playSand(screen, "WebGL2", false);
  await exportViews(screen);
});

test("with WebGPU, the GPU also steps, to the CPU's hash", async (context) => {
  const args = [...WEBGL, ...WEBGPU, "--use-webgpu-adapter=swiftshader"];
  await playSand(await open(context, "webgpu", { args }), "WebGPU", true);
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
  const screen = await open(context, "phone", { viewport: { width: 400, height: 800 }, hasTouch: true, isMobile: true });
  const devtools = await screen.page.context().newCDPSession(screen.page);
  const touch = async (type, ...points) => {
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await frames(screen.page);
  };
  const sky = [100, 70, 300, 150];
  await pauseAtStart(screen, "WebGL2");
  await touch("touchStart", [140, 110]);
  await touch("touchMove", [260, 110]);
  await touch("touchEnd");
  await seen(screen, "painted", (picture) => sand(picture, sky) > 3000);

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
  await touch("touchEnd");
  await titled(screen, /map, showing region .* at stride 2\b/);
  await seen(screen, "map", () => true);
});
