//! How long the GPU takes over a step, by its own clock.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use eframe::wgpu::{self, BufferUsages};

/// Two timestamps: the start and the end.
const STAMP_BYTES: u64 = size_of::<[u64; 2]>() as u64;

pub(super) struct Stopwatch {
    stamps: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    milliseconds_per_unit: f32,
    /// Says whether `readable` could be mapped.
    awaited: Option<Receiver<bool>>,
}

impl Stopwatch {
    /// `None` where the device has no timestamps.
    pub(super) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Option<Self> {
        let buffer = |usage| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: STAMP_BYTES,
                usage,
                mapped_at_creation: false,
            })
        };
        let stamps = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
        device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            stamps: device.create_query_set(&stamps),
            resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readable: buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST),
            milliseconds_per_unit: queue.get_timestamp_period() / 1e6,
            awaited: None,
        })
    }

    /// Has `work` record itself, and times it unless an earlier time is still on its way.
    pub(super) fn time(&mut self, encoder: &mut wgpu::CommandEncoder, work: impl FnOnce(&mut wgpu::CommandEncoder)) {
        if self.awaited.is_some() {
            return work(encoder);
        }
        self.stamp(encoder, 0);
        work(encoder);
        self.stamp(encoder, 1);
        // Queries resolve only into a buffer that cannot be mapped, hence the copy.
        encoder.resolve_query_set(&self.stamps, 0..2, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, STAMP_BYTES);
        let (sender, receiver) = channel();
        encoder.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., move |mapped| {
            _ = sender.send(mapped.is_ok());
        });
        self.awaited = Some(receiver);
    }

    /// WebGPU has timestamps only at the ends of passes.
    fn stamp(&self, encoder: &mut wgpu::CommandEncoder, index: u32) {
        let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.stamps,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(index),
        });
        drop(encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes }));
    }

    /// The milliseconds of the work that was last timed, once.
    pub(super) fn poll(&mut self) -> Option<f32> {
        let outcome = self.awaited.as_ref()?.try_recv();
        if outcome == Err(TryRecvError::Empty) {
            return None;
        }
        // Whether or not the buffer was mapped, the next step may be timed.
        self.awaited = None;
        if outcome != Ok(true) {
            return None;
        }
        let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&self.readable.get_mapped_range(..).ok()?);
        self.readable.unmap();
        Some(end.saturating_sub(start) as f32 * self.milliseconds_per_unit)
    }
}
