//! All that a kernel can bind. wgpu's layouts and the declarations in WGSL are both made from this list.

use bytemuck::Contiguous;

use crate::device::buffer_binding;

/// Each has the same binding number in every pass: its place in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
pub(crate) enum Binding {
    Setup,
    State,
    Rules,
    /// The world between steps.
    Cells,
    Planes,
    /// The world as the spread leaves it. In a chunk that is far from all activity it equals `Cells`.
    SpreadCells,
    /// Likewise, but only the carried planes.
    SpreadPlanes,
    Segments,
    /// Counts that put events and pieces of debris in order.
    Counts,
    Events,
    Debris,
    Flights,
    /// The edit that is being made.
    Edit,
    /// The same buffer, for the kernel that makes an edit of an explosive.
    Armed,
    /// The nodes of the field of air, and what its kernels know about each.
    Air,
    AirSites,
    /// Where this step has work.
    Lists,
    /// The same buffer, for the kernels that fill it.
    NewLists,
    /// The arguments of indirect dispatches. A pass that binds it cannot be dispatched by it.
    Launches,
    /// During a shift, the material of the piece of debris that is to land in each cell. It is the buffer of the
    /// segments, which also has a byte a cell, and which the next step writes anew.
    Landed,
    /// This and all after it exist only in a world with waves. It says where in a step a dispatch is.
    Beat,
    /// The field of a round.
    Field,
    /// What the waves do with each chunk in this step.
    Marks,
    /// For each place, another of the same body of liquid.
    Labels,
    Offers,
    /// The length of each of a step's lists of offers.
    Lengths,
}

/// How a binding is used. A buffer comes with its type in WGSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Uniform(&'static str),
    /// One of many in a buffer. Each dispatch is given the offset of its own.
    UniformAtOffset(&'static str),
    Read(&'static str),
    ReadWrite(&'static str),
    /// Words that can be read and written, one for each cell.
    Texture,
    TextureArray,
}

impl Access {
    pub(crate) const fn is_storage_buffer(self) -> bool {
        matches!(self, Self::Read(_) | Self::ReadWrite(_))
    }

    pub(crate) const fn is_storage_texture(self) -> bool {
        matches!(self, Self::Texture | Self::TextureArray)
    }
}

impl Binding {
    /// Its name in WGSL, and how it is used.
    const fn facts(self) -> (&'static str, Access) {
        match self {
            Self::Setup => ("setup", Access::Uniform("Setup")),
            Self::State => ("state", Access::ReadWrite("State")),
            Self::Rules => ("rules", Access::Read("Rules")),
            Self::Cells => ("cells", Access::Texture),
            Self::Planes => ("planes", Access::TextureArray),
            Self::SpreadCells => ("spread_cells", Access::Texture),
            Self::SpreadPlanes => ("spread_planes", Access::TextureArray),
            Self::Segments => ("segments", Access::ReadWrite("array<Segment>")),
            Self::Counts => ("counts", Access::ReadWrite("array<atomic<u32>>")),
            Self::Events => ("events", Access::ReadWrite("array<EventRecord>")),
            Self::Debris => ("debris", Access::ReadWrite("array<Particle>")),
            Self::Flights => ("flights", Access::ReadWrite("array<Flight>")),
            Self::Edit => ("edit", Access::Read("Edit")),
            Self::Armed => ("armed", Access::ReadWrite("Edit")),
            Self::Air => ("air", Access::ReadWrite("array<AirNode>")),
            Self::AirSites => ("air_sites", Access::ReadWrite("array<AirSite>")),
            Self::Lists => ("lists", Access::Read("array<u32>")),
            Self::NewLists => ("new_lists", Access::ReadWrite("array<atomic<u32>>")),
            Self::Launches => ("launches", Access::ReadWrite("array<array<atomic<u32>, 3>>")),
            Self::Landed => ("landed", Access::ReadWrite("array<atomic<u32>>")),
            Self::Beat => ("beat", Access::UniformAtOffset("Beat")),
            Self::Field => ("field", Access::TextureArray),
            Self::Marks => ("marks", Access::ReadWrite("array<atomic<u32>>")),
            Self::Labels => ("labels", Access::ReadWrite("array<atomic<u32>>")),
            Self::Offers => ("offers", Access::ReadWrite("array<Offer>")),
            Self::Lengths => ("lengths", Access::ReadWrite("array<atomic<u32>>")),
        }
    }

    pub(crate) const fn access(self) -> Access {
        self.facts().1
    }

    pub(super) fn declaration(self) -> String {
        let (name, access) = self.facts();
        let variable = match access {
            Access::Uniform(ty) | Access::UniformAtOffset(ty) => format!("var<uniform> {name}: {ty}"),
            Access::Read(ty) => format!("var<storage, read> {name}: {ty}"),
            Access::ReadWrite(ty) => format!("var<storage, read_write> {name}: {ty}"),
            Access::Texture => format!("var {name}: texture_storage_2d<r32uint, read_write>"),
            Access::TextureArray => format!("var {name}: texture_storage_2d_array<r32uint, read_write>"),
        };
        format!("@group(0) @binding({}) {variable};\n", self as u32)
    }

    pub(crate) fn layout_entry(self) -> wgpu::BindGroupLayoutEntry {
        let words = |view_dimension| wgpu::BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::ReadWrite,
            format: wgpu::TextureFormat::R32Uint,
            view_dimension,
        };
        let ty = match self.access() {
            Access::Uniform(_) => buffer_binding(wgpu::BufferBindingType::Uniform),
            Access::UniformAtOffset(_) => wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: true,
                min_binding_size: None,
            },
            Access::Read(_) => buffer_binding(wgpu::BufferBindingType::Storage { read_only: true }),
            Access::ReadWrite(_) => buffer_binding(wgpu::BufferBindingType::Storage { read_only: false }),
            Access::Texture => words(wgpu::TextureViewDimension::D2),
            Access::TextureArray => words(wgpu::TextureViewDimension::D2Array),
        };
        wgpu::BindGroupLayoutEntry { binding: self as u32, visibility: wgpu::ShaderStages::COMPUTE, ty, count: None }
    }
}
