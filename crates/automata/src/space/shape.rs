use core::ops::Range;

use crate::{Rect, SMALL_BUILD, WorldError};

/// The cells that a brush covers. Any part of it may lie outside the world.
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

/// The square root, rounded down.
pub(crate) fn root(square: u64) -> i64 {
    if !SMALL_BUILD {
        return square.isqrt() as i64;
    }
    // `isqrt` has a table of 512 bytes. This tries each bit instead, from the highest.
    (0..32).rev().fold(0, |root: u64, bit| if (root | 1 << bit).pow(2) <= square { root | 1 << bit } else { root })
        as i64
}

/// Neighbouring circles overlap or touch, so their union meets a row in one span.
fn stroke_in_row([a, b]: [[i32; 2]; 2], radius_squared: u64, y: i64) -> Range<i64> {
    let (lower, upper) = if a[1] <= b[1] { (a, b) } else { (b, a) };
    let (x0, y0, across) = (i64::from(lower[0]), i64::from(lower[1]), i64::from(upper[0]) - i64::from(lower[0]));
    let (run, rise, radius) = (across.abs(), i64::from(upper[1]) - y0, root(radius_squared));
    // How far along x the line is when it enters the row `up` above its lower end.
    let entry = |up: i64| if up == 0 { 0 } else { ((2 * up - 1) * run + 2 * rise - 1) / (2 * rise).max(1) };
    let (mut start, mut end) = (i64::MAX, i64::MIN);
    for up in (y - radius - y0).max(0)..(y + radius - y0).min(rise) + 1 {
        let (first, last) = if run >= rise {
            (entry(up), if up == rise { run } else { entry(up + 1) - 1 })
        } else {
            let along = (2 * up * run + rise) / (2 * rise).max(1);
            (along, along)
        };
        let (left, right) = if across < 0 { (x0 - last, x0 - first) } else { (x0 + first, x0 + last) };
        let half_width = root(radius_squared - (y - y0 - up).unsigned_abs().pow(2));
        (start, end) = (start.min(left - half_width), end.max(right + half_width + 1));
    }
    start..end
}
