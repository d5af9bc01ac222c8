//! Rollback netcode: two peers share one world. Each runs ahead on its own input, and when the other's arrives late
//! it goes back, replays, and ends with the hash of a world that had every input on time.

use std::error::Error;

use lite_automata::{Explosion, MaterialId, Shape, Snapshot, World, WorldError, WorldOptions};

const TICKS: usize = 240;
/// How far back a peer can go. It must exceed the longest delay.
const HISTORY: usize = 12;

#[derive(Clone, Copy)]
enum Input {
    Pour([i32; 2], MaterialId),
    Bomb([i32; 2]),
}

/// What a player does at a tick: each pours in bursts while moving across, and the second also throws bombs.
fn input(player: usize, tick: usize) -> Option<Input> {
    let x = (40 + tick * (player + 2) % 170) as i32;
    match (player, tick % 50) {
        (1, 49) => Some(Input::Bomb([x, 4])),
        (_, 0..30) => Some(Input::Pour([x, 110], [MaterialId::SAND, MaterialId::WATER][player])),
        _ => None,
    }
}

/// One tick of the game. It depends on the world and the inputs alone, which is what makes a replay exact.
fn play(world: &mut World, inputs: [Option<Input>; 2]) -> Result<(), WorldError> {
    for input in inputs.into_iter().flatten() {
        match input {
            Input::Pour(place, material) => _ = world.paint(Shape::circle(place, 4), material)?,
            Input::Bomb(place) => _ = world.explode(Explosion::new(place, 14))?,
        }
    }
    world.step();
    Ok(())
}

/// Plays as `me`, hearing of the other's inputs `delay` ticks late. Returns the last hash and the rollbacks made.
fn peer(mut world: World, me: usize, delay: usize) -> Result<(u64, u32), WorldError> {
    let other = 1 - me;
    // A ring of the latest states, each from before its tick. Their memory is taken once and used again.
    let mut history = vec![Snapshot::new(&world); HISTORY];
    // The inputs that we have heard of, by tick and player.
    let mut known = [[None; 2]; TICKS];
    let mut rollbacks = 0;

    // The game ends after `TICKS`, but the other's last inputs are still on their way.
    for now in 0..TICKS + delay {
        // 1. Our own input is known at once.
        if now < TICKS {
            known[now][me] = input(me, now);
        }
        // 2. We guessed that the other player did nothing. If that was wrong, go back to before that tick.
        if let Some(then) = now.checked_sub(delay)
            && let Some(late) = input(other, then)
        {
            known[then][other] = Some(late);
            world.restore(&history[then % HISTORY])?;
            rollbacks += 1;
        }
        // 3. Play up to the present: one tick, or several after a rollback.
        for tick in world.tick() as usize..TICKS.min(now + 1) {
            world.take_snapshot(&mut history[tick % HISTORY])?;
            play(&mut world, known[tick])?;
        }
    }
    Ok((world.state_hash(), rollbacks))
}

fn main() -> Result<(), Box<dyn Error>> {
    let start = World::new([256, 128], WorldOptions::default().with_seed(42))?;
    let mut on_time = start.clone();
    for tick in 0..TICKS {
        play(&mut on_time, [input(0, tick), input(1, tick)])?;
    }
    for (me, delay) in [(0, 3), (1, 9)] {
        let (hash, rollbacks) = peer(start.clone(), me, delay)?;
        println!("peer {me}: inputs {delay} ticks late, {rollbacks} rollbacks, hash {hash:016x}");
        assert!(rollbacks > 0);
        assert_eq!(hash, on_time.state_hash());
    }
    Ok(())
}

#[test]
fn late_peers_agree() {
    main().unwrap();
}
