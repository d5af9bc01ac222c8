//! What the mouse, fingers and keys do on the canvas, and what they must not do.

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, TouchPhase, pos2, vec2};

use super::player::{DESKTOP, PHONE, Player, button, key, primary, touch};

/// On a phone: two points in the sky, and the arrows of the pad.
const SKY: [Pos2; 2] = [pos2(120.0, 110.0), pos2(220.0, 110.0)];
const ARROWS: [Pos2; 4] = [pos2(46.0, 386.0), pos2(116.0, 386.0), pos2(244.0, 386.0), pos2(314.0, 386.0)];

#[test]
fn the_pad_never_uses_the_tool() {
    for tool in ["paint", "dig", "explode"] {
        let mut player = Player::open(PHONE, &format!("sand.paused=1&sand.material=ice&sand.tool={tool}"));
        let before = player.hash();
        for arrow in ARROWS {
            player.tap(arrow);
            player.swipe(arrow, vec2(0.0, -100.0));
        }
        assert!(player.hash() == before && !player.says("not saved"), "{tool}");
        // The same tap beside the pad does.
        player.tap(pos2(180.0, 386.0));
        assert_ne!(player.hash(), before, "{tool}");
    }
}

#[test]
fn a_thumb_on_the_pad_walks_while_a_finger_paints() {
    let mut player = Player::open(PHONE, "");
    player.finger_down(0, ARROWS[0]);
    player.idle(40);
    assert!(player.address().contains("sand.hero=") && !player.says("not saved"));
    player.finger_down(1, SKY[0]);
    player.finger_up(1);
    assert!(player.says("not saved") && !player.address().contains("sand.zoom"));
}

#[test]
fn a_pinch_zooms_and_changes_nothing_however_late_the_second_finger_is() {
    for (tool, frames_late) in [("paint", 0), ("paint", 12), ("explode", 0), ("explode", 40)] {
        let mut player = Player::open(PHONE, &format!("sand.paused=1&sand.material=ice&sand.tool={tool}"));
        let before = player.hash();
        player.finger_down(0, SKY[0]);
        player.idle(frames_late);
        if frames_late == 0 {
            assert_eq!(player.hash(), before, "nothing may show even for a moment");
        }
        player.finger_down(1, SKY[1]);
        player.finger_move(0, SKY[0] - vec2(50.0, 0.0));
        player.finger_move(1, SKY[1] + vec2(50.0, 0.0));
        // The finger that stays behind does not start to paint.
        player.finger_up(1);
        player.idle(10);
        player.finger_move(0, SKY[0]);
        player.finger_up(0);
        assert!(player.address().contains("sand.zoom=6"), "{}", player.address());
        assert!(player.hash() == before && !player.says("not saved"), "{tool}, {frames_late}");
    }
}

#[test]
fn a_stroke_paints_the_same_by_mouse_or_finger_slow_or_within_one_frame() {
    let [from, to] = SKY;
    let ways: [&dyn Fn(&mut Player); 5] = [
        &|player| player.drag(from, to),
        &|player| player.frame([primary(from, true), Event::PointerMoved(to), primary(to, false)]),
        &|player| player.swipe(from, to - from),
        &|player| player.frame(flick(from, to)),
        &|_| {},
    ];
    let hashes = ways.map(|way| {
        let mut player = Player::open(PHONE, "sand.paused=1&sand.material=stone&sand.brush=0");
        way(&mut player);
        player.hash()
    });
    assert!(hashes[..4].iter().all(|hash| *hash == hashes[0]) && hashes[0] != hashes[4], "{hashes:?}");
}

/// A finger's whole swipe, as a window reports it.
fn flick(from: Pos2, to: Pos2) -> [Event; 8] {
    [
        touch(0, TouchPhase::Start, from),
        Event::PointerMoved(from),
        primary(from, true),
        touch(0, TouchPhase::Move, to),
        Event::PointerMoved(to),
        touch(0, TouchPhase::End, to),
        primary(to, false),
        Event::PointerGone,
    ]
}

#[test]
fn a_flick_within_one_frame_pans_the_map_and_the_noise() {
    let [from, to] = SKY;
    for view in ["map", "noise"] {
        let mut player = Player::open(PHONE, &format!("view={view}&{view}.at=0,0&{view}.scale=2"));
        player.frame([primary(from, true), Event::PointerMoved(to), primary(to, false)]);
        assert!(player.address().contains(&format!("{view}.at=-200,0&")));
        player.frame(flick(from, to));
        assert!(player.address().contains(&format!("{view}.at=-400,0&")));
    }
}

#[test]
fn a_pinch_keeps_the_map_under_both_fingers() {
    let mut player = Player::open(PHONE, "view=map&map.at=0,0&map.scale=4");
    // The canvas has its middle at 180, 242, and the first finger stays there.
    player.finger_down(0, pos2(180.0, 242.0));
    player.finger_down(1, pos2(230.0, 242.0));
    player.finger_move(1, pos2(280.0, 242.0));
    assert!(player.address().ends_with("map.at=0,0&map.scale=2"), "{}", player.address());
}

#[test]
fn a_right_click_explodes_and_a_right_drag_only_looks() {
    let mut player = Player::open(DESKTOP, "sand.paused=1");
    let before = player.hash();
    let right = |point, pressed| button(point, PointerButton::Secondary, pressed);
    let ground = pos2(500.0, 500.0);
    player.frame([right(ground, true), Event::PointerMoved(pos2(530.0, 500.0)), right(pos2(530.0, 500.0), false)]);
    assert!(player.address().contains("sand.at=") && player.hash() == before);
    player.frame([right(ground, true), right(ground, false)]);
    assert_ne!(player.hash(), before);
}

#[test]
fn after_typing_a_seed_a_drag_gives_the_keys_back() {
    let mut player = Player::open(DESKTOP, "view=map");
    let three =
        [key(Key::Num3, Modifiers::NONE, true), Event::Text("3".into()), key(Key::Num3, Modifiers::NONE, false)];
    player.type_seed("4");
    player.frame(three.clone());
    assert!(player.address().starts_with("view=map&seed=43&"));
    player.drag(pos2(500.0, 300.0), pos2(600.0, 300.0));
    player.frame(three);
    let address = player.address();
    assert!(address.starts_with("view=noise&seed=1&") && address.contains("map.seed=43&"), "{address}");
}

#[test]
fn every_step_that_is_asked_for_is_taken() {
    let mut player = Player::open(DESKTOP, "sand.paused=1");
    let strike = |modifiers| [key(Key::N, modifiers, true), key(Key::N, modifiers, false)];
    player.frame([strike(Modifiers::NONE), strike(Modifiers::NONE), strike(Modifiers::SHIFT)].concat());
    player.wait_for("tick 62 ");
    player.idle(3);
    assert!(player.says("tick 62 "));
}

#[test]
fn a_drag_that_began_on_the_map_does_not_paint_in_the_sand() {
    let mut player = Player::open(PHONE, "sand.paused=1");
    player.click_at(SKY[0]);
    let before = player.hash();
    player.press(Key::Num2);
    player.frame([primary(SKY[1], true)]);
    player.idle(2);
    player.press(Key::Num1);
    player.frame([primary(SKY[1], false)]);
    assert_eq!(player.hash(), before);
}

#[test]
fn a_second_finger_does_not_undo_a_long_stroke() {
    let mut player = Player::open(PHONE, "sand.paused=1");
    player.finger_down(0, SKY[0]);
    player.idle(40);
    let painted = player.hash();
    player.finger_down(1, SKY[1]);
    assert!(player.hash() == painted && player.says("not saved"));
}
