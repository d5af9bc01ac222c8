//! Stored configs keep opening, and mistakes are named.

use lite_terrain::{
    Biome, Config, Formula, Landscape, Placement, Rotation, Scatter, Shape, Structure, Terrain, Variant,
};

use crate::support::{build, original};

const LANDSCAPE: &str = include_str!("../../../../goldens/terrain/fixtures/landscape-v1.toml");
const FORMULA: &str = include_str!("../../../../goldens/terrain/fixtures/formula-v1.json");

#[test]
fn the_landscape_of_version_1_opens_whole() {
    let landscape =
        Landscape::default().with_continent_size(6000.0).with_land(0.6).with_mountains(0.5).with_erosion(1.5);
    let landscape = landscape.with_rivers(1.25).with_temperature(0.1).with_moisture(-0.1);
    let meadow = Biome::default()
        .with_label("Prés fleuris")
        .with_color([0x9C, 0xB8, 0x6C])
        .with_child_tile("flowers", 2.5)
        .with_child_entity("bee", 1.0)
        .with_scatter(Scatter::new("oak", 4).with_chance(30.0))
        .with_scatter(Scatter::new("cow", 20))
        .with_structure("tower", 0.1);
    let large = Variant::new(Shape::from_rows([["wall", "wall", "wall"], ["wall", "", "D"]]), 3.0);
    let tower = Structure::from_variants(vec![large, Variant::new(Shape::from_rows([["wall", ""]]), 1.0)]);
    let expected = Config::new(landscape.with_climate_map([["heath", "taiga"], ["meadow", "meadow"]]))
        .with_seed(7)
        .with_height_scale(200.5)
        .with_chunk_size(48)
        .with_cache_bytes(1_000_000)
        .with_biome("meadow", meadow)
        .with_structure(
            "tower",
            tower.with_required_distance(3).with_rotate(true).with_biomes(["meadow", "flowers"]).with_max_slope(0.75),
        )
        .with_placement(Placement::new("tower", [-4, 9]).with_rotation(Rotation::Quarter));
    assert_eq!(toml::from_str::<Config>(LANDSCAPE).unwrap(), expected);
    build(&expected);
}

#[test]
fn the_formula_of_version_1_opens_whole() {
    let formula = Formula::default().with_wavelength(12.5).with_continent_scale(4.0).with_moisture_scale(3.0);
    let formula =
        formula.with_ripple_weight(0.5).with_continent_weight(1.5).with_moisture_weight(1.25).with_exponent(1.5);
    let expected = Config::new(formula.with_invert(false).with_biome_map([["sea", "sea"], ["sand", "grass"]]))
        .with_seed(u64::MAX)
        .with_biome("grass", Biome::default().with_structure("stones", 2.0))
        .with_structure(
            "stones",
            Structure::new(Shape::from_rows([["stone", ""], ["", "stone"]])).with_allow_overlap(true),
        );
    assert_eq!(serde_json::from_str::<Config>(FORMULA).unwrap(), expected);
}

#[test]
fn the_originals_options_load_with_undeclared_letters_and_undocumented_names() {
    let terrain = build(&original());
    assert_eq!(String::from_iter(terrain.biomes().map(|id| terrain.name(id))), "SIBPJFDWX");
    assert_eq!((terrain.color(terrain.id("W").unwrap()), terrain.chunk_size()), (Some([0x42, 0x86, 0xF4]), 64));
    let text = r#"{"defaultstucturesoverlap": true, "defaultrequireddistanceseparated": 3,
        "structures": {"a": {"data": [["x"]]}}, "specialstructs": [{"name": "a", "x": 1, "y": -2}]}"#;
    let config: Config = serde_json::from_str(text).unwrap();
    assert!(config.structures["a"].allow_overlap && config.structures["a"].required_distance == 3);
    assert_eq!(config.placements, [Placement::new("a", [1, -2])]);
}

