//! How the values of a field become bytes.

use anyhow::Result;
use lite_color::ColorMap;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Bits {
    #[value(name = "8")]
    Eight,
    #[value(name = "16")]
    Sixteen,
}

pub(super) enum Encoding {
    Floats,
    Greys(Bits, [f32; 2]),
    Colors(Box<ColorMap>),
}

impl Encoding {
    pub(super) fn encode(&self, values: &[f32], bytes: &mut Vec<u8>) -> Result<()> {
        bytes.clear();
        match self {
            Self::Floats => bytes.extend(values.iter().flat_map(|value| value.to_le_bytes())),
            Self::Greys(bits, range) => values.iter().for_each(|&value| push_grey(value, *range, *bits, bytes)),
            Self::Colors(map) => {
                bytes.resize(4 * values.len(), 0);
                map.paint(values, bytes.as_chunks_mut().0)?;
            }
        }
        Ok(())
    }
}

/// Casts saturate, so what lies outside the range becomes black or white.
fn push_grey(value: f32, [low, high]: [f32; 2], bits: Bits, bytes: &mut Vec<u8>) {
    let share = (f64::from(value) - f64::from(low)) / (f64::from(high) - f64::from(low));
    match bits {
        Bits::Eight => bytes.push((share * 255.0 + 0.5) as u8),
        // PNG stores the high byte first.
        Bits::Sixteen => bytes.extend(((share * 65_535.0 + 0.5) as u16).to_be_bytes()),
    }
}
