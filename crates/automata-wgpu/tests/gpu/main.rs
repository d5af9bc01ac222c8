//! The tests that need an adapter. Without one they are skipped, unless `LITE_REQUIRE_GPU=1`.

mod device;
mod drawing;
mod equality;
mod faults;
mod goldens;
mod lifelike;
mod light;
mod pictures;
mod reading;
mod resources;
#[path = "../../../automata/tests/automata/scenes.rs"]
mod scenes;
mod shifting;
#[expect(dead_code, reason = "the random worlds of the CPU's tests, with helpers that only those use")]
#[path = "../../../automata/tests/automata/support.rs"]
mod support;
mod waves;
