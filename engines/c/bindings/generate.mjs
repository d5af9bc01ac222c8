// Writes include/lite.h and csharp/Lite.cs from the Rust source. With --check it only fails if they are stale.
import { readFileSync, writeFileSync } from "node:fs";
import { C_FILES, read } from "./interface.mjs";

/** @typedef {import("./interface.mjs").Item} Item */

const NOTICE = "Written by bindings/generate.mjs from the Rust source. MIT or Apache-2.0, as you choose.";
const RULES = [
  "- A call that can fail returns a LiteStatus. It then has changed nothing, and lite_error() tells why.",
  "- A handle that could not be made is null, and freeing null does nothing.",
  "- A pointer must be null or valid for its length, which counts values and not bytes. Buffers must not overlap.",
  "- While a call takes a handle that is not const, no other thread may use that handle.",
  "- Texts are UTF-8 and end in a zero. Options are JSON if they start with a brace, and else TOML.",
];

/** Each plain type of Rust in C and in C#. @type {Record<string, [string, string]>} */
const PLAIN = {
  "()": ["void", "void"],
  c_char: ["char", "byte"],
  f32: ["float", "float"],
  f64: ["double", "double"],
  i32: ["int32_t", "int"],
  i64: ["int64_t", "long"],
  u8: ["uint8_t", "byte"],
  u16: ["uint16_t", "ushort"],
  u32: ["uint32_t", "uint"],
  u64: ["uint64_t", "ulong"],
  usize: ["size_t", "UIntPtr"],
};

const files = C_FILES.map(read);
const items = files.flatMap((file) => file.items);
const kinds = new Map(items.map((item) => [item.name, item.kind]));

/** What a pointer of any form points to. @type {(type: string) => { to: string, isConst: boolean } | undefined} */
function pointer(type) {
  const [, form, to] = type.match(/^(\*const |\*mut |Option<&mut |Option<&|Option<Box<)([^>]*)>*$/) ?? [];
  return form ? { to, isConst: form === "*const " || form === "Option<&" } : undefined;
}

/** @type {(type: string, language: 0 | 1) => string} */
function plain(type, language) {
  if (kinds.has(type)) return type;
  if (type in PLAIN) return PLAIN[type][language];
  throw new Error(`the type ${type} cannot cross the border; use another, or add it to PLAIN`);
}

/** The declaration of `name` in C. @type {(type: string, name: string) => string} */
function inC(type, name) {
  if (type === "Text") return `const char *${name}`;
  const found = pointer(type);
  return found ? `${found.isConst ? "const " : ""}${inC(found.to, `*${name}`)}` : `${plain(type, 0)} ${name}`;
}

/** The type of a field or a result in C#. @type {(type: string) => string} */
const valueInCSharp = (type) => (pointer(type) ? "IntPtr" : plain(type, 1));

/** @type {(type: string) => string} */
function parameterInCSharp(type) {
  if (type === "Text") return "[MarshalAs(UnmanagedType.LPUTF8Str)] string";
  const found = pointer(type);
  if (!found || kinds.get(found.to) === "handle") return valueInCSharp(type);
  if (type.startsWith("*")) return `${found.isConst ? "[In]" : "[In, Out]"} ${valueInCSharp(found.to)}[]`;
  return `${found.isConst ? "ref" : "out"} ${valueInCSharp(found.to)}`;
}

/** @type {(mark: string, docs: string[]) => string} */
const comment = (mark, docs) => docs.map((line) => `${`${mark} ${line}`.trimEnd()}\n`).join("");

/** On one line if it fits, and else a parameter a line. @type {(start: string, parameters: string[]) => string} */
function signature(start, parameters) {
  const line = `${start}(${parameters.join(", ")});\n`;
  return line.length <= 116 ? line : `${start}(\n    ${parameters.join(",\n    ")});\n`;
}

