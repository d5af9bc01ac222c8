// What only the border can get wrong: pointers, lengths, texts, errors, panics and threads.
#include <pthread.h>

#include "check.h"

static void pointers_and_lengths(void) {
    LiteNoise *noise;
    OK(lite_noise_new(1, 2, NULL, &noise));
    float *values = calloc(16, sizeof(float));
    LiteRegion region = {.width = 4, .height = 4};
    FAILS(lite_noise_fill(NULL, &region, values, 16), LITE_BAD_POINTER, "`noise` is null");
    FAILS(lite_noise_fill(noise, NULL, values, 16), LITE_BAD_POINTER, "`region` is null");
    FAILS(lite_noise_fill(noise, &region, NULL, 16), LITE_BAD_POINTER, "`out` is null");
    FAILS(lite_noise_fill(noise, &region, (void *)((char *)values + 1), 15), LITE_BAD_POINTER, "not aligned");
    FAILS(lite_noise_fill(noise, &region, values, 15), LITE_BAD_VALUE, "16");
    FAILS(lite_noise_fill(noise, &region, values, SIZE_MAX), LITE_BAD_VALUE, "correct its length");
    FAILS(lite_noise_sample_many(noise, (double[]){1, 2, 3}, 3, values, 1), LITE_BAD_VALUE, "multiple of 2");
    FAILS(lite_noise_new(1, 2, NULL, NULL), LITE_BAD_POINTER, "`out` is null");
    for (int at = 0; at < 16; at++) CHECK(values[at] == 0);
    OK(lite_noise_fill(noise, &(LiteRegion){0}, NULL, 0));

    float one, min, max;
    OK(lite_noise_sample_many(noise, (double[]){10.5, 20.25}, 2, values, 1));
    OK(lite_noise_sample(noise, 10.5, 20.25, 0, 0, &one));
    OK(lite_noise_range(noise, &min, &max));
    CHECK(one == values[0] && min < one && one < max);
    free(values);
    lite_noise_free(noise);
    lite_noise_free(NULL);
}

static void texts(void) {
    LiteNoise *noise = (LiteNoise *)1;
    FAILS(lite_noise_new(1, 2, "octave = 3", &noise), LITE_BAD_TEXT, "unknown field `octave`");
    CHECK(noise == NULL);
    FAILS(lite_noise_new(1, 2, "{\"octaves\": ", &noise), LITE_BAD_TEXT, "line 1");
    FAILS(lite_noise_new(1, 2, " \n", &noise), LITE_BAD_TEXT, "empty");
    FAILS(lite_noise_new(1, 2, "kind = '\xff'", &noise), LITE_BAD_TEXT, "UTF-8");
    FAILS(lite_noise_new(1, 2, "octaves = 0", &noise), LITE_BAD_VALUE, "octaves");
    FAILS(lite_noise_new(1, 5, NULL, &noise), LITE_BAD_VALUE, "2, 3 or 4");
    FAILS(lite_noise_from_recipe(1, 2, NULL, &noise), LITE_BAD_POINTER, "recipe");
    OK(lite_noise_new(1, 2, "\xef\xbb\xbf{\r\n\"octaves\": 3\r\n}\r\n", &noise));
    lite_noise_free(noise);

    // The files that the command reads, in both languages.
    size_t length;
    float values[2];
    const char *recipes[] = {"goldens/noise/fixtures/recipe-v1.toml", "goldens/noise/fixtures/recipe-v1.json"};
    for (int at = 0; at < 2; at++) {
        char *recipe = read_file(recipes[at], &length);
        OK(lite_noise_from_recipe(1, 2, recipe, &noise));
        OK(lite_noise_sample(noise, 12.5, -70, 0, 0, &values[at]));
        lite_noise_free(noise);
        free(recipe);
    }
    CHECK(values[0] == values[1] && values[0] != 0);

    LiteTerrain *terrain;
    LiteTile tile;
    const char *name;
    uint32_t color;
    OK(lite_terrain_new("version = 1\nformula.biome_map = [['mo\xc3\xb6r']]\nbiomes.'mo\xc3\xb6r'.color = 'teal'", &terrain));
    OK(lite_terrain_tile(terrain, 3, 6, &tile));
    OK(lite_terrain_name(terrain, tile.biome, &name));
    OK(lite_terrain_color(terrain, tile.biome, &color));
    CHECK(strcmp(name, "mo\xc3\xb6r") == 0 && color == 0x008080ff);
    FAILS(lite_terrain_name(terrain, 0, &name), LITE_BAD_VALUE, "use 1 to 1");
    FAILS(lite_terrain_fill(terrain, &(LiteRegion){.x = 1ll << 32}, &(LitePlanes){0}, 0), LITE_BAD_VALUE, "32 bits");
    lite_terrain_free(terrain);
}

