//! Checks of the shaders through naga, which need no adapter.

mod fxc;
mod layouts;
mod limits;

use naga::back::glsl;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use crate::sim::kernels::{Kernel, Pass, PlaneCounts, source};
use crate::sim::layout::events;
use crate::variants;

/// With none of the capabilities that WebGPU leaves optional.
fn validate(source: &str) -> (naga::Module, ModuleInfo) {
    let module =
        naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
    let info = info.unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    (module, info)
}

fn source_of(pass: Pass) -> String {
    source(pass, PlaneCounts::ACTUAL)
}

fn drawing_sources() -> [String; 3] {
    [crate::draw::source(), crate::draw::lifelike::source(), crate::draw::lifelike::light::SOURCE.into()]
}

#[test]
fn each_pass_is_valid_has_its_listed_kernels_and_uses_no_floats() {
    for pass in variants::<Pass>() {
        let (module, _) = validate(&source_of(pass));
        let is_float = |ty: &naga::Type| ty.inner.scalar_kind() == Some(naga::ScalarKind::Float);
        assert!(!module.types.iter().any(|(_, ty)| is_float(ty)), "{pass:?}");

        let listed = variants().map(Kernel::entry_point).filter(|(owner, _)| *owner == pass).map(|(_, name)| name);
        let written = module.entry_points.iter().map(|entry| entry.name.as_str());
        assert_eq!(listed.collect::<Vec<_>>(), written.collect::<Vec<_>>());
    }
}

#[test]
fn some_kernel_writes_each_kind_of_event() {
    let all: String = variants().map(source_of).collect();
    for kind in variants::<events::Kind>() {
        let record = format!("EventRecord(EVENT_{}", format!("{kind:?}").to_uppercase());
        assert!(all.contains(&record), "no kernel has `{record}, ..)`");
    }
}

#[test]
fn every_drawing_shader_translates_to_webgl2() {
    for (source, entry_points) in drawing_sources().iter().zip([7, 12, 14]) {
        let (module, info) = validate(source);
        let options =
            glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
        assert_eq!(module.entry_points.len(), entry_points);
        for entry in &module.entry_points {
            let stage =
                glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
            let policies = naga::proc::BoundsCheckPolicies::default();
            let mut text = String::new();
            glsl::Writer::new(&mut text, &module, &info, &options, &stage, policies).unwrap().write().unwrap();
        }
    }
}
