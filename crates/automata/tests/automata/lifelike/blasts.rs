use lite_automata::lifelike::{BIG_BLAST, BLAST, FUSE, KEG};
use lite_automata::{
    Archetype, Event, Explosion, Material, MaterialId as M, Materials, Reaction, Temperature, Transition, World,
    WorldOptions,
};

use super::both_ways;
use crate::support::{Random, count, empty, fill, run, scene};

fn blasts(world: &World) -> impl Iterator<Item = &lite_automata::Blast> {
    world.events().iter().filter_map(|event| if let Event::Explosion(blast) = event { Some(blast) } else { None })
}

#[test]
fn bedrock_shields_the_stone_and_the_oil_behind_it_if_the_blast_or_the_world_says_so() {
    let text = "..##ro##\n..##rr##\n..##rr##\n";
    let explosion = Explosion::new([1, 1], 5).with_power(2.0);
    let mut classic = scene(text, 0);
    assert!(!classic.explode(explosion).unwrap().is_shielded);
    assert_eq!(count(&classic, M::STONE), 0);

    let by_world = World::from_text(text, WorldOptions::default().with_shielded_blasts(true)).unwrap();
    for (mut world, explosion) in [(scene(text, 0), explosion.with_is_shielded(true)), (by_world, explosion)] {
        let blast = world.explode(explosion).unwrap();
        assert_eq!((world.to_text().as_str(), blast.is_shielded, blast.ignited), (text, true, 0));
        let is_shielded = |place| world.is_shielded(&blast, world.units().center_of(place));
        assert_eq!([[0, 0], [2, 1], [4, 1]].map(is_shielded), [false, false, true]);
    }
}

/// How far the line between the middles of two cells runs inside a third, by clipping it to that cell's square.
fn length_inside(from: [i32; 2], to: [i32; 2], cell: [i32; 2]) -> f64 {
    let mut inside = 0.0_f64..1.0_f64;
    for axis in 0..2 {
        let [near, far] =
            [-0.5, 0.5].map(|side| (f64::from(cell[axis] - from[axis]) + side) / f64::from(to[axis] - from[axis]));
        inside = inside.start.max(near.min(far))..inside.end.min(near.max(far));
    }
    inside.end - inside.start
}

#[test]
fn a_shielded_blast_breaks_what_a_straight_line_reaches() {
    for seed in 0..20 {
        let random = &mut Random(seed);
        let mut world = empty([41, 41], seed);
        fill(&mut world, [0, 0], [41, 41], M::STONE);
        // They are on even places, so no two touch at a corner.
        let shields: Vec<_> = (0..25).map(|_| random.place(&world).map(|at| at & !1)).collect();
        shields.iter().for_each(|&place| world.set(place, M::BEDROCK).unwrap());
        let center = random.place(&world);
        world.explode(Explosion::new(center, 18).with_power(2.0).with_is_shielded(true)).unwrap();
        for place in world.bounds().places().filter(|place| !shields.contains(place)) {
            let is_near = (place[0] - center[0]).pow(2) + (place[1] - center[1]).pow(2) <= 18 * 18;
            let is_hidden =
                shields.iter().any(|&shield| shield != center && length_inside(center, place, shield) > 1e-9);
            assert_eq!(world.cell(place).unwrap().material == M::AIR, is_near && !is_hidden, "scene {seed}, {place:?}");
        }
    }
}

#[test]
fn a_wall_that_is_joined_only_at_its_corners_shields() {
    let text = "r#...\nrr#..\nrrr#.\nrrrr#\n";
    let mut world = scene(text, 0);
    world.explode(Explosion::new([4, 2], 9).with_power(2.0).with_is_shielded(true)).unwrap();
    assert_eq!(world.to_text(), text);
    assert!(world.explode(Explosion::new([0, 0], 256).with_is_shielded(true)).is_err());
    world.explode(Explosion::new([i32::MIN, i32::MAX], 255).with_is_shielded(true)).unwrap();
}

