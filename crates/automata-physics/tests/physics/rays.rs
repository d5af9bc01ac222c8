//! The normals of rays that hit bodies.

use lite_automata::Archetype;
use lite_automata_physics::{Bodies, BodiesOptions};

use crate::support::{crate_of, units, world};

#[test]
fn a_box_is_flat_up_to_its_corners() {
    let mut world = world([64, 64]);
    let mut bodies = Bodies::new(&mut world, BodiesOptions::default()).unwrap();
    let id = bodies.add(units([20.0, 30.0]), crate_of([4.0; 2], 700.0)).unwrap();
    bodies.step(&mut world).unwrap();
    // It has fallen by far less than a cell, so it holds 18 to 22 by 28 to 32.
    for normal @ [x, y] in [[0.0, 1.0], [0.0, -1.0], [1.0, 0.0], [-1.0, 0.0]] {
        for along in [-1.9, -1.5, -1.0, 0.0, 0.3, 1.0, 1.9] {
            for slant in [-3.0, -1.0, 0.0, 0.4, 1.0] {
                let target = [20.0 + 2.0 * x + along * y, 30.0 + 2.0 * y + along * x];
                let [from, to] = [3.0, -3.0]
                    .map(|out| units([target[0] + out * (x + slant * y), target[1] + out * (y + slant * x)]));
                let found = bodies.raycast(&world, from, to, Archetype::Solid, None).unwrap().unwrap();
                assert_eq!((found.body, found.hit.normal), (Some(id), normal), "{along} along, slant {slant}");
            }
        }
    }
}
