//! The pages on falling sand, its bodies and its GPU back end. The tutorial is the recipe `digging_game`.

#[doc = include_str!("../../../../docs/guides/sand.md")]
struct Sand;

#[doc = include_str!("../../../../docs/guides/materials.md")]
struct Materials;

#[doc = include_str!("../../../../docs/guides/water-fire-wind.md")]
struct WaterFireWind;

#[doc = include_str!("../../../../docs/guides/endless-world.md")]
struct EndlessWorld;

#[doc = include_str!("../../../../docs/guides/bodies.md")]
struct Bodies;

#[doc = include_str!("../../../../docs/guides/saves-and-rollback.md")]
struct SavesAndRollback;

#[cfg(feature = "gpu")]
#[doc = include_str!("../../../../docs/guides/gpu.md")]
struct Gpu;
