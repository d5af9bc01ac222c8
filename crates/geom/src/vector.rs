//! The `f64` vector in which answers are worked out before they are rounded to `f32`.

use core::ops::{Add, AddAssign, Div, Index, Mul, Neg, Sub};

/// Correctly rounded either way; `std` reaches the instruction on more targets.
#[inline]
pub(crate) fn sqrt(value: f64) -> f64 {
    #[cfg(feature = "std")]
    return value.sqrt();
    #[cfg(not(feature = "std"))]
    libm::sqrt(value)
}

/// Rounds for output. Zero loses its sign, which `min` and `max` choose differently from machine to machine.
#[inline]
pub(crate) fn narrow(value: f64) -> f32 {
    value as f32 + 0.0
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vec3(pub(crate) [f64; 3]);

impl Vec3 {
    pub(crate) const ZERO: Self = Self([0.0; 3]);
    pub(crate) const AXES: [Self; 3] = [Self([1.0, 0.0, 0.0]), Self([0.0, 1.0, 0.0]), Self([0.0, 0.0, 1.0])];

    #[inline]
    pub(crate) fn from_fn(mut component: impl FnMut(usize) -> f64) -> Self {
        Self([component(0), component(1), component(2)])
    }

    #[inline]
    pub(crate) fn narrow(self) -> [f32; 3] {
        [narrow(self[0]), narrow(self[1]), narrow(self[2])]
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> f64 {
        self[0] * other[0] + self[1] * other[1] + self[2] * other[2]
    }

    #[inline]
    pub(crate) fn cross(self, other: Self) -> Self {
        let Self([ax, ay, az]) = self;
        let Self([bx, by, bz]) = other;
        Self([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
    }

    #[inline]
    pub(crate) fn length_squared(self) -> f64 {
        self.dot(self)
    }

    #[inline]
    pub(crate) fn length(self) -> f64 {
        sqrt(self.length_squared())
    }

    #[inline]
    pub(crate) fn try_normalize(self) -> Option<Self> {
        let length = self.length();
        (length > 0.0).then(|| self / length)
    }

    #[inline]
    pub(crate) fn normalize_or_zero(self) -> Self {
        self.try_normalize().unwrap_or(Self::ZERO)
    }

    #[inline]
    pub(crate) fn abs(self) -> Self {
        Self::from_fn(|axis| self[axis].abs())
    }

    #[inline]
    pub(crate) fn min(self, other: Self) -> Self {
        Self::from_fn(|axis| if self[axis] < other[axis] { self[axis] } else { other[axis] })
    }

    #[inline]
    pub(crate) fn max(self, other: Self) -> Self {
        Self::from_fn(|axis| if self[axis] > other[axis] { self[axis] } else { other[axis] })
    }

    /// Each component times that of `other`.
    #[inline]
    pub(crate) fn scaled(self, other: Self) -> Self {
        Self::from_fn(|axis| self[axis] * other[axis])
    }

    /// The largest component, ignoring signs. Rounding errors are proportional to it.
    #[inline]
    pub(crate) fn magnitude(self) -> f64 {
        self[0].abs().max(self[1].abs()).max(self[2].abs())
    }

    /// What is left without the part along the unit vector `axis`.
    #[inline]
    pub(crate) fn reject(self, axis: Self) -> Self {
        self - axis * self.dot(axis)
    }

    /// Some unit vector at a right angle to this one; +y for the zero vector.
    pub(crate) fn perpendicular(self) -> Self {
        // The cross product is most precise with an axis that is far from parallel.
        let helper = if self[0].abs() < self[2].abs() { Self::AXES[0] } else { Self::AXES[2] };
        let across = self.cross(helper).try_normalize();
        across.or_else(|| self.cross(Self::AXES[1]).try_normalize()).unwrap_or(Self::AXES[1])
    }

    /// The components along each of `axes`.
    #[inline]
    pub(crate) fn in_frame(self, axes: &[Self; 3]) -> Self {
        Self::from_fn(|axis| self.dot(axes[axis]))
    }

    /// The sum of `axes`, each scaled by one component.
    #[inline]
    pub(crate) fn combine(self, axes: &[Self; 3]) -> Self {
        axes[0] * self[0] + axes[1] * self[1] + axes[2] * self[2]
    }
}

impl From<[f32; 3]> for Vec3 {
    #[inline]
    fn from(array: [f32; 3]) -> Self {
        Self::from_fn(|axis| f64::from(array[axis]))
    }
}

impl Index<usize> for Vec3 {
    type Output = f64;
    #[inline]
    fn index(&self, axis: usize) -> &f64 {
        &self.0[axis]
    }
}

impl Add for Vec3 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::from_fn(|axis| self[axis] + other[axis])
    }
}

impl AddAssign for Vec3 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vec3 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::from_fn(|axis| self[axis] - other[axis])
    }
}

impl Neg for Vec3 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::from_fn(|axis| -self[axis])
    }
}

impl Mul<f64> for Vec3 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::from_fn(|axis| self[axis] * factor)
    }
}

impl Div<f64> for Vec3 {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f64) -> Self {
        Self::from_fn(|axis| self[axis] / divisor)
    }
}
