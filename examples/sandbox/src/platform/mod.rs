//! What differs between a window and a page: starting, the title, the address, saves and exports.

#[cfg_attr(target_arch = "wasm32", path = "page.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "window.rs")]
mod host;

use std::sync::Arc;

use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetup};
use eframe::wgpu;

pub(crate) use self::host::{Files, run, set_address, set_title, warn_before_leaving};

/// egui's device, with timestamps where there are any.
fn graphics() -> WgpuConfiguration {
    let mut configuration = WgpuConfiguration::default();
    if let WgpuSetup::CreateNew(setup) = &mut configuration.wgpu_setup {
        let egui_needs = setup.device_descriptor.clone();
        setup.device_descriptor = Arc::new(move |adapter| {
            let mut descriptor = egui_needs(adapter);
            descriptor.required_features |= adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
            descriptor.required_limits = descriptor.required_limits.using_resolution(adapter.limits());
            descriptor
        });
    }
    configuration
}
