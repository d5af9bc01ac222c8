// Cases of xtask/cases, made through the C interface.
#include "check.h"

static void noise(void) {
    LiteNoise *noise;
    static float values[100 * 50];
    OK(lite_noise_new(42, 2, "frequency = 0.043\noctaves = 3\nlacunarity = 2.9", &noise));
    OK(lite_noise_fill(noise, &(LiteRegion){.x = -30, .y = 2000000000, .width = 100, .height = 50}, values, 5000));
    golden("noise", "grid on threads", values, sizeof values);
    lite_noise_free(noise);
}

static void terrain(void) {
    enum { WIDTH = 141, TILES = WIDTH * 103 };
    static LiteTile tiles[TILES];
    static float heights[TILES];
    static uint16_t biomes[TILES];
    LiteTerrain *terrain;
    OK(lite_terrain_new("version = 1\nseed = 1", &terrain));
    LiteRegion region = {.x = -70, .y = -50, .width = WIDTH, .height = 103};
    OK(lite_terrain_fill(terrain, &region, &(LitePlanes){.height = heights, .biome = biomes}, TILES));
    for (int at = 0; at < TILES; at++) {
        OK(lite_terrain_tile(terrain, at % WIDTH - 70, at / WIDTH - 50, &tiles[at]));
        CHECK(heights[at] == tiles[at].height && biomes[at] == tiles[at].biome);
    }
    golden("terrain", "landscape", tiles, sizeof tiles);

    LiteMesh mesh;
    OK(lite_terrain_mesh(terrain, &(LitePatch){-1500, 300, 64, 32, 1, 0, 2, 3, 1}, &mesh));
    golden("terrain", "mesh_indices", mesh.indices, 4 * mesh.index_count);
    static float vertices[2][3 * 33 * 17];
    CHECK(mesh.vertex_count == 33 * 17);
    memcpy(vertices[0], mesh.positions, sizeof vertices[0]);
    memcpy(vertices[1], mesh.normals, sizeof vertices[1]);
    golden("terrain", "mesh_vertices", vertices, sizeof vertices);
    lite_terrain_free(terrain);
}

static void sand(uint32_t threads) {
    const char *bark = "[[material]]\nname = 'bark'\narchetype = 'powder'\ndensity = 900\nfriction = 0.8\nflammability = 0.2";
    const uint32_t materials[] = {SAND, WATER, OIL, FIRE, 9, ACID, SMOKE};
    LiteSand *sand;
    OK(lite_sand_new(201, 150, "seed = 0x0123456789ABCDEF\ncells_per_unit = 1", bark, &sand));
    OK(lite_sand_set_threads(sand, threads));
    for (int number = 0; number < 201 * 150 / 700; number++) {
        float x = (float)(number * 89 % 201), y = (float)(number * 53 % 150);
        OK(lite_sand_paint_circle(sand, x, y, 11, materials[number % 7], LITE_ANY, NULL));
        if (number % 5 == 0) OK(lite_sand_paint_line(sand, x - 20, y - 15, x + 20, y - 11, 0, STONE, LITE_ANY, NULL));
    }
    const uint8_t *picture;
    for (int step = 0; step < 80; step++) {
        OK(lite_sand_step(sand));
        if (step % 20 == 19) OK(lite_sand_picture(sand, &picture));
    }
    static uint8_t cells[4 * 201 * 150];
    OK(lite_sand_copy_cells(sand, cells, sizeof cells));
    golden("automata", "busy", cells, sizeof cells);
    golden("automata", "picture", picture, sizeof cells);
    lite_sand_free(sand);
}

