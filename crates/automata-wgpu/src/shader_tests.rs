//! The shaders' type checker, which needs no adapter.

use naga::back::glsl;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

/// With none of the capabilities that WebGPU leaves optional.
fn validate(source: &str) -> (naga::Module, ModuleInfo) {
    let module =
        naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
    let info = info.unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    (module, info)
}

#[test]
fn the_kernels_are_valid_use_no_floats_and_fit_their_workgroup_memory() {
    for source in crate::sim::sources() {
        let (module, _) = validate(&source);
        let is_float = |ty: &naga::Type| ty.inner.scalar_kind() == Some(naga::ScalarKind::Float);
        assert!(!module.types.iter().any(|(_, ty)| is_float(ty)));
        let shared = module.global_variables.iter().filter(|(_, it)| it.space == naga::AddressSpace::WorkGroup);
        // WebGPU rounds each variable up to sixteen bytes.
        let bytes = shared.map(|(_, it)| module.types[it.ty].inner.size(module.to_ctx()).next_multiple_of(16));
        assert!(bytes.sum::<u32>() <= crate::sim::WORKGROUP_BYTES);
    }
}

#[test]
fn every_drawing_shader_translates_to_webgl2() {
    let (module, info) = validate(&crate::draw::source());
    let options =
        glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
    assert_eq!(module.entry_points.len(), 7);
    for entry in &module.entry_points {
        let stage =
            glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
        let (mut text, policies) = (String::new(), naga::proc::BoundsCheckPolicies::default());
        glsl::Writer::new(&mut text, &module, &info, &options, &stage, policies).unwrap().write().unwrap();
    }
}
