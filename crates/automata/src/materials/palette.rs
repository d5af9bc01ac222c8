/// One to eight colours, as sRGB bytes with straight alpha. A material's eight shades are spread evenly along them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub(crate) colors: [[u8; 4]; Self::MAX_COLORS],
    pub(crate) len: u8,
}

impl Palette {
    /// The most colours that a palette holds.
    pub const MAX_COLORS: usize = 8;

    /// A palette from colours written as `0xRRGGBBAA`. Alpha is always part of the number.
    #[must_use]
    pub const fn from_rgba<const N: usize>(colors: [u32; N]) -> Self {
        const { assert!(N >= 1 && N <= Self::MAX_COLORS, "a palette holds one to eight colours") };
        let mut palette = Self { colors: [[0; 4]; Self::MAX_COLORS], len: N as u8 };
        let mut at = 0;
        while at < N {
            palette.colors[at] = colors[at].to_be_bytes();
            at += 1;
        }
        palette
    }

    /// A palette from `[red, green, blue, alpha]` colours, or `None` unless there are one to eight.
    #[must_use]
    pub fn from_colors(colors: &[[u8; 4]]) -> Option<Self> {
        let mut palette = Self { colors: [[0; 4]; Self::MAX_COLORS], len: colors.len() as u8 };
        palette.colors.get_mut(..colors.len())?.copy_from_slice(colors);
        (!colors.is_empty()).then_some(palette)
    }

    /// The colours.
    #[must_use]
    pub fn colors(&self) -> &[[u8; 4]] {
        &self.colors[..usize::from(self.len).min(Self::MAX_COLORS)]
    }

    /// The colour `position` sevenths of the way along.
    pub(crate) fn at(&self, position: u8) -> [u8; 4] {
        let along = usize::from(position) * usize::from(self.len - 1);
        let from = along / 7;
        let sevenths = along % 7;
        // At the very end the second colour has no weight, so any will do.
        let [a, b] = [from, from + 1].map(|at| self.colors[at % Self::MAX_COLORS]);
        // Adding 3 rounds to the nearest.
        let blend = |a: u8, b: u8| ((usize::from(a) * (7 - sevenths) + usize::from(b) * sevenths + 3) / 7) as u8;
        core::array::from_fn(|channel| blend(a[channel], b[channel]))
    }
}
