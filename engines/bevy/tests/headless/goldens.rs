//! The scenes of `xtask/cases`, built from components and run by Bevy, give the hashes of `goldens`.

use bevy::prelude::*;
use lite_bevy::automata::{Archetype, Explosion, Material, MaterialId as M, Materials, Shape};
use lite_bevy::physics::{BodyOptions, BodyShape, Controls};
use lite_bevy::prelude::*;
use lite_bevy::terrain::Patch;
use lite_bevy::{SandThreads, ground_mesh};

use crate::support::{app_of, errors, run, sand};

/// Compares the 64-bit FNV-1a hash of `bytes` with the one on record.
fn assert_golden(folder: &str, name: &str, bytes: &[u8]) {
    let file = format!("{}/../../goldens/{folder}/hashes.txt", env!("CARGO_MANIFEST_DIR"));
    let hash = bytes
        .iter()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    let line = format!("{hash:016x} {name}");
    assert!(std::fs::read_to_string(&file).unwrap().lines().any(|golden| golden == line), "{file} lacks `{line}`");
}

#[test]
fn the_busy_world_has_its_hash_on_bevys_threads_and_on_one() {
    for is_shared in [true, false] {
        let mut world = SandWorld::new([201, 150], WorldOptions::default().with_seed(0x0123_4567_89AB_CDEF)).unwrap();
        let bark = Material::new("bark", Archetype::Powder).with_density(900.0).with_friction(0.8);
        let bark = world.add_material(bark.with_flammability(0.2)).unwrap();
        let materials = [M::SAND, M::WATER, M::OIL, M::FIRE, bark, M::ACID, M::SMOKE];
        for (number, material) in (0..201 * 150 / 700).zip(materials.into_iter().cycle()) {
            let [x, y] = [number * 89 % 201, number * 53 % 150];
            world.paint(Shape::circle([x, y], 11), material).unwrap();
            if number % 5 == 0 {
                world.paint(Shape::line([x - 20, y - 15], [x + 20, y - 11], 0), M::STONE).unwrap();
            }
        }
        let mut app = app_of(Sand::new(world).unwrap());
        if is_shared {
            assert!(app.world().resource::<SandThreads>().0.as_ref().unwrap().threads() > 1);
        } else {
            app.insert_resource(SandThreads(None));
        }
        run(&mut app, 80);
        let cells: Vec<_> = sand(&mut app).world.cells().collect();
        assert_golden("automata", "busy", bytemuck::cast_slice(&cells));
    }
}

#[test]
fn bodies_made_of_components_have_their_hash() {
    let options = WorldOptions::default().with_seed(8);
    let mut world = SandWorld::with_materials([192, 128], options, Materials::standard()).unwrap();
    for (material, origin, size) in [
        (M::WATER, [0, 0], [192, 30]),
        (M::SAND, [0, 0], [60, 40]),
        (standard::WOOD, [120, 70], [72, 5]),
        (M::SAND, [70, 100], [20, 20]),
        (M::OIL, [20, 100], [20, 20]),
    ] {
        world.paint(Shape::rect(CellRect::new(origin, size)), material).unwrap();
    }
    let mut app = app_of(Sand::new(world).unwrap());
    for number in 0..12_u8 {
        let at = f32::from(number);
        let size = 0.3 + at % 4.0 * 0.15;
        let shape = if number % 2 == 0 { BodyShape::Circle(size / 2.0) } else { BodyShape::Box([size, 0.4]) };
        let body = SandBody(BodyOptions::new(shape).with_density(300.0 + 130.0 * at).with_bounce(0.3));
        let mut entity = app.world_mut().spawn((body, Transform::from_xyz(0.6 + 0.95 * at, 3.0 + at % 3.0 * 0.4, 0.0)));
        // A query would give these after the others.
        if number % 3 == 0 {
            entity.insert(Name::new("crate"));
        }
    }
    let steering = Steering(Controls::default().with_walk(1.0).with_jump(true));
    app.world_mut().spawn((SandCharacter::default(), steering, Transform::from_xyz(2.0, 4.5, 0.0)));

    run(&mut app, 12);
    sand(&mut app).explode(Explosion::new([160, 66], 14)).unwrap();
    run(&mut app, 138);
    let mut sand = sand(&mut app);
    let hashes = [sand.world.state_hash(), sand.bodies.state_hash()];
    assert_golden("automata-physics", "bodies", bytemuck::cast_slice(&hashes));
    assert!(errors().is_empty());
}

#[test]
fn a_bevy_mesh_of_the_land_has_its_hashes() {
    let terrain = Terrain::new(&TerrainConfig::default().with_seed(1)).unwrap();
    let mut patch = lite_bevy::terrain::Mesh::default();
    let place = Patch::new([-1500, 300], [64, 32]).with_lod(1).with_neighbor_lods([0, 2, 3, 1]);
    terrain.reader().mesh(place, &mut patch).unwrap();

    let mesh = ground_mesh(&terrain, &patch);
    let vertices = [Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_NORMAL].map(|id| mesh.attribute(id).unwrap().get_bytes());
    assert_golden("terrain", "mesh_vertices", &vertices.concat());
    let indices: Vec<_> = mesh.indices().unwrap().iter().map(|index| index as u32).collect();
    assert_golden("terrain", "mesh_indices", bytemuck::cast_slice(&indices));
}
