//! Streaming, walking and digging, without graphics.

use std::collections::BTreeMap;

use glam::{DVec3, Vec2, Vec3};
use lite_geom::Ray;

use super::chunk::{Chunk, SKIRT_CELLS};
use super::land::Land;
use super::models::Model;
use super::place::{CELLS, Place};
use super::props::Prop;
use super::start;
use super::stream::{HORIZON, Stream};
use super::walker::{Camera, Controls, Walker};

/// In place of a picture, each chunk keeps its props.
type Props = Vec<(Model, Prop)>;

fn settle(stream: &mut Stream<Props>, eye: DVec3) {
    while {
        stream.update(eye, || true, |chunk: &Chunk| chunk.props.clone()).unwrap();
        !stream.is_complete()
    } {}
}

fn arrive(seed: u64, threads: usize) -> (Stream<Props>, Camera) {
    let land = Land::new(seed).unwrap();
    let camera = start::find(&land).unwrap();
    let mut stream = Stream::new(land, threads).unwrap();
    settle(&mut stream, camera.eye);
    (stream, camera)
}

fn play(stream: &mut Stream<Props>, walker: &mut Walker, controls: Controls, seconds: u32) {
    for _ in 0..10 * seconds {
        walker.advance(stream, controls, 0.1).unwrap();
        settle(stream, walker.camera().eye);
    }
}

/// The height of the first thing in the scene under a point.
fn hit_under(stream: &Stream<Props>, point: DVec3) -> f64 {
    let query = stream.scene.query().with_origin(point.into()).unwrap();
    point.y - f64::from(query.raycast(&Ray::new([0.0; 3], [0.0, -1.0, 0.0]).unwrap()).unwrap().1.distance)
}

/// Walks round each chunk just outside it. One chunk must be there, and the higher one's skirt must reach the lower.
fn assert_no_cracks(stream: &Stream<Props>, eye: DVec3) {
    for (place, chunk) in stream.shown().filter(|(place, _)| place.distance(eye, [eye.y; 2]) < HORIZON / 3.0) {
        let size = f64::from(place.size());
        let cell = size / f64::from(CELLS);
        for along in (0..8).map(|n| (f64::from(n) + 0.37) * size / 8.0) {
            for [x, z] in [[along, -1e-3], [along, size + 1e-3], [-1e-3, along], [size + 1e-3, along]] {
                let point = place.corner() + DVec3::new(x, 0.0, z);
                assert_eq!(stream.shown().filter(|(other, _)| Place::around(point, other.level) == *other).count(), 1);
                let step =
                    f64::from(chunk.relief.surface_at(x as f32, z as f32)) - stream.heights_at(point).unwrap()[1];
                assert!(step < f64::from(SKIRT_CELLS) * cell, "{place:?} stands {step} m over its neighbour");
            }
        }
    }
}

#[test]
fn chunks_cover_the_land_once_even_while_they_arrive() {
    let (mut stream, camera) = arrive(1, 0);
    let at_first = stream.resident_count();
    let mut eye = camera.eye;
    for _ in 0..8 {
        // Too fast for the few steps that each frame is allowed.
        eye += DVec3::new(170.0, 0.0, -90.0);
        let mut steps = 0..100;
        stream.update(eye, || steps.next().is_some(), |_| Props::new()).unwrap();
        assert!(!stream.is_complete());
        assert_no_cracks(&stream, eye);
    }
    settle(&mut stream, camera.eye);
    assert_no_cracks(&stream, camera.eye);
    assert!(stream.resident_count() < at_first * 3 / 2, "what was left behind is let go");
    let props = stream.shown().map(|(_, chunk)| chunk.picture.len()).sum::<usize>();
    assert!(stream.scene.len() <= stream.resident_count() + props);

    let version = stream.version;
    settle(&mut stream, camera.eye);
    assert_eq!(stream.version, version, "a still eye changes nothing");
}

#[test]
fn threads_make_the_same_world() {
    let [alone, helped] = [0, 2].map(|threads| {
        let (stream, _) = arrive(2, threads);
        let contents = |(place, chunk): (Place, &super::stream::Resident<Props>)| {
            ((place.level, place.index.to_array()), (chunk.relief.vertices(), chunk.picture.clone()))
        };
        stream.shown().map(contents).collect::<BTreeMap<_, _>>()
    });
    assert!(alone.len() > 100 && alone == helped);
}

