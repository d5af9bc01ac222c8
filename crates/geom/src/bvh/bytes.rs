//! The stored tree. `docs/reference/formats.md` gives the format.
//!
//! Only the triangles and the tree's shape are stored. Boxes and normals are worked out again, so that no file can make
//! a query miss a triangle.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::Bvh;
use super::layout::{Child, Leaf, LeafPlanes, MAX_DEPTH, Node, WIDTH};
use crate::mesh::{Mesh, MeshError, check_triangle_count};
use crate::shape::Aabb;

const MAGIC: [u8; 4] = *b"LBVH";
const VERSION: u32 = 1;
/// The magic, the version and the checksum, which covers all that follows it.
const PREFIX_WORDS: usize = 3;
/// Those, and the numbers of triangles, nodes and leaves.
const HEADER_WORDS: usize = PREFIX_WORDS + 3;
const TRIANGLE_WORDS: usize = 9;
/// Stands in a slot or a lane that is not used.
const UNUSED: u32 = u32::MAX;

type Word = [u8; 4];

impl Bvh {
    /// The tree and its triangles as bytes, about 43 a triangle, which every later release can read.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let counts = [self.triangle_count, self.nodes.len(), self.leaves.len()];
        let mut words = vec![[0; 4]; word_count(counts.map(|count| count as u32)) as usize];
        let (header, body) = words.split_at_mut(HEADER_WORDS);
        let (corners, shape) = body.split_at_mut(TRIANGLE_WORDS * self.triangle_count);
        let (nodes, leaves) = shape.as_chunks_mut::<WIDTH>().0.split_at_mut(self.nodes.len());
        for (stored, node) in nodes.iter_mut().zip(&self.nodes) {
            *stored = node.children.map(|child| child.0.to_le_bytes());
        }
        for ((stored, leaf), planes) in leaves.iter_mut().zip(&self.leaves).zip(&self.planes) {
            *stored = [UNUSED.to_le_bytes(); WIDTH];
            for (lane, &number) in leaf.triangles.iter().enumerate().take(planes.used.count_ones() as usize) {
                stored[lane] = number.to_le_bytes();
                let triangle = leaf.triangle(lane).0.map(|corner| corner.map(f32::to_le_bytes));
                corners[TRIANGLE_WORDS * number as usize..][..TRIANGLE_WORDS].copy_from_slice(triangle.as_flattened());
            }
        }
        header[PREFIX_WORDS..].copy_from_slice(&counts.map(|count| (count as u32).to_le_bytes()));
        let checksum = crc32fast::hash(words[PREFIX_WORDS..].as_flattened());
        words[..PREFIX_WORDS].copy_from_slice(&[MAGIC, VERSION.to_le_bytes(), checksum.to_le_bytes()]);
        words.into_flattened()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, which is quicker than building the tree.
    ///
    /// All of it is checked, so the bytes need not be trusted. Loading takes at most 16 times their length in memory,
    /// and none before the length and the checksum have passed. The tree may be at most 17 levels deep.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh};
    /// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// let bytes = floor.to_bytes();
    /// assert_eq!(Bvh::from_bytes(&bytes)?.bounds(), floor.bounds());
    /// assert!(Bvh::from_bytes(&bytes[..40]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the bytes are no stored tree, are of a later version, are cut short or are damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BvhBytesError> {
        // 1. Check the header, the length and the checksum, before any memory is taken.
        if !bytes.starts_with(&MAGIC) {
            return Err(BvhBytesError::NotATree);
        }
        let length_error = |words: u64| BvhBytesError::Length { needed: 4 * words, got: bytes.len() };
        let Some((header, body)) = bytes.as_chunks().0.split_first_chunk::<HEADER_WORDS>() else {
            return Err(length_error(HEADER_WORDS as u64));
        };
        let [_, version, checksum, counts @ ..] = header.map(u32::from_le_bytes);
        if version != VERSION {
            return Err(BvhBytesError::Version { found: version });
        }
        if 4 * word_count(counts) != bytes.len() as u64 {
            return Err(length_error(word_count(counts)));
        }
        if crc32fast::hash(&bytes[4 * PREFIX_WORDS..]) != checksum {
            return Err(BvhBytesError::Checksum);
        }
        let [triangle_count, node_count, _] = counts.map(|count| count as usize);
        check_triangle_count(triangle_count).map_err(BvhBytesError::Mesh)?;

        // 2. Read the triangles and the shape.
        let (corners, shape) = body.split_at(TRIANGLE_WORDS * triangle_count);
        let corners: Vec<[f32; 3]> =
            corners.as_chunks().0.iter().map(|corner| corner.map(f32::from_le_bytes)).collect();
        let mesh = Mesh::unindexed(&corners).map_err(BvhBytesError::Mesh)?;
        let (nodes, leaves) = shape.as_chunks().0.split_at(node_count);
        let nodes = read_nodes(nodes, leaves.len()).ok_or(BvhBytesError::Structure)?;
        let (leaves, planes) = read_leaves(leaves, triangle_count).ok_or(BvhBytesError::Structure)?;

