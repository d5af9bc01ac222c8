//! The C interface of lite. Built for wasm, it is also the inside of the npm package.
//!
//! It owns the crates' values behind handles, and has no rules of its own. `bindings/generate.mjs` turns the exported
//! functions, the `Lite` types and the `LITE_` constants into the header, the C# declarations and the npm package's
//! types, with their doc comments. So those comments speak to a C programmer.
//!
//! Every exported function relies on the promise at the top of the header: a pointer is null or valid for its length,
//! buffers do not overlap, and a handle that a call changes is used by no other thread meanwhile.

mod bytes;
mod color;
mod geom;
#[cfg(target_family = "wasm")]
mod js;
mod noise;
mod pointers;
mod region;
mod sand;
mod status;
mod terrain;
mod text;
