// The package as a stranger gets it: packed, and installed in a new folder. It is used from there in node, by the type
// checker, through a bundler, and in Chromium, which is on the path or named by CHROMIUM.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const here = fileURLToPath(new URL("..", import.meta.url));
const user = fs.mkdtempSync(path.join(os.tmpdir(), "lite-worlds-"));
const run = (program, ...args) => execFileSync(program, args, { cwd: user, encoding: "utf8" });
const write = (name, text) => fs.writeFileSync(path.join(user, name), text);
const readme = fs.readFileSync(path.join(here, "README.md"), "utf8");
const guide = fs.readFileSync(path.join(here, "../../docs/guides/c-and-javascript.md"), "utf8");
const examples = (language) =>
  [...(readme + guide).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map((found) => found[1]);
let server;
let browser;

before(async () => {
  const archive = run("npm", "pack", "--silent", here).trim();
  write("package.json", '{ "type": "module" }');
  run("npm", "install", "--silent", "--offline", "--no-audit", "--no-fund", `./${archive}`);
  for (const peer of ["three", "littlejsengine", "@types"]) {
    fs.symlinkSync(path.join(here, "node_modules", peer), path.join(user, "node_modules", peer));
  }
  // The examples' pages look for the package there.
  fs.symlinkSync(path.join(user, "node_modules/lite-worlds/dist"), path.join(user, "dist"));
  fs.cpSync(path.join(here, "examples"), path.join(user, "examples"), { recursive: true });

  server = http.createServer((request, response) => {
    const file = path.join(user, new URL(request.url, "http://localhost").pathname);
    if (!fs.existsSync(file)) return response.writeHead(request.url === "/favicon.ico" ? 204 : 404).end();
    response.writeHead(200, { "Content-Type": file.endsWith(".js") ? "text/javascript" : "text/html" });
    response.end(fs.readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const executablePath = process.env.CHROMIUM ?? run("which", "chromium").trim();
  browser = await chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] });
});

after(async () => {
  await browser?.close();
  server?.close();
  fs.rmSync(user, { recursive: true });
});

/** A software GPU draws these, so the window is small. Set SHOTS to a folder to keep its pictures. */
async function open(context, address) {
  const page = await browser.newPage({ viewport: { width: 320, height: 180 } });
  const faults = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`http://127.0.0.1:${server.address().port}/${address}`);
  const until = (expression) => page.waitForFunction(expression);
  const look = async () => {
    const shot = await page.screenshot();
    if (process.env.SHOTS) fs.writeFileSync(path.join(process.env.SHOTS, `${path.basename(address)}.png`), shot);
    const { data, width } = PNG.sync.read(shot);
    return (x, y) => data.subarray(4 * (y * width + x));
  };
  return { page, until, look };
}

const isWater = ([red, , blue]) => blue > red + 90;
const isSand = ([red, green, blue]) => red > green && green > blue + 40;
const isStone = ([red, , blue]) => red > 70 && blue < 135 && Math.abs(blue - red) < 20;
const isRed = ([red, green]) => red > 100 && red > 2 * green;

test("the README's and the guide's programs print what they say, and pass the type checker", () => {
  const programs = examples("js").map((text, nth) => {
    write(`readme-${nth}.js`, text);
    const said = [...text.matchAll(/console\.log.*\/\/ (.*)/g)].map((found) => `${found[1]}\n`);
    assert.ok(said.length > 0);
    assert.equal(run("node", `readme-${nth}.js`), said.join(""));
    return `readme-${nth}.js`;
  });
  assert.ok(programs.length > 1);
  const entries = Object.keys(JSON.parse(fs.readFileSync(path.join(here, "package.json"))).exports).slice(0, -1);
  write(
    "all.ts",
    entries.map((entry, nth) => `export * as part${nth} from "lite-worlds${entry.slice(1)}";\n`).join(""),
  );
  write("wrong.ts", 'import { Sand } from "lite-worlds/sand";\n// @ts-expect-error\nnew Sand(9, 9, { sead: 1 });');
  const strict = "--noEmit --strict --allowJs --checkJs --module nodenext --target es2022 --types three".split(" ");
  const check = (...args) => run("node", path.join(here, "node_modules/typescript/bin/tsc"), ...strict, ...args);
  check("--skipLibCheck", "wrong.ts", "examples/littlejs.js", "examples/three.js", ...programs);
  // This checks our own declarations too.
  check("all.ts");
  assert.ok(fs.existsSync(path.join(user, "dist/LICENSE-CIVIDIS")));
});

