use lite_automata::{Edge, Edges, Event, Explosion, MaterialId as M, Materials, World, WorldError, standard};

use crate::support::{census, count, empty, fill, places_of, scene, seeded, settle};

#[test]
fn a_blast_carves_what_is_no_stronger_than_its_power() {
    for (material, power, breaks) in
        [(M::STONE, 1.3, false), (M::STONE, 1.35, true), (M::BEDROCK, 49.0, false), (M::BEDROCK, 50.0, true)]
    {
        let mut world = empty([40, 40], 0);
        fill(&mut world, [0, 0], [40, 40], material);
        let blast = world.explode(Explosion::new([20, 20], 10).with_power(power)).unwrap();
        // Gauss's circle problem: 317 lattice points lie within a radius of 10.
        let carved = if breaks { 317 } else { 0 };
        assert_eq!((count(&world, M::AIR), blast.carved as usize), (carved, carved));
        assert_eq!(world.events(), [Event::Explosion(blast)]);
    }
}

#[test]
fn a_blast_ignites_by_flammability_and_leaves_rubble() {
    let mut world = World::with_materials([100, 100], seeded(1), Materials::standard()).unwrap();
    fill(&mut world, [0, 0], [100, 100], M::OIL);
    let blast = world.explode(Explosion::new([50, 50], 30)).unwrap();
    assert_eq!(count(&world, M::FIRE), blast.ignited as usize);
    assert!((f64::from(blast.ignited) / 2821.0 - 0.8).abs() < 0.03, "{blast:?}");

    let mut world = World::with_materials([100, 100], seeded(1), Materials::standard()).unwrap();
    fill(&mut world, [0, 0], [100, 20], M::STONE);
    let blast = world.explode(Explosion::new([50, 19], 8).with_power(2.0)).unwrap();
    settle(&mut world, 1000);
    assert!(blast.carved > 100 && count(&world, standard::GRAVEL) == blast.carved as usize);
}

#[test]
fn no_cell_is_lost_whatever_the_size_of_the_pool() {
    for (capacity, height) in [(0, 90), (50, 90), (4096, 90), (4096, 41)] {
        let mut world = World::new([150, height], seeded(2).with_debris_capacity(capacity)).unwrap();
        fill(&mut world, [0, 0], [150, 30], M::SAND);
        fill(&mut world, [0, 30], [150, 10], M::WATER);
        let before = census(&world);
        let blast = world.explode(Explosion::new([70, 25], 20)).unwrap();
        assert!((capacity.min(1000)..=capacity).contains(&blast.thrown));
        for _ in 0..100 {
            world.step();
            let mut now = census(&world);
            for piece in world.debris() {
                now[usize::from(piece.cell().material.0)] += 1;
                now[0] -= 1;
            }
            assert_eq!(now, before);
        }
        settle(&mut world, 5000);
        assert_eq!((census(&world), world.debris().len()), (before, 0));
    }
}

#[test]
fn debris_flies_in_a_parabola_is_drawn_and_lands() {
    let mut world = empty([1000, 300], 5);
    world.set([504, 0], M::SAND).unwrap();
    world.explode(Explosion::new([500, 0], 30)).unwrap();
    let (mut path, mut kept, mut fresh) = (Vec::new(), vec![[0; 4]; 300_000], vec![[0; 4]; 300_000]);
    while let Some(&piece) = world.debris().first() {
        path.push((piece.place(), piece.velocity()));
        world.render_dirty(&mut kept).unwrap();
        world.render(&mut fresh).unwrap();
        assert!(kept == fresh && world.awake_chunks() > 0);
        assert_eq!(kept.iter().filter(|pixel| pixel[3] > 0).count(), 1);
        world.step();
    }
    assert!(path.windows(2).all(|pair| pair[1].1 == [pair[0].1[0], pair[0].1[1] - 0.25]));
    let [vx, vy] = path[0].1;
    let top = path.iter().map(|(place, _)| place[1]).max().unwrap();
    assert!(top > 5 && (top as f32 - vy * vy / 0.5).abs() <= vy, "{top} from {vy}");
    let [[x, 0]] = places_of(&world, M::SAND)[..] else { panic!("it did not land") };
    assert!(((x - 504) as f32 - vx * 2.0 * vy / 0.25).abs() <= 2.0 * vx, "{x}");
}

