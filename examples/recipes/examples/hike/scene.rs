//! Coloured triangles, and a small ray tracer that stands in for a game's renderer.

use std::array::from_fn;
use std::f32::consts::TAU;
use std::path::Path;

use anyhow::Result;
use lite_geom::{Bvh, Mesh, Ray};

pub(crate) type Point = [f32; 3];
/// Red, green and blue, from 0 to 1.
pub(crate) type Color = [f32; 3];

const TUBE_SIDES: u8 = 7;

const SIZE: [u32; 2] = [880, 440];
/// The camera looks north and a little down.
const FORWARD: Point = [-0.35, -0.2, -0.92];
const RIGHT: Point = [0.93, 0.0, -0.36];
const UP: Point = [-0.07, 0.98, -0.19];
/// In pixels.
const FOCAL_LENGTH: f32 = 700.0;
/// Where in a pixel its rays pass. Their mean smooths the edges.
const RAYS_IN_A_PIXEL: [[f32; 2]; 4] = [[0.1, 0.4], [0.6, 0.1], [0.4, 0.9], [0.9, 0.6]];

const TO_SUN: Point = [-0.6, 0.56, 0.57];
const SUNLIGHT: Color = [0.85, 0.75, 0.55];
const AMBIENT_LIGHT: Color = [0.46, 0.52, 0.62];
const HORIZON: Color = [0.84, 0.89, 0.94];
/// How the sky's colour changes with height: it loses red and green.
const SKY_SLOPE: Color = [-1.6, -1.0, -0.2];
/// The height in the picture at which that starts, in focal lengths above the middle.
const SKY_START: f32 = 0.15;
/// The metres of haze that hide about two thirds of a colour.
const HAZE_DISTANCE: f32 = 330.0;

/// The point that lies `distance` times `direction` from `point`.
pub(crate) fn along(point: Point, direction: Point, distance: f32) -> Point {
    from_fn(|axis| point[axis] + direction[axis] * distance)
}

pub(crate) struct Scene {
    /// Three for each triangle.
    pub(crate) corners: Vec<Point>,
    /// One for each triangle.
    pub(crate) colors: Vec<Color>,
}

impl Scene {
    /// Adds an upright tube between two heights above `foot`, with a radius at each end.
    pub(crate) fn add_tube(&mut self, foot: Point, heights: [f32; 2], radii: [f32; 2], color: Color) {
        let corner = |side: u8, end: usize| {
            let (sin, cos) = (f32::from(side) * TAU / f32::from(TUBE_SIDES)).sin_cos();
            along(foot, [radii[end] * cos, heights[end], radii[end] * sin], 1.0)
        };
        for side in 0..TUBE_SIDES {
            // Two triangles, wound so that they face outwards.
            self.corners.extend([corner(side, 0), corner(side, 1), corner(side + 1, 0)]);
            self.corners.extend([corner(side + 1, 0), corner(side, 1), corner(side + 1, 1)]);
            self.colors.extend([color; 2]);
        }
    }

    /// Writes the view from `eye` as a PNG.
    pub(crate) fn photograph(&self, eye: Point, out: &Path) -> Result<()> {
        let triangles = Bvh::new(&Mesh::unindexed(&self.corners)?);
        let weight = 255.0 / RAYS_IN_A_PIXEL.len() as f32;
        let mut pixels = Vec::new();
        for y in 0..SIZE[1] {
            for x in 0..SIZE[0] {
                let mut sum = [0.0; 3];
                for [dx, dy] in RAYS_IN_A_PIXEL {
                    sum = along(sum, self.color_at(&triangles, eye, [x as f32 + dx, y as f32 + dy])?, weight);
                }
                pixels.push([sum[0] as u8, sum[1] as u8, sum[2] as u8, u8::MAX]);
            }
        }
        lite_kit::picture::save_png(out, SIZE, &pixels)
    }

    /// What is seen at a point of the picture.
    fn color_at(&self, triangles: &Bvh, eye: Point, [x, y]: [f32; 2]) -> Result<Color> {
        let right = (x - SIZE[0] as f32 / 2.0) / FOCAL_LENGTH;
        let up = (SIZE[1] as f32 / 2.0 - y) / FOCAL_LENGTH;
        let sky = along(HORIZON, SKY_SLOPE, (up - SKY_START).max(0.0));
        let ray = Ray::new(eye, along(along(FORWARD, RIGHT, right), UP, up))?;
        let Some(hit) = triangles.raycast(&ray) else { return Ok(sky) };

        // The ray to the sun starts just off the surface, or it would hit the triangle that it starts on.
        let is_lit = !triangles.intersects_ray(&Ray::new(along(hit.point, hit.normal, 0.01), TO_SUN)?);
        let facing: f32 = (0..3).map(|axis| hit.normal[axis] * TO_SUN[axis]).sum();
        let light = along(AMBIENT_LIGHT, SUNLIGHT, if is_lit { facing.max(0.0) } else { 0.0 });

        let color = self.colors[hit.triangle as usize];
        let clearness = (-hit.distance / HAZE_DISTANCE).exp();
        Ok(from_fn(|channel| color[channel] * light[channel] * clearness + sky[channel] * (1.0 - clearness)))
    }
}
