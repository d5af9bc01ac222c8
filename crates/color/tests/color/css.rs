use lite_color::css::{CssError, MAX_STOPS, Notation, format_color, format_gradient, parse_color, parse_gradient};
use lite_color::{Blend, ColorSpace, Gradient, Preset, map_to_gamut, rgb};

use crate::unit_floats;

#[test]
fn colours_are_read_as_the_standard_defines_them() {
    let cases = [
        ("rebeccapurple", rgb(0x663399)),
        ("\u{feff} LightSeaGreen;\r\n", rgb(0x20b2aa)),
        ("transparent", [0; 4]),
        ("#F808", [255, 136, 0, 136]),
        ("RGB(300, -4, 127.5)", rgb(0xff0080)),
        ("rgb(70% 10% 90% / 30%)", [179, 26, 230, 77]),
        ("hsl(120deg 100% 25%)", rgb(0x008000)),
        ("hsla(-0.25turn, 50%, 40%, .5)", [102, 51, 153, 128]),
        ("hsl(none 0% 50%)", rgb(0x808080)),
        ("hwb(150 20% 10%)", [51, 230, 140, 255]),
        ("hwb(45 40% 80%)", rgb(0x555555)),
        // One colour, as CSS Color 4 writes it in each space.
        ("lab(44.36% 36.05 -58.99)", rgb(0x7654cd)),
        ("lch(44.36% 69.13 301.43)", rgb(0x7654cd)),
        ("color(xyz-d50 0.2005 0.14089 0.4472)", rgb(0x7654cd)),
        ("color(xyz-d65 0.21661 0.14602 0.59452)", rgb(0x7654cd)),
        ("oklab(0.45201 -0.03246 -0.31153)", rgb(0x0000ff)),
        ("oklch(86.644% 0.29483 142.495)", rgb(0x00ff00)),
        ("color(srgb-linear 0.5 0 1)", rgb(0xbc00ff)),
        ("color(display-p3 0.9175 0.2003 0.1386)", rgb(0xff0000)),
    ];
    for (text, want) in cases {
        assert_eq!(parse_color(text), Ok(want), "{text}");
    }
    let mapped = map_to_gamut([0.0, 1.0, 0.0], ColorSpace::DisplayP3, ColorSpace::Srgb);
    assert_eq!(parse_color("color(display-p3 0 1 0)").unwrap()[..3], mapped.map(|x| (x * 255.0).round() as u8));
}

fn assert_reads_back(colors: impl Iterator<Item = [u8; 4]>) {
    for color in colors {
        for notation in [Notation::Hex, Notation::Rgb, Notation::Hsl, Notation::Oklch] {
            let text = format_color(color, notation).to_string();
            assert_eq!(parse_color(&text), Ok(color), "{text}");
        }
    }
}

#[test]
fn written_colours_read_back() {
    // The sides of the cube are where a rounded colour leaves the gamut.
    let scattered = (0..2000_u32).map(|index| index.wrapping_mul(0x9e37_79b9).to_le_bytes());
    let sides = (0..=255).flat_map(|n| [[n; 4], [255, n, 0, 255], [0, 255, n, 255], [n, 0, 255, 255], [0, 0, n, 255]]);
    assert_reads_back(scattered.chain(sides));
    assert_eq!(format_color(rgb(0xffffff), Notation::Oklch).to_string(), "oklch(1 0 0)");
}

#[test]
#[ignore = "tries every colour, which takes minutes"]
fn every_written_colour_reads_back() {
    assert_reads_back((0..1 << 24).map(rgb));
}

#[test]
fn stops_are_placed_as_the_standard_says() {
    // The examples of fixing up stops in CSS Images, and a few more.
    let cases: [(&str, &[f32]); 8] = [
        ("linear-gradient(red, white 20%, blue)", &[0.0, 0.2, 1.0]),
        ("linear-gradient(red 40%, white, black, blue)", &[0.4, 0.6, 0.8, 1.0]),
        ("linear-gradient(red 20%, white 0, blue 40%)", &[0.2, 0.2, 0.4]),
        ("linear-gradient(red 80%, white, black 10%, blue)", &[0.8, 0.8, 0.8, 1.0]),
        ("Linear-Gradient(\r\n\t-45deg,\r\n\trgba(1, 2, 3, 0.5) 10% 30%,\r\n\t#fff\r\n);", &[0.1, 0.3, 1.0]),
        ("radial-gradient(circle at 50% 0, red, blue)", &[0.0, 1.0]),
        ("rgb(0, 0, 0), tan, #123", &[0.0, 0.5, 1.0]),
        ("red", &[0.0]),
    ];
    for (text, want) in cases {
        assert_eq!(parse_gradient(text).unwrap().stops().map(|stop| stop.0).collect::<Vec<_>>(), want, "{text}");
    }
}

