//! What every command does with its outputs: pipes, signals, permissions, full disks and files that must stay.

use std::fs::{self, Permissions};
use std::io::Read;
use std::os::fd::OwnedFd;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::support::Folder;

const SAND: &str = "sand --scene scene --steps 2";
const NOISE: &str = "noise --kind perlin --size 64x64";
const TERRAIN: &str = "terrain --region 0,0,64,64";

/// Each way to write one file, up to its name.
fn single_outputs() -> Vec<String> {
    let sand = ["--dump", "--save", "--format png --out", "--format gif --out"].map(|flags| format!("{SAND} {flags}"));
    let noise = ["png", "f32"].map(|format| format!("{NOISE} --format {format} --out"));
    let terrain = ["map", "png16", "r16", "csv", "glb"].map(|format| format!("{TERRAIN} --format {format} --out"));
    [&sand[..], &noise, &terrain].concat()
}

fn with_scene() -> Folder {
    Folder::with("scene", "sw\n..\n")
}

#[test]
fn status_goes_to_standard_error_only_when_an_output_is_standard_output() {
    let lines = |text: &[u8]| String::from_utf8_lossy(text).lines().count();
    let folder = with_scene();
    symlink("/dev/stdout", folder.path("link")).unwrap();
    for line in single_outputs() {
        let to_file = folder.run(&format!("{line} file"));
        assert!(to_file.status.success() && !to_file.stdout.is_empty() && to_file.stderr.is_empty(), "{line}");
        for name in ["/dev/stdout", "/dev/fd/1", "link"] {
            let piped = folder.run(&format!("{line} {name}"));
            assert!(piped.status.success() && piped.stdout == folder.read("file"), "{line} {name}");
            assert_eq!(lines(&piped.stderr), lines(&to_file.stdout), "{line} {name}");
        }
    }
    for other in ["/dev/null", "/dev/stderr"] {
        assert_eq!(folder.ok(&format!("{SAND} --dump {other}")), "awake chunks: 0\n");
    }

    symlink("/dev/stdout", folder.path("film.gif")).unwrap();
    let film = folder.run("--steps 1 --out film.gif");
    // A GIF ends with a semicolon.
    assert!(film.stdout.starts_with(b"GIF89a") && film.stdout.ends_with(b";") && !film.stderr.is_empty());
}

#[test]
fn standard_output_may_be_a_socket_or_a_file_that_others_write_too() {
    let folder = with_scene();
    let line = "sand --scene scene --steps 0 --dump /dev/stdout";
    let (mut ours, theirs) = UnixStream::pair().unwrap();
    assert!(folder.command(line).stdout(OwnedFd::from(theirs)).output().unwrap().status.success());
    let mut dump = String::new();
    ours.read_to_string(&mut dump).unwrap();
    assert_eq!(dump, "sw\n..\n");

    folder.shell(&format!("{{ echo before; \"$0\" {line}; echo after; }} > log"));
    assert_eq!(folder.text("log"), "before\nsw\n..\nafter\n");
}

#[test]
fn outputs_that_would_mix_are_refused() {
    let folder = with_scene();
    for flags in ["--dump /dev/stdout --save /dev/fd/1", "--dump a.png --out ./a.png"] {
        assert!(folder.error(&format!("{SAND} {flags}")).contains("two outputs"), "{flags}");
    }
    symlink("/dev/stdout", folder.path("link")).unwrap();
    for format in ["tmx", "gltf", "splat"] {
        assert!(folder.error(&format!("{TERRAIN} --format {format} --out link")).contains("several files"));
    }
}

