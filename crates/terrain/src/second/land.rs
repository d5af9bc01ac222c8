//! The broad shape of the land, before any water has cut it: coasts, ranges, weather and the kinds of land.

use lite_noise::Noise2;

use super::guide::Director;
use super::places::Places;
use super::volcanoes::Volcanoes;
use super::{HEIGHT_SCALE, PLANE, noise_channel};
use crate::math::{clamp, ease, fbm, lerp, max, min, noise, vectorized};
use crate::{Landscape, TerrainError};

// A pair of numbers is where an `ease` starts and where it is complete. `inland` is a noise whose 0 is the coast.

/// How far the option `land` moves `inland`.
const LAND_BIAS: f32 = 0.7;
/// The tiles that the land rises for each unit of `inland`.
const LAND_RISE: f32 = 60.0;
/// A further rise at the coast, so that the sea does not wander far inland, and the `inland` at which it is half done.
const COAST_RISE: f32 = 14.0;
const COAST_WIDTH: f32 = 0.05;
/// The drop from the shelf to the deep, in tiles, and where it lies in `inland`.
const DEEP_DROP: f32 = 170.0;
const CONTINENTAL_SLOPE: [f32; 2] = [-0.08, -0.4];
/// The height of the swells that roughen all land, a guide's too.
const SWELL_HEIGHT: f32 = 4.0;

/// From the foot of a range to its spine, in the size of the ranges' noise.
const RANGE_PROFILE: [f32; 2] = [0.36, -0.03];
/// Where ranges and hills appear, in the uplands' noise.
const RANGES_FADE_IN: [f32; 2] = [-0.5, 0.25];
const HILLS_FADE_IN: [f32; 2] = [-0.2, 0.5];
/// The uplift of ordinary land, what hills add, and the least on a coast of fjords.
const LOWLAND_UPLIFT: f32 = 0.04;
const HILL_UPLIFT: f32 = 0.13;
const FJORD_UPLIFT: f32 = 0.55;
/// The elevation of the land by which mountains have their full height: on most coasts, and on one of fjords.
const FOOTHILLS: f32 = 24.0;
const FJORD_FOOTHILLS: f32 = 13.0;
/// The elevations over which fjords give out inland.
const FJORD_REACH: [f32; 2] = [36.0, 26.0];

/// The height of a ridge above its valleys at an uplift of 1, as a share of the distance between those.
const RIDGE_HEIGHT: f32 = 0.5;
/// The share of that by which the valleys themselves are lifted.
const VALLEY_LIFT: f32 = 0.16;
/// The share of the land's elevation that main rivers have cut away.
const INCISION: f32 = 0.15;
/// The height of a plateau, in tiles.
const PLATEAU_HEIGHT: f32 = 95.0;

/// The fields at each place.
#[derive(bytemuck::Zeroable)]
#[repr(align(64))]
pub(super) struct Land {
    /// The elevation without mountains. The sea is where it is below 0.
    pub(super) base: [f32; PLANE],
    pub(super) uplift: [f32; PLANE],
    /// The moisture of the region, and its temperature at sea level.
    pub(super) rain: [f32; PLANE],
    pub(super) warmth: [f32; PLANE],
    /// How much the place is of each kind of land: 0 to 1.
    pub(super) mesa: [f32; PLANE],
    pub(super) dunes: [f32; PLANE],
    pub(super) fjord: [f32; PLANE],
    pub(super) volcano: [f32; PLANE],
    /// Noises from -1 to 1: the swells of the ground, and which summits stand out.
    pub(super) swell: [f32; PLANE],
    pub(super) summits: [f32; PLANE],
}

impl Land {
    /// The elevation at which a main river would run. `spacing` is that of the main valleys.
    #[inline(always)]
    pub(super) fn valley_floor(&self, n: usize, spacing: f32) -> f32 {
        let floor = self.base[n] * (1.0 - INCISION) + self.uplift[n] * (VALLEY_LIFT * RIDGE_HEIGHT * spacing);
        // Ice has dug the valleys of a fjord coast down to the sea. A trace is left, so that they still have a way down.
        floor * (1.0 - 0.995 * ease(self.fjord[n], 0.3, 0.7))
    }

    /// The elevation at a `distance` from the floor of the nearest main valley, before side valleys are cut.
    #[inline(always)]
    pub(super) fn surface(&self, n: usize, distance: f32, spacing: f32) -> f32 {
        let uplift = self.uplift[n];
        let away = distance / spacing;
        // Mountainsides rise until they meet in a crest. Hills level off before they do.
        let crest = away * (1.75 - 0.6 * away);
        let hill = 0.62 * ease(away, -0.03, 0.42);
        let profile = lerp(hill, crest, ease(uplift, 0.1, 0.35));
        // Folding a noise at 0 makes sharp lines, along which the high summits stand.
        let summit = 1.0 - self.summits[n].abs();
        let spur = 1.0 - self.swell[n].abs();
        let mountain = VALLEY_LIFT + profile * (0.34 + 0.6 * summit * summit + 0.2 * spur * spur);

        // A plateau ends in a ragged rim above its canyon, and its upper storey is broken into buttes.
        let rim = ease(distance + 130.0 * self.swell[n], 10.0, 190.0);
        let buttes = ease(self.summits[n] + 0.5 * self.swell[n], 0.02, 0.2);
        let plateau = self.mesa[n] * rim * (0.5 + 0.5 * buttes);
        self.base[n] + uplift * mountain * (RIDGE_HEIGHT * spacing) + PLATEAU_HEIGHT * plateau
    }
}

