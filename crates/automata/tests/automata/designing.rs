//! Version 2 of materials as data, and what it can say: tags, wildcards, heirs, symbols and custom fields.

use std::collections::BTreeMap;

use lite_automata::{
    Archetype, Behaviour, Conditions, Conductor, CustomValue, DefinitionError, Direction, Explosive, Fuel, LoadOptions,
    Material, MaterialError, MaterialId as M, Materials, Reactant, Reaction, Reports, Temperature, Transition,
    Wildcard, World, WorldOptions, lifelike, standard,
};

use crate::support::{Random, count};

const FIXTURE: &str = include_str!("../../../../goldens/automata/fixtures/materials-v2.toml");
const TAGS: [&str; 4] = ["red", "soft", "very old", "Ünique"];

fn read(text: &str) -> Result<Materials, DefinitionError> {
    Materials::from_definitions(&toml::from_str(text).unwrap())
}

fn named<'a>(materials: &'a Materials, name: &str) -> (M, &'a Material) {
    let id = materials.id_of(name).unwrap();
    (id, materials.get(id).unwrap())
}

fn celsius(degrees: i16) -> Option<Temperature> {
    Some(Temperature::from_celsius(degrees))
}

fn world_of(text: &str, materials: Materials) -> World {
    World::from_text_with_materials(text, WorldOptions::default(), materials).unwrap()
}

fn assert_is_the_fixture(materials: &Materials) {
    let [white_gold, gold, vinegar, peat, wisp, bang, pollen, pump] =
        ["white gold", "gold", "vinegar", "peat", "wisp", "bang", "pollen", "pump"].map(|it| named(materials, it));
    let none = Behaviour::NONE;
    let conductor = Conductor::new(3).with_circuits(0b101).with_when_live(Some(white_gold.0));
    let golden = none.with_heat_capacity(2).with_conductor(Some(conductor)).with_latent_when_hotter(400);
    let fuel = Fuel::new(900).with_flames(0.02).with_flame(wisp.0).with_needs_air(false).leaving(bang.0, 1.0);
    let battery = Some(Conductor::new(1).with_is_source(true));
    for ((_, material), expected) in [
        (gold, golden.with_reports(Reports::Everything)),
        (white_gold, golden.with_reports(Reports::Everything)),
        (peat, none.with_fuel(Some(fuel.with_temperature(Temperature::from_celsius(500))))),
        (wisp, none.with_is_flame(true).with_soot(0.5).with_swelling(0.25).with_steps_per_life(4)),
        (bang, none.with_explosive(Some(Explosive::new(9, 1.5)))),
        (pollen, none.with_windage(0.75).with_steps_per_life(10)),
        (pump, none.with_fan([0.5, -1.0]).with_conveyor(-0.25).with_conductor(battery)),
    ] {
        assert_eq!(material.behaviour, expected, "{}", material.name);
    }
    assert_eq!([wisp.1.lifetime, pollen.1.lifetime], [250, 10]);

    // An heir has all of its parent but its name and its symbol.
    assert_eq!((white_gold.1.archetype, white_gold.1.density, white_gold.1.friction), (Archetype::Solid, 19300.0, 0.5));
    assert_eq!([gold.1.symbol, white_gold.1.symbol], [Some('$'), None]);
    assert_eq!(white_gold.1.tags, ["metal", "precious"]);
    let custom =
        |price| serde_json::json!({"price": price, "weight": 0.5, "sound": " clink ", "loot": [true, {"gem": "ruby"}]});
    assert_eq!(serde_json::to_value(&gold.1.custom).unwrap(), custom(120));
    assert_eq!(serde_json::to_value(&white_gold.1.custom).unwrap(), custom(300));

    let kept = |pair: [M; 2], product| Reaction::new(pair, [pair[0], product]).with_keeps([true, false]);
    let upward = Conditions::NONE.with_direction(Direction::Up);
    let conditions = Conditions::NONE.with_min_temperature(celsius(40)).with_max_temperature(celsius(90));
    let conditions = conditions.with_touching(Some(standard::SALT)).with_direction(Direction::Sideways);
    let fumes = |metal| Reaction::new([vinegar.0, metal], [wisp.0, metal]).with_keeps([false, true]).with_life(7);
    for expected in [
        kept([pump.0, M::AIR], vinegar.0).with_chance(0.5).with_conditions(upward),
        kept([pump.0, pollen.0], M::AIR),
        kept([pump.0, M::OIL], M::AIR),
        fumes(gold.0).with_conditions(conditions),
        fumes(white_gold.0).with_conditions(conditions),
        Reaction::new([standard::BRINE, white_gold.0], [M::WATER, standard::RUST]).with_chance(0.002),
    ] {
        assert_eq!(materials.reaction(expected.reactants[0], expected.reactants[1]), Some(&expected));
    }
    assert_eq!(materials.reaction(pump.0, M::WATER), None);

    // Its wildcards reach what comes later.
    let mut materials = materials.clone();
    let idol = materials.add(Material::new("idol", Archetype::Solid).with_tag("Cursed").with_tag("metal")).unwrap();
    assert_eq!(materials.reaction(vinegar.0, idol), Some(&kept([vinegar.0, idol], standard::RUST).with_chance(0.25)));
    assert_eq!(materials.reaction(idol, M::SMOKE), Some(&kept([idol, M::SMOKE], standard::ASH)));
    assert!([M::AIR, M::BEDROCK, idol].iter().all(|&target| materials.reaction(idol, target).is_none()));
}

