//! The options of a world and of a body, as text gives them. What is left out keeps the crates' default.

use lite_automata::{Edge, Materials, Temperature, WorldOptions};
use lite_automata_physics::{BodiesOptions, BodyOptions, BodyShape, CharacterOptions};
use serde::Deserialize;

use crate::status::{Failure, Outcome};
use crate::text::copy_given;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GivenWorld {
    lifelike: bool,
    seed: Option<u64>,
    sub_steps: Option<u8>,
    max_fall: Option<u8>,
    open_edges: Vec<Side>,
    heat: Option<bool>,
    waves: Option<bool>,
    air: Option<bool>,
    electricity: Option<bool>,
    shielded_blasts: Option<bool>,
    ambient: Option<i16>,
    origin: Option<[f32; 2]>,
    cells_per_unit: Option<f32>,
    debris_capacity: Option<u32>,
    event_capacity: Option<u32>,
    gravity: Option<f32>,
    terminal_speed: Option<f32>,
    time_step: Option<f32>,
    external_gravity: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    Left,
    Right,
    Bottom,
    Top,
}

impl GivenWorld {
    pub(crate) fn of_world(&self) -> WorldOptions {
        let mut options = if self.lifelike { WorldOptions::lifelike() } else { WorldOptions::default() };
        copy_given!(self => options; heat waves air electricity shielded_blasts);
        copy_given!(self => options; seed sub_steps max_fall origin cells_per_unit debris_capacity event_capacity);
        options.ambient = self.ambient.map_or(options.ambient, Temperature::from_celsius);
        for side in &self.open_edges {
            let edge = match side {
                Side::Left => &mut options.edges.left,
                Side::Right => &mut options.edges.right,
                Side::Bottom => &mut options.edges.bottom,
                Side::Top => &mut options.edges.top,
            };
            *edge = Edge::Open;
        }
        options
    }

    pub(crate) fn of_bodies(&self) -> BodiesOptions {
        let mut options = BodiesOptions::default();
        copy_given!(self => options; gravity terminal_speed time_step external_gravity);
        options
    }

    pub(crate) fn base_materials(&self) -> Materials {
        if self.lifelike { Materials::lifelike() } else { Materials::default() }
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GivenBody {
    size: Option<[f32; 2]>,
    radius: Option<f32>,
    density: Option<f32>,
    friction: Option<f32>,
    bounce: Option<f32>,
    step_height: Option<f32>,
    // The rest are a character's.
    max_slope: Option<f32>,
    walk_speed: Option<f32>,
    acceleration: Option<f32>,
    jump_speed: Option<f32>,
    swim_speed: Option<f32>,
    dig_speed: Option<f32>,
}

impl GivenBody {
    fn shape(&self) -> Outcome<Option<BodyShape>> {
        match (self.size, self.radius) {
            (Some(_), Some(_)) => Err(Failure::value("the body has both a `size` and a `radius`; remove one")),
            (size, radius) => Ok(size.map(BodyShape::Box).or(radius.map(BodyShape::Circle))),
        }
    }

    fn applied_to(&self, mut options: BodyOptions) -> BodyOptions {
        copy_given!(self => options; density friction bounce step_height);
        options
    }

    pub(crate) fn of_body(&self) -> Outcome<BodyOptions> {
        let steering =
            [self.max_slope, self.walk_speed, self.acceleration, self.jump_speed, self.swim_speed, self.dig_speed];
        if steering.iter().any(Option::is_some) {
            return Err(Failure::value("only a character has speeds and a `max_slope`; add a character instead"));
        }
        let shape =
            self.shape()?.ok_or_else(|| Failure::value("the body has no shape; give a `size` or a `radius`"))?;
        Ok(self.applied_to(BodyOptions::new(shape)))
    }

    pub(crate) fn of_character(&self, cells_per_unit: f32) -> Outcome<CharacterOptions> {
        let mut options = CharacterOptions::default();
        // The bodies would refuse it too, but would blame a size that the caller never gave.
        if let (None, BodyShape::Box([width, height])) = (self.shape()?, options.body.shape)
            && width * cells_per_unit < 0.5
        {
            return Err(Failure::value(format_args!(
                "the default character of {width} by {height} units is thinner than a cell; give it a `size`, and \
                 scale its speeds and the world's `gravity` to match"
            )));
        }
        options.body.shape = self.shape()?.unwrap_or(options.body.shape);
        options.body = self.applied_to(options.body);
        copy_given!(self => options; max_slope walk_speed acceleration jump_speed swim_speed dig_speed);
        Ok(options)
    }
}
