use std::sync::LazyLock;

use crate::GpuError;

/// wgpu can tell two devices apart only if one instance made both.
static INSTANCE: LazyLock<wgpu::Instance> =
    LazyLock::new(|| wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()));

/// A device with no window, for servers, tools and tests. A game passes its own device instead.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Headless {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    /// The adapter's name and kind.
    pub adapter: wgpu::AdapterInfo,
}

impl Headless {
    /// Opens the most powerful adapter with the highest limits that it has. `WGPU_BACKEND` and `WGPU_POWER_PREF`
    /// steer the choice, as in other wgpu programs.
    ///
    /// # Errors
    /// Fails if there is no adapter, or it will not open.
    pub fn new() -> Result<Self, GpuError> {
        Self::open(None)
    }

    /// Opens it with exactly these limits, such as those of a browser.
    ///
    /// # Errors
    /// As [`new`](Self::new), or if the adapter falls short of the limits.
    pub fn with_limits(limits: wgpu::Limits) -> Result<Self, GpuError> {
        Self::open(Some(limits))
    }

    fn open(limits: Option<wgpu::Limits>) -> Result<Self, GpuError> {
        let failed = |reason: &dyn std::fmt::Display| GpuError::NoAdapter { reason: reason.to_string() };
        if wgpu::Instance::enabled_backend_features().is_empty() {
            return Err(failed(&"wgpu has no back end for this platform"));
        }
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(INSTANCE.request_adapter(&options)).map_err(|error| failed(&error))?;
        let required_limits = limits.unwrap_or_else(|| adapter.limits());
        let descriptor = wgpu::DeviceDescriptor { label: Some("lite"), required_limits, ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(|error| failed(&error))?;
        Ok(Self { device, queue, adapter: adapter.get_info() })
    }

    /// Whether the adapter is a program on the CPU, such as Mesa's lavapipe. Its speed says nothing of a GPU's.
    #[must_use]
    pub fn is_software(&self) -> bool {
        self.adapter.device_type == wgpu::DeviceType::Cpu
    }

    /// Has `record` fill a new encoder, and submits it.
    pub fn submit<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let result = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        result
    }
}
