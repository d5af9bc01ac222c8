/// Which cells are shown, and how large. *Coordinates* are in cells, with y upward; a *pixel* counts from the top
/// left of the viewport, as a mouse does.
///
/// The picture moves by whole pixels, so that cells do not shimmer while it pans.
///
/// ```
/// use lite_automata_wgpu::Camera;
///
/// let camera = Camera::fit([320, 180], [1280, 720]);
/// assert_eq!((camera.zoom, camera.place_at([0.0, 719.0])), (4.0, [0, 0]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The coordinates of the middle of the viewport.
    pub center: [f32; 2],
    /// [`MIN_ZOOM`](Self::MIN_ZOOM) to [`MAX_ZOOM`](Self::MAX_ZOOM): the pixels along one cell.
    pub zoom: f32,
    /// The size of the pass's viewport in pixels, which is that of the target unless the game sets another.
    pub viewport: [u32; 2],
}

impl Camera {
    /// The largest world in one pixel.
    pub const MIN_ZOOM: f32 = 1.0 / 32_768.0;
    /// One cell over the largest target.
    pub const MAX_ZOOM: f32 = 32_768.0;

    /// A camera over `center`.
    #[must_use]
    pub const fn new(center: [f32; 2], zoom: f32, viewport: [u32; 2]) -> Self {
        Self { center, zoom, viewport }
    }

    /// Shows all of a world of `size`, as large as fits.
    #[must_use]
    pub fn fit(size: [u32; 2], viewport: [u32; 2]) -> Self {
        let [across, up] = [0, 1].map(|axis| viewport[axis] as f32 / size[axis].max(1) as f32);
        Self::new(size.map(|side| side as f32 / 2.0), across.min(up).clamp(Self::MIN_ZOOM, Self::MAX_ZOOM), viewport)
    }

    /// The coordinates of what is drawn at `pixel`.
    #[must_use]
    pub fn coordinates_at(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        self.exact_coordinates_at([x.into(), y.into()]).map(|along| along as f32)
    }

    /// The cell that is drawn in the pixel that holds `pixel`, inside the world or not.
    #[must_use]
    pub fn place_at(&self, pixel: [f32; 2]) -> [i32; 2] {
        // A pixel's middle can lie exactly between two cells. Like the shader, this then takes the right or upper one.
        const NUDGE: f64 = 1.0 / 512.0;
        let [x, y] = pixel.map(|along| f64::from(along.floor()) + 0.5);
        self.exact_coordinates_at([x + NUDGE, y - NUDGE]).map(|along| along.floor() as i32)
    }

    /// Where these `coordinates` are drawn.
    #[must_use]
    pub fn pixel_of(&self, coordinates: [f32; 2]) -> [f32; 2] {
        let [x, y] = [0, 1].map(|axis| (f64::from(coordinates[axis]) - self.corner()[axis]) * f64::from(self.zoom));
        [x as f32, (f64::from(self.viewport[1]) - y) as f32]
    }

    /// Drags the picture by `pixels`, right and down.
    pub fn pan(&mut self, [right, down]: [f32; 2]) {
        self.center = [self.center[0] - right / self.zoom, self.center[1] + down / self.zoom];
    }

    /// Multiplies the zoom by `factor`, within its range, and keeps what is at `pixel` there.
    pub fn zoom_at(&mut self, pixel: [f32; 2], factor: f32) {
        let from_middle = [0, 1].map(|axis| pixel[axis] - self.viewport[axis] as f32 / 2.0);
        // Zooming keeps the middle in place, so the point goes there and back.
        self.pan(from_middle.map(|along| -along));
        self.zoom = (self.zoom * factor).clamp(Self::MIN_ZOOM, Self::MAX_ZOOM);
        self.pan(from_middle);
    }

    /// The coordinates of the bottom left of the viewport.
    pub(super) fn corner(&self) -> [f64; 2] {
        let zoom = f64::from(self.zoom);
        // It is rounded in pixels, which is what moves the picture by whole ones.
        [0, 1].map(|axis| (f64::from(self.center[axis]) * zoom - f64::from(self.viewport[axis]) / 2.0).round() / zoom)
    }

    fn exact_coordinates_at(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [left, bottom] = self.corner();
        let zoom = f64::from(self.zoom);
        [left + x / zoom, bottom + (f64::from(self.viewport[1]) - y) / zoom]
    }
}