static void *fail_on_another_thread(void *unused) {
    uint32_t color;
    CHECK(strcmp(lite_error(), "") == 0);
    CHECK(lite_color_parse("no colour", &color) == LITE_BAD_VALUE);
    return unused;
}

static void panics_and_threads(void) {
    FAILS(lite_test_panic(), LITE_PANIC, "lite_test_panic was called");
    const char *message = lite_error();
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, fail_on_another_thread, NULL) == 0 && pthread_join(thread, NULL) == 0);
    CHECK(strstr(message, "lite_test_panic") && message == lite_error());
}

static uint64_t hash_of(LiteSand *sand) {
    LiteHashes hashes;
    OK(lite_sand_hashes(sand, &hashes));
    return hashes.all;
}

static void sand(void) {
    LiteSand *sand, *loaded;
    FAILS(lite_sand_new(0, 64, NULL, NULL, &sand), LITE_BAD_VALUE, "0");
    OK(lite_sand_new(64, 64, "cells_per_unit = 1\ngravity = 300\nterminal_speed = 200", NULL, &sand));
    uint32_t cells;
    OK(lite_sand_paint_rect(sand, 0, 0, 63, 9, STONE, LITE_ANY, &cells));
    CHECK(cells == 640);
    OK(lite_sand_count_rect(sand, -1e30f, 1e30f, 1, 8, STONE, &cells));
    CHECK(cells == 4);

    uint64_t before = hash_of(sand);
    FAILS(lite_sand_paint_circle(sand, NAN, 0, 1, SAND, LITE_ANY, NULL), LITE_BAD_VALUE, "finite");
    FAILS(lite_sand_paint_circle(sand, 9, 9, 1, 256 + SAND, LITE_ANY, NULL), LITE_BAD_VALUE, "259");
    FAILS(lite_sand_paint_circle(sand, 9, 9, 1, SAND, LITE_SOLID | SAND, NULL), LITE_BAD_VALUE, "archetypes");
    FAILS(lite_sand_stamp(sand, 0, 0, 2, 1, (uint8_t[]){SAND, 200}, 2), LITE_BAD_VALUE, "200");
    FAILS(lite_sand_stamp(sand, INT32_MAX, 0, 2, 1, (uint8_t[]){SAND, SAND}, 2), LITE_BAD_VALUE, "move it");
    FAILS(lite_sand_define(sand, "base = 'standard'"), LITE_BAD_VALUE, "leave out `base`");
    FAILS(lite_sand_push_liquid(sand, 0, 0, 9, 9, 1, 0), LITE_BAD_VALUE, "waves");
    FAILS(lite_sand_set_body_velocity(sand, 0, 1, 1), LITE_BAD_VALUE, "no such body");
    CHECK(hash_of(sand) == before);

    // A box of 4 x 4 cells comes to rest on the floor, where a ray meets it unless told to pass.
    uint64_t box;
    LiteBody body;
    LiteSandHit hit;
    LiteSnapshot *start;
    OK(lite_sand_add_body(sand, 20, 30, "size = [4, 4]", &box));
    OK(lite_snapshot_new(sand, &start));
    before = hash_of(sand);
    for (int step = 0; step < 40; step++) OK(lite_sand_step(sand));
    OK(lite_sand_body(sand, box, &body));
    CHECK(fabsf(body.y - 12) < 0.51f && body.ground == STONE && body.wall == -1 && body.width == 4);
    LiteTouch touch;
    OK(lite_sand_body_touches(sand, box, STONE, &touch));
    CHECK(touch.cells == 4 && touch.temperature == 20);
    OK(lite_sand_raycast(sand, 20, 50, 20, 0, LITE_SOLID | LITE_BODY, 0, &hit));
    CHECK(hit.body == box && fabsf(hit.y - 14) < 1e-4f && hit.normal_y > 0.9f);
    OK(lite_sand_raycast(sand, 20, 50, 20, 0, LITE_SOLID, 0, &hit));
    CHECK(hit.body == 0 && hit.material == STONE && hit.distance == 40);
    OK(lite_sand_restore(sand, start));
    CHECK(hash_of(sand) == before);
    lite_snapshot_free(start);

    // A list writes no more than its capacity.
    LiteEvent *event = malloc(sizeof *event);
    size_t count;
    OK(lite_sand_explode(sand, 50, 9, 3, 2));
    OK(lite_sand_explode(sand, 40, 9, 3, 2));
    OK(lite_sand_events(sand, event, 1, &count));
    CHECK(count == 2 && event->kind == LITE_EXPLOSION && event->x == 50.5f && event->power == 2);
    free(event);

    LiteBytes *save;
    OK(lite_sand_save(sand, &save));
    FAILS(lite_sand_load(lite_bytes_data(save), lite_bytes_length(save) - 1, &loaded), LITE_BAD_SAVE, "cut");
    lite_bytes_free(save);
    lite_sand_free(sand);
    char *old = read_file("goldens/automata/fixtures/save-v1.sand", &count);
    OK(lite_sand_load((uint8_t *)old, count, &loaded));
    OK(lite_sand_step(loaded));
    lite_sand_free(loaded);
    free(old);
}

