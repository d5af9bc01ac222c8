use crate::support::Folder;

const BUSY: &str = "..ssss..ffff..aaaa..\n..wwww..oooo..rrrr..\n..oooo..oooo..ssss..\n\n\n...####....####\n\n";

#[test]
fn a_scene_is_read_as_people_save_it_and_dumped_in_full() {
    let folder = Folder::with("scene.txt", "\u{FEFF}S w\r\n\r\n#RoFkA");
    assert_eq!(folder.ok("sand --scene scene.txt --steps 0 --dump dump.txt"), "awake chunks: 1\n");
    assert_eq!(folder.text("dump.txt"), "s.w...\n......\n#rofka\n");
}

#[test]
fn a_scene_settles_in_place_of_its_own_file() {
    for backend in ["cpu", "reference"] {
        let folder = Folder::with("scene.txt", "s\n.\n.\n#\n");
        let output = folder.ok(&format!("sand --scene scene.txt --steps 10 --backend {backend} --dump scene.txt"));
        assert_eq!((output.as_str(), folder.text("scene.txt").as_str()), ("awake chunks: 0\n", ".\n.\ns\n#\n"));
        assert_eq!(folder.names(), ["scene.txt"]);
    }
}

#[test]
fn back_ends_threads_and_levels_agree_and_seeds_differ() {
    let folder = Folder::with("scene.txt", BUSY);
    let dump = |prefix: &str, flags: &str| {
        folder.ok(&format!("{prefix} sand --scene scene.txt --steps 25 --dump dump.txt {flags}"));
        folder.text("dump.txt")
    };
    let expected = dump("", "--backend reference --seed 9");
    assert_eq!(dump("", "--seed 9 --threads 3"), expected);
    assert_eq!(dump("LITE_SIMD=sse", "--seed 9"), expected);
    assert_ne!(dump("", "--seed 10"), expected);
}

#[test]
fn pictures_show_the_cells() {
    let folder = Folder::with("scene.txt", "s#\n.#\n");
    folder.ok("sand --scene scene.txt --steps 3 --out still.PNG");
    let (size, pixels) = folder.png("still.PNG");
    assert_eq!((size, &pixels[..4]), ([2, 2], &[0; 4][..]));
    assert!((0xC2..=0xD4).contains(&pixels[8]) && pixels[11] == 255, "{pixels:?}");

    folder.ok("sand --scene scene.txt --steps 3 --out run.gif");
    let frames = folder.frames("run.gif");
    assert_eq!(frames.len(), 4);
    assert_eq!((&frames[0][0][..], &frames[3][16 * 15][..]), (&pixels[8..12], &pixels[8..12]));
}

#[test]
fn mistakes_are_named_and_nothing_is_written() {
    let folder = Folder::with("good.txt", "s\n");
    folder.write("typo.txt", "ss\n.é?\n");
    folder.write("empty.txt", "\n");
    folder.write("wide.txt", ".".repeat(40_000));
    folder.write("dump.txt", "precious");
    folder.write("typo.toml", "[[reaction]]\nreactants = ['fire', 'snad']");
    folder.ok("sand --scene good.txt --steps 0 --save good.sand --out good.png");
    for name in ["good.sand", "good.png"] {
        folder.write(&name.replace("good", "cut"), &folder.read(name)[..45]);
    }
    for (flags, expected) in [
        ("--scene typo.txt", "line 2, column 2: unknown character 'é'"),
        ("--scene empty.txt", "the scene is empty"),
        ("--scene wide.txt", "1 to 32768 cells a side"),
        ("--scene missing.txt", "cannot load missing.txt"),
        ("--scene cut.sand", "cut short"),
        ("--scene cut.png", "cut or corrupt"),
        ("--scene good.txt --materials typo.toml", "reaction 1, field \"reactants\": there is no material \"snad\""),
        ("--scene good.txt --explode 1,2", "three whole numbers"),
        ("--scene good.txt --explode 1,2,99999", "at most 32768"),
        ("--scene good.txt --save nowhere/world.sand", "cannot write"),
        ("--scene good.txt --threads 0", "use 1 to 256"),
        ("--scene good.txt --out picture.bmp", ".png or .gif"),
        ("--scene good.txt --out nowhere/picture.png", "cannot write"),
    ] {
        let message = folder.error(&format!("sand --steps 1 --dump dump.txt {flags}"));
        assert!(message.contains(expected), "{flags}: {message}");
        assert_eq!(folder.text("dump.txt"), "precious");
    }
}

