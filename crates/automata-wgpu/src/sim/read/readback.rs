//! Bringing bytes back from the GPU without waiting for it.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use super::copies::{Copies, PARTS};
use super::decode::Decode;
use crate::GpuError;
use crate::device::{Gpu, require};
use crate::sim::layout::Layout;

/// Carries one answer at a time from a [`GpuWorld`](crate::GpuWorld): a [`Summary`](crate::Summary),
/// [`Events`](crate::Events), [`Cells`](crate::Cells), a [`Flow`](crate::Flow) or a whole
/// [`World`](lite_automata::World).
///
/// Its memory is taken at the first read and kept. An answer takes a frame or two, so a game that wants one every
/// frame takes turns among three.
///
/// ```
/// use lite_automata_wgpu::{GpuError, GpuWorld, Readback, Summary, wgpu};
///
/// /// Call it once a frame, and submit the encoder.
/// fn watch(
///     world: &GpuWorld,
///     encoder: &mut wgpu::CommandEncoder,
///     readback: &mut Readback<Summary>,
/// ) -> Result<(), GpuError> {
///     if !readback.is_busy() {
///         world.read_summary(encoder, readback)?;
///     } else if let Some(summary) = readback.poll()? {
///         println!("{} chunks were awake at tick {}", summary.awake_chunks, summary.tick);
///     }
///     Ok(())
/// }
/// ```
pub struct Readback<T> {
    /// The device of the buffers.
    device: Option<wgpu::Device>,
    buffers: [Option<wgpu::Buffer>; PARTS],
    progress: Arc<[AtomicU8; PARTS]>,
    request: Option<Request<T>>,
    pub(super) answer: Option<T>,
    has_answer: bool,
}

struct Request<T> {
    gpu: Gpu,
    layout: Layout,
    sizes: [u64; PARTS],
    decode: Decode<T>,
}

// How a part is doing.
const READY: u8 = 0;
const WAITING: u8 = 1;
const ABANDONED: u8 = 2;
const FAILED: u8 = 3;

/// Reports on a part when wgpu calls it back, or drops it with an encoder that was never submitted.
struct Ticket {
    progress: Arc<[AtomicU8; PARTS]>,
    part: usize,
    outcome: u8,
}

impl Ticket {
    fn finish(mut self, is_mapped: bool) {
        self.outcome = if is_mapped { READY } else { FAILED };
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.progress[self.part].store(self.outcome, Ordering::Release);
    }
}

impl<T> Readback<T> {
    /// One that has not been used yet.
    #[must_use]
    pub fn new() -> Self {
        Self {
            device: None,
            buffers: [const { None }; PARTS],
            progress: Arc::default(),
            request: None,
            answer: None,
            has_answer: false,
        }
    }

    /// Whether a read is in flight, so that it cannot take another.
    #[must_use]
    pub const fn is_busy(&self) -> bool {
        self.request.is_some()
    }

    /// The answer, once, when it has arrived; otherwise `None`. It never blocks.
    ///
    /// # Errors
    /// Fails if the device is lost, or the encoder with the read was dropped. It can then be used again.
    pub fn poll(&mut self) -> Result<Option<&T>, GpuError> {
        let has_arrived = self.collect(wgpu::PollType::Poll)?;
        Ok(self.answer.as_ref().filter(|_| has_arrived))
    }