#[test]
fn the_fixture_of_version_2_opens_whole() {
    assert_is_the_fixture(&read(FIXTURE).unwrap());
}

#[test]
fn the_fixture_of_a_save_with_tags_opens_whole() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../goldens/automata/fixtures/save-v2-tags.sand");
    let world = World::load(&std::fs::read(path).unwrap()).unwrap();
    assert_is_the_fixture(world.materials());
    assert_eq!(world.to_text(), "s$w\n");
}

fn random_custom(random: &mut Random, depth: u32) -> CustomValue {
    let length = random.below(3);
    match random.below(if depth < 8 { 7 } else { 4 }) {
        0 => random.one_in(2).into(),
        1 => (random.next() as i64).into(),
        2 => random.pick(&[0.1, -2.0, 1e300]).into(),
        3 => random.pick(&["", " two\nlines \"quoted\" ", "é"]).into(),
        4 => CustomValue::List((0..length).map(|_| random_custom(random, depth + 1)).collect()),
        _ => CustomValue::Table((0..length).map(|at| (format!("A.{at}"), random_custom(random, depth + 1))).collect()),
    }
}

fn random_material(random: &mut Random, materials: &Materials, number: u32) -> Material {
    let mut material = random.material(format!("made up {number}"));
    let shares = [0.0, 0.1, 1.0];
    let mut it = Behaviour::NONE.with_soot(random.pick(&shares)).with_heat_capacity(random.pick(&[1, 2, 8]));
    it.reports = random.pick(&[Reports::Reactions, Reports::Nothing, Reports::Everything]);
    it.steps_per_life = random.pick(&[1, 1, 3, 255]);
    material.lifetime = random.pick(&[0, 0, 1, 70, 255]);
    match material.archetype {
        Archetype::Gas => (it.is_flame, it.swelling) = (random.one_in(2), random.pick(&shares)),
        Archetype::Powder => it.windage = random.pick(&shares),
        Archetype::Solid => (it.fan, it.conveyor) = ([random.pick(&shares), -0.3], -random.pick(&shares)),
        Archetype::Energy if material.lifetime == 0 => it.explosive = Some(Explosive::new(64, random.pick(&shares))),
        _ => {}
    }
    if random.one_in(2) {
        material.ignites_at = celsius(100);
        let fuel =
            Fuel::new(random.pick(&[1, 65535])).with_flame(random.id(materials)).with_needs_air(random.one_in(2));
        it.fuel = Some(fuel.with_flames(random.pick(&shares)).leaving(random.id(materials), random.pick(&shares)));
    }
    if random.one_in(2) {
        let conductor = Conductor::new(random.pick(&[1, 255])).with_circuits(random.pick(&[0, 0b1000_0010, 255]));
        let [live, dead] = [(); 2].map(|()| random.one_in(2).then(|| random.id(materials)));
        it.conductor = Some(conductor.with_is_source(random.one_in(2)).with_when_live(live).with_when_dead(dead));
    }
    if random.one_in(2) {
        [material.when_hotter, material.when_colder] =
            [90, 10].map(|at| Some(Transition::new(Temperature::from_celsius(at), random.id(materials))));
        (it.latent_when_hotter, it.latent_when_colder) = (random.pick(&[0, 3000]), random.pick(&[0, 200]));
    }
    material.tags = TAGS[..3].iter().filter(|_| random.one_in(2)).map(|&tag| tag.into()).collect();
    material.symbol = char::from_u32(0x391 + number).filter(|_| random.one_in(2));
    material.with_behaviour(it).with_custom("own", random_custom(random, 1))
}

