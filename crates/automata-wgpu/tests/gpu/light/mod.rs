//! Laws of the light that casts shadows. It is measured on a white scene behind the cells, a pixel to a cell.

mod looks;

use std::f32::consts::TAU;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use lite_automata::standard::{GLASS, LAVA, TORCH};
use lite_automata::{Archetype, Material, MaterialId as M, Materials, Palette, Shape, World};
use lite_automata_wgpu::{Camera, GpuError, Headless, Lamp, Lighting, View, wgpu};

use crate::device::{open, repeat_on_opengl};
use crate::pictures::{Picture, Screen, assert_within};
use crate::support::{Random, fill, seeded};

/// One renderer within WebGL2's limits, so that its shaders are compiled once. It has no lamps and a white scene.
fn screen() -> Option<MutexGuard<'static, Screen<'static>>> {
    static GPU: LazyLock<Option<Headless>> = LazyLock::new(|| open(wgpu::Limits::downlevel_webgl2_defaults()));
    static SCREEN: LazyLock<Option<Mutex<Screen<'static>>>> =
        LazyLock::new(|| Some(Mutex::new(Screen::new(GPU.as_ref()?, wgpu::TextureFormat::Rgba8UnormSrgb))));
    let mut screen = SCREEN.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner);
    screen.background = wgpu::Color::WHITE;
    screen.renderer.set_lamps(&[]).unwrap();
    Some(screen)
}

fn world_of(size: [u32; 2]) -> World {
    World::with_materials(size, seeded(0), Materials::standard()).unwrap()
}

/// Nothing but the light that arrives.
fn night() -> Lighting {
    Lighting::default().with_shadows(true).with_ambient([0.0; 3]).with_glow(0.0)
}

fn whole(world: &World, lighting: Lighting) -> View {
    View::new(Camera::fit(world.size(), world.size())).with_lighting(Some(lighting))
}

/// The linear light at a place that `view` shows.
fn light_at(picture: &Picture, view: View, place: [i32; 2]) -> [f32; 3] {
    let [x, y] = view.camera.pixel_of(place.map(|along| along as f32 + 0.5)).map(|along| along as u32);
    let pixel = picture[(y * view.camera.viewport[0] + x) as usize];
    [0, 1, 2].map(|channel| match f32::from(pixel[channel]) / 255.0 {
        level @ ..=0.04045 => level / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    })
}

fn places([width, height]: [u32; 2]) -> impl Iterator<Item = [i32; 2]> {
    (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| [x, y]))
}

fn is_stone(world: &World, place: [i32; 2]) -> bool {
    world.cell(place).is_some_and(|cell| cell.material == M::STONE)
}

/// A wall one cell thick, whose cells touch only at their corners where it slants.
fn build_wall(world: &mut World, from: [i32; 2], to: [i32; 2]) {
    let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
    for step in 0..=steps {
        let place = [0, 1].map(|axis| from[axis] + ((to[axis] - from[axis]) * step + steps / 2).div_euclid(steps));
        world.set(place, M::STONE).unwrap();
    }
}

/// The places that a walk from `starts` can reach without crossing stone, as a flag for each.
fn flood(world: &World, mut starts: Vec<[i32; 2]>) -> Vec<bool> {
    let [width, height] = world.size();
    let mut is_reached = vec![false; (width * height) as usize];
    while let Some([x, y]) = starts.pop() {
        if world.cell([x, y]).is_some_and(|cell| cell.material != M::STONE)
            && !std::mem::replace(&mut is_reached[(y * width as i32 + x) as usize], true)
        {
            starts.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
        }
    }
    is_reached
}

