// Drives the native programs on an X display of at least 800 x 600 that has nothing else on it, such as Xvfb.
const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { START, exportViews, playSand, walkAndDig } = require("./scenario.cjs");
const { SIZE, sand, seen, target, titled, until } = require("./screen.cjs");

const xdotool = (...args) => execFileSync("xdotool", args.map(String), { encoding: "utf8" }).trim();

async function open(context, name, { program, title, size, args = [] }) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "lite-"));
  let child;
  let id;
  const start = async (args) => {
    child = spawn(path.join(target, "debug", program), args, { cwd: folder, stdio: "inherit" });
    id = await until(
      () => `${program} has a window`,
      () => {
        if (child.exitCode !== null) throw Error(`${program} has ended`);
        try {
          return xdotool("search", "--onlyvisible", "--name", title);
        } catch {}
      },
    );
    xdotool("windowsize", id, size.width, size.height, "windowmove", id, 0, 0);
    xdotool("windowfocus", "--sync", id, "mousemove", 500, 300);
  };
  const stop = async () => child.kill() && (await once(child, "exit"));
  context.after(() => stop().then(() => fs.rmSync(folder, { recursive: true })));
  await start(args);
  return {
    name,
    folder,
    title: () => xdotool("getwindowname", id),
    shot() {
      const area = `0,0,${size.width},${size.height}`;
      execFileSync("scrot", ["--silent", "--overwrite", "--autoselect", area, "shot.png"], { cwd: folder });
      return fs.readFileSync(path.join(folder, "shot.png"));
    },
    press: (key) => xdotool("key", key),
    async hold(key, during) {
      xdotool("keydown", key);
      await during();
      xdotool("keyup", key);
    },
    click: (at, button = "left") => xdotool("mousemove", ...at, "click", button === "left" ? 1 : 3),
    async drag(from, to, beforeRelease) {
      xdotool("mousemove", ...from, "mousedown", 1, "mousemove", ...to);
      await beforeRelease?.();
      xdotool("mouseup", 1);
    },
    restart: (newArgs = args) => stop().then(() => start(newArgs)),
  };
}

const SANDBOX = { program: "lite-sandbox", title: "lite sandbox", size: SIZE, args: ["--open", START] };

/** For the map and the noise: links, and what their commands must have. Together they take every way to a command. */
const EXPORTS = [
  [
    "map.preset=island&map.at=0,0&map.scale=1&noise.kind=cellular&noise.cell=difference&noise.metric=manhattan" +
      "&noise.fractal=slope-damped&noise.gain=0.37&noise.lacunarity=2.3&noise.frequency=0.0013&noise.scale=16",
    [/--preset island .* --stride 1 /, /--cell-value difference .* --stride 16 /],
  ],
  [
    "seed=18446744073709551615&map.preset=desert&map.rivers=1.3&map.scale=64&noise.kind=cellular&noise.jitter=0.4" +
      "&noise.warp=35&noise.period=512&noise.colors=cool-to-warm&noise.scale=2",
    [/--config lite-map-1.toml .* --stride 64 /, /--recipe lite-noise-1.toml .* --stride 2 /],
  ],
];

test("in a window", async (context) => {
  const screen = await open(context, "window", SANDBOX);
  await context.test("sand falls, saves, rewinds and steps on the GPU", () => playSand(screen, "Vulkan", true));
  await context.test("a click digs in the walk", () => walkAndDig(screen));
  await context.test("the commands make the exports again", async () => {
    for (const [link, patterns] of EXPORTS) {
      await screen.restart(["--open", `view=map&${link}`]);
      // Until it has its size, the region is another.
      await titled(screen, /map, showing region \S+,(400,448|25600,28672) /);
      const commands = await exportViews(screen);
      for (const [index, pattern] of patterns.entries()) assert.match(commands[index], pattern);
    }
  });
});

test("in macroquad, poured sand lands on the floor", async (context) => {
  const size = { width: 800, height: 600 };
  const screen = await open(context, "macroquad", {
    program: "examples/in_macroquad",
    title: "lite in macroquad",
    size,
  });
  const air = [0, 0, 800, 400];
  const floor = [0, 400, 800, 545];
  await seen(screen, "start", (picture) => picture.data[2] === 0x26 && sand(picture, floor) === 0);
  await screen.drag([300, 100], [500, 100], () => seen(screen, "poured", (picture) => sand(picture, floor) > 800));
  await seen(screen, "fallen", (picture) => sand(picture, air) === 0 && sand(picture, floor) > 800);
});