static void geom(void) {
    float corners[] = {-4, 0, -4, -4, 0, 4, 4, 0, 4, 4, 0, -4};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    LiteBvh *floor;
    FAILS(lite_bvh_new(corners, 9, indices, 6, &floor), LITE_BAD_VALUE, "3");
    OK(lite_bvh_new(corners, 12, indices, 6, &floor));
    LiteRay rays[] = {{{3, 5, 1}, {0, -2, 0}, INFINITY}, {{3, 5, 1}, {0, -1, 0}, 4}, {{0, 0, 0}, {0, 0, 0}, 1}};
    LiteHit hits[3] = {{.triangle = 77}};
    FAILS(lite_bvh_raycast(floor, rays, hits, 3), LITE_BAD_VALUE, "direction");
    CHECK(hits[0].triangle == 77);
    OK(lite_bvh_raycast(floor, rays, hits, 2));
    CHECK(hits[0].triangle == 1 && hits[0].distance == 5 && hits[0].point.x == 3 && hits[1].triangle == -1);

    for (int corner = 0; corner < 4; corner++) corners[3 * corner + 1] = 2;
    OK(lite_bvh_refit(floor, corners, 12, indices, 6));
    LitePush push;
    OK(lite_bvh_push(floor, &(LiteCapsule){{0, 2.25f, 0}, {0, 3, 0}, 0.5f}, &push));
    CHECK(push.touches && push.depth == 0.25f && push.normal.y == 1);
    lite_bvh_free(floor);
}

int main(void) {
    pointers_and_lengths();
    texts();
    panics_and_threads();
    sand();
    geom();
    puts("the border holds");
    return 0;
}
