//! What a game can ask of a world without changing it.

mod chunks;
mod count;
pub(crate) mod hash;
mod lights;
mod notes;
mod raycast;

pub use self::chunks::Chunk;
pub use self::lights::LightSource;
pub(crate) use self::notes::Notes;
pub use self::raycast::RayHit;
