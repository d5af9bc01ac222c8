//! Falling sand, the endless map and noise, in a window or in a browser. See `docs/sandbox.md`.

mod app;
mod atlas;
mod game;
mod platform;
mod sand;
mod widgets;

fn main() -> std::process::ExitCode {
    platform::run()
}
