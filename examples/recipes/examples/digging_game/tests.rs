//! Follows the tutorial's steps without a window.

use super::*;

#[test]
fn following_the_page_gives_this_program() {
    let page = include_str!("../../../../docs/tutorials/digging-game.md").replace('\r', "");
    let blocks: Vec<_> = page.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    let [level, window, playing, call_to_play, loading, keys] = blocks[..] else { panic!("the page has other steps") };
    let typed = [level, window, playing, loading, "#[cfg(test)]\nmod tests;"]
        .join("\n")
        .replace("// Play here.\n", &format!("// Play here.\n{call_to_play}"))
        .replace("// Save and load here.\n", &format!("// Save and load here.\n{keys}"));

    let program = include_str!("main.rs").lines().skip_while(|line| line.starts_with("//!")).skip(1);
    assert_eq!(program.map(str::trim).collect::<Vec<_>>(), typed.lines().map(str::trim).collect::<Vec<_>>());
}

fn water_in(game: &Game<State>, area: Rect) -> usize {
    area.places().filter(|&place| game.world.cell(place).unwrap().material == MaterialId::WATER).count()
}

/// Holds the mouse button over `target`, and walks towards it, until the hero is there.
fn tunnel_to(game: &mut Game<State>, target: mq::Vec2) -> Result<()> {
    for _ in 0..600 {
        let hero = game.bodies.get_mut(game.state.hero).unwrap();
        let way = target - mq::Vec2::from(hero.position());
        if way.length() < 0.4 {
            return Ok(());
        }
        hero.set_controls(Controls::default().with_walk(way.x.clamp(-1.0, 1.0)).with_dive(way.y < 0.0))?;
        dig(game, target)?;
        game.step()?;
    }
    anyhow::bail!("the hero did not reach {target}")
}

#[test]
fn the_hero_finds_gold_and_floods_the_cave_and_a_save_goes_on_alike() -> Result<()> {
    let lake = Rect::new([130, 78], [101, 52]);
    let cave = Rect::new([48, 8], [165, 33]);
    let mut game = new_game()?;
    (0..120).try_for_each(|_| game.step())?;
    assert!(game.bodies.get(game.state.hero).unwrap().contacts().ground.is_some());
    assert!(water_in(&game, lake) > 2000);
    assert_eq!(water_in(&game, cave), 0);

    tunnel_to(&mut game, mq::vec2(6.3, 6.3))?;
    assert!(game.state.score > 50);

    // Into the lake from the side, and out through its bed.
    for target in [[8.0, 6.0], [11.0, 5.0], [11.0, 1.3]] {
        tunnel_to(&mut game, target.into())?;
    }
    let mut loaded = Game::<State>::load(&game.save(STATE_VERSION)?, STATE_VERSION)?;
    for game in [&mut game, &mut loaded] {
        (0..200).try_for_each(|_| game.step())?;
    }
    assert!(water_in(&game, cave) > 1000);
    assert_eq!(loaded.state_hash()?, game.state_hash()?);
    Ok(())
}
