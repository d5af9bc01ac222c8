use anyhow::Result;
use lite_automata::{Archetype, Material, MaterialId, Materials, Palette, World, WorldOptions};
use lite_noise::compat::{Noise, Octaves};

/// A world of hills with caves, and the height of its ground in each column.
pub(super) fn generate(size: [u32; 2], seed: u64) -> Result<(World, Vec<i32>)> {
    let mut materials = Materials::default();
    let mut solid =
        |name, colors| materials.add(Material::new(name, Archetype::Solid).with_palette(Palette::from_rgba(colors)));
    let turf = solid("turf", [0x6F_A8_4A_FF, 0x4C_86_3A_FF])?;
    let soil = solid("soil", [0x7A_56_3A_FF, 0x64_45_2F_FF])?;
    let slate = solid("slate", [0x56_5A_68_FF, 0x47_4A_57_FF])?;
    let mut world = World::with_materials(size, WorldOptions::default().with_seed(seed), materials)?;

    let noise = Noise::new((seed ^ seed >> 32) as u32);
    let fbm = |x: f64, y: f64, count| noise.fbm2([x, y], Octaves::default().with_count(count));
    let ground_at = |x| (f64::from(size[1]) * (0.58 + 0.2 * fbm(f64::from(x) / 260.0, 31.7, 5))) as i32;
    let ground: Vec<i32> = (0..size[0]).map(ground_at).collect();
    for place in world.bounds().places() {
        let ([x, y], depth) = (place.map(f64::from), f64::from(ground[place[0] as usize] - place[1]));
        let in_tunnel = fbm(x / 210.0 + 50.3, y / 130.0 + 9.1, 3).abs() < 0.045;
        let in_cavern = fbm(x / 110.0 + 90.7, y / 62.0 + 70.2, 4) > 0.3 + 6.0 / depth.max(1.0);
        let roughness = fbm(x / 28.0 + 7.7, y / 28.0 + 3.3, 3);
        let material = match depth {
            ..=0.0 => continue,
            _ if y < 5.0 + 4.0 * roughness => MaterialId::BEDROCK,
            _ if in_tunnel || in_cavern => continue,
            ..=3.0 => turf,
            _ if depth < 17.0 + 9.0 * roughness => soil,
            _ if fbm(x / 300.0 + 20.5, (y - depth * 0.5) / 40.0, 3) + 0.15 * roughness > 0.1 => slate,
            _ => MaterialId::STONE,
        };
        world.set(place, material)?;
    }
    Ok((world, ground))
}