#[test]
fn debris_passes_no_thin_wall() {
    for seed in 0..10 {
        let mut world = empty([81, 81], seed);
        let from_centre = |[x, y]: [i32; 2]| (x - 40).abs() + (y - 40).abs();
        for place in world.bounds().places() {
            match from_centre(place) {
                0..12 => world.set(place, M::SAND).unwrap(),
                30 => world.set(place, M::BEDROCK).unwrap(),
                _ => {}
            }
        }
        world.explode(Explosion::new([40, 40], 20)).unwrap();
        settle(&mut world, 2000);
        assert!(places_of(&world, M::SAND).into_iter().all(|place| from_centre(place) < 30), "{}", world.to_text());
    }
}

#[test]
fn debris_finds_the_last_room_in_a_full_cave() {
    for seed in 0..4 {
        let mut world = World::with_materials([64, 64], seeded(seed), Materials::standard()).unwrap();
        fill(&mut world, [0, 0], [64, 64], M::STONE);
        world.explode(Explosion::new([32, 32], 12).with_power(2.0)).unwrap();
        settle(&mut world, 20_000);
        assert_eq!(count(&world, M::AIR), 0);

        let mut world = scene("#s#\nsss\nsss", seed);
        world.explode(Explosion::new([1, 1], 1)).unwrap();
        settle(&mut world, 1000);
        assert_eq!(count(&world, M::SAND), 7);
    }
}

#[test]
fn debris_that_a_solid_closes_over_stays_on_its_side_of_a_wall() {
    let mut world = scene("...\n###\n...\n...\n.s.", 0);
    world.explode(Explosion::new([1, 0], 1)).unwrap();
    let mut crushed = world.clone();
    fill(&mut world, [1, 0], [1, 3], M::STONE);
    settle(&mut world, 200);
    assert!(matches!(places_of(&world, M::SAND)[..], [[_, 0]]), "{}", world.to_text());
    fill(&mut crushed, [0, 0], [3, 3], M::STONE);
    settle(&mut crushed, 5);
    assert_eq!(count(&crushed, M::SAND), 0);
}

#[test]
fn debris_comes_back_through_an_open_top() {
    let edges = Edges { top: Edge::Open, ..Edges::default() };
    let mut world = World::new([32, 16], seeded(0).with_edges(edges)).unwrap();
    fill(&mut world, [0, 0], [32, 16], M::SAND);
    world.explode(Explosion::new([16, 13], 6)).unwrap();
    settle(&mut world, 20_000);
    assert_eq!(count(&world, M::SAND), 512);
}

#[test]
fn the_impulse_is_outward_and_fades_to_the_rim() {
    let mut world = World::new([64, 64], seeded(0).with_cells_per_unit(8.0).with_origin([-4.0625; 2])).unwrap();
    let blast = world.explode(world.units().explosion([0.0, 0.0], 2.0).unwrap().with_power(1.5)).unwrap();
    let impulses = [[1.0, 0.0], [0.0, -0.5], [0.0, 2.5], [0.0, 0.0]].map(|point| blast.impulse_at(point));
    assert_eq!(impulses, [[6.0, 0.0], [0.0, -9.0], [0.0; 2], [0.0; 2]]);
    assert!((blast.shake_at(0.1) - 0.2 * 0.45).abs() < 1e-6 && blast.shake_at(0.31) == 0.0);
}

#[test]
fn a_bad_explosion_is_refused_and_a_distant_one_does_nothing() {
    let mut world = scene("sss", 0);
    for explosion in [Explosion::new([0, 0], 40_000), Explosion::new([0, 0], 2).with_power(f32::NAN)] {
        assert!(matches!(world.explode(explosion), Err(WorldError::OutOfRange { .. })));
    }
    for center in [[i32::MIN; 2], [i32::MAX, 0]] {
        world.explode(Explosion::new(center, World::MAX_SIDE)).unwrap();
    }
    assert_eq!(world.to_text(), "sss\n");
}

#[test]
fn events_say_what_reacted_and_count_what_did_not_fit() {
    let mut world = World::from_text("fw#fw#fw", seeded(0).with_event_capacity(2)).unwrap();
    world.step();
    assert_eq!((world.events().len(), world.missed_events()), (2, 1));
    for event in world.events() {
        let Event::Reaction { places: [[x, 0], [next, 0]], reactants, products, .. } = *event else { panic!() };
        assert_eq!((x % 3, next - x, reactants, products), (0, 1, [M::FIRE, M::WATER], [M::AIR, M::SMOKE]));
    }
    world.clear_events();
    assert_eq!((world.events().len(), world.missed_events()), (0, 0));
}
