//! Jets, pours and splashes.

use std::collections::HashSet;

use lite_automata::{Explosion, MaterialId as M};

use super::{Scene, both_ways};

/// The water that can be reached from a place in steps to any of eight neighbours, without going left.
fn stream(scene: &Scene, start: [i32; 2]) -> HashSet<[i32; 2]> {
    let mut found = HashSet::new();
    let mut to_visit = vec![start];
    while let Some(place @ [x, y]) = to_visit.pop() {
        if x >= start[0] && scene.at(place) == M::WATER && found.insert(place) {
            to_visit.extend((0..9).map(|near| [x + near % 3 - 1, y + near / 3 - 1]));
        }
    }
    found
}

/// How far out the unbroken stream from `start` is when it has fallen by 20.
fn reach(scene: &Scene, start @ [x, y]: [i32; 2]) -> Option<i32> {
    stream(scene, start).into_iter().filter(|place| place[1] == y - 20).map(|place| place[0] - x).min()
}

#[test]
fn a_hole_throws_an_unbroken_arc_that_shortens_as_the_tank_empties() {
    both_ways([200, 150], |scene| {
        scene.fill([0, 69], [62, 1], M::BEDROCK);
        scene.fill([60, 70], [2, 80], M::BEDROCK);
        scene.fill([60, 72], [2, 4], M::AIR);
        scene.fill([0, 70], [60, 74], M::WATER);
        scene.run(70);
        let mut early = 0;
        scene.watch(60, |scene| {
            early = reach(scene, [61, 73]).unwrap_or(0);
            scene.check(early >= 20, early);
        });
        scene.run(500);
        let late = reach(scene, [61, 73]).unwrap_or(0);
        scene.check(late > 5 && late < early - 8, [early, late]);
    });
}

#[test]
fn a_pour_off_a_ledge_arcs_without_stripes() {
    both_ways([200, 120], |scene| {
        scene.fill([0, 80], [120, 2], M::BEDROCK);
        scene.fill([0, 82], [120, 18], M::WATER);
        scene.run(100);
        scene.watch(60, |scene| {
            let stream = stream(scene, [119, 83]);
            scene.check(reach(scene, [119, 83]).is_some_and(|out| out >= 8), "no arc");
            // Each row of the fall is one stretch of water.
            for y in 45..78 {
                let row: Vec<_> = (100..200).filter(|&x| stream.contains(&[x, y])).collect();
                scene.check(!row.is_empty() && row[row.len() - 1] - row[0] < row.len() as i32, y);
            }
        });
    });
}

#[test]
fn a_nozzle_under_a_high_tank_makes_a_fountain() {
    both_ways([200, 120], |scene| {
        scene.fill([0, 0], [130, 14], M::BEDROCK);
        scene.fill([70, 14], [2, 106], M::BEDROCK);
        scene.fill([0, 14], [70, 104], M::WATER);
        scene.fill([20, 3], [10, 11], M::WATER);
        scene.fill([20, 3], [100, 8], M::WATER);
        scene.fill([116, 3], [4, 11], M::WATER);
        let mut highest = 0;
        scene.watch(120, |scene| highest = highest.max(scene.levels(114..122, 14)[1]));
        scene.check(highest >= 14 + 25, highest);
    });
}

/// Drops something at x = 60 into a still pool 40 deep, and checks for a crater, spray and a ripple 100 cells away.
fn splash(disturb: impl Fn(&mut Scene), least_ripple: i32) {
    both_ways([220, 130], |scene| {
        scene.fill([0, 0], [220, 40], M::WATER);
        scene.settle(150);
        disturb(scene);
        let mut floor = 40;
        let mut ripple = 0;
        let mut shore = [40; 2];
        let mut has_spray = false;
        scene.watch(260, |scene| {
            let water_top =
                |x| (0..130).rev().find(|&y| (y - 2..=y).all(|y| scene.at([x, y]) == M::WATER)).unwrap_or(0);
            floor = floor.min((55..66).map(water_top).max().unwrap() + 1);
            ripple = ripple.max(scene.level(160, 0) - 40);
            shore = [shore[0].min(scene.level(219, 0)), shore[1].max(scene.level(219, 0))];
            let is_drop = |[x, y]: [i32; 2]| {
                scene.at([x, y]) == M::WATER
                    && [[1, 0], [-1, 0], [0, 1], [0, -1]].iter().all(|[dx, dy]| scene.at([x + dx, y + dy]) == M::AIR)
            };
            has_spray = has_spray || (floor < 38 && (20..100).any(|x| (43..70).any(|y| is_drop([x, y]))));
        });
        scene.check(
            floor <= 34 && has_spray && ripple >= least_ripple && shore[1] - shore[0] >= 2,
            (floor, has_spray, ripple, shore),
        );
    });
}

#[test]
fn a_ball_of_water_makes_a_crater_spray_and_ripples() {
    // Its 530 cells raise the pool by 2.4, so the ripple stands at least 2 above even that.
    splash(|scene| scene.ball([60, 98], 13, M::WATER), 5);
}

#[test]
fn a_heap_of_sand_does_too() {
    splash(|scene| scene.ball([60, 98], 13, M::SAND), 4);
}

#[test]
fn a_blast_does_too() {
    splash(|scene| _ = scene.world.explode(Explosion::new(scene.place([60, 34]), 14)).unwrap(), 1);
}
