//! The second layer: structures.
//!
//! Each kind cuts the plane into cells that hold one candidate each, far enough inside to keep its distance from the
//! next. A candidate *fits* if the ground under it passes its tests, and *stands* if no candidate of an earlier kind
//! that fits is too near. Neither answer reads another of its own sort, so order cannot matter. The layering is that
//! of Rune Skovbo Johansen's `LayerProcGen`, and the cells are like Minecraft's structure sets.

mod buildings;
mod canvas;
#[cfg(feature = "edition-2")]
mod grading;
mod habitat;
mod kind;
mod plan;
#[cfg(feature = "edition-2")]
mod roads;
#[cfg(feature = "edition-2")]
mod route;
mod survey;

use alloc::vec::Vec;
use alloc::{format, vec};

pub use self::buildings::Building;
pub use self::canvas::Canvas;
use self::kind::Kind;
#[cfg(feature = "edition-2")]
pub use self::roads::Road;
pub(crate) use self::survey::{Survey, SurveyScratch};
use crate::error::{Key, check_count, check_option, mistake};
use crate::ground::Ground;
use crate::names::Names;
use crate::rect::Rect;
use crate::{Config, Id, Rotation, TerrainError};

const MAX_KINDS: usize = 256;
const MAX_PLACEMENTS: usize = 4096;
/// The longest side of a shape, and the greatest required distance.
const MAX_SIDE: u32 = 1024;

/// A structure where it would stand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    kind: usize,
    variant: usize,
    rotation: Rotation,
    pub(crate) rect: Rect,
    /// In the second landscape, the height of its floor, once it has been found to fit.
    #[cfg_attr(not(feature = "edition-2"), expect(dead_code, reason = "only the second landscape is levelled"))]
    level: f32,
}

/// The level of a site, if the ground there suits it.
type Verdict = Option<f32>;

/// All the structures of a config. A *kind* is an index of `kinds`.
#[derive(Debug)]
pub(crate) struct Structures {
    /// In order of precedence: the largest first, and last those that may overlap.
    kinds: Vec<Kind>,
    /// The config's placements.
    fixed: Vec<Site>,
    /// The cells of the largest shape that a function draws.
    canvas_len: usize,
    height_scale: f32,
    #[cfg(feature = "edition-2")]
    roads: Option<roads::Roads>,
}

impl Structures {
    pub(crate) fn new(config: &Config, ground: &Ground, names: &mut Names) -> Result<Self, TerrainError> {
        // 1. Check the counts, and that every structure which a biome lists exists.
        check_count("structures", config.structures.len(), MAX_KINDS)?;
        check_count("placements", config.placements.len(), MAX_PLACEMENTS)?;
        let unknown = |path: &str, name: &str| {
            let known: Vec<_> = config.structures.keys().map(|name| &**name).collect();
            let others = if known.is_empty() { "".into() } else { format!(", or use one of {}", known.join(", ")) };
            mistake(path, format_args!("names the unknown structure {name:?}; declare it under `structures`{others}"))
        };
        for (name, biome) in &config.biomes {
            for (n, entry) in biome.structures.iter().enumerate() {
                let path = format!("biomes.{}.structures[{n}]", Key(name));
                config.structures.get(&entry.name).ok_or_else(|| unknown(&path, &entry.name))?;
                check_option(format_args!("{path}.chance"), entry.chance, [0.0, 100.0])?;
            }
        }

        // 2. Make the kinds. Those of equal precedence stay in the order of their names.
        let mut kinds: Vec<Kind> = Vec::new();
        for (name, structure) in &config.structures {
            let kind = Kind::new(name, structure, config, ground, names)?;
            kinds.insert(kinds.partition_point(|other| other.precedence() <= kind.precedence()), kind);
        }
        let canvas_len = kinds.iter().map(Kind::canvas_len).max().unwrap_or(0);
        let mut structures = Self {
            kinds,
            fixed: Vec::new(),
            canvas_len,
            height_scale: config.effective_height_scale(),
            #[cfg(feature = "edition-2")]
            roads: None,
        };

        // 3. Place the fixed ones.
        let mut canvas = vec![0; canvas_len];
        let mut claimed = Vec::new();
        for (n, placement) in config.placements.iter().enumerate() {
            let path = format!("placements[{n}]");
            let kind = names.find(&placement.name).and_then(|id| structures.kind_of(id));
            let kind = kind.ok_or_else(|| unknown(&path, &placement.name))?;
            // The checks take the largest variant, so that they hold for every seed.
            let origin = placement.origin.map(i64::from);
            let rotation = placement.rotation;
            let largest =
                Site { kind, variant: 0, rotation, rect: structures.kinds[kind].bounds(origin, rotation), level: 0.0 };
            if !largest.rect.is_in_world() {
                return Err(mistake(path, "reaches past the edge of the world; move it"));
            }
            if let Some(other) = claimed.iter().position(|other| structures.clash(&largest, other)) {
                let problem =
                    format_args!("is too near placements[{other}], at their largest; move it, or allow overlap");
                return Err(mistake(path, problem));
            }
            claimed.push(largest);
            structures.fixed.extend(structures.kinds[kind].site(kind, origin, Some(rotation), &mut canvas));
        }

        // 4. Name the roads. The default's village need not exist.
        #[cfg(feature = "edition-2")]
        if let crate::Model::Landscape(crate::Landscape { edition: 2, roads, .. }) = &config.model {
            match names.find(roads).and_then(|id| structures.kind_of(id)) {
                Some(kind) if structures.kinds[kind].may_overlap() => {
                    return Err(mistake(
                        "landscape.roads",
                        "names a structure that allows overlap; forbid that, or use \"\"",
                    ));
                }
                Some(kind) if !ground.height_only => {
                    let road = names.add("landscape.roads", "road")?;
                    structures.roads =
                        Some(roads::Roads { kind, road, bridge: names.add("landscape.roads", "bridge")? });
                }
                None if !roads.is_empty() && *roads != crate::Landscape::default().roads => {
                    return Err(unknown("landscape.roads", roads));
                }
                _ => {}
            }
        }
        Ok(structures)
    }

    /// The item of roads, if there are any.
    #[cfg(feature = "edition-2")]
    pub(crate) fn road(&self) -> Option<Id> {
        self.roads.map(|roads| roads.road)
    }

    pub(crate) fn kind_of(&self, id: Id) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.id == id)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = Id> {
        self.kinds.iter().map(|kind| kind.id)
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = Id> {
        let items = self.kinds.iter().flat_map(|kind| kind.items.iter().copied());
        #[cfg(feature = "edition-2")]
        let items = items.chain(self.roads.into_iter().flat_map(|roads| [roads.road, roads.bridge]));
        items
    }

    /// The side of a kind's cells, if it is placed by chance.
    pub(crate) fn cell_side(&self, kind: usize) -> Option<i64> {
        self.kinds[kind].cells.map(|cells| cells.side)
    }

    /// Whether two sites are nearer to each other than their kinds allow.
    fn clash(&self, one: &Site, other: &Site) -> bool {
        self.kinds[one.kind].gap(&self.kinds[other.kind]).is_some_and(|gap| one.rect.grown(gap).meets(&other.rect))
    }

    pub(crate) fn building(&self, site: &Site) -> Building {
        Building {
            structure: self.kinds[site.kind].id,
            origin: site.rect.min.map(|at| at as i32),
            size: site.rect.size().map(|side| side as u32),
            rotation: site.rotation,
            variant: site.variant,
        }
    }
}