#[test]
fn an_interrupted_run_leaves_the_folder_as_it_was() {
    for (line, outputs, signal) in [
        ("--steps 100000000 --out a.gif", &["a.gif", "a.png"][..], SIGINT),
        ("sand --scene scene --steps 99999999999 --dump a --save b --out c.gif", &["a", "b", "c.gif"], SIGINT),
        ("noise --kind perlin --octaves 16 --size 65536x65536 --out a.png", &["a.png"], SIGTERM),
        ("terrain --region 0,0,60000,60000 --out a.tmx", &["a.tmx"], SIGINT),
    ] {
        let folder = with_scene();
        outputs.iter().for_each(|name| folder.write(name, "old"));
        let before = folder.names();
        let mut lite = folder.command(line).spawn().unwrap();
        // Wait until every output is started. The main job has drawn its map once its film has frames.
        let is_under_way = || {
            let partials: Vec<_> = folder.names().into_iter().filter(|name| name.ends_with(".partial")).collect();
            let has_data = |name: &String| folder.path(name).metadata().is_ok_and(|file| file.len() > 0);
            partials.len() >= outputs.len() && (!line.starts_with("--") || partials.iter().all(has_data))
        };
        while !is_under_way() {
            assert!(lite.try_wait().unwrap().is_none(), "{line}");
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(folder.shell(&format!("kill -{signal} {}", lite.id())).status.success());
        assert_eq!(lite.wait().unwrap().signal(), Some(signal), "{line}");
        assert_eq!(folder.names(), before, "{line}");
        assert!(outputs.iter().all(|name| folder.read(name) == b"old"), "{line}");
    }
}

#[test]
fn a_stale_partial_file_or_a_long_name_blocks_nothing() {
    // `exec` keeps the shell's process id, as a container gives each run the same one.
    let folder = with_scene();
    assert!(folder.shell(&format!("touch a.$$.partial a.partial; exec \"$0\" {SAND} --dump a")).status.success());
    folder.ok(&format!("{SAND} --dump {}", "a".repeat(255)));
}

#[test]
fn a_replaced_file_keeps_its_mode_and_its_links_and_a_new_one_has_the_usual_mode() {
    let folder = with_scene();
    let mode = |name| folder.path(name).metadata().unwrap().permissions().mode() & 0o777;
    folder.ok(&format!("{SAND} --dump file"));
    assert_eq!(mode("file"), mode("scene"));
    symlink("file", folder.path("link")).unwrap();
    for (line, wanted) in single_outputs().iter().zip([0o600, 0o666, 0o750].into_iter().cycle()) {
        folder.write("file", "old");
        fs::set_permissions(folder.path("file"), Permissions::from_mode(wanted)).unwrap();
        folder.ok(&format!("{line} link"));
        assert!(mode("file") == wanted && folder.read("file") != b"old" && folder.path("link").is_symlink(), "{line}");
    }
}

#[test]
fn no_output_replaces_the_settings_of_its_run() {
    let guided = "version = 1\n[landscape]\nedition = 2\n[landscape.guides.land]\npicture = 'guide.png'";
    let folder = with_scene();
    folder.write("materials", "version = 1");
    folder.write("scene.toml", "picture = 's'");
    folder.write("recipe.png", include_str!("../../../../goldens/noise/fixtures/recipe-v1.toml"));
    folder.write("edits", lite_terrain::Edits::default().to_bytes());
    folder.write("guided", guided);
    folder.ok(&format!("{NOISE} --out guide.png"));
    for name in ["config", "a.gltf.bin", "a.1.png"] {
        folder.write(name, "version = 1");
    }
    symlink("config", folder.path("link")).unwrap();
    for (line, name, role) in [
        (format!("{SAND} --materials materials --dump materials"), "materials", "file of materials"),
        (format!("{SAND} --materials materials --save ./materials"), "materials", "file of materials"),
        ("sand --scene scene.toml --steps 1 --dump scene.toml".into(), "scene.toml", "scene file"),
        ("noise --size 4x4 --recipe recipe.png --out recipe.png".into(), "recipe.png", "recipe"),
        (format!("{TERRAIN} --config config --format csv --out link"), "config", "config"),
        (format!("{TERRAIN} --config a.gltf.bin --out a.gltf"), "a.gltf.bin", "config"),
        (format!("{TERRAIN} --config a.1.png --format splat --out a.png"), "a.1.png", "config"),
        (format!("{TERRAIN} --config guided --out guide.png"), "guide.png", "guide picture"),
        (format!("{TERRAIN} --edition 2 --edits edits --format csv --out edits"), "edits", "file of edits"),
    ] {
        let before = folder.read(name);
        let message = folder.error(&line);
        assert!(message.contains(&format!("is this run's {role}")), "{line}: {message}");
        assert_eq!(folder.read(name), before, "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_names_its_file_once_and_no_other_output_is_replaced() {
    let folder = with_scene();
    for name in ["full", "full.gif", "b.png", "c.gltf.bin", "d.1.png", "e.tiles.png"] {
        symlink("/dev/full", folder.path(name)).unwrap();
    }
    let olds = ["old", "full.png", "b.gif", "c.gltf", "d.png", "e.tmx"];
    olds.iter().for_each(|name| folder.write(name, "old"));
    let several = [
        (format!("{SAND} --dump old --save full"), "full"),
        ("--steps 1 --out full.gif".into(), "full.gif"),
        ("--steps 1 --out b.gif".into(), "b.png"),
        (format!("{TERRAIN} --out c.gltf"), "c.gltf.bin"),
        (format!("{TERRAIN} --format splat --out d.png"), "d.1.png"),
        (format!("{TERRAIN} --out e.tmx"), "e.tiles.png"),
    ];
    // A large file fails while it is written, and a small one when it is finished.
    let small = single_outputs();
    let large = small.iter().map(|line| line.replace("64x64", "400x400").replace("64,64", "400,400"));
    for (line, name) in large.chain(small.clone()).map(|line| (format!("{line} full"), "full")).chain(several) {
        let message = folder.error(&line);
        assert_eq!(message.matches(&format!("cannot write {name}: No space")).count(), 1, "{line}: {message}");
        assert!(olds.iter().all(|name| folder.read(name) == b"old"), "{line}");
    }
}
