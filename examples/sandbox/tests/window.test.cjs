// Drives the native programs on an X display of 1280 x 800 that has nothing else on it, such as Xvfb.
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { exportViews, playSand, sand, seen, sleep, target, titled, until, walkAndDig } = require("./scenario.cjs");

const xdotool = (...args) => execFileSync("xdotool", args.map(String), { encoding: "utf8" }).trim();

async function open(context, name, program, title) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "lite-"));
  let child;
  let id;
  const start = async () => {
    child = spawn(path.join(target, "debug", program), { cwd: folder, stdio: "inherit" });
    id = await until(
      () => `${program} has a window`,
      () => {
        if (child.exitCode !== null) throw Error(`${program} has ended`);
        try {
          return xdotool("search", "--onlyvisible", "--name", title);
        } catch {}
      },
    );
    xdotool("windowmove", id, 0, 0, "windowfocus", "--sync", id, "mousemove", 500, 300);
  };
  const stop = async () => child.kill() && (await once(child, "exit"));
  context.after(() => stop().then(() => fs.rmSync(folder, { recursive: true })));
  await start();
  return {
    name,
    title: () => xdotool("getwindowname", id),
    shot() {
      execFileSync("scrot", ["--silent", "--overwrite", "shot.png"], { cwd: folder });
      return fs.readFileSync(path.join(folder, "shot.png"));
    },
    press: (key) => xdotool("key", key),
    async hold(key, during) {
      xdotool("keydown", key);
      await during();
      xdotool("keyup", key);
    },
    click: (at) => xdotool("mousemove", ...at, "click", 1),
    async drag(from, to, beforeRelease) {
      for (const move of [
        ["mousemove", ...from],
        ["mousedown", 1],
        ["mousemove", ...to],
      ]) {
        xdotool(...move);
        await sleep(500);
      }
      await beforeRelease?.();
      xdotool("mouseup", 1);
      await sleep(500);
    },
    restart: () => stop().then(start),
    async exported(ask) {
      ask();
      const [, file] = await titled(this, /(?:(map|noise), .*)Exported lite-\1/).then(() =>
        titled(this, /Exported (.+)/),
      );
      return fs.readFileSync(path.join(folder, file));
    },
  };
}

test("in a window, sand falls, saves, rewinds and steps on the GPU, and the views export", async (context) => {
  const screen = await open(context, "window", "lite-sandbox", "lite sandbox");
  await playSand(screen, "Vulkan", true);
  await exportViews(screen);
  await walkAndDig(screen);
});

test("in macroquad, poured sand lands on the floor", async (context) => {
  const screen = await open(context, "macroquad", "examples/in_macroquad", "lite in macroquad");
  const [air, floor] = [
    [0, 0, 800, 400],
    [0, 400, 800, 545],
  ];
  await seen(screen, "start", (picture) => picture.data[2] === 0x26 && sand(picture, floor) === 0);
  await screen.drag([300, 100], [500, 100]);
  await seen(screen, "fallen", (picture) => sand(picture, air) === 0 && sand(picture, floor) > 800);
});
