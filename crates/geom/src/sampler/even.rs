//! Blue noise by Yuksel's weighted sample elimination: draw too many points, then drop the most crowded one by one.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use super::{SamplerError, SeededRandom, SurfaceSample, SurfaceSampler};
use crate::vector::{Vec3, sqrt};

pub(super) const MAX_SAMPLES: usize = 1 << 22;
const DRAWS_PER_SAMPLE: usize = 5;
/// Nearer neighbours than this part of the ideal spacing all crowd alike: 0.65 (1 - (1/5)^1.5), after Yuksel.
const NEAREST_THAT_MATTERS: f64 = 0.592;
/// Crowding is counted in whole numbers, this many to the unit.
const CROWDING_STEPS: f64 = (1u64 << 48) as f64;

#[derive(Clone, Copy)]
struct Candidate {
    position: Vec3,
    /// The distance between neighbours here if the samples were packed in hexagons.
    spacing: f64,
    /// Its place in the order of drawing.
    number: usize,
    /// The axis along which it divides its run of the k-d tree.
    axis: usize,
}

impl SurfaceSampler<'_> {
    /// Exactly `count` points without clumps or gaps, denser where the surface weighs more.
    ///
    /// Distances are measured through space, not along the surface. This is work for loading time: it borrows about
    /// 550 bytes of heap for each point.
    ///
    /// Without weights, no two points are nearer than about 0.6 of the spacing of a hexagonal packing.
    ///
    /// # Errors
    /// Fails if `count` is above 4,194,304.
    pub fn sample_evenly(&self, random: &mut SeededRandom, count: usize) -> Result<Vec<SurfaceSample>, SamplerError> {
        if count > MAX_SAMPLES {
            return Err(SamplerError::TooManySamples { count });
        }
        let places: Vec<_> = (0..count * DRAWS_PER_SAMPLE).map(|_| self.draw(random)).collect();
        let candidates = places.iter().enumerate().map(|(number, &(triangle, shares))| {
            // Each sample of a hexagonal packing takes the area of a rhombus: the squared spacing times √3 / 2.
            let area_each = self.total_weight() / (self.weight_per_area(triangle) * count as f64);
            let position = shares.combine(&self.mesh.triangle(triangle).widen());
            Candidate { position, spacing: sqrt(area_each * 2.0 / sqrt(3.0)), number, axis: 0 }
        });
        let survivors = eliminate(candidates.collect(), count);
        Ok(survivors.into_iter().map(|number| self.describe(places[number])).collect())
    }
}

/// The numbers of the `count` candidates that remain, rising.
fn eliminate(mut tree: Vec<Candidate>, count: usize) -> Vec<usize> {
    build_kd_tree(&mut tree);

    // 1. Sum how much each candidate is crowded. It is an integer, so that the sums do not depend on how the tree
    //    happens to be laid out.
    let mut crowding = alloc::vec![0u64; tree.len()];
    for candidate in &tree {
        for_each_neighbour(&tree, candidate, &mut |_, pressure| crowding[candidate.number] += pressure);
    }

    // 2. Drop the most crowded, which relieves its neighbours, until enough are left.
    let entries = tree.iter().enumerate().map(|(slot, one)| (crowding[one.number], one.number as u32, slot as u32));
    let mut queue: BinaryHeap<_> = entries.collect();
    while queue.len() > count {
        let Some((noted, number, slot)) = queue.pop() else { break };
        // Crowding only falls, so an entry need not be corrected until it comes to the top.
        if noted > crowding[number as usize] {
            queue.push((crowding[number as usize], number, slot));
        } else {
            for_each_neighbour(&tree, &tree[slot as usize], &mut |neighbour, pressure| crowding[neighbour] -= pressure);
        }
    }

    // 3. Put the survivors back in the order of drawing.
    let mut survivors: Vec<usize> = queue.into_iter().map(|(_, number, _)| number as usize).collect();
    survivors.sort_unstable();
    survivors
}

/// Makes the slice a k-d tree: its middle element divides the rest along the widest axis.
fn build_kd_tree(run: &mut [Candidate]) {
    let Some(first) = run.first().map(|first| first.position) else { return };
    let (min, max) = run.iter().fold((first, first), |(min, max), one| (min.min(one.position), max.max(one.position)));
    let size = max - min;
    let axis = (0..3).find(|&axis| size[axis] == size.magnitude()).unwrap_or(0);
    let (before, middle, after) =
        run.select_nth_unstable_by(run.len() / 2, |a, b| a.position[axis].total_cmp(&b.position[axis]));
    middle.axis = axis;
    build_kd_tree(before);
    build_kd_tree(after);
}

/// Calls `visit` with the number of each candidate that crowds `center`, and by how much. The relation is mutual.
fn for_each_neighbour(mut run: &[Candidate], center: &Candidate, visit: &mut impl FnMut(usize, u64)) {
    while let (before, [middle, after @ ..]) = run.split_at(run.len() / 2) {
        let offset = center.position - middle.position;
        let spacing = center.spacing.min(middle.spacing);
        if offset.length_squared() < spacing * spacing && middle.number != center.number {
            // Yuksel's weight is the eighth power of this.
            let closeness = (1.0 - (offset.length() / spacing).max(NEAREST_THAT_MATTERS)).max(0.0);
            let fourth_power = (closeness * closeness) * (closeness * closeness);
            visit(middle.number, (fourth_power * fourth_power * CROWDING_STEPS) as u64);
        }
        // The far side matters only if the dividing plane is within reach.
        let (near, far) = if offset[middle.axis] < 0.0 { (before, after) } else { (after, before) };
        if offset[middle.axis].abs() <= center.spacing {
            for_each_neighbour(far, center, visit);
        }
        run = near;
    }
}
