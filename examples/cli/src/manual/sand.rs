//! The pages on falling sand, its bodies and its GPU back end.

#[cfg(feature = "gpu")]
#[doc = include_str!("../../../../docs/gpu.md")]
struct Gpu;

#[cfg(feature = "gpu")]
#[doc = include_str!("../../../../docs/light.md")]
struct Light;

#[doc = include_str!("../../../../docs/automata.md")]
struct Automata;

#[doc = include_str!("../../../../docs/automata-endless.md")]
struct AutomataEndless;

#[doc = include_str!("../../../../docs/automata-lifelike.md")]
struct AutomataLifelike;

#[doc = include_str!("../../../../docs/physics.md")]
struct Physics;
