//! `lite sand` with a scene file, and `--wind`.

use lite_automata::{Edge, MaterialId, World, WorldOptions};

use crate::support::Folder;

const FIXTURE: &str = include_str!("../../../../goldens/automata/fixtures/scene-v1.toml");

fn saved(folder: &Folder, flags: &str) -> World {
    folder.ok(&format!("sand --save world {flags}"));
    World::load(&folder.read("world")).unwrap()
}

#[test]
fn the_fixture_of_version_1_opens_whole_however_it_was_saved() {
    for text in [FIXTURE.into(), format!("\u{FEFF}{}", FIXTURE.replace('\n', "\r\n"))] {
        let folder = Folder::with("scene", text);
        let world = saved(&folder, "--scene scene --steps 0 --dump dump");
        assert_eq!(folder.text("dump"), "11....\n11....\n..22..\n..22..\nmmss##\nmmss##\n");
        let edges = world.options().edges;
        assert_eq!(
            [edges.left, edges.right, edges.bottom, edges.top],
            [Edge::Wall, Edge::Open, Edge::Wall, Edge::Open]
        );
        assert_eq!((*world.options(), world.prevailing_wind()), (WorldOptions::lifelike().with_edges(edges), -0.5));
        let ink = world.materials().id_of("ink").unwrap();
        assert!(world.materials().reaction(ink, MaterialId::SAND).is_some());
        assert_eq!(saved(&folder, "--scene scene").tick(), 40);
    }
}

#[test]
fn the_manuals_example_runs() {
    let example = include_str!("../../../../docs/guides/gallery.md").split("```toml").nth(1).unwrap();
    let world = saved(&Folder::with("scene", example.split("```").next().unwrap()), "--scene scene");
    assert!(world.cells().any(|cell| Some(cell.material) == world.materials().id_of("ink")));
}

#[test]
fn flags_add_to_a_scene_file() {
    let folder = Folder::with("scene", "picture = 'w3'");
    folder.write("own", "version = 2\nmaterial = [{ name = 'tin', inherits = 'metal', symbol = '3' }]");
    let world = saved(&folder, "--scene scene --materials own --lifelike --seed 7 --wind -1 --steps 0");
    assert_eq!((*world.options(), world.prevailing_wind()), (WorldOptions::lifelike().with_seed(7), -1.0));
    assert_eq!(world.to_text(), "w3\n");
    // A save keeps its wind, unless the flag changes it.
    assert_eq!(saved(&folder, "--scene world --steps 1").prevailing_wind(), -1.0);
    assert_eq!(saved(&folder, "--scene world --steps 1 --wind 0").prevailing_wind(), 0.0);
}

#[test]
fn a_mistake_names_its_cause() {
    for (scene, flags, expected) in [
        ("version = 2\nnovelty = 1", "", "newer than this program"),
        ("version = '1'", "", "`version` must be 1"),
        ("version = 1", "", "no `picture`"),
        ("picture = 's'\nlifelik = true", "", "unknown field `lifelik`"),
        ("picture = 's'\nscale = 0", "", "`scale` must be 1 to 64"),
        ("picture = 's'\nopen = ['up']", "", "use left, right, bottom or top"),
        ("picture = 's'\nwind = 0.5", "", "add `lifelike = true`"),
        ("picture = 's'\nlifelike = true\nwind = nan", "", "`wind` must be"),
        ("picture = ''", "", "the scene is empty"),
        ("version = 1\npicture = '''\n..\n.t\n'''", "", "line 4, column 2: unknown character 't'"),
        ("picture = 's'\n[[material]]\nname = 'snd'", "", "did you mean \"sand\""),
        ("picture = 's'", "", "add --steps N"),
        ("s7", "--lifelike", "a acid, t wood, e ember"),
        ("s", "--wind 1 --steps 1", "add --lifelike"),
        ("s", "--wind 9 --lifelike --steps 1", "--wind must be -2 to 2"),
    ] {
        let message = Folder::with("scene", scene).error(&format!("sand --scene scene --dump dump {flags}"));
        assert!(message.contains(expected), "{scene}: {message}");
    }
    let wide = format!("scale = 64\npicture = '{}'", "s".repeat(513));
    assert!(Folder::with("scene", wide).error("sand --scene scene --steps 0").contains("cannot be 32832 x 64"));
}

#[test]
fn a_save_that_lacks_a_lifelike_part_gets_a_note() {
    let world = World::new([4, 4], WorldOptions::lifelike().with_electricity(false)).unwrap();
    let notes = Folder::with("save", world.save()).notes("sand --scene save --lifelike --steps 0");
    assert!(notes.contains("--lifelike does not change them"), "{notes}");
}

#[test]
fn a_save_of_something_other_than_a_world_is_named() {
    for (bytes, contents) in [
        (&include_bytes!("../../../../goldens/automata-physics/fixtures/game-v1.bin")[..], "a whole game"),
        (include_bytes!("../../../../goldens/sandbox/fixtures/game-v1.save"), "the sandbox"),
        (include_bytes!("../../../../goldens/automata/fixtures/chunk-v1.bin"), "one chunk"),
        (include_bytes!("../../../../goldens/automata/fixtures/kept-v1.bin"), "an endless world"),
    ] {
        let folder = Folder::new();
        folder.write("scene", bytes);
        let error = folder.error("sand --scene scene --steps 1");
        assert!(error.contains(contents) && error.contains("World::save"), "{error}");
    }
}
