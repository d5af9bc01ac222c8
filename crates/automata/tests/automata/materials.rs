use lite_automata::{Archetype, Cell, Material, MaterialId as M, Materials, Palette, Reaction};

use crate::support::{count, scene, settle};

#[test]
fn the_defaults_are_little_automatas() {
    use Archetype::{Empty, Energy, Gas, Liquid, Powder, Solid};
    let expected = [
        (M::AIR, "air", Empty, 1.0, 0.0, 0, 0),
        (M::BEDROCK, "bedrock", Solid, 100_000.0, 1.0, 0, 0),
        (M::STONE, "stone", Solid, 2700.0, 0.9, 0, 0),
        (M::SAND, "sand", Powder, 1600.0, 0.4, 1, 0),
        (M::WATER, "water", Liquid, 1000.0, 0.05, 4, 0),
        (M::OIL, "oil", Liquid, 800.0, 0.1, 3, 0),
        (M::FIRE, "fire", Energy, 0.0, 0.0, 1, 30),
        (M::SMOKE, "smoke", Gas, 0.5, 0.0, 2, 60),
        (M::ACID, "acid", Liquid, 1200.0, 0.05, 3, 0),
    ];
    let materials = Materials::default();
    let rows = materials
        .iter()
        .map(|(id, it)| (id, &*it.name, it.archetype, it.density, it.friction, it.dispersion, it.lifetime));
    assert_eq!(rows.collect::<Vec<_>>(), expected);
    assert_eq!(expected.map(|row| row.0.0), [0, 1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn a_cell_is_four_bytes_in_a_fixed_order() {
    let cell = Cell { material: M::SAND, life: 9, vx: -2, flags: 0 }.with_variant(5).with_fall_speed(200);
    assert_eq!(bytemuck::bytes_of(&cell), [3, 9, 254, 0b101_11111]);
    assert_eq!((cell.variant(), cell.fall_speed()), (5, 31));
}

#[test]
fn mistakes_are_named_and_change_nothing() {
    let mut materials = Materials::default();
    let grit = || Material::new("grit", Archetype::Powder);
    let melt = Reaction::new([M::ACID, M::OIL], [M::AIR, M::AIR]);
    let errors = [
        materials.register(M(9), Material::new("", Archetype::Powder)),
        materials.register(M(9), Material::new("SAND", Archetype::Powder)),
        materials.register(M(9), Material::new("void", Archetype::Empty)),
        materials.register(M::AIR, grit()),
        materials.register(M::BEDROCK, grit()),
        materials.register(M(9), grit().with_density(f32::NAN)),
        materials.register(M(9), grit().with_friction(1.5)),
        materials.register(M(9), grit().with_dispersion(17)),
        materials.register(M(9), grit().with_flammability(-0.1)),
        materials.register(M(9), grit().with_decays_into(M(77))),
        materials.register_reaction(melt.with_chance(f32::NAN)),
        materials.register_reaction(Reaction::new([M::AIR, M::OIL], [M::AIR, M::AIR])),
        materials.register_reaction(Reaction::new([M::ACID, M::OIL], [M::AIR, M(200)])),
    ];
    insta::assert_snapshot!(errors.map(|error| error.unwrap_err().to_string()).join("\n"));
    assert_eq!(materials, Materials::default());
    assert_eq!((Palette::from_colors(&[]), Palette::from_colors(&[[0; 4]; 9])), (None, None));
}

#[test]
fn all_256_ids_can_be_used() {
    let mut materials = Materials::default();
    let mut add = |id| materials.add(Material::new(format!("gas {id}"), Archetype::Gas));
    assert!((9..=255).all(|id| add(id) == Ok(M(id as u8))));
    assert_eq!(add(256), Err(lite_automata::MaterialError::Full));
}

#[test]
fn registering_again_replaces_a_material_in_a_sleeping_world() {
    let mut world = scene("r\n.\nw", 0);
    settle(&mut world, 2);
    world.register_material(M::STONE, Material::new("rubble", Archetype::Powder)).unwrap();
    settle(&mut world, 30);
    assert_eq!(world.to_text(), ".\nw\nr\n");
}

#[test]
fn anything_with_a_lifetime_decays_on_time() {
    for archetype in [Archetype::Solid, Archetype::Powder, Archetype::Liquid, Archetype::Gas, Archetype::Energy] {
        let mut world = scene(".", 0);
        let brief =
            world.add_material(Material::new("brief", archetype).with_lifetime(5).with_decays_into(M::SMOKE)).unwrap();
        world.set([0, 0], brief).unwrap();
        (0..4).for_each(|_| world.step());
        assert_eq!(count(&world, brief), 1);
        world.step();
        assert_eq!(world.cell([0, 0]).map(|cell| (cell.material, cell.life)), Some((M::SMOKE, 60)));
    }
}
