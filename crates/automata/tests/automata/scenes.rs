//! Random worlds and edits that use every feature.

use lite_automata::backend::{self, Plane};
use lite_automata::{
    Archetype, Behaviour, Cell, ChunkStore, Conditions, Conductor, Direction, Edge, Edges, Explosion, Explosive, Fuel,
    Material, MaterialId as M, Materials, Reaction, Rect, Reports, Shape, Temperature, Transition, World,
};

use crate::support::{Random, fill, seeded, with_every_plane, with_plane};

pub(crate) fn random_materials(random: &mut Random) -> Materials {
    let mut materials = if random.one_in(3) { Materials::standard() } else { Materials::default() };
    for number in materials.iter().count()..random.pick(&[0, 0, 12, 21, 49, 256]) {
        let mut material = random.material(format!("made up {number}"));
        if random.one_in(4) {
            material = material.with_lifetime(random.pick(&[1, 5, 40])).with_decays_into(random.id(&materials));
        }
        let mut change = || random.one_in(4).then(|| Transition::new(random.temperature(), random.id(&materials)));
        material = material.with_when_hotter(change()).with_when_colder(change());
        material.ignites_at = random.one_in(6).then(|| random.temperature());
        material.temperature = random.one_in(3).then(|| random.temperature());
        material.holds_temperature = material.temperature.is_some() && random.one_in(2);
        (material.conductivity, material.rubble) = (random.pick(&[0.0, 0.001, 0.3, 1.0]), random.id(&materials));
        materials.add(material.with_flammability(random.pick(&[0.0, 0.0, 0.3, 1.0]))).unwrap();
    }
    for _ in 0..random.pick(&[0, 0, 3, 30]) {
        materials.register_reaction(random.reaction(&materials)).unwrap();
    }
    materials
}

/// One edit, the same for the same seed.
pub(crate) fn edit(world: &mut World, seed: u64, palette: &[M]) {
    let random = &mut Random(seed);
    match random.below(38) {
        0 => world.register_reaction(random.reaction(world.materials())).unwrap(),
        1 => world
            .register_material(random.pick(palette).max(M::STONE), random.material(format!("late {seed}")))
            .unwrap(),
        _ => touch(world, random, palette),
    }
}

/// An edit that leaves the materials as they are.
pub(crate) fn touch(world: &mut World, random: &mut Random, palette: &[M]) {
    let (place, material) = (random.place(world), random.pick(palette));
    if world.options().air && random.one_in(5) {
        let speed = [(); 2].map(|()| random.pick(&[-3.0, -0.4, 0.0, 0.1, 1.0]));
        world.push_air(Rect::new([place[0] - 9, place[1] - 9], [random.below(60), 20]), speed).unwrap();
        world.set_prevailing_wind(random.pick(&[0.0, 0.0, 0.0, 0.5, -2.0])).unwrap();
    }
    match random.below(18) {
        16 => {
            let temperature = random.temperature();
            _ = world.stamp_temperatures(Rect::new(place, [9, 5]), &[temperature; 45]);
        }
        14 => {
            let plane = random.pick(&Plane::ALL);
            let patch = Rect::new(place, [9, 5]);
            for place in patch.places().filter(|&place| world.bounds().contains(place)).collect::<Vec<_>>() {
                backend::set_value(world, plane, place, random.below(u32::from(plane.max()) + 1) as u16);
            }
        }
        15 | 17 => {
            _ = world.explode(Explosion::new(place, random.below(20)).with_power(random.pick(&[0.3, 2.0]))).unwrap();
        }
        0..=3 => _ = world.paint(Shape::circle(place, random.below(14)), material).unwrap(),
        4..=6 => fill(world, [place[0] - 40, place[1] - 8], [random.below(400), random.below(24)], material),
        7..=9 => {
            _ = world.paint(Shape::line(place, random.place(world), 0), random.pick(&[M::STONE, M::AIR])).unwrap();
        }
        _ => {
            let spray = Rect::new([place[0] - 12, place[1] - 12], [24, 24]);
            for place in spray.places().filter(|&place| world.bounds().contains(place)).collect::<Vec<_>>() {
                let [life, vx, flags, ..] = random.next().to_le_bytes();
                let life = if random.one_in(8) { life } else { 0 };
                world.set_cell(place, Cell { material: random.pick(palette), life, vx: vx as i8, flags }).unwrap();
            }
        }
    }
}

