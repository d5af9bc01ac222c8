//! The pages on noise, terrain, geometry and colour. The tutorial runs as the recipe `your_own_world`.

#[doc = include_str!("../../../../docs/guides/characters.md")]
struct Characters;

#[doc = include_str!("../../../../docs/guides/collisions.md")]
struct Collisions;

#[doc = include_str!("../../../../docs/guides/color.md")]
struct Color;

#[doc = include_str!("../../../../docs/guides/noise.md")]
struct Noise;

#[doc = include_str!("../../../../docs/guides/shaping-terrain.md")]
struct ShapingTerrain;

#[doc = include_str!("../../../../docs/guides/side-view.md")]
struct SideView;

#[doc = include_str!("../../../../docs/guides/terrain.md")]
struct Terrain;

#[doc = include_str!("../../../../docs/guides/terrain-in-3d.md")]
struct TerrainIn3d;

#[doc = include_str!("../../../../docs/reference/conventions.md")]
struct Conventions;

#[doc = include_str!("../../../../docs/reference/noise-recipes.md")]
struct NoiseRecipes;

#[doc = include_str!("../../../../docs/reference/terrain-config.md")]
struct TerrainConfig;
