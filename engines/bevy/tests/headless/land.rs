use bevy::prelude::*;
use lite_bevy::prelude::*;
use lite_bevy::terrain::{Formula, Patch};
use lite_bevy::{LandError, LandWater};

use crate::support::{app_with, errors, run, run_until};

const HORIZON: f32 = 200.0;

#[derive(Component, Clone)]
struct Ground;

fn land() -> Land {
    // The formula is the quickest model to run unoptimised.
    let terrain = Terrain::new(&TerrainConfig::new(Formula::default()).with_seed(3)).unwrap();
    Land::new(&terrain).with_ground(Ground).with_options(LandOptions::default().with_horizon(HORIZON)).unwrap()
}

fn app_over(mut land: Land, point: Vec2) -> (App, Entity) {
    let mut app = app_with(|_| {});
    let eye = vec3(point.x, land.height_at(point).unwrap(), point.y);
    let camera = app.insert_resource(land).world_mut().spawn((LandFocus, Transform::from_translation(eye))).id();
    (app, camera)
}

fn patches(app: &mut App) -> Vec<Patch> {
    let mut chunks = app.world_mut().query_filtered::<&LandChunk, With<Ground>>();
    chunks.iter(app.world()).map(|chunk| chunk.patch).collect()
}

fn area(patch: &Patch) -> IRect {
    IRect::from_corners(patch.origin.into(), IVec2::from(patch.origin) + UVec2::from(patch.size).as_ivec2())
}

/// The levels of the chunks over a point that lies on no border.
fn levels_at(patches: &[Patch], point: Vec2) -> Vec<u32> {
    patches.iter().filter(|patch| area(patch).as_rect().contains(point)).map(|patch| patch.lod).collect()
}

fn complete(app: &mut App, mut check: impl FnMut(&[Patch])) {
    run_until(app, |app| {
        check(&patches(app));
        app.world().resource::<Land>().is_complete()
    });
}

/// Checks each chunk against a mesh that is made there and then, and each entity against its chunk.
fn assert_meshes_are_the_terrains(app: &mut App) {
    let mut chunks = app.world_mut().query::<(&LandChunk, &Mesh3d, &Transform, Option<&Children>)>();
    app.world_mut().resource_scope(|world, mut land: Mut<Land>| {
        let mut expected = lite_bevy::terrain::Mesh::default();
        for (chunk, mesh, transform, children) in chunks.iter(world) {
            land.reader().mesh_approximate(chunk.patch, &mut expected).unwrap();
            let mesh = world.resource::<Assets<Mesh>>().get(&mesh.0).unwrap();
            assert!(mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap() == expected.positions);
            assert_eq!(transform.translation.xz(), IVec2::from(chunk.patch.origin).as_vec2());
            let has_water = children.is_some_and(|children| world.get::<LandWater>(children[0]).is_some());
            assert_eq!(has_water, !expected.water.indices.is_empty());
        }
    });
}

#[test]
fn chunks_cover_the_land_once_in_every_frame_of_a_flight_and_are_let_go() {
    let start = vec2(-30.5, 10.5);
    let (mut app, camera) = app_over(land(), start);
    complete(&mut app, |_| {});
    let shown = patches(&mut app);
    assert_eq!(levels_at(&shown, start), [0]);
    assert!(shown.iter().any(|patch| patch.lod > 0));
    let around = CellRect::new([-14, -14], [29, 29]).places().map(|at| start + 10.0 * IVec2::from(at).as_vec2());
    let mut around: Vec<_> = around.collect();
    assert!(around.iter().all(|&point| levels_at(&shown, point).len() == 1));

    // Ground that was in sight before and after the move has neither a hole nor two layers meanwhile.
    app.world_mut().get_mut::<Transform>(camera).unwrap().translation.x += 130.0;
    around.retain(|point| point.x >= start.x);
    complete(&mut app, |shown| assert!(around.iter().all(|&point| levels_at(shown, point).len() == 1)));
    assert_ne!(patches(&mut app), shown);
    assert_meshes_are_the_terrains(&mut app);

    app.world_mut().remove_resource::<Land>();
    run(&mut app, 3);
    assert_eq!(patches(&mut app), []);
    assert!(app.world().resource::<Assets<Mesh>>().is_empty());
    assert!(errors().is_empty());
}

#[test]
fn an_edit_remakes_the_chunks_that_it_meets_and_no_others() {
    let land = land().with_options(LandOptions::default().with_horizon(40.0)).unwrap();
    let (mut app, _) = app_over(land, Vec2::ZERO);
    complete(&mut app, |_| {});
    let mut entities = app.world_mut().query_filtered::<Entity, With<LandChunk>>();
    let before: Vec<_> = entities.iter(app.world()).collect();

    // The second edit comes while the first is being meshed.
    for _ in 0..2 {
        app.world_mut().resource_mut::<Land>().edit(|edits| edits.raise([0, 30], 8, -5.0)).unwrap();
        run(&mut app, 1);
    }
    complete(&mut app, |shown| assert_eq!(shown.len(), 4));
    assert_eq!(entities.iter(app.world()).filter(|entity| before.contains(entity)).count(), 2);
    assert_meshes_are_the_terrains(&mut app);

    let mut land = app.world_mut().resource_mut::<Land>();
    assert!(land.edit(|edits| edits.paint([0, 0], 4, "treacle")).is_err());
    assert!(land.is_complete());
}

#[test]
fn bad_options_and_a_lost_focus_are_named() {
    let error = land().with_options(LandOptions::default().with_detail(f32::NAN)).unwrap_err();
    assert_eq!(error.to_string(), "detail must be 1 to 8");

    let (mut app, camera) = app_over(land(), Vec2::ZERO);
    app.world_mut().get_mut::<Transform>(camera).unwrap().translation.x = f32::NAN;
    run(&mut app, 1);
    assert_eq!(errors()[0].downcast_ref::<LandError>().unwrap().name, "a LandFocus");
}
