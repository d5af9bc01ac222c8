//! Falling sand inside macroquad. Drag to pour, press 1 to 5 for a material, and right click to explode.
//! `cargo run --release -p lite-recipes --example in_macroquad`

use lite_automata::{Brush, Explosion, MaterialId as M, Rect, Shape, World, WorldError, WorldOptions};
use macroquad::prelude::{self as mq, KeyCode, MouseButton};

const SIZE: [u16; 2] = [400, 300];
const KEYS: [(KeyCode, M); 5] = [
    (KeyCode::Key1, M::SAND),
    (KeyCode::Key2, M::WATER),
    (KeyCode::Key3, M::OIL),
    (KeyCode::Key4, M::FIRE),
    (KeyCode::Key5, M::STONE),
];

#[macroquad::main("lite in macroquad")]
async fn main() -> Result<(), WorldError> {
    let mut world = World::new(SIZE.map(u32::from), WorldOptions::default())?;
    world.paint(Shape::rect(Rect::new([0, 0], [400, 30])), M::STONE)?;
    let mut image = mq::Image::gen_image_color(SIZE[0], SIZE[1], mq::BLANK);
    let texture = mq::Texture2D::from_image(&image);
    texture.set_filter(mq::FilterMode::Nearest);
    let (mut material, mut owed) = (M::SAND, 0.0);

    loop {
        // The mouse counts pixels from the top, and the world cells from the bottom.
        let (screen, mouse) = (mq::vec2(mq::screen_width(), mq::screen_height()), mq::Vec2::from(mq::mouse_position()));
        let place = [mouse.x / screen.x * 400.0, (1.0 - mouse.y / screen.y) * 300.0].map(|at| at as i32);
        material = KEYS.iter().find(|(key, _)| mq::is_key_pressed(*key)).map_or(material, |&(_, chosen)| chosen);
        if mq::is_mouse_button_down(MouseButton::Left) {
            world.paint(Shape::circle(place, 6), Brush::new(material).only_replacing(M::AIR))?;
        }
        if mq::is_mouse_button_pressed(MouseButton::Right) {
            world.explode(Explosion::new(place, 24).with_power(2.0))?;
        }

        // Sixty steps a second on any screen.
        owed = (owed + mq::get_frame_time() * 60.0).min(4.0);
        while owed >= 1.0 {
            world.step();
            owed -= 1.0;
        }

        world.render_dirty(image.get_image_data_mut())?;
        texture.update(&image);
        mq::clear_background(mq::Color::from_hex(0x16_1A_26));
        let stretched = mq::DrawTextureParams { dest_size: Some(screen), ..Default::default() };
        mq::draw_texture_ex(&texture, 0.0, 0.0, mq::WHITE, stretched);
        mq::next_frame().await;
    }
}
