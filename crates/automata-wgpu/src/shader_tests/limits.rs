//! Each pass binds exactly what it uses, and fits WebGPU's default limits with room to grow.

use std::collections::BTreeSet;

use naga::AddressSpace;
use naga::valid::ModuleInfo;

use super::{source_of, validate};
use crate::sim::kernels::{Access, Binding, Pass, PlaneCounts, WORKGROUP_BYTES, source};
use crate::variants;

/// The planes that must still fit beside those of today, were they all carried.
const SPARE_PLANES: u32 = 8;
/// The storage buffers that each pass must leave free.
const SPARE_BUFFERS: u32 = 1;

/// The variables that a kernel of the module uses.
fn used<'a>(module: &'a naga::Module, info: &'a ModuleInfo) -> impl Iterator<Item = &'a naga::GlobalVariable> {
    let kernels = 0..module.entry_points.len();
    let is_used = move |handle: naga::Handle<naga::GlobalVariable>| {
        kernels.clone().any(|kernel| !info.get_entry_point(kernel)[handle].is_empty())
    };
    module.global_variables.iter().filter(move |&(handle, _)| is_used(handle)).map(|(_, variable)| variable)
}

#[test]
fn each_pass_binds_what_it_uses_and_nothing_else() {
    for pass in variants::<Pass>() {
        let (module, info) = validate(&source_of(pass));
        let numbers: BTreeSet<_> = used(&module, &info).filter_map(|it| Some(it.binding?.binding)).collect();
        let needed: Vec<_> = variants::<Binding>().filter(|&binding| numbers.contains(&(binding as u32))).collect();
        assert_eq!(pass.bindings(), needed, "{pass:?}");
    }
}

#[test]
fn each_pass_fits_the_default_limits_with_more_planes_and_another_buffer() {
    let limits = wgpu::Limits::defaults();
    let counts = PlaneCounts {
        planes: PlaneCounts::ACTUAL.planes + SPARE_PLANES,
        carried_words: PlaneCounts::ACTUAL.carried_words + SPARE_PLANES / 2,
    };
    assert!(counts.planes < limits.max_texture_array_layers);
    assert!(WORKGROUP_BYTES <= limits.max_compute_workgroup_storage_size);

    for pass in variants::<Pass>() {
        let buffers = pass.count(Access::is_storage_buffer);
        assert!(buffers + SPARE_BUFFERS <= limits.max_storage_buffers_per_shader_stage, "{pass:?}");
        assert!(pass.count(Access::is_storage_texture) <= limits.max_storage_textures_per_shader_stage, "{pass:?}");

        let (module, info) = validate(&source(pass, counts));
        let size_of = |variable: &naga::GlobalVariable| module.types[variable.ty].inner.size(module.to_ctx());
        let sizes_in =
            |space: AddressSpace| used(&module, &info).filter(move |variable| variable.space == space).map(size_of);
        // WebGPU rounds each variable up to sixteen bytes.
        let workgroup_bytes: u32 = sizes_in(AddressSpace::WorkGroup).map(|size| size.next_multiple_of(16)).sum();
        assert!(workgroup_bytes <= WORKGROUP_BYTES, "{pass:?} has {workgroup_bytes} bytes of workgroup memory");
        assert!(sizes_in(AddressSpace::Uniform).all(|size| u64::from(size) <= limits.max_uniform_buffer_binding_size));
        for kernel in &module.entry_points {
            assert!(kernel.workgroup_size.iter().product::<u32>() <= limits.max_compute_invocations_per_workgroup);
        }
    }
}