test("a bundle runs, and holds only the part that it imports", () => {
  const [start] = examples("js");
  const options = {
    bundle: true,
    minify: true,
    metafile: true,
    format: "iife",
    outfile: path.join(user, "bundle.cjs"),
  };
  const { metafile } = buildSync({ stdin: { contents: start, resolveDir: user }, ...options });
  const modules = Object.keys(metafile.inputs).filter((file) => file.includes("generated"));
  assert.deepEqual(
    modules.map((file) => path.basename(file)),
    ["sand.js"],
  );
  assert.match(run("node", "bundle.cjs"), /0\.5/);
});

test("the README's page works from a plain script tag", async (context) => {
  write("plain.html", examples("html")[0]);
  const { until, look } = await open(context, "plain.html");
  await until("document.querySelector('canvas').getContext('2d').getImageData(80, 89, 1, 1).data[3] > 0");
  assert.ok(isSand((await look())(8 + 80, 8 + 89)));
});

test("the guide's game digs, saves and loads", async (context) => {
  write("guide.html", examples("html")[1]);
  const { page, until } = await open(context, "guide.html");
  const pixel = (x, y) => `document.querySelector('canvas').getContext('2d').getImageData(${x}, ${y}, 1, 1).data`;
  await until(`${pixel(48, 60)}.join() === "255,0,0,255" && ${pixel(176, 106)}[2] > 120`);

  // The canvas is 304 pixels wide, in a margin of 8.
  const rock = pixel(64, 120);
  await page.keyboard.press("KeyK");
  await page.mouse.click(8 + 76, 8 + 142);
  await until(`${rock}[3] === 0`);
  await page.keyboard.press("KeyL");
  await until(`${rock}[3] === 255`);
  await page.keyboard.down("KeyA");
  await until(`${pixel(2, 60)}.join() === "255,0,0,255"`);
});

test("the example for LittleJS plays", async (context) => {
  const { page, until, look } = await open(context, "examples/littlejs.html");
  await page.evaluate("import('./littlejs.js').then((game) => { window.game = game })");
  await until("game.player?.groundObject");
  const at = await look();
  assert.ok(isRed(at(40, 106)) && isStone(at(80, 150)) && isWater(at(220, 160)));

  // The game runs on while it is watched, so the rest waits for what lasts.
  await page.keyboard.down("ArrowRight");
  await until("game.player.pos.x > -5");
  await page.keyboard.up("ArrowRight");
  const isWhole = "[-7.4, -7.2, -7, -6.8, -6.6].every((x) => LittleAutomata.sampleWorld(x, -1.4).materialId === 2)";
  assert.ok(await page.evaluate(isWhole));
  await page.mouse.click(20, 130, { button: "right", delay: 100 });
  await until(`!${isWhole}`);
});

test("a game of LittleAutomata's runs on LittleJS's classic script, without WebGL", async (context) => {
  const game = `
    import { initGranularEngine, paintCircle, renderGranularEngine, updateGranularEngine } from "./dist/littleautomata/index.js";
    setGLEnable(false);
    engineInit(() => {
      initGranularEngine({ gridWidth: 64, gridHeight: 64, originX: -2, originY: -2 });
      paintCircle(-1, 1, 0.5, 2);
      paintCircle(1, -1, 0.5, 3);
    }, updateGranularEngine, () => {}, () => {}, renderGranularEngine);`;
  write(
    "classic.html",
    `<body><script src="node_modules/littlejsengine/dist/littlejs.min.js"></script><script type="module">${game}</script>`,
  );
  const { until, look } = await open(context, "classic.html");
  await until("window.LittleAutomata?.granularEngine?.sand.tick > 30");
  const at = await look();
  assert.ok(isStone(at(160 - 32, 90 - 32)) && isSand(at(160 + 32, 90 + 60)));
});

test("the example for three.js plays", async (context) => {
  const { page, until, look } = await open(context, "examples/three.html");
  await page.evaluate("import('./three.js').then((game) => { window.game = game })");
  await until("game.character.onGround");
  await page.keyboard.down("ArrowLeft");
  await until("game.walker.position.x < 250 && game.character.onGround");
  await page.keyboard.up("ArrowLeft");
  await page.mouse.click(220, 120);
  await until("game.scene.children.length === 5");
  const at = await look();
  const pixels = Array.from({ length: 160 * 90 }, (_, nth) => at(2 * (nth % 160), 2 * Math.floor(nth / 160)));
  const isTree = ([red, green]) => green > 30 && green > 3 * red;
  assert.ok(pixels.some(isRed) && pixels.some(isTree));
});
