use std::array::from_fn;
use std::hint::black_box;

use fastnoise_lite::{FastNoiseLite, NoiseType};
use lite_bench::{Case, Peer, Rounds, Unit};
use lite_noise::recipe::{Node, Recipe};
use lite_noise::{Fractal, Kind, Noise, NoiseOptions, Region, ThreadPool, compat};
use noise_functions::Noise as _;
use quick_noise::simd::SimdSliceIterExt;
use quick_noise::{BatchGenerator, BatchNoise, Cellular, Fbm, GridGenerator, Perlin, Simplex, Value};

/// 512 x 512, and 64 x 64 x 64.
const SAMPLES: usize = 1 << 18;
/// The side of a small 2D grid.
const CHUNK: usize = 64;
/// Few enough that points and results stay in the cache.
const SCATTERED: usize = 1 << 13;

#[derive(Clone, Copy)]
struct Work {
    kind: Kind,
    frequency: f32,
    octaves: usize,
}

const fn side(dimensions: usize) -> usize {
    if dimensions == 2 { 512 } else { 64 }
}

/// Times `work` on a buffer that starts on a cache line, so that no side pays for split stores.
fn on_buffer(rounds: Rounds, len: usize, mut work: impl FnMut(&mut [f32])) {
    let mut buffer = vec![0.0_f32; len + 16];
    let start = buffer.as_ptr().align_offset(64);
    rounds.repeat(|| work(black_box(&mut buffer[start..start + len])));
}

fn scattered<const D: usize>() -> Vec<[f32; D]> {
    let mut state = 1_u64;
    let mut next = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as f32 / 1024.0 - 8192.0
    };
    (0..SCATTERED).map(|_| from_fn(|_| next())).collect()
}

/// The peers get their points as they like them, one slice an axis.
fn by_axis<const D: usize>() -> [Vec<f32>; 3] {
    from_fn(|axis| scattered::<D>().iter().map(|point| point[axis % D]).collect())
}

impl Work {
    fn noise<const D: usize>(self) -> Noise<D> {
        let options =
            NoiseOptions::new(self.kind).with_frequency(self.frequency.into()).with_octaves(self.octaves as u32);
        Noise::new(1, options).unwrap()
    }

    fn grid<const D: usize>(self, name: &str) -> Case {
        let name = format!("{name} grid {D}D at {}", self.frequency);
        Case::new(name, Unit::millions_per_second("samples", SAMPLES), move |rounds| {
            let (noise, grid) = (self.noise::<D>(), Region::new([0; D], [side(D) as u32; D]));
            on_buffer(rounds, SAMPLES, |out| black_box(&noise).fill(grid, out).unwrap());
        })
    }

    fn slice<const D: usize>(self) -> Case {
        Case::new(format!("{} slice {D}D", self.kind), Unit::millions_per_second("samples", SCATTERED), move |rounds| {
            let (noise, points) = (self.noise::<D>(), scattered::<D>());
            on_buffer(rounds, SCATTERED, |out| black_box(&noise).sample_slice(black_box(&points), out).unwrap());
        })
    }

    /// quick-noise has no grid for simplex noise, and advises its batch over a grid's coordinates.
    fn quick_simplex_grid<const D: usize>(self) -> Peer {
        Peer::native("quick-noise batch", move |rounds| {
            on_buffer(rounds, SAMPLES, |out| {
                if D == 2 {
                    let grid = quick_noise::Grid::<2>::new(side(D), side(D));
                    let mut noise = BatchNoise::<2, Fbm, Simplex>::builder(grid.x_iter(), grid.y_iter());
                    noise = noise.octaves(self.octaves);
                    noise.frequency(self.frequency).fill(out);
                } else {
                    let grid = quick_noise::Grid::<3>::new(side(D), side(D), side(D));
                    let noise = BatchNoise::<3, Fbm, Simplex>::builder(grid.x_iter(), grid.y_iter(), grid.z_iter());
                    noise.octaves(self.octaves).frequency(self.frequency).fill(out);
                }
            });
        })
    }

