//! Where bodies meet blasts, fire, air and electricity.

mod devices;
mod explosives;
mod fire;
mod shields;

use lite_automata::{Blast, Event, MaterialId as M, Materials, World, WorldOptions};
use lite_automata_physics::rapier::BridgeOptions;
use lite_automata_physics::rapier::rapier2d::prelude::{ColliderBuilder, RigidBodyBuilder, RigidBodyHandle, Vector};
use lite_automata_physics::{Bodies, BodiesOptions, BodyId, CharacterOptions, Game, Rapier};

use crate::support::{count, crate_of, fill, units};

/// A lifelike game with both layers. Places and sizes are in cells.
struct Yard(Game);

impl Yard {
    fn new() -> Self {
        Self::with_options(WorldOptions::lifelike())
    }

    /// It has a floor of bedrock, four cells thick.
    fn with_options(options: WorldOptions) -> Self {
        let mut world = World::with_materials([192, 128], options, Materials::lifelike()).unwrap();
        fill(&mut world, [0, 0], [192, 4], M::BEDROCK);
        let bodies = Bodies::new(&mut world, BodiesOptions::default()).unwrap();
        Self(Game::new(world, bodies, ()).with_rapier(BridgeOptions::default()).unwrap())
    }

    fn fill(&mut self, origin: [i32; 2], size: [u32; 2], material: M) {
        fill(&mut self.0.world, origin, size, material);
    }

    fn rapier(&mut self) -> &mut Rapier {
        self.0.rapier.as_mut().unwrap()
    }

    fn add_crate(&mut self, centre: [f32; 2], size: [f32; 2]) -> BodyId {
        self.0.bodies.add(units(centre), crate_of(size, 700.0)).unwrap()
    }

    /// It is 6 cells by 14, and stands on the floor.
    fn add_hero(&mut self, x: f32) -> BodyId {
        self.0.bodies.add_character(units([x, 11.0]), CharacterOptions::default()).unwrap()
    }

    fn add_rigid(&mut self, centre: [f32; 2], [width, height]: [f32; 2]) -> RigidBodyHandle {
        let body = RigidBodyBuilder::dynamic().translation(units(centre).into());
        self.rapier().physics.insert(body, ColliderBuilder::cuboid(width / 32.0, height / 32.0).density(700.0)).0
    }

    fn loosen(&mut self, place: [i32; 2]) -> RigidBodyHandle {
        let Rapier { bridge, physics, .. } = self.0.rapier.as_mut().unwrap();
        bridge.loosen(&mut self.0.world, physics, place).unwrap().unwrap()
    }

    fn run(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.0.step().unwrap());
    }

    fn velocity(&self, id: BodyId) -> Vector {
        self.0.bodies.get(id).unwrap().velocity().into()
    }

    fn centre(&self, id: BodyId) -> Vector {
        Vector::from(self.0.bodies.get(id).unwrap().position()) * 16.0
    }

    fn rigid_velocity(&mut self, handle: RigidBodyHandle) -> Vector {
        self.rapier().physics.bodies[handle].linvel()
    }

    fn rigid_centre(&mut self, handle: RigidBodyHandle) -> Vector {
        self.rapier().physics.bodies[handle].center_of_mass() * 16.0
    }

    /// In the grid, in flight and hidden in pieces.
    fn count(&mut self, materials: &[M]) -> usize {
        let hidden = self.rapier().bridge.hidden_cells().filter(|cell| materials.contains(&cell.material)).count();
        hidden + materials.iter().map(|&material| count(&self.0.world, material)).sum::<usize>()
    }

    /// Those among the events.
    fn blasts(&self) -> Vec<Blast> {
        let blast = |event: &Event| if let Event::Explosion(blast) = event { Some(*blast) } else { None };
        self.0.world.events().iter().filter_map(blast).collect()
    }

    fn picture(&self) -> String {
        crate::support::picture(&self.0.world)
    }
}
