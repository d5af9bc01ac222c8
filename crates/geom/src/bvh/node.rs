//! The tree as its users see it, for walks of their own.

use core::fmt;

use super::Bvh;
use super::layout::{Child, WIDTH};
use super::nearby::Visitor;
use crate::shape::{Aabb, Triangle};

/// A box of a [`Bvh`], for a query of your own. A leaf has triangles and no children, and any other node the reverse.
///
/// Every triangle is in exactly one leaf, and no leaf is more than 17 steps from the root. Which triangles share a node
/// may change between releases.
///
/// ```
/// use lite_geom::{Bvh, BvhNode, Mesh};
///
/// /// Counts the triangles that a water level cuts.
/// fn shoreline(node: BvhNode<'_>, level: f32) -> usize {
///     if node.bounds().min()[1] > level || node.bounds().max()[1] < level {
///         return 0;
///     }
///     let is_cut = |corners: [[f32; 3]; 3]| corners.iter().filter(|corner| corner[1] < level).count() % 3 != 0;
///     let here = node.triangles().filter(|(_, triangle)| is_cut(triangle.corners())).count();
///     here + node.children().map(|child| shoreline(child, level)).sum::<usize>()
/// }
///
/// let bank = Bvh::new(&Mesh::unindexed(&[[0.0, -1.0, 0.0], [0.0, 1.0, 9.0], [9.0, 1.0, 0.0]])?);
/// assert_eq!([shoreline(bank.root(), 0.0), shoreline(bank.root(), 2.0)], [1, 0]);
/// # Ok::<(), lite_geom::MeshError>(())
/// ```
#[derive(Clone, Copy)]
pub struct BvhNode<'a> {
    tree: &'a Bvh,
    child: Child,
    bounds: Aabb,
}

impl Bvh {
    /// The node that holds every triangle.
    #[must_use]
    pub fn root(&self) -> BvhNode<'_> {
        BvhNode { tree: self, child: Child::node(0), bounds: self.bounds }
    }

    /// Visits every triangle, whatever `visit` returns.
    pub(crate) fn search_all(&self, visit: Visitor<'_>) {
        let leaves = (0..self.leaves.len()).map(|index| BvhNode { child: Child::leaf(index), ..self.root() });
        for (number, triangle) in leaves.flat_map(BvhNode::triangles) {
            visit(number, &triangle.widen());
        }
    }
}

impl<'a> BvhNode<'a> {
    /// The most children that a node has, for a walk that sorts them in an array.
    pub const MAX_CHILDREN: usize = WIDTH;

    /// The least box round the triangles at and below this node.
    #[must_use]
    pub const fn bounds(self) -> Aabb {
        self.bounds
    }

    /// The nodes directly below this one.
    pub fn children(self) -> impl Iterator<Item = BvhNode<'a>> + Clone {
        let tree = self.tree;
        let node = (!self.child.is_leaf()).then(|| &tree.nodes[self.child.index()]);
        node.into_iter().flat_map(move |node| {
            let slots = (0..WIDTH).filter(|&slot| node.children[slot] != Child::NONE);
            slots.map(move |slot| BvhNode { tree, child: node.children[slot], bounds: node.child_bounds(slot) })
        })
    }

    /// The triangles of a leaf, each with its number.
    pub fn triangles(self) -> impl Iterator<Item = (u32, Triangle)> + Clone + use<'a> {
        let index = self.child.index();
        let count = if self.child.is_leaf() { self.tree.planes[index].used.count_ones() } else { 0 };
        (0..count as usize).map(move |lane| {
            let leaf = &self.tree.leaves[index];
            (leaf.triangles[lane], leaf.triangle(lane))
        })
    }
}

impl fmt::Debug for BvhNode<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BvhNode").field("is_leaf", &self.child.is_leaf()).field("bounds", &self.bounds).finish()
    }
}
