//! The program in a browser.

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, anyhow};
use base64::prelude::{BASE64_STANDARD, Engine};
use eframe::egui;
use wasm_bindgen::prelude::*;

use crate::address::{AddressReader, DEFAULT_SEED};
use crate::app::{App, Host};
use crate::game;

static WARNS_BEFORE_LEAVING: AtomicBool = AtomicBool::new(false);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = history, js_name = replaceState)]
    fn replace_state(state: &JsValue, title: &str, address: &str) -> Result<(), JsValue>;
}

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
    let address = window()?.location().search().map_err(js)?;
    if web_sys::UrlSearchParams::new_with_str(&address).map_err(js)?.has("script") {
        let mut address = AddressReader::new(&address);
        let seed = address.seed().unwrap_or(DEFAULT_SEED);
        address.finish()?;
        announce(&format!("{:016x}", game::play_script(seed)?));
        return Ok(());
    }
    let canvas = document()?.get_element_by_id("sandbox").context("the page has no canvas")?.unchecked_into();
    let options = eframe::WebOptions { wgpu_options: super::graphics(), ..Default::default() };
    let is_for_fingers = window()?.match_media("(pointer: coarse)").map_err(js)?.is_some_and(|query| query.matches());
    let app: eframe::AppCreator<'_> = Box::new(move |creation| {
        let graphics = creation.wgpu_render_state.as_ref();
        let host = Host { graphics, files: Files, address: &address, is_for_fingers };
        Ok(Box::new(App::new(&creation.egui_ctx, host)?))
    });
    let started = eframe::WebRunner::new().start(canvas, options, app).await;
    started.map_err(js).context("The sandbox cannot start; it needs WebGPU or WebGL2")?;
    announce("");
    listen_for_leaving()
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

pub(crate) fn set_address(query: &str) {
    // A page that may not change its address works without.
    _ = replace_state(&JsValue::NULL, "", &format!("?{query}"));
}

pub(crate) fn warn_before_leaving(is_wanted: bool) {
    WARNS_BEFORE_LEAVING.store(is_wanted, Ordering::Relaxed);
}

fn listen_for_leaving() -> Result<()> {
    let listener = Closure::<dyn Fn(web_sys::Event)>::new(|event: web_sys::Event| {
        if WARNS_BEFORE_LEAVING.load(Ordering::Relaxed) {
            event.prevent_default();
        }
    });
    window()?.add_event_listener_with_callback("beforeunload", listener.into_js_value().unchecked_ref()).map_err(js)
}

/// Saves are in the browser's local storage, and exports are downloaded.
#[derive(Clone)]
pub(crate) struct Files;

impl Files {
    pub(crate) fn store(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let stored = storage()?.set_item(name, &BASE64_STANDARD.encode(bytes));
        stored.map_err(|_| anyhow!("the browser has no room for {name}; delete an older save"))
    }

    pub(crate) fn fetch(&self, name: &str) -> Result<Vec<u8>> {
        let text = storage()?.get_item(name).map_err(js)?;
        let text = text.with_context(|| format!("this browser has no save called {name}; check the name"))?;
        BASE64_STANDARD.decode(text).with_context(|| format!("{name} is not a save of the sandbox"))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        storage().is_ok_and(|storage| storage.get_item(name).is_ok_and(|text| text.is_some()))
    }

    /// The names of the items that begin as a save does. Other pages of the site keep theirs in the same storage.
    pub(crate) fn saves(&self) -> Result<Vec<String>> {
        let storage = storage()?;
        let names = (0..storage.length().map_err(js)?).filter_map(|index| storage.key(index).ok()?);
        let start_of = |name: &str| {
            let text = storage.get_item(name).ok()??;
            BASE64_STANDARD.decode(text.get(..game::MAGIC_BYTES.div_ceil(3) * 4)?).ok()
        };
        Ok(names.filter(|name| start_of(name).is_some_and(|start| game::is_save(&start))).collect())
    }

    pub(crate) fn delete(&self, name: &str) -> Result<()> {
        storage()?.remove_item(name).map_err(js)
    }

    /// Downloads a file, and returns its name.
    pub(crate) fn export(&self, stem: &str, extension: &str, bytes: &[u8]) -> Result<String> {
        // A browser renames a download whose name is taken, and a command would then name the older file. With the
        // checksum in the name, that file has the same bytes.
        let mut checksum = flate2::Crc::new();
        checksum.update(bytes);
        let name = format!("{stem}-{:08x}.{extension}", checksum.sum());
        let link = document()?.create_element("a").map_err(js)?;
        let link: web_sys::HtmlAnchorElement = link.unchecked_into();
        link.set_href(&format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes)));
        link.set_download(&name);
        link.click();
        Ok(name)
    }
}