/// The value of a field at which a kind of land begins, for an option from 0 to 2.
fn threshold(amount: f32, [never, usual, always]: [f32; 3]) -> f32 {
    match amount {
        // Far beyond anything that a field reaches.
        0.0 => 100.0 * (never - usual),
        ..1.0 => lerp(never, usual, amount),
        _ => lerp(usual, always, amount - 1.0),
    }
}

/// The numbers that the loops over samples need.
#[derive(Clone, Copy, Debug)]
struct Settings {
    bias: f32,
    mountains: f32,
    moisture: f32,
    temperature: f32,
    /// Plains lie below this in the uplands' noise, and fjords below this temperature.
    plains: f32,
    fjords: f32,
    /// Dunes lie below this in the noise of kinds, and mesas above this.
    dunes: f32,
    mesas: f32,
    /// Both need less rain than this.
    dunes_rain: f32,
    mesas_rain: f32,
}

#[derive(Debug)]
pub(super) struct Continents {
    inland: Noise2,
    ranges: Noise2,
    uplands: Noise2,
    rain: Noise2,
    warmth: Noise2,
    kinds: Noise2,
    swell: Noise2,
    summits: Noise2,
    volcanoes: Volcanoes,
    island_radius: Option<f64>,
    settings: Settings,
    land_guide: Option<Director>,
    uplift_guide: Option<Director>,
    rain_guide: Option<Director>,
    warmth_guide: Option<Director>,
}

impl Continents {
    pub(super) fn new(seed: u64, options: &Landscape) -> Result<Self, TerrainError> {
        let size = options.continent_size;
        let spacing = f64::from(options.valley_spacing);
        // However small the continents, a range is several valleys wide, or its mountains would be spikes.
        let region = size.max(12.0 * spacing);
        let guides = &options.guides;
        let whole = [-1.0, 1.0];
        Ok(Self {
            inland: noise(seed, noise_channel::INLAND, fbm(1.5 * size, 6).with_lacunarity(2.15).with_gain(0.48)),
            ranges: noise(seed, noise_channel::RANGES, fbm(region, 3).with_gain(0.4)),
            uplands: noise(seed, noise_channel::UPLANDS, fbm(0.45 * region, 2)),
            rain: noise(seed, noise_channel::RAIN, fbm(0.7 * region, 2)),
            warmth: noise(seed, noise_channel::WARMTH, fbm(1.6 * region, 2)),
            kinds: noise(seed, noise_channel::KINDS, fbm(0.6 * region, 1)),
            swell: noise(seed, noise_channel::SWELL, fbm(640.0, 3).with_lacunarity(2.3)),
            summits: noise(seed, noise_channel::SUMMITS, fbm(1.9 * spacing, 2).with_lacunarity(2.4)),
            volcanoes: Volcanoes::new(seed, options),
            island_radius: options.island_radius,
            settings: Settings {
                bias: LAND_BIAS * options.land,
                mountains: options.mountains,
                moisture: options.moisture,
                temperature: options.temperature,
                plains: threshold(options.plains, [-0.9, -0.15, 1.3]),
                fjords: threshold(options.fjords, [-1.0, -0.12, 3.8]),
                dunes: threshold(options.dunes, [-1.0, -0.2, 1.2]),
                mesas: threshold(options.mesas, [1.0, 0.15, -1.2]),
                dunes_rain: threshold(options.dunes, [-0.6, -0.35, 0.4]),
                mesas_rain: threshold(options.mesas, [-0.5, -0.25, 0.6]),
            },
            land_guide: Director::new("land", guides.land.as_ref(), seed, [-0.1, 0.1], whole)?,
            uplift_guide: Director::new("uplift", guides.uplift.as_ref(), seed, [0.0, 1.0], [0.0, 2.0])?,
            rain_guide: Director::new("rain", guides.rain.as_ref(), seed, whole, whole)?,
            warmth_guide: Director::new("temperature", guides.temperature.as_ref(), seed, whole, whole)?,
        })
    }

