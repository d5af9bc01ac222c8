//! The tileset of a map. It only ever grows: a tile keeps its number, and what an artist has painted stays.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lite_kit::map::Palette;
use lite_kit::output::Output;
use lite_terrain::Terrain;

use super::picture::Picture;
use super::previous::read_tiles;
use super::{COLUMNS, MAX_TILES, TILE, escape};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    Biome,
    Item,
}

pub(super) struct Tile {
    pub(super) class: Class,
    pub(super) name: String,
    /// The colour that an export filled its square with, as long as nobody has painted over that.
    pub(super) placeholder: Option<[u8; 3]>,
}

pub(super) struct Tileset {
    /// By their numbers, which are those of their squares in the picture.
    tiles: BTreeMap<usize, Tile>,
    picture: Picture,
    picture_name: String,
    /// For each class, what a layer holds for each id of the terrain: its tile's number plus one, since 0 is no tile.
    global_ids: [Vec<usize>; 2],
    /// Whether the picture differs from the one that was read.
    is_changed: bool,
}

impl Tileset {
    /// The tileset for a map at `path`, which goes on from the one that is there. If its picture has changed, that
    /// is written to an output from `create`, which the caller must finish.
    pub(super) fn prepare(
        terrain: &Terrain,
        path: &Path,
        create: impl FnOnce(&Path) -> Result<Output>,
    ) -> Result<(Self, Option<Output>)> {
        let picture_path = path.with_extension("tiles.png");
        let picture_name = picture_path.file_name().and_then(|name| name.to_str());
        let picture_name = picture_name.filter(|name| !name.contains(char::is_control));
        let picture_name = picture_name.context("the name cannot be written in XML; use plain text")?;
        let shown = picture_path.display();

        let tiles = if path.is_file() { read_tiles(path, picture_name) } else { Ok(BTreeMap::new()) };
        let tileset = if picture_path.is_file() {
            let picture = Picture::read(&picture_path).with_context(|| format!("cannot add to {shown}"))?;
            let tiles = tiles.with_context(|| format!("the map that is there must name the tiles of {shown}"))?;
            if tiles.is_empty() {
                // Without its map, a picture is only known if it is the one that would be drawn now.
                let fresh = Self::new(terrain, tiles, Picture::new(), picture_name)?;
                let is_same = |(&number, tile): (&usize, &Tile)| {
                    tile.placeholder.is_some_and(|color| picture.is_filled(number, color))
                };
                ensure!(
                    fresh.tiles.iter().all(is_same),
                    "{shown} may be painted, and no map is there to name its tiles; put the map back with its tileset \
                     embedded, or move the picture away"
                );
                Self { picture, is_changed: false, ..fresh }
            } else {
                Self::new(terrain, tiles, picture, picture_name)?
            }
        } else {
            // Nothing painted is at stake, so a file that is no map is just replaced.
            Self::new(terrain, tiles.unwrap_or_default(), Picture::new(), picture_name)?
        };

        if !tileset.is_changed {
            return Ok((tileset, None));
        }
        let mut out = create(&picture_path)?;
        tileset.picture.write(&mut out)?;
        Ok((tileset, Some(out)))
    }

    /// Gives each biome and item of the terrain one of `tiles`, or else a new one.
    fn new(terrain: &Terrain, mut tiles: BTreeMap<usize, Tile>, mut picture: Picture, name: &str) -> Result<Self> {
        let palette = Palette::new(terrain);
        let biomes = terrain.biomes().map(|id| (Class::Biome, id, palette.biome(Some(id))));
        let items = terrain.items().map(|id| (Class::Item, id, palette.thing(id)));
        let numbers: BTreeMap<_, _> =
            tiles.iter().map(|(&number, tile)| ((tile.class, tile.name.clone()), number)).collect();
        let old_squares = picture.squares();
        let mut global_ids = [(); 2].map(|()| vec![0; terrain.names().len()]);
        let mut is_changed = false;
        let mut next_free = 0;

        for (class, id, color) in biomes.chain(items) {
            let name = terrain.name(id).to_owned();
            let known = numbers.get(&(class, name.clone())).copied();
            let (number, is_unpainted) = if let Some(number) = known {
                let is_as_drawn = tiles[&number].placeholder.is_some_and(|drawn| picture.is_filled(number, drawn));
                (number, is_as_drawn || number >= old_squares)
            } else {
                // An artist may have painted tiles of their own in the spare squares.
                let free = (next_free..MAX_TILES).find(|n| !tiles.contains_key(n) && picture.is_blank(*n));
                next_free = free.context("the tileset is full; export under another name")?;
                (next_free, true)
            };
            if is_unpainted && !picture.is_filled(number, color) {
                picture.fill(number, color);
                is_changed = true;
            }
            tiles.insert(number, Tile { class, name, placeholder: is_unpainted.then_some(color) });
            global_ids[class as usize][id.index()] = number + 1;
        }

        // Tiles that the terrain no longer has stay too. Where their squares are lost, they are blank until it has.
        for (&number, tile) in tiles.range(old_squares..) {
            match tile.placeholder {
                Some(color) => picture.fill(number, color),
                None => picture.grow_to(number),
            }
            is_changed = true;
        }
        Ok(Self { tiles, picture, picture_name: name.into(), global_ids, is_changed })
    }

    pub(super) fn global_ids(&self, class: Class) -> &[usize] {
        &self.global_ids[class as usize]
    }

    pub(super) fn write(&self, out: &mut impl Write) -> Result<()> {
        let [width, height] = self.picture.size();
        write!(out, r#" <tileset firstgid="1" name="terrain" tilewidth="{TILE}" tileheight="{TILE}" "#)?;
        writeln!(out, r#"tilecount="{}" columns="{COLUMNS}">"#, self.picture.squares())?;
        writeln!(out, r#"  <image source="{}" width="{width}" height="{height}"/>"#, escape(&self.picture_name))?;
        for (number, tile) in &self.tiles {
            let class = if tile.class == Class::Biome { "biome" } else { "item" };
            write!(out, r#"  <tile id="{number}" type="{class}"><properties>"#)?;
            write!(out, r#"<property name="name" value="{}"/>"#, escape(&tile.name))?;
            if let Some([red, green, blue]) = tile.placeholder {
                write!(out, r##"<property name="placeholder" value="#{red:02x}{green:02x}{blue:02x}"/>"##)?;
            }
            writeln!(out, "</properties></tile>")?;
        }
        Ok(writeln!(out, " </tileset>")?)
    }
}