    fn quick_grid<G: GridGenerator<D> + 'static, const D: usize>(self, grid: quick_noise::Grid<D>) -> Peer {
        Peer::native("quick-noise grid", move |rounds| {
            on_buffer(rounds, SAMPLES, |out| {
                grid.builder::<Fbm, G>().octaves(self.octaves).frequency(self.frequency).fill(out);
            });
        })
    }

    /// One small grid a call, as a game that streams its world asks for.
    fn chunk<G: GridGenerator<2> + 'static>(self) -> Case {
        let len = CHUNK * CHUNK;
        let peer = Peer::native("quick-noise grid", move |rounds| {
            let grid = quick_noise::Grid::<2>::new(CHUNK, CHUNK);
            on_buffer(rounds, len, |out| {
                black_box(&grid).builder::<Fbm, G>().octaves(self.octaves).frequency(self.frequency).fill(out);
            });
        });
        let name = format!("{} chunk 2D at {}, octaves {}", self.kind, self.frequency, self.octaves);
        Case::new(name, Unit::millions_per_second("samples", len), move |rounds| {
            let noise = self.noise::<2>();
            let grid = Region::new([0; 2], [CHUNK as u32; 2]);
            on_buffer(rounds, len, |out| black_box(&noise).fill(grid, out).unwrap());
        })
        .beside(peer)
    }

    fn quick_slice<G: BatchGenerator<2> + BatchGenerator<3> + 'static, const D: usize>(self) -> Peer {
        Peer::native("quick-noise batch", move |rounds| {
            let axes = by_axis::<D>();
            on_buffer(rounds, SCATTERED, |out| {
                let [x, y, z] = black_box(&axes).each_ref().map(|axis| axis.as_slice().simd_iter_static());
                if D == 2 {
                    BatchNoise::<2, Fbm, G>::builder(x, y).octaves(1).frequency(self.frequency).fill(out);
                } else {
                    BatchNoise::<3, Fbm, G>::builder(x, y, z).octaves(1).frequency(self.frequency).fill(out);
                }
            });
        })
    }

    #[cfg(feature = "fastnoise2")]
    fn fastnoise2_grid<const D: usize>(self) -> Peer {
        use fastnoise2::generator::Generator;
        Peer::native("FastNoise2", move |rounds| {
            let simplex = fastnoise2::generator::simplex::simplex_scaled(1.0 / self.frequency);
            let node = if self.octaves == 1 {
                simplex.build()
            } else {
                simplex.fbm(0.5, 0.0, self.octaves as i32, 2.0).build()
            };
            let side = side(D) as i32;
            on_buffer(rounds, SAMPLES, |out| match D {
                2 => _ = node.gen_uniform_grid_2d(out, 0.0, 0.0, side, side, 1.0, 1.0, 1),
                _ => _ = node.gen_uniform_grid_3d(out, 0.0, 0.0, 0.0, side, side, side, 1.0, 1.0, 1.0, 1),
            });
        })
    }

    #[cfg(feature = "fastnoise2")]
    fn fastnoise2_slice<const D: usize>(self) -> Peer {
        use fastnoise2::generator::Generator;
        Peer::native("FastNoise2", move |rounds| {
            let node = fastnoise2::generator::simplex::simplex_scaled(1.0 / self.frequency).build();
            let [x, y, z] = by_axis::<D>();
            on_buffer(rounds, SCATTERED, |out| match D {
                2 => _ = node.gen_position_array_2d(out, &x, &y, 0.0, 0.0, 1),
                _ => _ = node.gen_position_array_3d(out, &x, &y, &z, 0.0, 0.0, 0.0, 1),
            });
        })
    }

    fn simplex_slice<const D: usize>(self) -> Case {
        let case = self.slice::<D>().beside(self.quick_slice::<Simplex, D>().target(1.0));
        #[cfg(feature = "fastnoise2")]
        let case = case.beside(self.fastnoise2_slice::<D>());
        case
    }

    fn simplex_grid<const D: usize>(self, name: &str, target: f64) -> Case {
        let case = self.grid::<D>(name).beside(self.quick_simplex_grid::<D>().target(target));
        #[cfg(feature = "fastnoise2")]
        let case = case.beside(self.fastnoise2_grid::<D>().target(target));
        case
    }
}

fn grids(frequency: f32) -> [Case; 9] {
    let [simplex, perlin, value, cellular] =
        [Kind::Simplex, Kind::Perlin, Kind::Value, Kind::Cellular].map(|kind| Work { kind, frequency, octaves: 1 });
    let (plane, space) = (quick_noise::Grid::<2>::new(512, 512), quick_noise::Grid::<3>::new(64, 64, 64));
    [
        simplex.simplex_grid::<2>("simplex", 2.0),
        simplex.simplex_grid::<3>("simplex", 2.0),
        Work { octaves: 6, ..simplex }.simplex_grid::<2>("six-octave simplex", 1.5),
        Work { octaves: 6, ..simplex }.simplex_grid::<3>("six-octave simplex", 1.5),
        perlin.grid::<2>("perlin").beside(perlin.quick_grid::<Perlin, 2>(plane).target(1.0)),
        perlin.grid::<3>("perlin").beside(perlin.quick_grid::<Perlin, 3>(space).target(1.0)),
        value.grid::<2>("value").beside(value.quick_grid::<Value, 2>(plane).target(1.0)),
        value.grid::<3>("value").beside(value.quick_grid::<Value, 3>(space).target(1.0)),
        cellular.grid::<2>("cellular").beside(cellular.quick_grid::<Cellular, 2>(plane).target(1.0)),
    ]
}

/// Perlin noise as games mostly use it: in several octaves, or a chunk at a time.
fn perlin_in_games() -> [Case; 4] {
    let one = Work { kind: Kind::Perlin, frequency: 0.01, octaves: 1 };
    let six = Work { octaves: 6, ..one };
    let plane = quick_noise::Grid::<2>::new(512, 512);
    let space = quick_noise::Grid::<3>::new(64, 64, 64);
    [
        six.grid::<2>("six-octave perlin").beside(six.quick_grid::<Perlin, 2>(plane).target(1.0)),
        six.grid::<3>("six-octave perlin").beside(six.quick_grid::<Perlin, 3>(space).target(1.0)),
        one.chunk::<Perlin>(),
        six.chunk::<Perlin>(),
    ]
}

