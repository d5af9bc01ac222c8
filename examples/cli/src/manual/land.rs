//! The pages on noise, terrain, geometry and colour.

#[doc = include_str!("../../../../docs/color.md")]
struct Color;

#[doc = include_str!("../../../../docs/geom.md")]
struct Geom;

#[doc = include_str!("../../../../docs/geom-character.md")]
struct GeomCharacter;

#[doc = include_str!("../../../../docs/geom-scene.md")]
struct GeomScene;

#[doc = include_str!("../../../../docs/geom-three.md")]
struct GeomThree;

#[doc = include_str!("../../../../docs/noise.md")]
struct Noise;

#[doc = include_str!("../../../../docs/noise-recipes.md")]
struct NoiseRecipes;

#[doc = include_str!("../../../../docs/noise-porting.md")]
struct NoisePorting;

#[doc = include_str!("../../../../docs/conventions.md")]
struct Conventions;

#[doc = include_str!("../../../../docs/terrain.md")]
struct Terrain;

#[doc = include_str!("../../../../docs/terrain-config.md")]
struct TerrainConfig;

#[doc = include_str!("../../../../docs/terrain-direction.md")]
struct TerrainDirection;

#[doc = include_str!("../../../../docs/terrain-3d.md")]
struct Terrain3d;

#[doc = include_str!("../../../../docs/terrain-side-view.md")]
struct TerrainSideView;