        // 3. Work out the rest.
        let mut bvh = Self { nodes, leaves, planes, triangle_count, bounds: Aabb::EMPTY, magnitude: 0.0 };
        bvh.fit(&mesh);
        Ok(bvh)
    }
}

fn word_count(counts: [u32; 3]) -> u64 {
    let [triangles, nodes, leaves] = counts.map(u64::from);
    HEADER_WORDS as u64 + TRIANGLE_WORDS as u64 * triangles + WIDTH as u64 * (nodes + leaves)
}

/// `None` unless the nodes are one tree, within the depth limit, that holds each leaf once and has parents first.
fn read_nodes(stored: &[[Word; WIDTH]], leaf_count: usize) -> Option<Vec<Node>> {
    // A node's depth is 0 until its parent has been read.
    let mut depths = vec![0; stored.len()];
    *depths.first_mut()? = 1;
    let mut leaves = Checklist::new(leaf_count);
    let mut nodes = Vec::with_capacity(stored.len());
    for (index, words) in stored.iter().enumerate() {
        let children = words.map(|word| Child(u32::from_le_bytes(word)));
        // Only the root of a tree without triangles has no children.
        if !(1..=MAX_DEPTH).contains(&depths[index]) || (index > 0 && children == [Child::NONE; WIDTH]) {
            return None;
        }
        for child in children.into_iter().filter(|&child| child != Child::NONE) {
            if child.is_leaf() {
                leaves.tick(child.index())?;
            } else if depths.get(child.index()) == Some(&0) {
                depths[child.index()] = depths[index] + 1;
            } else {
                return None;
            }
        }
        nodes.push(Node { children, ..Node::EMPTY });
    }
    leaves.is_done().then_some(nodes)
}

/// `None` unless the leaves hold each triangle once, and none is empty.
fn read_leaves(stored: &[[Word; WIDTH]], triangle_count: usize) -> Option<(Vec<Leaf>, Vec<LeafPlanes>)> {
    let mut triangles = Checklist::new(triangle_count);
    let mut leaves = Vec::with_capacity(stored.len());
    let mut all_planes = Vec::with_capacity(stored.len());
    for words in stored {
        let numbers = words.map(u32::from_le_bytes);
        let count = numbers.iter().filter(|&&number| number != UNUSED).count();
        if count == 0 {
            return None;
        }
        // An unused lane among the used ones is refused here, as it is no triangle's number.
        numbers[..count].iter().try_for_each(|&number| triangles.tick(number as usize))?;
        let (leaf, planes) = Leaf::new(count, |lane| numbers[lane]);
        leaves.push(leaf);
        all_planes.push(planes);
    }
    triangles.is_done().then_some((leaves, all_planes))
}

/// Numbers that must each turn up once.
struct Checklist(Vec<bool>);

impl Checklist {
    fn new(count: usize) -> Self {
        Self(vec![false; count])
    }

    /// `None` if the number is not listed, or has turned up before.
    fn tick(&mut self, number: usize) -> Option<()> {
        let was_ticked = core::mem::replace(self.0.get_mut(number)?, true);
        (!was_ticked).then_some(())
    }

    fn is_done(&self) -> bool {
        !self.0.contains(&false)
    }
}

/// Why bytes were refused as a [`Bvh`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BvhBytesError {
    /// They do not begin with `LBVH`.
    NotATree,
    /// They are of a version that this release does not know.
    Version {
        /// That version.
        found: u32,
    },
    /// There are more or fewer than the header says.
    Length {
        /// How many there should be.
        needed: u64,
        /// How many there are.
        got: usize,
    },
    /// They have changed since they were written.
    Checksum,
    /// The triangles are faulty.
    Mesh(MeshError),
    /// The nodes and leaves are not a tree that holds each triangle once.
    Structure,
}

impl fmt::Display for BvhBytesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotATree => f.write_str("the bytes do not begin with LBVH; give what `Bvh::to_bytes` wrote"),
            Self::Version { found } => {
                write!(f, "the tree is of version {found} and this release reads {VERSION}; update lite-geom")
            }
            Self::Length { needed, got } => {
                write!(f, "the tree has {got} bytes and should have {needed}; give exactly what was written")
            }
            Self::Checksum => f.write_str("the tree's checksum is wrong, so it is damaged; build it from its mesh"),
            Self::Mesh(error) => write!(f, "in the stored tree, {error}"),
            Self::Structure => f.write_str("the tree does not hold each triangle once; build it from its mesh"),
        }
    }
}

impl core::error::Error for BvhBytesError {}
