//! Builds the Bevy plug-ins from git as a stranger would, and watches their programs on a virtual screen.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::tools;

/// The size of Bevy's window.
const SCREEN: [usize; 2] = [1280, 720];
/// A software driver takes long over its first frames.
const PATIENCE: Duration = Duration::from_secs(300);
/// So many pixels of a colour are no accident.
const LEAST_PIXELS: usize = 500;

/// Tells a colour from its red, green and blue.
type IsColor = fn([i32; 3]) -> bool;

/// Each program, and a colour that only lite can have drawn in it: sand, glowing gold, and grass.
const PROGRAMS: [(&str, IsColor); 3] = [
    ("start", |[red, green, blue]| red > blue + 50 && green > blue + 30),
    ("dig", |[red, green, blue]| red > 200 && green > 150 && blue < 100),
    ("fly", |[red, green, blue]| green > red + 20 && green > blue + 40),
];

/// Bevy is built as in `.ci/run`, whose build is then used. The sand and the land are too slow to watch like that.
const PROFILE: &str = r#"
[profile.dev]
debug = false
debug-assertions = false
codegen-units = 1
incremental = false

[profile.dev.package]
"*".overflow-checks = false
lite-automata.opt-level = 2
lite-noise.opt-level = 2
lite-terrain.opt-level = 2
"#;

pub(crate) fn run() -> Result<()> {
    let folder = tools::root().join("engines/bevy");
    let target = tools::target_dir().join("bevy");
    let cargo_in = |dir: &Path| {
        let mut cargo = tools::cargo();
        cargo.current_dir(dir).env("CARGO_TARGET_DIR", &target);
        cargo
    };

    // 1. The README's start and the examples must build in a project of their own, and draw.
    println!("lite-bevy from git");
    let user = tempfile::tempdir()?;
    write_project(&folder, user.path())?;
    tools::run(cargo_in(user.path()).args(["build", "--quiet"]))?;
    for (name, is_drawn) in PROGRAMS {
        let picture = target.join(name).with_extension("png");
        watch(&tools::executable(&target.join("debug"), name), user.path(), is_drawn, &picture)
            .with_context(|| format!("{name} does not work"))?;
        println!("{name} has drawn {}", picture.display());
    }

    // 2. `.ci/run` has time for one build of Bevy only, with all that the examples need. Here each feature must do
    //    with the parts of Bevy that it names.
    for features in ["sand", "terrain", "draw"] {
        println!("lite-bevy with only `{features}`");
        let arguments = ["clippy", "--quiet", "--locked", "--no-default-features", "--features", features];
        tools::run(cargo_in(&folder).args(arguments).args(["--", "-Dwarnings"]))?;
    }
    tools::run(cargo_in(&folder).args(["doc", "--quiet", "--locked", "--no-deps"]).env("RUSTDOCFLAGS", "-Dwarnings"))
}

/// A project with the plug-ins of the last commit, and the features of Bevy that the examples have.
fn write_project(folder: &Path, user: &Path) -> Result<()> {
    let commit = tools::output(Command::new("git").current_dir(folder).args(["rev-parse", "HEAD"]))?;
    let url = format!("file://{}", tools::root().display());
    let manifest = fs::read_to_string(folder.join("Cargo.toml"))?;
    let bevy = manifest.lines().rfind(|line| line.starts_with("bevy = ")).context("the examples have no Bevy")?;
    let dependencies = format!("{bevy}\nlite-bevy = {{ git = {url:?}, rev = {:?} }}", commit.trim());
    let package = "[package]\nname = \"user\"\nedition = \"2024\"";
    fs::write(user.join("Cargo.toml"), format!("{package}\n[dependencies]\n{dependencies}\n{PROFILE}"))?;

    let readme = fs::read_to_string(folder.join("README.md"))?;
    let start = readme.split("```").find_map(|block| block.strip_prefix("rust,no_run"));
    fs::create_dir_all(user.join("src/bin"))?;
    fs::write(user.join("src/bin/start.rs"), start.context("the README has no start")?)?;
    fs::create_dir(user.join("assets"))?;
    for (from, to) in [("examples", "src/bin"), ("assets", "assets")] {
        for entry in fs::read_dir(folder.join(from))? {
            let entry = entry?;
            fs::copy(entry.path(), user.join(to).join(entry.file_name()))?;
        }
    }
    Ok(())
}

/// A program that ends when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Runs a program until the screen has enough of a colour, and keeps a picture of that.
fn watch(program: &Path, user: &Path, is_drawn: IsColor, picture: &Path) -> Result<()> {
    // The server finds a free display, tells its number, and keeps the screen in a file.
    let [width, height] = SCREEN;
    let mut xvfb = Command::new(tools::find("Xvfb", "xvfb")?);
    xvfb.args(["-displayfd", "1", "-screen", "0", &format!("{width}x{height}x24"), "-fbdir"]).arg(user);
    let mut xvfb = Running(xvfb.stdout(Stdio::piped()).spawn()?);
    let number = BufReader::new(xvfb.0.stdout.as_mut().context("Xvfb has no output")?).lines().next();
    let display = format!(":{}", number.context("Xvfb did not start")??);

    let log = user.join("log");
    let mut game = Command::new(program);
    game.env("DISPLAY", &display).env("BEVY_ASSET_ROOT", user).stderr(File::create(&log)?);
    let mut game = Running(game.spawn()?);
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_secs(1));
        let log = fs::read_to_string(&log)?;
        ensure!(game.0.try_wait()?.is_none() && !log.contains("ERROR"), "it has failed:\n{log}");

        // The file ends with the pixels, each as blue, green, red and a spare byte.
        let screen = fs::read(user.join("Xvfb_screen0"))?;
        let pixels = screen.as_rchunks().1.iter().rev().take(width * height);
        let drawn = pixels.filter(|&&[blue, green, red, _]| is_drawn([red, green, blue].map(i32::from)));
        if drawn.count() >= LEAST_PIXELS {
            let mut scrot = Command::new(tools::find("scrot", "scrot")?);
            return tools::run(scrot.env("DISPLAY", &display).arg("--overwrite").arg(picture));
        }
    }
    bail!("it has not drawn its world in {PATIENCE:?}")
}
