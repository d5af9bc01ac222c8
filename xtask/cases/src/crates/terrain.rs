use std::hint::black_box;

use lite_terrain::{
    Biome, Config, Formula, Id, Layer, Mesh, Patch, Placement, Planes, Reader, Region, Scatter, Shape, SideOptions,
    SideView, Structure, Terrain, Tile, fill_parallel,
};

use crate::{Goldens, Torture, pools};

/// The formula, with every sort of thing that can stand on it.
fn formula(exponent: f32) -> Terrain {
    let map = [["rock", "rock"], ["sand", "grass"], ["sand", "grass"], ["sea", "sea"]];
    let grass = Biome::default().with_child_tile("sand", 1.0).with_child_entity("dog", 3.0);
    let grass = grass.with_scatter(Scatter::new("oak", 3)).with_structure("hut", 5.0).with_structure("wall", 0.1);
    let wall = Shape::from_fn([60, 1], ["stone", "gate"], |canvas| {
        let gate = canvas.chance().below(60);
        (0..60).for_each(|x| canvas.set([x, 0], usize::from(x == gate)));
    });
    let config = Config::new(Formula::default().with_exponent(exponent).with_biome_map(map))
        .with_seed(0x0123_4567_89AB_CDEF)
        .with_cache_bytes(100_000)
        .with_biome("grass", grass)
        .with_structure(
            "hut",
            Structure::new(Shape::from_text(["###", "#.+"], &[])).with_rotate(true).with_max_slope(0.5),
        )
        .with_structure("wall", Structure::new(wall).with_rotate(true).with_required_distance(2))
        .with_placement(Placement::new("wall", [-20, 3]));
    Terrain::new(&config).unwrap()
}

fn landscape() -> Terrain {
    Terrain::new(&Config::default().with_seed(1).with_cache_bytes(100_000)).unwrap()
}

pub(super) fn record(goldens: &mut Goldens, name: &str, tiles: &[Tile]) {
    let words = |tile: &Tile| {
        let numbers = [tile.height, tile.moisture, tile.temperature, tile.water_level].map(f32::to_bits);
        let ids =
            [tile.biome, tile.item, tile.structure, tile.entity].map(|id| id.map_or(0, |id| id.index() as u32 + 1));
        [numbers, ids].concat()
    };
    goldens.hash(name, &tiles.iter().flat_map(words).collect::<Vec<_>>());
}

pub(super) fn fill(reader: &mut Reader, region: Region) -> Vec<Tile> {
    let mut tiles = vec![Tile::default(); region.count() as usize];
    reader.fill(region, Planes::default().with_tiles(&mut tiles)).unwrap();
    tiles
}

pub(super) fn goldens(goldens: &mut Goldens) {
    for (name, terrain) in [("landscape", landscape()), ("formula", formula(2.0)), ("formula_root", formula(0.7))] {
        let (mut reader, near) = (terrain.reader(), Region::new([-70, -50], [141, 103]));
        for pool in pools() {
            let mut readers: Vec<_> = (0..pool.threads()).map(|_| terrain.reader()).collect();
            let mut tiles = vec![Tile::default(); near.count() as usize];
            fill_parallel(&pool, &mut readers, near, Planes::default().with_tiles(&mut tiles)).unwrap();
            record(goldens, name, &tiles);
        }
        record(goldens, name, &near.places().map(|place| reader.tile(place)).collect::<Vec<_>>());
        record(goldens, &format!("{name}_far"), &fill(&mut reader, Region::new([i32::MAX - 89, i32::MIN], [90, 70])));
        record(
            goldens,
            &format!("{name}_coarse"),
            &fill(&mut reader, Region::new([-9000; 2], [45, 45]).with_stride(401)),
        );
    }

    let terrain = landscape();
    let (mut reader, mut mesh, mut lines) = (terrain.reader(), Mesh::default(), Vec::new());
    reader.mesh(Patch::new([-1500, 300], [64, 32]).with_lod(1).with_neighbor_lods([0, 2, 3, 1]), &mut mesh).unwrap();
    goldens.hash("mesh_vertices", [mesh.positions, mesh.normals].concat().as_flattened());
    goldens.hash("mesh_indices", &mesh.indices);
    let surface = reader.surface([-1400.25, 310.7]).unwrap();
    goldens.hash("surface", &[&[surface.height][..], &surface.normal].concat());
    reader.rivers(Region::new([-2000, -200], [1000, 1000]), |reach| lines.extend(terrain.course(&reach))).unwrap();
    goldens.hash("rivers", lines.as_flattened());
    let village = reader.nearest_structure(terrain.id("village").unwrap(), [0, 0], 20_000).unwrap().unwrap();
    record(goldens, "village", &fill(&mut reader, Region::new(village.origin, village.size)));
    let mut chance = terrain.chance([300, -663], 7);
    goldens.hash("chance", &[chance.next_f64(), chance.next_u32().into(), chance.below(1000).into()]);

    super::terrain_second::goldens(goldens);

    let (view, mut layers) = (SideView::new(1, &SideOptions::default()).unwrap(), vec![Layer::SKY; 200 * 250]);
    view.fill(Region::new([-100, -200], [200, 250]), &mut layers).unwrap();
    goldens.hash("side_view", &layers.iter().map(|layer| layer.0).collect::<Vec<_>>());

    let view = second_side_view();
    let near = Region::new([-100, -200], [200, 250]);
    let wide = Region::new([-2_000_000_000, -1400], [150, 70]).with_stride(21);
    for (name, region) in [("side_view_2", near), ("side_view_2_wide", wide)] {
        let layers = &mut layers[..region.count() as usize];
        view.fill(region, layers).unwrap();
        goldens.hash(name, &layers.iter().map(|layer| layer.0).collect::<Vec<_>>());
    }
    let mut origins = Vec::new();
    view.rooms(wide, |site| origins.extend(site.origin)).unwrap();
    goldens.hash("side_view_2_rooms", &origins);
}

