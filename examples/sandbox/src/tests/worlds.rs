//! Rewinding, saves, and the ways in which work could be lost.

use std::fs;

use eframe::egui::{self, Key, Modifiers, Pos2, pos2};

use super::player::{DESKTOP, Player, key, primary};

const SKY: Pos2 = pos2(500.0, 100.0);
const GROUND: Pos2 = pos2(520.0, 420.0);
/// The field with the name of the save.
const NAME: Pos2 = pos2(60.0, 72.0);

fn rewind_to_the_end(player: &mut Player) {
    player.frame([key(Key::R, Modifiers::NONE, true)]);
    player.idle(20);
    player.frame([key(Key::R, Modifiers::NONE, false)]);
}

#[test]
fn rewinding_undoes_a_blast_that_came_before_the_first_step() {
    let starts: [fn(&mut Player); 4] = [
        |_| {},
        |player| player.click("New world"),
        |player| {
            // At a tick at which no moment would be kept.
            (0..5).for_each(|_| player.press(Key::N));
            player.click("Save");
            player.click("Load");
            assert!(player.says("tick 5 ") && player.says("Loaded"));
        },
        |player| {
            (0..14).for_each(|_| player.press(Key::N));
            rewind_to_the_end(player);
        },
    ];
    for start in starts {
        let mut player = Player::open(DESKTOP, "sand.paused=1&sand.tool=explode");
        start(&mut player);
        let before = player.hash();
        player.click_at(GROUND);
        assert_ne!(player.hash(), before);
        player.press(Key::N);
        rewind_to_the_end(&mut player);
        assert_eq!(player.hash(), before);
    }
}

#[test]
fn a_tap_of_rewind_undoes_one_edit_of_any_tool() {
    let mut player = Player::open(DESKTOP, "sand.paused=1");
    // The view stays put, as following the hero would move the grid.
    player.click("Look around");
    player.drag(SKY, pos2(SKY.x + 3.0, SKY.y));
    let stepped = |player: &mut Player| {
        player.press(Key::N);
        player.hash()
    };
    // Bodies show in the cells only after a step.
    let untouched = stepped(&mut player);
    player.press(Key::R);
    for (tool, point) in [("Paint", SKY), ("Dig", GROUND), ("Explode", GROUND), ("Crate", SKY), ("Put hero", SKY)] {
        player.click(tool);
        player.click_at(point);
        assert_ne!(stepped(&mut player), untouched, "{tool}");
        player.press(Key::R);
        assert_eq!(stepped(&mut player), untouched, "{tool}");
        player.press(Key::R);
    }
}

#[test]
fn leaving_unsaved_work_is_asked_about_and_can_be_undone() {
    let ways: [fn(&mut Player); 5] = [
        |player| player.click("New world"),
        |player| player.click("Random"),
        |player| player.click("Dam"),
        |player| player.press_with(Modifiers::COMMAND, Key::O),
        |player| {
            player.type_seed("2");
            player.press(Key::Enter);
        },
    ];
    for leave in ways {
        let mut player = Player::open(DESKTOP, "sand.paused=1");
        player.click("Save");
        player.click_at(SKY);
        let work = player.hash();
        leave(&mut player);
        assert!(player.says("Leave it anyway?") && player.hash() == work, "{}", player.app.title);
        // The question takes all input, and a click beside it only declines.
        player.press(Key::N);
        player.click_at(pos2(650.0, 100.0));
        assert!(!player.says("asking") && player.hash() == work);

        leave(&mut player);
        player.click("Leave it");
        assert!(!player.says(&work) && !player.says("not saved"));
        if player.says("running") {
            player.press(Key::P);
        }
        // An untouched world is left without a question, and does not take the place of the work.
        player.click("New world");
        player.click("Back to the earlier world");
        assert!(player.hash() == work && player.says("not saved"));
    }
}

#[test]
fn enter_in_the_seed_starts_that_world() {
    let mut player = Player::open(DESKTOP, "sand.paused=1");
    player.type_seed("x");
    player.press(Key::Enter);
    assert!(player.address().starts_with("seed=1&"));
    player.type_seed(" 77");
    player.press(Key::Enter);
    assert_eq!(player.hash(), Player::open(DESKTOP, "seed=77&sand.paused=1").hash());
}

#[test]
fn closing_the_window_on_unsaved_work_is_asked_about() {
    let mut player = Player::open(DESKTOP, "sand.paused=1");
    let is_stopped = |player: &mut Player| {
        player.viewport.events.push(egui::ViewportEvent::Close);
        player.frame([]);
        player.commands.contains(&egui::ViewportCommand::CancelClose)
    };
    assert!(!is_stopped(&mut player));
    player.click_at(SKY);
    assert!(is_stopped(&mut player));
    player.frame([key(Key::Enter, Modifiers::NONE, true)]);
    assert!(player.commands.contains(&egui::ViewportCommand::Close) && !is_stopped(&mut player));
}

