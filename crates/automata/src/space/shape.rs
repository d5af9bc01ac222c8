use core::ops::Range;

use crate::{Rect, WorldError};

/// The cells that a brush covers. Any part of it may lie outside the world.
///
/// These count cells. [`Units`](crate::Units) makes the same shapes from world units.
///
/// ```
/// use lite_automata::{MaterialId, Rect, Shape, World, WorldOptions};
///
/// let mut world = World::new([7, 4], WorldOptions::default())?;
/// world.paint(Shape::rect(Rect::new([0, 0], [7, 1])), MaterialId::STONE)?;
/// world.paint(Shape::circle([1, 2], 1), MaterialId::SAND)?;
/// world.paint(Shape::line([4, 1], [6, 3], 0), MaterialId::WATER)?;
/// assert_eq!(world.to_text(), ".s....w\nsss..w.\n.s..w..\nrrrrrrr\n");
/// # Ok::<(), lite_automata::WorldError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Stroke { ends: [[i32; 2]; 2], radius_squared: u64 },
    Rect(Rect),
}

impl Shape {
    /// The widest radius of a line. Circles have no limit.
    pub const MAX_LINE_RADIUS: u32 = 1024;
    /// The most cells that a line may span along either axis.
    pub const MAX_LINE_SPAN: u32 = 1 << 30;

    /// The cells within `radius` of `center`. A radius of 0 is one cell.
    #[must_use]
    pub const fn circle(center: [i32; 2], radius: u32) -> Self {
        Self::line(center, center, radius)
    }

    /// A circle at each cell of the Bresenham line from `from` to `to`, both ends included.
    #[must_use]
    pub const fn line(from: [i32; 2], to: [i32; 2], radius: u32) -> Self {
        Self::stroke([from, to], radius as u64 * radius as u64)
    }

    /// The cells of `rect`.
    #[must_use]
    pub const fn rect(rect: Rect) -> Self {
        Self(Kind::Rect(rect))
    }

    pub(crate) const fn stroke(ends: [[i32; 2]; 2], radius_squared: u64) -> Self {
        Self(Kind::Stroke { ends, radius_squared })
    }

    /// The cells covered in a world of `size`, as one rectangle a row from the bottom. Some may be empty.
    ///
    /// # Errors
    /// Fails if a line is wider than [`MAX_LINE_RADIUS`](Self::MAX_LINE_RADIUS) or longer than
    /// [`MAX_LINE_SPAN`](Self::MAX_LINE_SPAN).
    pub fn rows(self, size: [u32; 2]) -> Result<impl DoubleEndedIterator<Item = Rect>, WorldError> {
        let rows = match self.0 {
            Kind::Rect(rect) => rect.span(1),
            Kind::Stroke { ends: [a, b], radius_squared } => {
                if a != b && radius_squared > u64::from(Self::MAX_LINE_RADIUS).pow(2) {
                    return Err(WorldError::OutOfRange { name: "the radius of a line", allowed: "at most 1024 cells" });
                }
                if a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])) > Self::MAX_LINE_SPAN {
                    return Err(WorldError::OutOfRange { name: "the span of a line", allowed: "at most 2^30 cells" });
                }
                let radius = root(radius_squared);
                i64::from(a[1].min(b[1])) - radius..i64::from(a[1].max(b[1])) + radius + 1
            }
        };
        Ok((rows.start.max(0)..rows.end.min(size[1].into())).map(move |y| {
            let columns = match self.0 {
                Kind::Rect(rect) => rect.span(0),
                Kind::Stroke { ends, radius_squared } => stroke_in_row(ends, radius_squared, y),
            };
            Rect::clipped([columns.start, y], [columns.end, y + 1], size)
        }))
    }
}

/// The square root, rounded down. `u64::isqrt` would add over a kilobyte to a wasm build, and radii have few bits.
pub(crate) fn root(square: u64) -> i64 {
    // A root has half the bits of its square. Each is kept, from the highest, if the square then still fits.
    let bits = (u64::BITS - square.leading_zeros()).div_ceil(2);
    let mut root = 0_u64;
    for bit in (0..bits).rev() {
        let larger = root | (1 << bit);
        if larger * larger <= square {
            root = larger;
        }
    }
    root as i64
}

/// The columns that a stroke covers in row `y`. A stroke is a circle at each cell of a Bresenham line. Neighbouring
/// circles overlap or touch, so their union meets a row in one span.
fn stroke_in_row([a, b]: [[i32; 2]; 2], radius_squared: u64, y: i64) -> Range<i64> {
    // The line is walked from its lower end, so that it has the same cells both ways round.
    let [lower, upper] = if a[1] <= b[1] { [a, b] } else { [b, a] };
    let start_x = i64::from(lower[0]);
    let start_y = i64::from(lower[1]);
    let across = i64::from(upper[0]) - start_x;
    let run = across.abs();
    let rise = i64::from(upper[1]) - start_y;
    let radius = root(radius_squared);
    // How far along x a shallow line is when it enters the row `up` above its lower end.
    let entry = |up: i64| if up == 0 { 0 } else { ((2 * up - 1) * run + 2 * rise - 1) / (2 * rise).max(1) };

    let mut span_start = i64::MAX;
    let mut span_end = i64::MIN;
    // Only the rows of the line within a radius of `y` matter.
    for up in (y - radius - start_y).max(0)..(y + radius - start_y).min(rise) + 1 {
        // The line's first and last cell in that row, counted along x from its lower end.
        let [first, last] = if run >= rise {
            [entry(up), if up == rise { run } else { entry(up + 1) - 1 }]
        } else {
            // A steep line has one cell a row.
            [(2 * up * run + rise) / (2 * rise).max(1); 2]
        };
        let [left, right] =
            if across < 0 { [start_x - last, start_x - first] } else { [start_x + first, start_x + last] };
        let half_width = root(radius_squared - (y - start_y - up).unsigned_abs().pow(2));
        span_start = span_start.min(left - half_width);
        span_end = span_end.max(right + half_width + 1);
    }
    span_start..span_end
}

#[test]
fn root_equals_the_standard_one_round_every_power_of_two() {
    for square in (0..64).flat_map(|bit| [(1 << bit) - 1, 1 << bit, (1 << bit) + 1]).chain(0..5000).chain([u64::MAX]) {
        assert_eq!(root(square) as u64, square.isqrt(), "{square}");
    }
}
