// The C interface of lite, for P/Invoke. A handle is an IntPtr.
// Written by bindings/generate.mjs from the Rust source. MIT or Apache-2.0, as you choose.
//
// - A call that can fail returns a LiteStatus. It then has changed nothing, and lite_error() tells why.
// - A handle that could not be made is null, and freeing null does nothing.
// - A pointer must be null or valid for its length, which counts values and not bytes. Buffers must not overlap.
// - While a call takes a handle that is not const, no other thread may use that handle.
// - Texts are UTF-8 and end in a zero. Options are JSON if they start with a brace, and else TOML.
using System;
using System.Runtime.InteropServices;

// How a call ended. After any but `LITE_OK`, `lite_error` tells the cause and the remedy.
public enum LiteStatus {
    // It worked.
    Ok = 0,
    // A pointer is null or misaligned.
    BadPointer = 1,
    // A text is not TOML or JSON, or has an unknown field or a value of the wrong type.
    BadText = 2,
    // A number, a name or a length is not allowed.
    BadValue = 3,
    // A save is damaged, too large, or of a kind that this version cannot read.
    BadSave = 4,
    // There is not enough memory for a sand world.
    OutOfMemory = 5,
    // A fault in lite, which was caught. Free the handles that the call was given, and please report it.
    Panic = 6,
}

// A block of samples, with x running fastest. Axes that a noise or a terrain does not have are ignored.
[StructLayout(LayoutKind.Sequential)]
public struct LiteRegion {
    // The place of the first sample.
    public long x;
    public long y;
    public long z;
    public long w;
    // The samples along x, y, z and w.
    public uint width;
    public uint height;
    public uint depth;
    public uint layers;
    // The distance between samples. 0 counts as 1.
    public uint stride;
}

// One tile. The last four fields are ids for `lite_terrain_name`, with 0 for none.
[StructLayout(LayoutKind.Sequential)]
public struct LiteTile {
    // -1 to 1, as are the next three. Times `lite_terrain_height_scale` it is in tiles.
    public float height;
    public float moisture;
    public float temperature;
    // The surface of the water, or `height` on dry land.
    public float water_level;
    public uint biome;
    public uint item;
    public uint structure;
    public uint entity;
}

// Where `lite_terrain_fill` writes each field of the tiles. Leave null those that you do not need.
[StructLayout(LayoutKind.Sequential)]
public struct LitePlanes {
    public IntPtr height;
    public IntPtr moisture;
    public IntPtr temperature;
    public IntPtr water_level;
    public IntPtr biome;
    public IntPtr item;
    public IntPtr structure;
    public IntPtr entity;
}

// A rectangle of tiles to make a mesh of.
[StructLayout(LayoutKind.Sequential)]
public struct LitePatch {
    public int x;
    public int y;
    public uint width;
    public uint height;
    // A cell of the mesh is 2 to this power tiles wide.
    public uint lod;
    // The `lod` of the patches towards -x, +x, -y and +y. An edge follows the coarser side, so there are no cracks.
    public uint west_lod;
    public uint east_lod;
    public uint north_lod;
    public uint south_lod;
}

// Triangles, right-handed with y up, in tiles from the patch's first corner.
[StructLayout(LayoutKind.Sequential)]
public struct LiteMesh {
    // Three for each vertex, as are the normals.
    public IntPtr positions;
    public IntPtr normals;
    // An id for each vertex.
    public IntPtr biomes;
    // Three for each triangle.
    public IntPtr indices;
    public UIntPtr vertex_count;
    public UIntPtr index_count;
}

// A point or a direction.
[StructLayout(LayoutKind.Sequential)]
public struct LiteVec3 {
    public float x;
    public float y;
    public float z;
}

// A ray. The direction may have any length, and distances are in world units.
[StructLayout(LayoutKind.Sequential)]
public struct LiteRay {
    public LiteVec3 origin;
    public LiteVec3 direction;
    // How far it reaches, which may be infinity.
    public float max_distance;
}

// A sphere that is swept from `start` to `end`. Make the two equal for a plain sphere.
[StructLayout(LayoutKind.Sequential)]
public struct LiteCapsule {
    public LiteVec3 start;
    public LiteVec3 end;
    public float radius;
}

