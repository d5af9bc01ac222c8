// The C interface of lite.
// Written by bindings/generate.mjs from the Rust source. MIT or Apache-2.0, as you choose.
//
// - A call that can fail returns a LiteStatus. It then has changed nothing, and lite_error() tells why.
// - A handle that could not be made is null, and freeing null does nothing.
// - A pointer must be null or valid for its length, which counts values and not bytes. Buffers must not overlap.
// - While a call takes a handle that is not const, no other thread may use that handle.
// - Texts are UTF-8 and end in a zero. Options are JSON if they start with a brace, and else TOML.
#ifndef LITE_H
#define LITE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---------------------------------------------------------------------------------------------------------------------
// Errors. No panic crosses the border: it becomes a status too.

/// How a call ended. After any but `LITE_OK`, `lite_error` tells the cause and the remedy.
typedef int32_t LiteStatus;
enum {
    /// It worked.
    LITE_OK = 0,
    /// A pointer is null or misaligned.
    LITE_BAD_POINTER = 1,
    /// A text is not TOML or JSON, or has an unknown field or a value of the wrong type.
    LITE_BAD_TEXT = 2,
    /// A number, a name or a length is not allowed.
    LITE_BAD_VALUE = 3,
    /// A save is damaged, too large, or of a kind that this version cannot read.
    LITE_BAD_SAVE = 4,
    /// There is not enough memory for a sand world.
    LITE_OUT_OF_MEMORY = 5,
    /// A fault in lite, which was caught. Free the handles that the call was given, and please report it.
    LITE_PANIC = 6,
};

/// The message of the last call that failed on this thread, or "". It is valid until the next that fails there.
const char *lite_error(void);

/// The version of the library, such as "0.1.0".
const char *lite_version(void);

/// Panics on purpose and returns `LITE_PANIC`, so that you can test how your binding handles that.
LiteStatus lite_test_panic(void);

// ---------------------------------------------------------------------------------------------------------------------
// Bytes that the library made and the caller frees.

/// Bytes that a call has made, such as a save.
typedef struct LiteBytes LiteBytes;

/// The first byte. It is valid until `lite_bytes_free`.
const uint8_t *lite_bytes_data(const LiteBytes *bytes);

/// How many bytes there are.
size_t lite_bytes_length(const LiteBytes *bytes);

/// Frees the bytes.
void lite_bytes_free(LiteBytes *bytes);

// ---------------------------------------------------------------------------------------------------------------------
// The block of samples that noise and terrain fill.

/// A block of samples, with x running fastest. Axes that a noise or a terrain does not have are ignored.
typedef struct LiteRegion {
    /// The place of the first sample.
    int64_t x;
    int64_t y;
    int64_t z;
    int64_t w;
    /// The samples along x, y, z and w.
    uint32_t width;
    uint32_t height;
    uint32_t depth;
    uint32_t layers;
    /// The distance between samples. 0 counts as 1.
    uint32_t stride;
} LiteRegion;

// ---------------------------------------------------------------------------------------------------------------------
// Noise.

/// A noise or a recipe, of two to four dimensions. Threads may share one.
typedef struct LiteNoise LiteNoise;

/// Makes a noise of 2, 3 or 4 `dimensions`. `options` are those of a recipe's `noise` node, or null.
LiteStatus lite_noise_new(uint64_t seed, uint32_t dimensions, const char *options, LiteNoise **out);

/// Makes a noise from a recipe, as `lite noise --recipe` reads it.
LiteStatus lite_noise_from_recipe(uint64_t seed, uint32_t dimensions, const char *recipe, LiteNoise **out);

/// Frees a noise.
void lite_noise_free(LiteNoise *noise);

/// The bounds of its values.
LiteStatus lite_noise_range(const LiteNoise *noise, float *min, float *max);

/// The value at a point. Coordinates that the noise does not have are ignored.
LiteStatus lite_noise_sample(const LiteNoise *noise, double x, double y, double z, double w, float *out);

