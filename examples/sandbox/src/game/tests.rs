use lite_automata::{Cell, Rect, Temperature, standard};

use super::script::play_tick;
use super::*;

fn played(ticks: std::ops::Range<usize>, mut game: Game) -> Game {
    ticks.for_each(|tick| play_tick(&mut game, tick).unwrap());
    game
}

#[test]
fn the_hero_starts_on_dry_ground() {
    for seed in 0..6 {
        let mut game = Game::new(seed).unwrap();
        let mut wetness_on_landing = None;
        for _ in 0..60 {
            game.step(Controls::default()).unwrap();
            let hero = game.hero();
            wetness_on_landing = wetness_on_landing.or(hero.contacts().ground.map(|_| hero.submerged()));
        }
        assert_eq!(wetness_on_landing, Some(0.0), "seed {seed}");
        // By now a drop of spray may have reached him, from a prop that fell into a pond.
        assert!(game.hero().contacts().ground.is_some() && game.hero().submerged() < 0.01, "seed {seed}");
    }
}

#[test]
fn what_was_dug_and_heated_is_kept_far_away_and_in_a_save_and_untouched_land_costs_nothing() {
    let mut game = Game::new(3).unwrap();
    let home = game.middle_of(game.hero());
    let dug = Rect::new([300, 40], [100, 60]);
    game.apply(Edit::Paint(Shape::circle([350, 70], 25), Brush::ERASE)).unwrap();
    game.world.set_temperature([20, 20], Temperature::from_celsius(300)).unwrap();
    let look = |game: &Game| {
        let mut cells = vec![Cell::AIR; 6000];
        game.world.copy_cells(dug, &mut cells).unwrap();
        (game.world.offset(), cells, game.world.temperature([20, 20]))
    };
    let before = look(&game);
    game.follow([home[0] + 5000.0, home[1] - 3000.0]).unwrap();
    let kept = game.streamer.kept_chunks();
    game.follow([home[0] - 9000.0, home[1]]).unwrap();
    assert!((2..12).contains(&kept) && game.streamer.kept_chunks() == kept, "{kept}");

    let mut game = Game::load(&game.save().unwrap()).unwrap();
    game.follow(home).unwrap();
    assert!(look(&game) == before);
}

#[test]
fn a_rewound_game_and_a_loaded_one_play_on_as_the_first_did() {
    let mut game = played(0..200, Game::new(1).unwrap());
    let moment = game.moment(None).unwrap();
    let save = game.save().unwrap();
    let offset = game.world.offset();
    game = played(200..500, game);
    assert_ne!(game.world.offset(), offset, "the script must move the grid");
    game = played(500..900, game);
    let end = game.state_hash().unwrap();
    game.restore(&moment).unwrap();
    assert_eq!([game, Game::load(&save).unwrap()].map(|game| played(200..900, game).state_hash().unwrap()), [end; 2]);
}

#[test]
fn a_save_of_each_version_opens_whole() {
    // The second is the first, loaded and saved again.
    let fixtures: [&[u8]; 2] = [
        include_bytes!("../../../../goldens/sandbox/fixtures/game-v1.save"),
        include_bytes!("../../../../goldens/sandbox/fixtures/game-v2.save"),
    ];
    assert_eq!(fixtures.map(|bytes| bytes[4]), [1, 2]);
    let [first, second] = fixtures.map(|bytes| {
        let mut game = Game::load(bytes).unwrap();
        assert_eq!((game.world.tick(), game.world.options().seed, game.bodies.iter().count()), (30, 5, 4));
        assert!(!game.world.options().waves);
        // It was saved 2,000 cells east of a block of glass that was put into the rock.
        game.follow([0.0, -1000.0]).unwrap();
        let [x, y] = game.corner().map(|cells| cells as i32);
        assert_eq!(game.world.cell([-x, -1000 - y]).unwrap().material, standard::GLASS);
        // It plays on, and is saved again with the liquids that it had.
        let mut game = Game::load(&played(0..30, game).save().unwrap()).unwrap();
        assert!(!game.world.options().waves);
        game.state_hash().unwrap()
    });
    assert_eq!(first, second);
}