fn random_wildcard(random: &mut Random, materials: &Materials) -> Wildcard {
    let [actor, target] = [(); 2].map(|()| match random.below(6) {
        0 | 1 => Reactant::from(random.id(materials).max(M::STONE)),
        2 | 3 => random.pick(&TAGS).into(),
        4 => random.pick(&[Archetype::Solid, Archetype::Liquid, Archetype::Gas]).into(),
        _ => Reactant::Anything,
    });
    let [first, second, touching] = [(); 3].map(|()| random.one_in(2).then(|| random.id(materials)));
    let conditions = Conditions::NONE
        .with_touching(touching)
        .with_min_temperature(celsius(-5).filter(|_| random.one_in(2)))
        .with_max_temperature(celsius(300).filter(|_| random.one_in(2)))
        .with_direction(random.pick(&[Direction::Any, Direction::Left, Direction::Down, Direction::Vertical]));
    let wildcard = Wildcard::new(actor, target, [first, second]).with_conditions(conditions);
    wildcard.with_chance(random.below(1000) as f32 / 1000.0).with_life(random.pick(&[0, 9]))
}

/// Materials and wildcards come in any order. Also returns the wildcards, the named pairs among them.
fn random_design(random: &mut Random, mut materials: Materials) -> (Materials, Vec<Wildcard>) {
    let mut wildcards = Vec::new();
    for number in 0..16 {
        materials.add(random_material(random, &materials, number)).unwrap();
        if random.one_in(2) {
            wildcards.push(random_wildcard(random, &materials));
            materials.register_wildcard(wildcards.last().unwrap().clone()).unwrap();
        }
    }
    (materials, wildcards)
}

#[test]
fn any_design_comes_back_from_toml_json_and_a_save() {
    let base = |seed| if seed % 4 == 0 { Materials::lifelike() } else { Materials::default() };
    let designs = (0..24).map(|seed| random_design(&mut Random(seed), base(seed)).0);
    for materials in designs.chain([Materials::lifelike(), read(FIXTURE).unwrap()]) {
        let definitions = materials.to_definitions();
        assert_eq!(read(&toml::to_string(&definitions).unwrap()).unwrap(), materials);
        let from_json = serde_json::from_str(&serde_json::to_string(&definitions).unwrap()).unwrap();
        assert_eq!(Materials::from_definitions_on(&from_json, Materials::lifelike()).unwrap(), materials);
        assert_eq!(*World::load(&world_of(".", materials.clone()).save()).unwrap().materials(), materials);
    }
}

#[test]
fn each_pair_has_the_narrowest_and_latest_rule_that_matches_it() {
    for seed in 0..24 {
        let (materials, wildcards) = random_design(&mut Random(seed), Materials::default());
        let score = |side: &Reactant, id: M| match side {
            Reactant::Material(own) => (*own == id).then_some(3),
            Reactant::Tag(tag) => materials.get(id).unwrap().tags.contains(tag).then_some(2),
            _ if id == M::AIR || id == M::BEDROCK => None,
            Reactant::Archetype(archetype) => (materials.get(id).unwrap().archetype == *archetype).then_some(1),
            _ => Some(0),
        };
        let defaults = Materials::default();
        for (actor, target) in (0..25).flat_map(|actor| (0..25).map(move |target| (M(actor), M(target)))) {
            let of_defaults = defaults.reaction(actor, target).map(|reaction| (6, reaction.chance));
            let scored =
                |it: &Wildcard| Some((score(&it.reactants[0], actor)? + score(&it.reactants[1], target)?, it.chance));
            let rules = of_defaults.into_iter().chain(wildcards.iter().filter_map(scored));
            // Of equal ones, `max_by_key` gives the last.
            let best = rules.filter(|&(score, _)| actor != target || score == 6).max_by_key(|&(score, _)| score);
            assert_eq!(materials.reaction(actor, target).map(|it| it.chance), best.map(|(_, chance)| chance), "{seed}");
        }
    }
}