#[test]
fn no_light_passes_a_wall_one_cell_thick_at_any_slant() {
    let Some(mut screen) = screen() else { return };
    let mut dark_cells = 0;
    for seed in 0..12 {
        let random = &mut Random(seed);
        let mut below = |limit: i32| (random.next() % limit as u64) as i32;
        let [width, height] = [70 + below(8), 50 + below(8)];
        let mut world = world_of([width as u32, height as u32]);
        // 1. Three very bright lights, and then walls from edge to edge, which can cut through them.
        let spots = [(); 3].map(|()| [below(width), below(height)]);
        world.paint(Shape::circle(spots[0], 1), TORCH).unwrap();
        world.paint(Shape::circle(spots[1], 3), LAVA).unwrap();
        let lamp = Lamp::new(spots[2].map(|along| along as f32 + 0.5), [100.0; 3], 100.0);
        screen.renderer.set_lamps(&[lamp]).unwrap();
        for _ in 0..2 {
            build_wall(&mut world, [below(width), 0], [below(width), height - 1]);
            build_wall(&mut world, [0, below(height)], [width - 1, below(height)]);
        }
        let block = if seed % 3 == 2 { 2 } else { 1 };
        let lighting = night().with_light(100.0).with_sky([5.0; 3]).with_glow(1.0).with_block(block);
        let view = whole(&world, lighting).with_soft_gas(block == 1);
        let picture = screen.show(&mut world, view);

        // 2. All that is walled off from them and from the sky is black.
        let gives_light = |&place: &[i32; 2]| [TORCH, LAVA].contains(&world.cell(place).unwrap().material);
        let sky = (0..width).map(|x| [x, height - 1]);
        let is_reached = flood(&world, places(world.size()).filter(gives_light).chain(sky).chain([spots[2]]).collect());
        for ([x, y], is_reached) in places(world.size()).zip(is_reached) {
            // Walls and cracks take light from either side. A square of 2 x 2 blocks that is clear is neither.
            let side = 2 * block as i32;
            let corner = [x, y].map(|along| along / block as i32 * block as i32);
            let is_clear = |[left, bottom]: [i32; 2]| {
                places([side as u32; 2]).all(|[x, y]| !is_stone(&world, [left + x, bottom + y]))
            };
            let is_roomy =
                places([2, 2]).any(|[dx, dy]| is_clear([corner[0] - dx * side / 2, corner[1] - dy * side / 2]));
            let is_inland = x >= side && y >= side && x < width - side && y < height - side;
            if !is_reached && is_roomy && is_inland {
                assert_eq!(light_at(&picture, view, [x, y]), [0.0; 3], "seed {seed} at {x}, {y}");
                dark_cells += 1;
            }
        }
        assert!(picture.iter().filter(|pixel| pixel[0] > 200).count() > 100, "seed {seed} has light");
    }
    assert!(dark_cells > 10_000, "{dark_cells}");
}

fn is_in_sight(world: &World, from: [i32; 2], to: [i32; 2]) -> bool {
    let at = |step: i32| [0, 1].map(|axis| from[axis] + ((to[axis] - from[axis]) * step + 64).div_euclid(128));
    (0..=128).all(|step| !is_stone(world, at(step)))
}

#[test]
fn a_lamp_lights_what_it_sees_by_its_distance_and_the_rest_only_by_a_bounce() {
    let Some(mut screen) = screen() else { return };
    let mut world = world_of([150, 110]);
    fill(&mut world, [0, 0], [150, 2], M::STONE);
    fill(&mut world, [148, 0], [2, 110], M::STONE);
    build_wall(&mut world, [92, 30], [100, 76]);
    world.paint(Shape::circle([40, 78], 11), M::STONE).unwrap();
    let center = [61, 50];
    screen.renderer.set_lamps(&[Lamp::new([61.5, 50.5], [1.0; 3], 20.0)]).unwrap();
    let view = whole(&world, night().with_bounce(0.0));
    let direct = screen.show(&mut world, view);
    let bounced = screen.show(&mut world, view.with_lighting(Some(night())));

    let mut counts = [0; 2];
    let mut bounced_into_shade = 0.0;
    for place @ [x, y] in places([48, 36]).map(|[x, y]| [3 * x + 2, 3 * y + 3]) {
        let distance = ((x - center[0]) as f32).hypot((y - center[1]) as f32);
        // The manual's law: a lamp's power spreads over a circle, and the air takes some.
        let expected = 3.0 * 20.0 / (TAU * distance) * (-distance / 110.0).exp();
        // The edge of a shadow is soft, so only places that see all or none of the lamp's surroundings count.
        let around = |[x, y]: [i32; 2], by: i32| [[x - by, y], [x + by, y], [x, y - by], [x, y + by]];
        let lines = around(center, 5).into_iter().flat_map(|from| around(place, 4).map(|to| (from, to)));
        let seen = lines.filter(|&(from, to)| is_in_sight(&world, from, to)).count();
        let ratio = light_at(&direct, view, place)[0] / expected;
        if seen == 16 && distance > 16.0 {
            assert!((0.8..1.25).contains(&ratio), "{ratio} at {place:?}");
            counts[0] += 1;
        } else if seen == 0 && !around(place, 2).iter().chain([&place]).any(|&near| is_stone(&world, near)) {
            assert!(ratio < 0.1, "{ratio} at {place:?}");
            bounced_into_shade += light_at(&bounced, view, place)[0] / expected - ratio;
            counts[1] += 1;
        }
    }
    assert!(counts[0] > 500 && counts[1] > 200, "{counts:?}");
    let mean_bounce = bounced_into_shade / counts[1] as f32;
    assert!((0.02..0.4).contains(&mean_bounce), "{mean_bounce}");
}

