use std::sync::{LazyLock, Mutex, PoisonError};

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
    /// Opens the most powerful adapter with the highest limits that it has, and with timestamp queries if it has them.
    /// `WGPU_BACKEND` and `WGPU_POWER_PREF` steer the choice, as in other wgpu programs. Any number of threads may call
    /// it at once.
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
        let adapter = find_adapter()?;
        let required_limits = limits.unwrap_or_else(|| adapter.limits());
        let required_features = adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
        let descriptor =
            wgpu::DeviceDescriptor { label: Some("lite"), required_features, required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).map_err(no_adapter)?;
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

/// Asks the shared instance for its best adapter.
///
/// Where wgpu's OpenGL back end is compiled in, every search makes the instance's one EGL context current, and wgpu
/// panics if another thread holds it. So searches take turns. A device on OpenGL holds that context whenever it works,
/// under a lock that belongs to its adapter, so such an adapter is kept and no search follows it. Other adapters are
/// not kept, because a search must be able to replace one that was lost.
fn find_adapter() -> Result<wgpu::Adapter, GpuError> {
    static OPENGL_ADAPTER: Mutex<Option<wgpu::Adapter>> = Mutex::new(None);

    if wgpu::Instance::enabled_backend_features().is_empty() {
        return Err(no_adapter("wgpu has no back end for this platform"));
    }
    // The lock is held until the search has ended.
    let mut opengl_adapter = OPENGL_ADAPTER.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(adapter) = &*opengl_adapter {
        return Ok(adapter.clone());
    }
    let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
    let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
    let adapter = pollster::block_on(INSTANCE.request_adapter(&options)).map_err(no_adapter)?;
    if adapter.get_info().backend == wgpu::Backend::Gl {
        *opengl_adapter = Some(adapter.clone());
    }
    Ok(adapter)
}

fn no_adapter(reason: impl ToString) -> GpuError {
    GpuError::NoAdapter { reason: reason.to_string() }
}