#[test]
fn a_save_with_waves_opens_with_its_water_in_flight_on_the_grid_and_off_it() {
    // Two balls of water had fallen for ten steps, and then the grid moved east, away from the first.
    let mut game = Game::load(include_bytes!("../../../../goldens/sandbox/fixtures/game-v2-waves.save")).unwrap();
    assert_eq!((game.world.tick(), game.world.offset(), game.world.options().waves), (10, [-4, -4], true));
    // It is older than these, and goes on without them.
    let WorldOptions { air, electricity, shielded_blasts, .. } = *game.world.options();
    assert_eq!([air, electricity, shielded_blasts], [false; 3]);
    game.follow([0.0; 2]).unwrap();
    for place in [[96, 412], [416, 412]] {
        let [_, upward] = game.world.flow(place).unwrap();
        assert!((upward + 0.374).abs() < 0.001, "{place:?}: {upward}");
    }
}

#[test]
fn a_save_in_the_librarys_format_opens_with_its_first_land() {
    // It is `game-v2.save`, loaded and saved again.
    let [old, new] = ["game-v2.save", "game-v3.save"].map(|name| {
        let bytes = std::fs::read(format!("{}/../../goldens/sandbox/fixtures/{name}", env!("CARGO_MANIFEST_DIR")));
        let mut game = Game::load(&bytes.unwrap()).unwrap();
        game.follow([0.0, -1000.0]).unwrap();
        (game.state.edition, game.streamer.kept_chunks(), game.state_hash().unwrap())
    });
    assert_eq!((new.0, new), (1, old));
}

#[test]
fn a_save_keeps_the_edition_of_its_land() {
    let columns = || (-9000..9000).step_by(50);
    let of_edition = |edition| {
        let options = lite_terrain::SideOptions::default().with_relief(58.0).with_wavelength(300.0);
        let view = lite_terrain::SideView::new(5, &options.with_edition(edition)).unwrap();
        Vec::from_iter(columns().map(|x| view.ground(x)))
    };
    let old = Game::load(include_bytes!("../../../../goldens/sandbox/fixtures/game-v2.save")).unwrap();
    for (game, edition) in [(old, 1), (Game::new(5).unwrap(), 2)] {
        let game = Game::load(&game.save().unwrap()).unwrap();
        assert_eq!(Vec::from_iter(columns().map(|x| game.ground.land.ground(x))), of_edition(edition));
    }
    assert_ne!(of_edition(1), of_edition(2));
}

#[test]
fn a_damaged_save_is_refused_with_its_cause() {
    let good = Game::new(0).unwrap().save().unwrap();
    let refusal = |bytes: &[u8]| Game::load(bytes).err().unwrap().to_string();
    let with = |at: usize, byte| refusal(&[&good[..at], &[byte], &good[at + 1..]].concat());
    assert!(refusal(b"a letter to a friend").contains("not a save") && with(0, b'X').contains("not a save"));
    assert!(with(8, 2).contains("newer version 2"));
    for at in (24..good.len()).step_by(good.len() / 40) {
        assert!(with(at, !good[at]).contains("corrupt") && refusal(&good[..at]).contains("cut"));
    }
    let old = include_bytes!("../../../../goldens/sandbox/fixtures/game-v2.save");
    for at in (4..old.len()).step_by(old.len() / 40) {
        let flipped = [&old[..at], &[!old[at]], &old[at + 1..]].concat();
        assert!(refusal(&flipped).contains("corrupt") && refusal(&old[..at]).contains("cut"));
    }

    let mut game = Game::new(0).unwrap();
    game.state.edition = EDITION + 1;
    assert!(refusal(&game.save().unwrap()).contains("newer edition"));
    assert!(refusal(&game.parts.map_state(|_| String::from("chess")).save(1).unwrap()).contains("another game"));
}

