use lite_automata::{Explosion, Material, MaterialId as M, Rect, Shape, Snapshot, Watcher, World};

use crate::support::{Random, empty, fill};

fn picture(world: &World) -> Vec<[u8; 4]> {
    let mut pixels = vec![[0; 4]; world.cells().count()];
    world.render(&mut pixels).unwrap();
    pixels
}

#[test]
fn watchers_at_any_pace_keep_their_pictures_whatever_happens_between_their_looks() {
    let random = &mut Random(19);
    let mut world = empty([200, 150], 19);
    let mut snapshot = Snapshot::new(&world);
    let mut views = [1, 2, 7].map(|pace| (pace, Watcher::new(), vec![[9; 4]; 200 * 150]));
    let mut turns_with_debris = 0;
    for turn in 0..600 {
        match random.below(40) {
            0..4 => {
                let material = random.pick(&[M::SAND, M::WATER, M::STONE, M::FIRE]);
                world.paint(Shape::circle(random.place(&world), 14), material).unwrap();
            }
            4..6 => _ = world.explode(Explosion::new(random.place(&world), 20)).unwrap(),
            6..16 => world.clear_dirty(),
            16 => world.take_snapshot(&mut snapshot).unwrap(),
            17 => world.restore(&snapshot).unwrap(),
            18 => world = world.clone(),
            _ => world.step(),
        }
        turns_with_debris += u32::from(!world.debris().is_empty());
        for (pace, watcher, pixels) in views.iter_mut().filter(|(pace, ..)| turn % *pace == 0) {
            watcher.render(&world, pixels).unwrap();
            assert!(*pixels == picture(&world), "at a pace of {pace}, in turn {turn}");
        }
    }
    assert!(turns_with_debris > 50);
}

#[test]
fn a_watcher_reports_little_when_it_can_and_all_when_it_must() {
    let mut world = empty([130, 64], 0);
    let mut watcher = Watcher::new();
    assert_eq!(watcher.changes(&world).take(1).count(), 1);
    assert_eq!(watcher.changes(&world).count(), 2, "what was not taken comes again");

    world.clear_dirty();
    fill(&mut world, [70, 5], [9, 2], M::STONE);
    assert_eq!(watcher.changes(&world).collect::<Vec<_>>(), [Rect::new([70, 5], [9, 2])]);
    assert_eq!(watcher.changes(&world).count(), 0);

    fill(&mut world, [1, 1], [1, 1], M::STONE);
    world.clear_dirty();
    assert_eq!(watcher.changes(&world).collect::<Vec<_>>(), [Rect::new([0, 0], [64, 64])]);

    world.add_material(Material::new("wax", lite_automata::Archetype::Solid)).unwrap();
    assert!(watcher.changes(&world).eq(world.chunks().map(|chunk| chunk.bounds)));
    assert!(watcher.render(&world, &mut [[0; 4]; 3]).is_err());
}