#[test]
fn a_fuse_sets_off_a_chain_of_kegs_in_order() {
    both_ways([140, 60], |scene| {
        scene.fill([1, 0], [19, 1], FUSE);
        for x in (20..130).step_by(16) {
            scene.fill([x, 0], [3, 3], KEG);
        }
        scene.fill([0, 0], [1, 1], M::FIRE);
        scene.run(250);
        let along: Vec<_> = blasts(&scene.world).map(|blast| blast.center[0] * scene.rightward()).collect();
        scene.check(scene.count(KEG) == 0 && along.len() == 7 * 9, along.len());
        assert!(blasts(&scene.world).all(|blast| blast.cause == Some(BIG_BLAST)));
        // The last keg is 96 cells from the first, which is 6 units.
        let last_keg = along.iter().position(|&at| at - along[0] > 5.5);
        assert!(last_keg.is_some_and(|turn| turn > 12), "{along:?}");
    });
}

#[test]
fn explosives_wait_their_turn_and_none_is_lost_even_to_a_save() {
    let mut world = World::lifelike([130, 70]).unwrap();
    fill(&mut world, [55, 60], [20, 10], BLAST);
    run(&mut world, 7);
    assert_eq!((blasts(&world).count(), count(&world, BLAST)), (28, 172));
    let mut loaded = World::load(&world.save()).unwrap();
    run(&mut loaded, 60);
    assert_eq!((blasts(&loaded).count(), count(&loaded, BLAST)), (172, 0));
}

#[test]
fn a_reaction_can_explode_and_a_blast_pushes_the_air() {
    let mut materials = Materials::lifelike();
    materials.register_reaction(Reaction::new([M::BEDROCK, M::STONE], [M::BEDROCK, BIG_BLAST])).unwrap();
    let mut world = World::with_materials([120, 120], WorldOptions::lifelike(), materials).unwrap();
    world.set([60, 59], M::BEDROCK).unwrap();
    world.set([60, 60], M::STONE).unwrap();
    run(&mut world, 6);
    assert_eq!(blasts(&world).count(), 1);
    assert!(world.wind([36, 64]).unwrap()[0] < -0.3 && world.wind([84, 64]).unwrap()[0] > 0.3);
}

#[test]
fn an_explosive_that_heat_makes_of_a_new_product_goes_off_in_that_very_step() {
    let mut materials = Materials::lifelike();
    let unstable =
        Material::new("unstable", Archetype::Solid).with_when_hotter(Some(Transition::new(Temperature::MIN, BLAST)));
    let unstable = materials.add(unstable).unwrap();
    materials.register_reaction(Reaction::new([M::BEDROCK, M::STONE], [M::BEDROCK, unstable])).unwrap();
    let mut world = World::from_text_with_materials("#r", WorldOptions::lifelike(), materials).unwrap();
    world.step();
    assert_eq!(blasts(&world).count(), 1);
}

#[test]
fn an_explosive_does_not_turn_what_is_flammable_into_more_of_itself() {
    let mut world = World::lifelike([40, 40]).unwrap();
    let cloth = world.add_material(Material::new("cloth", Archetype::Solid).with_flammability(1.0)).unwrap();
    fill(&mut world, [0, 0], [40, 40], cloth);
    world.set([20, 20], BLAST).unwrap();
    run(&mut world, 5);
    assert_eq!(blasts(&world).count(), 1);
}

#[test]
fn fuel_that_a_blast_lights_gives_an_event() {
    let mut materials = Materials::lifelike();
    materials.report_only(FUSE);
    let mut world = World::with_materials([9, 1], WorldOptions::lifelike(), materials).unwrap();
    world.set([5, 0], FUSE).unwrap();
    world.explode(Explosion::new([0, 0], 6)).unwrap();
    world.step();
    assert!(matches!(world.events(), [Event::Explosion(_), Event::Ignition { material: FUSE, .. }]));
}

#[test]
fn no_pixel_of_a_picture_becomes_an_explosive() {
    let world = World::from_rgba([1, 1], WorldOptions::lifelike(), Materials::lifelike(), &[[0xFF, 0xF6, 0xD0, 0xFF]]);
    assert_eq!(count(&world.unwrap(), BLAST), 0);
}
