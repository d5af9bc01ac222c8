//! The panel under a finger.

use eframe::egui::{Key, Pos2, Rect, Shape, pos2, vec2};

use super::player::{DESKTOP, PHONE, Player};

fn plates(shape: &Shape) -> Vec<Rect> {
    match shape {
        Shape::Rect(plate) if plate.fill.a() > 0 => vec![plate.rect],
        Shape::Vec(shapes) => shapes.iter().flat_map(plates).collect(),
        _ => Vec::new(),
    }
}

/// The filled rectangles that were drawn, back to front.
fn all_plates(player: &Player) -> Vec<Rect> {
    player.shapes.iter().flat_map(|clipped| plates(&clipped.shape)).collect()
}

/// A point near the left end of the slider that has this label.
fn on_slider(player: &mut Player, label: &str) -> Pos2 {
    pos2(30.0, player.scroll_to(label).center().y)
}

#[test]
fn a_swipe_that_starts_on_a_slider_scrolls_and_a_sideways_one_slides() {
    for (view, label) in [("sand", "brush radius"), ("map", "mountains"), ("noise", "octaves"), ("walk", "haze")] {
        let mut player = Player::open(PHONE, &format!("view={view}&sand.paused=1&walk.at=0,0,100"));
        let before = player.address();
        let start = on_slider(&mut player, label);
        // Towards the middle of the panel, so that the slider stays in sight.
        player.swipe(start, vec2(5.0, -40.0));
        let end = on_slider(&mut player, label);
        assert!(player.address() == before && start.y - end.y > 20.0, "{view}: from {start} to {end}");

        player.swipe(end, vec2(90.0, 5.0));
        let slid = player.address();
        assert!(slid != before && on_slider(&mut player, label) == end, "{view}");
        player.tap(end);
        assert_ne!(player.address(), slid, "{view}");
    }
}

#[test]
fn a_mouse_slides_whichever_way_it_moves() {
    let mut player = Player::open(DESKTOP, "view=noise");
    let start = on_slider(&mut player, "octaves");
    player.drag(start, start + vec2(200.0, 250.0));
    assert!(player.address().contains("noise.octaves=10"));
}

#[test]
fn a_swipe_that_starts_on_rewind_scrolls_and_a_resting_finger_rewinds() {
    let mut player = Player::open(PHONE, "sand.paused=1");
    player.press(Key::N);
    let start = player.find("Hold to rewind").unwrap().center();
    player.swipe(start, vec2(0.0, -90.0));
    assert!(player.says("tick 1 ") && player.find("Hold to rewind").is_none());
    let start = player.scroll_to("Hold to rewind").center();
    player.finger_down(0, start);
    player.idle(8);
    assert!(player.says("tick 0 "));
}

#[test]
fn buttons_fit_a_finger_and_save_and_the_scroll_bar_show_at_once() {
    let mut player = Player::open(PHONE, "sand.paused=1");
    player.idle(20);
    assert!(["Save", "Load", "Saves", "Walk", "Controls"].iter().all(|label| player.find(label).is_some()));
    let is_scroll_bar =
        |plate: &Rect| plate.left() > 330.0 && plate.top() > 430.0 && plate.height() > 4.0 * plate.width();
    assert!(all_plates(&player).iter().any(|plate| is_scroll_bar(plate) && plate.width() >= 5.0));

    for label in ["Sand", "Pause", "Save", "lite-sandbox.save", "Dig", "ice", "Random", "Dam", "Night", "CPU"] {
        let middle = player.scroll_to(label).center();
        let plate = all_plates(&player).into_iter().rfind(|plate| plate.contains(middle)).unwrap();
        assert!((39.0..50.0).contains(&plate.height()) && plate.right() <= PHONE.x, "{label}: {plate}");
    }
}
