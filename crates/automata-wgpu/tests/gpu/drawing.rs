use lite_automata::{
    Archetype, Explosion, Material, MaterialId as M, Materials, Palette, Shape, Temperature, World, standard,
};
use lite_automata_wgpu::wgpu::TextureFormat::{Depth24Plus, Rgba8Unorm, Rgba8UnormSrgb};
use lite_automata_wgpu::{Camera, GpuWorld, Headless, Lighting, Target, View, wgpu};

use crate::device::{open, shared};
use crate::pictures::{Picture, Screen, assert_within, on_cpu};
use crate::scenes::{edit, random_world};
use crate::support::{Random, empty, fill, seeded, settle};

/// No compute shaders, no storage, and small textures.
fn webgl2() -> Option<Headless> {
    open(wgpu::Limits::downlevel_webgl2_defaults())
}

fn plain(size: [u32; 2]) -> View {
    View::new(Camera::fit(size, size))
}

fn unblended(format: wgpu::TextureFormat) -> Target {
    Target::from(format).with_blend(false)
}

/// Every material, with smoke and fire at every stage of fading, and debris over it.
fn sampler() -> World {
    let mut world = World::with_materials([90, 70], seeded(2).with_heat(true), Materials::standard()).unwrap();
    for (number, id) in (0..).zip(Materials::standard().iter().map(|(id, _)| id)) {
        world.paint(Shape::circle([6 + number % 7 * 13, 6 + number / 7 * 12], 5), id).unwrap();
    }
    (0..25).for_each(|_| world.step());
    world.explode(Explosion::new([45, 5], 12)).unwrap();
    (0..3).for_each(|_| world.step());
    assert!(!world.debris().is_empty());
    world
}

#[test]
fn the_plain_picture_is_the_cpus_on_srgb_and_linear_targets() {
    let Some(gpu) = webgl2() else { return };
    for format in [Rgba8UnormSrgb, Rgba8Unorm] {
        // One renderer meets worlds of other sizes, and changes of materials.
        let mut screen = Screen::new(&gpu, unblended(format));
        for seed in 0..8 {
            let random = &mut Random(seed);
            let (mut world, palette) = if seed == 0 { (sampler(), vec![M::FIRE]) } else { random_world(random) };
            for _ in 0..8 {
                let view = plain(world.size());
                assert_within(1, &screen.show(&mut world, view), &on_cpu(&world), (format, seed));
                edit(&mut world, random.next(), &palette);
                (0..random.below(9)).for_each(|_| world.step());
            }
        }
    }
}

#[test]
fn every_level_and_alpha_survives_both_encodings() {
    let Some(gpu) = webgl2() else { return };
    let mut world = empty([247, 9], 0);
    for x in 0..247 {
        let [a, b] = [x, x + 9].map(|level| level as u8);
        let palette = Palette::from_colors(&[[a, b, !a, b], [b, !b, a, a]]).unwrap();
        let id = world.add_material(Material::new(format!("{x}"), Archetype::Solid).with_palette(palette)).unwrap();
        fill(&mut world, [x, 0], [1, 9], id);
    }
    for format in [Rgba8UnormSrgb, Rgba8Unorm] {
        assert_within(
            1,
            &Screen::new(&gpu, unblended(format)).show(&mut world, plain([247, 9])),
            &on_cpu(&world),
            format,
        );
    }
}