#[test]
fn water_glass_and_gas_dim_and_tint_light() {
    let Some(mut screen) = screen() else { return };
    let mut world = world_of([60, 20]);
    let ruby = Material::new("ruby", Archetype::Solid).with_palette(Palette::from_rgba([0xFF20_20BB]));
    let ruby = world.add_material(ruby).unwrap();
    screen.renderer.set_lamps(&[Lamp::new([8.0, 10.0], [1.0; 3], 50.0)]).unwrap();
    let view = whole(&world, night().with_bounce(0.0));
    let [air, water, glass, smoke, ruby] = [M::AIR, M::WATER, GLASS, M::SMOKE, ruby].map(|material| {
        fill(&mut world, [22, 0], [12, 20], material);
        light_at(&screen.show(&mut world, view), view, [50, 10])
    });
    for dimmed in [water, glass, smoke] {
        assert!((0..3).all(|at| dimmed[at] < 0.95 * air[at] && dimmed[at] > 0.25 * air[at]), "{dimmed:?} of {air:?}");
    }
    assert!(water[2] > 1.2 * water[0] && ruby[0] > 4.0 * ruby[2], "{water:?} {ruby:?}");
}

#[test]
fn daylight_is_even_in_the_open_falls_down_a_shaft_and_misses_a_cave_whose_roof_is_out_of_sight() {
    let Some(mut screen) = screen() else { return };
    let sky = [0.6, 0.5, 0.3];
    let mut world = world_of([80, 420]);
    fill(&mut world, [0, 380], [80, 1], M::STONE);
    let view_of = |y| View::new(Camera::new([40.0, y], 1.0, [80, 80])).with_lighting(Some(night().with_sky(sky)));
    let [high, deep] = [view_of(380.0), view_of(40.0)];
    let picture = screen.show(&mut world, high);
    for [x, y] in places([80, 39]) {
        let light = light_at(&picture, high, [x, 381 + y]);
        assert!((0..3).all(|at| (light[at] / sky[at] - 1.0).abs() < 0.06), "{light:?} at {x}, {y}");
    }
    assert!(screen.show(&mut world, deep).iter().all(|&pixel| pixel == [0, 0, 0, 255]));

    // A fire lights the wall of a cave, but hardly the sky.
    fill(&mut world, [39, 360], [2, 2], TORCH);
    fill(&mut world, [39, 400], [2, 2], TORCH);
    let picture = screen.show(&mut world, high);
    let [in_cave, in_sky] = [360, 400].map(|y| light_at(&picture, high, [70, y])[0]);
    assert!(in_cave > 0.3 && in_sky - sky[0] < 0.2 * in_cave, "{in_cave} {in_sky}");
    [360, 400].into_iter().for_each(|y| fill(&mut world, [39, y], [2, 2], M::AIR));

    fill(&mut world, [14, 380], [12, 1], M::AIR);
    let picture = screen.show(&mut world, high);
    let [near, far, aside] = [[20, 376], [20, 345], [70, 376]].map(|place| light_at(&picture, high, place)[0]);
    assert!(near > 1.5 * far && far > 3.0 * aside, "{near} {far} {aside}");
}