#[test]
fn a_run_goes_on_from_its_save_as_if_it_had_never_stopped() {
    let folder = Folder::with("scene.txt", BUSY);
    let start = "sand --scene scene.txt --seed 5 --heat --explode 4,5,2";
    folder.ok(&format!("{start} --steps 30 --save whole"));
    folder.ok(&format!("{start} --steps 2 --save parts"));
    folder.ok("sand --scene parts --steps 28 --save parts");
    assert_eq!(folder.read("parts"), folder.read("whole"));
}

#[test]
fn an_explosion_breaks_stone_by_its_power() {
    let folder = Folder::with("scene.txt", "rrrrrr\n######\n");
    folder.ok("sand --scene scene.txt --steps 0 --explode -1,1,1 --explode 4,0,1,50 --explode 2,1,1,1 --dump dump.txt");
    assert_eq!(folder.text("dump.txt"), ".rrr.r\n###...\n");
}

#[test]
fn materials_come_from_a_file_and_heat_acts_on_them() {
    let folder = Folder::with("scene.txt", "r\n");
    folder.write("thaw.toml", "\u{FEFF}[[material]]\r\nname = 'Stone'\r\nwhen_hotter = { at = 10, into = 'oil' }\r\n");
    for (flag, expected) in [("", "r\n"), ("--heat", "o\n")] {
        folder.ok(&format!("sand --scene scene.txt --steps 1 --materials thaw.toml --dump dump.txt {flag}"));
        assert_eq!(folder.text("dump.txt"), expected);
    }
}

#[test]
fn a_scene_can_be_any_kind_of_png_or_a_little_automata_save() {
    use png::{BitDepth, ColorType};
    let folder = Folder::new();
    let dump = |content: &[u8]| {
        folder.write("scene", content);
        folder.ok("sand --scene scene --steps 0 --dump dump.txt");
        folder.text("dump.txt")
    };
    for (color, depth, pixels, expected) in [
        (ColorType::Rgba, BitDepth::Eight, &[212, 163, 89, 255, 0, 0, 0, 0][..], "s.\n"),
        (ColorType::Rgb, BitDepth::Sixteen, &[0, 0, 0, 0, 255, 255, 212, 0, 163, 0, 89, 0], "ws\n"),
        (ColorType::Grayscale, BitDepth::Eight, &[30, 118], "#r\n"),
        (ColorType::Indexed, BitDepth::One, &[0b1000_0000], "aw\n"),
    ] {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == ColorType::Indexed {
            encoder.set_palette(&[0, 0, 255, 0, 255, 0][..]);
        }
        encoder.write_header().unwrap().write_image_data(pixels).unwrap();
        assert_eq!(dump(&bytes), expected, "{color:?}");
    }
    assert_eq!(dump(b"LJCA\x01\0\x02\0\x01\0\x10\0\x01\0\0\0\x02\x05\0\0\0"), "oo\n");
}

#[test]
#[cfg(unix)]
fn a_dump_to_standard_output_adds_to_a_log() {
    let folder = Folder::with("log", "s\n");
    let log = std::fs::File::options().append(true).open(folder.path("log")).unwrap();
    let mut lite = std::process::Command::new(env!("CARGO_BIN_EXE_lite"));
    lite.args(["sand", "--steps", "0", "--dump", "/dev/stdout", "--scene"]).arg(folder.path("log"));
    assert!(lite.stdout(log).output().unwrap().status.success());
    assert_eq!(folder.text("log"), "s\ns\n");
}
