//! Fly over endless land. The arrow keys turn and climb, and Space is faster.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use lite_bevy::prelude::*;

const SKY: Color = Color::srgb(0.68, 0.8, 0.93);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, LandPlugin))
        .insert_resource(ClearColor(SKY))
        .add_systems(Startup, start)
        .add_systems(Update, fly)
        .run()
}

fn start(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) -> Result {
    let terrain = Terrain::new(&TerrainConfig::default().with_seed(1).with_model(Landscape::second()))?;
    let mut material = |base_color, perceptual_roughness| {
        MeshMaterial3d(materials.add(StandardMaterial {
            base_color,
            perceptual_roughness,
            reflectance: 0.2,
            ..default()
        }))
    };
    // The ground has its biomes' colours in its vertices.
    let land = Land::new(&terrain).with_options(LandOptions::default().with_prop_levels(3))?;
    let land = land.with_ground(material(Color::WHITE, 1.0));
    commands.insert_resource(land.with_water(material(Color::srgb(0.16, 0.38, 0.6), 0.3)));

    // A chunk near the camera lists what stands on it.
    let trees = ["pine", "oak", "birch"].map(|name| terrain.id(name));
    let tree =
        (Mesh3d(meshes.add(Cone::new(2.2, 9.0).mesh().resolution(6))), material(Color::srgb(0.15, 0.36, 0.18), 1.0));
    commands.add_observer(
        move |add: On<Add, LandChunk>, chunks: Query<&LandChunk>, mut commands: Commands| -> Result {
            for &(_, foot) in chunks.get(add.entity)?.props.iter().filter(|(id, _)| trees.contains(&Some(*id))) {
                commands.spawn((tree.clone(), Transform::from_translation(foot + 4.0 * Vec3::Y), ChildOf(add.entity)));
            }
            Ok(())
        },
    );

    let sun = DirectionalLight { illuminance: 3000.0, color: Color::srgb(1.0, 0.96, 0.88), ..default() };
    commands.spawn((sun, Transform::from_xyz(1.0, 0.7, 0.3).looking_at(Vec3::ZERO, Vec3::Y)));
    commands.spawn((
        (Camera3d::default(), LandFocus, Tonemapping::None),
        Projection::Perspective(PerspectiveProjection { near: 1.0, far: 9000.0, ..default() }),
        DistanceFog { color: SKY, falloff: FogFalloff::Linear { start: 500.0, end: 6000.0 }, ..default() },
        Transform::from_xyz(-1900.0, 0.0, -4150.0).looking_to(vec3(-0.6, -0.15, -1.0), Vec3::Y),
    ));
    Ok(())
}

fn fly(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut land: ResMut<Land>,
    mut camera: Single<&mut Transform, With<LandFocus>>,
) -> Result {
    let axis = |more, less| (f32::from(keys.pressed(more)) - f32::from(keys.pressed(less))) * time.delta_secs();
    camera.rotate_y(axis(KeyCode::ArrowLeft, KeyCode::ArrowRight));
    let speed = if keys.pressed(KeyCode::Space) { 400.0 } else { 40.0 };
    let ahead = camera.forward().with_y(0.0).normalize() * speed * time.delta_secs();
    camera.translation += ahead + 100.0 * axis(KeyCode::ArrowUp, KeyCode::ArrowDown) * Vec3::Y;
    let lowest = land.height_at(camera.translation.xz())?.max(0.0) + 60.0;
    camera.translation.y = camera.translation.y.max(lowest);
    Ok(())
}
