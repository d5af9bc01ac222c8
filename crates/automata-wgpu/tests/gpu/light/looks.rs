//! Soft gas, deep liquids and textures.

use lite_automata::{ChunkStore, MaterialId as M, Rect, World};
use lite_automata_wgpu::{Camera, GpuError, View, wgpu};

use super::{places, screen, world_of};
use crate::pictures::{Picture, assert_within, on_cpu};
use crate::support::fill;

fn plain(world: &World) -> View {
    View::new(Camera::fit(world.size(), world.size()))
}

fn at(picture: &Picture, world: &World, [x, y]: [i32; 2]) -> [u8; 4] {
    let [width, height] = world.size().map(u32::cast_signed);
    picture[((height - 1 - y) * width + x) as usize]
}

#[test]
fn gas_thins_out_smoothly_and_not_through_a_wall() {
    let Some(mut screen) = screen() else { return };
    screen.background = wgpu::Color::BLACK;
    let mut world = world_of([40, 20]);
    for [x, y] in places([12, 20]).filter(|[x, y]| (x + y) % 2 == 0) {
        world.set([14 + x, y], M::SMOKE).unwrap();
    }
    fill(&mut world, [26, 0], [1, 20], M::STONE);
    let view = plain(&world).with_soft_gas(true);
    let picture = screen.show(&mut world, view);
    let row: Vec<_> = (0..40).map(|x| at(&picture, &world, [x, 10])[0]).collect();
    assert!(row[..10] == [0; 10] && row[10..16].is_sorted_by(|a, b| a < b), "{row:?}");
    assert!(row[18..26].iter().all(|level| level.abs_diff(row[21]) < 8 && *level > 40), "no chequers: {row:?}");
    assert_eq!((row[26], &row[27..]), (at(&on_cpu(&world), &world, [26, 10])[0], [0; 13].as_slice()));
}

#[test]
fn water_is_bright_on_top_darkens_with_depth_and_foams_as_spray() {
    let Some(mut screen) = screen() else { return };
    screen.background = wgpu::Color::BLACK;
    let mut world = world_of([30, 70]);
    fill(&mut world, [0, 0], [30, 50], M::WATER);
    world.set([15, 56], M::WATER).unwrap();
    // A roof does not make the water under it deep.
    fill(&mut world, [0, 62], [12, 8], M::STONE);
    let view = plain(&world).with_deep_liquids(true);
    let picture = screen.show(&mut world, view);
    let green = |y| (0..30).map(|x| u32::from(at(&picture, &world, [x, y])[1])).sum::<u32>() / 30;
    let [surface, shallow, middle, deep] = [49, 47, 30, 4].map(green);
    assert!(
        surface > shallow + 30 && shallow > middle + 15 && middle > deep + 10,
        "{surface} {shallow} {middle} {deep}"
    );
    assert!(at(&picture, &world, [2, 45])[1].abs_diff(at(&picture, &world, [27, 45])[1]) < 12);
    assert!(at(&picture, &world, [15, 56])[0] > 150, "spray is nearly white");
    assert!((0..30).all(|x| at(&picture, &world, [x, 48])[0] < 70), "still water has no foam");
}

struct Forget;

impl ChunkStore for Forget {
    fn leave(&mut self, _: &World, _: [i32; 2], _: Rect) {}
    fn enter(&mut self, _: &mut World, _: [i32; 2], _: Rect) {}
}

#[test]
fn a_texture_repeats_over_its_material_and_stays_on_the_land_when_the_world_shifts() {
    let Some(mut screen) = screen() else { return };
    let mut world = world_of([128, 64]);
    let pixel = |[x, y]: [i32; 2]| [40 * x as u8, 50 * y as u8, 7, if x == 4 { 0 } else { 255 }];
    let pixels: Vec<_> = places([5, 3]).map(pixel).collect();
    screen.renderer.set_texture(M::BEDROCK, [1, 1], &[[9; 4]]).unwrap();
    screen.renderer.set_texture(M::STONE, [5, 3], &pixels).unwrap();
    let view = plain(&world).with_textures(true);
    for shift in [[0, 0], [1, 0], [-3, -1]] {
        world.shift(shift, &mut Forget).unwrap();
        fill(&mut world, [0, 0], [128, 64], M::STONE);
        fill(&mut world, [9, 9], [9, 9], M::SAND);
        let own = on_cpu(&world);
        let expected = places([128, 64]).map(|[x, down]| {
            let y = 63 - down;
            let [right, up] = world.offset().map(|chunks| 64 * chunks);
            let texel = pixel([(x + right).rem_euclid(5), 2 - (y + up).rem_euclid(3)]);
            let shows = world.cell([x, y]).unwrap().material == M::STONE && texel[3] > 0;
            if shows { texel } else { at(&own, &world, [x, y]) }
        });
        let expected = expected.collect();
        assert_within(1, &screen.show(&mut world, view), &expected, shift);
    }
    assert_within(1, &screen.show(&mut world, view.with_textures(false)), &on_cpu(&world), "off");

    let is_refused = |result| matches!(result, Err(GpuError::OutOfRange { .. }));
    for (size, count) in [([0, 1], 0), ([257, 1], 257), ([u32::MAX; 2], 1), ([2, 2], 3)] {
        assert!(is_refused(screen.renderer.set_texture(M::SAND, size, &vec![[0; 4]; count])), "{size:?}");
    }
    (100..130).for_each(|id| screen.renderer.set_texture(M(id), [1, 1], &[[255; 4]]).unwrap());
    assert!(is_refused(screen.renderer.set_texture(M::SAND, [1, 1], &[[255; 4]])), "a 33rd");
    (0..=255).for_each(|id| screen.renderer.remove_texture(M(id)));
    assert_within(1, &screen.show(&mut world, view), &on_cpu(&world), "removed");
}
