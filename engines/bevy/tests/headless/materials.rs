use std::path::Path;

use bevy::asset::LoadState;
use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::prelude::*;
use lite_bevy::automata::{Archetype, Materials};
use lite_bevy::prelude::*;
use lite_bevy::{MaterialsApplied, MaterialsError};

use crate::support::{app_with, errors, floor, messages, run, run_until, sand};

const FILE: &str = "cave.materials.toml";
const SLIME: &str = "[[material]]\r\nname = 'slime'\r\narchetype = 'solid'\r\n";

/// An app whose world follows a file, and the folder of that file.
fn app_with_file(text: &[u8]) -> (App, Dir) {
    let folder = Dir::default();
    folder.insert_asset(Path::new(FILE), text.to_vec());
    let root = folder.clone();
    let source = AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
    let mut app = app_with(|app| _ = app.register_asset_source(AssetSourceId::Default, source));
    let file = app.world().resource::<AssetServer>().load(FILE);
    app.insert_resource(floor().with_materials(file));
    (app, folder)
}

/// As Bevy's file watcher does.
fn rewrite(app: &App, folder: &Dir, text: &str) {
    folder.insert_asset_text(Path::new(FILE), text);
    app.world().resource::<AssetServer>().reload(FILE);
}

fn wait_until_applied(app: &mut App) -> Materials {
    run_until(app, |app| !messages::<MaterialsApplied>(app).is_empty());
    sand(app).world.materials().clone()
}

#[test]
fn a_reload_changes_a_running_world_and_keeps_its_ids() {
    let reaction = "[[reaction]]\nreactants = ['slime', 'water']\nproducts = ['slime', 'slime']\n";
    let first = format!("\u{FEFF}{SLIME}[[material]]\nname = 'water'\ndensity = 5\n{reaction}");
    let (mut app, folder) = app_with_file(first.as_bytes());
    let filler = sand(&mut app).bodies.material();
    let materials = wait_until_applied(&mut app);
    assert_eq!(sand(&mut app).world.tick(), 1, "no step came before the file");
    let slime = materials.id_of("slime").unwrap();
    assert!(materials.reaction(slime, MaterialId::WATER).is_some());
    let painted = sand(&mut app).paint_circle(vec2(6.0, 4.0), 0.5, slime).unwrap();
    let body = app.world_mut().spawn((SandBody::circle(0.5), Transform::from_xyz(1.0, 2.0, 0.0))).id();
    run(&mut app, 3);

    // The new base wants the ids of the bodies and of the slime, and two lines are gone.
    rewrite(&app, &folder, &format!("base = 'standard'\n{}", SLIME.replace("solid", "powder")));
    let materials = wait_until_applied(&mut app);
    assert_eq!([materials.id_of("slime"), materials.id_of("physics body")], [Some(slime), Some(filler)]);
    assert_eq!(materials.get(MaterialId::WATER).unwrap().density, 1000.0);
    assert!(materials.reaction(slime, MaterialId::WATER).is_none());
    let ember = materials.get(materials.id_of("ember").unwrap()).unwrap();
    let original = Materials::standard();
    let product = |materials: &Materials, id| materials.get(id).unwrap().name.to_string();
    assert_eq!(
        product(&materials, ember.decays_into),
        product(&original, original.get(standard::EMBER).unwrap().decays_into)
    );

    run(&mut app, 60);
    let world = &sand(&mut app).world;
    let fallen = CellRect::new([0, 16], [192, 20]).places().filter(|&at| world.cell(at).unwrap().material == slime);
    assert_eq!(fallen.count(), painted);
    assert!(app.world().get::<BodyState>(body).unwrap().contacts.ground.is_some());

    // Cells are made of it, so it stays.
    rewrite(&app, &folder, "");
    assert_eq!(wait_until_applied(&mut app).get(slime).unwrap().archetype, Archetype::Powder);
    assert!(errors().is_empty());
}

#[test]
fn the_lifelike_pack_arrives_whole_under_other_ids() {
    let (mut app, folder) = app_with_file(b"base = 'lifelike'");
    let materials = wait_until_applied(&mut app);
    let pack = Materials::lifelike();
    assert_ne!(materials.id_of("wood"), pack.id_of("wood"), "the bodies had that id first");
    assert_eq!(materials.reactions().len(), pack.reactions().len());
    for (_, material) in pack.iter() {
        let own = materials.get(materials.id_of(&material.name).unwrap()).unwrap();
        assert_eq!((own.palette, own.behaviour.windage), (material.palette, material.behaviour.windage));
    }

    rewrite(&app, &folder, "version = 1\nbase = 'lifelike'");
    assert!(wait_until_applied(&mut app) == materials);
}

#[test]
fn a_mistake_is_told_once_changes_nothing_and_can_be_mended() {
    let (mut app, folder) = app_with_file(SLIME.replace("archetype", "archtype").as_bytes());
    let before = sand(&mut app).world.materials().clone();
    run_until(&mut app, |app| sand(app).world.tick() > 3);
    let [error] = &errors()[..] else { panic!("there is not one error") };
    let text = error.downcast_ref::<MaterialsError>().unwrap().to_string();
    assert!(text.starts_with(FILE) && text.contains("did you mean \"archetype\""), "{text}");
    assert_eq!(*sand(&mut app).world.materials(), before);

    rewrite(&app, &folder, SLIME);
    assert!(wait_until_applied(&mut app).id_of("slime").is_some());
}

#[test]
fn a_file_that_cannot_be_read_fails_in_the_server_and_holds_nothing_up() {
    for (bytes, remedy) in [(&b"[[material"[..], "line 1"), (b"\xFF\xFE", "UTF-8"), (&vec![b' '; 17 << 20], "16 MiB")] {
        let (mut app, _) = app_with_file(bytes);
        run_until(&mut app, |app| sand(app).world.tick() > 0);
        let server = app.world().resource::<AssetServer>();
        let LoadState::Failed(error) = server.load_state(server.get_path_id(FILE).unwrap()) else {
            panic!("it loaded")
        };
        assert!(error.to_string().contains(remedy), "{error}");
    }
}
