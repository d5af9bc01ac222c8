//! What stopped a body in a step.

use lite_automata::MaterialId;

use super::id::BodyId;

/// Where a body meets something firm.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Of length 1, and away from the obstacle. The ground's normal follows the slope, not the steps of the cells.
    pub normal: [f32; 2],
    /// One of the obstacle's cells.
    pub place: [i32; 2],
    /// Its material, as the world of that step numbered it. The walls of the world are bedrock.
    pub material: MaterialId,
    /// The body of the same set that holds that cell.
    pub body: Option<BodyId>,
    /// How fast the body ran into it, in world units a second.
    pub speed: f32,
}

/// What a body stood on or moved against in a step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Contacts {
    /// Below it.
    pub ground: Option<Contact>,
    /// To its left or right.
    pub wall: Option<Contact>,
    /// Above it. One of rapier's bodies that lies on it counts too, with a speed of 0.
    pub ceiling: Option<Contact>,
    /// A solid or resting powder is inside its shape, or it is a character that is shut in by powder.
    pub is_buried: bool,
    /// One of rapier's bodies squeezes it: a kinematic body has moved into it and it cannot escape, or a body of ten
    /// times its mass presses it against something. This does it no harm, unless your game does.
    pub is_crushed: bool,
}