#[test]
fn an_export_is_version_2_only_if_it_has_something_new() {
    let version = |materials: &Materials| serde_json::to_value(materials.to_definitions()).unwrap()["version"].clone();
    assert_eq!(version(&Materials::standard()), 1);
    let pair = "[[reaction]]\nreactants = ['sand', 'oil']\nproducts";
    for (news, expected) in [
        ("material = [{ name = 'sand', lifetime = 255 }]".into(), 1),
        ("material = [{ name = 'sand', lifetime = 256 }]".into(), 2),
        ("material = [{ name = 'sand', symbol = '~' }]".into(), 2),
        ("material = [{ name = 'sand', when_hotter = { at = 5, into = 'oil', latent_heat = 1 } }]".into(), 2),
        ("base = 'bare'".into(), 2),
        (format!("{pair} = ['sand', 'air']"), 1),
        (format!("{pair} = ['same', 'air']"), 2),
        (format!("{pair} = ['sand', 'air']\ndirection = 'up'"), 2),
    ] {
        let materials = read(&format!("version = 2\n{news}")).unwrap();
        assert_eq!(version(&materials), expected, "{news}");
        assert_eq!(Materials::from_definitions(&materials.to_definitions()).unwrap(), materials);
    }
}

#[test]
fn version_1_keeps_its_meaning() {
    let materials = read(
        "base = 'lifelike'
        material = [
            { name = 'same', archetype = 'gas' },
            { name = 'any metal', archetype = 'solid' },
            { name = 'smoke', lifetime = 40 },
            { name = 'water', when_colder = false, when_hotter = { at = 90, into = 'steam' } },
            { name = 'wood', ignites_at = false },
            { name = 'coal', ignites_at = 1500 },
            { name = 'leaves', ignites_at = 750 },
            { name = 'plant', ignites_at = 3800 },
            { name = 'fire', archetype = 'energy' },
        ]
        reaction = [{ reactants = ['sand', 'any metal'], products = ['same', 'sand'] }]",
    )
    .unwrap();
    let reaction = materials.reaction(M::SAND, named(&materials, "any metal").0).unwrap();
    assert_eq!((reaction.products[0], reaction.keeps), (named(&materials, "same").0, [false; 2]));
    assert_eq!(materials.reaction(M::SAND, standard::METAL), None);
    let of = |name| named(&materials, name).1;
    assert_eq!((of("smoke").life_steps(), of("water").behaviour.latent_when_hotter), (40, 0));
    assert!(of("wood").behaviour.fuel.is_none() && of("coal").behaviour.fuel.is_some());
}

#[test]
fn the_lifelike_base_reaches_new_materials() {
    let mut world = world_of("1#3#a\n2#_#4", {
        let mut materials = Materials::lifelike();
        let liquid = |name| Material::new(name, Archetype::Liquid);
        let solid = |name| Material::new(name, Archetype::Solid);
        let added = [liquid("vinegar").with_tag("acid"), solid("tin").with_tag("metal"), liquid("ink"), solid("jade")];
        for (material, symbol) in added.into_iter().zip('1'..) {
            materials.add(material.with_symbol(Some(symbol))).unwrap();
        }
        materials
    });
    (0..400).for_each(|_| world.step());
    assert_eq!(world.to_text(), "h#.#a\nu#_#4\n");
}

#[test]
fn acid_does_in_the_lifelike_base_what_it_does_in_the_pack() {
    let (pack, base) = (Materials::standard(), Materials::lifelike());
    for (id, material) in pack.iter() {
        assert_eq!(base.reaction(M::ACID, id), pack.reaction(M::ACID, id), "{}", material.name);
    }
    assert!(base.tagged("Plant").matches(lifelike::LEAVES, &base) && !base.tagged("plant").matches(M::SAND, &base));
}

#[test]
fn a_flare_that_is_left_as_it_is_ends_on_time() {
    for (steps, earliest) in [(20, 20), (1000, 997)] {
        let flare = format!("name = 'flare', archetype = 'solid', symbol = '1', lifetime = {steps}, source = 'smoke'");
        let mut world =
            world_of(".....\n.....\n..1..", read(&format!("version = 2\nmaterial = [{{ {flare} }}]")).unwrap());
        (1..earliest).for_each(|_| world.step());
        assert!(count(&world, M(9)) == 1 && count(&world, M::SMOKE) > 0);
        (earliest..=steps).for_each(|_| world.step());
        assert_eq!(count(&world, M(9)), 0);
    }
}

