//! Changing a sand world. A brush changes only cells that pass the filter `replaces`: `LITE_ANY` for all, `LITE_EMPTY`
//! for air alone, or a material's id. `changed` gets the number of cells whose material has changed, and may be null.

use lite_automata::{Brush, MaterialId, Rect, Shape, Temperature, Units, WorldError};

use super::LiteSand;
use super::materials::{filter_of, registered};
use crate::pointers::{given, slice};
use crate::status::{Failure, LiteStatus, guard};

fn paint(
    sand: Option<&mut LiteSand>,
    material: u32,
    replaces: u32,
    changed: Option<&mut u32>,
    shape: impl FnOnce(Units) -> Result<Shape, WorldError>,
) -> LiteStatus {
    guard(|| {
        let game = &mut given(sand, "sand")?.game;
        let (material, _) = registered(game.world.materials(), material)?;
        let brush = Brush::new(material).only_replacing(filter_of(replaces, game)?);
        let count = game.world.paint(shape(game.world.units())?, brush)?;
        if let Some(changed) = changed {
            *changed = count as u32;
        }
        Ok(())
    })
}

/// Paints a disc. A radius of 0 is one cell.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_paint_circle(
    sand: Option<&mut LiteSand>,
    x: f32,
    y: f32,
    radius: f32,
    material: u32,
    replaces: u32,
    changed: Option<&mut u32>,
) -> LiteStatus {
    paint(sand, material, replaces, changed, |units| units.circle([x, y], radius))
}

/// Paints that disc all the way from one point to another.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_paint_line(
    sand: Option<&mut LiteSand>,
    x0: f32,
    y0: f32,
    x1: f32,
    y1: f32,
    radius: f32,
    material: u32,
    replaces: u32,
    changed: Option<&mut u32>,
) -> LiteStatus {
    paint(sand, material, replaces, changed, |units| units.line([x0, y0], [x1, y1], radius))
}

/// Paints from the cell that holds one corner to the cell that holds the opposite one, both included.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_paint_rect(
    sand: Option<&mut LiteSand>,
    x0: f32,
    y0: f32,
    x1: f32,
    y1: f32,
    material: u32,
    replaces: u32,
    changed: Option<&mut u32>,
) -> LiteStatus {
    paint(sand, material, replaces, changed, |units| units.rect([x0, y0], [x1, y1]))
}

/// Writes a material id into each cell of a rectangle, bottom row first. The rectangle is in cells, and `materials`
/// has exactly one id for each. What lies outside the world is skipped.
#[unsafe(no_mangle)]
unsafe extern "C" fn lite_sand_stamp(
    sand: Option<&mut LiteSand>,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    materials: *const u8,
    length: usize,
) -> LiteStatus {
    guard(|| {
        let world = &mut given(sand, "sand")?.game.world;
        // SAFETY: the caller promises this length.
        let materials = unsafe { slice(materials, length, "materials") }?;
        let needed = u64::from(width) * u64::from(height);
        if needed != length as u64 {
            return Err(Failure::value(format_args!("`materials` holds {length} ids; resize it to {needed}")));
        }
        if x.checked_add_unsigned(width).is_none() || y.checked_add_unsigned(height).is_none() {
            return Err(Failure::value("the rectangle ends beyond 2147483647; move it"));
        }
        for &id in materials {
            registered(world.materials(), id.into())?;
        }
        let bounds = world.bounds();
        for (&id, place) in materials.iter().zip(Rect::new([x, y], [width, height]).places()) {
            if bounds.contains(place) {
                world.set(place, MaterialId(id))?;
            }
        }
        Ok(())
    })
}

/// Sets off an explosion, which breaks solids no stronger than its power and throws what is loose, bodies too.
/// Stone needs a power of 1.35.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_explode(sand: Option<&mut LiteSand>, x: f32, y: f32, radius: f32, power: f32) -> LiteStatus {
    guard(|| {
        let game = &mut given(sand, "sand")?.game;
        game.explode(game.world.units().explosion([x, y], radius)?.with_power(power))?;
        Ok(())
    })
}

/// Sets the temperature at a point, in whole degrees Celsius. The world needs `heat`.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_set_temperature(sand: Option<&mut LiteSand>, x: f32, y: f32, celsius: i32) -> LiteStatus {
    guard(|| {
        let world = &mut given(sand, "sand")?.game.world;
        let [min, max] = [Temperature::MIN, Temperature::MAX].map(|limit| limit.to_celsius() as i32);
        if !(min..=max).contains(&celsius) {
            return Err(Failure::value(format_args!("the temperature is {celsius}; use {min} to {max}")));
        }
        Ok(world.set_temperature(world.units().place_of([x, y])?, Temperature::from_celsius(celsius as i16))?)
    })
}

/// The cells from the one that holds a corner to the one that holds the opposite corner.
fn cells_between(units: Units, corner: [f32; 2], opposite: [f32; 2]) -> Result<Rect, WorldError> {
    let a = units.place_of(corner)?;
    let b = units.place_of(opposite)?;
    let origin = [0, 1].map(|axis| a[axis].min(b[axis]));
    Ok(Rect::new(origin, [0, 1].map(|axis| a[axis].abs_diff(b[axis]).saturating_add(1))))
}

/// Adds a speed, in cells a step, to the liquid between two corners. The world needs `waves`.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_push_liquid(
    sand: Option<&mut LiteSand>,
    x0: f32,
    y0: f32,
    x1: f32,
    y1: f32,
    speed_x: f32,
    speed_y: f32,
) -> LiteStatus {
    guard(|| {
        let world = &mut given(sand, "sand")?.game.world;
        Ok(world.push_liquid(cells_between(world.units(), [x0, y0], [x1, y1])?, [speed_x, speed_y])?)
    })
}

/// Adds a speed, in cells a step, to the air between two corners. The world needs `air`.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_push_air(
    sand: Option<&mut LiteSand>,
    x0: f32,
    y0: f32,
    x1: f32,
    y1: f32,
    speed_x: f32,
    speed_y: f32,
) -> LiteStatus {
    guard(|| {
        let world = &mut given(sand, "sand")?.game.world;
        Ok(world.push_air(cells_between(world.units(), [x0, y0], [x1, y1])?, [speed_x, speed_y])?)
    })
}

/// Sets the wind under the open sky, in cells a step to the right: 0.2 is a breeze and 1 a gale. The world needs
/// `air`, and should be open to the left and the right.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_set_prevailing_wind(sand: Option<&mut LiteSand>, speed: f32) -> LiteStatus {
    guard(|| Ok(given(sand, "sand")?.game.world.set_prevailing_wind(speed)?))
}
