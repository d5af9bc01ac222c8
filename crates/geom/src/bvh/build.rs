//! Builds the tree from the top, by Wald's binned surface-area heuristic with triangles costed eight at a time.

use alloc::vec::Vec;

use fearless_simd::{Simd, f32x4, f32x8, i32x4, prelude::*};

use super::lanes::Extremes;
use super::layout::{Child, Leaf, LeafPlanes, MAX_DEPTH, Node, WIDTH, higher, lower};
use crate::mesh::Mesh;

/// The slices of each axis between which a split is tried.
const BINS: usize = 16;
/// A little under [`BINS`], so that the greatest centre falls into the last bin and not past it.
const BIN_SPAN: f32 = BINS as f32 - 0.01;
/// Centres that are nearer to each other than this coincide. Dividing by less could overflow.
const LEAST_EXTENT: f32 = 1e-30;
/// About how many triangles a leaf ends up with, for reserving memory.
const TYPICAL_LEAF: usize = 6;

/// The minimum and the negated maximum, each padded to four, so that one vector `min` joins two boxes.
type Bounds = [f32; 8];
const NO_BOUNDS: Bounds = [f32::MAX; 8];

/// A triangle's bounds, with its number in the padding.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct TriangleBox(Bounds);

impl TriangleBox {
    /// Makes the number an ordinary float; subnormal ones are slow.
    const TAG: u32 = 0x4000_0000;

    fn new(number: usize, [a, b, c]: [[f32; 3]; 3]) -> Self {
        let min = |axis: usize| lower(lower(a[axis], b[axis]), c[axis]);
        let max = |axis: usize| higher(higher(a[axis], b[axis]), c[axis]);
        let tag = f32::from_bits(number as u32 | Self::TAG);
        Self([min(0), min(1), min(2), tag, -max(0), -max(1), -max(2), tag])
    }

    fn number(&self) -> u32 {
        self.0[3].to_bits() & !Self::TAG
    }
}

/// Half the surface area of a box, which is in proportion to the chance that a ray meets it.
#[inline(always)]
fn half_area(bounds: &Bounds) -> f32 {
    // These are the sides negated, which the products undo.
    let x = bounds[0] + bounds[4];
    let y = bounds[1] + bounds[5];
    let z = bounds[2] + bounds[6];
    x * y + y * z + z * x
}

/// A run of items that will become one child.
#[derive(Clone, Copy)]
struct Group {
    start: usize,
    len: usize,
    area: f32,
    /// The bounds of the items' doubled centres.
    centers: Bounds,
}

struct Builder {
    items: Vec<TriangleBox>,
    /// Room for the far side of a partition.
    spare: Vec<TriangleBox>,
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    planes: Vec<LeafPlanes>,
}

/// The tree's shape. Boxes and corners are left for a refit to fill in.
pub(super) fn build(mesh: &Mesh<'_>) -> (Vec<Node>, Vec<Leaf>, Vec<LeafPlanes>) {
    let items: Vec<TriangleBox> =
        mesh.triangles().enumerate().map(|(number, triangle)| TriangleBox::new(number, triangle.0)).collect();
    let likely_leaves = items.len() / TYPICAL_LEAF;
    let mut builder = Builder {
        spare: items.clone(),
        items,
        nodes: Vec::new(),
        leaves: Vec::with_capacity(likely_leaves),
        planes: Vec::with_capacity(likely_leaves),
    };
    builder.add_node(builder.group(0, builder.items.len()), 1);
    // The tree lives long, so spare capacity is given back.
    builder.nodes.shrink_to_fit();
    builder.planes.shrink_to_fit();
    (builder.nodes, builder.leaves, builder.planes)
}

impl Builder {
    /// Adds the subtree over a group, and returns its root.
    fn add_node(&mut self, whole: Group, depth: u32) -> Child {
        // 1. Split the largest group until there is one for each child. Uneven splits are allowed only while even ones
        //    below could still finish within the depth limit.
        let must_halve = whole.len as u64 > (WIDTH as u64).pow(MAX_DEPTH - depth + 1);
        let mut groups = [whole; WIDTH];
        let mut count = usize::from(whole.len > 0);
        while count < WIDTH {
            let urgency = |slot: usize| if must_halve { groups[slot].len as f32 } else { groups[slot].area };
            let splittable = (0..count).filter(|&slot| groups[slot].len > WIDTH);
            let Some(slot) = splittable.max_by(|&a, &b| urgency(a).total_cmp(&urgency(b))) else { break };
            let group = groups[slot];
            let by_area = if must_halve { None } else { self.split_by_area(&group) };
            [groups[slot], groups[count]] = by_area.unwrap_or_else(|| self.halve(&group));
            count += 1;
        }

        // 2. Make a child of each. The node takes its place first, so that it comes before its children.
        let index = self.nodes.len();
        self.nodes.push(Node::EMPTY);
        for (slot, &group) in groups[..count].iter().enumerate() {
            let child = if group.len > WIDTH { self.add_node(group, depth + 1) } else { self.add_leaf(&group) };
            self.nodes[index].children[slot] = child;
        }
        Child::node(index)
    }

    fn add_leaf(&mut self, group: &Group) -> Child {
        let (leaf, planes) = Leaf::new(group.len, |lane| self.items[group.start + lane].number());
        self.leaves.push(leaf);
        self.planes.push(planes);
        Child::leaf(self.leaves.len() - 1)
    }