// Where a query met the mesh.
[StructLayout(LayoutKind.Sequential)]
public struct LiteHit {
    // The triangle's number, or -1 if nothing was met. All else is then 0.
    public int triangle;
    // For a sweep, this is the share of the motion that is free, from 0 to 1.
    public float distance;
    public LiteVec3 point;
    // 0 for a closest point.
    public LiteVec3 normal;
    // Of the triangle's three corners, to blend their attributes. Only rays have them.
    public LiteVec3 weights;
}

// The move that frees a shape: `depth` along `normal`.
[StructLayout(LayoutKind.Sequential)]
public struct LitePush {
    // 1 if the shape overlaps the mesh. Otherwise all is 0.
    public uint touches;
    public float depth;
    public LiteVec3 normal;
}

// Where a character ended, and what stopped it. Each of the three normals is 0 if there was no such contact.
[StructLayout(LayoutKind.Sequential)]
public struct LiteMovement {
    public LiteVec3 position;
    public LiteVec3 ground;
    public LiteVec3 wall;
    public LiteVec3 ceiling;
}

// The facts of a sand world.
[StructLayout(LayoutKind.Sequential)]
public struct LiteSandInfo {
    // The steps that it has taken.
    public ulong tick;
    // In cells.
    public uint width;
    public uint height;
    // The point at its bottom left corner.
    public float origin_x;
    public float origin_y;
    public float cells_per_unit;
    // Of 64 x 64 cells each. Only these cost time in a step.
    public uint awake_chunks;
    // The clear solid that bodies hold their cells with.
    public uint body_material;
}

// The main facts of a material.
[StructLayout(LayoutKind.Sequential)]
public struct LiteMaterial {
    // It is valid until this thread asks for another name.
    public IntPtr name;
    // One of `LITE_EMPTY` to `LITE_ENERGY`.
    public uint archetype;
    // The first of its palette, as 0xRRGGBBAA.
    public uint color;
    public float density;
    public float friction;
    public float flammability;
    // In steps, with 0 for ever.
    public uint lifetime;
}

// What is at a point. Outside the world it is air.
[StructLayout(LayoutKind.Sequential)]
public struct LiteCell {
    // The cell's column, and its row from the bottom.
    public int column;
    public int row;
    // 1 inside the world, else 0.
    public uint is_inside;
    public uint material;
    // What is left of its lifetime. 0 is for ever.
    public uint life;
    // Its sideways momentum, -128 to 127 and positive to the right.
    public int vx;
    // In degrees Celsius. Without `heat` it is the ambient one.
    public float temperature;
    // Of the liquid, in cells a step. Without `waves` it is 0.
    public float flow_x;
    public float flow_y;
    // Of the air, likewise. Without `air` it is 0.
    public float wind_x;
    public float wind_y;
}

// Where a ray stopped.
[StructLayout(LayoutKind.Sequential)]
public struct LiteSandHit {
    // The body that was hit, or 0.
    public ulong body;
    // -1 if nothing was hit. All else is then 0.
    public int material;
    public int column;
    public int row;
    public float x;
    public float y;
    public float normal_x;
    public float normal_y;
    public float distance;
}

// Something that happened, to add sound, light or score to. Fields that its kind does not have are 0.
[StructLayout(LayoutKind.Sequential)]
public struct LiteEvent {
    public uint kind;
    public float x;
    public float y;
    // The two materials of a reaction, and what they became. The actor is also what caught fire, changed its phase
    // or went off.
    public uint actor;
    public uint target;
    public uint actor_product;
    public uint target_product;
    // Of an explosion.
    public float radius;
    public float power;
}

// The light of the glowing cells in one chunk.
[StructLayout(LayoutKind.Sequential)]
public struct LiteLight {
    public float x;
    public float y;
    public float radius;
    // 0xRRGGBBAA.
    public uint color;
}

// A body after the last step.
[StructLayout(LayoutKind.Sequential)]
public struct LiteBody {
    // Its centre.
    public float x;
    public float y;
    // In units a second.
    public float velocity_x;
    public float velocity_y;
    // The share of it that is in liquid, from 0 to 1.
    public float submerged;
    // The material that stopped it on each side, or -1 for none.
    public int ground;
    public int wall;
    public int ceiling;
    // 1 or 0 each.
    public uint is_buried;
    public uint is_outside;
    // As it was made. A circle's are its diameter.
    public float width;
    public float height;
    // How fast it ran into the ground in this step, in units a second. 0 if it has no ground.
    public float landing_speed;
}

