//! What a fill writes: whole tiles, or a plane for each of their fields.

use crate::error::check_length;
use crate::math::vectorized;
use crate::sheet::{Sheet, Stage, paste};
use crate::{Id, TerrainError};

/// Everything about one place. What a model lacks, or `height_only` leaves out, is 0 or `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tile {
    /// The ground, or the bed under water, from -1 to 1. Multiply it by
    /// [`Terrain::height_scale`](crate::Terrain::height_scale) for tiles.
    pub height: f32,
    /// From -1, dry, to 1.
    pub moisture: f32,
    /// From -1, cold, to 1.
    pub temperature: f32,
    /// The height of the surface of the sea, a lake or a river. On dry land it equals `height`.
    pub water_level: f32,
    /// The biome, after child tiles. There is one unless the terrain has height only.
    pub biome: Option<Id>,
    /// The part of a structure or a road that lies here, such as `wall`, `door` or `bridge`.
    pub item: Option<Id>,
    /// The structure whose rectangle this is in, empty cells included.
    pub structure: Option<Id>,
    /// The tree, animal or other thing that stands here. There is none in a structure's rectangle.
    pub entity: Option<Id>,
}

/// Declares [`Planes`], with everything that must be done for each of its buffers.
macro_rules! planes {
    ($($(#[$doc:meta])* $setter:ident: $field:ident: $type:ty $(where $feature:literal)?),*) => {
        /// The buffers that a fill writes, each with one value a sample. Work that none of them needs is left undone.
        #[derive(Debug, Default)]
        #[non_exhaustive]
        pub struct Planes<'a> {
            $($(#[$doc])* $(#[cfg(feature = $feature)])? pub $field: Option<&'a mut [$type]>),*
        }

        impl<'a> Planes<'a> {
            $(
                #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
                #[must_use]
                $(#[cfg(feature = $feature)])?
                pub fn $setter(self, $field: &'a mut [$type]) -> Self {
                    Self { $field: Some($field), ..self }
                }
            )*

            pub(crate) fn check(&self, needed: u64) -> Result<(), TerrainError> {
                $(
                    $(#[cfg(feature = $feature)])?
                    self.$field.as_ref().map_or(Ok(()), |plane| check_length(stringify!($field), needed, plane.len()))?;
                )*
                Ok(())
            }

            /// Takes the first `len` values off each plane.
            #[cfg(feature = "threads")]
            pub(crate) fn split_off(&mut self, len: usize) -> Self {
                Self {$(
                    $(#[cfg(feature = $feature)])?
                    $field: self.$field.as_mut().and_then(|plane| plane.split_off_mut(..len))
                ),*}
            }
        }
    };
}

planes! {
    /// [`Tile::height`].
    with_height: height: f32,
    /// [`Tile::moisture`].
    with_moisture: moisture: f32,
    /// [`Tile::temperature`].
    with_temperature: temperature: f32,
    /// [`Tile::water_level`].
    with_water_level: water_level: f32,
    /// [`Tile::biome`].
    with_biome: biome: Option<Id>,
    /// [`Tile::item`].
    with_item: item: Option<Id>,
    /// [`Tile::structure`].
    with_structure: structure: Option<Id>,
    /// [`Tile::entity`].
    with_entity: entity: Option<Id>,
    /// [`Surface::normal`](crate::Surface::normal). It takes the heights of four more tiles for each sample of a
    /// coarse region.
    with_normal: normal: [f32; 3],
    /// The biomes around each sample, for blending textures.
    with_weights: weights: crate::Weights where "edition-2",
    /// Whole tiles.
    with_tiles: tiles: Tile
}

impl Planes<'_> {
    /// The last stage that any plane needs, but for the normals and the weights.
    pub(crate) fn stage(&self) -> Option<Stage> {
        if self.entity.is_some() || self.tiles.is_some() {
            Some(Stage::Entity)
        } else if self.item.is_some() || self.structure.is_some() {
            Some(Stage::Structure)
        } else if self.biome.is_some()
            || self.moisture.is_some()
            || self.temperature.is_some()
            || self.water_level.is_some()
        {
            Some(Stage::Biome)
        } else {
            self.height.is_some().then_some(Stage::Height)
        }
    }

    /// Copies a sheet to where it starts in planes with rows of some pitch.
    pub(crate) fn paste(&mut self, sheet: &Sheet, has_water: bool, at: ([usize; 2], usize)) {
        let size = sheet.window.size;
        let numbers = [
            (&sheet.height, &mut self.height),
            (&sheet.moisture, &mut self.moisture),
            (&sheet.temperature, &mut self.temperature),
            // A model without water uses that plane for other work.
            (if has_water { &sheet.water_level } else { &sheet.height }, &mut self.water_level),
        ];
        let ids = [
            (&sheet.biome, &mut self.biome),
            (&sheet.item, &mut self.item),
            (&sheet.structure, &mut self.structure),
            (&sheet.entity, &mut self.entity),
        ];
        vectorized!({
            for (from, to) in numbers {
                if let Some(to) = to {
                    paste((from, size), at, |number| number, to);
                }
            }
            for (from, to) in ids {
                if let Some(to) = to {
                    paste((from, size), at, Id::from_raw, to);
                }
            }
        });
        let Some(tiles) = &mut self.tiles else { return };
        let ([left, top], pitch) = at;
        for y in 0..size[1] {
            for (x, tile) in tiles[(top + y) * pitch + left..][..size[0]].iter_mut().enumerate() {
                *tile = sheet.tile(y * size[0] + x, has_water);
            }
        }
    }
}