/// The values at many points. `coordinates` has one for each dimension of each point.
LiteStatus lite_noise_sample_many(
    const LiteNoise *noise,
    const double *coordinates,
    size_t coordinates_length,
    float *out,
    size_t out_length);

/// Fills a grid, which is the fastest way to sample. `out` has exactly one value for each sample.
LiteStatus lite_noise_fill(const LiteNoise *noise, const LiteRegion *region, float *out, size_t length);

// ---------------------------------------------------------------------------------------------------------------------
// Terrain.

/// An endless map, with a cache and working memory. Make one for each thread.
typedef struct LiteTerrain LiteTerrain;

/// One tile. The last four fields are ids for `lite_terrain_name`, with 0 for none.
typedef struct LiteTile {
    /// -1 to 1, as are the next three. Times `lite_terrain_height_scale` it is in tiles.
    float height;
    float moisture;
    float temperature;
    /// The surface of the water, or `height` on dry land.
    float water_level;
    uint32_t biome;
    uint32_t item;
    uint32_t structure;
    uint32_t entity;
} LiteTile;

/// Where `lite_terrain_fill` writes each field of the tiles. Leave null those that you do not need.
typedef struct LitePlanes {
    float *height;
    float *moisture;
    float *temperature;
    float *water_level;
    uint16_t *biome;
    uint16_t *item;
    uint16_t *structure;
    uint16_t *entity;
} LitePlanes;

/// A rectangle of tiles to make a mesh of.
typedef struct LitePatch {
    int32_t x;
    int32_t y;
    uint32_t width;
    uint32_t height;
    /// A cell of the mesh is 2 to this power tiles wide.
    uint32_t lod;
    /// The `lod` of the patches towards -x, +x, -y and +y. An edge follows the coarser side, so there are no cracks.
    uint32_t west_lod;
    uint32_t east_lod;
    uint32_t north_lod;
    uint32_t south_lod;
} LitePatch;

/// Triangles, right-handed with y up, in tiles from the patch's first corner.
typedef struct LiteMesh {
    /// Three for each vertex, as are the normals.
    const float *positions;
    const float *normals;
    /// An id for each vertex.
    const uint16_t *biomes;
    /// Three for each triangle.
    const uint32_t *indices;
    size_t vertex_count;
    size_t index_count;
} LiteMesh;

/// Makes a terrain from a config, as `lite terrain --config` reads it, or null. Guides cannot name picture files.
LiteStatus lite_terrain_new(const char *config, LiteTerrain **out);

/// Frees a terrain.
void lite_terrain_free(LiteTerrain *terrain);

/// How many tiles tall a height of 1 is.
LiteStatus lite_terrain_height_scale(const LiteTerrain *terrain, float *out);

/// How many names its biomes, items, structures and entities have. Their ids are 1 to that count.
LiteStatus lite_terrain_name_count(const LiteTerrain *terrain, uint32_t *out);

/// The name of an id. It is valid until this thread asks for another name.
LiteStatus lite_terrain_name(const LiteTerrain *terrain, uint32_t id, const char **out);

/// The colour of a biome as 0xRRGGBBAA, or 0 if the id has none.
LiteStatus lite_terrain_color(const LiteTerrain *terrain, uint32_t id, uint32_t *out);

/// One tile, through the cache. x is to the right and y down.
LiteStatus lite_terrain_tile(LiteTerrain *terrain, int32_t x, int32_t y, LiteTile *out);

/// The height between tiles, from -1 to 1.
LiteStatus lite_terrain_height_at(LiteTerrain *terrain, double x, double y, float *out);

/// Reads a region, which is the fastest way. Each plane has `length` values: exactly one for each sample.
LiteStatus lite_terrain_fill(
    LiteTerrain *terrain,
    const LiteRegion *region,
    const LitePlanes *planes,
    size_t length);

/// Makes a mesh. Its arrays belong to the terrain, and are valid until it makes another or is freed.
LiteStatus lite_terrain_mesh(LiteTerrain *terrain, const LitePatch *patch, LiteMesh *out);

// ---------------------------------------------------------------------------------------------------------------------
// Collision geometry.

