use alloc::string::String;
use core::fmt;

use crate::{MaterialId, Materials, World, WorldError, WorldOptions};

/// The character of each default material, by id.
const GLYPHS: &str = ".#rswofka";

/// Why a text scene could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextError {
    /// The text has no cells.
    Empty,
    /// A character stands for no material.
    Character {
        /// Its line, from 1.
        line: usize,
        /// Its column, from 1.
        column: usize,
        /// The character.
        found: char,
    },
    /// The world could not be built.
    World(WorldError),
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the scene is empty; write one character for each cell, top row first"),
            Self::Character { line, column, found } => write!(
                f,
                "line {line}, column {column}: unknown character {found:?}; use . or a space for air, # bedrock, \
                 r stone, s sand, w water, o oil, f fire, k smoke or a acid"
            ),
            Self::World(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for TextError {}

fn material_of(glyph: char) -> Option<MaterialId> {
    GLYPHS.find(if glyph == ' ' { '.' } else { glyph.to_ascii_lowercase() }).map(|id| MaterialId(id as u8))
}

impl World {
    /// Reads a scene with one character a cell, top row first, in either letter case: `.` or a space for air, `#`
    /// bedrock, `r` stone, `s` sand, `w` water, `o` oil, `f` fire, `k` smoke, `a` acid. Short lines are
    /// filled with air. So are empty ones, but for those at the end, which editors leave there and are dropped.
    ///
    /// # Errors
    /// Fails on any other character, on an empty scene, or as [`World::new`] does. The whole text is checked before
    /// the world is built.
    pub fn from_text(text: &str, options: WorldOptions) -> Result<Self, TextError> {
        Self::from_text_with_materials(text, options, Materials::default())
    }

    /// [`from_text`](Self::from_text) for a world with these materials.
    ///
    /// # Errors
    /// As [`from_text`](Self::from_text).
    pub fn from_text_with_materials(
        text: &str,
        options: WorldOptions,
        materials: Materials,
    ) -> Result<Self, TextError> {
        let lines = text.strip_prefix('\u{FEFF}').unwrap_or(text).trim_end_matches(['\r', '\n']).lines();
        let mut width = 0;
        let mut height = 0;
        for line in lines.clone() {
            // Every valid character is one byte.
            width = width.max(line.len());
            height += 1;
            if let Some((before, found)) = line.chars().enumerate().find(|&(_, glyph)| material_of(glyph).is_none()) {
                return Err(TextError::Character { line: height, column: before + 1, found });
            }
        }
        if width == 0 {
            return Err(TextError::Empty);
        }
        let size = [width, height].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        let mut world = Self::with_materials(size, options, materials).map_err(TextError::World)?;
        for (y, line) in (0..).zip(lines.rev()) {
            for (x, material) in (0..).zip(line.chars().filter_map(material_of)) {
                world.set([x, y], material).map_err(TextError::World)?;
            }
        }
        Ok(world)
    }

    /// The world in the form that [`from_text`](Self::from_text) reads, in lower case and at full width, with `?`
    /// for any material but the defaults.
    #[must_use]
    pub fn to_text(&self) -> String {
        let [width, height] = self.size.map(|side| side as i32);
        let glyph =
            |place| GLYPHS.as_bytes().get(usize::from(self.storage.get(place).material.0)).map_or('?', |&it| it.into());
        (0..height).rev().flat_map(|y| (0..width).map(move |x| glyph([x, y])).chain(['\n'])).collect()
    }
}