#[test]
fn an_heir_takes_its_parents_place_in_wildcards_and_products() {
    let text = "version = 2\nbase = 'lifelike'
        material = [{ name = 'sink', inherits = 'drain' }, { name = 'vine', inherits = 'plant' }]";
    let materials = read(text).unwrap();
    let [sink, vine] = ["sink", "vine"].map(|name| named(&materials, name).0);
    assert_eq!(materials.reaction(sink, M::OIL).unwrap().products, [sink, M::AIR]);
    assert_eq!(materials.reaction(vine, M::WATER).unwrap().products, [vine, vine]);
    assert_eq!(materials.reaction(standard::SEED, standard::MUD).unwrap().products[0], standard::PLANT);
}

#[test]
fn every_lifelike_material_but_the_flames_comes_back_from_text() {
    let mut world = World::with_materials([256, 1], WorldOptions::default(), Materials::lifelike()).unwrap();
    for (id, _) in Materials::lifelike().iter() {
        world.set([id.0.into(), 0], id).unwrap();
    }
    let text = world.to_text();
    // Scenes are stored with these.
    assert!(text.starts_with(".#rswofkate,:clBgvinGjmMupybdD;PhTCf!xX~Q*@zI%`$_><^)(+-=/|LJHEYZf&q[]NV"), "{text}");
    for (before, after) in world.cells().zip(world_of(&text, Materials::lifelike()).cells()) {
        let is_flame = world.materials().get(before.material).unwrap().behaviour.is_flame;
        assert_eq!(after.material, if is_flame { M::FIRE } else { before.material });
    }
    assert_eq!(world_of("RSWOFKAtT", Materials::lifelike()).to_text(), "rswofkatT\n");
}

#[test]
fn a_symbol_is_one_cell_and_an_unknown_one_lists_the_known() {
    let materials = read("version = 2\nmaterial = [{ name = 'ruby', archetype = 'solid', symbol = '♦' }]").unwrap();
    assert_eq!(world_of("♦♦\ns", materials.clone()).to_text(), "♦♦\ns.\n");
    let error = World::from_text_with_materials("♦x", WorldOptions::default(), materials.clone()).unwrap_err();
    assert_eq!(
        error.explain(&materials),
        "line 1, column 2: unknown character 'x'; use . or a space for air, # bedrock, r stone, s sand, w water, o oil, \
         f fire, k smoke, a acid, ♦ ruby"
    );

    // A file may take a symbol from its base, but code must free it first.
    let taken = read("version = 2\nbase = 'lifelike'\nmaterial = [{ name = 'sand', symbol = 'm' }]").unwrap();
    assert_eq!(world_of("m", taken).to_text(), "s\n");
    let clash = Materials::lifelike().register(M(200), Material::new("tin", Archetype::Solid).with_symbol(Some('m')));
    assert_eq!(clash, Err(MaterialError::SymbolTaken { material: M(200), holder: standard::METAL }));
}

#[test]
fn a_save_brings_the_wildcards_of_its_own_materials_into_a_game() {
    let mut stored = read(FIXTURE).unwrap();
    stored.register_wildcard(Wildcard::new(M::SAND, Archetype::Gas, [None, Some(M::AIR)])).unwrap();
    let options = LoadOptions::default().with_materials(Materials::lifelike());
    let mut world = World::load_with(&world_of("$", stored).save(), options).unwrap();
    let tin = world.add_material(Material::new("tin", Archetype::Solid).with_tag("metal")).unwrap();
    let materials = world.materials();
    let [gold, vinegar, pump] = ["gold", "vinegar", "pump"].map(|name| named(materials, name));
    assert_eq!((gold.1.symbol, gold.1.custom["price"].as_i64()), (None, Some(120)));
    for [actor, target] in [[vinegar.0, tin], [pump.0, lifelike::DUST], [lifelike::DRAIN, vinegar.0]] {
        assert!(materials.reaction(actor, target).is_some());
    }
    assert_eq!(materials.reaction(M::SAND, M::SMOKE), None, "that is among the game's own materials");
}

