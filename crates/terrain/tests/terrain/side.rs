//! The side view.

use std::collections::BTreeSet;

use lite_terrain::{Layer, Pocket, Region, SideOptions, SideView};

use crate::support::{random, square};

pub(crate) fn layers(view: &SideView, region: Region) -> Vec<Layer> {
    let mut layers = vec![Layer(255); region.count() as usize];
    view.fill(region, &mut layers).unwrap();
    layers
}

#[test]
fn any_window_gives_the_same_cells() {
    let view = SideView::new(3, &SideOptions::default()).unwrap();
    let mut random = random(8);
    for corner in [[-200, -300], [i32::MAX - 399, -300], [i32::MIN, i32::MIN]] {
        let whole = layers(&view, square(corner, 400));
        for stride in (1..4).cycle().take(30) {
            let region =
                Region::new(corner.map(|at| at + random.below(100) as i32), [0; 2].map(|_| 1 + random.below(99)))
                    .with_stride(stride);
            assert_eq!(view.layer(region.origin), layers(&view, region)[0]);
            for ([x, y], layer) in region.places().zip(layers(&view, region)) {
                assert_eq!(layer, whole[((y - corner[1]) * 400 + (x - corner[0])) as usize]);
            }
        }
    }
}

#[test]
fn sky_lies_over_turf_soil_strata_caves_and_sealed_pockets() {
    let view = SideView::new(1, &SideOptions::default()).unwrap();
    for left in [-1000, 2_000_000_000] {
        let region = Region::new([left, -500], [2000, 570]);
        let all = layers(&view, region);
        assert_eq!(
            Vec::from_iter(BTreeSet::from_iter(all.iter().map(|layer| layer.0))),
            [0, 1, 2, 3, 64, 65, 66, 128, 129]
        );
        for (n, [x, y]) in region.places().enumerate().skip(2001).take(567 * 2000) {
            let depth = view.ground(x) - y;
            assert_eq!(all[n] == Layer::SKY, depth < 0);
            assert!(all[n] != Layer::TURF || depth < 3);
            assert!(all[n] != Layer::pocket(1) || depth >= 40);
            if all[n] >= Layer::pocket(0) && (1..1999).contains(&(n % 2000)) {
                assert!(
                    [1, 1999, 2000, 2001].iter().all(|step| all[n - step].min(all[n + step]) >= Layer::stratum(0)),
                    "{x}, {y}"
                );
            }
        }
        assert!(
            (0.05..0.3)
                .contains(&(all.iter().filter(|&&layer| layer == Layer::CAVE).count() as f64 / all.len() as f64))
        );
    }
}

#[test]
fn each_option_has_an_effect_and_is_checked() {
    let base = SideOptions::default;
    let region = square([0, -200], 300);
    let of = |options: &SideOptions| layers(&SideView::new(1, options).unwrap(), region);
    for options in [
        base().with_relief(20.0),
        base().with_wavelength(100.0),
        base().with_soil_depth(5.0),
        base().with_strata(9),
        base().with_stratum_thickness(5.0),
        base().with_cave_spacing(50.0),
    ] {
        assert!(of(&options) != of(&base()), "{options:?}");
    }
    assert!(
        of(&base().with_caves(0.0).with_pockets([]))
            .iter()
            .all(|&layer| layer != Layer::CAVE && layer < Layer::pocket(0))
    );
    let error = |options| SideView::new(1, &options).unwrap_err().to_string();
    assert_eq!(error(base().with_strata(0)), "strata is 0; use 1 to 64");
    assert_eq!(error(base().with_pockets([Pocket::new(f32::NAN)])), "pockets[0].size is NaN; use 2 to 10000");
    assert!(SideView::new(1, &base()).unwrap().fill(region, &mut []).is_err());
}

#[test]
fn pockets_are_sealed_whatever_the_options() {
    let base = || SideOptions::default().with_pockets([Pocket::new(30.0).with_amount(1.0)]);
    let steep = base().with_relief(200.0).with_wavelength(200.0).with_soil_depth(0.0).with_cave_spacing(600.0);
    for options in [base().with_caves(2.0).with_cave_spacing(5000.0), steep] {
        let view = SideView::new(1, &options).unwrap();
        let all = layers(&view, Region::new([0, -200], [16_384, 300]));
        let pockets = (16_385..all.len() - 16_385).filter(|&n| all[n] == Layer::pocket(0));
        assert!(pockets.clone().count() > 10_000);
        for n in pockets.filter(|n| (1..16_383).contains(&(n % 16_384))) {
            let around = [1, 16_383, 16_384, 16_385].map(|step| all[n - step].min(all[n + step]));
            assert!(around.iter().all(|&layer| layer >= Layer::stratum(0)), "{n}");
        }
        let coarse = Region::new([0, -200], [2000, 150]).with_stride(2);
        assert!(coarse.places().map(|[x, y]| all[((y + 200) * 16_384 + x) as usize]).eq(layers(&view, coarse)));
    }
}
