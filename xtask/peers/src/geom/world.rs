//! A square kilometre of hills in chunks, with trees, rocks and huts: 10,000 instances in all.

use std::array::from_fn;
use std::f32::consts::{PI, TAU};

use lite_geom::{Ray, SeededRandom, Transform};

use super::{Point, RAYS};

pub(super) const INSTANCES: usize = 10_000;
const CHUNKS_A_SIDE: usize = 32;
const CHUNK_SIZE: f32 = 32.0;
const CELLS_A_SIDE: usize = 16;
/// The meshes before the chunks' own, which the props share.
const PROPS: usize = 3;
pub(super) const MOVERS: usize = 1000;
const UP: Point = [0.0, 1.0, 0.0];

pub(super) struct World {
    pub(super) meshes: Vec<Vec<[Point; 3]>>,
    /// Each one's mesh and transform, in the order of streaming: a chunk, and then what stands on it.
    pub(super) instances: Vec<(usize, Transform)>,
    pub(super) rays: Vec<Ray>,
}

fn height(x: f32, z: f32) -> f32 {
    14.0 * (0.011 * x).sin() * (0.013 * z).cos()
        + 3.0 * (0.05 * x + 0.03 * z).sin()
        + 0.4 * (0.4 * x).sin() * (0.3 * z).sin()
}

/// A sheet of `cells` by `cells`, whose corners `at` places from two numbers between 0 and 1.
fn sheet(cells: usize, at: impl Fn(f32, f32) -> Point) -> Vec<[Point; 3]> {
    let corner = |u: usize, v: usize| at(u as f32 / cells as f32, v as f32 / cells as f32);
    let square = |(u, v)| {
        let [a, b, c, d] = [corner(u, v), corner(u, v + 1), corner(u + 1, v + 1), corner(u + 1, v)];
        [[a, b, c], [a, c, d]]
    };
    (0..cells).flat_map(|u| (0..cells).map(move |v| (u, v))).flat_map(square).collect()
}

/// A lumpy solid of revolution. `radius` takes the share of the height.
fn turned(cells: usize, tall: f32, radius: impl Fn(f32) -> f32) -> Vec<[Point; 3]> {
    sheet(cells, |round, up| {
        let (sin, cos) = (TAU * round).sin_cos();
        let radius = radius(up) * (1.0 + 0.12 * (3.0 * TAU * round + 9.0 * up).sin());
        [radius * cos, tall * up - 0.3, radius * sin]
    })
}

impl World {
    pub(super) fn new() -> Self {
        let mut random = SeededRandom::new(1);
        let mut draw = || random.next_f64() as f32;
        let mut meshes = vec![
            turned(20, 9.0, |up| if up < 0.3 { 0.3 } else { 3.2 * (1.0 - up) }),
            turned(10, 1.6, |up| 1.2 * (PI * up).sin()),
            turned(4, 5.0, |up| (14.0 * (1.0 - up)).min(4.0)),
        ];
        let mut instances = Vec::new();
        let chunks = CHUNKS_A_SIDE * CHUNKS_A_SIDE;
        for chunk in 0..chunks {
            let [left, back] = [chunk % CHUNKS_A_SIDE, chunk / CHUNKS_A_SIDE].map(|index| index as f32 * CHUNK_SIZE);
            instances.push((meshes.len(), Transform::at([left.into(), 0.0, back.into()])));
            meshes.push(sheet(CELLS_A_SIDE, |u, v| {
                [u * CHUNK_SIZE, height(left + u * CHUNK_SIZE, back + v * CHUNK_SIZE), v * CHUNK_SIZE]
            }));
            while instances.len() < (chunk + 1) * INSTANCES / chunks {
                let [x, z] = [left, back].map(|start| start + CHUNK_SIZE * draw());
                let mesh = [0, 0, 0, 0, 0, 0, 1, 1, 1, 2][(draw() * 9.99) as usize];
                let place = Transform::at([x, height(x, z), z].map(f64::from)).with_axis_angle(UP, TAU * draw());
                instances.push((mesh, place.with_scale([0.6 + 0.8 * draw(); 3])));
            }
        }
        // Half are lines of sight from head height, and half look down from the air.
        let ray = |number: usize| {
            let [x, z] = from_fn(|_| CHUNKS_A_SIDE as f32 * CHUNK_SIZE * draw());
            let (sin, cos) = (TAU * draw()).sin_cos();
            let (above, slope) = if number.is_multiple_of(2) {
                (1.7, 0.3 * draw() - 0.2)
            } else {
                (10.0 + 40.0 * draw(), -0.1 - draw())
            };
            Ray::new([x, height(x, z) + above, z], [cos, slope, sin]).unwrap()
        };
        Self { meshes, instances, rays: (0..RAYS).map(ray).collect() }
    }

    /// For each of 128 frames, where a thousand of the props are. They drive round circles 4 to 12 m across at 6 to
    /// 18 m/s, at 60 frames a second, and the last frame leads to the first.
    pub(super) fn frames(&self) -> Vec<Vec<(usize, Transform)>> {
        let props = || self.instances.iter().enumerate().filter(|(_, (mesh, _))| *mesh < PROPS).step_by(8).take(MOVERS);
        let frame = |tick: u8| {
            let drive = |(index, (_, home)): (usize, &(usize, Transform))| {
                let angle = TAU * f32::from(tick) / 128.0 + index as f32;
                let radius = 2.0 + (index % 5) as f32;
                let offset = [radius * angle.cos(), 0.0, radius * angle.sin()];
                let position = from_fn(|axis| home.position[axis] + f64::from(offset[axis]));
                (index, home.with_position(position).with_axis_angle(UP, -angle))
            };
            props().map(drive).collect()
        };
        (0..128).map(frame).collect()
    }
}
