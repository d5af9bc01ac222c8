//! The nearest move that a few planes allow. Sliding along walls and pushing out of them both ask for it.

use crate::vector::Vec3;

const CAPACITY: usize = 8;
/// How far a move may cross a plane by rounding alone, as a share of its size.
const TOLERANCE: f64 = 1e-12;
/// Two planes count as parallel below this squared sine, and three as sharing a line below this triple product.
const PARALLEL: f64 = 1e-16;
const COPLANAR_NORMALS: f64 = 1e-9;

/// The moves `x` with `normal · x >= least`, for each of the latest eight planes.
#[derive(Default)]
pub(crate) struct HalfSpaces {
    planes: [(Vec3, f64); CAPACITY],
    added: usize,
}

impl HalfSpaces {
    pub(crate) fn add(&mut self, unit_normal: Vec3, least: f64) {
        self.planes[self.added % CAPACITY] = (unit_normal, least);
        self.added += 1;
    }

    /// The allowed move nearest to `wish`. It lies on at most three of the planes, so every such choice is tried.
    pub(crate) fn nearest(&self, wish: Vec3) -> Option<Vec3> {
        let planes = &self.planes[..self.added.min(CAPACITY)];
        let mut best: Option<Vec3> = None;
        // Keeps the smallest change to the wish that every plane allows.
        let mut offer = |change: Vec3| {
            let tolerance = TOLERANCE * (wish.magnitude() + change.magnitude());
            if best.is_none_or(|best| change.length_squared() < best.length_squared())
                && planes.iter().all(|&(normal, least)| normal.dot(wish + change) >= least - tolerance)
            {
                best = Some(change);
            }
        };
        // How far the wish is on the wrong side of a plane.
        let shortfall = |&(normal, least): &(Vec3, f64)| (normal, least - normal.dot(wish));
        offer(Vec3::ZERO);
        for (i, (a, a_short)) in planes.iter().map(shortfall).enumerate() {
            // On one plane.
            offer(a * a_short);
            for (j, (b, b_short)) in planes[..i].iter().map(shortfall).enumerate() {
                let crease = a.cross(b);
                if crease.length_squared() < PARALLEL {
                    continue;
                }
                // The point on both planes and on a third, by Cramer's rule.
                let meet = |c: Vec3, c_short: f64| {
                    (b.cross(c) * a_short + c.cross(a) * b_short + crease * c_short) / crease.dot(c)
                };
                // On two, without moving along the line where they meet.
                offer(meet(crease, 0.0));
                // On three.
                for (c, c_short) in
                    planes[..j].iter().map(shortfall).filter(|(c, _)| crease.dot(*c).abs() > COPLANAR_NORMALS)
                {
                    offer(meet(c, c_short));
                }
            }
        }
        best.map(|change| wish + change)
    }
}