/// A tree over the triangles of a mesh, which it has copied. Threads may share one, except to refit it.
typedef struct LiteBvh LiteBvh;

/// The size of a character and what it can walk on. Threads may share one.
typedef struct LiteCharacter LiteCharacter;

/// A point or a direction.
typedef struct LiteVec3 {
    float x;
    float y;
    float z;
} LiteVec3;

/// A ray. The direction may have any length, and distances are in world units.
typedef struct LiteRay {
    LiteVec3 origin;
    LiteVec3 direction;
    /// How far it reaches, which may be infinity.
    float max_distance;
} LiteRay;

/// A sphere that is swept from `start` to `end`. Make the two equal for a plain sphere.
typedef struct LiteCapsule {
    LiteVec3 start;
    LiteVec3 end;
    float radius;
} LiteCapsule;

/// Where a query met the mesh.
typedef struct LiteHit {
    /// The triangle's number, or -1 if nothing was met. All else is then 0.
    int32_t triangle;
    /// For a sweep, this is the share of the motion that is free, from 0 to 1.
    float distance;
    LiteVec3 point;
    /// 0 for a closest point.
    LiteVec3 normal;
    /// Of the triangle's three corners, to blend their attributes. Only rays have them.
    LiteVec3 weights;
} LiteHit;

/// The move that frees a shape: `depth` along `normal`.
typedef struct LitePush {
    /// 1 if the shape overlaps the mesh. Otherwise all is 0.
    uint32_t touches;
    float depth;
    LiteVec3 normal;
} LitePush;

/// Where a character ended, and what stopped it. Each of the three normals is 0 if there was no such contact.
typedef struct LiteMovement {
    LiteVec3 position;
    LiteVec3 ground;
    LiteVec3 wall;
    LiteVec3 ceiling;
} LiteMovement;

/// Builds a tree from three floats a vertex and three indices a triangle. With null `indices`, each three vertices
/// are a triangle.
LiteStatus lite_bvh_new(
    const float *positions,
    size_t positions_length,
    const uint32_t *indices,
    size_t indices_length,
    LiteBvh **out);

/// Follows vertices that have moved, for less than a new tree costs. The triangles must be the same.
LiteStatus lite_bvh_refit(
    LiteBvh *bvh,
    const float *positions,
    size_t positions_length,
    const uint32_t *indices,
    size_t indices_length);

/// Frees a tree.
void lite_bvh_free(LiteBvh *bvh);

/// The nearest hit of each of `count` rays, on either side of a triangle.
LiteStatus lite_bvh_raycast(const LiteBvh *bvh, const LiteRay *rays, LiteHit *hits, size_t count);

/// The mesh's nearest point within `max_distance`, which may be infinity.
LiteStatus lite_bvh_closest_point(const LiteBvh *bvh, const LiteVec3 *point, float max_distance, LiteHit *out);

/// One move that frees a capsule from all triangles, where there is room.
LiteStatus lite_bvh_push(const LiteBvh *bvh, const LiteCapsule *capsule, LitePush *out);

/// The first touch of a capsule along a straight motion of any length.
LiteStatus lite_bvh_sweep(const LiteBvh *bvh, const LiteCapsule *capsule, const LiteVec3 *motion, LiteHit *out);

/// Makes a character. `options` may give `radius`, `height`, `up`, `max_slope_angle` in radians, `step_height` and
/// `snap_distance`, or be null.
LiteStatus lite_character_new(const char *options, LiteCharacter **out);

/// Frees a character.
void lite_character_free(LiteCharacter *character);

/// Moves a character whose feet are at `position`. It slides along walls, climbs steps and keeps to the ground.
LiteStatus lite_character_move(
    const LiteCharacter *character,
    const LiteBvh *bvh,
    const LiteVec3 *position,
    const LiteVec3 *motion,
    LiteMovement *out);

// ---------------------------------------------------------------------------------------------------------------------
// Colour. A pixel is four bytes, red first, in sRGB with straight alpha.

/// A gradient that is baked for painting. Threads may share one.
typedef struct LiteColorMap LiteColorMap;

