//! The pictures of the map and the noise. `tests/window.test.cjs` runs the commands that they show.

use std::fs::{self, File};
use std::io::BufReader;

use eframe::egui::{Event, Key, Modifiers, Rect, Shape, Vec2, pos2, vec2};

use super::player::{Player, key, primary};

/// With the panel, the canvas has 300 x 268 points.
const SMALL: Vec2 = vec2(620.0, 300.0);

/// Its size and its pixels.
fn exported(player: &Player, name: &str) -> ([u32; 2], Vec<u8>) {
    let file = BufReader::new(File::open(player.folder.path().join(name)).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    ([info.width, info.height], pixels)
}

#[test]
fn an_export_is_of_the_view_at_the_click_whatever_happens_next() {
    let mut patient = Player::open(SMALL, "view=map");
    patient.wait_for("showing");
    patient.click("What is on screen");
    patient.wait_for("exported");

    let mut hasty = Player::open(SMALL, "view=map&map.at=90000,0");
    // No sheet of the first view is painted when the key goes down.
    let far = pos2(500.0, 100.0) + vec2(95_000.0, 4500.0) / 8.0;
    hasty.frame([primary(pos2(500.0, 100.0), true), primary(far, false)]);
    hasty.frame([key(Key::S, Modifiers::COMMAND, true), key(Key::S, Modifiers::COMMAND, false)]);
    assert!(hasty.says("Exporting the map: "), "{}", hasty.app.title);
    hasty.drag(pos2(400.0, 100.0), pos2(600.0, 200.0));
    hasty.type_seed("2");
    hasty.click("Noise");
    while !hasty.folder.path().join("lite-map-1.png").exists() {
        assert!(hasty.says("Exporting the map: "), "the sign of waiting shows in every view");
        std::thread::sleep(std::time::Duration::from_millis(20));
        hasty.frame([]);
    }
    assert!(exported(&hasty, "lite-map-1.png") == exported(&patient, "lite-map-1.png"));
    hasty.click("Map");
    let command = |player: &Player| player.app.title.split('"').nth(1).unwrap().to_owned();
    assert_eq!(command(&hasty), command(&patient));
}

#[test]
fn each_export_lists_its_command_and_brings_a_file_for_options_that_have_no_flag() {
    for (options, files) in [("", 1), ("&noise.warp=30", 2)] {
        let mut player = Player::open(vec2(720.0, 700.0), &format!("view=noise&noise.scale=4{options}"));
        player.click("What is on screen");
        player.wait_for("exported");
        player.frame([]);
        let command = player.app.title.split('"').nth(1).unwrap();
        assert!(
            command.starts_with("lite noise ") && command.contains("--stride 4 ") && player.find(command).is_some()
        );
        assert_eq!(command.contains("--recipe lite-noise-1.toml "), files == 2);
        assert_eq!(fs::read_dir(player.folder.path()).unwrap().count(), files);
    }
}

#[test]
fn a_screen_with_twice_the_pixels_gets_twice_the_samples() {
    for (pixels_per_point, stride, size) in [(1.0, "4", [300, 268]), (2.0, "2", [600, 536])] {
        let mut player = Player::open(SMALL, "view=noise&noise.scale=4");
        player.viewport.native_pixels_per_point = Some(pixels_per_point);
        player.idle(2);
        player.click("What is on screen");
        player.wait_for("exported");
        assert_eq!(player.word_after("stride").trim_end_matches(','), stride);
        assert_eq!(exported(&player, "lite-noise-1.png").0, size);
    }
}

/// The rectangles of the sheets that were drawn.
fn sheets(player: &Player) -> Vec<Rect> {
    let meshes = player.shapes.iter().filter(|clipped| matches!(clipped.shape, Shape::Mesh(_)));
    meshes.map(|clipped| clipped.shape.visual_bounding_rect()).collect()
}

fn has_gap(sheets: &[Rect]) -> bool {
    let mut points =
        (325..620_u16).step_by(10).flat_map(|x| (35..300_u16).step_by(10).map(move |y| pos2(x.into(), y.into())));
    points.any(|point| !sheets.iter().any(|sheet| sheet.contains(point)))
}

#[test]
fn zooming_far_out_at_once_uncovers_no_dark_square() {
    let mut player = Player::open(SMALL, "view=map&map.scale=1");
    player.frame([Event::PointerMoved(pos2(470.0, 166.0))]);
    // The overview is painted as the last part of the first view.
    player.wait_for("showing");
    player.frame([Event::Zoom(0.001)]);
    assert!(player.says("painting") && player.says("stride 64") && !has_gap(&sheets(&player)));
}
