//! The tiling textures of materials, which share one texture.

use lite_automata::{MaterialId, Rect};
use wgpu::{TextureFormat, TextureUsages};

use crate::GpuError;
use crate::device::{Gpu, Texture};

/// The most pixels along a tile, and the side of the slot that each has.
pub(super) const TILE_SIDE: u32 = 256;
pub(super) const TILES_IN_ROW: u32 = 8;
const SLOTS: usize = 32;
/// Over the slots is one row with an entry for each material, as `looks.wgsl` describes.
const SIZE: [u32; 2] = [TILES_IN_ROW * TILE_SIDE, 1 + SLOTS as u32 / TILES_IN_ROW * TILE_SIDE];

#[derive(Debug, Default)]
pub(super) struct Tiles {
    /// Made for the first tile.
    pub(super) texture: Option<Texture>,
    owners: [Option<MaterialId>; SLOTS],
}

impl Tiles {
    pub(super) fn set(
        &mut self,
        gpu: &Gpu,
        material: MaterialId,
        size: [u32; 2],
        pixels: &[[u8; 4]],
    ) -> Result<(), GpuError> {
        let fits = size.iter().all(|side| (1..=TILE_SIDE).contains(side));
        GpuError::unless(fits, "size of a texture", "1 to 256 pixels a side")?;
        let is_whole = pixels.len() == (size[0] * size[1]) as usize;
        GpuError::unless(is_whole, "number of pixels of a texture", "its width times its height")?;
        let slot = self.slot_of(Some(material)).or_else(|| self.slot_of(None));
        let slot = slot.ok_or(GpuError::OutOfRange { name: "number of textures", allowed: "at most 32" })?;
        let texture = match &mut self.texture {
            Some(texture) => texture,
            none => none.insert(
                gpu.catch(|| gpu.texture("lite tiles", SIZE, TextureFormat::Rgba8Unorm, TextureUsages::COPY_DST))?,
            ),
        };
        self.owners[slot] = Some(material);
        let [column, row] = [slot as u32 % TILES_IN_ROW, slot as u32 / TILES_IN_ROW];
        let corner = [column * TILE_SIDE, 1 + row * TILE_SIDE].map(u32::cast_signed);
        gpu.write_texture(texture, 0, Rect::new(corner, size), pixels.as_flattened());
        self.write_entry(gpu, material, [slot as u8 + 1, (size[0] - 1) as u8, (size[1] - 1) as u8, 0]);
        Ok(())
    }

    pub(super) fn remove(&mut self, gpu: &Gpu, material: MaterialId) {
        if let Some(slot) = self.slot_of(Some(material)) {
            self.owners[slot] = None;
            self.write_entry(gpu, material, [0; 4]);
        }
    }

    fn slot_of(&self, owner: Option<MaterialId>) -> Option<usize> {
        self.owners.iter().position(|&other| other == owner)
    }

    fn write_entry(&self, gpu: &Gpu, material: MaterialId, entry: [u8; 4]) {
        if let Some(texture) = &self.texture {
            gpu.write_texture(texture, 0, Rect::new([material.0.into(), 0], [1, 1]), &entry);
        }
    }
}
