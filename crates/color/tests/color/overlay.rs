//! Source-over, held to the formula of CSS Compositing.

use lite_color::over;

#[test]
fn it_is_the_nearest_byte_to_source_over() {
    let mut next = crate::unit_floats(3);
    for _ in 0..20_000 {
        let [front, behind]: [[u8; 4]; 2] =
            std::array::from_fn(|_| std::array::from_fn(|_| (next() * 300.0 - 22.0) as u8));
        let [near, far] = [front, behind].map(|pixel| f64::from(pixel[3]) / 255.0);
        let alpha = near + far * (1.0 - near);
        let mix = |c: usize| (f64::from(front[c]) * near + f64::from(behind[c]) * far * (1.0 - near)) / alpha;
        let exact = if alpha == 0.0 { [0.0; 4] } else { [mix(0), mix(1), mix(2), alpha * 255.0] };
        let got = over(front, behind);
        assert!((0..4).all(|c| (f64::from(got[c]) - exact[c]).abs() <= 0.5 + 1e-9), "{front:?} over {behind:?}");
    }
}