fn second_side_view() -> SideView {
    SideView::new(1, &SideOptions::default().with_edition(2)).unwrap()
}

pub(super) fn hot_paths(torture: &mut Torture) {
    for (name, terrain, structure) in [("landscape", landscape(), "house"), ("formula", formula(2.0), "hut")] {
        let (mut reader, mut tiles, mut x) = (terrain.reader(), vec![Tile::default(); 48 * 48], 0);
        // Every call reads new ground, so that caches miss and evict.
        let mut next = move || {
            x += 333;
            Region::new([x, -x], [48, 48])
        };
        let mut run =
            |what: &str, work: &mut dyn FnMut(Region)| torture.run(&format!("{name}: {what}"), || work(next()));
        run("tile and surface", &mut |at| {
            _ = black_box((reader.tile(at.origin), reader.surface(at.origin.map(f64::from))));
        });
        run("fill", &mut |at| reader.fill(at, Planes::default().with_tiles(&mut tiles)).unwrap());
        run("coarse fill", &mut |at| {
            let coarse = Region::new(at.origin, [8, 8]).with_stride(64);
            reader.fill(coarse, Planes::default().with_tiles(&mut tiles[..64])).unwrap();
        });
        let mut mesh = Mesh::with_capacity([16, 16]);
        run("mesh", &mut |at| reader.mesh(Patch::new(at.origin, [32, 32]).with_lod(1), &mut mesh).unwrap());
        let (structure, biome): (Id, Id) = (terrain.id(structure).unwrap(), terrain.id("rock").unwrap());
        run("search", &mut |at| {
            black_box(reader.nearest_structure(structure, at.origin, 200).unwrap());
            black_box(reader.nearest_biome(biome, at.origin, 50, 8).unwrap());
            reader.buildings(at, |building| _ = black_box(building)).unwrap();
            reader.rivers(at, |reach| _ = black_box(terrain.course(&reach))).unwrap();
            black_box(terrain.chance(at.origin, 1).next_f64());
        });
        for pool in pools() {
            let mut readers: Vec<_> = (0..pool.threads()).map(|_| terrain.reader()).collect();
            run(&format!("fill, {} threads", pool.threads()), &mut |at| {
                fill_parallel(&pool, &mut readers, at, Planes::default().with_tiles(&mut tiles)).unwrap();
            });
        }
    }
    super::terrain_second::hot_paths(torture);
    let (view, mut layers) = (SideView::new(1, &SideOptions::default()).unwrap(), vec![Layer::SKY; 70 * 70]);
    torture.run("side view", || view.fill(Region::new([0, -80], [70, 70]), &mut layers).unwrap());
    let view = second_side_view();
    torture.run("second side view", || {
        view.rooms(Region::new([0, -500], [900, 500]), |site| _ = black_box(view.biome(site.origin))).unwrap();
        view.fill(Region::new([0, -400], [20, 20]).with_stride(20), &mut layers[..400]).unwrap();
    });
}
