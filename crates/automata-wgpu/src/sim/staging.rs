//! Brings the data of edits to the GPU in the order that they are recorded, through buffers that are reused.
//!
//! All writes through the queue land before the next submitted encoder runs. So were edits written straight to the
//! buffer that their kernels read, all edits of a frame would see the last one. Instead each is written to its own
//! part of a *page*, and the encoder copies it from there just before its kernels run.

use std::sync::Arc;

use wgpu::{BufferSize, BufferUsages};

use crate::GpuError;
use crate::device::Gpu;

/// The size of a page, and so the most that one edit can send.
pub(super) const PAGE_BYTES: u64 = 256 * 1024;
/// The pages that a world always has: one is filled while the GPU still works on the other.
const PERMANENT_PAGES: usize = 2;
/// The steps after which any other page is given back if nothing used it, so that one huge stamp does not hold its
/// memory for ever.
const MAX_IDLE_STEPS: u32 = 600;

pub(super) struct Staging {
    pages: Vec<Page>,
}

struct Page {
    buffer: wgpu::Buffer,
    used_bytes: u64,
    idle_steps: u32,
    /// Each edit in the page holds a clone until its encoder has run or was dropped.
    readers: Arc<()>,
}

impl Page {
    fn new(gpu: &Gpu) -> Self {
        let buffer = gpu.buffer("lite staging", PAGE_BYTES, BufferUsages::COPY_SRC | BufferUsages::COPY_DST);
        Self { buffer, used_bytes: 0, idle_steps: 0, readers: Arc::new(()) }
    }

    /// Empties the page if all of its edits are done, and returns whether `bytes` more then fit.
    fn make_room(&mut self, bytes: u64) -> bool {
        if Arc::strong_count(&self.readers) == 1 {
            self.used_bytes = 0;
        }
        self.used_bytes + bytes <= PAGE_BYTES
    }
}

impl Staging {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self { pages: (0..PERMANENT_PAGES).map(|_| Page::new(gpu)).collect() }
    }

    /// Records a copy of `parts`, end to end, to the start of `target`. Together they must fit a page.
    pub(super) fn send<'a>(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        parts: impl Iterator<Item = &'a [u8]> + Clone,
        target: &wgpu::Buffer,
    ) -> Result<(), GpuError> {
        let length: usize = parts.clone().map(<[u8]>::len).sum();
        let bytes = (length as u64).next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT);
        let Some(size) = BufferSize::new(bytes) else { return Ok(()) };
        let page = self.page_for(gpu, bytes)?;

        // The range is valid, so the queue refuses it only if the device is lost.
        let mut view = gpu.queue.write_buffer_with(&page.buffer, page.used_bytes, size).ok_or(GpuError::DeviceLost)?;
        let mut written = 0;
        for part in parts {
            view.slice(written..written + part.len()).copy_from_slice(part);
            written += part.len();
        }
        encoder.copy_buffer_to_buffer(&page.buffer, page.used_bytes, target, 0, bytes);

        let reader = page.readers.clone();
        encoder.on_submitted_work_done(move || drop(reader));
        page.used_bytes += bytes;
        page.idle_steps = 0;
        Ok(())
    }

    /// The first page with room, so that the last ones fall idle when fewer are needed.
    fn page_for(&mut self, gpu: &Gpu, bytes: u64) -> Result<&mut Page, GpuError> {
        let index = self.pages.iter_mut().position(|page| page.make_room(bytes)).unwrap_or(self.pages.len());
        if index == self.pages.len() {
            self.pages.push(gpu.catch(|| Page::new(gpu))?);
        }
        Ok(&mut self.pages[index])
    }

    /// Counts a step, and gives back the pages that have long been idle.
    pub(super) fn count_step(&mut self) {
        for page in &mut self.pages {
            page.idle_steps = page.idle_steps.saturating_add(1);
        }
        let in_use = self.pages.iter().rposition(|page| page.idle_steps <= MAX_IDLE_STEPS).map_or(0, |last| last + 1);
        self.pages.truncate(in_use.max(PERMANENT_PAGES));
    }
}
