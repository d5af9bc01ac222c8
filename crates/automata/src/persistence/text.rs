use alloc::string::String;
use core::fmt;

use crate::{MaterialId, Materials, World, WorldError, WorldOptions};

/// The character of each default material, by id.
const GLYPHS: &str = ".#rswofka";
/// What is written for a material that has no character.
const NO_GLYPH: char = '?';
const BYTE_ORDER_MARK: char = '\u{FEFF}';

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
                 r stone, s sand, w water, o oil, f fire, k smoke, a acid or a material's symbol"
            ),
            Self::World(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for TextError {}

#[cfg(feature = "behaviours")]
impl TextError {
    /// The error in words. For an unknown character, it lists every symbol that `materials` have.
    #[must_use]
    pub fn explain(&self, materials: &Materials) -> String {
        use alloc::format;
        let Self::Character { line, column, found } = *self else { return format!("{self}") };
        let mut text = format!("line {line}, column {column}: unknown character {found:?}; use . or a space for air");
        for (id, material) in materials.iter() {
            let default = GLYPHS.chars().nth(id.0.into()).filter(|_| id != MaterialId::AIR);
            for symbol in default.into_iter().chain(material.symbol) {
                text += &format!(", {symbol} {}", material.name);
            }
        }
        text
    }
}

/// Whether a material may have this as its symbol.
#[cfg(feature = "behaviours")]
pub(crate) fn is_free_symbol(symbol: char) -> bool {
    let is_visible = !symbol.is_whitespace() && !symbol.is_control() && symbol != BYTE_ORDER_MARK;
    is_visible && symbol != NO_GLYPH && default_of(symbol).is_none()
}

fn default_of(glyph: char) -> Option<MaterialId> {
    GLYPHS.find(if glyph == ' ' { '.' } else { glyph.to_ascii_lowercase() }).map(|id| MaterialId(id as u8))
}

impl Materials {
    fn of_glyph(&self, glyph: char) -> Option<MaterialId> {
        #[cfg(feature = "behaviours")]
        return default_of(glyph).or_else(|| self.holder_of(glyph));
        #[cfg(not(feature = "behaviours"))]
        return default_of(glyph);
    }

    fn glyph_of(&self, id: MaterialId) -> char {
        let default = |id: MaterialId| GLYPHS.as_bytes().get(usize::from(id.0)).map(|&byte| char::from(byte));
        let glyph = default(id);
        #[cfg(feature = "behaviours")]
        let glyph = glyph.or(self.of(id).symbol).or(default(MaterialId::FIRE).filter(|_| self.of(id).is_flame()));
        glyph.unwrap_or(NO_GLYPH)
    }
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

    /// [`from_text`](Self::from_text) for a world with these materials. With the feature `behaviours`, the scene may
    /// also use the `symbol` of any of them, in the letter case that it has.
    ///
    /// # Errors
    /// As [`from_text`](Self::from_text).
    pub fn from_text_with_materials(
        text: &str,
        options: WorldOptions,
        materials: Materials,
    ) -> Result<Self, TextError> {
        let lines = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).trim_end_matches(['\r', '\n']).lines();
        let mut width = 0;
        let mut height = 0;
        for line in lines.clone() {
            width = width.max(line.chars().count());
            height += 1;
            if let Some((before, found)) =
                line.chars().enumerate().find(|&(_, glyph)| materials.of_glyph(glyph).is_none())
            {
                return Err(TextError::Character { line: height, column: before + 1, found });
            }
        }
        if width == 0 {
            return Err(TextError::Empty);
        }
        let size = [width, height].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        let mut world = Self::with_materials(size, options, materials).map_err(TextError::World)?;
        for (y, line) in (0..).zip(lines.rev()) {
            for (x, glyph) in (0..).zip(line.chars()) {
                let material = world.materials.of_glyph(glyph).unwrap_or_default();
                world.set([x, y], material).map_err(TextError::World)?;
            }
        }
        Ok(world)
    }

    /// The world in the form that [`from_text`](Self::from_text) reads, at full width and with the nine defaults in
    /// lower case. Another material is its symbol, or else `f` if it is a flame, or else `?`.
    #[must_use]
    pub fn to_text(&self) -> String {
        let [width, height] = self.size.map(|side| side as i32);
        let glyph = |place| self.materials.glyph_of(self.storage.get(place).material);
        (0..height).rev().flat_map(|y| (0..width).map(move |x| glyph([x, y])).chain(['\n'])).collect()
    }
}
