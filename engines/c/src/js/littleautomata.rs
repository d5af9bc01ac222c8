//! What the calls of LittleAutomata need besides a plain sand world.

use lite_automata::{MaterialId, Materials};
use lite_automata_physics::{Bodies, BodiesOptions, Game};

use crate::pointers::{given, hand_over, slice};
use crate::sand::options::GivenWorld;
use crate::sand::{LiteSand, store};
use crate::status::{LiteStatus, guard};
use crate::text::Text;

/// Its games number their own materials from 9, which is the id that the material of bodies would take.
const BODY_MATERIAL: MaterialId = MaterialId(255);

#[unsafe(no_mangle)]
extern "C" fn lite_js_granular_new(
    width: u32,
    height: u32,
    options: Text,
    out: Option<&mut *mut LiteSand>,
) -> LiteStatus {
    guard(|| {
        hand_over(out, || {
            let options: GivenWorld = options.require("the config")?;
            // Bodies adopt a material of the right name, so it is copied from a world that has it.
            let Game { world, bodies, .. } = LiteSand::new([1, 1], &GivenWorld::default(), Materials::default())?.game;
            let mut materials = options.base_materials();
            materials.register(BODY_MATERIAL, given(world.materials().get(bodies.material()), "material")?.clone())?;
            LiteSand::new([width, height], &options, materials)
        })
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn lite_js_granular_load(
    like: &LiteSand,
    bytes: *const u8,
    length: usize,
    out: Option<&mut *mut LiteSand>,
) -> LiteStatus {
    // SAFETY: the caller promises this length.
    guard(|| hand_over(out, || store::load(unsafe { slice(bytes, length, "bytes") }?, Some(&like.game.world))))
}

/// Removes all bodies, and starts a set for an engine that adds `gravity` to the velocities itself.
#[unsafe(no_mangle)]
extern "C" fn lite_js_granular_reset_bodies(sand: &mut LiteSand, gravity: f32, terminal_speed: f32) -> LiteStatus {
    guard(|| {
        let Game { world, bodies, .. } = &mut sand.game;
        let ids: Vec<_> = bodies.iter().map(|(id, _)| id).collect();
        for id in ids {
            bodies.remove(id);
        }
        // This gives their cells back.
        bodies.step(world)?;
        let options = BodiesOptions::default().with_gravity(gravity).with_terminal_speed(terminal_speed);
        *bodies = Bodies::new(world, options.with_external_gravity(true))?;
        Ok(())
    })
}
