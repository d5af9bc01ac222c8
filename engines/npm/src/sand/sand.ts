import { Handle } from "../runtime/handle.js";
import { type Bytes, json, lengthOf, requireLength, signed, unsigned } from "../runtime/input.js";
import { Body } from "./body.js";
import type * as types from "./types.js";
import { Archetype, type Filter, type MaterialRef } from "./types.js";
import { bytes, call, List, result, wasm } from "./wasm.js";

const EVENT_KINDS = [undefined, "reaction", "explosion", "ignition", "phaseChange"] as const;
/** The words in a `LiteEvent` and in a `LiteLight`. */
const EVENT = 9;
const LIGHT = 4;
const events = new List(EVENT, call.lite_sand_events);
const lights = new List(LIGHT, call.lite_sand_lights);
const bodyIds = new List(2, call.lite_sand_bodies);
const MATERIAL_IDS = 256;
/** A coordinate beyond every world, which a float of 32 bits still holds. */
const FAR = 3e38;
const OBSTACLES = Archetype.SOLID | Archetype.POWDER | Archetype.BODY;

/** The low half of a body's id, which no two bodies have at one time. */
const slotOf = (id: bigint) => Number(BigInt.asIntN(32, id));

/** A moment of a world and its bodies. It is about as large as the world, so `free` it or reuse it. */
export class Snapshot extends Handle {}

function create(width: number, height: number, { materials, ...options }: types.SandOptions): number {
  const [columns, rows] = [unsigned(width, "width"), unsigned(height, "height")];
  const optionsText = wasm.text(json(options));
  return wasm.made(call.lite_sand_new(columns, rows, optionsText, wasm.text(json(materials), 1), result.pointer));
}

/**
 * A falling-sand world with bodies. Points and lengths are in world units, of 16 cells by default, with y up. A cell is
 * a pixel of the picture, so by default the pixel `(px, py)` is at `(px / 16, (height - py) / 16)`.
 */
export class Sand extends Handle {
  /** In cells. */
  readonly width: number;
  readonly height: number;
  /** The point at the bottom left corner. */
  readonly originX: number;
  readonly originY: number;
  readonly cellsPerUnit: number;
  /** The id of the clear solid that bodies hold their cells with. */
  readonly bodyMaterial: number;
  readonly #ids = new Map<string, number>();
  readonly #bodies = new Map<number, Body>();
  readonly #event = {} as types.SandEvent;
  readonly #light = {} as types.Light;
  #picture: Uint8Array = new Uint8Array();

  /** A world of air, of `width` by `height` cells. */
  constructor(width: number, height: number, options?: types.SandOptions);
  /** @internal */
  constructor(made: () => number);
  constructor(width: number | (() => number), height = 0, options: types.SandOptions = {}) {
    super(typeof width === "function" ? width() : create(width, height, options), call.lite_sand_free);
    const { f32, i32 } = this.#info();
    [this.width, this.height] = i32.subarray(2);
    [this.originX, this.originY, this.cellsPerUnit] = f32.subarray(4);
    this.bodyMaterial = i32[8];
  }

  /** Opens what `save`, `lite sand --save` or LittleAutomata wrote. */
  static load(file: Uint8Array | ArrayBuffer): Sand {
    const save = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
    const length = lengthOf(save, "Uint8Array", "save");
    return new Sand(() => wasm.made(call.lite_sand_load(bytes.put(save), length, result.pointer)));
  }

