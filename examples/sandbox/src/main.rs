//! Falling sand, the endless map, noise and a walk in 3D, in a window or in a browser. See `docs/guides/sandbox.md`.

mod address;
mod app;
mod atlas;
mod game;
mod input;
mod notice;
mod platform;
mod sand;
mod style;
#[cfg(test)]
mod tests;
mod walk;
mod widgets;

fn main() -> std::process::ExitCode {
    platform::run()
}