/// A conversion between two colour spaces. Threads may share one.
typedef struct LiteColorConverter LiteColorConverter;

/// Reads a colour of CSS, such as "teal" or "oklch(0.7 0.1 200)", as 0xRRGGBBAA.
LiteStatus lite_color_parse(const char *color, uint32_t *out);

/// Spreads a gradient from `min` to `max`. It is a preset such as "viridis", or CSS such as "navy, tan 40%, white".
/// NaN is painted in `nan_color`, which is 0xRRGGBBAA.
LiteStatus lite_color_map_new(const char *gradient, float min, float max, uint32_t nan_color, LiteColorMap **out);

/// Frees a colour map.
void lite_color_map_free(LiteColorMap *map);

/// Colours each value. `pixels` has exactly four bytes for each.
LiteStatus lite_color_map_paint(
    const LiteColorMap *map,
    const float *values,
    size_t values_length,
    uint8_t *pixels,
    size_t pixels_length);

/// Makes a conversion between "srgb", "srgb-linear", "display-p3", "display-p3-linear", "rec2020-linear" or
/// "extended-srgb". `out_of_gamut` is "keep", "clip" or "map".
LiteStatus lite_color_converter_new(
    const char *source,
    const char *target,
    const char *out_of_gamut,
    LiteColorConverter **out);

/// Frees a converter.
void lite_color_converter_free(LiteColorConverter *converter);

/// Converts colours of four floats each, in place. Alpha stays.
LiteStatus lite_color_converter_floats(const LiteColorConverter *converter, float *colors, size_t length);

/// Converts pixels of four bytes each, in place. Alpha stays.
LiteStatus lite_color_converter_pixels(const LiteColorConverter *converter, uint8_t *pixels, size_t length);

// ---------------------------------------------------------------------------------------------------------------------
// Falling sand with bodies. Points and lengths are in world units, with y up, unless they are said to be in cells.

/// A falling-sand world and its bodies.
typedef struct LiteSand LiteSand;

/// The facts of a sand world.
typedef struct LiteSandInfo {
    /// The steps that it has taken.
    uint64_t tick;
    /// In cells.
    uint32_t width;
    uint32_t height;
    /// The point at its bottom left corner.
    float origin_x;
    float origin_y;
    float cells_per_unit;
    /// Of 64 x 64 cells each. Only these cost time in a step.
    uint32_t awake_chunks;
    /// The clear solid that bodies hold their cells with.
    uint32_t body_material;
} LiteSandInfo;

/// Makes a world of air, of `width` by `height` cells. `options` are listed in the manual, and `materials` are as
/// `lite sand --materials` reads them. Either may be null.
LiteStatus lite_sand_new(
    uint32_t width,
    uint32_t height,
    const char *options,
    const char *materials,
    LiteSand **out);

/// Frees a world.
void lite_sand_free(LiteSand *sand);

/// Shares each step among this many threads, the caller's included. The result is the same with any number.
LiteStatus lite_sand_set_threads(LiteSand *sand, uint32_t threads);

/// Moves the cells and then the bodies, by a sixtieth of a second unless `time_step` says otherwise.
LiteStatus lite_sand_step(LiteSand *sand);

/// Its size, scale and state.
LiteStatus lite_sand_info(const LiteSand *sand, LiteSandInfo *out);

/// Brings the world's picture up to date, redrawing only what has changed. It has four bytes a cell, red first and
/// top row first, and air is clear. It belongs to the world, and stays at the same address until that is freed.
LiteStatus lite_sand_picture(LiteSand *sand, const uint8_t **out);

// ---------------------------------------------------------------------------------------------------------------------
// The materials of a sand world. Ids 0 to 8 are air, bedrock, stone, sand, water, oil, fire, smoke and acid.

/// The archetypes of materials. A filter says what a brush replaces, what a ray stops at, or what is counted. It is
/// either one material's id, or archetypes joined with `|`. They start above the highest id, so neither passes for
/// the other.
#define LITE_EMPTY 256u