#[test]
fn light_stays_in_place_as_the_camera_pans_and_follows_every_change() {
    let Some(mut screen) = screen() else { return };
    let mut world = world_of([420, 40]);
    fill(&mut world, [206, 12], [3, 14], M::STONE);
    fill(&mut world, [195, 20], [1, 1], TORCH);
    let view_of = |x| View::new(Camera::new([x, 20.0], 1.0, [60, 40])).with_lighting(Some(night()));
    let view = view_of(200.0);
    let first = screen.show(&mut world, view);
    for by in [5, 14] {
        let panned = screen.show(&mut world, view_of(200.0 + by as f32));
        let columns =
            |picture: &Picture, from| picture.chunks(60).flat_map(|row| row[from..][..60 - by].to_vec()).collect();
        assert_within(2, &columns(&panned, 0), &columns(&first, by), by);
    }
    assert_eq!(screen.show(&mut world, view), first);
    assert_eq!((screen.show(&mut world, view), screen.uploaded), (first.clone(), 0), "nothing is sent again");

    screen.renderer.set_lamps(&[Lamp::new([220.0, 20.0], [0.0, 0.0, 1.0], 20.0)]).unwrap();
    assert!(light_at(&screen.show(&mut world, view), view, [224, 20])[2] > 0.5);
    screen.renderer.set_lamps(&[]).unwrap();
    assert_eq!(screen.show(&mut world, view), first);
    // A change is not missed while another view is shown.
    fill(&mut world, [195, 20], [1, 1], M::AIR);
    screen.show(&mut world, View::new(view.camera));
    assert!(screen.show(&mut world, view).iter().all(|&pixel| pixel == [0, 0, 0, 255]), "the light goes out");
}

#[test]
fn any_camera_and_world_can_be_lit_within_the_limits_of_webgl2() {
    let Some(mut screen) = screen() else { return };
    for (size, center, zoom) in [
        // The longest area that there is, which needs the largest textures.
        ([2048, 3], [0.0; 2], Camera::MIN_ZOOM),
        ([1, 1], [0.5; 2], Camera::MAX_ZOOM),
        ([9, 200], [1e30, -1e30], 1.0),
    ] {
        screen.renderer.set_lamps(&[Lamp::new(center, [1000.0; 3], 1000.0); Lamp::MAX_COUNT]).unwrap();
        let lighting = Lighting::lifelike().with_bounce(0.0);
        let view = View::new(Camera::new(center, zoom, [4, 4])).with_lighting(Some(lighting));
        assert_eq!(screen.show(&mut world_of(size), view), [[255; 4]; 16], "{size:?}");
    }
}

#[test]
fn bad_lamps_and_lighting_are_refused() {
    let Some(mut screen) = screen() else { return };
    let good = Lamp::new([1.0; 2], [1.0; 3], 9.0);
    for lamps in [
        vec![good; Lamp::MAX_COUNT + 1],
        vec![good, Lamp::new([f32::NAN, 0.0], good.color, 9.0)],
        vec![Lamp::new(good.center, [1.0, -1.0, 1.0], 9.0)],
        vec![Lamp::new(good.center, good.color, f32::INFINITY)],
    ] {
        assert!(matches!(screen.renderer.set_lamps(&lamps), Err(GpuError::OutOfRange { .. })), "{lamps:?}");
    }
    let mut world = world_of([8, 8]);
    let lighting = night();
    for bad in [
        lighting.with_sky([f32::NAN; 3]),
        lighting.with_bounce(-1.0),
        lighting.with_backdrop(2.0),
        lighting.with_block(0),
    ] {
        let view = whole(&world, bad);
        let result = screen.gpu.submit(|encoder| screen.renderer.prepare(encoder, &mut world, view));
        assert!(matches!(result, Err(GpuError::OutOfRange { .. })), "{bad:?}");
    }
    let view = whole(&world, lighting);
    assert_eq!(screen.show(&mut world, view), [[0, 0, 0, 255]; 64], "no lamp was kept");
    assert_eq!(screen.show(&mut world, view.with_lighting(Some(lighting.with_backdrop(0.0)))), [[255; 4]; 64]);
}

#[test]
fn the_main_laws_hold_on_opengl_too() {
    repeat_on_opengl(&["light::no_light_passes", "light::a_lamp", "light::daylight", "light::looks::water"]);
}
