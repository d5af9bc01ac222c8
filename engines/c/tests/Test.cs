// Each kind of parameter through P/Invoke, and golden hashes. It runs in the root of the repository.
using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using static Lite;

static class Test {
    static void Require(bool holds, string what) {
        if (!holds) throw new Exception(what);
    }

    static void Golden(string crate, string name, Array values) {
        var bytes = new byte[Buffer.ByteLength(values)];
        Buffer.BlockCopy(values, 0, bytes, 0, bytes.Length);
        var hash = bytes.Aggregate(0xcbf29ce484222325, (sum, next) => unchecked((sum ^ next) * 0x100000001b3));
        var line = $"{hash:x16} {name}";
        Require(File.ReadLines($"goldens/{crate}/hashes.txt").Contains(line), $"no golden is {line}");
        Console.WriteLine($"golden {crate}: {line}");
    }

    static void Throws(LiteStatus status, string words, Func<LiteStatus> call) {
        try {
            call().Check();
        } catch (LiteException error) {
            Require(error.Status == status && error.Message.Contains(words), error.Message);
            return;
        }
        throw new Exception($"nothing was thrown for {words}");
    }

    static void Noise() {
        lite_noise_new(42, 2, "frequency = 0.043\noctaves = 3\nlacunarity = 2.9", out IntPtr noise).Check();
        var region = new LiteRegion { x = -30, y = 2000000000, width = 100, height = 50 };
        var values = new float[100 * 50];
        lite_noise_fill(noise, ref region, values, (UIntPtr)values.Length).Check();
        Golden("noise", "grid on threads", values);
        lite_noise_free(noise);
    }

    static void Terrain() {
        lite_terrain_new("version = 1\nseed = 1", out IntPtr terrain).Check();
        var patch = new LitePatch { x = -1500, y = 300, width = 64, height = 32, lod = 1, east_lod = 2, north_lod = 3, south_lod = 1 };
        lite_terrain_mesh(terrain, ref patch, out LiteMesh mesh).Check();
        var floats = 3 * (int)mesh.vertex_count;
        var vertices = new float[2 * floats];
        Marshal.Copy(mesh.positions, vertices, 0, floats);
        Marshal.Copy(mesh.normals, vertices, floats, floats);
        Golden("terrain", "mesh_vertices", vertices);
        lite_terrain_free(terrain);
    }

    static void Sand() {
        var bark = "[[material]]\nname = 'bärk'\narchetype = 'powder'\ndensity = 900\nfriction = 0.8\nflammability = 0.2";
        lite_sand_new(201, 150, "seed = 0x0123456789ABCDEF\ncells_per_unit = 1", bark, out IntPtr sand).Check();
        lite_sand_material(sand, 9, out LiteMaterial material).Check();
        Require(ReadText(material.name) == "bärk" && material.archetype == LITE_POWDER, "a name in UTF-8");
        uint[] materials = { 3, 4, 5, 6, 9, 8, 7 };
        for (var number = 0; number < 201 * 150 / 700; number++) {
            float x = number * 89 % 201, y = number * 53 % 150;
            lite_sand_paint_circle(sand, x, y, 11, materials[number % 7], LITE_ANY, out _).Check();
            if (number % 5 == 0) lite_sand_paint_line(sand, x - 20, y - 15, x + 20, y - 11, 0, 2, LITE_ANY, out _).Check();
        }
        for (var step = 0; step < 80; step++) lite_sand_step(sand).Check();
        var cells = new byte[4 * 201 * 150];
        lite_sand_copy_cells(sand, cells, (UIntPtr)cells.Length).Check();
        Golden("automata", "busy", cells);
        lite_sand_free(sand);
    }

    static void Geom() {
        float[] corners = { 0, 0, 0, 0, 0, 4, 4, 0, 0 };
        lite_bvh_new(corners, (UIntPtr)9, null, UIntPtr.Zero, out IntPtr floor).Check();
        var down = new LiteRay { origin = { x = 1, y = 5, z = 2 }, direction = { y = -1 }, max_distance = 9 };
        var hits = new LiteHit[2];
        lite_bvh_raycast(floor, new[] { down, down }, hits, (UIntPtr)2).Check();
        Require(hits[1].distance == 5 && hits[1].point.z == 2 && hits[1].weights.y == 0.5f, "an array of structs");
        lite_bvh_free(floor);
    }

    static void Main() {
        Noise();
        Terrain();
        Sand();
        Geom();
        Throws(LiteStatus.BadText, "unknown field `wäves`", () => lite_sand_new(9, 9, "'wäves' = true", null, out IntPtr none));
        Throws(LiteStatus.BadPointer, "`sand` is null", () => lite_sand_step(IntPtr.Zero));
        Throws(LiteStatus.Panic, "lite_test_panic", lite_test_panic);
    }
}
