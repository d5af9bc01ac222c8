use crate::support::Folder;

const SCENE: &str = "..ssss..ffff..aaaa..\n..wwww..oooo..rrrr..\n\n\n...####....####\n\n";

#[test]
fn without_an_adapter_nothing_falls_back_to_the_cpu() {
    let folder = Folder::with("scene.txt", SCENE);
    let message = folder.error("WGPU_BACKEND=noop sand --scene scene.txt --steps 1 --backend gpu --dump dump.txt");
    assert!(message.contains(if cfg!(feature = "gpu") { "no GPU adapter" } else { "no gpu back end" }), "{message}");
}

#[cfg(feature = "gpu")]
#[test]
fn the_gpu_names_its_adapter_and_writes_the_same_files() {
    use std::io::Write;
    let gpu = match lite_automata_wgpu::Headless::new() {
        Ok(gpu) => gpu,
        Err(error) if std::env::var("LITE_REQUIRE_GPU").as_deref() == Ok("1") => panic!("{error}"),
        Err(error) => {
            _ = writeln!(std::io::stderr(), "SKIPPED the gpu back end: {error}");
            return;
        }
    };
    let folder = Folder::with("scene.txt", SCENE);
    let run = |backend: &str, picture: &str| {
        let flags = format!("--steps 40 --heat --explode 4,4,2 --backend {backend} --save world --out {picture}");
        (folder.ok(&format!("sand --scene scene.txt {flags}")), folder.read("world"), folder.read(picture))
    };
    for picture in ["still.png", "run.gif"] {
        let (output, save, picture_bytes) = run("reference", picture);
        assert_eq!(run("gpu", picture), (format!("adapter: {}\n{output}", gpu.adapter.name), save, picture_bytes));
    }
}