    fn group(&self, start: usize, len: usize) -> Group {
        let items = &self.items[start..start + len];
        let (bounds, centers) = fearless_simd::dispatch!(lite_cpu::level(), simd => measure(simd, items));
        Group { start, len, area: half_area(&bounds), centers }
    }

    /// The first `left` items of a group, and the rest.
    fn cut(&self, group: &Group, left: usize) -> [Group; 2] {
        [self.group(group.start, left), self.group(group.start + left, group.len - left)]
    }

    fn halve(&mut self, group: &Group) -> [Group; 2] {
        // A multiple of the width leaves the first half's leaves full.
        self.cut(group, (group.len / 2).next_multiple_of(WIDTH))
    }

    /// `None` if the centres coincide.
    fn split_by_area(&mut self, group: &Group) -> Option<[Group; 2]> {
        let items = &mut self.items[group.start..][..group.len];
        let spare = &mut self.spare[..group.len];
        let left = fearless_simd::dispatch!(lite_cpu::level(), simd => partition(simd, &group.centers, items, spare))?;
        Some(self.cut(group, left))
    }
}

/// The bounds of the items, and of their doubled centres.
#[inline(always)]
fn measure<S: Simd>(simd: S, items: &[TriangleBox]) -> (Bounds, Bounds) {
    let mut bounds = f32x8::load_array(simd, NO_BOUNDS);
    let mut centers = bounds;
    for item in items {
        let item = f32x8::load_array_ref(simd, &item.0);
        let (min, negated_max) = item.split();
        bounds = bounds.lower(item);
        // This is `min + max` and its negative: a box of no size at twice the centre, which saves halving it.
        centers = centers.lower(item - negated_max.combine(min));
    }
    (bounds.to_array(), centers.to_array())
}

/// Sorts doubled centres into bins, on all axes at once.
struct Binning<S: Simd> {
    origin: f32x4<S>,
    scale: f32x4<S>,
}

impl<S: Simd> Binning<S> {
    #[inline(always)]
    fn new(simd: S, centers: &Bounds) -> Self {
        let scale = |axis: usize| {
            let extent = -centers[axis + 4] - centers[axis];
            if extent > LEAST_EXTENT { BIN_SPAN / extent } else { 0.0 }
        };
        Self {
            origin: f32x4::from_slice(simd, &centers[..4]),
            scale: f32x4::load_array(simd, [scale(0), scale(1), scale(2), 0.0]),
        }
    }

    #[inline(always)]
    fn bins(&self, item: f32x8<S>) -> [i32; 4] {
        let (min, negated_max) = item.split();
        ((min - negated_max - self.origin) * self.scale).to_int::<i32x4<S>>().to_array()
    }
}

/// Moves the items on the near side of the cheapest plane to the front, and counts them.
#[inline(always)]
fn partition<S: Simd>(
    simd: S,
    centers: &Bounds,
    items: &mut [TriangleBox],
    spare: &mut [TriangleBox],
) -> Option<usize> {
    // 1. Sum the bounds and the number of items in each bin of each axis.
    let binning = Binning::new(simd, centers);
    let nothing = f32x8::load_array(simd, NO_BOUNDS);
    let mut bounds = [[nothing; BINS]; 3];
    let mut counts = [[0u32; BINS]; 3];
    for item in items.iter() {
        let item = f32x8::load_array_ref(simd, &item.0);
        let bins = binning.bins(item);
        for axis in 0..3 {
            let bin = bins[axis] as usize % BINS;
            bounds[axis][bin] = bounds[axis][bin].lower(item);
            counts[axis][bin] += 1;
        }
    }

    // 2. Find the cheapest plane between two bins. A side costs its area times its number of leaves.
    let cost = |bounds: &Bounds, count: u32| half_area(bounds) * count.div_ceil(WIDTH as u32) as f32;
    let mut least = f32::INFINITY;
    let mut best = None;
    for axis in 0..3 {
        // The first bin is never empty, and neither is the last unless all the centres are in the first.
        if counts[axis][BINS - 1] == 0 {
            continue;
        }
        // One pass from the far end costs each far side, and one from the near end adds the near sides.
        let mut joined = nothing;
        let mut count = 0;
        let mut far_costs = [0.0; BINS];
        for bin in (1..BINS).rev() {
            joined = joined.lower(bounds[axis][bin]);
            count += counts[axis][bin];
            far_costs[bin] = cost(&joined.to_array(), count);
        }
        joined = nothing;
        count = 0;
        for bin in 1..BINS {
            joined = joined.lower(bounds[axis][bin - 1]);
            count += counts[axis][bin - 1];
            let total = cost(&joined.to_array(), count) + far_costs[bin];
            if total < least {
                least = total;
                best = Some((axis, bin as i32));
            }
        }
    }

    // 3. Partition. Each item is written to both sides and kept on one: a branch here would be mispredicted half the
    //    time.
    let (axis, first_far_bin) = best?;
    let mut near = 0;
    let mut far = 0;
    for index in 0..items.len() {
        let item = items[index];
        let is_near = binning.bins(f32x8::load_array_ref(simd, &item.0))[axis] < first_far_bin;
        items[near] = item;
        spare[far] = item;
        near += usize::from(is_near);
        far += usize::from(!is_near);
    }
    items[near..].copy_from_slice(&spare[..far]);
    Some(near)
}
