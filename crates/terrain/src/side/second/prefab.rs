//! A checked room, with its doors found.

use alloc::vec::Vec;
use alloc::{format, vec};

use super::{Room, SideBiome};
use crate::error::{check_count, check_option, check_size, mistake};
use crate::{Layer, SideOptions, TerrainError};

const MAX_ROOMS: usize = 256;
const MAX_SQUARES: usize = 256;
/// The widest and the highest room, as shares of the caves' spacing. Other caves then pass it by.
const MAX_SIZE: [f32; 2] = [0.5, 0.3];

#[derive(Clone, Debug)]
pub(super) struct Prefab {
    pub(super) room: Room,
    /// In cells.
    pub(super) size: [u32; 2],
    /// How many cells above the room's bottom the floor of its left and of its right door lies.
    pub(super) doors: [u32; 2],
    /// Whether it stands in each biome.
    pub(super) suits: Vec<bool>,
    /// Row by row, from the bottom.
    squares: Vec<Layer>,
    columns: usize,
}

impl Prefab {
    pub(super) fn all(options: &SideOptions, biomes: &[SideBiome]) -> Result<Vec<Self>, TerrainError> {
        let check = |(index, room)| Self::new(room, index, options, biomes);
        let Some(rooms) = &options.rooms else {
            // The default rooms give way to options that they do not fit.
            return Ok(Room::defaults().iter().enumerate().flat_map(check).collect());
        };
        check_count("rooms", rooms.len(), MAX_ROOMS)?;
        rooms.iter().enumerate().map(check).collect()
    }

    fn new(room: &Room, index: usize, options: &SideOptions, biomes: &[SideBiome]) -> Result<Self, TerrainError> {
        let path = format!("rooms[{index}]");
        check_option(format_args!("{path}.scale"), room.scale, [1, 64])?;
        check_option(format_args!("{path}.chance"), room.chance, [0.0, 100.0])?;
        check_option(format_args!("{path}.min_depth"), room.min_depth, [0.0, 1e9])?;
        if let Some(name) = room.biomes.iter().find(|&name| biomes.iter().all(|biome| biome.name != *name)) {
            let problem = format_args!("names the unknown biome {name:?}; use the name of one of the options'");
            return Err(mistake(format_args!("{path}.biomes"), problem));
        }
        let suits = biomes.iter().map(|biome| room.biomes.is_empty() || room.biomes.contains(&biome.name)).collect();

        let columns = room.rows.first().map_or(0, |row| row.chars().count());
        let counts = check_size(format_args!("{path}.rows"), [columns, room.rows.len()], MAX_SQUARES)?;
        let size @ [width, height] = counts.map(|count| count as u32 * room.scale);
        let spacing = libm::ceilf(crate::math::max(width as f32 / MAX_SIZE[0], height as f32 / MAX_SIZE[1]));
        if spacing > options.cave_spacing {
            let problem = format_args!("is {width} by {height} cells; shrink it, or raise `cave_spacing` to {spacing}");
            return Err(mistake(path, problem));
        }

        let squares = read_squares(room, columns, &path)?;
        // The character's box, in whole squares.
        let body = options.clearance.map(|side| side.div_ceil(room.scale) as usize);
        let Some(doors) = find_doors(&squares, counts, body) else {
            let [wide, high] = body;
            let problem =
                format_args!("has no way from its left to its right side; open one {wide} by {high} characters");
            return Err(mistake(path, problem));
        };
        Ok(Self { room: room.clone(), size, doors: doors.map(|row| row as u32 * room.scale), suits, squares, columns })
    }

    /// The cell that lies this far from the bottom left corner.
    pub(super) fn layer(&self, offset: [i64; 2]) -> Layer {
        let [column, row] = offset.map(|cells| cells as usize / self.room.scale as usize);
        self.squares[row * self.columns + column]
    }
}

fn read_squares(room: &Room, columns: usize, path: &str) -> Result<Vec<Layer>, TerrainError> {
    let mut squares = Vec::new();
    for (y, row) in room.rows.iter().enumerate().rev() {
        let count = row.chars().count();
        if count != columns {
            let problem =
                format_args!("has {count} characters, and the first row has {columns}; make them equally long");
            return Err(mistake(format_args!("{path}.rows[{y}]"), problem));
        }
        for character in row.chars() {
            let listed = room.legend.iter().find(|entry| entry.0 == character).map(|entry| entry.1);
            let Some(layer) = listed.or(matches!(character, '.' | ' ').then_some(Layer::CAVE)) else {
                let problem = format_args!("has the character {character:?}; add it to the legend");
                return Err(mistake(format_args!("{path}.rows[{y}]"), problem));
            };
            squares.push(layer);
        }
    }
    Ok(squares)
}

/// The lowest rows at which a box enters on the left and, having slid through, leaves on the right.
fn find_doors(squares: &[Layer], [columns, rows]: [usize; 2], [wide, high]: [usize; 2]) -> Option<[usize; 2]> {
    // The places of the box's bottom left corner that keep it inside the room.
    let last = [columns.checked_sub(wide)?, rows.checked_sub(high)?];
    let fits = |[x, y]: [usize; 2]| {
        let is_open = |row: usize| squares[row * columns + x..][..wide].iter().all(|&layer| layer == Layer::CAVE);
        x <= last[0] && y <= last[1] && (y..y + high).all(is_open)
    };
    // Flood from each opening in turn. What an earlier flood has reached leads nowhere, and so can stay marked.
    let mut is_reached = vec![false; squares.len()];
    for entry in 0..=last[1] {
        let mut pending = vec![[0, entry]];
        while let Some(place @ [x, y]) = pending.pop() {
            if fits(place) && !core::mem::replace(&mut is_reached[y * columns + x], true) {
                pending.extend([[x + 1, y], [x.wrapping_sub(1), y], [x, y + 1], [x, y.wrapping_sub(1)]]);
            }
        }
        if let Some(exit) = (0..=last[1]).find(|y| is_reached[y * columns + last[0]]) {
            return Some([entry, exit]);
        }
    }
    None
}