#[test]
fn what_is_written_reads_back_the_same() {
    let many = Structure::new(Shape::from_rows([(0..99).map(|n| format!("item {n}"))]));
    let fixtures = [toml::from_str(LANDSCAPE).unwrap(), serde_json::from_str(FORMULA).unwrap(), original()];
    for config in
        fixtures.into_iter().chain([Config::default(), Config::new(Landscape::default()).with_structure("many", many)])
    {
        assert_eq!(toml::from_str::<Config>(&toml::to_string(&config).unwrap()).unwrap(), config);
        assert_eq!(serde_json::from_str::<Config>(&serde_json::to_string(&config).unwrap()).unwrap(), config);
    }
    assert_eq!(toml::from_str::<Config>("version = 1").unwrap(), Config::default());
    let drawn = Config::default().with_structure("maze", Structure::new(Shape::from_fn([1, 1], ["a"], |_| {})));
    assert!(serde_json::to_string(&drawn).unwrap_err().to_string().contains("structures.maze is drawn by a function"));
}

#[test]
fn mistakes_are_named_with_their_place() {
    let hut = r#""structures": {"hut": {"data": ["aa"]}}"#;
    let messages = [
        r#"{"biomemap": [["a", "b"], ["a"]]}"#,
        r#"{"biomemap": [[""]]}"#,
        r#"{"structures": {"hut": {"data": [["a"], ["a"], ["a", 0]]}}}"#,
        r#"{"structures": {"hut": {"data": []}}}"#,
        r#"{"structures": {"hut": {"data": [[1]]}}}"#,
        r#"{"structures": {"hut": {}}}"#,
        r#"{"structures": {"hut": {"variants": [{"weight": 0, "data": ["a"]}]}}}"#,
        r#"{"structures": {"hut": {"data": ["a"], "biomes": ["moon"]}}, "biomemap": [["a"]]}"#,
        r#"{"biomes": {"P": {"structures": [{"name": "hot", "chance": 1}]}}, HUT}"#,
        r#"{"biomes": {"P": {"structures": [{"name": "hut", "chance": 100.5}]}}, HUT}"#,
        r#"{"biomes": {"P": {"childtiles": [{"name": "Q", "chance": 101}]}}}"#,
        r#"{"biomes": {"P": {"childentities": [{"name": "a", "chance": 60}, {"name": "b", "chance": 60}]}}}"#,
        r#"{"biomes": {"P": {"scatter": [{"name": "oak", "spacing": 0}]}}}"#,
        r#"{"biomes": {"P": {"color": "greenish"}}}"#,
        r#"{"biomes": {"P": {"colour": "fff"}}}"#,
        r#"{"biomes": {"P": {}, "P": {}}}"#,
        r#"{"specialstructs": [{"name": "hut", "x": 0, "y": 0}, {"name": "hut", "x": 1, "y": 0}], HUT}"#,
        r#"{"specialstructs": [{"name": "hut", "x": 2147483647, "y": 0}], HUT}"#,
        r#"{"specialstructs": [{"name": "hut", "x": 0, "y": 0, "rotation": 45}]}"#,
        r#"{"freq": 0}"#,
        r#"{"initialripple": 0, "continentmult": 0}"#,
        r#"{"chunksize": 4000000000}"#,
        r#"{"landscape": {}}"#,
        r#"{"version": 2, "novelty": 1}"#,
        r#"{"version": 1, "sead": 5}"#,
        r#"{"version": 1, "freq": 5}"#,
        r#"{"version": 1, "landscape": {}, "formula": {}}"#,
        r#"{"version": 1, "landscape": {"mountains": 3}}"#,
        r#"{"version": 1, "cache_bytes": 100}"#,
        r#"{"version": 1, "biomes": {"Forest": {}}}"#,
    ]
    .map(|text| match serde_json::from_str::<Config>(&text.replace("HUT", hut)) {
        Ok(config) => Terrain::new(&config).unwrap_err().to_string(),
        Err(error) => error.to_string(),
    });
    insta::assert_snapshot!(messages.join("\n"));
}
