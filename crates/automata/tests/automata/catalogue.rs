//! `docs/materials.md` lists the bases, and is written from them here.

use std::fmt::Write;

use lite_automata::{Conductor, Fuel, Material, Materials, Temperature};
use toml::{Table, Value};

const INTRODUCTION: &str = "# The bases of materials

Each base's materials and reactions, in the words of [a materials file](automata-data.md). A material is listed without
its colours, and without the fields that have their default. The reactions are in addition to burning and to changes by
heat. A test holds this page to the code; `LITE_WRITE_DOCS=1 cargo test -p lite-automata catalogue` writes it anew.
";

fn entries(materials: &Materials, kind: &str) -> Vec<Table> {
    Table::try_from(materials.to_definitions()).unwrap()[kind].clone().try_into().unwrap()
}

fn exported(material: Material) -> Table {
    let mut materials = Materials::default();
    materials.add(material).unwrap();
    entries(&materials, "material").pop().unwrap()
}

/// The fields of `table` that differ from those of `usual`.
fn unusual(table: &Table, usual: &Table) -> String {
    let differing = table.iter().filter(|&(name, value)| usual.get(name) != Some(value));
    let field = |(name, value): (&String, &Value)| match (value, usual.get(name)) {
        (Value::Table(inner), Some(Value::Table(usual))) => format!("{name} ({})", unusual(inner, usual)),
        _ => format!("{name} {}", plain(value)),
    };
    differing.map(field).collect::<Vec<_>>().join(", ")
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Float(number) => number.to_string(),
        Value::Array(items) => format!("[{}]", items.iter().map(plain).collect::<Vec<_>>().join(", ")),
        Value::Table(table) => format!("({})", unusual(table, &Table::new())),
        other => other.to_string(),
    }
}

fn list_materials(page: &mut String, materials: &Materials) -> std::fmt::Result {
    // What a fuel and a conductor have unless they say otherwise. Their first field is always worth showing.
    let mut device = Material::new("usual", lite_automata::Archetype::Solid).with_ignites_at(Some(Temperature::MIN));
    device.behaviour = device.behaviour.with_fuel(Some(Fuel::new(u16::MAX))).with_conductor(Some(Conductor::new(255)));
    let device = exported(device);

    writeln!(page, "| id | name | symbol | archetype | fields |\n|---|---|---|---|---|")?;
    for ((id, material), mut entry) in materials.iter().zip(entries(materials, "material")) {
        let mut usual = match id.0 {
            0 => entry.clone(),
            _ => exported(Material::new("usual", material.archetype)),
        };
        usual.extend(["fuel", "conductor"].map(|field| (field.into(), device[field].clone())));
        let archetype = plain(&entry["archetype"]);
        entry.retain(|field, _| !["id", "name", "symbol", "colors", "steps_per_life"].contains(&field));
        let symbol = match ".#rswofka".chars().nth(id.0.into()).or(material.symbol) {
            None => String::new(),
            Some('|') => "`\\|`".into(),
            Some('`') => "`` ` ``".into(),
            Some(symbol) => format!("`{symbol}`"),
        };
        writeln!(page, "| {} | {} | {symbol} | {archetype} | {} |", id.0, material.name, unusual(&entry, &usual))?;
    }
    Ok(())
}

fn list_reactions(page: &mut String, materials: &Materials) -> std::fmt::Result {
    writeln!(page, "| actor | target | the actor becomes | the target becomes | chance | other fields |")?;
    writeln!(page, "|---|---|---|---|---|---|")?;
    let usual = Table::from_iter([("life".into(), Value::Integer(0))]);
    for mut entry in entries(materials, "reaction") {
        let [reactants, products, chance] = ["reactants", "products", "chance"].map(|it| entry.remove(it).unwrap());
        let cells = [&reactants[0], &reactants[1], &products[0], &products[1], &chance].map(plain);
        writeln!(page, "| {} | {} |", cells.join(" | "), unusual(&entry, &usual))?;
    }
    Ok(())
}

#[test]
fn the_manual_lists_the_bases_as_they_are() {
    let mut page = String::from(INTRODUCTION);
    let bases =
        [("lifelike", Materials::lifelike()), ("standard", Materials::standard()), ("default", Materials::default())];
    for (name, materials) in bases {
        write!(page, "\n## The {name} base\n\n").unwrap();
        list_materials(&mut page, &materials).unwrap();
        page.push('\n');
        list_reactions(&mut page, &materials).unwrap();
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/materials.md");
    if std::env::var_os("LITE_WRITE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap().lines().eq(page.lines());
    assert!(is_current, "docs/materials.md is stale; run `LITE_WRITE_DOCS=1 cargo test -p lite-automata catalogue`");
}
