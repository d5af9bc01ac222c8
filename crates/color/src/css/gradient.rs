//! Reading a gradient: its list of stops, by the rules of CSS Images 4.

use alloc::vec::Vec;

use super::color::read_color;
use super::{CssError, offset, trim};
use crate::{Blend, Gradient};

/// The most stops that [`parse_gradient`] reads.
pub const MAX_STOPS: usize = 65_536;

const FUNCTIONS: [&str; 3] = ["linear-gradient", "radial-gradient", "conic-gradient"];
/// The words that may begin what comes before the stops, unless a number does.
const SHAPE_WORDS: [&str; 10] = [
    "to",
    "in",
    "at",
    "from",
    "circle",
    "ellipse",
    "closest-side",
    "closest-corner",
    "farthest-side",
    "farthest-corner",
];

/// A colour, and its position in percent if it has one yet.
type Stop = (Option<f64>, [u8; 4]);

/// Reads `linear-gradient()`, `radial-gradient()` or `conic-gradient()`, or a bare list of stops.
///
/// A stop is a [colour](super::parse_color) and up to two percentages. Stops without one are spread evenly, and one
/// that is below an earlier one is raised to it. The direction, shape and centre are skipped.
///
/// `in srgb`, `in srgb-linear`, `in oklab` and `in oklch` choose the [`Blend`]. Without one it is sRGB if every colour
/// is a name, hex digits, `rgb()`, `hsl()` or `hwb()`, and otherwise Oklab, as in a browser.
///
/// ```
/// use lite_color::{css, rgb};
///
/// let flag = css::parse_gradient("blue 0% 50%, gold 50% 100%")?;
/// assert_eq!([flag.bytes_at(0.4), flag.bytes_at(0.6)], [rgb(0x0000ff), rgb(0xffd700)]);
/// # Ok::<(), css::CssError>(())
/// ```
///
/// # Errors
/// Fails on any other text, which includes repeating gradients, hints between stops, positions that are lengths or
/// angles or are outside 0% to 100%, other spaces to blend in, any hue but the shorter, and more than [`MAX_STOPS`].
pub fn parse_gradient(text: &str) -> Result<Gradient, CssError> {
    // 1. Find the list, and read what comes before the stops.
    let inside = arguments(text, trim(text))?;
    let mut items = split_at_commas(inside.unwrap_or(trim(text))).peekable();
    let mut blend = None;
    if let Some(shape) = items.next_if(|item| describes_shape(item, inside.is_some())) {
        blend = read_blend(text, shape)?;
    }

    // 2. Read the stops.
    let mut stops: Vec<Stop> = Vec::new();
    let mut is_legacy = true;
    for item in items {
        if starts_with_number(item) && item.ends_with('%') && !stops.is_empty() {
            let remedy = "put a stop with the middle colour there";
            return Err(CssError::Unsupported { at: offset(text, item), what: "the hint", remedy });
        }
        let (color, positions) = read_color(text, item)?;
        is_legacy &= color.is_legacy;
        if positions.is_empty() {
            stops.push((None, color.bytes));
        }
        for (index, word) in positions.split_whitespace().enumerate() {
            let percent =
                read_percent(word).filter(|_| index < 2).ok_or(CssError::Position { at: offset(text, word) })?;
            stops.push((Some(percent), color.bytes));
        }
        if stops.len() > MAX_STOPS {
            return Err(CssError::TooManyStops);
        }
    }

    // 3. Give each a position. They are then in order and in range, so only an empty list is refused.
    let blend = blend.unwrap_or(if is_legacy { Blend::Srgb } else { Blend::Oklab });
    Gradient::new(&place(&mut stops), blend).map_err(|_| CssError::Color { at: text.trim_end().len() })
}

/// What is between the brackets, if the text is a gradient's function.
fn arguments<'a>(text: &str, trimmed: &'a str) -> Result<Option<&'a str>, CssError> {
    let Some((name, rest)) = trimmed.split_once('(') else { return Ok(None) };
    if !FUNCTIONS.iter().any(|function| function.eq_ignore_ascii_case(name)) {
        if name.rsplit('-').next().is_some_and(|last| last.eq_ignore_ascii_case("gradient")) {
            let remedy = "give only a linear-gradient(), radial-gradient() or conic-gradient()";
            return Err(CssError::Unsupported { at: offset(text, name), what: "the kind of gradient", remedy });
        }
        return Ok(None);
    }
    let mut depth = Depth(1);
    match rest.find(|character| depth.after(character) == 0) {
        Some(end) if end + 1 == rest.len() => Ok(Some(&rest[..end])),
        end => Err(CssError::Bracket { at: offset(text, rest) + end.map_or(rest.len(), |end| end + 1) }),
    }
}