#[test]
fn only_dirty_rectangles_are_uploaded_and_nothing_of_a_sleeping_world() {
    let Some(gpu) = webgl2() else { return };
    let mut screen = Screen::new(&gpu, unblended(Rgba8Unorm));
    let mut world = World::new([200, 130], seeded(0).with_heat(true)).unwrap();
    fill(&mut world, [20, 40], [100, 30], M::SAND);
    settle(&mut world, 2000);
    let view = plain([200, 130]).with_lighting(Some(Lighting::default()));
    let mut uploaded = |world: &mut World, view| {
        screen.show(world, view);
        screen.uploaded
    };
    assert!(uploaded(&mut world, view) >= 200 * 130 * 4);
    world.step();
    assert_eq!(uploaded(&mut world, view), 0);
    fill(&mut world, [60, 100], [7, 3], M::STONE);
    assert_eq!(uploaded(&mut world, view), 7 * 3 * 4);

    let every_view = view.with_heat(true).with_awake_chunks(true);
    world.step();
    uploaded(&mut world, every_view);
    world.step();
    assert_eq!(uploaded(&mut world, every_view), 0);

    // Another reader has cleared the rectangle, so the whole chunk is sent.
    uploaded(&mut world, view);
    world.set([5, 100], M::STONE).unwrap();
    world.clear_dirty();
    assert_eq!(uploaded(&mut world, view), 64 * 64 * 4);
    // Even if the chunk has a newer rectangle, as for a minimap that is drawn less often than the game.
    world.set([6, 100], M::STONE).unwrap();
    world.clear_dirty();
    world.set([40, 120], M::STONE).unwrap();
    assert_eq!(uploaded(&mut world, view), 64 * 64 * 4);
    // And a copy of the world has no rectangles of its own.
    let mut copy = world.clone();
    fill(&mut copy, [0, 0], [200, 5], M::OIL);
    copy.clear_dirty();
    assert_within(0, &screen.show(&mut copy, view), &on_cpu(&copy), "copy");
}

#[test]
fn each_pixel_has_the_colour_of_the_cell_that_the_camera_names() {
    let Some(gpu) = webgl2() else { return };
    let mut screen = Screen::new(&gpu, unblended(Rgba8Unorm));
    let mut world = sampler();
    let cells = on_cpu(&world);
    let mut cameras =
        [0.25, 0.37, 1.0, 1.5, 2.0, 3.3, 7.0, 1000.0].map(|zoom| Camera::new([40.0, 10.3], zoom, [101, 64])).to_vec();
    cameras.extend([[1e30, 0.0], [0.0, -1e30]].map(|center| Camera::new(center, Camera::MIN_ZOOM, [9, 9])));
    for camera in cameras {
        let [width, height] = camera.viewport;
        let color = |at: u32| match camera.place_at([(at % width) as f32, (at / width) as f32]) {
            [x @ 0..90, y @ 0..70] => cells[((69 - y) * 90 + x) as usize],
            _ => [0; 4],
        };
        assert_within(
            0,
            &screen.show(&mut world, View::new(camera)),
            &(0..width * height).map(color).collect(),
            camera,
        );
    }
    let thrice = (0..270 * 210).map(|at| cells[at / 270 / 3 * 90 + at % 270 / 3]).collect();
    for smooth in [false, true] {
        let view = View::new(Camera::fit([90, 70], [270, 210])).with_smooth(smooth);
        assert_within(1, &screen.show(&mut world, view), &thrice, smooth);
    }
}

#[test]
fn smoothing_mixes_only_the_pixels_that_two_cells_share() {
    let Some(gpu) = webgl2() else { return };
    let mut world = empty([2, 2], 0);
    fill(&mut world, [0, 0], [1, 2], M::STONE);
    let view = View::new(Camera::fit([2, 2], [5, 5])).with_smooth(true);
    let row = Screen::new(&gpu, unblended(Rgba8Unorm)).show(&mut world, view)[5..10].to_vec();
    assert_within(1, &row.iter().map(|it| [it[3]; 4]).collect(), &[255, 255, 128, 0, 0].map(|it| [it; 4]).to_vec(), "");
}

#[test]
fn a_camera_keeps_the_point_under_the_mouse() {
    let mut camera = Camera::fit([300, 200], [800, 600]);
    let mouse = [123.0, 456.0];
    let near = |a: [f32; 2], b: [f32; 2]| (a[0] - b[0]).hypot(a[1] - b[1]) < 3.0;
    let point = camera.coordinates_at(mouse);
    camera.zoom_at(mouse, 2.5);
    assert!(near(camera.pixel_of(point), mouse));
    camera.pan([10.0, -20.0]);
    assert!(near(camera.pixel_of(point), [133.0, 436.0]));
}

