//! Pictures from Bevy's renderer, without a window. They need a Vulkan, Metal or Direct3D driver; lavapipe will do.

use std::sync::{Arc, Mutex};

use bevy::camera::{CompositingSpace, RenderTarget, ScalingMode};
use bevy::ecs::error::ErrorContext;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use lite_bevy::prelude::*;

/// The picture, in pixels, and so the cells in sight at a pixel each. They are 8 by 4 units.
const SIZE: UVec2 = uvec2(128, 64);
const BLACK: [u8; 3] = [0; 3];

static ERRORS: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Stage {
    app: App,
    camera: Entity,
    target: Handle<Image>,
}

impl Stage {
    fn new() -> Self {
        let mut app = App::new();
        app.set_error_handler(|error: BevyError, _: ErrorContext| ERRORS.lock().unwrap().push(error.to_string()));
        let windows = WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
        let renderer = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
        app.add_plugins((
            DefaultPlugins.set(windows).set(renderer).disable::<WinitPlugin>(),
            SandPlugin,
            SandDrawPlugin,
        ));
        app.finish();
        app.cleanup();
        // The test takes the steps itself.
        app.world_mut().resource_mut::<Time<Virtual>>().pause();

        let image = Image::new_target_texture(SIZE.x, SIZE.y, TextureFormat::Rgba8UnormSrgb, None);
        let target = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        let scaling_mode = ScalingMode::Fixed { width: 8.0, height: 4.0 };
        let projection = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
        let camera = (SandView::default(), Projection::Orthographic(projection), RenderTarget::from(target.clone()));
        let camera = app.insert_resource(ClearColor(Color::BLACK)).world_mut().spawn(camera).id();
        Self { app, camera, target }
    }

    fn sand(&mut self) -> Mut<'_, Sand> {
        self.app.world_mut().resource_mut()
    }

    fn set_camera(&mut self, bundle: impl Bundle) {
        self.app.world_mut().entity_mut(self.camera).insert(bundle);
    }

    /// What the camera shows once all has settled, top row first.
    fn picture(&mut self) -> Vec<[u8; 3]> {
        (0..6).for_each(|_| self.app.update());
        let taken = Arc::new(Mutex::new(None));
        let slot = taken.clone();
        let keep = move |shot: On<ScreenshotCaptured>| *slot.lock().unwrap() = shot.image.data.clone();
        self.app.world_mut().spawn(Screenshot::image(self.target.clone())).observe(keep);
        for _ in 0..1000 {
            self.app.update();
            if let Some(bytes) = taken.lock().unwrap().take() {
                return bytes.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
            }
        }
        panic!("no screenshot came");
    }

    /// Holds the picture to the cells that are at its pixels' points, as the CPU colours them.
    fn assert_shows_the_cells(&mut self, when: &str) {
        let center = self.app.world().get::<Transform>(self.camera).unwrap().translation.truncate();
        let picture = self.picture();
        let world = &self.sand().world;
        let [width, height] = world.size().map(u32::cast_signed);
        let mut colors = vec![[0; 4]; (width * height) as usize];
        world.render(&mut colors).unwrap();
        for (index, shown) in (0..).zip(&picture) {
            let from_middle = uvec2(index % SIZE.x, SIZE.y - 1 - index / SIZE.x).as_vec2() + 0.5 - SIZE.as_vec2() / 2.0;
            let [x, y] = world.units().place_of((center + from_middle / 16.0).into()).unwrap();
            let [expected @ .., alpha] = colors[((height - 1 - y) * width + x) as usize];
            let expected = if alpha == 0 { BLACK } else { expected };
            let is_close = shown.iter().zip(expected).all(|(shown, expected)| shown.abs_diff(expected) <= 1);
            assert!(is_close, "{when}, pixel {index} is {shown:?} and not {expected:?}");
        }
        assert!(picture.contains(&BLACK) && picture.iter().any(|&pixel| pixel != BLACK));
    }
}

/// The pixel at a point that is counted from the camera.
fn at(picture: &[[u8; 3]], point: Vec2) -> [u8; 3] {
    let pixel = (SIZE.as_vec2() / 2.0 + point * vec2(16.0, -16.0)).as_uvec2();
    picture[(pixel.y * SIZE.x + pixel.x) as usize]
}

fn steps(region: CellRect, materials: &mut [MaterialId]) {
    for ([x, y], material) in region.places().zip(materials) {
        *material = if y < (x & 31) - 40 { MaterialId::STONE } else { MaterialId::AIR };
    }
}