#[test]
fn a_walker_lands_crosses_chunks_and_is_stopped_by_a_house() {
    let (mut stream, camera) = arrive(1, 0);
    let mut reader = stream.land.terrain.reader();
    let mut walker = Walker::flying_at(camera).unwrap();
    play(&mut stream, &mut walker, Controls::default(), 1);
    assert!(walker.is_at_rest() && walker.camera().eye.distance(camera.eye) < 1e-6, "a flier hovers");

    walker.is_flying = false;
    let ahead = Controls { stride: Vec2::Y, ..Controls::default() };
    play(&mut stream, &mut walker, Controls::default(), 4);
    assert!(walker.is_at_rest());
    let landed = walker.feet();
    for _ in 0..12 {
        play(&mut stream, &mut walker, ahead, 1);
        let feet = walker.feet();
        let tile = reader.tile([feet.x.round() as i32, feet.z.round() as i32]);
        let surface = f64::from(tile.water_level * reader.terrain().height_scale());
        assert!((feet.y - surface).abs() < 1.5, "the feet are at {feet}, and the terrain at {surface}");
    }
    assert!(walker.feet().distance(landed) > 35.0);

    // From just outside a house's back wall, straight at it.
    let houses = stream.shown().flat_map(|(place, chunk)| chunk.picture.iter().map(move |prop| (place, prop)));
    let houses = houses.filter(|(_, prop)| prop.0 == Model::House);
    let (place, &(_, house)) = houses.min_by_key(|(place, _)| place.level).unwrap();
    let middle = place.corner() + Vec3::from(house.position).as_dvec3();
    let facing = Camera { eye: middle, heading: std::f32::consts::PI - house.angle, pitch: 0.0 };
    let wall = f64::from(2.5 * house.scale[2]);
    let eye = middle - facing.axes()[2].as_dvec3() * (wall + 0.8) + DVec3::Y * 2.0;
    settle(&mut stream, eye);
    let mut walker = Walker::flying_at(Camera { eye, ..facing }).unwrap();
    walker.is_flying = false;
    play(&mut stream, &mut walker, ahead, 2);
    let gap = (walker.feet() - middle).with_y(0.0).length() - wall;
    assert!((0.3..0.5).contains(&gap), "a walker's radius is 0.35, and it is {gap} from the wall");
}

#[test]
fn a_crater_stays_when_its_chunks_have_gone_and_come_back() {
    let (mut stream, camera) = arrive(1, 0);
    // At the corner of four chunks.
    let spot = Place::around(camera.eye, 0).corner();
    let [before, _] = stream.heights_at(spot).unwrap();
    let eye = spot.with_y(before + 20.0);
    settle(&mut stream, eye);
    let [before, _] = stream.heights_at(spot).unwrap();
    assert!(!stream.dig(eye + DVec3::Y * 2000.0, Vec3::Y, 10.0).unwrap(), "there is no ground in the sky");
    assert!(stream.dig(eye, Vec3::NEG_Y, 10.0).unwrap());

    let depths = |stream: &mut Stream<Props>| {
        settle(stream, eye);
        [[-0.1, -0.1], [0.1, -0.1], [-0.1, 0.1], [0.1, 0.1]]
            .map(|[x, z]| before - hit_under(stream, eye + DVec3::new(x, 0.0, z)))
    };
    let dug = depths(&mut stream);
    assert!(dug.iter().all(|depth| (3.9..4.5).contains(depth)), "{dug:?}");
    settle(&mut stream, eye + DVec3::Y * 600.0);
    assert!(stream.shown().all(|(place, _)| place.level > 2));
    assert_eq!(depths(&mut stream), dug);
}

#[test]
fn the_furthest_place_of_a_link_can_be_walked() {
    let eye = DVec3::new(super::options::MAX_DISTANCE, -3000.0, -super::options::MAX_DISTANCE);
    let mut stream = Stream::new(Land::new(1).unwrap(), 0).unwrap();
    stream.set_detail(1.0);
    let mut walker = Walker::flying_at(Camera { eye, heading: 0.0, pitch: 0.0 }).unwrap();
    settle(&mut stream, eye);
    play(&mut stream, &mut walker, Controls::default(), 1);
    let [ground, _] = stream.heights_at(walker.feet()).unwrap();
    assert!(walker.feet().y > ground - 0.1, "a player under the ground is lifted onto it");
}
