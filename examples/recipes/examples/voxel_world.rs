//! A voxel world with caves and overhangs: a noise recipe gives the density, and `fast-surface-nets` meshes its chunks.
//! `cargo run --release -p lite-recipes --example voxel_world [OUT.png]`

#[path = "hike/scene.rs"]
#[allow(dead_code, reason = "this world has no trees")]
mod scene;

use std::array::from_fn;
use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use fast_surface_nets::ndshape::ConstShape3u32;
use fast_surface_nets::{SurfaceNetsBuffer, surface_nets};
use lite_noise::recipe::{Axis, Field, Node, Recipe};
use lite_noise::{Kind, NoiseOptions, Region};

use self::scene::{Color, Point, Scene};

/// The voxels along a chunk. The mesher needs one more sample on each side.
const CHUNK: u32 = 32;
const SAMPLES: u32 = CHUNK + 2;
/// The chunks along x, y and z, with y up.
const CHUNKS: [u32; 3] = [6, 3, 4];
/// In metres.
const VOXEL: f32 = 0.25;

const GRASS: Color = [0.36, 0.55, 0.24];
const ROCKS: [Color; 3] = [[0.66, 0.48, 0.34], [0.58, 0.42, 0.32], [0.72, 0.58, 0.42]];

/// Negative in rock and positive in air, and about the distance to the surface near it.
fn density() -> Node {
    let noise = |frequency, octaves, channel| {
        Node::from(
            NoiseOptions::new(Kind::Perlin).with_frequency(frequency).with_octaves(octaves).with_channel(channel),
        )
    };
    // Scaling y by 0 makes this the same all the way up, which is a height map. Terraces turn its hills into mesas.
    let hills = (noise(0.011, 2, 0).scale([1.0, 0.0, 1.0]) * 60.0 + 48.0).terrace(16.0, 0.4);
    // Noise that does change with height pushes the cliffs in and out, and so they overhang.
    let ground = Node::from(Axis::Y) - hills.warp([noise(0.06, 2, 1), 0.0.into(), noise(0.06, 2, 2)], 24.0);
    // One noise is 0 on a winding sheet. Two are both 0 along a winding line, which is a tunnel.
    let tunnels = (0.12 - noise(0.018, 2, 3).abs().max(noise(0.018, 2, 4).abs())) * 40.0;
    let caverns = (noise(0.025, 3, 5).scale([1.0, 2.0, 1.0]) - 0.26) * 30.0;
    // Whatever is air in any of them is air, but for a floor of bedrock.
    (ground + noise(0.05, 2, 6) * 2.5).max(tunnels).max(caverns).min(Node::from(Axis::Y) - 5.0)
}

/// The same, with air all around the chunks, so that the picture shows the caves in cross section.
fn cut_out(density: Node) -> Node {
    [Axis::X, Axis::Y, Axis::Z].into_iter().zip(CHUNKS).fold(density, |density, (axis, chunks)| {
        let middle = (chunks * CHUNK) as f32 / 2.0;
        density.max((Node::from(axis) - middle).abs() - (middle - 1.5))
    })
}

/// The triangles of every chunk. A game would mesh each on its own, as the player comes near.
fn mesh(field: &Field<3>) -> Result<Vec<[Vertex; 3]>> {
    let mut samples = vec![0.0; SAMPLES.pow(3) as usize];
    let mut buffer = SurfaceNetsBuffer::default();
    let mut triangles = Vec::new();
    for n in 0..CHUNKS.iter().product() {
        let chunk = [n % CHUNKS[0], n / CHUNKS[0] % CHUNKS[1], n / (CHUNKS[0] * CHUNKS[1])];
        let origin = chunk.map(|index| i64::from(index * CHUNK) - 1);
        // Both crates have x running fastest. Chunks get the same bits where they overlap, so they join exactly.
        field.fill(Region::new(origin, [SAMPLES; 3]), &mut samples)?;
        surface_nets(&samples, &ConstShape3u32::<SAMPLES, SAMPLES, SAMPLES>, [0; 3], [SAMPLES - 1; 3], &mut buffer);

        let vertex = |index: u32| Vertex {
            voxel: from_fn(|axis| origin[axis] + i64::from(buffer.surface_points[index as usize][axis])),
            position: from_fn(|axis| origin[axis] as f32 + buffer.positions[index as usize][axis]),
            normal: buffer.normals[index as usize],
        };
        triangles.extend(buffer.indices.as_chunks().0.iter().map(|corners: &[u32; 3]| corners.map(vertex)));
    }
    Ok(triangles)
}

struct Vertex {
    /// Each voxel has at most one vertex, so this names it in every chunk.
    voxel: [i64; 3],
    position: Point,
    /// Not of unit length.
    normal: Point,
}

/// Whether there is no crack: every edge is run along as often one way as the other.
fn is_closed(triangles: &[[Vertex; 3]]) -> bool {
    let mut balances = HashMap::new();
    for corners in triangles {
        for side in 0..3 {
            let from = corners[side].voxel;
            let to = corners[(side + 1) % 3].voxel;
            *balances.entry([from.min(to), from.max(to)]).or_insert(0) += if from < to { 1 } else { -1 };
        }
    }
    balances.values().all(|&balance| balance == 0)
}

fn color_of(vertex: &Vertex) -> Color {
    let [x, up, z] = vertex.normal;
    let height = vertex.position[1];
    if up > 1.2 * x.hypot(z) && height > 28.0 { GRASS } else { ROCKS[(height / 5.0) as usize % ROCKS.len()] }
}

fn build(out: &Path) -> Result<()> {
    let field = Recipe::new(cut_out(density())).build::<3>(3)?;
    let triangles = mesh(&field)?;
    ensure!(is_closed(&triangles), "there is a crack between chunks");

    // A height map has no surface that faces down. The underside of the cut does not count.
    let is_ceiling = |[vertex, ..]: &&[Vertex; 3]| vertex.normal[1] < 0.0 && vertex.position[1] > 2.0;
    let ceilings = triangles.iter().filter(is_ceiling).count();
    ensure!(ceilings > triangles.len() / 10, "only {ceilings} of {} triangles face down", triangles.len());

    let scene = Scene {
        corners: triangles.iter().flatten().map(|vertex| vertex.position.map(|at| at * VOXEL)).collect(),
        colors: triangles.iter().map(|corners| color_of(&corners[0])).collect(),
    };
    scene.photograph([43.0, 21.0, 66.0], out)
}

fn main() -> Result<()> {
    build(Path::new(&std::env::args_os().nth(1).unwrap_or("voxel_world.png".into())))
}

#[test]
fn the_chunks_join_and_have_ceilings() {
    build(&tempfile::tempdir().unwrap().path().join("out.png")).unwrap();
}
