//! The stored form of a landscape. A file of the first edition holds none of the second's fields.

use alloc::string::String;
use alloc::vec::Vec;

#[cfg(feature = "edition-2")]
use super::guide::StoredGuides;
use super::table::table;
use super::values::Whole;
use crate::Landscape;

/// Without the feature, guides are only read far enough to refuse them.
#[cfg(not(feature = "edition-2"))]
type StoredGuides = alloc::collections::BTreeMap<String, ()>;

table!(StoredLandscape, "a landscape" has {
    edition: Whole<u8>,
    preset: String,
    continent_size: f64,
    land: f32,
    mountains: f32,
    erosion: f32,
    rivers: f32,
    temperature: f32,
    moisture: f32,
    valley_spacing: Whole<u32>,
    island_radius: f64,
    dunes: f32,
    mesas: f32,
    fjords: f32,
    volcanoes: f32,
    plains: f32,
    roads: String,
    climate_map: Vec<Vec<String>>,
    guides: StoredGuides,
});

/// Copies the fields that are given from a stored landscape.
macro_rules! take {
    ($from:ident => $to:ident: $($field:ident)*) => {
        $($to.$field = $from.$field.unwrap_or($to.$field);)*
    };
}

/// Copies fields to a stored landscape.
macro_rules! give {
    ($from:ident => $to:ident: $($field:ident)*) => {
        $($to.$field = Some($from.$field);)*
    };
}

impl StoredLandscape {
    pub(super) fn into_landscape(self) -> Result<Landscape, String> {
        let edition = self.edition.map_or(1, |edition| edition.0);
        let second = super::table::first_given!(self: preset valley_spacing island_radius dunes mesas fjords volcanoes plains roads guides);
        if let Some(field) = second.filter(|_| edition == 1) {
            return Err(alloc::format!("landscape.{field} is an option of the second landscape; add `edition = 2`"));
        }
        #[cfg(not(feature = "edition-2"))]
        let mut landscape = Landscape::default();
        #[cfg(feature = "edition-2")]
        let mut landscape = match self.preset.map(|name| name.to_ascii_lowercase()).as_deref() {
            None => Landscape::default(),
            Some("island") => Landscape::island(),
            Some("archipelago") => Landscape::archipelago(),
            Some("desert") => Landscape::desert(),
            Some("plain") => Landscape::plain(),
            Some(other) => {
                return Err(alloc::format!("landscape.preset is {other:?}; use island, archipelago, desert or plain"));
            }
        };
        landscape.edition = edition;
        take!(self => landscape: continent_size land mountains erosion rivers temperature moisture climate_map);
        #[cfg(feature = "edition-2")]
        {
            take!(self => landscape: dunes mesas fjords volcanoes plains roads);
            landscape.valley_spacing = self.valley_spacing.map_or(landscape.valley_spacing, |spacing| spacing.0);
            landscape.island_radius = self.island_radius.or(landscape.island_radius);
            landscape.guides = self.guides.unwrap_or_default().into_guides()?;
        }
        Ok(landscape)
    }

    pub(super) fn new(landscape: Landscape) -> Result<Self, String> {
        let mut stored =
            Self { edition: (landscape.edition != 1).then_some(Whole(landscape.edition)), ..Self::default() };
        #[cfg(feature = "edition-2")]
        if landscape.edition == 1 {
            landscape.check_first_edition().map_err(|error| alloc::format!("{error}"))?;
        } else {
            give!(landscape => stored: dunes mesas fjords volcanoes plains roads);
            stored.valley_spacing = Some(Whole(landscape.valley_spacing));
            stored.island_radius = landscape.island_radius;
            if landscape.guides != crate::Guides::default() {
                stored.guides = Some(StoredGuides::new(&landscape.guides)?);
            }
        }
        give!(landscape => stored: continent_size land mountains erosion rivers temperature moisture climate_map);
        Ok(stored)
    }
}
