//! Builds both colliders from a binary glTF file, and drops a ray and a character onto the middle of the level.
//!
//! `cargo run -p lite-geom --example gltf_level -- LEVEL.glb`

use anyhow::{Context, Result, ensure};
use gltf::{Gltf, buffer::Source, mesh::Mode};
use lite_geom::three::{Octree, OctreeOptions};
use lite_geom::{Bvh, CharacterController, CharacterOptions, Mesh, MeshError, Ray, SceneNode, world_triangles};

struct Primitive {
    positions: Vec<[f32; 3]>,
    indices: Option<Vec<u32>>,
}

/// A glTF node, and the decoded primitives of every mesh in its file.
struct Node<'a> {
    node: gltf::Node<'a>,
    meshes: &'a [Vec<Primitive>],
}

impl SceneNode for Node<'_> {
    fn local_transform(&self) -> [[f32; 4]; 4] {
        self.node.transform().matrix()
    }

    fn meshes(&self) -> impl Iterator<Item = Result<Mesh<'_>, MeshError>> {
        self.node.mesh().into_iter().flat_map(|mesh| &self.meshes[mesh.index()]).map(|primitive| {
            match &primitive.indices {
                Some(indices) => Mesh::indexed(&primitive.positions, indices),
                None => Mesh::unindexed(&primitive.positions),
            }
        })
    }

    fn children(&self) -> impl Iterator<Item = Self> {
        self.node.children().map(|node| Node { node, meshes: self.meshes })
    }
}

fn decode(primitive: &gltf::Primitive<'_>, blob: Option<&[u8]>) -> Result<Primitive> {
    ensure!(primitive.mode() == Mode::Triangles, "a mesh is made of {:?}; export triangles", primitive.mode());
    let reader = primitive.reader(|buffer| blob.filter(|_| matches!(buffer.source(), Source::Bin)));
    let unreadable = "a mesh's data is not in the file; export one uncompressed .glb";
    let indices = primitive.indices().map(|_| reader.read_indices().context(unreadable)).transpose()?;
    Ok(Primitive {
        positions: reader.read_positions().context(unreadable)?.collect(),
        indices: indices.map(|indices| indices.into_u32().collect()),
    })
}

fn colliders(file: &Gltf) -> Result<(Octree, Bvh)> {
    let decode_all = |mesh: gltf::Mesh<'_>| mesh.primitives().map(|one| decode(&one, file.blob.as_deref())).collect();
    let meshes: Vec<Vec<Primitive>> = file.meshes().map(decode_all).collect::<Result<_>>()?;
    let scene = file.default_scene().or_else(|| file.scenes().next()).context("the file has no scene; export one")?;

    let mut octree = Octree::new(OctreeOptions::default());
    let mut corners = Vec::new();
    for root in scene.nodes().map(|node| Node { node, meshes: &meshes }) {
        octree.add_graph_node(&root)?;
        corners.extend(world_triangles(&root, u32::MAX)?);
    }
    ensure!(!corners.is_empty(), "the scene has no triangles; export its meshes");
    octree.build();
    Ok((octree, Bvh::new(&Mesh::unindexed(&corners)?)))
}

fn main() -> Result<()> {
    let path = std::env::args().nth(1).context("name a .glb file")?;
    let (octree, level) =
        colliders(&Gltf::from_slice(&std::fs::read(&path).with_context(|| format!("cannot read {path}"))?)?)?;
    let min = level.bounds().min();
    let max = level.bounds().max();
    println!("{} triangles from {min:?} to {max:?}", level.triangle_count());

    let above = [(min[0] + max[0]) / 2.0, max[1] + 1.0, (min[2] + max[2]) / 2.0];
    println!("ray: {:?}", octree.ray_intersect(&Ray::new(above, [0.0, -1.0, 0.0])?));
    let controller = CharacterController::new(CharacterOptions::default())?;
    println!("character: {:?}", controller.move_and_slide(&level, above, [0.0, min[1] - max[1] - 2.0, 0.0])?);
    Ok(())
}

#[test]
fn nested_nodes_land_in_world_space() -> Result<()> {
    let mut file = Gltf::from_slice(
        br#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [10, 1, 0], "scale": [2, 2, 2], "children": [1]}, {"translation": [0, 2, 0], "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 0, 1]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36}]}"#,
    )?;
    assert!(colliders(&file).is_err(), "the buffer is missing");
    file.blob = Some([0.0f32, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0].into_iter().flat_map(f32::to_le_bytes).collect());
    let (octree, level) = colliders(&file)?;
    assert_eq!(octree.triangles()[0].corners(), [[10.0, 5.0, 0.0], [10.0, 5.0, 2.0], [12.0, 5.0, 0.0]]);
    assert_eq!(level.raycast(&Ray::new([10.5, 9.0, 0.5], [0.0, -1.0, 0.0])?).map(|hit| hit.distance), Some(4.0));
    Ok(())
}
