//! Scene files: a text picture with the options, the wind and the materials that it needs.
//! `docs/guides/gallery.md` lists the fields.

use anyhow::{Context, Result, anyhow, bail, ensure};
use lite_automata::{Definitions, Edge, Edges, Materials, Rect, Shape, TextError, World, WorldOptions};
use serde::Deserialize;
use toml::{Spanned, Table, Value};

const VERSION: i64 = 1;
/// The version of the materials file whose entries a scene of version 1 has.
const MATERIALS_VERSION: i64 = 2;
const MAX_BYTES: usize = 16 << 20;
const MAX_SCALE: u32 = 64;

/// A scene file that has been read, but not yet built.
#[derive(Debug)]
pub struct Scene {
    /// Its name in a list.
    pub title: String,
    /// What there is to see.
    pub about: String,
    /// For how long it is worth running.
    pub steps: Option<u64>,
    /// Whether it asks for the lifelike options and materials.
    pub is_lifelike: bool,
    /// Which sides are open.
    pub edges: Edges,
    wind: f32,
    scale: u32,
    definitions: Definitions,
    picture: String,
    /// The lines of the file above the picture's first.
    lines_above: usize,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: i64,
    title: String,
    about: String,
    steps: Option<u64>,
    lifelike: bool,
    open: Vec<String>,
    wind: f32,
    scale: Option<u32>,
    picture: Option<Spanned<String>>,
    tags: Option<Value>,
    material: Option<Value>,
    reaction: Option<Value>,
}

impl Scene {
    /// Whether `text` is meant as a scene file, and not as a bare picture.
    #[must_use]
    pub fn is_file(text: &str) -> bool {
        let keys = text.lines().filter_map(|line| line.split_once('=')).map(|(key, _)| key.trim());
        keys.into_iter().any(|key| key.eq_ignore_ascii_case("version") || key.eq_ignore_ascii_case("picture"))
    }

    /// Reads a scene file.
    ///
    /// # Errors
    /// Fails if it is too long or newer, or on an unknown field or a value out of range.
    pub fn parse(text: &str) -> Result<Self> {
        ensure!(text.len() <= MAX_BYTES, "a scene file has at most 16 MiB; draw it smaller, and raise its `scale`");
        // A newer file may have fields that are unknown here, and its version is the more useful complaint.
        match toml::from_str::<Table>(text)?.get("version").map(Value::as_integer) {
            None | Some(Some(VERSION)) => {}
            Some(Some(newer)) if newer > VERSION => bail!(
                "scene files of version {newer} are newer than this program; update it. A file of materials is no scene"
            ),
            Some(_) => bail!("`version` must be {VERSION}, without quotes"),
        }
        let file: File = toml::from_str(text)?;
        let picture =
            file.picture.context("it has no `picture`; draw one between ''' and ''', above any [[material]]")?;
        let scale = file.scale.unwrap_or(1);
        ensure!((1..=MAX_SCALE).contains(&scale), "`scale` must be 1 to {MAX_SCALE}");
        ensure!((-2.0..=2.0).contains(&file.wind), "`wind` must be -2 to 2 cells a step");

        // The line break after the opening quotes is no part of the picture.
        let (above, quoted) = text.split_at(picture.span().start);
        let starts_below = quoted.trim_start_matches(['\'', '"']).starts_with(['\r', '\n']);
        let lines_above = above.matches('\n').count() + usize::from(starts_below);

        let version = Some(Value::Integer(MATERIALS_VERSION));
        let entries =
            [("version", version), ("tags", file.tags), ("material", file.material), ("reaction", file.reaction)];
        let definitions: Table = entries.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect();
        Ok(Self {
            title: file.title,
            about: file.about,
            steps: file.steps,
            is_lifelike: file.lifelike,
            edges: open_edges(&file.open)?,
            wind: file.wind,
            scale,
            definitions: definitions.try_into()?,
            picture: picture.into_inner(),
            lines_above,
        })
    }

    /// The width and height that its world will have.
    #[must_use]
    pub fn size(&self) -> [u32; 2] {
        World::size_of_text(&self.picture).map(|side| side.saturating_mul(self.scale))
    }

    /// Its world, with the options and the base that it asks for.
    ///
    /// # Errors
    /// As [`build_on`](Self::build_on).
    pub fn build(&self) -> Result<World> {
        match self.is_lifelike {
            true => self.build_on(WorldOptions::lifelike(), Materials::lifelike()),
            false => self.build_on(WorldOptions::default(), Materials::default()),
        }
    }

    /// Its world, with its edges in place of those of `options`, and its materials added to `base`.
    ///
    /// # Errors
    /// Fails on a mistake in its materials or its picture, if it is too large, or if it has wind but no air.
    pub fn build_on(&self, options: WorldOptions, base: Materials) -> Result<World> {
        ensure!(self.wind == 0.0 || options.air, "`wind` needs air; add `lifelike = true`");
        let materials = Materials::from_definitions_on(&self.definitions, base)?;
        let drawn = World::from_text_with_materials(&self.picture, WorldOptions::default(), materials.clone())
            .map_err(|error| anyhow!(self.in_file(error).explain(&materials)))?;

        let mut world = World::with_materials(self.size(), options.with_edges(self.edges), materials)?;
        for (place, cell) in drawn.bounds().places().zip(drawn.cells()) {
            let block = Rect::new(place.map(|at| at * self.scale as i32), [self.scale; 2]);
            world.paint(Shape::rect(block), cell.material)?;
        }
        if self.wind != 0.0 {
            world.set_prevailing_wind(self.wind)?;
        }
        Ok(world)
    }

    /// The same error, with its line counted from the top of the file.
    fn in_file(&self, mut error: TextError) -> TextError {
        if let TextError::Character { line, .. } = &mut error {
            *line += self.lines_above;
        }
        error
    }
}

fn open_edges(names: &[String]) -> Result<Edges> {
    let mut edges = Edges::default();
    for name in names {
        let edge = match name.trim().to_ascii_lowercase().as_str() {
            "left" => &mut edges.left,
            "right" => &mut edges.right,
            "bottom" => &mut edges.bottom,
            "top" => &mut edges.top,
            _ => bail!("`open` has {name:?}; use left, right, bottom or top"),
        };
        *edge = Edge::Open;
    }
    Ok(edges)
}