/// One test, as an app with a renderer takes seconds to start.
#[test]
fn the_sand_is_drawn() {
    let mut stage = Stage::new();
    let world = SandWorld::new([256, 192], WorldOptions::default()).unwrap();
    stage.app.insert_resource(Sand::new(world).unwrap().with_land(steps, Vec2::ZERO).unwrap());
    cells_are_where_their_points_are(&mut stage);
    sprites_lie_behind_and_in_front(&mut stage);
    a_lamp_shines_and_a_wall_casts_a_shadow(&mut stage);
    an_image_follows_the_grid(&mut stage);
    assert_eq!(*ERRORS.lock().unwrap(), [""; 0]);

    stage.set_camera(Transform::from_rotation(Quat::from_rotation_z(0.3)));
    assert!(stage.picture().iter().all(|&pixel| pixel == BLACK));
    assert!(ERRORS.lock().unwrap()[0].contains("upright"));
}

fn cells_are_where_their_points_are(stage: &mut Stage) {
    stage.assert_shows_the_cells("at first");

    stage.sand().paint_circle(vec2(1.0, 0.0), 0.8, MaterialId::SAND).unwrap();
    stage.sand().blast(vec2(1.0, -0.5), 0.5, 2.0).unwrap();
    (0..3).for_each(|_| stage.sand().step().unwrap());
    assert!(!stage.sand().world.debris().is_empty());
    stage.assert_shows_the_cells("after a blast");

    stage.sand().follow([100.0, 0.0]).unwrap();
    stage.set_camera((Transform::from_xyz(101.5, -0.25, 0.0), Msaa::Off, CompositingSpace::Srgb));
    stage.assert_shows_the_cells("far away, in another pass");
    stage.set_camera((Transform::from_xyz(100.0, 0.0, 0.0), CompositingSpace::Linear));
}

fn sprites_lie_behind_and_in_front(stage: &mut Stage) {
    stage.sand().paint_circle(vec2(100.0, 1.0), 0.5, MaterialId::STONE).unwrap();
    let stone = at(&stage.picture(), vec2(0.0, 1.0));
    let sprites =
        [(Color::srgb(1.0, 0.0, 0.0), 3.0, -1.0), (Color::srgb(0.0, 0.0, 1.0), 0.25, 1.0)].map(|(color, side, z)| {
            let sprite = Sprite::from_color(color, Vec2::splat(side));
            stage.app.world_mut().spawn((sprite, Transform::from_xyz(100.25, 1.0, z))).id()
        });
    let picture = stage.picture();
    assert_eq!([1.0, 0.0, 0.25].map(|x| at(&picture, vec2(x, 1.0))), [[255, 0, 0], stone, [0, 0, 255]]);
    sprites.into_iter().for_each(|sprite| _ = stage.app.world_mut().despawn(sprite));
}

fn a_lamp_shines_and_a_wall_casts_a_shadow(stage: &mut Stage) {
    let mut night = SandView::lifelike();
    night.lighting = Some(Lighting::lifelike().with_sky([0.0; 3]).with_ambient([0.0; 3]).with_bounce(0.0));
    stage.set_camera(night);
    stage.app.insert_resource(ClearColor(Color::WHITE));
    // The stone at the camera's x is to the right of the lamp.
    let lamp = (SandLamp::new(Color::WHITE, 8.0), Transform::from_xyz(98.5, 1.0, 0.0));
    let lamp = stage.app.world_mut().spawn(lamp).id();
    let picture = stage.picture();
    let [lit, shaded] = [-3.8, 0.8].map(|x| at(&picture, vec2(x, 1.0))[1]);
    assert!(lit > 100 && shaded < lit / 3, "{lit} in the light and {shaded} in the shade");

    stage.app.world_mut().entity_mut(lamp).insert(Visibility::Hidden);
    assert_eq!(at(&stage.picture(), vec2(-3.8, 1.0)), BLACK);
    stage.app.insert_resource(ClearColor(Color::BLACK));
}

fn an_image_follows_the_grid(stage: &mut Stage) {
    let picture = SandImage::new(&mut stage.app.world_mut().resource_mut());
    let image = picture.handle();
    stage.app.world_mut().spawn(picture);
    for material in [MaterialId::WATER, MaterialId::OIL] {
        stage.sand().paint_circle(vec2(102.0, 1.0), 0.5, material).unwrap();
        stage.app.update();
        let mut expected = vec![[0; 4]; 256 * 192];
        stage.sand().world.render(&mut expected).unwrap();
        let shown = stage.app.world().resource::<Assets<Image>>().get(&image).unwrap();
        assert!(shown.data.as_deref() == Some(expected.as_flattened()));
    }
}
