use lite_automata::{
    Archetype, DefinitionError, Definitions, Material, MaterialId as M, Materials, Temperature, standard,
};

use crate::scenes::random_materials;
use crate::support::Random;

fn read(text: &str) -> Result<Materials, DefinitionError> {
    Materials::from_definitions(&toml::from_str(text).unwrap())
}

#[test]
fn the_fixture_of_version_1_opens_whole() {
    let materials = read(include_str!("../../../../goldens/automata/fixtures/materials-v1.toml")).unwrap();
    let (slime, crust) = (materials.get(M(200)).unwrap(), materials.id_of("crust").unwrap());
    assert_eq!((slime.archetype, slime.density, slime.friction, slime.dispersion), (Archetype::Liquid, 1100.0, 0.8, 1));
    assert_eq!(slime.palette.colors(), [[0x55, 0xCC, 0x44, 0xFF], [0x33, 0xAA, 0x33, 0xCC]]);
    assert_eq!((slime.flammability, slime.conductivity, slime.light.unwrap().radius), (0.1, 0.5, 1.5));
    let (hotter, colder) = (slime.when_hotter.unwrap(), slime.when_colder.unwrap());
    assert_eq!((hotter.at.to_celsius(), hotter.into, colder.into), (80.5, crust, standard::ICE));
    let crust = materials.get(crust).unwrap();
    assert_eq!(
        (crust.lifetime, crust.decays_into, crust.strength, crust.rubble),
        (90, standard::ASH, Some(0.5), M::SAND)
    );
    assert_eq!(
        [crust.temperature, crust.ignites_at],
        [60, 300].map(|degrees| Some(Temperature::from_celsius(degrees)))
    );
    let water = materials.get(M::WATER).unwrap();
    assert!(crust.holds_temperature && water.when_colder.is_none() && water.when_hotter.is_some());
    let reaction = materials.reaction(M(200), M::WATER).unwrap();
    assert_eq!((reaction.products, reaction.chance, reaction.life), ([M(200), M::SMOKE], 0.02, 15));
}

#[test]
fn the_base_is_the_one_that_is_named_or_else_the_callers() {
    let mut own = Materials::default();
    own.add(Material::new("chalk", Archetype::Powder)).unwrap();
    for (text, expected) in [
        ("base = 'default'", Materials::default()),
        ("base = 'standard'", Materials::standard()),
        ("base = 'Lifelike'", Materials::lifelike()),
        ("version = 1", own.clone()),
    ] {
        let materials = Materials::from_definitions_on(&toml::from_str(text).unwrap(), own.clone());
        assert_eq!(materials.unwrap(), expected, "{text}");
    }
    assert_eq!(read("version = 1").unwrap(), Materials::default());
}

#[test]
fn any_materials_come_back_from_toml_and_json() {
    for materials in (0..12).map(|seed| random_materials(&mut Random(seed))).chain([Materials::standard()]) {
        let definitions = materials.to_definitions();
        assert_eq!(read(&toml::to_string(&definitions).unwrap()).unwrap(), materials);
        let from_json: Definitions = serde_json::from_str(&serde_json::to_string(&definitions).unwrap()).unwrap();
        assert_eq!(Materials::from_definitions(&from_json).unwrap(), materials);
    }
}

#[test]
fn a_mistake_names_its_entry_and_field_and_the_nearest_name() {
    let goo = |fields: &str| format!("material = [{{ name = 'goo', archetype = 'liquid', {fields} }}]");
    let reaction = |fields: &str| format!("reaction = [{{ products = ['air', 'air'], {fields} }}]");
    let mistakes = [
        "version = 3\nnovelty = 1".into(),
        "base = 'standrad'".into(),
        "[[materials]]".into(),
        "[material]".into(),
        "[[material]]".into(),
        "[[material]]\nname = 'watr'".into(),
        "[[material]]\nname = 'goo'\narchetype = 'liqiud'".into(),
        "material = [{ name = 'sand' }, { name = 'SAND' }]".into(),
        goo("id = 3"),
        goo("friction = 2"),
        goo("density = nan"),
        goo("density = '1,5'"),
        goo("lifetime = 256"),
        goo("decays_into = 'smok'"),
        goo("colors = ['#12345']"),
        goo("temperature = -300"),
        goo("when_hotter = { at = 100, int = 'smoke' }"),
        goo("when_colder = { at = 0, into = 'marzipan' }"),
        reaction("reactants = ['fire', 'Sandd']"),
        reaction("reactants = ['fire']"),
        reaction("reactants = ['air', 'sand']"),
        reaction("reactants = ['fire', 'sand'], chance = 50"),
    ];
    insta::assert_snapshot!(mistakes.map(|text: String| read(&text).unwrap_err().to_string()).join("\n"));
    let error = read(&goo("densty = 1")).unwrap_err();
    assert_eq!(
        (&*error.entry, &*error.field, error.suggestion.as_deref()),
        ("material \"goo\"", "densty", Some("density"))
    );
}

#[test]
fn a_material_of_another_base_names_that_base() {
    let error =
        |name: &str| read(&format!("[[material]]\nname = 'sand'\ndecays_into = '{name}'")).unwrap_err().to_string();
    assert!(error("Wood").ends_with(r#"there is no material "Wood"; define it, or use the base "standard""#));
    #[cfg(feature = "behaviours")]
    assert!(error("keg").ends_with(r#"use the base "lifelike""#));
}
