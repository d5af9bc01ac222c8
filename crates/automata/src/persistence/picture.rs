use alloc::vec::Vec;

use crate::{Cell, MaterialId, Materials, Rect, World, WorldError, WorldOptions};

/// A pixel with less alpha than this is air. Gas at its faintest has more.
const LEAST_ALPHA: u8 = 8;

impl World {
    /// A world from a picture, top row first. A clear pixel is air. Any other becomes the material
    /// with the nearest colour among those of its palette and the shades between them; alpha only breaks ties. No pixel
    /// becomes a material that would explode at once.
    ///
    /// A pixel counts as clear if its alpha is under 8.
    ///
    /// # Errors
    /// Fails unless `pixels` holds exactly one for each cell, or as [`World::new`] does.
    pub fn from_rgba(
        size: [u32; 2],
        options: WorldOptions,
        materials: Materials,
        pixels: &[[u8; 4]],
    ) -> Result<Self, WorldError> {
        Self::check_size(size)?;
        WorldError::check_length(Rect::new([0, 0], size), pixels.len())?;
        // Every colour that a material other than air can show.
        let mut swatches: Vec<([u8; 4], MaterialId)> = Vec::new();
        for (id, material) in materials.iter().skip(1).filter(|(_, material)| !material.is_explosive()) {
            let shades = (0..8).map(|variant| material.color(Cell::AIR.with_variant(variant)));
            swatches.extend(material.palette.colors().iter().copied().chain(shades).map(|color| (color, id)));
        }
        let nearest = |pixel: [u8; 4]| {
            let apart = |color: [u8; 4], channel: usize| u32::from(color[channel].abs_diff(pixel[channel])).pow(2);
            let distance = |color| (apart(color, 0) + apart(color, 1) + apart(color, 2), apart(color, 3));
            swatches.iter().min_by_key(|&&(color, _)| distance(color)).map_or(MaterialId::AIR, |&(_, id)| id)
        };

        let mut world = Self::with_materials(size, options, materials)?;
        // Neighbouring pixels are mostly equal, so the last answer is kept.
        let mut last_pixel = [0; 4];
        let mut material = MaterialId::AIR;
        for ([x, down], &pixel) in world.bounds().places().zip(pixels).filter(|(_, pixel)| pixel[3] >= LEAST_ALPHA) {
            if pixel != last_pixel {
                last_pixel = pixel;
                material = nearest(pixel);
            }
            world.set([x, size[1] as i32 - 1 - down], material)?;
        }
        Ok(world)
    }
}