/// Gives every place a random value in each plane that is on. A plane that is the same everywhere cannot show whether it
/// was moved. Heat is left alone, because the materials vary it.
pub(crate) fn speckle(world: &mut World, random: &mut Random) {
    let options = *world.options();
    for plane in Plane::on(&options).filter(|&plane| plane != Plane::Heat) {
        for place in world.bounds().places() {
            backend::set_value(world, plane, place, random.below(u32::from(plane.max()) + 1) as u16);
        }
    }
}

/// A world, and the materials that edits of it should use.
pub(crate) fn random_world(random: &mut Random) -> (World, Vec<M>) {
    let size = match random.below(8) {
        0 => [1 + random.below(5), 1 + random.below(150)],
        1 => [1 + random.below(200), 1 + random.below(4)],
        2 => [300 + random.below(400), 4 + random.below(12)],
        3 => [128, 64],
        _ => [40 + random.below(100), 40 + random.below(100)],
    };
    let [left, right, bottom, top] = [(); 4].map(|()| random.pick(&[Edge::Wall, Edge::Wall, Edge::Open]));
    let options = seeded(random.next()).with_max_fall(random.pick(&[1, 2, 4, 4, 8])).with_edges(Edges {
        left,
        right,
        bottom,
        top,
    });
    let options = Plane::ALL.into_iter().fold(options, |options, plane| with_plane(options, plane, random.one_in(2)));
    // The reference is several times as slow with waves, and they take the place of the classic rules for liquids.
    let options = options.with_waves(random.one_in(6));
    let options = options.with_debris_capacity(random.pick(&[0, 40, 4096]));
    let mut world = World::with_materials(size, options, random_materials(random)).unwrap();
    let mut palette = vec![M::AIR, M::SAND, M::WATER];
    palette.extend((0..random.below(6)).map(|_| random.id(world.materials())));
    (0..12).for_each(|_| edit(&mut world, random.next(), &palette));
    speckle(&mut world, random);
    (world, palette)
}

/// As [`random_world`], with liquids and powders of all densities, so that many of the powders float.
pub(crate) fn with_floating_powders(random: &mut Random) -> (World, Vec<M>) {
    let (mut world, _) = random_world(random);
    let mut palette = vec![M::AIR, M::WATER];
    for (id, archetype) in (240..248).zip([Archetype::Powder, Archetype::Liquid].into_iter().cycle()) {
        let mut material = random.material(format!("layer {id}"));
        material.archetype = archetype;
        world.register_material(M(id), material).unwrap();
        palette.push(M(id));
    }
    (0..20).for_each(|_| touch(&mut world, random, &palette));
    (world, palette)
}

/// Keeps nothing, and has nothing.
struct Void;

impl ChunkStore for Void {
    fn leave(&mut self, _: &World, _: [i32; 2], _: Rect) {}
    fn enter(&mut self, _: &mut World, _: [i32; 2], _: Rect) {}
}

/// As [`random_world`], but of whole chunks, with every plane, and somewhere far out in an endless world.
pub(crate) fn travelled(random: &mut Random) -> (World, Vec<M>) {
    let options = with_every_plane(seeded(random.next())).with_ambient(random.temperature());
    let mut world = World::with_materials([128, 128], options, random_materials(random)).unwrap();
    let offset = [(); 2].map(|()| random.pick(&[-1, 7, i32::MIN, i32::MAX - 2, 1 << 26]));
    world.fill_from(offset, &mut Void).unwrap();
    let palette = vec![M::AIR, M::SAND, M::WATER, M::STONE, random.id(world.materials())];
    (0..20).for_each(|_| touch(&mut world, random, &palette));
    speckle(&mut world, random);
    (world, palette)
}

