//! The stored form of the formula.

use alloc::string::String;
use alloc::vec::Vec;

use super::table::table;
use crate::Formula;

/// Declares the table of a model, which has the model's own fields and defaults.
macro_rules! model {
    ($stored:ident for $model:ident, $what:literal { $($field:ident: $type:ty),* $(,)? }) => {
        table!($stored, $what has { $($field: $type),* });

        impl From<$stored> for $model {
            fn from(stored: $stored) -> Self {
                let default = Self::default();
                Self { $($field: stored.$field.unwrap_or(default.$field)),* }
            }
        }

        impl From<$model> for $stored {
            fn from(model: $model) -> Self {
                Self { $($field: Some(model.$field)),* }
            }
        }
    };
}

model!(StoredFormula for Formula, "a formula" {
    wavelength: f64,
    continent_scale: f64,
    moisture_scale: f64,
    ripple_weight: f32,
    continent_weight: f32,
    moisture_weight: f32,
    exponent: f32,
    invert: bool,
    biome_map: Vec<Vec<String>>,
});
