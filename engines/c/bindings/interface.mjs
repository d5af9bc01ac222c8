// Reads the interface from the Rust source: its exported functions, `Lite` types and `LITE_` constants.
// It knows only the few forms that the source uses, and fails on any other. cbindgen would write the header, but not
// the C# or the TypeScript, and takes as long to compile as the library.
import { readFileSync } from "node:fs";

/** @typedef {{ name: string, type: string, docs: string[] }} Member */
/** @typedef {{ name: string, docs: string[] }} Named */
/**
 * @typedef {Named & (
 *   | { kind: "constant", value: string }
 *   | { kind: "enum", members: Member[] }
 *   | { kind: "struct", members: Member[] }
 *   | { kind: "handle" }
 *   | { kind: "function", members: Member[], returns: string })} Item
 */

/** The files of `src` that make the C interface, in the order of the header. */
export const C_FILES = ["status", "bytes", "region", "noise", "terrain", "geom", "color"].concat(
  ["mod", "materials", "edit", "query", "bodies", "store"].map((name) => `sand/${name}`),
);

/** Doc comments, attributes, and the start of an item. */
const ITEM = /^((?:\/\/\/.*\n)*)((?:#\[.*\n)*)(?:pub\(crate\) )?(const LITE_|enum Lite|struct Lite|.*extern "C" fn )/gm;

/** @type {(comment: string) => string[]} */
const docsOf = (comment) => [...comment.matchAll(/\/\/[/!] ?(.*)/g)].map((line) => line[1]);

/** @type {(text: string, pattern: RegExp) => RegExpMatchArray} */
function expect(text, pattern) {
  const found = text.match(pattern);
  if (!found) throw new Error(`cannot read this item; teach interface.mjs its form:\n${text.slice(0, 200)}`);
  return found;
}

/** The fields of a struct, the variants of an enum with their numbers as `type`, or the parameters of a function. */
/** @type {(list: string) => Member[]} */
function membersOf(list) {
  const members = list.matchAll(/((?:\s*\/\/\/.*\n)*)\s*(?:pub\(crate\) )?(\w+)(?::| =) ([^,\n]+)/g);
  return [...members].map(([, comment, name, type]) => ({ name, type, docs: docsOf(comment) }));
}

/** @type {(start: string, attributes: string, text: string, docs: string[]) => Item} */
function itemOf(start, attributes, text, docs) {
  if (start.startsWith("const")) {
    const [, name, value] = expect(text, /^const (\w+): u32 = (\d+);/);
    return { kind: "constant", name, value, docs };
  }
  if (start.includes("extern")) {
    const [, name, list, returns = "()"] = expect(text, /^.*fn (\w+)\(([^)]*)\)(?: -> (.*))? \{/);
    return { kind: "function", name, members: membersOf(list), returns, docs };
  }
  if (!attributes.includes("repr(")) return { kind: "handle", name: expect(text, /^struct (\w+)/)[1], docs };
  const [, kind, name, list] = expect(text, /^(enum|struct) (\w+) \{\n([^}]*)\}/);
  return { kind: kind === "enum" ? "enum" : "struct", name, members: membersOf(list), docs };
}

/** @type {(file: string) => { docs: string[], items: Item[] }} */
export function read(file) {
  const source = readFileSync(new URL(`../src/${file}.rs`, import.meta.url), "utf8");
  const items = [...source.matchAll(ITEM)].map((match) => {
    const [whole, comment, attributes, start] = match;
    return itemOf(start, attributes, source.slice(match.index + whole.length - start.length), docsOf(comment));
  });
  return { docs: docsOf(source.slice(0, source.indexOf("\n\n"))), items };
}
