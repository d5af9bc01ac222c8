use bevy::prelude::*;
use lite_bevy::physics::{Controls, Game};
use lite_bevy::prelude::*;
use lite_bevy::{BodyError, BodyLink};

use crate::support::{app_of, errors, floor, run, sand};

fn spawn_crate(app: &mut App, x: f32) -> Entity {
    app.world_mut().spawn((SandBody::rectangle(1.0, 1.0), Transform::from_xyz(x, 3.0, 7.0))).id()
}

fn position(app: &App, entity: Entity) -> Vec3 {
    app.world().get::<Transform>(entity).unwrap().translation
}

fn count(app: &mut App) -> usize {
    sand(app).bodies.iter().count()
}

#[test]
fn a_body_lands_rests_and_can_be_moved_and_thrown() {
    let mut app = app_of(floor());
    let body = spawn_crate(&mut app, 2.0);
    run(&mut app, 40);
    assert!(position(&app, body).distance(vec3(2.0, 1.5, 7.0)) < 0.04);
    let ground = app.world().get::<BodyState>(body).unwrap().contacts.ground;
    assert_eq!(ground.unwrap().material, MaterialId::STONE);
    let changed = |app: &App| app.world().entity(body).get_ref::<Transform>().unwrap().last_changed();
    let rested = changed(&app);
    run(&mut app, 2);
    assert_eq!(changed(&app), rested);

    app.world_mut().entity_mut(body).insert((Transform::from_xyz(8.0, 4.0, 0.0), BodyVelocity(vec2(6.0, 0.0))));
    run(&mut app, 10);
    // A sixth of a second at 6 units a second, and under a gravity of 30.
    assert!(position(&app, body).distance(vec3(9.0, 4.0 - 15.0 / 36.0, 0.0)) < 0.1);
    assert!(errors().is_empty());
}

#[test]
fn a_body_goes_with_its_entity_or_component_and_is_remade_with_new_options() {
    let mut app = app_of(floor());
    let [first, second, third, never] = [2.0, 4.0, 6.0, 8.0].map(|x| spawn_crate(&mut app, x));
    app.world_mut().despawn(never);
    app.world_mut().entity_mut(third).insert(SandBody::rectangle(0.5, 0.5));
    run(&mut app, 1);
    assert_eq!(count(&mut app), 3);

    app.world_mut().despawn(first);
    app.world_mut().entity_mut(second).remove::<SandBody>();
    app.world_mut().entity_mut(third).insert(SandBody::rectangle(2.0, 1.0));
    run(&mut app, 1);
    let sand = sand(&mut app);
    assert_eq!(sand.bodies.iter().map(|(_, body)| body.bounds().size).collect::<Vec<_>>(), [[32, 16]]);
    assert_eq!(sand.world.cells().filter(|cell| cell.material == sand.bodies.material()).count(), 32 * 16);
    assert!(errors().is_empty());
}

#[test]
fn bad_bodies_are_named_and_the_others_go_on() {
    let mut app = app_of(floor());
    let huge = app.world_mut().spawn(SandBody::circle(100.0)).id();
    let steering = Steering(Controls::default().with_walk(f32::NAN));
    let wild = app.world_mut().spawn((SandCharacter::default(), steering, Transform::from_xyz(6.0, 2.0, 0.0))).id();
    let good = spawn_crate(&mut app, 2.0);
    run(&mut app, 1);
    let culprits: Vec<_> = errors().iter().map(|error| error.downcast_ref::<BodyError>().unwrap().entity).collect();
    assert_eq!(culprits, [huge, wild]);
    assert!(position(&app, good).y < 3.0);
}

#[test]
fn entities_outlive_a_new_game_and_can_adopt_the_bodies_of_a_loaded_one() {
    let mut app = app_of(floor());
    let old = [2.0, 4.0].map(|x| spawn_crate(&mut app, x));
    run(&mut app, 5);
    let save = sand(&mut app).save(1).unwrap();

    app.insert_resource(floor());
    run(&mut app, 1);
    assert_eq!(count(&mut app), 2);
    assert_eq!(old.map(|entity| position(&app, entity).x), [2.0, 4.0]);

    // The old entities have the ids of the loaded bodies, and must not take those with them.
    app.insert_resource(Sand::from(Game::load(&save, 1).unwrap()));
    old.into_iter().for_each(|entity| _ = app.world_mut().despawn(entity));
    let ids: Vec<_> = sand(&mut app).bodies.iter().map(|(id, _)| id).collect();
    let new: Vec<_> = ids.into_iter().map(|id| app.world_mut().spawn(BodyLink::new(id)).id()).collect();
    run(&mut app, 1);
    assert_eq!(new.iter().map(|&entity| position(&app, entity).x).collect::<Vec<_>>(), [2.0, 4.0]);
    app.world_mut().despawn(new[0]);
    assert_eq!(count(&mut app), 1);
    assert!(errors().is_empty());
}
