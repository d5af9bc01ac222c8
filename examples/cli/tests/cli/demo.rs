use crate::support::Folder;

#[test]
fn the_main_job_films_a_flood_and_a_fire_and_reports_its_speed() {
    let folder = Folder::new();
    let output = folder.ok("--steps 400");
    let last = output.lines().last().unwrap();
    assert!(last.contains("steps a second") && last.ends_with(lite_cpu::InstructionSet::active().name()), "{last}");

    let (size, map) = folder.png("lite-world.png");
    assert!(size == [960, 540] && map.as_chunks::<3>().0.iter().collect::<std::collections::HashSet<_>>().len() > 1000);

    let frames = folder.frames("lite-world.gif");
    let flames = |frame: &Vec<[u8; 4]>| {
        frame.iter().filter(|&&[red, green, blue, _]| red > 230 && green < 160 && blue < 70).count()
    };
    assert_eq!((frames.len(), flames(&frames[0])), (100, 0));
    assert!(frames.iter().any(|frame| flames(frame) > 400), "the oil never burned");

    // The reservoir fills the left of the sky until its dam breaks.
    let is_water = |&[red, _, blue, _]: &[u8; 4]| red < 80 && blue > 170;
    let in_the_reservoir = 80 * 960 + 100;
    assert!(is_water(&frames[0][in_the_reservoir]) && !is_water(&frames[99][in_the_reservoir]));
}

#[test]
fn the_seed_alone_decides_the_film() {
    let folder = Folder::new();
    folder.ok("--steps 24 --seed 5 --out a.gif");
    assert!(folder.ok("LITE_SIMD=scalar --steps 24 --seed 5 --threads 2 --out b.gif").ends_with("on scalar\n"));
    folder.ok("--steps 24 --seed 6 --out c.gif");
    assert!(folder.read("a.gif") == folder.read("b.gif") && folder.read("a.gif") != folder.read("c.gif"));
}

#[test]
fn bad_arguments_are_refused() {
    let folder = Folder::new();
    assert!(folder.error("LITE_SIMD=mmx").contains("use scalar"));
    assert!(folder.error("--out film.mp4").contains(".gif"));
    assert!(folder.error("--out nowhere/film.gif").contains("cannot write nowhere/film.gif"));
}
