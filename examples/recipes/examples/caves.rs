//! The second edition of the side view, with its biomes, caves and rooms, and a character that walks through a room.
//! `cargo run --release -p lite-recipes --example caves [OUT.png]`

use std::path::Path;

use anyhow::{Context, Result, ensure};
use lite_automata::{MaterialId, Shape, World, WorldOptions};
use lite_automata_physics::{Bodies, BodiesOptions, CharacterOptions, Controls};
use lite_kit::picture::save_png;
use lite_terrain::{Layer, Pocket, Region, RoomSite, SideOptions, SideView};

const SHOWN: Region = Region::new([-1400, -1100], [2800, 1200]);
/// The default world's cells in one of the units that bodies measure in.
const CELLS_PER_UNIT: f32 = 16.0;
/// The cells around a room that are simulated with it, and the steps that crossing it may take.
const MARGIN: u32 = 32;
const STEPS: u32 = 300;

fn color_of(layer: Layer) -> [u8; 4] {
    let rgb: u32 = match layer {
        Layer::SKY => 0x9C_C8_EC,
        Layer::CAVE => 0x14_12_1A,
        Layer::TURF => 0x6F_A8_4A,
        Layer::SOIL => 0x7A_56_3A,
        Layer::SAND => 0xE8_CE_8A,
        Layer::SANDSTONE => 0xC0_98_62,
        Layer::SNOW => 0xF8_FA_FF,
        Layer::ICE => 0xA8_DC_F4,
        Layer::MUD => 0x5C_4C_38,
        Layer::MOSS => 0x58_A0_48,
        Layer::BASALT => 0x48_3C_48,
        Layer::BRICK => 0xD0_60_48,
        Layer::TIMBER => 0xE0_A4_50,
        _ if layer == Layer::pocket(0) => 0x4C_6C_98,
        _ if layer == Layer::stratum(0) => 0x74_74_7A,
        _ if layer == Layer::stratum(1) => 0x62_66_72,
        _ => 0x8C_7C_68,
    };
    ((rgb << 8) | 0xFF).to_be_bytes()
}

fn layers(view: &SideView, region: Region) -> Result<Vec<Layer>> {
    let mut layers = vec![Layer::SKY; region.count() as usize];
    view.fill(region, &mut layers)?;
    Ok(layers)
}

/// Puts the default character before the left door of a room, and has it run and jump until it is out on the right.
fn cross(view: &SideView, site: &RoomSite<'_>, clearance: [u32; 2]) -> Result<()> {
    let region = Region::new(site.origin.map(|at| at - MARGIN as i32), site.size.map(|side| side + 2 * MARGIN));
    let mut world = World::new(region.size, WorldOptions::default())?;
    for (place, layer) in Region::new([0, 0], region.size).places().zip(layers(view, region)?) {
        if layer != Layer::CAVE {
            world.paint(Shape::rect(lite_automata::Rect::new(place, [1, 1])), MaterialId::STONE)?;
        }
    }

    let [left, bottom] = site.origin;
    let door = (0..site.size[1]).find(|&y| view.layer([left, bottom + y as i32]) == Layer::CAVE);
    let start = [MARGIN - clearance[0], MARGIN + door.context("a room has a door")? + clearance[1] / 2];
    let mut bodies = Bodies::new(&mut world, BodiesOptions::default())?;
    let hero = bodies.add_character(start.map(|cells| cells as f32 / CELLS_PER_UNIT), CharacterOptions::default())?;
    for _ in 0..STEPS {
        let body = bodies.get_mut(hero).context("the hero is never removed")?;
        ensure!(body.bounds().size == clearance, "the caves are made for another size of character");
        if body.bounds().origin[0] >= (MARGIN + site.size[0]) as i32 {
            return Ok(());
        }
        // Letting go of the button would cut a jump short.
        let jumps = body.contacts().wall.is_some() || body.velocity()[1] > 3.0;
        body.set_controls(Controls::default().with_walk(1.0).with_jump(jumps))?;
        world.update();
        bodies.step(&mut world)?;
    }
    anyhow::bail!("the character is stuck in the {} at {:?}", site.room.name, site.origin)
}

fn explore(out: &Path) -> Result<()> {
    let options = SideOptions::default().with_edition(2).with_pockets([Pocket::new(50.0).with_amount(0.1)]);
    let view = SideView::new(3, &options)?;

    // The view counts rows from the bottom, and a picture from the top.
    let cells = layers(&view, SHOWN)?;
    let pixels: Vec<_> = cells.chunks(SHOWN.size[0] as usize).rev().flatten().copied().map(color_of).collect();
    save_png(out, SHOWN.size, &pixels)?;

    // A game would put its chests and monsters into these.
    let mut sites = Vec::new();
    view.rooms(SHOWN, |site| sites.push(site))?;
    ensure!(sites.len() > 5, "there are only {} rooms", sites.len());
    sites.iter().try_for_each(|site| cross(&view, site, options.clearance))
}

fn main() -> Result<()> {
    explore(Path::new(&std::env::args_os().nth(1).unwrap_or("caves.png".into())))
}

#[test]
fn the_character_gets_through_every_room() {
    explore(&tempfile::tempdir().unwrap().path().join("out.png")).unwrap();
}
