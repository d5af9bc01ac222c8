use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use lite_bevy::SandEventsMissed;
use lite_bevy::automata::{Event, StreamError};
use lite_bevy::physics::GameError;
use lite_bevy::prelude::*;

use crate::support::{app_of, errors, floor, messages, run, sand};

fn plain(region: CellRect, materials: &mut [MaterialId]) {
    for ([_, y], material) in region.places().zip(materials) {
        *material = if y < 0 { MaterialId::STONE } else { MaterialId::AIR };
    }
}

fn endless() -> Sand {
    Sand::new(SandWorld::new([256, 128], WorldOptions::default()).unwrap())
        .unwrap()
        .with_land(plain, Vec2::ZERO)
        .unwrap()
}

#[test]
fn a_second_has_sixty_steps_at_any_frame_rate() {
    for frames in [8, 50, 250] {
        let mut app = app_of(floor());
        // A little over a second in all.
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(1005) / frames));
        run(&mut app, frames);
        assert_eq!(sand(&mut app).world.tick(), 60, "at {frames} frames a second");
    }
}

#[test]
fn each_event_is_one_message_and_those_without_room_are_counted() {
    let mut world = SandWorld::new([64, 64], WorldOptions::default().with_event_capacity(20)).unwrap();
    world.paint(world.units().rect([0.0, 0.0], [4.0, 1.0]).unwrap(), MaterialId::WATER).unwrap();
    world.paint(world.units().rect([0.0, 1.0], [4.0, 2.0]).unwrap(), MaterialId::FIRE).unwrap();
    let mut app = app_of(Sand::new(world).unwrap());
    let mut twin = sand(&mut app).world.clone();
    let mut all_missed = 0;
    for _ in 0..5 {
        app.update();
        twin.clear_events();
        twin.update();
        assert!(messages::<SandEvent>(&mut app).iter().map(|message| &message.event).eq(twin.events()));
        let missed: u64 = messages::<SandEventsMissed>(&mut app).iter().map(|missed| missed.0).sum();
        assert_eq!(missed, twin.missed_events());
        all_missed += missed;
    }
    assert!(all_missed > 0);
}

#[test]
fn a_blast_just_before_a_step_that_moves_the_grid_is_told_with_its_point() {
    let mut app = app_of(endless());
    app.world_mut().spawn((SandFocus, Transform::from_xyz(100.0, 0.0, 0.0)));
    let blast = |mut sand: ResMut<Sand>| _ = sand.blast(vec2(1.0, -1.0), 0.5, 2.0).unwrap();
    app.add_systems(FixedUpdate, blast.run_if(run_once));
    let place = sand(&mut app).world.units().place_of([1.0, -1.0]).unwrap();
    run(&mut app, 1);
    let [message] = &messages::<SandEvent>(&mut app)[..] else { panic!("there is not one message") };
    assert!(matches!(message.event, Event::Explosion(blast) if blast.carved > 0));
    assert!(message.point_of(place).distance(vec2(1.0, -1.0)) < 1.0 / 16.0);
    assert!(sand(&mut app).area().contains(vec2(100.0, 0.0)));
}

#[test]
fn the_grid_follows_a_child_entity_and_the_land_keeps_its_holes() {
    let mut app = app_of(endless());
    assert_eq!(sand(&mut app).area(), Rect::new(-8.0, -4.0, 8.0, 4.0));
    sand(&mut app).paint_circle(vec2(1.0, -1.0), 0.5, MaterialId::AIR).unwrap();
    let ship = app.world_mut().spawn((Transform::from_xyz(400.0, 0.0, 0.0), children![SandFocus])).id();
    run(&mut app, 1);
    assert_eq!(sand(&mut app).area().center(), vec2(400.0, 0.0));

    // With a second focus, the middle of the two is at the origin again.
    app.world_mut().spawn((SandFocus, Transform::from_xyz(-400.0, 0.0, 0.0)));
    run(&mut app, 1);
    let name_at = |app: &mut App, x| sand(app).world.sample([x, -1.0]).unwrap().material.name.to_string();
    assert_eq!([name_at(&mut app, 1.0), name_at(&mut app, 3.0)], ["air", "stone"]);
    assert!(errors().is_empty());

    app.world_mut().entity_mut(ship).insert(Transform::from_xyz(1e30, 0.0, 0.0));
    run(&mut app, 1);
    assert_eq!(errors().len(), 1);
}

#[test]
fn a_focus_without_land_is_an_error_of_bevys_and_the_world_steps_on() {
    let mut app = app_of(floor());
    app.world_mut().spawn(SandFocus);
    run(&mut app, 1);
    let [error] = &errors()[..] else { panic!("there is not one error") };
    assert!(matches!(error.downcast_ref(), Some(GameError::Stream(StreamError::NoGenerator))));
    assert_eq!(error.severity(), Severity::Error);
    assert_eq!(sand(&mut app).world.tick(), 1);
}

#[test]
fn a_rollback_replays_a_walk_over_moving_land() {
    let mut app = app_of(endless());
    let walking = Steering(lite_bevy::physics::Controls::default().with_walk(1.0));
    app.world_mut().spawn((SandCharacter::default(), SandFocus, walking, Transform::from_xyz(0.0, 0.5, 0.0)));
    run(&mut app, 1);
    let start = sand(&mut app).snapshot();
    let mut walks = Vec::new();
    for _ in 0..2 {
        let step = |_| {
            app.update();
            sand(&mut app).state_hash().unwrap()
        };
        walks.push((0..90).map(step).collect::<Vec<_>>());
        assert!(sand(&mut app).area().center().x > 0.0);
        sand(&mut app).restore(&start).unwrap();
    }
    assert_eq!(walks[0], walks[1]);
}
