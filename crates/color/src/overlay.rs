/// The pixel `front` laid over `behind`, by Porter and Duff's source-over. Both have straight alpha, and are mixed as
/// they are encoded, as a browser does.
///
/// ```
/// assert_eq!(lite_color::over([255, 0, 0, 128], [0, 0, 255, 255]), [128, 0, 127, 255]);
/// ```
#[must_use]
pub fn over(front: [u8; 4], behind: [u8; 4]) -> [u8; 4] {
    let (front, behind) = (front.map(u32::from), behind.map(u32::from));
    let (shown, left) = (front[3] * 255, behind[3] * (255 - front[3]));
    let total = shown + left;
    let mix = |channel: usize| (front[channel] * shown + behind[channel] * left + total / 2) / total.max(1);
    [mix(0), mix(1), mix(2), (total + 127) / 255].map(|value| value as u8)
}
