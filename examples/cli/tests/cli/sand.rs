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
    for (flags, expected) in [
        ("--scene typo.txt", "line 2, column 2: unknown character 'é'"),
        ("--scene empty.txt", "the scene is empty"),
        ("--scene wide.txt", "1 to 32768 cells a side"),
        ("--scene missing.txt", "cannot load missing.txt"),
        ("--scene good.txt --threads 0", "use 1 to 256"),
        ("--scene good.txt --out picture.bmp", ".png or .gif"),
        ("--scene good.txt --out nowhere/picture.png", "cannot write"),
    ] {
        let message = folder.error(&format!("sand --steps 1 --dump dump.txt {flags}"));
        assert!(message.contains(expected), "{flags}: {message}");
        assert_eq!(folder.text("dump.txt"), "precious");
    }
}