#[test]
fn a_whole_save_of_a_game_that_cannot_be_played_is_refused() {
    let faults: [fn(&mut Game); 4] = [
        |game| {
            let hero = game.state.hero;
            game.bodies.remove(hero);
        },
        |game| game.hero_mut().set_position([1e9, 0.0]).unwrap(),
        |game| game.follow([0.0, 1e9]).unwrap(),
        |game| {
            let mut other = World::new([64, 64], WorldOptions::default().with_cells_per_unit(3.0)).unwrap();
            game.bodies = Bodies::new(&mut other, BodiesOptions::default()).unwrap();
            game.state.hero = game.bodies.add_character([0.0; 2], CharacterOptions::default()).unwrap();
        },
    ];
    for fault in faults {
        let mut game = Game::new(0).unwrap();
        fault(&mut game);
        assert!(Game::load(&game.save().unwrap()).err().unwrap().to_string().contains("corrupt"));
    }
}

#[test]
fn bodies_are_found_where_they_are_after_a_shift_without_a_step() {
    let mut game = Game::new(1).unwrap();
    (0..60).for_each(|_| game.step(Controls::default()).unwrap());
    let home = game.middle_of(game.hero());
    let prop = game.middle_of(game.bodies.iter().last().unwrap().1);
    assert_eq!(game.drift_of(game.hero()), [0; 2]);
    let before = game.corner();
    game.follow([home[0] + 130.0, home[1] - 70.0]).unwrap();
    assert_eq!(game.drift_of(game.hero()), [0, 1].map(|axis| (before[axis] - game.corner()[axis]) as i32));
    game.remove_prop([0, 1].map(|axis| (prop[axis] - game.corner()[axis]) as i32));
    assert_eq!(game.bodies.iter().count(), 3);
}

#[test]
fn a_new_game_is_lifelike_and_comes_to_rest() {
    // The screens' test waits for this, before it compares the back ends.
    let mut game = Game::new(1).unwrap();
    assert!(game.world.options().waves);
    let comes_to_rest = (0..3000).any(|_| {
        game.step(Controls::default()).unwrap();
        game.world.awake_chunks() == 0
    });
    assert!(comes_to_rest, "{} chunks are awake", game.world.awake_chunks());
}

#[test]
fn a_body_that_is_given_room_displaces_no_land_and_no_other_body() {
    let mut game = Game::new(2).unwrap();
    (0..30).for_each(|_| game.step(Controls::default()).unwrap());
    let [x, y] = game.hero().bounds().origin;
    let mut refused = 0;
    // From deep in the ground to the sky, and through the hero and the crates.
    for (turn, place) in (0..60).map(|turn| (turn, [x - 30 + turn * 37 % 90, y - 40 + turn * 23 % 60])) {
        let prop =
            [None, Some(Prop::Crate), Some(Prop::Plank), Some(Prop::Ball), Some(Prop::Weight)][turn as usize % 5];
        let before = game.moment(None).unwrap();
        let land = game.world.clone();
        let placed = match prop {
            Some(prop) => game.room_for_prop(prop, place).map(|room| game.drop_prop(prop, room).unwrap()),
            None => game.room_for_hero(place).map(|room| game.put_hero(room).unwrap()),
        };
        if placed.is_err() {
            refused += 1;
            continue;
        }
        game.step(Controls::default()).unwrap();
        let (id, body) =
            if prop.is_some() { game.bodies.iter().last().unwrap() } else { (game.state.hero, game.hero()) };
        for cell in body.bounds().places().filter(|&cell| body.covers(cell)) {
            let material = land.cell(cell).unwrap().material;
            let is_solid = land.materials().get(material).unwrap().archetype == lite_automata::Archetype::Solid;
            assert!(!is_solid || material == game.bodies.material(), "{prop:?} at {place:?}");
            assert!(game.bodies.iter().all(|(other, body)| other == id || !body.covers(cell)), "{prop:?} at {place:?}");
        }
        game.restore(&before).unwrap();
    }
    assert!((5..40).contains(&refused), "{refused}");
}
