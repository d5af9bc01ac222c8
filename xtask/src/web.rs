//! Builds the sandbox as a static page.

use std::fs;

use anyhow::{Context, Result};

use crate::tools;

pub(crate) fn run() -> Result<()> {
    let mut cargo = tools::cargo_of(tools::NEWER, tools::WASM, "build", tools::SIMD128)?;
    tools::run(cargo.args(["--package", "lite-sandbox", "--bin", "lite-sandbox", "--profile", "web"]))?;

    let target = tools::target_dir();
    let page = tools::target_dir().join("site");
    // wasm-bindgen must be the version in the lock file, so it is built here and not installed.
    let mut bindgen = tools::cargo();
    bindgen.args(["run", "--quiet", "--package", "lite-bindgen", "--"]);
    tools::run(bindgen.arg(target.join(tools::WASM).join("web/lite-sandbox.wasm")).arg(&page))?;
    // The page has the colour map Cividis, whose terms ask that its notice go along.
    for (folder, name) in [("examples/sandbox/web", "index.html"), ("crates/color", "LICENSE-CIVIDIS")] {
        fs::copy(tools::root().join(folder).join(name), page.join(name))
            .with_context(|| format!("cannot write in {}", page.display()))?;
    }
    println!("Serve {0} as it is, for example with: python3 -m http.server -d {0}", page.display());
    Ok(())
}