    /// Writes every field at each place.
    pub(super) fn fill(&self, places: &Places<'_>, land: &mut Land) {
        // 1. Sample each noise into a plane. The kinds of land lend theirs until step 4.
        let len = places.points.len().min(PLANE);
        places.sample([
            (&self.inland, &mut land.base),
            (&self.ranges, &mut land.uplift),
            (&self.uplands, &mut land.fjord),
            (&self.rain, &mut land.rain),
            (&self.warmth, &mut land.warmth),
            (&self.kinds, &mut land.mesa),
            (&self.swell, &mut land.swell),
            (&self.summits, &mut land.summits),
        ]);
        if let Some(radius) = self.island_radius {
            for (n, [x, y]) in places.points.iter().enumerate() {
                // The noise only roughens the coast, and far out even the most land cannot rise from the sea.
                let outwards = (libm::sqrt(x * x + y * y) / radius).min(4.0) as f32;
                land.base[n] = 0.4 * land.base[n] + 0.6 * (1.0 - outwards);
                // The noises of ranges and uplands are bent towards a range in its middle.
                land.uplift[n] *= min(outwards, 1.0);
                land.fjord[n] = 0.6 * land.fjord[n] + 0.5 - outwards;
            }
        }

        // 2. Make the four fields that guides can replace.
        let settings = self.settings;
        vectorized!(for n in 0..len {
            write_natural_fields(settings, land, n);
        });

        // 3. Let them.
        for (guide, plane) in [
            (&self.land_guide, &mut land.base),
            (&self.uplift_guide, &mut land.uplift),
            (&self.rain_guide, &mut land.rain),
            (&self.warmth_guide, &mut land.warmth),
        ] {
            if let Some(guide) = guide {
                guide.apply(places, plane);
            }
        }

        // 4. The kinds of land follow from those.
        self.volcanoes.fill(places.points, &mut land.volcano, &mut land.dunes);
        vectorized!(for n in 0..len {
            write_kinds(settings, land, n);
        });
    }
}

/// Turns a place's noises into its height (from -1 to 1), uplift, rain and warmth.
#[inline(always)]
fn write_natural_fields(settings: Settings, land: &mut Land, n: usize) {
    let ramp = |value: f32, [from, to]: [f32; 2]| ease(value, from, to);
    let inland = land.base[n] + settings.bias;
    let coast = COAST_RISE * inland / (inland.abs() + COAST_WIDTH);
    land.base[n] = (LAND_RISE * inland + coast - DEEP_DROP * ramp(inland, CONTINENTAL_SLOPE)) * (1.0 / HEIGHT_SCALE);

    // Ranges follow the lines where a noise is 0, and fade in and out along them.
    let upland = land.fjord[n];
    let belt = ramp(land.uplift[n].abs(), RANGE_PROFILE);
    let range = belt * belt * ramp(upland, RANGES_FADE_IN) * settings.mountains;
    let hills = (LOWLAND_UPLIFT + HILL_UPLIFT * ramp(upland, HILLS_FADE_IN)) * min(settings.mountains, 1.0);
    let plain = ease(upland - settings.plains, 0.0, -0.3);
    land.uplift[n] = (range + hills * max(1.0 - range, 0.0)) * (1.0 - 0.92 * plain);

    land.rain[n] = 0.1 + 1.1 * land.rain[n] + settings.moisture;
    land.warmth[n] = 0.32 + 1.0 * land.warmth[n] + settings.temperature;
}

/// Needs the noise of kinds in `mesa`, and a volcano's elevation in `dunes`.
#[inline(always)]
fn write_kinds(settings: Settings, land: &mut Land, n: usize) {
    let base = land.base[n] * HEIGHT_SCALE;
    let kind = land.mesa[n];
    let rain = land.rain[n];
    let warmth = land.warmth[n];

    // A volcano stands on land or in shallow water, and nothing else is raised on it.
    let footing = ease(base, -60.0, 0.0);
    let volcano = land.volcano[n] * footing;
    let free = ease(volcano, 0.45, 0.0);
    let cone = land.dunes[n] * footing;

    let fjord = ease(warmth - settings.fjords, 0.0, -0.2) * ease(base, FJORD_REACH[0], FJORD_REACH[1]) * free;
    let ashore = smooth_share(base / lerp(FOOTHILLS, FJORD_FOOTHILLS, fjord));
    let uplift = max(land.uplift[n], FJORD_UPLIFT * fjord) * ashore * free;

    let arid = ease(warmth, -0.1, 0.15) * ease(uplift, 0.5, 0.2) * free;
    let mesa = arid * ease(rain - settings.mesas_rain, 0.0, -0.15) * ease(kind - settings.mesas, 0.0, 0.15) * ashore;
    let dunes = arid * ease(rain - settings.dunes_rain, 0.0, -0.15) * ease(kind - settings.dunes, 0.0, -0.15);
    let dunes = dunes * (1.0 - mesa) * ease(base, 1.0, 8.0);

    land.base[n] = base + cone + SWELL_HEIGHT * land.swell[n];
    land.uplift[n] = uplift * (1.0 - 0.85 * max(mesa, dunes));
    land.mesa[n] = mesa;
    land.dunes[n] = dunes;
    land.fjord[n] = fjord;
    land.volcano[n] = volcano;
}

#[inline(always)]
fn smooth_share(share: f32) -> f32 {
    crate::math::smoothstep(clamp(share, 0.0, 1.0))
}
