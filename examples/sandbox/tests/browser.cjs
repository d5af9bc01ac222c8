// Opens the page of `cargo xtask web` in a browser that is on the path, or that CHROMIUM or FIREFOX names.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const os = require("node:os");
const path = require("node:path");
const puppeteer = require("puppeteer-core");
const { LIMIT_MS, SIZE, target } = require("./screen.cjs");

const FILES = {
  "/": ["index.html", "text/html"],
  "/lite-sandbox.js": ["lite-sandbox.js", "text/javascript"],
  "/lite-sandbox_bg.wasm": ["lite-sandbox_bg.wasm", "application/wasm"],
};

const which = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

/** Each of these gives the options of a launch. Downloads go into `folder`. */
const chromium =
  (...args) =>
  (folder, pixelRatio) => ({
    executablePath: process.env.CHROMIUM ?? which("chromium"),
    // Chromium's own sandbox does not start for root, or in most containers.
    args: ["--no-sandbox", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...args].concat(
      // An emulated ratio is hidden from the observer that sizes the canvas.
      `--force-device-scale-factor=${pixelRatio}`,
    ),
    downloadBehavior: { policy: "allow", downloadPath: folder },
  });

const firefox = () => (folder, pixelRatio) => ({
  browser: "firefox",
  executablePath: process.env.FIREFOX ?? which("firefox-esr"),
  extraPrefsFirefox: {
    // It would refuse a software driver.
    "webgl.force-enabled": true,
    "dom.w3c_touch_events.enabled": 1,
    "layout.css.devPixelsPerPx": String(pixelRatio),
    "browser.download.folderList": 2,
    "browser.download.dir": folder,
    "browser.download.alwaysOpenPanel": false,
  },
});

async function serve(context) {
  const server = http.createServer((request, response) => {
    const [file, type] = FILES[request.url.split("?")[0]] ?? [];
    if (!file) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": type }).end(fs.readFileSync(path.join(target, "site", file)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** Starts a browser until the test ends. Returns a screen, whose `go` opens the page at an address. */
async function launch(context, name, options, viewport = SIZE) {
  const site = await serve(context);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "lite-"));
  const limits = { timeout: LIMIT_MS, protocolTimeout: LIMIT_MS };
  const browser = await puppeteer.launch({ ...options(folder, viewport.deviceScaleFactor ?? 1), ...limits });
  const faults = [];
  context.after(async () => {
    await browser.close();
    fs.rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });
  const [page] = await browser.pages();
  page.setDefaultTimeout(LIMIT_MS);
  await page.setViewport(viewport);
  page.on("dialog", (dialog) => dialog.accept());
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => /error|invalid/i.test(`${line.type()} ${line.text()}`) && faults.push(line.text()));
  // A notice leaves the title after some seconds, which a slow test could miss. So every title is kept.
  await page.evaluateOnNewDocument(() => {
    window.titles = [];
    new MutationObserver(() => window.titles.push(document.title)).observe(document, {
      subtree: true,
      childList: true,
    });
  });

  const { keyboard, mouse } = page;
  async function hold(key, during) {
    await keyboard.down(key);
    await during();
    await keyboard.up(key);
  }
  function press(keys) {
    const [first, second] = keys.split("+");
    return second ? hold(first, () => keyboard.press(second)) : keyboard.press(first);
  }
  return {
    name,
    page,
    folder,
    hold,
    press,
    go: (query) => page.goto(`${site}?${query}`),
    restart: () => page.reload(),
    title: () => page.title(),
    shot: () => page.screenshot(),
    click: (at, button = "left") => mouse.click(...at, { button }),
    async drag(from, to) {
      await mouse.move(...from);
      await mouse.down();
      await mouse.move(...to);
      await mouse.up();
    },
  };
}

module.exports = { chromium, firefox, launch };
