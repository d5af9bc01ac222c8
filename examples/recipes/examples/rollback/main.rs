//! Rollback netcode with ggrs. Two peers share an endless lifelike world, with characters and falling pieces. Each runs
//! ahead on a guess at the other's input, and goes back when the guess was wrong. Every frame must end with the hash
//! of a game that had all its inputs on time.
//! `cargo run --release -p lite-recipes --example rollback`

mod network;
mod rules;

use std::net::SocketAddr;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use ggrs::{DesyncDetection, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use lite_automata_physics::{Game, GameSnapshot};

use crate::network::BadSocket;
use crate::rules::{Input, State};

const FRAMES: usize = 200;
/// The most frames that a peer runs ahead of what it knows.
const PREDICTION: usize = 8;
/// Both peers take turns on one thread here, so a pause of the machine must not count as a lost connection.
const PATIENCE: Duration = Duration::from_secs(300);

struct Config;

impl ggrs::Config for Config {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// We keep the snapshots ourselves, so as to use their memory again. ggrs gets only their hashes.
    type State = ();
    type Address = SocketAddr;
}

/// Stands in for the keys. Both players run east and then back, hopping and shooting at their own pace.
fn input(player: usize, frame: usize) -> Input {
    let walk = if frame < 130 + 10 * player { 1 } else { -1 };
    Input { walk, jump: frame % (9 + 4 * player) < 4, shoot: frame % (23 + 6 * player) == 12 }
}

/// A game that does what ggrs asks.
struct Peer {
    game: Game<State>,
    /// A ring of the latest frames.
    snapshots: Vec<GameSnapshot<State>>,
    // The rest is only for the checks.
    hashes: [u64; FRAMES],
    rollbacks: u32,
    rollbacks_over_shifts: u32,
}

impl Peer {
    fn new() -> Result<Self> {
        let game = rules::start()?;
        let snapshots = vec![game.snapshot(); PREDICTION + 2];
        Ok(Self { game, snapshots, hashes: [0; FRAMES], rollbacks: 0, rollbacks_over_shifts: 0 })
    }

    fn serve(&mut self, requests: Vec<GgrsRequest<Config>>) -> Result<()> {
        let ring = self.snapshots.len();
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    self.game.take_snapshot(&mut self.snapshots[frame as usize % ring])?;
                    let hash = self.game.state_hash()?;
                    cell.save(frame, None, Some(hash.into()));
                    if let Some(latest) = self.hashes.get_mut(frame as usize) {
                        *latest = hash;
                    }
                }
                GgrsRequest::LoadGameState { frame, .. } => {
                    let offset = self.game.world.offset();
                    // This clears the events. The frames that follow make theirs again, so each counts once.
                    self.game.restore(&self.snapshots[frame as usize % ring])?;
                    self.rollbacks += 1;
                    self.rollbacks_over_shifts += u32::from(self.game.world.offset() != offset);
                }
                GgrsRequest::AdvanceFrame { inputs } => rules::play(&mut self.game, [inputs[0].0, inputs[1].0])?,
            }
        }
        Ok(())
    }
}

/// The hash before each frame of a game that never goes back.
fn on_time() -> Result<[u64; FRAMES]> {
    let mut game = rules::start()?;
    let mut hashes = [0; FRAMES];
    let mut most_pieces = 0;
    let mut most_kept = 0;
    for (frame, hash) in hashes.iter_mut().enumerate() {
        *hash = game.state_hash()?;
        rules::play(&mut game, [input(0, frame), input(1, frame)])?;
        most_pieces = most_pieces.max(game.rapier.as_ref().map_or(0, |rapier| rapier.bridge.pieces().count()));
        most_kept = most_kept.max(game.streamer.kept_chunks());
    }
    let State { scores, keg_blasts, .. } = game.state;
    println!("on time: scores {scores:?}, and {keg_blasts} blasts of kegs");
    println!("on time: up to {most_pieces} pieces, and up to {most_kept} chunks off the grid");
    ensure!(
        most_pieces > 0 && most_kept > 0 && keg_blasts > 0 && !scores.contains(&0),
        "too little has happened to prove anything"
    );
    Ok(hashes)
}

/// ggrs's own test, with no network: it goes back in every frame, and fails if a replay gives another hash. Run it on
/// your game first. It finds any state that was left out of the `Game`.
fn sync_test(expected: &[u64; FRAMES]) -> Result<()> {
    let mut session = SessionBuilder::<Config>::new().with_check_distance(3).start_synctest_session()?;
    let mut peer = Peer::new()?;
    for frame in 0..FRAMES {
        (0..2).try_for_each(|player| session.add_local_input(player, input(player, frame)))?;
        peer.serve(session.advance_frame()?)?;
    }
    println!("sync test: {} rollbacks, {} over a move of the grid", peer.rollbacks, peer.rollbacks_over_shifts);
    ensure!(peer.hashes == *expected && peer.rollbacks_over_shifts > 0);
    Ok(())
}

fn connect(me: usize, socket: BadSocket) -> Result<P2PSession<Config>> {
    let session = SessionBuilder::new()
        .with_max_prediction_window(PREDICTION)
        .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
        .with_disconnect_timeout(PATIENCE)
        .add_player(PlayerType::Local, me)?
        .add_player(PlayerType::Remote(socket.other), 1 - me)?;
    Ok(session.start_p2p_session(socket)?)
}

/// One turn of a peer's main loop. Returns whether it has gone a frame further.
fn take_turn(me: usize, session: &mut P2PSession<Config>, peer: &mut Peer) -> Result<bool> {
    let frame = session.current_frame();
    if session.current_state() == SessionState::Running {
        session.add_local_input(me, input(me, frame as usize))?;
        peer.serve(session.advance_frame()?)?;
    } else {
        session.poll_remote_clients();
    }
    for event in session.events() {
        match event {
            GgrsEvent::DesyncDetected { frame, .. } => bail!("the peers differ in frame {frame}"),
            GgrsEvent::Disconnected { .. } => bail!("peer {me} has lost the other"),
            _ => {}
        }
    }
    Ok(session.current_frame() > frame)
}

fn over_loopback(expected: &[u64; FRAMES]) -> Result<()> {
    let [first, second] = BadSocket::pair(7)?;
    let mut peers = [(connect(0, first)?, Peer::new()?), (connect(1, second)?, Peer::new()?)];

    // A frame is final once both of its inputs are known.
    let started = Instant::now();
    while peers.iter().any(|(session, _)| session.confirmed_frame() < FRAMES as i32) {
        ensure!(started.elapsed() < PATIENCE, "the peers are stuck");
        let mut has_advanced = false;
        for (me, (session, peer)) in peers.iter_mut().enumerate() {
            has_advanced |= take_turn(me, session, peer)?;
        }
        // Both are waiting for a lost packet to be sent again.
        if !has_advanced {
            sleep(Duration::from_millis(1));
        }
    }
    for (me, (_, peer)) in peers.iter().enumerate() {
        println!("peer {me}: {} rollbacks, {} over a move of the grid", peer.rollbacks, peer.rollbacks_over_shifts);
        ensure!(peer.hashes == *expected, "peer {me} has played another game");
    }
    ensure!(peers.iter().any(|(_, peer)| peer.rollbacks > 0), "no guess was wrong");
    Ok(())
}

fn main() -> Result<()> {
    let expected = on_time()?;
    sync_test(&expected)?;
    over_loopback(&expected)
}

#[test]
fn late_peers_agree() {
    main().unwrap();
}
