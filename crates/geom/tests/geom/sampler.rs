use lite_geom::{Mesh, SamplerOptions, SeededRandom, SurfaceSample, SurfaceSampler, WeightAttribute};

use crate::assert_near;
use crate::oracle::{distance, segment_to_triangle};
use crate::scenes::{cuboid, floor, litter, mesh};
use crate::three_shapes::T;

fn samples(sampler: &SurfaceSampler<'_>, count: usize) -> Vec<SurfaceSample> {
    let mut random = SeededRandom::new(1);
    (0..count).map(|_| sampler.sample(&mut random)).collect()
}

fn share(samples: &[SurfaceSample], test: impl Fn(&SurfaceSample) -> bool) -> f32 {
    samples.iter().filter(|sample| test(sample)).count() as f32 / samples.len() as f32
}

#[test]
fn the_generator_gives_three_js_draws() {
    let mut random = SeededRandom::new(1);
    assert_eq!([(); 4].map(|()| random.next_u32() >> 24), [160, 0, 135, 251]);
}

#[test]
fn a_sample_takes_three_draws_in_three_js_order() {
    let sampler = SurfaceSampler::new(&Mesh::unindexed(&T).unwrap(), SamplerOptions::default()).unwrap();
    let mut draws = SeededRandom::new(1);
    for sample in samples(&sampler, 50) {
        let [_, u, v] = [(); 3].map(|()| draws.next_f64() as f32);
        let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
        assert_near(sample.position, [4.0 * (1.0 - u - v), 0.0, 4.0 * v], 1e-6);
        assert_eq!((sample.normal, sample.color, sample.uv), ([0.0, 1.0, 0.0], None, None));
    }
}

#[test]
fn chances_follow_area_times_weight() {
    let soup = [T, T, T.map(|corner| corner.map(|x| x * 2.0)), [[0.0; 3]; 3]];
    let by_area = SurfaceSampler::new(&mesh(&soup), SamplerOptions::default()).unwrap();
    assert_eq!(by_area.cumulative_weights(), [8.0, 16.0, 48.0, 48.0]);

    let weights = [0.0, 0.0, 0.0, 1.0, 2.0, 9.0, 0.0, 1.0, 0.0, 5.0, 5.0, 5.0];
    let colors = weights.map(|weight| [weight, 7.0, 7.0]);
    for attribute in [WeightAttribute::Values(&weights), WeightAttribute::Color] {
        let options = SamplerOptions::default().with_colors(&colors).with_weight_attribute(attribute);
        let drawn = samples(&SurfaceSampler::new(&mesh(&soup), options).unwrap(), 20_000);
        assert_near([1, 2].map(|number| share(&drawn, |sample| sample.triangle == number)), [0.75, 0.25], 0.01);
        assert_eq!(share(&drawn, |sample| [0, 3].contains(&sample.triangle)), 0.0);
    }
}

#[test]
fn attributes_are_blended_like_the_position() {
    let normals = T.map(|[x, _, z]| [x, 1.0, z]);
    let uvs = T.map(|[x, _, z]| [z, x]);
    let options = SamplerOptions::default().with_normals(&normals).with_colors(&T).with_uvs(&uvs);
    for sample in samples(&SurfaceSampler::new(&Mesh::indexed(&T, &[2, 0, 1]).unwrap(), options).unwrap(), 100) {
        let [x, _, z] = sample.position;
        assert_eq!((sample.color, sample.uv), (Some(sample.position), Some([z, x])));
        assert_near(sample.normal, [x, 1.0, z].map(|part| part / (x * x + 1.0 + z * z).sqrt()), 1e-6);
    }
}

#[test]
fn even_samples_have_no_clumps_and_no_gaps() {
    for (soup, area) in [(floor(5.0), 100.0), (cuboid([0.0; 3], [1.0, 2.0, 3.0]), 22.0)] {
        let sampler = SurfaceSampler::new(&mesh(&soup), SamplerOptions::default()).unwrap();
        let even = sampler.sample_evenly(&mut SeededRandom::new(2), 1000).unwrap();
        let hexagonal_spacing = (area / 1000.0 * 2.0 / 3f64.sqrt()).sqrt();
        let nearest = |to: &SurfaceSample| {
            let others = even.iter().filter(|other| *other != to);
            others.map(|other| distance(other.position, to.position)).fold(f64::MAX, f64::min) / hexagonal_spacing
        };
        let closest = even.iter().map(nearest).fold(9.0, f64::min);
        let widest_gap = samples(&sampler, 3000).iter().map(nearest).fold(0.0, f64::max);
        assert!(even.len() == 1000 && closest > 0.6 && widest_gap < 1.2, "{closest} {widest_gap}");
    }
}

#[test]
fn even_samples_follow_the_weights() {
    let soup = floor(5.0);
    let options =
        SamplerOptions::default().with_weight_attribute(WeightAttribute::Values(&[1.0, 1.0, 1.0, 4.0, 4.0, 4.0]));
    let even =
        SurfaceSampler::new(&mesh(&soup), options).unwrap().sample_evenly(&mut SeededRandom::new(3), 2000).unwrap();
    assert_near([share(&even, |sample| sample.triangle == 1)], [0.8], 0.02);
}

#[test]
fn any_number_of_even_samples_lies_on_any_mesh() {
    let soup = litter(100, 1);
    let sampler = SurfaceSampler::new(&mesh(&soup), SamplerOptions::default()).unwrap();
    for count in [0, 1, 2, 500] {
        let even = sampler.sample_evenly(&mut SeededRandom::new(4), count).unwrap();
        assert_eq!(even.len(), count);
        assert!(
            even.iter().all(|one| segment_to_triangle(one.position, one.position, &soup[one.triangle as usize]) < 1e-6)
        );
    }
}

#[test]
fn every_bit_of_a_seed_counts() {
    let first = |seed: u64| SeededRandom::new(seed).next_u32();
    assert!((0..64).all(|bit| first(5 ^ 1 << bit) != first(5)));
}
