//! Shared trees under transforms.

mod error;
mod level;
mod query;
mod shapes;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

pub use error::InstanceError;
pub use query::SceneQuery;

use crate::bvh::{BoxTree, Bvh, RootAddress};
use crate::transform::{Placement, Transform};

/// The room that a scene without any takes at its first instance.
const FIRST_CAPACITY: usize = 16;

/// Names an instance of a [`Scene`]. Once that is removed, the name matches nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InstanceId {
    index: u32,
    generation: u32,
}

impl InstanceId {
    /// A number below the scene's capacity that no other of its instances has now, for arrays of your own data.
    #[must_use]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// The name as one number.
    #[must_use]
    pub const fn to_bits(self) -> u64 {
        ((self.generation as u64) << 32) | self.index as u64
    }

    /// The name that gave these [bits](Self::to_bits).
    #[must_use]
    pub const fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// What every query reads of an instance.
#[derive(Clone)]
pub(crate) struct Instance {
    tree: Arc<Bvh>,
    root: RootAddress,
    pub(crate) placement: Placement,
    layers: u32,
    pub(crate) id: InstanceId,
}

/// The rest, which outlives the instance.
#[derive(Clone, Copy)]
struct Record {
    transform: Transform,
    /// The scene's clock when the instance last moved.
    moved_at: u64,
    /// How many instances have been removed from this index.
    generation: u32,
    /// While the index is free, the next that is.
    next_free: usize,
}

/// A world of instances: trees that are shared, each under a [`Transform`] of its own.
///
/// Instances come, move and go one at a time. Nothing is rebuilt, and within the capacity nothing is allocated.
/// Ask questions through [`query`](Self::query).
///
/// ```
/// use std::sync::Arc;
/// use lite_geom::{Bvh, Mesh, Ray, Scene, Transform};
///
/// let slab = Arc::new(Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?));
/// let mut scene = Scene::with_capacity(100);
/// let floor = scene.insert(slab.clone(), Transform::IDENTITY)?;
/// let lift = scene.insert(slab, Transform::at([0.0, 1.0, 0.0]).with_scale([0.2; 3]))?;
///
/// let down = Ray::new([0.0, 5.0, 0.0], [0.0, -1.0, 0.0])?;
/// assert_eq!(scene.query().raycast(&down).map(|(id, hit)| (id, hit.distance)), Some((lift, 4.0)));
/// scene.set_transform(lift, Transform::at([30.0, 1.0, 0.0]))?;
/// assert_eq!(scene.query().raycast(&down).map(|(id, hit)| (id, hit.distance)), Some((floor, 5.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A scene is `Send` and `Sync`, so threads can query it at once. Build a chunk's tree on a worker thread, and insert
/// it on the main one. A clone shares the trees, which makes it a snapshot for rollback. There is no file format: store
/// the [trees](Bvh::to_bytes), and insert them again.
///
/// # Far from the origin
///
/// An `f32` is only good to 8 mm at 100 km. So positions in the world are `f64`: those of transforms, characters and [a
/// query's origin](SceneQuery::with_origin). Everything in `f32` is measured from one of those. An instance must lie
/// wholly within ±1e8.
///
/// Positions are rounded to multiples of 2⁻²⁶, on which an `f64` adds exactly. Move a whole world and its queries'
/// origin by such a multiple, and every answer keeps its bits. Only the order in which a closure is called may change.
///
/// Triangles are tested in `f64`, rays included, so no ray slips between two instances whose edges coincide. Edges do
/// coincide if chunks are moved by a size that `f32` holds exactly, and turned only by quarter turns.
///
/// The boxes round instances are padded by 2e-6 of their distance from the origin, which is 0.2 m at 100 km. That costs
/// a little time, and never changes an answer.
#[derive(Clone)]
pub struct Scene {
    instances: Vec<Option<Instance>>,
    records: Vec<Record>,
    boxes: BoxTree,
    /// The first of the chain of free indices. The chain ends at the capacity.
    first_free: usize,
    len: usize,
    /// Counts the moves of instances, so that a character can tell which have moved since it did.
    pub(crate) clock: u64,
}

impl Scene {
    /// The most instances that a scene may have.
    pub const MAX_INSTANCES: usize = 1 << 24;

    /// An empty scene, which takes memory as it grows.
    #[must_use]
    pub fn new() -> Self {
        Self { instances: Vec::new(), records: Vec::new(), boxes: BoxTree::new(), first_free: 0, len: 0, clock: 0 }
    }

    /// An empty scene with room for this many instances, up to [`MAX_INSTANCES`](Self::MAX_INSTANCES), at about 400
    /// bytes each. Beyond that it doubles, as a `Vec` does.
    #[must_use]
    pub fn with_capacity(capacity: usize) -> Self {
        let mut scene = Self::new();
        scene.grow(capacity);
        scene
    }

    /// The number of instances.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no instances.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How many instances there is room for without allocating.
    #[must_use]
    pub const fn capacity(&self) -> usize {
        self.instances.len()
    }

