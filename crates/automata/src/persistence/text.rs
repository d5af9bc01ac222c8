use alloc::string::String;
use core::fmt;

use crate::{MaterialId, Materials, World, WorldError, WorldOptions};

/// The character of each default material, by id.
const GLYPHS: &str = ".#rswofka";
/// What is written for a material that has no character.
const NO_GLYPH: char = '?';
const BYTE_ORDER_MARK: char = '\u{FEFF}';
/// What an editor may leave unseen at the end of a line.
const BLANKS: [char; 2] = [' ', '\t'];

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

/// The rows of a scene, top first, without what editors leave around them.
fn rows(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).trim_end_matches(['\r', '\n']);
    // Lines of one length were padded on purpose. In any other scene, a stray space would move the right wall.
    let mut lengths = text.lines().map(|line| line.chars().count());
    let first = lengths.next();
    let is_padded = lengths.all(|length| Some(length) == first);
    let ignored: &[char] = if is_padded { &[] } else { &BLANKS };
    let text = text.trim_end_matches(|last| ignored.contains(&last) || matches!(last, '\r' | '\n'));
    text.lines().map(move |line| line.trim_end_matches(ignored))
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
    /// Spaces at the ends of lines are ignored, unless every line has the same length.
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
        for (above, row) in rows(text).enumerate() {
            if let Some((before, found)) =
                row.chars().enumerate().find(|&(_, glyph)| materials.of_glyph(glyph).is_none())
            {
                return Err(TextError::Character { line: above + 1, column: before + 1, found });
            }
        }
        let size = Self::size_of_text(text);
        if size[0] == 0 {
            return Err(TextError::Empty);
        }
        let mut world = Self::with_materials(size, options, materials).map_err(TextError::World)?;
        for (y, line) in (0..).zip(rows(text).rev()) {
            for (x, glyph) in (0..).zip(line.chars()) {
                let material = world.materials.of_glyph(glyph).unwrap_or_default();
                world.set([x, y], material).map_err(TextError::World)?;
            }
        }
        Ok(world)
    }

    /// The width and height of the world that [`from_text`](Self::from_text) would make. A short text can describe a
    /// huge world, so check this before you read a stranger's.
    ///
    /// ```
    /// assert_eq!(lite_automata::World::size_of_text("sw   \n\n###\n"), [3, 3]);
    /// ```
    #[must_use]
    pub fn size_of_text(text: &str) -> [u32; 2] {
        let size = rows(text).fold([0, 0], |[width, height], row| [row.chars().count().max(width), height + 1]);
        size.map(|side| u32::try_from(side).unwrap_or(u32::MAX))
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
