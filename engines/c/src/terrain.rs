//! Terrain.

use std::ffi::c_char;

use lite_terrain::{Config, Id, Mesh, Patch, Planes, Reader, Terrain};

use crate::pointers::{given, hand_over, slice_mut};
use crate::region::LiteRegion;
use crate::status::{Failure, LiteStatus, Outcome, guard};
use crate::text::{Text, lend_name};

/// An endless map, with a cache and working memory. Make one for each thread.
pub(crate) struct LiteTerrain {
    pub(crate) reader: Reader,
    mesh: Mesh,
}

/// One tile. The last four fields are ids for `lite_terrain_name`, with 0 for none.
#[repr(C)]
struct LiteTile {
    /// -1 to 1, as are the next three. Times `lite_terrain_height_scale` it is in tiles.
    height: f32,
    moisture: f32,
    temperature: f32,
    /// The surface of the water, or `height` on dry land.
    water_level: f32,
    biome: u32,
    item: u32,
    structure: u32,
    entity: u32,
}

/// Where `lite_terrain_fill` writes each field of the tiles. Leave null those that you do not need.
#[repr(C)]
struct LitePlanes {
    height: *mut f32,
    moisture: *mut f32,
    temperature: *mut f32,
    water_level: *mut f32,
    biome: *mut u16,
    item: *mut u16,
    structure: *mut u16,
    entity: *mut u16,
}

/// A rectangle of tiles to make a mesh of.
#[repr(C)]
struct LitePatch {
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    /// A cell of the mesh is 2 to this power tiles wide.
    lod: u32,
    /// The `lod` of the patches towards -x, +x, -y and +y. An edge follows the coarser side, so there are no cracks.
    west_lod: u32,
    east_lod: u32,
    north_lod: u32,
    south_lod: u32,
}

/// Triangles, right-handed with y up, in tiles from the patch's first corner.
#[repr(C)]
struct LiteMesh {
    /// Three for each vertex, as are the normals.
    positions: *const f32,
    normals: *const f32,
    /// An id for each vertex.
    biomes: *const u16,
    /// Three for each triangle.
    indices: *const u32,
    vertex_count: usize,
    index_count: usize,
}

/// The number that stands for an id, which is also how an `Option<Id>` lies in memory.
fn number(id: Option<Id>) -> u32 {
    id.map_or(0, |id| id.index() as u32 + 1)
}

fn name_of(terrain: &Terrain, id: u32) -> Outcome<&str> {
    let name = (id as usize).checked_sub(1).and_then(|index| terrain.names().nth(index));
    name.ok_or_else(|| Failure::value(format_args!("no name has the id {id}; use 1 to {}", terrain.names().len())))
}

/// Makes a terrain from a config, as `lite terrain --config` reads it, or null. Guides cannot name picture files.
#[unsafe(no_mangle)]
extern "C" fn lite_terrain_new(config: Text, out: Option<&mut *mut LiteTerrain>) -> LiteStatus {
    guard(|| {
        hand_over(out, || {
            let config: Config = config.read("the terrain's config")?.unwrap_or_default();
            Ok(LiteTerrain { reader: Terrain::new(&config)?.try_reader()?, mesh: Mesh::default() })
        })
    })
}

/// Frees a terrain.
#[unsafe(no_mangle)]
extern "C" fn lite_terrain_free(terrain: Option<Box<LiteTerrain>>) {
    drop(terrain);
}

/// How many tiles tall a height of 1 is.
#[unsafe(no_mangle)]
extern "C" fn lite_terrain_height_scale(terrain: Option<&LiteTerrain>, out: Option<&mut f32>) -> LiteStatus {
    guard(|| {
        *given(out, "out")? = given(terrain, "terrain")?.reader.terrain().height_scale();
        Ok(())
    })
}

/// How many names its biomes, items, structures and entities have. Their ids are 1 to that count.
#[unsafe(no_mangle)]
extern "C" fn lite_terrain_name_count(terrain: Option<&LiteTerrain>, out: Option<&mut u32>) -> LiteStatus {
    guard(|| {
        *given(out, "out")? = given(terrain, "terrain")?.reader.terrain().names().len() as u32;
        Ok(())
    })
}

/// The name of an id. It is valid until this thread asks for another name.
#[unsafe(no_mangle)]
extern "C" fn lite_terrain_name(terrain: Option<&LiteTerrain>, id: u32, out: Option<&mut *const c_char>) -> LiteStatus {
    guard(|| {
        *given(out, "out")? = lend_name(name_of(given(terrain, "terrain")?.reader.terrain(), id)?);
        Ok(())
    })
}