#[test]
fn limits_are_held_and_a_refusal_changes_nothing() {
    let nested = |levels| (1..levels).fold(CustomValue::from(1), |inner, _| CustomValue::List(vec![inner]));
    let flat = |values: usize| CustomValue::List(vec![true.into(); values - 1]);
    let long = |bytes: usize| CustomValue::from("x".repeat(bytes - 1));
    let pairs = [(nested(8), nested(9)), (flat(4096), flat(4097)), (long(65_536), long(65_537))];
    for (most, too_much) in pairs.into_iter().chain([(f64::MAX.into(), f64::NAN.into())]) {
        let mut materials = Materials::default();
        let with = |value| Material::new("chest", Archetype::Solid).with_custom("a", value);
        assert!(matches!(materials.add(with(too_much)), Err(MaterialError::Field { field: "custom", .. })));
        let chest = materials.add(with(most.clone())).unwrap();
        assert_eq!(Materials::from_definitions(&materials.to_definitions()).unwrap(), materials);
        let loaded = World::load(&world_of(".", materials).save()).unwrap();
        assert_eq!(loaded.materials().get(chest).unwrap().custom, BTreeMap::from([("a".into(), most)]));
    }

    let mut materials = Materials::default();
    let wildcard = |tag: &str| Wildcard::new(M::SAND, tag, [None; 2]);
    (0..256).for_each(|number| materials.register_wildcard(wildcard(&format!("tag {number}"))).unwrap());
    let before = materials.clone();
    assert_eq!(materials.register_wildcard(wildcard("one more")), Err(MaterialError::TooManyWildcards));
    assert_eq!(materials.inherit_reactions(M::OIL, M::SAND), Err(MaterialError::TooManyWildcards));
    assert_eq!(materials.register_wildcard(wildcard("liquid")), Err(MaterialError::Tag));
    assert_eq!(materials.register_wildcard(Wildcard::new(M::AIR, "red", [None; 2])), Err(MaterialError::AirActs));
    assert_eq!(materials, before);
}

#[test]
fn a_mistake_in_version_2_is_named() {
    let goo = |fields: &str| format!("version = 2\nmaterial = [{{ name = 'goo', archetype = 'solid', {fields} }}]");
    let reaction = |fields: &str| format!("version = 2\nreaction = [{{ products = ['same', 'air'], {fields} }}]");
    let mistakes = [
        "material = [{ name = 'sand', tags = ['soft'] }]".into(),
        "material = [{ name = 'sand', when_hotter = { at = 9, into = 'oil', latent_heat = 5 } }]".into(),
        "reaction = [{ reactants = ['sand', 'any liquid'], products = ['air', 'air'] }]".into(),
        "reaction = [{ reactants = ['sand', 'oil'], products = ['same', 'air'] }]".into(),
        "version = 2\nmaterial = [{ name = 'Same', archetype = 'gas' }]".into(),
        "version = 2\nmaterial = [{ name = 'a', inherits = 'b' }, { name = 'b', inherits = 'a' }]".into(),
        "version = 2\nmaterial = [{ name = 'sand', symbol = '1' }, { name = 'oil', symbol = '1' }]".into(),
        goo("inherits = 'snd'"),
        goo("symbol = 'W'"),
        goo("symbol = 'xy'"),
        goo("tags = ['liquid']"),
        goo("custom = { born = 2020-01-01 }"),
        goo("custom = { deep = [[[[[[[[[[1]]]]]]]]]] }"),
        goo("lifetime = 70000"),
        goo("lifetime = 1000, steps_per_life = 2"),
        goo("fuel = { burn_steps = 5 }"),
        goo("ignites_at = 99, fuel = { flames = 0.5 }"),
        goo("ignites_at = 99, fuel = { burn_steps = 5, flames = 50 }"),
        goo("ignites_at = 99, fuel = true"),
        goo("conductor = { circuits = [0] }"),
        goo("explosive = { radius = 5, power = 1 }"),
        goo("when_colder = { at = 0, into = 'sand', latent_heat = 500 }"),
        goo("fan = 1"),
        goo("windage = 1"),
        goo("source = { gives = 'water', chance = 2 }"),
        goo("drain = 'any liqid'"),
        goo("drain = ['water', 'Water']"),
        goo("drain = { chance = 1 }"),
        reaction("reactants = ['any metal', 'sand']"),
        reaction("reactants = ['oil', 'sand'], direction = 'dwon'"),
        reaction("reactants = ['oil', 'anything'], min_temperature = 9, max_temperature = 8"),
        "version = '2'\ntags = []".into(),
    ];
    insta::assert_snapshot!(mistakes.map(|text: String| read(&text).unwrap_err().to_string()).join("\n"));
}

#[test]
fn the_manuals_examples_are_read() {
    let manual = include_str!("../../../../docs/reference/materials-file.md");
    let examples: Vec<_> = manual.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples.len() > 3);
    for example in examples {
        let heading = if example.contains("version =") { "" } else { "version = 2\nbase = 'lifelike'" };
        read(&format!("{heading}{example}")).unwrap_or_else(|error| panic!("{error} in {example}"));
    }
}
