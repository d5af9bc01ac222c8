//! Rooms that are drawn by hand.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use lite_cpu::builders;

use crate::Layer;

/// A prefabricated room, which takes the place of a cavern in the second edition of the side view.
///
/// Tunnels come in at its left and right sides, so the character must be able to get from one to the other.
///
/// Its doors are the lowest openings that the box of `clearance` can slide between.
///
/// Its picture has at most 256 characters each way. Scaled, it may be 0.5 times `cave_spacing` wide and 0.3 times as
/// high, which is 75 by 45 cells by default. Caves go round rooms, but one that is made very wide, by `caves` above 1
/// or a large `clearance`, can cut into a room.
///
/// ```
/// use lite_terrain::{Layer, Region, Room, SideOptions, SideView};
///
/// let rows = ["########", "........", "........", "........", "########"];
/// let hall = Room::new("hall", rows, [('#', Layer::BRICK)]).with_scale(5);
/// let view = SideView::new(7, &SideOptions::default().with_edition(2).with_rooms([hall]))?;
///
/// let mut corners = Vec::new();
/// view.rooms(Region::new([0, -1000], [2000, 1000]), |site| corners.push(site.origin))?;
/// assert_eq!(view.layer(corners[0]), Layer::BRICK);
/// # Ok::<(), lite_terrain::TerrainError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Room {
    /// What your own code knows it by.
    pub name: String,
    /// Its picture, top row first, with one character for each square. `.` and space are [`Layer::CAVE`].
    pub rows: Vec<String>,
    /// The layer of every other character.
    pub legend: Vec<(char, Layer)>,
    /// The cells along the side of a square: 1, the default, to 64.
    pub scale: u32,
    /// On how many sites in a hundred it stands, 20 by default. Where the rooms that suit a site sum past 100, the
    /// later ones lose.
    pub chance: f32,
    /// How far below the ground its middle lies at least: 0, the default, to a billion cells.
    pub min_depth: f32,
    /// The names of the biomes that it stands in. With none, the default, it stands in all.
    pub biomes: Vec<String>,
}

impl Room {
    /// The room that `rows` shows.
    #[must_use]
    pub fn new(
        name: impl Into<String>,
        rows: impl IntoIterator<Item = impl Into<String>>,
        legend: impl Into<Vec<(char, Layer)>>,
    ) -> Self {
        let rows = rows.into_iter().map(Into::into).collect();
        Self {
            name: name.into(),
            rows,
            legend: legend.into(),
            scale: 1,
            chance: 20.0,
            min_depth: 0.0,
            biomes: Vec::new(),
        }
    }

    /// A `store` of timber, and a `shrine` of brick that lies deeper.
    #[must_use]
    pub fn defaults() -> Vec<Self> {
        let legend = [('#', Layer::BRICK), ('=', Layer::TIMBER)];
        let store = [
            "====================",
            "===......==......===",
            "==................==",
            "=..................=",
            "=====..........=====",
            "....................",
            "....................",
            "....................",
            "...........==.......",
            ".........====.......",
            "====================",
        ];
        let shrine = [
            "########################",
            "########........########",
            "#####..............#####",
            "###..................###",
            "##....................##",
            "##....................##",
            "##....................##",
            "...........##...........",
            "...........##...........",
            ".........######.........",
            ".......##########.......",
            ".....##############.....",
            "########################",
            "########################",
        ];
        vec![
            Self::new("store", store, legend).with_scale(3),
            Self::new("shrine", shrine, legend).with_scale(3).with_chance(15.0).with_min_depth(200.0),
        ]
    }

    builders! {
        into:
        with_scale => scale: u32,
        with_chance => chance: f32,
        with_min_depth => min_depth: f32,
    }

    /// Sets [`biomes`](Self::biomes).
    #[must_use]
    pub fn with_biomes(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { biomes: names.into_iter().map(Into::into).collect(), ..self }
    }
}

/// Where a room stands. See [`SideView::rooms`](crate::SideView::rooms).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoomSite<'a> {
    /// Which room it is.
    pub room: &'a Room,
    /// Its bottom left cell.
    pub origin: [i32; 2],
    /// Its width and height in cells.
    pub size: [u32; 2],
}