/// Bedrock too.
#define LITE_SOLID 512u
#define LITE_POWDER 1024u
#define LITE_LIQUID 2048u
#define LITE_GAS 4096u
#define LITE_ENERGY 8192u

/// The cells that bodies hold, which `LITE_SOLID` leaves out.
#define LITE_BODY 16384u

/// Every cell.
#define LITE_ANY 32512u

/// The main facts of a material.
typedef struct LiteMaterial {
    /// It is valid until this thread asks for another name.
    const char *name;
    /// One of `LITE_EMPTY` to `LITE_ENERGY`.
    uint32_t archetype;
    /// The first of its palette, as 0xRRGGBBAA.
    uint32_t color;
    float density;
    float friction;
    float flammability;
    /// In steps, with 0 for ever.
    uint32_t lifetime;
} LiteMaterial;

/// The id of the material with this name, in any letter case.
LiteStatus lite_sand_material_id(const LiteSand *sand, const char *name, uint32_t *out);

/// The material with this id.
LiteStatus lite_sand_material(const LiteSand *sand, uint32_t id, LiteMaterial *out);

/// Adds or changes materials and reactions in a running world. Earlier snapshots no longer fit it.
LiteStatus lite_sand_define(LiteSand *sand, const char *materials);

// ---------------------------------------------------------------------------------------------------------------------
// Changing a sand world. A brush changes only cells that pass the filter `replaces`: `LITE_ANY` for all, `LITE_EMPTY`
// for air alone, or a material's id. `changed` gets the number of cells whose material has changed, and may be null.

/// Paints a disc. A radius of 0 is one cell.
LiteStatus lite_sand_paint_circle(
    LiteSand *sand,
    float x,
    float y,
    float radius,
    uint32_t material,
    uint32_t replaces,
    uint32_t *changed);

/// Paints that disc all the way from one point to another.
LiteStatus lite_sand_paint_line(
    LiteSand *sand,
    float x0,
    float y0,
    float x1,
    float y1,
    float radius,
    uint32_t material,
    uint32_t replaces,
    uint32_t *changed);

/// Paints from the cell that holds one corner to the cell that holds the opposite one, both included.
LiteStatus lite_sand_paint_rect(
    LiteSand *sand,
    float x0,
    float y0,
    float x1,
    float y1,
    uint32_t material,
    uint32_t replaces,
    uint32_t *changed);

/// Writes a material id into each cell of a rectangle, bottom row first. The rectangle is in cells, and `materials`
/// has exactly one id for each. What lies outside the world is skipped.
LiteStatus lite_sand_stamp(
    LiteSand *sand,
    int32_t x,
    int32_t y,
    uint32_t width,
    uint32_t height,
    const uint8_t *materials,
    size_t length);

/// Sets off an explosion, which breaks solids no stronger than its power and throws what is loose, bodies too.
/// Stone needs a power of 1.35.
LiteStatus lite_sand_explode(LiteSand *sand, float x, float y, float radius, float power);

/// Sets the temperature at a point, in whole degrees Celsius. The world needs `heat`.
LiteStatus lite_sand_set_temperature(LiteSand *sand, float x, float y, int32_t celsius);

/// Adds a speed, in cells a step, to the liquid between two corners. The world needs `waves`.
LiteStatus lite_sand_push_liquid(
    LiteSand *sand,
    float x0,
    float y0,
    float x1,
    float y1,
    float speed_x,
    float speed_y);

/// Adds a speed, in cells a step, to the air between two corners. The world needs `air`.
LiteStatus lite_sand_push_air(
    LiteSand *sand,
    float x0,
    float y0,
    float x1,
    float y1,
    float speed_x,
    float speed_y);

/// Sets the wind under the open sky, in cells a step to the right: 0.2 is a breeze and 1 a gale. The world needs
/// `air`, and should be open to the left and the right.
LiteStatus lite_sand_set_prevailing_wind(LiteSand *sand, float speed);

// ---------------------------------------------------------------------------------------------------------------------
// Reading a sand world.