// Cells that share a side with a body, or are inside it.
[StructLayout(LayoutKind.Sequential)]
public struct LiteTouch {
    // How many there are.
    public uint cells;
    // Of the hottest, in degrees Celsius. With no cells it is the ambient one.
    public float temperature;
}

// Hashes of a sand world, which are the same on every machine.
[StructLayout(LayoutKind.Sequential)]
public struct LiteHashes {
    // Of everything. Peers compare this one.
    public ulong all;
    // Of each part, to find where two worlds differ.
    public ulong cells;
    public ulong bodies;
}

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

    // The message of the last call that failed on this thread, or "". It is valid until the next that fails there.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern IntPtr lite_error();

    // The version of the library, such as "0.1.0".
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern IntPtr lite_version();

    // Panics on purpose and returns `LITE_PANIC`, so that you can test how your binding handles that.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_test_panic();

    // The first byte. It is valid until `lite_bytes_free`.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern IntPtr lite_bytes_data(IntPtr bytes);

    // How many bytes there are.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern UIntPtr lite_bytes_length(IntPtr bytes);

    // Frees the bytes.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern void lite_bytes_free(IntPtr bytes);

    // Makes a noise of 2, 3 or 4 `dimensions`. `options` are those of a recipe's `noise` node, or null.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_noise_new(
        ulong seed,
        uint dimensions,
        [MarshalAs(UnmanagedType.LPUTF8Str)] string options,
        out IntPtr result);

    // Makes a noise from a recipe, as `lite noise --recipe` reads it.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_noise_from_recipe(
        ulong seed,
        uint dimensions,
        [MarshalAs(UnmanagedType.LPUTF8Str)] string recipe,
        out IntPtr result);

    // Frees a noise.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern void lite_noise_free(IntPtr noise);

    // The bounds of its values.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_noise_range(IntPtr noise, out float min, out float max);

    // The value at a point. Coordinates that the noise does not have are ignored.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_noise_sample(
        IntPtr noise,
        double x,
        double y,
        double z,
        double w,
        out float result);

    // The values at many points. `coordinates` has one for each dimension of each point.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_noise_sample_many(
        IntPtr noise,
        [In] double[] coordinates,
        UIntPtr coordinates_length,
        [In, Out] float[] result,
        UIntPtr out_length);

    // Fills a grid, which is the fastest way to sample. `out` has exactly one value for each sample.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_noise_fill(
        IntPtr noise,
        ref LiteRegion region,
        [In, Out] float[] result,
        UIntPtr length);

    // Makes a terrain from a config, as `lite terrain --config` reads it, or null. Guides cannot name picture files.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_terrain_new(
        [MarshalAs(UnmanagedType.LPUTF8Str)] string config,
        out IntPtr result);

    // Frees a terrain.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern void lite_terrain_free(IntPtr terrain);

    // How many tiles tall a height of 1 is.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_terrain_height_scale(IntPtr terrain, out float result);

    // How many names its biomes, items, structures and entities have. Their ids are 1 to that count.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_terrain_name_count(IntPtr terrain, out uint result);

    // The name of an id. It is valid until this thread asks for another name.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_terrain_name(IntPtr terrain, uint id, out IntPtr result);

    // The colour of a biome as 0xRRGGBBAA, or 0 if the id has none.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_terrain_color(IntPtr terrain, uint id, out uint result);

    // One tile, through the cache. x is to the right and y down.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_terrain_tile(IntPtr terrain, int x, int y, out LiteTile result);

    // The height between tiles, from -1 to 1.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_terrain_height_at(IntPtr terrain, double x, double y, out float result);

    // Reads a region, which is the fastest way. Each plane has `length` values: exactly one for each sample.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_terrain_fill(
        IntPtr terrain,
        ref LiteRegion region,
        ref LitePlanes planes,
        UIntPtr length);

    // Makes a mesh. Its arrays belong to the terrain, and are valid until it makes another or is freed.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_terrain_mesh(IntPtr terrain, ref LitePatch patch, out LiteMesh result);

    // Builds a tree from three floats a vertex and three indices a triangle. With null `indices`, each three vertices
    // are a triangle.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_bvh_new(
        [In] float[] positions,
        UIntPtr positions_length,
        [In] uint[] indices,
        UIntPtr indices_length,
        out IntPtr result);

    // Follows vertices that have moved, for less than a new tree costs. The triangles must be the same.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_bvh_refit(
        IntPtr bvh,
        [In] float[] positions,
        UIntPtr positions_length,
        [In] uint[] indices,
        UIntPtr indices_length);

    // Frees a tree.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern void lite_bvh_free(IntPtr bvh);

    // The nearest hit of each of `count` rays, on either side of a triangle.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_bvh_raycast(
        IntPtr bvh,
        [In] LiteRay[] rays,
        [In, Out] LiteHit[] hits,
        UIntPtr count);

    // The mesh's nearest point within `max_distance`, which may be infinity.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_bvh_closest_point(
        IntPtr bvh,
        ref LiteVec3 point,
        float max_distance,
        out LiteHit result);

    // One move that frees a capsule from all triangles, where there is room.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_bvh_push(IntPtr bvh, ref LiteCapsule capsule, out LitePush result);

    // The first touch of a capsule along a straight motion of any length.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_bvh_sweep(
        IntPtr bvh,
        ref LiteCapsule capsule,
        ref LiteVec3 motion,
        out LiteHit result);

    // Makes a character. `options` may give `radius`, `height`, `up`, `max_slope_angle` in radians, `step_height` and
    // `snap_distance`, or be null.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_character_new(
        [MarshalAs(UnmanagedType.LPUTF8Str)] string options,
        out IntPtr result);

    // Frees a character.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern void lite_character_free(IntPtr character);

    // Moves a character whose feet are at `position`. It slides along walls, climbs steps and keeps to the ground.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_character_move(
        IntPtr character,
        IntPtr bvh,
        ref LiteVec3 position,
        ref LiteVec3 motion,
        out LiteMovement result);

    // Reads a colour of CSS, such as "teal" or "oklch(0.7 0.1 200)", as 0xRRGGBBAA.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_color_parse(
        [MarshalAs(UnmanagedType.LPUTF8Str)] string color,
        out uint result);

    // Spreads a gradient from `min` to `max`. It is a preset such as "viridis", or CSS such as "navy, tan 40%, white".
    // NaN is painted in `nan_color`, which is 0xRRGGBBAA.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_color_map_new(
        [MarshalAs(UnmanagedType.LPUTF8Str)] string gradient,
        float min,
        float max,
        uint nan_color,
        out IntPtr result);

    // Frees a colour map.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern void lite_color_map_free(IntPtr map);

    // Colours each value. `pixels` has exactly four bytes for each.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_color_map_paint(
        IntPtr map,
        [In] float[] values,
        UIntPtr values_length,
        [In, Out] byte[] pixels,
        UIntPtr pixels_length);

    // Makes a conversion between "srgb", "srgb-linear", "display-p3", "display-p3-linear", "rec2020-linear" or
    // "extended-srgb". `out_of_gamut` is "keep", "clip" or "map".
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_color_converter_new(
        [MarshalAs(UnmanagedType.LPUTF8Str)] string source,
        [MarshalAs(UnmanagedType.LPUTF8Str)] string target,
        [MarshalAs(UnmanagedType.LPUTF8Str)] string out_of_gamut,
        out IntPtr result);

    // Frees a converter.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern void lite_color_converter_free(IntPtr converter);

    // Converts colours of four floats each, in place. Alpha stays.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_color_converter_floats(
        IntPtr converter,
        [In, Out] float[] colors,
        UIntPtr length);

    // Converts pixels of four bytes each, in place. Alpha stays.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_color_converter_pixels(
        IntPtr converter,
        [In, Out] byte[] pixels,
        UIntPtr length);

    // Makes a world of air, of `width` by `height` cells. `options` are listed in the manual, and `materials` are as
    // `lite sand --materials` reads them. Either may be null.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_new(
        uint width,
        uint height,
        [MarshalAs(UnmanagedType.LPUTF8Str)] string options,
        [MarshalAs(UnmanagedType.LPUTF8Str)] string materials,
        out IntPtr result);

    // Frees a world.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern void lite_sand_free(IntPtr sand);

    // Shares each step among this many threads, the caller's included. The result is the same with any number.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_set_threads(IntPtr sand, uint threads);

    // Moves the cells and then the bodies, by a sixtieth of a second unless `time_step` says otherwise.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_step(IntPtr sand);

    // Its size, scale and state.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_info(IntPtr sand, out LiteSandInfo result);

    // Brings the world's picture up to date, redrawing only what has changed. It has four bytes a cell, red first and
    // top row first, and air is clear. It belongs to the world, and stays at the same address until that is freed.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_picture(IntPtr sand, out IntPtr result);

    // The archetypes of materials. A filter says what a brush replaces, what a ray stops at, or what is counted. It is
    // either one material's id, or archetypes joined with `|`. They start above the highest id, so neither passes for
    // the other.
    public const uint LITE_EMPTY = 256;

    // Bedrock too.
    public const uint LITE_SOLID = 512;
    public const uint LITE_POWDER = 1024;
    public const uint LITE_LIQUID = 2048;
    public const uint LITE_GAS = 4096;
    public const uint LITE_ENERGY = 8192;

    // The cells that bodies hold, which `LITE_SOLID` leaves out.
    public const uint LITE_BODY = 16384;

    // Every cell.
    public const uint LITE_ANY = 32512;

    // The id of the material with this name, in any letter case.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_material_id(
        IntPtr sand,
        [MarshalAs(UnmanagedType.LPUTF8Str)] string name,
        out uint result);

    // The material with this id.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_material(IntPtr sand, uint id, out LiteMaterial result);

    // Adds or changes materials and reactions in a running world. Earlier snapshots no longer fit it.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_define(
        IntPtr sand,
        [MarshalAs(UnmanagedType.LPUTF8Str)] string materials);

    // Paints a disc. A radius of 0 is one cell.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_paint_circle(
        IntPtr sand,
        float x,
        float y,
        float radius,
        uint material,
        uint replaces,
        out uint changed);

    // Paints that disc all the way from one point to another.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_paint_line(
        IntPtr sand,
        float x0,
        float y0,
        float x1,
        float y1,
        float radius,
        uint material,
        uint replaces,
        out uint changed);

    // Paints from the cell that holds one corner to the cell that holds the opposite one, both included.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_paint_rect(
        IntPtr sand,
        float x0,
        float y0,
        float x1,
        float y1,
        uint material,
        uint replaces,
        out uint changed);

    // Writes a material id into each cell of a rectangle, bottom row first. The rectangle is in cells, and `materials`
    // has exactly one id for each. What lies outside the world is skipped.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_stamp(
        IntPtr sand,
        int x,
        int y,
        uint width,
        uint height,
        [In] byte[] materials,
        UIntPtr length);

    // Sets off an explosion, which breaks solids no stronger than its power and throws what is loose, bodies too.
    // Stone needs a power of 1.35.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_explode(IntPtr sand, float x, float y, float radius, float power);

    // Sets the temperature at a point, in whole degrees Celsius. The world needs `heat`.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_set_temperature(IntPtr sand, float x, float y, int celsius);

    // Adds a speed, in cells a step, to the liquid between two corners. The world needs `waves`.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_push_liquid(
        IntPtr sand,
        float x0,
        float y0,
        float x1,
        float y1,
        float speed_x,
        float speed_y);

    // Adds a speed, in cells a step, to the air between two corners. The world needs `air`.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_push_air(
        IntPtr sand,
        float x0,
        float y0,
        float x1,
        float y1,
        float speed_x,
        float speed_y);

    // Sets the wind under the open sky, in cells a step to the right: 0.2 is a breeze and 1 a gale. The world needs
    // `air`, and should be open to the left and the right.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_set_prevailing_wind(IntPtr sand, float speed);

    // The kinds of `LiteEvent`. Skip any that you do not know: later versions add more.
    public const uint LITE_REACTION = 1;
    public const uint LITE_EXPLOSION = 2;

    // Only a material that is defined with `version = 2` and `reports = "everything"` gives these two.
    public const uint LITE_IGNITION = 3;
    public const uint LITE_PHASE_CHANGE = 4;

    // What is at a point.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_sample(IntPtr sand, float x, float y, out LiteCell result);

    // Counts the cells that pass `filter`, from the cell that holds one corner to the cell that holds the opposite one,
    // both included. The corners may lie outside the world. Debris that a blast has thrown is left out until it lands.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_count_rect(
        IntPtr sand,
        float x0,
        float y0,
        float x1,
        float y1,
        uint filter,
        out uint result);

    // Copies all cells, bottom row first. Each is four bytes: material, life, vx and flags.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_copy_cells(IntPtr sand, [In, Out] byte[] result, UIntPtr length);

    // The first cell that passes the filter `stops_at`, from one point to another. It passes through `ignored_body`,
    // which may be 0.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_raycast(
        IntPtr sand,
        float x0,
        float y0,
        float x1,
        float y1,
        uint stops_at,
        ulong ignored_body,
        out LiteSandHit result);

    // The events of the last step and of the edits since. It writes at most `capacity`, and counts them all.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_events(
        IntPtr sand,
        [In, Out] LiteEvent[] result,
        UIntPtr capacity,
        out UIntPtr count);

    // A light for each chunk that has glowing cells. It writes at most `capacity`, and counts them all.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_lights(
        IntPtr sand,
        [In, Out] LiteLight[] result,
        UIntPtr capacity,
        out UIntPtr count);

    // Adds a box or a circle. `options` give a `size` or a `radius`, and may give `density`, `friction`, `bounce` and
    // `step_height`.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_add_body(
        IntPtr sand,
        float x,
        float y,
        [MarshalAs(UnmanagedType.LPUTF8Str)] string options,
        out ulong result);

    // Adds a character. `options` may be null, or give those of a body and `max_slope`, `walk_speed`, `acceleration`,
    // `jump_speed`, `swim_speed` and `dig_speed`.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_add_character(
        IntPtr sand,
        float x,
        float y,
        [MarshalAs(UnmanagedType.LPUTF8Str)] string options,
        out ulong result);

    // Removes a body. Its cells become air in the next step.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_remove_body(IntPtr sand, ulong body);

    // The ids of the bodies. It writes at most `capacity`, and counts them all.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_bodies(
        IntPtr sand,
        [In, Out] ulong[] result,
        UIntPtr capacity,
        out UIntPtr count);

    // Where a body is, and what has stopped it.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_body(IntPtr sand, ulong body, out LiteBody result);

    // The cells that pass `filter` and touch a body, where the last step left it. Nothing harms a body, so a game asks this.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_body_touches(IntPtr sand, ulong body, uint filter, out LiteTouch result);

    // Writes 1 if the world has this body, and else 0.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_has_body(IntPtr sand, ulong body, out uint result);

    // Puts a body's centre at a point.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_set_body_position(IntPtr sand, ulong body, float x, float y);

    // Sets a body's velocity, in units a second.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_set_body_velocity(IntPtr sand, ulong body, float x, float y);

    // Sets what a character's player holds down, until the next call. `walk` is -1 to 1; the others are on unless 0.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_set_body_controls(
        IntPtr sand,
        ulong body,
        float walk,
        uint jump,
        uint dive);

    // Saves the cells, options, materials and bodies.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_save(IntPtr sand, out IntPtr result);

    // Makes a world from what `lite_sand_save`, `lite sand --save` or LittleAutomata wrote.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_load([In] byte[] bytes, UIntPtr length, out IntPtr result);

    // Hashes the world and its bodies.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_hashes(IntPtr sand, out LiteHashes result);

    // Makes a snapshot of this moment. Make as many as you need up front, and reuse them.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_snapshot_new(IntPtr sand, out IntPtr result);

    // Frees a snapshot.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern void lite_snapshot_free(IntPtr snapshot);

    // Overwrites a snapshot with this moment, copying only the chunks that have changed.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_take_snapshot(IntPtr sand, IntPtr snapshot);

    // Goes back to a snapshot.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern LiteStatus lite_sand_restore(IntPtr sand, IntPtr snapshot);
}