/// A behaviour that suits a material, with about a third of what it could have.
fn add_behaviour(material: &mut Material, random: &mut Random, materials: &Materials) {
    let is = |archetype| material.archetype == archetype;
    let mut behaviour = Behaviour::NONE;
    let share = |random: &mut Random| random.pick(&[0.0, 0.02, 0.4, 1.0]);
    if random.one_in(3) {
        let fuel = Fuel::new(random.pick(&[1, 8, 300])).with_flames(share(random)).with_flame(random.id(materials));
        behaviour.fuel = Some(fuel.with_needs_air(!random.one_in(3)).leaving(random.id(materials), share(random)));
        material.ignites_at = Some(Temperature::from_celsius(random.pick(&[0, 100, 400, 700])));
    }
    if random.one_in(3) {
        let [when_live, when_dead] = [(); 2].map(|()| random.one_in(3).then(|| random.id(materials)));
        let conductor = Conductor::new(random.pick(&[1, 1, 40, 255])).with_circuits(random.pick(&[1, 2, 255, 255]));
        behaviour.conductor =
            Some(conductor.with_is_source(random.one_in(3)).with_when_live(when_live).with_when_dead(when_dead));
    }
    if is(Archetype::Energy) && material.lifetime == 0 && random.one_in(3) {
        behaviour.explosive = Some(Explosive::new(random.pick(&[1, 6, 20]), random.pick(&[0.0, 0.5, 2.0])));
    }
    if random.one_in(3) {
        material.when_hotter =
            Some(Transition::new(Temperature::from_celsius(random.pick(&[1, 100])), random.id(materials)));
        material.when_colder = Some(Transition::new(Temperature::from_celsius(0), random.id(materials)));
        [behaviour.latent_when_hotter, behaviour.latent_when_colder] = [(); 2].map(|()| random.pick(&[0, 5, 273]));
    }
    behaviour.is_flame = is(Archetype::Gas) && random.one_in(2);
    behaviour.soot = share(random);
    behaviour.heat_capacity = random.pick(&[1, 1, 2, 4, 8]);
    behaviour.steps_per_life = random.pick(&[1, 1, 3]);
    behaviour.windage = if is(Archetype::Powder) { share(random) } else { 0.0 };
    behaviour.swelling = if is(Archetype::Gas) { share(random) } else { 0.0 };
    if is(Archetype::Solid) {
        [behaviour.fan[0], behaviour.fan[1], behaviour.conveyor] =
            [(); 3].map(|()| random.pick(&[0.0, 0.0, -1.0, 0.3]));
    }
    behaviour.reports = random.pick(&[Reports::Reactions, Reports::Nothing, Reports::Everything]);
    material.behaviour = behaviour;
}

/// A reaction among `palette`, with some conditions.
fn conditional_reaction(random: &mut Random, palette: &[M]) -> Reaction {
    let reactants = [random.pick(palette).max(M::BEDROCK), random.pick(palette)];
    let keeps = [random.one_in(2), random.one_in(3)];
    let products = [0, 1].map(|side| if keeps[side] { reactants[side] } else { random.pick(palette) });
    let mut conditions = Conditions::NONE.with_touching(random.one_in(2).then(|| random.pick(palette)));
    conditions.direction =
        random.pick(&[Direction::Any, Direction::Any, Direction::Left, Direction::Up, Direction::Sideways]);
    let limit = if random.one_in(2) { &mut conditions.min_temperature } else { &mut conditions.max_temperature };
    *limit = random.one_in(2).then(|| random.temperature());
    Reaction::new(reactants, products)
        .with_chance(random.pick(&[0.02, 1.0]))
        .with_keeps(keeps)
        .with_conditions(conditions)
}

/// A small world of the lifelike base and of made-up behaviours, with any of the lifelike options.
pub(crate) fn with_behaviours(random: &mut Random) -> (World, Vec<M>) {
    let mut materials = if random.one_in(2) { Materials::lifelike() } else { Materials::default() };
    let mut palette = vec![M::AIR, M::AIR, M::FIRE, M::SMOKE, M::WATER];
    palette.extend((0..4).map(|_| random.id(&materials)));
    for number in 0..random.below(9) {
        let mut material = random.material(format!("behaving {number}"));
        material = material.with_lifetime(random.pick(&[0, 0, 0, 2, 20])).with_decays_into(random.id(&materials));
        material = material.with_flammability(random.pick(&[0.0, 0.3])).with_rubble(random.id(&materials));
        material.temperature = random.one_in(3).then(|| random.temperature());
        add_behaviour(&mut material, random, &materials);
        // Bedrock also pads the grid and stands for its walls, where it must do nothing.
        if material.archetype == Archetype::Solid && random.one_in(3) {
            materials.register(M::BEDROCK, material).unwrap();
        } else {
            palette.push(materials.add(material).unwrap());
        }
    }
    for _ in 0..random.pick(&[0, 2, 8]) {
        materials.register_reaction(conditional_reaction(random, &palette)).unwrap();
    }

    let [left, right, bottom, top] = [(); 4].map(|()| random.pick(&[Edge::Wall, Edge::Open]));
    let mut options = seeded(random.next()).with_edges(Edges { left, right, bottom, top }).with_waves(random.one_in(8));
    [options.heat, options.air, options.electricity, options.shielded_blasts] = [(); 4].map(|()| !random.one_in(4));
    options = options.with_debris_capacity(random.pick(&[20, 4096])).with_event_capacity(random.pick(&[30, 4096]));
    let size = random.pick(&[[70, 67], [200, 21], [13, 197], [64, 64], [130, 38], [3, 2]]);
    let mut world = World::with_materials(size, options, materials).unwrap();
    (0..14).for_each(|_| touch(&mut world, random, &palette));
    (world, palette)
}