#[test]
fn closing_a_minimised_window_on_unsaved_work_is_asked_about() {
    let mut player = Player::open(DESKTOP, "sand.paused=1");
    player.click_at(SKY);
    assert!(player.close_while_hidden().contains(&egui::ViewportCommand::CancelClose));
    player.idle(3);
    assert!(player.find("Quit").is_some());
}

#[test]
fn an_enter_in_the_frame_that_raises_a_question_does_not_answer_it() {
    let mut player = Player::open(DESKTOP, "sand.paused=1");
    player.click("Save");
    player.click("Saves");
    let delete = player.find("Delete").unwrap().center();
    player.frame([egui::Event::PointerMoved(delete)]);
    player.frame([primary(delete, true)]);
    player.frame([primary(delete, false), key(Key::Enter, Modifiers::NONE, true)]);
    player.idle(2);
    assert!(player.says("asking") && player.folder.path().join("lite-sandbox.save").exists());
}

#[test]
fn the_earlier_world_is_unsaved_once_another_has_replaced_its_save() {
    let mut player = Player::open(DESKTOP, "sand.paused=1");
    player.click("Save");
    player.click("New world");
    player.click("Save");
    player.click("Replace it");
    player.click("Back to the earlier world");
    assert!(player.says("not saved"), "{}", player.app.title);
    player.press_with(Modifiers::COMMAND, Key::S);
    assert!(player.says("Replace it"));
}

#[test]
fn a_tap_of_a_quarter_of_a_second_undoes_only_one_stroke() {
    let mut player = Player::open(DESKTOP, "sand.paused=1");
    player.click_at(SKY);
    let one_stroke = player.hash();
    player.click_at(pos2(SKY.x + 80.0, SKY.y));
    assert_ne!(player.hash(), one_stroke);
    player.frame([key(Key::R, Modifiers::NONE, true)]);
    player.idle(4);
    player.frame([key(Key::R, Modifiers::NONE, false)]);
    assert_eq!(player.hash(), one_stroke);
}

#[test]
fn saves_of_every_version_are_listed_opened_and_deleted_and_other_files_are_not() {
    let mut player = Player::open(DESKTOP, "sand.paused=1");
    let folder = player.folder.path().to_owned();
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/../../goldens/sandbox/fixtures");
    for fixture in fs::read_dir(fixtures).unwrap() {
        let path = fixture.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "save") {
            fs::copy(&path, folder.join(path.file_stem().unwrap())).unwrap();
        }
    }
    fs::write(folder.join("letter.save"), "to a friend").unwrap();
    player.click("Saves");
    assert!(player.find("letter.save").is_none());
    for name in ["game-v1", "game-v2", "game-v2-waves", "game-v3"] {
        let in_row = |player: &Player, label| {
            pos2(player.find(label).unwrap().center().x, player.find(name).unwrap().center().y)
        };
        let [open, delete] = ["Open", "Delete"].map(|label| in_row(&player, label));
        player.click_at(open);
        if player.says("asking") {
            player.click("Leave it");
        }
        assert!(player.says(&format!("Loaded {name}")), "{}", player.app.title);
        player.click_at(delete);
        player.click("Cancel");
        assert!(folder.join(name).exists());
        player.click_at(delete);
        player.click("Delete it");
        assert!(!folder.join(name).exists() && player.says("not saved"));
    }
    assert!(folder.join("letter.save").exists());
}

#[test]
fn a_save_needs_a_name_and_replaces_only_its_own_file_unasked() {
    let mut player = Player::open(DESKTOP, "sand.paused=1");
    let folder = player.folder.path().to_owned();
    for blank in ["", "   "] {
        player.type_at(NAME, blank);
        player.click("Save");
        assert!(player.says("a save needs a name") && fs::read_dir(&folder).unwrap().count() == 0);
    }
    fs::write(folder.join("notes"), "mine").unwrap();
    player.type_at(NAME, " notes ");
    player.press(Key::Enter);
    assert!(player.says("Replace it") && fs::read(folder.join("notes")).unwrap() == b"mine");
    player.frame([key(Key::Enter, Modifiers::NONE, true), key(Key::Enter, Modifiers::NONE, false)]);
    // The very next frame has the keys again.
    player.press(Key::H);
    assert!(player.address().contains("sand.heat=1"));
    let first = fs::read(folder.join("notes")).unwrap();
    player.click_at(SKY);
    player.click("Save");
    assert!(first != b"mine" && fs::read(folder.join("notes")).unwrap() != first && !player.says("not saved"));
}

#[test]
fn a_click_in_rock_places_no_body() {
    let mut player = Player::open(DESKTOP, "sand.paused=1&sand.material=stone&sand.brush=40");
    player.click_at(SKY);
    player.click("Save");
    for tool in ["Put hero", "Crate", "Plank", "Ball", "Weight"] {
        player.click(tool);
        player.click_at(SKY);
        assert!(player.says("no room") && !player.says("not saved"), "{tool}: {}", player.app.title);
    }
}