    /// Blocks until the answer has arrived. A browser cannot block, and lacks it; use [`poll`](Self::poll) there.
    ///
    /// # Errors
    /// Fails if the device is lost, or no read has been submitted.
    #[cfg(not(target_family = "wasm"))]
    pub fn wait(&mut self) -> Result<&T, GpuError> {
        /// The milliseconds of an idle queue after which a read counts as not submitted.
        const PATIENCE: u32 = 2000;
        // The queue is idle after the first turn, but another thread that polls may still hold the callbacks.
        for _ in 0..PATIENCE {
            if self.collect(wgpu::PollType::wait_indefinitely())? || !self.is_busy() {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        self.answer.as_ref().filter(|_| self.has_answer).ok_or(GpuError::NotSubmitted)
    }

    /// Hands over the answer that [`poll`](Self::poll) or `wait` last gave, unless another read has
    /// been recorded since.
    pub fn take(&mut self) -> Option<T> {
        self.answer.take_if(|_| std::mem::take(&mut self.has_answer))
    }

    /// Returns whether an answer arrived.
    fn collect(&mut self, how: wgpu::PollType) -> Result<bool, GpuError> {
        let Some(request) = &self.request else { return Ok(false) };
        let outcome = self.advance(&request.gpu, how);
        if outcome == Ok(false) {
            return outcome;
        }
        let outcome = outcome.and_then(|_| self.decode());
        self.request = None;
        self.has_answer = outcome.is_ok();
        if outcome.is_err() {
            // A buffer may still be mapped, and a ticket may still report, so start afresh.
            self.buffers = Default::default();
            self.progress = Arc::default();
        }
        outcome.map(|()| true)
    }

    /// Polls the device, and returns whether all parts are ready.
    fn advance(&self, gpu: &Gpu, how: wgpu::PollType) -> Result<bool, GpuError> {
        let is_any = |state| self.progress.iter().any(|part| part.load(Ordering::Acquire) == state);
        gpu.check_alive()?;
        if is_any(WAITING) {
            // wgpu has no error for a loss that it learns of while it polls, and panics.
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| gpu.device.poll(how))) {
                gpu.check_alive()?;
                // The device is well, so a callback of the game's panicked.
                resume_unwind(panic);
            }
        }
        // First, so that a part that fails on another thread meanwhile is not taken for ready.
        let is_waiting = is_any(WAITING);
        if is_any(FAILED) {
            Err(GpuError::DeviceLost)
        } else if is_any(ABANDONED) {
            Err(GpuError::NotSubmitted)
        } else {
            Ok(!is_waiting)
        }
    }

    fn decode(&mut self) -> Result<(), GpuError> {
        let Some(request) = &self.request else { return Ok(()) };
        let Some(answer) = &mut self.answer else { return Ok(()) };
        let mut views = [const { None }; PARTS];
        for (part, buffer) in in_use(&self.buffers, request.sizes) {
            views[part] = Some(buffer.get_mapped_range(..request.sizes[part]).map_err(|_| GpuError::DeviceLost)?);
        }
        (request.decode)(answer, &request.layout, views.each_ref().map(|view| view.as_deref().unwrap_or_default()));
        drop(views);
        in_use(&self.buffers, request.sizes).for_each(|(_, buffer)| buffer.unmap());
        Ok(())
    }

    /// Makes room for `copies`, and forgets the last answer.
    pub(super) fn reserve(&mut self, copies: &Copies<'_>) -> Result<(), GpuError> {
        if self.is_busy() {
            return Err(GpuError::Busy);
        }
        let gpu = copies.world.gpu();
        gpu.check_alive()?;
        if self.device.as_ref() != Some(&gpu.device) {
            self.device = Some(gpu.device.clone());
            self.buffers = Default::default();
        }
        for (buffer, size) in self.buffers.iter_mut().zip(copies.sizes()) {
            if buffer.as_ref().map_or(0, wgpu::Buffer::size) < size {
                require("max_buffer_size", size, gpu.device.limits().max_buffer_size)?;
                let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
                *buffer = Some(gpu.catch(|| gpu.buffer("lite readback", size, usage))?);
            }
        }
        self.has_answer = false;
        Ok(())
    }

    /// Records the [reserved](Self::reserve) copies, and asks for their bytes once they have run.
    pub(super) fn request(&mut self, encoder: &mut wgpu::CommandEncoder, copies: &Copies<'_>, decode: Decode<T>) {
        let sizes = copies.sizes();
        for (part, buffer) in in_use(&self.buffers, sizes) {
            copies.record(encoder, part, buffer);
            self.progress[part].store(WAITING, Ordering::Release);
            let ticket = Ticket { progress: self.progress.clone(), part, outcome: ABANDONED };
            encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, ..sizes[part], |it| ticket.finish(it.is_ok()));
        }
        self.request = Some(Request { gpu: copies.world.gpu().clone(), layout: copies.world.layout, sizes, decode });
    }
}

/// The parts that a read of these sizes uses, each with its buffer.
fn in_use(
    buffers: &[Option<wgpu::Buffer>; PARTS],
    sizes: [u64; PARTS],
) -> impl Iterator<Item = (usize, &wgpu::Buffer)> {
    (0..PARTS).filter(move |&part| sizes[part] > 0).filter_map(|part| Some((part, buffers[part].as_ref()?)))
}

impl<T> Default for Readback<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> fmt::Debug for Readback<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Readback").field("is_busy", &self.is_busy()).finish_non_exhaustive()
    }
}
