use std::io::Write;
use std::sync::OnceLock;

use lite_automata_wgpu::{GpuError, Headless, Simulator, wgpu};

/// Runs the one test that each of `filters` names once more, on OpenGL. Without its driver nothing opens, which fails
/// only under `LITE_REQUIRE_OPENGL=1`: many machines with a GPU have no EGL.
pub(crate) fn repeat_on_opengl(filters: &[&str]) {
    let mut tests = std::process::Command::new(std::env::current_exe().unwrap());
    tests.args(filters);
    let is_required = std::env::var("LITE_REQUIRE_OPENGL").unwrap_or_default();
    let output = tests.env("WGPU_BACKEND", "gl").env("LITE_REQUIRE_GPU", is_required).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success() && text.contains(&format!(" {} passed", filters.len())), "{text}");
}

/// A device of its own with exactly these limits, or `None` if the test is to be skipped.
pub(crate) fn open(limits: wgpu::Limits) -> Option<Headless> {
    skip_without(Headless::with_limits(limits))
}

fn skip_without<T>(opened: Result<T, GpuError>) -> Option<T> {
    let skip = |error: &GpuError| {
        assert!(std::env::var("LITE_REQUIRE_GPU").as_deref() != Ok("1"), "LITE_REQUIRE_GPU=1, but {error}");
        // Unlike `eprintln!`, this is shown for a test that passes.
        _ = writeln!(std::io::stderr(), "SKIPPED {}: {error}", std::thread::current().name().unwrap_or(""));
    };
    opened.inspect_err(skip).ok()
}

/// One device with WebGPU's default limits, so that the kernels are compiled once.
pub(crate) fn shared() -> Option<&'static (Headless, Simulator)> {
    static SHARED: OnceLock<Result<(Headless, Simulator), GpuError>> = OnceLock::new();
    let opened = SHARED.get_or_init(|| {
        let gpu = Headless::with_limits(wgpu::Limits::default())?;
        let simulator = Simulator::new(&gpu.device, &gpu.queue).unwrap();
        Ok((gpu, simulator))
    });
    skip_without(opened.as_ref().map_err(Clone::clone))
}
