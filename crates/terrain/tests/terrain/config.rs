//! Stored configs keep opening, and mistakes are named.

use lite_terrain::{
    Biome, Config, Formula, Landscape, Placement, Rotation, Scatter, Shape, Structure, Terrain, TerrainError, Variant,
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
        .with_color([0x9C, 0xB8, 0x6C, 0xFF])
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
fn a_file_changes_only_what_it_gives_of_its_base() {
    let read = |text: &str| toml::from_str::<Config>(&format!("version = 1\n{text}")).unwrap();
    let mut expected = Config::default();
    expected.biomes.get_mut("forest").unwrap().color = Some([0x20, 0x50, 0x20, 0xFF]);
    expected.biomes.get_mut("taiga").unwrap().scatter.clear();
    assert_eq!(read("biomes.forest.color = '#205020'\nbiomes.taiga.scatter = []"), expected);
    assert_eq!(read("base = 'Bare'"), Config::new(Landscape::default()));
    assert_eq!(read("base = 'default'\n[formula]"), Config::default().with_model(Formula::default()));
}

#[test]
fn the_originals_options_load_with_undeclared_letters_and_undocumented_names() {
    let terrain = build(&original());
    assert_eq!(String::from_iter(terrain.biomes().map(|id| terrain.name(id))), "SIBPJFDWX");
    assert_eq!((terrain.color(terrain.id("W").unwrap()), terrain.chunk_size()), (Some([0x42, 0x86, 0xF4, 0xFF]), 64));
    let text = r#"{"defaultstucturesoverlap": true, "defaultrequireddistanceseparated": 3, "biomemap": [["a"]],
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
        r#"{MAP, "structures": {"hut": {"data": [["a"], ["a"], ["a", 0]]}}}"#,
        r#"{MAP, "structures": {"hut": {"data": []}}}"#,
        r#"{MAP, "structures": {"hut": {"data": [[true]]}}}"#,
        r#"{MAP, "structures": {"hut": {"requireddistance": 2}}}"#,
        r#"{"version": 1, "structures": {"hut": {}}}"#,
        r#"{MAP, "structures": {"hut": {"variants": [{"weight": 0, "data": ["a"]}]}}}"#,
        r#"{MAP, "structures": {"hut": {"data": ["a"], "biomes": ["moon"]}}}"#,
        r#"{MAP, "biomes": {"P": {"structures": [{"name": "hot", "chance": 1}]}}, HUT}"#,
        r#"{V1, "biomes": {"P": {"structures": [{"name": "hut", "chance": 100.5}]}}, HUT}"#,
        r#"{V1, "biomes": {"P": {"child_tiles": [{"name": "Q", "chance": 101}]}}}"#,
        r#"{V1, "biomes": {"P": {"child_entities": [{"name": "a", "chance": 60}, {"name": "b", "chance": 60}]}}}"#,
        r#"{MAP, "biomes": {"P": {"scatter": [{"name": "oak", "spacing": 0}]}}}"#,
        r#"{MAP, "biomes": {"P": {"color": "greenish"}}}"#,
        r#"{"biomes": {"P": {"colour": "fff"}}, V1}"#,
        r#"{V1, "biomes": {"P": {"child_tiles": [{"name": "Q", "chance": 1, "odds": 2}]}}}"#,
        r#"{V1, "structures": {"hut": {"data": ["a"], "turn": true}}}"#,
        r#"{V1, "placements": [{"name": "hut", "x": 0, "y": 0, "z": 0}], HUT}"#,
        r#"{V1, "structuresgen": true}"#,
        r#"{"chunksize": 1.5}"#,
        r#"{"clearmemoryamount": -1.0}"#,
        r#"{MAP, "biomes": {"P": {"childtiles": [{"name": "Q", "chance": 200}, {"name": "R", "chance": -1}]}}}"#,
        r#"{MAP, "biomes": {"P": {}, "P": {}}}"#,
        r#"{MAP, "specialstructs": [{"name": "hut", "x": 0, "y": 0}, {"name": "hut", "x": 1, "y": 0}], HUT}"#,
        r#"{MAP, "specialstructs": [{"name": "hut", "x": 2147483647, "y": 0}], HUT}"#,
        r#"{MAP, "specialstructs": [{"name": "hut", "x": 0, "y": 0, "rotation": 45}]}"#,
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
        r#"{"seed": 7, "biomes": {"forest": {}}}"#,
        r#"{"onlyheight": false, "biomemap": [], HUT}"#,
        r#"{"version": 1, "formula": {"biome_map": [["forest"]]}, "biomes": {"Forest": {}}}"#,
        r#"{"version": 1, "formula": {}, "biomes": {"forest": {}}}"#,
        r#"{"version": 1, "formula": {}, "placements": [{"name": "hut", "x": 0, "y": 0}], HUT}"#,
        r#"{"version": 1, "landscape": {"climate_map": [["heath"]]}, "biomes": {"desert": {"label": "Dry"}}}"#,
        r#"{"version": 1, "biomes": {"a": {"child_tiles": [{"name": "a", "chance": 1}]}}}"#,
        r#"{"version": 1, "biomes": {"forest": {"structures": [{"name": "hut", "chance": 1}]}},
            "structures": {"hut": {"data": ["a"], "biomes": ["desert"]}}}"#,
        r#"{"version": 1, "biomes": {"forest": {"name": "Woods"}}}"#,
        r#"{"version": 1, "biomes": {"forest": {"childtiles": []}}}"#,
        r#"{"version": 1, "biomes": {"forest": {"childentities": []}}}"#,
        r#"{"version": 1, "structures": {"hut": {"data": ["a"], "requireddistance": 1}}}"#,
        r#"{"version": 1, "structures": {"hut": {"data": ["a"], "allowedoverlap": true}}}"#,
        r#"{MAP, "biomes": {"P": {"name": "a", "label": "b"}}}"#,
    ]
    .map(|text| {
        let text = text.replace("V1", r#""version": 1, "formula": {"biome_map": [["P"]]}"#);
        match serde_json::from_str::<Config>(&text.replace("HUT", hut).replace("MAP", r#""biomemap": [["P"]]"#)) {
            Ok(config) => Terrain::new(&config).unwrap_err().to_string(),
            Err(error) => error.to_string(),
        }
    });
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn a_seed_means_the_same_in_quotes_and_must_be_something() {
    let seed = |text: &str| toml::from_str::<Config>(&format!("seed = {text}")).map(|config| config.seed).ok();
    for text in ["0.5", "-2.25", "7.0", "-7", "1e3", "1e19"] {
        assert!(seed(text).is_some() && seed(text) == seed(&format!("'{text}'")), "{text}");
    }
    assert_eq!(["1e19", "'10000000000000000000'"].map(seed), [Some(10_u64.pow(19)); 2]);
    for text in ["nan", "inf", "-inf", "''", "' '", "1e20", "'1e999'", "'18446744073709551616'"] {
        assert_eq!(seed(text), None, "{text}");
    }
    assert!(seed("'Infinity'").is_some());
}

#[test]
fn a_list_is_never_read_as_a_table() {
    for text in [
        "landscape = [3000, 0.5]",
        "formula = []",
        "biomes.forest = []",
        "biomes.forest.child_entities = [['oak', 10, 'birch', 20]]",
        "biomes.forest.scatter = [['oak', 3]]",
        "structures.hut = [0, false, false, [], 1, {}, ['a'], []]",
        "structures.hut.variants = [[1, ['a']]]",
        "placements = [['house', 0, 0]]",
    ] {
        let error = toml::from_str::<Config>(&format!("version = 1\n{text}")).unwrap_err();
        assert!(error.to_string().contains("as a table"), "{error}");
    }
    assert!(serde_json::from_str::<Config>("[1]").unwrap_err().to_string().contains("as a table"));
}

#[test]
fn the_originals_options_and_the_defaults_may_hold_what_never_applies() {
    let biomes = r#""biomes": {"unused": {"childtiles": [{"name": "orphan", "chance": 5}]}, "orphan": {}}"#;
    for rest in [r#""biomemap": [["a"]]"#, r#""onlyheight": true"#] {
        assert_eq!(build(&serde_json::from_str(&format!("{{{biomes}, {rest}}}")).unwrap()).id("orphan"), None);
    }
    let mut config = Config::default().with_model(Landscape::default().with_climate_map([["forest"]]));
    config.structures.get_mut("house").unwrap().biomes = Some(vec!["forest".into()]);
    build(&config);
    config.structures.get_mut("house").unwrap().biomes = Some(vec!["snow".into()]);
    assert!(Terrain::new(&config).is_err());
}

#[test]
fn the_path_of_a_mistake_holds_no_prose() {
    let drawn =
        |size, item| Config::default().with_structure("a.b", Structure::new(Shape::from_fn(size, [item], |_| {})));
    let crowded = (0..5000).fold(Config::default(), |config, _| config.with_placement(Placement::new("house", [0, 0])));
    for (config, expected) in [
        (Config::default().with_cache_bytes(1), "cache_bytes"),
        (Config::new(Formula::default().with_wavelength(0.0)), "formula.wavelength"),
        (drawn([0, 1], "a"), r#"structures."a.b".variants[0].shape"#),
        (drawn([1, 1], ""), r#"structures."a.b".variants[0].shape.items[0]"#),
        (crowded, "placements"),
    ] {
        let Err(TerrainError::Config { path, .. }) = Terrain::new(&config) else { panic!("{expected}") };
        assert_eq!(path, expected);
    }
}

#[test]
fn defaults_follow_the_options_that_they_depend_on() {
    assert_eq!(build(&Config::default().with_chunk_size(512)).chunk_size(), 512);
    assert_eq!(build(&Config::default().with_model(Formula::default())).height_scale(), 32.0);
    assert_eq!(build(&Config::default().with_height_scale(9.0).with_model(Formula::default())).height_scale(), 9.0);
}

#[test]
fn colours_are_those_of_css_and_keep_their_alpha() {
    let greys = (0..=255).map(|grey| (format!("{grey:02x}").repeat(4), [grey; 4]));
    let others = [
        ("#123", [17, 34, 51, 255]),
        ("#1234", [17, 34, 51, 68]),
        ("#01020304", [1, 2, 3, 4]),
        ("AbC", [170, 187, 204, 255]),
        ("ForestGreen", [34, 139, 34, 255]),
        ("rebeccapurple", [102, 51, 153, 255]),
        ("transparent", [0; 4]),
        ("rgba(1, 2, 3, 0.2)", [1, 2, 3, 51]),
        ("hsl(120, 100%, 50%)", [0, 255, 0, 255]),
    ];
    for (text, color) in greys.chain(others.map(|(text, color)| (text.into(), color))) {
        let config: Config = toml::from_str(&format!("version = 1\nbiomes.snow.color = '{text}'")).unwrap();
        assert_eq!(config.biomes["snow"].color, Some(color));
        assert_eq!(toml::from_str::<Config>(&toml::to_string(&config).unwrap()).unwrap(), config);
    }
}

#[test]
fn a_terrain_lists_its_structures_entities_and_labels() {
    let terrain = build(&toml::from_str(LANDSCAPE).unwrap());
    assert!(terrain.structures().map(|id| terrain.name(id)).eq(["tower"]));
    assert!(terrain.entities().map(|id| terrain.name(id)).eq(["bee", "oak", "cow"]));
    let labels = ["meadow", "heath", "bee"].map(|name| terrain.label(terrain.id(name).unwrap()));
    assert_eq!(labels, [Some("Prés fleuris"), None, None]);
}
