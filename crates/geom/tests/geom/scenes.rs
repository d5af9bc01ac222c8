//! Generated meshes and shapes. Only exact arithmetic is used, so they are the same on every machine.

use std::array::from_fn;

use lite_geom::{Bvh, Capsule, Mesh, Obb, Ray, SeededRandom, Transform};

pub(crate) type Point = [f32; 3];
pub(crate) type Soup = Vec<[Point; 3]>;

pub(crate) fn mesh(soup: &[[Point; 3]]) -> Mesh<'_> {
    Mesh::unindexed(soup.as_flattened()).unwrap()
}

pub(crate) fn bvh(soup: &[[Point; 3]]) -> Bvh {
    Bvh::new(&mesh(soup))
}

/// `point` plus `times` the `step`.
pub(crate) fn offset(point: Point, step: Point, times: f32) -> Point {
    from_fn(|axis| point[axis] + step[axis] * times)
}

pub(crate) struct Dice(pub(crate) SeededRandom);

impl Dice {
    pub(crate) fn new(seed: u32) -> Self {
        Self(SeededRandom::new(seed.into()))
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.next_f64() as f32
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    pub(crate) fn point(&mut self, reach: f32) -> Point {
        from_fn(|_| self.between(-reach, reach))
    }

    /// A unit vector, all directions being alike.
    pub(crate) fn direction(&mut self) -> Point {
        loop {
            let point = self.point(1.0);
            let length = point.iter().map(|x| x * x).sum::<f32>().sqrt();
            if (0.1..1.0).contains(&length) {
                return point.map(|x| x / length);
            }
        }
    }

    /// A point within `reach` of a corner of the soup, on each axis.
    pub(crate) fn near(&mut self, soup: &[[Point; 3]], reach: f32) -> Point {
        offset(soup[self.below(soup.len())][self.below(3)], self.point(reach), 1.0)
    }

    pub(crate) fn ray(&mut self, soup: &[[Point; 3]]) -> Ray {
        Ray::new(self.near(soup, 3.0), self.direction()).unwrap()
    }

    /// A sphere, an upright capsule or a slanted one.
    pub(crate) fn capsule(&mut self, soup: &[[Point; 3]]) -> Capsule {
        let start = self.near(soup, 1.2);
        let span = [[0.0; 3], [0.0, 1.0, 0.0], self.point(1.5)][self.below(3)];
        Capsule::new(start, offset(start, span, 1.0), self.between(0.05, 0.8)).unwrap()
    }

    /// A box with the world's axes or any others.
    pub(crate) fn obb(&mut self, soup: &[[Point; 3]]) -> Obb {
        let mut obb = Obb::default();
        if self.below(3) > 0 {
            let column = |[x, y, z]: Point, w| [x, y, z, w];
            obb.apply_matrix4(&[0.0, 0.0, 0.0, 1.0].map(|w| column(self.direction(), w))).unwrap();
        }
        Obb::new(self.near(soup, 1.5), from_fn(|_| self.between(0.02, 0.9)), obb.rotation()).unwrap()
    }

    /// Moved within `reach`, and perhaps turned, and perhaps scaled evenly or unevenly or mirrored. The position has
    /// few bits, so that it can be moved far out exactly.
    pub(crate) fn transform(&mut self, reach: f32) -> Transform {
        let moved = Transform::at(self.point(reach).map(|x| (f64::from(x) * 1024.0).floor() / 1024.0));
        let [x, y, z] = self.direction();
        let turned = moved.with_rotation([x, y, z, self.between(-1.0, 1.0)]);
        match self.below(5) {
            0 => moved,
            1 => turned,
            2 => turned.with_scale([self.between(0.2, 3.0); 3]),
            3 => turned.with_scale(from_fn(|_| self.between(0.2, 3.0))),
            _ => turned.with_scale([self.between(-3.0, -0.2), 1.0, 0.5]),
        }
    }
}

pub(crate) fn quad([a, b, c, d]: [Point; 4]) -> Soup {
    vec![[a, b, c], [a, c, d]]
}

/// Faces up, and is cut along x = z.
pub(crate) fn floor(half: f32) -> Soup {
    quad([[-half, 0.0, -half], [-half, 0.0, half], [half, 0.0, half], [half, 0.0, -half]])
}

/// Faces outward.
pub(crate) fn cuboid(min: Point, max: Point) -> Soup {
    let corner = |code: usize| from_fn(|axis| [min, max][code >> axis & 1][axis]);
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [2, 6, 7, 3], [0, 1, 5, 4], [0, 2, 3, 1], [4, 5, 7, 6]];
    faces.into_iter().flat_map(|face| quad(face.map(corner))).collect()
}

/// Rough ground of `cells` by `cells` unit squares, round the origin.
pub(crate) fn ground(cells: usize, roughness: f32, dice: &mut Dice) -> Soup {
    let heights: Vec<f32> = (0..(cells + 1) * (cells + 1)).map(|_| dice.between(-roughness, roughness)).collect();
    let half = cells as f32 / 2.0;
    let at = |x: usize, z: usize| [x as f32 - half, heights[x * (cells + 1) + z], z as f32 - half];
    let squares = (0..cells).flat_map(|x| (0..cells).map(move |z| (x, z)));
    squares.flat_map(|(x, z)| quad([at(x, z), at(x, z + 1), at(x + 1, z + 1), at(x + 1, z)])).collect()
}

/// A closed room 16 wide with rough ground, crates, stairs, a low roof, and thin sheets at all angles.
pub(crate) fn level(seed: u32) -> Soup {
    let mut dice = Dice::new(seed);
    let mut soup = ground(16, 0.3, &mut dice);
    soup.extend(cuboid([-8.0, -1.0, -8.0], [8.0, 6.0, 8.0]).into_iter().map(|[a, b, c]| [a, c, b]));
    for _ in 0..8 {
        let corner = [dice.between(-8.0, 6.0), -0.5, dice.between(-8.0, 6.0)];
        soup.extend(cuboid(corner, corner.map(|low| low + dice.between(0.05, 2.5))));
    }
    for step in [1.0, 2.0, 3.0, 4.0, 5.0] {
        soup.extend(cuboid([2.0 + 0.4 * step, -0.5, 4.0], [5.0, 0.25 * step, 6.0]));
    }
    soup.extend(quad([[-7.0, 2.5, -7.0], [-7.0, 2.5, -3.0], [-2.0, 1.0, -3.0], [-2.0, 1.0, -7.0]]));
    for _ in 0..12 {
        let middle = [dice.between(-6.0, 6.0), 0.8, dice.between(-6.0, 6.0)];
        soup.push(from_fn(|_| offset(middle, dice.point(1.8), 1.0)));
    }
    soup
}

/// Loose triangles of every size and quality: slivers, needles, lines, points and copies among them.
pub(crate) fn litter(count: usize, seed: u32) -> Soup {
    let mut dice = Dice::new(seed);
    let mut soup = Soup::new();
    for number in 0..count {
        let a = dice.point(6.0);
        let size = [0.01, 0.5, 1.5, 4.0][dice.below(4)];
        let b = offset(a, dice.point(size), 1.0);
        let c = offset(a, dice.point(size), 1.0);
        soup.push(match number % 12 {
            1 => [a, a, a],
            3 => [a, b, b],
            5 => [a, b, from_fn(|axis| (a[axis] + b[axis]) / 2.0)],
            7 => [a, b, offset(b, dice.point(1e-4), 1.0)],
            9 => soup[dice.below(number)],
            _ => [a, b, c],
        });
    }
    soup
}
