//! How the sand view is lit: by day or by night, with the lifelike looks or without.

use eframe::egui::Color32;
use lite_automata_wgpu::{Camera, Lamp, Lighting, View};

use crate::game::{Game, SEA_LEVEL};

const NIGHT: [f32; 3] = [0.1, 0.12, 0.22];
const NIGHT_TINT: Color32 = Color32::from_rgb(46, 54, 92);
/// What falls where no other light does. By day it is enough to see the layers of the ground and find a cave.
const AMBIENT_BY_DAY: [f32; 3] = [0.14, 0.14, 0.18];
const AMBIENT_BY_NIGHT: [f32; 3] = [0.03, 0.035, 0.06];
const MOONLIGHT: [f32; 3] = [0.03, 0.045, 0.11];
/// Daylight has gone once the top of the grid is so many cells below the sea.
const DAYLIGHT_DEPTH: f64 = 128.0;
/// The lamp on the hero's helmet: its colour, its radius, and its cells above the hero's middle.
const LAMP_COLOR: [f32; 3] = [1.0, 0.82, 0.55];
const LAMP_RADIUS: f32 = 30.0;
const LAMP_HEIGHT: f32 = 5.0;

#[derive(Clone, Copy)]
pub(super) struct Light {
    pub(super) is_night: bool,
    /// Shadows, soft gas and deep liquids.
    pub(super) is_lifelike: bool,
}

impl Light {
    pub(super) fn view(self, camera: Camera, game: &Game) -> View {
        if !self.is_lifelike {
            let (ambient, light) = if self.is_night { (NIGHT, 1.0) } else { ([1.0; 3], 0.3) };
            return View::new(camera).with_lighting(Some(Lighting::default().with_ambient(ambient).with_light(light)));
        }
        // By day, the sky and the ambient light add up to white.
        let (ambient, sky) = match self.is_night {
            true => (AMBIENT_BY_NIGHT, MOONLIGHT),
            false => (AMBIENT_BY_DAY, AMBIENT_BY_DAY.map(|channel| 1.0 - channel)),
        };
        // The sky shines in at the top of the grid, which far underground can cut through a cave.
        let top = game.corner()[1] + f64::from(game.world.size()[1]);
        let daylight = (1.0 + (top - f64::from(SEA_LEVEL)) / DAYLIGHT_DEPTH).clamp(0.0, 1.0) as f32;
        let lighting = Lighting::lifelike().with_ambient(ambient).with_sky(sky.map(|channel| channel * daylight));
        View::lifelike(camera).with_lighting(Some(lighting))
    }

    /// The lamp on the hero's helmet. It shines at night and underground.
    pub(super) fn lamp(self, game: &Game) -> Lamp {
        /// It comes on over so many cells of depth.
        const FADE: f32 = 16.0;
        let middle = game.middle_of(game.hero());
        let depth = (f64::from(game.ground.land.ground(middle[0] as i32)) - middle[1]) as f32;
        let strength = if self.is_night { 1.0 } else { (depth / FADE).clamp(0.0, 1.0) };
        let [x, y] = [0, 1].map(|axis| (middle[axis] - game.corner()[axis]) as f32);
        Lamp::new([x, y + LAMP_HEIGHT], LAMP_COLOR, LAMP_RADIUS * strength)
    }

    /// What the backdrop is multiplied by. Lifelike light falls on it by itself.
    pub(super) const fn tint(self) -> Color32 {
        if self.is_night && !self.is_lifelike { NIGHT_TINT } else { Color32::WHITE }
    }
}
