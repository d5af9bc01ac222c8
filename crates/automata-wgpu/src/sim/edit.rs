//! Records edits. Each is first made on the model, which refuses all that a world on the CPU would.

use bytemuck::NoUninit;
use lite_automata::backend::{self, BlastNumbers, Plane};
use lite_automata::{Brush, Cell, Explosion, Filter, Rect, Shape, Temperature};

use super::kernels::Kernel;
use super::layout::records::Edit;
use super::layout::tables::{MaterialSet, choose};
use super::staging::PAGE_BYTES;
use super::world::Clipped;
use crate::{GpuError, GpuWorld};

/// The room for the rows of one edit. A larger stamp is sent in parts.
const DATA_BYTES: usize = PAGE_BYTES as usize - size_of::<Edit>();
// The widest row of a stamp fits, and so does the tallest shape.
const _: () = assert!(lite_automata::World::MAX_SIDE as usize * size_of::<u32>() <= DATA_BYTES);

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
        // An empty shape checks the material alone.
        self.model.paint(Shape::rect(Rect::default()), material)?;
        let edit = Edit { chosen: self.matching(replaces), material: material.0.into(), ..Edit::default() };
        self.edit_shape(encoder, &[Kernel::Paint], edit, shape)
    }

    /// Records [`World::explode`](lite_automata::World::explode). What it did comes back among the
    /// [events](Self::read_events).
    ///
    /// # Errors
    /// Fails as on the CPU, or if the device is lost.
    pub fn explode(&mut self, encoder: &mut wgpu::CommandEncoder, explosion: Explosion) -> Result<(), GpuError> {
        let blast = self.model.explode(explosion)?;
        let charge = BlastNumbers::of(&explosion);
        let edit = Edit {
            center: charge.center,
            radius: charge.radius,
            launch_speed: charge.launch_speed,
            report: [blast.center[0], blast.center[1], blast.radius, blast.power],
            radius_squared: charge.radius_squared as u32,
            // The kernels compare its bits, so adding 0 takes the sign off a -0.
            power: blast.power + 0.0,
            is_shielded: blast.is_shielded.into(),
            ..Edit::default()
        };
        let kernels = [Kernel::FindReach, Kernel::CountLoose, Kernel::Blast, Kernel::ReportBlast];
        self.edit_shape(encoder, &kernels[usize::from(!blast.is_shielded)..], edit, charge.shape)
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
        let edit = Edit { chosen: self.matching(filter.into()), ..Edit::default() };
        self.edit_rect(encoder, Kernel::Stamp, edit, rect, cells)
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
        let edit = Edit { plane: Plane::Heat as u32, ..Edit::default() };
        self.edit_rect(encoder, Kernel::StampPlane, edit, rect, temperatures)
    }

    /// Records [`World::push_liquid`](lite_automata::World::push_liquid).
    ///
    /// # Errors
    /// Fails as on the CPU, or if the device is lost.
    pub fn push_liquid(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        area: Rect,
        speed: [f32; 2],
    ) -> Result<(), GpuError> {
        self.model.push_liquid(area, speed)?;
        let Some(Clipped { inside, .. }) = self.clip(area) else { return Ok(()) };
        let edit =
            Edit { origin: inside.origin, size: inside.size, push: backend::field_speed(speed)?, ..Edit::default() };
        self.edit_plain(encoder, Kernel::PushLiquid, edit)
    }

    /// Records [`World::push_air`](lite_automata::World::push_air).
    ///
    /// # Errors
    /// Fails as on the CPU, or if the device is lost.
    pub fn push_air(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        area: Rect,
        speed: [f32; 2],
    ) -> Result<(), GpuError> {
        self.model.push_air(area, speed)?;
        let Rect { origin, size } = backend::nodes_in(area, self.size());
        if size == [0; 2] {
            return Ok(());
        }
        let push = [backend::air_speed(speed[0])?.into(), backend::air_speed(speed[1])?.into()];
        self.edit_plain(encoder, Kernel::PushAir, Edit { origin, size, push, ..Edit::default() })
    }

    /// Records [`World::set_prevailing_wind`](lite_automata::World::set_prevailing_wind).
    ///
    /// # Errors
    /// Fails as on the CPU, or if the device is lost.
    pub fn set_prevailing_wind(&mut self, encoder: &mut wgpu::CommandEncoder, speed: f32) -> Result<(), GpuError> {
        self.model.set_prevailing_wind(speed)?;
        let edit = Edit { push: [backend::air_speed(speed)?.into(), 0], ..Edit::default() };
        self.edit_plain(encoder, Kernel::SetPrevailingWind, edit)
    }

    /// Sends an edit that has no data, and records the kernel.
    pub(super) fn edit_plain(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        kernel: Kernel,
        edit: Edit,
    ) -> Result<(), GpuError> {
        self.staging.send(&self.simulator.gpu, encoder, [bytemuck::bytes_of(&edit)].into_iter(), &self.memory.edit)?;
        self.run_edit(encoder, &[kernel], edit.size[1]);
        Ok(())
    }

    fn matching(&self, filter: Filter) -> MaterialSet {
        choose(self.materials(), |id, _| filter.matches(id, self.materials()))
    }

    /// Sends `edit` with the rows of `shape`, and records the kernels.
    fn edit_shape(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        kernels: &[Kernel],
        edit: Edit,
        shape: Shape,
    ) -> Result<(), GpuError> {
        let mut rows = shape.rows(self.size())?.peekable();
        let lowest = rows.peek().map_or(0, |row| row.origin[1]);
        // A span has its first column in the low half of a word, and its length in the high half.
        self.spans.clear();
        self.spans.extend(rows.map(|row| row.origin[0].cast_unsigned() | (row.size[0] << 16)));
        let height = self.spans.len() as u32;

        let edit = Edit { origin: [0, lowest], size: [0, height], ..edit };
        let parts = [bytemuck::bytes_of(&edit), bytemuck::cast_slice(&self.spans)];
        self.staging.send(&self.simulator.gpu, encoder, parts.into_iter(), &self.memory.edit)?;
        self.run_edit(encoder, kernels, height);
        Ok(())
    }

    /// Sends `edit` with those `values` of `rect` that are in the world, and records the kernel.
    fn edit_rect<T: NoUninit>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        kernel: Kernel,
        edit: Edit,
        rect: Rect,
        values: &[T],
    ) -> Result<(), GpuError> {
        let Some(Clipped { inside, skipped: [left, below] }) = self.clip(rect) else { return Ok(()) };
        let [x, y] = inside.origin;
        let [width, height] = inside.size.map(|side| side as usize);

        let rows_per_part = DATA_BYTES / (width * size_of::<T>());
        for first in (0..height).step_by(rows_per_part) {
            let count = rows_per_part.min(height - first);
            let edit = Edit { origin: [x, y + first as i32], size: [width as u32, count as u32], ..edit };
            let rows = values.chunks_exact(rect.size[0] as usize).skip(below + first).take(count);
            let rows = rows.map(|row| bytemuck::cast_slice(&row[left..left + width]));
            let parts = [bytemuck::bytes_of(&edit)].into_iter().chain(rows);
            self.staging.send(&self.simulator.gpu, encoder, parts, &self.memory.edit)?;
            self.run_edit(encoder, &[kernel], count as u32);
        }
        Ok(())
    }
}
