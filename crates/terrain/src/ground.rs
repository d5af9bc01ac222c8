//! The first layer: everything about a tile that needs no neighbour.

use alloc::boxed::Box;
use alloc::vec;

use crate::chance::Dice;
use crate::config::is_default_biome;
use crate::error::{Key, mistake};
use crate::formula::FormulaModel;
use crate::landscape::{LandscapeModel, LandscapeScratch};
use crate::names::Names;
use crate::rules::Rules;
#[cfg(feature = "edition-2")]
use crate::second::{SecondModel, SecondScratch};
use crate::sheet::{Detail, Sheet, Stage};
use crate::window::Window;
use crate::{Config, Model, TerrainError};

/// A checked [`Model`].
#[derive(Debug)]
enum Source {
    Landscape(Box<LandscapeModel>),
    #[cfg(feature = "edition-2")]
    Second(Box<SecondModel>),
    Formula(Box<FormulaModel>),
}

#[derive(Debug)]
pub(crate) struct Ground {
    source: Source,
    pub(crate) child_tiles: Rules,
    dice: Dice,
    /// Biomes are named first, so theirs are the raw ids from 1 to this.
    pub(crate) biome_count: usize,
    pub(crate) height_only: bool,
}

/// What a reader needs to make ground.
pub(crate) struct GroundScratch {
    pub(crate) landscape: Option<Box<LandscapeScratch>>,
    #[cfg(feature = "edition-2")]
    pub(crate) second: Option<Box<SecondScratch>>,
    /// The biomes before child tiles replace them.
    parents: Box<[u16]>,
}

impl Ground {
    pub(crate) fn new(config: &Config, names: &mut Names) -> Result<Self, TerrainError> {
        // 1. The model names the biomes that it makes.
        if let Model::Landscape(options) = &config.model {
            options.check()?;
        }
        let source = match &config.model {
            #[cfg(feature = "edition-2")]
            Model::Landscape(options) if options.edition == 2 => {
                Source::Second(SecondModel::new(config.seed, options, config.effective_height_scale(), names)?.into())
            }
            Model::Landscape(options) => Source::Landscape(LandscapeModel::new(config.seed, options, names)?.into()),
            Model::Formula(options) => Source::Formula(FormulaModel::new(config.seed, options, names)?.into()),
        };
        let mapped = names.all.len();

        // 2. Child tiles name the rest that can occur. Ids are given in order, so an id tells which of these a biome
        //    is.
        let mut child_tiles = Rules::default();
        for (name, biome) in &config.biomes {
            for (n, child) in biome.child_tiles.iter().enumerate() {
                names.add(format_args!("biomes.{}.child_tiles[{n}]", Key(name)), &child.name)?;
            }
        }
        let occurring = names.all.len();

        // 3. Refuse what can never apply, and make the rules of the child tiles.
        for (name, biome) in &config.biomes {
            let id = names.add(format_args!("biomes.{}", Key(name)), name)?;
            if id.index() >= occurring && !is_default_biome(name, biome) {
                let known = names.all[..occurring].join(", ");
                let remedy = if mapped == 0 {
                    format_args!("give it a `biome_map`")
                } else {
                    format_args!("use one of {known}")
                };
                return Err(mistake(
                    format_args!("biomes.{}", Key(name)),
                    format_args!("occurs nowhere in the model; {remedy}"),
                ));
            }
            if id.index() >= mapped && !biome.child_tiles.is_empty() {
                let problem = "never apply, as the biome is only a child tile itself; move them to its parent";
                return Err(mistake(format_args!("biomes.{}.child_tiles", Key(name)), problem));
            }
            for (n, child) in biome.child_tiles.iter().enumerate() {
                let path = format_args!("biomes.{}.child_tiles[{n}]", Key(name));
                child_tiles.add(path, id.raw(), names.add(path, &child.name)?.raw(), child.chance)?;
            }
        }
        if mapped == 0 && !config.height_only && !config.placements.is_empty() {
            return Err(mistake("placements", "never apply, as the formula has height only; give it a `biome_map`"));
        }
        let dice = Dice(config.seed).named("child tiles");
        Ok(Self {
            source,
            child_tiles,
            dice,
            biome_count: names.all.len(),
            height_only: config.height_only || mapped == 0,
        })
    }

    pub(crate) fn landscape(&self) -> Option<&LandscapeModel> {
        match &self.source {
            Source::Landscape(model) => Some(model),
            _ => None,
        }
    }

    #[cfg(feature = "edition-2")]
    pub(crate) fn second(&self) -> Option<&SecondModel> {
        match &self.source {
            Source::Second(model) => Some(model),
            _ => None,
        }
    }

    pub(crate) fn is_second(&self) -> bool {
        !matches!(self.source, Source::Landscape(_) | Source::Formula(_))
    }

    /// The landscape, if its rivers and lakes are made.
    pub(crate) fn watered_landscape(&self) -> Option<&LandscapeModel> {
        self.landscape().filter(|_| !self.height_only)
    }

    pub(crate) fn has_water(&self) -> bool {
        !self.height_only && !matches!(self.source, Source::Formula(_))
    }

    pub(crate) fn scratch(&self, samples: usize) -> GroundScratch {
        GroundScratch {
            landscape: self.landscape().map(|_| LandscapeScratch::new().into()),
            #[cfg(feature = "edition-2")]
            second: self.second().map(|_| SecondScratch::new().into()),
            parents: vec![0; samples].into(),
        }
    }

    /// Fills the planes of [`Stage::Height`], and those of [`Stage::Biome`] if `stage` asks for them.
    pub(crate) fn fill(&self, scratch: &mut GroundScratch, window: Window, stage: Stage, sheet: &mut Sheet) {
        self.fill_in_detail(scratch, window, stage, Detail::Exact, sheet);
    }

    /// The same, or an approximation if the model has one.
    #[cfg_attr(not(feature = "edition-2"), expect(unused_variables, reason = "only the second landscape has one"))]
    pub(crate) fn fill_in_detail(
        &self,
        scratch: &mut GroundScratch,
        window: Window,
        stage: Stage,
        detail: Detail,
        sheet: &mut Sheet,
    ) {
        let stage = if self.height_only { Stage::Height } else { stage };
        sheet.window = window;
        match (&self.source, &mut scratch.landscape) {
            (Source::Formula(model), _) => model.fill(stage, sheet),
            (Source::Landscape(model), Some(landscape)) => model.fill(landscape, stage, sheet),
            #[cfg(feature = "edition-2")]
            (Source::Second(model), _) => {
                model.fill(scratch.second.as_mut().expect("`Ground::scratch` made it"), stage, detail, sheet);
            }
            (Source::Landscape(_), None) => unreachable!("`Ground::scratch` gives a landscape its own"),
        }
        if stage > Stage::Height && !self.child_tiles.all.is_empty() {
            let parents = &mut scratch.parents[..window.len()];
            let biomes = &mut sheet.biome[..window.len()];
            // The rules read a copy, so that a child tile is never replaced in its turn.
            parents.copy_from_slice(biomes);
            self.child_tiles.apply(self.dice, &window, parents, biomes);
        }
    }
}
