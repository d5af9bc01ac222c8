use anyhow::Context;
use lite_automata::{Cell, LoadOptions, World, WorldOptions};
use serde_json::json;

use super::Conform;

pub(super) fn check(conform: &mut Conform) {
    for name in ["painted", "running"] {
        let facts = conform.dir().join(format!("littleautomata/{name}.json"));
        conform.bytes(&format!("littleautomata/{name}.ljca"), |bytes, tally| {
            let facts: serde_json::Value = serde_json::from_slice(&std::fs::read(facts)?)?;
            let world = World::load_ljca(bytes, WorldOptions::default(), LoadOptions::default())?;
            let sum = |of: &dyn Fn(Cell) -> u64| world.cells().map(of).sum::<u64>();
            for (key, ours) in [
                ("width", world.size()[0].into()),
                ("height", world.size()[1].into()),
                ("cells_per_unit", world.options().cells_per_unit as u64),
                ("cells_with_negative_vx", sum(&|cell| (cell.vx < 0).into())),
                ("cells_with_positive_vx", sum(&|cell| (cell.vx > 0).into())),
                ("life_sum", sum(&|cell| cell.life.into()) + meaningless_life(bytes)),
            ] {
                tally.equal(key, Some(ours), facts[key].as_u64());
            }
            for (id, count) in facts["counts_by_material_id"].as_object().context("no counts")? {
                let id: u8 = id.parse()?;
                tally.equal(format_args!("cells of {id}"), Some(sum(&|cell| (cell.material.0 == id).into())), count.as_u64());
            }
            for first in facts["first_cell_of_each_material"].as_array().context("no cells")? {
                let found = world.bounds().places().zip(world.cells()).find(|(_, cell)| first["material"] == cell.material.0);
                let ours = found.map(|([x, y], cell)| json!({"x": x, "y": y, "material": cell.material.0, "life": cell.life, "vx": cell.vx}));
                tally.equal("first cell", ours.as_ref(), Some(first));
            }
            Ok(())
        });
    }
}

/// The life that reactions left on what never ages there. The import drops it, as here it would run out.
fn meaningless_life(file: &[u8]) -> u64 {
    let runs = file[16..].as_chunks::<5>().0.iter().filter(|run| !matches!(run[1], 6 | 7));
    runs.map(|run| u64::from(run[0]) * u64::from(run[2])).sum()
}
