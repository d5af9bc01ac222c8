//! How the field of air lies in its buffers: node by node, in rows from the bottom.
//!
//! It is not in a texture, because the gusts already take all 4 storage textures that WebGPU promises a pass.

use lite_automata::Rect;
use lite_automata::backend::{self, Node};

use super::{Layout, WORD, list_bytes};
use crate::shared_struct::shared_struct;

/// The size of a struct that only WGSL reads and writes.
pub(crate) const SITE_BYTES: u64 = size_of::<AirNode>() as u64 + 4 * WORD;

shared_struct! {
    /// A [`Node`] in whole words.
    pub(crate) struct AirNode {
        pub(crate) speeds: [i32; 2],
        pressure: i32,
        breeze: i32,
        blast: i32,
    }
}

impl AirNode {
    pub(crate) fn of(node: Node) -> Self {
        bytemuck::cast(bytemuck::cast::<_, [i16; 5]>(node).map(i32::from))
    }

    pub(crate) fn to_node(self) -> Node {
        bytemuck::cast(bytemuck::cast::<_, [i32; 5]>(self).map(|number| number as i16))
    }
}

impl Layout {
    /// All of the nodes. A world without air has none.
    pub(crate) fn nodes(&self) -> Rect {
        if self.options.air { backend::nodes_in(Rect::new([0, 0], self.size), self.size) } else { Rect::default() }
    }

    pub(crate) fn air_bytes(&self) -> u64 {
        list_bytes(self.nodes().size.iter().product(), size_of::<AirNode>() as u64)
    }

    pub(crate) fn air_site_bytes(&self) -> u64 {
        list_bytes(self.nodes().size.iter().product(), SITE_BYTES)
    }
}
