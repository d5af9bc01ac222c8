//! The hero and the props. The cells that they hold are clear.

use eframe::egui::{Color32, Mesh};
use lite_automata_physics::{Body, BodyShape};

use super::viewpoint::Projection;
use crate::game::Game;

/// Facing right, from the top. `hero_color` gives the colour of each letter.
const HERO: [&str; 11] =
    [" yyy  ", "yyyyl ", "yyyyyy", " ffef ", " ffff ", " rrrr ", "rrrrrr", "rrrrrr", "frrrrf", " kkkk ", " bbbb "];
/// Together, and apart.
const LEGS: [[&str; 3]; 2] = [[" b  b ", " b  b ", " kk kk"], [" bb b ", "bb  bb", "k    k"]];

/// The distance in which the legs go apart and together again, in the world's units.
const STRIDE: f32 = 0.7;
/// Any slower, and the hero stands.
const MIN_WALKING_SPEED: f32 = 0.5;
const WATER_DENSITY: f32 = 1000.0;
/// A body further from the grid is not drawn, so that sums of its places cannot overflow.
const MAX_CELLS_AWAY: u32 = 1 << 16;

fn rgb(color: u32) -> Color32 {
    let [_, red, green, blue] = color.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

fn hero_color(body: &Body, [x, y]: [usize; 2], faces_left: bool) -> Option<u32> {
    let is_walking = body.velocity()[0].abs() > MIN_WALKING_SPEED;
    // The legs go by distance and not by time, so the feet do not slide.
    let is_mid_stride = body.position()[0].rem_euclid(STRIDE) < STRIDE / 2.0;
    let legs_are_apart = body.contacts().ground.is_none() || (is_walking && is_mid_stride);
    let row = HERO.iter().chain(&LEGS[usize::from(legs_are_apart)]).rev().nth(y)?.as_bytes();
    match row.get(if faces_left { 5_usize.checked_sub(x)? } else { x })? {
        b'y' => Some(0xF2_C2_30),
        b'l' => Some(0xFF_FF_F0),
        b'f' => Some(0xF6_CC_A4),
        b'r' => Some(0xDC_3C_3C),
        b'b' => Some(0x34_4C_8C),
        b'k' | b'e' => Some(0x2A_22_24),
        _ => None,
    }
}

fn prop_color(body: &Body, place: [i32; 2], [x, y]: [usize; 2]) -> u32 {
    let is_rim = [[1, 0], [-1, 0], [0, 1], [0, -1]].iter().any(|[dx, dy]| !body.covers([place[0] + dx, place[1] + dy]));
    let [width, height] = body.bounds().size.map(|side| side as usize);
    let (is_marked, [plain, marked, rim]) = match body.options().shape {
        // A ball, with a stripe.
        BodyShape::Circle(_) => (y.abs_diff(height / 2) < 2, [0xE8_50_48, 0xFA_F4_EC, 0xA0_30_34]),
        // A weight, with rivets.
        _ if body.options().density > WATER_DENSITY => (x % 5 == 2 && y % 5 == 2, [0x8A_94_A2, 0xD0_D8_E0, 0x4C_54_62]),
        // A crate, with a cross.
        _ if width == height => (x == y || x + y + 1 == width, [0xCC_98_58, 0x9C_6A_38, 0x7C_52_2C]),
        // A plank, with grain.
        _ => ((x + 5 * y) % 11 < 2, [0xD4_A8_6C, 0xB8_88_50, 0x8C_62_36]),
    };
    if is_rim {
        rim
    } else if is_marked {
        marked
    } else {
        plain
    }
}

/// `tint` multiplies every colour.
pub(super) fn draw(projection: &Projection, game: &Game, faces_left: bool, tint: Color32) -> Mesh {
    let mut mesh = Mesh::default();
    for (id, body) in game.bodies.iter() {
        let bounds = body.bounds();
        let drift = game.drift_of(body);
        let drawn = |place: [i32; 2]| [0, 1].map(|axis| place[axis].saturating_add(drift[axis]));
        let is_near = drawn(bounds.origin).iter().all(|at| at.unsigned_abs() < MAX_CELLS_AWAY);
        if !is_near
            || !projection.canvas.intersects(projection.rect(drawn(bounds.origin), bounds.size.map(u32::cast_signed)))
        {
            continue;
        }
        for place in bounds.places().filter(|&place| body.covers(place)) {
            let within = [0, 1].map(|axis| (place[axis] - bounds.origin[axis]) as usize);
            let color = if id == game.state.hero {
                hero_color(body, within, faces_left)
            } else {
                Some(prop_color(body, place, within))
            };
            if let Some(color) = color {
                mesh.add_colored_rect(projection.rect(drawn(place), [1, 1]), rgb(color) * tint);
            }
        }
    }
    mesh
}
