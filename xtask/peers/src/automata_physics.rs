#[allow(dead_code, clippy::duplicate_mod, reason = "the simulation's scenes, of which one is needed")]
#[path = "../../../crates/automata/benches/step/scenes.rs"]
mod scenes;

use std::ops::Range;
use std::time::{Duration, Instant};

use lite_automata::{MaterialId, Rect, Shape, World, WorldOptions};
use lite_automata_physics::rapier::rapier2d::prelude::*;
use lite_automata_physics::rapier::{Bridge, BridgeOptions};
use lite_automata_physics::{Bodies, BodiesOptions, BodyOptions, BodyShape};
use lite_bench::{Case, Peer, Rounds, Unit};
use scenes::MIXED;

/// A scene's whole life, from the first fall until nearly all is at rest, is eight stretches.
const STRETCH: usize = 100;
const LIFE: usize = 8 * STRETCH;

/// Makes one figure of the times of a life's steps.
type Summary = fn(&[Duration]) -> Duration;

fn mean(times: &[Duration]) -> Duration {
    times.iter().sum::<Duration>() / times.len() as u32
}

fn dearest(times: &[Duration]) -> Duration {
    times.chunks(STRETCH).map(mean).max().unwrap()
}

/// Times one of the two parts into which `step` divides its time.
fn part<S>(part: usize, summary: Summary, set_up: fn() -> S, step: fn(&mut S) -> [Duration; 2]) -> impl FnOnce(Rounds) {
    move |rounds| {
        rounds.timed(|| {
            let mut state = set_up();
            summary(&(0..LIFE).map(|_| step(&mut state)[part]).collect::<Vec<_>>())
        });
    }
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// `count` points on a staggered lattice over `size` units, and a density from 400 to 2,000 for each.
fn scatter(count: u32, size: [f32; 2]) -> impl Iterator<Item = ([f32; 2], f32)> {
    let columns = count.isqrt() + 1;
    (0..count).map(move |at| {
        let [column, row] =
            [(at % columns) as f32 + 0.3 + 0.2 * (at / columns % 3) as f32, (at / columns) as f32 + 0.5];
        ([column * size[0] / columns as f32, row * size[1] / columns as f32], (400 + at * 37 % 1600) as f32)
    })
}

fn boxes<const COUNT: u32>() -> (World, Bodies) {
    let mut world = MIXED.world(WorldOptions::default());
    let mut bodies = Bodies::new(&mut world, BodiesOptions::default()).unwrap();
    for (point, density) in scatter(COUNT, [64.0; 2]) {
        bodies.add(point, BodyOptions::new(BodyShape::Box([0.5; 2])).with_density(density)).unwrap();
    }
    let mut state = (world, bodies);
    // In the first step the bodies enter the grid.
    step_boxes(&mut state);
    state
}

fn step_boxes((world, bodies): &mut (World, Bodies)) -> [Duration; 2] {
    let simulation = time(|| world.step());
    [time(|| bodies.step(world).unwrap()), simulation]
}

fn add_rigid_bodies(physics: &mut PhysicsWorld, points: impl Iterator<Item = ([f32; 2], f32)>) {
    for (at, (point, density)) in points.enumerate() {
        let collider = if at % 3 == 0 { ColliderBuilder::ball(0.3) } else { ColliderBuilder::cuboid(0.35, 0.25) };
        physics.insert(
            RigidBodyBuilder::dynamic().translation(point.into()).rotation(at as f32),
            collider.density(density),
        );
    }
}

type Bridged = (World, Bridge, PhysicsWorld);

fn bridged(mut world: World, points: impl Iterator<Item = ([f32; 2], f32)>) -> Bridged {
    let (bridge, mut physics) = (Bridge::new(&mut world, BridgeOptions::default()).unwrap(), PhysicsWorld::new());
    add_rigid_bodies(&mut physics, points);
    let mut state = (world, bridge, physics);
    step_bridged(&mut state);
    state
}

fn rigid_bodies() -> Bridged {
    bridged(MIXED.world(WorldOptions::default()), scatter(300, [64.0; 2]))
}

fn step_bridged((world, bridge, physics): &mut Bridged) -> [Duration; 2] {
    world.step();
    let mut rapier = Duration::ZERO;
    let both = time(|| bridge.step_with(world, physics, |physics| rapier = time(|| physics.step())).unwrap());
    [both - rapier, rapier]
}

/// The time of a whole frame, as the first part.
fn frame<S, R>(state: &mut S, step: fn(&mut S) -> R) -> [Duration; 2] {
    [time(|| _ = step(state)), Duration::ZERO]
}

/// Slopes of one in two and one in five.
fn hill(x: i32) -> i32 {
    20 + (x % 200 - 100).abs() / 2 + (x % 340 - 170).abs() / 5
}

fn over_hills() -> impl Iterator<Item = ([f32; 2], f32)> {
    scatter(300, [64.0, 16.0]).map(|([x, y], density)| ([x, y + 7.0], density))
}

fn land(size: [u32; 2], height: impl Fn(i32) -> i32) -> World {
    let mut world = World::new(size, WorldOptions::default()).unwrap();
    for x in 0..size[0] as i32 {
        world.paint(Shape::rect(Rect::new([x, 0], [1, height(x) as u32])), MaterialId::STONE).unwrap();
    }
    world
}

fn on_outlines() -> Bridged {
    bridged(land([1024, 384], hill), over_hills())
}

fn voxels(columns: Range<i32>, height: impl Fn(i32) -> i32) -> PhysicsWorld {
    let cells: Vec<_> = columns.flat_map(|x| (0..height(x)).map(move |y| IVector::new(x, y))).collect();
    let mut physics = PhysicsWorld::new();
    physics.insert_collider(ColliderBuilder::voxels(Vector::splat(1.0 / 16.0), &cells).friction(0.9), None);
    physics
}

fn on_voxels() -> PhysicsWorld {
    let mut physics = voxels(-8..1032, |x| if (0..1024).contains(&x) { hill(x) } else { 384 });
    add_rigid_bodies(&mut physics, over_hills());
    physics.step();
    physics
}

/// The simulated time in which a ball rolls 350 cells down a slope of one in three.
fn descent(is_on_voxels: bool) -> impl FnOnce(Rounds) {
    let height = |x: i32| (400 - x) / 3;
    move |rounds| {
        rounds.timed(|| {
            let (mut world, mut bridge, mut physics) = bridged(land([400, 192], height), std::iter::empty());
            if is_on_voxels {
                physics = voxels(0..400, height);
            }
            let start = RigidBodyBuilder::dynamic().translation(Vector::new(20.0, 133.5) / 16.0);
            // rapier 0.36.1 panics when a bare ball rolls down `Voxels`.
            let shape = ColliderBuilder::compound(vec![(Pose::IDENTITY, SharedShape::ball(6.0 / 16.0))]);
            let (ball, _) = physics.insert(start, shape.density(700.0).friction(0.9));
            let steps = (0..3600).take_while(|_| {
                if is_on_voxels {
                    physics.step()
                } else {
                    bridge.step(&mut world, &mut physics).unwrap()
                }
                physics.bodies[ball].translation().x < 370.0 / 16.0
            });
            Duration::from_secs_f64(steps.count() as f64 / 60.0)
        });
    }
}

pub(crate) fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    let unit = || Unit::milliseconds("step", 1);
    for (name, summary) in [("mean", mean as Summary), ("dearest hundred", dearest)] {
        let without = || Peer::ours("with none", part(1, summary, boxes::<0>, step_boxes));
        let with_boxes = part(0, summary, boxes::<1000>, |state| frame(state, step_boxes));
        let with_rigid = part(0, summary, rigid_bodies, |state| frame(state, step_bridged));
        cases.extend([
            Case::new(format!("whole frame with 1,000 boxes, {name}"), unit(), with_boxes).beside(without()),
            Case::new(format!("whole frame with 300 bodies, {name}"), unit(), with_rigid).beside(without()),
            Case::new(format!("step of 1,000 boxes, {name}"), unit(), part(0, summary, boxes::<1000>, step_boxes))
                .beside(Peer::ours("the simulation", part(1, summary, boxes::<1000>, step_boxes)).target(1.0)),
            Case::new(format!("bridge for 300 bodies, {name}"), unit(), part(0, summary, rigid_bodies, step_bridged))
                .beside(Peer::plain("rapier's step", part(1, summary, rigid_bodies, step_bridged)).target(1.0)),
        ]);
        let outlines = part(1, summary, on_outlines, step_bridged);
        let voxels = part(0, summary, on_voxels, |physics| frame(physics, PhysicsWorld::step));
        let on_outlines = Case::new(format!("rapier's step on outlines, {name}"), unit(), outlines);
        cases.push(on_outlines.beside(Peer::plain("on Voxels", voxels)));
    }
    cases.push(
        Case::new("a ball's descent on outlines", Unit::milliseconds("descent", 1), descent(false))
            .beside(Peer::plain("on Voxels", descent(true))),
    );
    cases
}