fn slices() -> [Case; 5] {
    let [simplex, perlin, cellular] =
        [Kind::Simplex, Kind::Perlin, Kind::Cellular].map(|kind| Work { kind, frequency: 0.1, octaves: 1 });
    [
        simplex.simplex_slice::<2>(),
        simplex.simplex_slice::<3>(),
        perlin.slice::<2>().beside(perlin.quick_slice::<Perlin, 2>().target(1.0)),
        perlin.slice::<3>().beside(perlin.quick_slice::<Perlin, 3>().target(1.0)),
        cellular.slice::<2>().beside(cellular.quick_slice::<Cellular, 2>().target(1.0)),
    ]
}

/// Each point passes through `black_box`, so that no side's loop is turned into vectors.
fn one_by_one(rounds: Rounds, sample: impl Fn([f32; 2]) -> f32) {
    let points = scattered::<2>();
    on_buffer(rounds, SCATTERED, |out| {
        points.iter().zip(out).for_each(|(point, out)| *out = sample(*black_box(point)))
    });
}

fn one_point() -> Case {
    let noise = Work { kind: Kind::Simplex, frequency: 0.1, octaves: 1 }.noise::<2>();
    let functions = noise_functions::Simplex.frequency(black_box(0.1)).seed(black_box(1));
    let mut lite = FastNoiseLite::with_seed(1);
    lite.set_noise_type(Some(NoiseType::OpenSimplex2));
    lite.set_frequency(Some(0.1));
    Case::new("one simplex point 2D", Unit::nanoseconds("point", SCATTERED), move |rounds| {
        one_by_one(rounds, |point| noise.sample(point));
    })
    .beside(
        Peer::native("noise-functions", move |rounds| one_by_one(rounds, |point| functions.sample2(point))).target(1.0),
    )
    .beside(Peer::native("fastnoise-lite", move |rounds| one_by_one(rounds, |[x, y]| lite.get_noise_2d(x, y))))
}

fn compatible_bake() -> Case {
    let octaves = compat::Octaves::default().with_count(6);
    let scalar = Peer::ours("a loop over fbm2", move |rounds| {
        let noise = compat::Noise::new(42);
        on_buffer(rounds, 256 * 256, |out| {
            for (n, out) in (0..).zip(out) {
                *out = noise.fbm2([f64::from(n % 256) * 0.01, f64::from(n / 256) * 0.01], octaves) as f32;
            }
        });
    });
    Case::new("compatible bake", Unit::milliseconds("bake", 1), move |rounds| {
        let (noise, field) = (compat::Noise::new(42), compat::Field::default().with_octaves(octaves));
        on_buffer(rounds, 256 * 256, |out| noise.fill_field2([256; 2], &field, out).unwrap());
    })
    .beside(scalar.target(3.0))
}

/// Plains that blend into mountains, through a curve, beside filling its three noises and doing nothing with them.
fn recipe() -> Case {
    let base = NoiseOptions::default();
    let parts = [base.with_octaves(3), base.with_octaves(6).with_fractal(Fractal::Ridged), base.with_frequency(0.002)];
    let alone = Peer::ours("its noises alone", move |rounds| {
        let (noises, grid) = (parts.map(|part| Noise::<2>::new(1, part).unwrap()), Region::new([0; 2], [512; 2]));
        on_buffer(rounds, SAMPLES, |out| noises.iter().for_each(|noise| noise.fill(grid, black_box(out)).unwrap()));
    });
    Case::new("recipe grid", Unit::millions_per_second("samples", SAMPLES), move |rounds| {
        let [plains, peaks, uplift] = parts.map(Node::from);
        let land = (plains * 0.1).blend(peaks, uplift.remap([-0.2, 0.4], [0.0, 1.0]));
        let field = Recipe::new(land.smooth_curve([[-1.0, -1.0], [0.0, -0.2], [1.0, 1.0]])).build::<2>(1).unwrap();
        on_buffer(rounds, SAMPLES, |out| field.fill(Region::new([0; 2], [512; 2]), out).unwrap());
    })
    .beside(alone.target(0.8))
}

fn threads() -> Case {
    let on = |threads| {
        move |rounds| {
            let noise = Work { kind: Kind::Simplex, frequency: 0.01, octaves: 6 }.noise::<2>();
            let pool = ThreadPool::new(threads).unwrap();
            on_buffer(rounds, SAMPLES, |out| noise.fill_parallel(&pool, Region::new([0; 2], [512; 2]), out).unwrap());
        }
    };
    Case::new("six octaves on two threads", Unit::millions_per_second("samples", SAMPLES), on(2))
        .beside(Peer::ours("one thread", on(1)))
}

pub(crate) fn cases() -> Vec<Case> {
    let others = [one_point(), compatible_bake(), recipe(), threads()];
    [0.01, 0.1].into_iter().flat_map(grids).chain(perlin_in_games()).chain(slices()).chain(others).collect()
}
