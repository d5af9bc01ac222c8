use lite_automata::MaterialId as M;
use lite_automata::lifelike::*;
use lite_automata::standard::{BRINE, METAL, STEAM};

use super::both_ways;
use crate::support::Random;

#[test]
fn a_pulse_runs_along_a_wire_at_eight_cells_a_step() {
    both_ways([300, 3], |scene| {
        scene.fill([1, 1], [299, 1], WIRE);
        scene.fill([0, 1], [1, 1], BATTERY);
        scene.run(3);
        scene.fill([0, 1], [1, 1], M::AIR);
        for step in 4..30 {
            scene.run(1);
            let mut live: Vec<_> = scene.places_of(LIVE_WIRE).into_iter().map(|[x, _]| x).collect();
            live.sort_unstable();
            // The battery's own cell takes one pass.
            assert_eq!(live, Vec::from_iter(8 * (step - 3) + 1..8 * step), "step {step}");
        }
        scene.run(20);
        scene.settle(3);
        scene.check(scene.count(LIVE_WIRE) == 0, ());
    });
}

#[test]
fn a_switch_works_a_lamp_and_a_steady_circuit_sleeps() {
    both_ways([100, 9], |scene| {
        scene.fill([0, 4], [2, 1], BATTERY);
        scene.fill([2, 4], [88, 1], WIRE);
        scene.fill([90, 2], [5, 5], LAMP);
        for (switch, lit) in [(OPEN_SWITCH, 0), (CLOSED_SWITCH, 25), (OPEN_SWITCH, 0)] {
            scene.fill([40, 4], [1, 1], switch);
            scene.run(15);
            scene.settle(2);
            scene.check(scene.count(LIT_LAMP) == lit, switch);
        }
    });
}

#[test]
fn power_reaches_exactly_what_a_flood_fill_does_however_the_circuit_is_cut() {
    both_ways([50, 40], |scene| {
        let random = &mut Random(scene.world.options().seed);
        for _ in 0..12 {
            for _ in 0..40 {
                let place = [random.below(50) as i32, random.below(40) as i32];
                let size =
                    if random.one_in(2) { [1 + random.below(20) as i32, 1] } else { [1, 1 + random.below(20) as i32] };
                let size = [size[0].min(50 - place[0]), size[1].min(40 - place[1])];
                scene.fill(place, size, random.pick(&[WIRE, WIRE, M::AIR]));
            }
            scene.fill([25, 20], [1, 1], BATTERY);
            scene.run(700);
            let mut reached = vec![[25, 20]];
            let mut next = 0;
            while let Some(&[x, y]) = reached.get(next) {
                next += 1;
                for other in [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]] {
                    if [WIRE, LIVE_WIRE].contains(&scene.at(other)) && !reached.contains(&other) {
                        reached.push(other);
                    }
                }
            }
            let is_right =
                reached[1..].iter().all(|&at| scene.at(at) == LIVE_WIRE) && scene.count(LIVE_WIRE) == reached.len() - 1;
            scene.check(is_right, (reached.len(), scene.count(LIVE_WIRE)));
        }
    });
}

#[test]
fn water_conducts_a_little_way_and_brine_much_further() {
    for (liquid, gap, lights) in [(M::WATER, 25, true), (M::WATER, 40, false), (BRINE, 200, true), (M::OIL, 2, false)] {
        both_ways([gap + 2, 4], |scene| {
            scene.fill([0, 0], [1, 4], BATTERY);
            scene.fill([1, 0], [gap, 4], liquid);
            scene.fill([gap + 1, 0], [1, 4], LAMP);
            scene.run(40);
            scene.check((scene.count(LIT_LAMP) == 4) == lights, (liquid, gap));
        });
    }
}

#[test]
fn a_heater_boils_water_and_a_spark_lights_oil() {
    both_ways([60, 60], |scene| {
        scene.fill([0, 0], [60, 1], WIRE);
        scene.fill([5, 1], [8, 1], HEATER);
        scene.fill([4, 1], [1, 8], METAL);
        scene.fill([13, 1], [1, 8], METAL);
        scene.fill([5, 2], [8, 4], M::WATER);
        scene.fill([38, 1], [1, 5], M::BEDROCK);
        scene.fill([39, 1], [21, 3], M::OIL);
        scene.fill([50, 1], [1, 4], SPARK_PLUG);
        scene.run(200);
        scene.check(scene.count(STEAM) + scene.count(M::FIRE) == 0, "without power");
        scene.fill([0, 0], [1, 1], BATTERY);
        scene.run(200);
        scene.check(scene.count(STEAM) > 0 && scene.count(M::FIRE) > 20, (scene.count(STEAM), scene.count(M::FIRE)));
    });
}

#[test]
fn an_inverter_is_a_not_gate_and_a_relay_an_and_gate() {
    both_ways([30, 5], |scene| {
        for (y, gate) in [(0, INVERTER), (3, RELAY)] {
            scene.fill([1, y], [9, 1], WIRE);
            scene.fill([10, y], [1, 1], COIL);
            scene.fill([11, y], [1, 1], gate);
            scene.fill([12, y], [9, 1], WIRE);
            scene.fill([21, y], [1, 1], LAMP);
        }
        for [first, second] in
            [[false, false], [true, false], [true, true], [false, true], [true, true], [false, false]]
        {
            for (place, is_on) in [([0, 0], first), ([0, 3], first), ([11, 4], second)] {
                scene.fill(place, [1, 1], if is_on { BATTERY } else { M::AIR });
            }
            scene.run(10);
            scene.check([0, 3].map(|y| scene.at([21, y]) == LIT_LAMP) == [!first, first && second], [first, second]);
        }
    });
}

#[test]
fn an_inverter_that_works_its_own_coil_is_a_clock() {
    both_ways([50, 5], |scene| {
        scene.fill([0, 0], [41, 3], WIRE);
        scene.fill([1, 1], [39, 1], M::AIR);
        scene.fill([20, 0], [1, 1], COIL);
        scene.fill([21, 0], [1, 1], INVERTER);
        scene.fill([41, 1], [1, 1], LAMP);
        let mut lit = Vec::new();
        scene.watch(300, |scene| lit.push(scene.count(LIT_LAMP) == 1));
        let edges: Vec<_> = (1..300).filter(|&step| lit[step] && !lit[step - 1]).collect();
        // Power takes 84 / 8 steps to go round, and a period is two rounds.
        assert!(edges.len() > 10 && edges.windows(2).all(|pair| pair[1] - pair[0] == 22), "{edges:?}");
    });
}
