//! `lite-bindgen MODULE FOLDER` writes the module and the script that loads it in a page.

use anyhow::{Context, Result};

fn main() -> Result<()> {
    let mut paths = std::env::args_os().skip(1);
    let (module, folder) = paths.next().zip(paths.next()).context("usage: lite-bindgen MODULE FOLDER")?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.remove_name_section(true).omit_default_module_path(false).generate(folder)
}