    /// Adds an instance of a tree, on layer 0. Give an `Arc<Bvh>` to share the tree; a bare one is put into a new
    /// `Arc`.
    ///
    /// # Errors
    /// Fails if the transform is faulty or carries the mesh out of range, or the scene is full.
    pub fn insert(&mut self, tree: impl Into<Arc<Bvh>>, transform: Transform) -> Result<InstanceId, InstanceError> {
        let tree = tree.into();
        let (placement, block) = Placement::new(&transform, &tree.bounds())?;
        if self.len == Self::MAX_INSTANCES {
            return Err(InstanceError::Full);
        }
        if self.len == self.capacity() {
            self.grow(FIRST_CAPACITY.max(2 * self.len));
        }
        let index = self.first_free;
        let record = &mut self.records[index];
        record.transform = transform;
        record.moved_at = 0;
        self.first_free = record.next_free;
        let id = InstanceId { index: index as u32, generation: record.generation };
        self.instances[index] = Some(Instance { root: tree.root_address(), tree, placement, layers: 1, id });
        self.boxes.insert(index, &block);
        self.len += 1;
        Ok(id)
    }

    /// Removes an instance if it is there. Its tree is handed back, so that you choose where it is freed.
    pub fn remove(&mut self, id: InstanceId) -> Option<Arc<Bvh>> {
        let instance = self.instances.get_mut(id.index())?.take_if(|instance| instance.id == id)?;
        let record = &mut self.records[id.index()];
        record.generation = record.generation.wrapping_add(1);
        record.next_free = self.first_free;
        self.first_free = id.index();
        self.boxes.remove(id.index());
        self.len -= 1;
        Some(instance.tree)
    }

    /// Moves an instance. A [`Character`](crate::Character) that stands on it follows at its next move.
    ///
    /// # Errors
    /// Fails if the instance is not there, or the transform is faulty or carries the mesh out of range.
    pub fn set_transform(&mut self, id: InstanceId, transform: Transform) -> Result<(), InstanceError> {
        let instance = find(&mut self.instances, id)?;
        let record = &mut self.records[id.index()];
        if record.transform == transform {
            return Ok(());
        }
        let (placement, block) = Placement::new(&transform, &instance.tree.bounds())?;
        instance.placement = placement;
        self.clock += 1;
        record.transform = transform;
        record.moved_at = self.clock;
        self.boxes.update(id.index(), &block);
        Ok(())
    }

    /// Gives an instance another tree, such as a finer level of detail or a chunk that was dug, and returns the old
    /// one.
    ///
    /// # Errors
    /// Fails if the instance is not there, or its transform carries the new mesh out of range.
    pub fn set_tree(&mut self, id: InstanceId, tree: impl Into<Arc<Bvh>>) -> Result<Arc<Bvh>, InstanceError> {
        let tree = tree.into();
        let instance = find(&mut self.instances, id)?;
        let (_, block) = Placement::new(&self.records[id.index()].transform, &tree.bounds())?;
        self.boxes.update(id.index(), &block);
        instance.root = tree.root_address();
        Ok(core::mem::replace(&mut instance.tree, tree))
    }

    /// Puts an instance on layers, one bit for each; see [`SceneQuery::with_layers`]. With none, no query sees it.
    ///
    /// # Errors
    /// Fails if the instance is not there.
    pub fn set_layers(&mut self, id: InstanceId, layers: u32) -> Result<(), InstanceError> {
        find(&mut self.instances, id)?.layers = layers;
        Ok(())
    }

    /// An instance's transform, if the instance is there.
    #[must_use]
    pub fn transform(&self, id: InstanceId) -> Option<Transform> {
        self.instance(id).map(|_| self.records[id.index()].transform)
    }

    /// An instance's tree, if the instance is there.
    #[must_use]
    pub fn tree(&self, id: InstanceId) -> Option<&Arc<Bvh>> {
        self.instance(id).map(|instance| &instance.tree)
    }

    /// An instance's layers, if the instance is there.
    #[must_use]
    pub fn layers(&self, id: InstanceId) -> Option<u32> {
        self.instance(id).map(|instance| instance.layers)
    }

    /// Every instance, by rising index.
    pub fn ids(&self) -> impl Iterator<Item = InstanceId> {
        self.instances.iter().flatten().map(|instance| instance.id)
    }

    pub(crate) fn instance(&self, id: InstanceId) -> Option<&Instance> {
        self.instances.get(id.index())?.as_ref().filter(|instance| instance.id == id)
    }

    /// Whether an instance that is there has moved since the clock showed `time`.
    pub(crate) fn has_moved_since(&self, id: InstanceId, time: u64) -> bool {
        self.records[id.index()].moved_at > time
    }

    fn grow(&mut self, capacity: usize) {
        let capacity = capacity.min(Self::MAX_INSTANCES);
        let free = |index| Record { transform: Transform::IDENTITY, moved_at: 0, generation: 0, next_free: index + 1 };
        self.records.extend((self.records.len()..capacity).map(free));
        self.instances.resize(capacity, None);
        self.boxes.grow(capacity);
    }
}

fn find(instances: &mut [Option<Instance>], id: InstanceId) -> Result<&mut Instance, InstanceError> {
    let instance = instances.get_mut(id.index()).and_then(Option::as_mut);
    instance.filter(|instance| instance.id == id).ok_or(InstanceError::Missing { id })
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("instances", &self.len).field("capacity", &self.capacity()).finish()
    }
}
