// Builds dist/. The Rust is compiled once, into an archive; each part links from it only the functions that it calls.
// It needs a cargo with the target wasm32-unknown-unknown on the path.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { C_FILES, read } from "../c/bindings/interface.mjs";

/** Each wasm module, and the sources that call into it besides the runtime. */
const MODULES = {
  noise: ["noise.ts"],
  terrain: ["terrain.ts", "betterterrain.ts"],
  sand: ["sand", "littleautomata"],
  geom: ["geom"],
  color: ["color.ts"],
  "lite-noise": ["lite-noise.ts"],
  three: ["three.ts"],
};
const TARGET = "wasm32-unknown-unknown";
const LINK = [
  ["-flavor", "wasm", "--no-entry", "--gc-sections", "--strip-all", "--compress-relocations"],
  // An overflow of the stack then traps. A step with waves takes 200 KB of it.
  ["--stack-first", "-z", `stack-size=${1 << 20}`],
  // JavaScript would see a higher address as a negative number.
  [`--max-memory=${2 ** 31}`],
].flat();

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

/** @type {(program: string, args: string[], env?: Record<string, string>) => string} */
const run = (program, args, env) =>
  execFileSync(program, args, { env: { ...process.env, ...env }, encoding: "utf8", stdio: ["ignore", "pipe", 2] });

/** @type {(path: string) => string} */
const textUnder = (path) =>
  statSync(path).isDirectory()
    ? readdirSync(path).reduce((text, name) => text + textUnder(join(path, name)), "")
    : readFileSync(path, "utf8");

/** The types of the exports, so that the compiler checks each call. @type {() => string} */
function declarations() {
  const files = [...C_FILES, ...readdirSync("../c/src/js").map((name) => `js/${name.replace(".rs", "")}`)];
  /** @type {(type: string) => string} */
  const inTypeScript = (type) => (type === "()" ? "void" : /^[iu]64$/.test(type) ? "bigint" : "number");
  const methods = files
    .flatMap((file) => read(file).items)
    .filter((item) => item.kind === "function")
    .map(({ name, members, returns }) => {
      const parameters = members.map((member) => `${member.name}: ${inTypeScript(member.type)}`);
      return `  ${name}(${parameters.join(", ")}): ${inTypeScript(returns)};\n`;
    });
  return `export interface Exports {\n  memory: WebAssembly.Memory;\n${methods.join("")}}\n`;
}

// 1. Compile.
const manifest = ["--locked", "--manifest-path", "../c/Cargo.toml"];
run("cargo", ["rustc", "--quiet", ...manifest, "--target", TARGET, "--profile", "wasm", "--crate-type", "staticlib"], {
  CARGO_ENCODED_RUSTFLAGS: "-Ctarget-feature=+simd128",
});
const metadata = JSON.parse(run("cargo", ["metadata", "--no-deps", "--format-version=1", ...manifest]));
const built = join(metadata.target_directory, TARGET, "wasm");
const linker = join(run("rustc", ["--print", "target-libdir"]).trim(), "../bin/rust-lld");

// 2. Link each module, and write it as text. Then no bundler needs a plug-in, and no import has to be awaited.
for (const folder of ["dist", "src/generated"]) rmSync(folder, { recursive: true, force: true });
mkdirSync("src/generated");
writeFileSync("src/generated/exports.ts", declarations());
for (const [name, sources] of Object.entries(MODULES)) {
  const text = ["runtime", ...sources].map((source) => textUnder(join("src", source))).join("");
  const exports = [...new Set(text.match(/(?<=call\.)lite_\w+/g))].map((symbol) => `--export=${symbol}`);
  const file = join(built, `${name}.wasm`);
  run(linker, [...LINK, ...exports, join(built, "liblite.a"), "-o", file]);
  // Hex keeps the bytes aligned, so gzip makes it a fifth smaller than it makes base64.
  writeFileSync(`src/generated/${name}.ts`, `export const code: string = "${readFileSync(file).toString("hex")}";\n`);
}

// 3. Check the TypeScript, and write the JavaScript and its types.
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
for (const licence of ["MIT", "APACHE", "CIVIDIS"]) {
  copyFileSync(`../../crates/color/LICENSE-${licence}`, `dist/LICENSE-${licence}`);
}