#[test]
fn the_blend_is_the_one_a_browser_takes() {
    let cases = [
        ("linear-gradient(red, hsl(9 9% 9%), #123, hwb(1 2% 3%), rgb(1 2 3))", Blend::Srgb),
        ("linear-gradient(red, oklch(0.5 0.1 9))", Blend::Oklab),
        ("linear-gradient(red, color(srgb 0 0 1))", Blend::Oklab),
        ("linear-gradient(IN OKLCH shorter hue to left, red, blue)", Blend::Oklch),
        ("conic-gradient(from 9deg in srgb-linear, red, blue)", Blend::Linear),
        ("in oklab, red, blue", Blend::Oklab),
    ];
    for (text, want) in cases {
        assert_eq!(parse_gradient(text).unwrap().blend(), want, "{text}");
    }
}

#[test]
fn written_gradients_read_back() {
    let mut random = unit_floats(1);
    let mut stops: Vec<_> = (0..200_u8).map(|n| (random().powi(n.into()), [n, 3, 200, 255 - n])).collect();
    stops.sort_by(|a, b| a.0.total_cmp(&b.0));
    let custom = Blend::ALL.iter().map(|&blend| Gradient::new(&stops, blend).unwrap());
    for gradient in custom.chain(Preset::ALL.iter().copied().map(Gradient::preset)) {
        let text = format_gradient(&gradient).to_string();
        assert_eq!(parse_gradient(&text), Ok(gradient));
    }
}

#[test]
fn faulty_text_is_refused() {
    let colors = ["", " rouge", "red blue", "rgb(1 2)", "lab(50 1e99 0)", "color(rec2020 1 0 0)", "lch( 50% 30% 9)"];
    let gradients = [
        "linear-gradient()",
        "linear-gradient(to left)",
        "linear-gradient(rde, blue)",
        "linear-gradient(00ff00, blue)",
        "linear-gradient(10% red, blue)",
        "linear-gradient(to left red, blue)",
        "linear-gradient(red, blue,)",
        "linear-gradient(red blue)",
        "linear-gradient(red 9px, blue)",
        "linear-gradient(red, blue 120%)",
        "linear-gradient(red 1% 2% 3%)",
        "linear-gradient(red, 30%, blue)",
        "linear-gradient(red, rgb(0 0 9)",
        "linear-gradient(red, blue), linear-gradient(tan, teal)",
        "linear-gradient(in hsl, red, blue)",
        "linear-gradient(in oklch longer hue, red, blue)",
        "repeating-linear-gradient(red, blue 9%)",
    ];
    let colors = colors.map(|text| format!("{text:?}: {}", parse_color(text).unwrap_err()));
    let gradients = gradients.map(|text| format!("{text:?}: {}", parse_gradient(text).unwrap_err()));
    insta::assert_snapshot!([colors.join("\n"), gradients.join("\n")].join("\n"));
    assert_eq!(parse_gradient(&("red,".repeat(MAX_STOPS) + "red")), Err(CssError::TooManyStops));
}

#[test]
fn no_edit_of_a_gradient_panics() {
    let text = "linear-gradient(1turn in oklch, #f80 0 5%, lch(9 9 9 / .5), color(xyz 1 1 1) 1e2%)";
    let mut refused = 0;
    for cut in 0..text.len() {
        for insert in ["", "é", "(", ")", ",", "/*", "e99", "\u{2003}"] {
            refused += usize::from(parse_gradient(&[&text[..cut], insert, &text[cut + 1..]].concat()).is_err());
            refused += usize::from(parse_color(&[&text[cut..], insert].concat()).is_err());
        }
    }
    assert!(parse_gradient(text).is_ok() && refused > 1000, "{refused}");
}
