//! What the panel sets and the address keeps of a walk.

use std::ops::RangeInclusive;

use eframe::egui::{Key, Ui};
use glam::DVec3;

use super::draw::Weather;
use super::walker::{CEILING, Camera, EYE_HEIGHT, MAX_PITCH};
use crate::address::{AddressReader, AddressWriter};
use crate::widgets;

/// Values for [`Stream::set_detail`](super::stream::Stream::set_detail).
const DETAILS: [(f64, &str); 3] = [(1.0, "Low"), (2.0, "Medium"), (3.0, "High")];
/// The sun starts this many degrees to the left of the first view, where it shows the relief best.
const SUN_ASIDE: f32 = 75.0;
const START_WEATHER: Weather = Weather { sun_bearing: 0.0, sun_height: 21.0, haze: 1.0, clouds: 0.45 };
const START_CRATER_RADIUS: f32 = 8.0;
/// How far from the origin a link may put the player, in metres. A character works up to ten times as far.
pub(super) const MAX_DISTANCE: f64 = 1e7;

const CRATER_RADII: RangeInclusive<f32> = 2.0..=40.0;
const SUN_HEIGHTS: RangeInclusive<f32> = 2.0..=80.0;
const BEARINGS: RangeInclusive<f32> = 0.0..=360.0;
const HAZES: RangeInclusive<f32> = 0.0..=5.0;
const CLOUDS: RangeInclusive<f32> = 0.0..=1.0;

pub(super) struct Options {
    /// Where the player is, or is to start. Without it, a good place is looked for.
    pub(super) camera: Option<Camera>,
    pub(super) is_flying: bool,
    pub(super) crater_radius: f32,
    pub(super) weather: Weather,
    /// Whether the sun's bearing has been set for this world.
    has_bearing: bool,
    pub(super) detail: f64,
    /// A driver on the CPU starts at low detail.
    start_detail: f64,
}

impl Options {
    pub(super) fn of_address(address: &mut AddressReader, is_software: bool) -> Self {
        let start_detail = DETAILS[usize::from(!is_software)].0;
        let [heading, pitch] =
            address.place("look", 360.0).unwrap_or_default().map(|degrees| degrees.to_radians() as f32);
        let camera = address.place("at", MAX_DISTANCE).map(|[x, y, height]| Camera {
            eye: DVec3::new(x, height.clamp(-CEILING, CEILING + EYE_HEIGHT), y),
            heading,
            pitch: pitch.clamp(-MAX_PITCH, MAX_PITCH),
        });
        let bearing = address.number("bearing", BEARINGS);
        Self {
            camera,
            is_flying: address.flag("fly").unwrap_or(true),
            crater_radius: address.number("crater", CRATER_RADII).unwrap_or(START_CRATER_RADIUS),
            weather: Weather {
                sun_bearing: bearing.unwrap_or(START_WEATHER.sun_bearing),
                sun_height: address.number("sun", SUN_HEIGHTS).unwrap_or(START_WEATHER.sun_height),
                haze: address.number("haze", HAZES).unwrap_or(START_WEATHER.haze),
                clouds: address.number("clouds", CLOUDS).unwrap_or(START_WEATHER.clouds),
            },
            has_bearing: bearing.is_some(),
            detail: address.choice("detail", &DETAILS).unwrap_or(start_detail),
            start_detail,
        }
    }

    pub(super) fn write_address(&self, address: &mut AddressWriter) {
        if let Some(Camera { eye, heading, pitch }) = self.camera {
            // As on the map, and then the height.
            address.place("at", [eye.x, eye.z, eye.y]);
            address.place("look", [f64::from(heading).to_degrees().rem_euclid(360.0), f64::from(pitch).to_degrees()]);
        }
        address.flag("fly", self.is_flying, true);
        address.changed("crater", self.crater_radius, START_CRATER_RADIUS);
        if self.has_bearing {
            address.set("bearing", self.weather.sun_bearing);
        }
        address.changed("sun", self.weather.sun_height, START_WEATHER.sun_height);
        address.changed("haze", self.weather.haze, START_WEATHER.haze);
        address.changed("clouds", self.weather.clouds, START_WEATHER.clouds);
        address.choice("detail", self.detail, self.start_detail, &DETAILS);
    }

    pub(super) fn arrive_at(&mut self, camera: Camera) {
        if !self.has_bearing {
            self.weather.sun_bearing = (camera.heading.to_degrees() - SUN_ASIDE).rem_euclid(360.0).round();
            self.has_bearing = true;
        }
    }

    /// Forgets what belongs to one seed's world.
    pub(super) const fn leave(&mut self) {
        self.camera = None;
        self.is_flying = true;
        self.has_bearing = false;
    }

    pub(super) fn controls(&mut self, ui: &mut Ui) {
        let whole = |ui: &mut Ui, value: &mut f32, range, label: &str| {
            widgets::slider_with(ui, value, range, |slider| slider.integer().text(label));
        };
        widgets::heading(ui, "You");
        widgets::toggle(ui, &mut self.is_flying, "Fly", Key::F);
        whole(ui, &mut self.crater_radius, CRATER_RADII, "crater radius");
        widgets::hint(ui, "Click or tap the ground to dig. Craters stay, however far you go.");
        widgets::heading(ui, "Sky");
        whole(ui, &mut self.weather.sun_height, SUN_HEIGHTS, "sun's height");
        whole(ui, &mut self.weather.sun_bearing, BEARINGS, "its bearing");
        widgets::slider(ui, &mut self.weather.haze, HAZES, "haze");
        widgets::slider(ui, &mut self.weather.clouds, CLOUDS, "clouds");
        widgets::heading(ui, "Detail");
        widgets::choice(ui, &mut self.detail, &DETAILS);
    }
}
