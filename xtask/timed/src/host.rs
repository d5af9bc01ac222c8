//! A clock and an output. Bare wasm has neither, so there they come from `run-wasm.mjs`.

#[cfg(target_family = "wasm")]
pub(crate) use imported::{milliseconds, print};

#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "a foreign interface")]
mod imported {
    // SAFETY: `run-wasm.mjs` defines both with these types, and only reads the module's memory, within its bounds.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub(crate) safe fn milliseconds() -> f64;
        safe fn print_line(start: *const u8, length: usize);
    }

    pub(crate) fn print(line: &str) {
        print_line(line.as_ptr(), line.len());
    }
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn milliseconds() -> f64 {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed().as_secs_f64() * 1e3
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn print(line: &str) {
    println!("{line}");
}
