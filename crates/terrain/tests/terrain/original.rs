//! What betterterrain.js takes, and numbers as other programs write them.

use lite_terrain::{Config, Region, Shape};

use crate::support::build;

fn read(text: &str) -> Config {
    serde_json::from_str(text).unwrap()
}

#[test]
fn chances_past_100_come_out_as_in_the_original() {
    let config = read(
        r#"{"biomemap": [["a"]], "biomes": {"a": {
            "childtiles": [{"name": "b", "chance": 60}, {"name": "c", "chance": 50}],
            "childentities": [{"name": "dog", "chance": 25}, {"name": "cat", "chance": 150}, {"name": "x", "chance": 9}]
        }}}"#,
    );
    let terrain = build(&config);
    let mut reader = terrain.reader();
    let tiles: Vec<_> = Region::new([0, 0], [300, 300]).places().map(|place| reader.tile(place)).collect();
    // There each entry has a draw of its own, and the first that succeeds wins. Only `a` has entities.
    let left = 0.4 * 0.5;
    for (name, share) in [("b", 0.6), ("c", 0.4 * 0.5), ("dog", left * 0.25), ("cat", left * 0.75), ("x", 0.0)] {
        let id = Some(terrain.id(name).unwrap());
        let count = tiles.iter().filter(|tile| tile.biome == id || tile.entity == id).count();
        assert!((count as f64 / tiles.len() as f64 - share).abs() < 0.006, "{name}: {count}");
    }
    let within = r#"{"biomemap": [["a"]], "biomes": {"a": {"childtiles": [{"name": "b", "chance": 60}, {"name": "c", "chance": 40}]}}}"#;
    assert_eq!(read(within).biomes["a"].child_tiles[1].chance, 40.0);
}

#[test]
fn a_game_s_own_fields_and_those_of_the_constructor_are_passed_over() {
    let text = r#"{"biomemap": [["a"]], TOP
        "biomes": {"a": {OWN "color": "tan", "structures": [{OWN "name": "hut", "chance": CHANCE}]}},
        "structures": {"hut": {OWN "data": [["x"]]}},
        "specialstructs": [{OWN "name": "hut", "x": 1, "y": 2}]}"#;
    let own = r#""walkable": false, "sound": {"steps": [1, "mud", null]},"#;
    let added = r#""structuresgen": true, "createspecialstructs": true,"#;
    let full = read(&text.replace("OWN", own).replace("TOP", added).replace("CHANCE", "120"));
    assert_eq!(full, read(&text.replace("OWN", "").replace("TOP", "").replace("CHANCE", "100")));
    build(&full);
}

#[test]
fn numbers_are_names_and_colours() {
    let config = read(
        r#"{"biomemap": [[0, 1.0]], "biomes": {"1": {"color": 4359924, "childentities": [{"name": 7, "chance": 1}]}},
            "structures": {"hut": {"data": [[1, 0, 2.0], [-3, -0.0, 0.5]]}}}"#,
    );
    assert_eq!(config.structures["hut"].variants[0].shape, Shape::from_rows([["1", "", "2"], ["-3", "", "0.5"]]));
    let terrain = build(&config);
    assert!(terrain.biomes().map(|id| terrain.name(id)).eq(["0", "1"]));
    assert!(terrain.entities().map(|id| terrain.name(id)).eq(["7"]));
    assert_eq!(terrain.color(terrain.id("1").unwrap()), Some([0x42, 0x86, 0xF4, 0xFF]));
}

#[test]
fn a_whole_number_may_have_a_decimal_point() {
    let version_1 = "version = 1@\nchunk_size = 16@\ncache_bytes = 100000@
        biomes.forest.scatter = [{ name = 'oak', spacing = 3@ }]
        structures.hut = { data = ['a'], required_distance = 2@ }
        placements = [{ name = 'hut', x = -4@, y = 5@, rotation = 90@ }]";
    let [whole, pointed] = ["", ".0"].map(|end| toml::from_str::<Config>(&version_1.replace('@', end)).unwrap());
    assert_eq!(whole, pointed);
    let original = r#"{"chunksize": 16@, "clearmemoryamount": 9000@, "defaultrequireddistanceseparated": 1@,
        "biomemap": [["a"]], "structures": {"a": {"data": ["a"]}, "b": {"data": ["b"], "requireddistance": 3@}}}"#;
    assert_eq!(read(&original.replace('@', "")), read(&original.replace('@', ".0")));
}
