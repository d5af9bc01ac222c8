//! Runs the cases for `cargo xtask`: natively, under qemu, or as a wasm module under node.

use lite_cases::{Goldens, crates};

#[cfg(not(target_family = "wasm"))]
#[global_allocator]
static ALLOCATOR: lite_cases::CountingAllocator = lite_cases::CountingAllocator;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    let Err(error) = run() else { return std::process::ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    std::process::ExitCode::FAILURE
}

#[cfg(not(target_family = "wasm"))]
fn run() -> anyhow::Result<()> {
    use anyhow::Context;
    use std::env;

    if let Ok(limit) = env::var("LITE_SIMD") {
        lite_cpu::InstructionSet::set_limit(Some(limit.parse().context("LITE_SIMD")?));
    }
    let sabotage = env::var_os("LITE_TORTURE_BREAK").is_some_and(|value| value == "1");
    match env::args_os().skip(1).collect::<Vec<_>>().as_slice() {
        [] => print!("{}", Goldens::report(crates::ALL)),
        [gate] if gate == "torture" => lite_cases::torture(crates::ALL, sabotage)?,
        [gate, only] if gate == "torture" => {
            let chosen = crates::ALL.iter().find(|(name, ..)| only == name).context("no such crate")?;
            lite_cases::torture(&[*chosen], sabotage)?;
        }
        #[cfg(feature = "host")]
        [gate, dir] if gate == "conform" => lite_cases::conform::conform(lite_cases::conform::ALL, dir.as_ref())?,
        _ => anyhow::bail!("usage: lite-cases [torture [CRATE] | conform DIR]"),
    }
    Ok(())
}

#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "the module has no standard output, so the host lends it one")]
fn main() {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn write(descriptor: u32, text: *const u8, length: usize);
    }
    std::panic::set_hook(Box::new(|panic| {
        let message = format!("{panic}\n");
        write(2, message.as_ptr(), message.len());
    }));
    let report = Goldens::report(crates::ALL);
    write(1, report.as_ptr(), report.len());
}
