//! One variant of a structure, checked and turned into numbers.

use alloc::format;
use alloc::vec::Vec;

use super::{Canvas, MAX_SIDE};
use crate::chance::Dice;
use crate::config::{Draw, Form};
use crate::error::{check_grid, check_option, check_size, mistake};
use crate::math::per_axis;
use crate::names::Names;
use crate::{Chance, Structure, TerrainError};

/// The floor plan of a variant, before it is turned.
#[derive(Debug)]
pub(super) struct Plan {
    pub(super) size: [u32; 2],
    /// The raw ids of a grid's cells, or of the items that a function may use.
    pub(super) items: Vec<u16>,
    /// `None` for a grid.
    draw: Option<Draw>,
    /// The sum of the weights up to and including this one's.
    pub(super) weight_so_far: f64,
}

impl Plan {
    fn new(path: &str, form: &Form, weight_so_far: f64, names: &mut Names) -> Result<Self, TerrainError> {
        let mut items = Vec::new();
        match form {
            Form::Grid(rows) => {
                let size = check_grid(path, rows, MAX_SIDE as usize)?.map(|side| side as u32);
                for (y, row) in rows.iter().enumerate() {
                    for (x, name) in row.iter().enumerate() {
                        let path = format_args!("{path}[{y}][{x}]");
                        // The raw id 0 is an empty cell.
                        items.push(if name.is_empty() { 0 } else { names.add(path, name)?.raw() });
                    }
                }
                Ok(Self { size, items, draw: None, weight_so_far })
            }
            Form::Function { size, items: listed, draw } => {
                check_size(path, size.map(|side| side as usize), MAX_SIDE as usize)?;
                for (n, name) in listed.iter().enumerate() {
                    items.push(names.add(format_args!("{path}.items[{n}]"), name)?.raw());
                }
                Ok(Self { size: *size, items, draw: Some(draw.clone()), weight_so_far })
            }
        }
    }

    /// The cells of canvas that it needs. A grid needs none.
    pub(super) fn canvas_len(&self) -> usize {
        if self.draw.is_some() { (self.size[0] * self.size[1]) as usize } else { 0 }
    }

    /// The size and the cells of the shape at `origin`. Rows are as far apart as the plan is wide.
    pub(super) fn cells<'a>(&'a self, dice: Dice, origin: [i64; 2], canvas: &'a mut [u16]) -> ([u32; 2], &'a [u16]) {
        let Some(draw) = &self.draw else { return (self.size, &self.items) };
        // The canvas is shared, and still holds the last site that was drawn.
        let cells = &mut canvas[..(self.size[0] * self.size[1]) as usize];
        cells.fill(0);
        let place = per_axis(|axis| origin[axis] as i32);
        let chance = Chance::new(dice.numbered(1), origin);
        let mut canvas =
            Canvas { place, chance, size: self.size, pitch: self.size[0] as usize, items: &self.items, cells };
        draw.0(&mut canvas);
        (canvas.size, canvas.cells)
    }
}

/// The plans of all of a structure's variants.
pub(super) fn plans(path: &str, structure: &Structure, names: &mut Names) -> Result<Vec<Plan>, TerrainError> {
    let mut plans = Vec::new();
    let mut weight = 0.0;
    for (n, variant) in structure.variants.iter().enumerate() {
        let long_path = format!("{path}.variants[{n}]");
        weight += check_option(format_args!("{long_path}.weight"), variant.weight, [0.0, 1e6])?;
        // An error names the field that a config file would have.
        let path = match variant.shape.0 {
            Form::Grid(_) if structure.variants.len() == 1 => format!("{path}.data"),
            Form::Grid(_) => format!("{long_path}.data"),
            Form::Function { .. } => format!("{long_path}.shape"),
        };
        plans.push(Plan::new(&path, &variant.shape.0, weight, names)?);
    }
    if weight == 0.0 {
        return Err(mistake(format_args!("{path}.variants"), "has none with a weight above 0; add one"));
    }
    Ok(plans)
}
