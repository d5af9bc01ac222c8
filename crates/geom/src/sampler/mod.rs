//! Random points on a mesh.

mod even;
mod options;
mod random;

use alloc::vec::Vec;

use options::Attribute;
pub use options::{SamplerError, SamplerOptions, WeightAttribute};
pub use random::SeededRandom;

use crate::mesh::Mesh;
use crate::shape::face_normal;
use crate::vector::{Vec3, narrow};

/// A point on a mesh, with the vertex attributes blended there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SurfaceSample {
    /// The number of the triangle that it lies on.
    pub triangle: u32,
    /// The point.
    pub position: [f32; 3],
    /// The unit normal. It is the triangle's if there are no vertex normals, or they cancel.
    pub normal: [f32; 3],
    /// The colour, if the mesh has colours.
    pub color: Option<[f32; 3]>,
    /// The texture coordinates, if the mesh has them.
    pub uv: Option<[f32; 2]>,
}

/// Picks random points on a mesh, to scatter grass, rocks or trees. With the same seed, [`sample`](Self::sample) gives
/// the points of three.js's `MeshSurfaceSampler`.
///
/// ```
/// use lite_geom::{Mesh, SamplerOptions, SeededRandom, SurfaceSampler, WeightAttribute};
///
/// let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, 0.0]];
/// let mesh = Mesh::indexed(&corners, &[0, 1, 2, 0, 2, 3])?;
/// let fertility = WeightAttribute::Values(&[1.0, 4.0, 1.0, 0.0]); // one for each vertex
/// let sampler = SurfaceSampler::new(&mesh, SamplerOptions::default().with_weight_attribute(fertility))?;
///
/// let mut random = SeededRandom::new(7);
/// assert_eq!(sampler.sample(&mut random).normal, [0.0, 1.0, 0.0]);
/// assert_eq!(sampler.sample_evenly(&mut random, 20)?.len(), 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Weights choose between whole triangles. Within one, points are spread evenly.
#[derive(Clone, Debug)]
pub struct SurfaceSampler<'a> {
    mesh: Mesh<'a>,
    options: SamplerOptions<'a>,
    weights: Option<Attribute<'a>>,
    cumulative: Vec<f32>,
}

/// A triangle and the shares of its corners.
type Place = (usize, Vec3);

impl<'a> SurfaceSampler<'a> {
    /// Adds up the weight of each triangle.
    ///
    /// # Errors
    /// Fails if an attribute is missing, of the wrong length or not finite, a weight is negative, or the surface weighs
    /// nothing.
    pub fn new(mesh: &Mesh<'a>, options: SamplerOptions<'a>) -> Result<Self, SamplerError> {
        let weights = options.check(mesh.positions())?;
        let mut sampler = Self { mesh: *mesh, options, weights, cumulative: Vec::new() };
        let mut total = 0.0;
        let running_totals = mesh.triangles().enumerate().map(|(number, triangle)| {
            let area = face_normal(&triangle.widen()).length() * 0.5;
            // Each weight and each total is rounded to `f32`, as in three.js's arrays, so that a seed picks its
            // triangles.
            total += f64::from((sampler.weight_per_area(number) * area) as f32);
            total as f32
        });
        sampler.cumulative = running_totals.collect();
        match sampler.total_weight() {
            0.0 => Err(SamplerError::NoWeight),
            f64::INFINITY => Err(SamplerError::WeightOverflow),
            _ => Ok(sampler),
        }
    }

    /// The running total of the triangles' weights. Without a weight attribute, the last is the surface's area.
    #[must_use]
    pub fn cumulative_weights(&self) -> &[f32] {
        &self.cumulative
    }

    /// One random point, for three draws and no allocation.
    pub fn sample(&self, random: &mut SeededRandom) -> SurfaceSample {
        self.describe(self.draw(random))
    }

    fn total_weight(&self) -> f64 {
        self.cumulative.last().map_or(0.0, |&total| total.into())
    }

    fn weight_per_area(&self, triangle: usize) -> f64 {
        let corners = self.mesh.vertices_of(triangle);
        self.weights.map_or(1.0, |weights| corners.iter().map(|&vertex| f64::from(weights.first(vertex))).sum())
    }

    fn draw(&self, random: &mut SeededRandom) -> Place {
        // A triangle takes a stretch of the running total as long as its weight.
        let mark = random.next_f64() * self.total_weight();
        let triangle = self.cumulative.partition_point(|&total| f64::from(total) <= mark);
        let u = random.next_f64();
        let v = random.next_f64();
        // The pair lies in a square. Folding its far half over gives a triangle, covered evenly.
        let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
        (triangle, Vec3([u, v, 1.0 - (u + v)]))
    }

    fn describe(&self, (triangle, shares): Place) -> SurfaceSample {
        let vertices = self.mesh.vertices_of(triangle);
        let blend = |values: &[[f32; 3]]| shares.combine(&vertices.map(|vertex| values[vertex].into()));
        let blend_uv =
            |uvs: &[[f32; 2]], axis: usize| narrow(shares.dot(vertices.map(|vertex| uvs[vertex][axis]).into()));
        // Vertex normals that cancel have no direction, and the triangle's own stands in.
        let normal = self.options.normals.and_then(|normals| blend(normals).try_normalize());
        SurfaceSample {
            triangle: triangle as u32,
            position: blend(self.mesh.positions()).narrow(),
            normal: normal.map_or_else(|| self.mesh.triangle(triangle).normal(), Vec3::narrow),
            color: self.options.colors.map(|colors| blend(colors).narrow()),
            uv: self.options.uvs.map(|uvs| [blend_uv(uvs, 0), blend_uv(uvs, 1)]),
        }
    }
}