static void bodies(void) {
    LiteSand *sand;
    uint32_t wood;
    OK(lite_sand_new(192, 128, "{\"seed\": 8}", "base = 'standard'", &sand));
    OK(lite_sand_material_id(sand, "Wood", &wood));
    const uint32_t blocks[][5] = {
        {WATER, 0, 0, 192, 30}, {SAND, 0, 0, 60, 40}, {wood, 120, 70, 72, 5}, {SAND, 70, 100, 20, 20}, {OIL, 20, 100, 20, 20},
    };
    for (size_t at = 0; at < COUNT(blocks); at++) {
        const uint32_t *b = blocks[at];
        OK(lite_sand_paint_rect(sand, b[1] / 16.f, b[2] / 16.f, (b[1] + b[3] - 1) / 16.f, (b[2] + b[4] - 1) / 16.f, b[0], LITE_ANY, NULL));
    }
    uint64_t body;
    for (int at = 0; at < 12; at++) {
        char options[100];
        float size = 0.3f + at % 4 * 0.15f;
        const char *form = at % 2 ? "size = [%.9g, 0.4]\ndensity = %d\nbounce = 0.3" : "radius = %.9g\ndensity = %d\nbounce = 0.3";
        snprintf(options, sizeof options, form, at % 2 ? size : size / 2, 300 + 130 * at);
        OK(lite_sand_add_body(sand, 0.6f + 0.95f * at, 3.0f + at % 3 * 0.4f, options, &body));
    }
    OK(lite_sand_add_character(sand, 2, 4.5f, NULL, &body));
    OK(lite_sand_set_body_controls(sand, body, 1, 1, 0));
    for (int step = 0; step < 150; step++) {
        if (step == 12) OK(lite_sand_explode(sand, 160 / 16.f, 66 / 16.f, 14 / 16.f, 1));
        OK(lite_sand_step(sand));
        if (step == 70) {
            LiteBytes *save;
            OK(lite_sand_save(sand, &save));
            lite_sand_free(sand);
            OK(lite_sand_load(lite_bytes_data(save), lite_bytes_length(save), &sand));
            lite_bytes_free(save);
        }
    }
    LiteHashes hashes;
    OK(lite_sand_hashes(sand, &hashes));
    golden("automata-physics", "bodies", (uint64_t[]){hashes.cells, hashes.bodies}, 16);
    lite_sand_free(sand);
}

static void color(void) {
    enum { PIXELS = 37 * 27 };
    static uint32_t bytes[PIXELS], pixels[PIXELS];
    static float field[PIXELS];
    for (uint32_t at = 0; at < PIXELS; at++) {
        bytes[at] = at * 0x9e3779b9;
        field[at] = (bytes[at] & 255) / 230.f - at * 5e-5f;
    }
    memcpy(field, (float[]){NAN, INFINITY, -INFINITY, -0.f}, 16);
    LiteColorMap *map;
    OK(lite_color_map_new("linear-gradient(in oklch, blue, #ffff0080, white, #ff0040)", 0.1f, 0.95f, 0xff00ffff, &map));
    OK(lite_color_map_paint(map, field, PIXELS, (uint8_t *)pixels, sizeof pixels));
    golden("color", "paint", pixels, sizeof pixels);
    lite_color_map_free(map);

    LiteColorConverter *converter;
    OK(lite_color_converter_new("rec2020-linear", "srgb", "map", &converter));
    OK(lite_color_converter_pixels(converter, (uint8_t *)bytes, sizeof bytes));
    golden("color", "rec2020-linear to srgb, Map, bytes", bytes, sizeof bytes);
    lite_color_converter_free(converter);
}

// The path of a character through the level that engines/npm/test/level.mjs has written.
static void geom(const char *level_path) {
    size_t length;
    float *floats = (float *)read_file(level_path, &length);
    const LiteVec3 *motions = (LiteVec3 *)floats;
    LiteBvh *level;
    LiteCharacter *character;
    OK(lite_bvh_new(floats + 3 * 60, length / 4 - 3 * 60, NULL, 0, &level));
    OK(lite_character_new(NULL, &character));
    static LiteVec3 path[1201] = {{0, 4, 0}};
    for (int step = 0; step < 1200; step++) {
        LiteMovement moved;
        OK(lite_character_move(character, level, &path[step], &motions[step / 20], &moved));
        path[step + 1] = moved.position;
    }
    golden("geom", "character", path, sizeof path);
    lite_character_free(character);
    lite_bvh_free(level);
    free(floats);
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    noise();
    terrain();
    sand(1);
    sand(2);
    bodies();
    color();
    geom(arguments[1]);
    return 0;
}