/// The kinds of `LiteEvent`. Skip any that you do not know: later versions add more.
#define LITE_REACTION 1u
#define LITE_EXPLOSION 2u

/// Only a material that is defined with `version = 2` and `reports = "everything"` gives these two.
#define LITE_IGNITION 3u
#define LITE_PHASE_CHANGE 4u

/// What is at a point. Outside the world it is air.
typedef struct LiteCell {
    /// The cell's column, and its row from the bottom.
    int32_t column;
    int32_t row;
    /// 1 inside the world, else 0.
    uint32_t is_inside;
    uint32_t material;
    /// What is left of its lifetime. 0 is for ever.
    uint32_t life;
    /// Its sideways momentum, -128 to 127 and positive to the right.
    int32_t vx;
    /// In degrees Celsius. Without `heat` it is the ambient one.
    float temperature;
    /// Of the liquid, in cells a step. Without `waves` it is 0.
    float flow_x;
    float flow_y;
    /// Of the air, likewise. Without `air` it is 0.
    float wind_x;
    float wind_y;
} LiteCell;

/// Where a ray stopped.
typedef struct LiteSandHit {
    /// The body that was hit, or 0.
    uint64_t body;
    /// -1 if nothing was hit. All else is then 0.
    int32_t material;
    int32_t column;
    int32_t row;
    float x;
    float y;
    float normal_x;
    float normal_y;
    float distance;
} LiteSandHit;

/// Something that happened, to add sound, light or score to. Fields that its kind does not have are 0.
typedef struct LiteEvent {
    uint32_t kind;
    float x;
    float y;
    /// The two materials of a reaction, and what they became. The actor is also what caught fire, changed its phase
    /// or went off.
    uint32_t actor;
    uint32_t target;
    uint32_t actor_product;
    uint32_t target_product;
    /// Of an explosion.
    float radius;
    float power;
} LiteEvent;

/// The light of the glowing cells in one chunk.
typedef struct LiteLight {
    float x;
    float y;
    float radius;
    /// 0xRRGGBBAA.
    uint32_t color;
} LiteLight;

/// What is at a point.
LiteStatus lite_sand_sample(const LiteSand *sand, float x, float y, LiteCell *out);

/// Counts the cells that pass `filter`, from the cell that holds one corner to the cell that holds the opposite one,
/// both included. The corners may lie outside the world. Debris that a blast has thrown is left out until it lands.
LiteStatus lite_sand_count_rect(
    const LiteSand *sand,
    float x0,
    float y0,
    float x1,
    float y1,
    uint32_t filter,
    uint32_t *out);

/// Copies all cells, bottom row first. Each is four bytes: material, life, vx and flags.
LiteStatus lite_sand_copy_cells(const LiteSand *sand, uint8_t *out, size_t length);

/// The first cell that passes the filter `stops_at`, from one point to another. It passes through `ignored_body`,
/// which may be 0.
LiteStatus lite_sand_raycast(
    const LiteSand *sand,
    float x0,
    float y0,
    float x1,
    float y1,
    uint32_t stops_at,
    uint64_t ignored_body,
    LiteSandHit *out);

/// The events of the last step and of the edits since. It writes at most `capacity`, and counts them all.
LiteStatus lite_sand_events(const LiteSand *sand, LiteEvent *out, size_t capacity, size_t *count);

/// A light for each chunk that has glowing cells. It writes at most `capacity`, and counts them all.
LiteStatus lite_sand_lights(LiteSand *sand, LiteLight *out, size_t capacity, size_t *count);

// ---------------------------------------------------------------------------------------------------------------------
// Boxes, circles and characters in a sand world. An id is never 0, and stays valid through a rollback and a save.

/// A body after the last step.
typedef struct LiteBody {
    /// Its centre.
    float x;
    float y;
    /// In units a second.
    float velocity_x;
    float velocity_y;
    /// The share of it that is in liquid, from 0 to 1.
    float submerged;
    /// The material that stopped it on each side, or -1 for none.
    int32_t ground;
    int32_t wall;
    int32_t ceiling;
    /// 1 or 0 each.
    uint32_t is_buried;
    uint32_t is_outside;
    /// As it was made. A circle's are its diameter.
    float width;
    float height;
    /// How fast it ran into the ground in this step, in units a second. 0 if it has no ground.
    float landing_speed;
} LiteBody;

