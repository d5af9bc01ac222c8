//! Draws a small level with the crate's own queries: a character's path, random and even samples, and a fitted box.
//!
//! `cargo run --release -p lite-geom --example courtyard -- FILE.png`

use std::array::from_fn;

use anyhow::{Context, Result};
use lite_geom::{
    Bvh, CharacterController, CharacterOptions, Mesh, Obb, Ray, SamplerOptions, SeededRandom, Sphere, SurfaceSampler,
};

type Point = [f32; 3];

const SIZE: [u32; 2] = [880, 520];
const SUN: Point = [0.36, 0.8, 0.48];
/// The camera's right, up and forward.
const VIEW: [Point; 3] = [[0.96, 0.0, 0.28], [0.168, 0.8, -0.576], [0.224, -0.6, -0.768]];

fn along(point: Point, direction: Point, distance: f32) -> Point {
    from_fn(|axis| point[axis] + direction[axis] * distance)
}

/// A block on the floor, whose top runs from one height to another along x.
fn block([left, right]: [f32; 2], [back, front]: [f32; 2], tops: [f32; 2]) -> Vec<Point> {
    let corner = |n: usize| [[left, right][n & 1], [-0.3, tops[n & 1]][n >> 1 & 1], [back, front][n >> 2]];
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    faces.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).map(corner).collect()
}

fn level() -> Vec<Point> {
    let mut blocks = vec![
        block([-8.0, 8.0], [-5.0, 5.0], [0.0; 2]),
        block([-8.0, 8.0], [-5.3, -5.0], [2.5; 2]),
        block([-2.0, 1.0], [-5.0, -2.0], [1.25; 2]),
        block([1.0, 5.0], [-5.0, -2.0], [1.25, 0.0]),
    ];
    let steps = [0.0, 1.0, 2.0, 3.0].map(|n| block([0.6 * n - 4.4, 0.6 * n - 3.8], [-5.0, -2.0], [0.25 * n + 0.25; 2]));
    blocks.extend(steps);
    blocks.concat()
}

/// One wish, held throughout, takes the character up the stairs, along the wall and down the ramp.
fn path(level: &Bvh) -> Result<Vec<[Point; 2]>> {
    let controller = CharacterController::new(CharacterOptions::default())?;
    let mut feet = [-7.0, 0.0, -1.9];
    let mut step = || {
        let before = feet;
        feet = controller.move_and_slide(level, feet, [0.05, -0.05, -0.022])?.position;
        Ok([before, feet])
    };
    (0..280).map(|_| step()).collect()
}

/// 250 points on a patch of the floor.
fn scatter(left: f32, is_even: bool) -> Result<Vec<[Point; 2]>> {
    let corners = [[left, 0.0, -0.5], [left, 0.0, 4.5], [left + 5.0, 0.0, 4.5], [left + 5.0, 0.0, -0.5]];
    let sampler = SurfaceSampler::new(&Mesh::indexed(&corners, &[0, 1, 2, 0, 2, 3])?, SamplerOptions::default())?;
    let mut random = SeededRandom::new(1);
    let samples = if is_even {
        sampler.sample_evenly(&mut random, 250)?
    } else {
        (0..250).map(|_| sampler.sample(&mut random)).collect()
    };
    Ok(samples.iter().map(|sample| [sample.position; 2]).collect())
}

/// A slanted helix, and the edges of the box that is fitted to it.
fn fitted() -> Result<[Vec<[Point; 2]>; 2]> {
    let turn = |n: u8| {
        let t = f32::from(n) / 50.0;
        let (sin, cos) = (f32::from(n) * 0.2).sin_cos();
        [7.0 - 0.55 * t + 0.6 * cos, 0.8 + 0.2 * t + 0.5 * sin, 3.9 - t - 0.33 * cos]
    };
    let helix: Vec<Point> = (0..200).map(turn).collect();
    let obb = Obb::from_points(&helix)?;
    let side = |n: usize, axis: usize| obb.half_size()[axis] * [-1.0, 1.0][n >> axis & 1];
    let corner = |n: usize| (0..3).fold(obb.center(), |at, axis| along(at, obb.rotation()[axis], side(n, axis)));
    let edges = (0..8).flat_map(|n| [1, 2, 4].map(|bit| [corner(n), corner(n | bit)]));
    Ok([helix.array_windows().copied().collect(), edges.collect()])
}

/// Lines are triangles without area, and a swept sphere sees them as tubes.
struct Tubes {
    lines: Bvh,
    radius: f32,
    color: Point,
}

impl Tubes {
    fn new(lines: &[[Point; 2]], radius: f32, color: Point) -> Result<Self> {
        let corners: Vec<Point> = lines.iter().flat_map(|&[start, end]| [start, end, end]).collect();
        Ok(Self { lines: Bvh::new(&Mesh::unindexed(&corners)?), radius, color })
    }
}

fn shade(level: &Bvh, all_tubes: &[Tubes], eye: Point) -> Result<Point> {
    let mut seen = level.raycast(&Ray::new(eye, VIEW[2])?).map(|hit| (hit.distance, hit.normal, [0.9, 0.86, 0.78]));
    for tubes in all_tubes {
        let reach = seen.map_or(60.0, |(distance, ..)| distance);
        if let Some(hit) = tubes.lines.sweep_sphere(&Sphere::new(eye, tubes.radius)?, VIEW[2].map(|x| x * reach))? {
            seen = Some((hit.fraction * reach, hit.normal, tubes.color));
        }
    }
    let Some((distance, normal, color)) = seen else { return Ok([0.13, 0.15, 0.2]) };
    let is_lit = !level.intersects_ray(&Ray::new(along(along(eye, VIEW[2], distance), normal, 1e-3), SUN)?);
    let sun = if is_lit { (0..3).map(|axis| normal[axis] * SUN[axis]).sum::<f32>().max(0.0) } else { 0.0 };
    Ok(color.map(|channel| channel * (0.5 + 0.1 * normal[1] + 0.5 * sun)))
}

fn main() -> Result<()> {
    let file = std::env::args().nth(1).context("name the PNG file to write")?;
    let level = Bvh::new(&Mesh::unindexed(&level())?);
    let [helix, edges] = fitted()?;
    let tubes = [
        Tubes::new(&path(&level)?, 0.07, [0.9, 0.25, 0.15])?,
        Tubes::new(&scatter(-7.4, false)?, 0.08, [0.2, 0.4, 0.8])?,
        Tubes::new(&scatter(-1.6, true)?, 0.08, [0.15, 0.55, 0.3])?,
        Tubes::new(&helix, 0.04, [0.6, 0.3, 0.75])?,
        Tubes::new(&edges, 0.025, [0.2, 0.2, 0.25])?,
    ];

    let mut bytes = Vec::new();
    for (x, y) in (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| (x as f32, y as f32))) {
        let mut color = [0.0; 3];
        for [dx, dy] in [[0.1, 0.4], [0.6, 0.1], [0.4, 0.9], [0.9, 0.6]] {
            let right = (x + dx - 440.0) / 46.0;
            let up = (305.0 - y - dy) / 46.0;
            let eye = along(along(VIEW[2].map(|x| -30.0 * x), VIEW[0], right), VIEW[1], up);
            color = along(color, shade(&level, &tubes, eye)?, 0.25);
        }
        bytes.extend(color.map(|channel| (channel * 255.0) as u8));
    }
    let out = std::fs::File::create(&file).with_context(|| format!("cannot write {file}"))?;
    let mut encoder = png::Encoder::new(out, SIZE[0], SIZE[1]);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    Ok(writer.finish()?)
}
