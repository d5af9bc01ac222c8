// Opens the page of `cargo xtask web` in Chromium, which is on the path or named by CHROMIUM.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { chromium } = require("playwright-core");
const { target } = require("./scenario.cjs");

const FILES = { "/": ["index.html", "text/html"] };
FILES["/lite-sandbox.js"] = ["lite-sandbox.js", "text/javascript"];
FILES["/lite-sandbox_bg.wasm"] = ["lite-sandbox_bg.wasm", "application/wasm"];
const WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

async function open(context, name, { args = [], query = "", ...device }) {
  const server = http.createServer((request, response) => {
    const [file, type] = FILES[request.url.split("?")[0]] ?? [];
    if (!file) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": type }).end(fs.readFileSync(path.join(target, "site", file)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: [...WEBGL, ...args] });
  const faults = [];
  context.after(async () => {
    await browser.close();
    server.close();
    assert.deepEqual(faults, []);
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...device });
  page.setDefaultTimeout(600_000);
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
    async drag(from, to, beforeRelease) {
      const { mouse } = page;
      for (const move of [() => mouse.move(...from), () => mouse.down(), () => mouse.move(...to)]) {
        await move();
        await frames(page);
      }
      await beforeRelease?.();
      await mouse.up();
      await frames(page);
    },
    restart: () => page.reload(),
    async exported(ask) {
      const [download] = await Promise.all([page.waitForEvent("download"), ask()]);
      return fs.readFileSync(await download.path());
    },
  };
}

const frames = (page) =>
  page.evaluate(() => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go))));

module.exports = { frames, open };