/** @type {(item: Item) => string} */
function itemInC(item) {
  switch (item.kind) {
    case "constant":
      return `#define ${item.name} ${item.value}u\n`;
    case "handle":
      return `typedef struct ${item.name} ${item.name};\n`;
    case "enum": {
      const members = item.members.map(({ name, type, docs }) => {
        return `${comment("    ///", docs)}    LITE${name.replace(/[A-Z]/g, "_$&").toUpperCase()} = ${type},\n`;
      });
      return `typedef int32_t ${item.name};\nenum {\n${members.join("")}};\n`;
    }
    case "struct": {
      const members = item.members.map(
        ({ name, type, docs }) => `${comment("    ///", docs)}    ${inC(type, name)};\n`,
      );
      return `typedef struct ${item.name} {\n${members.join("")}} ${item.name};\n`;
    }
    case "function": {
      const parameters = item.members.map(({ name, type }) => inC(type, name));
      return signature(inC(item.returns, item.name), parameters.length ? parameters : ["void"]);
    }
  }
}

/** @type {(item: Item) => string} */
function itemInCSharp(item) {
  switch (item.kind) {
    case "constant":
      return `public const uint ${item.name} = ${item.value};\n`;
    case "handle":
      return "";
    case "enum": {
      const members = item.members.map(({ name, type, docs }) => `${comment("    //", docs)}    ${name} = ${type},\n`);
      return `public enum ${item.name} {\n${members.join("")}}\n`;
    }
    case "struct": {
      const members = item.members.map(({ name, type, docs }) => {
        return `${comment("    //", docs)}    public ${valueInCSharp(type)} ${name};\n`;
      });
      return `[StructLayout(LayoutKind.Sequential)]\npublic struct ${item.name} {\n${members.join("")}}\n`;
    }
    case "function": {
      const parameters = item.members.map(({ name, type }) => {
        return `${parameterInCSharp(type)} ${name === "out" ? "result" : name}`;
      });
      const start = `public static extern ${valueInCSharp(item.returns)} ${item.name}`;
      return `[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]\n${signature(start, parameters)}`;
    }
  }
}

/** Items without docs stay with the one before. @type {(list: Item[], mark: string, write: typeof itemInC) => string} */
const listed = (list, mark, write) =>
  list.map((item) => `${item.docs.length ? "\n" : ""}${comment(mark, item.docs)}${write(item)}`).join("");

/** @type {(list: Item[], ...kinds: Item["kind"][]) => Item[]} */
const only = (list, ...kinds) => list.filter((item) => kinds.includes(item.kind));

/** @type {(file: ReturnType<typeof read>) => string} */
function section({ docs, items }) {
  // C needs its types before their use.
  const sorted = [...only(items, "constant", "enum", "handle", "struct"), ...only(items, "function")];
  return `\n// ${"-".repeat(117)}\n${comment("//", docs)}${listed(sorted, "///", itemInC)}`;
}

const header = `${comment("//", ["The C interface of lite.", NOTICE, "", ...RULES])}#ifndef LITE_H
#define LITE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
${files.map(section).join("")}
#ifdef __cplusplus
}
#endif

#endif
`;

const calls = listed(only(items, "constant", "function"), "//", itemInCSharp).replace(/^(?=.)/gm, "    ");
const csharp = `${comment("//", ["The C interface of lite, for P/Invoke. A handle is an IntPtr.", NOTICE, "", ...RULES])}using System;
using System.Runtime.InteropServices;
${listed(only(items, "enum", "struct"), "//", itemInCSharp)}
public class LiteException : Exception {
    public readonly LiteStatus Status;

    public LiteException(LiteStatus status, string message) : base(message) { Status = status; }
}

public static class Lite {
    const string Library = "lite";

    // Throws unless the call worked: Lite.lite_sand_step(sand).Check();
    public static void Check(this LiteStatus status) {
        if (status != LiteStatus.Ok) throw new LiteException(status, ReadText(lite_error()));
    }

    // Copies a text that the library has returned.
    public static string ReadText(IntPtr text) { return Marshal.PtrToStringUTF8(text); }
${calls}}
`;

for (const [path, text] of Object.entries({ "include/lite.h": header, "csharp/Lite.cs": csharp })) {
  const file = new URL(`../${path}`, import.meta.url);
  if (!process.argv.includes("--check")) writeFileSync(file, text);
  else if (readFileSync(file, "utf8") !== text) throw new Error(`${path} is stale; run node bindings/generate.mjs`);
}
