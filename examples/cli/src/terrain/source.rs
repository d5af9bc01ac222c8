//! A region, read a band of rows at a time so that memory does not grow with it.

use anyhow::Result;
use indicatif::ProgressBar;
use lite_terrain::{Edits, Planes, Reader, Region, Terrain, ThreadPool, fill_parallel};

use crate::progress;

/// The samples that are held at once.
const SAMPLES_PER_BAND: u32 = 1 << 19;

pub(crate) struct Source {
    pub(super) terrain: Terrain,
    pub(super) region: Region,
    pub(super) bar: ProgressBar,
    pub(super) is_approximate: bool,
    readers: Vec<Reader>,
    pool: ThreadPool,
}

impl Source {
    pub(crate) fn new(terrain: &Terrain, region: Region, threads: usize) -> Result<Self> {
        let pool = ThreadPool::new(threads)?;
        // A reader holds a cache, so each thread needs its own.
        let readers = (0..threads).map(|_| terrain.try_reader()).collect::<Result<_, _>>()?;
        Ok(Self {
            terrain: terrain.clone(),
            region,
            bar: progress::bar(region.size[1].into(), "rows"),
            is_approximate: false,
            readers,
            pool,
        })
    }

    pub(super) fn set_edits(&mut self, edits: &Edits) -> Result<()> {
        Ok(self.readers.iter_mut().try_for_each(|reader| reader.set_edits(edits))?)
    }

    /// Tells the progress bar how often the region will be read.
    pub(super) fn expect_passes(&self, passes: u64) {
        self.bar.set_length(passes * u64::from(self.region.size[1]));
    }

    pub(super) fn reader(&mut self) -> &mut Reader {
        &mut self.readers[0]
    }

    pub(super) fn fill(&mut self, region: Region, planes: Planes<'_>) -> Result<()> {
        if self.is_approximate {
            return Ok(self.reader().fill_approximate(region, planes)?);
        }
        Ok(fill_parallel(&self.pool, &mut self.readers, region, planes)?)
    }

    /// A part of the region, given in samples.
    pub(super) fn part(&self, start: [u32; 2], size: [u32; 2]) -> Region {
        let Region { origin, stride, .. } = self.region;
        Region::new([0, 1].map(|axis| origin[axis].wrapping_add_unsigned(start[axis] * stride)), size)
            .with_stride(stride)
    }

    /// The bands from the top down. Each moves the progress bar on as it is handed out.
    pub(super) fn bands(&self) -> impl Iterator<Item = Region> + use<> {
        let [width, height] = self.region.size;
        let bar = self.bar.clone();
        let rows = SAMPLES_PER_BAND / width;
        let bands: Vec<_> = (0..height)
            .step_by(rows as usize)
            .map(|top| self.part([0, top], [width, rows.min(height - top)]))
            .collect();
        bands.into_iter().inspect(move |band| bar.inc(band.size[1].into()))
    }

    /// Reads one plane, and hands it on band by band.
    pub(super) fn stream<T: Clone + Default>(
        &mut self,
        plane: impl for<'a> Fn(&'a mut [T]) -> Planes<'a>,
        mut write: impl FnMut(Region, &[T]) -> Result<()>,
    ) -> Result<()> {
        let mut values = Vec::new();
        for band in self.bands() {
            values.resize(band.count() as usize, T::default());
            self.fill(band, plane(&mut values))?;
            write(band, &values)?;
        }
        Ok(())
    }
}