/// Cells that share a side with a body, or are inside it.
typedef struct LiteTouch {
    /// How many there are.
    uint32_t cells;
    /// Of the hottest, in degrees Celsius. With no cells it is the ambient one.
    float temperature;
} LiteTouch;

/// Adds a box or a circle. `options` give a `size` or a `radius`, and may give `density`, `friction`, `bounce` and
/// `step_height`.
LiteStatus lite_sand_add_body(LiteSand *sand, float x, float y, const char *options, uint64_t *out);

/// Adds a character. `options` may be null, or give those of a body and `max_slope`, `walk_speed`, `acceleration`,
/// `jump_speed`, `swim_speed` and `dig_speed`.
LiteStatus lite_sand_add_character(LiteSand *sand, float x, float y, const char *options, uint64_t *out);

/// Removes a body. Its cells become air in the next step.
LiteStatus lite_sand_remove_body(LiteSand *sand, uint64_t body);

/// The ids of the bodies. It writes at most `capacity`, and counts them all.
LiteStatus lite_sand_bodies(const LiteSand *sand, uint64_t *out, size_t capacity, size_t *count);

/// Where a body is, and what has stopped it.
LiteStatus lite_sand_body(const LiteSand *sand, uint64_t body, LiteBody *out);

/// The cells that pass `filter` and touch a body, where the last step left it. Nothing harms a body, so a game asks this.
LiteStatus lite_sand_body_touches(const LiteSand *sand, uint64_t body, uint32_t filter, LiteTouch *out);

/// Writes 1 if the world has this body, and else 0.
LiteStatus lite_sand_has_body(const LiteSand *sand, uint64_t body, uint32_t *out);

/// Puts a body's centre at a point.
LiteStatus lite_sand_set_body_position(LiteSand *sand, uint64_t body, float x, float y);

/// Sets a body's velocity, in units a second.
LiteStatus lite_sand_set_body_velocity(LiteSand *sand, uint64_t body, float x, float y);

/// Sets what a character's player holds down, until the next call. `walk` is -1 to 1; the others are on unless 0.
LiteStatus lite_sand_set_body_controls(LiteSand *sand, uint64_t body, float walk, uint32_t jump, uint32_t dive);

// ---------------------------------------------------------------------------------------------------------------------
// Saves, rollback and hashes of a sand world with its bodies.

/// A moment of a sand world and its bodies.
typedef struct LiteSnapshot LiteSnapshot;

/// Hashes of a sand world, which are the same on every machine.
typedef struct LiteHashes {
    /// Of everything. Peers compare this one.
    uint64_t all;
    /// Of each part, to find where two worlds differ.
    uint64_t cells;
    uint64_t bodies;
} LiteHashes;

/// Saves the cells, options, materials and bodies.
LiteStatus lite_sand_save(const LiteSand *sand, LiteBytes **out);

/// Makes a world from what `lite_sand_save`, `lite sand --save` or LittleAutomata wrote.
LiteStatus lite_sand_load(const uint8_t *bytes, size_t length, LiteSand **out);

/// Hashes the world and its bodies.
LiteStatus lite_sand_hashes(LiteSand *sand, LiteHashes *out);

/// Makes a snapshot of this moment. Make as many as you need up front, and reuse them.
LiteStatus lite_snapshot_new(const LiteSand *sand, LiteSnapshot **out);

/// Frees a snapshot.
void lite_snapshot_free(LiteSnapshot *snapshot);

/// Overwrites a snapshot with this moment, copying only the chunks that have changed.
LiteStatus lite_sand_take_snapshot(const LiteSand *sand, LiteSnapshot *snapshot);

/// Goes back to a snapshot.
LiteStatus lite_sand_restore(LiteSand *sand, const LiteSnapshot *snapshot);

#ifdef __cplusplus
}
#endif

#endif