/// The colour of a biome as 0xRRGGBBAA, or 0 if the id has none.
#[unsafe(no_mangle)]
extern "C" fn lite_terrain_color(terrain: Option<&LiteTerrain>, id: u32, out: Option<&mut u32>) -> LiteStatus {
    guard(|| {
        let terrain = given(terrain, "terrain")?.reader.terrain();
        let color = terrain.id(name_of(terrain, id)?).and_then(|id| terrain.color(id));
        *given(out, "out")? = color.map_or(0, u32::from_be_bytes);
        Ok(())
    })
}

/// One tile, through the cache. x is to the right and y down.
#[unsafe(no_mangle)]
extern "C" fn lite_terrain_tile(
    terrain: Option<&mut LiteTerrain>,
    x: i32,
    y: i32,
    out: Option<&mut LiteTile>,
) -> LiteStatus {
    guard(|| {
        let tile = given(terrain, "terrain")?.reader.tile([x, y]);
        *given(out, "out")? = LiteTile {
            height: tile.height,
            moisture: tile.moisture,
            temperature: tile.temperature,
            water_level: tile.water_level,
            biome: number(tile.biome),
            item: number(tile.item),
            structure: number(tile.structure),
            entity: number(tile.entity),
        };
        Ok(())
    })
}

/// The height between tiles, from -1 to 1.
#[unsafe(no_mangle)]
extern "C" fn lite_terrain_height_at(
    terrain: Option<&mut LiteTerrain>,
    x: f64,
    y: f64,
    out: Option<&mut f32>,
) -> LiteStatus {
    guard(|| {
        *given(out, "out")? = given(terrain, "terrain")?.reader.surface([x, y])?.height;
        Ok(())
    })
}

/// # Safety
/// As [`slice_mut`].
unsafe fn plane<'a, T>(pointer: *mut T, length: usize) -> Outcome<Option<&'a mut [T]>> {
    // SAFETY: our caller promises this.
    (!pointer.is_null()).then(|| unsafe { slice_mut(pointer, length, "planes") }).transpose()
}

/// Reads a region, which is the fastest way. Each plane has `length` values: exactly one for each sample.
#[unsafe(no_mangle)]
unsafe extern "C" fn lite_terrain_fill(
    terrain: Option<&mut LiteTerrain>,
    region: Option<&LiteRegion>,
    planes: Option<&LitePlanes>,
    length: usize,
) -> LiteStatus {
    guard(|| {
        let from = given(planes, "planes")?;
        let mut planes = Planes::default();
        // SAFETY: the caller promises this length. An `Id` is a transparent `NonZeroU16`, so every `u16` is an
        // `Option<Id>`.
        unsafe {
            planes.height = plane(from.height, length)?;
            planes.moisture = plane(from.moisture, length)?;
            planes.temperature = plane(from.temperature, length)?;
            planes.water_level = plane(from.water_level, length)?;
            planes.biome = plane(from.biome.cast(), length)?;
            planes.item = plane(from.item.cast(), length)?;
            planes.structure = plane(from.structure.cast(), length)?;
            planes.entity = plane(from.entity.cast(), length)?;
        }
        Ok(given(terrain, "terrain")?.reader.fill(given(region, "region")?.of_terrain()?, planes)?)
    })
}

/// Makes a mesh. Its arrays belong to the terrain, and are valid until it makes another or is freed.
#[unsafe(no_mangle)]
extern "C" fn lite_terrain_mesh(
    terrain: Option<&mut LiteTerrain>,
    patch: Option<&LitePatch>,
    out: Option<&mut LiteMesh>,
) -> LiteStatus {
    guard(|| {
        let LiteTerrain { reader, mesh } = given(terrain, "terrain")?;
        let out = given(out, "out")?;
        let patch = given(patch, "patch")?;
        let neighbors = [patch.west_lod, patch.east_lod, patch.north_lod, patch.south_lod];
        let rectangle = Patch::new([patch.x, patch.y], [patch.width, patch.height]);
        reader.mesh(rectangle.with_lod(patch.lod).with_neighbor_lods(neighbors), mesh)?;
        *out = LiteMesh {
            positions: mesh.positions.as_ptr().cast(),
            normals: mesh.normals.as_ptr().cast(),
            biomes: mesh.biomes.as_ptr().cast(),
            indices: mesh.indices.as_ptr(),
            vertex_count: mesh.positions.len(),
            index_count: mesh.indices.len(),
        };
        Ok(())
    })
}
