//! three.js's geometry vectors, and a long walk through its example level.

mod levels;
#[path = "../../../../../crates/geom/tests/geom/oracle.rs"]
#[expect(dead_code, reason = "the crate's tests use the rest")]
mod oracle;
mod ply;
mod read;
mod sampler;
mod shapes;
#[path = "../../../../../crates/geom/tests/geom/walk.rs"]
mod walk;

use anyhow::{Context, Result};

use super::{Conform, Tally};
use crate::crates::geom::scenes;

const LEVEL: &str = "meshes/collision-world.ply";

pub(super) fn check(conform: &mut Conform) {
    conform.json("three/obb.json", shapes::obbs);
    conform.json("three/capsule.json", shapes::capsules);
    conform.json("three/triangle.json", shapes::triangles);
    conform.json("three/octree.json", levels::octrees);
    conform.json("three/sampler.json", sampler::runs);
    conform.json("three/random.json", sampler::streams);
    let level = conform.dir().join(LEVEL);
    conform.json("three/collision-world.json", |file, tally| {
        let bytes = std::fs::read(&level).with_context(|| format!("cannot read {}", level.display()))?;
        levels::queries(file, &scenes::mesh(&read_level(&bytes)?), tally)
    });
    conform.bytes(LEVEL, walks);
}

fn read_level(file: &[u8]) -> Result<scenes::Soup> {
    ply::triangles(file).context("the level is not a binary PLY file of triangles")
}

fn walks(file: &[u8], tally: &mut Tally) -> Result<()> {
    let level = read_level(file)?;
    for seed in 1..=4 {
        let walked = walk::walk(&level, [0.0; 3], seed, 50_000);
        let was_hard = |walked: &walk::Walked| {
            walked.distance > 2000.0 && walked.on_ground > 10_000 && walked.against_walls > 2000
        };
        tally.check(walked.as_ref().is_ok_and(was_hard), format_args!("walk {seed}: {walked:?}"));
    }
    Ok(())
}
