use lite_color::{ColorMap, Gradient, Preset};
use lite_noise::{Fractal, Kind, Noise2, Noise3, NoiseOptions, Region};

use crate::support::Folder;

const ISLANDS_TOML: &str = include_str!("../../../../goldens/noise/fixtures/recipe-v1.toml");
const ISLANDS_JSON: &str = include_str!("../../../../goldens/noise/fixtures/recipe-v1.json");

fn bake(folder: &Folder, flags: &str) -> Vec<f32> {
    folder.ok(&format!("noise {flags} --out field.F32"));
    folder.read("field.F32").as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

#[test]
fn the_help_lists_every_kind() {
    let help = Folder::new().ok("noise -h");
    let (_, after_flag) = help.split_once("\n      --kind <K>").unwrap();
    let (choices, _) = after_flag.split_once("--").unwrap();
    for kind in Kind::ALL {
        assert!(choices.contains(&kind.to_string()), "{kind} is not in: {choices}");
    }
}

#[test]
fn raw_floats_are_the_library_s_grid() {
    let folder = Folder::new();
    for &kind in Kind::ALL {
        let options = NoiseOptions::new(kind).with_frequency(0.07).with_octaves(3).with_fractal(Fractal::Billow);
        let flags = "--size 70x33 --seed 5 --origin -2000000000,7 --frequency 0.07 --octaves 3 --fractal billow";
        let mut expected = vec![0.0; 70 * 33];
        let grid = Region::new([-2_000_000_000, 7], [70, 33]);
        Noise2::new(5, options).unwrap().fill(grid, &mut expected).unwrap();
        assert_eq!(bake(&folder, &format!("--kind {kind} {flags}")), expected);

        let grid = Region::new([-2_000_000_000, 7, -4], [70, 33, 1]);
        Noise3::new(5, options).unwrap().fill(grid, &mut expected).unwrap();
        assert_eq!(bake(&folder, &format!("--kind {kind} {flags} --z -4")), expected);
    }
}

#[test]
fn bands_and_threads_leave_no_seam_and_tiles_repeat() {
    let folder = Folder::new();
    let tall = bake(&folder, "--kind perlin --size 2048x1030 --threads 3");
    assert!(tall[2048 * 1020..] == bake(&folder, "--kind perlin --size 2048x10 --origin 0,1020"));
    let tile = "--kind simplex --size 50x30 --tile --warp 9";
    assert_eq!(bake(&folder, tile), bake(&folder, &format!("{tile} --origin 100,-30")));
}

#[test]
fn a_stride_takes_every_nth_place_of_a_region_or_from_an_origin() {
    let folder = Folder::new();
    for source in ["--kind perlin", "--kind simplex --z 4"] {
        let whole = bake(&folder, &format!("{source} --region -30,-7,20,10"));
        assert_eq!(whole, bake(&folder, &format!("{source} --origin -30,-7 --size 20x10")));
        let thinned: Vec<_> = whole.chunks(20).step_by(3).flat_map(|row| row.iter().copied().step_by(3)).collect();
        assert_eq!(thinned, bake(&folder, &format!("{source} --region -30,-7,20,10 --stride 3")));
        assert_eq!(thinned, bake(&folder, &format!("{source} --origin -30,-7 --size 7x4 --stride 3")));
    }
    let tall = bake(&folder, "--kind value --size 2048x1030 --stride 5");
    assert!(tall[2048 * 1020..] == bake(&folder, "--kind value --size 2048x10 --origin 0,5100 --stride 5"));
    let tile = "--kind simplex --size 50x30 --stride 3 --tile";
    assert_eq!(bake(&folder, tile), bake(&folder, &format!("{tile} --origin 150,-90")));
    assert_ne!(bake(&folder, tile), bake(&folder, &format!("{tile} --origin 50,-30")));
}

#[test]
fn a_picture_that_its_bounds_make_flat_gets_advice() {
    let folder = Folder::with("ramp.toml", "version = 1\nroot.coordinate = 'X'");
    assert!(folder.ok("noise --recipe ramp.toml --size 9x1 --out a.png").contains("try --range 0,8"));
    assert!(!folder.ok("noise --kind value --size 99x99 --out a.png").contains("--range"));
}

#[test]
fn a_png_holds_the_nearest_grey_to_each_value() {
    let folder = Folder::new();
    let flags = "--kind Simplex --size 40x20 --frequency 0.1";
    let values = bake(&folder, flags);
    folder.ok(&format!("noise {flags} --out narrow.png --range -0.5,0.5"));
    folder.ok(&format!("noise {flags} --out wide.png --bits 16"));
    let (size, narrow) = folder.png("narrow.png");
    let (_, wide) = folder.png("wide.png");
    assert_eq!((size, narrow.len(), wide.len()), ([40, 20], 800, 1600));
    for ((value, narrow), &wide) in values.into_iter().map(f64::from).zip(narrow).zip(wide.as_chunks().0) {
        assert!((f64::from(narrow) - (value + 0.5).clamp(0.0, 1.0) * 255.0).abs() <= 0.5);
        assert!((f64::from(u16::from_be_bytes(wide)) - (value + 1.0) * 32_767.5).abs() <= 0.5);
    }
}

#[test]
fn a_coloured_png_holds_the_map_s_colour_for_each_value() {
    let folder = Folder::new();
    let flags = "--kind perlin --size 40x20 --frequency 0.1";
    folder.ok(&format!("noise {flags} --out map.png --colors Viridis --range -0.5,0.5"));
    let map = ColorMap::new(&Gradient::preset(Preset::Viridis)).with_range([-0.5, 0.5]).unwrap();
    let expected = bake(&folder, flags).into_iter().flat_map(|value| map.color(value)).collect();
    assert_eq!(folder.png("map.png"), ([40, 20], expected));
}

#[test]
fn a_falling_range_flips_the_colours() {
    let folder = Folder::with("low.toml", "version = 1\nroot.constant = -1");
    let flags = "--recipe low.toml --size 1x1";
    folder.ok(&format!("noise {flags} --out map.png --colors grayscale --range 1,-1"));
    assert_eq!(folder.png("map.png").1, [255; 4]);
    folder.ok(&format!("noise {flags} --out grey.png --range 3e38,-3e38"));
    assert_eq!(folder.png("grey.png").1, [128]);
}

#[test]
fn a_recipe_is_read_as_people_save_it() {
    let folder = Folder::with("plain.toml", ISLANDS_TOML);
    let expected = bake(&folder, "--recipe plain.toml --size 30x30 --seed 2");
    assert_ne!(expected, bake(&folder, "--recipe plain.toml --size 30x30 --seed 3"));
    for text in [ISLANDS_TOML, ISLANDS_JSON] {
        folder.write("saved.txt", format!("\u{FEFF}\r\n{}", text.replace('\n', "\r\n").replace("perlin", "Perlin")));
        assert_eq!(bake(&folder, "--recipe saved.txt --size 30x30 --seed 2"), expected);
    }
}

#[test]
fn bad_input_is_named_and_writes_nothing() {
    let folder = Folder::with("typo.toml", "version = 1\n[root.noise]\noctave = 3\n");
    folder.write("deep.json", format!(r#"{{"version": 1, "root": {}"#, r#"{"add": ["#.repeat(50_000)));
    folder.write("deep.toml", format!("version = 1\nroot = {}", "{add = [".repeat(50_000)));
    folder.write("long.toml", "#".repeat(2_000_000));
    folder.write("wrong.toml", "version = 1\nroot.add = [{ constant = 1 }, { noise.gain = 9 }]");
    for (flags, message) in [
        ("--kind worley --size 4x4 --out a.png", "use simplex, perlin, value or cellular"),
        ("--kind value --size 4x4 --origin 1.5,2 --out a.png", "two whole numbers"),
        ("--kind value --region 0,0,4 --out a.png", "four whole numbers"),
        ("--kind value --region 0,0,70000,4 --out a.png", "larger --stride"),
        ("--kind value --region 0,0,4,4 --origin 1,1 --out a.png", "cannot be used with"),
        ("--kind value --size 4x4 --stride 0 --out a.png", "--stride"),
        ("--kind value --out a.png", "--size"),
        ("--kind value --size 0x4 --out a.png", "1 to 65536"),
        ("--kind value --size 4x4 --out a.jpg", ".png or .f32"),
        ("--kind value --size 4x4 --out a.f32 --bits 16", "for a .png"),
        ("--kind value --size 4x4 --out a.f32 --colors magma", "for a .png"),
        ("--kind value --size 4x4 --out a.png --colors jet", "viridis"),
        ("--kind value --size 4x4 --out a.png --range 1,1", "two different"),
        ("--kind value --size 4x4 --out a.png --octaves 40", "error: octaves is 40; use 1 to 32"),
        ("--kind value --size 4x4 --out a.png --frequency NaN", "frequency is NaN"),
        ("--kind value --size 4x4 --out a.png --metric manhattan", "for cellular noise"),
        ("--kind perlin --size 4x4 --out a.png --cell-value id", "for cellular noise"),
        ("--size 4x4 --out a.png", "--kind"),
        ("--recipe typo.toml --size 4x4 --out a.png --octaves 2", "cannot be used with"),
        ("--recipe typo.toml --size 4x4 --out a.png", "line 3"),
        ("--recipe wrong.toml --size 4x4 --out a.png", "root.add[1]: gain is 9"),
        ("--recipe deep.json --size 4x4 --out a.png", "recursion limit"),
        ("--recipe deep.toml --size 4x4 --out a.png", "cannot load deep.toml"),
        ("--recipe long.toml --size 4x4 --out a.png", "longer than"),
        ("--recipe absent.toml --size 4x4 --out a.png", "cannot load absent.toml"),
    ] {
        let error = folder.error(&format!("noise {flags}"));
        assert!(error.contains(message), "{flags}: {error:.300}");
    }
}