#[test]
fn the_picture_is_laid_over_the_games_scene_also_with_depth_and_samples() {
    let Some(gpu) = webgl2() else { return };
    let mut world = sampler();
    let busy = Target::from(Rgba8Unorm).with_sample_count(4).with_depth_stencil(Some(Depth24Plus));
    for (target, opacity) in [(Rgba8Unorm.into(), 1.0), (busy, 0.5)] {
        let mut screen = Screen::new(&gpu, target);
        screen.background = wgpu::Color { r: 0.2, g: 0.4, b: 1.0, a: 1.0 };
        let over = |[red, green, blue, alpha]: [u8; 4]| {
            let cover = f32::from(alpha) / 255.0 * opacity;
            let mix = |(own, scene): (u8, f32)| (f32::from(own) * cover + scene * (1.0 - cover)).round() as u8;
            [(red, 51.0), (green, 102.0), (blue, 255.0), (255, 255.0)].map(mix)
        };
        let expected = on_cpu(&world).into_iter().map(over).collect();
        assert_within(2, &screen.show(&mut world, plain([90, 70]).with_opacity(opacity)), &expected, target);
    }
}

fn at(picture: &Picture, width: usize, [x, y]: [usize; 2]) -> [u8; 4] {
    picture[picture.len() - (y + 1) * width + x]
}

#[test]
fn fire_and_lava_light_what_is_near_and_glow_over_air() {
    let Some(gpu) = webgl2() else { return };
    let mut screen = Screen::new(&gpu, Rgba8UnormSrgb);
    let night = plain([200, 60]).with_lighting(Some(Lighting::default().with_ambient([0.0; 3])));
    for material in [M::FIRE, standard::LAVA] {
        let mut world = World::with_materials([200, 60], seeded(0), Materials::standard()).unwrap();
        fill(&mut world, [0, 0], [200, 20], M::STONE);
        fill(&mut world, [36, 20], [8, 8], material);
        let picture = screen.show(&mut world, night);
        let [source, near, farther, far, air] =
            [[40, 24], [46, 18], [62, 18], [130, 18], [48, 30]].map(|place| at(&picture, 200, place));
        assert!(
            source[0] > 200 && near[0] > farther[0] && farther[0] > 0 && near[0] > 2 * near[2],
            "{near:?} {farther:?}"
        );
        assert!(air[0] > 20 && air[0] < near[0] && far == [0, 0, 0, 255], "{air:?} {far:?}");
        fill(&mut world, [36, 20], [8, 8], M::AIR);
        assert!(screen.show(&mut world, night).iter().all(|&pixel| pixel == [0, 0, 0, 255]), "the light goes out");
    }
}

#[test]
fn heat_and_awake_chunks_show() {
    let Some(gpu) = webgl2() else { return };
    let mut screen = Screen::new(&gpu, Rgba8Unorm);
    let mut world = World::new([130, 70], seeded(0).with_heat(true)).unwrap();
    for (x, degrees) in (70..).zip([-100, 20, 150, 1500]) {
        world.set_temperature([x, 5], Temperature::from_celsius(degrees)).unwrap();
    }
    screen.show(&mut world, plain([130, 70]));
    let picture = screen.show(&mut world, plain([130, 70]).with_heat(true));
    let [cold, mild, warm, hot] = [70, 71, 72, 73].map(|x| at(&picture, 130, [x, 5]));
    assert!(cold[2] > 200 && cold[0] < 100 && mild[0] < 20 && warm[0] > 200 && warm[1] < 50 && hot[1] > 200);

    let picture = screen.show(&mut world, plain([130, 70]).with_awake_chunks(true));
    let green =
        [[63, 30], [64, 30], [90, 30], [127, 30], [128, 30], [90, 63], [90, 64]].map(|it| at(&picture, 130, it)[1]);
    assert_eq!(green, [0, 204, 15, 204, 0, 204, 0]);
}

#[test]
fn a_world_on_the_gpu_looks_like_its_twin_in_every_view() {
    let Some((gpu, simulator)) = shared() else { return };
    let [mut of_cpu, mut of_gpu] = [(); 2].map(|()| Screen::new(gpu, Rgba8UnormSrgb));
    for mut cpu in [sampler(), random_world(&mut Random(3)).0, empty([130, 3], 0)] {
        let mut world = GpuWorld::new(simulator, &cpu).unwrap();
        let view = plain(cpu.size());
        for view in
            [view, view.with_lighting(Some(Lighting::default())), view.with_heat(true), view.with_awake_chunks(true)]
        {
            cpu.step();
            gpu.submit(|encoder| world.step(encoder));
            assert_within(0, &of_gpu.show_gpu(&world, view), &of_cpu.show(&mut cpu, view), view);
        }
    }
}
