//! Each scene of the gallery keeps a promise that its `about` makes.

use lite_automata::{Rect, World};
use lite_kit::gallery::GALLERY;
use lite_kit::scene::Scene;

use crate::support::Folder;

struct Run {
    world: World,
    steps: u64,
}

impl Run {
    /// The cells of a material, or of any `flame`, in a box of the world, given in hundredths of its size from the bottom left.
    fn count_in(&self, name: &str, [left, bottom, right, top]: [u32; 4]) -> usize {
        let materials = self.world.materials();
        let is_counted = |id| match name {
            "flame" => materials.get(id).unwrap().behaviour.is_flame,
            _ => id == materials.id_of(name).unwrap(),
        };
        let [width, height] = self.world.size();
        let origin = [left * width / 100, bottom * height / 100].map(|at| at as i32);
        let area = Rect::new(origin, [(right - left) * width / 100, (top - bottom) * height / 100]);
        area.places().filter(|&place| is_counted(self.world.cell(place).unwrap().material)).count()
    }

    fn count(&self, name: &str) -> usize {
        self.count_in(name, [0, 0, 100, 100])
    }

    /// Steps until something holds, which it must not at first, and must within the scene's own steps.
    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        assert!(!holds(self), "it holds already");
        while !holds(self) {
            assert!(self.world.tick() < self.steps, "it never holds:\n{}", self.world.to_text());
            (0..10).for_each(|_| self.world.step());
        }
    }
}

fn check(name: &str, run: &mut Run) {
    match name {
        "valley" => run.until(|run| run.count_in("water", [0, 0, 20, 100]) > 300 && run.count("flame") == 0),
        "dam" => run.until(|run| run.count_in("water", [60, 0, 100, 100]) > 300),
        "fountain" => run.until(|run| run.count_in("water", [45, 40, 75, 100]) > 20),
        "siphon" => {
            let water = run.count("water");
            run.until(|run| run.count_in("water", [50, 0, 100, 38]) > water / 2);
            assert_eq!(run.count("water"), water);
        }
        "campfire" => {
            let wood = run.count("wood");
            run.until(|run| run.count("wood") < wood - 40 && run.count("flame") > 40);
        }
        "candle" => {
            run.until(|run| run.world.tick() >= 600);
            assert!([0, 35, 65].iter().all(|&left| run.count_in("clean flame", [left, 0, left + 30, 100]) > 0));
        }
        "chimney" => run.until(|run| run.count_in("smoke", [60, 72, 100, 100]) > 30),
        "oil-fire" => {
            let water = run.count("water");
            run.until(|run| [20, 40, 60].iter().all(|&left| run.count_in("flame", [left, 0, left + 20, 100]) > 20));
            assert!(run.count("water") > water * 9 / 10);
        }
        "forest" => run.until(|run| run.count_in("flame", [60, 0, 100, 100]) > 20),
        "kettle" => run.until(|run| run.count_in("steam", [70, 55, 100, 100]) > 10),
        "lava" => run.until(|run| run.count("black sand") > 50 && run.count("steam") > 10),
        "bomb" => run.until(|run| run.count("keg") == 0),
        "circuit" => {
            let [gate, clock] = [[45, 80, 100, 100], [0, 35, 100, 50]];
            for _ in 0..2 {
                run.until(|run| run.count_in("lamp", clock) == 0);
                run.until(|run| run.count_in("lit lamp", clock) == 0);
            }
            assert!(run.count_in("lit lamp", gate) > 0 && run.count("water") > 0);
            let [open, closed] = ["open switch", "closed switch"].map(|it| run.world.materials().id_of(it).unwrap());
            let brush = lite_automata::Brush::new(closed).only_replacing(open);
            run.world.paint(lite_automata::Shape::rect(run.world.bounds()), brush).unwrap();
            run.until(|run| run.count_in("lit lamp", gate) == 0);
        }
        "winnower" => {
            let [near, far] = [[0, 0, 28, 20], [30, 0, 100, 20]];
            run.until(|run| run.count_in("grain", near) > 100);
            assert!(run.count_in("chaff", far) > run.count_in("chaff", near) && run.count_in("grain", far) == 0);
        }
        _ => panic!("give the scene {name} a promise here"),
    }
}

#[test]
fn every_scene_keeps_its_promise() {
    let keeps = |&(name, text): &(&str, &str)| {
        let scene = Scene::parse(text).unwrap();
        let mut run = Run { world: scene.build().unwrap(), steps: scene.steps.unwrap() };
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(name, &mut run))).is_ok()
    };
    let broken: Vec<_> = GALLERY.iter().filter(|scene| !keeps(scene)).map(|(name, _)| name).collect();
    assert!(broken.is_empty(), "{broken:?}");
}

#[test]
fn every_file_is_listed_and_in_the_manual_and_the_command_runs_it() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../kit/gallery")).unwrap();
    assert_eq!(files.count(), GALLERY.len());
    for (name, text) in GALLERY {
        let scene = Scene::parse(text).unwrap();
        let row = format!("/{name}.toml) | {} |", scene.about);
        assert!(include_str!("../../../../docs/guides/gallery.md").contains(&row), "the gallery's page lacks {row}");
        let folder = Folder::with("scene", text);
        folder.ok("sand --scene scene --steps 0 --save world");
        assert!(folder.read("world") == scene.build().unwrap().save(), "{name}");
    }
}