/// The number of brackets that are open.
struct Depth(usize);

impl Depth {
    fn after(&mut self, character: char) -> usize {
        self.0 = (self.0 + usize::from(character == '(')).saturating_sub(usize::from(character == ')'));
        self.0
    }
}

/// Commas within a colour's brackets do not count.
fn split_at_commas(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = Depth(0);
    list.split(move |character| depth.after(character) == 0 && character == ',').map(str::trim)
}

fn starts_with_number(item: &str) -> bool {
    item.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '+' | '-' | '.'))
}

/// Whether the first item is no stop. A bare list can say only how to blend.
fn describes_shape(item: &str, is_function: bool) -> bool {
    let first = item.split_whitespace().next().unwrap_or("");
    if !is_function {
        return first.eq_ignore_ascii_case("in");
    }
    // Neither hex digits without their `#`, nor a position before its colour, may be skipped as if it were a size.
    let is_size = |word: &str| {
        let number = word.trim_end_matches(|last: char| last.is_ascii_alphabetic() || last == '%');
        let is_hex = matches!(word.len(), 3 | 4 | 6 | 8) && word.bytes().all(|byte| byte.is_ascii_hexdigit());
        number.parse::<f64>().is_ok() && !is_hex
    };
    let has_color = item.split_whitespace().any(|word| word.contains('(') || color::parse_color(word).is_ok());
    (is_size(first) || SHAPE_WORDS.iter().any(|word| word.eq_ignore_ascii_case(first))) && !has_color
}

fn read_blend(text: &str, shape: &str) -> Result<Option<Blend>, CssError> {
    let mut words = shape.split_whitespace().skip_while(|word| !word.eq_ignore_ascii_case("in"));
    let Some(start) = words.next() else { return Ok(None) };
    let space = words.next().unwrap_or("");
    let goes_other_way = words
        .next()
        .is_some_and(|word| ["longer", "increasing", "decreasing"].iter().any(|way| way.eq_ignore_ascii_case(word)));
    let blend = Blend::ALL.iter().find(|&&blend| blend_name(blend).eq_ignore_ascii_case(space) && !goes_other_way);
    let remedy = "blend in srgb, srgb-linear, oklab, or oklch with the shorter hue";
    blend.map(|&blend| Some(blend)).ok_or(CssError::Unsupported { at: offset(text, start), what: "the blend", remedy })
}

pub(super) fn blend_name(blend: Blend) -> &'static str {
    if blend == Blend::Linear { "srgb-linear" } else { blend.name() }
}

fn read_percent(word: &str) -> Option<f64> {
    // Only zero may go without a unit.
    let number = if word == "0" { word } else { word.strip_suffix('%')? };
    number.parse().ok().filter(|percent| (0.0..=100.0).contains(percent))
}

pub(super) fn position_of(percent: f64) -> f32 {
    // Adding 0 turns -0 into 0.
    (percent / 100.0) as f32 + 0.0
}

fn place(stops: &mut [Stop]) -> Vec<(f32, [u8; 4])> {
    // The ends default to the ends. A single stop is the first.
    if let Some((first, _)) = stops.first_mut() {
        first.get_or_insert(0.0);
    }
    if let Some((last, _)) = stops.last_mut() {
        last.get_or_insert(100.0);
    }
    let mut placed = Vec::with_capacity(stops.len());
    let mut reached = 0.0_f64;
    // Each run ends at a stop that has a position. The ones before it are spread from the last such stop.
    for run in stops.split_inclusive(|(percent, _)| percent.is_some()) {
        let start = reached;
        reached = run[run.len() - 1].0.map_or(start, |end| end.max(start));
        for (index, &(_, color)) in run.iter().enumerate() {
            let left = (run.len() - 1 - index) as f64 / run.len() as f64;
            placed.push((position_of((reached - (reached - start) * left).max(start)), color));
        }
    }
    placed
}
