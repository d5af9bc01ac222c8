//! `lite sand --lifelike`.

use lite_automata::{MaterialId, Materials, World, WorldOptions};

use crate::support::Folder;

/// Two arms four cells wide that meet at the bottom. The left one holds 20 rows more than the right.
fn u_tube() -> String {
    ["....#....\n".repeat(4), "wwww#....\n".repeat(20), "wwwwwwwww\n".repeat(3)].concat()
}

fn saved(folder: &Folder, flags: &str) -> World {
    folder.ok(&format!("sand --steps 0 --save world {flags}"));
    World::load(&folder.read("world")).unwrap()
}

#[test]
fn a_u_tube_levels_only_with_the_switch() {
    let folder = Folder::with("scene.txt", u_tube());
    let depths = |flag: &str| {
        let output = folder.ok(&format!("sand --scene scene.txt --steps 3000 --dump dump.txt {flag}"));
        assert_eq!(output, "awake chunks: 0\n");
        let dump = folder.text("dump.txt");
        assert_eq!(dump.matches('w').count(), u_tube().matches('w').count());
        [1, 7].map(|x| dump.lines().filter(|row| row.as_bytes()[x] == b'w').count())
    };
    assert_eq!(depths(""), [23, 3]);
    let [left, right] = depths("--lifelike");
    assert!(left.abs_diff(right) <= 2, "{left} and {right}");
}

#[test]
fn every_kind_of_scene_gets_the_options_and_materials_and_keeps_its_characters() {
    let folder = Folder::with("scene.txt", ".#rswofka\n");
    folder.write("scene.ljca", b"LJCA\x01\0\x02\0\x01\0\x10\0\x01\0\0\0\x02\x05\0\0\0");
    folder.write("plain.txt", "s.w\n");
    folder.ok("sand --scene plain.txt --steps 0 --out scene.png");
    for (scene, cells) in [("scene.txt", ".#rswofka\n"), ("scene.ljca", "oo\n"), ("scene.png", "s.w\n")] {
        let world = saved(&folder, &format!("--scene {scene} --lifelike --seed 3 --dump dump.txt"));
        assert_eq!(*world.options(), WorldOptions::lifelike().with_seed(3), "{scene}");
        assert_eq!(*world.materials(), Materials::lifelike(), "{scene}");
        assert_eq!(folder.text("dump.txt"), cells);
    }
}

#[test]
fn a_file_of_materials_builds_on_the_lifelike_ones_unless_it_names_a_base() {
    let folder = Folder::with("scene.txt", "w\n");
    for (base, flag, has_steam) in [
        ("", "--lifelike", true),
        ("", "", false),
        ("base = 'default'", "--lifelike", false),
        ("base = 'lifelike'", "", true),
    ] {
        folder.write("own.toml", format!("{base}\n[[material]]\nname = 'water'\ndensity = 1010"));
        let world = saved(&folder, &format!("--scene scene.txt --materials own.toml {flag}"));
        assert_eq!(world.materials().get(MaterialId::WATER).unwrap().density, 1010.0);
        assert_eq!(world.materials().id_of("steam").is_some(), has_steam, "{base} {flag}");
        assert_eq!(world.options().waves, !flag.is_empty());
    }
}

#[test]
fn a_run_goes_on_in_mid_wave_with_or_without_the_switch_and_on_either_stepper() {
    let folder = Folder::with("scene.txt", u_tube());
    folder.ok("sand --scene scene.txt --lifelike --steps 30 --save whole");
    folder.ok("sand --scene scene.txt --lifelike --steps 12 --save half");
    for flags in ["", "--lifelike --threads 2", "--backend reference"] {
        assert_eq!(folder.notes(&format!("sand --scene half --steps 18 --save parts {flags}")), "");
        assert!(folder.read("parts") == folder.read("whole"), "{flags}");
    }
}

#[test]
fn a_classic_save_stays_classic_and_a_note_says_so() {
    let folder = Folder::with("scene.txt", u_tube());
    folder.ok("sand --scene scene.txt --heat --steps 0 --save classic");
    let notes = folder.notes("sand --scene classic --lifelike --heat --steps 0 --save again");
    assert_eq!(notes, "note: a save brings its own seed and options, so --lifelike does not change them\n");
    assert!(folder.read("again") == folder.read("classic"));
}
