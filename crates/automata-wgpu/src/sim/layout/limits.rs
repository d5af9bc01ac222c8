//! Whether a world fits a device.
//!
//! The kernels keep within WebGPU's default limits: 256 threads and 16 KiB a workgroup, 8 storage buffers and 4 storage
//! textures a pass, 128 MiB a binding, 256 MiB a buffer, 65,535 workgroups along an axis, and textures of 8,192.
//! `Simulator::new` checks those that hold for any world, and this module the rest.

use super::Layout;
use crate::GpuError;
use crate::device::require;
use crate::sim::kernels::{Kernel, Part};
use crate::variants;

impl Layout {
    pub(crate) fn check(&self, limits: &wgpu::Limits) -> Result<(), GpuError> {
        let [width, height] = self.size;
        require("max_texture_dimension_2d", width.max(height), limits.max_texture_dimension_2d)?;

        let of_waves = if self.options.waves { self.label_bytes().max(self.offer_bytes()) } else { 0 };
        let largest = self
            .segment_bytes()
            .max(self.flight_bytes())
            .max(self.event_bytes())
            .max(of_waves)
            .max(self.air_site_bytes());
        require("max_storage_buffer_binding_size", largest, limits.max_storage_buffer_binding_size)?;
        require("max_buffer_size", largest, limits.max_buffer_size)?;

        // An edit has at most the world's rows.
        let kernels = variants::<Kernel>().filter(|kernel| self.options.waves || kernel.pass().part() != Part::Waves);
        let workgroups = kernels.flat_map(|kernel| kernel.workgroups(self, height).at_most(self)).fold(0, u32::max);
        require("max_compute_workgroups_per_dimension", workgroups, limits.max_compute_workgroups_per_dimension)
    }
}

#[cfg(test)]
mod tests {
    use lite_automata::WorldOptions;

    use super::*;
    use crate::device::padded_row;

    #[test]
    fn the_largest_world_of_the_default_limits_is_8192_square_with_every_option_but_waves_and_air() {
        let options = WorldOptions::default()
            .with_heat(true)
            .with_electricity(true)
            .with_debris_capacity(1 << 20)
            .with_event_capacity(1 << 20);
        let limits = wgpu::Limits::default();
        assert_eq!(Layout { size: [8192; 2], options }.check(&limits), Ok(()));
        assert_eq!(u64::from(padded_row(8192)) * 8192, limits.max_buffer_size, "so it can be read back whole");
        assert!(Layout { size: [8193, 1], options }.check(&limits).is_err());
    }

    #[test]
    fn no_world_has_too_many_workgroups_along_an_axis() {
        let limits = wgpu::Limits {
            max_texture_dimension_2d: 32_768,
            max_storage_buffer_binding_size: 1 << 30,
            max_buffer_size: 1 << 30,
            ..wgpu::Limits::default()
        };
        for size in [[16_384; 2], [32_768, 8192], [8192, 32_768]] {
            assert_eq!(Layout { size, options: WorldOptions::lifelike() }.check(&limits), Ok(()));
        }
    }

    #[test]
    fn with_waves_it_is_half_of_that() {
        let check = |size| Layout { size, options: WorldOptions::lifelike() }.check(&wgpu::Limits::default());
        assert_eq!(check([8192, 4096]), Ok(()));
        assert!(matches!(check([8192, 4097]), Err(GpuError::Limit { limit: "max_storage_buffer_binding_size", .. })));
    }
}
