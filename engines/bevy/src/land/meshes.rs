//! lite-terrain's meshes as Bevy's.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use lite_terrain::{Id, Terrain};

/// The ground of a patch, with positions, normals, the biomes' colours, and its x and z as texture coordinates.
///
/// The colours are blended if the patch has weights. A terrain without colours gives white.
#[must_use]
pub fn ground_mesh(terrain: &Terrain, patch: &lite_terrain::Mesh) -> Mesh {
    // Turning sRGB into linear light takes a power, so it is done once for each name.
    let linear = |[red, green, blue, _]: [u8; 4]| Color::srgb_u8(red, green, blue).to_linear().to_vec3();
    let palette: Vec<_> = terrain.names().map(|name| terrain.color(terrain.id(name)?).map(linear)).collect();
    let color_of = |id: Option<Id>| *palette.get(id?.index())?;

    let color_at = |(vertex, &biome): (usize, _)| {
        let own = color_of(biome).unwrap_or(Vec3::ONE);
        let blended = patch.weights.get(vertex).filter(|weights| weights.shares[0] > 0.0).map(|weights| {
            weights.ids.into_iter().zip(weights.shares).map(|(id, share)| share * color_of(id).unwrap_or(own)).sum()
        });
        blended.unwrap_or(own).extend(1.0).to_array()
    };
    let colors: Vec<_> = patch.biomes.iter().enumerate().map(color_at).collect();
    triangles(&patch.positions, patch.normals.clone(), &patch.indices)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
}

/// The sea, lakes and rivers of a patch, if it has any, with positions, upward normals and texture coordinates.
#[must_use]
pub fn water_mesh(patch: &lite_terrain::Mesh) -> Option<Mesh> {
    let water = &patch.water;
    let upward = vec![[0.0, 1.0, 0.0]; water.positions.len()];
    (!water.indices.is_empty()).then(|| triangles(&water.positions, upward, &water.indices))
}

fn triangles(positions: &[[f32; 3]], normals: Vec<[f32; 3]>, indices: &[u32]) -> Mesh {
    let tiles: Vec<_> = positions.iter().map(|&[x, _, z]| [x, z]).collect();
    // Short indices halve their memory, and a chunk's always fit.
    let short: Result<_, _> = indices.iter().map(|&index| u16::try_from(index)).collect();
    // The main world keeps its copy, for colliders and picking.
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions.to_vec())
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, tiles)
        .with_inserted_indices(short.map_or_else(|_| Indices::U32(indices.to_vec()), Indices::U16))
}
