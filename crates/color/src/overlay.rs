//! Laying one pixel over another.

/// The pixel `front` laid over `behind`, by Porter and Duff's source-over. Both have straight alpha, and are mixed as
/// they are encoded, as a browser does.
///
/// ```
/// assert_eq!(lite_color::over([255, 0, 0, 128], [0, 0, 255, 255]), [128, 0, 127, 255]);
/// ```
#[must_use]
pub fn over(front: [u8; 4], behind: [u8; 4]) -> [u8; 4] {
    let front = front.map(u32::from);
    let behind = behind.map(u32::from);
    // How much of each shows, where 255 * 255 is all.
    let front_weight = front[3] * 255;
    let behind_weight = behind[3] * (255 - front[3]);
    let total = front_weight + behind_weight;
    // Adding half the divisor rounds to the nearest. Two clear pixels have a total of 0, and give 0.
    let mix =
        |channel: usize| (front[channel] * front_weight + behind[channel] * behind_weight + total / 2) / total.max(1);
    [mix(0), mix(1), mix(2), (total + 127) / 255].map(|value| value as u8)
}
