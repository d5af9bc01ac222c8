// What each part adds to a page: bundled and minified, and then compressed.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const resolveDir = fileURLToPath(new URL("..", import.meta.url));
/** @type {string[]} */
const entries = Object.keys(JSON.parse(readFileSync(`${resolveDir}/package.json`, "utf8")).exports);
/** @type {(bytes: Uint8Array) => number} */
const kilobytes = (bytes) => Math.round(bytes.length / 1000);

const rows = entries
  .filter((entry) => !entry.endsWith(".json"))
  .map((entry) => {
    const stdin = { contents: `export * from "lite-worlds${entry.slice(1)}"`, resolveDir };
    const bundle = buildSync({ stdin, bundle: true, minify: true, format: "esm", external: ["three"], write: false });
    const code = bundle.outputFiles[0].contents;
    const sizes = { KB: kilobytes(code), gzip: kilobytes(gzipSync(code)), brotli: kilobytes(brotliCompressSync(code)) };
    return [entry.slice(2), sizes];
  });
console.table(Object.fromEntries(rows));
