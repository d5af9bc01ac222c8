//! Falling sand, the endless map, noise and a walk in 3D, in a window or in a browser. See `docs/sandbox.md`.

mod app;
mod atlas;
mod game;
mod platform;
mod sand;
mod walk;
mod widgets;

fn main() -> std::process::ExitCode {
    platform::run()
}
