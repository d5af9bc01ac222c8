//! Edits.

use bytemuck::{NoUninit, Pod, Zeroable};
use lite_automata::{Archetype, Brush, Cell, Explosion, Filter, Rect, Shape, Temperature, backend};

use super::staging::PAGE_BYTES;
use super::tables::choose;
use crate::{GpuError, GpuWorld};

/// The start of `Order` in `edit.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Order {
    chosen: [u32; 8],
    origin: [i32; 2],
    size: [u32; 2],
    center: [i32; 2],
    radius: u32,
    speed: u32,
    report: [f32; 4],
    material: u32,
}

/// A larger stamp is sent in parts.
const STAMP_CELLS: u32 = (PAGE_BYTES as usize - size_of::<Order>()) as u32 / 4;

impl GpuWorld {
    /// Records [`World::paint`](lite_automata::World::paint). How many cells it changes is not known yet.
    ///
    /// # Errors
    /// Fails as on the CPU, or if the device is lost.
    pub fn paint(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        shape: Shape,
        brush: impl Into<Brush>,
    ) -> Result<(), GpuError> {
        let Brush { material, replaces, .. } = brush.into();
        self.model.paint(Shape::rect(Rect::default()), material)?;
        let order = Order { chosen: self.matching(replaces), material: material.0.into(), ..self.trace(shape)? };
        self.send_shape(encoder, &order)?;
        self.dispatch(encoder, Some(&self.edit_bindings), &[(&self.simulator.kernels.paint, [order.size[1], 1])]);
        Ok(())
    }

    /// Records [`World::explode`](lite_automata::World::explode). What it did comes back among the
    /// [events](Self::read_events).
    ///
    /// # Errors
    /// Fails as on the CPU, or if the device is lost.
    pub fn explode(&mut self, encoder: &mut wgpu::CommandEncoder, explosion: Explosion) -> Result<(), GpuError> {
        let blast = self.model.explode(explosion)?;
        let (center, radius, shape) = backend::reach(&explosion);
        let order = Order {
            chosen: choose(self.materials(), |_, material| {
                material.archetype == Archetype::Solid && blast.power >= backend::properties(material).blast_strength
            }),
            center,
            radius,
            speed: backend::launch_speed(&explosion),
            report: [blast.center[0], blast.center[1], blast.radius, blast.power],
            ..self.trace(shape)?
        };
        self.send_shape(encoder, &order)?;
        let (kernels, rows) = (&self.simulator.kernels, [order.size[1], 1]);
        let passes = [(&kernels.count_loose, rows), (&kernels.blast, rows), (&kernels.report_blast, [1, 1])];
        self.dispatch(encoder, Some(&self.edit_bindings), &passes);
        Ok(())
    }

    /// Records [`World::stamp`](lite_automata::World::stamp).
    ///
    /// # Errors
    /// Fails as on the CPU, or if the device is lost.
    pub fn stamp(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        rect: Rect,
        filter: impl Into<Filter>,
        cells: &[Cell],
    ) -> Result<(), GpuError> {
        self.model.stamp(rect, Filter::NONE, cells)?;
        self.stamp_with(encoder, &self.simulator.kernels.stamp.clone(), self.matching(filter.into()), rect, cells)
    }

    /// Records [`World::stamp_temperatures`](lite_automata::World::stamp_temperatures).
    ///
    /// # Errors
    /// Fails as on the CPU, or if the device is lost.
    pub fn stamp_temperatures(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        rect: Rect,
        temperatures: &[Temperature],
    ) -> Result<(), GpuError> {
        self.model.stamp_temperatures(rect, temperatures)?;
        self.stamp_with(encoder, &self.simulator.kernels.stamp_temperatures.clone(), [0; 8], rect, temperatures)
    }

    fn stamp_with<T: NoUninit>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        kernel: &wgpu::ComputePipeline,
        chosen: [u32; 8],
        rect: Rect,
        values: &[T],
    ) -> Result<(), GpuError> {
        let Some((Rect { origin: [x, y], size: [width, height] }, [left, below])) = self.clip(rect) else {
            return Ok(());
        };
        let most = STAMP_CELLS / width;
        for first in (0..height).step_by(most as usize) {
            let size = [width, most.min(height - first)];
            let rows = values.chunks_exact(rect.size[0] as usize).skip(below + first as usize).take(size[1] as usize);
            let order = Order { chosen, origin: [x, y + first as i32], size, ..Order::default() };
            let rows = rows.map(|row| bytemuck::cast_slice(&row[left..][..width as usize]));
            let parts = [bytemuck::bytes_of(&order)].into_iter().chain(rows);
            self.staging.send(&self.simulator.gpu, encoder, parts, &self.edit)?;
            self.dispatch(encoder, Some(&self.edit_bindings), &[(kernel, [size[1], 1])]);
        }
        Ok(())
    }

    fn matching(&self, filter: Filter) -> [u32; 8] {
        choose(self.materials(), |id, _| filter.matches(id, self.materials()))
    }

    /// Puts the rows of `shape` in `spans`, and returns an order for them.
    fn trace(&mut self, shape: Shape) -> Result<Order, GpuError> {
        let mut rows = shape.rows(self.size())?.peekable();
        let lowest = rows.peek().map_or(0, |row| row.origin[1]);
        self.spans.clear();
        self.spans.extend(rows.map(|row| row.origin[0].cast_unsigned() | row.size[0] << 16));
        Ok(Order { origin: [0, lowest], size: [0, self.spans.len() as u32], ..Order::default() })
    }

    fn send_shape(&mut self, encoder: &mut wgpu::CommandEncoder, order: &Order) -> Result<(), GpuError> {
        let parts = [bytemuck::bytes_of(order), bytemuck::cast_slice(&self.spans)];
        self.staging.send(&self.simulator.gpu, encoder, parts.into_iter(), &self.edit)
    }
}
