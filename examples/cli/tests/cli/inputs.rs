//! Files as people and editors save them, and files that ask for too much memory.

use lite_automata::{World, WorldOptions};
use lite_kit::picture::write_png;

use crate::support::Folder;

fn dump(scene: impl AsRef<[u8]>, flags: &str) -> String {
    Folder::with("scene", scene).ok(&format!("sand --scene scene --steps 0 --dump /dev/stdout {flags}"))
}

fn png(size: [u32; 2], pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_png(&mut bytes, size, pixels.as_flattened()).unwrap();
    bytes
}

/// A text in each encoding that Notepad offers for Unicode, with its line ends.
fn as_notepad_saves(text: &str) -> [Vec<u8>; 3] {
    let text = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), text.clone().into()]
}

#[test]
fn trailing_spaces_count_only_if_every_line_has_the_same_length() {
    for (scene, expected) in [
        ("ww   \n##\n", "ww\n##\n"),
        ("ww \t\r\n## \r\n   \r\n\r\n", "ww\n##\n"),
        ("     \n w\n##", "..\n.w\n##\n"),
        ("w  \n#  \n\n", "w..\n#..\n"),
        ("w \r\n  \r\n", "w.\n..\n"),
        ("w..  \n#", "w..\n#..\n"),
        ("scale = 2\npicture = '''\nw   \n  '''", "ww\nww\n"),
    ] {
        assert_eq!(dump(scene, ""), expected, "{scene:?}");
    }
    let folder = Folder::with("tank", "#ww    \n###\n");
    assert_eq!(folder.ok("sand --scene tank --steps 50 --dump /dev/stdout"), "#ww\n###\n");
}

#[test]
fn an_opaque_background_gets_a_note_and_can_be_named_as_air() {
    let [white, sky, water] = [[255; 4], [0x87, 0xCE, 0xEB, 255], [0, 0, 255, 255]];
    let opaque = png([4, 1], &[water, white, sky, white]);
    let folder = Folder::with("opaque", &opaque);
    folder.write("clear", png([2, 1], &[white, [0; 4]]));
    folder.write("text", "s");
    assert!(folder.notes("sand --scene opaque --steps 0").contains("add --air ffffff"));
    assert_eq!(folder.notes("sand --scene opaque --steps 0 --air ffffff"), "");
    assert_eq!(folder.notes("sand --scene clear --steps 0"), "");
    for flags in ["--air White --air 87ceeb", "--air #FFF --air skyblue"] {
        assert_eq!(dump(&opaque, flags), "w...\n");
    }
    for (flags, expected) in [
        ("opaque --air fefefe", "no pixel has the colour fefefe of --air; the commonest is ffffff"),
        ("opaque --air wite", "such as white"),
        ("text --air white", "--air is for a PNG"),
    ] {
        assert!(folder.error(&format!("sand --steps 0 --scene {flags}")).contains(expected), "{flags}");
    }
}

#[test]
fn settings_mean_the_same_with_comments_and_in_any_unicode() {
    for (line, toml, json) in [
        (
            "sand --scene scene --steps 1 --materials file --save out",
            "[[material]]\nname = 'sand'\ndensity = 900",
            r#""material": [{ "name": "sand", "density": 900 }]"#,
        ),
        (
            "terrain --region 0,0,4,4 --config file --format csv --out out",
            "version = 1\nseed = 7",
            r#""version": 1, "seed": 7"#,
        ),
        (
            "noise --size 4x4 --recipe file --format f32 --out out",
            "version = 1\n[root.noise]\nkind = 'perlin'",
            r#""version": 1, "root": { "noise": { "kind": "perlin" } }"#,
        ),
    ] {
        let folder = Folder::with("scene", "s");
        let result = |file: &[u8]| {
            folder.write("file", file);
            folder.ok(line);
            folder.read("out")
        };
        let expected = result(toml.as_bytes());
        for text in [
            format!("# {{ 20 °C, \"warm\n{toml}"),
            format!("// My world\n{{ {json} }}"),
            format!("/* My\n   world */ {{\n  {json}, // 20 °C\n}}\n"),
            format!("# My world\n{{ {json} }}"),
        ] {
            for file in as_notepad_saves(&text).into_iter().chain([text.clone().into()]) {
                assert!(result(&file) == expected, "{text}");
            }
        }
        for (file, expected) in [
            (&b"/* One\n two */\n{ ] }"[..], "at line 3 column 3"),
            (b"// One\n{ / }", "stray slash"),
            (b"\n# 20 \xB0C\n", "line 2 is in an unknown encoding"),
        ] {
            folder.write("file", file);
            let message = folder.error(line);
            assert!(message.contains(expected), "{message}");
        }
    }
    for file in ["sw\n##\n", "picture = '''\nsw\n##\n'''"].into_iter().flat_map(as_notepad_saves) {
        assert_eq!(dump(file, ""), "sw\n##\n");
    }
}

#[test]
fn max_cells_limits_every_kind_of_scene() {
    for scene in [
        World::new([4, 2], WorldOptions::default()).unwrap().save(),
        b"LJCA\x01\0\x04\0\x02\0\x10\0\x01\0\0\0\x08\x05\0\0\0".into(),
        png([4, 2], &[[0; 4]; 8]),
        b"ssss\n.".into(),
        b"scale = 2\npicture = 'ss'".into(),
    ] {
        let folder = Folder::with("scene", scene);
        folder.ok("sand --scene scene --steps 0 --max-cells 8");
        let message = folder.error("sand --scene scene --steps 0 --max-cells 7");
        assert!(message.contains("4 x 2 has more than 7 cells; raise --max-cells"), "{message}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn what_is_too_large_for_the_memory_is_an_error() {
    let folder = Folder::with("config", "version = 1\ncache_bytes = 1073741824");
    folder.write("scene", format!("{}{}.", ".".repeat(16_384), "\n".repeat(16_383)));
    for (line, expected) in [
        ("terrain --config config --region 0,0,4,4 --out a.csv", "lower cache_bytes"),
        ("sand --scene scene --steps 0", "memory"),
        // The limit is applied before any memory is asked for.
        ("sand --scene scene --steps 0 --max-cells 1000000", "raise --max-cells"),
    ] {
        let output = folder.shell(&format!("ulimit -v 600000; exec \"$0\" {line}"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains(expected), "{line}: {message}");
    }
}
