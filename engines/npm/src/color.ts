import { code } from "./generated/color.js";
import { Handle } from "./runtime/handle.js";
import { type Bytes, lengthOf, requireLength, typeOf } from "./runtime/input.js";
import { Staging } from "./runtime/memory.js";
import { Wasm } from "./runtime/wasm.js";

const wasm = new Wasm(code);
const { call, result } = wasm;
const floats = new Staging(call, Float32Array);
const bytes = new Staging(call, Uint8Array);

/** Reads a colour of CSS, such as `teal` or `oklch(0.7 0.1 200)`, as `0xRRGGBBAA`. */
export function parseColor(color: string): number {
  wasm.check(call.lite_color_parse(wasm.text(color), result.pointer));
  return result.i32[0] >>> 0;
}

export interface ColorMapOptions {
  /** The values at the gradient's two ends. Default: `[0, 1]`. */
  range?: readonly [min: number, max: number];
  /** The colour of NaN. Default: transparent. */
  nan?: string;
}

/** A gradient that is baked for painting. */
export class ColorMap extends Handle {
  /** `gradient` is a preset such as `viridis`, `magma` or `terrain`, or CSS such as `navy, tan 40%, white`. */
  constructor(gradient: string, { range: [min, max] = [0, 1], nan = "transparent" }: ColorMapOptions = {}) {
    const nanColor = parseColor(nan);
    const status = call.lite_color_map_new(wasm.text(gradient), min, max, nanColor, result.pointer);
    super(wasm.made(status), call.lite_color_map_free);
  }

  /** Writes four bytes for each value into `pixels`, such as the `data` of an `ImageData`. */
  paint<T extends Bytes>(values: ArrayLike<number>, pixels: T): T {
    const length = 4 * values.length;
    requireLength(pixels, "Uint8Array", "pixels", length);
    wasm.check(
      call.lite_color_map_paint(this.pointer, floats.put(values), values.length, bytes.reserve(length), length),
    );
    pixels.set(bytes.view(length));
    return pixels;
  }
}

/** These are also the values of three.js's constants, such as `SRGBColorSpace`. */
export type ColorSpace =
  "srgb" | "srgb-linear" | "display-p3" | "display-p3-linear" | "rec2020-linear" | "extended-srgb";

/** A conversion between two colour spaces. */
export class ColorConverter extends Handle {
  /** `outOfGamut` says what becomes of a colour that the target cannot show. `map` keeps its hue and lightness. */
  constructor(source: ColorSpace, target: ColorSpace, outOfGamut: "keep" | "clip" | "map" = "keep") {
    const [from, to, treatment] = [source, target, outOfGamut].map((text, nth) => wasm.text(text, nth));
    super(
      wasm.made(call.lite_color_converter_new(from, to, treatment, result.pointer)),
      call.lite_color_converter_free,
    );
  }

  /** Converts colours of four floats or four bytes each, in place. Alpha stays. */
  convert<T extends Float32Array | Bytes>(colors: T): T {
    if (typeOf(colors) === "Float32Array") {
      wasm.check(call.lite_color_converter_floats(this.pointer, floats.put(colors), colors.length));
      colors.set(floats.view(colors.length));
    } else {
      const length = lengthOf(colors, "Uint8Array", "colors");
      wasm.check(call.lite_color_converter_pixels(this.pointer, bytes.put(colors), length));
      colors.set(bytes.view(length));
    }
    return colors;
  }
}