  /** A `LiteSandInfo`. */
  #info(): typeof result {
    wasm.check(call.lite_sand_info(this.pointer, result.pointer));
    return result;
  }

  /** The steps that it has taken. */
  get tick(): number {
    const { i32 } = this.#info();
    return (i32[0] >>> 0) + i32[1] * 2 ** 32;
  }

  /** Of 64 x 64 cells each. Only these cost time in a step. */
  get awakeChunks(): number {
    return this.#info().i32[7];
  }

  /**
   * Moves the cells and then the bodies by one fixed step. Call it 60 times a second, and not once for each
   * `requestAnimationFrame`, which is faster on some screens.
   */
  step(): void {
    wasm.check(call.lite_sand_step(this.pointer));
  }

  /** Writes four bytes a cell, top row first, into `pixels`, such as the `data` of an `ImageData`. Air is clear. */
  render<T extends Bytes>(pixels: T): T {
    const length = 4 * this.width * this.height;
    requireLength(pixels, "Uint8Array", "pixels", length);
    const picture = wasm.made(call.lite_sand_picture(this.pointer, result.pointer));
    if (this.#picture.length === 0) this.#picture = new Uint8Array(call.memory.buffer, picture, length);
    pixels.set(this.#picture);
    return pixels;
  }

  // Materials

  /** The id of the material with this name. Cells, events and bodies give materials as ids. A number stays as it is. */
  materialId(material: MaterialRef): number {
    if (typeof material === "number") return unsigned(material, "material");
    if (typeof material !== "string") throw new TypeError(`a material is ${material}; pass one name or id`);
    let id = this.#ids.get(material);
    if (id === undefined) {
      id = wasm.made(call.lite_sand_material_id(this.pointer, wasm.text(material), result.pointer));
      this.#ids.set(material, id);
    }
    return id;
  }

  /** The main facts of a material, such as its name. */
  material(material: MaterialRef): types.Material {
    const id = this.materialId(material);
    wasm.check(call.lite_sand_material(this.pointer, id, result.pointer));
    const [name, archetype, color, , , , lifetime] = result.i32;
    const [density, friction, flammability] = result.f32.subarray(3);
    return { id, name: wasm.readText(name), archetype, color: color >>> 0, density, friction, flammability, lifetime };
  }

  /** A new list of all its materials, by rising id. */
  materials(): types.Material[] {
    const ids = Array.from({ length: MATERIAL_IDS }, (_, id) => id);
    const isUsed = (id: number) => call.lite_sand_material(this.pointer, id, result.pointer) === 0;
    return ids.filter(isUsed).map((id) => this.material(id));
  }

  /**
   * Adds materials and reactions. A name that the world has already, such as `dirt`, changes that material and keeps
   * the fields that you leave out. Earlier snapshots no longer fit the world.
   */
  define(materials: types.Definitions | string): void {
    wasm.check(call.lite_sand_define(this.pointer, wasm.text(json(materials))));
  }

  // Edits

  /**
   * Paints a disc over the cells that pass `replaces`, and counts those whose material has changed. A radius of 0 is
   * one cell. `paintCircle(x, y, 0.5, "air", "dirt")` digs dirt alone, and tells how much.
   */
  paintCircle(x: number, y: number, radius: number, material: MaterialRef, replaces: Filter = Archetype.ANY): number {
    const id = this.materialId(material);
    const filter = this.materialId(replaces);
    return wasm.made(call.lite_sand_paint_circle(this.pointer, x, y, radius, id, filter, result.pointer));
  }

  /** As `paintCircle`, all the way from one point to another. A fast pointer then leaves no gaps. */
  paintLine(
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    radius: number,
    material: MaterialRef,
    replaces: Filter = Archetype.ANY,
  ): number {
    const id = this.materialId(material);
    const filter = this.materialId(replaces);
    return wasm.made(call.lite_sand_paint_line(this.pointer, x0, y0, x1, y1, radius, id, filter, result.pointer));
  }

  /**
   * As `paintCircle`, from the cell that holds one corner to the cell that holds the opposite one. Both are included,
   * so at 16 cells to a unit, 0 to 1 is 17 cells, and 0 to 0.99 is 16.
   */
  paintRect(
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    material: MaterialRef,
    replaces: Filter = Archetype.ANY,
  ): number {
    const id = this.materialId(material);
    const filter = this.materialId(replaces);
    return wasm.made(call.lite_sand_paint_rect(this.pointer, x0, y0, x1, y1, id, filter, result.pointer));
  }

  /** Writes a material's id into each cell of a rectangle, bottom row first. The rectangle is in cells. */
  stamp(column: number, row: number, width: number, height: number, materials: Uint8Array): void {
    const length = unsigned(width, "width") * unsigned(height, "height");
    requireLength(materials, "Uint8Array", "materials", length);
    const x = signed(column, "column");
    wasm.check(call.lite_sand_stamp(this.pointer, x, signed(row, "row"), width, height, bytes.put(materials), length));
  }

  /** Breaks solids no stronger than `power`, and throws what is loose, bodies too. Stone needs 1.35. */
  explode(x: number, y: number, radius: number, power = 1): void {
    wasm.check(call.lite_sand_explode(this.pointer, x, y, radius, power));
  }

  /** In whole degrees Celsius. The world needs `heat`. */
  setTemperature(x: number, y: number, celsius: number): void {
    wasm.check(call.lite_sand_set_temperature(this.pointer, x, y, signed(celsius, "celsius")));
  }

  /** Adds a speed, in cells a step, to the liquid between two corners. The world needs `waves`. */
  pushLiquid(x0: number, y0: number, x1: number, y1: number, speedX: number, speedY: number): void {
    wasm.check(call.lite_sand_push_liquid(this.pointer, x0, y0, x1, y1, speedX, speedY));
  }

  /** Adds a speed, in cells a step, to the air between two corners. The world needs `air`. */
  pushAir(x0: number, y0: number, x1: number, y1: number, speedX: number, speedY: number): void {
    wasm.check(call.lite_sand_push_air(this.pointer, x0, y0, x1, y1, speedX, speedY));
  }

  /** The wind under the open sky, in cells a step to the right: 0.2 is a breeze. Open the left and right edges. */
  setPrevailingWind(speed: number): void {
    wasm.check(call.lite_sand_set_prevailing_wind(this.pointer, speed));
  }

  // Queries

  /**
   * How many cells of the world pass `filter`. Debris in flight is left out until it lands. It reads every cell, so in
   * a large world use `countRect`, or do not ask in every frame.
   */
  count(filter: Filter): number {
    return this.countRect(-FAR, -FAR, FAR, FAR, filter);
  }

  /** As `count`, over the cells that `paintRect` would paint. */
  countRect(x0: number, y0: number, x1: number, y1: number, filter: Filter): number {
    return wasm.made(call.lite_sand_count_rect(this.pointer, x0, y0, x1, y1, this.materialId(filter), result.pointer));
  }

  /** What is at a point. Outside the world it is air. It fills `target` if you give one. */
  sample(x: number, y: number, target: Partial<types.Cell> = {}): types.Cell {
    wasm.check(call.lite_sand_sample(this.pointer, x, y, result.pointer));
    const { f32, i32 } = result;
    target.column = i32[0];
    target.row = i32[1];
    target.isInside = i32[2] !== 0;
    target.material = i32[3];
    target.life = i32[4];
    target.vx = i32[5];
    target.temperature = f32[6];
    target.flowX = f32[7];
    target.flowY = f32[8];
    target.windX = f32[9];
    target.windY = f32[10];
    return target as types.Cell;
  }

  /** Copies all cells, bottom row first. Each is four bytes: material, life, vx and flags. */
  copyCells(target: Uint8Array = new Uint8Array(4 * this.width * this.height)): Uint8Array {
    const length = 4 * this.width * this.height;
    requireLength(target, "Uint8Array", "target", length);
    wasm.check(call.lite_sand_copy_cells(this.pointer, bytes.reserve(length), length));
    target.set(bytes.view(length));
    return target;
  }

  /** The first obstacle from one point to another, or `null`. It fills `target` if you give one. */
  raycast(
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    options?: types.RayOptions,
    target?: Partial<types.Hit>,
  ): types.Hit | null {
    const ignored = options?.ignore?.id ?? 0n;
    const stopsAt = this.materialId(options?.stopsAt ?? OBSTACLES);
    wasm.check(call.lite_sand_raycast(this.pointer, x0, y0, x1, y1, stopsAt, ignored, result.pointer));
    const { f32, i32 } = result;
    if (i32[2] < 0) return null;
    target ??= {};
    target.material = i32[2];
    target.column = i32[3];
    target.row = i32[4];
    target.x = f32[5];
    target.y = f32[6];
    target.normalX = f32[7];
    target.normalY = f32[8];
    target.distance = f32[9];
    // Reading the id as a bigint would make garbage, so a known body is found by the id's two halves.
    const known = this.#bodies.get(i32[0]);
    target.body = i32[1] === 0 ? undefined : known?.generation === i32[1] ? known : this.#body(result.u64(0));
    return target as types.Hit;
  }

  /** Calls back for the events of the last step and of the edits since. It passes the same object each time. */
  forEachEvent(visit: (event: Readonly<types.SandEvent>) => void): void {
    const event = this.#event;
    for (let at = 0, end = EVENT * events.read(this.pointer); at < end; at += EVENT) {
      const { f32, i32 } = events;
      event.kind = EVENT_KINDS[i32[at]] as types.SandEvent["kind"];
      event.x = f32[at + 1];
      event.y = f32[at + 2];
      event.actor = i32[at + 3];
      event.target = i32[at + 4];
      event.actorProduct = i32[at + 5];
      event.targetProduct = i32[at + 6];
      event.radius = f32[at + 7];
      event.power = f32[at + 8];
      visit(event);
    }
  }

  /** Calls back with a light for each chunk that has glowing cells. It passes the same object each time. */
  forEachLight(visit: (light: Readonly<types.Light>) => void): void {
    const light = this.#light;
    for (let at = 0, end = LIGHT * lights.read(this.pointer); at < end; at += LIGHT) {
      const { f32, i32 } = lights;
      light.x = f32[at];
      light.y = f32[at + 1];
      light.radius = f32[at + 2];
      light.red = i32[at + 3] >>> 24;
      light.green = (i32[at + 3] >> 16) & 255;
      light.blue = (i32[at + 3] >> 8) & 255;
      light.alpha = i32[at + 3] & 255;
      visit(light);
    }
  }

  // Bodies

  /** A box or a circle, centred on a point. It falls, floats and is pushed, but never turns. */
  addBody(x: number, y: number, options: types.BodyOptions): Body {
    wasm.check(call.lite_sand_add_body(this.pointer, x, y, wasm.text(json(options ?? {})), result.pointer));
    return this.#body(result.u64(0));
  }

  /** A body that walks, jumps, swims and digs out of powder, as `setControls` tells it. */
  addCharacter(x: number, y: number, options?: types.CharacterOptions): Body {
    wasm.check(call.lite_sand_add_character(this.pointer, x, y, wasm.text(json(options)), result.pointer));
    return this.#body(result.u64(0));
  }

  /** A new list of the bodies. */
  bodies(): Body[] {
    const count = bodyIds.read(this.pointer);
    return Array.from(new BigUint64Array(bodyIds.i32.slice(0, 2 * count).buffer), (id) => this.#body(id));
  }

  /** The body with this `id`, or with this `String(id)`, if the world has it. Use it to find a body after `load`. */
  body(id: bigint | string): Body | undefined {
    const body = BigInt(id);
    if (BigInt.asUintN(64, body) !== body) throw new RangeError(`${id} is no id; pass the \`id\` of a body`);
    return wasm.made(call.lite_sand_has_body(this.pointer, body, result.pointer)) === 0 ? undefined : this.#body(body);
  }

  /** The one object that stands for a body. */
  #body(id: bigint): Body {
    const known = this.#bodies.get(slotOf(id));
    if (known?.id === id) return known;
    const body = new Body(this, id);
    this.#bodies.set(slotOf(id), body);
    return body;
  }

  // Saves and rollback

  /** The cells, options, materials and bodies, for `Sand.load`. Store your own state, such as a score, beside it. */
  save(): Uint8Array<ArrayBuffer> {
    const save = wasm.made(call.lite_sand_save(this.pointer, result.pointer));
    try {
      return new Uint8Array(call.memory.buffer, call.lite_bytes_data(save), call.lite_bytes_length(save)).slice();
    } finally {
      call.lite_bytes_free(save);
    }
  }

  /** Hashes that are the same on every machine. Peers compare `all`; the others tell where they differ. */
  hashes(): { all: bigint; cells: bigint; bodies: bigint } {
    wasm.check(call.lite_sand_hashes(this.pointer, result.pointer));
    return { all: result.u64(0), cells: result.u64(1), bodies: result.u64(2) };
  }

  /** This moment, for `restore`. Overwriting an old snapshot, as `target`, copies only what has changed. */
  snapshot(target?: Snapshot): Snapshot {
    if (target === undefined) {
      return new Snapshot(wasm.made(call.lite_snapshot_new(this.pointer, result.pointer)), call.lite_snapshot_free);
    }
    wasm.check(call.lite_sand_take_snapshot(this.pointer, pointerOf(target)));
    return target;
  }

  /**
   * Goes back to a snapshot of any world with this size, options and materials. Drop the bodies that were added since:
   * their ids will be given out again.
   */
  restore(snapshot: Snapshot): void {
    wasm.check(call.lite_sand_restore(this.pointer, pointerOf(snapshot)));
  }
}

function pointerOf(snapshot: Snapshot): number {
  if (snapshot instanceof Snapshot) return snapshot.pointer;
  throw new TypeError("this is not a snapshot; pass what `snapshot` returned");
}
