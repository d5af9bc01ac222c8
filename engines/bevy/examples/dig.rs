//! Dig for gold in an endless world. A and D walk, Space jumps, S dives, the left button digs and the right blasts.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use lite_bevy::automata::{Archetype, Filter, Materials};
use lite_bevy::prelude::*;
use lite_bevy::terrain::{Layer, Pocket, Region, SideOptions, SideView};

#[derive(Resource, Deref)]
struct MaterialsFile(Handle<SandMaterials>);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, SandPlugin, SandDrawPlugin))
        .insert_resource(ClearColor(Color::srgb(0.55, 0.72, 0.9)))
        .add_systems(Startup, |mut commands: Commands, server: Res<AssetServer>| {
            commands.insert_resource(MaterialsFile(server.load("dig.materials.toml")));
        })
        .add_systems(Update, start.run_if(not(resource_exists::<Sand>)))
        .add_systems(FixedUpdate, (walk, dig).run_if(resource_exists::<Sand>))
        .run()
}

/// The land is made of the file's materials, so it waits for them.
fn start(mut commands: Commands, file: Res<MaterialsFile>, files: Res<Assets<SandMaterials>>) -> Result {
    let Some(definitions) = files.get(&**file) else { return Ok(()) };
    let materials = Materials::from_definitions(&definitions.0)?;
    let id = |name| materials.id_of(name).ok_or(format!("the file has no {name}"));

    let pocket = |size, amount, depth| Pocket::new(size).with_amount(amount).with_min_depth(depth);
    let pockets = [pocket(14.0, 0.08, 30.0), pocket(50.0, 0.35, 20.0), pocket(40.0, 0.2, 90.0)];
    let view = SideView::new(7, &SideOptions::default().with_relief(30.0).with_pockets(pockets))?;
    let mut by_layer = [MaterialId::STONE; 256];
    let layers = [Layer::SKY, Layer::CAVE, Layer::TURF, Layer::SOIL].into_iter().chain((0..3).map(Layer::pocket));
    for (layer, name) in layers.zip(["air", "air", "turf", "soil", "gold", "water", "lava"]) {
        by_layer[usize::from(layer.0)] = id(name)?;
    }
    let start = vec2(0.0, view.ground(0) as f32 / 16.0 + 1.0);
    let land = move |region: CellRect, cells: &mut [MaterialId]| {
        let mut layers = [Layer::SKY; 64 * 64];
        view.fill(Region::new(region.origin, region.size), &mut layers).expect("the land is wider than any walk");
        cells.iter_mut().zip(layers).for_each(|(cell, layer)| *cell = by_layer[usize::from(layer.0)]);
    };
    let world = SandWorld::with_materials([576, 384], WorldOptions::lifelike(), materials)?;
    commands.insert_resource(Sand::new(world)?.with_land(land, start)?.with_materials(file.clone()));

    // The caves' back wall and the hero are behind the cells, and so in their light.
    let wall = Sprite::from_color(Color::srgb(0.42, 0.36, 0.33), Vec2::splat(20_000.0));
    commands.spawn((wall, Transform::from_xyz(0.0, -10_002.0, -2.0)));
    let look = Sprite::from_color(Color::srgb(0.9, 0.25, 0.2), vec2(0.375, 0.875));
    let lamp = SandLamp::new(Color::srgb(1.0, 0.85, 0.6), 5.0);
    let place = Transform::from_translation(start.extend(-1.0));
    let hero = commands.spawn((SandCharacter::default(), SandFocus, look, lamp, place)).id();

    // In any window, the view stays well inside the grid.
    let scaling_mode = ScalingMode::AutoMax { max_width: 80.0 / 3.0, max_height: 15.0 };
    let projection = Projection::from(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() });
    let mut view = SandView::lifelike();
    view.lighting = Some(Lighting::lifelike().with_ambient([0.14, 0.14, 0.18]));
    commands.spawn((view, projection, Msaa::Off, ChildOf(hero)));
    Ok(())
}

fn walk(keys: Res<ButtonInput<KeyCode>>, mut hero: Single<&mut Steering>) {
    hero.walk = f32::from(keys.pressed(KeyCode::KeyD)) - f32::from(keys.pressed(KeyCode::KeyA));
    hero.jump = keys.pressed(KeyCode::Space);
    hero.dive = keys.pressed(KeyCode::KeyS);
}

fn dig(
    buttons: Res<ButtonInput<MouseButton>>,
    mut window: Single<&mut Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    hero: Single<&Transform, With<SandCharacter>>,
    mut sand: ResMut<Sand>,
    mut gold: Local<usize>,
    mut next_blast: Local<u64>,
) -> Result {
    let pointer = window.cursor_position().and_then(|pixel| camera.0.viewport_to_world_2d(camera.1, pixel).ok());
    let Some(pointer) = pointer else { return Ok(()) };
    if buttons.pressed(MouseButton::Left) {
        let spade = hero.translation.truncate().move_towards(pointer, 0.3);
        let ore = sand.world.materials().id_of("gold").ok_or("there is no gold")?;
        *gold += sand.paint_circle(spade, 0.55, Brush::ERASE.only_replacing(ore))?;
        let ground = Filter::from(Archetype::Solid) | Archetype::Powder;
        sand.paint_circle(spade, 0.55, Brush::ERASE.only_replacing(ground))?;
        window.title = format!("{} gold", *gold);
    }
    if buttons.pressed(MouseButton::Right) && sand.world.tick() >= *next_blast {
        *next_blast = sand.world.tick() + 30;
        sand.blast(pointer, 1.5, 2.0)?;
    }
    Ok(())
}
