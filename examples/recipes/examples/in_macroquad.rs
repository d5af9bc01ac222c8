//! Falling sand inside macroquad. Drag to pour, press 1 to 5 for a material, and right click to explode.
//! `cargo run --release -p lite-recipes --example in_macroquad`

use lite_automata::{Brush, Explosion, MaterialId, Rect, Shape, World, WorldError, WorldOptions};
use macroquad::prelude::{self as mq, KeyCode, MouseButton};

const SIZE: [u16; 2] = [400, 300];
const KEYS: [(KeyCode, MaterialId); 5] = [
    (KeyCode::Key1, MaterialId::SAND),
    (KeyCode::Key2, MaterialId::WATER),
    (KeyCode::Key3, MaterialId::OIL),
    (KeyCode::Key4, MaterialId::FIRE),
    (KeyCode::Key5, MaterialId::STONE),
];
const FLOOR_HEIGHT: u32 = 30;
const BRUSH_RADIUS: u32 = 6;
const BLAST_RADIUS: u32 = 24;
const STEPS_PER_SECOND: f32 = 60.0;
/// After a long frame the game slows down, rather than falling ever further behind.
const MAX_STEPS_PER_FRAME: f32 = 4.0;

#[macroquad::main("lite in macroquad")]
async fn main() -> Result<(), WorldError> {
    let mut world = World::new(SIZE.map(u32::from), WorldOptions::default())?;
    world.paint(Shape::rect(Rect::new([0, 0], [SIZE[0].into(), FLOOR_HEIGHT])), MaterialId::STONE)?;

    // One pixel a cell. The nearest filter keeps cells sharp when the texture is stretched.
    let mut image = mq::Image::gen_image_color(SIZE[0], SIZE[1], mq::BLANK);
    let texture = mq::Texture2D::from_image(&image);
    texture.set_filter(mq::FilterMode::Nearest);
    let mut material = MaterialId::SAND;
    let mut steps_due = 0.0;

    loop {
        // The mouse counts pixels from the top, and the world cells from the bottom.
        let screen = mq::vec2(mq::screen_width(), mq::screen_height());
        let mouse = mq::Vec2::from(mq::mouse_position());
        let place = [mouse.x / screen.x * f32::from(SIZE[0]), (1.0 - mouse.y / screen.y) * f32::from(SIZE[1])]
            .map(|at| at as i32);
        for (key, chosen) in KEYS {
            if mq::is_key_pressed(key) {
                material = chosen;
            }
        }
        if mq::is_mouse_button_down(MouseButton::Left) {
            world.paint(Shape::circle(place, BRUSH_RADIUS), Brush::new(material).only_replacing(MaterialId::AIR))?;
        }
        if mq::is_mouse_button_pressed(MouseButton::Right) {
            world.explode(Explosion::new(place, BLAST_RADIUS).with_power(2.0))?;
        }

        // Steps go by time, not by frames, so the speed is the same on any screen.
        steps_due = (steps_due + mq::get_frame_time() * STEPS_PER_SECOND).min(MAX_STEPS_PER_FRAME);
        while steps_due >= 1.0 {
            world.step();
            steps_due -= 1.0;
        }

        // Only what has changed is drawn again, so the image is kept from frame to frame.
        world.render_dirty(image.get_image_data_mut())?;
        texture.update(&image);
        mq::clear_background(mq::Color::from_hex(0x16_1A_26));
        let stretched = mq::DrawTextureParams { dest_size: Some(screen), ..Default::default() };
        mq::draw_texture_ex(&texture, 0.0, 0.0, mq::WHITE, stretched);
        mq::next_frame().await;
    }
}
