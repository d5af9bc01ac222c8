//! The program in a browser.

use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use base64::prelude::{BASE64_STANDARD, Engine};
use eframe::egui;
use wasm_bindgen::{JsCast, JsValue};

use crate::app::App;
use crate::game;

pub(crate) fn run() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| announce(&format!("The sandbox has stopped; reload the page. {panic}"))));
    wasm_bindgen_futures::spawn_local(async {
        if let Err(error) = start().await {
            announce(&format!("{error:#}"));
        }
    });
    ExitCode::SUCCESS
}

async fn start() -> Result<()> {
    let query = window()?.location().search().and_then(|query| web_sys::UrlSearchParams::new_with_str(&query));
    let query = query.map_err(js)?;
    let seed = query.get("seed").map_or(Ok(1), |seed| seed.parse()).map_err(|_| anyhow!(crate::widgets::SEED_RULE))?;
    if query.has("script") {
        announce(&format!("{:016x}", game::play_script(seed)?));
        return Ok(());
    }
    let canvas = document()?.get_element_by_id("sandbox").context("the page has no canvas")?.unchecked_into();
    let options = eframe::WebOptions { wgpu_options: super::graphics(), ..Default::default() };
    let app: eframe::AppCreator<'_> = Box::new(move |creation| Ok(Box::new(App::new(creation, seed)?)));
    let started = eframe::WebRunner::new().start(canvas, options, app).await;
    started.map_err(js).context("The sandbox cannot start; it needs WebGPU or WebGL2")?;
    announce("");
    Ok(())
}

/// Shows text over the canvas.
fn announce(text: &str) {
    if let Some(notice) = document().ok().and_then(|document| document.get_element_by_id("notice")) {
        notice.set_text_content(Some(text));
    }
}

fn js(error: JsValue) -> anyhow::Error {
    anyhow!(error.as_string().unwrap_or_else(|| format!("{error:?}")))
}

fn window() -> Result<web_sys::Window> {
    web_sys::window().context("there is no window")
}

fn document() -> Result<web_sys::Document> {
    window()?.document().context("there is no document")
}

fn storage() -> Result<web_sys::Storage> {
    window()?.local_storage().ok().flatten().context("this page may not store data; allow it in the browser's settings")
}

pub(crate) fn set_title(_: &egui::Context, title: &str) {
    _ = document().map(|document| document.set_title(title));
}

/// Keeps a save in the browser's local storage.
pub(crate) fn store(name: &str, bytes: &[u8]) -> Result<()> {
    let stored = storage()?.set_item(name, &BASE64_STANDARD.encode(bytes));
    stored.map_err(|_| anyhow!("the browser has no room for {name}; save over an older one, or clear this site's data"))
}

pub(crate) fn fetch(name: &str) -> Result<Vec<u8>> {
    let text = storage()?.get_item(name).map_err(js)?;
    let text = text.with_context(|| format!("this browser has no save called {name}; check the name"))?;
    BASE64_STANDARD.decode(text).with_context(|| format!("{name} is not a save of the sandbox"))
}

/// Downloads a file, and returns its name.
pub(crate) fn export(stem: &str, extension: &str, bytes: &[u8]) -> Result<String> {
    let name = format!("{stem}.{extension}");
    let link = document()?.create_element("a").map_err(js)?;
    let link: web_sys::HtmlAnchorElement = link.unchecked_into();
    link.set_href(&format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes)));
    link.set_download(&name);
    link.click();
    Ok(name)
}
